"""Parts in their places, and the proof that they make up.

Here time counts from the generation at which the board was split.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from hashlife._internal import Box, CellList, Tiles, Tree, box_of, sector_origin, shifted, tree_of_sectors
from hashlife._support.numbers import prime_factors
from hashlife.analysis._proof.cycles import Cycle

Velocity: TypeAlias = tuple[int, int, int]  # dx, dy and generations, in lowest terms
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
    parts: list[Placed]
    split_at: int


def by_velocity(parts: Iterable[Placed]) -> dict[Velocity, list[Placed]]:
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


def tree_at(parts: Iterable[Placed], time: int) -> Tree:
    sectors: defaultdict[tuple[int, int], Tiles] = defaultdict(Tiles)
    for part in parts:
        cells, x, y = part.at(time)
        left, top = sector_origin(x), sector_origin(y)
        sectors[left, top].paint(cells, x - left, y - top)
    return tree_of_sectors((x, y, tiles) for (x, y), tiles in sectors.items())


def connected(pairs: Sequence[tuple[_Item, _Item]]) -> Iterator[set[_Item]]:
    items = {item for pair in pairs for item in pair}
    if len(items) <= 3 and all(one != other for one, other in pairs):  # as nearly always; networkx is slow
        return iter([items] if items else [])
    import networkx

    return networkx.connected_components(networkx.Graph(pairs))


def joint_period(parts: Sequence[Placed]) -> int:
    """The least period of parts of one velocity. It is less than their periods' lcm if they trade places."""
    periods = {part.cycle.period for part in parts}
    period = math.lcm(*periods)
    for prime in {prime for each in periods - {1} for prime in prime_factors(each)}:
        while period % prime == 0 and _repeats_after(parts, period // prime):
            period //= prime
    return period


def _repeats_after(parts: Sequence[Placed], time: int) -> bool:
    dx, dy, generations = parts[0].cycle.velocity
    changed = [part for part in parts if time % part.cycle.period]
    laps, rest = divmod(time, generations)
    if rest:
        return False
    if changed and not (dx or dy):  # the first cell nearly always tells, and needs no trees
        firsts = [(cycle.first_cells, x, y) for cycle, x, y in changed]
        now = min([(y + cells[0][1], x + cells[0][0]) for cells, x, y in firsts])
        if now != min(
            [(y + cells[time % len(cells)][1], x + cells[time % len(cells)][0]) for cells, x, y in firsts]
        ):
            return False
    return tree_at(changed, time) == shifted(tree_at(changed, 0), laps * dx, laps * dy)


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
