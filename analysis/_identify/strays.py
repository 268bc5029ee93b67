"""Takes the ash and ships that have nothing to do with it out of a growing pattern."""

from collections import defaultdict
from collections.abc import Iterator

from hashlife import Pattern
from hashlife._internal import (
    groups_along,
    sectors_of,
    stepper_for,
    tiles_of_cells,
    tree_of,
    tree_of_tiles,
    with_tree,
)
from hashlife._support.hooks import CancelEvent
from hashlife.analysis._growth.form import Form
from hashlife.analysis._growth.geometry import Corner, times

_LAPS_CHECKED = 3


def early_lap(form: Form, cancel: CancelEvent | None) -> int:
    """A low lap number whose board grows as the form says. Far ash can make the proved one enormous."""
    number = 2
    while number < form.lap_number:
        board = form.board(number)
        for later in range(number + 1, number + 1 + _LAPS_CHECKED):
            if not form.matches(board := board.advance(form.lap, cancel=cancel), later):
                break
        else:
            return number
        number *= 2
    return form.lap_number


def without_strays(form: Form, lap_number: int, cancel: CancelEvent | None) -> Form:
    """The form, less each group of a corner's cells that meets no other and travels with it by itself."""
    points = {
        piece.corners[0]: form.point(piece.corners[0]) for piece in form.pieces if len(piece.corners) == 1
    }
    strays: defaultdict[Corner, list[Pattern]] = defaultdict(list)
    for group in groups_after_a_lap(form.board(lap_number), form.lap, cancel):
        for corner, point in points.items():
            at_lap_0 = group.shift(*times(corner, -lap_number - 1))
            if at_lap_0 <= point and group.advance(form.lap, cancel=cancel) == group.shift(*corner):
                strays[corner].append(at_lap_0)
    pieces = []
    for piece in form.pieces:
        for stray in strays[piece.corners[0]] if len(piece.corners) == 1 else ():
            piece = piece._replace(cells=piece.cells - stray)
        pieces += [piece] if piece.cells else []
    return form._replace(pieces=tuple(pieces))


def groups_after_a_lap(board: Pattern, lap: int, cancel: CancelEvent | None) -> Iterator[Pattern]:
    for left, top, tiles in sectors_of(tree_of(board)):
        stepper = stepper_for(tiles, board.rule, keep_envelope=True)
        stepper.run(lap, cancel)
        for x, y, cells in groups_along(tiles.cells(), stepper.envelope.cells()):
            yield with_tree(board, tree_of_tiles(tiles_of_cells(cells))).shift(left + x, top + y)
