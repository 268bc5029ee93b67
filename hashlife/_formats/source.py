"""The text being read, and how to say what is wrong with a place in it."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from hashlife._errors import PatternError
from hashlife._formats.headers import HEADER_AFTER_COMMENTS
from hashlife._formats.limits import CELLS_IN_A_FILE, CellLimit
from hashlife._support.numbers import MAX_DIGITS

COMMENT_MARKS = (b"#", b"!")
FENCES = (b"```", b"~~~")
_VISIBLE_LINE = re.compile(rb"\S.*")


class Syntax(NamedTuple):
    """What a format's lines of data look like, so that damage can be told from the prose around them."""

    description: str
    resembles: Callable[[bytes], object]  # whether a line is data, sound or damaged
    can_begin: Callable[[bytes], object] | None = None  # whether a pattern with no header can begin with it


class Source:
    """A file's text, as UTF-8 with plain line ends, and its warnings. A place in it is a byte offset."""

    def __init__(self, text: bytes, cell_limit: CellLimit = CELLS_IN_A_FILE) -> None:
        self.text, self.cell_limit = text, cell_limit
        self.end = len(text)  # of what belongs to the first pattern
        self.warnings: dict[str, int] = {}

    def located(self, at: int, message: str) -> str:
        line = self.text.count(b"\n", 0, at) + 1
        return f"line {line}: {message}"

    def error(self, at: int, cause: str) -> PatternError:
        return PatternError(self.located(at, cause))

    def warn(self, at: int, cause: str) -> None:
        """Keeps a warning for when the whole file has been read. Each is given once."""
        self.warnings.setdefault(cause, at)

    def ignore_second_pattern(self, at: int, end_of_first: int | None = None) -> None:
        self.warn(at, "a second pattern was ignored")
        self.end = min(self.end, at if end_of_first is None else end_of_first)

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
        end = self.text.find(b"\n", at)
        return len(self.text) if end < 0 else end

    def find_all(self, pattern: re.Pattern[bytes], marks: bytes, start: int = 0) -> Iterator[re.Match[bytes]]:
        """The pattern's matches up to `end`. Each must have one of the marks in its first and last lines.

        Cell data has no such marks and is passed over quickly, as a regular expression alone would not.
        """
        marks = bytes(mark for mark in marks if self.text.find(mark, start, self.end) >= 0)
        first = min((self.text.find(mark, start) for mark in marks), default=start)
        last = max((self.line_end(self.text.rfind(mark, start, self.end)) for mark in marks), default=start)
        return pattern.finditer(self.text, max(start, self.line_start(first)), min(last, self.end))

    def find(self, pattern: re.Pattern[bytes], marks: bytes, start: int = 0) -> re.Match[bytes] | None:
        return next(self.find_all(pattern, marks, start), None)

    def stops_at_header(self, at: int, end_of_first: int | None = None) -> bool:
        """Whether a header comes next, with only comments before it. If so, its pattern is ignored."""
        if header := HEADER_AFTER_COMMENTS.match(self.text, at):
            self.ignore_second_pattern(header.start(1), end_of_first or at)
        return header is not None

    def has_prose_around(self, start: int, end: int) -> bool:
        others = chain(self.lines(0, start), self.lines(end))
        return any(not line.startswith(COMMENT_MARKS + FENCES) for _, line in others)

    def skip_prose_before(self, end: int, syntax: Syntax) -> None:
        """Refuses what may be the data's damaged start, in a format that has no header."""
        end = self.line_start(end)
        for at, line in self.lines(0, end):
            if not line.startswith(COMMENT_MARKS) and syntax.resembles(line[:200]):
                raise self._not_data(at, line, syntax)
        for at, line in self.lines(self.line_start(max(end - 1, 0)), end):
            if not line.startswith(COMMENT_MARKS + FENCES) and not line.endswith(b":"):
                self.warn(at, "the text just above the pattern was ignored")

    def skip_prose_after(self, start: int, syntax: Syntax) -> None:
        """Refuses what may be the data's damaged end, in a format that has no closing mark."""
        if not (first := next(self.lines(start), None)):
            return
        start = self.line_start(first[0])
        above = self.text[self.line_start(max(start - 1, 0)) : start]
        touches = bool(above.strip()) and not first[1].startswith(COMMENT_MARKS + FENCES)
        is_set_apart = not touches or len(above) - len(above.lstrip()) > first[0] - start
        prose, follows_comment = None, False
        for at, line in self.lines(start):
            if not follows_comment and self.stops_at_header(at, start):
                break
            if follows_comment := line.startswith(COMMENT_MARKS):
                continue
            if is_set_apart and syntax.can_begin and syntax.can_begin(line):
                self.ignore_second_pattern(at, start)
                break
            if syntax.resembles(line[:200]):
                raise self._not_data(*(prose or (at, line)), syntax)  # data that goes on was interrupted
            if prose is None and not line.startswith(FENCES):
                prose = at, line
        if prose and touches:
            self.warn(start, "the text just below the pattern was ignored")

    def _not_data(self, at: int, line: bytes, syntax: Syntax) -> PatternError:
        return self.error(at, f"expected {syntax.description}, not {excerpt(line)}")


def excerpt(line: bytes | str) -> str:
    """The start of some text, quoted so that it is safe to print."""
    line = line.encode(errors="replace") if isinstance(line, str) else line
    return ascii(line[:40].decode(errors="replace")) + ("..." if len(line) > 40 else "")
