"""Names the object under the pointer, in the background."""

import math
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from threading import Event

from hashlife import Pattern, PatternError, analysis
from hashlife._internal import Box, Cell, box_of_board, grown
from hashlife._support.text import shortened
from hashlife.analysis._internal_reactions import active_in_words
from hashlife.viewer._model.jobs import Latest
from hashlife.viewer._scene.snapshot import Snapshot, overlap

_REACH_PIXELS, _LEAST_REACH = 5, 2  # how near the pointer must be, in pixels and in cells
_RADII = (12, 32, 160)  # of the squares that are taken apart in turn; the last would slow down play
_MOST_CELLS = 3000
_CLEARANCE = 8  # from a square's edge, within which an object may have lost some of its cells
_SECONDS_BETWEEN_LOOKS = 0.35  # while playing


def label_of(found: analysis.Object) -> str:
    if found.active:
        return active_in_words(*found.active)
    motion = f"{found.speed} {found.heading}, " if found.speed else ""
    motion += "still life" if found.period == 1 and not found.speed else f"period {found.period}"
    return f"{found.name or shortened(found.apgcode or 'object')} · {motion}"


class Pointing:
    def __init__(self) -> None:
        self._latest = Latest(_object_in)
        self._next_look = 0.0

    @property
    def pointed(self) -> analysis.Object | None:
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
        rests = playing and asked and asked[1] == near
        if not rests or now >= self._next_look:
            self._next_look = now + _SECONDS_BETWEEN_LOOKS
            if not (rests and not self.pending and self._stands_still_on(snapshot.pattern)):
                asked = snapshot, near, _RADII[:-1] if playing else _RADII
        self._latest.ask(asked)

    def _stands_still_on(self, board: Pattern) -> bool:
        """Whether the named object is there unchanged, with nothing touching it."""
        found = self.pointed
        return found is not None and board.crop(*grown(box_of_board(found.pattern), 1)) == found.pattern


def _object_in(question: tuple[Snapshot, Box, tuple[int, ...]], cancel: Event) -> analysis.Object | None:
    snapshot, near, radii = question
    board = snapshot.pattern
    with suppress(PatternError, MemoryError):
        if (cells := board.crop(*near)) and max(box_of_board(cells)[2:]) <= _RADII[1]:
            x, y = near[0] + near[2] // 2, near[1] + near[3] // 2
            nearest = min(cells.cells(), key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)
            return _object_with(board, nearest, radii, cancel)
    return None


def _object_with(board: Pattern, cell: Cell, radii: tuple[int, ...], cancel: Event) -> analysis.Object | None:
    """The object that a live cell belongs to, unless it is a nameless reaction or too large to tell."""
    grid = board.rule.grid
    dx, dy = cell if grid and grid.wraps else (0, 0)  # a torus is rolled, so that no object is cut in two
    board, cell = board.shift(-dx, -dy), (cell[0] - dx, cell[1] - dy)
    for radius in radii:
        square = grown((*cell, 1, 1), radius)
        if (cells := board.crop(*square)).population > _MOST_CELLS:
            return None
        found = next(each for each in analysis.objects(cells, cancel=cancel) if cell in each.pattern)
        room = grown(box_of_board(found.pattern), _CLEARANCE)
        if overlap(room, square) == room:
            placed = found.pattern.shift(dx, dy)
            found = replace(found, pattern=placed, position=box_of_board(placed)[:2])
            return found if found.period or found.active else None
    return None
