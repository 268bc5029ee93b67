"""The self-running display: which run is on, how far it has got, and how it fades."""

from fractions import Fraction
from itertools import cycle

from hashlife import Pattern
from hashlife._internal import load_named
from hashlife.viewer._model.camera import View
from hashlife.viewer._model.editor import SOUP_DENSITY, soup_seeds
from hashlife.viewer._scene.snapshot import Snapshot, snapshot_at

HOLD_SECONDS, FADE_SECONDS = 3.0, 1.0
_CELLS_ACROSS, _SMALLEST_CELL, _LARGEST_CELL = 110, 6, 12
_FIRST_GENERATION, _LAST_GENERATION = 20, 1500
_GENERATIONS_A_SECOND = 10
_LONGEST_PERIOD = 6
_SOUPS_BETWEEN_CLASSICS = 3
_CLASSICS = (("r-pentomino", 1500), ("gosper-gun", 600))
_STILL_SEED, _STILL_GENERATION = "gallery", 150
_LONGEST_TICK = 0.5  # seconds; after a stall it carries on, and does not race to catch up


class Gallery:
    snapshot: Snapshot
    _first_generation: int
    _age: float
    _seconds_since_end: float

    def __init__(
        self, width: int, height: int, pixels_a_point: float = 1, seed: str | None = None, still: bool = False
    ) -> None:
        self._still = still
        self._seeds = soup_seeds(seed)
        self._classics = cycle(_CLASSICS)
        self._soups_in_a_row = 0
        self.view = _view_of(width, height, pixels_a_point)
        self._start_soup(_STILL_SEED if still else next(self._seeds))

    @property
    def opacity(self) -> float:
        if self._still:
            return 1
        fading_out = 1 - (self._seconds_since_end - HOLD_SECONDS) / FADE_SECONDS
        return max(0, min(1, self._age / FADE_SECONDS, fading_out))

    @property
    def ended(self) -> bool:
        board, earlier = self.snapshot.pattern, self.snapshot.recent[-1 - _LONGEST_PERIOD : -1]
        return self._still or board.generation >= self._last_generation or board in earlier

    def tick(self, seconds: float) -> None:
        if self._still:
            return
        seconds = min(seconds, _LONGEST_TICK)
        self._age += seconds
        if self.ended:
            self._seconds_since_end += seconds
            if self._seconds_since_end >= HOLD_SECONDS + FADE_SECONDS:
                self._next_run()
        due = self._first_generation + int(self._age * _GENERATIONS_A_SECOND + 1e-6)
        while self.snapshot.generation < due and not self.ended:
            board = self.snapshot.pattern.advance()
            self.snapshot = Snapshot(
                [*self.snapshot.recent, board if board.rule.grid else self._in_view(board)]
            )

    def _in_view(self, board: Pattern) -> Pattern:
        """The board without what has left the screen. Each piece goes whole, or it would leave debris."""
        if board.crop(*self.view.box) != board:
            for piece in board.components():
                if not piece.population_in(*self.view.box):
                    board -= piece
        return board

    def next_soup(self) -> None:
        if not self._still:
            self._start_soup(next(self._seeds))

    def resize(self, width: int, height: int, pixels_a_point: float = 1) -> None:
        """Starts a soup again, on a torus that fills the new size."""
        before, self.view = self.view, _view_of(width, height, pixels_a_point)
        if self._soup_seed is not None and self.view.box != before.box:
            self._soups_in_a_row -= 1
            self._start_soup(self._soup_seed)

    def _next_run(self) -> None:
        if self._soups_in_a_row < _SOUPS_BETWEEN_CLASSICS:
            self.next_soup()
            return
        name, last_generation = next(self._classics)
        classic = load_named(name)
        x, y, width, height = classic.bounding_box or (0, 0, 0, 0)
        self._soups_in_a_row = 0
        self._begin(Snapshot([classic.shift(-x - width // 2, -y - height // 2)]), last_generation, None)

    def _start_soup(self, seed: str) -> None:
        _, _, columns, rows = self.view.box
        soup = Pattern.soup(columns, rows, SOUP_DENSITY, seed, f"B3/S23:T{columns},{rows}")
        first = _STILL_GENERATION if self._still else _FIRST_GENERATION
        self._soups_in_a_row += 1
        self._begin(snapshot_at(first, [soup]), _LAST_GENERATION, seed)

    def _begin(self, snapshot: Snapshot, last_generation: int, soup_seed: str | None) -> None:
        self.snapshot = snapshot
        self._first_generation, self._last_generation = self.snapshot.generation, last_generation
        self._soup_seed = soup_seed
        self._age = self._seconds_since_end = 0.0


def _view_of(width: int, height: int, pixels_a_point: float) -> View:
    """A view whose box is that of the smallest torus that covers the window."""
    points = max(_SMALLEST_CELL, min(_LARGEST_CELL, int(width / pixels_a_point // _CELLS_ACROSS)))
    size = round(points * pixels_a_point)
    columns, rows = -(-width // size), -(-height // size)
    left = -(columns // 2) * size + (columns * size - width) // 2
    top = -(rows // 2) * size + (rows * size - height) // 2
    return View(left, top, Fraction(size), width, height)
