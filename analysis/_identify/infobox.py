"""The figures that LifeWiki's infobox gives for the phases of an oscillator, a ship or a gun's body."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from hashlife import Pattern, Rule
from hashlife._internal import (
    Box,
    box_of_board,
    grown,
    neighbourhoods,
    rule_range,
    sectors_of,
    tree_of,
    unrolled,
    with_tree,
)
from hashlife._support.numbers import least_period, prime_factors
from hashlife.analysis._census.objects import objects_in
from hashlife.analysis._census.ships import Ship, ship_at
from hashlife.analysis._census.survey import survey
from hashlife.analysis._growth.form import Form
from hashlife.analysis._identify.sources import box_at
from hashlife.analysis._proof.parts import Placed, tree_at

_MOST_CELLS_IN_ALL_PHASES = 4_000_000
_CELLS_A_PHASE = 500  # what a phase costs besides its cells
_LEVELS_A_CELL = 32  # a tree this much deeper costs as much again
_SHIP_SIZES = (3, 7, 32, 256)
_EVERYWHERE = -(1 << 62), -(1 << 62), 1 << 62, 1 << 62


class Infobox(NamedTuple):
    mod: int | None = None
    rotor: Pattern | None = None
    stator: Pattern | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    temperature: float | None = None
    symmetry: str | None = None
    box: Box | None = None
    rule_range: tuple[Rule, Rule] | None = None


def infobox_of(board: Pattern, period: int, moves: bool) -> Infobox:
    if not board or not _can_run_through(board, period):
        return Infobox()
    phases = _run(board.replace(name="", comments=()), period)
    return _figures(phases, moves, _rule_range(phases))


def infobox_of_gun(form: Form, period: int, ships: Sequence[Ship]) -> Infobox:
    """The body is what lies at the source, less each ship from when nothing touches it again."""
    board = form.board(form.lap_number).replace(name="", comments=())
    if not _can_run_through(board, form.lap):
        return Infobox()
    boards, box = _run(board, form.lap), box_at(form, (0, 0))
    body = [each.crop(*box) for each in boards[:period]]
    for ship in ships:
        if (placed := _placed(board, ship)) is None:
            return Infobox()
        for time, near in _way_back_through(box, placed):
            cells = with_tree(board, tree_at([placed], time))
            if boards[time % period].crop(*near) != cells:
                break
            body[time % period] -= cells
    return _figures(body, False, _rule_range(boards))


def _placed(board: Pattern, ship: Ship) -> Placed | None:
    for size in _SHIP_SIZES:
        for part in survey(board.crop(*ship.position, size, size), None).parts:
            for each in objects_in(part) if part.cycle.moves else ():
                if ship_at(each, 0) == ship:
                    return each
    return None


def _way_back_through(box: Box, ship: Placed) -> Iterator[tuple[int, Box]]:
    """The times, latest first, at which a ship's box and rim may overlap the box, with that box and rim."""
    dx, dy, period = ship.cycle.velocity
    axis, step = (0, dx) if abs(dx) > abs(dy) else (1, dy)
    moving = grown(ship.box, 1)
    edges = box[axis] - moving[axis] - moving[2 + axis], box[axis] + box[2 + axis] - moving[axis]
    first, last = sorted(edge * period // step for edge in edges)
    for time in range(last + 1, first - 1, -1):
        if _overlaps(box, near := grown(ship.box_at(time), 1)):
            yield time, near


def _overlaps(one: Box, other: Box) -> bool:
    return all(-other[2 + axis] < other[axis] - one[axis] < one[2 + axis] for axis in (0, 1))


def _can_run_through(board: Pattern, period: int) -> bool:
    cells = (board.population + _CELLS_A_PHASE) * (1 + tree_of(board).level // _LEVELS_A_CELL)
    return period * cells <= _MOST_CELLS_IN_ALL_PHASES


def _run(board: Pattern, period: int) -> list[Pattern]:
    phases = [board]
    while len(phases) < period:
        phases.append(phases[-1].advance(1))
    return phases


def _figures(phases: list[Pattern], moves: bool, rules: tuple[Rule, Rule]) -> Infobox:
    period, active = len(phases), reduce(operator.or_, phases)
    if moves:
        # A ship leaves every cell behind, so none always lives or has a shorter period.
        stator, strict, following = active - active, active, [*phases[1:], phases[-1].advance(1)]
    else:
        stator, strict, following = reduce(operator.and_, phases), active, [*phases[1:], phases[0]]
        for prime in prime_factors(period):
            strict &= reduce(operator.or_, map(operator.xor, phases, phases[period // prime :]))
    heat = sum(changes.population for changes in map(operator.xor, phases, following)) / period
    fullest = max(range(period), key=lambda time: phases[time].population)
    return Infobox(
        mod=_mod(phases[fullest:] + phases[:fullest]),
        rotor=active - stator,
        stator=stator,
        volatility=(active - stator).population / active.population,
        strict_volatility=strict.population / active.population if period > 1 else 0.0,
        temperature=heat / active.population,
        symmetry=phases[fullest].symmetry,
        box=box_of_board(active),
        rule_range=rules,
    )


def _mod(phases: list[Pattern]) -> int:
    first = phases[0].canonical()
    return least_period(
        len(phases),
        lambda time: phases[time].population == first.population and phases[time].canonical() == first,
    )


def _rule_range(phases: Iterable[Pattern]) -> tuple[Rule, Rule]:
    seen: set[int] = set()
    for board in phases:
        grid = board.rule.grid
        tree = unrolled(tree_of(board), grid, 1) if grid else tree_of(board)
        for left, top, tiles in sectors_of(tree):
            x, y, width, height = grid.box if grid else (0, 0, 0, 0)
            bounds = (x - left, y - top, x - left + width, y - top + height) if grid else _EVERYWHERE
            seen.update(neighbourhoods(tiles, *bounds))
    return rule_range(board.rule, seen)
