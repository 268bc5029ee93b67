"""Draws a chart as SVG, so that a notebook shows it without matplotlib."""

from html import escape

from hashlife.viewer._pictures.chart import Chart
from hashlife.viewer._pictures.checks import Size
from hashlife.viewer._pictures.vector import document
from hashlife.viewer._scene.palette import Colour, Palette, css


def chart_svg(chart: Chart, size: Size, palette: Palette) -> str:
    left = 12 + 7 * max(len(text) for _, text in chart.y_ticks)
    right, top, bottom = size[0] - 30, 8, size[1] - 44

    def x_at(fraction: float) -> float:
        return round(left + fraction * (right - left), 1)

    def y_at(fraction: float) -> float:
        return round(bottom - fraction * (bottom - top), 1)

    elements = []
    for place, text in chart.y_ticks:
        elements.append(f'<path d="M{left} {y_at(place)}H{right}" stroke="{css(palette.line)}"/>')
        elements.append(_text(text, left - 8, y_at(place) + 4, "end", palette.muted))
    elements += [
        _text(text, x_at(place), bottom + 18, "middle", palette.muted) for place, text in chart.x_ticks
    ]
    elements.append(_text(chart.x_label, x_at(0.5), bottom + 38, "middle", palette.muted))
    line = " ".join(f"{x_at(x)},{y_at(y)}" for x, y in chart.points)
    elements += [
        f'<polygon points="{left},{bottom} {line} {right},{bottom}" fill="{css(palette.ghost)}" '
        'opacity=".14"/>',
        f'<polyline id="population" points="{line}" fill="none" stroke="{css(palette.cobalt)}" '
        'stroke-width="1.3" stroke-linejoin="round"/>',
    ]
    if chart.settle_line:
        place, text = chart.settle_line
        offset, anchor = (-7, "end") if place > 0.5 else (7, "start")
        elements += [
            f'<path id="settle-line" d="M{x_at(place)} {top}V{bottom}" stroke="{css(palette.coral)}" '
            'stroke-width="1.5" stroke-dasharray="5 4"/>',
            _text(text, x_at(place) + offset, top + 10, anchor, palette.coral),
        ]
    return document(size, chart.title, palette, elements)


def _text(text: str, x: float, y: float, anchor: str, colour: Colour) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="12" text-anchor="{anchor}" fill="{css(colour)}">'
        f"{escape(text)}</text>"
    )
