"""Turns, mirrors and shifts of the whole plane, and the one of them that brings a pattern to a standard."""

from typing import NamedTuple

from hashlife._cells import Cell
from hashlife._engine import algebra, measure
from hashlife._engine.store import Tree
from hashlife._orientations import ORIENTATIONS, Orientation, box_of_tree, least_of
from hashlife._pattern import Pattern


class Frame(NamedTuple):
    """A turn or a mirror image that keeps the corner of the cell (0, 0) in place, and then a shift."""

    way: Orientation
    dx: int = 0
    dy: int = 0

    @classmethod
    def of(cls, pattern: Pattern) -> "Frame":
        """It takes every shift, turn and mirror image of a pattern on the plane to the same cells."""
        tree = pattern._tree
        x, y, width, height = box_of_tree(tree)
        counter = measure.Counter(tree)

        def weight(way: Orientation) -> tuple[bool, int]:
            """Whether the image lies on its long side, and the cells in its top-left quarter."""
            right, bottom = (way.flip_y, way.flip_x) if way.swap else (way.flip_x, way.flip_y)
            left, top = x + right * (width // 2), y + bottom * (height // 2)
            lies = height >= width if way.swap else width >= height
            return lies, counter.population_in(left, top, -(-width // 2), -(-height // 2))

        def to_the_origin(way: Orientation) -> Frame:
            (left, top), (right, bottom) = cls(way).cell(x, y), cls(way).cell(x + width - 1, y + height - 1)
            return cls(way, -min(left, right), -min(top, bottom))

        # The weights spare a giant most of its images.
        weights = {way: weight(way) for way in ORIENTATIONS.values()}
        frames = [to_the_origin(way) for way in weights if weights[way] == max(weights.values())]
        if len(frames) == 1:
            return frames[0]
        images = [frame._tree(tree) for frame in frames]
        return frames[images.index(least_of(set(images)))]

    @property
    def inverse(self) -> "Frame":
        swap, flip_x, flip_y = self.way
        back = Orientation(swap, flip_y, flip_x) if swap else self.way
        return Frame(back, *Frame(back).vector(-self.dx, -self.dy))

    def vector(self, dx: int, dy: int) -> Cell:
        swap, flip_x, flip_y = self.way
        dx, dy = (dy, dx) if swap else (dx, dy)
        return -dx if flip_x else dx, -dy if flip_y else dy

    def cell(self, x: int, y: int) -> Cell:
        x, y = self.vector(x, y)
        return x - self.way.flip_x + self.dx, y - self.way.flip_y + self.dy

    def pattern(self, pattern: Pattern) -> Pattern:
        return pattern._with(self._tree(pattern._tree))

    def _tree(self, tree: Tree) -> Tree:
        return algebra.shift(algebra.reflect(tree, *self.way) if any(self.way) else tree, self.dx, self.dy)
