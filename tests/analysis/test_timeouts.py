"""A timeout covers the figures too. The tests move the clock, so any machine will do."""

import json
import time

import pytest
from growers import BLOCK_LAYER

from hashlife import load
from hashlife.analysis import identify, settle, verify
from hashlife.analysis._results import identity, settlement

SHUTTLES = load("queen-bee-shuttle") | load("pentadecathlon").shift(0, 30)


@pytest.fixture
def slow_clock(monkeypatch):
    """Starts a clock on which each reading takes a second."""

    def start():
        readings = iter(range(int(time.monotonic()) + 1, 10**18))
        monkeypatch.setattr("time.monotonic", lambda: next(readings))

    return start


@pytest.fixture
def late_proofs(monkeypatch, slow_clock):
    """Each proof comes with half a second to spare, on a slow clock."""
    search, usual = settlement.find_outcome, time.monotonic

    def find_outcome(*arguments):
        monkeypatch.setattr("time.monotonic", usual)
        outcome = search(*arguments)
        slow_clock()
        return outcome._replace(seconds_left=0.5)

    for module in (identity, settlement):
        monkeypatch.setattr(module, "find_outcome", find_outcome)


def test_figures_that_miss_the_timeout_are_left_out_and_named(late_proofs):
    found = identify(SHUTTLES, timeout=600)
    assert (found.kind, found.period, found.heat, found.apgcode, found.box) == (
        "oscillator",
        30,
        None,
        None,
        None,
    )
    assert all(words in str(found) for words in ("time ran out", "heat", "apgcode", "infobox"))
    assert verify(found.certificate, SHUTTLES).ash_period == 30


def test_a_proof_of_growth_outlives_the_timeout(late_proofs):
    found = identify(BLOCK_LAYER, timeout=600)
    assert found.kind is None and "time ran out" in str(found)
    assert verify(found.certificate, BLOCK_LAYER).degree == 1


@pytest.mark.parametrize("more", [[], ["glider", "--workers", "1"]])
def test_json_and_batches_name_what_was_left_out(late_proofs, cli, more):
    status, output, errors = cli("settle", "lwss", *more, "--json", "--timeout", 600)
    row = json.loads(output.splitlines()[0])
    assert (status, row["generation"], row["ships"], row["remains"]) == (0, 0, None, "ships flying")
    assert "time ran out" in errors and "the ships" in errors


def test_time_between_the_readings_of_figures_does_not_count(monkeypatch):
    found, usual = identify(SHUTTLES, timeout=600), time.monotonic
    monkeypatch.setattr("time.monotonic", lambda: usual() + 10**6)
    assert found.box == SHUTTLES.envelope(30).bounding_box


def test_a_synthesis_has_one_timeout_for_the_whole_sheet(cli, slow_clock):
    pond = load("bo$2bo5bo$3o3b2o$7b2o!")
    sheet, outcomes = pond | pond.shift(40, 0) | pond.shift(80, 0), set()
    slow_clock()
    for seconds in (5, 200, 10**9):
        status, output, errors = cli("synthesis", sheet.to_text(), "--json", "--timeout", seconds)
        known = sum(json.loads(line)["makes"] is not None for line in output.splitlines())
        assert (status == 0) == (known == 3) == ("time ran out" not in errors)
        outcomes.add(known)
    assert {0, 3} <= outcomes


def test_far_copies_have_their_infobox_without_a_walk_down_to_each():
    board = load("block")
    for doubling in range(12):
        board |= board.shift(*((1 << 3000 + doubling, 0) if doubling % 2 else (0, 1 << 3000 + doubling)))
    found = identify(board, timeout=600)
    assert found.rule_range == identify(load("block")).rule_range and len(str(found)) < 400


def test_a_timeout_is_for_each_pattern(slow_clock):
    slow_clock()
    assert all(settle(load("glider"), timeout=50).proved for _ in range(100))
