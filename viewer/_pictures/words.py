"""Numbers and names, cut to fit a picture."""

import unicodedata

from hashlife import Pattern
from hashlife._support.numbers import scientific
from hashlife._support.text import one_line

_LONGEST_NAME = 80
_NOT_IN_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


def brief(number: int, room: int = 15) -> str:
    """A number from 0, in full if it fits `room` characters, or else as a power, after "about" if rounded."""
    if len(full := f"{number:,}") <= room:
        return full
    mantissa, exponent, exact = scientific(number, 4)
    if exact and mantissa == "1":
        return f"10^{exponent}"
    if number.bit_count() == 1:
        return f"2^{number.bit_length() - 1}"
    return f"{'' if exact else 'about '}{mantissa}e{exponent}"


def safe_line(text: str, longest: int) -> str:
    """A user's text as one line, without the characters that XML forbids. It still needs escaping."""
    line = one_line(unicodedata.normalize("NFC", text[: longest + 1])).translate(_NOT_IN_XML).strip()
    return line if len(text) <= longest else line[: longest - 1] + "…"


def title_of(pattern: Pattern) -> str:
    """The pattern's name and rule. A named pattern in Life goes by its name alone."""
    name, rule = safe_line(pattern.name, _LONGEST_NAME), safe_line(str(pattern.rule), _LONGEST_NAME)
    return name if name and rule == "B3/S23" else joined(name, rule)


def joined(*phrases: str) -> str:
    return " · ".join(filter(None, phrases))
