"""Certificates of growth, made without the prover."""

import itertools
import json
import random
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import getitem

import pytest
from handmade import advanced, cells, clusters, encoded, growth, moved
from hypothesis import given
from hypothesis import strategies as st
from tampering import assert_rejected, board_of, edited, life_under, paths

from hashlife import load
from hashlife.analysis import CertificateError, CertificateTooCostly, checker, verify

GUN = cells(
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)
TWO_GLIDERS = advanced(GUN, 60) - GUN
LIGHTWEIGHT = cells("o2bo$4bo$o3bo$b4o!")  # it moves 30 to the right in a lap of 60


def gun(lap_number, ship=frozenset()):
    """The Gosper gun, whose lap n is generation 60 (n + 1), perhaps with a lightweight spaceship."""
    pieces = [(GUN, [(0, 0)]), (TWO_GLIDERS, [(0, 0), (15, 15)])]
    if ship:
        pieces.append((moved(ship, 30, 0), [(30, 0)]))
    return growth(GUN | ship, 60 * (lap_number + 1), 60, lap_number, pieces)


def diamond(lap_number):
    """A cell spreads to its four orthogonal neighbours, which fills four triangles round it."""
    turns = itertools.pairwise([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)])
    pieces = [({(0, 0)}, [(0, 0)]), *(({one}, [(0, 0), one, other]) for one, other in turns)]
    return growth({(0, 0)}, lap_number + 1, 1, lap_number, pieces, "B1e2-cn3-c4-c5678/S012345678")


def test_a_gun_grows_linearly():
    statement = checker.check(gun(27))
    assert statement == checker.GrowthLaw("B3/S23", 0, 1680, 60, 1, Fraction(1, 6), 316, 10, 0)
    assert str(statement).endswith("generation 1,680 + 60 k has population 316 + 10 k.")
    assert load("gosper-gun").advance(1680 + 60 * 10**9).population == 316 + 10 * 10**9


def test_a_gun_grows_on_a_live_background():
    assert checker.check(gun(27) | {"rule": "B0123478/S01234678"}).rate == Fraction(1, 6)


@pytest.mark.parametrize("lap_number", [49, 50, 10**4])
def test_a_diamond_grows_quadratically(lap_number):
    statement = checker.check(diamond(lap_number), effort=0.02)
    assert (statement.degree, statement.rate) == (2, 2)
    for k in range(4):
        radius = statement.generation + k
        formula = statement.population + statement.gain * k + statement.gain_increase * k * (k - 1) // 2
        assert formula == 2 * radius**2 + 2 * radius + 1
    assert str(statement).endswith("k + 4 k (k - 1) / 2.")


def test_separation_is_strict():
    # For the diamond r is (3 + 2 + 3) / N, and the gap is 1 / 6. For the gun they are 201 / N and 15 / 2.
    assert_rejected(diamond(48), "step 1")
    assert_rejected(gun(26), "step 1")


@pytest.mark.parametrize("claim", [gun(28), diamond(50)], ids=["gun", "diamond"])
def test_changing_any_number_by_one_is_rejected(claim):
    numbers = {
        path: value
        for path in map(tuple, paths(claim))
        if isinstance(value := reduce(getitem, path, claim), int)
    }
    assert len(numbers) > 10
    for (path, value), change in product(numbers.items(), (-1, 1)):
        assert_rejected(edited(claim, path, value + change), "(format|step [12])")


def test_a_multiple_of_the_lap_needs_longer_corners():
    assert_rejected({**gun(60), "lap": 120}, "step 2: .* lap 61")


@pytest.mark.parametrize("index", [0, 1])
def test_tampering_with_a_piece(index):
    claim = gun(30)
    original = claim["pieces"].pop(index)
    board = cells(original["rle"], original["x"], original["y"])
    for other in (board - {max(board)}, board | {(20, 20)}, board - {max(board)} | {(20, 20)}):
        assert_rejected({**claim, "pieces": [*claim["pieces"], {**original, **encoded(other)}]}, "step 2")
    assert_rejected({**claim, "pieces": [*claim["pieces"], original, original]}, "step 2")
    assert_rejected(claim, "format" if index else "step 2")


def test_copies_may_not_share_a_cell():
    # The spare glider lies on the stream, so the union is right and only the count is wrong.
    claim = gun(40)
    spare = moved(max(clusters(TWO_GLIDERS), key=min), 15, 15)
    claim["pieces"].append({**encoded(spare), "corners": [[0, 0]]})
    assert_rejected(claim, "step 2")


