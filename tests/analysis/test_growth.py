import json
import math
import pickle
import pickletools
import threading
from fractions import Fraction
from itertools import product

import handmade
import naive
import pytest
from growers import (
    BLINKER_PUFFER,
    BLOCK_LAYER,
    BOATSTRETCHER,
    GLIDER_MAKER,
    MAX,
    PUFFER_AND_SHIP,
    RATE_BY_PHASE,
    SPACE_RAKE,
)
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hashlife import Cancelled, Pattern, PatternError, load
from hashlife._frames import Frame
from hashlife._orientations import ORIENTATIONS
from hashlife.analysis import CertificateError, identify, settle, verify

GUN = load("gosper-gun")
LAYER_CODE = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"


def proved(pattern, **budget):
    found = identify(pattern, **budget)
    statement = verify(json.loads(json.dumps(found.certificate)), pattern)
    for fact in ("degree", "rate", "generation", "lap"):
        assert getattr(statement, fact) == getattr(found.growth, fact)
    return found


def predicted(certificate, laps):
    """The board so many laps after the certificate's generation, copy by copy from its pieces alone."""
    n, cells = certificate["lap_number"] + laps, []
    for piece in certificate["pieces"]:
        shape, corners = handmade.cells(piece["rle"], piece["x"], piece["y"]), piece["corners"]
        for steps in product(range(n + 1), repeat=len(corners) - 1):
            if sum(steps) <= n:
                moves = list(zip((*steps, n - sum(steps)), corners, strict=True))
                cells += naive.moved(shape, *(sum(k * u[axis] for k, u in moves) for axis in (0, 1)))
    assert len(cells) == len(set(cells))
    return set(cells)


@pytest.mark.parametrize(
    ("pattern", "kind", "period", "speed", "rate", "words"),
    [
        (GUN, "gun", 30, None, "1/6", "1 glider every 30 generations, heading southeast"),
        (GUN, "gun", 30, None, "1/6", "gains 5 cells every 30 generations"),
        (SPACE_RAKE, "rake", 20, "c/2", "1/4", "1 glider every 20 generations, heading northeast"),
        (BLINKER_PUFFER, "puffer", 8, "c/2", "3/8", "1 blinker every 8 generations"),
        (BLOCK_LAYER, "puffer", 288, "c/12", "1/9", "8 blocks every 288 generations"),
        (MAX, "spacefiller", 4, None, "1/4", "1/4 × t²"),
        (GUN | SPACE_RAKE.shift(200, -200), "growing mixture", None, None, "5/12", "a rake of period 20"),
    ],
)
def test_published_figures(pattern, kind, period, speed, rate, words):
    found = proved(pattern)
    assert (found.kind, found.period, found.speed, found.growth.rate) == (kind, period, speed, Fraction(rate))
    assert words in str(found)


def test_a_line_that_is_not_made_of_objects_is_a_wick():
    found = proved(BOATSTRETCHER)
    assert (found.kind, found.period, found.speed, found.ships) == ("wickstretcher", 4, "c/4", ())


def test_a_gun_that_fires_alongside_a_wick_is_a_source_too():
    found = proved(BOATSTRETCHER | GUN.rotate(2).shift(120, 0))
    assert found.kind == "growing mixture"
    assert [(ship.name, ship.heading) for ship in found.ships] == [("glider", "northwest")]
    assert "a gun of period 30" in str(found) and "a wickstretcher of period 4" in str(found)


def test_the_gain_is_given_over_the_shortest_time_that_is_exact():
    assert "gains 2 cells every generation" in str(proved(load("2o!", "B1e/S012345678")))


def test_what_is_used_up_again_is_told():
    backward = load(
        "12b2o5b4o$10b2ob2o3bo3bo$10b4o8bo$11b2o5bo2bo2$9bo$8b2o8b2o$7bo9bo2bo$8b5o4bo2bo$9b4o3b2ob2o$"
        "12bo4b2o4$19b4o$18bo3bo$b4o17bo$o3bo13bo2bo$4bo$o2bo!"
    )
    found = proved(backward | backward.flip().shift(-200, 0))
    assert "1 glider every 30 generations on average, at a point moving at c/6 south" in str(found)
    assert "2 blocks every 60 generations" in str(found)
    assert found.growth.rate == 5 * (Fraction(2, 20) - Fraction(1, 30)) + 4 * Fraction(2, 60)


