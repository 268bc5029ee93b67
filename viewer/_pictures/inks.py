"""A picture's 256 colours: 16 inks, each in 16 strengths over the ground.

A pixel is one byte, ink + strength, so smooth edges and text need no quantising to become a GIF.
"""

from hashlife.viewer._palette import GHOST_GENERATIONS, Colour, Palette, blend

FULL = 15
GROUND, DEAD, SURVIVOR, NEWBORN, TEXT, MUTED, FIRST_GHOST = (16 * ink + FULL for ink in range(7))
_DEAD_OPACITY = 0.3


def ghost(generations_dead: int) -> int:
    return FIRST_GHOST + 16 * (generations_dead - 1)


def colours(palette: Palette) -> list[Colour]:
    dead = blend(palette.ground, palette.line, _DEAD_OPACITY)
    ghosts = [blend(dead, palette.trail, palette.ghost(age)) for age in range(1, GHOST_GENERATIONS + 1)]
    inks = [palette.ground, dead, palette.cobalt, palette.coral, palette.ink, palette.muted, *ghosts]
    return [blend(palette.ground, ink, strength / FULL) for ink in inks for strength in range(FULL + 1)]


def css(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
