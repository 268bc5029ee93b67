"""Takes any board apart as it stands: into what repeats alone, and what is still reacting."""

from contextlib import suppress
from typing import NamedTuple

from hashlife import Pattern, PatternError, Rule
from hashlife._internal import (
    Cell,
    CellList,
    Tiles,
    cell_count,
    clusters,
    groups_along,
    joined,
    pack,
    require_few_enough_to_split,
    shape_of,
    stepper_for,
    tiles_of_cells,
    unpack,
)
from hashlife._support.hooks import CancelEvent
from hashlife.analysis._proof.budget import Budget, OutOfBudget
from hashlife.analysis._proof.costs import flattened
from hashlife.analysis._proof.cycles import Cycle, find_cycle, short_cycle
from hashlife.analysis._proof.parts import Placed

_EFFORT_TO_FLATTEN = 5  # allows 10^7 cells
_EFFORT_FOR_LONG_PERIODS = 0.05
_WINDOWS = (4, 8, 16, 32, 64, 128, 256, 512, 1024)  # generations
_PERIOD_TO_WINDOW = 4
_LARGEST_SEARCHED = 500  # cells of a reacting cluster, for ships


class Reacting(NamedTuple):
    """A cluster that was not seen to repeat, alone or with its neighbours."""

    shape: CellList
    x: int
    y: int


class Survey(NamedTuple):
    parts: list[Placed]
    reacting: list[Reacting]


def survey(board: Pattern, cancel: CancelEvent | None) -> Survey:
    """The board must be on the plane. Every cell is in exactly one part or reacting cluster."""
    try:
        roomy = Budget(board, effort=_EFFORT_TO_FLATTEN, cancel=cancel)
        require_few_enough_to_split(board)
        sectors = flattened(board, roomy)
    except OutOfBudget:
        raise PatternError(
            "the cells are too widely spread to take apart, so crop the pattern first"
        ) from None
    budget, found = Budget(board, effort=_EFFORT_FOR_LONG_PERIODS, cancel=cancel), Survey([], [])
    for left, top, tiles in sectors:
        sector = _Sector(tiles.cells(), board.rule, budget)
        sector.look_for_larger_parts()
        if not sector.is_all_known():
            # A ship that is about to hit something would hide what that is.
            ships = sector.take_out_ships()
            found.parts.extend(Placed(cycle, left + x, top + y) for cycle, x, y in ships)
            if ships and not sector.is_all_known():
                sector.look_for_larger_parts()
        for (x, y), (shape, cycle) in sector.pieces.items():
            if cycle:
                found.parts.append(Placed(cycle, left + x, top + y))
            else:
                found.reacting.append(Reacting(shape, left + x, top + y))
    return found


