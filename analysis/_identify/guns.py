"""Recognises a gun: something that returns to itself and leaves ships behind.

This is an observation over a long run, and no proof. Nothing follows from it about settling.
"""

import math
from typing import NamedTuple

from hashlife import Pattern
from hashlife._internal import Box, grown
from hashlife.analysis._proof.budget import Budget
from hashlife.analysis._settling import Ship, settle

_MARGINS = (48, 75)  # two, in case the edge of one cuts through a ship
_SLOWEST_SHIP = 64  # generations a cell


class Gun(NamedTuple):
    generation: int
    period: int
    ships: tuple[Ship, ...]


def find_gun(start: Pattern, wait: int, longest: int, budget: Budget) -> Gun | None:
    """Looks `wait` generations on, for periods up to `longest`."""
    if start.bounding_box is None:
        return None
    board = start.advance(wait, cancel=budget)
    if board.population > budget.largest_board:
        return None
    boxes = [grown(start.bounding_box, margin) for margin in _MARGINS]
    period = (
        _period_within(board, boxes[0], longest, budget) if wait else _return_time(board, longest, budget)
    )
    if period is None:
        return None
    if wait and (ships := _ships_fired(start, period, budget)):
        return Gun(start.generation, period, ships)
    for body in (board, *(board.crop(*box) for box in boxes)):
        # Whatever lies outside the body must be ships too, or the gun is just one thing among others.
        if (ships := _ships_fired(body, period, budget)) and _ships_in(board - body, budget) is not None:
            return Gun(board.generation, period, ships)
    return None


def _return_time(board: Pattern, longest: int, budget: Budget) -> int | None:
    later = board
    for time in range(1, longest + 1):
        later = later.advance(1, cancel=budget)
        if later.population > budget.largest_board or later == board:
            return None
        if later.population > board.population and board <= later:
            return time
    return None


def _period_within(board: Pattern, box: Box, longest: int, budget: Budget) -> int | None:
    """Takes some single steps, then compares with those at strides of as many."""
    stride = 1 << (math.isqrt(longest) - 1).bit_length()
    early: dict[Pattern, int] = {}
    time = 0
    while time <= longest + stride:
        view = board.crop(*box)
        if view in early:
            return time - early[view]
        if time < stride:
            early[view] = time
        step = 1 if time < stride else stride
        board, time = board.advance(step, cancel=budget), time + step
    return None


def _ships_fired(body: Pattern, period: int, budget: Budget) -> tuple[Ship, ...] | None:
    later = body.advance(period, cancel=budget)
    if body.bounding_box is None or not body < later:
        return None
    ships = _ships_in(later - body, budget)
    if not ships:
        return None
    # They must get clear: an eater further on would make this an oscillator.
    laps = 2 + _SLOWEST_SHIP * max(body.bounding_box[2:]) // period
    much_later = body.advance(laps * period, cancel=budget)
    after = much_later.advance(period, cancel=budget)
    return ships if after == much_later | (later - body).advance(laps * period, cancel=budget) else None


def _ships_in(pattern: Pattern, budget: Budget) -> tuple[Ship, ...] | None:
    """None unless ships are all that it is."""
    settled = settle(pattern, effort=0.2, cancel=budget)
    return settled.ships if settled.generation == pattern.generation and not settled.ash else None
