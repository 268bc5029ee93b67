"""The user's own starts, read from a stream one at a time."""

import hashlib
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, BinaryIO, ClassVar

from hashlife import Pattern, PatternError, PatternWarning
from hashlife._internal import Law, Listed, for_proving, listed_items, load_small, with_credits
from hashlife._support.text import one_line, shortened
from hashlife.analysis._search.sources import Job, Key, Place, Start, require_the_plane

_LONGEST_ENTRY, _TOO_LONG = 1 << 22, "it is too long: the limit is 4 MiB a pattern"
_LONGEST_JOB = 1 << 16  # characters
_ITEMS_TRIED_FOR_THE_RULE = 100


@dataclass(frozen=True)
class Listing:
    rule: str
    replaces_rules: bool
    items: Iterator[tuple[bytes, Listed | None]] = field(default=iter(()), repr=False)
    noun: ClassVar[str] = "pattern"
    title: ClassVar[str] = "A search of listed patterns"

    @classmethod
    def read(cls, file: BinaryIO, label: str, rule: str | None) -> "Listing":
        """Without a rule, it takes that of the first pattern."""
        items, first, own = listed_items(file, label), [], "B3/S23"
        for item in islice(items, _ITEMS_TRIED_FOR_THE_RULE):
            first.append(item)
            with suppress(PatternError), warnings.catch_warnings(action="ignore", category=PatternWarning):
                if item[1]:
                    own = str(_parsed(item[1], rule).rule)
                    break
        if not first:
            raise PatternError(f"{label} holds no pattern")
        return cls(own if rule is None else rule, rule is not None, chain(first, items))

    def __reduce__(self) -> tuple[Any, ...]:
        return Listing, (self.rule, self.replaces_rules)

    @property
    def identity(self) -> dict[str, Any]:
        return {"source": "patterns"}

    def jobs(self, place: Place, size: Callable[[int | None], int]) -> Iterator[Job]:
        digest = hashlib.sha256()
        for text, _ in islice(self.items, place.items):
            digest.update(text + b"\0")
        if place.items and digest.hexdigest() != place.digest:
            raise PatternError(
                f"the folder holds a search of other patterns than the first {place.items:,} here, "
                "or of this list as an earlier release divided it; use another folder"
            )

        def rest() -> Iterator[Job]:
            keys, length, done = [], 0, 0
            for done, (text, key) in enumerate(self.items, place.items + 1):
                digest.update(text + b"\0")
                keys += [key] if key else []
                length += len(text)
                if keys and (len(keys) >= size(None) or length > _LONGEST_JOB):
                    yield Job(keys, Place(done, digest.hexdigest()))
                    keys, length = [], 0
            if keys:
                yield Job(keys, Place(done, digest.hexdigest()))

        return rest()

    def starts(self, items: Sequence[Key]) -> Iterator[tuple[Key, Start]]:
        for key in items:
            start: Start
            with warnings.catch_warnings(record=True, action="always", category=PatternWarning) as doubts:
                try:
                    start = self._checked(listed := Listed(*key))
                except PatternError as error:
                    start = PatternError(_located(listed, error))
            yield from ((key, PatternWarning(_located(listed, doubt.message))) for doubt in doubts)
            yield key, start

    def pattern(self, key: Key) -> Pattern:
        with warnings.catch_warnings(action="ignore", category=PatternWarning):
            pattern = self._checked(listed := Listed(*key))
        comments = (pattern.name,) * (shortened(pattern.name) != pattern.name) + pattern.comments
        return pattern.replace(name=_title(listed.member, listed.line, pattern.name), comments=comments)

    def _checked(self, listed: Listed) -> Pattern:
        pattern = _parsed(listed, self.rule if self.replaces_rules else None)
        if str(pattern.rule) != self.rule:
            raise PatternError(f"its rule is {pattern.rule}, not {self.rule}; --rule gives them all one rule")
        return pattern


def _parsed(listed: Listed, rule: str | None) -> Pattern:
    if len(listed.text) > _LONGEST_ENTRY:
        raise PatternError(_TOO_LONG)
    pattern = for_proving(load_small(listed.entry(), rule))
    require_the_plane(pattern.rule)
    first = Law.of(pattern).parity
    return with_credits(pattern, pattern).replace(generation=first) if rule or pattern.generation else pattern


def _located(listed: Listed, cause: object) -> str:
    """The reader's words, with the line counted in the whole stream."""
    line, name = re.match(r"line (\d+): ", str(cause)), re.search(r"(?m)^(?:#N|!Name:) *(.+)", listed.text)
    title = _title(listed.member, listed.line + (int(line[1]) - 1 if line else 0), name[1] if name else "")
    return one_line(f"{title}: {str(cause)[line.end() if line else 0 :]}")


def _title(member: str, line: int, name: str) -> str:
    return one_line(f"{member}, " * bool(member) + f"line {line}" + f" ({shortened(name)})" * bool(name))
