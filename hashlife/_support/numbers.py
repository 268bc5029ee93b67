"""Exact numbers: as people type and read them, and their factors."""

import re
from collections.abc import Callable, Iterator

from hashlife._errors import PatternError

MAX_DIGITS = 1300  # a little more than the widest tree's coordinates have
_PLAIN = r"[0-9]+(?:_[0-9]+)*|[0-9]{1,3}(?:,[0-9]{3})+"


def parse_number(text: str) -> int:
    """A whole number from 0, typed as 1103, 1,000,000, 1e30, 2.5e9, 10^30 or 2**64."""
    typed = re.sub(r" *(\^|\*\*) *", "^", text.strip().lower())
    too_large = PatternError(f"{text[:40]!a} is too large: the limit is {MAX_DIGITS:,} digits")
    if len(typed) > 2 * MAX_DIGITS:
        raise too_large
    if re.fullmatch(_PLAIN, typed):
        number = int(typed.replace(",", ""))
    elif match := re.fullmatch(r"([0-9]+)\^([0-9]+)", typed):
        base, exponent = int(match[1]), int(match[2])
        if (base.bit_length() - 1) * exponent > 4 * MAX_DIGITS:
            raise too_large
        number = base**exponent
    elif match := re.fullmatch(r"([0-9]+)(?:\.([0-9]+))?e\+?([0-9]+)", typed):
        decimals, exponent = match[2] or "", int(match[3])
        if exponent > MAX_DIGITS:
            raise too_large
        number, fraction = divmod(int(match[1] + decimals) * 10**exponent, 10 ** len(decimals))
        if fraction:
            raise PatternError(f"{text[:40]!a} is not a whole number")
    else:
        raise PatternError(
            f"{text[:40]!a} is not a whole number from 0, such as 1103, 1,000,000, 1e30 or 2^64"
        )
    if number >= 10**MAX_DIGITS:
        raise too_large
    return number


def counted(count: int, noun: str) -> str:
    """The count with its noun, such as "1 cell" or "1,024 cells"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def scientific(number: int, digits: int) -> tuple[str, int, bool]:
    """A positive number's mantissa rounded to so many digits, its exponent, and whether nothing was lost."""
    rounded = round(number, digits - len(str(number)))
    text = str(rounded)
    return f"{text[0]}.{text[1:digits]}".rstrip("0").rstrip("."), len(text) - 1, rounded == number


def prime_factors(number: int) -> Iterator[int]:
    prime = 2
    while prime * prime <= number:
        if number % prime == 0:
            yield prime
            while number % prime == 0:
                number //= prime
        prime += 1
    if number > 1:
        yield number


def least_period(multiple: int, is_period: Callable[[int], bool]) -> int:
    """The least period, given any period. It divides every other, so only primes need be tried."""
    period = multiple
    for prime in prime_factors(multiple):
        while period % prime == 0 and is_period(period // prime):
            period //= prime
    return period
