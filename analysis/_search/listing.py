"""The user's own starts, read from a stream one at a time."""

import gzip
import hashlib
import io
import json
import re
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, BinaryIO, ClassVar, NamedTuple

from hashlife import Pattern, PatternError, PatternWarning
from hashlife._internal import CellLimit, load_small
from hashlife._support.text import one_line, shortened
from hashlife.analysis._search.sources import Job, Key, Place, Start

_LONGEST_ENTRY, _TOO_LONG = 1 << 22, "it is too long: the limit is 4 MiB a pattern"
_CELL_LIMIT = CellLimit(10**7, "it has too many cells for a search: the limit is 10^7, so give it to settle")
_LONGEST_JOB = 1 << 16  # characters
_ENTRIES_TRIED_FOR_THE_RULE = 16
_HEADER = re.compile(r"x\s*=", re.IGNORECASE)
_WRAPPED_RUNS = re.compile(r"[\dbo$]{60,80}")
_ANOTHER_AFTER_THE_END = re.compile(r"!\s*(?=#[A-Z]|x\s*=|[\dbo$]++!)")
_APGCODE = re.compile(r"\b(?:x[spq]|yl)\d+_", re.IGNORECASE)
_NAME = re.compile(r"^#N\s*(.+)", re.MULTILINE)
_LINE = re.compile(r"^line (\d+)")


class Entry(NamedTuple):
    line: int  # at which its text starts, comments and all
    text: str


@dataclass(frozen=True)
class Listing:
    rule: str
    replaces_rules: bool
    entries: Iterator[Entry] = field(default=iter(()), repr=False)
    noun: ClassVar[str] = "pattern"
    title: ClassVar[str] = "A search of listed patterns"

    @classmethod
    def read(cls, file: BinaryIO, label: str, rule: str | None) -> "Listing":
        """Without a rule, it takes that of the first pattern."""
        entries, first = _entries(_lines(file, label)), list[Entry]()
        own = "B3/S23"
        for entry in islice(entries, _ENTRIES_TRIED_FOR_THE_RULE):
            first.append(entry)
            with suppress(PatternError), warnings.catch_warnings(action="ignore", category=PatternWarning):
                own = str(_parsed(entry, rule).rule)
                break
        if not first:
            raise PatternError(f"{label} holds no pattern")
        return cls(own if rule is None else rule, rule is not None, chain(first, entries))

    def __reduce__(self) -> tuple[Any, ...]:
        return Listing, (self.rule, self.replaces_rules)

    @property
    def identity(self) -> dict[str, Any]:
        return {"source": "patterns"}

    def jobs(self, place: Place, size: Callable[[int | None], int]) -> Iterator[Job]:
        digest = hashlib.sha256()
        for entry in islice(self.entries, place.items):
            digest.update(_encoded(entry.text + "\0"))
        if place.items and digest.hexdigest() != place.digest:
            raise PatternError(
                f"the folder holds a search of other patterns than the first {place.items:,} here; "
                "use another folder"
            )

        def rest(done: int) -> Iterator[Job]:
            items, length = [], 0
            for entry in self.entries:
                digest.update(_encoded(entry.text + "\0"))
                items.append(entry)
                done, length = done + 1, length + len(entry.text)
                if len(items) >= size(None) or length > _LONGEST_JOB:
                    yield Job(items, Place(done, digest.hexdigest()))
                    items, length = [], 0
            if items:
                yield Job(items, Place(done, digest.hexdigest()))

        return rest(place.items)

    def starts(self, items: Sequence[Entry]) -> Iterator[tuple[Key, Start]]:
        for entry in items:
            start: Start
            with warnings.catch_warnings(record=True, action="always", category=PatternWarning) as doubts:
                try:
                    start = self._checked(entry)
                except (PatternError, MemoryError) as error:
                    start = PatternError(_located(entry, error))
            yield from ((entry, PatternWarning(_located(entry, doubt.message))) for doubt in doubts)
            yield entry, start

    def pattern(self, key: Sequence[Any]) -> Pattern:
        with warnings.catch_warnings(action="ignore", category=PatternWarning):
            pattern = self._checked(entry := Entry(*key))
        return pattern.replace(name=_title(entry.line, pattern.name))

    def _checked(self, entry: Entry) -> Pattern:
        pattern = _parsed(entry, self.rule if self.replaces_rules else None)
        if str(pattern.rule) != self.rule:
            raise PatternError(f"its rule is {pattern.rule}, not {self.rule}; --rule gives them all one rule")
        return pattern


