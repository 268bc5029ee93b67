"""What consecutive starts came to."""

import heapq
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from hashlife.analysis._search.sources import Key, Place

BIN_WIDTH = 100
SAMPLES_KEPT = 3
_RECORDS_KEPT = 10
_MOST_NAMED = 1000  # finds, bad starts, and those that grow or are not proved


class Life(NamedTuple):
    number: int
    lifespan: int
    initial_population: int
    final_population: int


class Find(NamedTuple):
    """A start that meets the search's wish. If it grows it has no lifespan and no final population."""

    number: int
    lifespan: int | None
    initial_population: int
    final_population: int | None


class Written(NamedTuple):
    """The beginning of a file of rows."""

    path: str
    style: str
    length: int  # in bytes
    digest: str


class Ranking(NamedTuple):
    title: str
    score: Callable[[Life], float]  # 0 keeps a start off the list


RANKINGS = {
    "longest": Ranking("Longest lives", lambda life: life.lifespan + 1),
    "longest_for_population": Ranking(
        "Longest lives for their starting population",
        lambda life: life.lifespan / (life.initial_population or 1),
    ),
    "diehards": Ranking(
        "Longest lives that die out", lambda life: 0 if life.final_population else life.lifespan
    ),
    "largest": Ranking("Largest final populations", lambda life: life.final_population),
}


@dataclass
class Tally:
    """Its starts are numbered from 0. Adding tallies in order gives the same sum wherever they were cut."""

    soups: int = 0
    place: Place = field(default_factory=Place)
    census: Counter[str] = field(default_factory=Counter)
    samples: dict[str, list[int]] = field(default_factory=dict)  # the first starts with each object
    histogram: Counter[int] = field(default_factory=Counter)
    lives: list[Life] = field(default_factory=list)  # of those that are on any list of records
    records_from: int = 0  # the first version of the checkpoint kept only the longest lives
    growing: list[int] = field(default_factory=list)
    unproved: list[int] = field(default_factory=list)
    bad: int = 0
    errors: list[str] = field(default_factory=list)
    found: int = 0
    finds: list[Find] = field(default_factory=list)  # the first of them
    rows: Written | None = None  # as of the last checkpoint
    keys: dict[int, Key] = field(default_factory=dict)  # of the starts that are named above

    def add(self, later: "Tally") -> None:
        self.merge(later, self.soups)
        self.soups, self.place = self.soups + later.soups, later.place

    def merge(self, other: "Tally", first: int) -> None:
        """Takes in the findings of a tally whose starts are numbered from `first` here."""
        self.census.update(other.census)
        for code, numbers in other.samples.items():
            both = self.samples.get(code, []) + [first + number for number in numbers]
            self.samples[code] = sorted(both)[:SAMPLES_KEPT]
        self.histogram.update(other.histogram)
        self.lives += [life._replace(number=first + life.number) for life in other.lives]
        self.growing += [first + number for number in other.growing]
        self.unproved += [first + number for number in other.unproved]
        self.bad, self.errors = self.bad + other.bad, self.errors + other.errors
        self.found += other.found
        self.finds += [find._replace(number=first + find.number) for find in other.finds]
        self.keys |= {first + number: key for number, key in other.keys.items()}
        self.trim()

    def records(self, name: str) -> list[Life]:
        """The best first. Of equals, the earlier start is the better."""
        score = RANKINGS[name].score
        return [life for life in heapq.nlargest(_RECORDS_KEPT, self.lives, score) if score(life)]

    def named(self) -> set[int]:
        firsts = (numbers[0] for numbers in self.samples.values())
        lives = (life.number for life in self.lives)
        finds = (find.number for find in self.finds)
        return {*firsts, *lives, *finds, *self.growing[:_MOST_NAMED], *self.unproved[:_MOST_NAMED]}

    def trim(self) -> None:
        """Forgets what can no longer appear in a result."""
        del self.errors[_MOST_NAMED:], self.finds[_MOST_NAMED:]
        self.lives.sort()
        self.lives = sorted(set(chain.from_iterable(map(self.records, RANKINGS))))
        self.keys = {number: self.keys[number] for number in sorted(self.named())}
