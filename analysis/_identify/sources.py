"""The sources of a growing pattern: the corners from which its lines are laid."""

import math
import operator
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import count, islice
from typing import Literal, NamedTuple, TypeAlias

from hashlife import Pattern
from hashlife._internal import Box, box_of_board, cell_count, clusters, enclosing, grown, pack
from hashlife._support.hooks import CancelEvent
from hashlife._support.numbers import least_period
from hashlife.analysis._census.apgcode import apgcode_of
from hashlife.analysis._census.objects import commonest_first
from hashlife.analysis._census.ships import Ship, ship_at
from hashlife.analysis._growth.form import Form, Piece
from hashlife.analysis._growth.geometry import Corner, length, minus, times
from hashlife.analysis._identify.line_objects import contents_of
from hashlife.analysis._proof.parts import Velocity

GrowingKind: TypeAlias = Literal[
    "gun", "rake", "puffer", "wickstretcher", "breeder", "spacefiller", "growing mixture"
]
_Product: TypeAlias = tuple[str, Velocity]  # an apgcode, and how the object moves
_SAMPLE_OF_A_FILLING = 4096  # cells


class Source(NamedTuple):
    kind: GrowingKind
    period: int
    displacement: tuple[int, int] | None  # None if it spreads in all directions
    ships: tuple[Ship, ...] = ()  # those of one period
    ash: tuple[tuple[str, int], ...] = ()  # the apgcodes that one period leaves, with their counts
    stream_period: int | None = None


class Sink(NamedTuple):
    """A corner that uses objects up, such as the burning end of a fuse."""

    lap: int
    corner: Corner
    losses: dict[str, Fraction]  # how many of each apgcode, in a generation


class _Output:
    """What the lines that end at one corner carry away from it in a lap, less what they bring."""

    def __init__(self) -> None:
        self.counts: defaultdict[_Product, Fraction] = defaultdict(Fraction)
        self.examples: defaultdict[_Product, list[tuple[Ship, Corner]]] = defaultdict(list)
        self.lines: list[Piece] = []
        self.has_wick = False


def ends_of_lines(form: Form, cancel: CancelEvent | None) -> tuple[list[Source], list[Sink]]:
    outputs: defaultdict[Corner, _Output] = defaultdict(_Output)
    for line in (piece for piece in form.pieces if len(piece.corners) == 2):
        objects, has_wick = contents_of(line, form.lap, cancel)
        for corner, other in (line.corners, line.corners[::-1]):
            output = outputs[corner]
            output.lines.append(line)
            # A wick has no velocity of its own to tell by, so it is put down to its faster end.
            output.has_wick |= has_wick and length(corner) >= length(other)
            for each, time in objects:
                product = apgcode_of(each.cycle), each.cycle.velocity
                output.counts[product] += (share := _share(each.cycle.velocity, corner, other, form.lap))
                if share > 0 and each.cycle.moves:
                    nearest = _moved(ship_at(each, time), times(corner, form.lap_number))
                    output.examples[product].append((nearest, minus(other, corner)))
    board = form.board(form.lap_number)
    sources = [
        _source(form, board, corner, output, cancel)
        for corner, output in sorted(outputs.items())
        if output.has_wick or any(number > 0 for number in output.counts.values())
    ]
    sinks = (_sink(form.lap, corner, output) for corner, output in sorted(outputs.items()))
    return sources, [sink for sink in sinks if sink.losses]


def _sink(lap: int, corner: Corner, output: _Output) -> Sink:
    losses: defaultdict[str, Fraction] = defaultdict(Fraction)
    for (code, _), number in sorted(output.counts.items()):
        if number < 0:
            losses[code] -= number / lap
    return Sink(lap, corner, losses)


def _share(velocity: Velocity, corner: Corner, other: Corner, lap: int) -> Fraction:
    """How much of a line's new copy is laid at this end: all of it, if the objects keep up with the other."""
    axis = int(corner[0] == other[0])
    return (Fraction(velocity[axis] * lap, velocity[2]) - corner[axis]) / (other[axis] - corner[axis])


