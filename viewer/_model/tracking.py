"""Keeps the camera on a moving object or on the whole pattern, and marks the objects of one kind."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from hashlife._internal import Box, Grid, grown
from hashlife.viewer._model.camera import Camera, Place
from hashlife.viewer._model.prover import ProofSummary
from hashlife.viewer._scene.snapshot import Snapshot, overlap

_LARGEST_FITTED_CELL = 16  # points
_SLACK = 3  # a fitted pattern may shrink by this factor before the camera closes in
_LOST_BEYOND = 32  # cells from where a followed object should be


class Track(NamedTuple):
    """Where an object that repeats is in any generation. `box` holds it for the period from `generation`."""

    name: str
    box: Box
    generation: int
    period: int
    displacement: tuple[int, int]

    def box_at(self, generation: int) -> Box:
        laps = (generation - self.generation) // self.period
        x, y, width, height = self.box
        return x + laps * self.displacement[0], y + laps * self.displacement[1], width, height

    def middle_at(self, generation: int, grid: Grid | None) -> tuple[Fraction, Fraction]:
        laps = Fraction(generation - self.generation, self.period)
        x, y = (self.box[at] + Fraction(self.box[2 + at], 2) + laps * self.displacement[at] for at in (0, 1))
        if grid and grid.wraps:
            left, top, width, height = grid.box
            return (x - left) % width + left, (y - top) % height + top
        return x, y


@dataclass
class Tour:
    """The objects of one row of a census, and which of them is being visited."""

    proof: ProofSummary
    apgcode: str
    tracks: list[Track]
    index: int = 0


class CameraGuide:
    """Moves the camera by itself, until the user moves it."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self.track: Track | None = None
        self.fitting = False
        self._left_at: Place | None = None

    def __str__(self) -> str:
        return f"following {self.track.name}" if self.track else "fitted" if self.fitting else "still"

    def toggle_fitting(self) -> None:
        self.fitting, self.track, self._left_at = not self.fitting, None, None

    def keep_on(self, track: Track) -> None:
        self.fitting, self.track, self._left_at = False, track, None

    def let_go(self) -> None:
        self.track = self._left_at = None

    def return_to(self, place: Place) -> None:
        self._camera.return_to(place)
        self._left_at = None

    def follow(self, snapshot: Snapshot, pixels_a_point: float) -> None:
        camera, was, first = self._camera, self._left_at, self._left_at is None
        if was and was != camera.place:
            self.fitting = False
            if was.zoom == camera.place.zoom:  # a ship can be followed at any zoom
                self.track = None
        if self.track:
            x, y = self.track.middle_at(snapshot.generation, snapshot.pattern.rule.grid)
            reach = _LOST_BEYOND + max(self.track.box[2:])
            if (x, y) != camera.place[:2]:
                if snapshot.population_in(grown((int(x), int(y), 0, 0), reach)):
                    camera.hold_on(x, y)
                else:
                    self.track = None
        elif self.fitting and (bounds := snapshot.bounds):
            seen = camera.goal.box
            shrunk = all(bounds[at] * _SLACK < seen[at] for at in (2, 3))
            largest = _LARGEST_FITTED_CELL * pixels_a_point
            if first or overlap(bounds, seen) != bounds or (shrunk and 2 * camera.goal.size <= largest):
                camera.fit(bounds, largest)
        self._left_at = camera.place
