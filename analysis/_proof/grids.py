"""The search for a proof on a torus or a bounded plane: the first generation of the cycle, and its length."""

from collections.abc import Callable

from hashlife import Pattern
from hashlife._internal import Tiles, run_until_repeat, stepper_for, tiles_on, tree_of
from hashlife._support.numbers import prime_factors
from hashlife.analysis._proof.budget import Budget, OutOfBudget

_ENDLESS = 1 << 62


def find_grid_cycle(pattern: Pattern, budget: Budget, watch: Callable[[int, int], None]) -> tuple[int, int]:
    """How many generations pass before the cycle begins, and its least period."""
    assert pattern.rule.grid is not None
    if pattern.population > 10 * budget.largest_board:
        raise OutOfBudget("size")
    start = tiles_on(pattern.rule.grid, tree_of(pattern))
    stepper, paid = stepper_for(start.copy(), pattern.rule), 0
    limit = _ENDLESS if budget.limit is None else min(budget.limit - pattern.generation, _ENDLESS)

    def board_after(board: Tiles, generations: int) -> Tiles:
        later = stepper_for(board.copy(), pattern.rule)
        later.run(generations, budget)
        return later.board

    def go_on(done: int) -> bool:
        nonlocal paid
        watch(done, stepper.board.population())
        budget.spend(stepper.work - paid)
        paid = stepper.work
        # A cycle that begins within the limit can close long after it.
        return done <= 4 * limit or paid <= budget.allowance

    done, period = run_until_repeat(stepper, _ENDLESS, budget, go_on)
    if period is None:
        raise OutOfBudget("limit")
    for prime in prime_factors(period):
        while period % prime == 0 and board_after(stepper.board, period // prime) == stepper.board:
            period //= prime

    # Once a board equals the one a period later, all after it do. So step both by ever smaller amounts.
    first, early, late = 0, start, board_after(start, period)
    if early != late:
        for bits in reversed(range(done.bit_length())):
            next_early, next_late = board_after(early, 1 << bits), board_after(late, 1 << bits)
            if next_early != next_late:
                first, early, late = first + (1 << bits), next_early, next_late
        first += 1
    if first > limit:
        raise OutOfBudget("limit")
    return first, period
