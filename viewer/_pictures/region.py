"""Chooses the rectangle of cells that a picture must show."""

from collections.abc import Iterable, Sequence

from hashlife import Pattern
from hashlife._internal import Box, enclosing, footprint, grown, unmarked
from hashlife.analysis import settle
from hashlife.viewer._scene.marks import Layers

# Analysis only improves the picture, so it gets little time, and none on a board too full to finish.
MOST_CELLS_ANALYSED = 250_000
EFFORT = 0.1
_EMPTY_BOX = (-4, -2, 9, 5)

_GENERATIONS_TO_SEPARATE = 512
_LARGEST_GRID_SHOWN_WHOLE = 512
_MOST_WIDENINGS = 12


def bounds_of(boards: Iterable[Pattern]) -> Box:
    return enclosing([box for board in boards if (box := board.bounding_box)] or [_EMPTY_BOX])


def box_to_show(boards: Sequence[Pattern], region: Box | str) -> Box:
    if not isinstance(region, str):
        return region
    grid = boards[0].rule.grid
    ash = _ash_of(boards[-1]) if region == "auto" and grid is None else None
    if ash and (box := _box_round_ash(ash, boards)):
        marks = Layers.of(boards[0])
        return enclosing([box, (marks and marks.fixed_bounds) or box])
    cells = bounds_of(map(footprint, boards))
    if grid and max(grid.width, grid.height) <= max(_LARGEST_GRID_SHOWN_WHOLE, 2 * max(cells[2:])):
        return grid.box
    return cells


def _ash_of(board: Pattern) -> Pattern | None:
    """The board's ash, or None unless the board is proved to have settled already."""
    if not 0 < board.population <= MOST_CELLS_ANALYSED:
        return None
    found = settle(unmarked(board), limit=board.generation + _GENERATIONS_TO_SEPARATE, effort=EFFORT)
    return found.ash if found.generation == board.generation else None


def _box_round_ash(ash: Pattern, boards: Sequence[Pattern]) -> Box | None:
    """The ash's box, widened until no earlier board has much more than the ships outside it."""
    box, ships = bounds_of([ash]), boards[-1].population - ash.population
    if len(boards) == 1:
        return box
    if not _ash_of(boards[0]):
        box = bounds_of([ash, boards[0]])
    for board in boards:
        for _ in range(_MOST_WIDENINGS):
            if board.population - board.population_in(*box) <= ships * 3 // 2:  # phases differ in size
                break
            nearby = board.crop(*grown(box, 2 + max(box[2:]) // 8))
            box = enclosing([box, nearby.bounding_box or box])
        else:
            return None
    return box
