"""The formats that draw their cells: plaintext, dblife, which may count its runs, and Life 1.05."""

import re
from itertools import chain, pairwise

from hashlife._engine import algebra, measure
from hashlife._engine.store import Tree
from hashlife._formats.canvas import Canvas
from hashlife._formats.comments import comment_lines
from hashlife._formats.document import Document, Write
from hashlife._formats.notes import Notes
from hashlife._formats.source import COMMENT_MARKS, FENCES, Source, Syntax
from hashlife._formats.stated_rule import LABELLED_RULE

_DRAWN_ROW = re.compile(rb"[.Oo*]++|[.Oo*](?:[ \t][.Oo*])++")
_COUNTED_ROW = re.compile(rb"(?:(?:[1-9]\d*+)?[.O*])++")
# A counted row needs a live cell to be told from prose such as "1999."
_ROW = re.compile(rb"%b|(?=[\d.]*+[O*])%b" % (_DRAWN_ROW.pattern, _COUNTED_ROW.pattern))
_ROW_LINE = re.compile(rb"^[ \t]*+(?:%b)[ \t]*+$" % _ROW.pattern, re.MULTILINE)
_LIVE_ROW = re.compile(rb"[.\s]*+(?:[.\d]*+[Oo*][.Oo*\d \t]*+$)", re.MULTILINE)  # after any dead rows
_DBLIFE_MOVE = re.compile(rb"(?:\d*+[hjkl])*+@!?")
_RUN = re.compile(rb"(\d*)([.O*])")

_ROW_WITH_SLIP = re.compile(rb"[^a-z\s]*[.O*][^a-z\s]*|\S?[.O*]+\S?[.O*]*|[.Oo*\s]+")
_ROW_WITH_REMARK = re.compile(rb"[.O*]*(?:\.O|O\.|\.\*|\*\.)[.O*]*\s")
_SHORT_WORD = re.compile(rb"(?:[1-9]\d*|O[Kfhnr]|NO|[Ia])\.*")
_COMMENTS_ABOVE_ROW = re.compile(rb"((?:[#!].*+\s*+)++)(%b)[ \t]*+$" % _ROW.pattern, re.MULTILINE)
_TITLE = re.compile(rb"^[ \t]*+(?:! ?(?:Name:|Author:|\S+\.cells\b)|#[BN] \S)", re.IGNORECASE | re.MULTILINE)
_BLOCK_TITLE = re.compile(rb"^[ \t]*+#[BN]\s", re.MULTILINE)  # #B is Xlife's name for a part not yet placed
_DESCRIPTION = "a row of '.' for dead cells and 'O' or '*' for live ones"
_DOT = ord(".")
_CELLS_A_STRIP = 1 << 20
_DRAWN = bytes.maketrans(b"\0\1", b".O")


def find(source: Source, start: int, end: int) -> int | None:
    """Where the first row in this part of the text starts, if there is one."""
    if not _ROW_LINE.search(source.text, start, end):
        return None
    above = b""
    for (at, line), (_, below) in pairwise(chain(source.lines(start, end), [(end, b"")])):
        if _ROW.fullmatch(line):
            is_set_off = above.endswith(b":") or source.text.startswith(
                (b"\t", b"    "), source.line_start(at)
            )
            is_alone = all(other.startswith(COMMENT_MARKS) for other in (above, below) if other)
            if is_alone or _announces(above) or _ROW.fullmatch(below) or _is_pattern(line, is_set_off):
                return at
        above = line
    return None


def _announces(line: bytes) -> bool:
    return line.startswith((b"!", b"#P", *FENCES)) or bool(_DBLIFE_MOVE.fullmatch(line))


def _is_pattern(row: bytes, is_set_off: bool) -> bool:
    """Whether a single row in prose is a pattern, and not an ornament such as "***" or "..."."""
    return bool(row.strip(b". ") and (is_set_off or re.search(rb"OO|.\.[O*]|\.[O*].", row)))


def _is_damaged_row(line: bytes) -> bool:
    """Whether a line is more like a row with a mistake than like the end of a sentence, such as "LWSS."."""
    if _ROW.fullmatch(line) or _SHORT_WORD.fullmatch(line):
        return False
    others = line.translate(None, b".Oo* \t")
    is_mostly_cells = len(set(others)) <= 1 or 2 * len(others) < len(line)
    return bool(_ROW_WITH_REMARK.match(line) or (is_mostly_cells and _ROW_WITH_SLIP.fullmatch(line)))


def _resembles_row(line: bytes) -> bool:
    return bool(_ROW.fullmatch(line)) or _is_damaged_row(line)


def read(source: Source, notes: Notes, start: int) -> Tree | None:
    """The cells of the rows from here on, or None if they are only dots in some prose."""
    above = source.text[:start].rstrip()
    line_above = above.rpartition(b"\n")[2].lstrip()
    if not _announces(line_above) and not _LIVE_ROW.match(source.text, start):
        return None
    source.skip_prose_before(
        len(above) if _DBLIFE_MOVE.fullmatch(line_above) else start, Syntax(_DESCRIPTION, _is_damaged_row)
    )
    notes.read_lines(0, start, COMMENT_MARKS)
    drawing = _Drawing(source, notes, in_blocks=line_above.startswith(b"#P"), heading=above)
    # Blank lines below the comments are dead rows. Below anything else they are just spacing.
    drawing.read(source.line_end(len(above)) + 1 if line_above.startswith(b"!") else start)
    tree = drawing.finish()
    return tree if drawing.is_placed else algebra.shift(tree, *notes.corner(drawing.width, drawing.height))


