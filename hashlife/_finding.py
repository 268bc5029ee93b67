"""Finds and replaces the copies of a target. Their places are a tree too, so a repeated square costs once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hashlife._cells import Box, Cell, cells_of_tree, grown, population_of
from hashlife._engine import algebra, jump
from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._grids import folded, unrolled
from hashlife._orientations import at_origin, box_of_tree, first_cell, turned
from hashlife._phases import LONGEST_PERIOD, first_phases, gun_phases, period_of
from hashlife._rule import Rule
from hashlife._stepping import circuit_for
from hashlife._symmetries import ORIENTATIONS, cells_in_block, neighbours_of, orientations_of

_LARGEST_TARGET = 10**6  # cells
MOST_COPIES_LISTED = 10**6
_STENCIL_SIDE = 33


class Match(NamedTuple):
    """All the copies of one phase and orientation of the target."""

    phase: int
    orientation: str
    image: Tree  # the target in that phase and orientation, with its box's corner at the origin
    offset: Cell  # where that corner was before it was moved there
    places: Tree  # the corner of each copy

    @property
    def copies(self) -> int:
        return population_of(self.places)


def matches(
    board: Tree, rule: Rule, now: int, target: Tree, then: int, phases: bool, orientations: bool, ages: int
) -> list[Match]:
    """`now` and `then` are the board's and the target's generations. A copy has the target's background."""
    if not target:
        raise PatternError("the pattern to find is empty")
    if population_of(target) > _LARGEST_TARGET:
        raise PatternError("the pattern to find is too large: the limit is 10^6 cells")
    if not 0 <= ages <= LONGEST_PERIOD:
        raise PatternError(f"the number of ages must be from 0 to {LONGEST_PERIOD:,}")
    plane, ways = rule._on(None), list(orientations_of(rule).items())[: None if orientations else 1]

    def copies_of(shapes: Iterable[Tree], board: Tree) -> Iterator[Match]:
        seen = set()
        for phase, cells in enumerate(shapes):
            for name, way in () if rule._alternates and (then + phase - now) % 2 else ways:
                in_place = turned(cells, way)
                if (image := at_origin(in_place)) not in seen:
                    seen.add(image)
                    if places := _places_in_rule(board, rule, image):
                        yield Match(phase, name, image, box_of_tree(in_place)[:2], places)

    period = period_of(target, plane, then) if phases else None
    if period or not phases or not (bodies := gun_phases(target, plane, then)):
        return list(copies_of(first_phases(target, plane, then, period or 1 + ages), board))
    found = list(copies_of([target], board))  # with whatever ships it was given
    for match in found:
        board = _without(board, rule, match)
    return found + list(copies_of(bodies, board))


def in_reading_order(found: list[Match]) -> list[tuple[Cell, Match]]:
    """Each copy's corner, with its match."""
    if (count := sum(match.copies for match in found)) > MOST_COPIES_LISTED:
        raise PatternError(f"{count:,} copies are too many to list: the limit is 10^6, so crop the pattern")
    copies = [(place, match) for match in found for place in cells_of_tree(match.places)]
    return sorted(copies, key=lambda copy: copy[0][::-1])


def substituted(board: Tree, rule: Rule, now: int, found: list[Match], new: Tree, then: int) -> Tree:
    """`new` is at generation `then`, and goes a step further if it needs that for the board's background."""
    if population_of(new) > _LARGEST_TARGET:
        raise PatternError("the replacement is too large: the limit is 10^6 cells")
    added = Tree()
    for match in found:
        phase, orientation, _, (x, y), places = match
        steps = phase + rule._alternates * (then + phase - now) % 2
        later = jump.advance(new, circuit_for(rule, then), steps)
        placed = turned(later, orientations_of(rule)[orientation], -x, -y)
        board = _without(board, rule, match)
        added = algebra.combine(added, "|", folded(_stamped(places, placed), rule.grid))
    return algebra.combine(board, "|", added)


def _without(board: Tree, rule: Rule, match: Match) -> Tree:
    return algebra.combine(board, "-", folded(_stamped(match.places, match.image), rule.grid))


def _places_in_rule(board: Tree, rule: Rule, image: Tree) -> Tree:
    _, _, width, height = box_of_tree(image)
    if rule.grid is None or not rule.grid.wraps:
        return _places(board, image, rule)
    if width > rule.grid.width or height > rule.grid.height:
        return Tree()
    return algebra.crop(_places(unrolled(board, rule.grid, max(width, height)), image, rule), *rule.grid.box)


def _places(board: Tree, image: Tree, rule: Rule) -> Tree:
    """Tries the image a stencil at a time, until so few places are left that each can be checked whole."""
    touching = {(0, 0)} | {
        (x * way, y * way) for x, y in cells_in_block(neighbours_of(rule)) for way in (1, -1)
    }
    probes = bytes(byte for x, y in sorted(touching) for byte in (x + 1, y + 1, 1))
    with_rim = algebra.shift(algebra.stencil(image, probes, False), 1, 1)
    places, untried = None, with_rim
    while live := algebra.combine(untried, "&", image):
        if places is not None and population_of(places) * _STENCIL_SIDE <= population_of(live):
            break
        box = _next_stencil(live, margin=1)
        wanted = _probes(live, box, 1) + _probes(algebra.combine(untried, "-", image), box, 0)
        passed = algebra.shift(algebra.stencil(board, wanted, True), -box[0], -box[1])
        places = passed if places is None else algebra.combine(places, "&", passed)
        untried = algebra.combine(untried, "-", algebra.crop(untried, *box))
    assert places is not None
    if not live:
        # What is left is rim, and a place fails if any of it lives.
        return algebra.combine(places, "-", _stamped(board, _negated(untried))) if places else places
    left, top, width, height = grown(box_of_tree(image), 1)
    for x, y in cells_of_tree(places):
        near = algebra.shift(algebra.crop(board, left + x, top + y, width, height), -x, -y)
        if algebra.combine(near, "&", with_rim) != image:
            places = algebra.combine(places, "-", algebra.crop(places, x, y, 1, 1))
    return places


def _stamped(places: Tree, image: Tree) -> Tree:
    """The union of the image's copies, shifted by each of the places."""
    stamped = Tree()
    if population_of(places) * _STENCIL_SIDE <= population_of(image):
        for x, y in cells_of_tree(places):
            stamped = algebra.combine(stamped, "|", algebra.shift(image, x, y))
        return stamped
    # A cell is covered if there is a place at any of the offsets that lead back from it.
    backwards = _negated(image)
    while backwards:
        box = _next_stencil(backwards, margin=0)
        covered = algebra.stencil(places, _probes(backwards, box, 1), False)
        stamped = algebra.combine(stamped, "|", algebra.shift(covered, -box[0], -box[1]))
        backwards = algebra.combine(backwards, "-", algebra.crop(backwards, *box))
    return stamped


def _negated(cells: Tree) -> Tree:
    return turned(cells, ORIENTATIONS["turned round"])


def _next_stencil(cells: Tree, margin: int) -> Box:
    """A box that holds the first cell and, if they fit, all the others."""
    x, y = first_cell(cells)
    reach = _STENCIL_SIDE - 1 - 2 * margin
    left = box_of_tree(algebra.crop(cells, x - reach, y, reach + 1, reach + 1))[0]
    return left - margin, y - margin, _STENCIL_SIDE, _STENCIL_SIDE


def _probes(cells: Tree, box: Box, state: int) -> bytes:
    within = cells_of_tree(algebra.crop(cells, *box))
    return bytes(byte for x, y in within for byte in (x - box[0], y - box[1], state))
