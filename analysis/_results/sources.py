"""The sources of a growing pattern: the corners from which its lines are laid."""

import heapq
import math
import operator
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import count, dropwhile, islice
from typing import Literal, NamedTuple, TypeAlias

from hashlife import Pattern
from hashlife._internal import Box, Law, box_of_board, enclosing, grown
from hashlife._support.numbers import least_period
from hashlife.analysis._budget.limits import Limits
from hashlife.analysis._growth.form import Form, Piece
from hashlife.analysis._growth.geometry import Corner, dot, length, minus, times
from hashlife.analysis._objects.apgcode import apgcode_of
from hashlife.analysis._objects.census import commonest_first
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.parts import Placed, board_at
from hashlife.analysis._results.line_objects import contents_of
from hashlife.analysis._results.strays import early_lap, without_strays

GrowingKind: TypeAlias = Literal[
    "gun", "rake", "puffer", "wickstretcher", "breeder", "spacefiller", "growing mixture"
]
_Product: TypeAlias = tuple[str, Motion]  # an apgcode, and the object's velocity
_MOST_CELLS_IN_A_LAP = 10**10  # in all its generations, for figures that must step through every one
_SAMPLE_OF_A_FILLING = 4096  # cells
_LONGEST_WAY_BACK = 1000  # copies


class Source(NamedTuple):
    kind: GrowingKind
    motion: Motion
    ships: Sequence[Placed] = ()  # those of one period, as they stand in the proved lap
    ash: dict[str, int] | None = None  # the apgcodes that one period leaves, with their counts
    stream_period: int | None = None


class Sink(NamedTuple):
    """A corner that uses objects up, such as the burning end of a fuse."""

    motion: Motion
    losses: dict[str, Fraction]  # how many of each apgcode, in a generation