def read_life105(source: Source, notes: Notes, header: int) -> Tree:
    drawing = _Drawing(source, notes, in_blocks=True, heading=b"")
    drawing.read(source.line_end(header))
    if not drawing.width:
        raise source.error(header, "there are no rows of cells, so the file is cut short")
    return drawing.finish()


class _Drawing:
    """The rows of one pattern. In Life 1.05 they come in blocks, each of which a `#P` line places."""

    def __init__(self, source: Source, notes: Notes, in_blocks: bool, heading: bytes) -> None:
        self.is_placed = notes.position is not None
        self.width = self.height = 0
        self._source, self._notes, self._in_blocks = source, notes, in_blocks
        self._has_comments = bool(re.search(rb"(?m)^[ \t]*+!|@!?$", heading))
        self._has_title = bool(_TITLE.search(heading))
        self._canvas = Canvas()
        self._counted_runs: list[tuple[int, int, int]] = []
        self._cells_left = source.cell_limit.most
        self._indent: int | None = None
        self._spaced_at: int | None = None
        self._symbols: set[int] = set()

    def read(self, start: int) -> None:
        source, notes = self._source, self._notes
        corner, line_end, follows_row = notes.position or (0, 0), start - 1, False
        notes.position = None
        for at, line in source.lines(start):
            blank_lines = source.text.count(b"\n", line_end + 1, at)
            line_end = source.line_end(at)
            is_comment = line.startswith(COMMENT_MARKS)
            if is_comment and follows_row and self._ends_at_comment(at, blank_lines):
                break
            follows_row = not is_comment
            if is_comment:
                notes.read_line(at, line)
                if notes.position:
                    corner, notes.position, self.height = notes.position, None, 0
                    self._in_blocks = self.is_placed = True
                    continue
            elif not (_ROW.fullmatch(line) or (self._has_comments and _COUNTED_ROW.fullmatch(line))):
                source.skip_prose_after(at, Syntax(_DESCRIPTION, _resembles_row, _ROW.fullmatch))
                break
            if not self._in_blocks:
                self.height += blank_lines
            if not is_comment:
                if self._in_blocks and blank_lines and self.height:
                    source.warn(at, "a blank line within a block was skipped; a dead row is written '.'")
                self._add_row(at, line, *corner)

    def finish(self) -> Tree:
        if self._spaced_at is not None and _DOT not in self._symbols:
            raise self._source.error(self._spaced_at, "spaces cannot stand for dead cells: use '.'")
        for run in self._counted_runs:
            self._canvas.paint_live_run(*run)
        return self._canvas.finish()

    def _ends_at_comment(self, at: int, blank_lines: int) -> bool:
        """Whether the comments that follow a row are the heading of a second pattern."""
        source = self._source
        if source.stops_at_header(at):
            return True
        if not (comments := _COMMENTS_ABOVE_ROW.match(source.text, at)):
            return False
        if self._in_blocks or b"#P" in comments[1]:
            is_heading = bool(_BLOCK_TITLE.search(comments[1]))
        else:
            is_like_first = self._has_comments and not self._has_title and len(comments[2]) != self.width
            is_heading = bool(blank_lines or is_like_first or _TITLE.search(comments[1]))
            if not is_heading:
                source.warn(at, "the rows on both sides of this comment were read as one pattern")
        if is_heading:
            source.ignore_second_pattern(at)
        return is_heading

    def _add_row(self, at: int, line: bytes, left: int, top: int) -> None:
        row, indent = line.translate(None, b" \t"), at - self._source.line_start(at)
        if self._spaced_at is None and (row != line or self._indent not in (None, indent)):
            self._spaced_at = at
        self._indent = indent
        self._symbols.update(symbol for symbol in b".Oo*" if symbol in row)
        if len(self._symbols - {_DOT}) > 1:  # such as a Markdown rule beside the pattern
            self._source.warn(at, "the rows use more than one symbol for a live cell; all were read as alive")
        if row.translate(None, b".Oo*"):
            width = self._add_counted_row(at, row, left, top + self.height)
        else:
            width = len(row)
            self._canvas.paint_row(row, left, top + self.height)
        self.width, self.height = max(self.width, width), self.height + 1

    def _add_counted_row(self, at: int, row: bytes, left: int, y: int) -> int:
        """Returns the row's width. Its runs are painted last, so that too many cells are refused at once."""
        if not self._has_comments:
            self._source.warn(at, "the digits in the rows were read as run counts, as in a dblife file")
        x = 0
        for run in _RUN.finditer(row):
            count = self._source.integer(at, run[1] or b"1")
            if run[2] != b".":
                self._counted_runs.append((left + x, y, count))
                self._cells_left -= count
            x += count
        if self._cells_left < 0:
            raise self._source.error(at, self._source.cell_limit.cause)
        return x


def write(document: Document, write: Write) -> None:
    left, top, width, height = measure.bounding_box(document.tree) or (0, 0, 1, 1)
    comments = comment_lines(document, "!Name:", "!Author:", "!")
    comments = comments or (b"" if document.tree else b"! No live cells.\n")
    rule = str(document.rule).encode()
    if (label := LABELLED_RULE.search(comments)) and label[1] != rule:
        # The first such comment sets the rule when the file is read, so it must be the true one.
        comments = b"%b! Rule: %b\n%b" % (comments[: label.start()], rule, comments[label.start() :])
    write(comments)
    rows_a_strip = max(1, _CELLS_A_STRIP // width)
    for y in range(0, height, rows_a_strip):
        strip = measure.rasterise(document.tree, left, top + y, width, min(rows_a_strip, height - y))
        drawn = strip.translate(_DRAWN)
        write(b"".join(drawn[at : at + width] + b"\n" for at in range(0, len(drawn), width)))
