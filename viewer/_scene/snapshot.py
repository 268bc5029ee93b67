"""A board with the few generations before it, which its colours and ghosts depend on."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hashlife import Pattern
from hashlife._internal import Box, box_of_board, cell_counter, grown
from hashlife._support.caching import cached_property
from hashlife._support.hooks import CancelEvent, Progress

GHOST_GENERATIONS = 8
_QUERIES_PER_COUNTER = 1000  # a counter remembers every answer, so a long pan would fill the memory


class HiddenCounts(NamedTuple):
    """How many cells live beyond each edge of a view. Those beyond a corner count at the left or right."""

    left: int
    right: int
    top: int
    bottom: int


class Snapshot:
    """The board on show and up to 8 generations before it, with cached measurements of the board."""

    def __init__(self, recent: Sequence[Pattern]) -> None:
        """`recent` holds consecutive generations, and ends with the one on show."""
        self.recent = tuple(recent[-GHOST_GENERATIONS - 1 :])
        self.pattern = self.recent[-1]
        self.generation = self.pattern.generation
        self._counter, self._queries = cell_counter(self.pattern), 0

    @cached_property
    def bounds(self) -> Box | None:
        return self.pattern.bounding_box

    @cached_property
    def population(self) -> int:
        return self._counter.population()

    def population_in(self, box: Box) -> int:
        self._queries += 1
        if self._queries % _QUERIES_PER_COUNTER == 0:
            self._counter = cell_counter(self.pattern)
        return self._counter.population_in(*box)

    def hidden(self, box: Box) -> HiddenCounts:
        if self.bounds is None or overlap(box, self.bounds) == self.bounds:
            return HiddenCounts(0, 0, 0, 0)
        # A count's cost is in its edges, so the outer ones lie past the tree, and one count is inferred.
        everywhere = grown((0, 0, 0, 0), 4 * max(32, *map(abs, self.bounds)))
        left, right, top = map(self.population_in, _regions_beyond(box, everywhere)[:3])
        return HiddenCounts(left, right, top, self.population - left - right - top - self.population_in(box))

    def nearest_beyond(self, box: Box, side: str) -> Box | None:
        """The bounds of the nearest few of the cells that one chevron counts."""
        region = _regions_beyond(box, self.bounds or box)[HiddenCounts._fields.index(side)]
        if not self.population_in(region):
            return None
        reach = max(2, min(box[2:]) // 4)
        too_near, far_enough = 0, 2 * sum(map(abs, (*box, *region)))
        while far_enough - too_near > max(reach, far_enough >> 12):
            margin = math.isqrt((too_near + 1) * far_enough)  # so that 10^300 takes few more rounds than 10^3
            if self.population_in(overlap(region, grown(box, margin))):
                far_enough = margin
            else:
                too_near = margin
        near = self.pattern.crop(*overlap(region, grown(box, far_enough)))
        return self.pattern.crop(*overlap(region, grown(first_cell_of(near), reach))).bounding_box


def snapshot_at(
    generation: int,
    checkpoints: Iterable[Pattern],
    depth: int = GHOST_GENERATIONS,
    progress: Progress | None = None,
    cancel: CancelEvent | None = None,
) -> Snapshot:
    """A generation with up to `depth` before it, computed from the nearest of the checkpoints."""
    boards = {board.generation: board for board in checkpoints}
    oldest = max(min(boards), generation - depth)
    board = boards[max(at for at in boards if at <= oldest)]
    if board.generation < oldest:
        board = board.advance(oldest - board.generation, progress=progress, cancel=cancel)
    recent = [board]
    for at in range(oldest + 1, generation + 1):
        recent.append(boards[at] if at in boards else recent[-1].advance(cancel=cancel))
    return Snapshot(recent)


def first_cell_of(board: Pattern) -> Box:
    """The box of the first live cell in reading order."""
    left, top, width, _ = box_of_board(board)
    return box_of_board(board.crop(left, top, width, 1))[0], top, 1, 1


def _regions_beyond(box: Box, bounds: Box) -> tuple[Box, Box, Box, Box]:
    """Cuts the part of `bounds` that lies outside `box` into left, right, top and bottom."""
    x, y, width, height = box
    left, top, right, bottom = bounds[0], bounds[1], bounds[0] + bounds[2], bounds[1] + bounds[3]
    return (
        (left, top, max(0, x - left), bottom - top),
        (x + width, top, max(0, right - x - width), bottom - top),
        (x, top, width, max(0, y - top)),
        (x, y + height, width, max(0, bottom - y - height)),
    )


def overlap(one: Box, other: Box) -> Box:
    x, y = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[0] + one[2], other[0] + other[2]), min(one[1] + one[3], other[1] + other[3])
    return x, y, max(0, right - x), max(0, bottom - y)
