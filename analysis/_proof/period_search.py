"""Finds the period of a whole board, by looking for a signature that comes twice.

A signature ignores position. A match is only a guess, which recurrence.py then proves or drops.
"""

import math
from collections.abc import Generator

from hashlife import Pattern
from hashlife._internal import STRIDE, Law, box_of_board, depth_of, signature
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import Meter
from hashlife.analysis._budget.race import Found, Search
from hashlife.analysis._proof.recurrence import Recurrence, exact_recurrence

_GIANT_STEPS_TO_BABY_STEPS = 4
_STEPS_BETWEEN_REVIEWS = 16
_FIRST_ROUND_STRIDE = 128
_DOUBLINGS_AFFORDED = 128
GIANT = 10_000  # cells
# A giant that keeps its size gets so many shares of the race, at first and then.
_LIKELY, _LIKELY_LATER = 6, 2
_AT_FIRST = 1024  # generations
_UNLIKELY = 32  # a board that has lost its size hardly ever repeats whole, so work on it counts so many times


class PeriodSearch:
    def __init__(self, history: History, meter: Meter) -> None:
        self._start, self._meter = history.start, meter
        self._history, self._times_seen = history, dict[tuple[int, Law], int]()
        self._likely_until: float = _AT_FIRST

    def any_period(self) -> Search[Recurrence]:
        """Baby steps and giant steps: after n single steps in a cycle, steps of n meet one within a period.

        The single steps are taken from the start, where most cycles begin, and again whenever n doubles.
        """
        early, late, stride = self._start, self._start, STRIDE
        while True:
            early = yield from self._walk(early, 1, self._start.generation + stride - early.generation)
            later = early if late is self._start else (yield from self._walk(late, 1, stride))
            late = yield from self._walk(later, stride, _GIANT_STEPS_TO_BABY_STEPS * stride - 1)
            stride *= 2

    def round_period(self) -> Search[Recurrence]:
        """Ever longer steps, which soon find a small multiple of a power of two, as designers choose."""
        step_cost, self._likely_until = _step_cost(self._start, signature(self._start)[1]), math.inf
        yield 2 * STRIDE * step_cost // _LIKELY  # a short period is found sooner by single steps
        affordable = self._meter.allowance // (_DOUBLINGS_AFFORDED * step_cost)
        steps = 1 << min(max(affordable.bit_length() - 1, 3), 6)
        board = yield from self._walk(self._start, _FIRST_ROUND_STRIDE, steps)
        while True:
            board = yield from self._walk(board, (board.generation - self._start.generation) // steps, steps)

    def _walk(self, board: Pattern, stride: int, steps: int) -> Generator[int, None, Pattern]:
        start, meter = self._start, self._meter
        for step in range(steps):
            time = board.generation - start.generation
            mark, squares = signature(board)
            then = self._times_seen.setdefault((mark, Law.of(board)), time)
            if then != time or step % _STEPS_BETWEEN_REVIEWS == 0:
                self._history.add(board)
            first, apart = min(then, time), abs(time - then)
            if apart and (found := exact_recurrence(self._history, first, apart, meter)):
                raise Found(found)
            if step % _STEPS_BETWEEN_REVIEWS == 0:
                weight, share = _odds(start, board, self._likely_until)
            meter.spend(weight * _step_cost(board, squares))
            yield meter.spent // share
            board = self._history.jump(board, stride, meter, weight)
        return board


def _step_cost(board: Pattern, squares: int) -> int:
    return costs.SIGNATURE + costs.SIGNATURE_A_LEVEL * depth_of(board) + costs.SQUARE * squares


def _odds(start: Pattern, board: Pattern, likely_until: float) -> tuple[int, int]:
    """How many times over to count the work on a board, and how many shares of the race to take."""
    fewer, more = sorted((start.population, board.population))
    shorter, longer = sorted(max(box_of_board(each)[2:]) for each in (start, board))
    if more > 2 * fewer or longer > 2 * shorter:
        return _UNLIKELY, 1
    if fewer <= GIANT or longer - shorter > shorter // 16:
        return 1, 1
    return 1, _LIKELY if board.generation - start.generation <= likely_until else _LIKELY_LATER
