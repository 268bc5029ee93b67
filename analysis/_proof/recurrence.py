"""Proves that a board as a whole returns to its shape. It works on the tree, and never lists the cells.

Times here count from the pattern's own generation.
"""

from collections.abc import Callable
from typing import NamedTuple

from hashlife import Pattern
from hashlife._internal import STRIDE, box_of_board, tree_of
from hashlife._support.numbers import least_period
from hashlife.analysis._proof.budget import Budget, PastTheLimit
from hashlife.analysis._proof.costs import activity
from hashlife.analysis._proof.history import History
from hashlife.analysis._proof.race import Search

_WORK_A_LEVEL = 200


class Recurrence(NamedTuple):
    """The first board of a cycle, the cycle's least period, and how far the board moves in it."""

    board: Pattern
    period: int
    displacement: tuple[int, int] = (0, 0)


def follow_hint(start: Pattern, period: int, budget: Budget) -> Search[Recurrence]:
    """Tests a period on ever later boards, for a cycle that begins after the first."""
    history, time = History(start, budget), period
    while True:
        cost = activity(history.board_at(time), budget) * time // STRIDE
        budget.spend(_WORK_A_LEVEL * tree_of(history.board_at(time)).level)
        yield budget.spent
        history.board_at(time := 2 * time, cost)
        if found := exact_recurrence(history, time, period, budget):
            return found


def try_hint(
    start: Pattern, period: int, budget: Budget, progress: Callable[[int], object]
) -> Recurrence | None:
    """The cycle, if it begins within one period of the start. The user has vouched for these two jumps."""
    history, board = History(start, budget), start

    def report(share: float) -> None:
        progress(board.generation + int(share * period))

    for time in (0, period):
        board = board.advance(period, cancel=budget, progress=report)
        history.add(time + period, board)
        if found := exact_recurrence(history, time, period, budget):
            return found
    return None


def exact_recurrence(history: History, time: int, multiple: int, budget: Budget) -> Recurrence | None:
    """The cycle, if the board at `time` truly returns after `multiple` generations."""

    def displacement(time: int, period: int) -> tuple[int, int] | None:
        return _displacement(history.board_at(time), history.board_at(time + period))

    if displacement(time, multiple) is None:
        return None
    period = least_period(multiple, lambda shorter: displacement(time, shorter) is not None)
    # A board that repeats is followed only by such boards. Most cycles begin early, so times first double.
    early, late = -1, time
    while late - early > 1:
        middle = min(max(2 * early, early + 1), (early + late) // 2)
        early, late = (middle, late) if displacement(middle, period) is None else (early, middle)
    board, moved = history.board_at(late), displacement(late, period)
    if budget.limit is not None and board.generation > budget.limit:
        raise PastTheLimit
    assert moved is not None
    return Recurrence(board, period, moved)


def _displacement(board: Pattern, later: Pattern) -> tuple[int, int] | None:
    """How far the board must move to be the later one, if they have one shape. On a grid it may not move."""
    if board.rule.grid is not None:
        return (0, 0) if board == later else None
    (x, y, *size), (later_x, later_y, *later_size) = box_of_board(board), box_of_board(later)
    if size != later_size or board.population != later.population:
        return None
    return (later_x - x, later_y - y) if board.shift(later_x - x, later_y - y) == later else None
