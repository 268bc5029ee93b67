"""Certificates whose boards are shared squares, on lattices of a million million objects."""

import pytest
from handmade import add_square, advanced, cells, moved
from tampering import assert_rejected, edited, paths

from hashlife import Pattern
from hashlife.analysis import CertificateError, checker, verify

LEVEL, COPIES = 25, 4**20  # a 32x32 square, doubled 20 times
GLIDER = cells("bo$2bo$3o!", 7, 14)
PENTADECATHLON = cells("2bo4bo$2ob4ob2o$2bo4bo!", 11, 14)
ROW_OF_TEN = cells("10o!", 11, 15)  # which is a pentadecathlon from generation 2


def add_lattice(squares, board):
    number = add_square(squares, board, 5)
    for level in range(6, LEVEL + 1):
        squares.append([level, number, number, number, number])
        number = len(squares)
    return number


def lattice(start, generation, period, displacement=(0, 0)):
    squares, place = [], {"x": -12345, "y": 10**20 + 1}
    first, last = add_lattice(squares, start), add_lattice(squares, advanced(start, generation))
    return {
        "format": "hashlife-certificate",
        "version": 3,
        "rule": "B3/S23",
        "squares": squares,
        "start": {"generation": 0, **place, "square": first},
        "generation": generation,
        "parts": [{**place, "square": last, "period": period, "displacement": list(displacement)}],
    }


def with_start(squares, number, x=0, y=0):
    """Claims that a square of still lifes is settled."""
    place = {"x": x, "y": y, "square": number}
    parts = [{**place, "period": 1, "displacement": [0, 0]}] if number else []
    return {**lattice(GLIDER, 0, 4), "squares": squares, "start": {"generation": 0, **place}, "parts": parts}


def test_a_giant_ship():
    statement = checker.check(lattice(GLIDER, 0, 4, (1, 1)), effort=0.01)
    assert (statement.population, statement.ship_parts) == (5 * COPIES, 1)
    assert_rejected(lattice(GLIDER, 0, 12, (3, 3)), "step 1: .* sooner")
    for displacement in ((0, 0), (1, -1), (33, 1)):
        assert_rejected(lattice(GLIDER, 0, 4, displacement), "step 1: .* not repeat")


def test_a_giant_oscillator_and_its_first_generation():
    statement = checker.check(lattice(ROW_OF_TEN, 2, 15), effort=0.01)
    assert (statement.ash_period, statement.population) == (15, len(advanced(ROW_OF_TEN, 2)) * COPIES)
    assert_rejected(lattice(ROW_OF_TEN, 1, 15), "step 1")
    assert_rejected(lattice(ROW_OF_TEN, 3, 15), "step 5")
    for generation in (1, 3):
        assert_rejected({**lattice(ROW_OF_TEN, 2, 15), "generation": generation}, "step 4")


@pytest.mark.parametrize("period", [1, 3, 5, 14, 30, 45, 15 * 101, 15 * 2**40])
def test_only_the_least_period_passes(period):
    assert_rejected(lattice(PENTADECATHLON, 0, period), "step 1")


def test_a_lattice_that_fills_a_torus():
    side, corner = 2**LEVEL, {"x": -(2 ** (LEVEL - 1)), "y": -(2 ** (LEVEL - 1))}
    claim = {**lattice(GLIDER, 0, 128), "rule": f"B3/S23:T{side},{side}"}
    assert_rejected(claim, "format: a cell lies off")
    claim["start"].update(corner)
    claim["parts"][0].update(corner)
    assert checker.check(claim, effort=0.01).ash_period == 128
    assert_rejected({**claim, "rule": f"B3/S23:P{side},{side}"}, "step 1")


BLOCK_SQUARES = ["$.**$.**", "", [4, 0, 1, 2, 0], [5, 3, 0, 0, 3], [6, 0, 0, 4, 0], "**$**$", [4, 6, 0, 0, 0]]


@pytest.mark.parametrize(
    ("number", "corners"),
    [(0, []), (1, [(1, 1)]), (3, [(9, 1)]), (5, [(9, 33), (25, 49)]), (6, [(0, 0)]), (7, [(0, 0)])],
)
def test_any_square_can_be_the_start_of_a_given_pattern(number, corners):
    board = {cell for x, y in corners for cell in cells("2o$2o!", x, y)}
    claim, pattern = with_start(BLOCK_SQUARES, number, -3, 70), Pattern(moved(board, -3, 70))
    assert verify(claim, pattern).population == len(board)
    with pytest.raises(CertificateError, match="its cells differ"):
        verify(claim, pattern | Pattern([(99, 99)]))


def test_the_deepest_square():
    squares = ["**$**", *([level, 0, 0, 0, level - 3] for level in range(4, 4321))]
    assert checker.check(with_start(squares, len(squares))).population == 4
    assert_rejected(with_start([*squares, [4321, 0, 0, 0, 0]], 1), "format")


@pytest.mark.parametrize(
    "square",
    [
        "*" * 9,
        "*$" * 9,
        "o",
        "*\n",
        [3, 0, 0, 0, 0],
        [4, 1, 1, 1],
        [5, 1, 0, 0, 0],
        [4, 2, 0, 0, 0],
        [4, -1, 0, 0, 0],
    ],
)
def test_malformed_squares(square):
    assert_rejected(with_start(["**$**", square], 1), r"format: .*(square 2|squares\[1\])")


def test_every_field_is_typed_and_there_is_one_part():
    claim = with_start(BLOCK_SQUARES, 5)
    for path in paths(claim):
        for value in (None, True, 1.0, "1", {}, [[]], 10**1300):
            assert_rejected(edited(claim, path, value), "format")
    for number in (-1, 0, 2, 8):
        assert_rejected(edited(claim, ("parts", 0, "square"), number), "format")
    assert_rejected(edited(claim, ("start", "rle"), "!"), "format")
    assert_rejected({**claim, "parts": claim["parts"] * 2}, "format: .* one part")
