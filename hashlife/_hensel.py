"""Hensel's letters, which name the arrangements of a cell's neighbours up to rotation and reflection."""

from functools import cache

_COMPASS = {
    "NW": (-1, -1), "N": (0, -1), "NE": (1, -1), "W": (-1, 0),
    "E": (1, 0), "SW": (-1, 1), "S": (0, 1), "SE": (1, 1),
}  # fmt: skip
_ALL_NEIGHBOURS = 0b111_101_111

# One example of each. With five neighbours or more, a letter names the arrangement of the dead ones.
_EXAMPLES = {
    1: {"c": "NE", "e": "N"},
    2: {"a": "N NE", "c": "NE SE", "e": "N E", "i": "N S", "k": "N SE", "n": "NE SW"},
    3: {
        "a": "N NE E", "c": "NE SE SW", "e": "N E S", "i": "NE E SE", "j": "N E SE",
        "k": "N E SW", "n": "N NE SE", "q": "N NE SW", "r": "N NE S", "y": "N SE SW",
    },
    4: {
        "a": "N NE E SE", "c": "NE SE SW NW", "e": "N E S W", "i": "N NE SE S", "j": "N E S SW",
        "k": "N E SE SW", "n": "NE E SE SW", "q": "N NE E SW", "r": "N NE E S", "t": "N SE S SW",
        "w": "NE E S SW", "y": "N NE SE SW", "z": "N NE S SW",
    },
}  # fmt: skip


@cache
def arrangements(count: int) -> dict[str, frozenset[int]]:
    """The neighbourhoods of each letter, as nine bits by rows. Counts 0 and 8 have the one letter ""."""
    if count > 4:
        fewer = arrangements(8 - count)
        return {letter: frozenset(_ALL_NEIGHBOURS ^ cells for cells in fewer[letter]) for letter in fewer}
    return {letter: _images(example) for letter, example in _EXAMPLES.get(count, {"": ""}).items()}


def _images(example: str) -> frozenset[int]:
    cells = [_COMPASS[name] for name in example.split()]
    return frozenset(
        sum(1 << (3 * (y * flip_y + 1) + x * flip_x + 1) for x, y in turned)
        for turned in (cells, [(y, x) for x, y in cells])
        for flip_x in (1, -1)
        for flip_y in (1, -1)
    )
