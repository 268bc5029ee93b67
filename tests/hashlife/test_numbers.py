import pytest

from hashlife import PatternError
from hashlife._support.numbers import MAX_DIGITS, counted, parse_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("0", 0),
        (" 1103 ", 1103),
        ("1,000,000", 10**6),
        ("1_000", 1000),
        ("1e30", 10**30),
        ("2.5E+9", 2_500_000_000),
        ("10^30", 10**30),
        ("2 ** 64", 2**64),
        ("9" * MAX_DIGITS, 10**MAX_DIGITS - 1),
    ],
    ids=lambda value: str(value)[:12],
)
def test_numbers_are_exact(typed, number):
    assert parse_number(typed) == number


@pytest.mark.parametrize("typed", ["", "-1", "1.5", "1.25e1", "1,00", "1e-3", "ten", "2^", "2^3^4", "nan"])
def test_what_is_not_a_whole_number(typed):
    with pytest.raises(PatternError, match="not a whole number"):
        parse_number(typed)


@pytest.mark.parametrize("typed", ["1e1300", "1e999999999999", "9^999999999999", "9" * 5000], ids=len)
def test_too_large(typed):
    with pytest.raises(PatternError, match="limit"):
        parse_number(typed)


def test_counted():
    assert [counted(count, "cell") for count in (0, 1, 1024)] == ["0 cells", "1 cell", "1,024 cells"]
