"""Guesses at the lap and the corners. Nothing here need be right, since the form is checked in the end."""

import math
from collections.abc import Iterator
from itertools import chain

from hashlife import Pattern
from hashlife._internal import Cell, box_of_board
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import Meter
from hashlife.analysis._growth.geometry import Corner, length, minus

_FEWEST_MATCHES = 32
_MOST_CORNERS = 200
_SIDES = ("top", "bottom", "left", "right")


def population_lag(populations: list[int]) -> tuple[int, int] | None:
    """The least lag at which the latest populations rise as a polynomial, and that polynomial's degree."""
    backwards = populations[::-1]
    matches = max(_FEWEST_MATCHES, len(populations) // 6)
    misfit = 0
    for degree in (1, 2):
        for lag in _lags_that_fit_the_last(backwards, degree):
            if (degree + 1) * lag + matches > len(backwards):
                break
            # What spoiled the last lag, such as a rare event, will most likely spoil this one.
            misfits = (
                ago for ago in chain([misfit], range(matches)) if _difference(backwards, ago, lag, degree + 1)
            )
            if (misfit := next(misfits, -1)) < 0:
                return lag, degree
    return None


def _lags_that_fit_the_last(backwards: list[int], degree: int) -> Iterator[int]:
    """The lags at which the last few populations rise as a polynomial of that degree."""
    last, once, twice, thrice = backwards[0], backwards[1:], backwards[2::2], backwards[3::3]
    if degree == 1:
        pairs = enumerate(zip(once, twice, strict=False), 1)
        return (lag for lag, (a, b) in pairs if last - a == a - b > 0)
    triples = enumerate(zip(once, twice, thrice, strict=False), 1)
    return (lag for lag, (a, b, c) in triples if last - c == 3 * (a - b) and last - a > a - b)


def _difference(backwards: list[int], ago: int, lag: int, order: int) -> int:
    terms = backwards[ago : ago + order * lag + 1 : lag]
    return sum((-1 if k % 2 else 1) * math.comb(order, k) * term for k, term in enumerate(terms))


def corner_guesses(boards: list[Pattern], lap: int, meter: Meter) -> Iterator[list[Corner]]:
    """The corners that are seen from one side, and then from all, if those are more.

    From one side, a ship's corner can hide that of a trail which its displacement carries onto itself.
    """
    views = filter(None, (_corners_from(side, boards, lap, meter) for side in _SIDES))
    if first := next(views, None):
        yield sorted(first)
        if (together := first.union(*views)) != first:
            yield sorted(together)


def _corners_from(side: str, boards: list[Pattern], lap: int, meter: Meter) -> set[Corner] | None:
    """Displacements that between them carry each of three boards, a lap apart, onto all of the next."""
    corners: set[Corner] = set()
    middle, last = boards[1:]
    while middle and last and len(corners) < _MOST_CORNERS:
        meter.spend(costs.PEEL + boards[1].population // costs.CELLS_A_UNIT)
        corner = minus(_first_cell(last, side), first := _first_cell(middle, side))
        if corner in corners or length(corner) > lap or minus(first, corner) not in boards[0]:
            return None
        corners.add(corner)
        middle, last = middle - boards[0].shift(*corner), last - boards[1].shift(*corner)
    return None if middle or last or len(corners) < 2 else corners


def _first_cell(board: Pattern, side: str) -> Cell:
    x, y, width, height = box_of_board(board)
    x, y = x + (width - 1) * (side == "right"), y + (height - 1) * (side == "bottom")
    return box_of_board(board.crop(x, y, *((width, 1) if side in _SIDES[:2] else (1, height))))[:2]
