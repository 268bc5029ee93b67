"""Reads the ink of each tile from the tree, at a cost that follows the picture and not the population."""

import numpy as np
from numpy.typing import NDArray

from hashlife import Pattern
from hashlife._internal import Box, rasterise
from hashlife.viewer._pictures import inks
from hashlife.viewer._pictures.framing import in_tiles
from hashlife.viewer._pictures.story import Moment

Tiles = NDArray[np.uint8]

_STRENGTH_BY_QUARTERS = np.array([0, *(inks.SURVIVOR - fade for fade in (6, 4, 2, 0))], np.uint8)
_HALO = inks.SURVIVOR - 9
_LONELY_REACH = 4  # tiles


def cell_tiles(moment: Moment, box: Box, depth: int) -> Tiles:
    """A tile a cell. `depth` is how many past generations show: 1 for the newborn, and more for ghosts."""
    tiles = _dead_tiles(moment.board, box, 0)
    past = [_occupied(board, box) for board in moment.past(depth)]
    if depth > 1:
        for age in range(len(past), 0, -1):
            tiles[past[age - 1]] = inks.ghost(age)
    alive = _occupied(moment.board, box)
    tiles[alive] = inks.SURVIVOR
    if past:
        tiles[alive & ~past[0]] = inks.NEWBORN
    return tiles


def block_tiles(board: Pattern, box: Box, scale: int) -> Tiles:
    """A tile for each 2^scale cells a side, stronger the more of its quarters hold a live cell."""
    x, y, columns, rows = box
    fine = _occupied(board, (2 * x, 2 * y, 2 * columns, 2 * rows), scale - 1).view(np.uint8)
    quarters = fine[::2, ::2] + fine[::2, 1::2] + fine[1::2, ::2] + fine[1::2, 1::2]
    alive = quarters > 0
    tiles: Tiles = np.where(alive, _STRENGTH_BY_QUARTERS[quarters], _dead_tiles(board, box, scale))
    # One pixel is easily missed, so those with little near them get full strength and a halo.
    lonely = alive & (_count_within(alive, _LONELY_REACH) <= _LONELY_REACH)
    tiles[(_count_within(lonely, 1) > 0) & ~alive] = _HALO
    tiles[lonely] = inks.SURVIVOR
    return tiles


def _dead_tiles(board: Pattern, box: Box, scale: int) -> Tiles:
    """There are none outside a grid."""
    tiles = np.full((box[3], box[2]), inks.GROUND, np.uint8)
    x, y, width, height = in_tiles(board.rule.grid.box, scale) if board.rule.grid else box
    x, y = x - box[0], y - box[1]
    tiles[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = inks.DEAD
    return tiles


def _occupied(board: Pattern, box: Box, scale: int = 0) -> NDArray[np.bool_]:
    return np.frombuffer(rasterise(board, box, scale), np.bool_).reshape(box[3], box[2])


def _count_within(marks: NDArray[np.bool_], reach: int) -> NDArray[np.uint8]:
    rows, columns = marks.shape
    padded = np.pad(marks.view(np.uint8), reach)
    strips = np.zeros((rows, columns + 2 * reach), np.uint8)
    counts = np.zeros((rows, columns), np.uint8)
    for offset in range(2 * reach + 1):
        strips += padded[offset : offset + rows]
    for offset in range(2 * reach + 1):
        counts += strips[:, offset : offset + columns]
    return counts
