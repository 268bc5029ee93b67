"""What becomes of a pattern."""

import math
import operator
from typing import NamedTuple, TypeAlias

from hashlife import Cancelled, Pattern, PatternError
from hashlife._internal import for_proving
from hashlife.analysis._budget.limits import Cause, Limits, OutOfBudget
from hashlife.analysis._growth.form import Form
from hashlife.analysis._proof.parts import Proof
from hashlife.analysis._proof.quick import quick_proof
from hashlife.analysis._proof.recurrence import Recurrence
from hashlife.analysis._proof.watch import Reached, Watch

Proved: TypeAlias = Proof | Recurrence | Form
_LONGEST_HINT = 10**15  # it must be factored


class Stop(NamedTuple):
    """Why nothing was proved, and the last few populations that were seen, after their generations."""

    cause: Cause
    populations: tuple[tuple[int, int], ...] = ()


class Outcome(NamedTuple):
    """The start settles into parts, repeats whole, grows in a form, or outlasted the search."""

    start: Pattern
    fate: Proved | Stop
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
    seen = Watch(start, limits, watch)
    fate: Proved | Stop
    try:
        fate = _fate(start, limits, period, seen)
    except (OutOfBudget, Cancelled) as stop:
        if limits.was_cancelled():
            raise Cancelled("cancelled") from None
        fate = Stop(stop.cause if isinstance(stop, OutOfBudget) else "timeout", seen.populations)
    looked_to = Outcome(start, fate, 0).settles_at
    if looked_to is None:
        looked_to = seen.furthest if limits.limit is None else min(seen.furthest, limits.limit)
    seen.reach(looked_to)
    return Outcome(start, fate, looked_to, limits.seconds_left)


def _fate(start: Pattern, limits: Limits, period: int | None, watch: Watch) -> Proved:
    # The quick prover finds nothing that the others would not, unless they have less than the usual work.
    is_plain = not period and (limits.effort or 1) >= 1
    if is_plain and start.rule.grid is None and (proof := quick_proof(start, limits, watch)):
        return proof
    from hashlife.analysis._proof.searches import Searches  # here, to keep start-up short

    return Searches(limits, period, watch).find(start, tries_quickly=not is_plain)
