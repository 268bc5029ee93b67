"""Catagolue's name for linear growth, which it takes from the populations alone."""

import operator
from functools import partial

from hashlife._support.numbers import least_period


def growth_code(populations: list[int], lap: int) -> str:
    """The `yl` code, from the populations of three laps."""
    lag = least_lag(populations, lap)
    subperiod = least_period(lag, partial(_has_period, gains_over(populations, lag)))
    first, second, third = (
        sum(gain**power for gain in gains_over(populations, subperiod)[:lag]) for power in (1, 2, 3)
    )
    import hashlib  # here, to keep start-up short

    digest = hashlib.md5(f"{second}#{third}".encode(), usedforsecurity=False).hexdigest()
    return f"yl{lag}_{subperiod}_{first}_{digest}"


def least_lag(populations: list[int], lap: int) -> int:
    """The least time over which each phase always gains the same."""
    return least_period(lap, lambda lag: _has_period(gains_over(populations, lag), lag))


def gains_over(populations: list[int], lag: int) -> list[int]:
    return list(map(operator.sub, populations[lag:], populations))


def _has_period(numbers: list[int], period: int) -> bool:
    return numbers[period:] == numbers[:-period]