def _source(
    form: Form, board: Pattern, corner: Corner, output: _Output, cancel: CancelEvent | None
) -> Source:
    counts = {product: number for product, number in output.counts.items() if number > 0}
    period = _least_period(board, box_at(form, corner), corner, form.lap, cancel)
    period *= math.lcm(*((number * period / form.lap).denominator for number in counts.values()))
    ships, ash = list[Ship](), Counter[str]()
    for (code, velocity), number in counts.items():
        if velocity[:2] == (0, 0):
            ash[code] = int(number * period / form.lap)
        else:
            ships += _first_ships(output.examples[code, velocity], int(number * period / form.lap))
    kind: GrowingKind = "wickstretcher" if output.has_wick else "puffer" if ash else "rake"
    stream_period = None
    if kind == "rake":
        kind = "gun" if corner == (0, 0) else kind
        middles = (_middle_of(line, form.lap_number) for line in output.lines)
        stream_period = math.lcm(*(_least_period(board, box, corner, form.lap, cancel) for box in middles))
    moved = corner[0] * period // form.lap, corner[1] * period // form.lap
    return Source(kind, period, moved, tuple(ships), tuple(commonest_first(ash).items()), stream_period)


def _first_ships(examples: list[tuple[Ship, Corner]], number: int) -> list[Ship]:
    """So many consecutive ships from near the source. A line's first copy may be cut across the source."""
    examples.sort(key=lambda example: sum(map(operator.mul, example[0].position, example[1])))
    ships = (_moved(ship, times(step, steps)) for steps in count(2) for ship, step in examples)
    return list(islice(ships, number))


def _moved(ship: Ship, by: Corner) -> Ship:
    return replace(ship, position=(ship.position[0] + by[0], ship.position[1] + by[1]))


def source_of_triangles(form: Form, cancel: CancelEvent | None) -> Source:
    """A spacefiller, or a breeder with the period and speed of its largest engine."""
    board, corners = form.board(form.lap_number), sorted({c for piece in form.pieces for c in piece.corners})
    if all(_is_connected(piece) for piece in form.pieces if len(piece.corners) == 3):
        periods = (_least_period(board, box_at(form, corner), corner, form.lap, cancel) for corner in corners)
        return Source("spacefiller", math.lcm(*periods), None)

    def engine_size(corner: Corner) -> int:
        """The changing cells that only this corner's motion explains."""
        box = box_at(form, corner)
        others = (
            earlier.crop(*minus(box[:2], each), *box[2:]).shift(*each) for each in corners if each != corner
        )
        return reduce(operator.sub, others, (board - later).crop(*box)).population

    earlier, later = form.board(form.lap_number - 1), board.advance(2, cancel=cancel)
    corner = max(corners, key=engine_size)
    period = _least_period(board, box_at(form, corner), corner, form.lap, cancel)
    return Source("breeder", period, (corner[0] * period // form.lap, corner[1] * period // form.lap))


def _is_connected(triangle: Piece) -> bool:
    sample = triangle.copies(max(2, math.isqrt(_SAMPLE_OF_A_FILLING // triangle.cells.population)))
    left, top, *_ = box_of_board(sample)
    sizes = (cell_count(shape) for *_, shape in clusters(pack(sample.shift(-left, -top).cells())))
    return 2 * max(sizes) > sample.population


def box_at(form: Form, corner: Corner) -> Box:
    """The box, in the proved lap, round a corner's own cells and the ends of all that meets there."""
    x, y, width, height = enclosing(
        box_of_board(piece.cells) for piece in form.pieces if corner in piece.corners
    )
    return x + corner[0] * form.lap_number, y + corner[1] * form.lap_number, width, height


def _middle_of(line: Piece, lap_number: int) -> Box:
    first, last = (
        times(line.corners[0], lap_number // 2),
        times(line.corners[1], lap_number - lap_number // 2),
    )
    box = box_of_board(line.cells.shift(*first).shift(*last))
    return grown(box, length(minus(*line.corners)))


def _least_period(board: Pattern, box: Box, corner: Corner, lap: int, cancel: CancelEvent | None) -> int:
    """The least divisor of the lap after which a box that travels with the corner holds the same cells."""
    view = board.crop(*box)

    def repeats_after(time: int) -> bool:
        if any(distance * time % lap for distance in corner):
            return False
        later = board.crop(*grown(box, 2 * time)).advance(time, cancel=cancel)
        return later.shift(-corner[0] * time // lap, -corner[1] * time // lap).crop(*box) == view

    return least_period(lap, repeats_after)
