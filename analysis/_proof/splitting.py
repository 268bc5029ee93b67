"""Cuts a board into parts that each repeat alone, with those of equal velocity always 3 apart."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from hashlife import Rule
from hashlife._internal import (
    STRIDE,
    CellList,
    Tiles,
    are_close,
    cell_count,
    clusters,
    groups_along,
    shape_of,
    stepper_for,
)
from hashlife.analysis._proof.budget import Budget
from hashlife.analysis._proof.cycles import Cycle, find_cycle, short_cycle
from hashlife.analysis._proof.parts import Placed, by_velocity, connected, tiles_at

_BUCKET_BITS = 4
_MOST_BUCKETS = 256
_WORK_AN_ENVELOPE_TILE = 8
_WORK_A_GROUP = 60


class Splitter:
    def __init__(self, rule: Rule, budget: Budget) -> None:
        self._rule, self._budget = rule, budget

    def split(self, sectors: list[tuple[int, int, Tiles]]) -> list[Placed] | None:
        """The parts, if every cluster has a short period of its own."""
        parts: list[Placed] = []
        for left, top, tiles in sectors:
            loose = self._loose_parts(left, top, tiles.cells())
            if loose is None:
                return None
            parts += loose
        return self.merged(parts)

    def split_by_envelopes(
        self, sectors: list[tuple[int, int, Tiles]], window: int, longest_period: int
    ) -> list[Placed] | None:
        """Runs the sectors on by `window` generations, and splits them as they then stand.

        Cells that have met in that time lie in one cluster of the envelope, and may repeat together.
        """
        parts: list[Placed] = []
        unexplained: list[tuple[int, int, CellList, list[Placed] | None]] = []
        for left, top, tiles in sectors:
            for x, y, shape in self._groups_by_envelope(tiles, window):
                loose = self._loose_parts(left + x, top + y, shape)
                if loose and len(loose) > 1:
                    loose = self.merged(loose)
                if loose and len(by_velocity(loose)) == 1:
                    parts += loose
                else:
                    unexplained.append((left + x, top + y, shape, loose))
        # One group that can't be explained ends the attempt, so the cheapest such is looked for first.
        unexplained.sort(key=lambda group: (group[3] is not None, len(group[2])))
        found: dict[CellList, Cycle | None] = {}
        for x, y, shape, loose in unexplained:
            if shape not in found:
                found[shape] = find_cycle(shape, self._rule, longest_period, self._budget)
            if cycle := found[shape]:
                parts.append(Placed(cycle, x, y))
            elif loose:
                parts += loose
            else:
                return None
        return self.merged(parts)

    def _groups_by_envelope(self, tiles: Tiles, window: int) -> list[tuple[int, int, CellList]]:
        stepper = stepper_for(tiles, self._rule, keep_envelope=True)
        for done in range(0, window, 8 * STRIDE):
            work = stepper.work
            stepper.run(min(window - done, 8 * STRIDE), self._budget)
            self._budget.spend(_WORK_AN_ENVELOPE_TILE * (stepper.work - work))
        return groups_along(tiles.cells(), stepper.envelope.cells())

    def _loose_parts(self, left: int, top: int, cells: CellList) -> list[Placed] | None:
        self._budget.spend(_WORK_A_GROUP + cell_count(cells))
        parts = []
        for x, y, shape in clusters(cells):
            cycle = short_cycle(shape, self._rule)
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
        if tiles is None or longest > 4 * self._budget.longest_window:
            return None
        x, y, shape = shape_of(tiles.cells())
        self._budget.spend(cell_count(shape))
        cycle = short_cycle(shape, self._rule)
        if cycle is None and longest > STRIDE:
            cycle = find_cycle(shape, self._rule, longest, self._budget)
        return Placed(cycle, left + x, top + y) if cycle else None

    def _close_pairs(self, parts: list[Placed], fresh: list[Placed]) -> Iterator[tuple[Placed, Placed]]:
        self._budget.spend(6 * len(parts))
        # Still lifes were 3 apart when they were cut out, and stay so.
        changing = {part for part in fresh if part.cycle.period > 1}
        for first, second in _neighbours(parts, changing):
            self._budget.spend(10)
            modulus = math.gcd(first.cycle.period, second.cycle.period)
            dx, dy = second.x - first.x, second.y - first.y
            # Two phases occur together exactly when they agree modulo the periods' common divisor.
            if are_close(first.cycle.envelopes(1)[0], second.cycle.envelopes(1)[0], dx, dy) and any(
                are_close(one, other, dx, dy)
                for one, other in zip(
                    first.cycle.envelopes(modulus), second.cycle.envelopes(modulus), strict=True
                )
            ):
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
