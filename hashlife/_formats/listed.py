"""Gives a search the patterns of a stream, and the texts by whose hash its checkpoint knows the list."""

from collections.abc import Iterator
from itertools import repeat
from typing import BinaryIO, NamedTuple

from hashlife._errors import PatternError
from hashlife._formats.dividing import Entry, entries_in, streamed_entries
from hashlife._formats.finding import Span
from hashlife._support.regex import regex


class Listed(NamedTuple):
    """An entry as plain data, which a checkpoint keeps. Those of ae9cf25 have only the first two fields."""

    line: int  # at which its text starts, comments and all
    text: str
    member: str = ""
    data: Span | None = None
    fault: str = ""

    def entry(self) -> Entry:
        """With its lines counted from its own start, and any comments decoded."""
        text = self.text.encode(errors="surrogateescape")
        if self.fault:
            raise PatternError(self.fault)
        if self.data is None or not text.isascii() or 0 in text:
            return next(entries_in(text))
        return Entry("", 1, text, Span(*self.data))


_SPACES_AT_LINE_ENDS = regex(rb"(?<![ \t])[ \t]*+([\r\n])[ \t]*+")
_COMMENTS_AND_LINE = regex(rb"(?:#.*+\n*+)*+(.*+)\n*+")
_CODE_AND_MORE = regex(rb"""[\s"';]|,\w*$""")


def listed_items(file: BinaryIO, label: str) -> Iterator[tuple[bytes, Listed | None]]:
    """The text of each pattern, with its key, and of each line of prose, which has none."""
    try:
        for entry in streamed_entries(file):
            text = entry.text.decode(errors="surrogateescape")
            key = Listed(
                entry.data_line if entry.fault else entry.line, text, entry.member, entry.data, entry.fault
            )
            above, own, below = _texts(entry)
            yield from zip(above, repeat(None))
            yield from zip(own, repeat(key))
            yield from zip(below, repeat(None))
    except PatternError as error:
        raise PatternError(f"{label}: {error}") from None


def _texts(entry: Entry) -> tuple[list[bytes], list[bytes], list[bytes]]:
    """Those of the prose above the pattern, its own, and those below. Each begins with the comments above it.

    Stored checkpoints depend on these. What ae9cf25 counted as a bad pattern, and is now read, is marked,
    so that its results are never mixed with new ones.
    """
    if entry.data is None:
        lines = _lines(entry.text) or [entry.member.encode()] * bool(entry.member)
        return lines[:-1], lines[-1:], []
    format, start, end = entry.data
    data, line = entry.text[start:end], entry.text[entry.text.rfind(b"\n", 0, start) + 1 : end]
    if (
        format == "5s"
        or data.startswith(b"#")
        or (format == "apgcode" and _CODE_AND_MORE.search(line.strip()))
    ):
        data = b"now read: " + data
    if (start, end) == (0, len(entry.text)) and b"\n" not in data:
        return [], [data.strip()], []
    *above, own = _lines(entry.text[:start] + data.replace(b"\n", b"\r"))
    return above, [own.replace(b"\r", b"\n")], _lines(entry.text[end:])


def _lines(text: bytes) -> list[bytes]:
    text = _SPACES_AT_LINE_ENDS.sub(rb"\1", text.strip())
    return [found[0].rstrip() for found in _COMMENTS_AND_LINE.finditer(text) if found[1]]
