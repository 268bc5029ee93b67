"""Takes any board apart as it stands: into what repeats alone, and what is still reacting.

Each group of cells that meet has an allowance of its own, so what lies far away changes nothing.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from hashlife import Pattern, PatternError
from hashlife._internal import (
    Cell,
    CellList,
    Law,
    Tiles,
    cell_count,
    clusters,
    counted_groups,
    depth_of,
    groups_along,
    islands,
    pack,
    require_few_enough_to_split,
    sectors_of,
    shape_of,
    signature,
    unpack,
)
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import Limits, Meter, OutOfBudget
from hashlife.analysis._proof.cycles import Cycle, advanced, find_cycle, short_cycle
from hashlife.analysis._proof.parts import Placed, by_velocity
from hashlife.analysis._proof.splitting import Group, Splitter, run_with_envelope

_EFFORT_TO_FLATTEN = 5  # allows 10^7 cells
_WORK_FOR_A_GROUP = 700_000
_WINDOWS = (4, 8, 16, 32, 64, 128, 256, 512, 1024)  # generations
_PERIOD_TO_WINDOW = 4
_MOST_TOGETHER = 20_000  # cells; a larger board is first cut into groups, and like groups are done once
_CELLS_A_SQUARE = 8  # with fewer, work on the tree would save nothing
_DEEPEST_RECURSION = 200
_LARGEST_SEARCHED = 500  # cells of a reacting cluster, for ships


class Survey(NamedTuple):
    parts: list[Placed]
    reacting: list[Group]  # the clusters that were not seen to repeat, alone or with their neighbours


class _LacksSparks(Exception):
    """A group is most of a ship. The rest may be sparks that meet nothing, and so are groups of their own."""


def survey(board: Pattern, limits: Limits) -> Survey:
    """The board must be on the plane. Every cell is in exactly one part or reacting cluster."""
    _require_room(board, limits)
    if board.population > _MOST_TOGETHER:
        with suppress(_LacksSparks):
            return _placed(_lone_groups(board, limits), partial(_survey_of, Law.of(board), limits, True))
    sectors = ((left, top, tiles.cells()) for left, top, tiles in sectors_of(board))
    return _placed(sectors, partial(_survey_of, Law.of(board), limits, False))


def counted_surveys(board: Pattern, limits: Limits) -> list[tuple[Survey, int]]:
    """The same without the places: surveys, and how many times over the board holds each."""
    is_large = board.population > _MOST_TOGETHER and depth_of(board) < _DEEPEST_RECURSION
    if is_large and board.population > _CELLS_A_SQUARE * signature(board)[1]:
        _require_room(board, limits)
        with suppress(_LacksSparks):
            groups = counted_groups(board, _WINDOWS[-1])
            return [
                (_survey_of(Law.of(board), limits, True, shape), count) for shape, count in groups.items()
            ]
    return [(survey(board, limits), 1)]


def _placed(groups: Iterable[Group], survey_of: Callable[[CellList], Survey]) -> Survey:
    found, survey_of = Survey([], []), cache(survey_of)
    for left, top, shape in groups:
        parts, reacting = survey_of(shape)
        found.parts.extend(Placed(cycle, left + x, top + y) for cycle, x, y in parts)
        found.reacting.extend((left + x, top + y, cells) for x, y, cells in reacting)
    return found


def _require_room(board: Pattern, limits: Limits) -> None:
    require_few_enough_to_split(board)
    roomy = Limits(effort=_EFFORT_TO_FLATTEN, cancel=limits)
    try:
        costs.pay_to_flatten(board, Meter(roomy, roomy.allowance(board.population)))
    except OutOfBudget:
        raise PatternError("the cells are too widely spread to take apart, so crop them first") from None


def _lone_groups(board: Pattern, limits: Limits) -> Iterator[Group]:
    """Those that do not meet even in the longest window."""
    for left, top, tiles in sectors_of(board):
        cells, envelope = tiles.cells(), run_with_envelope(tiles, Law.of(board), _WINDOWS[-1], Meter(limits))
        yield from (
            (left + x, top + y, shape) for x, y, shape in limits.watching(groups_along(cells, envelope))
        )


def _survey_of(law: Law, limits: Limits, is_one_of_several: bool, shape: CellList) -> Survey:
    group, found = _Region(shape, law, limits, is_one_of_several), Survey([], [])
    group.look_for_larger_parts()
    if ships := group.take_out_ships():  # one that is about to hit something would hide what that is
        found.parts.extend(ships)
        group.look_for_larger_parts()
    for (x, y), (cells, cycle) in group.pieces.items():
        if cycle:
            found.parts.append(Placed(cycle, x, y))
        else:
            found.reacting.append((x, y, cells))
    return found


class _Region:
    def __init__(self, cells: CellList, law: Law, limits: Limits, is_one_of_several: bool) -> None:
        self._law, self._limits, self._is_one_of_several = law, limits, is_one_of_several
        self.pieces: dict[Cell, tuple[CellList, Cycle | None]] = {}  # by their first cells
        self._add_clusters(cells, 0, 0)
        self._parts_in = cache(partial(_parts_in, law, limits))

    def _add_clusters(self, cells: CellList, left: int, top: int) -> None:
        for x, y, shape in self._limits.watching(clusters(cells)):
            self.pieces[left + x, top + y] = shape, short_cycle(shape, self._law)

    def take_out_ships(self) -> list[Placed]:
        """Takes those too that are only one dead cell from something else."""
        ships: list[Placed] = []
        for (x, y), (shape, cycle) in self._limits.watching(list(self.pieces.items())):
            inside = [Placed(cycle, 0, 0)] if cycle else _ships_within(shape, self._law)
            if inside and inside[0].cycle.motion.moves:
                del self.pieces[x, y]
                ships += (Placed(each, x + dx, y + dy) for each, dx, dy in inside)
                taken = {cell for ship in inside for cell in ship.cells_at(0)}
                self._add_clusters(pack(cell for cell in unpack(shape) if cell not in taken), x, y)
        return ships

    def look_for_larger_parts(self) -> None:
        """Tries the cells that meet within ever longer times together, for ever longer periods."""
        groups = [(x, y, shape) for (x, y), (shape, _) in self.pieces.items()]
        for window in _WINDOWS:
            tiles, is_final = Tiles(), True
            for x, y, shape in groups:
                tiles.paint(shape, x, y)
            cells, groups = tiles.cells(), []
            envelope = run_with_envelope(tiles, self._law, window, Meter(self._limits))
            for x, y, shape in groups_along(cells, envelope):
                known_shape, cycle = self.pieces.get((x, y), (None, None))
                if cycle and known_shape == shape:
                    is_final &= _stays_within(cycle, window)
                elif (parts := self._parts_in(shape, window)) is None:
                    continue
                else:
                    kept = [each for each, dx, dy in parts if self._adopt(each, x + dx, y + dy)]
                    steady = (each.populations[0] for each in kept if _stays_within(each, window))
                    is_final &= sum(steady) == cell_count(shape)
                groups.append((x, y, shape))
            if is_final:
                return

    def _adopt(self, cycle: Cycle, x: int, y: int) -> bool:
        """Lets a part replace the pieces in its place, if they are exactly its cells."""
        self._limits.check()
        if self.pieces.get((x, y)) != (cycle.shape, cycle):
            members = _clusters_at(x, y, cycle.shape)
            places = [(x, y) for x, y, _ in members if (x, y) in self.pieces]
            present = {each for place in places for each in _clusters_at(*place, self.pieces[place][0])}
            if self._is_one_of_several and cycle.motion.moves and present and present < members:
                raise _LacksSparks
            if present != members:
                return False
            for place in places:
                del self.pieces[place]
            self.pieces[x, y] = cycle.shape, cycle
        return True


def _parts_in(law: Law, limits: Limits, shape: CellList, window: int) -> list[Placed] | None:
    """The parts that a group may hold, or None if it is too large or too wild to follow further."""
    meter, longest = Meter(limits, _WORK_FOR_A_GROUP), _PERIOD_TO_WINDOW * window
    try:
        meter.spend(cell_count(shape) * window // costs.CELLS_A_UNIT)
        short = Splitter(law, meter).short_parts(0, 0, shape) or []
        if len(by_velocity(short)) == 1:
            return short
        # What it becomes is run back to now. That restores the sparks of a ship that meet nothing.
        x, y, later = shape_of(advanced(shape, law, window))
        if costs.explosion_factor(cell_count(shape), cell_count(later)) > 1:
            return None
        cycle = find_cycle(later, law, longest, meter) if later else None
        return [*short, Placed(cycle, x, y).after(-window, meter)] if cycle else short
    except OutOfBudget:
        return None


def _stays_within(cycle: Cycle, window: int) -> bool:
    """Whether a part's envelope is complete after so many generations."""
    return cycle.period <= window and not (cycle.dx or cycle.dy)


def _clusters_at(x: int, y: int, shape: CellList) -> set[Group]:
    return {(x + dx, y + dy, cells) for dx, dy, cells in clusters(shape)}


def _ships_within(cluster: CellList, law: Law) -> list[Placed]:
    """The cluster's sets of touching cells that are ships."""
    touching = islands(cluster) if cell_count(cluster) <= _LARGEST_SEARCHED else []
    cycles = ((short_cycle(shape, law), x, y) for x, y, shape in touching)
    return [Placed(cycle, x, y) for cycle, x, y in cycles if cycle and cycle.motion.moves]
