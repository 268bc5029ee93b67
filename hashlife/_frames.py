"""Turns, mirrors and shifts of the whole plane, and the one of them that brings a pattern to a standard."""

from typing import NamedTuple

from hashlife._cells import Cell
from hashlife._engine import measure
from hashlife._engine.store import Tree
from hashlife._orientations import box_of_tree, least_of, turned
from hashlife._pattern import Pattern
from hashlife._symmetries import Orientation, orientations_of, square_orientations_of


class Frame(NamedTuple):
    """A turn or a mirror image about the cell (0, 0), and then a shift."""

    way: Orientation
    dx: int = 0
    dy: int = 0

    @classmethod
    def of(cls, pattern: Pattern, may_shear: bool = False) -> "Frame":
        """It takes every shift and allowed image of a pattern on the plane to the same cells.

        A proof measures distances on the square grid, so its frame may not shear.
        """
        rule = pattern.rule
        ways = list(orientations_of(rule).values()) if may_shear else square_orientations_of(rule)
        if any(way.shears for way in ways):
            corners = {way: box_of_tree(turned(pattern._tree, way))[:2] for way in ways}
            return cls._least([cls(way, -x, -y) for way, (x, y) in corners.items()], pattern._tree)
        tree = pattern._tree
        x, y, width, height = box_of_tree(tree)
        counter = measure.Counter(tree)

        def weight(way: Orientation) -> tuple[bool, int]:
            """Whether the image lies on its long side, and the cells in its top-left quarter."""
            swap, *flips = way.reflection
            right, bottom = reversed(flips) if swap else flips
            left, top = x + right * (width // 2), y + bottom * (height // 2)
            lies = height >= width if swap else width >= height
            return lies, counter.population_in(left, top, -(-width // 2), -(-height // 2))

        def to_the_origin(way: Orientation) -> Frame:
            (left, top), (right, bottom) = way.vector(x, y), way.vector(x + width - 1, y + height - 1)
            return cls(way, -min(left, right), -min(top, bottom))

        # The weights spare a giant most of its images.
        weights = {way: weight(way) for way in ways}
        return cls._least([to_the_origin(way) for way in ways if weights[way] == max(weights.values())], tree)

    @staticmethod
    def _least(frames: list["Frame"], tree: Tree) -> "Frame":
        if len(frames) == 1:
            return frames[0]
        images = [frame._tree(tree) for frame in frames]
        return frames[images.index(least_of(set(images)))]

    @property
    def inverse(self) -> "Frame":
        back = self.way.inverse
        return Frame(back, *back.vector(-self.dx, -self.dy))

    def vector(self, dx: int, dy: int) -> Cell:
        return self.way.vector(dx, dy)

    def cell(self, x: int, y: int) -> Cell:
        x, y = self.way.vector(x, y)
        return x + self.dx, y + self.dy

    def pattern(self, pattern: Pattern) -> Pattern:
        return pattern._with(self._tree(pattern._tree))

    def _tree(self, tree: Tree) -> Tree:
        return turned(tree, *self)
