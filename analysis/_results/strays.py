"""Takes the ash and ships that have nothing to do with it out of a growing pattern."""

from functools import cache

from hashlife import Pattern
from hashlife._internal import CellList, Law, sectors_of, unpack
from hashlife.analysis._budget.limits import Limits, Meter
from hashlife.analysis._growth.form import Form
from hashlife.analysis._growth.geometry import Corner, minus, times
from hashlife.analysis._objects.listing import pattern_of
from hashlife.analysis._proof.splitting import Group, groups_after

_LAPS_CHECKED = 3


def early_lap(form: Form, limits: Limits) -> int:
    """A low lap number whose board grows as the form says. Far ash can make the proved one enormous."""
    number = 2
    while number < form.lap_number:
        limits.check()
        board = form.board(number)
        for later in range(number + 1, number + 1 + _LAPS_CHECKED):
            if not form.matches(board := board.advance(form.lap, cancel=limits), later):
                break
        else:
            return number
        number *= 2
    return form.lap_number


def groups_after_a_lap(form: Form, lap_number: int, limits: Limits) -> list[Group]:
    board = form.board(lap_number)
    return groups_after(sectors_of(board), Law.of(board), form.lap, Meter(limits))


def without_strays(form: Form, lap_number: int, limits: Limits) -> Form:
    """The form, less each group of a corner's cells that meets no other and travels with it by itself."""

    @cache
    def travels(shape: CellList, corner: Corner) -> bool:
        alone = pattern_of((0, 0, shape), form.pieces[0].cells)
        return alone.advance(form.lap, cancel=limits) == alone.shift(*corner)

    groups, pieces = groups_after_a_lap(form, lap_number, limits), []
    for piece in form.pieces:
        if len(piece.corners) == 1:
            [corner], strays = piece.corners, set[tuple[int, int]]()
            point, moved = set(form.point(corner).cells()), times(corner, lap_number + 1)
            for x, y, shape in limits.watching(group for group in groups if minus(group[:2], moved) in point):
                cells = {minus((x + dx, y + dy), moved) for dx, dy in unpack(shape)}
                if cells <= point and travels(shape, corner):
                    strays |= cells
            piece = piece._replace(cells=piece.cells - Pattern(strays, piece.cells.rule))
        pieces += [piece] if piece.cells else []
    return form._replace(pieces=tuple(pieces))
