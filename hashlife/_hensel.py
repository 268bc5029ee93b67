"""The neighbourhoods, and the letters that name their arrangements up to rotation and reflection."""

from functools import cache

_COMPASS = {
    "NW": (-1, -1), "N": (0, -1), "NE": (1, -1), "W": (-1, 0),
    "E": (1, 0), "SW": (-1, 1), "S": (0, 1), "SE": (1, 1),
}  # fmt: skip
# By the letter that ends a rule: none for Moore's, H for the hexagonal and V for von Neumann's.
NEIGHBOURS = {"": 0b111_101_111, "H": 0b110_101_011, "V": 0b010_101_010}

# One example of each of Hensel's letters. With five neighbours or more, they go by the dead ones.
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
_HEXAGON = ["N", "E", "SE", "S", "W", "NW"]
_HEXAGONAL_EXAMPLES: dict[int, dict[str, tuple[int, ...]]] = {  # as places round the hexagon
    2: {"o": (0, 1), "m": (0, 2), "p": (0, 3)},
    3: {"o": (0, 1, 2), "m": (0, 1, 3), "p": (0, 2, 4)},
}


@cache
def arrangements(count: int, neighbourhood: str = "") -> dict[str, frozenset[int]]:
    """The live neighbours of each letter, as nine bits by rows. A count without letters has the one, ""."""
    everyone = NEIGHBOURS[neighbourhood]
    if 2 * count > everyone.bit_count():
        fewer = arrangements(everyone.bit_count() - count, neighbourhood)
        return {letter: frozenset(everyone ^ cells for cells in fewer[letter]) for letter in fewer}
    if neighbourhood == "" and count in _EXAMPLES:
        return {letter: _images(example) for letter, example in _EXAMPLES[count].items()}
    if neighbourhood == "H" and count in _HEXAGONAL_EXAMPLES:
        return {letter: _hexagonal_images(example) for letter, example in _HEXAGONAL_EXAMPLES[count].items()}
    return {
        "": frozenset(cells & everyone for cells in range(512) if (cells & everyone).bit_count() == count)
    }


def _hexagonal_images(example: tuple[int, ...]) -> frozenset[int]:
    ring = [1 << (3 * (y + 1) + x + 1) for x, y in map(_COMPASS.__getitem__, _HEXAGON)]
    return frozenset(
        sum(ring[(way * place + turn) % 6] for place in example) for turn in range(6) for way in (1, -1)
    )


def _images(example: str) -> frozenset[int]:
    cells = [_COMPASS[name] for name in example.split()]
    return frozenset(
        sum(1 << (3 * (y * flip_y + 1) + x * flip_x + 1) for x, y in turned)
        for turned in (cells, [(y, x) for x, y in cells])
        for flip_x in (1, -1)
        for flip_y in (1, -1)
    )
