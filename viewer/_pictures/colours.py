"""A picture's colour table: 14 colours, each in 16 strengths over the background.

A pixel is one byte, 16 × colour + strength, so smooth edges and text need no quantising to become a GIF.
"""

from hashlife.viewer._scene.cells import GHOST_FADE, JUST_DIED
from hashlife.viewer._scene.palette import Colour, Palette, blend

FULL = 15
BACKGROUND, DEAD, SURVIVOR, NEWBORN, TEXT, MUTED = (16 * colour + FULL for colour in range(6))
GHOSTS = {code: MUTED + 16 * age for age, code in enumerate(range(JUST_DIED, 0, -GHOST_FADE), 1)}
_DEAD_OPACITY = 0.3


def table(palette: Palette) -> list[Colour]:
    dead = blend(palette.background, palette.line, _DEAD_OPACITY)
    ghosts = [blend(dead, palette.ghost, palette.ghost_opacity * (code / JUST_DIED) ** 2) for code in GHOSTS]
    full = [palette.background, dead, palette.cobalt, palette.coral, palette.text, palette.muted, *ghosts]
    return [blend(palette.background, each, strength / FULL) for each in full for strength in range(FULL + 1)]
