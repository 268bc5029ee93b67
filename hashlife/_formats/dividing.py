"""Divides a file or a stream into its patterns, each with the comments and the prose that go with it."""

import re
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import BinaryIO, NamedTuple

from hashlife._errors import PatternError
from hashlife._formats import decoding, rle
from hashlife._formats.finding import Span, spans_in
from hashlife._formats.limits import MAX_BYTES, TOO_MANY_BYTES
from hashlife._formats.source import COMMENT_MARKS, FENCES, end_of, excerpt
from hashlife._formats.stated_rule import LABELLED_RULE
from hashlife._support.regex import regex

_CLOSED_FORMATS = ("rle", "runs", "5s", "apgcode")  # the others have no mark at their end
_HTML = regex(rb"\s*+(?:<\?xml|<!--|<!doctype|<html|<head|<body)", re.IGNORECASE)
_LINE = regex(rb"\S.*")
_BLANK_LINES = regex(rb"(?:[ \t]*+\n)*+")
_TOUCHING_PROSE = regex(rb".*+(?:\n[ \t]*+[^#!`~\s].*+)*+")
_LIKE_CODE = regex(rb"\W{0,3}(?:x[spq]|yl)\d++_\S*$", re.IGNORECASE)
_HEADING = regex(rb".*:$|[\s,;\"]*$|\D*\b(?:apgcode|code|pop\w*)\b\D*|rule\W", re.IGNORECASE)
_RULE_LINE = regex(rb"^[ \t]*+#[Rr]\s.*|%b" % LABELLED_RULE.pattern, LABELLED_RULE.flags)
_SPANS_HELD_BACK = 3


class Entry(NamedTuple):
    """One pattern of a file, still as text, or what stands in the place of one."""

    member: str  # the name of its file in a zip
    line: int  # at which its text starts
    text: bytes
    data: Span | None = None  # within the text
    fault: str = ""  # why there is no data
    fault_at: int = -1  # its place in the text, if it has one

    @property
    def data_line(self) -> int:
        return self.line + self.text.count(b"\n", 0, self.data.start if self.data else max(self.fault_at, 0))


def entries_in(content: str | bytes | BinaryIO) -> Iterator[Entry]:
    """A pattern that is alone in its file has all of the text. Every file gives at least one entry."""
    for member, text in decoding.texts_in(content):
        if isinstance(text, PatternError):
            yield Entry(member, 1, b"", fault=str(text))
        elif len(spans := _spans(text, is_whole=True)) == 1:
            yield from _frames(Entry(member, 1, text, spans[0]))
        else:
            for _, entry in _entries(member, 1, text, spans):
                yield from _frames(entry)


def streamed_entries(file: BinaryIO) -> Iterator[Entry]:
    """The same, from a stream of any length, of which only the last few patterns are held."""
    for member, blocks in decoding.streamed(file):
        if isinstance(blocks, PatternError):
            yield Entry(member, 1, b"", fault=str(blocks))
        else:
            for entry in _streamed(member, blocks):
                yield from _frames(entry)


def _streamed(member: str, blocks: Iterable[bytes]) -> Iterator[Entry]:
    held, line, wanted = bytearray(), 1, 0
    for block in blocks:
        held += block
        if len(held) > MAX_BYTES:
            raise PatternError(TOO_MANY_BYTES)
        if len(held) < wanted:
            continue
        text = bytes(held)
        # What is still to come may change the last patterns, so they are divided again with it.
        if len(spans := _spans(text, is_whole=False)) > _SPANS_HELD_BACK:
            entries, last_start = list(_entries(member, line, text, spans)), spans[-_SPANS_HELD_BACK].start
            for count in reversed(range(len(entries))):
                at, entry = entries[count]
                if entry.data and at <= last_start and text.endswith(b"\n", 0, at):
                    yield from (entry for _, entry in entries[:count])
                    line = entry.line
                    del held[:at]
                    break
        wanted = 2 * len(held)
    text = bytes(held)
    yield from (entry for _, entry in _entries(member, line, text, _spans(text, is_whole=True)))


def _spans(text: bytes, is_whole: bool) -> list[Span]:
    return [] if _HTML.match(text) else spans_in(text, is_whole)


