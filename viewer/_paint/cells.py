"""The board as one texture, a byte for each cell or square of cells, so its cost follows the window."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hashlife import Pattern
from hashlife._internal import rasterise
from hashlife.viewer._model.camera import View
from hashlife.viewer._model.moment import Moment
from hashlife.viewer._model.session import Trail
from hashlife.viewer._paint.masks import Bytes
from hashlife.viewer._palette import GHOST_GENERATIONS

# A byte up to FULL_TRAIL is a dead cell, whose trail's opacity goes with the square of the byte.
FULL_TRAIL, SURVIVOR, NEWBORN, PASTED, CHANGES_NEXT = 32, 40, 41, 42, 64
AFTERGLOW_SECONDS = 1.0


class _Region(NamedTuple):
    """In squares of 2^level cells."""

    x: int
    y: int
    width: int
    height: int
    level: int


@dataclass(frozen=True, slots=True)
class CellImage:
    codes: Bytes
    size: float  # pixels a texel
    offset: tuple[float, float]  # how many pixels of the first texel are out of view


class CellPainter:
    def __init__(self) -> None:
        self._region = _Region(0, 0, 0, 0, 0)
        self._rasters: dict[Pattern, Bytes] = {}
        self._glow: Bytes = np.zeros((0, 0), np.uint8)
        self._ghosts: Bytes = np.zeros((0, 0), np.uint8)
        self._ghosts_past: tuple[Pattern, ...] = ()
        self._glow_tick = self._dark_from_tick = 0
        self._glowing: Pattern | None = None
        self._last: tuple[object, Bytes] | None = None

    def fade_step(self, now: float) -> int:
        """A number that changes whenever the afterglow does."""
        return min(self._dark_from_tick, int(now * FULL_TRAIL / AFTERGLOW_SECONDS))

    def paint(
        self,
        moment: Moment,
        view: View,
        trail: Trail,
        now: float = 0,
        following: Pattern | None = None,
        pasting: Pattern | None = None,
    ) -> CellImage:
        level = view.level
        size = view.size * (1 << level)
        (x, hidden_x), (y, hidden_y) = divmod(view.left, size), divmod(view.top, size)
        width, height = -((hidden_x + view.width) // -size), -((hidden_y + view.height) // -size)
        self._move_to(_Region(x, y, width, height, level))
        inputs = moment, self._region, trail, self.fade_step(now), following, pasting
        if self._last is None or self._last[0] != inputs:
            self._last = inputs, self._codes(moment, trail, now, following, pasting)
            needed = {*moment.recent, following}
            self._rasters = {board: raster for board, raster in self._rasters.items() if board in needed}
        return CellImage(self._last[1], float(size), (float(hidden_x), float(hidden_y)))

    def _codes(
        self, moment: Moment, trail: Trail, now: float, following: Pattern | None, pasting: Pattern | None
    ) -> Bytes:
        alive = self._raster(moment.pattern)
        codes = alive * np.uint8(SURVIVOR)
        if len(moment.recent) > 1:
            codes += (alive > self._raster(moment.recent[-2])).view(np.uint8)
        if trail is Trail.AFTERGLOW:
            np.maximum(codes, self._afterglow(moment, now), out=codes)
        else:
            self._glowing = None
        if trail is Trail.GHOSTS:
            np.maximum(codes, self._ghosts_of(moment.recent[:-1]), out=codes)
        if self._region.level:
            np.maximum(codes, _halo(alive), out=codes)
        if pasting is not None:
            np.maximum(codes, self._raster(pasting) * np.uint8(PASTED), out=codes)
        elif following is not None:
            codes += (alive ^ self._raster(following)) * np.uint8(CHANGES_NEXT)
        return codes

    def _raster(self, board: Pattern) -> Bytes:
        if board not in self._rasters:
            pixels = rasterise(board, self._region[:4], self._region[4])
            self._rasters[board] = np.frombuffer(pixels, np.uint8).reshape(self._glow.shape)
        return self._rasters[board]

    def _ghosts_of(self, past: tuple[Pattern, ...]) -> Bytes:
        """After a single step, the last ghosts need only be aged."""
        if past != self._ghosts_past:
            one_step_on = len(past) > 1 and past[:-1] == self._ghosts_past[1 - GHOST_GENERATIONS :]
            if not one_step_on:
                self._ghosts.fill(0)
            for board in past[-1:] if one_step_on else past:
                self._ghosts = _faded(self._ghosts, FULL_TRAIL // GHOST_GENERATIONS)
                np.maximum(self._ghosts, self._raster(board) * np.uint8(FULL_TRAIL), out=self._ghosts)
            self._ghosts_past = past
        return self._ghosts

    def _afterglow(self, moment: Moment, now: float) -> Bytes:
        tick = int(now * FULL_TRAIL / AFTERGLOW_SECONDS)
        faded, self._glow_tick = min(FULL_TRAIL, tick - self._glow_tick), tick
        if self._glowing is None or len(moment.recent) == 1:  # an edit or a reset leaves no trail
            self._glow.fill(0)
        else:
            if faded:
                self._glow = _faded(self._glow, faded)
            if self._glowing != moment.pattern:
                np.maximum(self._glow, self._raster(self._glowing) * np.uint8(FULL_TRAIL), out=self._glow)
                self._dark_from_tick = tick + FULL_TRAIL
        self._glowing = moment.pattern
        return self._glow

    def _move_to(self, region: _Region) -> None:
        old, glow = self._region, self._glow
        if region == old:
            return
        self._region, self._rasters = region, {}
        self._glow = np.zeros((region.height, region.width), np.uint8)
        self._ghosts, self._ghosts_past = np.zeros_like(self._glow), ()
        dx, dy = region.x - old.x, region.y - old.y
        if region.level == old.level and -region.width < dx < old.width and -region.height < dy < old.height:
            kept = glow[max(0, dy) : dy + region.height, max(0, dx) : dx + region.width]
            self._glow[max(0, -dy) :, max(0, -dx) :][: kept.shape[0], : kept.shape[1]] = kept


def _faded(trail: Bytes, amount: int) -> Bytes:
    lasting = trail > amount
    trail -= amount
    trail *= lasting.view(np.uint8)
    return trail


def _halo(alive: Bytes) -> Bytes:
    """A faint rim, so that a lone pixel can be seen from across a room."""
    wide = alive.copy()
    wide[:, 1:] |= alive[:, :-1]
    wide[:, :-1] |= alive[:, 1:]
    halo = wide.copy()
    halo[1:] |= wide[:-1]
    halo[:-1] |= wide[1:]
    halo *= FULL_TRAIL
    return halo
