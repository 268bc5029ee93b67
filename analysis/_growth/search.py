"""The searches for steady growth, which look for a lag at which the population rises as a polynomial."""

import math
from contextlib import suppress

from hashlife._internal import STRIDE, Law, signature
from hashlife._support.numbers import least_period
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import Meter, OutOfBudget
from hashlife.analysis._budget.race import Search
from hashlife.analysis._growth.attempts import Changed, try_lag
from hashlife.analysis._growth.form import Form, extrapolated
from hashlife.analysis._growth.guessing import population_lag

_FIRST_COUNT = 128  # generations
_LONGEST_CHUNK = 1024
_FIRST_FAR_LOOK = 1 << 16
_TIME_TO_COUNT = 128
_FIRST_SAMPLES, _TRIES_A_DOUBLING = 64, 3
_SAMPLED_TIMES = [1 << power for power in range(11, 48)]
_MOST_CROWDING = 4  # the tile stepper minds an explosion less than hashlife does
_UNLIKELY = 32  # on a board that is dying down, work counts so many times in the race


def search_for_growth(history: History, meter: Meter) -> Search[Form]:
    """Counts the population in every generation, which shows a long lag soonest."""
    time = 0
    while True:
        try:
            if form := (yield from _search_from(history, time, math.inf, meter)):
                return form
        except Changed as change:
            time = change.time


def look_far_for_growth(history: History, meter: Meter) -> Search[Form]:
    """Counts only for a while after each long jump, which finds growth that is slow to become steady."""
    board, time, population = history.start, _FIRST_COUNT, history.start.population
    while True:
        cost = history.foreseen_cost(time, meter, (population, board.population))
        yield (meter.spent + cost) * _handicap(history.start.population, population, board.population)
        population, board = board.population, history.board_at(time, meter)
        meter.spend(costs.JUMP)
        if board.population > meter.limits.largest_board:
            raise OutOfBudget("size")
        if time >= _FIRST_FAR_LOOK:
            with suppress(Changed):
                if form := (yield from _search_from(history, time, time // _TIME_TO_COUNT, meter)):
                    return form
        time *= 2


def sample_for_growth(history: History, meter: Meter) -> Search[Form]:
    """Counts only at round times, which finds any lag that is a small multiple of a power of two."""
    population, earlier, tries = history.start.population, history.start.population, 0
    for time in _SAMPLED_TIMES:
        yield meter.spent + history.foreseen_cost(time, meter, (earlier, population))
        earlier, population = population, history.board_at(time, meter).population
        meter.spend(costs.JUMP)
        if population > earlier and history.has_come_round(time):
            samples, tries = _FIRST_SAMPLES << tries // _TRIES_A_DOUBLING, tries + 1
            with suppress(Changed):
                if form := (yield from _sample_up_to(history, time, samples, meter)):
                    return form
    raise OutOfBudget("effort")


def _sample_up_to(history: History, time: int, samples: int, meter: Meter) -> Search[Form | None]:
    board, stride = history.board_at(time // 2, meter), time // 2 // samples
    populations, squares = [board.population], signature(board)[1]
    for _ in range(samples):
        meter.spend(costs.SIGNATURE + costs.SQUARE * squares)
        board = history.jump(board, stride, meter)
        populations.append(board.population)
        yield meter.spent
    if not (guess := population_lag(populations)):
        return None
    lag = _least_lag(history, time, guess[0] * stride, degree := guess[1], meter)
    return (yield from try_lag(history, time, lag, degree, meter))


def _least_lag(history: History, time: int, multiple: int, degree: int, meter: Meter) -> int:
    def fits(lag: int) -> bool:
        populations = [history.board_at(time + laps * lag, meter).population for laps in range(degree + 4)]
        return all(
            count == extrapolated(populations[: degree + 1], at) for at, count in enumerate(populations)
        )

    return least_period(multiple, fits)


def _handicap(first: int, earlier: int, population: int) -> int:
    return _UNLIKELY if population <= earlier and 4 * population < 3 * first else 1


def _search_from(history: History, time: int, most_counts: float, meter: Meter) -> Search[Form | None]:
    """Counts populations, and now and then tries the lag that the latest suggest."""
    board = history.board_at(time, meter)
    steppers = [Law.of(board).stepper(tiles) for *_, tiles in costs.flattened(board, meter)]
    populations, next_try = [board.population], _FIRST_COUNT
    if not steppers:
        raise OutOfBudget("effort")
    while len(populations) <= most_counts:
        work = sum(stepper.work for stepper in steppers)
        chunk = min(max(len(populations) // 8 // STRIDE, 1) * STRIDE, _LONGEST_CHUNK)
        curves = [stepper.count(chunk, meter.limits) for stepper in steppers]
        populations += map(sum, zip(*curves, strict=True))
        tiles = sum(stepper.work for stepper in steppers) - work
        halfway = populations[len(populations) // 2]
        crowding = min(costs.explosion_factor(halfway, populations[-1]), _MOST_CROWDING)
        meter.spend(costs.STEP * chunk + costs.COUNTED_TILE * crowding * tiles)
        meter.reach(board.generation + len(populations) - 1)
        yield meter.spent * _handicap(populations[0], halfway, populations[-1])
        if len(populations) > min(next_try, most_counts):
            next_try += next_try // 2
            guess = population_lag(populations)
            if guess and (form := (yield from try_lag(history, time + len(populations) - 1, *guess, meter))):
                return form
    return None
