"""Gives each tile of a picture its place in the colour table."""

from functools import reduce

import numpy as np

from hashlife import Pattern
from hashlife._internal import Box
from hashlife.viewer._pictures import colours
from hashlife.viewer._pictures.framing import in_tiles
from hashlife.viewer._scene.cells import GHOST_FADE, JUST_DIED, NEWBORN, SURVIVOR, Bytes, CellCodes, with_halo
from hashlife.viewer._scene.marks import Layers
from hashlife.viewer._scene.snapshot import Snapshot

_COLOURS = {SURVIVOR: colours.SURVIVOR, NEWBORN: colours.NEWBORN, **colours.GHOSTS, **colours.MARKS}
_COLOUR_BY_CODE = np.array([_COLOURS.get(code, 0) for code in range(256)], np.uint8)
_STRENGTH_BY_QUARTERS = np.array([0, *(colours.SURVIVOR - fade for fade in (6, 4, 2, 0))], np.uint8)
_ENVELOPE = colours.GHOSTS[JUST_DIED - GHOST_FADE]
_HALO = colours.SURVIVOR - 9
_ISOLATION_RADIUS = 4  # tiles


def cell_tiles(snapshot: Snapshot, box: Box, ghosts: bool) -> Bytes:
    """The colours of a box of cells, with a tile for each cell."""
    codes = CellCodes(box).of(snapshot, ghosts)
    return np.maximum(_COLOUR_BY_CODE.take(codes), _dead_tiles(snapshot.pattern, box, 0))


def block_tiles(board: Pattern, box: Box, level: int) -> Bytes:
    """The colours of tiles 2^level cells a side, each stronger the more of its quarters hold a live cell."""
    x, y, columns, rows = box
    fine = CellCodes((2 * x, 2 * y, 2 * columns, 2 * rows), level - 1).occupied(board)
    quarters = fine[::2, ::2] + fine[::2, 1::2] + fine[1::2, ::2] + fine[1::2, 1::2]
    alive = quarters > 0
    tiles: Bytes = np.where(alive, _STRENGTH_BY_QUARTERS[quarters], _dead_tiles(board, box, level))
    # One pixel is easily missed, so those with little near them get full strength and a halo.
    isolated = alive & (_count_nearby(alive.view(np.uint8)) <= _ISOLATION_RADIUS)
    tiles[with_halo(isolated.view(np.uint8)) > alive] = _HALO
    tiles[isolated] = colours.SURVIVOR
    return tiles


def add_envelope(tiles: Bytes, envelope: Pattern, box: Box, level: int) -> None:
    lived = CellCodes(box, level).occupied(envelope) > 0
    tiles[lived & (tiles == colours.DEAD)] = _ENVELOPE


def add_marks(tiles: Bytes, board: Pattern, box: Box, level: int) -> None:
    if marks := Layers.of(board):
        cells = CellCodes(box, level)
        codes = cells.occupied(board) * np.uint8(SURVIVOR)
        cells.add_marks(codes, marks, board)
        shown = (codes > 0) & (codes != SURVIVOR)
        tiles[shown] = _COLOUR_BY_CODE.take(codes[shown])


def _dead_tiles(board: Pattern, box: Box, level: int) -> Bytes:
    """The tiles of an empty board. Outside a grid there is only background."""
    tiles = np.full((box[3], box[2]), colours.BACKGROUND, np.uint8)
    x, y, width, height = in_tiles(board.rule.grid.box, level) if board.rule.grid else box
    x, y = x - box[0], y - box[1]
    tiles[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = colours.DEAD
    return tiles


def _count_nearby(marks: Bytes) -> Bytes:
    (rows, columns), offsets = marks.shape, range(2 * _ISOLATION_RADIUS + 1)
    padded = np.pad(marks, _ISOLATION_RADIUS)
    strips: Bytes = reduce(np.add, (padded[offset : offset + rows] for offset in offsets))
    return reduce(np.add, (strips[:, offset : offset + columns] for offset in offsets))
