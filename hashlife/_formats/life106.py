"""Life 1.06: the x and y of one live cell on each line."""

import re
from array import array

from hashlife import _cells
from hashlife._engine import flatten
from hashlife._engine.store import Tree
from hashlife._formats.canvas import Canvas
from hashlife._formats.document import Document, Write
from hashlife._formats.notes import Notes
from hashlife._formats.source import Rows, Source, Syntax, rows_of
from hashlife._support.regex import regex

_PAIR = regex(rb"([-+]?\d++)(?:[ \t]*+,[ \t]*+|[ \t]++)([-+]?\d++)")
_ORDINARY_PAIRS = regex(rb"(?:[ \t]*-?\d{1,17}[ \t]+-?\d{1,17}[ \t]*\n){1,10000}")
_SYNTAX = Syntax(
    "a cell's x and y, such as '-3 12'",
    re.compile(rb"[-+]?\d\S*(?<!\.)(?:\s+\S)?$|[-+]?\d\S*\s+[-+]?\d|\S\s+[-+]?\d+$|-$").match,
)
ROWS = Rows(rows_of(_PAIR.pattern.replace(b"([", b"(?:[")), _SYNTAX.resembles)
_BYTES_A_BATCH = 1 << 18


def read(source: Source, notes: Notes, header: int, _end: int) -> Tree:
    notes.read_lines(0, header)
    return _read_pairs(source, notes, source.line_end(header))


def lacks_only_its_header(text: bytes, start: int, end: int) -> bool:
    """Whether some rows are pairs between spaces, which cannot be a grid of 0 and 1."""
    is_pairs = re.compile(rb"(?:[-+]?\d++[ \t]++[-+]?\d++[ \t]*+$|\s++)++", re.MULTILINE).fullmatch
    return bool(is_pairs(text, start, end) and re.compile(rb"[-2-9]|\d\d").search(text, start, end))


def read_bare(source: Source, notes: Notes, start: int) -> Tree:
    source.warn(start, "there is no header, so the numbers were read as Life 1.06")
    return _read_pairs(source, notes, start)


def _read_pairs(source: Source, notes: Notes, start: int) -> Tree:
    canvas = Canvas()
    while found := next(source.lines(start), None):
        at, line = found
        start = at + len(line)
        if pairs := _ORDINARY_PAIRS.match(source.text, at):
            canvas.paint_cells(array("q", map(int, pairs[0].split())).tobytes())
            start = pairs.end()
        elif pair := _PAIR.fullmatch(line):
            canvas.paint_row(b"*", source.integer(at, pair[1]), source.integer(at, pair[2]))
        elif not line.startswith(b"#"):
            source.skip_prose_after(len(source.text[:at].rstrip()), _SYNTAX)
            break
        else:
            notes.read_line(at, line)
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
