"""How something repeats and moves, and how Life users write that."""

import math
from typing import NamedTuple

_HEADINGS = [["northwest", "north", "northeast"], ["west", "", "east"], ["southwest", "south", "southeast"]]


class Motion(NamedTuple):
    """A period, and how far the thing moves in it."""

    period: int
    dx: int = 0
    dy: int = 0

    @property
    def displacement(self) -> tuple[int, int]:
        return self.dx, self.dy

    @property
    def moves(self) -> bool:
        return bool(self.dx or self.dy)

    @property
    def velocity(self) -> "Motion":
        """The motion in lowest terms, which is the same for all that move alike."""
        return self.over(self.period // math.gcd(*self))

    def over(self, generations: int) -> "Motion":
        """The same velocity over another time, in which it must move by whole cells."""
        return Motion(generations, self.dx * generations // self.period, self.dy * generations // self.period)

    @property
    def speed(self) -> str | None:
        """Such as "c/4", "2c/5" or, for an oblique ship, "(2,1)c/6"."""
        period, *distances = self.velocity
        minor, major = sorted(map(abs, distances))
        distance = f"({major},{minor})" if 0 < minor < major else "" if major == 1 else str(major)
        return f"{distance}c/{period}".removesuffix("/1") if major else None

    @property
    def heading(self) -> str | None:
        """The compass direction, with north up. An oblique ship has one such as "north-northwest"."""
        _, dx, dy = self
        column, row = (dx > 0) - (dx < 0) + 1, (dy > 0) - (dy < 0) + 1
        if not dx or not dy or abs(dx) == abs(dy):
            return _HEADINGS[row][column] or None
        return f"{_HEADINGS[1][column] if abs(dx) > abs(dy) else _HEADINGS[row][1]}-{_HEADINGS[row][column]}"
