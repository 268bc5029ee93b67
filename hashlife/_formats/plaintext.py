"""The formats that draw their cells: plaintext, dblife, which may count its runs, and Life 1.05."""

import re

from hashlife._engine import algebra, measure
from hashlife._engine.store import Tree
from hashlife._formats.canvas import Canvas
from hashlife._formats.comments import comment_lines
from hashlife._formats.document import Document, Write
from hashlife._formats.headers import TITLE
from hashlife._formats.notes import Notes
from hashlife._formats.pasting import BLOCK_START
from hashlife._formats.source import (
    COMMENT_MARKS,
    FENCES,
    Rows,
    Source,
    Syntax,
    end_of,
    next_data_line,
    next_line,
    rows_of,
)
from hashlife._formats.stated_rule import LABELLED_RULE
from hashlife._support.regex import regex

_DRAWN_ROW = regex(rb"[.Oo*]++|[.Oo*](?:[ \t][.Oo*])++")
_COUNTED_ROW = regex(rb"(?:(?:[1-9]\d*+)?[.O*])++")
# A counted row needs a live cell to be told from prose such as "1999."
_ROW = regex(rb"%b|(?=[\d.]*+[O*])%b" % (_DRAWN_ROW.pattern, _COUNTED_ROW.pattern))
_USUAL_ROWS = rows_of(rb"[.O*]++")
_ROWS = rows_of(_ROW.pattern)
_OTHER_ROWS = {  # of drawings that use another symbol for a live cell
    symbol: rows_of(rb"[.%c]++|[.%c](?:[ \t][.%c])++" % (symbol, symbol, symbol)) for symbol in b"#Xx"
}
_DEAD_ROWS = regex(rb"(?:\s*+\.[. \t]*+$)*+", re.MULTILINE)
_COMMENT_BY_HASHES = regex(rb"!|#+[ \t]*+\w\W*\w")
_DBLIFE_MOVE = regex(rb"(?:\d*+[hjkl])*+@!?")
_RUN = regex(rb"(\d*)([.O*])")

_ROW_WITH_SLIP = regex(rb"[^a-z\s]*[.O*][^a-z\s]*|\S?[.O*]+\S?[.O*]*|[.Oo*\s]+")
_ROW_WITH_REMARK = regex(rb"[.O*]*(?:\.O|O\.|\.\*|\*\.)[.O*]*\s")
_SHORT_WORD = regex(rb"(?:[1-9]\d*|O[Kfhnr]|NO|[Ia])\.*")
_BLOCK_TITLE = regex(rb"^[ \t]*+#[BN]\s", re.MULTILINE)  # #B is Xlife's name for a part not yet placed
_DESCRIPTION = "a row of '.' for dead cells and one of 'O', '*', '#' and 'X' for live ones"
_DOT, _HASH = b".#"
_CELLS_A_STRIP = 1 << 20
_DRAWN = bytes.maketrans(b"\0\1", b".O")


def end_of_doubtful_rows(text: bytes, at: int) -> int:
    """How far no drawing begins, if none does here. Looking again on each line would take too long."""
    hashes = _OTHER_ROWS[_HASH].match(text, at)
    return max(end_of(_DEAD_ROWS, text, at), hashes.end() if hashes and b"." not in hashes[0] else 0)


