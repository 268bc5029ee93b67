"""When parts of different velocity come close, found by arithmetic, and whether it harms them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from sortedcontainers import SortedDict, SortedKeyList

from hashlife._internal import Box, are_close, grown
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import Meter
from hashlife.analysis._proof.cycles import Cycle
from hashlife.analysis._proof.parts import Placed, by_velocity, connected, tiles_at

_Lane: TypeAlias = tuple[int, int, Box, Placed]  # the least and greatest place across the direction of travel
_Pair: TypeAlias = tuple[Placed, Placed]
_Arrangement: TypeAlias = tuple[tuple[Cycle, int, int, int], ...]
_SPAN = 48  # generations of an encounter that are worked out at once


class _Encounter(NamedTuple):
    """The times, inclusive, outside which two parts are surely 3 apart."""

    first: int
    last: int
    pair: _Pair


@dataclass(slots=True)
class _Brush:
    """A generation, counted from the start of a span, in which two parts are closer than 3."""

    delay: int
    is_known_harmless: bool = False


class Outlook(NamedTuple):
    harm: int | None  # the nearest time at which parts share a cell or disturb each other
    last_close: int | None  # the latest time, short of that, at which any are close


class Encounters:
    def __init__(self, parts: list[Placed], earliest: int, meter: Meter) -> None:
        """`earliest` is the time of the pattern's start, before which nothing matters."""
        self._earliest, self._meter = earliest, meter
        self._known_brushes: dict[tuple[_Arrangement, int, int], list[_Brush]] = {}
        self._harmless: set[_Arrangement] = set()
        groups = [[(part.box, part) for part in group] for group in by_velocity(parts).values()]
        groups.sort(key=len)
        self._all = [each for one, other in combinations(groups, 2) for each in self._between(one, other)]

    def ahead(self) -> Outlook:
        """What happens from time 0 on."""
        coming = [each._replace(first=max(each.first, 0)) for each in self._all if each.last >= 0]
        return self._outlook(coming, 1)

    def next_approach(self) -> int | None:
        """A time, from 0 on, before which no two parts are close. None if none ever are."""
        return min((max(each.first, 0) for each in self._all if each.last >= 0), default=None)

    def behind(self) -> Outlook:
        """What happens from time -1 back to the earliest. The answer is certain to come, so it is free."""
        self._meter = Meter(self._meter.limits)
        mirrored = [
            _Encounter(max(-last, 1), -max(first, self._earliest), pair) for first, last, pair in self._all
        ]
        return self._outlook([each for each in mirrored if each.first <= each.last], -1)

    def _between(
        self, movers: list[tuple[Box, Placed]], others: list[tuple[Box, Placed]]
    ) -> Iterator[_Encounter]:
        (a_time, ax, ay), (b_time, bx, by) = movers[0][1].cycle.velocity, others[0][1].cycle.velocity
        # Relative to the others, the movers travel (vx, vy) in `duration` generations.
        vx, vy, duration = ax * b_time - bx * a_time, ay * b_time - by * a_time, a_time * b_time
        self._meter.spend(costs.LANE * (len(movers) + len(others)))
        movers = [(grown(box, 2), part) for box, part in movers]
        # What was already past all the others at the start meets none of them.
        frontmost = max(_projection(box, vx, vy)[1] for box, _ in others)
        frontmost -= (vx * vx + vy * vy) * self._earliest // duration
        movers = [(box, part) for box, part in movers if _projection(box, vx, vy)[0] <= frontmost]
        lanes = _lanes(movers, vx, vy), _lanes(others, vx, vy)
        for (_, _, moving, mover), (_, _, still, other) in _sharing_lanes(*lanes):
            self._meter.spend(costs.ENCOUNTER)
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
        """Visits the times at which parts are close, in rising order. `direction` makes them real times."""
        waiting = SortedKeyList(encounters, key=itemgetter(0))
        due: SortedDict[int, list[tuple[_Pair, _Brush]]] = SortedDict()
        close_times: list[int] = []
        while waiting or due:
            if waiting and (not due or waiting[0].first <= due.peekitem(0)[0]):
                first, last, pair = waiting.pop(0)
                if last >= first + _SPAN:
                    waiting.add(_Encounter(first + _SPAN, last, pair))
                for brush in self._brushes(pair, direction * first, min(last + 1 - first, _SPAN), direction):
                    due.setdefault(first + brush.delay, []).append((pair, brush))
                continue
            now, brushes = due.popitem(0)
            if self._do_harm(brushes, direction * now):
                return Outlook(direction * now, max(close_times, default=None))
            close_times.append(direction * now)
        return Outlook(None, max(close_times, default=None))

    def _brushes(self, pair: _Pair, time: int, span: int, direction: int) -> list[_Brush]:
        """The times at which the pair is close. All the pairs of a stream and a row of ash share them."""
        key = _arrangement(pair, time), span, direction
        if key not in self._known_brushes:
            self._meter.spend(costs.CLOSENESS * span)
            delays = (delay for delay in range(span) if _are_close(*pair, time + direction * delay))
            self._known_brushes[key] = [_Brush(delay) for delay in delays]
        self._meter.spend(costs.ENCOUNTER + costs.BRUSH * len(self._known_brushes[key]))
        return self._known_brushes[key]

    def _do_harm(self, brushes: list[tuple[_Pair, _Brush]], time: int) -> bool:
        pairs = [pair for pair, _ in brushes]
        if len({part for pair in pairs for part in pair}) < 2 * len(pairs):
            self._meter.spend(costs.CROWDED_PAIR * len(pairs))
            groups = (sorted(group, key=itemgetter(1, 2)) for group in connected(pairs))
            return any(self._is_harmed(group, time) for group in groups)
        for pair, brush in brushes:
            if not brush.is_known_harmless and self._is_harmed(pair, time):
                return True
            brush.is_known_harmless = True
        return False

    def _is_harmed(self, group: Sequence[Placed], time: int) -> bool:
        if (key := _arrangement(group, time)) in self._harmless:
            return False
        self._meter.spend(costs.PART_STEPPED * len(group))
        _, left, top = group[0].at(time)
        together = tiles_at(group, time, left, top)
        if together is None:
            return True
        group[0].cycle.law.after(time).stepper(together).run(1)
        if together != tiles_at(group, time + 1, left, top):
            return True
        self._harmless.add(key)
        return False


def _arrangement(parts: Sequence[Placed], time: int) -> _Arrangement:
    """The parts' cycles, phases and places at a time, as seen from the first part."""
    places = []
    for cycle, x, y in parts:
        laps, phase = divmod(time, cycle.period)
        places.append((cycle, phase, x + laps * cycle.dx, y + laps * cycle.dy))
    _, _, left, top = places[0]
    return tuple([(cycle, phase, x - left, y - top) for cycle, phase, x, y in places])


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
