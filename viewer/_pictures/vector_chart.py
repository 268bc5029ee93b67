"""Draws a chart as SVG, so that a notebook shows it without matplotlib."""

from hashlife.viewer._pictures.chart import Chart
from hashlife.viewer._pictures.checks import Size
from hashlife.viewer._pictures.vector import document, text_element
from hashlife.viewer._scene.palette import Palette, css


def chart_svg(chart: Chart, size: Size, palette: Palette) -> str:
    left = 12 + 7 * max(len(text) for _, text in chart.y_ticks)
    right, top, bottom = size[0] - 30, 8, size[1] - 44

    def x_at(fraction: float) -> float:
        return round(left + fraction * (right - left), 1)

    def y_at(fraction: float) -> float:
        return round(bottom - fraction * (bottom - top), 1)

    elements, muted = [], css(palette.muted)
    for place, text in chart.y_ticks:
        elements.append(f'<path d="M{left} {y_at(place)}H{right}" stroke="{css(palette.line)}"/>')
        elements.append(text_element(text, left - 8, y_at(place) + 4, muted, "end"))
    elements += [text_element(text, x_at(at), bottom + 18, muted, "middle") for at, text in chart.x_ticks]
    elements.append(text_element(chart.x_label, x_at(0.5), bottom + 38, muted, "middle"))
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
            text_element(text, x_at(place) + offset, top + 10, css(palette.coral), anchor),
        ]
    return document(size, chart.title, palette, elements)
