"""Names the object under the pointer, in the background."""

import math
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from threading import Event
from typing import NamedTuple

from hashlife import Pattern, PatternError, analysis
from hashlife._internal import Box, Cell, box_of_board, grown
from hashlife._support.text import shortened
from hashlife.viewer._model.jobs import Latest
from hashlife.viewer._scene.snapshot import Snapshot, overlap

_REACH_PIXELS, _LEAST_REACH = 5, 2  # how near the pointer must be, in pixels and in cells
_RADII = (24, 160)  # of the squares that are taken apart, one after the other
_MOST_CELLS = 3000
_CLEARANCE = 8  # from a square's edge, within which an object may have lost some of its cells
_SECONDS_BETWEEN_LOOKS = 0.35  # while playing


class Pointed(NamedTuple):
    found: analysis.Object
    snapshot: Snapshot

    @property
    def name(self) -> str:
        return self.found.name or shortened(self.found.apgcode or "object")

    @property
    def motion(self) -> str:
        found = self.found
        if found.speed:
            return f"{found.speed} {found.heading}, period {found.period}"
        return "still life" if found.period == 1 else f"period {found.period}"


class Pointing:
    def __init__(self) -> None:
        self._latest = Latest(_object_in)
        self._next_look = 0.0

    @property
    def pointed(self) -> Pointed | None:
        return self._latest.answer

    @property
    def pending(self) -> bool:
        return self._latest.pending

    def follow(
        self, snapshot: Snapshot, cell: Cell | None, size: Fraction, now: float, playing: bool
    ) -> None:
        asked = self._latest.asked
        if cell is None:
            self._latest.ask(None)
            return
        if not playing and asked and asked[0] is not snapshot:
            self._latest.ask(None)  # an edit or a step may have destroyed it
        near = grown((*cell, 1, 1), max(_LEAST_REACH, math.ceil(_REACH_PIXELS / size)))
        if playing and asked and asked[1] == near and now < self._next_look:
            self._latest.ask(asked)
        else:
            self._next_look = now + _SECONDS_BETWEEN_LOOKS
            self._latest.ask((snapshot, near))


def _object_in(question: tuple[Snapshot, Box], cancel: Event) -> Pointed | None:
    snapshot, near = question
    board = snapshot.pattern
    with suppress(PatternError, MemoryError):
        if (cells := board.crop(*near)) and max(box_of_board(cells)[2:]) <= _RADII[0]:
            x, y = near[0] + near[2] // 2, near[1] + near[3] // 2
            nearest = min(cells.cells(), key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)
            if found := _object_with(board, nearest, cancel):
                return Pointed(found, snapshot)
    return None


def _object_with(board: Pattern, cell: Cell, cancel: Event) -> analysis.Object | None:
    """The object that a live cell belongs to, unless it is still reacting or too large to tell."""
    grid = board.rule.grid
    dx, dy = cell if grid and grid.wraps else (0, 0)  # a torus is rolled, so that no object is cut in two
    board, cell = board.shift(-dx, -dy), (cell[0] - dx, cell[1] - dy)
    for radius in _RADII:
        square = grown((*cell, 1, 1), radius)
        if (cells := board.crop(*square)).population > _MOST_CELLS:
            return None
        found = next(each for each in analysis.objects(cells, cancel=cancel) if cell in each.pattern)
        room = grown(box_of_board(found.pattern), _CLEARANCE)
        if overlap(room, square) == room:
            placed = found.pattern.shift(dx, dy)
            return replace(found, pattern=placed, position=box_of_board(placed)[:2]) if found.period else None
    return None
