"""Certificates in B0, hexagonal, von Neumann and MAP rules, made without the prover."""

import random
from fractions import Fraction
from itertools import product

import naive
import pytest
from golly import needs_bgolly, run_golly
from handmade import (
    add_square,
    advanced,
    at_time,
    background_period,
    cells,
    certificate,
    encoded,
    growth,
    moved,
    part,
    settled,
    settled_on_grid,
    side_by_side,
    stated_part,
)
from tampering import assert_rejected, board_of, edited, life_under

from hashlife.analysis import checker

ALTERNATING, SHIP, OSCILLATOR = "B023/S23", cells("3o2$o!"), cells("obo2$obo!")  # in even generations
STROBING = "B01245/S0125"  # the cells that differ follow Day & Night in every generation
ANTI_LIFE = "B0123478/S01234678"
BLOCK = cells("2o$2o!")

MAP_RULES = [
    naive.random_map_rule(random.Random(size), empty, full, size)
    for size in (512, 128, 32)
    for empty, full in ((False, True), (True, True), (True, False))
]
RULES = [ALTERNATING, ANTI_LIFE, "B2/S34H", "B01345/S01H", "B0256/S146H", "B13/S01V", "B02/S13V", *MAP_RULES]
LETTERED = ["B2o3m/S2-p4H", "B2m3o4p/S2p3p4oH", "B02p3p4o/S2m3o4mH", "B02-o4m/S3-m4-o6H"]


