"""Splits a board into the sets of cells that lie near each other."""

from bisect import bisect_left
from collections import defaultdict

from hashlife._cells import Cell, cells_of_tree, tiles_of_cells, tree_of_cells
from hashlife._engine import algebra, flatten, shapes
from hashlife._engine.store import Tree
from hashlife._rule import Grid

MOST_CELLS_SPLIT = 10**7


def components_of(tree: Tree, grid: Grid | None, distance: int) -> list[Tree]:
    """In the reading order of their first cells."""
    torus = grid if grid and grid.wraps else None
    if distance != 2 or torus:
        return list(map(tree_of_cells, joined(cells_of_tree(tree), torus, distance)))
    clusters = sorted(
        (top + y, left + x, shape)
        for left, top, tiles in flatten.sectors_of(tree)
        for x, y, shape in shapes.clusters(tiles.cells())
    )
    trees = {shape: flatten.tree_of(tiles_of_cells(shape)) for shape in {shape for *_, shape in clusters}}
    return [algebra.shift(trees[shape], x, y) for y, x, shape in clusters]


def joined(cells: list[Cell], torus: Grid | None, distance: int) -> list[list[Cell]]:
    """Sweeps down the rows. Of the cells within reach above, those on one side are joined already."""
    places = [(y, x, number) for number, (x, y) in enumerate(cells)]
    if torus:
        left, top, width, height = torus.box
        places += [(y, x + width, number) for y, x, number in places if x - left < distance]
        places += [(y + height, x, number) for y, x, number in places if y - top < distance]
        places.sort()
    parents = list(range(len(cells)))

    def root_of(number: int) -> int:
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    in_reach: list[tuple[int, int, int]] = []
    oldest = 0
    for y, x, number in places:
        while (old := places[oldest])[0] < y - distance:
            del in_reach[bisect_left(in_reach, (old[1], old[0]))]
            oldest += 1
        at = bisect_left(in_reach, (x, y))
        for other_x, _, other in in_reach[max(at - 1, 0) : at + 1]:
            if abs(other_x - x) <= distance:
                parents[root_of(number)] = root_of(other)
        in_reach.insert(at, (x, y, number))
    groups = defaultdict(list)
    for number, cell in enumerate(cells):
        groups[root_of(number)].append(cell)
    return list(groups.values())
