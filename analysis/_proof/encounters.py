"""When parts of different velocity come close, found by arithmetic, and whether it harms them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from sortedcontainers import SortedKeyList

from hashlife import Rule
from hashlife._internal import Box, are_close, grown, stepper_for
from hashlife.analysis._proof.budget import Budget
from hashlife.analysis._proof.parts import Placed, by_velocity, connected, tiles_at

_Lane: TypeAlias = tuple[int, int, Box, Placed]  # the least and greatest place across the direction of travel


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
        self._rule, self._budget = rule, budget
        groups = [[(part.box, part) for part in group] for group in by_velocity(parts).values()]
        groups.sort(key=len)
        self._all = [each for one, other in combinations(groups, 2) for each in self._between(one, other)]

    def ahead(self) -> Outlook:
        """What happens from time 0 on."""
        return self._outlook(
            [each._replace(first=max(each.first, 0)) for each in self._all if each.last >= 0], 1
        )

    def behind(self) -> Outlook:
        """What happens from time -1 back to the earliest."""
        mirrored = [
            _Encounter(max(-last, 1), -max(first, self._earliest), pair) for first, last, pair in self._all
        ]
        return self._outlook([each for each in mirrored if each.first <= each.last], -1)

    def _between(
        self, movers: list[tuple[Box, Placed]], others: list[tuple[Box, Placed]]
    ) -> Iterator[_Encounter]:
        (ax, ay, a_time), (bx, by, b_time) = movers[0][1].cycle.velocity, others[0][1].cycle.velocity
        # Relative to the others, the movers travel (vx, vy) in `duration` generations.
        vx, vy, duration = ax * b_time - bx * a_time, ay * b_time - by * a_time, a_time * b_time
        self._budget.spend(3 * (len(movers) + len(others)))
        movers = [(grown(box, 2), part) for box, part in movers]
        # What was already past all the others at the start meets none of them.
        frontmost = max(_projection(box, vx, vy)[1] for box, _ in others)
        frontmost -= (vx * vx + vy * vy) * self._earliest // duration
        movers = [(box, part) for box, part in movers if _projection(box, vx, vy)[0] <= frontmost]
        for (_, _, moving, mover), (_, _, still, other) in _sharing_lanes(
            _lanes(movers, vx, vy), _lanes(others, vx, vy)
        ):
            self._budget.spend(20)
            firsts, lasts = [], []
            for axis, speed in ((0, vx), (1, vy)):
                if speed:
                    offset = still[axis] - moving[axis]
                    near, far = offset - moving[axis + 2] + 1, offset + still[axis + 2] - 1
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
        stepper_for(together, self._rule).run(1)
        return together != tiles_at(group, time + 1, left, top)


def _are_close(first: Placed, second: Placed, time: int) -> bool:
    (one, x, y), (other, other_x, other_y) = first.at(time), second.at(time)
    return are_close(one, other, other_x - x, other_y - y)


def _projection(box: Box, dx: int, dy: int) -> tuple[int, int]:
    """The least and greatest x * dx + y * dy of the box's cells."""
    x, y, width, height = box
    across, down = (width - 1) * dx, (height - 1) * dy
    least = x * dx + y * dy + (across if dx < 0 else 0) + (down if dy < 0 else 0)
    return least, least + abs(across) + abs(down)


def _lanes(parts: list[tuple[Box, Placed]], vx: int, vy: int) -> list[_Lane]:
    return [(*_projection(box, vy, -vx), box, part) for box, part in parts]


def _sharing_lanes(few: list[_Lane], many: list[_Lane]) -> Iterator[tuple[_Lane, _Lane]]:
    """The pairs that overlap. Lanes are sorted apart by width, so that a wide part slows no other."""
    by_width = defaultdict(list)
    for lane in many:
        by_width[(lane[1] - lane[0]).bit_length() // 3].append(lane)
    for lanes in by_width.values():
        widest, ordered = max(lane[1] - lane[0] for lane in lanes), SortedKeyList(lanes, key=itemgetter(0))
        for one in few:
            for other in ordered.irange_key(one[0] - widest, one[1]):
                if other[1] >= one[0]:
                    yield one, other
