"""Colours each cell by its recent past, at a cost that follows the picture and not the population."""

import numpy as np
from numpy.typing import NDArray

from hashlife import Pattern
from hashlife._internal import Box, rasterise
from hashlife.viewer._scene.marks import (
    LIVED_CODE,
    MARKED_ALIVE_CODE,
    MARKED_DEAD_CODE,
    NEVER_DIED_CODE,
    WALL_CODE,
    Layers,
)
from hashlife.viewer._scene.snapshot import GHOST_GENERATIONS, Snapshot

Bytes = NDArray[np.uint8]

# A cell's code is a byte. Up to JUST_DIED the cell is dead, and the opacity of its ghost is the code squared.
JUST_DIED, SURVIVOR, NEWBORN = 32, 40, 41
GHOST_FADE = JUST_DIED // GHOST_GENERATIONS  # each generation


class CellCodes:
    """The codes of a box of squares, each 2^level cells a side. It reuses the last snapshot's work."""

    def __init__(self, box: Box, level: int = 0) -> None:
        self.box, self.level = box, level
        self._rasters: dict[Pattern, Bytes] = {}
        self._ghosts: Bytes = np.zeros((box[3], box[2]), np.uint8)
        self._ghosts_past: tuple[Pattern, ...] = ()

    def occupied(self, board: Pattern) -> Bytes:
        """A 1 for each square that holds a live cell."""
        if board not in self._rasters:
            pixels = rasterise(board, self.box, self.level)
            self._rasters[board] = np.frombuffer(pixels, np.uint8).reshape(self._ghosts.shape)
        return self._rasters[board]

    def of(self, snapshot: Snapshot, ghosts: bool) -> Bytes:
        self._rasters = {board: self._rasters[board] for board in snapshot.recent if board in self._rasters}
        alive = self.occupied(snapshot.pattern)
        codes = alive * np.uint8(SURVIVOR)
        if len(snapshot.recent) > 1:
            codes += (alive > self.occupied(snapshot.recent[-2])).view(np.uint8)
        return np.maximum(codes, self._ghosts_of(snapshot.recent[:-1]), out=codes) if ghosts else codes

    def add_marks(self, codes: Bytes, marks: Layers, board: Pattern) -> None:
        alive = self.occupied(board)
        for cells, code, needs_life in (
            (marks.lived, LIVED_CODE, False),
            (marks.marked, MARKED_DEAD_CODE, False),
            (marks.walls, WALL_CODE, False),
            (marks.marked, MARKED_ALIVE_CODE, True),
            (marks.never_died, NEVER_DIED_CODE, True),
        ):
            if cells:
                shown = self.occupied(cells) & alive if needs_life else self.occupied(cells)
                np.maximum(codes, shown * np.uint8(code), out=codes)

    def _ghosts_of(self, past: tuple[Pattern, ...]) -> Bytes:
        if past != self._ghosts_past:
            # After a single step, the last ghosts need only be aged.
            one_step_on = len(past) > 1 and past[:-1] == self._ghosts_past[1 - GHOST_GENERATIONS :]
            if not one_step_on:
                self._ghosts.fill(0)
            for board in past[-1:] if one_step_on else past:
                fade(self._ghosts, GHOST_FADE)
                np.maximum(self._ghosts, self.occupied(board) * np.uint8(JUST_DIED), out=self._ghosts)
            self._ghosts_past = past
        return self._ghosts


def fade(codes: Bytes, amount: int) -> None:
    lasting = codes > amount
    codes -= amount
    codes *= lasting.view(np.uint8)


def with_halo(marks: Bytes) -> Bytes:
    """The marked pixels and their neighbours. Zoomed out, a faint halo lets a lone pixel be seen."""
    wide = marks.copy()
    wide[:, 1:] |= marks[:, :-1]
    wide[:, :-1] |= marks[:, 1:]
    halo = wide.copy()
    halo[1:] |= wide[:-1]
    halo[:-1] |= wide[1:]
    return halo
