"""Lays out one board as tiles, lines and labels, which any format can then paint."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hashlife import Pattern
from hashlife._internal import Box, Grid
from hashlife.viewer._pictures import colours
from hashlife.viewer._pictures.framing import LEGEND_ROW, MARGIN, Framing, in_tiles, keys_a_row
from hashlife.viewer._pictures.series import Loop, Series
from hashlife.viewer._pictures.tiles import add_envelope, add_marks, block_tiles, cell_tiles
from hashlife.viewer._pictures.words import brief, joined, title_of
from hashlife.viewer._scene.cells import Bytes
from hashlife.viewer._scene.marks import Key
from hashlife.viewer._scene.palette import tile_gap
from hashlife.viewer._scene.snapshot import GHOST_GENERATIONS, HiddenCounts, Snapshot
from hashlife.viewer._scene.text import font_of

Point = tuple[float, float]

_TITLE_SIZE, _SMALL_SIZE = 15, 12
_DIGIT_WIDTH = 7
_DASH, _SWATCH = 4, 10
HEADING_HEIGHT, _HEADING_SIZE = 44, 20


@dataclass(frozen=True, slots=True)
class Label:
    """Text whose middle line starts (or is centred) `at`, turned anticlockwise by `angle` degrees."""

    text: str
    at: Point
    size: int
    colour: int
    centred: bool = False
    angle: int = 0


@dataclass(slots=True)
class Layout:
    framing: Framing
    tiles: Bytes
    scroll: tuple[int, int]  # pixels by which the first tile starts left of and above the board
    borders: list[Box] = field(default_factory=list)  # rectangles of pixels
    swatches: list[tuple[Box, int]] = field(default_factory=list)  # the same, each with its colour
    chevrons: list[tuple[Point, Point, Point]] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


def tile_shape(pitch: int) -> tuple[int, int, float]:
    """A tile's inset from its corner, its side and its corners' radius, in pixels."""
    gap = tile_gap(pitch)
    return gap // 2, pitch - gap, pitch / 8 if pitch >= 10 else 0


def layouts_of(
    series: Series, framing: Framing, *, exact: bool, ghosts: bool, panels: bool = False
) -> Iterator[Layout]:
    """A layout for each board. With `exact`, cells outside the box stay hidden even if they share a tile."""
    level, loop, legend = framing.level, series.loop, series.legend
    snapshots = series.snapshots(0 if level else GHOST_GENERATIONS if ghosts else 1)
    for snapshot, envelope in zip(snapshots, series.envelopes(), strict=True):
        board = snapshot.pattern
        (dx, scroll_x), (dy, scroll_y) = (
            divmod(move, framing.pitch) for move in _pan(series, board, framing)
        )
        x, y = framing.x + dx, framing.y + dy
        box = x, y, framing.columns + bool(scroll_x), framing.rows + bool(scroll_y)
        shown = x << level, y << level, box[2] << level, box[3] << level
        if level and exact and not (dx or dy):
            shown = series.box
            tiles = block_tiles(board.crop(*shown), box, level)
        else:
            tiles = block_tiles(board, box, level) if level else cell_tiles(snapshot, box, ghosts)
        if envelope is not None:
            add_envelope(tiles, envelope.crop(*shown), box, level)
        add_marks(tiles, board.crop(*shown) if level and exact else board, box, level)
        layout = Layout(framing, tiles, (scroll_x, scroll_y))
        if board.rule.grid:
            layout.borders += _borders(board.rule.grid, framing)
        if framing.labelled:
            if not (loop and loop.growing):  # counts that grow would break the loop
                _add_chevrons(layout, snapshot.hidden(shown))
            bottom = _add_legend(layout, legend)
            _add_caption(layout, bottom, *_caption(snapshot, loop, level, panels))
        yield layout


def _pan(series: Series, board: Pattern, framing: Framing) -> tuple[int, int]:
    """How many pixels the camera has moved, gliding at a ship's mean speed."""
    if series.loop is None:
        return 0, 0
    elapsed = board.generation - series.boards[0].generation
    dx, dy = (
        elapsed * cells * framing.pitch // (series.loop.period << framing.level)
        for cells in series.loop.displacement
    )
    return dx, dy


