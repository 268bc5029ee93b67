"""The text being read, and how to say what is wrong with a place in it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hashlife._errors import PatternError
from hashlife._formats.limits import CELLS_IN_A_FILE, CellLimit
from hashlife._support.numbers import MAX_DIGITS
from hashlife._support.regex import regex

COMMENT_MARKS = (b"#", b"!")
FENCES = (b"```", b"~~~")
_VISIBLE_LINE = regex(rb"\S.*")
_COMMENTS = regex(rb"(?:\s*+(?!#Life)[#!].*+){0,20}+")
_NEXT_LINE = regex(rb"\s*+(.{0,400})")


class Syntax(NamedTuple):
    """What a format's lines of data look like, so that damage can be told from the prose around them."""

    description: str
    resembles: Callable[[bytes], object]  # whether a line is more like damaged data than like prose


class Rows(NamedTuple):
    """How far the data goes in a format that has no closing mark."""

    sound: re.Pattern[bytes]  # one row or more, each up to its line's end
    resembles: Callable[[bytes], object]  # whether another line is a damaged row
    # Whether a row begins another pattern, given where the last one ended and where this one starts.
    divides: Callable[[int, int], object] = lambda end, at: False


class Source:
    """One pattern's text, as UTF-8 with plain line ends, and its warnings. A place in it is a byte offset."""

    def __init__(self, text: bytes, cell_limit: CellLimit = CELLS_IN_A_FILE, first_line: int = 1) -> None:
        self.text, self.cell_limit, self._first_line = text, cell_limit, first_line
        self.warnings: dict[str, int] = {}

    def located(self, at: int, message: str) -> str:
        line = self.text.count(b"\n", 0, at) + self._first_line
        return f"line {line}: {message}"

    def error(self, at: int, cause: str) -> PatternError:
        return PatternError(self.located(at, cause))

    def warn(self, at: int, cause: str) -> None:
        """Keeps a warning for when the whole file has been read. Each is given once."""
        self.warnings.setdefault(cause, at)

    def character_at(self, at: int) -> str:
        return ascii(self.text[at : at + 4].decode(errors="replace")[:1])

    def integer(self, at: int, digits: bytes) -> int:
        if len(digits.lstrip(b"+-")) > MAX_DIGITS:
            raise self.error(at, f"a number is too large: the limit is {MAX_DIGITS:,} digits")
        return int(digits)

    def lines(self, start: int = 0, end: int | None = None) -> Iterator[tuple[int, bytes]]:
        """The offset and the stripped text of each line that is not blank."""
        for match in _VISIBLE_LINE.finditer(self.text, start, len(self.text) if end is None else end):
            yield match.start(), match[0].rstrip()

    def line_start(self, at: int) -> int:
        return self.text.rfind(b"\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        return line_end(self.text, at)

    def find_all(self, pattern: re.Pattern[bytes], marks: bytes) -> Iterator[re.Match[bytes]]:
        """The pattern's matches. Each must have one of the marks in its first and last lines.

        Cell data has no such marks and is passed over quickly, as a regular expression alone would not.
        """
        if not (marks := bytes(filter(self.text.__contains__, marks))):
            return iter(())
        first, last = min(map(self.text.find, marks)), self.line_end(max(map(self.text.rfind, marks)))
        return pattern.finditer(self.text, self.line_start(first), last)

    def find(self, pattern: re.Pattern[bytes], marks: bytes) -> re.Match[bytes] | None:
        return next(self.find_all(pattern, marks), None)

    def skip_prose_before(self, end: int, syntax: Syntax) -> None:
        """Refuses what may be the data's damaged start, in a format that has no header."""
        end = self.line_start(end)
        for at, line in self.lines(0, end):
            if not line.startswith(COMMENT_MARKS) and syntax.resembles(line[:200]):
                raise self.not_data(at, line, syntax)
        for at, line in self.lines(self.line_start(max(end - 1, 0)), end):
            if not line.startswith(COMMENT_MARKS + FENCES) and not line.endswith(b":"):
                self.warn(at, "the text just above the pattern was ignored")

    def skip_prose_after(self, start: int, syntax: Syntax) -> None:
        """Refuses what may be the data's damaged end, in a format that has no closing mark."""
        prose = None
        for at, line in self.lines(start):
            if not line.startswith(COMMENT_MARKS + FENCES):
                prose = prose or (at, line)
                if syntax.resembles(line[:200]):
                    raise self.not_data(*prose, syntax)  # data that goes on was interrupted
        if prose and self.text.count(b"\n", start, prose[0]) == 1:
            self.warn(prose[0], "the text just below the pattern was ignored")

    def not_data(self, at: int, line: bytes, syntax: Syntax) -> PatternError:
        return self.error(at, f"expected {syntax.description}, not {excerpt(line)}")


def rows_of(row: bytes) -> re.Pattern[bytes]:
    """Matches as many such rows as follow one another."""
    line = rb"[ \t]*+(?:%b)[ \t]*+(?:$|(?=!Name:|! ?\S+\.cells$|#Life 1\.0))" % row  # files may be joined
    return regex(rb"%b(?:\n%b)*+" % (line, line), re.MULTILINE)


def end_of(pattern: re.Pattern[bytes], text: bytes, at: int) -> int:
    """Where a pattern that cannot fail to match here ends."""
    found = pattern.match(text, at)
    assert found is not None
    return found.end()


def line_end(text: bytes, at: int) -> int:
    end = text.find(b"\n", at)
    return len(text) if end < 0 else end


def next_line(text: bytes, at: int) -> tuple[int, bytes]:
    """The place and the first words of the next line that is not blank. At the text's end there are none."""
    found = _NEXT_LINE.match(text, at)
    assert found is not None
    return found.start(1), found[1].rstrip()


def next_data_line(text: bytes, at: int) -> tuple[int, bytes]:
    """The same, past any comments."""
    return next_line(text, end_of(_COMMENTS, text, at))


def excerpt(line: bytes | str) -> str:
    """The start of some text, quoted so that it is safe to print."""
    line = line.encode(errors="replace") if isinstance(line, str) else line
    return ascii(line[:40].decode(errors="replace")) + ("..." if len(line) > 40 else "")
