"""Every distinct way in which one glider can hit some ash or a ship.

Seen from the target, a glider moves by a fixed stride each time that both repeat. So the places in a band
one stride deep, which lies before the target, start every path just once.
"""

import hashlib
import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from hashlife import Pattern, PatternError
from hashlife._internal import Box, Cell, Law, grown, load_named, pack, rle_body, shape_of
from hashlife.analysis._budget.limits import UNLIMITED, Limits, Meter
from hashlife.analysis._proof.cycles import Cycle, short_cycle
from hashlife.analysis._proof.encounters import Encounters
from hashlife.analysis._proof.outcome import find_outcome
from hashlife.analysis._proof.parts import Placed, Proof, by_velocity, joint_motion

_GLIDER_PERIOD = 4
_REACH = 2  # cells that are further apart have no neighbour in common


class Collision(NamedTuple):
    """The last generation, on the first background, in which the glider stands clear of the target."""

    phase: int  # how far to advance the target
    glider: list[Cell]


def collisions_with(target: Pattern) -> Iterator[Collision]:
    """Lazily, in a fixed order. The target must be of generation 0. A bad one is refused at once."""
    if not (gliders := list(_gliders(Law.of(target)))):
        raise PatternError(f"collisions need the glider, which does not fly in {target.rule}")
    proof = find_outcome(target, Limits(limit=0)).fate if target else None
    if not isinstance(proof, Proof) or proof.settles:
        cause = f"is not proved to repeat as it stands in {target.rule}" if target else "has no cells"
        raise PatternError(f"a target must be ash or a ship, and this one {cause}")
    if len(by_velocity(proof.parts)) > 1:
        raise PatternError("the target's objects move apart, so there is no end to its collisions")
    parts = [part.after(proof.time, Meter(UNLIMITED)) for part in proof.parts]
    return _Target(target, parts).collisions(gliders)


def _gliders(law: Law) -> Iterator[Cycle]:
    """Each glider that flies in the rule, in one phase for each background."""
    glider, seen = load_named("glider"), set()
    for turns, time in product(range(4), range(_GLIDER_PERIOD)):
        in_life = glider.rotate(turns).advance(time)
        shape = shape_of(pack(in_life.cells()))[2]
        cycle = None if shape in seen else short_cycle(shape, law)
        if cycle and cycle.period == _GLIDER_PERIOD and abs(cycle.dx) == abs(cycle.dy) == 1:
            seen |= {shape_of(cycle.phase(later))[2] for later in range(0, cycle.period, law.beat)}
            yield cycle


class _Target:
    def __init__(self, board: Pattern, parts: list[Placed]) -> None:
        self._board, self._parts, self._motion = board, parts, joint_motion(parts)
        self._beat = Law.of(board).beat

    def collisions(self, gliders: list[Cycle]) -> Iterator[Collision]:
        seen: set[bytes] = set()
        for cycle in gliders:
            for hits, (glider, time) in enumerate(self._hits(cycle)):
                phase, there = self._at(glider, time)
                board = self._board.advance(phase) | Pattern(there.cells_at(time), self._board.rule)
                look = hashlib.sha256(f"{time % self._beat} {rle_body(board.canonical())}".encode()).digest()
                if look not in seen:
                    seen.add(look)
                    yield self._last_clear(glider, time)
                elif not hits:  # a symmetry of the target makes this side one that is done
                    break

    def _hits(self, cycle: Cycle) -> Iterator[tuple[Placed, int]]:
        """Each glider that disturbs the target, and the last generation before that shows."""
        meter = Meter(UNLIMITED)
        for delay in range(0, math.gcd(self._motion.period, cycle.period), self._beat):
            glider = Placed(cycle, 0, 0).after(delay, meter)
            for place in self._band(glider):
                harm = Encounters([*self._parts, glider.moved(*place)], 0, meter).ahead().harm
                if harm is not None:
                    yield glider.moved(*place), harm

    def _band(self, glider: Placed) -> Iterator[Cell]:
        """How far to move the glider, for each path that passes near a part."""
        lap = math.lcm(self._motion.period, glider.cycle.period)
        ours, theirs = (motion.over(lap).displacement for motion in (glider.cycle.motion, self._motion))
        stride = ours[0] - theirs[0], ours[1] - theirs[1]
        if not any(stride):
            return
        axis = int(abs(stride[1]) > abs(stride[0]))
        along, across = stride[axis], stride[1 - axis]
        outlines = [_corners_of_contact(glider.box, part.box, axis) for part in self._parts]
        front = (min if along > 0 else max)(depth for corners in outlines for depth, _ in corners)
        for depth in range(front - along, front, 1 if along > 0 else -1):
            shadows = ([side + (depth - at) * across // along for at, side in each] for each in outlines)
            for lane in sorted({lane for each in shadows for lane in range(min(each), max(each) + 1)}):
                yield (lane, depth) if axis else (depth, lane)

    def _at(self, glider: Placed, time: int) -> tuple[int, Placed]:
        """The target's phase, and the glider as if the target had not moved in its whole periods."""
        laps, phase = divmod(time, self._motion.period)
        return phase, glider.moved(-laps * self._motion.dx, -laps * self._motion.dy)

    def _last_clear(self, glider: Placed, time: int) -> Collision:
        while True:
            phase, there = self._at(glider, time)
            is_close = self._board.advance(phase).population_in(*grown(there.box_at(time), _REACH))
            if not is_close and not time % self._beat:
                return Collision(phase, there.cells_at(time))
            time -= 1


def _corners_of_contact(moving: Box, still: Box, axis: int) -> list[Cell]:
    """Those of the shifts that bring one box within reach of the other, with that axis first."""
    near = grown(still, _REACH)
    ends = [(near[at] - moving[at] - moving[at + 2], near[at] + near[at + 2] - moving[at]) for at in (0, 1)]
    return list(product(ends[axis], ends[1 - axis]))
