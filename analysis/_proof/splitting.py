"""Takes a board apart: groups the cells that meet, and finds the parts of each group that repeat alone.

The prover, the census of an unsettled board, the strays of a growing one and a sheet of reactions all use it.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from typing import TypeAlias

from hashlife._internal import (
    STRIDE,
    CellList,
    Law,
    Tiles,
    are_close,
    cell_count,
    clusters,
    groups_along,
    shape_of,
)
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import Meter
from hashlife.analysis._proof.cycles import Cycle, find_cycle, short_cycle
from hashlife.analysis._proof.parts import Placed, by_velocity, connected, tiles_at

Group: TypeAlias = tuple[int, int, CellList]  # a shape, after the place of its first cell
_Sectors: TypeAlias = list[tuple[int, int, Tiles]]
_BUCKET_BITS = 4
_MOST_FURTHER = 8  # a small share of a board is cheap to follow for so many times as long
_MOST_BUCKETS = 256


def run_with_envelope(tiles: Tiles, law: Law, generations: int, meter: Meter) -> Tiles:
    """Runs the tiles on, and gives every cell that lived. `groups_along` it are cells that may have met."""
    stepper = law.stepper(tiles, keep_envelope=True)
    for done in range(0, generations, 8 * STRIDE):
        work = stepper.work
        stepper.run(min(generations - done, 8 * STRIDE), meter.limits)
        meter.spend(costs.ENVELOPE_TILE * (stepper.work - work))
    return stepper.envelope


def groups_after(sectors: _Sectors, law: Law, generations: int, meter: Meter) -> list[Group]:
    """Runs the sectors on, and groups the cells as they then stand. So a spark is with what threw it."""
    groups = []
    for left, top, tiles in sectors:
        envelope = run_with_envelope(tiles, law, generations, meter)
        groups += [(left + x, top + y, shape) for x, y, shape in groups_along(tiles.cells(), envelope)]
    return groups


class Splitter:
    """Finds parts, of which those of equal velocity are always 3 apart."""

    def __init__(self, law: Law, meter: Meter) -> None:
        self._law, self._meter = law, meter

    def split(self, sectors: _Sectors) -> list[Placed] | None:
        """The parts, if every cluster has a short period of its own."""
        parts: list[Placed] = []
        for left, top, tiles in sectors:
            loose = self._loose_parts(left, top, tiles.cells())
            if loose is None:
                return None
            parts += loose
        return self.merged(parts)

    def split_by_envelopes(self, sectors: _Sectors, window: int, longest_period: int) -> list[Placed] | None:
        """The parts after `window` generations, if what met in that time repeats together."""
        parts: list[Placed] = []
        unexplained: list[tuple[Group, list[Placed] | None]] = []
        groups = groups_after(sectors, self._law, window, self._meter)
        population = sum(cell_count(shape) for *_, shape in groups)
        for group in groups:
            if (short := self.short_parts(*group)) and len(by_velocity(short)) == 1:
                parts += short
            else:
                unexplained.append((group, short))
        # One group that can't be explained ends the attempt, so the cheapest such is looked for first.
        unexplained.sort(key=lambda each: (each[1] is not None, len(each[0][2])))
        found: dict[CellList, Cycle | None] = {}
        for (x, y, shape), short in unexplained:
            if shape not in found:
                further = min(1 + population // (16 * cell_count(shape)), _MOST_FURTHER)
                found[shape] = find_cycle(shape, self._law, further * longest_period, self._meter)
            if cycle := found[shape]:
                parts.append(Placed(cycle, x, y))
            elif short:
                parts += short
            else:
                return None
        return self.merged(parts)

    def short_parts(self, left: int, top: int, cells: CellList) -> list[Placed] | None:
        """A group's parts, if each of its clusters has a short period of its own."""
        loose = self._loose_parts(left, top, cells)
        return self.merged(loose) if loose and len(loose) > 1 else loose

    def _loose_parts(self, left: int, top: int, cells: CellList) -> list[Placed] | None:
        self._meter.spend(costs.GROUP + cell_count(cells))
        parts = []
        for x, y, shape in clusters(cells):
            cycle = short_cycle(shape, self._law)
            if cycle is None:
                return None
            parts.append(Placed(cycle, left + x, top + y))
        return parts

    def merged(self, parts: list[Placed]) -> list[Placed] | None:
        """Joins parts of equal velocity that ever come close. None if they then fail to repeat."""
        fresh = parts
        while pairs := [
            pair for group in by_velocity(parts).values() for pair in self._close_pairs(group, fresh)
        ]:
            fresh, joined = [], {part for pair in pairs for part in pair}
            # Sorted, as the order of sets varies from run to run and the work spent must not.
            groups = [sorted(group, key=_position) for group in connected(pairs)]
            for group in sorted(groups, key=lambda group: _position(group[0])):
                whole = self._joined(group)
                if whole is None:
                    return None
                fresh.append(whole)
            parts = [part for part in parts if part not in joined] + fresh
        return parts

    def _joined(self, group: list[Placed]) -> Placed | None:
        left, top = _position(group[0])
        tiles = tiles_at(group, 0, left, top)
        longest = math.lcm(*(part.cycle.period for part in group))
        if tiles is None or longest > 4 * self._meter.limits.longest_window:
            return None
        x, y, shape = shape_of(tiles.cells())
        self._meter.spend(cell_count(shape))
        cycle = short_cycle(shape, self._law)
        if cycle is None and longest > STRIDE:
            cycle = find_cycle(shape, self._law, longest, self._meter)
        return Placed(cycle, left + x, top + y) if cycle else None

    def _close_pairs(self, parts: list[Placed], fresh: list[Placed]) -> Iterator[tuple[Placed, Placed]]:
        self._meter.spend(costs.BOX * len(parts))
        # Still lifes were 3 apart when they were cut out, and stay so.
        changing = {part for part in fresh if part.cycle.period > 1}
        for pair in _neighbours(parts, changing):
            first, second = pair
            self._meter.spend(costs.NEIGHBOUR)
            modulus = math.gcd(first.cycle.period, second.cycle.period)
            dx, dy = second.x - first.x, second.y - first.y
            # Two phases occur together exactly when they agree modulo the periods' common divisor.
            envelopes = (zip(*(part.cycle.envelopes(n) for part in pair), strict=True) for n in (1, modulus))
            if all(any(are_close(one, other, dx, dy) for one, other in each) for each in envelopes):
                yield first, second


