"""The board as one texture of cell codes, with what only the window shows: afterglow and previews."""

from dataclasses import dataclass

import numpy as np

from hashlife import Pattern
from hashlife._internal import Box
from hashlife.viewer._model.camera import View
from hashlife.viewer._model.session import DeadCellStyle
from hashlife.viewer._scene.cells import JUST_DIED, Bytes, CellCodes, fade, with_halo
from hashlife.viewer._scene.marks import Layers
from hashlife.viewer._scene.snapshot import Snapshot

PASTED, CHANGES_NEXT = 44, 64  # a further code, and a flag that is added to any
ENVELOPE = 26  # as strong as a ghost of that code
_FADE_STEPS_A_SECOND = JUST_DIED  # so the afterglow lasts one second


@dataclass(frozen=True, slots=True)
class CellImage:
    codes: Bytes
    size: float  # pixels a texel
    offset: tuple[float, float]  # how many pixels of the first texel are out of view


class CellPainter:
    def __init__(self) -> None:
        self._cells = CellCodes((0, 0, 0, 0))
        self._glow: Bytes = np.zeros((0, 0), np.uint8)
        self._glow_step = self._dark_from_step = 0
        self._glowing: Pattern | None = None
        self._last: tuple[object, Bytes] | None = None

    def fade_step(self, now: float) -> int:
        """A number that changes whenever the afterglow does."""
        return min(self._dark_from_step, int(now * _FADE_STEPS_A_SECOND))

    def paint(
        self,
        snapshot: Snapshot,
        view: View,
        dead_cells: DeadCellStyle,
        now: float = 0,
        next_board: Pattern | None = None,
        pasting: Pattern | None = None,
        envelope: Pattern | None = None,
        marks: Layers | None = None,
    ) -> CellImage:
        size = view.size * (1 << view.level)
        (x, hidden_x), (y, hidden_y) = divmod(view.left, size), divmod(view.top, size)
        width, height = -((hidden_x + view.width) // -size), -((hidden_y + view.height) // -size)
        self._move_to((x, y, width, height), view.level)
        inputs = (
            snapshot,
            (cells := self._cells),
            dead_cells,
            self.fade_step(now),
            next_board,
            pasting,
            envelope,
            marks,
        )
        if self._last is None or self._last[0] != inputs:
            afterglow = dead_cells is DeadCellStyle.AFTERGLOW
            if afterglow:  # first, while the last board's raster is still at hand
                self._update_afterglow(snapshot, now)
            self._glowing = snapshot.pattern if afterglow else None
            codes = cells.of(snapshot, ghosts=dead_cells is DeadCellStyle.GHOSTS)
            alive = cells.occupied(snapshot.pattern)
            if afterglow:
                np.maximum(codes, self._glow, out=codes)
            if envelope is not None:
                np.maximum(codes, cells.occupied(envelope) * np.uint8(ENVELOPE), out=codes)
            if marks is not None:
                cells.add_marks(codes, marks, snapshot.pattern)
            if cells.level:
                np.maximum(codes, with_halo(alive) * np.uint8(JUST_DIED), out=codes)
            if pasting is not None:
                np.maximum(codes, cells.occupied(pasting) * np.uint8(PASTED), out=codes)
            elif next_board is not None:
                codes += (alive ^ cells.occupied(next_board)) * np.uint8(CHANGES_NEXT)
            self._last = inputs, codes
        return CellImage(self._last[1], float(size), (float(hidden_x), float(hidden_y)))

    def _update_afterglow(self, snapshot: Snapshot, now: float) -> None:
        step = int(now * _FADE_STEPS_A_SECOND)
        faded, self._glow_step = min(JUST_DIED, step - self._glow_step), step
        if self._glowing is None or len(snapshot.recent) == 1:  # an edit or a reset leaves no afterglow
            self._glow.fill(0)
            return
        if faded:
            fade(self._glow, faded)
        if self._glowing != snapshot.pattern:
            np.maximum(self._glow, self._cells.occupied(self._glowing) * np.uint8(JUST_DIED), out=self._glow)
            self._dark_from_step = step + JUST_DIED

    def _move_to(self, box: Box, level: int) -> None:
        """Starts afresh if the view has changed, keeping the afterglow that is still in view."""
        old, glow, (x, y, width, height) = self._cells, self._glow, box
        if (box, level) == (old.box, old.level):
            return
        self._cells, self._glow = CellCodes(box, level), np.zeros((height, width), np.uint8)
        dx, dy = x - old.box[0], y - old.box[1]
        if level == old.level and -width < dx < old.box[2] and -height < dy < old.box[3]:
            kept = glow[max(0, dy) : dy + height, max(0, dx) : dx + width]
            self._glow[max(0, -dy) :, max(0, -dx) :][: kept.shape[0], : kept.shape[1]] = kept
