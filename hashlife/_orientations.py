"""Turns and mirrors a tree as its rule allows, and what follows from that: symmetry and a canonical form."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import pairwise, product, starmap

from hashlife._cells import Box, Cell, cells_of_tree, tree_of_cells
from hashlife._engine import algebra, measure
from hashlife._engine.store import Tree
from hashlife._grids import wrapped_shift
from hashlife._rule import Grid, Rule
from hashlife._symmetries import (
    ORIENTATIONS,
    Orientation,
    is_hexagonal,
    orientations_of,
    square_orientations_of,
)

_LISTED_SIDE = 128  # of the squares that are sheared cell by cell


def box_of_tree(tree: Tree) -> Box:
    return measure.bounding_box(tree) or (0, 0, 0, 0)


def at_origin(tree: Tree) -> Tree:
    x, y, _, _ = box_of_tree(tree)
    return algebra.shift(tree, -x, -y)


def first_cell(tree: Tree) -> Cell:
    """The first live cell in reading order."""
    x, y, width, _ = box_of_tree(tree)
    return box_of_tree(algebra.crop(tree, x, y, width, 1))[:2]


def turned(tree: Tree, way: Orientation, dx: int = 0, dy: int = 0) -> Tree:
    """The image about the cell (0, 0), and then shifted."""
    if way.shears:
        return algebra.shift(_sheared(tree, way), dx, dy)
    _, flip_x, flip_y = way.reflection  # the tree mirrors about that cell's corner
    return algebra.shift(_reflected(tree, way), dx + flip_x, dy + flip_y)


def turned_to_origin(tree: Tree, way: Orientation) -> Tree:
    return at_origin(_sheared(tree, way) if way.shears else _reflected(tree, way))


def _reflected(tree: Tree, way: Orientation) -> Tree:
    return algebra.reflect(tree, *way.reflection) if any(way.reflection) else tree


def _sheared(tree: Tree, way: Orientation) -> Tree:
    """Quarters the tree down to small squares and joins their images, so a repeated square costs once."""
    left, top, *sides = box_of_tree(tree)
    whole, side = at_origin(tree), 1 << max(sides).bit_length()
    squares, levels = {whole}, []
    while side > _LISTED_SIDE:
        side //= 2
        levels.append({square: list(_quarters(square, side)) for square in squares})
        squares = {quarter for quarters in levels[-1].values() for _, quarter in quarters}
    images = {square: tree_of_cells(starmap(way.vector, cells_of_tree(square))) for square in squares}
    for level in reversed(levels):
        smaller, images = images, dict.fromkeys(level, Tree())
        for square, quarters in level.items():
            for corner, quarter in quarters:
                placed = algebra.shift(smaller[quarter], *way.vector(*corner))
                images[square] = algebra.combine(images[square], "|", placed)
    return algebra.shift(images[whole], *way.vector(left, top))


def _quarters(square: Tree, side: int) -> Iterator[tuple[Cell, Tree]]:
    for x, y in product((0, side), repeat=2):
        if quarter := algebra.crop(square, x, y, side, side):
            yield (x, y), algebra.shift(quarter, -x, -y)


def symmetry_of(tree: Tree, rule: Rule) -> str:
    """Catagolue's name. Its digit counts the cells that the centre, or the mirror line, touches."""
    shape = at_origin(tree) or tree_of_cells([(0, 0)])
    kept = [way for way in orientations_of(rule).values() if turned_to_origin(shape, way) == shape]
    return (_hexagonal_symmetry if is_hexagonal(rule) else _square_symmetry)(shape, kept)


def _square_symmetry(shape: Tree, kept: list[Orientation]) -> str:
    _, _, width, height = box_of_tree(shape)
    _, quarter_turn, half_turn, _, flip_x, flip_y, *diagonals = (way in kept for way in ORIENTATIONS.values())
    across, down = 2 - width % 2, 2 - height % 2
    if quarter_turn:
        return f"{'D8' if flip_x else 'C4'}_{across * down}"
    if half_turn:
        return f"{'D4_+' if flip_x else 'D4_x' if any(diagonals) else 'C2_'}{across * down}"
    if flip_x or flip_y:
        return f"D2_+{across if flip_x else down}"
    return "D2_x" if any(diagonals) else "C1"


def _hexagonal_symmetry(shape: Tree, kept: list[Orientation]) -> str:
    """An "o" marks a mirror that lies along a line of neighbours, and a 4 a centre between two cells."""
    _, _, width, height = box_of_tree(shape)
    turns, mirrors = [way for way in kept if not way.mirrors], [way for way in kept if way.mirrors]
    along = "o" * any(way.vector(*line) == line for way in mirrors for line in [(1, 0), (0, 1), (1, 1)])
    if len(turns) == 6:
        return "D12" if mirrors else "C6"
    if len(turns) == 3:
        # A third of a turn about any cell is that about (0, 0) and a shift whose x + y is a multiple of 3.
        centre = 3 if sum(box_of_tree(turned(shape, turns[1]))[:2]) % 3 else 1
        return f"D6_{centre}{along}" if mirrors else f"C3_{centre}"
    if len(turns) == 2:
        return f"{'D4_x' if mirrors else 'C2_'}{1 if width * height % 2 else 4}"
    return f"D2_x{along}" if mirrors else "C1"


def canonical_form(tree: Tree, rule: Rule) -> tuple[Tree, Grid | None]:
    """The least image, at the origin or in the corner of the grid, which lies on its long side if it may."""
    if (grid := rule.grid) is None:
        return least_of(turned_to_origin(tree, way) for way in orientations_of(rule).values()), None
    on_its_side = Grid(grid.height, grid.width, grid.wraps)
    grids = {way: on_its_side if way.reflection[0] else grid for way in square_orientations_of(rule)}
    lying = max(grids.values(), key=lambda grid: grid.width)
    images = [
        algebra.shift(turned_to_origin(tree, way), *lying.box[:2]) for way in grids if grids[way] == lying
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
