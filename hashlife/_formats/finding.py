"""Finds where the data of each pattern in a text starts and ends, and which format it is in.

Nothing is parsed here, and damage counts as data: a bad pattern stays whole, for its reader to refuse.
Each line is looked at a bounded number of times, so the time is in proportion to the text.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hashlife._formats import apgcode, finding_marked, life106, macrocell, plaintext
from hashlife._formats.finding_marked import marked_at
from hashlife._formats.pasting import BLOCK_START
from hashlife._formats.source import COMMENT_MARKS, FENCES, Rows, line_end, next_line
from hashlife._support.regex import regex

# A short cut for what most lines of a long list are. A longer apgcode may have been wrapped.
_PLAIN_LINE = regex(
    rb"(?:(?P<runs>(?!0)[0-9b$]*+o[0-9bo$]*+!)|(?P<apgcode>x[spq][0-9]++_[0-9a-z]{1,9}+))$", re.M
)


class Span(NamedTuple):
    format: str
    start: int
    end: int


def spans_in(text: bytes, is_whole: bool = True) -> list[Span]:
    """What could be mistaken for prose counts only in a text that holds nothing surer."""
    sure = list(_Finder(text, is_whole, takes_any=False).spans())
    return sure if sure or not is_whole else list(_Finder(text, is_whole, takes_any=True).spans())


class _Finder:
    def __init__(self, text: bytes, is_whole: bool, takes_any: bool) -> None:
        self._text, self._is_whole, self._takes_any = text, is_whole, takes_any
        self._last = Span("", 0, 0)
        self._follows_prose = False
        self._no_drawing_before = self._no_brackets_before = 0

    def spans(self) -> Iterator[Span]:
        text, above = self._text, b""
        at, line = next_line(text, 0)
        while line:
            if plain := _PLAIN_LINE.match(text, at):
                self._last = Span(plain.lastgroup or "", at, plain.end())
                yield self._last
                end, above = plain.end(), b""
            elif found := marked_at(text, at, line, self._takes_any) or self._unmarked_at(at, line, above):
                *_, self._last = spans = self._spans_from(*found, above)
                yield from spans
                end, above = self._last.end, b""
            else:
                end, above = line_end(text, at), line
                self._follows_prose |= not line.startswith(COMMENT_MARKS + FENCES)
            at, line = next_line(text, end)

    def _unmarked_at(self, at: int, line: bytes, above: bytes) -> tuple[str, int] | None:
        """The format and the start of a drawing, a table, or an address in prose."""
        text, takes_any = self._text, self._takes_any
        if line.startswith(b"#") and line[1:2].isalpha():
            return None
        is_first = takes_any and not self._follows_prose and not self._last.format
        if at >= self._no_drawing_before and not line.startswith(b"!"):
            if plaintext.begins(text, at, above, is_first):
                return "drawing", at
            self._no_drawing_before = plaintext.end_of_doubtful_rows(text, at)
        if line.startswith(COMMENT_MARKS + FENCES):
            return None
        from hashlife._formats import finding_tables  # here, to keep start-up short

        follows_table = self._last.format == "table"
        is_alone = is_first and _ends_the_text(text, line_end(text, at))
        if finding_tables.begins(text, at, above, takes_any or follows_table, is_alone or follows_table):
            return "table", max(text.rfind(b"\n", self._last.end, at) + 1, self._last.end)  # tabs count
        if at >= self._no_brackets_before and (opening := finding_tables.OPENING.match(text, at)):
            start = opening.start(1)
            is_sure = finding_tables.LIKE_CELLS.match(text, start, start + 1000)
            if is_sure or is_first or (takes_any and opening[1] == b"{"):
                end = finding_tables.end_of_brackets(text, start)
                if finding_tables.AFTER_BRACKETS.match(text, end) and (is_sure or _ends_the_text(text, end)):
                    return "brackets", start
                self._no_brackets_before = end
        return ("apgcode", at) if takes_any and apgcode.ADDRESS_IN_PROSE.match(text, at) else None

    def _spans_from(self, format: str, start: int, above: bytes) -> list[Span]:
        text = self._text
        if format in ("rle", "runs", "5s"):
            end = finding_marked.end_of_runs(text, start, has_data=format != "rle")
            if format == "runs" and (lines := finding_marked.whole_lines(text, start, end, self._is_whole)):
                return [Span(format, *line) for line in lines]
        elif format == "apgcode":
            end = finding_marked.end_of_code(text, start)
        elif format in ("brackets", "table"):
            from hashlife._formats.finding_tables import end_of_brackets, rows_from

            is_table = format == "table"
            end = (
                self._end_of_rows(format, start, rows_from(text, start))
                if is_table
                else end_of_brackets(text, start)
            )
        elif format in ("drawing", "life105"):
            in_blocks = format == "life105" or above.startswith(b"#P")
            rows = plaintext.rows_from(text, text[self._last.end : start], start, in_blocks)
            end = self._end_of_rows(format, start, rows)
        else:
            end = self._end_of_rows(format, start, macrocell.ROWS if format == "macrocell" else life106.ROWS)
        return [Span(format, start, end)]

    def _end_of_rows(self, format: str, start: int, rows: Rows) -> int:
        """Rows go on past blank lines and comments, and past prose that touches them, which is damage."""
        text = self._text
        end = passed = first.end() if (first := rows.sound.match(text, start)) else line_end(text, start)
        has_header = format not in ("drawing", "table")
        above, has_rows, is_interrupted = b"", not has_header, False
        while True:
            at, line = next_line(text, passed)
            follows_gap = text.count(b"\n", passed, at) != 1
            is_apart = follows_gap or above.startswith(COMMENT_MARKS)
            is_fenced_off = line.startswith(FENCES) or text.endswith(BLOCK_START, 0, at)
            if not line or is_fenced_off or (follows_gap and is_interrupted and not has_header):
                return end
            sound = rows.sound.match(text, at)
            marked = marked_at(text, at, line) if is_apart or not sound else None
            is_slip = (
                marked and marked[0] == "runs" and not follows_gap and line.translate(None, b".*") != line
            )
            if marked and not (is_slip and rows.resembles(line)):
                return end
            if sound or rows.resembles(line):
                other = self._unmarked_at(at, line, above) if is_apart and has_rows and not sound else None
                if other and other[0] != format.replace("life105", "drawing"):
                    return end
                if has_rows and (is_apart or not is_interrupted) and rows.divides(end, at):
                    return end
                end = passed = sound.end() if sound else line_end(text, at)
                above, has_rows, is_interrupted = b"", True, False
                continue
            if not line.startswith(COMMENT_MARKS):
                is_outdented = not is_interrupted and _indent(text, at) < _indent(text, end - 1)
                is_title = line.endswith(b":") and not has_header
                is_apart = follows_gap or (is_apart and not has_header)
                if is_apart or is_outdented or is_title or self._unmarked_at(at, line, above):
                    return end
                is_interrupted = True
            above, passed = line, line_end(text, at)


def _ends_the_text(text: bytes, at: int) -> bool:
    """Whether no prose follows."""
    return bool(re.compile(rb"[\s,;]*+(?:[#!`~]|\Z)").match(text, at))


def _indent(text: bytes, at: int) -> int:
    """Of the line that holds this place."""
    start = text.rfind(b"\n", 0, at) + 1
    return next_line(text, start)[0] - start
