"""Herschels: where they are, how one is taken away, and the label that two of them give a conduit."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from hashlife import Pattern, Rule
from hashlife._internal import CellList, Copies, Frame, Law, cell_count, islands, orientations_of, painted
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import Meter
from hashlife.analysis._objects.active import OLDEST, SHAPES, phases_as_in_life
from hashlife.analysis._proof.encounters import Encounters
from hashlife.analysis._proof.splitting import Splitter

_AGE_WHEN_TAKEN = 22  # it is then a glider and one other island, its body
_WINDOW = 64  # generations that are watched at a time
_STANDARD = Pattern.from_text(SHAPES["Herschel"])
_WAYS = orientations_of(Rule())
_TURNS = {(1, 0): "F", (0, 1): "R", (-1, 0): "B", (0, -1): "L"}  # by where they take the x axis


class Herschel(NamedTuple):
    time: int  # at which it has the standard shape
    frame: Frame  # which takes the standard one to it

    @property
    def taken_at(self) -> int:
        return self.time + _AGE_WHEN_TAKEN

    def cells(self, rule: Rule) -> Pattern:
        return Pattern(starmap(self.frame.cell, _STANDARD.cells()), rule)

    def body(self, rule: Rule) -> Pattern:
        """What is taken away, as the next conduit would."""
        way, dx, dy = self.frame
        x, y, shape = _bodies(rule)[Frame(way)]
        return painted(Pattern((), rule), [(shape, x + dx, y + dy)])


def label_of(before: Herschel, after: Herschel) -> str:
    turn = after.frame.way.then(before.frame.way.inverse)
    unmirrored = _WAYS["flipped in y"].then(turn) if turn.mirrors else turn
    return f"{_TURNS[unmirrored.vector(1, 0)]}{'x' * turn.mirrors}{after.time - before.time}"


def herschels_on(board: Pattern) -> list[Herschel]:
    """Those that nothing touches, at any age that has a name. Their times count from now."""
    found = []
    for frame in _bodies(board.rule):
        copies = Copies(board, Herschel(0, frame).cells(board.rule), False, False, OLDEST)
        for (x, y), match in copies.listed():
            found.append(Herschel(-match.phase, Frame(frame.way, x - match.offset[0], y - match.offset[1])))
    return found


def herschels_to_take(history: History, time: int, end: int, meter: Meter) -> Iterator[Herschel]:
    """Those that appear after time 0, and can be taken away from `time` to about `end`, in that order."""
    law, rule = Law.of(history.start), history.start.rule
    while _bodies(rule) and time <= end:
        for each in sorted(_bodies_in_a_window(history.board_at(time, meter), time, meter)):
            if each.time > 0 and each.cells(rule) <= history.board_at(each.time, meter):
                yield each
        time += _WINDOW
        if parts := Splitter(law, meter).split(costs.flattened(history.board_at(time, meter), meter)):
            time += Encounters(parts, 0, meter).ahead().harm or 0  # ships may take long to meet anything


def _bodies_in_a_window(board: Pattern, first: int, meter: Meter) -> Iterator[Herschel]:
    by_shape = {shape: (frame.way, x, y) for frame, (x, y, shape) in _bodies(board.rule).items()}
    for left, top, tiles in costs.flattened(board, meter):
        meter.spend(_WINDOW * (costs.STEP + tiles.population()))
        stepper = Law.of(board).stepper(tiles)
        for time in range(first, first + _WINDOW):
            for x, y, shape in islands(tiles.cells()):
                if shape in by_shape:
                    way, dx, dy = by_shape[shape]
                    yield Herschel(time - _AGE_WHEN_TAKEN, Frame(way, left + x - dx, top + y - dy))
            stepper.run(1)


@lru_cache(maxsize=16)
def _bodies(rule: Rule) -> dict[Frame, tuple[int, int, CellList]]:
    """For each orientation in which the rule has a Herschel."""
    bodies = {}
    for frame in map(Frame, _WAYS.values()):
        if phases := phases_as_in_life(Herschel(0, frame).cells(rule).cells(), rule, _AGE_WHEN_TAKEN):
            bodies[frame] = max(islands(phases[-1]), key=lambda island: cell_count(island[2]))
    return bodies
