"""Advances a board on a torus or a bounded plane, where the two engines take turns.

The tile stepper is quicker on small or chaotic boards, and notices when a board repeats. Hashlife is quicker
by far when little happens on a large grid. So the stepper runs, and each time that its work doubles, hashlife
may try a small share of that work. It keeps its turn while its jumps cost less than stepping would have.
Work is counted in tiles stepped and results computed, which take about the same time.

Every stretch of a run but the last is even where the background alternates, so one circuit serves for all.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from hashlife._cells import Box, grown, population_of
from hashlife._engine import algebra, jump, measure
from hashlife._engine.jump import Allowance, OutOfWork
from hashlife._engine.store import Tree
from hashlife._engine.tiles import Tiles
from hashlife._rule import Grid, Rule
from hashlife._stepping import (
    STRIDE,
    circuit_for,
    is_repetitive,
    run_until_repeat,
    stepper_for,
    tiles_on,
    tree_on,
)
from hashlife._support.hooks import CancelEvent, Progress

_SMALLEST_JUMPED_SIDE = 2048
_ALWAYS_FLATTENED_AREA = 10**8
_FIRST_TURN = 1 << 12  # the stepper's work before hashlife first tries
_TRIAL_SHARE = 32  # the stepper does this many times the work that hashlife may waste
_LARGEST_GRANT = 1 << 14  # hashlife may waste this too, since a large grid's tree is deep
_LONGEST_TURN = 8  # times the stepper's work. Only the stepper may be able to find the board's cycle.
_WORK_A_JUMP = 500  # besides its results


def advance_on_grid(
    tree: Tree,
    rule: Rule,
    start: int,
    generations: int,
    cancel: CancelEvent | None,
    progress: Progress | None,
    allowance: Allowance,
) -> Tree:
    assert rule.grid is not None
    run = _Run(rule, rule.grid, start, generations, cancel, progress, allowance)
    board = _Board(tree, generations)
    if rule.grid.width * rule.grid.height > _ALWAYS_FLATTENED_AREA and is_repetitive(tree):
        board = run.jump(board, span=STRIDE, credit=allowance.left, rate=0)
    while board.left:
        board = run.step(board)
    return board.tree


def is_large_grid(grid: Grid) -> bool:
    """Whether hashlife is ever tried."""
    return max(grid.width, grid.height) >= _SMALLEST_JUMPED_SIDE


def wrapped_shift(tree: Tree, torus: Grid, dx: int, dy: int) -> Tree:
    shifted = Tree()
    for x in (dx % torus.width, dx % torus.width - torus.width):
        for y in (dy % torus.height, dy % torus.height - torus.height):
            shifted = algebra.combine(shifted, "|", algebra.crop(algebra.shift(tree, x, y), *torus.box))
    return shifted


def unrolled(tree: Tree, grid: Grid, margin: int) -> Tree:
    """The board, and round a torus a margin of the copies with which it tiles the plane."""
    if not grid.wraps:
        return tree
    in_reach = grown(grid.box, margin)
    for size, dx, dy in ((grid.width, 1, 0), (grid.height, 0, 1)):
        reach = -(-margin // size)
        offsets = [laps * size for laps in range(-reach, reach + 1) if laps]
        for copy in [_shifted_into(in_reach, tree, offset * dx, offset * dy) for offset in offsets]:
            tree = algebra.combine(tree, "|", copy)
    return tree


def folded(tree: Tree, grid: Grid | None) -> Tree:
    """Cells of the plane, wrapped on to a torus."""
    if grid is None or not grid.wraps:
        return tree
    for axis, size in enumerate(grid.box[2:]):
        while (box := measure.bounding_box(tree)) and box[2 + axis] > size:
            # Cutting near the middle halves the extent each time.
            distance = max(box[2 + axis] // size // 2, 1) * size
            dx, dy = distance * (1 - axis), distance * axis
            far = algebra.crop(tree, box[0] + dx, box[1] + dy, *box[2:])
            tree = algebra.combine(algebra.combine(tree, "-", far), "|", algebra.shift(far, -dx, -dy))
    x, y, _, _ = measure.bounding_box(tree) or (0, 0, 0, 0)
    dx, dy = x - grid.box[0], y - grid.box[1]
    return wrapped_shift(algebra.shift(tree, -dx, -dy), grid, dx, dy)


def jump_on_grid(
    tree: Tree, rule: Rule, start: int, generations: int, cancel: CancelEvent | None, allowance: Allowance
) -> Tree:
    """One jump of hashlife, from generation `start`, no longer than twice `_longest_jump`."""
    grid, circuit = rule.grid, circuit_for(rule, start)
    assert grid is not None
    if not grid.wraps:
        return jump.advance(tree, circuit, generations, cancel, None, allowance, _wall_round(grid))
    # A torus is a tiling of the plane, of which only the cells within reach of the grid matter.
    tree = unrolled(tree, grid, generations)
    return algebra.crop(jump.advance(tree, circuit, generations, cancel, None, allowance), *grid.box)


def _shifted_into(box: Box, tree: Tree, dx: int, dy: int) -> Tree:
    return algebra.shift(algebra.crop(tree, box[0] - dx, box[1] - dy, *box[2:]), dx, dy)


def _wall_round(grid: Grid) -> Tree:
    everywhere = algebra.full_square(max(grid.width, grid.height, 32).bit_length() + 1)
    return algebra.combine(
        algebra.crop(everywhere, *grown(grid.box, 1)), "-", algebra.crop(everywhere, *grid.box)
    )


def _longest_jump(grid: Grid) -> int:
    """The most generations in a jump. On a torus it divides a ship's round trip, so jumps soon repeat."""
    return min(grid.width, grid.height) if grid.wraps else 4 << max(grid.width, grid.height).bit_length()


