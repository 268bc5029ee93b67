"""The eight ways to turn and mirror a tree, and what follows from them: symmetry and a canonical form."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from hashlife._cells import Box, Cell, cells_of_tree
from hashlife._engine import algebra, measure
from hashlife._engine.store import Tree
from hashlife._grids import wrapped_shift
from hashlife._rule import Grid


class Orientation(NamedTuple):
    swap: bool
    flip_x: bool
    flip_y: bool


# The turns come first, so that a mirror image is used only where no turn will do.
ORIENTATIONS = {
    "as given": Orientation(False, False, False),
    "turned right": Orientation(True, True, False),
    "turned round": Orientation(False, True, True),
    "turned left": Orientation(True, False, True),
    "flipped in x": Orientation(False, True, False),
    "flipped in y": Orientation(False, False, True),
    "transposed": Orientation(True, False, False),
    "transposed and turned round": Orientation(True, True, True),
}


def box_of_tree(tree: Tree) -> Box:
    return measure.bounding_box(tree) or (0, 0, 0, 0)


def at_origin(tree: Tree) -> Tree:
    x, y, _, _ = box_of_tree(tree)
    return algebra.shift(tree, -x, -y)


def first_cell(tree: Tree) -> Cell:
    """The first live cell in reading order."""
    x, y, width, _ = box_of_tree(tree)
    return box_of_tree(algebra.crop(tree, x, y, width, 1))[:2]


def symmetry_of(tree: Tree) -> str:
    """Catagolue's name. Its digit counts the cells that the centre, or the mirror line, touches."""
    shape = at_origin(tree)
    _, _, width, height = box_of_tree(shape)
    _, quarter_turn, half_turn, _, flip_x, flip_y, *diagonals = (
        at_origin(algebra.reflect(shape, *way)) == shape for way in ORIENTATIONS.values()
    )
    across, down = 2 - width % 2, 2 - height % 2
    if not tree:
        return "D8_1"
    if quarter_turn:
        return f"{'D8' if flip_x else 'C4'}_{across * down}"
    if half_turn:
        return f"{'D4_+' if flip_x else 'D4_x' if any(diagonals) else 'C2_'}{across * down}"
    if flip_x or flip_y:
        return f"D2_+{across if flip_x else down}"
    return "D2_x" if any(diagonals) else "C1"


def canonical_form(tree: Tree, grid: Grid | None) -> tuple[Tree, Grid | None]:
    """The least image, at the origin or in the corner of the grid, which is laid on its long side."""
    if grid is None:
        return least_of(at_origin(algebra.reflect(tree, *way)) for way in ORIENTATIONS.values()), None
    lying = Grid(max(grid.width, grid.height), min(grid.width, grid.height), grid.wraps)
    images = [
        algebra.shift(at_origin(algebra.reflect(tree, *way)), *lying.box[:2])
        for way in ORIENTATIONS.values()
        if grid.width == grid.height or way.swap == (grid.width < grid.height)
    ]
    if grid.wraps and tree:
        images = [
            cut for image in set(images) for rows in _cuts(image, lying, 1) for cut in _cuts(rows, lying, 0)
        ]
    return least_of(images), lying


def least_of(trees: Iterable[Tree]) -> Tree:
    """The one that is alive where they first differ. The order is that of the cells, so it never varies."""

    def lesser(one: Tree, other: Tree) -> Tree:
        cell = first_cell(algebra.combine(one, "^", other))
        return one if algebra.crop(one, *cell, 1, 1) else other

    return reduce(lesser, trees)


def in_one_piece(tree: Tree, grid: Grid | None) -> Tree:
    """Unwraps a board that lies across a torus's edges, by cutting it at its widest gaps instead."""
    if grid is None or not grid.wraps:
        return tree
    for axis, size in enumerate(grid.box[2:]):
        x, y, width, height = box = box_of_tree(tree)
        if box[2 + axis] == size > 1:
            lines = sorted({cell[axis] for cell in cells_of_tree(tree)})
            gap, line = max((line - before, line) for before, line in pairwise(lines))
            far = algebra.crop(tree, x if axis else line, line if axis else y, width, height)
            wrapped = algebra.shift(far, -size * (1 - axis), -size * axis)
            tree = algebra.combine(algebra.combine(tree, "-", far), "|", wrapped) if gap > 1 else tree
    return tree


def _cuts(tree: Tree, torus: Grid, axis: int) -> Iterator[Tree]:
    """The board shifted along an axis to start after a widest gap. Which shifts depends only on its shape."""
    counts = Counter(cell[axis] for cell in cells_of_tree(tree))
    lines = sorted(counts)
    gaps = pairwise([lines[-1] - torus.box[2 + axis], *lines])
    profile = [(before - line, counts[line]) for before, line in gaps]
    widest = min(profile)
    starts = [at for at, entry in enumerate(profile) if entry == widest]
    least = min(profile[at:] + profile[:at] for at in starts)
    first = None
    for at in starts:
        if profile[at:] + profile[:at] == least:
            distance = torus.box[axis] - lines[at]
            cut = wrapped_shift(tree, torus, distance * (1 - axis), distance * axis)
            if cut == first:
                return
            first = first or cut
            yield cut
