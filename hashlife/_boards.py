"""What the packages above the core ask of a pattern's tree, so that they never hold one."""

from collections import defaultdict
from collections.abc import Iterable

from hashlife import _formats, _grids, _rule, _stepping
from hashlife._cells import Box, Cell, CellList, sector_origin, tree_of_sectors
from hashlife._engine import flatten, measure, shapes
from hashlife._engine import signature as sums
from hashlife._engine.tiles import Tiles
from hashlife._formats.node_writer import write_nodes
from hashlife._pattern import Pattern
from hashlife._rule import Rule

_EVERYWHERE = -(1 << 62), -(1 << 62), 1 << 62, 1 << 62


def box_of_board(board: Pattern) -> Box:
    """The bounding box, which for an empty pattern has no size."""
    return board.bounding_box or (0, 0, 0, 0)


def rasterise(board: Pattern, box: Box, scale: int = 0) -> bytearray:
    """A byte for each pixel of the box, by rows: 1 if any of its 2^scale × 2^scale cells lives."""
    return measure.rasterise(board._tree, *box, scale)


def cell_counter(board: Pattern) -> measure.Counter:
    """It remembers what it has counted, for many questions about one board."""
    return measure.Counter(board._tree)


# The tree's size, by which work is priced


def depth_of(board: Pattern) -> int:
    return board._tree.level


def unshared_squares(board: Pattern) -> int:
    return sums.unshared_squares(board._tree)


def signature(board: Pattern) -> tuple[int, int]:
    """A hash of the cells that ignores their position, and the number of distinct squares."""
    return sums.signature(board._tree)


# To and from flat cells


def sectors_of(board: Pattern) -> list[tuple[int, int, Tiles]]:
    """The tiles, each set after its origin. A grid has one set, with its corner at the origin."""
    if grid := board.rule.grid:
        return [(*grid.box[:2], _stepping.tiles_on(grid, board._tree))]
    return flatten.sectors_of(board._tree)


def painted(like: Pattern, pieces: Iterable[tuple[CellList, int, int]]) -> Pattern:
    """The union of some cells, each list moved so far, with all the other details of `like`."""
    sectors: defaultdict[Cell, Tiles] = defaultdict(Tiles)
    for cells, x, y in pieces:
        left, top = sector_origin(x), sector_origin(y)
        sectors[left, top].paint(cells, x - left, y - top)
    return like._with(tree_of_sectors((x, y, tiles) for (x, y), tiles in sectors.items()))


def rle_body(board: Pattern) -> str:
    """The runs alone, on one line, from the bounding box's top-left."""
    return _formats.rle_body(board._tree)


def macrocell_nodes(board: Pattern) -> list[str]:
    """The tree as a macrocell file lists it. Its root is centred on the corner of the cell (0, 0)."""
    text: list[bytes] = []
    write_nodes(board._tree, text.append)
    return b"".join(text).decode().splitlines()


# Grids and rules


def without_grid(rule: Rule) -> Rule:
    return rule._on(None)


def unrolled(board: Pattern, margin: int) -> Pattern:
    """The board on the plane, and round a torus a margin of the copies with which it tiles the plane."""
    grid = board.rule.grid
    return (
        board._with(_grids.unrolled(board._tree, grid, margin), without_grid(board.rule)) if grid else board
    )


def folded(cells: Pattern, like: Pattern) -> Pattern:
    """Cells of the plane, wrapped on to the torus of `like`. They may lie outside a bounded plane."""
    return like._with(_grids.folded(cells._tree, like.rule.grid))


def rule_range(phases: Iterable[Pattern]) -> tuple[Rule, Rule]:
    """The least and the greatest rule that step each of these boards as their own does."""
    seen: set[int] = set()
    for board in phases:
        grid, background = board.rule.grid, 511 * board.rule._background(board.generation)
        for left, top, tiles in sectors_of(unrolled(board, 1)):
            x, y, width, height = grid.box if grid else (0, 0, 0, 0)
            bounds = (x - left, y - top, x - left + width, y - top + height) if grid else _EVERYWHERE
            seen.update(cells ^ background for cells in shapes.neighbourhoods(tiles, *bounds))
    return _rule.rule_range(board.rule, seen)
