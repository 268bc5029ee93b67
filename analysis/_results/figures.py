"""The figures that take a run through a period, and the time that they may take."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, starmap
from typing import TypeVar

from hashlife import Cancelled
from hashlife._internal import CellList, advance_counting, differences
from hashlife._support.hooks import CancelEvent
from hashlife.analysis._budget.limits import UNLIMITED, Limits
from hashlife.analysis._objects.apgcode import (
    EMPTY,
    MOST_CELLS_ENCODED,
    apgcode,
    apgcode_of,
    oversized_apgcode,
)
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.parts import Placed, Proof, population_at, tiles_at
from hashlife.analysis._proof.recurrence import Recurrence

_Figure = TypeVar("_Figure")
_SECONDS_OF_GRACE = 0.05  # so that a proof that came at the last moment has its quick figures
_LARGEST_RUN_THROUGH = 4_000_000  # period times population, for visiting every phase of the whole
_MOST_COUNTED_ON_A_GRID = 4 * 10**9
_CELLS_A_PHASE = 50  # what a phase costs besides its cells
_POPULATIONS_AT_ONCE = 1 << 20
_WIDEST_ENCODED = 1 << 16


class Stopwatch:
    """What is left of a timeout. It runs only during a figure's work, so a figure can be read at any time."""

    def __init__(self, seconds: float, cancel: CancelEvent | None = None) -> None:
        self.seconds, self._cancel, self.missed = seconds, cancel, list[str]()

    def run(self, name: str, work: Callable[..., _Figure], *arguments: object) -> _Figure | None:
        """`work` is given the arguments and then the limits."""
        if self.seconds == math.inf and self._cancel is None:
            return work(*arguments, UNLIMITED)
        timeout = None if self.seconds == math.inf else max(self.seconds, _SECONDS_OF_GRACE)
        try:
            return work(*arguments, limits := Limits(timeout=timeout, cancel=self._cancel))
        except Cancelled:
            if limits.was_cancelled():
                raise
            self.missed.append(name)
            return None
        finally:
            self.seconds = limits.seconds_left


def population_range(fate: Proof | Recurrence, limits: Limits) -> tuple[int, int] | None:
    """The least and greatest population, unless the periods are too long or too entangled to run through."""
    if isinstance(fate, Proof):
        return _range_of_parts(fate.parts, limits)
    board, period = fate.board, fate.motion.period
    if period == 1:
        return board.population, board.population
    if board.rule.grid is None or period * (board.population + _CELLS_A_PHASE) > _MOST_COUNTED_ON_A_GRID:
        return None
    extremes = []
    for done in range(0, period, _POPULATIONS_AT_ONCE):
        counts, board = advance_counting(board, min(period - done, _POPULATIONS_AT_ONCE), limits)
        extremes += [min(counts), max(counts)]
    return min(extremes), max(extremes)


def _range_of_parts(parts: Sequence[Placed], limits: Limits) -> tuple[int, int] | None:
    totals: dict[int, list[int]] = {}
    for cycle, copies in Counter(part.cycle for part in parts).items():
        total = totals.setdefault(cycle.period, [0] * cycle.period)
        total[:] = (others + copies * own for others, own in zip(total, cycle.populations, strict=True))
    # Periods with no common factor meet in every combination of phases, so their extremes just add.
    families: list[list[int]] = []
    for period in totals:
        related = [family for family in families if math.gcd(period, math.lcm(*family)) > 1]
        families = [family for family in families if family not in related]
        families.append([period, *(each for family in related for each in family)])
    least = most = 0
    for family in limits.watching(families):
        if (length := math.lcm(*family)) > 10**6:
            return None
        sums = list(map(sum, zip(*(totals[period] * (length // period) for period in family), strict=True)))
        least, most = least + min(sums), most + max(sums)
    return least, most


def heat(fate: Proof | Recurrence, limits: Limits) -> float | None:
    """The mean number of cells that change in a generation."""
    if isinstance(fate, Proof):
        total = Fraction()  # exact, so that the parts' order cannot change the last digit
        for cycle, copies in Counter(part.cycle for part in fate.parts).items():
            changes = sum(starmap(differences, pairwise(cycle.round_trip(limits))))
            total += Fraction(copies * changes, cycle.period)
        return float(total)
    board, period, changes = fate.board, fate.motion.period, 0
    if not _can_run_through(period, board.population):
        return None
    for _ in limits.watching(range(0 if fate.motion == Motion(1) else period)):
        before, board = board, board.advance(1, cancel=limits)
        changes += (before ^ board).population
    return changes / period


def joint_apgcode(fate: Proof | Recurrence, motion: Motion, limits: Limits) -> str | None:
    if isinstance(fate, Recurrence):
        is_oversized = fate.board.rule.grid is None and fate.board.population > MOST_CELLS_ENCODED
        return oversized_apgcode(motion, fate.board.population) if is_oversized else None
    parts, population = fate.parts, population_at(fate.parts, 0)
    if len(parts) == 1:
        return apgcode_of(parts[0].cycle, limits)
    _, left, top = parts[0] if parts else (None, 0, 0)
    spread = max((max(abs(x - left), abs(y - top)) for _, x, y in parts), default=0)
    fewest = sum(min(part.cycle.populations) for part in parts)
    if fewest > MOST_CELLS_ENCODED or spread > _WIDEST_ENCODED:
        return oversized_apgcode(motion, population)

    def phases() -> Iterator[CellList]:
        for time in limits.watching(range(motion.period)):
            if (tiles := tiles_at(parts, time, left, top)) is not None:
                yield tiles.cells()

    if not _can_run_through(motion.period, fewest):
        return None
    return apgcode(phases(), motion, population, parts[0].cycle.law) if parts else EMPTY


def _can_run_through(period: int, population: int) -> bool:
    return period == 1 or period * (population + _CELLS_A_PHASE) <= _LARGEST_RUN_THROUGH
