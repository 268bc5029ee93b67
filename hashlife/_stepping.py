"""Chooses the engine for a job: hashlife to jump on the plane, tiles for grids and for every generation."""

from collections.abc import Callable

from hashlife._circuits import circuit_for
from hashlife._engine import algebra, flatten, jump, measure
from hashlife._engine.stepper import Stepper
from hashlife._engine.store import Tree
from hashlife._engine.tiles import Tiles
from hashlife._hooks import CancelEvent, Progress
from hashlife._rule import Grid, Rule

STRIDE = 16  # the tile stepper's longest step
_WORK_BETWEEN_REPORTS = 1 << 16
_ALWAYS_FLATTENED = 10**6  # cells


def advance(
    tree: Tree, rule: Rule, generations: int, cancel: CancelEvent | None, progress: Progress | None
) -> Tree:
    if rule.grid is None:
        return jump.advance(tree, circuit_for(rule._table), generations, cancel, progress)

    def report(done: int) -> bool:
        if progress is not None:
            progress(done / generations)
        return True

    stepper = grid_stepper(tiles_on(rule.grid, tree), rule)
    done, cycle = run_until_repeat(stepper, generations, cancel, report)
    stepper.run((generations - done) % cycle if cycle else generations - done, cancel)
    return tree_on(rule.grid, stepper.board)


def populations(tree: Tree, rule: Rule, generations: int, cancel: CancelEvent | None) -> list[int]:
    counts = [measure.Counter(tree).population()]
    if rule.grid is not None:
        return counts + grid_stepper(tiles_on(rule.grid, tree), rule).count(generations, cancel)
    circuit = circuit_for(rule._table)
    if counts[0] <= _ALWAYS_FLATTENED or counts[0] <= 1024 * measure.distinct_leaves(tree):
        curves = [
            Stepper(tiles, circuit).count(generations, cancel) for *_, tiles in flatten.islands_of(tree)
        ]
        return counts + (curves[0] if len(curves) == 1 else list(map(sum, zip(*curves, strict=True))))
    for _ in range(generations):  # so repetitive that the tree is far smaller than its tiles
        tree = jump.advance(tree, circuit, 1, cancel)
        counts.append(measure.Counter(tree).population())
    return counts


def tiles_on(grid: Grid, tree: Tree) -> Tiles:
    return flatten.tiles_of(algebra.shift(tree, -grid.box[0], -grid.box[1]))


def tree_on(grid: Grid, tiles: Tiles) -> Tree:
    return algebra.shift(flatten.tree_of(tiles), *grid.box[:2])


def grid_stepper(tiles: Tiles, rule: Rule) -> Stepper:
    assert rule.grid is not None
    return Stepper(tiles, circuit_for(rule._table), rule.grid.width, rule.grid.height, rule.grid.wraps)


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
