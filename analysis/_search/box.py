"""Every seed that fits in a box, once up to shifts and those of the square's symmetries that its rule has.

A candidate is a set of the box's cells with one in the top row, as a binary number whose digits are the
cells in reading order. Candidates go by population and then by value. One is a seed if it also touches the
left side, lies the same way as the box if it can be turned to, and has no greater image.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from math import comb
from typing import Any, ClassVar, TypeAlias

from hashlife import Pattern, PatternError, Rule
from hashlife._internal import Tiles, orientations_of
from hashlife._support.caching import cached_property
from hashlife._support.numbers import counted
from hashlife.analysis._search.sources import Job, Key, Place, Start, ranges

_Reflection: TypeAlias = tuple[bool, bool, bool]  # whether it swaps x and y, and then whether it negates each
_LONGEST_SIDE, _MOST_SEEDS = 32, 10**10


@dataclass(frozen=True)
class Seeds:
    width: int
    height: int
    populations: range
    rule: str
    noun: ClassVar[str] = "seed"

    def __post_init__(self) -> None:
        box, cells = f"{self.width}×{self.height}", self.width * self.height
        if not 1 <= min(self.width, self.height) <= max(self.width, self.height) <= _LONGEST_SIDE:
            raise PatternError(f"a box's sides must be from 1 to {_LONGEST_SIDE}, not {box}")
        if not 1 <= self.populations.start < self.populations.stop <= cells + 1:
            raise PatternError(f"a seed in a {box} box has from 1 to {cells:,} cells")
        # No seed is more than 8 candidates for each shift to the right, which spares counting a vast number.
        if self._candidates > 8 * self.width * _MOST_SEEDS or self.count > _MOST_SEEDS:
            raise PatternError(
                f"the {box} box has too many such seeds: the limit is 10^10, "
                "so ask for fewer cells or a smaller box"
            )

    @cached_property
    def count(self) -> int:
        return sum(
            _seeds_spanning(width, height, population, self._ways_for(width, height))
            for height in range(1, self.height + 1)
            for width in range(1, self.width + 1)
            if self._lies_right(width, height)
            for population in self.populations
            if population <= width * height
        )

    @property
    def title(self) -> str:
        least, most = self.populations[0], self.populations[-1]
        cells = f"{least} to " * (least < most) + counted(most, "cell")
        return f"The {self.width}×{self.height} box with {cells}"

    @property
    def counted_once(self) -> str:
        if len(self._ways) == 8:
            return "shifts, turns and mirror images"
        return "shifts" + " and the rule's symmetries of the square" * (len(self._ways) > 1)

    @property
    def identity(self) -> dict[str, Any]:
        cells = self.populations[0], self.populations[-1]
        return {"source": "box", "box": (self.width, self.height), "cells": cells}

    def jobs(self, place: Place, size: Callable[[int | None], int]) -> Iterator[Job]:
        return ranges(place.items, self._candidates, size)

    def starts(self, items: Sequence[int]) -> Iterator[tuple[Key, Start]]:
        left_side = int(("1" + "0" * (self.width - 1)) * self.height, 2)
        for candidate in islice(self._candidates_from(items[0]), len(items)):
            if candidate & left_side and self._is_seed(rows := self._rows(candidate)):
                tiles = Tiles()
                tiles.paint_bitmap(b"".join([int(row[::-1], 2).to_bytes(4, "little") for row in rows]), 4)
                yield candidate, tiles

    def pattern(self, key: int) -> Pattern:
        cells = [(x, y) for y, row in enumerate(self._rows(key)) for x, cell in enumerate(row) if cell == "1"]
        return Pattern(cells, self.rule)

    def _ranks(self, population: int) -> range:
        """The candidates' places among all the numbers with so many ones."""
        cells = self.width * self.height
        return range(comb(cells - self.width, population), comb(cells, population))

    @cached_property
    def _candidates(self) -> int:
        return sum(ranks.stop - ranks.start for ranks in map(self._ranks, self.populations))

    def _candidates_from(self, skipped: int) -> Iterator[int]:
        for population in self.populations:
            ranks = self._ranks(population)
            candidate = _with_rank(ranks.start + skipped, population) if ranks[skipped:] else 0
            for _ in ranks[skipped:]:
                yield candidate
                carried = candidate + (lowest := candidate & -candidate)  # Gosper's step to the next
                candidate = carried | (candidate ^ carried) // lowest >> 2
            skipped = max(0, skipped - (ranks.stop - ranks.start))

    def _rows(self, candidate: int) -> list[str]:
        """The rows of its bounding box."""
        text = f"{candidate:0{self.width * self.height}b}"
        rows = [text[at : at + self.width] for at in range(0, text.rindex("1") + 1, self.width)]
        width = max([row.rfind("1") for row in rows]) + 1
        return rows if width == self.width else [row[:width] for row in rows]

    @cached_property
    def _ways(self) -> list[_Reflection]:
        return [way.reflection for way in orientations_of(Rule(self.rule)).values() if not way.shears]

    @cached_property
    def _upright_ways(self) -> list[_Reflection]:
        return [way for way in self._ways if not way[0]]

    def _ways_for(self, width: int, height: int) -> list[_Reflection]:
        """Those that keep a bounding box of this size."""
        return self._ways if width == height else self._upright_ways

    def _lies_right(self, width: int, height: int) -> bool:
        cannot_turn = width == height or len(self._ways) == len(self._upright_ways)
        return cannot_turn or (width > height) == (self.width >= self.height)

    def _is_seed(self, rows: list[str]) -> bool:
        width, height = len(rows[0]), len(rows)
        if not self._lies_right(width, height):
            return False
        for swap, flip_x, flip_y in self._ways_for(width, height):
            image = list(map("".join, zip(*rows, strict=True))) if swap else rows
            image = [row[::-1] for row in image] if flip_x else image
            if (image[::-1] if flip_y else image) > rows:
                return False
        return True


