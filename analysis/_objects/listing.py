"""`objects`, and how results describe an object or a ship."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from hashlife import Pattern, Rule
from hashlife._internal import (
    CellList,
    Grid,
    Law,
    box_of_board,
    folded,
    grown,
    pack,
    painted,
    require_few_enough_to_split,
    shape_of,
    unmarked,
    unrolled,
)
from hashlife._support.hooks import CancelEvent
from hashlife._support.pickling import publish
from hashlife.analysis._budget.limits import UNLIMITED, Limits
from hashlife.analysis._objects.apgcode import apgcode_of
from hashlife.analysis._objects.census import codes_in, commonest_first
from hashlife.analysis._objects.names import name_under
from hashlife.analysis._objects.separating import objects_in
from hashlife.analysis._objects.survey import Survey, counted_surveys, survey
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.parts import Placed
from hashlife.analysis._proof.splitting import Group

_MARGIN_ON_A_TORUS = 64
_LONGEST_PERIOD_AT_AN_EDGE = 32


@dataclass(frozen=True)
class Object:
    """Something on the board. If it is still reacting, it has only a pattern, a position and `active`."""

    pattern: Pattern = field(repr=False)
    position: tuple[int, int]  # the top-left of its bounding box
    apgcode: str | None = None
    name: str | None = None
    period: int | None = None
    displacement: tuple[int, int] | None = None
    speed: str | None = None
    heading: str | None = None
    active: tuple[str, int] | None = None  # the name and age of what is reacting, such as ("Herschel", 9)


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


def ship_of(code: str, rule: Rule, motion: Motion, position: tuple[int, int]) -> Ship:
    flight = motion.speed or "", motion.heading or "", motion.period, motion.displacement
    return Ship(code, name_under(rule, code), *flight, position)


def ships_in(parts: Iterable[Placed], time: int, limits: Limits) -> tuple[Ship, ...]:
    """The objects of parts that move, in reading order."""
    found = ((each.cycle, each.box_at(time)[:2]) for each in objects_in(parts, limits))
    ships = (ship_of(apgcode_of(cycle, limits), cycle.rule, cycle.motion, at) for cycle, at in found)
    return tuple(sorted(ships, key=lambda ship: ship.position[::-1]))


def objects(pattern: Pattern, *, cancel: CancelEvent | None = None) -> list[Object]:
    """What is on the board now, in reading order: each thing that repeats alone, and each that is reacting.

    Every live cell is in exactly one. Raises `Cancelled` once `cancel` is set.
    """
    pattern = unmarked(pattern)
    grid, limits = pattern.rule.grid, Limits(cancel=cancel)
    found = _on_a_grid(pattern, grid, limits) if grid else described(pattern, survey(pattern, limits), limits)
    return sorted(found, key=lambda each: each.position[::-1])


def census_of(pattern: Pattern) -> tuple[dict[str, int], int, Counter[tuple[str, int] | None]]:
    """How many things have each apgcode, how many repeat only on the grid, and the reacting by `active`."""
    if pattern.rule.grid:
        found = objects(pattern)
        codes = [each.apgcode for each in found if each.apgcode]
        reacting = Counter(each.active for each in found if each.period is None)
        return commonest_first(codes), len(found) - len(codes) - reacting.total(), reacting
    census, reacting = Counter[str](), Counter()
    for (parts, groups), copies in counted_surveys(pattern, UNLIMITED):
        for code in codes_in(parts):
            census[code] += copies
        for *_, shape in groups:
            reacting[_active(shape, pattern.rule)] += copies
    return commonest_first(census), 0, reacting


def described(board: Pattern, found: Survey, limits: Limits) -> Iterator[Object]:
    for each in limits.watching(objects_in(found.parts, limits)):
        cycle, x, y = each
        code, motion = apgcode_of(cycle, limits), cycle.motion
        flight = motion.period, motion.displacement, motion.speed, motion.heading
        cells = pattern_of((x, y, cycle.shape), board)
        yield Object(cells, each.box_at(0)[:2], code, name_under(board.rule, code), *flight)
    for group in limits.watching(found.reacting):
        cells = pattern_of(group, board)
        yield Object(cells, box_of_board(cells)[:2], active=_active(group[2], board.rule))


def _active(shape: CellList, rule: Rule) -> tuple[str, int] | None:
    from hashlife.analysis._objects.active import active_object  # to keep start-up short

    return active_object(shape, rule)


def pattern_of(group: Group, board: Pattern) -> Pattern:
    """The group's cells, with the board's rule and generation."""
    return _at_the_origin(group[2], board.rule, board.generation).shift(*group[:2])


@lru_cache(maxsize=256)
def _at_the_origin(shape: CellList, rule: Rule, generation: int) -> Pattern:
    return painted(Pattern((), rule).replace(generation=generation), [(shape, 0, 0)])


def _on_a_grid(board: Pattern, grid: Grid, limits: Limits) -> Iterator[Object]:
    """Finds objects as on the plane, and keeps those that the edges leave unharmed."""
    require_few_enough_to_split(board)
    margin = min(_MARGIN_ON_A_TORUS, grid.width, grid.height)
    plane = unrolled(board, margin)
    rest = board = board.replace(name="", comments=())
    for each in described(plane, survey(plane, limits), limits):
        if each.period is None or not _is_within(grid, *each.position, 1, 1):
            continue
        cells = folded(each.pattern, board)
        if not cells <= rest:  # it is cut short by the margin, and overlaps another
            continue
        later = each.pattern.shift(*each.displacement or (0, 0))
        is_clear = _is_within(grid, *grown(box_of_board(each.pattern), each.period + 1))
        if is_clear or (
            cells.population == each.pattern.population
            and cells.advance(each.period, cancel=limits) == folded(later, cells)
        ):
            rest -= cells
            yield replace(each, pattern=cells)
    for cells in rest.components():
        if period := _period_in_place(cells, limits):
            yield Object(cells, box_of_board(cells)[:2], period=period, displacement=(0, 0))
        else:
            x, y = cells.cells()[0] if grid.wraps else (0, 0)  # a torus is rolled, so that it is in one piece
            shape = shape_of(pack(cells.shift(-x, -y).cells()))[2]
            yield Object(cells, box_of_board(cells)[:2], active=_active(shape, board.rule))


def _is_within(grid: Grid, x: int, y: int, width: int, height: int) -> bool:
    return 0 <= x - grid.box[0] <= grid.width - width and 0 <= y - grid.box[1] <= grid.height - height


def _period_in_place(cells: Pattern, cancel: Limits) -> int | None:
    """The period of something that needs the grid, such as a stripe round a torus."""
    beat = Law.of(cells).beat
    counts = enumerate(cells.populations(_LONGEST_PERIOD_AT_AN_EDGE, cancel=cancel))
    likely = (time for time, count in counts if time and not time % beat and count == cells.population)
    return next((time for time in likely if cells.advance(time, cancel=cancel) == cells), None)


publish("hashlife.analysis", Object, Ship)
