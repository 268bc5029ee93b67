"""Boards that are proved to repeat as a whole. Each giant is a small pattern, copied by doubling."""

import json
import math
import pickle
import threading

import pytest
from hard_cases import HARD

from hashlife import Cancelled, Pattern, PatternError, load
from hashlife.analysis import CertificateError, identify, settle, verify


def tiled(pattern, doublings=20, spacing=256):
    for doubling in range(doublings):
        step = spacing << doubling // 2
        pattern |= pattern.shift(step, 0) if doubling % 2 else pattern.shift(0, step)
    return pattern


def shuttle(lengthened):
    """A glider between two pentadecathlons, of period 60 + 120 × lengthened."""
    short = load(HARD["p60glidershuttle"][0])
    far_end = short.crop(24, 0, 20, 20)
    return short - far_end | far_end.shift(15 * lengthened, 15 * lengthened)


FLEET = tiled(load(HARD["7enginecordership"][0]), 18)
LATE_PULSARS = tiled(load("pulsar") | load("diehard").shift(100, 100))


def test_a_ship_of_tens_of_millions_of_cells():
    found = identify(FLEET)
    assert FLEET.population > 4 * 10**7
    assert (found.kind, found.period, found.speed, found.generation) == ("spaceship", 96, "c/12", 0)
    assert FLEET.advance(96) == FLEET.shift(*found.displacement)
    assert (found.apgcode, found.heat, found.population_range) == ("ov_q96", None, None)
    assert "Left out" in str(found) and "heat" in str(found)


def test_the_settlement_of_a_giant_ship():
    settlement = settle(FLEET)
    (ship,), (part,) = settlement.ships, settlement.parts
    assert (settlement.generation, settlement.ash_period, settlement.remains) == (0, 1, "1 ship flying")
    assert (ship.period, ship.position) == (96, FLEET.bounding_box[:2])
    assert part.box_at(960) == FLEET.advance(960).bounding_box
    assert settlement.census is None and not settlement.ash and "the census" in str(settlement)
    twin = pickle.loads(pickle.dumps(settlement))
    assert (twin.ships, twin.certificate) == (settlement.ships, settlement.certificate)


def test_the_first_generation_is_exact():
    settlement = settle(LATE_PULSARS)
    assert (settlement.generation, settlement.ash_period) == (130, 3)
    assert [settle(LATE_PULSARS, limit=limit).proved for limit in (129, 130)] == [False, True]


@pytest.mark.parametrize("giant", [FLEET, LATE_PULSARS])
def test_a_certificate_follows_the_size_of_the_macrocell_file(giant):
    certificate = json.loads(json.dumps(settle(giant).certificate))
    assert certificate["version"] == 3
    assert len(json.dumps(certificate)) < 5 * len(giant.to_text("macrocell"))
    assert verify(certificate, giant).generation == certificate["generation"]


@pytest.mark.parametrize(
    ("giant", "whole", "part"),
    [
        (
            FLEET,
            {},
            {"period": 192, "displacement": [2 * each for each in settle(FLEET).ships[0].displacement]},
        ),
        (FLEET, {}, {"displacement": [8, 0]}),
        (LATE_PULSARS, {}, {"period": 6}),
        (LATE_PULSARS, {"generation": 129}, {}),
        (LATE_PULSARS, {"generation": 131}, {}),
        (LATE_PULSARS, {"generation": 133}, {}),
    ],
)
def test_a_false_certificate_is_rejected(giant, whole, part):
    certificate = settle(giant).certificate
    with pytest.raises(CertificateError, match=r"step [145]"):
        verify(certificate | whole | {"parts": [certificate["parts"][0] | part]})


@pytest.mark.parametrize("hint", [3, 6, 300, 3 * 2**40, 1, 4, 10**9 + 1])
def test_a_hint_is_reduced_or_passed_over(hint):
    found = identify(LATE_PULSARS, period=hint)
    assert (found.kind, found.period, found.generation) == ("oscillator", 3, 130)


def test_a_hint_lifts_the_budget():
    slow = shuttle(10**6)
    assert not settle(slow, effort=0.02).proved
    settlement = settle(slow, period=2 * 120_000_060)
    assert (settlement.generation, settlement.ash_period) == (0, 120_000_060)
    assert verify(settlement.certificate, slow).ash_period == 120_000_060


def test_a_long_period_is_found_without_a_hint():
    assert identify(shuttle(2000), effort=2).period == 240_060


def test_a_hint_keeps_the_census_of_a_small_board():
    board = load("pulsar") | load("block").shift(40, 0) | load("2o$o!").shift(0, 40)
    hinted, plain = settle(board, period=12), settle(board)
    assert (hinted.generation, hinted.census, hinted.certificate) == (1, plain.census, plain.certificate)


def test_a_hint_on_a_large_torus():
    glider = load("glider", "Life:T1000000,999999")
    settlement = settle(glider, period=8 * 10**6 * 999_999)
    assert (settlement.ash_period, settlement.population_range) == (4 * 10**6 * 999_999, None)


@pytest.mark.parametrize("hint", [0, -4, 10**16])
def test_an_absurd_hint_is_refused(hint):
    with pytest.raises(PatternError, match="from 1 to"):
        settle(Pattern(), period=hint)


@pytest.mark.parametrize("analyse", [settle, identify])
def test_progress_rises_and_cancelling_stops(analyse):
    cancel, reached = threading.Event(), []
    with pytest.raises(Cancelled):
        analyse(
            FLEET,
            cancel=cancel,
            progress=lambda at: reached.append(at) or (len(reached) > 12 and cancel.set()),
        )
    assert reached == sorted(reached) and reached[-1] > 0


def test_parts_with_very_many_phases_are_certified_as_one(monkeypatch):
    monkeypatch.setattr("hashlife.analysis._proof.certificate._MANY_CELLS_IN_ALL_PHASES", 1000)
    board = shuttle(1) | load("2o$o!").shift(-40, 0)
    settlement = settle(board)
    statement = verify(settlement.certificate, board)
    assert (len(settlement.parts), statement.ash_parts) == (2, 1)
    assert (statement.generation, statement.ash_period) == (1, 180)


def test_a_hint_is_reduced_whatever_that_costs():
    board = load("acorn").advance(5300)
    ash = settle(board).ash
    found = identify(
        ash | shuttle(3).shift(5000, 0), period=2 * 3 * 5 * 7 * identify(shuttle(3)).period, effort=1e-6
    )
    assert found.period == math.lcm(2, identify(shuttle(3)).period)
