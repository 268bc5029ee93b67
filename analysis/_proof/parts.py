"""Parts in their places, and the proof that they make up.

Here time counts from the generation at which the board was split.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from hashlife import Pattern
from hashlife._internal import Box, Cell, CellList, Frame, Tiles, box_of, pack, painted, shape_of, unpack
from hashlife._support.numbers import prime_factors
from hashlife.analysis._budget.limits import Meter
from hashlife.analysis._proof.cycles import Cycle, cycle_of
from hashlife.analysis._proof.motion import Motion

_Item = TypeVar("_Item")


class Placed(NamedTuple):
    cycle: Cycle
    x: int
    y: int

    def at(self, time: int) -> tuple[CellList, int, int]:
        """The cells, and how far to move them. Negative times run the cycle backwards."""
        cycle, x, y = self
        laps, phase = divmod(time, cycle.period)
        return cycle.phase(phase), x + laps * cycle.dx, y + laps * cycle.dy

    def cells_at(self, time: int) -> list[Cell]:
        cells, dx, dy = self.at(time)
        return [(x + dx, y + dy) for x, y in unpack(cells)]

    def moved(self, dx: int, dy: int) -> "Placed":
        return Placed(self.cycle, self.x + dx, self.y + dy)

    def after(self, time: int, meter: Meter) -> "Placed":
        """The same part, with time counted from then."""
        cells, x, y = self.at(time)
        if time % self.cycle.period == 0:
            return Placed(self.cycle, x, y)
        dx, dy, shape = shape_of(cells)
        return Placed(cycle_of(shape, self.cycle.law.after(time), self.cycle.motion, meter), x + dx, y + dy)

    def box_at(self, time: int) -> Box:
        cells, x, y = self.at(time)
        left, top, width, height = box_of(cells)
        return x + left, y + top, width, height

    @property
    def box(self) -> Box:
        """The box at time 0 that, moving steadily with the part, always holds it."""
        left, top, width, height = self.cycle.box
        return left + self.x, top + self.y, width, height


class Proof(NamedTuple):
    """What either prover finds on the plane. Its own three times count from the pattern's generation."""

    settles: int
    separated: int
    parts: Sequence[Placed]
    split_at: int

    @property
    def time(self) -> int:
        """When it settles, by the parts' own count."""
        return self.settles - self.split_at


def in_frame(parts: Sequence[Placed], frame: Frame, meter: Meter) -> list[Placed]:
    turned = {}
    for cycle in {part.cycle for part in parts}:
        cells = sorted((frame.vector(*cell) for cell in unpack(cycle.shape)), key=lambda cell: cell[::-1])
        x, y, shape = shape_of(pack(cells))
        motion = Motion(cycle.period, *frame.vector(cycle.dx, cycle.dy))
        is_same = (shape, motion) == (cycle.shape, cycle.motion)
        turned[cycle] = cycle if is_same else cycle_of(shape, cycle.law, motion, meter), x, y
    places = ((*turned[cycle], *frame.cell(x, y)) for cycle, x, y in parts)
    return [Placed(cycle, x + dx, y + dy) for cycle, dx, dy, x, y in places]


def by_velocity(parts: Iterable[Placed]) -> dict[Motion, list[Placed]]:
    groups = defaultdict(list)
    for part in parts:
        groups[part.cycle.velocity].append(part)
    return groups


def population_at(parts: Iterable[Placed], time: int) -> int:
    return sum([cycle.populations[time % cycle.period] for cycle, _, _ in parts])


def tiles_at(parts: Iterable[Placed], time: int, left: int, top: int) -> Tiles | None:
    """The cells of parts near (left, top), measured from there, or None if two share a cell."""
    tiles = Tiles()
    for part in parts:
        cells, x, y = part.at(time)
        if tiles.paint(cells, x - left, y - top):
            return None
    return tiles


def board_at(parts: Iterable[Placed], time: int, like: Pattern) -> Pattern:
    """The parts' cells, with the rule, generation, name and comments of `like`."""
    return painted(like, (part.at(time) for part in parts))


def connected(pairs: Sequence[tuple[_Item, _Item]]) -> Iterator[set[_Item]]:
    """The groups that the pairs link. A graph library takes longer to import than most proofs take."""
    group_of: dict[_Item, set[_Item]] = {}
    for pair in pairs:
        smaller, larger = sorted((group_of.setdefault(item, {item}) for item in pair), key=len)
        if smaller is not larger:
            larger |= smaller
            group_of.update(dict.fromkeys(smaller, larger))
    return iter({id(group): group for group in group_of.values()}.values())


def joint_motion(parts: Sequence[Placed]) -> Motion:
    """That of parts of one velocity. The period is less than their periods' lcm if they trade places."""
    periods = {part.cycle.period for part in parts}
    period = math.lcm(*periods)
    for prime in {prime for each in periods - {1} for prime in prime_factors(each)}:
        while period % prime == 0 and _repeats_after(parts, period // prime):
            period //= prime
    return parts[0].cycle.velocity.over(period) if parts else Motion(1)


def _repeats_after(parts: Sequence[Placed], time: int) -> bool:
    generations, dx, dy = parts[0].cycle.velocity
    changed = [part for part in parts if time % part.cycle.period]
    laps, rest = divmod(time, generations)
    if rest or time % parts[0].cycle.law.beat:
        return False
    if changed and not (dx or dy):  # the first cell nearly always tells, and needs no trees
        firsts = [(cycle.first_cells, x, y) for cycle, x, y in changed]
        now = min([(y + cells[0][1], x + cells[0][0]) for cells, x, y in firsts])
        if now != min(
            [(y + cells[time % len(cells)][1], x + cells[time % len(cells)][0]) for cells, x, y in firsts]
        ):
            return False
    moved, blank = [part.moved(laps * dx, laps * dy) for part in changed], Pattern()
    return board_at(changed, time, blank) == board_at(moved, 0, blank)
