"""How much a search may do.

Work is counted, in units of about one tile stepped 16 generations, from the pattern's history alone. The
clock, the cache and the memory limit never enter it, so an answer is the same on every machine.
"""

import math
import time

from hashlife import Cancelled, Pattern, PatternError
from hashlife._internal import require_pattern
from hashlife._support.hooks import CancelEvent

_BASE_WORK = 14_000_000
_WORK_A_STARTING_CELL = 40
_MOST_CELLS_CREDITED = 5_000_000
_LARGEST_BOARD = 2_000_000
_LONGEST_WINDOW = 1 << 14


class OutOfBudget(Exception):
    """A search has stopped. The argument names what ran out: "effort", "limit" or "size"."""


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
        credit = _WORK_A_STARTING_CELL * min(pattern.population, _MOST_CELLS_CREDITED)
        self.allowance = int(scale * (_BASE_WORK + credit))
        self.largest_board = int(_LARGEST_BOARD * max(scale, 1))
        self.longest_window = int(_LONGEST_WINDOW * max(scale, 1))
        self.limit = limit
        # Whoever names a limit or a timeout, and no effort, wants to look that far.
        self._left = math.inf if effort is None and (limit is not None or timeout) else self.allowance
        self._deadline = time.monotonic() + (timeout or math.inf)
        self._cancel, self._runs_out_of = cancel, "effort"

    def spend(self, work: int) -> None:
        if self.is_set():
            raise Cancelled("cancelled")
        if work > self._left:
            raise OutOfBudget(self._runs_out_of)
        if self._left < math.inf:
            self._left -= work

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