def _parsed(entry: Entry, rule: str | None) -> Pattern:
    if len(entry.text) > _LONGEST_ENTRY:
        raise PatternError(_TOO_LONG)
    pattern = load_small(entry.text if entry.text.isascii() else _encoded(entry.text), rule, _CELL_LIMIT)
    if pattern.rule.grid is not None:
        raise PatternError(f"a search needs the infinite plane, as {pattern.rule} has no census")
    return pattern.replace(generation=0) if pattern.generation else pattern


def _located(entry: Entry, cause: object) -> str:
    """The reader's words, with the line counted in the whole stream."""
    line, name = _LINE.match(str(cause)), _NAME.search(entry.text)
    title = _title(entry.line + (int(line[1]) - 1 if line else 0), name[1] if name else "")
    return one_line(f"{title}: {_LINE.sub('', str(cause)).lstrip(':, ')}")


def _title(line: int, name: str) -> str:
    return f"line {line}" + (f" ({shortened(one_line(name))})" if name else "")


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _lines(file: BinaryIO, label: str) -> Iterator[str]:
    """The stream's lines, however it was saved. One that is too long is cut, a little past the limit."""
    stream: Any = io.BufferedReader(file)
    try:
        if stream.peek(2).startswith(b"\x1f\x8b"):
            stream = gzip.GzipFile(fileobj=stream)
        encoding = json.detect_encoding(stream.peek(4)[:4])
        text = io.TextIOWrapper(stream, encoding, "surrogateescape" if "8" in encoding else "replace")
        while line := text.readline(_LONGEST_ENTRY + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(_LONGEST_ENTRY)
            yield line
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise PatternError(f"{label}: the gzip data is damaged or cut short: {error}") from None


def _entries(lines: Iterator[str]) -> Iterator[Entry]:
    """Each pattern with the comments above it. Only RLE that has a header, or is wrapped, runs over lines."""
    held, first, length, is_open = list[str](), 0, 0, False
    for number, line in _pieces(lines):
        is_comment, is_header = line.startswith("#"), bool(_HEADER.match(line))
        if is_open and (
            is_header or line.startswith(("#N", "#CXRLE")) or (not is_comment and _APGCODE.search(line))
        ):
            yield Entry(first, "\n".join(held).rstrip())  # it was cut short
            held, is_open = [], False
        if not held or (not is_open and length > _LONGEST_ENTRY):
            held, first, length = [], number, 0
        if (line or held) and length <= _LONGEST_ENTRY:
            held.append(line)
            length += len(line) + 1
        if line and not is_comment:
            is_open = "!" not in line.partition("#")[0] and bool(
                is_open or is_header or _WRAPPED_RUNS.fullmatch(line)
            )
            if not is_open:
                yield Entry(first, "\n".join(held))
                held = []
    if is_open:
        yield Entry(first, "\n".join(held).rstrip())


def _pieces(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines, cut where files were joined that had no last line end."""
    for number, line in enumerate(lines, 1):
        line, start = line.strip().strip("\ufeff\x1a"), 0
        for end in _ANOTHER_AFTER_THE_END.finditer(line):
            if line.startswith("#", start):
                break
            yield number, line[start : end.start() + 1]
            start = end.end()
        yield number, line[start:]
