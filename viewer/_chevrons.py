"""The cells that lie beyond each edge of a view."""

from typing import NamedTuple

from hashlife import Pattern
from hashlife._internal import Box, CellCounter, tree_of


class Hidden(NamedTuple):
    left: int
    right: int
    top: int
    bottom: int


def regions_beyond(box: Box, bounds: Box) -> tuple[Box, Box, Box, Box]:
    """Cuts the part of `bounds` outside `box` into left, right, top and bottom. The sides get the corners."""
    x, y, width, height = box
    left, top, right, bottom = bounds[0], bounds[1], bounds[0] + bounds[2], bounds[1] + bounds[3]
    return (
        (left, top, max(0, x - left), bottom - top),
        (x + width, top, max(0, right - x - width), bottom - top),
        (x, top, width, max(0, y - top)),
        (x, y + height, width, max(0, bottom - y - height)),
    )


def hidden_cells(pattern: Pattern, box: Box) -> Hidden:
    """How many cells live beyond each edge of (x, y, width, height). Each is counted once."""
    bounds = pattern.bounding_box
    if bounds is None:
        return Hidden(0, 0, 0, 0)
    counter = CellCounter(tree_of(pattern))
    return Hidden(*(counter.population_in(*region) for region in regions_beyond(box, bounds)))
