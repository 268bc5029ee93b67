"""Finds the spacings at which two inputs both pass through a conduit.

A signal is the cells in which the board differs from the ash alone. Two signals that always stay 3 apart each
go as they would alone, since no cell has both in its neighbourhood. A signal lies in a few boxes: one that
flies in, one for each stretch of the reaction, and one for each ship that flies out. So arithmetic gives a
spacing above which two never come close, and each spacing up to that one has a proof of its own.
"""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from hashlife._internal import Box, Cell, Tiles, grown
from hashlife.analysis._budget.limits import Meter
from hashlife.analysis._proof.encounters import Encounters
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.parts import Placed, board_at
from hashlife.analysis._reactions.arrival import Arrival, proof_for
from hashlife.analysis._reactions.herschels import Herschel
from hashlife.analysis._reactions.passage import Passage

_SHORTEST_STRETCH, _MOST_STRETCHES = 3, 256
_FOR_EVER = 1 << 8192
_A_SPACING = 1000  # work, besides that of its own proof


class NoRepeatTime(Exception):
    """There are spacings, however large, at which two inputs do not pass. Its text says why."""


class _Track(NamedTuple):
    """A box as it would stand at time 0, which moves steadily from the first time to the last."""

    box: Box
    first: int | None
    last: int | None
    motion: Motion = Motion(1)