def _entries(member: str, line: int, text: bytes, spans: list[Span]) -> Iterator[tuple[int, Entry]]:
    """Each entry and its offset. What lies between two patterns goes with the second."""
    if not spans:
        at, cause = _why_no_pattern(text)
        yield 0, Entry(member, line, text, None, cause, at)
    cut = counted = 0
    strays = _strays(text, 0, spans[0] if spans else Span("", 0, 0), False)

    def entry(end: int, span: Span | None, at: int = 0) -> tuple[int, Entry]:
        nonlocal cut, counted, line
        start = end_of(_BLANK_LINES, text, cut)
        line, cut, counted = line + text.count(b"\n", counted, start), end, start
        if span is None:
            return start, Entry(member, line, text[start:end], None, _not_a_pattern(text[at:end]), at - start)
        return start, Entry(
            member, line, text[start:end], Span(span.format, span.start - start, span.end - start)
        )

    for span, following in zip(spans, [*spans[1:], Span("", len(text), len(text))], strict=False):
        for at, end in strays:
            yield entry(end, None, at)
        if span.start <= cut + 1 and following.start == span.end + 1 and following.format:  # as in most lists
            strays = []
            yield entry(span.end, span)
            continue
        above = text[cut : span.start].rstrip(b" \t").removesuffix(b"\n").rpartition(b"\n")[2].strip()
        is_titled = above and not above.startswith(COMMENT_MARKS + FENCES) and not _HEADING.fullmatch(above)
        is_one_line = text.find(b"\n", span.start, span.end) < 0 and span.format in _CLOSED_FORMATS
        strays = _strays(text, span.end, following, is_one_line and not is_titled)
        end = span.end
        if not following.format and not strays:
            end = len(text)
        elif span.format not in _CLOSED_FORMATS and (
            prose := _TOUCHING_PROSE.match(text, end, following.start)
        ):
            end = prose.end() if text.count(b"\n", prose.end(), following.start) > 1 else end
        yield entry(end, span)
    for at, end in strays:
        yield entry(end, None, at)


def _strays(text: bytes, start: int, following: Span, is_in_list: bool) -> list[tuple[int, int]]:
    """The lines between two patterns that were meant as patterns too, and are not prose.

    They look like one, or stand below a plaintext file's comments or in a list that has a pattern a line.
    """
    strays, last_end, above = [], start, b""
    if following.start - start < 2:
        return []
    is_row = following.format in ("5s", "apgcode")
    commas = _commas(text[following.start : following.end]) if is_row else 0
    for found in _LINE.finditer(text, start, following.start):
        line, gap = found[0].rstrip()[:200], text.count(b"\n", last_end, found.start())
        is_in_list = is_in_list and gap < 2 and not line.startswith(FENCES)
        if line.startswith(COMMENT_MARKS + FENCES) or _HEADING.fullmatch(line) or _RULE_LINE.match(line):
            pass
        elif following.format and found.end() == following.start:  # it leads up to the pattern on its line
            break
        elif gap or not start:
            is_like_one = _LIKE_CODE.match(line) or (rle.LIKE_RUNS.match(line) and line.count(b" ") < 6)
            is_like_one = is_like_one or (re.search(rb"\d", line) and 0 < _commas(line) == commas)
            if is_in_list or is_like_one or (above.startswith(b"!") and gap == 1):
                strays.append(found.span())
        last_end, above = found.end(), line
    is_open = following.format and following.format not in _CLOSED_FORMATS
    if is_open and strays and text.count(b"\n", strays[-1][1], following.start) == 1:
        strays.pop()  # it may be that pattern's damaged first row
    return strays


def _commas(line: bytes) -> int:
    return len(line) - len(line.translate(None, b",;\t"))


def table_module(format: str) -> ModuleType:
    from hashlife._formats import bracketed, delimited  # here, to keep start-up short

    return delimited if format == "table" else bracketed


def _frames(entry: Entry) -> Iterator[Entry]:
    """The entry, or its patterns if it is one table that holds several."""
    if not entry.data or entry.data.format not in ("table", "brackets"):
        yield entry
        return
    format, start, end = entry.data
    if len(frames := table_module(format).frames(entry.text, start, end)) < 2:
        yield entry
        return
    rule = _RULE_LINE.search(entry.text, 0, start)
    heading, line, counted = rule[0] + b"\n" if rule else b"", entry.line, 0
    for at, data in frames:
        line, counted = line + entry.text.count(b"\n", counted, at), at
        first = line - bool(rule) - (format == "table")  # so that the first row has its own line's number
        yield Entry(entry.member, first, heading + data, Span(format, len(heading), len(heading + data)))


def _why_no_pattern(text: bytes) -> tuple[int, str]:
    if _HTML.match(text):
        return -1, "this is an HTML page, not a pattern"
    lines = (found for found in _LINE.finditer(text) if not found[0].startswith(COMMENT_MARKS + FENCES))
    if not (first := next(lines, None) or _LINE.search(text)):
        return -1, "the text is empty"
    return first.start(), _not_a_pattern(first[0])


def _not_a_pattern(line: bytes) -> str:
    if re.match(rb"https?://", line):
        return f"no pattern found: {excerpt(line.rstrip())} is an address, and nothing is downloaded"
    return (
        f"no pattern found: {excerpt(line.rstrip())} is not RLE, plaintext, Life 1.0x, macrocell, "
        "an apgcode, a grid of 0 and 1 or a list of coordinates"
    )