class _Sector:
    def __init__(self, cells: CellList, rule: Rule, budget: Budget) -> None:
        self._rule, self._budget = rule, budget
        self.pieces: dict[Cell, tuple[CellList, Cycle | None]] = {}  # by their first cells
        self._add_clusters(cells, 0, 0)

    def _add_clusters(self, cells: CellList, left: int, top: int) -> None:
        for x, y, shape in clusters(cells):
            self._budget.spend(0)
            self.pieces[left + x, top + y] = shape, short_cycle(shape, self._rule)

    def is_all_known(self) -> bool:
        return all(cycle for _, cycle in self.pieces.values())

    def take_out_ships(self) -> list[Placed]:
        """Takes those too that are only one dead cell from something else."""
        ships: list[Placed] = []
        for (x, y), (shape, cycle) in list(self.pieces.items()):
            self._budget.spend(0)
            inside = [Placed(cycle, 0, 0)] if cycle else _ships_within(shape, self._rule)
            if inside and inside[0].cycle.moves:
                del self.pieces[x, y]
                ships += (Placed(each, x + dx, y + dy) for each, dx, dy in inside)
                if not cycle:
                    self._add_clusters(_without(shape, inside), x, y)
        return ships

    def look_for_larger_parts(self) -> None:
        with suppress(OutOfBudget):
            self._try_groups()

    def _try_groups(self) -> None:
        """Tries the cells that meet within ever longer times together, for ever longer periods."""
        tiles = Tiles()
        for (x, y), (shape, _) in self.pieces.items():
            tiles.paint(shape, x, y)
        cells, done, extent = tiles.cells(), 0, 0
        stepper = stepper_for(tiles, self._rule, keep_envelope=True)
        for window in _WINDOWS:
            work = stepper.work
            stepper.run(window - done, self._budget)
            done, earlier_extent, extent = window, extent, stepper.envelope.population()
            if extent == earlier_extent and self.is_all_known():
                return
            self._budget.spend(2 * (stepper.work - work) + extent // 32)
            stepper.envelope.paint(cells)
            tried: dict[CellList, Placed | None] = {}
            groups = groups_along(cells, stepper.envelope.cells())
            for x, y, shape in sorted(groups, key=lambda group: len(group[2])):
                if self._is_explained(x, y, shape):
                    continue
                if shape not in tried:
                    tried[shape] = self._part_in(shape, window)
                if part := tried[shape]:
                    self._adopt(part.cycle, x + part.x, y + part.y)

    def _is_explained(self, x: int, y: int, shape: CellList) -> bool:
        """Whether a group is one known part, or only ships that follow each other."""
        known_shape, cycle = self.pieces.get((x, y), (None, None))
        if cycle is None or known_shape == shape or not cycle.moves:
            return cycle is not None and known_shape == shape
        members = (self.pieces.get((x + dx, y + dy)) for dx, dy, _ in clusters(shape))
        return all(other and other.velocity == cycle.velocity for _, other in filter(None, members))

    def _part_in(self, shape: CellList, window: int) -> Placed | None:
        """What a group becomes, run back to now. That restores the sparks of a ship that meet nothing."""
        stepper = stepper_for(tiles_of_cells(shape), self._rule)
        stepper.run(window, self._budget)
        self._budget.spend(2 * stepper.work)
        x, y, later = shape_of(stepper.board.cells())
        cycle = find_cycle(later, self._rule, _PERIOD_TO_WINDOW * window, self._budget) if later else None
        if cycle is None:
            return None
        cells, x, y = Placed(cycle, x, y).at(-window)
        dx, dy, now = shape_of(cells)
        return Placed(Cycle(now, self._rule, cycle.period, cycle.dx, cycle.dy, self._budget), x + dx, y + dy)

    def _adopt(self, cycle: Cycle, x: int, y: int) -> None:
        """Lets a part replace the pieces in its place, if they are exactly its cells."""
        members = _clusters_at(x, y, cycle.shape)
        places = [(x, y) for x, y, _ in members if (x, y) in self.pieces]
        if members == {each for place in places for each in _clusters_at(*place, self.pieces[place][0])}:
            for place in places:
                del self.pieces[place]
            self.pieces[x, y] = cycle.shape, cycle


def _clusters_at(x: int, y: int, shape: CellList) -> set[tuple[int, int, CellList]]:
    return {(x + dx, y + dy, cells) for dx, dy, cells in clusters(shape)}


def _ships_within(cluster: CellList, rule: Rule) -> list[Placed]:
    """The cluster's sets of touching cells that are ships."""
    if cell_count(cluster) > _LARGEST_SEARCHED:
        return []
    islands = (shape_of(pack(island)) for island in joined(list(unpack(cluster)), None, 1))
    cycles = ((short_cycle(shape, rule), x, y) for x, y, shape in islands)
    return [Placed(cycle, x, y) for cycle, x, y in cycles if cycle and cycle.moves]


def _without(cluster: CellList, ships: list[Placed]) -> CellList:
    taken = {(x + dx, y + dy) for cycle, x, y in ships for dx, dy in unpack(cycle.shape)}
    return pack(cell for cell in unpack(cluster) if cell not in taken)
