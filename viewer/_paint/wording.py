"""Writes numbers so that they fit the window."""

from fractions import Fraction

from hashlife._support.numbers import scientific
from hashlife.viewer._paint.glyphs import SUPERSCRIPTS

_RAISED = str.maketrans("0123456789", SUPERSCRIPTS)


def power(base: int, exponent: int) -> str:
    return f"{base}{str(exponent).translate(_RAISED)}"


def brief(number: int, digits: int = 9) -> str:
    """The number in full if it has at most that many digits, or else as a power, after "≈" if rounded."""
    text = str(abs(number))
    if len(text) <= digits:
        return f"{number:,}"
    if number < 0:
        return ("-" + brief(-number, digits)).replace("-≈", "≈-").replace(" + ", " - ")
    for base, exponent in ((10, len(text) - 1), (2, number.bit_length() - 1)):
        if (rest := number - base**exponent) < 10**6:
            return power(base, exponent) + (f" + {rest:,}" if rest else "")
    mantissa, exponent, exact = scientific(number, 3)
    return f"{'' if exact else '≈'}{mantissa}×{power(10, exponent)}"


def scale_of(size: Fraction, level: int) -> str:
    if size >= 1:
        return f"{round(size)} px a cell"
    return f"{1 << level if level < 7 else power(2, level)} cells a pixel"


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def in_bytes(size: int) -> str:
    return f"{size / 2**30:.1f} GB" if size >= 2**30 else f"{max(1, size >> 20)} MB"
