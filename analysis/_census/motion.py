"""How Life users write a ship's speed and heading."""

import math

_HEADINGS = [["northwest", "north", "northeast"], ["west", "", "east"], ["southwest", "south", "southeast"]]


def speed(dx: int, dy: int, period: int) -> str:
    """The speed, such as "c/4", "2c/5" or, for an oblique ship, "(2,1)c/6"."""
    common = math.gcd(dx, dy, period)
    minor, major = sorted((abs(dx) // common, abs(dy) // common))
    distance = f"({major},{minor})" if 0 < minor < major else "" if major == 1 else str(major)
    return f"{distance}c/{period // common}".removesuffix("/1")


def heading(dx: int, dy: int) -> str:
    """The compass direction, with north up. An oblique ship has one such as "north-northwest"."""
    column, row = (dx > 0) - (dx < 0) + 1, (dy > 0) - (dy < 0) + 1
    if not dx or not dy or abs(dx) == abs(dy):
        return _HEADINGS[row][column]
    return f"{_HEADINGS[1][column] if abs(dx) > abs(dy) else _HEADINGS[row][1]}-{_HEADINGS[row][column]}"
