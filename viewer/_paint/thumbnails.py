"""Small pictures of patterns, for lists and previews."""

from functools import lru_cache

import numpy as np

from hashlife import Pattern, PatternError
from hashlife._internal import rasterise
from hashlife.viewer._paint.masks import Mask
from hashlife.viewer._scene.palette import tile_gap

_FEWEST_CELLS_ACROSS = 5


@lru_cache(maxsize=256)
def thumbnail_of_text(text: str, side: int) -> Mask | None:
    try:
        return thumbnail(Pattern.from_text(text), side)
    except PatternError:  # an object that is too large to have a full apgcode
        return None


@lru_cache(maxsize=4)
def thumbnail(pattern: Pattern, side: int) -> Mask | None:
    if (box := pattern.bounding_box) is None:
        return None
    x, y, width, height = box
    level = ((max(width, height) - 1) // side).bit_length()
    columns, rows = (width - 1 >> level) + 1, (height - 1 >> level) + 1
    cornered = pattern.replace(rule="Life").shift(-x, -y)  # off any grid
    pixels = np.frombuffer(rasterise(cornered, (0, 0, columns, rows), level), np.uint8)
    size = max(1, side // max(_FEWEST_CELLS_ACROSS, columns, rows))
    tile, gap = np.full((size, size), 255, np.uint8), max(size > 2, tile_gap(size))
    tile[size - gap :] = tile[:, size - gap :] = 0
    return Mask(np.kron(pixels.reshape(rows, columns), tile).astype(np.uint8))