def test_a_pickled_growth_still_gives_any_population():
    growth = identify(GUN).growth
    assert growth.population_at(30) == 41  # so that what it caches is there to be pickled
    assert pickle.loads(pickle.dumps(growth)).population_at(30 * 10**6) == 36 + 5 * 10**6


@pytest.mark.parametrize(
    ("pattern", "varies"),
    [(RATE_BY_PHASE, True), (GUN, False), (BOATSTRETCHER, False), (MAX, False),
     (BLINKER_PUFFER, False), (GLIDER_MAKER, False)],
)  # fmt: skip
def test_the_rate_is_the_mean_of_the_phases(pattern, varies):
    growth = identify(pattern).growth
    lap, counts = growth.lap, pattern.advance(growth.generation).populations(3 * growth.lap)
    for _ in range(growth.degree):
        counts = [later - count for count, later in zip(counts, counts[lap:], strict=False)]
    rates = [Fraction(count, growth.degree * lap**growth.degree) for count in counts[:lap]]
    assert (growth.rate, growth.rate_range) == (sum(rates) / lap, (min(rates), max(rates)))
    assert (min(rates) < max(rates)) == varies


def test_a_puffer_with_a_ship_that_flies_the_other_way_is_proved_from_any_side(monkeypatch):
    monkeypatch.setattr(Frame, "of", lambda pattern: Frame(ORIENTATIONS["as given"]))
    assert {proved(PUFFER_AND_SHIP.rotate(turns), effort=0.1).period for turns in range(4)} == {128}


def test_the_period_of_a_source_takes_in_the_sparks_of_every_phase():
    stretcher = load("2bo$ob2o$4bo$o2b2o$o2bo!", "B3-enr4nq5q6c/S01e2-kn3-j4kw5in7e")
    assert {identify(stretcher.advance(age)).period for age in range(28, 32)} == {4}


def test_an_apgcode_has_no_plural():
    assert "2 × xs1_1 every" in str(proved(load("2o!", "B28/S07")))


def test_a_gun_whose_stream_has_a_shorter_period_gives_both():
    found = proved(GUN | load("figure-eight").shift(-9, -3))  # whose sparks brush the gun
    assert (found.period, len(found.ships)) == (120, 4)
    assert "period 30, though the gun has period 120" in str(found)


@pytest.mark.parametrize("age", [0, 7, 1000])
def test_a_gun_at_any_age(age):
    found = proved(GUN.advance(age))
    assert (found.kind, found.period, found.displacement, found.generation) == ("gun", 30, (0, 0), age)
    (ship,) = found.ships
    glider = GUN.advance(found.growth.generation).crop(*ship.position, 3, 3)
    assert glider.population == 5 and glider.advance(4) == glider.shift(*ship.displacement)


@pytest.mark.parametrize(
    "company",
    [
        load("diehard").shift(0, -40),
        load("figure-eight").shift(-30, 0) | load("beacon").shift(0, -30),
        load("lwss").shift(-50, 0) | load("loafer").rotate(1).shift(0, -60),
        load("pulsar").shift(-(10**30), 0),
    ],
)
def test_ash_and_other_ships_change_neither_the_period_nor_the_code(company):
    alone, found = identify(GUN), proved(GUN | company)
    assert (found.kind, found.period, found.apgcode) == ("gun", 30, alone.apgcode)


def test_catagolues_codes_for_the_switch_engines():
    found = proved(BLOCK_LAYER | load("pulsar").shift(200, -200))
    assert (found.apgcode, found.name) == (LAYER_CODE, "block-laying switch engine")
    found = proved(load("3obo$o$3b2o$b2obo$obobo!") | load("2o$2o!").shift(0, 900))
    assert found.apgcode == LAYER_CODE
    found = proved(GLIDER_MAKER)
    assert found.apgcode == "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"
    assert (found.kind, found.period, len(found.ships)) == ("puffer", 384, 1)


def test_a_gun_that_a_far_ship_will_wreck_is_no_gun():
    doomed = GUN | load("bo$b2o$3bo$3o$o$6bo$5bobo$3ob2o2bo$2o4b2o!").shift(10, 2000)
    found = identify(doomed)
    assert (found.kind, found.growth) == (None, None) and found.generation > 2000


