"""Life 1.06: the x and y of one live cell on each line."""

import re
from array import array

from hashlife import _cells
from hashlife._engine import flatten
from hashlife._engine.store import Tree
from hashlife._formats.canvas import Canvas
from hashlife._formats.document import Document, Write
from hashlife._formats.notes import Notes
from hashlife._formats.source import Source, Syntax
from hashlife._formats.tables import axes_in

_PAIR = re.compile(rb"([-+]?\d++)(?:[ \t]*+,[ \t]*+|[ \t]++)([-+]?\d++)")
_ORDINARY_PAIRS = re.compile(rb"(?:[ \t]*-?\d{1,17}[ \t]+-?\d{1,17}[ \t]*\n){1,10000}")
_PAIR_OF_STATES = re.compile(rb"[01]\s+[01]")
_SYNTAX = Syntax(
    "a cell's x and y, such as '-3 12'",
    re.compile(rb"[-+]?\d\S*(?<!\.)(?:\s+\S)?$|[-+]?\d\S*\s+[-+]?\d|\S\s+[-+]?\d+$|-$").match,
)
_BYTES_A_BATCH = 1 << 18


def read(source: Source, notes: Notes, header: int) -> Tree:
    return _read_pairs(source, notes, source.line_end(header))


def read_bare(source: Source, notes: Notes) -> Tree | None:
    """The cells of a file that lacks only the header, or None if the text has more or could be a grid."""
    first, could_be_grid = None, True
    for at, line in source.lines():
        if not line.startswith((b"#", b"```")):
            if b"," in line or not _PAIR.fullmatch(line):
                return None
            first = at if first is None else first
            could_be_grid = could_be_grid and bool(_PAIR_OF_STATES.fullmatch(line))
        elif first is None and axes_in(line[1:100].decode(errors="replace").split()):
            return None  # a table, with a comment that names its columns
    if first is None or could_be_grid:
        return None
    source.warn(first, "there is no header, so the numbers were read as Life 1.06")
    notes.read_lines(0, first)
    return _read_pairs(source, notes, first)


def _read_pairs(source: Source, notes: Notes, start: int) -> Tree:
    canvas, follows_cell = Canvas(), False
    while found := next(source.lines(start), None):
        at, line = found
        start = at + len(line)
        if pairs := _ORDINARY_PAIRS.match(source.text, at):
            canvas.paint_cells(array("q", map(int, pairs[0].split())).tobytes())
            start = pairs.end()
        elif pair := _PAIR.fullmatch(line):
            canvas.paint_row(b"*", source.integer(at, pair[1]), source.integer(at, pair[2]))
        elif not line.startswith(b"#"):
            source.skip_prose_after(at, _SYNTAX)
            break
        elif follows_cell and source.stops_at_header(at):
            break
        else:
            notes.read_line(at, line)
        follows_cell = not line.startswith(b"#")
        if notes.position not in (None, (0, 0)):
            raise source.error(at, "Life 1.06 has no position lines: each cell gives its own")
    return canvas.finish()


def write(document: Document, write: Write) -> None:
    write(b"#Life 1.06\n")
    for left, top, tiles in flatten.sectors_of(document.tree):
        packed = tiles.cells()
        for start in range(0, len(packed), _BYTES_A_BATCH):
            cells = _cells.unpack(_cells.CellList(packed[start : start + _BYTES_A_BATCH]))
            write("".join([f"{left + x} {top + y}\n" for x, y in cells]).encode())