def _position(part: Placed) -> tuple[int, int]:
    return part.x, part.y


def _neighbours(parts: list[Placed], wanted: set[Placed]) -> Iterator[tuple[Placed, Placed]]:
    """The pairs, with at least one wanted part, whose boxes are closer than 3."""
    boxes = [part.box for part in parts]
    buckets: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    pairs: set[tuple[int, int]] = set()
    for number, (left, top, width, height) in enumerate(boxes):
        columns = range(left >> _BUCKET_BITS, ((left + width + 1) >> _BUCKET_BITS) + 1)
        rows = range(top >> _BUCKET_BITS, ((top + height + 1) >> _BUCKET_BITS) + 1)
        if len(columns) * len(rows) > _MOST_BUCKETS:
            pairs.update((min(number, other), max(number, other)) for other in range(len(parts)))
            pairs.remove((number, number))
        else:
            for place in product(columns, rows):
                buckets[place].append(number)
    for bucket in buckets.values():
        pairs.update(combinations(bucket, 2))
    for first, second in pairs:
        one, other = boxes[first], boxes[second]
        across = -other[2] - 2 < other[0] - one[0] < one[2] + 2
        down = -other[3] - 2 < other[1] - one[1] < one[3] + 2
        if across and down and (parts[first] in wanted or parts[second] in wanted):
            yield parts[first], parts[second]
