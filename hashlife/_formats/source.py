"""The text being read, and how to say what is wrong with a place in it."""

import re
from collections.abc import Iterator

from hashlife._errors import PatternError
from hashlife._support.numbers import MAX_DIGITS

_VISIBLE_LINE = re.compile(rb"\S.*")
_COMMENT_MARKS = (b"#", b"!")
_FENCES = (b"```", b"~~~")


class Source:
    """A file's text, as UTF-8 with plain line ends, and its warnings. A place in it is a byte offset."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        self.warnings: dict[str, int] = {}

    def located(self, at: int, message: str) -> str:
        line = self.text.count(b"\n", 0, at) + 1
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

    def skip_prose_before(self, end: int, like_data: re.Pattern[bytes], expected: str) -> bool:
        """Returns whether there is any. In a format with no header, it might be the data's damaged start."""
        found = self._refuse_data(0, end, like_data, expected)
        end = self.line_start(end)
        for at, line in self.lines(self.line_start(max(end - 1, 0)), end):
            if not line.startswith(_COMMENT_MARKS + _FENCES) and not line.endswith(b":"):
                self.warn(at, "the text just above the pattern was ignored")
        return found

    def skip_prose_after(self, start: int, like_data: re.Pattern[bytes], expected: str) -> bool:
        """Returns whether there is any. In a format with no closing mark, it might be the damaged end."""
        start = self.line_start(start) if start < len(self.text) else start
        found = self._refuse_data(start, len(self.text), like_data, expected)
        above = self.text[self.line_start(max(start - 1, 0)) : start]
        if found and above.strip() and not next(self.lines(start))[1].startswith(_FENCES):
            self.warn(start, "the text just below the pattern was ignored")
        return found

    def _refuse_data(self, start: int, end: int, like_data: re.Pattern[bytes], expected: str) -> bool:
        first = None
        for at, line in self.lines(start, end):
            if line.startswith(_COMMENT_MARKS):
                continue
            if like_data.match(line[:200]):
                # Data that goes on after other text was interrupted there.
                at, line = first if first and start else (at, line)
                raise self.error(at, f"expected {expected}, not {excerpt(line)}")
            if first is None and not line.startswith(_FENCES):
                first = at, line
        return first is not None


def excerpt(line: bytes) -> str:
    return ascii(line[:40].decode(errors="replace")) + ("..." if len(line) > 40 else "")
