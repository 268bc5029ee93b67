"""What the packages above the core ask about a pattern's marks."""

from hashlife import _marks
from hashlife._cells import Box
from hashlife._engine import algebra
from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._formats.writing import loss_of_marks
from hashlife._marks import HISTORY_STATES, Marks, States, how_to_drop, marked_rule
from hashlife._pattern import Pattern, require_pattern
from hashlife._rule import Rule
from hashlife._support.hooks import CancelEvent


def is_marked(board: Pattern) -> bool:
    return board._marks is not None


def unmarked(board: Pattern) -> Pattern:
    require_pattern(board)
    return board._marked(None)


def has_walls(board: Pattern) -> bool:
    return bool(board._marks and board._marks.walls)


def has_further_states(board: Pattern) -> bool:
    return bool(board._marks and board._marks.has_further_states)


def without_further_states(board: Pattern) -> Pattern:
    """The board as a run would take it, which then has nothing to warn of."""
    if board._marks and board._marks.has_further_states:
        return board._marked(Marks(board._marks.states()[:HISTORY_STATES]))
    return board


def for_proving(board: Pattern) -> Pattern:
    """The live cells alone, as nothing that is proved depends on marks. Walls would change their fate."""
    live = unmarked(board)
    if has_walls(board):
        raise PatternError(
            f"nothing can be proved of a board with walls (state 6): {how_to_drop(board.rule)}"
        )
    return live


def worked_out_marks(board: Pattern, cancel: CancelEvent | None = None) -> States | str | None:
    """A value that is equal for equal marks. It is a text, which gives the cause, if they cannot be had."""
    return board._marks.worked_out(cancel) if board._marks else None


def why_marks_are_lost(board: Pattern, format: str) -> str | None:
    return loss_of_marks(board._document(), format)


def footprint(board: Pattern) -> Pattern:
    """The cells that are alive, or have any mark that can be had."""
    states = worked_out_marks(board)
    return board._piece(_marks.union(board._tree, *states)) if isinstance(states, tuple) else unmarked(board)


def rule_as_stated(board: Pattern, rule: Rule | None = None) -> str:
    """The board's rule, or another, as the text that keeps its marks."""
    return marked_rule(rule or board.rule) if board._marks else str(rule or board.rule)


def filled(like: Pattern, box: Box) -> Pattern:
    """Every cell of a box."""
    square: Tree = algebra.full_square(max(*box[2:], 32).bit_length() + 1)
    return like._piece(algebra.shift(algebra.crop(square, 0, 0, *box[2:]), *box[:2]))
