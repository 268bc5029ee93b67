"""Finds every cell that lives during a run.

A short run goes to the tile stepper. A long one, or a repetitive board, is divided as a jump is: a window's
envelope is that of four smaller windows in each half of the time, and equal windows are done once.
The halves are even, so every window begins with the background of generation `start`.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from hashlife._cells import Cell, grown, tree_of_sectors
from hashlife._engine import algebra, flatten, jump
from hashlife._engine.store import Tree
from hashlife._errors import Cancelled
from hashlife._orientations import box_of_tree
from hashlife._rule import Grid, Rule
from hashlife._stepping import circuit_for, is_repetitive, run_until_repeat, stepper_for, tiles_on, tree_on
from hashlife._support.hooks import CancelEvent

_LONGEST_STEPPED = 1 << 14
_LONGEST_IN_SECTORS = 1 << 38  # too short for two sectors to meet
_SMALLEST_RADIUS = 128


class _Window(NamedTuple):
    """The cells within twice some radius of the origin, which decide the envelope within that radius."""

    cells: Tree
    generations: int  # at most the radius


def envelope_of(tree: Tree, rule: Rule, start: int, generations: int, cancel: CancelEvent | None) -> Tree:
    if rule.grid and not _stays_inside(tree, rule.grid, generations):
        stepper = stepper_for(tiles_on(rule.grid, tree), rule, start, keep_envelope=True)
        done, cycle = run_until_repeat(stepper, generations, cancel, lambda _: True)
        stepper.run(0 if cycle else generations - done, cancel)
        return algebra.combine(tree, "|", algebra.crop(tree_on(rule.grid, stepper.envelope), *rule.grid.box))
    rule = rule._on(None)
    if generations > _LONGEST_IN_SECTORS or is_repetitive(tree):
        return _divided(tree, rule, start, generations, cancel)
    if generations <= _LONGEST_STEPPED:
        return _stepped(tree, rule, start, generations, cancel)
    # Each sector has its own origin, so far cells do not make every window deep.
    return _union(
        algebra.shift(_divided(flatten.tree_of(tiles), rule, start, generations, cancel), x, y)
        for x, y, tiles in flatten.sectors_of(tree)
    )


def _stays_inside(tree: Tree, grid: Grid, generations: int) -> bool:
    x, y, width, height = grown(box_of_tree(tree), generations)
    left, top, _, _ = grid.box
    return 0 <= x - left <= grid.width - width and 0 <= y - top <= grid.height - height


def _stepped(tree: Tree, rule: Rule, start: int, generations: int, cancel: CancelEvent | None) -> Tree:
    envelopes = []
    for x, y, tiles in flatten.sectors_of(tree):
        stepper = stepper_for(tiles, rule, start, keep_envelope=True)
        stepper.run(generations, cancel)
        envelopes.append((x, y, stepper.envelope))
    return algebra.combine(tree, "|", tree_of_sectors(envelopes))


def _divided(tree: Tree, rule: Rule, start: int, generations: int, cancel: CancelEvent | None) -> Tree:
    whole, radius = _Window(tree, generations), 1 << max(tree.level, generations.bit_length() + 1)
    windows, levels = {whole}, []
    while radius > _SMALLEST_RADIUS:
        radius //= 2
        levels.append({each: list(_eighths(each, radius, rule, start, cancel)) for each in windows})
        windows = {smaller for eighths in levels[-1].values() for _, smaller in eighths}
    envelopes = {
        each: _near_origin(_stepped(each.cells, rule, start, each.generations, cancel), radius)
        for each in windows
    }
    while levels:
        larger = {}
        for window, eighths in levels.pop().items():
            _check(cancel)
            placed = (algebra.shift(envelopes[smaller], *centre) for centre, smaller in eighths)
            larger[window] = _union(placed)
        envelopes = larger
    return envelopes[whole]


def _eighths(
    window: _Window, radius: int, rule: Rule, start: int, cancel: CancelEvent | None
) -> Iterator[tuple[Cell, _Window]]:
    """The windows of this radius, with their centres, that make up a window of twice the radius."""
    _check(cancel)
    halves = [(window.cells, min(window.generations, radius))]
    if window.generations > radius:
        later = jump.advance(window.cells, circuit_for(rule, start), radius, cancel)
        halves.append((later, window.generations - radius))
    for board, generations in halves:
        for x, y in ((-radius, -radius), (radius, -radius), (-radius, radius), (radius, radius)):
            if cells := algebra.crop(board, *grown((x, y, 0, 0), 2 * radius)):
                yield (x, y), _Window(algebra.shift(cells, -x, -y), generations)


def _union(trees: Iterable[Tree]) -> Tree:
    return reduce(lambda one, other: algebra.combine(one, "|", other), trees, Tree())


def _near_origin(tree: Tree, radius: int) -> Tree:
    return algebra.crop(tree, *grown((0, 0, 0, 0), radius))


def _check(cancel: CancelEvent | None) -> None:
    if cancel is not None and cancel.is_set():
        raise Cancelled("cancelled")