@pytest.mark.parametrize("pattern", [GUN.advance(3), SPACE_RAKE, BLOCK_LAYER, MAX])
def test_the_population_in_any_generation(pattern):
    growth = identify(pattern).growth
    for time in (
        3,
        50,
        growth.generation - 1,
        growth.generation,
        growth.generation + 1,
        10**6 + 7,
        10**20 + 2,
    ):
        assert growth.population_at(time) == pattern.advance(time - pattern.generation).population
    with pytest.raises(PatternError, match="begins at"):
        growth.population_at(-1)


@pytest.mark.parametrize("pattern", [GUN, BLINKER_PUFFER, load("2o!", "B28/S07")])
def test_the_naive_stepper_agrees(pattern):
    certificate, rule = identify(pattern).certificate, str(pattern.rule)
    board = naive.run(pattern.cells(), certificate["generation"], rule)
    assert naive.run(board, 3 * certificate["lap"], rule) == predicted(certificate, 3)


def assert_sound(pattern, effort):
    found = identify(pattern, effort=effort)
    assume(found.growth)
    growth, certificate = found.growth, found.certificate
    late = growth.generation + 10**6 * growth.lap
    pieces = [(len(handmade.cells(each["rle"])), len(each["corners"]) - 1) for each in certificate["pieces"]]
    n = certificate["lap_number"] + 10**6
    assert pattern.advance(late).population == sum(cells * math.comb(n + m, m) for cells, m in pieces)
    assume(growth.population_at(growth.generation + 40 * growth.lap) < 50_000)
    assert set(pattern.advance(growth.generation + 40 * growth.lap).cells()) == predicted(certificate, 40)


@settings(max_examples=30)
@given(
    st.sampled_from([GUN, SPACE_RAKE, BLINKER_PUFFER]),
    st.sampled_from(["glider", "lwss", "loafer"]),
    st.integers(0, 3),
    st.integers(-25, 25),
    st.integers(50, 400),
)
def test_growth_that_is_proved_with_a_ship_on_its_way_is_true(target, name, turns, lane, head_start):
    ship = load(name).rotate(turns)
    (flight,) = settle(ship).ships
    dx, dy = (-(head_start // flight.period) * 3 * each for each in flight.displacement)
    meeting = target.advance(3 * head_start)
    x, y, *_ = (meeting - target.advance(3 * head_start - 60) if target != GUN else GUN).bounding_box
    assert_sound(target | ship.shift(x + dx + lane, y + dy + 5), 0.05)


@settings(max_examples=12)
@given(
    st.sampled_from([("2o!", "B28/S07"), ("2bo$obo$3o!", "B2/S0"), ("bo$2o!", "B2akn3inr/S56")]),
    st.sets(st.tuples(st.integers(-30, 30), st.integers(-30, 30)), max_size=3),
)
def test_growth_that_is_proved_in_other_rules_is_true(grower, specks):
    assert_sound(load(*grower) | Pattern(specks, grower[1]), 0.01)


def test_a_timeout_starves_neither_growth_nor_settling():
    assert identify(GUN, timeout=600).kind == "gun"
    assert identify(load("die-1120271"), timeout=600).generation == 1120271


def test_a_limit_is_the_last_generation_at_which_growth_may_begin():
    assert identify(GUN, limit=0).kind == "gun"
    late = identify(GUN | load("diehard").shift(0, -40), limit=10)
    assert late.kind is None and "--limit" in str(late)


def test_cancelling():
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        identify(BLOCK_LAYER, cancel=cancel, progress=lambda generation: generation and cancel.set())


def test_a_certificate_for_a_later_generation_is_rejected():
    certificate = identify(SPACE_RAKE).certificate
    with pytest.raises(CertificateError, match="step 2"):
        verify(certificate | {"generation": certificate["generation"] + 1})


@pytest.mark.parametrize("pattern", [GUN, load("pulsar"), load("glider", "Life:T8,8"), load("acorn")])
def test_a_pickled_identity_is_whole_and_names_nothing_private(pattern):
    found = identify(pattern)
    pickled = pickle.dumps(found)
    twin = pickle.loads(pickled)
    assert (twin, str(twin), twin.certificate) == (found, str(found), found.certificate)
    words = {argument for _, argument, _ in pickletools.genops(pickled) if isinstance(argument, str)}
    assert {word for word in words if word.startswith("hashlife")} == {"hashlife", "hashlife.analysis"}
