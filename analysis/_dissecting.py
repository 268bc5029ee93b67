"""`objects`, and what it returns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from hashlife import Cancelled, Pattern, Rule
from hashlife._internal import (
    CellList,
    Grid,
    box_of_board,
    folded,
    grown,
    require_few_enough_to_split,
    require_pattern,
    tiles_of_cells,
    tree_of,
    tree_of_tiles,
    unrolled,
    with_tree,
    without_grid,
)
from hashlife._support.hooks import CancelEvent
from hashlife.analysis._census import motion
from hashlife.analysis._census.apgcode import apgcode_of
from hashlife.analysis._census.names import name_under
from hashlife.analysis._census.objects import commonest_first, objects_in
from hashlife.analysis._census.survey import Reacting, Survey, survey
from hashlife.analysis._proof.parts import Placed

_MARGIN_ON_A_TORUS = 64
_LONGEST_PERIOD_AT_AN_EDGE = 32


@dataclass(frozen=True)
class Object:
    """Something on the board. If it is still reacting, all but its pattern and position are None."""

    pattern: Pattern = field(repr=False)
    position: tuple[int, int]  # the top-left of its bounding box
    apgcode: str | None = None
    name: str | None = None
    period: int | None = None
    displacement: tuple[int, int] | None = None
    speed: str | None = None
    heading: str | None = None


def objects(pattern: Pattern, *, cancel: CancelEvent | None = None) -> list[Object]:
    """What is on the board now, in reading order: each thing that repeats alone, and each that is reacting.

    Every live cell is in exactly one. Raises `Cancelled` once `cancel` is set.
    """
    require_pattern(pattern)
    board = pattern.replace(name="", comments=())
    if board.rule.grid:
        found = _on_a_grid(board, board.rule.grid, cancel)
    else:
        found = described(board, survey(board, cancel), cancel)
    return sorted(found, key=lambda each: each.position[::-1])


def census_of(pattern: Pattern) -> tuple[dict[str, int], int, int]:
    """How many things have each apgcode, how many repeat only on the grid, and how many are reacting."""
    if pattern.rule.grid:
        found = objects(pattern)
        counts = Counter(each.apgcode for each in found if each.apgcode)
        reacting = sum(each.period is None for each in found)
        return commonest_first(counts), len(found) - counts.total() - reacting, reacting
    parts, clusters = survey(pattern, None)
    counts = Counter(apgcode_of(each.cycle) for part in parts for each in objects_in(part))
    return commonest_first(counts), 0, len(clusters)


def described(board: Pattern, found: Survey, cancel: CancelEvent | None) -> Iterator[Object]:
    placed: list[Placed | Reacting] = [each for part in found.parts for each in objects_in(part)]
    for each in placed + found.reacting:
        if cancel is not None and cancel.is_set():
            raise Cancelled("cancelled")
        shape = _as_pattern(each.cycle.shape if isinstance(each, Placed) else each.shape, board.rule)
        cells = with_tree(board, tree_of(shape)).shift(each.x, each.y)
        position = each.x + box_of_board(shape)[0], each.y
        if not isinstance(each, Placed):
            yield Object(cells, position)
            continue
        code, period, dx, dy = apgcode_of(each.cycle), each.cycle.period, each.cycle.dx, each.cycle.dy
        flight = (motion.speed(dx, dy, period), motion.heading(dx, dy)) if dx or dy else (None, None)
        yield Object(cells, position, code, name_under(board.rule, code), period, (dx, dy), *flight)


@lru_cache(maxsize=256)
def _as_pattern(shape: CellList, rule: Rule) -> Pattern:
    return with_tree(Pattern((), rule), tree_of_tiles(tiles_of_cells(shape)))


def _on_a_grid(board: Pattern, grid: Grid, cancel: CancelEvent | None) -> Iterator[Object]:
    """Finds objects as on the plane, and keeps those that the edges leave unharmed."""
    require_few_enough_to_split(board)
    margin = min(_MARGIN_ON_A_TORUS, grid.width, grid.height)
    plane = with_tree(board.replace(rule=without_grid(board.rule)), unrolled(tree_of(board), grid, margin))
    rest = board
    for each in described(plane, survey(plane, cancel), cancel):
        if each.period is None or not _is_within(grid, *each.position, 1, 1):
            continue
        cells = with_tree(board, folded(tree_of(each.pattern), grid))
        if not cells <= rest:  # it is cut short by the margin, and overlaps another
            continue
        if _is_within(grid, *grown(box_of_board(each.pattern), each.period + 1)) or (
            cells.population == each.pattern.population and _repeats_on_the_grid(each, cells, grid, cancel)
        ):
            rest -= cells
            yield replace(each, pattern=cells)
    for cells in rest.components():
        period = _period_in_place(cells, cancel)
        yield Object(cells, box_of_board(cells)[:2], period=period, displacement=(0, 0) if period else None)


def _is_within(grid: Grid, x: int, y: int, width: int, height: int) -> bool:
    return 0 <= x - grid.box[0] <= grid.width - width and 0 <= y - grid.box[1] <= grid.height - height


def _repeats_on_the_grid(each: Object, cells: Pattern, grid: Grid, cancel: CancelEvent | None) -> bool:
    assert each.period and each.displacement
    expected = folded(tree_of(each.pattern.shift(*each.displacement)), grid)
    return tree_of(cells.advance(each.period, cancel=cancel)) == expected


def _period_in_place(cells: Pattern, cancel: CancelEvent | None) -> int | None:
    """The period of something that needs the grid, such as a stripe round a torus."""
    counts = enumerate(cells.populations(_LONGEST_PERIOD_AT_AN_EDGE, cancel=cancel))
    likely = (time for time, count in counts if time and count == cells.population)
    return next((time for time in likely if cells.advance(time, cancel=cancel) == cells), None)
