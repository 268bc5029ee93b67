"""Finds what becomes of a pattern, by running every kind of proof side by side."""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from hashlife import Cancelled, Pattern, PatternError
from hashlife._internal import Frame, for_proving, signature
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import Cause, Limits, Meter, OutOfBudget, PastTheLimit
from hashlife.analysis._budget.race import Search, first_found, handicapped
from hashlife.analysis._growth.form import Form
from hashlife.analysis._growth.search import look_far_for_growth, sample_for_growth, search_for_growth
from hashlife.analysis._proof.grids import find_grid_cycle
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.parts import Proof, in_frame
from hashlife.analysis._proof.period_search import GIANT, PeriodSearch
from hashlife.analysis._proof.prover import Prover, prove_by_parts
from hashlife.analysis._proof.quick import prove_if_small
from hashlife.analysis._proof.recurrence import Recurrence, follow_hint, try_hint

_Found: TypeAlias = Proof | Recurrence | Form
Reached: TypeAlias = Callable[[int], object] | None  # is told the furthest generation that has been run
_LONGEST_HINT = 10**15  # it must be factored
_HEAD_START = 1_500_000  # work in which most methuselahs settle, so that no period need be looked for
_CELLS_A_SQUARE = 32  # searches that work on the tree get no credit for cells that it holds only once


class Stop(NamedTuple):
    """Why nothing was proved, and the last few populations that were seen, after their generations."""

    cause: Cause
    populations: tuple[tuple[int, int], ...] = ()


class Outcome(NamedTuple):
    """The start settles into parts, repeats whole, grows in a form, or outlasted the search."""

    start: Pattern
    fate: _Found | Stop
    looked_to: int  # where it settles, or else the furthest generation within the limit that was run
    seconds_left: float = math.inf  # of the timeout, for the figures

    @property
    def settles_at(self) -> int | None:
        if isinstance(self.fate, Proof):
            return self.start.generation + self.fate.settles
        return self.fate.board.generation if isinstance(self.fate, Recurrence) else None


def find_outcome(start: Pattern, limits: Limits, period: int | None = None, watch: Reached = None) -> Outcome:
    start = for_proving(start)
    if limits.is_past(start.generation):
        raise PatternError(f"the limit is before the pattern's own generation, {start.generation}")
    if period is not None and not 1 <= operator.index(period) <= _LONGEST_HINT:
        raise PatternError("a period must be from 1 to 10^15")
    searches = _Searches(start, limits, period, watch)
    fate: _Found | Stop
    try:
        fate = searches.find(start)
    except (OutOfBudget, Cancelled) as stop:
        if limits.was_cancelled():
            raise Cancelled("cancelled") from None
        fate = Stop(stop.cause if isinstance(stop, OutOfBudget) else "timeout", searches.populations)
    looked_to = Outcome(start, fate, 0).settles_at
    if looked_to is None:
        looked_to = searches.furthest if limits.limit is None else min(searches.furthest, limits.limit)
    searches.reach(looked_to)
    return Outcome(start, fate, looked_to, limits.seconds_left)


class _Searches:
    def __init__(self, start: Pattern, limits: Limits, period: int | None, progress: Reached) -> None:
        self.furthest = start.generation
        self.populations: tuple[tuple[int, int], ...] = ((start.generation, start.population),)
        self._limits, self._period, self._progress = limits, period, progress

    def reach(self, generation: int) -> None:
        self.furthest = max(self.furthest, generation)
        if self._progress is not None:
            self._progress(self.furthest)

    def find(self, start: Pattern) -> _Found:
        """Guesses and counts of work depend on how a pattern lies, so all its images are proved as one."""
        if start.rule.grid is not None:
            meter = self._meter(start.population, is_main=True)
            return self._hinted(start) or find_grid_cycle(start, meter, self._look)
        # The quick prover finds nothing that the others would not, unless they have less than the usual work.
        is_plain = not self._period and (self._limits.effort or 1) >= 1
        if is_plain and (proof := self._quick(start)):
            return proof
        frame = Frame.of(start)
        standard, back = frame.pattern(start), frame.inverse
        found = self._hinted(standard) or (not is_plain and self._quick(standard))
        found = found or first_found(self._race(standard))
        if isinstance(found, Recurrence):
            with suppress(Cancelled):  # parts also give the census, but the proof stands without them
                found = prove_by_parts(standard, found, self._limits) or found
        if self._limits.was_cancelled():
            raise Cancelled("cancelled")
        if isinstance(found, Proof):
            return found._replace(parts=in_frame(found.parts, back, Meter(self._limits)))
        if isinstance(found, Form):
            return found.in_frame(back)
        board = start if found.board.generation == start.generation else back.pattern(found.board)
        return Recurrence(board, Motion(found.motion.period, *back.vector(*found.motion.displacement)))

    def _quick(self, start: Pattern) -> Proof | None:
        proof, limit = prove_if_small(start, self._limits), self._limits.limit
        if proof and limit is not None and start.generation + proof.settles > limit:
            self._look(limit, start.advance(limit - start.generation, cancel=self._limits).population)
            raise PastTheLimit
        return proof

    def _hinted(self, start: Pattern) -> _Found | None:
        meter = self._meter(start.population, is_main=True)
        return try_hint(start, self._period, meter) if self._period else None

    def _race(self, start: Pattern) -> list[Search[_Found]]:
        main, history = self._meter(start.population, is_main=True), History(start, self._limits)
        cells = min(start.population, _CELLS_A_SQUARE * signature(start)[1])

        def look(generation: int, population: int) -> None:
            self._look(generation, population)
            main.reach(generation)

        return [
            Prover(history, main, look).prove(),
            handicapped(PeriodSearch(history, self._meter(cells)).any_period(), _HEAD_START),
            handicapped(
                PeriodSearch(history, self._meter(cells, shares=1 + (cells > GIANT))).round_period(),
                _HEAD_START,
            ),
            search_for_growth(history, self._meter(cells)),
            handicapped(sample_for_growth(history, self._meter(cells, shares=0.5)), _HEAD_START),
            handicapped(look_far_for_growth(history, self._meter(cells, shares=0.5)), main.allowance // 4),
            *([follow_hint(history, self._period, self._meter(cells))] if self._period else []),
        ]

    def _meter(self, cells: int, is_main: bool = False, shares: float = 1) -> Meter:
        """Whoever names a timeout or a limit, and no effort, wants to look that far."""
        limits = self._limits
        has_an_end = limits.timeout is not None or (is_main and limits.limit is not None)
        return Meter(
            limits, int(shares * limits.allowance(cells)), has_an_end and not limits.effort, self.reach
        )

    def _look(self, generation: int, population: int) -> None:
        if generation > self.populations[-1][0] and not self._limits.is_past(generation):
            self.populations = *self.populations[-2:], (generation, population)
        self.reach(generation)
