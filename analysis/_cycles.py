"""Whether a shape repeats when alone on the plane, and the phases that it passes through."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache

from hashlife import Rule
from hashlife._cells import tiles_of_packed
from hashlife._circuits import circuit_for
from hashlife._engine.shapes import bounds, differences, shape_of
from hashlife._engine.stepper import Stepper
from hashlife._engine.tiles import Tiles
from hashlife._stepping import STRIDE
from hashlife.analysis._apgcode import apgcode
from hashlife.analysis._budget import Budget

CELL_BYTES = 16
_LARGEST_REMEMBERED = 200 * CELL_BYTES
_MOST_CELLS_KEPT = 2_000_000


class Cycle:
    """A shape, its least period and its displacement. Phases are in the shape's own coordinates."""

    def __init__(
        self, shape: bytes, rule: Rule, period: int, dx: int, dy: int, budget: Budget | None = None
    ) -> None:
        self.shape, self.rule, self.period, self.dx, self.dy = shape, rule, period, dx, dy
        common = math.gcd(dx, dy, period)
        self.velocity = dx // common, dy // common, period // common
        self.populations: list[int] = []
        self._spacing = 1 + period * len(shape) // CELL_BYTES // _MOST_CELLS_KEPT
        self._kept: list[bytes] = []
        self._traces: dict[int, list[bytes]] = {}
        boxes = []
        for time, cells in enumerate(self._run(period)):
            if budget is not None:
                budget.spend(4 + len(cells) // (16 * CELL_BYTES))
            if time % self._spacing == 0:
                self._kept.append(cells)
            self.populations.append(len(cells) // CELL_BYTES)
            left, top, right, bottom = bounds(cells)
            x, y = dx * time, dy * time
            boxes.append((left + -x // period, top + -y // period, right - x // period, bottom - y // period))
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        # Moving steadily at the velocity, this box holds every cell at every time.
        self.hull: tuple[int, int, int, int] = min(lefts), min(tops), max(rights), max(bottoms)

    @property
    def moves(self) -> bool:
        return bool(self.dx or self.dy)

    def phase(self, time: int) -> bytes:
        kept, later = divmod(time, self._spacing)
        return advanced(self._kept[kept], self.rule, later) if later else self._kept[kept]

    def phases(self, and_back: bool = False) -> Iterator[bytes]:
        """Every phase, and if asked the first again, where it then stands."""
        return iter(self._kept) if self._spacing == 1 and not and_back else self._run(self.period + and_back)

    def _run(self, count: int) -> Iterator[bytes]:
        stepper = _stepper(self.shape, self.rule)
        for _ in range(count):
            yield stepper.board.cells()
            stepper.run(1)

    def traces(self, modulus: int) -> list[bytes]:
        """For each residue of time, every cell occupied then, as seen when travelling with the shape."""
        if modulus not in self._traces:
            traces = [Tiles() for _ in range(modulus)]
            for time, cells in enumerate(self.phases()):
                drift = self.dx * time // self.period, self.dy * time // self.period
                traces[time % modulus].paint(cells, -drift[0], -drift[1])
            self._traces[modulus] = [trace.cells() for trace in traces]
        return self._traces[modulus]

    @cached_property
    def heat(self) -> float:
        """The mean number of cells that change in a generation."""
        phases = self.phases(and_back=True)
        changes, before = 0, next(phases)
        for cells in phases:
            changes, before = changes + differences(before, cells), cells
        return changes / self.period

    @cached_property
    def apgcode(self) -> str:
        return apgcode(self.phases(), self.period, self.moves, self.populations[0])


def advanced(cells: bytes, rule: Rule, generations: int) -> bytes:
    stepper = _stepper(cells, rule)
    stepper.run(generations)
    return stepper.board.cells()


def _stepper(cells: bytes, rule: Rule) -> Stepper:
    return Stepper(tiles_of_packed(cells), circuit_for(rule._table))


def short_cycle(shape: bytes, rule: Rule) -> Cycle | None:
    """For periods up to 16, which nearly all ash has."""
    return (_remembered_cycle if len(shape) <= _LARGEST_REMEMBERED else find_cycle)(shape, rule, STRIDE)


def find_cycle(shape: bytes, rule: Rule, longest: int, budget: Budget | None = None) -> Cycle | None:
    """Takes 16 single steps, then compares only every 16th generation with those."""
    stepper = _stepper(shape, rule)
    early = {shape: (0, 0, 0)}
    sizes = {len(shape)}
    time = 0
    while time < longest + (STRIDE - 1) * (longest > STRIDE):
        step, work = STRIDE if time >= STRIDE else 1, stepper.work
        stepper.run(step)
        time += step
        if budget is not None:
            budget.spend(4 + 2 * (stepper.work - work))
        if time >= STRIDE and stepper.board.population() * CELL_BYTES not in sizes:
            continue
        x, y, later = shape_of(stepper.board.cells())
        if later in early:
            then, x_then, y_then = early[later]
            period, dx, dy = time - then, x - x_then, y - y_then
            if then and shape_of(advanced(shape, rule, period)) != (dx, dy, shape):
                return None  # it only becomes something that repeats
            return Cycle(shape, rule, period, dx, dy, budget)
        if time < STRIDE:
            early[later] = time, x, y
            sizes.add(len(later))
    return None


_remembered_cycle = lru_cache(maxsize=1 << 14)(find_cycle)
