"""The colours of the window and of pictures."""

from dataclasses import dataclass

Colour = tuple[int, int, int]

TILE_GAP = 0.16  # of a cell's side
SMALLEST_TILE = 4  # pixels a side; smaller cells are drawn with no gap
GHOST_GENERATIONS = 8


@dataclass(frozen=True, slots=True)
class Palette:
    name: str
    ground: Colour
    cobalt: Colour  # survivors
    trail: Colour
    coral: Colour  # the newborn
    ink: Colour
    muted: Colour
    panel: Colour
    line: Colour
    ghost_opacity: float

    def ghost(self, generations_dead: int) -> float:
        """The opacity of a dead cell's trail. A cell that was alive a generation ago has been dead for 1."""
        left = max(0, GHOST_GENERATIONS + 1 - generations_dead)
        return self.ghost_opacity * (left / GHOST_GENERATIONS) ** 2


DARK = Palette(
    name="dark",
    ground=(11, 13, 18),
    cobalt=(150, 180, 255),
    trail=(120, 158, 255),
    coral=(255, 120, 84),
    ink=(232, 235, 243),
    muted=(143, 152, 172),
    panel=(19, 22, 30),
    line=(44, 50, 66),
    ghost_opacity=0.3,
)
LIGHT = Palette(
    name="light",
    ground=(231, 226, 213),
    cobalt=(40, 72, 205),
    trail=(52, 88, 214),
    coral=(190, 68, 28),
    ink=(30, 31, 38),
    muted=(100, 97, 90),
    panel=(243, 240, 231),
    line=(204, 198, 182),
    ghost_opacity=0.22,
)
PALETTES: dict[str, Palette] = {palette.name: palette for palette in (DARK, LIGHT)}


def blend(under: Colour, over: Colour, opacity: float) -> Colour:
    red, green, blue = (round(low + (high - low) * opacity) for low, high in zip(under, over, strict=True))
    return red, green, blue
