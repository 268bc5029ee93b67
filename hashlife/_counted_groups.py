"""Counts the groups of cells on a board that stay apart for a time, doing each distinct square once.

A round takes out the groups whose envelopes lie well inside the squares of a grid. The next round has larger
squares in other places, until nothing is left.
"""

from collections import Counter
from functools import cache

from hashlife._cells import CellList, tiles_of_cells
from hashlife._engine import algebra, flatten
from hashlife._engine.runs import Runs
from hashlife._engine.store import Tree
from hashlife._envelope import envelope_of
from hashlife._pattern import Pattern

_FIRST_LEVEL = 8
_Square = tuple[Tree, Tree]  # some cells and their envelope, centred on the origin


def counted_groups(board: Pattern, generations: int) -> Counter[CellList]:
    """The shapes that `groups_along` the envelope would list. It recurses through the tree's levels."""
    rest = board._tree, envelope_of(board._tree, board.rule, board.generation, generations, None)
    groups, level = Counter[CellList](), _FIRST_LEVEL
    while rest[0]:
        found, rest = _round(rest, level)
        groups.update(found)
        level += 1
        rest = _shifted(rest, offset := (1 << level) // 3 & -32, offset)
    return groups


def _round(whole: _Square, lowest: int) -> tuple[Counter[CellList], _Square]:
    @cache
    def taken_from(square: _Square, level: int) -> tuple[Counter[CellList], _Square]:
        if not square[0]:
            return Counter(), square
        if level == lowest:
            return _inner_groups(square, 1 << level)
        groups, cells, envelope, half = Counter[CellList](), Tree(), Tree(), 1 << level - 1
        for x, y in ((-half, -half), (0, -half), (-half, 0), (0, 0)):
            quarter = algebra.crop(square[0], x, y, half, half), algebra.crop(square[1], x, y, half, half)
            if quarter[1]:
                found, rest = taken_from(_shifted(quarter, -x - half // 2, -y - half // 2), level - 1)
                groups.update(found)
                rest = _shifted(rest, x + half // 2, y + half // 2)
                cells, envelope = (
                    algebra.combine(cells, "|", rest[0]),
                    algebra.combine(envelope, "|", rest[1]),
                )
        return groups, (cells, envelope)

    return taken_from(whole, max(whole[1].level, lowest))


def _inner_groups(square: _Square, side: int) -> tuple[Counter[CellList], _Square]:
    """Whatever may go on outside is linked to a frame round the square, whose corner is the first cell."""
    full, edge = algebra.full_square(side.bit_length()), -side // 2
    corner = algebra.crop(full, edge - 1, edge - 1, 1, 1)
    frame = algebra.combine(
        algebra.crop(full, edge - 1, edge - 1, side + 2, side + 2),
        "-",
        algebra.crop(full, edge, edge, side, side),
    )
    runs = Runs(flatten.tiles_of(algebra.combine(square[1], "|", frame)))
    (*_, outer), *inner = runs.groups(flatten.tiles_of(algebra.combine(square[0], "|", corner)).cells())
    if not inner:
        return Counter(), square
    cells = algebra.shift(flatten.tree_of(tiles_of_cells(outer)), edge - 1, edge - 1)
    rest = (
        algebra.combine(cells, "-", frame),
        algebra.combine(flatten.tree_of(runs.first_cluster()), "-", frame),
    )
    return Counter(shape for *_, shape in inner), rest


def _shifted(square: _Square, dx: int, dy: int) -> _Square:
    return algebra.shift(square[0], dx, dy), algebra.shift(square[1], dx, dy)
