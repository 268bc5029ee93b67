"""The collisions of a glider with a target, as a source of starts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar

from hashlife import Pattern
from hashlife._internal import Law, box_of_board, for_proving, rle_body, with_credits
from hashlife._support.text import shortened
from hashlife.analysis._reactions.collisions import collisions_with
from hashlife.analysis._search.sources import Job, Key, Place, Start, require_the_plane


@dataclass(frozen=True)
class Collisions:
    target: Pattern  # of generation 0
    noun: ClassVar[str] = "collision"

    @classmethod
    def of(cls, given: Pattern) -> "Collisions":
        require_the_plane(given.rule)
        target = for_proving(given).advance(Law.of(given).parity).replace(generation=0)
        collisions_with(target)  # to refuse it before any file is made
        return cls(with_credits(target, given, "a glider was aimed at it"))

    @property
    def rule(self) -> str:
        return str(self.target.rule)

    @property
    def title(self) -> str:
        return f"A glider's collisions with {shortened(self.target.name or rle_body(self.target))}"

    @property
    def identity(self) -> dict[str, Any]:
        corner = box_of_board(self.target)[:2]
        return {"source": "collisions", "target": rle_body(self.target), "target's position": corner}

    def jobs(self, place: Place, size: Callable[[int | None], int]) -> Iterator[Job]:
        rest, done = islice(collisions_with(self.target), place.items, None), place.items
        while keys := list(islice(rest, size(None))):
            yield Job(keys, Place(done := done + len(keys)))

    def starts(self, items: Sequence[Key]) -> Iterator[tuple[Key, Start]]:
        return ((key, self.pattern(key)) for key in items)

    def pattern(self, key: Key) -> Pattern:
        (phase, glider), target = key, self.target
        start = target.advance(phase) | Pattern(glider, target.rule)
        comments = [f"The target: {target.name}"] * bool(target.name) + [*target.comments]
        return start.replace(generation=0, name="", comments=comments)
