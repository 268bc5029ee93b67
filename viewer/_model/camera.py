"""Where the board is seen from. Positions are fractions, so they are exact at any distance."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from hashlife._internal import Box, Cell

# A zoom from 0 is an index into these whole sizes, which keep every tile alike. A zoom of -n is 2^-n pixels.
_CELL_SIZES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_LEAST_ZOOM = -4400  # the widest tree is then a dot
_GLIDE_SECONDS = 0.22
_FIT_MARGIN = Fraction(9, 10)


@dataclass(frozen=True, slots=True)
class View:
    """What the camera sees. The cell (x, y) has its corner at pixel (x * size - left, y * size - top)."""

    left: int
    top: int
    size: Fraction
    width: int
    height: int

    def cell_at(self, x: float, y: float) -> Cell:
        return (self.left + math.floor(x)) // self.size, (self.top + math.floor(y)) // self.size

    def corner_of(self, x: int, y: int) -> tuple[int, int]:
        return math.floor(x * self.size) - self.left, math.floor(y * self.size) - self.top

    @property
    def box(self) -> Box:
        """The cells of which any part shows."""
        x, y = self.cell_at(0, 0)
        right = math.ceil((self.left + self.width) / self.size)
        bottom = math.ceil((self.top + self.height) / self.size)
        return x, y, right - x, bottom - y

    @property
    def level(self) -> int:
        """The least n for which a square of 2^n cells a side covers a pixel."""
        return (math.ceil(1 / self.size) - 1).bit_length()


class Place(NamedTuple):
    x: Fraction
    y: Fraction
    zoom: int


class _Pose(NamedTuple):
    x: Fraction
    y: Fraction
    size: Fraction


class Camera:
    def __init__(self, width: int, height: int, glides: bool = True) -> None:
        self.width, self.height = width, height
        self._glides = glides
        self._zoom = _CELL_SIZES.index(8)
        self._pose = self._start = self._goal = _Pose(Fraction(0), Fraction(0), _size_at(self._zoom))
        self._elapsed = 0.0

    @property
    def view(self) -> View:
        return self._view_from(self._pose)

    @property
    def goal(self) -> View:
        """The view once any glide has ended."""
        return self._view_from(self._goal)

    @property
    def place(self) -> Place:
        return Place(self._goal.x, self._goal.y, self._zoom)

    def return_to(self, place: Place) -> None:
        self._glide_to(*place)
        self.finish_glide()

    def hold_on(self, x: Fraction, y: Fraction) -> None:
        """Puts a point in the middle at once, and lets any zoom go on."""
        self._start, self._pose, self._goal = (
            _Pose(x, y, pose.size) for pose in (self._start, self._pose, self._goal)
        )

    def _view_from(self, pose: _Pose) -> View:
        x, y, size = pose
        left, top = round(x * size) - self.width // 2, round(y * size) - self.height // 2
        return View(left, top, size, self.width, self.height)

    @property
    def moving(self) -> bool:
        return self._pose != self._goal

    def tick(self, seconds: float) -> None:
        if self.moving:
            self._elapsed += seconds
            share = 1 - (1 - min(1, self._elapsed / _GLIDE_SECONDS)) ** 3
            self._pose = _between(self._start, self._goal, share)

    def finish_glide(self) -> None:
        self._pose = self._goal

    def drag(self, dx: int, dy: int) -> None:
        """Moves the board by that many pixels, at once."""
        x, y = dx / self._pose.size, dy / self._pose.size
        self._start, self._pose, self._goal = (
            _Pose(pose.x - x, pose.y - y, pose.size) for pose in (self._start, self._pose, self._goal)
        )

    def pan(self, dx: int, dy: int) -> None:
        x, y, size = self._goal
        self._glide_to(x + dx / size, y + dy / size, self._zoom)

    def zoom(self, steps: int, pixel: tuple[int, int] | None = None) -> None:
        """Zooms about `pixel`, or else about the middle."""
        zoom = max(_LEAST_ZOOM, min(len(_CELL_SIZES) - 1, self._zoom + steps))
        dx, dy = (pixel[0] - self.width // 2, pixel[1] - self.height // 2) if pixel else (0, 0)
        x, y, size = self._goal
        shrinkage = 1 / size - 1 / _size_at(zoom)
        self._glide_to(x + dx * shrinkage, y + dy * shrinkage, zoom)

    def centre_on(self, box: Box) -> None:
        self._glide_to(*_middle(box), self._zoom)

    def room_at(self, least_cell: float) -> tuple[int, int]:
        """The width and height of the largest box that is fitted with cells of at least that size."""
        size = _size_at(_zoom_from(least_cell))
        return max(1, _FIT_MARGIN * self.width // size), max(1, _FIT_MARGIN * self.height // size)

    def fit(self, box: Box, largest_cell: float, least_cell: float = 0) -> None:
        room = _FIT_MARGIN * min(Fraction(self.width, box[2]), Fraction(self.height, box[3]))
        if room >= 1:
            zoom = sum(size <= room and size <= max(1, largest_cell) for size in _CELL_SIZES) - 1
        else:
            zoom = -(math.ceil(1 / room) - 1).bit_length()
        self._glide_to(*_middle(box), max(zoom, _zoom_from(least_cell)) if least_cell else zoom)

    def _glide_to(self, x: Fraction, y: Fraction, zoom: int) -> None:
        self._zoom, self._elapsed = zoom, 0.0
        self._start, self._goal = self._pose, _Pose(x, y, _size_at(zoom))
        if not self._glides:
            self.finish_glide()


def _size_at(zoom: int) -> Fraction:
    return Fraction(_CELL_SIZES[zoom]) if zoom >= 0 else Fraction(1, 1 << -zoom)


def _zoom_from(least_cell: float) -> int:
    return sum(size < least_cell for size in _CELL_SIZES[:-1])


def _middle(box: Box) -> tuple[Fraction, Fraction]:
    return box[0] + Fraction(box[2], 2), box[1] + Fraction(box[3], 2)


def _log2(size: Fraction) -> float:
    return math.log2(size.numerator) - math.log2(size.denominator)


def _between(start: _Pose, goal: _Pose, share: float) -> _Pose:
    """Zooms at an even rate, and moves so that the one point that both poses show in one place stays put."""
    if share >= 1:
        return goal
    if start.size == goal.size:
        size, way = goal.size, Fraction(share)
    else:
        octaves, rest = divmod(_log2(start.size) * (1 - share) + _log2(goal.size) * share, 1)
        size = Fraction(2**rest) * Fraction(2) ** int(octaves)
        way = (1 / size - 1 / start.size) / (1 / goal.size - 1 / start.size)
    x, y = start.x + (goal.x - start.x) * way, start.y + (goal.y - start.y) * way
    # Rounded to a pixel, or the denominators would grow with every interrupted glide.
    return _Pose(round(x * size) / size, round(y * size) / size, size)
