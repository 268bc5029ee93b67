"""Keeps the camera on a moving object or on the whole pattern, and marks the objects of one kind."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from hashlife import Pattern, PatternError
from hashlife._internal import Box, Grid, box_of_board, grown, without_grid
from hashlife.viewer._model.camera import Camera, Place
from hashlife.viewer._model.prover import ProofSummary
from hashlife.viewer._model.timeline import Timeline
from hashlife.viewer._scene.snapshot import Snapshot, first_cell_of, overlap

_LARGEST_FITTED_CELL = 16  # points
_SLACK = 3  # a fitted pattern may shrink by this factor before the camera closes in
_LOST_BEYOND = 32  # cells from where a followed object should be
_SEARCHED = 2**14  # cells each way, since a search of a vast board would hold up the window
_WORTH_MOVING = 1.5  # times as many cells as are in view, when not all can be


class Track(NamedTuple):
    """Where an object that repeats is in any generation. `box` holds it for the period from `generation`."""

    name: str
    box: Box
    generation: int
    period: int
    displacement: tuple[int, int]
    cells: Pattern | None = None  # at `generation`, if it may yet be destroyed
    proved_for: Pattern | None = None  # or else the start from which it is proved to last

    def is_on(self, timeline: Timeline) -> bool:
        snapshot = timeline.snapshot
        if self.cells is None:
            x, y = self.middle_at(snapshot.generation, snapshot.pattern.rule.grid)
            near = grown((int(x), int(y), 0, 0), _LOST_BEYOND + max(self.box[2:]))
            return self.proved_for == timeline.origin and bool(snapshot.population_in(near))
        laps, phase = divmod(snapshot.generation - self.generation, self.period)
        try:
            moved = self.cells.advance(phase).shift(*(laps * step for step in self.displacement))
            return bool(moved) and moved <= snapshot.pattern
        except PatternError:  # it would have left the grid, or the rule has changed
            return False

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
        self._seen: Snapshot | None = None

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

    def fit(self, snapshot: Snapshot, box: Box, largest_cell: float, least_cell: float) -> None:
        """Fits the box, or if its cells would be too small, the busiest part of it."""
        if least_cell:
            box = _busiest(snapshot.pattern, box, *self._camera.room_at(least_cell))
        self._camera.fit(box, largest_cell, least_cell)

    def follow(self, timeline: Timeline, pixels_a_point: float, least_cell: float) -> None:
        camera, was, snapshot = self._camera, self._left_at, timeline.snapshot
        if was and was != camera.place:
            self.fitting = False
            if was.zoom == camera.place.zoom:  # a ship can be followed at any zoom
                self.track = None
        news = was is None or snapshot is not self._seen
        if self.track and news and not self.track.is_on(timeline):
            self.track = None
        if self.track:
            camera.hold_on(*self.track.middle_at(snapshot.generation, snapshot.pattern.rule.grid))
        elif self.fitting and (news or not least_cell) and snapshot.bounds:
            self._keep_fitted(snapshot, snapshot.bounds, _LARGEST_FITTED_CELL * pixels_a_point, least_cell)
        self._left_at, self._seen = camera.place, snapshot

    def _keep_fitted(self, snapshot: Snapshot, bounds: Box, largest: float, least: float) -> None:
        camera, seen = self._camera, self._camera.goal.box
        box = _busiest(snapshot.pattern, bounds, *camera.room_at(least)) if least else bounds
        if box == bounds:
            shrunk = all(box[at] * _SLACK < seen[at] for at in (2, 3)) and 2 * camera.goal.size <= largest
            due = shrunk or overlap(box, seen) != box
        else:
            due = snapshot.population_in(box) > _WORTH_MOVING * snapshot.population_in(seen)
        if due or self._left_at is None:
            camera.fit(box, largest if box == bounds else least, least)


def _busiest(board: Pattern, box: Box, width: int, height: int) -> Box:
    """The box if it is no larger than that, or else the bounds of a crowded part of it that is."""
    if box[2] <= width and box[3] <= height:
        return box
    cells = board.crop(*box).replace(rule=without_grid(board.rule))
    if max(box_of_board(cells)[2:]) > 2 * _SEARCHED:  # what has spread so far probably began near the origin
        near = cells.crop(*grown((0, 0, 0, 0), _SEARCHED))
        cells = near or cells.crop(*grown(first_cell_of(cells), _SEARCHED))
    left, top, across, down = box_of_board(cells)
    cells, x, y = cells.shift(-left, -top), 0, 0
    while across > width or down > height:
        wide, high = min(across, max(width, across // 2)), min(down, max(height, down // 2))
        quarters = product((2, 1, 3, 0, 4), repeat=2)
        parts = [(x + (across - wide) * i // 4, y + (down - high) * j // 4, wide, high) for i, j in quarters]
        cells = cells.crop(*max(parts, key=Snapshot([cells]).population_in))
        x, y, across, down = box_of_board(cells)
    return left + x, top + y, max(1, across), max(1, down)
