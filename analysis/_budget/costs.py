"""What work costs, known from the board alone before the work is done."""

from hashlife import Pattern
from hashlife._internal import (
    Tiles,
    depth_of,
    sectors_of,
    unshared_squares,
)
from hashlife.analysis._budget.limits import Meter, OutOfBudget

# A whole board
LOOK, LOOK_A_LEVEL = 6000, 20  # for its parts
SIGNATURE, SIGNATURE_A_LEVEL, SQUARE = 200, 20, 1  # or a count of its cells
COMPARISON_A_LEVEL = 200
RESULT = 2  # of hashlife
JUMP, CROP, PEEL = 1000, 400, 1000
DEEP_SQUARE = 8  # flattened, in a tree so deep that its places are Python's integers
# The tile stepper
STEP, STEPPED_TILE, COUNTED_TILE, ENVELOPE_TILE, FIELD_TILE = 4, 2, 4, 8, 4
CELLS_A_UNIT = 16  # that are listed or compared
# Parts
GROUP, BOX, LANE, NEIGHBOUR, ENCOUNTER = 60, 6, 3, 10, 20
CLOSENESS, BRUSH, CROWDED_PAIR, PART_STEPPED = 8, 3, 25, 20
# The geometry of growth
PAIR_OF_LINES, PAIR_OF_CORNERS, CELL_ALONG_A_SIDE = 10, 200, 4

_CHEAP_TO_FLATTEN = 200_000  # cells times levels
_DEEPEST_IN_C = 60
_LARGEST_BURST = 2000  # cells; any methuselah may treble below this
_EXPLOSION = 32


def explosion_factor(earlier_population: int, population: int) -> int:
    """How much dearer than it looks work is on a board that has come to this in half its time.

    An explosion goes on spreading during the work, and hashlife finds nothing in it twice.
    """
    return _EXPLOSION if population > max(3 * earlier_population, _LARGEST_BURST) else 1


def flattened(board: Pattern, meter: Meter) -> list[tuple[int, int, Tiles]]:
    pay_to_flatten(board, meter)
    return sectors_of(board)


def pay_to_flatten(board: Pattern, meter: Meter) -> None:
    """A small tree can stand for very many tiles."""
    if board.population > meter.limits.largest_board:
        raise OutOfBudget("size")
    if board.population * depth_of(board) > _CHEAP_TO_FLATTEN:
        work = unshared_squares(board) * (DEEP_SQUARE if depth_of(board) > _DEEPEST_IN_C else 1)
        # No timeout can stop the flattening itself, so one that is larger than any allowance is not begun.
        if work > meter.allowance:
            raise OutOfBudget("size")
        meter.spend(work)
