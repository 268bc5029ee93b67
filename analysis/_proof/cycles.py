"""Whether a shape repeats when alone on the plane, and the phases that it passes through."""

from collections.abc import Iterator
from functools import lru_cache

from hashlife._internal import (
    STRIDE,
    Box,
    Cell,
    CellList,
    Law,
    Tiles,
    box_of,
    cell_count,
    enclosing,
    shape_of,
    unpack,
)
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import UNLIMITED, Limits, Meter
from hashlife.analysis._proof.motion import Motion

_LARGEST_REMEMBERED = 200  # cells
_MOST_CELLS_KEPT = 100_000  # of all its phases; those between are stepped to


class Cycle:
    """A shape, its least period and its displacement. Phases are in the shape's own coordinates."""

    def __init__(self, shape: CellList, law: Law, motion: Motion, meter: Meter | None = None) -> None:
        self.shape, self.motion, self.velocity = shape, motion, motion.velocity
        self.law, self.rule = law, law.rule  # the law is that of the first phase
        self.period, self.dx, self.dy = period, dx, dy = motion
        self.populations: list[int] = []
        self.first_cells: list[Cell] = []  # of each phase, in reading order
        self.codes: list[str] = []  # of its objects, once a census has asked
        self._spacing = 1 + period * cell_count(shape) // _MOST_CELLS_KEPT
        self._kept: list[CellList] = []
        self._envelopes: dict[int, list[CellList]] = {}
        boxes = []
        for time, cells in enumerate(self._run()):
            if meter is not None:
                meter.spend(costs.STEP + cell_count(cells) // costs.CELLS_A_UNIT)
            if time % self._spacing == 0:
                self._kept.append(cells)
            self.populations.append(cell_count(cells))
            self.first_cells.append(next(unpack(cells)))
            (x, y, width, height), across, down = box_of(cells), dx * time, dy * time
            # A drift that ends between two cells covers both.
            width, height = width + bool(across % period), height + bool(down % period)
            boxes.append((x + -across // period, y + -down // period, width, height))
        self.box: Box = enclosing(boxes)  # moving steadily at the velocity, it holds every cell at every time

    def phase(self, time: int) -> CellList:
        kept, later = divmod(time, self._spacing)
        return advanced(self._kept[kept], self.law.after(time - later), later) if later else self._kept[kept]

    def phases(self, limits: Limits = UNLIMITED) -> Iterator[CellList]:
        return limits.watching(self._kept if self._spacing == 1 else self._run())

    def round_trip(self, limits: Limits) -> Iterator[CellList]:
        """Every phase, and then the first again, where it then stands."""
        for cells in self.phases(limits):
            yield cells
        yield advanced(cells, self.law.after(-1), 1)

    def _run(self) -> Iterator[CellList]:
        yield self.shape
        if self.period > 1:
            stepper = self.law.stepper_of(self.shape)
            for _ in range(self.period - 1):
                stepper.run(1)
                yield stepper.board.cells()

    def envelopes(self, modulus: int) -> list[CellList]:
        """For each residue of time, every cell occupied then, as seen when travelling with the shape."""
        if modulus not in self._envelopes:
            envelopes = [Tiles() for _ in range(modulus)]
            for time, cells in enumerate(self.phases()):
                drift = self.dx * time // self.period, self.dy * time // self.period
                envelopes[time % modulus].paint(cells, -drift[0], -drift[1])
            self._envelopes[modulus] = [envelope.cells() for envelope in envelopes]
        return self._envelopes[modulus]


def advanced(cells: CellList, law: Law, generations: int) -> CellList:
    stepper = law.stepper_of(cells)
    stepper.run(generations)
    return stepper.board.cells()


def short_cycle(shape: CellList, law: Law) -> Cycle | None:
    """The shape's cycle if its period is at most 16, as that of nearly all ash is."""
    if cell_count(shape) <= _LARGEST_REMEMBERED:
        return _remembered_cycle(shape, law, STRIDE)
    # Counting is far cheaper than listing, and rules out most of the large clusters of an explosion.
    could_repeat = cell_count(shape) in law.stepper_of(shape).count(STRIDE)
    return find_cycle(shape, law, STRIDE) if could_repeat else None


def find_cycle(shape: CellList, law: Law, longest: int, meter: Meter | None = None) -> Cycle | None:
    """The shape's cycle. It keeps the first 16 generations, and compares every 16th with those."""
    stepper = law.stepper_of(shape)
    early = {shape: (0, 0, 0)}
    populations = {cell_count(shape)}
    time = 0
    while time < longest + (STRIDE - 1) * (longest > STRIDE):
        step, work = STRIDE if time >= STRIDE else law.beat, stepper.work
        stepper.run(step)
        time += step
        if meter is not None:
            meter.spend(costs.STEP + costs.STEPPED_TILE * (stepper.work - work))
        if time >= STRIDE and stepper.board.population() not in populations:
            continue
        x, y, later = shape_of(stepper.board.cells())
        if later in early:
            then, x_then, y_then = early[later]
            period, dx, dy = time - then, x - x_then, y - y_then
            if then and shape_of(advanced(shape, law, period)) != (dx, dy, shape):
                return None  # it only becomes something that repeats
            return Cycle(shape, law, Motion(period, dx, dy), meter)
        if time < STRIDE:
            early[later] = time, x, y
            populations.add(cell_count(later))
    return None


def cycle_of(shape: CellList, law: Law, motion: Motion, meter: Meter | None = None) -> Cycle:
    """The cycle of a shape whose least period is known."""
    return (motion.period <= STRIDE and short_cycle(shape, law)) or Cycle(shape, law, motion, meter)


_remembered_cycle = lru_cache(maxsize=1 << 14)(find_cycle)
