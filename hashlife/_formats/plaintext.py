"""The formats that draw their cells: plaintext, and Life 1.05, which places each block of rows."""

import re

from hashlife._engine import algebra, measure
from hashlife._engine.store import Tree
from hashlife._formats.canvas import Canvas
from hashlife._formats.comments import comment_lines
from hashlife._formats.document import Document, Write
from hashlife._formats.notes import Notes
from hashlife._formats.source import Source

_ROW = re.compile(rb"[.Oo*]++|[.Oo*](?:[ \t][.Oo*])++")
_ROW_LINE = re.compile(rb"^[ \t]*+(?:%b)[ \t]*+$" % _ROW.pattern, re.MULTILINE)
_LIKE_ROW = re.compile(
    rb"[.Oo*\s]+$"  # spaced oddly
    rb"|[^a-z\s]*[.O*][^a-z\s]*$"  # with other symbols
    rb"|\S?[.O*]+\S?[.O*]*$"  # with a slip of the finger
    rb"|[.O*]*(?:\.O|O\.|\.\*|\*\.)[.O*]*\s"  # with a remark
)
_EXPECTED = "a row of '.' for dead cells and 'O' or '*' for live ones"
_DOT = ord(".")
_CELLS_A_STRIP = 1 << 20
_DRAWN = bytes.maketrans(b"\0\1", b".O")


def find(source: Source) -> int | None:
    """Where the first row starts, if there is one."""
    match = _ROW_LINE.search(source.text)
    return match.start() if match else None


def read(source: Source, notes: Notes, start: int) -> Tree | None:
    """None if the rows are more likely to be ornaments in some prose."""
    has_prose = source.skip_prose_before(start, _LIKE_ROW, _EXPECTED)
    notes.read_lines(0, start, (b"#", b"!"))
    above = source.text[:start].rstrip()
    line_above = above.rpartition(b"\n")[2].lstrip()
    is_announced = line_above.startswith((b"!", b"#P", b"```", b"~~~"))
    drawing = _Drawing(source, notes, in_blocks=line_above.startswith(b"#P"))
    # Blank lines below the comments are dead rows. Below anything else they are just spacing.
    has_prose |= drawing.read(
        source.text.index(b"\n", len(above)) + 1 if line_above.startswith(b"!") else start
    )
    tree = drawing.canvas.finish()
    if not is_announced and (not tree or (has_prose and drawing.height < 2)):
        return None
    return tree if drawing.is_placed else algebra.shift(tree, *notes.corner(drawing.width, drawing.height))


def read_life105(source: Source, notes: Notes, start: int) -> Tree:
    drawing = _Drawing(source, notes, in_blocks=True)
    drawing.read(start)
    if not drawing.width:
        raise source.error(start, "there are no rows of cells, so the file is cut short")
    return drawing.canvas.finish()


class _Drawing:
    def __init__(self, source: Source, notes: Notes, in_blocks: bool) -> None:
        self.canvas, self.in_blocks = Canvas(), in_blocks
        self.is_placed = notes.position is not None
        self.width = self.height = 0
        self._source, self._notes = source, notes
        self._indent: int | None = None
        self._spaced_at: int | None = None
        self._symbols: set[int] = set()

    def read(self, start: int) -> bool:
        """Returns whether prose follows the rows."""
        source, notes, end = self._source, self._notes, len(self._source.text)
        corner, line_end = notes.position or (0, 0), start - 1
        notes.position = None
        for at, line in source.lines(start):
            blank_lines = source.text.count(b"\n", line_end + 1, at)
            line_end = max(source.text.find(b"\n", at), at)
            if line.startswith((b"#", b"!")):
                notes.read_line(at, line)
                if notes.position:
                    corner, notes.position, self.height = notes.position, None, 0
                    self.in_blocks = self.is_placed = True
                    continue
            elif not _ROW.fullmatch(line):
                end = at
                break
            if not self.in_blocks:
                self.height += blank_lines
            if not line.startswith((b"#", b"!")):
                if self.in_blocks and blank_lines and self.height:
                    source.warn(at, "a blank line within a block was skipped; a dead row is written '.'")
                self._add_row(at, line, *corner)
        has_prose = source.skip_prose_after(end, _LIKE_ROW, _EXPECTED)
        if self._spaced_at is not None and _DOT not in self._symbols:
            raise source.error(self._spaced_at, "spaces cannot stand for dead cells: use '.'")
        return has_prose

    def _add_row(self, at: int, line: bytes, left: int, top: int) -> None:
        row, indent = line.translate(None, b" \t"), at - self._source.line_start(at)
        if self._spaced_at is None and (row != line or self._indent not in (None, indent)):
            self._spaced_at = at
        self._indent = indent
        self._symbols.update(symbol for symbol in b".Oo*" if symbol in row)
        if len(self._symbols - {_DOT}) > 1:  # such as a Markdown rule beside the pattern
            self._source.warn(at, "the rows use more than one symbol for a live cell; all were read as alive")
        self.canvas.paint_row(row, left, top + self.height)
        self.width, self.height = max(self.width, len(row)), self.height + 1


def write(document: Document, write: Write) -> None:
    left, top, width, height = measure.bounding_box(document.tree) or (0, 0, 1, 1)
    write(comment_lines(document, "!Name:", "!") or (b"" if document.tree else b"! No live cells.\n"))
    rows_a_strip = max(1, _CELLS_A_STRIP // width)
    for y in range(0, height, rows_a_strip):
        strip = measure.rasterise(document.tree, left, top + y, width, min(rows_a_strip, height - y))
        drawn = strip.translate(_DRAWN)
        write(b"".join(drawn[at : at + width] + b"\n" for at in range(0, len(drawn), width)))
