"""Paints layouts as images, for a PNG or the frames of a GIF."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from hashlife.viewer._pictures import colours
from hashlife.viewer._pictures.checks import Size
from hashlife.viewer._pictures.layout import Label, Layout, Point, tile_shape
from hashlife.viewer._scene.palette import Palette
from hashlife.viewer._scene.text import font_of

_OVERSAMPLING = 4
_CHEVRON_SIDE = 16


def paint(layout: Layout, palette: Palette) -> Image.Image:
    image = _blank(layout.framing.size, palette)
    image.paste(_board(layout), layout.framing.area[:2])
    for (left, top, width, height), colour in [
        (box, colours.MUTED) for box in layout.borders
    ] + layout.swatches:
        image.paste(colour, (left, top, left + width, top + height))
    for points in layout.chevrons:
        _draw_chevron(image, points)
    for label in layout.labels:
        _draw_label(image, label)
    return image


def write_png(
    file: BinaryIO,
    panels: Sequence[tuple[tuple[int, int], Layout]],
    size: Size,
    palette: Palette,
    heading: Label | None,
) -> None:
    image = _blank(size, palette)
    for corner, layout in panels:
        image.paste(paint(layout, palette), corner)
    if heading:
        _draw_label(image, heading)
    image.save(file, "PNG")


def _blank(size: Size, palette: Palette) -> Image.Image:
    image = Image.new("P", size, colours.BACKGROUND)
    image.putpalette(_colour_table(palette))
    return image


@lru_cache
def _colour_table(palette: Palette) -> bytes:
    return b"".join(map(bytes, colours.table(palette)))


def _board(layout: Layout) -> Image.Image:
    pitch, (rows, columns) = layout.framing.pitch, layout.tiles.shape
    pixels = layout.tiles.repeat(pitch, axis=1)[:, None, :]
    pixels = pixels - np.minimum(pixels & colours.FULL, np.tile(_tile_fade(pitch), columns))
    (x, y), (width, height) = layout.scroll, layout.framing.area[2:]
    shown = pixels.reshape(rows * pitch, columns * pitch)[y : y + height, x : x + width]
    return Image.frombytes("P", (width, height), shown.tobytes())


@lru_cache(maxsize=8)
def _tile_fade(pitch: int) -> NDArray[np.uint8]:
    """How much strength each pixel of a tile's square loses: all in the gap, and some at the corners."""
    inset, side, radius = tile_shape(pitch)
    radius = max(radius, 0.5)
    beyond = np.maximum(np.abs(np.arange(pitch) + 0.5 - inset - side / 2) - (side / 2 - radius), 0)
    outside = np.hypot(beyond[:, None], beyond[None, :]) - radius + 0.5
    return np.asarray(np.rint(np.clip(outside, 0, 1) * colours.FULL), np.uint8)


def _draw_chevron(image: Image.Image, points: Sequence[Point]) -> None:
    left, top = (round(middle) - _CHEVRON_SIDE // 2 for middle in points[1])
    mask = Image.new("L", (_CHEVRON_SIDE * _OVERSAMPLING,) * 2)
    line = [((x - left) * _OVERSAMPLING, (y - top) * _OVERSAMPLING) for x, y in points]
    ImageDraw.Draw(mask).line(line, fill=255, width=2 * _OVERSAMPLING, joint="curve")
    _stamp(image, mask.reduce(_OVERSAMPLING), (left, top), colours.TEXT)


def _draw_label(image: Image.Image, label: Label) -> None:
    font = font_of(label.size)
    mask = Image.new("L", (math.ceil(font.getlength(label.text)) + 1, 2 * label.size))
    ImageDraw.Draw(mask).text((0, label.size), label.text, 255, font, anchor="lm")
    mask = mask.rotate(label.angle, expand=True)
    x, y = label.at
    _stamp(
        image, mask, (round(x) - label.centred * mask.width // 2, round(y) - mask.height // 2), label.colour
    )


def _stamp(image: Image.Image, mask: Image.Image, corner: tuple[int, int], colour: int) -> None:
    strengths = np.asarray(mask) >> 4
    pixels = Image.frombytes("P", mask.size, (strengths + (colour - colours.FULL)).tobytes())
    image.paste(pixels, corner, Image.fromarray(strengths > 0))
