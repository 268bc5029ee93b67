"""How much a search may do.

Work is counted, in units of about one tile stepped 16 generations, from the pattern's history alone. The
clock, the cache and the memory limit do not enter it, so an answer is the same on every machine.
"""

import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypeVar

from hashlife import Cancelled
from hashlife._support.hooks import CancelEvent

Cause: TypeAlias = Literal["effort", "limit", "size", "timeout"]
_Item = TypeVar("_Item")
BASE_WORK = 14_000_000
_WORK_A_STARTING_CELL, _MOST_CELLS_CREDITED = 40, 5_000_000
_LARGEST_BOARD = 2_000_000
_LONGEST_WINDOW = 1 << 14


class OutOfBudget(Exception):
    """A search has stopped, for want of what `cause` names."""

    def __init__(self, cause: Cause) -> None:
        self.cause = cause


class PastTheLimit(OutOfBudget):
    """The pattern is known to go on changing after the limit, so that no other search need go on."""

    def __init__(self) -> None:
        super().__init__("limit")


@dataclass(frozen=True)
class Limits:
    """What the caller allows for one pattern. It is also the `cancel` event of the engine's calls."""

    limit: int | None = None
    effort: float | None = None
    timeout: float | None = None
    cancel: CancelEvent | None = None
    began: float = field(default_factory=lambda: time.monotonic())

    def __post_init__(self) -> None:
        for name, value in (("effort", self.effort), ("timeout", self.timeout)):
            if value is not None and not 0 < value < math.inf:
                raise ValueError(f"{name} must be a positive number, not {value}")

    def allowance(self, population: int) -> int:
        credit = _WORK_A_STARTING_CELL * min(population, _MOST_CELLS_CREDITED)
        return int((self.effort or 1) * (BASE_WORK + credit))

    @property
    def largest_board(self) -> int:
        return int(_LARGEST_BOARD * max(self.effort or 1, 1))

    @property
    def longest_window(self) -> int:
        return int(_LONGEST_WINDOW * max(self.effort or 1, 1))

    @property
    def seconds_left(self) -> float:
        return math.inf if self.timeout is None else self.timeout - (time.monotonic() - self.began)

    @property
    def ends_by_the_clock(self) -> bool:
        """Whoever names a timeout, and no effort, wants to look that long."""
        return self.timeout is not None and not self.effort

    def is_past(self, generation: int) -> bool:
        return self.limit is not None and generation > self.limit

    def was_cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    def is_set(self) -> bool:
        return self.was_cancelled() or (self.timeout is not None and self.seconds_left < 0)

    def check(self) -> None:
        if self.is_set():
            raise Cancelled("cancelled")

    def watching(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """The items, with a check before each if anything could stop the work."""
        return iter(items) if self.cancel is None and self.timeout is None else map(self._checked, items)

    def _checked(self, item: _Item) -> _Item:
        self.check()
        return item


UNLIMITED = Limits()


class Meter:
    """The work that one search has done, at the prices of costs.py.

    An open-ended one starts to count against its allowance only when the search gets to the limit.
    """

    def __init__(
        self,
        limits: Limits,
        allowance: int | None = None,
        open_ended: bool = False,
        watch: Callable[[int], object] = lambda _: None,
    ) -> None:
        """Without an allowance, only the time or the caller can stop the work."""
        self.limits, self.spent, self._watch = limits, 0, watch
        self.allowance = BASE_WORK if allowance is None else allowance
        self._most = math.inf if open_ended or allowance is None else allowance
        self._runs_out_of: Cause = "effort"

    @property
    def left(self) -> int:
        return int(min(self._most - self.spent, sys.maxsize // 2))

    def foresee(self, work: int) -> None:
        """Stops the search now if it could not afford this."""
        self.limits.check()
        if self.spent + work > self._most:
            raise OutOfBudget(self._runs_out_of)

    def spend(self, work: int) -> None:
        self.foresee(work)
        self.spent += work

    def reach(self, generation: int) -> None:
        """Notes a generation that was really run. A long period shows only long after it began."""
        self._watch(generation)
        if self.limits.is_past(generation + 1):
            self._most, self._runs_out_of = min(self._most, self.spent + self.allowance), "limit"
