"""Catagolue's name for linear growth, which it takes from the populations alone."""

import hashlib
import operator

from hashlife._support.numbers import prime_factors


def growth_code(populations: list[int], lap: int) -> str:
    """The `yl` code, from the populations of three laps."""
    lag = subperiod = least_lag(populations, lap)
    gains = gains_over(populations, lag)
    for prime in prime_factors(lag):
        while subperiod % prime == 0 and _has_period(gains, subperiod // prime):
            subperiod //= prime
    first, second, third = (
        sum(gain**power for gain in gains_over(populations, subperiod)[:lag]) for power in (1, 2, 3)
    )
    digest = hashlib.md5(f"{second}#{third}".encode(), usedforsecurity=False).hexdigest()
    return f"yl{lag}_{subperiod}_{first}_{digest}"


def least_lag(populations: list[int], lap: int) -> int:
    """The least time over which each phase always gains the same."""
    # Every lag that will do is a multiple of the least one, and the lap will do.
    lag = lap
    for prime in prime_factors(lap):
        while lag % prime == 0 and _has_period(gains_over(populations, lag // prime), lag // prime):
            lag //= prime
    return lag


def gains_over(populations: list[int], lag: int) -> list[int]:
    return list(map(operator.sub, populations[lag:], populations))


def _has_period(numbers: list[int], period: int) -> bool:
    return numbers[period:] == numbers[:-period]
