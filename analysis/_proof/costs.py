"""What work on a board will cost, known from the board alone before the work is done."""

from hashlife import Pattern
from hashlife._internal import (
    STRIDE,
    Tiles,
    Tree,
    distinct_leaves,
    sectors_of,
    signature,
    tree_of,
    unshared_squares,
)
from hashlife.analysis._proof.budget import Budget, OutOfBudget

_CHEAP_TO_FLATTEN = 200_000  # cells times levels
_DEEPEST_IN_C = 60  # flattening deeper trees keeps Python's integers for each square
_WORK_A_DEEP_SQUARE = 8
_LARGEST_BURST = 2000  # cells; any methuselah may treble below this
_EXPLOSION = 32


def activity(board: Pattern, budget: Budget) -> int:
    """About how many tiles hashlife must compute for each stride of the next jump."""
    return distinct_leaves(_changes(board, budget))


def repetition(board: Pattern, budget: Budget) -> int:
    """The mean number of places at which each distinct square of the board's changes stands."""
    changes = _changes(board, budget)
    return max(1, unshared_squares(changes) // (signature(changes)[1] + 1))


def _changes(board: Pattern, budget: Budget) -> Tree:
    return tree_of(board ^ board.advance(STRIDE, cancel=budget))


def explosion_factor(earlier_population: int, population: int) -> int:
    """How much dearer than it looks work is on a board that has come to this in half its time.

    An explosion goes on spreading during the work, and hashlife finds nothing in it twice.
    """
    return _EXPLOSION if population > max(3 * earlier_population, _LARGEST_BURST) else 1


def flattened(board: Pattern, budget: Budget) -> list[tuple[int, int, Tiles]]:
    """The board's sectors, paid for first: a small tree can stand for very many tiles."""
    tree = tree_of(board)
    if board.population > budget.largest_board:
        raise OutOfBudget("size")
    if board.population * tree.level > _CHEAP_TO_FLATTEN:
        work = unshared_squares(tree) * (_WORK_A_DEEP_SQUARE if tree.level > _DEEPEST_IN_C else 1)
        # No timeout can stop the flattening itself, so one that is larger than any allowance is not begun.
        if work > budget.allowance:
            raise OutOfBudget("size")
        budget.spend(work)
    return sectors_of(tree)
