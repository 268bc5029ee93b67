import ast
import gc
import json
import math
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import naive
import pytest
from handmade import (
    LIFE,
    advanced,
    at_time,
    cells,
    certificate,
    encoded,
    moved,
    part,
    settled,
    settled_on_grid,
    side_by_side,
    stated_part,
)
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from tampering import assert_rejected, board_of, edited, life_under, paths

from hashlife.analysis import checker, verify

GLIDER = cells("bo$2bo$3o!")
BLOCK = cells("2o$2o!")
BLINKER = cells("3o!")
LIGHTWEIGHT = cells("o2bo$4bo$o3bo$b4o!")
PENTADECATHLON = cells("2bo4bo$2ob4ob2o$2bo4bo!")
R_PENTOMINO = cells("b2o$2o$bo!")
BORN_CLOSE = cells("b3o$3obo$2b2o$2b2o$o!")
GLIDER_AND_ASH = settled(BORN_CLOSE, 33, wait=20)


def soup(generator, width, height):
    board = {(x, y) for x in range(width) for y in range(height) if generator.random() < 0.4}
    return moved(board, -(width // 2), -(height // 2))


# True statements


def test_r_pentomino_from_a_later_generation():
    claim = settled(moved(R_PENTOMINO, -7, 9), 1103)
    claim["start"]["generation"], claim["generation"] = 500, 1603
    statement = checker.check(claim)
    assert statement == checker.Statement("B3/S23", 500, 1603, 116, 2, 1603, 19, 6)
    assert str(statement).endswith("1,603 with population 116: ash of period 2 in 19 parts and 6 ships.")


@pytest.mark.parametrize(("start", "generation"), [(set(), 0), ({(0, 0)}, 1), (cells("6bo$2o$bo3b3o!"), 130)])
def test_an_empty_board_is_settled(start, generation):
    statement = checker.check(certificate(start, generation, []))
    assert (statement.population, statement.ash_period) == (0, 1)
    assert str(statement).endswith("nothing is left.")
    assert_rejected(certificate(start, generation + 1, []), "step 5")


def test_parts_can_be_born_close():
    statement = checker.check(GLIDER_AND_ASH)
    assert (statement.generation, statement.population, statement.separated_from) == (33, 18, 41)
    assert str(statement).endswith("3 apart from generation 41.")


@pytest.mark.parametrize("distance", [0, 10**12, 10**30, 10**1290], ids=["0", "1e12", "1e30", "1e1290"])
def test_a_near_miss_is_harmless(distance):
    statement = checker.check(side_by_side(GLIDER, moved(BLOCK, 16 + distance, 10 + distance)))
    assert (statement.generation, statement.separated_from) == (0, 53 + 4 * distance)


@pytest.mark.parametrize("distance", [0, 10**30, 2**400], ids=["0", "1e30", "2^400"])
def test_a_far_collision_is_found_and_replayed(distance):
    block = moved(BLOCK, 20 + distance, 21 + distance)
    assert_rejected(side_by_side(GLIDER, block), "step 3")
    assert checker.check(certificate(GLIDER | block, 72 + 4 * distance, [])).population == 0
    assert_rejected(certificate(GLIDER | block, 71 + 4 * distance, []), "step 4")


@pytest.mark.parametrize("distance", [0, 3 * 10**10])
def test_a_blip_of_one_generation_counts(distance):
    ship, oscillator = moved(LIGHTWEIGHT, 0, 7), moved(PENTADECATHLON, 26 + distance, 0)
    early, generation = side_by_side(ship, oscillator), 66 + 2 * distance
    assert_rejected(early, f"step 3: .* generation {generation - 2}$")
    parts = [part(at_time(stated, generation)) for stated in early["parts"]]
    statement = checker.check(certificate(ship | oscillator, generation, parts))
    assert (statement.population, statement.ash_period) == (29, 15)


def test_three_parts_can_be_harmless_only_in_pairs():
    trio = [cells("bo$2o$obo!"), cells("3o!", 4, 2), cells("obo$2o$bo!", 0, 4)]
    for left_out in trio:
        assert checker.check(side_by_side(*(b for b in trio if b is not left_out))).generation == 0
    assert_rejected(side_by_side(*trio), "step 3")
    assert checker.check(settled(set().union(*trio), 4, wait=40)).population == 10


def test_harm_is_found_beside_a_harmless_pass_at_the_same_time():
    passing = [GLIDER, moved(BLOCK, 16, 10)]
    assert checker.check(side_by_side(*passing, *(moved(b, 500, 0) for b in passing))).separated_from == 53
    colliding = [moved(GLIDER, 500, 0), moved(BLOCK, 515, 12)]
    assert naive_verdict(colliding, 53) == "step 3"
    assert_rejected(side_by_side(*passing, *colliding), "step 3: .* disturb")


def test_parts_may_not_share_a_cell():
    start = cells("4o$o3bo$o$bo2bo$5bo$3b3o!")
    assert_rejected(settled(start, 0, wait=40), "step 3: .* share a cell")
    assert checker.check(settled(start, 1, wait=40)).population == 17


def test_a_bi_block_is_one_part():
    assert_rejected(side_by_side(BLOCK, moved(BLOCK, 3, 0)), "step 2")
    assert checker.check(side_by_side(BLOCK | moved(BLOCK, 3, 0))).ash_parts == 1
    assert checker.check(side_by_side(BLOCK, moved(BLOCK, 4, 0))).ash_parts == 2


def test_a_part_may_be_wide():
    assert checker.check(side_by_side(BLINKER | moved(BLOCK, 10**40, -(10**40)))).ash_period == 2


def test_the_ash_period_is_that_of_all_the_ash():
    assert checker.check(side_by_side(moved(BLINKER, 0, 20), PENTADECATHLON)).ash_period == 30


def test_parts_that_trade_places_shorten_the_ash_period():
    # No small Life pattern does this, so the two phases are stated and not stepped.
    life = life_under("B3/S23")
    places = [board_of(life, {(0, 0)}), board_of(life, {(9, 0)})]
    ash = [SimpleNamespace(period=2, at=lambda time, n=n: places[(n + time) % 2]) for n in range(2)]
    assert checker._ash_period(life, ash) == 1
    assert checker._ash_period(life, ash[:1]) == 2
    blinker = checker._Part(life, "", board_of(life, moved(BLINKER, 0, 9)), 0, 2, 0, 0)
    assert checker._ash_period(life, [*ash, blinker]) == 2


def random_part(generator, shapes, spread):
    board = advanced(generator.choice(shapes), generator.randrange(15))
    flip_x, flip_y, swap = (generator.choice((1, -1)) for _ in range(3))
    board = {(x * flip_x, y * flip_y)[::swap] for x, y in board}
    return moved(board, generator.randint(-spread, spread), generator.randint(-spread, spread))


def naive_verdict(boards, generations, rule=LIFE, since=0):
    """The step that a claim of `side_by_side` fails, or else when the parts are last close."""
    parts = [part(board, rule, since) for board in boards]
    motions = [[n / stated["period"] for n in stated["displacement"]] for stated in parts]
    whole, separated_from, harmed = set().union(*boards), since, False
    for time in range(since, since + generations):
        harmed |= whole != set().union(*boards) or len(whole) != sum(map(len, boards))
        for i, one in enumerate(boards):
            for j, other in enumerate(boards[:i]):
                if any(abs(x - u) < 3 and abs(y - v) < 3 for x, y in one for u, v in other):
                    if motions[i] == motions[j]:
                        return "step 2"
                    separated_from = time + 1
        whole = set() if harmed else advanced(whole, 1, rule, time)
        boards = [advanced(board, 1, rule, time) for board in boards]
    return "step 3" if harmed else separated_from


def compare_with_naive_verdict(boards, generations, rule=LIFE, since=0):
    verdict = naive_verdict(boards, generations, rule, since)
    claim = side_by_side(*boards, rule=rule, since=since)
    if isinstance(verdict, str):
        assert_rejected(claim, verdict)
    else:
        assert checker.check(claim).separated_from == verdict
    return verdict


def test_random_aims_agree_with_the_naive_stepper():
    generator, shapes = random.Random(1), [GLIDER, GLIDER, LIGHTWEIGHT, BLOCK, BLINKER, PENTADECATHLON]
    verdicts = {
        compare_with_naive_verdict([random_part(generator, shapes, 9) for _ in range(2 + n % 2)], 150)
        for n in range(100)
    }
    assert verdicts > {"step 2", "step 3", 0}


@pytest.mark.parametrize("since", [0, 7])
@pytest.mark.parametrize(
    ("rule", "shapes"),
    [
        ("B023/S23", ["3o2$o!", "obo2$obo!"]),
        ("B0158/S02", ["obo$o!", "2bo$obo!", "bo$o$2bo!", "b3o$b3o$o3bo!"]),
        ("B01345/S01H", ["bo$ob2o$2b2o!", "o$bo$bo!"]),
        ("MAP7caSLA", ["obo$bobo2$bobo!", "bobo$obo!"]),
    ],
)
def test_random_aims_on_an_alternating_background(rule, shapes, since):
    generator = random.Random(rule)

    def placed():
        board = advanced(cells(generator.choice(shapes)), since + generator.randrange(0, 8, 2), rule)
        return moved(board, generator.randint(-7, 7), generator.randint(-7, 7))

    verdicts = {compare_with_naive_verdict([placed(), placed()], 90, rule, since) for _ in range(40)}
    assert verdicts >= {"step 2", "step 3", since}


@pytest.mark.parametrize("shapes", [[BLINKER, PENTADECATHLON], [BLINKER], [GLIDER], [LIGHTWEIGHT]])
def test_equal_velocities_are_compared_phase_by_phase(shapes):
    pairs = [
        [shapes[0], moved(advanced(shapes[-1], phase), x, y)]
        for phase in range(2)
        for x in range(2, 10)
        for y in range(0, 8, 2)
    ]
    assert {compare_with_naive_verdict(pair, 30) for pair in pairs} == {"step 2", 0}


def test_thousands_of_parts_are_not_compared_in_pairs():
    blocks = [stated_part(moved(BLOCK, 8 * x, 8 * y), 1) for x in range(60) for y in range(50)]
    gliders = [stated_part(moved(GLIDER, 600 + 8 * n, -50), 4, (1, 1)) for n in range(1000)]
    start = set().union(*(at_time(stated, 0) for stated in blocks + gliders))
    assert checker.check(certificate(start, 0, blocks + gliders), effort=0.05).ship_parts == 1000


def shuttle(distance):
    """A glider between two pentadecathlons. The period is 60 + 8 * distance, for a multiple of 15."""
    far = moved(PENTADECATHLON, 25 + distance, 4 + distance)
    return cells("2bo4bo$2ob4ob2o$2bo4bo$16bo$17b2o$16b2o!") | far


def test_a_long_period_is_checked_by_jumping():
    board, period = shuttle(15 * 10**4), 60 + 120 * 10**4
    assert checker.check(certificate(board, 0, [stated_part(board, period)]), 0.05).ash_period == period
    assert_rejected(certificate(board, 0, [stated_part(board, 3 * period)]), "step 1: .* sooner")
    assert_rejected(certificate(board, 0, [stated_part(board, period - 120)]), "step 1: .* not repeat")


def test_a_part_of_long_period_must_miss_its_neighbours_in_every_phase():
    def beside(block):
        return certificate(shuttle(60) | block, 0, [stated_part(shuttle(60), 540), part(block)])

    assert checker.check(beside(moved(BLOCK, 60, 20))).ash_period == 540
    assert_rejected(beside(moved(BLOCK, 55, 40)), "step 2")


# Rules and grids


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B1/S8", "B8/S0"])
def test_every_neighbourhood_has_the_naive_steppers_fate(rule):
    start = {(4 * n + bit % 3, bit // 3) for n in range(512) for bit in range(9) if n >> bit & 1}
    life = life_under(rule)
    assert life.advance(board_of(life, start), 0, 1) == board_of(life, advanced(start, 1, rule))


@pytest.mark.parametrize(
    "rule", ["B36/S23", "B2/S", "B1/S012345678", "B35678/S5678", "B/S08", "B1357/S02468"]
)
def test_replay_agrees_with_the_naive_stepper(rule):
    start, life = moved(soup(random.Random(rule), 9, 9), 27, -60), life_under(rule)
    for generations in (1, 16, 37):
        expected = board_of(life, advanced(start, generations, rule))
        assert life.advance(board_of(life, start), 0, generations) == expected


@pytest.mark.parametrize("kind", "TP")
@pytest.mark.parametrize("size", [(257, 263), (256, 256), (70_000, 1), (2, 50_001), (20_000, 7), (10**9, 33)])
@pytest.mark.parametrize("life", ["B3/S23", "B25/S4"])
def test_jumps_on_large_grids_agree_with_the_naive_stepper(kind, size, life):
    rule, (width, height) = f"{life}:{kind}{size[0]},{size[1]}", size
    round_a_corner = {
        (x % width - width // 2, y % height - height // 2) for x, y in soup(random.Random(rule), 10, 10)
    }
    grid, expected = life_under(rule), round_a_corner
    for before, generations in ((0, 1), (1, 18), (18, 41)):
        expected = advanced(expected, generations - before, rule)
        assert grid.advance(board_of(grid, round_a_corner), 0, generations) == board_of(grid, expected)


@given(naive.blobs, naive.blobs, st.integers(-12, 12), st.integers(-12, 12), naive.offsets)
def test_boards_unite_and_come_close_as_sets_do(one, other, x, y, far):
    life, other = life_under("B3/S23"), moved(other, x, y) | {(far, -far)}
    boards = board_of(life, one), board_of(life, other)
    union = life.union(boards)
    assert union == board_of(life, one | other) and union.population == len(one | other)
    assert (union == boards[1]) == (one <= other)
    assert life.are_close(*boards) == any(abs(x - u) < 3 > abs(y - v) for x, y in one for u, v in other)


def test_dropping_the_memo_changes_no_verdict(monkeypatch):
    monkeypatch.setattr(checker, "_MAX_REMEMBERED", 5)
    assert checker.check(GLIDER_AND_ASH).generation == 33
    assert_rejected(settled(BORN_CLOSE, 34, wait=20), "step 5")


def test_memory_is_bounded_by_forgetting(monkeypatch):
    monkeypatch.setattr(checker, "_MAX_REMEMBERED", 500)
    life = life_under("B3/S23")
    assert life.advance(board_of(life, R_PENTOMINO), 0, 1103).population == 116
    assert len(life.results) <= 501 and len(life.squares) < 1000


def test_hensel_letters_choose_arrangements():
    domino = cells("2o!")
    assert checker.check(certificate(domino, 0, [stated_part(domino, 1)], "B2-a/S12")).ash_period == 1
    assert_rejected(certificate(domino, 0, [stated_part(domino, 1)], "B2a/S12"), "step 1")
    assert checker.check(certificate(BLINKER, 2, [], "B/S2i")).population == 0
    assert checker.check(certificate(BLINKER, 1, [], "B/S2-i")).population == 0


@pytest.mark.parametrize("rule", ["B3aceijknqry/S2aceikn3", "B3aceijknqry/S23:T500,500"])
def test_all_the_letters_make_the_totalistic_rule(rule):
    start = cells("3o$bo!")
    claim = certificate(start, 9, [stated_part(advanced(start, 9), 2)], rule)
    assert checker.check(claim).population == 12


@pytest.mark.skipif(not shutil.which("bgolly"), reason="needs Golly")
@pytest.mark.parametrize("count", range(1, 8))
def test_every_hensel_letter_agrees_with_golly(count, tmp_path):
    # Each arrangement stands alone round a live cell; a lone cell marks the corner and survives by S0.
    start = {(0, 0)} | {
        (8 + 4 * n + bit % 3, 8 + bit // 3) for n in range(512) for bit in range(9) if n & 16 and n >> bit & 1
    }
    for letter in "cekainyqjrtwz"[: (2, 6, 10, 13)[min(count, 8 - count) - 1]]:
        rule = f"B/S0{count}{letter}"
        body = re.sub("o", "o\n", encoded(start)["rle"])
        (tmp_path / "in.rle").write_text(f"x = 0, y = 0, rule = {rule}\n{body}\n")
        command = ["bgolly", "-m", "1", "-o", "out.rle", "in.rle"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        expected = cells("".join((tmp_path / "out.rle").read_text().splitlines()[1:]))
        life = life_under(rule)
        assert life.advance(board_of(life, start), 0, 1) == board_of(life, expected), rule


@pytest.mark.parametrize("kind", "TP")
@pytest.mark.parametrize("size", [(1, 1), (1, 6), (2, 2), (5, 2), (3, 3), (8, 7), (65, 4), (3, 33)])
def test_soups_on_small_grids(kind, size):
    for life in ("B3/S23", "B36/S1258"):
        rule = f"{life}:{kind}{size[0]},{size[1]}"
        start = soup(random.Random(rule), min(size[0], 6), min(size[1], 6))
        claim = settled_on_grid(start, rule)
        assert checker.check(claim).ash_period == max((p["period"] for p in claim["parts"]), default=1)
        later = [stated_part(advanced(at_time(p, 0), 1, rule), p["period"]) for p in claim["parts"]]
        assert_rejected(certificate(start, claim["generation"] + 1, later, rule), "step 5")


@pytest.mark.parametrize("size", [(113, 64), (1920, 1080), (300, 250), (10**9, 10**9)])
def test_a_glider_circles_a_torus(size):
    rule, period = "B3/S23:T{},{}".format(*size), 4 * math.lcm(*size)
    claim = certificate(GLIDER, 0, [stated_part(GLIDER, period)], rule)
    assert checker.check(claim, 0.02) == checker.Statement(rule, 0, 0, 5, period, 0, 1, 0)
    assert_rejected(edited(claim, ("parts", 0, "period"), 2 * period), "step 1: .* sooner")
    assert_rejected(edited(claim, ("parts", 0, "period"), period - 4), "step 1: .* not repeat")


def test_a_glider_reaches_the_edge_of_a_huge_bounded_plane():
    near, further = settled_on_grid(GLIDER, "B3/S23:P20,20"), 10**15
    rule = f"B3/S23:P{20 + 2 * further},{20 + 2 * further}"
    block = stated_part(moved(at_time(near["parts"][0], 0), further, further), 1)
    generation = near["generation"] + 4 * further
    assert checker.check(certificate(GLIDER, generation, [block], rule), 0.01).population == 4
    assert_rejected(certificate(GLIDER, generation - 1, [block], rule), "step 4")
    assert_rejected(certificate(GLIDER, generation + 1, [block], rule), "step 5")


@pytest.mark.parametrize("side", [9, 10**9, 10**18])
def test_edges_wrap_or_kill(side):
    low, high = -(side // 2), side - side // 2 - 1
    corners = {(x, y) for x in (low, high) for y in (low, high)}
    blinker = {(low, high), (low + 1, high), (low + 2, high)}
    for start, period, dies_at in ((corners, 1, 1), (blinker, 2, 2)):
        torus = certificate(start, 0, [stated_part(start, period)], f"B3/S23:T{side},{side}")
        assert checker.check(torus).ash_period == period
        assert checker.check(certificate(start, dies_at, [], f"B3/S23:P{side},{side}")).population == 0
        assert_rejected(edited(torus, ("rule",), f"B3/S23:P{side},{side}"), "step 1")
        assert_rejected(edited(torus, ("start", "x"), low - 1), "format: a cell lies off")


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("parts", 0, "period"), 4, "step 1"),
        (("parts", 0, "period"), 64, "step 1"),
        (("parts", 0, "displacement"), [8, 8], "step 1"),
        (("parts", 0, "x"), -1, "step 4"),
        (("parts", 0, "y"), 2, "format"),
        (("parts",), [], "step 4"),
        (("parts",), [stated_part(GLIDER, 32)] * 2, "format"),
        (("generation",), 1, "step 4"),
        (("generation",), 32, "step 5"),
        (("rule",), "B3/S23:T8,9", "step 1"),
    ],
)
def test_tampering_on_a_torus(path, value, reason):
    assert_rejected(edited(settled_on_grid(GLIDER, "B3/S23:T8,8"), path, value), reason)


# Tampering


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("generation",), 32, "step 4"),
        (("generation",), 34, "step 4"),
        (("rule",), "B3/S2", "step 1"),
        (("rule",), "B38/S237", "step 4"),
        (("start", "generation"), 1, "step 4"),
        (("start", "x"), 1, "step 4"),
        (("start", "y"), -(2**64), "step 4"),
        (("start", "rle"), "b2o$2o$bo!", "step 4"),
    ],
)
def test_tampering_with_the_history(path, value, reason):
    assert_rejected(edited(GLIDER_AND_ASH, path, value), reason)


def test_self_consistent_claims_for_other_generations():
    assert_rejected(settled(BORN_CLOSE, 34, wait=20), "step 5")
    assert_rejected(settled(BORN_CLOSE, 32, wait=20), "step [34]")


@pytest.mark.parametrize("index", range(len(GLIDER_AND_ASH["parts"])))
def test_tampering_with_a_part(index):
    others = list(GLIDER_AND_ASH["parts"])
    original = others.pop(index)
    period, (dx, dy) = original["period"], original["displacement"]
    replacements = [
        ([], "step 4"),
        ([original, original], "step 2"),
        ([original, part(moved(BLOCK, 900, 0))], "step 4"),
        ([{**original, "x": original["x"] + 500}], "step 4"),
        ([{**original, "x": original["x"] + 1}], "step [234]"),
        ([{**original, "period": period + 1}], "step 1"),
        ([{**original, "period": 2 * period, "displacement": [2 * dx, 2 * dy]}], "step 1"),
        ([{**original, "displacement": [dx, dy + 1]}], "step 1"),
        ([{**original, "rle": "2o!"}], "step 1"),
    ]
    if period > 1:
        replacements.append(([part(at_time(original, 1))], "step [234]"))
    for parts, reason in replacements:
        assert_rejected({**GLIDER_AND_ASH, "parts": others + parts}, reason)


def test_ships_that_will_meet():
    loafer = cells("2obo2b2o$b2o2bo2bo$5bobo$6bo$o$3o$3bo$2bo$2o!")
    assert_rejected(side_by_side(moved(LIGHTWEIGHT, -2992, 3), loafer), "step 3")
    assert checker.check(side_by_side(moved(LIGHTWEIGHT, 48, 3), loafer)).ship_parts == 2
    assert_rejected(side_by_side(GLIDER, cells("3o$o$bo!", 10**20 + 1, 10**20 + 2)), "step 3")


# Malformed and absurd input


@pytest.mark.parametrize("path", list(paths(side_by_side(GLIDER))), ids=str)
def test_every_field_is_required_and_typed(path):
    claim = side_by_side(GLIDER)
    for value in (None, True, 1.0, "1", {}, [[]], 10**1300, 1 << 4_000_000):
        assert_rejected(edited(claim, path, value), "format")
    if isinstance(path[-1], str):
        assert_rejected(edited(claim, (*path[:-1], "note"), 0), "format: .* unknown key 'note'")
        inner = claim
        for key in path[:-1]:
            inner = inner[key]
        del inner[path[-1]]
        assert_rejected(claim, "format: .* lacks")


@pytest.mark.parametrize(
    ("path", "values"),
    [
        (("rule",), ["Life", "b3/s23", "B00/S23", "B3/S32", "B33/S", "B9/S", "B2z/S", "B2aa/S", "B2-/S"]),
        (("rule",), ["B/S0c", "B3/S23\n", "B/S:T0,9", "B/S:T9", "B/S:K9,9", f"B/S:P9,{10**18 + 1}"]),
        (
            ("start", "rle"),
            ["", "o", "o!o", "o!\n", "o o!", "0o!", "2!", "A!", "\u0663o!", "9" * 1301 + "b!"],
        ),
        (("parts", 0, "rle"), ["!", "3b$!"]),
        (("parts", 0, "period"), [0, -4]),
        (("parts", 0, "displacement"), [[], [1, 1, 1]]),
        (("version",), [0, 2, 3, 4]),
        (("generation",), [-1]),
    ],
)
def test_values_outside_the_grammar(path, values):
    for value in values:
        assert_rejected(edited(side_by_side(GLIDER), path, value), "format")


def test_echoed_text_is_escaped_and_short():
    nasty = "\x1b[2J\n\ud800" * 1000
    for claim in ({**GLIDER_AND_ASH, nasty: 1}, {**GLIDER_AND_ASH, "rule": nasty}):
        with pytest.raises(checker.CertificateError) as caught:
            checker.check(claim)
        assert re.fullmatch("[ -~]{1,120}", str(caught.value))


@pytest.mark.parametrize(
    "claim",
    [
        edited(side_by_side(BLOCK), ("parts", 0, "period"), 2**127 - 1),
        edited(side_by_side(BLOCK), ("start", "rle"), f"{10**15}o!"),
        certificate(GLIDER, 10**30, [], "B3/S23:T9,9"),
        certificate(GLIDER, 10**30, [], "B3/S23:T9999,9999"),
        side_by_side(GLIDER, moved(BLOCK, 10**20, 0) | moved(BLOCK, 0, 10**20)),
    ],
)
def test_absurd_claims_are_refused_at_once(claim):
    def progress(step, spent):
        assert spent < 0.01

    with pytest.raises(checker.CertificateTooCostly, match="higher effort"):
        checker.check(claim, progress=progress)


@pytest.mark.parametrize(
    "claim",
    [
        certificate(R_PENTOMINO, 10**30, [], "B34/S234"),
        certificate(R_PENTOMINO, 10**4, [], f"B34/S234:P{10**9},{10**9}"),
        certificate(R_PENTOMINO, 0, [stated_part(R_PENTOMINO, 5000)], "B34/S234"),
    ],
)
def test_explosions_use_up_the_allowance(claim):
    with pytest.raises(checker.CertificateTooCostly, match=r"^step [14]: .* higher effort"):
        checker.check(claim, effort=0.001)


def test_a_block_has_no_vast_period():
    assert_rejected(edited(side_by_side(BLOCK), ("parts", 0, "period"), 10**18), "step 1: .* sooner")


def test_an_interruption_stops_the_check_and_leaves_the_interpreter_as_it_was():
    def interrupt(step, spent):
        if spent:
            raise KeyboardInterrupt(step)

    before = sys.getrecursionlimit(), gc.isenabled()
    with pytest.raises(KeyboardInterrupt, match="step 4"):
        verify(certificate(R_PENTOMINO, 10**30, [], "B34/S234"), progress=interrupt)
    assert (sys.getrecursionlimit(), gc.isenabled()) == before


@pytest.mark.parametrize("effort", [1e-6, 0, -1, float("nan")])
def test_too_little_effort_is_no_verdict(effort):
    with pytest.raises(checker.CertificateTooCostly):
        checker.check(GLIDER_AND_ASH, effort)


ORIGINALS = [GLIDER_AND_ASH, settled_on_grid(R_PENTOMINO, "B3/S23:T8,7")]
VALUES = st.one_of(
    st.integers(-40, 40),
    st.integers(-(10**60), 10**60),
    st.from_regex(r"([1-9][0-9]{0,20}[bo$]|[bo$]){0,8}!", fullmatch=True),
    st.from_regex(r"B[1-3]?[4-8]?/S2?(3-?[ak])?(:[TP][1-9]{1,9},[1-9]{1,9})?", fullmatch=True),
    st.recursive(
        st.none() | st.booleans() | st.floats() | st.text(max_size=5),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
        max_leaves=3,
    ),
)


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.sampled_from([(claim, path) for claim in ORIGINALS for path in paths(claim)]), VALUES)
def test_a_mutated_certificate_is_refused_or_still_true(target, value):
    claim = edited(*target, value)
    try:
        statement = checker.check(claim, effort=0.0005)
    except checker.CertificateError as error:
        assert re.match("(format|step [1-5]): ", str(error))
    else:
        start, rule = claim["start"], claim["rule"]
        elapsed = statement.generation - statement.start_generation
        board = advanced(cells(start["rle"], start["x"], start["y"]), elapsed + 50, rule)
        assert board == set().union(*(at_time(stated, 50, rule) for stated in claim["parts"]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_reading_any_encoding(encoding):
    assert checker.read_certificate(json.dumps(GLIDER_AND_ASH).encode(encoding)) == GLIDER_AND_ASH


@pytest.mark.parametrize("data", [b"", b"x = 3\n3o!", b"\x89PNG\xff", b'{"a": NaN}', b'{"a": "\\'])
def test_reading_what_is_not_json(data):
    with pytest.raises(ValueError, match=r"^not JSON") as caught:
        checker.read_certificate(data)
    assert type(caught.value) is ValueError


@pytest.mark.parametrize(
    "data", [b'{"a": 1, "a": 1}', b"9" * 10**6, b"[" * 10**6], ids=["duplicate", "digits", "nesting"]
)
def test_reading_json_that_no_certificate_is_like(data):
    with pytest.raises(checker.CertificateError, match=r"^format"):
        checker.read_certificate(data)


# Standing alone


@pytest.mark.parametrize(
    ("text", "options", "status", "message"),
    [
        (json.dumps(GLIDER_AND_ASH), [], 0, "settles at generation 33"),
        (json.dumps({**GLIDER_AND_ASH, "generation": 34}), [], 1, "Rejected: step 4"),
        (json.dumps(GLIDER_AND_ASH), ["--effort", "1e-6"], 2, "higher effort"),
        ("{}", ["--effort", "nan"], 2, "greater than 0"),
        ("[]", [], 1, "Rejected: format"),
        ("3o!", [], 2, "not JSON"),
        (None, [], 2, "Cannot read"),
    ],
    ids=["verified", "rejected", "costly", "bad-effort", "malformed", "not-json", "missing"],
)
def test_a_copy_runs_alone(tmp_path, text, options, status, message):
    shutil.copy(checker.__file__, tmp_path)
    if text:
        (tmp_path / "proof.json").write_text(text, encoding="utf-16")
    command = [sys.executable, "-I", "-S", "checker.py", "proof.json", *options]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == status
    assert message in (result.stderr if status else result.stdout)
    assert "Traceback" not in result.stderr


def test_only_the_standard_library_is_imported():
    nodes = list(ast.walk(ast.parse(Path(checker.__file__).read_text())))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {module.split(".")[0] for module in modules} <= sys.stdlib_module_names


@pytest.mark.parametrize(("name", "count"), [("proof.md", 2), ("growth.md", 1)])
def test_the_documented_examples(name, count):
    page = (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")
    examples = re.findall("```json\n(.*?)```", page, re.DOTALL)
    assert len(examples) >= count
    for example in examples:
        assert str(checker.check(checker.read_certificate(example.encode()))) in " ".join(page.split())
