"""When parts of different velocity come close, found by arithmetic, and whether it harms them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from sortedcontainers import SortedKeyList

from hashlife import Rule
from hashlife._circuits import circuit_for
from hashlife._engine.shapes import are_close
from hashlife._engine.stepper import Stepper
from hashlife.analysis._budget import Budget
from hashlife.analysis._parts import Placed, connected, fleets_of, tiles_at

_Hull: TypeAlias = tuple[int, int, int, int]
_Lane: TypeAlias = tuple[int, int, _Hull, Placed]


class _Encounter(NamedTuple):
    """The times, inclusive, outside which two parts are surely 3 apart."""

    first: int
    last: int
    pair: tuple[Placed, Placed]


class Outlook(NamedTuple):
    harm: int | None  # the nearest time at which parts share a cell or disturb each other
    last_close: int | None  # the latest time, short of that, at which any are close


class Encounters:
    def __init__(self, parts: list[Placed], earliest: int, rule: Rule, budget: Budget) -> None:
        """`earliest` is the time of the pattern's start, before which nothing matters."""
        self._earliest = earliest
        self._circuit, self._budget = circuit_for(rule._table), budget
        fleets = [[(part.hull(), part) for part in fleet] for fleet in fleets_of(parts).values()]
        fleets.sort(key=len)
        self._all = [each for one, other in combinations(fleets, 2) for each in self._between(one, other)]

    def ahead(self) -> Outlook:
        """From time 0 on."""
        return self._outlook(
            [each._replace(first=max(each.first, 0)) for each in self._all if each.last >= 0], 1
        )

    def behind(self) -> Outlook:
        """From time -1 back to the earliest."""
        mirrored = [
            _Encounter(max(-last, 1), -max(first, self._earliest), pair) for first, last, pair in self._all
        ]
        return self._outlook([each for each in mirrored if each.first <= each.last], -1)

    def _between(
        self, movers: list[tuple[_Hull, Placed]], others: list[tuple[_Hull, Placed]]
    ) -> Iterator[_Encounter]:
        (ax, ay, a_time), (bx, by, b_time) = movers[0][1].cycle.velocity, others[0][1].cycle.velocity
        # Relative to the others, the movers travel (vx, vy) in `duration` generations.
        vx, vy, duration = ax * b_time - bx * a_time, ay * b_time - by * a_time, a_time * b_time
        self._budget.spend(3 * (len(movers) + len(others)))
        movers = [
            ((left - 2, top - 2, right + 2, bottom + 2), part) for (left, top, right, bottom), part in movers
        ]
        # What was already past the whole of the other fleet at the start meets none of it.
        rear, front = (0 if vx > 0 else 2, 1 if vy > 0 else 3), (2 if vx > 0 else 0, 3 if vy > 0 else 1)
        frontmost = max(hull[front[0]] * vx + hull[front[1]] * vy for hull, _ in others)
        frontmost -= (vx * vx + vy * vy) * self._earliest // duration
        movers = [
            (hull, part) for hull, part in movers if hull[rear[0]] * vx + hull[rear[1]] * vy <= frontmost
        ]
        for (_, _, moving, mover), (_, _, still, other) in _sharing_lanes(
            _lanes(movers, vx, vy), _lanes(others, vx, vy)
        ):
            self._budget.spend(20)
            firsts, lasts = [], []
            for axis, speed in ((0, vx), (1, vy)):
                if speed:
                    near, far = still[axis] - moving[axis + 2], still[axis + 2] - moving[axis]
                    if speed < 0:
                        near, far = far, near
                    firsts.append(-(-near * duration // speed))
                    lasts.append(far * duration // speed)
            if max(firsts) <= min(lasts):
                yield _Encounter(max(firsts), min(lasts), (mover, other))

    def _outlook(self, encounters: list[_Encounter], direction: int) -> Outlook:
        """Visits the encounters' times in rising order; `direction` turns them into real ones."""
        waiting = SortedKeyList(encounters, key=itemgetter(0))
        under_way: list[_Encounter] = []
        close_times: list[int] = []
        now = 0
        while waiting or under_way:
            now = now if under_way else waiting[0].first
            while waiting and waiting[0].first == now:
                under_way.append(waiting.pop(0))
            self._budget.spend(8 * len(under_way))
            time = direction * now
            pairs = [each.pair for each in under_way if _are_close(*each.pair, time)]
            if pairs:
                self._budget.spend(40 * len(pairs))
                if any(self._is_harmed(group, time) for group in connected(pairs)):
                    return Outlook(time, max(close_times, default=None))
                close_times.append(time)
            now += 1
            under_way = [each for each in under_way if each.last >= now]
        return Outlook(None, max(close_times, default=None))

    def _is_harmed(self, group: set[Placed], time: int) -> bool:
        _, left, top = next(iter(group)).at(time)
        together = tiles_at(group, time, left, top)
        if together is None:
            return True
        Stepper(together, self._circuit).run(1)
        return together != tiles_at(group, time + 1, left, top)


def _are_close(first: Placed, second: Placed, time: int) -> bool:
    (one, x, y), (other, other_x, other_y) = first.at(time), second.at(time)
    return are_close(one, other, other_x - x, other_y - y)


def _lanes(fleet: list[tuple[_Hull, Placed]], vx: int, vy: int) -> list[_Lane]:
    """Each hull's extent across the direction of travel, which the travel does not change."""
    low_x, high_x = (0, 2) if vy > 0 else (2, 0)
    low_y, high_y = (3, 1) if vx > 0 else (1, 3)
    return [
        (hull[low_x] * vy - hull[low_y] * vx, hull[high_x] * vy - hull[high_y] * vx, hull, part)
        for hull, part in fleet
    ]


def _sharing_lanes(few: list[_Lane], many: list[_Lane]) -> Iterator[tuple[_Lane, _Lane]]:
    """Lanes are sorted apart by width, so that one wide part does not lengthen every search."""
    by_width = defaultdict(list)
    for lane in many:
        by_width[(lane[1] - lane[0]).bit_length() // 3].append(lane)
    for lanes in by_width.values():
        widest, ordered = max(lane[1] - lane[0] for lane in lanes), SortedKeyList(lanes, key=itemgetter(0))
        for one in few:
            for other in ordered.irange_key(one[0] - widest, one[1]):
                if other[1] >= one[0]:
                    yield one, other
