"""Fonts, and the room that text takes."""

from functools import lru_cache

from PIL import ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

_BEYOND_ASCII = "·…"  # all that Pillow's own font has
_SYSTEM_FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "segoeui.ttf", "arial.ttf")


def font_for(text: str, size: int) -> Font:
    """Pillow's own where it has the letters, so that a picture is the same on every machine."""
    return _font(size, all(char.isascii() or char in _BEYOND_ASCII for char in text))


@lru_cache
def _font(size: int, built_in: bool) -> Font:
    for name in () if built_in else _SYSTEM_FONTS:
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    return ImageFont.load_default(size)


def width_of(text: str, size: int) -> float:
    return font_for(text, size).getlength(text)


def fitted(text: str, size: int, room: float) -> str:
    while len(text) > 1 and width_of(text, size) > room:
        text = text[:-2].rstrip() + "…"
    return text
