"""Parts in their places. Here time counts from the generation at which the board was split."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from hashlife._cells import Box, sector_of, tree_of_islands
from hashlife._engine import algebra
from hashlife._engine.shapes import bounds
from hashlife._engine.store import Tree
from hashlife._engine.tiles import Tiles
from hashlife.analysis._cycles import Cycle

Velocity: TypeAlias = tuple[int, int, int]  # dx, dy and generations, in lowest terms
_Item = TypeVar("_Item")
_NEAR = 1 << 55


class Placed(NamedTuple):
    cycle: Cycle
    x: int
    y: int

    def at(self, time: int) -> tuple[bytes, int, int]:
        """The cells, and how far to move them. Negative times run the cycle backwards."""
        cycle, x, y = self
        laps, phase = divmod(time, cycle.period)
        return cycle.phase(phase), x + laps * cycle.dx, y + laps * cycle.dy

    def box_at(self, time: int) -> Box:
        cells, x, y = self.at(time)
        left, top, right, bottom = bounds(cells)
        return x + left, y + top, right - left + 1, bottom - top + 1

    def hull(self) -> tuple[int, int, int, int]:
        left, top, right, bottom = self.cycle.hull
        return left + self.x, top + self.y, right + self.x, bottom + self.y


def fleets_of(parts: Iterable[Placed]) -> dict[Velocity, list[Placed]]:
    fleets = defaultdict(list)
    for part in parts:
        fleets[part.cycle.velocity].append(part)
    return fleets


def population_at(parts: Iterable[Placed], time: int) -> int:
    return sum(cycle.populations[time % cycle.period] for cycle, _, _ in parts)


def tiles_at(parts: Iterable[Placed], time: int, left: int, top: int) -> Tiles | None:
    """Parts that are near (left, top), measured from there, or None if two share a cell."""
    tiles = Tiles()
    for part in parts:
        cells, x, y = part.at(time)
        if tiles.paint(cells, x - left, y - top):
            return None
    return tiles


def tree_at(parts: Iterable[Placed], time: int) -> Tree:
    sectors: defaultdict[tuple[int, int], Tiles] = defaultdict(Tiles)
    for part in parts:
        cells, x, y = part.at(time)
        if -_NEAR < x < _NEAR and -_NEAR < y < _NEAR:
            sectors[0, 0].paint(cells, x, y)
        else:
            sectors[sector_of(x), sector_of(y)].paint(cells, x - sector_of(x), y - sector_of(y))
    return tree_of_islands((x, y, tiles) for (x, y), tiles in sectors.items())


def connected(pairs: Sequence[tuple[_Item, _Item]]) -> Iterator[set[_Item]]:
    if len(pairs) <= 1:  # as it nearly always is, and networkx is slow to import
        return map(set, pairs)
    import networkx

    return networkx.connected_components(networkx.Graph(pairs))


def prime_factors(number: int) -> Iterator[int]:
    prime = 2
    while prime * prime <= number:
        if number % prime == 0:
            yield prime
            while number % prime == 0:
                number //= prime
        prime += 1
    if number > 1:
        yield number


def joint_period(fleet: Sequence[Placed]) -> int:
    """The least period of parts of one velocity. It is less than their periods' lcm if they trade places."""
    periods = {part.cycle.period for part in fleet}
    period = math.lcm(*periods)
    for prime in {prime for each in periods for prime in prime_factors(each)}:
        while period % prime == 0 and _repeats_after(fleet, period // prime):
            period //= prime
    return period


def _repeats_after(fleet: Sequence[Placed], time: int) -> bool:
    dx, dy, generations = fleet[0].cycle.velocity
    changed = [part for part in fleet if time % part.cycle.period]
    laps, rest = divmod(time, generations)
    return not rest and tree_at(changed, time) == algebra.shift(tree_at(changed, 0), laps * dx, laps * dy)


def population_range(parts: Iterable[Placed]) -> tuple[int, int] | None:
    """The least and greatest population, or None if the periods are too entangled to run through."""
    totals: dict[int, list[int]] = {}
    for cycle, _, _ in parts:
        total = totals.setdefault(cycle.period, [0] * cycle.period)
        total[:] = map(int.__add__, total, cycle.populations)
    # Periods with no common factor meet in every combination of phases, so their extremes just add.
    families: list[list[int]] = []
    for period in totals:
        related = [family for family in families if math.gcd(period, math.lcm(*family)) > 1]
        families = [family for family in families if family not in related]
        families.append([period, *(each for family in related for each in family)])
    least = most = 0
    for family in families:
        if (length := math.lcm(*family)) > 10**6:
            return None
        sums = list(map(sum, zip(*(totals[period] * (length // period) for period in family), strict=True)))
        least, most = least + min(sums), most + max(sums)
    return least, most
