"""Proves that a board as a whole returns to its shape. It works on the tree, and never lists the cells.

Times here count from the pattern's own generation.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from hashlife import Pattern
from hashlife._internal import Law, box_of_board, depth_of
from hashlife._support.numbers import least_period
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import Meter, PastTheLimit
from hashlife.analysis._budget.race import Search
from hashlife.analysis._proof.motion import Motion

if TYPE_CHECKING:
    from hashlife.analysis._budget.history import History


class Recurrence(NamedTuple):
    """The first board of a cycle, and how it repeats, with the least period."""

    board: Pattern
    motion: Motion


def follow_hint(history: History, period: int, meter: Meter) -> Search[Recurrence]:
    """Tests a period on ever later boards, for a cycle that begins after the first."""
    time = 1 << period.bit_length()
    while not (found := exact_recurrence(history, time, period, meter)):
        meter.spend(costs.COMPARISON_A_LEVEL * depth_of(history.board_at(time, meter)))
        time *= 2
        yield meter.spent + history.expected_cost(time)
    return found


def try_hint(history: History, period: int, meter: Meter) -> Recurrence | None:
    """The cycle, if it begins within one period of the start. The user has vouched for these two jumps."""
    board = history.start

    def report(share: float) -> None:
        meter.reach(board.generation + int(share * period))

    for time in (0, period):
        board = history.add(board.advance(period, cancel=meter.limits, progress=report))
        if found := exact_recurrence(history, time, period, meter):
            return found
    return None


def exact_recurrence(history: History, time: int, multiple: int, meter: Meter) -> Recurrence | None:
    """The cycle, if the board at `time` truly returns after `multiple` generations."""

    def displacement(time: int, period: int) -> tuple[int, int] | None:
        return _displacement(history.board_at(time, meter), history.board_at(time + period, meter))

    if displacement(time, multiple) is None:
        return None
    meter = Meter(meter.limits, watch=meter.reach)  # the rest is sure to succeed, so it is free
    period = least_period(multiple, lambda shorter: displacement(time, shorter) is not None)
    # A board that repeats is followed only by such boards. Most cycles begin early, so times first double.
    early, late = -1, time
    while late - early > 1:
        middle = min(max(2 * early, early + 1), (early + late) // 2)
        early, late = (middle, late) if displacement(middle, period) is None else (early, middle)
    board, moved = history.board_at(late, meter), displacement(late, period)
    if meter.limits.is_past(board.generation):
        raise PastTheLimit
    assert moved is not None
    return Recurrence(board, Motion(period, *moved))


def _displacement(board: Pattern, later: Pattern) -> tuple[int, int] | None:
    """How far the board must move to be the later one, if they have one shape. On a grid it may not move."""
    if board and Law.of(board) != Law.of(later):
        return None
    if board.rule.grid is not None:
        return (0, 0) if board == later else None
    (x, y, *size), (later_x, later_y, *later_size) = box_of_board(board), box_of_board(later)
    if size != later_size or board.population != later.population:
        return None
    return (later_x - x, later_y - y) if board.shift(later_x - x, later_y - y) == later else None
