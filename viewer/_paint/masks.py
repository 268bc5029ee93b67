"""Smooth shapes, as coverage that the window tints."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Point = tuple[float, float]
Bytes = NDArray[np.uint8]


@dataclass(frozen=True, eq=False, slots=True)
class Mask:
    """Compared by identity, so that the window uploads each one once."""

    coverage: Bytes

    @property
    def width(self) -> int:
        return int(self.coverage.shape[1])

    @property
    def height(self) -> int:
        return int(self.coverage.shape[0])


SOLID = Mask(np.full((1, 1), 255, np.uint8))


class Sketch:
    """Draws large and then shrinks, since Pillow's shapes have hard edges. A unit is `scale` pixels."""

    def __init__(self, width: int, height: int, scale: float = 1, fineness: int = 4) -> None:
        self._image = Image.new("L", (width * fineness, height * fineness))
        self._draw = ImageDraw.Draw(self._image)
        self._fineness, self._scale = fineness, scale * fineness

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale - 0.5, y * self._scale - 0.5) for x, y in points]

    def polygon(self, points: Sequence[Point], ink: int = 255) -> None:
        self._draw.polygon(self._scaled(points), ink)

    def line(self, points: Sequence[Point], width: float, rounded: bool = True) -> None:
        self._draw.line(self._scaled(points), 255, max(1, round(width * self._scale)))
        for point in points if rounded else ():
            self.disc(point, width / 2)

    def disc(self, centre: Point, radius: float, ink: int = 255) -> None:
        x, y, reach = centre[0] * self._scale, centre[1] * self._scale, radius * self._scale
        self._draw.ellipse(
            (x - reach, y - reach, max(x - reach, x + reach - 1), max(y - reach, y + reach - 1)), ink
        )

    def mask(self) -> Mask:
        return Mask(np.asarray(self._image.reduce(self._fineness)))


@lru_cache(maxsize=64)
def disc(diameter: int) -> Mask:
    sketch = Sketch(diameter, diameter, fineness=8)
    sketch.disc((diameter / 2, diameter / 2), diameter / 2)
    return sketch.mask()