class Grower:
    """What grows in a form. It is worked out from the `core`, which is the form without its strays."""

    def __init__(self, form: Form, limits: Limits) -> None:
        self.form, self.core, self.early_lap = form, form, early_lap(form, limits)
        self._is_affordable = form.lap * form.population(self.early_lap) <= _MOST_CELLS_IN_A_LAP
        if self._is_affordable:
            self.core = without_strays(form, self.early_lap, limits)
        self.board = self.core.board(form.lap_number)
        lines = (piece for piece in form.pieces if len(piece.corners) == 2 and form.degree == 1)
        self.lines = {line: contents_of(line, form.lap, limits) for line in lines}
        self.sources, self.sinks = [self._of_triangles(limits)] if form.degree == 2 else [], list[Sink]()
        for corner in sorted({corner for line in self.lines for corner in line.corners}):
            self._add_end(corner, limits)
        self.period = self.sources[0].motion.period if len(self.sources) == 1 else form.lap

    def populations(self, limits: Limits, whatever_it_costs: bool = False) -> list[int] | None:
        """Those of a linear core in three laps."""
        if self.form.degree == 2 or not (self._is_affordable or whatever_it_costs):
            return None
        return self.core.board(self.early_lap).populations(3 * self.form.lap, cancel=limits)

    def box_at(self, corner: Corner) -> Box:
        """The box, in the proved lap, round a corner's own cells and the ends of all that meets there."""
        pieces = (piece for piece in self.core.pieces if corner in piece.corners)
        x, y, width, height = enclosing(box_of_board(piece.cells) for piece in pieces)
        return x + corner[0] * self.form.lap_number, y + corner[1] * self.form.lap_number, width, height

    def _add_end(self, corner: Corner, limits: Limits) -> None:
        """Weighs what the lines that end at a corner carry away from it in a lap, against what they bring."""
        lap, wicks, lines = self.form.lap, 0, [line for line in self.lines if corner in line.corners]
        made, losses = defaultdict[_Product, Fraction](Fraction), defaultdict[str, Fraction](Fraction)
        examples = defaultdict[_Product, list[tuple[Placed, Corner]]](list)
        for line in lines:
            [step] = (minus(other, corner) for other in line.corners if other != corner)
            # A wick has no velocity of its own to tell by, so it is taken to lie still.
            wicks += self.lines[line].has_wick * ((dot(corner, step) < 0) - (dot(corner, step) > 0))
            for each in self.lines[line].objects:
                product = apgcode_of(each.cycle, limits), each.cycle.velocity
                # A new copy is all laid at this end if the objects keep up with the other.
                drift = minus(each.cycle.velocity.over(lap).displacement, corner)
                share = Fraction(dot(drift, step), dot(step, step))
                made[product] += share
                examples[product] += [(each.moved(*times(corner, self.form.lap_number)), step)] * (share > 0)
        for (code, _), number in sorted(made.items()):
            if number < 0:
                losses[code] -= number / lap
        self.sinks += [Sink(Motion(lap, *corner), losses)] if losses else []
        made_here = {product: number / lap for product, number in made.items() if number > 0}
        if wicks <= 0 and not made_here:
            return
        period = self._least_period(self.box_at(corner), corner, limits)
        period *= math.lcm(*((rate * period).denominator for rate in made_here.values()))
        ships, ash = list[Placed](), Counter[str]()
        for (code, velocity), rate in made_here.items():
            if velocity.moves:
                ships += islice(self._in_order_of_age(examples[code, velocity]), int(rate * period))
            else:
                ash[code] = int(rate * period)
        kind: GrowingKind = "wickstretcher" if wicks > 0 else "puffer" if ash else "rake"
        stream_period = None
        if kind == "rake":
            kind = "gun" if corner == (0, 0) else kind
            middles = (_middle_of(line, self.form.lap_number) for line in lines)
            stream_period = math.lcm(*(self._least_period(box, corner, limits) for box in middles))
        motion = Motion(lap, *corner).over(period)
        self.sources.append(Source(kind, motion, ships, commonest_first(ash), stream_period))

    def _in_order_of_age(self, examples: list[tuple[Placed, Corner]]) -> Iterator[Placed]:
        """A stream's ships, from where they are clear of the source. How its line was cut does not matter."""

        def distance(ship: Placed) -> int:
            boxes = map(ship.box_at, range(ship.cycle.period))  # all, so that it rises evenly with age
            return sum(dot((2 * x + width, 2 * y + height), examples[0][1]) for x, y, width, height in boxes)

        def youngest(ship: Placed, step: Corner) -> Placed:
            earlier = (ship.moved(*times(step, steps)) for steps in range(2, -_LONGEST_WAY_BACK, -1))
            gone = (each for each in earlier if not board_at([each], 0, self.board) <= self.board)
            return next(gone, ship).moved(*step)

        def clear_copies(ship: Placed, step: Corner) -> Iterator[Placed]:
            copies = (ship.moved(*times(step, steps)) for steps in count())
            return dropwhile(lambda each: distance(each) <= clear, copies)

        firsts = [(youngest(ship, step), step) for ship, step in examples]
        clear = max(distance(ship.moved(*step)) for ship, step in firsts)
        return iter(heapq.merge(*(clear_copies(*first) for first in firsts), key=distance))

    def _of_triangles(self, limits: Limits) -> Source:
        """A spacefiller, or a breeder with the period and speed of its largest engine."""
        lap, corners = self.form.lap, self.core.corners
        triangles = [piece for piece in self.core.pieces if len(piece.corners) == 3]
        earlier = self.core.board(self.form.lap_number - 1)

        def unexplained(cells: Pattern, corner: Corner) -> int:
            """How many of these cells lie at the corner, and were not brought there by another's motion."""
            limits.check()
            box = self.box_at(corner)
            others = (each for each in corners if each != corner)
            brought = (earlier.crop(*minus(box[:2], each), *box[2:]).shift(*each) for each in others)
            return reduce(operator.sub, brought, cells.crop(*box)).population

        if all(map(_is_connected, triangles)):
            # Strays may have made a corner of a place at which nothing happens.
            busy = (corner for corner in corners if unexplained(self.board, corner))
            periods = (self._least_period(self.box_at(corner), corner, limits) for corner in busy)
            return Source("spacefiller", Motion(math.lcm(*periods)))
        corner = max(corners, key=partial(unexplained, self.board - self.board.advance(2, cancel=limits)))
        period = self._least_period(self.box_at(corner), corner, limits)
        return Source("breeder", Motion(lap, *corner).over(period))

    def _least_period(self, box: Box, corner: Corner, limits: Limits) -> int:
        """The least divisor of the lap after which a box that goes with the corner holds the same cells."""
        box = grown(box, self.form.lap // 2 + 2)  # for the sparks of other phases
        view, motion = self.board.crop(*box), Motion(self.form.lap, *corner)

        def repeats_after(time: int) -> bool:
            if time % motion.velocity.period or time % Law.of(self.board).beat:
                return False
            limits.check()
            later = self.board.crop(*grown(box, 2 * time)).advance(time, cancel=limits)
            return later.shift(*motion.over(-time).displacement).crop(*box) == view

        return least_period(motion.period, repeats_after)


def _is_connected(triangle: Piece) -> bool:
    sample: Pattern = triangle.copies(max(2, math.isqrt(_SAMPLE_OF_A_FILLING // triangle.cells.population)))
    return 2 * max(each.population for each in sample.components()) > sample.population


def _middle_of(line: Piece, lap_number: int) -> Box:
    cells = line.cells.shift(*times(line.corners[0], lap_number // 2))
    cells = cells.shift(*times(line.corners[1], lap_number - lap_number // 2))
    return grown(box_of_board(cells), length(minus(*line.corners)))
