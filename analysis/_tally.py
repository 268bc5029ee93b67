"""Proves runs of numbered soups, and adds up what they leave."""

import threading
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from hashlife import Pattern, Rule
from hashlife._circuits import circuit_for
from hashlife._soups import numbered_soup
from hashlife.analysis._budget import Budget, OutOfBudget
from hashlife.analysis._cycles import Cycle, short_cycle
from hashlife.analysis._objects import objects_in
from hashlife.analysis._parts import Placed
from hashlife.analysis._quick import QuickProver
from hashlife.analysis._settlement import settle
from hashlife.analysis._splitting import Splitter

BIN_WIDTH = 100
_SAMPLES_KEPT = 3
_LONGEST_KEPT = 10


class Soups(NamedTuple):
    """What fixes a search's result, apart from how many soups it has."""

    seed: str
    rule: str
    effort: float

    def pattern(self, number: int) -> Pattern:
        return Pattern.numbered_soup(self.seed, number, self.rule)


@dataclass
class Tally:
    """Of consecutive soups. Adding tallies in order gives the same sum wherever they were cut."""

    soups: int = 0
    census: Counter[str] = field(default_factory=Counter)
    samples: dict[str, list[int]] = field(default_factory=dict)  # the first soups with each object
    histogram: Counter[int] = field(default_factory=Counter)
    longest: list[tuple[int, int]] = field(default_factory=list)  # lifespan and soup
    unproved: list[int] = field(default_factory=list)

    def add(self, later: "Tally") -> None:
        self.soups += later.soups
        self.census.update(later.census)
        for code, numbers in later.samples.items():
            self.samples[code] = (self.samples.get(code, []) + numbers)[:_SAMPLES_KEPT]
        self.histogram.update(later.histogram)
        self.longest = _longest(self.longest + later.longest)
        self.unproved += later.unproved


def _longest(lives: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    return sorted(lives, key=lambda life: (-life[0], life[1]))[:_LONGEST_KEPT]


def tally_soups(soups: Soups, numbers: range) -> tuple[Tally, float]:
    """Also gives the seconds that it took."""
    began, tally, lives = time.perf_counter(), Tally(soups=len(numbers)), []
    for number in numbers:
        proved = prove_quickly(soups, number) or _prove_in_full(soups, number)
        if proved is None:
            tally.unproved.append(number)
            continue
        lifespan, codes = proved
        lives.append((lifespan, number))
        tally.census.update(codes)
        for code in set(codes):
            if len(samples := tally.samples.setdefault(code, [])) < _SAMPLES_KEPT:
                samples.append(number)
    tally.histogram.update(lifespan // BIN_WIDTH * BIN_WIDTH for lifespan, _ in lives)
    tally.longest = _longest(lives)
    return tally, time.perf_counter() - began


def prove_quickly(soups: Soups, number: int) -> tuple[int, list[str]] | None:
    """The soup's lifespan and the apgcode of each object that it leaves."""
    proved = _quick_prover(soups.rule, threading.get_ident()).prove(numbered_soup(soups.seed, number))
    return proved and (proved[0], [code for cycle in proved[1] for code in _codes(cycle)])


def _prove_in_full(soups: Soups, number: int) -> tuple[int, list[str]] | None:
    settled = settle(soups.pattern(number), effort=soups.effort)
    if settled.generation is None:
        return None
    return settled.generation, list(Counter(settled.census).elements())


@lru_cache(maxsize=1 << 14)
def _codes(cycle: Cycle) -> list[str]:
    return [each.cycle.apgcode for each in objects_in(Placed(cycle, 0, 0))]


@lru_cache(maxsize=64)
def _quick_prover(rule_text: str, _thread: int) -> QuickProver:
    rule, nothing = Rule(rule_text), Pattern()

    @lru_cache(maxsize=1 << 12)
    def merged(parts: tuple[tuple[Cycle, int, int], ...]) -> list[Placed] | None:
        try:
            return Splitter(rule, Budget(nothing)).merged([Placed(*part) for part in parts])
        except OutOfBudget:
            return None

    return QuickProver(circuit_for(rule._table), lambda shape: short_cycle(shape, rule), merged)
