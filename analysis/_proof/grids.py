"""The search for a proof on a torus or a bounded plane: the first generation of the cycle, and its length."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from hashlife import Pattern
from hashlife._internal import (
    Law,
    Ledger,
    Tiles,
    is_large_grid,
    run_until_repeat,
    sectors_of,
)
from hashlife._support.numbers import least_period
from hashlife.analysis._budget.limits import Meter, OutOfBudget
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.recurrence import Recurrence

_Board = TypeVar("_Board")
_ENDLESS = 1 << 62
_SIDES_AHEAD = 64  # in generations: time for slow ships, and those that their crashes send back, to cross
_JUMPS_SHARE = 4  # the jump ahead may do a quarter as much work as the budget allows


def find_grid_cycle(pattern: Pattern, meter: Meter, look: Callable[[int, int], None]) -> Recurrence:
    """The board's cycle. `look` is told each generation that is looked at, and the population then."""
    if pattern.population > 10 * meter.limits.largest_board:
        raise OutOfBudget("size")
    board = _after_the_ships_crash(pattern, meter)
    skipped = board.generation - pattern.generation
    law = Law.of(pattern)
    stepper, paid = law.stepper(sectors_of(board)[0][2]), 0
    limit = None if meter.limits.limit is None else meter.limits.limit - pattern.generation

    def stepped(tiles: Tiles, generations: int) -> Tiles:
        later = law.stepper(tiles.copy())
        later.run(generations, meter.limits)
        return later.board

    def go_on(done: int) -> bool:
        nonlocal paid
        look(board.generation + done, stepper.board.population())
        meter.spend(stepper.work - paid)
        paid = stepper.work
        # A cycle that begins within the limit can close long after it.
        return limit is None or done <= 4 * limit or paid <= meter.allowance

    done, period = run_until_repeat(stepper, _ENDLESS, meter.limits, go_on)
    if period is None:
        raise OutOfBudget("limit")
    beat, last = law.beat, stepper.board
    period = beat * least_period(period // beat, lambda beats: stepped(last, beats * beat) == last)
    step = 1 << done.bit_length() >> 2
    if skipped or law.beat > 1:  # tiles do not know their generation
        first = _first_repeating(pattern, partial(Pattern.advance, cancel=meter.limits), period, step)
    else:
        first = _first_repeating(sectors_of(pattern)[0][2], stepped, period, step)
    if limit is not None and first > limit:
        raise OutOfBudget("limit")
    return Recurrence(pattern.advance(first, cancel=meter.limits), Motion(period if last.population() else 1))


def _after_the_ships_crash(pattern: Pattern, meter: Meter) -> Pattern:
    """The pattern, or on a large bounded plane a much later board, if that is cheap to reach and to step."""
    grid = pattern.rule.grid
    if grid is None or grid.wraps or not is_large_grid(grid):
        return pattern
    far = _SIDES_AHEAD << max(grid.width, grid.height).bit_length()
    board, _ = Ledger().jump(pattern, far, meter.allowance // _JUMPS_SHARE, meter.limits)
    return board if board is not None and board.population <= meter.limits.largest_board else pattern


def _first_repeating(start: _Board, after: Callable[[_Board, int], _Board], period: int, step: int) -> int:
    """The first board that equals the one a period later, as all after it then do. `step` is a power of 2."""
    time, early, late = 0, start, after(start, period)
    if early == late:
        return 0
    passed = False  # steps double until one passes the answer, and then halve
    while step:
        next_early = after(early, step)
        next_late = after(next_early, period) if period < step else after(late, step)
        if next_early == next_late:
            passed = True
        else:
            time, early, late = time + step, next_early, next_late
        step = step // 2 if passed else 2 * step
    return time + 1