def begins(text: bytes, start: int, above: bytes, is_first: bool) -> bool:
    """Whether a drawing starts on this line, and not an ornament in prose such as "***" or "...".

    `is_first` says that nothing but comments is above it, and that the text holds no other pattern.
    """
    at, row = next_line(text, end_of(_DEAD_ROWS, text, start))
    is_headed = above.startswith((b"!", b"#P")) or _DBLIFE_MOVE.fullmatch(above) or TITLE.match(above)
    if is_headed and (at > start or (_resembles_row(row) and not row.startswith(b"#"))):
        return True
    symbol = _other_symbol(text, at)
    if not (rows := (_OTHER_ROWS[symbol] if symbol else _ROWS).match(text, at)):
        return False
    below_at, below = next_line(text, rows.end())
    is_fenced = (above.startswith(FENCES) and below.startswith(FENCES)) or text.endswith(
        BLOCK_START, 0, start
    )
    is_set_off = above.endswith(b":") or text.endswith((b"\t", b"    "), 0, at) or is_fenced
    is_tall = at > start or b"\n" in rows[0]
    if symbol == _HASH and not row.startswith(b".") and not (is_tall and b"." in rows[0]):  # or comments
        stands_free = not below or text.count(b"\n", rows.end(), below_at) > 1 or is_fenced
        is_announced = is_first or above.endswith(b":") or above.startswith(b"!") or is_fenced
        return (stands_free or bool(TITLE.match(below))) and (
            (is_tall and b"##" in row) or (is_announced and rows[0].count(b"#") > 1)
        )
    is_first &= not (symbol and len(row) == 1)  # a lone x is more likely to name a column
    is_mixed = re.search(rb"OO|ooo|.\.[O*X#]|\.[O*X#].", row)
    if not symbol and not is_mixed:
        after_comments, following = next_data_line(text, rows.end())
        is_tall |= bool(_ROW.fullmatch(following)) and not (above and TITLE.search(text, at, after_comments))
    return bool(is_tall or is_set_off or is_first or is_mixed)


def rows_from(text: bytes, heading: bytes, start: int, in_blocks: bool) -> Rows:
    """What the rows of the drawing that starts here look like, and which comments end it."""
    at, first = next_line(text, end_of(_DEAD_ROWS, text, start))
    has_comments, width = bool(_has_comments(heading)), len(first)
    is_untitled = has_comments and not TITLE.search(heading)

    def divides(end: int, row: int) -> bool:
        nonlocal in_blocks
        between = text[end:row]
        if in_blocks := in_blocks or b"#P" in between:
            return bool(_BLOCK_TITLE.search(between) or re.search(rb"(?m)^[ \t]*+!", between))
        if not re.search(rb"(?m)^[ \t]*+[#!]", between):
            return False
        is_like_first = is_untitled and len(next_line(text, row)[1]) != width
        return bool(re.match(rb"[ \t]*+\n[ \t]*+\n", between) or is_like_first or TITLE.search(between))

    if symbol := _other_symbol(text, at):
        return Rows(_OTHER_ROWS[symbol], lambda line: _resembles_row(_as_usual(line, symbol)), divides)
    return Rows(
        _ROWS if b"o" in first else _USUAL_ROWS,  # or else a row of "o" may be the start of RLE
        lambda line: (
            not line.startswith(COMMENT_MARKS)
            and (_resembles_row(line) or (has_comments and _COUNTED_ROW.fullmatch(line)))
        ),
        divides,
    )


def _other_symbol(text: bytes, at: int) -> int:
    """The symbol for a live cell in the rows from here, if it is '#' or 'X' and no usual row follows."""
    for symbol, drawn in _OTHER_ROWS.items():
        if (rows := drawn.match(text, at)) and symbol in rows[0]:
            return 0 if _USUAL_ROWS.match(text, rows.end() + 1) else symbol
    return 0


def _as_usual(line: bytes, symbol: int) -> bytes:
    """A row with 'O' for its own symbol. A comment is left as it is."""
    return line if not symbol or _COMMENT_BY_HASHES.match(line) else line.replace(bytes([symbol]), b"O")


def _has_comments(heading: bytes) -> object:
    return re.search(rb"(?m)^[ \t]*+!|@!?$", heading)


def _is_damaged_row(line: bytes) -> bool:
    """Whether a line is more like a row with a mistake than like the end of a sentence, such as "LWSS."."""
    if line.startswith(b"!") or _ROW.fullmatch(line) or _SHORT_WORD.fullmatch(line):
        return False
    others = line.translate(None, b".Oo* \t")
    is_mostly_cells = len(set(others)) <= 1 or 2 * len(others) < len(line)
    return bool(_ROW_WITH_REMARK.match(line) or (is_mostly_cells and _ROW_WITH_SLIP.fullmatch(line)))


