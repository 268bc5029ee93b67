"""Paints layouts as SVG."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import BinaryIO

import numpy as np

from hashlife import PatternError
from hashlife.viewer._pictures import colours
from hashlife.viewer._pictures.checks import Size
from hashlife.viewer._pictures.layout import Label, Layout, tile_shape
from hashlife.viewer._scene.palette import Palette, css

MOST_SHAPES = 1_000_000
FONTS = "Inter, Helvetica, Arial, 'Liberation Sans', sans-serif"


def document(size: Size, title: str, palette: Palette, elements: Iterable[str]) -> str:
    width, height = size
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}">'
    )
    background = f'<rect width="{width}" height="{height}" fill="{css(palette.background)}"/>'
    return "\n".join([head, f"<title>{escape(title)}</title>", background, *elements, "</svg>\n"])


def write_svg(
    file: BinaryIO,
    panels: Sequence[tuple[tuple[int, int], Layout]],
    size: Size,
    palette: Palette,
    heading: Label | None,
    title: str,
) -> None:
    shapes = sum(np.count_nonzero(layout.tiles > colours.DEAD) for _, layout in panels)
    if shapes > MOST_SHAPES:
        raise PatternError(
            f"an SVG of {shapes:,} tiles is too large: the limit is {MOST_SHAPES:,}, "
            "so choose a smaller size or a PNG"
        )
    table = [css(colour) for colour in colours.table(palette)]
    elements: list[str] = []
    for number, ((left, top), layout) in enumerate(panels):
        elements += [f'<g transform="translate({left} {top})">', *_panel(layout, table, number), "</g>"]
    if heading:
        elements.append(_label(heading, table[heading.colour]))
    file.write(document(size, title, palette, elements).encode())


def _panel(layout: Layout, table: list[str], number: int) -> Iterator[str]:
    framing = layout.framing
    yield f'<g transform="translate({framing.left} {framing.top})">'
    yield from _dead_cells(layout, table[colours.DEAD], f"dead{number}")
    yield from _tiles(layout, table)
    yield "</g>"
    if layout.borders:
        outline = "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y, width, height in layout.borders)
        yield f'<path class="border" fill="{table[colours.MUTED]}" d="{outline}"/>'
    for (x, y, width, height), colour in layout.swatches:
        yield f'<rect class="key" x="{x}" y="{y}" width="{width}" height="{height}" fill="{table[colour]}"/>'
    for chevron in layout.chevrons:
        points = " ".join(f"{x:g},{y:g}" for x, y in chevron)
        yield (
            f'<polyline class="chevron" points="{points}" fill="none" stroke="{table[colours.TEXT]}" '
            'stroke-width="2" stroke-linejoin="round"/>'
        )
    yield from (_label(label, table[label.colour]) for label in layout.labels)


def _dead_cells(layout: Layout, colour: str, name: str) -> Iterator[str]:
    """The elements that draw the dead cells, as one repeating tile under the living."""
    if not (layout.tiles == colours.DEAD).any():
        return
    pitch = layout.framing.pitch
    inset, side, radius = tile_shape(pitch)
    rows, columns = np.nonzero(layout.tiles != colours.BACKGROUND)
    yield (
        f'<pattern id="{name}" width="{pitch}" height="{pitch}" patternUnits="userSpaceOnUse">'
        f'<rect x="{inset}" y="{inset}" width="{side}" height="{side}" rx="{radius:g}" fill="{colour}"/>'
        "</pattern>"
    )
    yield (
        f'<rect x="{columns.min() * pitch}" y="{rows.min() * pitch}" width="{(np.ptp(columns) + 1) * pitch}" '
        f'height="{(np.ptp(rows) + 1) * pitch}" fill="url(#{name})"/>'
    )


def _tiles(layout: Layout, table: list[str]) -> Iterator[str]:
    """A path for each colour. A stroke with round joins rounds the corners in fewer bytes than arcs."""
    pitch = layout.framing.pitch
    inset, side, radius = tile_shape(pitch)
    start, core = inset + radius, f"{side - 2 * radius:g}"
    for colour in np.unique(layout.tiles[layout.tiles > colours.DEAD]).tolist():
        squares = "".join(
            f"M{column * pitch + start:.7g} {row * pitch + start:.7g}h{core}v{core}h-{core}z"
            for row, column in np.argwhere(layout.tiles == colour).tolist()
        )
        edge = (
            f'stroke="{table[colour]}" stroke-width="{2 * radius:g}" stroke-linejoin="round"'
            if radius
            else 'shape-rendering="crispEdges"'
        )
        yield f'<path class="cells" fill="{table[colour]}" {edge} d="{squares}"/>'


def _label(label: Label, colour: str) -> str:
    (x, y), anchor = label.at, "middle" if label.centred else "start"
    turn = f' transform="rotate({-label.angle} {x:g} {y:g})"' if label.angle else ""
    return text_element(label.text, x, y + label.size * 0.35, colour, anchor, label.size, turn)


def text_element(
    text: str, x: float, y: float, colour: str, anchor: str, size: int = 12, turn: str = ""
) -> str:
    place = f'x="{x:g}" y="{y:g}" text-anchor="{anchor}"{turn}'
    return f'<text {place} font-size="{size}" fill="{colour}">{escape(text)}</text>'