def test_lines_may_cross_only_at_a_corner():
    def with_line(*corners):
        claim = gun(10**9)
        claim["pieces"].append({**encoded({(0, 50)}), "corners": list(corners)})
        return claim

    assert_rejected(with_line([15, 0], [0, 15]), "step 1")
    assert_rejected(with_line([5, 5], [5, 0]), "step 1")
    assert_rejected(with_line([15, 15], [15, 0]), "step 2")


def test_a_far_ship_that_will_wreck_the_gun():
    ship = moved(LIGHTWEIGHT, -3000, 3)
    # The two laps match for as long as the ship is on its way, and then N is too small for separation.
    assert_rejected(gun(27, ship), "step 1")
    assert_rejected(gun(440, ship), "step 2")
    assert checker.check(gun(440, moved(ship, 0, -30))).population == 36 + 9 + 10 * 441


@given(st.integers(0, 2**32), st.integers(1, 3), st.integers(0, 14))
def test_doubling_gives_every_copy(seed, count, laps):
    generator, life = random.Random(seed), life_under("B3/S23")
    corners = [(generator.randint(-40, 40), generator.randint(-40, 40)) for _ in range(count)]
    sums = {
        (sum(x for x, _ in chosen), sum(y for _, y in chosen))
        for chosen in itertools.combinations_with_replacement(corners, laps)
    }
    expected = board_of(life, sums | moved(sums, 1, 0))
    assert life.copies(life.from_rle("2o!"), corners, laps) == expected


POINTS = st.lists(st.tuples(st.integers(-5, 5), st.integers(-5, 5)), min_size=1, max_size=3)


@given(POINTS, POINTS, st.fractions(Fraction(1, 4), 6, max_denominator=4))
def test_hulls_that_are_called_apart_have_no_near_points(one, other, distance):
    def samples(points):
        chosen = itertools.combinations_with_replacement(points, 6)
        return [(sum(x for x, _ in six), sum(y for _, y in six)) for six in chosen]

    nearest = Fraction(
        min(max(abs(x - u), abs(y - v)) for x, y in samples(one) for u, v in samples(other)), 6
    )
    life = life_under("B3/S23")
    if checker._hulls_are_apart(life, one, other, distance):
        assert nearest > distance
    else:
        assert nearest <= distance + Fraction(10, 3)  # the samples lie up to 10 / 6 from any point of a hull


@pytest.mark.parametrize("path", list(paths(gun(27))), ids=str)
def test_every_field_is_typed(path):
    for value in (None, True, 1.0, "1", {}, [[]], 10**1300):
        assert_rejected(edited(gun(27), path, value), "format")


@pytest.mark.parametrize(
    ("path", "values"),
    [
        (("rule",), ["B3/S23:T9999,9999"]),
        (("lap",), [0, -60]),
        (("lap_number",), [0]),
        (("parts",), [[]]),
        (("pieces",), [[]]),
        (("pieces", 0, "rle"), ["!"]),
        (("pieces", 1, "corners"), [[], [[0, 0]], [[0, 0], [0, 0]], [[0, 0], [1, 0], [0, 1], [1, 1]]]),
    ],
)
def test_values_outside_the_grammar(path, values):
    for value in values:
        assert_rejected(edited(gun(27), path, value), "format")


def test_a_host_of_pieces_is_refused_before_any_are_compared():
    claim = gun(27)
    with pytest.raises(CertificateTooCostly, match=r"^format"):
        checker.check({**claim, "pieces": claim["pieces"] * 2000})


def test_verify_compares_the_start_and_prints_the_rate(cli, tmp_path):
    start = load(f"x = 0, y = 0\n{encoded(GUN)['rle']}")
    assert verify(gun(27), start).degree == 1
    with pytest.raises(CertificateError, match="another pattern"):
        verify(gun(27), start.shift(1, 0))
    (file := tmp_path / "growth.json").write_text(json.dumps(gun(27)))
    assert "population 316 + 10 k" in cli("verify", file)[1]
    fields = json.loads(cli("verify", file, "--json")[1])
    assert (fields["verified"], fields["lap"], fields["degree"], fields["rate"]) == (True, 60, 1, "1/6")
