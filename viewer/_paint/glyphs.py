"""Text as masks, put together from cached glyphs, since the figures change in every frame."""

import math
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hashlife.viewer._paint.masks import Mask
from hashlife.viewer._scene.cells import Bytes
from hashlife.viewer._scene.text import font_of

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
ASCENT, LINE = 1.05, 1.4  # of the size
_OVERSAMPLING = 4  # glyphs are drawn this much larger, and placed to this fraction of a pixel
MARGIN = 2
_LETTER_SPACING = 0.012  # of the size


def _face(char: str, size: float) -> tuple[str, ImageFont.FreeTypeFont, float]:
    """What to draw, in which font, and how far above the baseline."""
    if char in SUPERSCRIPTS:  # the font's own are too small to read in a label
        return str(SUPERSCRIPTS.index(char)), font_of(round(size * 0.68 * _OVERSAMPLING)), size * 0.34
    return char, font_of(round(size * _OVERSAMPLING)), 0


@lru_cache(maxsize=4096)
def _advance(char: str, size: float) -> float:
    drawn, font, _ = _face(char, size)
    return font.getlength(drawn) / _OVERSAMPLING + size * _LETTER_SPACING


@lru_cache(maxsize=8192)
def _glyph(char: str, size: float, bold: bool, phase: int) -> Bytes:
    drawn, font, rise = _face(char, size)
    width, height = math.ceil(_advance(char, size)) + 2 * MARGIN + 1, math.ceil(size * LINE)
    image = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))
    origin = MARGIN * _OVERSAMPLING + phase, (round(size * ASCENT) - round(rise)) * _OVERSAMPLING
    weight = max(1, round(size * _OVERSAMPLING / 60)) if bold else 0
    ImageDraw.Draw(image).text(origin, drawn, 255, font, "ls", stroke_width=weight)
    # Unhinted stems fall between pixels, and look faint unless partial coverage is strengthened.
    return np.asarray(255 * (np.asarray(image.reduce(_OVERSAMPLING)) / 255) ** 0.8, np.uint8)


@lru_cache(maxsize=2048)
def width_of(text: str, size: float) -> float:
    return sum(_advance(char, size) for char in text)


@lru_cache(maxsize=512)
def text_mask(text: str, size: float, bold: bool) -> Mask:
    """The mask of a line of text, which begins MARGIN pixels in."""
    coverage = np.zeros((math.ceil(size * LINE), math.ceil(width_of(text, size)) + 2 * MARGIN + 3), np.uint8)
    pen = 0.0
    for char in text:
        left, phase = divmod(round(pen * _OVERSAMPLING), _OVERSAMPLING)
        glyph = _glyph(char, size, bold, phase)
        place = coverage[:, left : left + glyph.shape[1]]
        np.maximum(place, glyph, out=place)
        pen += _advance(char, size)
    return Mask(coverage)