def _borders(grid: Grid, framing: Framing) -> Iterator[Box]:
    """The grid's edges that are in view: dashed if they wrap, and solid if not."""
    x, y, width, height = in_tiles(grid.box, framing.level)
    left, top, across, down = framing.area
    x, y = left + (x - framing.x) * framing.pitch, top + (y - framing.y) * framing.pitch
    columns, rows = (x - 2, x + width * framing.pitch + 1), (y - 2, y + height * framing.pitch + 1)
    seen_columns = range(max(columns[0], left - 2), min(columns[1], left + across + 1) + 1)
    seen_rows = range(max(rows[0], top - 2), min(rows[1], top + down + 1) + 1)
    if not seen_columns or not seen_rows:
        return
    for row in filter(seen_rows.__contains__, rows):
        yield from ((start, row, length, 1) for start, length in _dashes(seen_columns, grid.wraps))
    for column in filter(seen_columns.__contains__, columns):
        yield from ((column, start, 1, length) for start, length in _dashes(seen_rows, grid.wraps))


def _dashes(line: range, dashed: bool) -> list[tuple[int, int]]:
    if not dashed:
        return [(line.start, len(line))]
    return [(start, min(_DASH, line.stop - start)) for start in line[:: 2 * _DASH]]


def _add_chevrons(layout: Layout, hidden: HiddenCounts) -> None:
    left, top, width, height = layout.framing.area
    for count, (out_x, out_y), angle in (
        (hidden.left, (-1, 0), 90),
        (hidden.right, (1, 0), -90),
        (hidden.top, (0, -1), 0),
        (hidden.bottom, (0, 1), 0),
    ):
        if not count:
            continue
        x = left + width // 2 + out_x * (width + MARGIN) // 2
        y = top + height // 2 + out_y * (height + MARGIN) // 2
        room = (max(height, 100) if out_x else max(width, 140)) // _DIGIT_WIDTH - 9
        text = brief(count, max(room, 7)) + (" cell" if count == 1 else " cells")
        along_x, along_y = (0, out_x) if out_x else (1, 0)  # the direction of reading
        layout.labels.append(
            Label(text, (x + 9 * along_x, y + 9 * along_y), _SMALL_SIZE, colours.MUTED, True, angle)
        )
        back = round(font_of(_SMALL_SIZE).getlength(text) * 0.55) + 4
        x, y = x - back * along_x, y - back * along_y
        tail_x, tail_y = x - 2.5 * out_x, y - 2.5 * out_y
        tip = x + 2.5 * out_x, y + 2.5 * out_y
        layout.chevrons.append(
            ((tail_x - 5 * out_y, tail_y - 5 * out_x), tip, (tail_x + 5 * out_y, tail_y + 5 * out_x))
        )


def _caption(snapshot: Snapshot, loop: Loop | None, level: int, panel: bool) -> tuple[str, list[str]]:
    """A title, and details of which the last are dropped first."""
    when, population = f"generation {brief(snapshot.generation)}", f"population {brief(snapshot.population)}"
    zoom = [f"{brief(1 << level, 5)} cells a pixel"] if level else []
    if panel:
        return when, [population, *zoom]
    return title_of(snapshot.pattern), [loop.description, *zoom] if loop else [when, population, *zoom]


def _add_legend(layout: Layout, keys: list[Key]) -> int:
    """Returns the height that is left above it."""
    width, height = layout.framing.size
    rows = [keys[at : at + keys_a_row(width)] for at in range(0, len(keys), keys_a_row(width))]
    for above, row in enumerate(reversed(rows)):
        x, y = MARGIN, height - 19 - above * LEGEND_ROW
        for meaning, codes in row:
            for code in codes:
                layout.swatches.append(((x, y - _SWATCH // 2, _SWATCH, _SWATCH), colours.MARKS[code]))
                x += _SWATCH + 2
            layout.labels.append(Label(meaning, (x + 3, y), _SMALL_SIZE, colours.MUTED))
            x += round(font_of(_SMALL_SIZE).getlength(meaning)) + 16
    return height - len(rows) * LEGEND_ROW


def _add_caption(layout: Layout, bottom: int, title: str, details: list[str]) -> None:
    room = (layout.framing.size[0] - 2 * MARGIN) * 0.97  # an SVG's reader may choose a wider font
    while len(details) > 1 and font_of(_SMALL_SIZE).getlength(joined(*details)) > room:
        details = details[:-1]
    for text, above, size, colour in (
        (title, 38, _TITLE_SIZE, colours.TEXT),
        (joined(*details), 19, _SMALL_SIZE, colours.MUTED),
    ):
        layout.labels.append(Label(_cut(text, size, room), (MARGIN, bottom - above), size, colour))


def heading_of(pattern: Pattern, width: int) -> Label:
    """The title of a sheet of panels."""
    text = _cut(title_of(pattern), _HEADING_SIZE, (width - 2 * MARGIN) * 0.97)
    return Label(text, (MARGIN, HEADING_HEIGHT - 12), _HEADING_SIZE, colours.TEXT)


def _cut(text: str, size: int, room: float) -> str:
    while len(text) > 1 and font_of(size).getlength(text) > room:
        text = text[:-2].rstrip() + "…"
    return text
