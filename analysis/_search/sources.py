"""What a search needs of a source of starts, and the commonest source: numbered soups."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, TypeAlias

from hashlife import Pattern, PatternError, PatternWarning, Rule
from hashlife._internal import Tiles, numbered_soups, symmetry_called
from hashlife._support.text import one_line

Key: TypeAlias = Any  # plain data, from which its source can make a start again
Start: TypeAlias = (
    Tiles | Pattern | PatternError | PatternWarning
)  # a warning is about the start that follows it


class Place(NamedTuple):
    """How many items a source has given out and, if nothing else fixes them, their hash."""

    items: int = 0
    digest: str = ""


class Job(NamedTuple):
    items: Sequence[Any]
    end: Place


class Source(Protocol):
    """Cuts its items into jobs. A worker is sent a copy, with which it turns a job's items into starts."""

    noun: ClassVar[str]

    @property
    def rule(self) -> str: ...

    @property
    def title(self) -> str: ...

    @property
    def identity(self) -> dict[str, Any]:
        """What a checkpoint must agree with. "source" is the kind."""

    def jobs(self, place: Place, size: Callable[[int | None], int]) -> Iterator[Job]:
        """The jobs from that place on. `size` is told how many items are left, if that is known."""

    def starts(self, items: Sequence[Any]) -> Iterator[tuple[Key, Start]]: ...

    def pattern(self, key: Key) -> Pattern: ...


def require_the_plane(rule: Rule) -> None:
    if rule.grid is not None:
        raise PatternError(f"a search needs the infinite plane, as {rule} has no census")


def ranges(start: int, stop: int, size: Callable[[int], int]) -> Iterator[Job]:
    while start < stop:
        end = min(start + size(stop - start), stop)
        yield Job(range(start, end), Place(end))
        start = end


@dataclass(frozen=True)
class Soups:
    seed: str
    symmetry: str
    rule: str
    count: int
    noun: ClassVar[str] = "soup"

    def __post_init__(self) -> None:
        symmetry_called(self.symmetry, Rule(self.rule))

    @property
    def title(self) -> str:
        return f"The {self.symmetry} soups of the seed {self.seed}"

    @property
    def identity(self) -> dict[str, Any]:
        return {"source": "soups", "seed": self.seed, "symmetry": self.symmetry}

    def jobs(self, place: Place, size: Callable[[int | None], int]) -> Iterator[Job]:
        if place.items > self.count:
            raise PatternError(
                f"the folder already holds {place.items:,} soups; ask for as many, or use another folder"
            )
        return ranges(place.items, self.count, size)

    def starts(self, items: Sequence[int]) -> Iterator[tuple[Key, Start]]:
        return zip(items, numbered_soups(Rule(self.rule), self.seed, items, self.symmetry), strict=True)

    def pattern(self, key: int) -> Pattern:
        soup = Pattern.numbered_soup(self.seed, key, self.rule, self.symmetry)
        return soup.replace(name=f"Soup {key}", comments=f"Made by: {self.recipe} --number {key}")

    @property
    def recipe(self) -> str:
        symmetry = "" if self.symmetry == "C1" else f" --symmetry {self.symmetry}"
        rule = "" if self.rule == "B3/S23" else f" --rule {self.rule}"
        return f"hashlife soup --seed {one_line(shlex.quote(self.seed))}{symmetry}{rule}"
