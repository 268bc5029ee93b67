"""Life 1.06: the x and y of one live cell on each line."""

import re
from array import array
from itertools import chain

from hashlife import _cells
from hashlife._engine import flatten
from hashlife._engine.store import Tree
from hashlife._formats.canvas import Canvas
from hashlife._formats.document import Document, Write
from hashlife._formats.notes import Notes
from hashlife._formats.source import Source

_PAIR = re.compile(rb"([-+]?\d++)(?:[ \t]*+,[ \t]*+|[ \t]++)([-+]?\d++)")
_ORDINARY_PAIRS = re.compile(rb"(?:[ \t]*-?\d{1,17}[ \t]+-?\d{1,17}[ \t]*\n){1,10000}")
_LIKE_PAIR = re.compile(rb"[-+]?\d\S*(?:\s+\S)?$|[-+]?\d\S*\s+[-+]?\d|\S\s+[-+]?\d+$|-$")
_BYTES_A_BATCH = 1 << 18


def is_bare(source: Source) -> bool:
    """Whether the text is just pairs of numbers, with no header."""
    lines = (line for _, line in source.lines() if not line.startswith((b"#", b"```")))
    return all(_PAIR.fullmatch(line) and b"," not in line for line in chain([next(lines, b"")], lines))


def read(source: Source, notes: Notes, start: int) -> Tree:
    canvas = Canvas()
    while found := next(source.lines(start), None):
        at, line = found
        start = at + len(line)
        if pairs := _ORDINARY_PAIRS.match(source.text, at):
            canvas.paint_cells(array("q", map(int, pairs[0].split())).tobytes())
            start = pairs.end()
        elif pair := _PAIR.fullmatch(line):
            canvas.paint_row(b"*", source.integer(at, pair[1]), source.integer(at, pair[2]))
        elif line.startswith(b"#"):
            notes.read_line(at, line)
            if notes.position not in (None, (0, 0)):
                raise source.error(at, "Life 1.06 has no position lines: each cell gives its own")
        else:
            source.skip_prose_after(at, _LIKE_PAIR, "a cell's x and y, such as '-3 12'")
            break
    return canvas.finish()


def write(document: Document, write: Write) -> None:
    write(b"#Life 1.06\n")
    for left, top, tiles in flatten.sectors_of(document.tree):
        packed = tiles.cells()
        for start in range(0, len(packed), _BYTES_A_BATCH):
            cells = _cells.unpack(_cells.CellList(packed[start : start + _BYTES_A_BATCH]))
            write("".join([f"{left + x} {top + y}\n" for x, y in cells]).encode())
