"""A picture's colour table: 16 colours, each in 16 strengths over the background.

A pixel is one byte, 16 × colour + strength, so smooth edges and text need no quantising to become a GIF.
"""

from hashlife.viewer._scene.cells import GHOST_FADE, JUST_DIED
from hashlife.viewer._scene.marks import (
    LIVED_CODE,
    MARKED_ALIVE_CODE,
    MARKED_DEAD_CODE,
    MARKED_DEAD_OPACITY,
    NEVER_DIED_CODE,
    WALL_CODE,
)
from hashlife.viewer._scene.palette import Colour, Palette, blend

FULL = 15
BACKGROUND, DEAD, SURVIVOR, NEWBORN, TEXT, MUTED = (16 * colour + FULL for colour in range(6))
GHOSTS = {code: MUTED + 16 * age for age, code in enumerate(range(JUST_DIED, 0, -GHOST_FADE), 1)}
_GREEN, _GOLD = max(GHOSTS.values()) + 16, max(GHOSTS.values()) + 32
MARKS = {
    LIVED_CODE: GHOSTS[LIVED_CODE],
    MARKED_DEAD_CODE: _GREEN - round(FULL * (1 - MARKED_DEAD_OPACITY)),
    WALL_CODE: MUTED,
    MARKED_ALIVE_CODE: _GREEN,
    NEVER_DIED_CODE: _GOLD - 1,  # a GIF needs the table's last place
}
_DEAD_OPACITY = 0.3


def table(palette: Palette) -> list[Colour]:
    dead = blend(palette.background, palette.line, _DEAD_OPACITY)
    ghosts = [blend(dead, palette.ghost, palette.ghost_opacity * (code / JUST_DIED) ** 2) for code in GHOSTS]
    full = [palette.background, dead, palette.cobalt, palette.coral, palette.text, palette.muted, *ghosts]
    full += [palette.green, palette.gold]
    return [blend(palette.background, each, strength / FULL) for each in full for strength in range(FULL + 1)]
