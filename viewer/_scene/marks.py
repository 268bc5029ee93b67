"""A board's marks as the layers in which they are drawn, and the legend that names them."""

import operator
from functools import reduce
from typing import NamedTuple, Self

from hashlife import Pattern
from hashlife._internal import Box, State, unmarked, worked_out_marks
from hashlife.viewer._scene.palette import Colour, Palette, blend

# Codes for cells, which fit between those in cells.py. Where two meet, the greater is drawn.
LIVED_CODE, MARKED_DEAD_CODE, WALL_CODE, MARKED_ALIVE_CODE, NEVER_DIED_CODE = 32, 33, 34, 42, 43
MARKED_DEAD_OPACITY = 0.4


class Key(NamedTuple):
    meaning: str
    codes: tuple[int, ...]


class Layers(NamedTuple):
    """They hardly depend on which cells live now, so they also suit a board that is a little later."""

    lived: Pattern
    marked: Pattern  # alive or dead, and with LifeSuper's further states
    never_died: Pattern
    walls: Pattern
    fixed_bounds: Box | None  # of all but the trail

    @classmethod
    def of(cls, board: Pattern) -> Self | None:
        """None if the board has no marks, or they cannot be had."""
        if not isinstance(worked_out_marks(board), tuple) or (states := board.marks) is None:
            return None
        lived, walls = states.pop(State.LIVED) | unmarked(board), states.pop(State.WALL)
        marked = reduce(operator.or_, states.values())
        return cls(lived, marked, states[State.NEVER_DIED], walls, (marked | walls).bounding_box)

    @property
    def legend(self) -> list[Key]:
        keys = (
            (True, Key("once lived", (LIVED_CODE,))),
            (self.marked, Key("marked", (MARKED_ALIVE_CODE, MARKED_DEAD_CODE))),
            (self.never_died, Key("never died", (NEVER_DIED_CODE,))),
            (self.walls, Key("wall", (WALL_CODE,))),
        )
        return [key for is_shown, key in keys if is_shown]


def colours_of_marks(palette: Palette) -> dict[int, Colour]:
    """By their codes."""
    return {
        LIVED_CODE: blend(palette.background, palette.ghost, palette.ghost_opacity),
        MARKED_DEAD_CODE: blend(palette.background, palette.green, MARKED_DEAD_OPACITY),
        WALL_CODE: palette.muted,
        MARKED_ALIVE_CODE: palette.green,
        NEVER_DIED_CODE: palette.gold,
    }
