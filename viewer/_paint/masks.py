"""Smooth shapes, as coverage that the window tints."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from hashlife.viewer._scene.cells import Bytes

Point = tuple[float, float]


class Mask:
    """How much of each pixel a shape covers. Masks compare by identity, so each is uploaded only once."""

    def __init__(self, coverage: Bytes) -> None:
        self.coverage = coverage
        self.height, self.width = map(int, coverage.shape)


SOLID = Mask(np.full((1, 1), 255, np.uint8))


class Sketch:
    """A mask being drawn, oversampled since Pillow's shapes have hard edges. A unit is `scale` pixels."""

    def __init__(self, width: int, height: int, scale: float = 1, oversampling: int = 4) -> None:
        self._image = Image.new("L", (width * oversampling, height * oversampling))
        self._draw = ImageDraw.Draw(self._image)
        self._oversampling, self._scale = oversampling, scale * oversampling

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale - 0.5, y * self._scale - 0.5) for x, y in points]

    def polygon(self, points: Sequence[Point], coverage: int = 255) -> None:
        self._draw.polygon(self._scaled(points), coverage)

    def line(self, points: Sequence[Point], width: float, rounded: bool = True) -> None:
        self._draw.line(self._scaled(points), 255, max(1, round(width * self._scale)))
        for point in points if rounded else ():
            self.disc(point, width / 2)

    def disc(self, centre: Point, radius: float) -> None:
        x, y, reach = centre[0] * self._scale, centre[1] * self._scale, radius * self._scale
        corners = x - reach, y - reach, max(x - reach, x + reach - 1), max(y - reach, y + reach - 1)
        self._draw.ellipse(corners, 255)

    def mask(self) -> Mask:
        return Mask(np.asarray(self._image.reduce(self._oversampling)))


@lru_cache(maxsize=64)
def disc(diameter: int) -> Mask:
    sketch = Sketch(diameter, diameter, oversampling=8)
    sketch.disc((diameter / 2, diameter / 2), diameter / 2)
    return sketch.mask()