class _Board(NamedTuple):
    tree: Tree
    left: int  # generations still to go


class _Sighting(NamedTuple):
    """A board as its shape and, on a torus, where its corner was."""

    shape: Tree
    x: int
    y: int
    left: int


@dataclass
class _Run:
    rule: Rule
    grid: Grid
    start: int  # the first generation
    generations: int
    cancel: CancelEvent | None
    progress: Progress | None
    allowance: Allowance
    stepped: int = 0  # the stepper's work in all its turns
    next_trial: int = _FIRST_TURN
    furthest: float = 0
    sightings: int = 0
    saved: _Sighting | None = None

    def step(self, start: _Board) -> _Board:
        """Steps to the end, or until hashlife has got well ahead."""
        stepper = stepper_for(tiles_on(self.grid, start.tree), self.rule, self.start)
        may_jump = is_large_grid(self.grid)
        ahead: _Board | None = None
        paid = paid_at = 0

        def go_on(done: int) -> bool:
            nonlocal ahead, paid, paid_at
            left, rate = start.left - done, (stepper.work - paid) / max(done - paid_at, 1)
            self.stepped += stepper.work - paid
            self.spend(stepper.work - paid, left)
            paid, paid_at = stepper.work, done
            if may_jump and self.stepped >= max(self.next_trial, self.trial_cost(stepper.board.size())):
                with suppress(MemoryError):  # the tiles may fit where the jump's trees do not
                    ahead = self.trial(stepper.board, done, left, rate)
            return ahead is None

        done, cycle = run_until_repeat(stepper, start.left, self.cancel, go_on)
        if ahead is not None:
            return ahead
        stepper.run((start.left - done) % cycle if cycle else start.left - done, self.cancel)
        self.allowance.left -= stepper.work - paid
        return _Board(tree_on(self.grid, stepper.board), 0)

    def trial(self, tiles: Tiles, done: int, left: int, rate: float) -> _Board | None:
        """Where hashlife gets to from the stepper's board, if that is far enough to be worth keeping."""
        self.next_trial = 2 * self.stepped
        grant = min(_longest_jump(self.grid) // 16, _LARGEST_GRANT)
        credit = self.stepped // _TRIAL_SHARE + grant
        if credit < _WORK_A_JUMP or rate * min(left, 1 << 62) < 4 * credit:
            return None
        span = max(1 << done.bit_length() >> 4, STRIDE)
        board = self.jump(_Board(tree_on(self.grid, tiles), left), span, credit, rate)
        # A new stepper must look for the cycle afresh, which a small gain would not repay.
        return board if board.left <= max(left - done, left // 2) else None

    def trial_cost(self, tiles: int) -> int:
        """The stepper's work beside which making a tree of so many tiles, and wrapping it, is negligible."""
        return _TRIAL_SHARE * tiles * (16 if self.grid.wraps else 4)

    def jump(self, board: _Board, span: int, credit: int, rate: float) -> _Board:
        """Makes ever longer jumps while `credit` lasts. Each generation earns `rate`, the stepper's price."""
        spent = 0
        while (board := self.past_repeats(board)).left:
            span = min(span, _longest_jump(self.grid))
            span *= 2 if span % 2 and self.rule._alternates else 1
            population, generations = population_of(board.tree), min(span, board.left)
            longest_turn = _LONGEST_TURN * self.stepped + _LARGEST_GRANT + self.trial_cost(population)
            most = min(credit, longest_turn, self.allowance.left + spent) - spent
            allowance = Allowance(most, self.allowance.sketch)
            given = allowance.left
            try:
                tree = jump_on_grid(board.tree, self.rule, self.start, generations, self.cancel, allowance)
            except OutOfWork:
                self.spend(given - allowance.left, board.left)
                break
            board, work = _Board(tree, board.left - generations), given - allowance.left + _WORK_A_JUMP
            self.spend(work, board.left)
            spent, credit, span = spent + work, credit + int(rate * generations), 2 * span
            if work > most:
                break
        return board

    def past_repeats(self, board: _Board) -> _Board:
        """Skips whole cycles if the board is as it was, or on a torus has only moved (Brent's search)."""
        x, y = ((self.grid.wraps and measure.bounding_box(board.tree)) or (0, 0))[:2]
        now, then = _Sighting(algebra.shift(board.tree, -x, -y), x, y, board.left), self.saved
        self.sightings += 1
        if self.sightings.bit_count() == 1:
            self.saved = now
        if then is None or then.shape != now.shape or then.left == now.left:
            return board
        if then.left < now.left:  # in a trial that was dropped
            now, then = then, now
        cycles, left = divmod(board.left, then.left - now.left)
        self.sightings, self.saved = 0, None
        dx, dy = cycles * (now.x - then.x), cycles * (now.y - then.y)
        return _Board(wrapped_shift(board.tree, self.grid, dx, dy), left)

    def spend(self, work: int, left: int) -> None:
        self.allowance.left -= work
        if self.allowance.left < 0:
            raise OutOfWork
        if self.progress is not None:
            self.furthest = max(self.furthest, 1 - left / self.generations)  # a trial may be dropped
            self.progress(self.furthest)
