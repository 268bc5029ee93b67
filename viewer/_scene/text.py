"""The one font. It comes with the package, so that text is the same on every machine."""

from functools import lru_cache
from pathlib import Path

from PIL import ImageFont


@lru_cache
def font_of(size: int) -> ImageFont.FreeTypeFont:
    """Roboto, which covers accented Latin, Greek and Cyrillic, at a size in pixels."""
    path = Path(__file__).with_name("font") / "Roboto-Regular.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
