"""Proves runs of numbered soups, and adds up what they leave."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from hashlife import Pattern, Rule
from hashlife._internal import numbered_soup, stepper_for
from hashlife.analysis._census.apgcode import apgcode_of
from hashlife.analysis._census.objects import objects_in
from hashlife.analysis._proof.cycles import Cycle
from hashlife.analysis._proof.parts import Placed
from hashlife.analysis._proof.quick import prove_quickly
from hashlife.analysis._settling import settle

BIN_WIDTH = 100
_SAMPLES_KEPT = 3
_LONGEST_KEPT = 10
_SOUPS_TRIED = 16
_EXPLODED_CELLS, _EXPLODED_BY = 10_000, 24_000  # cells and generation: far beyond the soups of Life
_GENERATIONS_A_LOOK = 300  # a multiple of the common periods, and no power of 2, which would hide replicators
_LOW_EFFORT = 0.01


class Soups(NamedTuple):
    """What fixes a search's result, apart from how many soups it has."""

    seed: str
    rule: str
    effort: float

    def pattern(self, number: int) -> Pattern:
        return Pattern.numbered_soup(self.seed, number, self.rule)


@dataclass
class Tally:
    """What consecutive soups left. Adding tallies in order gives the same sum wherever they were cut."""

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


def explosion_notice(soups: Soups, numbers: range) -> str | None:
    """What to tell the user if some of the first soups explode, for those will take nearly all the time."""
    tried, rule = numbers[:_SOUPS_TRIED], Rule(soups.rule)
    exploded = sum(_explodes(soups.seed, number, rule) for number in tried)
    if not exploded:
        return None
    sooner = f"try --effort {_LOW_EFFORT} to give up on it sooner, or " if soups.effort > _LOW_EFFORT else ""
    return (
        f"soups explode in {rule}: {exploded} of {len(tried)} tried grew past {_EXPLODED_CELLS:,} cells. "
        f"Such a soup uses all its effort and is seldom proved, so {sooner}"
        "choose a rule in which soups die down"
    )


def _explodes(seed: str, number: int, rule: Rule) -> bool:
    stepper, population = stepper_for(numbered_soup(seed, number), rule), 0
    for _ in range(_EXPLODED_BY // _GENERATIONS_A_LOOK):
        stepper.run(_GENERATIONS_A_LOOK)
        earlier, population = population, stepper.board.population()
        if population == earlier or population > _EXPLODED_CELLS:
            break
    return population > _EXPLODED_CELLS


def tally_soups(soups: Soups, numbers: range) -> tuple[Tally, float]:
    """The tally of these soups, and the seconds that it took."""
    began, tally, lives = time.perf_counter(), Tally(soups=len(numbers)), []
    rule = Rule(soups.rule)
    for number in numbers:
        proved = _prove(soups, rule, number)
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


def _prove(soups: Soups, rule: Rule, number: int) -> tuple[int, list[str]] | None:
    """The soup's lifespan and the apgcode of each object that it leaves."""
    proof = prove_quickly(numbered_soup(soups.seed, number), rule, soups.effort)
    proof = proof or settle(soups.pattern(number), effort=soups.effort)._proof
    return proof and (proof.settles, [code for part in proof.parts for code in _codes(part.cycle)])


@lru_cache(maxsize=1 << 14)
def _codes(cycle: Cycle) -> list[str]:
    return [apgcode_of(each.cycle) for each in objects_in(Placed(cycle, 0, 0))]