def _resembles_row(line: bytes) -> bool:
    return bool(_ROW.fullmatch(line)) or _is_damaged_row(line)


_SYNTAX = Syntax(_DESCRIPTION, _is_damaged_row)


def read(source: Source, notes: Notes, start: int, end: int) -> Tree:
    above = source.text[:start].rstrip()
    line_above = above.rpartition(b"\n")[2].lstrip()
    symbol = _other_symbol(source.text, next_line(source.text, end_of(_DEAD_ROWS, source.text, start))[0])
    syntax = Syntax(_DESCRIPTION, lambda line: _is_damaged_row(_as_usual(line, symbol)))
    source.skip_prose_before(len(above) if _DBLIFE_MOVE.fullmatch(line_above) else start, syntax)
    notes.read_lines(0, start, COMMENT_MARKS)
    drawing = _Drawing(source, notes, line_above.startswith(b"#P"), bool(_has_comments(above)), symbol)
    # Blank lines below the comments are dead rows. Below anything else they are just spacing.
    drawing.read(source.line_end(len(above)) + 1 if line_above.startswith(b"!") else start, end)
    tree = drawing.finish()
    return tree if drawing.is_placed else algebra.shift(tree, *notes.corner(drawing.width, drawing.height))


def read_life105(source: Source, notes: Notes, header: int, end: int) -> Tree:
    notes.read_lines(0, header)
    drawing = _Drawing(source, notes, in_blocks=True, has_comments=False, symbol=0)
    drawing.read(source.line_end(header), end)
    if not drawing.width:
        raise source.error(header, "there are no rows of cells, so the file is cut short")
    return drawing.finish()


class _Drawing:
    """The rows of one pattern. In Life 1.05 they come in blocks, each of which a `#P` line places."""

    def __init__(
        self, source: Source, notes: Notes, in_blocks: bool, has_comments: bool, symbol: int
    ) -> None:
        self.is_placed = notes.position is not None
        self.width = self.height = 0
        self._source, self._notes, self._in_blocks = source, notes, in_blocks
        self._has_comments, self._other_symbol = has_comments, symbol
        self._canvas = Canvas()
        self._counted_runs: list[tuple[int, int, int]] = []
        self._cells_left = source.cell_limit.most
        self._indent: int | None = None
        self._spaced_at: int | None = None
        self._symbols: set[int] = set()

    def read(self, start: int, end: int) -> None:
        source, notes = self._source, self._notes
        corner, line_end = notes.position or (0, 0), start - 1
        notes.position = None
        for at, typed in source.lines(start):
            line = _as_usual(typed, self._other_symbol) if at < end else typed
            blank_lines = source.text.count(b"\n", line_end + 1, at)
            if is_comment := line.startswith(COMMENT_MARKS):
                notes.read_line(at, line)
                if notes.position:
                    corner, notes.position, self.height = notes.position, None, 0
                    self._in_blocks = self.is_placed = True
                elif at < end and self.width and not self._in_blocks:
                    source.warn(at, "the rows on both sides of this comment were read as one pattern")
            elif at >= end:
                source.skip_prose_after(line_end, _SYNTAX)
                break
            elif not (_ROW.fullmatch(line) or (self._has_comments and _COUNTED_ROW.fullmatch(line))) or (
                self._other_symbol and typed.strip(b". \t" + bytes([self._other_symbol]))
            ):
                raise source.not_data(at, typed, _SYNTAX)
            line_end = source.line_end(at)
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

    def _add_row(self, at: int, line: bytes, left: int, top: int) -> None:
        row, indent = line.translate(None, b" \t"), at - self._source.line_start(at)
        indent -= self._source.text.endswith(BLOCK_START, 0, at)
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