def verdicts(arrival: Arrival, passage: Passage, period: int, meter: Meter) -> Iterator[tuple[int, bool]]:
    """Each multiple of the period, downwards, with whether two inputs pass. At all larger ones they do."""
    ship = arrival.input
    if isinstance(ship, Placed) and Encounters([*arrival.ash, ship], -_FOR_EVER, meter).behind().harm:
        raise NoRepeatTime("the ash is in the way of a second input")
    widest, lap = _last_spacing_to_meet(_tracks(arrival, passage, meter))
    # Ships that pass each other on one line do so at every spacing, and just the same after each lap.
    spacings = range(period, widest + (lap and math.lcm(lap, period)) + 1, period)
    meter.spend((_A_SPACING + arrival.board.population) * (spacings.stop // period))
    for spacing in reversed(spacings):
        passes = _both_pass(arrival, passage, spacing, meter)
        if spacing > widest and not passes:
            raise NoRepeatTime("the ships of two signals can collide, however far apart those are")
        yield spacing, passes


def _tracks(arrival: Arrival, passage: Passage, meter: Meter) -> list[_Track]:
    """Their boxes have a margin of one cell, so signals are 3 apart where they do not overlap."""
    tracks = [_Track(grown(ship.box, 1), passage.ends, None, ship.cycle.motion) for ship in passage.ships]
    if isinstance(ship := arrival.input, Placed):
        tracks.append(_Track(grown(ship.box, 1), None, 0, ship.cycle.motion))
    stretch = max(_SHORTEST_STRETCH, passage.ends // _MOST_STRETCHES)
    times = {*range(0, passage.ends, stretch), *(each.taken_at for each in passage.herschels), passage.ends}
    ash = board_at(arrival.ash, 0, arrival.board)
    for first, end in pairwise([*sorted(times), passage.ends + 1]):
        signal = passage.history.board_at(first, meter) ^ ash.advance(first, cancel=meter.limits)
        for each in passage.herschels:
            signal |= each.body(ash.rule) if each.taken_at == first else signal
        if box := signal.bounding_box:  # which can spread by a cell a generation
            tracks.append(_Track(grown(box, end - first), first, end - 1))
    return tracks


def _last_spacing_to_meet(tracks: list[_Track]) -> tuple[int, int]:
    """Past that spacing only ships on one line can meet. With it comes the lap of those, or 0 for none."""
    widest, lap = 0, 0
    for earlier, later in product(tracks[::-1], tracks):  # the far pairs first, so that most are skipped
        if earlier.last is not None and later.first is not None and earlier.last - later.first <= widest:
            continue
        if (spacing := _last_overlap(earlier, later)) is not None:
            widest = max(widest, spacing)
        else:
            both = math.lcm(earlier.motion.period, later.motion.period)
            one, other = earlier.motion.over(both), later.motion.over(both)
            lap = math.lcm(lap or 1, both * math.gcd(one.dx - other.dx, one.dy - other.dy))
    return widest, lap


def _last_overlap(earlier: _Track, later: _Track) -> int | None:
    """The greatest spacing at which the tracks overlap: 0 if they never do, and None if there is no end.

    At spacing s, the later is at its own time t when the earlier is at t + s. Each condition on those is
    a·t + b·s ≤ c, and Fourier and Motzkin's method eliminates t.
    """
    conditions = []
    for track, b in ((earlier, 1), (later, 0)):
        conditions += [] if track.first is None else [(-1, -b, -track.first)]
        conditions += [] if track.last is None else [(1, b, track.last)]
    scale = earlier.motion.period * later.motion.period
    for axis in (0, 1):
        b = earlier.motion[1 + axis] * later.motion.period
        a, gap = b - later.motion[1 + axis] * earlier.motion.period, later.box[axis] - earlier.box[axis]
        conditions.append((a, b, (gap + later.box[2 + axis] - 1) * scale))
        conditions.append((-a, -b, (earlier.box[2 + axis] - 1 - gap) * scale))
    bounds = [(b, c) for a, b, c in conditions if not a]
    bounds += [
        (a * e - d * b, a * f - d * c) for a, b, c in conditions if a > 0 for d, e, f in conditions if d < 0
    ]
    most = min([c // b for b, c in bounds if b > 0], default=None)
    return 0 if any(c < b * (most or 0) for b, c in bounds if not b or (b < 0 and most is not None)) else most


def _both_pass(arrival: Arrival, passage: Passage, spacing: int, meter: Meter) -> bool:
    """Whether the board is proved to become the ash and the ships of both, or is proved not to."""
    board, now = arrival.board, 0
    changes = [(each.taken_at + delay, False, each) for each in passage.herschels for delay in (0, spacing)]
    if isinstance(arrival.input, Herschel):
        changes.append((spacing, True, arrival.input))
    elif _fly_together(arrival.input, spacing):
        board |= board_at([arrival.input], -spacing, board)
    else:
        return False
    for time, is_drawn, herschel in sorted(changes):
        board, now = board.advance(time - now, cancel=meter.limits), time
        cells = herschel.cells(board.rule) if is_drawn else herschel.body(board.rule)
        if bool(cells & board) if is_drawn else not cells <= board:
            return False
        board ^= cells
    if (proof := proof_for(board, meter.limits)) is None:
        return False
    now += proof.split_at
    # What is plainly the same is left out, and the rest may be cut into other parts than were expected.
    same = {part for part in arrival.ash if not now % part.cycle.period}.intersection(proof.parts)
    found = [(part, 0) for part in proof.parts if part not in same]
    expected = [(part, now) for part in arrival.ash + passage.ships if part not in same]
    expected += [(ship, now - spacing) for ship in passage.ships]
    return _population(found) == _population(expected) and _cells(found) == _cells(expected)


def _fly_together(ship: Placed, spacing: int) -> bool:
    """Or else they might vanish without the conduit's help, and seem to have been eaten."""
    period, dx, dy = ship.cycle.motion
    if spacing * max(abs(dx), abs(dy)) >= period * (max(ship.box[2:]) + 2):
        return True
    before, after, second = Tiles(), Tiles(), Placed(ship.cycle, 0, 0).at(-spacing)
    for cells, x, y in ((ship.cycle.shape, 0, 0), second):
        if before.paint(cells, x, y):  # they share a cell
            return False
        after.paint(cells, x + dx, y + dy)
    ship.cycle.law.stepper(before).run(period)
    return before == after


def _population(parts: list[tuple[Placed, int]]) -> int:
    return sum([cycle.populations[time % cycle.period] for (cycle, _, _), time in parts])


def _cells(parts: list[tuple[Placed, int]]) -> set[tuple[Motion, Cell]]:
    """Those of each part at its time, with its velocity."""
    return {(part.cycle.velocity, cell) for part, time in parts for cell in part.cells_at(time)}
