"""The colours of the window and of pictures."""

from dataclasses import dataclass
from functools import lru_cache

from hashlife import PatternError

Colour = tuple[int, int, int]

_SMALLEST_TILE = 4  # pixels a side; smaller cells are drawn with no gap
_TILE_GAP = 0.16  # of a cell's side


@dataclass(frozen=True, slots=True)
class Palette:
    name: str
    background: Colour
    cobalt: Colour  # survivors
    ghost: Colour  # cells that died lately
    coral: Colour  # the newborn
    green: Colour  # marked cells
    gold: Colour  # marked cells that never died
    text: Colour
    muted: Colour
    panel: Colour
    line: Colour
    ghost_opacity: float  # of a cell that has just died
    gallery_opacity: float  # of a survivor


DARK = Palette(
    name="dark",
    background=(11, 13, 18),
    cobalt=(150, 180, 255),
    ghost=(120, 158, 255),
    coral=(255, 120, 84),
    green=(96, 224, 152),
    gold=(255, 224, 102),
    text=(232, 235, 243),
    muted=(143, 152, 172),
    panel=(19, 22, 30),
    line=(44, 50, 66),
    ghost_opacity=0.3,
    gallery_opacity=0.92,
)
LIGHT = Palette(
    name="light",
    background=(231, 226, 213),
    cobalt=(40, 72, 205),
    ghost=(52, 88, 214),
    coral=(190, 68, 28),
    green=(10, 122, 70),
    gold=(214, 156, 0),
    text=(30, 31, 38),
    muted=(100, 97, 90),
    panel=(243, 240, 231),
    line=(204, 198, 182),
    ghost_opacity=0.22,
    gallery_opacity=0.9,
)
PALETTES: dict[str, Palette] = {palette.name: palette for palette in (DARK, LIGHT)}


def palette_of(theme: str) -> Palette:
    if theme not in PALETTES:
        raise PatternError(f"unknown theme {theme!r}: choose {' or '.join(PALETTES)}")
    return PALETTES[theme]


def tile_gap(cell_size: float) -> int:
    """The pixels left clear between neighbouring cells."""
    return max(1, round(cell_size * _TILE_GAP)) if cell_size >= _SMALLEST_TILE else 0


def css(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


@lru_cache(maxsize=1024)
def blend(under: Colour, over: Colour, opacity: float) -> Colour:
    red, green, blue = (round(low + (high - low) * opacity) for low, high in zip(under, over, strict=True))
    return red, green, blue
