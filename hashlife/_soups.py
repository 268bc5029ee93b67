"""Reproducible random starts."""

from hashlife._cells import tree_of_array
from hashlife._engine.store import Tree
from hashlife._engine.tiles import Tiles
from hashlife._errors import PatternError

MAX_SOUP_CELLS = 10**9
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def random_soup(width: int, height: int, density: float, seed: str) -> Tree:
    """A soup whose row y is the SHAKE-128 of "seed/y", 16 bits a cell, so no library can change it."""
    import hashlib

    import numpy as np

    if width < 1 or height < 1:
        raise PatternError(f"a soup's width and height must be at least 1, not {width}×{height}")
    if width * height > MAX_SOUP_CELLS or max(width, height) > 10**6:
        raise PatternError("the soup is too large: the limit is 10^9 cells, and 10^6 a side")
    if not 0 <= density <= 1:
        raise PatternError(f"a soup's density is between 0 and 1, not {density}")
    alive = np.empty((height, width), dtype=bool)
    for y in range(height):
        draws = hashlib.shake_128(_encoded(f"{seed}/{y}")).digest(2 * width)
        alive[y] = np.frombuffer(draws, "<u2") < density * 65536
    return tree_of_array(alive)


def numbered_soup(seed: str, number: int) -> Tiles:
    """Catagolue's 16×16 soup: the SHA-256 of the seed and the number, most significant bit first."""
    import hashlib  # its 4 MB are loaded only when needed

    rows = hashlib.sha256(_encoded(f"{seed}{number}")).digest().translate(_REVERSED_BITS)
    words = bytearray(64)
    words[0::4], words[1::4] = rows[0::2], rows[1::2]
    tiles = Tiles()
    tiles.paint_bitmap(bytes(words), 1)
    return tiles


def _encoded(seed: str) -> bytes:
    return seed.encode("utf-8", "surrogateescape")
