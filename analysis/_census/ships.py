"""A ship, as results describe it."""

from dataclasses import dataclass

from hashlife import Pattern
from hashlife._internal import Cell, box_of_board
from hashlife.analysis._census import motion
from hashlife.analysis._census.apgcode import apgcode_of, oversized_apgcode
from hashlife.analysis._census.names import name_under
from hashlife.analysis._proof.parts import Placed


@dataclass(frozen=True)
class Ship:
    """A ship that escapes. `position` is the top-left of its bounding box in the generation of the proof."""

    apgcode: str
    name: str | None
    speed: str
    heading: str
    period: int
    displacement: tuple[int, int]
    position: tuple[int, int]


def ship_at(ship: Placed, time: int) -> Ship:
    cycle, code = ship.cycle, apgcode_of(ship.cycle)
    return _ship(code, name_under(cycle.rule, code), cycle.period, cycle.dx, cycle.dy, ship.box_at(time)[:2])


def giant_ship(board: Pattern, period: int, dx: int, dy: int) -> Ship:
    code = oversized_apgcode(period, True, board.population)
    return _ship(code, None, period, dx, dy, box_of_board(board)[:2])


def _ship(code: str, name: str | None, period: int, dx: int, dy: int, position: Cell) -> Ship:
    return Ship(code, name, motion.speed(dx, dy, period), motion.heading(dx, dy), period, (dx, dy), position)
