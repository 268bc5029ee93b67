"""Paints scenes as PNG and GIF."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from hashlife.viewer._palette import Palette
from hashlife.viewer._pictures import inks
from hashlife.viewer._pictures.checks import Size
from hashlife.viewer._pictures.lettering import font_for, width_of
from hashlife.viewer._pictures.scene import Label, Point, Scene, tile_shape

_OVERSAMPLING = 4
_CHEVRON_SIDE = 16


def paint(scene: Scene, palette: Palette) -> Image.Image:
    image = _blank(scene.framing.size, palette)
    image.paste(_board(scene), scene.framing.area[:2])
    for left, top, width, height in scene.borders:
        image.paste(inks.MUTED, (left, top, left + width, top + height))
    for points in scene.chevrons:
        _draw_chevron(image, points)
    for label in scene.labels:
        _draw_label(image, label)
    return image


def write_png(
    file: BinaryIO, panels: Sequence[tuple[tuple[int, int], Scene]], size: Size, palette: Palette
) -> None:
    image = _blank(size, palette)
    for corner, scene in panels:
        image.paste(paint(scene, palette), corner)
    image.save(file, "PNG")


def write_gif(file: BinaryIO, scenes: Iterator[Scene], milliseconds: list[int], palette: Palette) -> None:
    frames = (paint(scene, palette) for scene in scenes)
    duration = milliseconds if len(milliseconds) > 1 else milliseconds[0]
    first = next(frames)
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=duration,
        loop=0,
        optimize=True,
    )


def _blank(size: Size, palette: Palette) -> Image.Image:
    image = Image.new("P", size, inks.GROUND)
    image.putpalette(_colour_table(palette))
    return image


@lru_cache
def _colour_table(palette: Palette) -> bytes:
    return b"".join(map(bytes, inks.colours(palette)))


def _board(scene: Scene) -> Image.Image:
    pitch, (rows, columns) = scene.framing.pitch, scene.tiles.shape
    pixels = scene.tiles.repeat(pitch, axis=1)[:, None, :]
    pixels = pixels - np.minimum(pixels & inks.FULL, np.tile(_tile_fade(pitch), columns))
    (x, y), (width, height) = scene.scroll, scene.framing.area[2:]
    shown = pixels.reshape(rows * pitch, columns * pitch)[y : y + height, x : x + width]
    return Image.frombytes("P", (width, height), shown.tobytes())


@lru_cache(maxsize=8)
def _tile_fade(pitch: int) -> NDArray[np.uint8]:
    """How much strength each pixel of a tile's square loses: all in the gap, and some at the corners."""
    inset, side, radius = tile_shape(pitch)
    radius = max(radius, 0.5)
    beyond = np.maximum(np.abs(np.arange(pitch) + 0.5 - inset - side / 2) - (side / 2 - radius), 0)
    outside = np.hypot(beyond[:, None], beyond[None, :]) - radius + 0.5
    return np.asarray(np.rint(np.clip(outside, 0, 1) * inks.FULL), np.uint8)


def _draw_chevron(image: Image.Image, points: Sequence[Point]) -> None:
    left, top = (round(middle) - _CHEVRON_SIDE // 2 for middle in points[1])
    mask = Image.new("L", (_CHEVRON_SIDE * _OVERSAMPLING,) * 2)
    line = [((x - left) * _OVERSAMPLING, (y - top) * _OVERSAMPLING) for x, y in points]
    ImageDraw.Draw(mask).line(line, fill=255, width=2 * _OVERSAMPLING, joint="curve")
    _stamp(image, mask.reduce(_OVERSAMPLING), (left, top), inks.TEXT)


def _draw_label(image: Image.Image, label: Label) -> None:
    mask = Image.new("L", (math.ceil(width_of(label.text, label.size)) + 1, 2 * label.size))
    ImageDraw.Draw(mask).text((0, label.size), label.text, 255, font_for(label.text, label.size), anchor="lm")
    mask = mask.rotate(label.angle, expand=True)
    x, y = label.at
    _stamp(image, mask, (round(x) - label.centred * mask.width // 2, round(y) - mask.height // 2), label.ink)


def _stamp(image: Image.Image, mask: Image.Image, corner: tuple[int, int], ink: int) -> None:
    strengths = np.asarray(mask) >> 4
    pixels = Image.frombytes("P", mask.size, (strengths + (ink - inks.FULL)).tobytes())
    image.paste(pixels, corner, Image.fromarray(strengths > 0))
