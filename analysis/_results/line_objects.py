"""Splits a line of a growing pattern into objects."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from hashlife import Pattern
from hashlife._internal import Law, box_of_board, clusters, pack, unpack
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import Limits, Meter, OutOfBudget
from hashlife.analysis._budget.race import first_found
from hashlife.analysis._growth.form import Piece
from hashlife.analysis._growth.geometry import Corner, cross, dot, lanes, length, minus, side_of, times
from hashlife.analysis._objects.separating import objects_in
from hashlife.analysis._proof.parts import Placed
from hashlife.analysis._proof.prover import Prover

_CUTS_TRIED = 3
_EFFORT_A_CUT, _EFFORT_A_CELL = 0.005, 0.0001  # enough for a stream of Corderships
_GAP_BESIDE_A_WICK = 12
_SHORTEST_SAMPLE = 16  # cells along the line, so that no object has a neighbour that the sample lacks


class Contents(NamedTuple):
    objects: list[Placed]  # that each copy of a line adds, near the piece's own cells
    has_wick: bool


def contents_of(line: Piece, lap: int, limits: Limits) -> Contents:
    if (whole := _objects_along(line, limits)) is not None:
        return Contents(whole, False)
    # A stream may run beside a wick.
    found, has_wick = list[Placed](), False
    for cells in lanes(line.cells.cells(), minus(*line.corners), _GAP_BESIDE_A_WICK):
        lane = line._replace(cells=Law.of(line.cells).pattern(cells))
        objects = _objects_along(lane, limits) if len(cells) < line.cells.population else None
        if objects is not None and all(_keeps_its_lane(each, line, lap) for each in objects):
            found += objects
        else:
            has_wick = True
    return Contents(found, has_wick)


def _keeps_its_lane(each: Placed, line: Piece, lap: int) -> bool:
    period, dx, dy = each.cycle.velocity
    return not side_of(tuple(times(corner, period) for corner in line.corners), (dx * lap, dy * lap))


def _objects_along(line: Piece, limits: Limits) -> list[Placed] | None:
    step = minus(*line.corners)
    for stretch in _stretches(line.cells, step):
        copies = 3 + _SHORTEST_SAMPLE // length(step)
        if (objects := _objects(stretch, limits)) is not None:
            sample = _objects(Piece(stretch, ((0, 0), step)).copies(copies - 1), limits)
            if sample is not None and len(sample) == copies * len(objects):
                return [each.after(time, Meter(limits)) for each, time in objects]
    return None


def _stretches(cells: Pattern, step: Corner) -> Iterator[Pattern]:
    """Ways to cut one step's worth out of the line, at its widest gaps and so perhaps between objects."""
    left, top, width, height = box_of_board(cells)
    reach = 2 + (width + height + _SHORTEST_SAMPLE) // length(step)
    first = cells.shift(*minus(times(step, -reach), (left, top)))
    line = Piece(first, ((0, 0), step)).copies(2 * reach).cells()
    whole_clusters = [[(x + dx, y + dy) for dx, dy in unpack(shape)] for x, y, shape in clusters(pack(line))]
    # Blocks with one column between them form an endless cluster, which only cells can be cut from.
    for atoms, (across, down) in product((whole_clusters, [[cell] for cell in line]), _ways_to_measure(step)):
        spacing = dot((across, down), step)
        placed = [(min(across * x + down * y for x, y in atom), atom) for atom in atoms]
        places = sorted({place for place, _ in placed if 0 <= place < spacing})
        gaps = pairwise([*places, *(place + spacing for place in places[:1])])
        for _, cut in sorted(gaps, key=lambda gap: gap[0] - gap[1])[:_CUTS_TRIED]:
            stretch = [cell for place, atom in placed if cut - spacing <= place < cut for cell in atom]
            if len(stretch) == cells.population:
                yield Law.of(cells).pattern(stretch).shift(left, top)


def _ways_to_measure(step: Corner) -> list[Corner]:
    """Directions that advance along the line, the nearest to its own first."""
    directions = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if dot((x, y), step) > 0]
    return sorted(directions, key=lambda direction: abs(cross(direction, step)))


def _objects(cells: Pattern, limits: Limits) -> list[tuple[Placed, int]] | None:
    """The objects, each with the time at which it stands there, if the cells are settled already."""
    modest = Limits(cells.generation, _EFFORT_A_CUT + _EFFORT_A_CELL * cells.population, cancel=limits)
    try:
        meter = Meter(modest, modest.allowance(cells.population))
        proof = first_found([Prover(History(cells, is_counted_exactly=True), meter).prove()])
    except OutOfBudget:
        return None
    return [(each, -proof.split_at) for each in objects_in(proof.parts, limits)]
