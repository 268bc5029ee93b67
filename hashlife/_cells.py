"""Boxes and lists of cells, and the conversions between trees and lists or arrays."""

from __future__ import annotations

import operator
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NewType, TypeAlias

from hashlife._engine import algebra, flatten, measure
from hashlife._engine.store import Tree
from hashlife._engine.tiles import Tiles
from hashlife._errors import PatternError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Cell: TypeAlias = tuple[int, int]
Box: TypeAlias = tuple[int, int, int, int]  # x, y, width and height
CellList = NewType("CellList", bytes)  # 64-bit x and y for each cell, in reading order

MAX_LISTED_CELLS = 10**8
_SECTOR_BITS = 56


def grown(box: Box, margin: int) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + 2 * margin, box[3] + 2 * margin


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*((x, y, x + w, y + h) for x, y, w, h in boxes), strict=True)
    left, top = min(lefts), min(tops)
    return left, top, max(rights) - left, max(bottoms) - top


def cell_count(cells: CellList) -> int:
    return len(cells) // 16


def population_of(tree: Tree) -> int:
    return measure.Counter(tree).population()


def pack(cells: Iterable[Cell]) -> CellList:
    return CellList(array("q", [number for cell in cells for number in cell]).tobytes())


def unpack(cells: CellList) -> Iterator[Cell]:
    numbers = memoryview(cells).cast("q")
    return zip(numbers[::2], numbers[1::2], strict=True)


def sector_origin(number: int) -> int:
    """A nearby origin from which a coordinate fits the tiles. It is 0 for all ordinary ones."""
    return (number + (1 << (_SECTOR_BITS - 1))) >> _SECTOR_BITS << _SECTOR_BITS


def tree_of_sectors(sectors: Iterable[tuple[int, int, Tiles]]) -> Tree:
    tree = Tree()
    for x, y, tiles in sectors:
        placed = algebra.shift(flatten.tree_of(tiles), x, y)
        tree = algebra.combine(tree, "|", placed) if tree else placed
    return tree


def tree_of_cells(cells: Iterable[Any]) -> Tree:
    sectors: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for cell in cells:
        try:
            x, y = map(operator.index, cell)
        except (TypeError, ValueError):
            raise PatternError(f"a cell is a pair of integers, not {ascii(cell)[:60]}") from None
        left, top = sector_origin(x), sector_origin(y)
        sectors[left, top].append((x - left, y - top))
    return tree_of_sectors((x, y, tiles_of_cells(pack(near))) for (x, y), near in sectors.items())


def tiles_of_cells(cells: CellList) -> Tiles:
    tiles = Tiles()
    tiles.paint(cells)
    return tiles


def cells_of_tree(tree: Tree) -> list[Cell]:
    sectors = flatten.sectors_of(tree)
    if len(sectors) == 1 and sectors[0][:2] == (0, 0):
        return list(unpack(sectors[0][2].cells()))
    cells = [(left + x, top + y) for left, top, tiles in sectors for x, y in unpack(tiles.cells())]
    return sorted(cells, key=operator.itemgetter(1, 0))


def tree_of_array(cells: ArrayLike) -> Tree:
    import numpy as np

    alive = np.asarray(cells)
    if alive.ndim != 2 or alive.dtype.kind not in "biuf":
        raise PatternError(f"expected a 2-dimensional array of numbers, not {alive.dtype} {alive.shape}")
    packed = np.packbits(alive != 0, axis=1, bitorder="little")
    tiles = Tiles()
    tiles.paint_bitmap(packed.tobytes(), packed.shape[1])
    return flatten.tree_of(tiles)
