"""The figures that LifeWiki's infobox gives for the phases of an oscillator, a ship or a gun's body."""

import math
import operator
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from hashlife import Pattern, Rule
from hashlife._internal import Box, CellList, Law, box_of_board, depth_of, grown, painted, rule_range
from hashlife._support.numbers import least_period, prime_factors
from hashlife.analysis._budget.limits import Limits
from hashlife.analysis._proof.parts import Placed
from hashlife.analysis._proof.recurrence import Recurrence
from hashlife.analysis._results.sources import Grower

_MOST_CELLS_IN_ALL_PHASES = 4_000_000
_MOST_STEPS_OF_SHIPS = 200_000
_CELLS_A_PHASE = 500  # what a phase costs besides its cells
_LEVELS_A_CELL = 32  # a tree this much deeper costs as much again


class Infobox(NamedTuple):
    """docs/identify.md defines these."""

    mod: int | None = None
    rotor: Pattern | None = None
    stator: Pattern | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    temperature: float | None = None
    symmetry: str | None = None
    box: Box | None = None
    rule_range: tuple[Rule, Rule] | None = None


def infobox_of(whole: Recurrence, most_cells: int, limits: Limits) -> Infobox | None:
    board, period = whole.board, whole.motion.period
    if not _can_run_through(board, most_cells, period):
        return None
    phases = _run(board, period, limits)
    if not whole.motion.moves:
        return _figures(phases, [0], rule_range(limits.watching(phases)), limits)
    # What a ship covers in a period depends on the first phase, so that is the one with the fewest cells.
    boxes, fewest = list(map(box_of_board, phases)), min(phase.population for phase in phases)
    twice = [*phases, *(phase.shift(*whole.motion.displacement) for phase in phases)]
    firsts = (time for time in range(period) if phases[time].population == fewest)
    tracks = (_union(twice[time : time + period], limits) for time in firsts)
    track = min(tracks, key=lambda track: (track.population, track.canonical().cells()))
    heat = sum((one ^ other).population for one, other in zip(phases, twice[1:], strict=False)) / period
    box = *boxes[0][:2], max(box[2] for box in boxes), max(box[3] for box in boxes)
    # It leaves every cell behind, so none always lives or has a shorter period.
    cells, shares = (track, track - track), (1.0, 1.0, heat / track.population)
    return Infobox(_mod(phases), *cells, *shares, board.symmetry, box, rule_range(limits.watching(phases)))


def infobox_of_gun(grower: Grower, limits: Limits) -> Infobox | None:
    """The body is what lies at the source, less each ship from when nothing but other ships is beside it."""
    [source], early = grower.sources, grower.core.board(grower.early_lap)
    period, box = source.motion.period, grown(grower.box_at((0, 0)), source.motion.period // 2 + 2)
    ways = {ship: _way_back_through(box, ship) for ship in source.ships}
    if sum(way.start - way.stop for way in ways.values()) > _MOST_STEPS_OF_SHIPS:
        return None
    if not _can_run_through(early, grower.board.population_in(*box), period):
        return None
    boards = _run(grower.board, period, limits)

    def without(flights: dict[Placed, range]) -> list[Pattern]:
        flown: list[list[tuple[CellList, int, int]]] = [[] for _ in boards]
        for ship, way in limits.watching(flights.items()):
            for time in way:
                flown[time % period].append(ship.at(time))
        return [board.crop(*box) - painted(board, ships) for board, ships in zip(boards, flown, strict=True)]

    def is_bound(ship: Placed, time: int) -> bool:
        limits.check()
        own, phase, populations = ship.box_at(time), time % period, ship.cycle.populations
        is_whole = boards[phase].population_in(*own) >= populations[time % len(populations)]
        return not is_whole or rest[phase].population_in(*grown(own, 1)) > 0

    rest = without(ways)
    bound = {ship: next((t for t in way if is_bound(ship, t)), way.stop) for ship, way in ways.items()}
    body = without({ship: range(way.start, bound[ship], -1) for ship, way in ways.items()})
    # The whole of an early board is run, since the rule range covers the head of each stream too.
    all_phases = math.lcm(period, *(ship.cycle.period for ship in ways))
    rules = rule_range(limits.watching(_run(early, all_phases, limits)))
    # A body is no cycle of the rule, so its phases need not be equally symmetric.
    most = max(phase.population for phase in body)
    return _figures(body, [time for time in range(period) if body[time].population == most], rules, limits)


def _way_back_through(box: Box, ship: Placed) -> range:
    """The times, latest first, at which a ship may overlap the box."""
    period, dx, dy = ship.cycle.velocity
    axis, step = (0, dx) if abs(dx) > abs(dy) else (1, dy)
    edges = box[axis] - ship.box[axis] - ship.box[2 + axis], box[axis] + box[2 + axis] - ship.box[axis]
    first, last = sorted(edge * period // step for edge in edges)
    return range(last + 1, first - 1, -1)


def _can_run_through(board: Pattern, cells: int, period: int) -> bool:
    cells = (cells + _CELLS_A_PHASE) * (1 + depth_of(board) // _LEVELS_A_CELL)
    return period * cells <= _MOST_CELLS_IN_ALL_PHASES


def _run(board: Pattern, period: int, limits: Limits) -> list[Pattern]:
    phases = [board.replace(name="", comments=())]
    while len(phases) < period:
        limits.check()
        phases.append(phases[-1].advance(1, cancel=limits))
    return phases


def _union(boards: Iterable[Pattern], limits: Limits) -> Pattern:
    return reduce(operator.or_, limits.watching(boards))


def _figures(phases: list[Pattern], firsts: list[int], rules: tuple[Rule, Rule], limits: Limits) -> Infobox:
    """The shape's symmetry and its mod are judged in the phases `firsts`."""
    period, active, stator = len(phases), _union(phases, limits), reduce(operator.and_, phases)
    strict = active
    for prime in prime_factors(period):
        strict &= _union(map(operator.xor, phases, phases[period // prime :]), limits)
    heat = sum(changes.population for changes in map(operator.xor, phases, [*phases[1:], phases[0]])) / period
    mod = max(_mod(phases[time:] + phases[:time]) for time in firsts)
    limits.check()
    return Infobox(
        mod=mod,
        rotor=active - stator,
        stator=stator,
        volatility=(active - stator).population / active.population,
        strict_volatility=strict.population / active.population if period > 1 else 0.0,
        temperature=heat / active.population,
        symmetry=min(phases[time].symmetry for time in firsts),
        box=box_of_board(active),
        rule_range=rules,
    )


def _mod(phases: list[Pattern]) -> int:
    first = phases[0].canonical()
    step = Law.of(first).beat  # a shape returns only on its own background
    alike = [time % step == 0 and phase.population == first.population for time, phase in enumerate(phases)]
    return least_period(len(phases), lambda time: alike[time] and phases[time].canonical() == first)
