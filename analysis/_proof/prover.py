"""The search for a proof on the plane. docs/proof.md defines what is proved.

It looks at ever later generations for one that splits into parts with no harm ahead, and then walks back.
Times here count from the pattern's own generation.
"""

from collections.abc import Callable
from typing import NamedTuple

from sortedcontainers import SortedDict

from hashlife import Pattern
from hashlife._internal import STRIDE, distinct_leaves, sectors_of, tree_of, with_tree
from hashlife.analysis._proof.budget import Budget, OutOfBudget
from hashlife.analysis._proof.encounters import Encounters, Outlook
from hashlife.analysis._proof.parts import Placed, Proof, population_at, tree_at
from hashlife.analysis._proof.splitting import Splitter

_FIRST_SPAN = 64
_FIRST_SPAN_WITH_ENVELOPES = 512
_SPAN_TO_WINDOW = 32  # so that envelopes cost a small share of the jumps
_LAST_SPAN_TO_SHRINK = 1024  # a board that is too large to split gets this long to thin out
_GROWTH_PAST_THE_LIMIT = 3
_WORK_A_LOOK = 6000
_LARGEST_START = 10**8  # a certificate lists it


class _Split(NamedTuple):
    time: int
    parts: list[Placed]
    encounters: Encounters
    ahead: Outlook


class Prover:
    def __init__(self, pattern: Pattern, budget: Budget, watch: Callable[[int, int], None]) -> None:
        """`watch` is told each time that is looked at, and the population then."""
        self._start, self._budget, self._watch = pattern, budget, watch
        self._splitter = Splitter(pattern.rule, budget)
        self._history: SortedDict[int, Pattern] = SortedDict({0: pattern})
        self._limit = None if budget.limit is None else budget.limit - pattern.generation
        self._ceiling: int | None = None

    def prove(self) -> Proof:
        time, span = 0, _FIRST_SPAN
        while True:
            board = self._board_at(time)
            self._watch(time, board.population)
            self._budget.spend(_WORK_A_LOOK + 20 * tree_of(board).level)
            if self._start.population > _LARGEST_START:
                raise OutOfBudget("size")
            self._check_limit(time, board.population)
            split = self._split(board, time, span)
            if split and split.ahead.harm is None:
                return self._walk_back(split)
            if split and split.ahead.harm is not None:
                if split.ahead.harm > self._budget.longest_window:
                    span = _FIRST_SPAN  # too far off to be one beat of a larger oscillator
                    if self._limit is not None and split.time + split.ahead.harm > self._limit:
                        raise OutOfBudget("limit")
                time = self._skip_to_meeting(split, split.ahead.harm)
            later = (time // span + 1) * span
            if self._limit is not None and time < self._limit:
                later = min(later, -(-self._limit // STRIDE) * STRIDE)
            self._budget.spend(self._activity(time) * ((later - time) // STRIDE))
            time, span = later, 2 * span

    def _check_limit(self, time: int, population: int) -> None:
        """A long period shows only long after it began, so the search goes on unless the board is growing."""
        if self._limit is None or time < self._limit:
            return
        if self._ceiling is None:
            self._ceiling = _GROWTH_PAST_THE_LIMIT * population + 100
            self._budget.narrow()
        if population > self._ceiling:
            raise OutOfBudget("limit")

    def _board_at(self, time: int) -> Pattern:
        known, board = self._history.peekitem(self._history.bisect_right(time) - 1)
        if known < time:
            board = self._history[time] = board.advance(time - known, cancel=self._budget)
        return board

    def _activity(self, time: int) -> int:
        """About how many tiles hashlife must compute for each stride of the next jump."""
        board = self._board_at(time)
        return distinct_leaves(tree_of(board ^ board.advance(STRIDE, cancel=self._budget)))

    def _skip_to_meeting(self, split: _Split, harm: int) -> int:
        """Goes to just before a meeting. Until then the parts are the board, so nothing need be run."""
        time = max((split.time + harm) // STRIDE * STRIDE, split.time)
        self._history[time] = with_tree(self._start, tree_at(split.parts, time - split.time))
        return time

    def _split(self, board: Pattern, time: int, span: int) -> _Split | None:
        if board.population > self._budget.largest_board:
            if span > _LAST_SPAN_TO_SHRINK:
                raise OutOfBudget("size")
            return None
        sectors = sectors_of(tree_of(board))
        quick = self._examined(time, self._splitter.split(sectors))
        affordable = min(span // _SPAN_TO_WINDOW, self._budget.allowance * 4 // (board.population + 1))
        window = min(affordable, self._budget.longest_window) // STRIDE * STRIDE
        if span < _FIRST_SPAN_WITH_ENVELOPES or not window:
            return quick
        # Parts that are about to meet may be one larger part, such as a glider and its reflectors.
        if quick and (quick.ahead.harm is None or quick.ahead.harm > window):
            return quick
        longest_period = 2 * min(affordable, 8 * window)
        parts = self._splitter.split_by_envelopes(sectors, window, longest_period)
        return self._examined(time + window, parts) or quick

    def _examined(self, time: int, parts: list[Placed] | None) -> _Split | None:
        if parts is None:
            return None
        encounters = Encounters(parts, -time, self._start.rule, self._budget)
        return _Split(time, parts, encounters, encounters.ahead())

    def _walk_back(self, split: _Split) -> Proof:
        """Bisects for the settle time: after the parts' last harm, a board that is their union stays so."""
        self._budget.lift()
        behind = split.encounters.behind()
        early, late = -1 if behind.harm is None else split.time + behind.harm, split.time
        while late - early > 1:
            # The roundest time between them, which hashlife has passed through already.
            bits = (early ^ (late - 1)).bit_length() - 1
            time = 0 if early < 0 else (late - 1) >> bits << bits
            early, late = (early, time) if self._is_union(split, time) else (time, late)
        if self._limit is not None and late > self._limit:
            raise OutOfBudget("limit")
        closes = [
            split.time + each.last_close for each in (split.ahead, behind) if each.last_close is not None
        ]
        return Proof(late, max([late - 1, *closes]) + 1, split.parts, split.time)

    def _is_union(self, split: _Split, time: int) -> bool:
        board = self._board_at(time)
        if board.population != population_at(split.parts, time - split.time):
            return False
        return tree_of(board) == tree_at(split.parts, time - split.time)
