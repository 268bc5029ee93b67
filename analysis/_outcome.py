"""Finds what becomes of a pattern, by running every kind of proof side by side."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from hashlife import Cancelled, Pattern, PatternError
from hashlife.analysis._growth.form import Form
from hashlife.analysis._growth.search import look_far_for_growth, search_for_growth
from hashlife.analysis._proof.budget import Budget, OutOfBudget
from hashlife.analysis._proof.grids import find_grid_cycle
from hashlife.analysis._proof.parts import Proof
from hashlife.analysis._proof.period_search import PeriodSearch
from hashlife.analysis._proof.prover import Prover, first_look_from, prove_by_parts
from hashlife.analysis._proof.quick import prove_if_small
from hashlife.analysis._proof.race import Search, first_found, handicapped
from hashlife.analysis._proof.recurrence import Recurrence, follow_hint, try_hint

_Found: TypeAlias = Proof | Recurrence | Form
_LONGEST_HINT = 10**15  # it must be factored
_HEAD_START = 1_500_000  # work in which most methuselahs settle, so that no period need be looked for
_HEAD_START_ON_GROWTH = 100_000
_SETTLES_SHARE, _SETTLES_ALLOWANCE = 32, 8  # `settle` gives growth only one part in so many


class Outcome(NamedTuple):
    found: _Found | None
    stopped_by: str  # why nothing was found: "effort", "limit", "size" or "timeout"
    looked_to: int
    populations: tuple[tuple[int, int], ...]  # the last few that were seen, with their generations


class _Watch:
    """Passes on the furthest generation that any search has reached, and notes a few populations."""

    def __init__(self, start: Pattern, limit: int | None, progress: Callable[[int], object] | None) -> None:
        self.populations: tuple[tuple[int, int], ...] = ((start.generation, start.population),)
        self._limit, self._progress, self._furthest = limit, progress, start.generation

    def reach(self, generation: int) -> None:
        self._furthest = max(self._furthest, generation)
        if self._progress is not None:
            self._progress(self._furthest)

    def look(self, generation: int, population: int) -> None:
        if generation > self.populations[-1][0] and (self._limit is None or generation <= self._limit):
            self.populations = *self.populations[-2:], (generation, population)
        self.reach(generation)


def find_outcome(
    pattern: Pattern,
    budget: Budget,
    period: int | None,
    progress: Callable[[int], object] | None,
    *,
    wants_growth: bool,
) -> Outcome:
    """Looks for a proof of settling or of growth. Without `wants_growth`, that is only a reason to stop."""
    if period is not None and not 1 <= operator.index(period) <= _LONGEST_HINT:
        raise PatternError("a period must be from 1 to 10^15")
    watch, cause = _Watch(pattern, budget.limit, progress), ""
    try:
        found: _Found | None = try_hint(pattern, period, budget, watch.reach) if period else None
        if pattern.rule.grid is not None:
            found = found or find_grid_cycle(pattern, budget, watch.look)
        else:
            if not found and (proof := prove_if_small(pattern, budget)):
                watch.reach(looked_to := pattern.generation + first_look_from(proof.settles))
                return Outcome(proof, "", min(looked_to, budget.limit or looked_to), ())
            found = found or first_found(_searches(pattern, budget, period, watch, wants_growth))
            if isinstance(found, Recurrence):
                found = prove_by_parts(pattern, found, budget) or found  # parts also give the census
    except (OutOfBudget, Cancelled) as stop:
        if budget.was_cancelled():
            raise Cancelled("cancelled") from None
        found, cause = None, "timeout" if isinstance(stop, Cancelled) else str(stop)
    looked_to = watch.populations[-1][0]
    if budget.limit is not None and (cause == "limit" or isinstance(found, Form)):
        looked_to = budget.limit
    elif isinstance(found, Proof):
        looked_to = pattern.generation + found.split_at
    elif isinstance(found, Form):
        looked_to = found.generation + found.lap
    return Outcome(found, cause, looked_to, watch.populations)


def _searches(
    pattern: Pattern, budget: Budget, period: int | None, watch: _Watch, wants_growth: bool
) -> list[Search[_Found]]:
    head_start, handicap, divisor = (
        (0, 1, 1) if wants_growth else (_HEAD_START_ON_GROWTH, _SETTLES_SHARE, _SETTLES_ALLOWANCE)
    )
    near, far = budget.for_another_search(divisor), budget.for_another_search(2 * divisor)
    any_period = PeriodSearch(pattern, budget.for_another_search(), watch.reach).any_period()
    round_period = PeriodSearch(pattern, budget.for_another_search(), watch.reach).round_period()
    searches: list[Search[_Found]] = [
        Prover(pattern, budget, watch.look).prove(),
        handicapped(any_period, _HEAD_START),
        handicapped(round_period, _HEAD_START, 2),
        handicapped(search_for_growth(pattern, near), head_start, handicap),
        handicapped(look_far_for_growth(pattern, far), budget.allowance // 4, handicap),
    ]
    if period:
        searches.append(follow_hint(pattern, period, budget.for_another_search()))
    return searches
