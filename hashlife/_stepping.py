"""Runs the tile stepper on trees: to count every generation, and to find the cycle of a board on a grid."""

from collections.abc import Callable

from hashlife._cells import population_of, tree_of_sectors
from hashlife._circuits import compiled
from hashlife._engine import algebra, flatten, jump, measure
from hashlife._engine.kernel import Circuit
from hashlife._engine.stepper import Stepper
from hashlife._engine.store import Tree
from hashlife._engine.tiles import Tiles
from hashlife._rule import Grid, Rule, transition_table
from hashlife._support.hooks import CancelEvent

STRIDE = 16  # the tile stepper's longest step
_WORK_BETWEEN_REPORTS = 1 << 16
_ALWAYS_FLATTENED = 10**6  # cells


def advance_counting(
    tree: Tree, rule: Rule, start: int, generations: int, cancel: CancelEvent | None
) -> tuple[list[int], Tree]:
    """The population after each generation, counting on from generation `start`, and the last board."""
    if rule.grid is not None:
        stepper = stepper_for(tiles_on(rule.grid, tree), rule, start)
        return stepper.count(generations, cancel), tree_on(rule.grid, stepper.board)
    if not is_repetitive(tree):
        sectors = flatten.sectors_of(tree)
        curves = [stepper_for(tiles, rule, start).count(generations, cancel) for *_, tiles in sectors]
        counts = curves[0] if len(curves) == 1 else list(map(sum, zip(*curves, strict=True)))
        return counts, tree_of_sectors(sectors)
    counts = []
    for generation in range(start, start + generations):
        tree = jump.advance(tree, circuit_for(rule, generation), 1, cancel)
        counts.append(population_of(tree))
    return counts, tree


def is_repetitive(tree: Tree) -> bool:
    """Whether the board is large, and its tree far smaller than its tiles would be."""
    population = population_of(tree)
    return population > _ALWAYS_FLATTENED and population > 1024 * measure.distinct_leaves(tree)


def tiles_on(grid: Grid, tree: Tree) -> Tiles:
    return flatten.tiles_of(algebra.shift(tree, -grid.box[0], -grid.box[1]))


def tree_on(grid: Grid, tiles: Tiles) -> Tree:
    return algebra.shift(flatten.tree_of(tiles), *grid.box[:2])


def circuit_for(rule: Rule, generation: int = 0) -> Circuit:
    """The circuit that runs the cells from that generation on."""
    if rule._alternates:
        return compiled(transition_table(rule, generation), transition_table(rule, generation + 1))
    return compiled(transition_table(rule))


def stepper_for(tiles: Tiles, rule: Rule, generation: int = 0, *, keep_envelope: bool = False) -> Stepper:
    """A stepper that changes these tiles in place from that generation, on the rule's grid if it has one."""
    circuit = circuit_for(rule, generation)
    if rule.grid is None:
        return Stepper(tiles, circuit, keep_envelope=keep_envelope)
    return Stepper(tiles, circuit, rule.grid.width, rule.grid.height, rule.grid.wraps, keep_envelope)


def run_until_repeat(
    stepper: Stepper, generations: int, cancel: CancelEvent | None, go_on: Callable[[int], bool]
) -> tuple[int, int | None]:
    """Brent's cycle search on a grid, in whole strides, asking `go_on` now and then.

    Returns the generations run and, if the board has exactly repeated, a multiple of its period.
    """
    done, last, chunk = 0, generations - generations % STRIDE, STRIDE
    saved, saved_at, digest = Tiles(), 0, None
    while done < last and go_on(done):
        work, save_at = stepper.work, max(2 * saved_at, STRIDE)
        done += stepper.run(min(chunk, last - done, save_at - done), cancel, until=digest)
        if stepper.digest == digest and stepper.board == saved:
            return done, done - saved_at
        if done == save_at:
            saved, saved_at, digest = stepper.board.copy(), done, stepper.digest
        if stepper.work - work < _WORK_BETWEEN_REPORTS:
            chunk = min(2 * chunk, STRIDE << 14)
    return done, None