def soup(seed, side):
    generator = random.Random(seed)
    return {
        (x - side // 2, y - side // 2) for x, y in product(range(side), repeat=2) if generator.random() < 0.4
    }


def in_squares(claim):
    """The same claim in version 3."""
    squares = []

    def rewritten(entry):
        entry = dict(entry)
        entry["square"] = add_square(squares, cells(entry.pop("rle")), 5)
        return entry

    start, parts = rewritten(claim["start"]), [rewritten(stated) for stated in claim["parts"]]
    return claim | {"version": 3, "start": start, "parts": parts, "squares": squares}


# The stepper


@pytest.mark.parametrize("rule", RULES + LETTERED)
def test_every_neighbourhood_has_its_fate_in_even_and_odd_generations(rule):
    start = {(4 * n + bit % 3, bit // 3) for n in range(512) for bit in range(9) if n >> bit & 1}
    life = life_under(rule)
    for since in (0, -1):
        expected = board_of(life, advanced(start, 1, rule, since))
        assert life.advance(board_of(life, start), since, 1) == expected


@pytest.mark.parametrize("grid", ["", ":T7,6", ":P7,6", ":T70000,6", ":P6,70000"])
@pytest.mark.parametrize("rule", [ALTERNATING, "B01345/S01H", *MAP_RULES[:3]])
def test_jumps_agree_with_the_naive_stepper(rule, grid):
    start, life = soup(rule, 6), life_under(rule + grid)
    for since in (4, 7):  # with one memo, which must not confuse them
        expected, done = start, 0
        for generations in (1, 2, 19, 36):
            expected, done = advanced(expected, generations - done, rule + grid, since + done), generations
            assert life.advance(board_of(life, start), since, generations) == board_of(life, expected)


@pytest.mark.parametrize("since", [0, 1])
def test_a_ship_circles_a_large_torus(since):
    ship, rule = advanced(SHIP, since, ALTERNATING), f"{ALTERNATING}:T3000,2000"
    claim = certificate(ship, since, [stated_part(ship, 4 * 6000)], rule, since)
    assert checker.check(claim).ash_period == 24_000


@needs_bgolly
@pytest.mark.parametrize("grid", ["", ":T9,8", ":P9,8"])
@pytest.mark.parametrize("rule", RULES)
def test_the_stepper_agrees_with_golly(rule, grid, tmp_path):
    start, life = soup(rule, 8), life_under(rule + grid)
    header = "#CXRLE Pos={x},{y}\nx = 8, y = 8, rule = {rule}\n{rle}\n"
    (tmp_path / "in.rle").write_text(header.format(rule=rule + grid, **encoded(start)))
    text = run_golly(tmp_path / "in.rle", 5, tmp_path / "out.rle", "QuickLife").read_text()
    expected = board_of(life, cells("".join(text.splitlines()[1:])))
    assert life.advance(board_of(life, start), 0, 5).shape is expected.shape


@pytest.mark.parametrize(
    "rule",
    [
        *["B7/SH", "B/S5V", "B2o/S", "B2a/SH", "B2o/SV", "B1o/SH", "B5m/SH", "B0c/S", "B2/S3h", "B2/SHV"],
        *["MAP", "MAP7caSL", "MAP7caSLAA", "MAP7caSLA==", "MAP7ca-LA", "MAP7caSLAV", "B3/S23History"],
    ],
)
def test_malformed_rules(rule):
    assert_rejected(certificate(set(), 0, [], rule), "format")


# Settling


def earliest(start, rule, since, wait):
    """The claim for the first generation from which the board is the parts that are seen after `wait`."""
    claim = settled(start, since, rule, wait, since)
    boards, board = [at_time(stated, 0, rule, since) for stated in claim["parts"]], start
    generation = since
    for now in range(since, since + wait):
        if board != set().union(*boards) or len(board) != sum(map(len, boards)):
            generation = now + 1
        board, boards = advanced(board, 1, rule, now), [advanced(b, 1, rule, now) for b in boards]
    return generation


@pytest.mark.parametrize("since", [0, 3])
@pytest.mark.parametrize("rule", [ALTERNATING, STROBING, "B0158/S02", "B01345/S01H", "B2/S34H", "MAP7caSLA"])
def test_only_the_earliest_generation_is_verified(rule, since):
    end, verified = since + 60, 0
    for seed in range(12):
        start = soup(seed, 4)
        try:
            generation = earliest(start, rule, since, end - since)
        except ValueError:  # it has not settled yet
            continue
        for claimed in range(max(since, generation - 2), generation + 3):
            claim = settled(start, claimed, rule, end - claimed, since)
            if claimed == generation:
                assert checker.check(claim).population == len(advanced(start, claimed - since, rule, since))
                verified += 1
            else:
                assert_rejected(claim, "step 5" if claimed > generation else "step [34]")
    assert verified >= 3


@pytest.mark.parametrize("since", [0, 3])
@pytest.mark.parametrize("grid", [":T4,3", ":P3,4", ":T1,5"])
def test_soups_on_small_grids(grid, since):
    for body in RULES + LETTERED:
        rule, start = body + grid, {(x, y) for x, y in soup(body, 3) if x == 0 or grid != ":T1,5"}
        claim = settled_on_grid(start, rule, since)
        generation, periods = claim["generation"], [stated["period"] for stated in claim["parts"]]
        assert checker.check(claim).ash_period == max(periods, default=1)
        later = [stated_part(advanced(at_time(p, 0), 1, rule, generation), *periods) for p in claim["parts"]]
        assert_rejected(certificate(start, generation + 1, later, rule, since), "step 5")
        for period in periods:
            assert_rejected(edited(claim, ("parts", 0, "period"), 2 * period), "step 1: .* sooner")
            assert period % background_period(rule) == 0


@pytest.mark.parametrize("version", [dict, in_squares])
@pytest.mark.parametrize("grid", ["", ":T9,9", ":P9,9"])
def test_a_period_is_the_least_even_one(grid, version):
    def claim(period):
        return version(certificate(BLOCK, 0, [stated_part(BLOCK, period)], STROBING + grid))

    assert advanced(BLOCK, 1, STROBING + grid) == BLOCK
    assert checker.check(claim(2)).ash_period == 2
    for period, reason in ((1, "odd"), (3, "odd"), (4, "sooner"), (6, "sooner")):
        assert_rejected(claim(period), f"step 1: .*{reason}")


@pytest.mark.parametrize("generation", [0, 1])
def test_an_envelope_holds_the_true_phases(generation):
    life = life_under(ALTERNATING)
    phases = [advanced(OSCILLATOR, generation + time, ALTERNATING) for time in range(4)]
    oscillator = checker._Part(life, "", board_of(life, phases[0]), generation, 4, 0, 0)
    assert oscillator.envelope() == board_of(life, set().union(*phases))
    assert oscillator.envelope(1, 2) == board_of(life, phases[1] | phases[3])


def test_the_ash_period_is_even_unless_there_is_no_ash():
    assert checker.check(side_by_side(BLOCK, moved(BLOCK, 9, 0), rule=STROBING)).ash_period == 2
    assert checker.check(side_by_side(SHIP, rule=ALTERNATING)).ash_period == 1
    assert checker.check(certificate({(0, 0)}, 1, [], STROBING)).ash_period == 1


def test_a_background_that_stays_alive_allows_odd_periods():
    assert checker.check(certificate(BLOCK, 5, [stated_part(BLOCK, 1)], ANTI_LIFE, 5)).ash_period == 1
    assert_rejected(certificate(BLOCK, 5, [stated_part(BLOCK, 2)], ANTI_LIFE, 5), "step 1")


@pytest.mark.parametrize("version", [dict, in_squares])
@pytest.mark.parametrize("since", [0, 1, -3, 10**40 + 1])
def test_the_parity_is_that_of_the_generation(since, version):
    claim = version(side_by_side(advanced(SHIP, since % 2, ALTERNATING), rule=ALTERNATING, since=since))

    def shifted(by):
        return edited(claim, ("start", "generation"), since + by) | {"generation": since + by}

    assert checker.check(claim).ship_parts == checker.check(shifted(2)).ship_parts == 1
    assert_rejected(shifted(1), "step 1")
    assert_rejected(edited(claim, ("start", "generation"), since - 1), "step 4")


@pytest.mark.parametrize("rule", ["B23/S23", "B023/S238", "B023/S23H"])
def test_a_claim_is_false_on_another_background_or_neighbourhood(rule):
    assert_rejected(side_by_side(OSCILLATOR, rule=ALTERNATING) | {"rule": rule}, "step 1")


@pytest.mark.parametrize(
    ("rule", "rle"), [("B01345/S01H", "bo$ob2o$2b2o!"), ("MAP7caSLA", "obo$bobo2$bobo!")]
)
def test_a_part_may_not_be_mirrored_against_the_rule(rule, rle):
    ship = cells(rle)
    stated, mirrored = part(ship, rule), {(-x, y) for x, y in ship}
    dx, dy = stated["displacement"]
    assert checker.check(certificate(ship, 0, [stated], rule)).ship_parts == 1
    assert_rejected(
        certificate(mirrored, 0, [stated_part(mirrored, stated["period"], (-dx, dy))], rule), "step 1"
    )


@pytest.mark.parametrize("since", [0, 1])
def test_a_far_collision_on_an_alternating_background(since):
    def aimed(distance, miss):
        boards = SHIP, moved(OSCILLATOR, distance + miss, distance)
        return side_by_side(*(advanced(b, since, ALTERNATING) for b in boards), rule=ALTERNATING, since=since)

    assert_rejected(aimed(10**30, 0), "step 3")
    assert checker.check(aimed(10**30, 20)).generation == since


# Growth


def creeping(in_odd_generations):
    """A rule with an alternating background, in which a row gains a cell to the east in even generations."""

    def fate(north, west, cell, east, south):
        creeps = north == south != west and (in_odd_generations or not north)
        return not (west if creeps else cell)

    return naive.map_rule([fate(*block) for block in product((0, 1), repeat=5)])


@pytest.mark.parametrize("since", [0, 1])
def test_a_lap_is_even(since):
    def claim(lap):
        pieces = [(cells(f"{lap}o!"), [(0, 0), (lap, 0)])]
        row = growth({(0, 0)}, since + 21 * lap - 1, lap, 20, pieces, creeping(True))
        return edited(row, ("start", "generation"), since)

    assert advanced({(0, 0)}, 9, creeping(True), since) == cells("10o!")
    assert checker.check(claim(2)).rate == 1
    assert_rejected(claim(1), "step 2: .*odd")
    assert_rejected(claim(3), "step 2: .*odd")


def test_growth_follows_the_parity():
    def claim(since, generation):
        row = growth({(0, 0)}, generation, 2, 20, [({(0, 0)}, [(0, 0), (1, 0)])], creeping(False))
        return edited(row, ("start", "generation"), since)

    for since, generation in product((0, 1), range(38, 44)):
        if len(advanced({(0, 0)}, generation - since, creeping(False), since)) == 21:
            assert checker.check(claim(since, generation)).rate == Fraction(1, 2)
        else:
            assert_rejected(claim(since, generation), "step 2")
    assert checker.check(claim(0, 39)).population == checker.check(claim(1, 42)).population == 21


def test_the_second_lap_starts_from_the_parity_of_the_first():
    rule, row = "MAP51Dv1A", cells("42o!")
    assert advanced({(0, 0)}, 41, rule) == row
    assert advanced(row, 2, rule, 41) == cells("44o!") != advanced(row, 2, rule, 0)
    assert checker.check(growth({(0, 0)}, 41, 2, 20, [(cells("2o!"), [(0, 0), (2, 0)])], rule)).rate == 1
