"""Runs every kind of proof side by side."""

from contextlib import suppress

from hashlife import Cancelled, Pattern
from hashlife._internal import Frame, signature
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import Limits, Meter
from hashlife.analysis._budget.race import Search, first_found, handicapped
from hashlife.analysis._growth.form import Form
from hashlife.analysis._growth.search import look_far_for_growth, sample_for_growth, search_for_growth
from hashlife.analysis._proof.grids import find_grid_cycle
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.outcome import Proved
from hashlife.analysis._proof.parts import Proof, in_frame
from hashlife.analysis._proof.period_search import GIANT, PeriodSearch
from hashlife.analysis._proof.prover import Prover, prove_by_parts
from hashlife.analysis._proof.quick import quick_proof
from hashlife.analysis._proof.recurrence import Recurrence, follow_hint, try_hint
from hashlife.analysis._proof.watch import Watch

_HEAD_START = 1_500_000  # work in which most methuselahs settle, so that no period need be looked for
_CELLS_A_SQUARE = 32  # searches that work on the tree get no credit for cells that it holds only once


class Searches:
    def __init__(self, limits: Limits, period: int | None, watch: Watch) -> None:
        self._limits, self._period, self._watch = limits, period, watch

    def find(self, start: Pattern, tries_quickly: bool) -> Proved:
        """Guesses and counts of work depend on how a pattern lies, so all its images are proved as one."""
        if start.rule.grid is not None:
            meter = self._meter(start.population, is_main=True)
            return self._hinted(start) or find_grid_cycle(start, meter, self._watch.look)
        frame = Frame.of(start)
        standard, back = frame.pattern(start), frame.inverse
        found = self._hinted(standard) or (tries_quickly and quick_proof(standard, self._limits, self._watch))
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

    def _hinted(self, start: Pattern) -> Proved | None:
        if not self._period:
            return None
        meter = self._meter(start.population, is_main=True)
        return try_hint(History(start, is_counted_exactly=False), self._period, meter)

    def _race(self, start: Pattern) -> list[Search[Proved]]:
        main = self._meter(start.population, is_main=True)
        history = History(start, is_counted_exactly=not self._limits.ends_by_the_clock)
        cells = min(start.population, _CELLS_A_SQUARE * signature(start)[1])

        def look(generation: int, population: int) -> None:
            self._watch.look(generation, population)
            main.reach(generation)

        for_round_periods = self._meter(cells, shares=2 if cells > GIANT else 1)
        return [
            Prover(history, main, look).prove(),
            handicapped(PeriodSearch(history, self._meter(cells)).any_period(), _HEAD_START),
            handicapped(PeriodSearch(history, for_round_periods).round_period(), _HEAD_START),
            search_for_growth(history, self._meter(cells)),
            handicapped(sample_for_growth(history, self._meter(cells, shares=0.5)), _HEAD_START),
            handicapped(look_far_for_growth(history, self._meter(cells, shares=0.5)), main.allowance // 4),
            *([follow_hint(history, self._period, self._meter(cells))] if self._period else []),
        ]

    def _meter(self, cells: int, is_main: bool = False, shares: float = 1) -> Meter:
        """Whoever names a limit, and no effort, wants the main search to look that far."""
        limits = self._limits
        is_open_ended = limits.ends_by_the_clock or (
            is_main and limits.limit is not None and not limits.effort
        )
        return Meter(limits, int(shares * limits.allowance(cells)), is_open_ended, self._watch.reach)