def _with_rank(rank: int, ones: int) -> int:
    """The number with so many ones that has `rank` such numbers below it."""
    number, bit = 0, ones
    while comb(bit, ones) <= rank:
        bit += 1
    for left in range(ones, 0, -1):
        while comb(bit, left) > rank:
            bit -= 1
        number, rank = number | 1 << bit, rank - comb(bit, left)
    return number


def _seeds_spanning(width: int, height: int, population: int, ways: list[_Reflection]) -> int:
    """The seeds with just this bounding box, by Burnside's lemma and inclusion-exclusion on bare sides."""
    total = 0
    for left, right, top, bottom in product((0, 1), repeat=4):
        # A symmetric set that leaves one side bare leaves that side's images bare too.
        w, h = max(width - left - right, 0), max(height - top - bottom, 0)
        even_w, even_h = max(width - 2 * (left | right), 0), max(height - 2 * (top | bottom), 0)
        falling = max(width - (left | top) - (right | bottom), 0)
        rising = max(width - (left | bottom) - (right | top), 0)
        turned = min(even_w, even_h)
        # For each symmetry: the cells that may live, how many of them it fixes, and the others' orbits' size.
        symmetries = {
            (False, False, False): (w * h, 0, 1),
            (False, True, False): (even_w * h, even_w % 2 * h, 2),
            (False, False, True): (w * even_h, even_h % 2 * w, 2),
            (False, True, True): (even_w * even_h, even_w * even_h % 2, 2),
            (True, False, False): (falling * falling, falling, 2),
            (True, True, True): (rising * rising, rising, 2),
            (True, True, False): (turned * turned, turned % 2, 4),
            (True, False, True): (turned * turned, turned % 2, 4),
        }
        total += (-1) ** (left + right + top + bottom) * sum(
            comb(fixed, alone) * comb((cells - fixed) // orbit, (population - alone) // orbit)
            for cells, fixed, orbit in map(symmetries.__getitem__, ways)
            for alone in range(population % orbit, min(fixed, population) + 1, orbit)
        )
    return total // len(ways)
