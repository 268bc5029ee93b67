"""How much a search may do.

Work is counted, in units of about one tile stepped 16 generations, from the pattern's history alone. The
clock, the cache and the memory limit do not enter it, so an answer is the same on every machine.
"""

import copy
import math
import time

from hashlife import Cancelled, Pattern, PatternError
from hashlife._internal import advance_within, distinct_leaves, require_pattern, tree_of
from hashlife._support.hooks import CancelEvent

BASE_WORK = 14_000_000
_WORK_A_STARTING_CELL = 40
_WORK_A_STARTING_SQUARE = 2000
_MOST_CELLS_CREDITED = 5_000_000
_LARGEST_BOARD = 2_000_000
_LONGEST_WINDOW = 1 << 14
_JUMP_TO_ALLOWANCE = 4


class OutOfBudget(Exception):
    """A search has stopped. The argument names what ran out: "effort", "limit" or "size"."""


class PastTheLimit(OutOfBudget):
    """The pattern is known to go on changing after the limit, so that no other search need go on."""

    def __init__(self) -> None:
        super().__init__("limit")


def allowance_for(population: int, effort: float) -> int:
    return int(effort * (BASE_WORK + _WORK_A_STARTING_CELL * min(population, _MOST_CELLS_CREDITED)))


class Budget:
    """The work and time that a search has left. It is also the `cancel` event of its engine calls."""

    def __init__(
        self,
        pattern: Pattern,
        limit: int | None = None,
        effort: float | None = None,
        timeout: float | None = None,
        cancel: CancelEvent | None = None,
    ) -> None:
        require_pattern(pattern)
        if limit is not None and limit < pattern.generation:
            raise PatternError(f"the limit is before the pattern's own generation, {pattern.generation}")
        for name, value in (("effort", effort), ("timeout", timeout)):
            if value is not None and not 0 < value < math.inf:
                raise ValueError(f"{name} must be a positive number, not {value}")
        scale = effort or 1
        self.allowance = allowance_for(pattern.population, scale)
        # Searches that work on the tree get no credit for cells that it holds only once.
        credited = _WORK_A_STARTING_SQUARE // _WORK_A_STARTING_CELL * distinct_leaves(tree_of(pattern))
        self._allowance_on_trees = allowance_for(min(pattern.population, credited), scale)
        self.largest_board = int(_LARGEST_BOARD * max(scale, 1))
        self.longest_window = int(_LONGEST_WINDOW * max(scale, 1))
        self.limit, self.spent = limit, 0
        # Whoever names a limit or a timeout, and no effort, wants to look that far.
        self._left = math.inf if effort is None and (limit is not None or timeout) else self.allowance
        self._deadline = time.monotonic() + (timeout or math.inf)
        self._cancel, self._runs_out_of = cancel, "effort"

    def spend(self, work: int) -> None:
        if self.is_set():
            raise Cancelled("cancelled")
        if work > self._left:
            raise OutOfBudget(self._runs_out_of)
        self.spent += work
        if self._left < math.inf:
            self._left -= work

    def jump(self, board: Pattern, generations: int, cost: int = 0, weight: int = 1) -> Pattern:
        """Advances a board, and pays `weight` times what the jump was expected to cost."""
        if not self._ends_by_the_clock():
            self.spend(weight * cost)
            return board.advance(generations, cancel=self)
        # Here work only shares the time out, and hashlife's true work can be a millionth of the expected.
        later, work = advance_within(board, generations, None, self)
        assert later is not None
        self.spent += weight * work
        return later

    def foreseen(self, cost: int) -> int:
        """How much of a jump's expected cost is sure to be paid."""
        return 0 if self._ends_by_the_clock() else cost

    def for_another_search(self, divisor: int = 1) -> "Budget":
        """A budget with the same deadline, and its own allowance or a fraction of one."""
        other = copy.copy(self)
        other.spent, other.allowance = 0, self._allowance_on_trees // divisor
        other._left = math.inf if self._ends_by_the_clock() else other.allowance
        return other

    def _ends_by_the_clock(self) -> bool:
        return self._left == math.inf and self._deadline < math.inf

    def most_for_a_jump(self) -> int:
        """A cap on the engine's own work, for jumps whose cost cannot be told beforehand."""
        return _JUMP_TO_ALLOWANCE * (self.allowance + self.spent)

    def narrow(self) -> None:
        """Restores the allowance, for looking past the limit at what may have settled within it."""
        self._left, self._runs_out_of = min(self._left, self.allowance), "limit"

    def lift(self) -> None:
        """Stops counting work: once a proof is certain, only time or the caller may stop it."""
        self._left = math.inf

    def is_set(self) -> bool:
        return self.was_cancelled() or time.monotonic() > self._deadline

    def was_cancelled(self) -> bool:
        return self._cancel is not None and self._cancel.is_set()
