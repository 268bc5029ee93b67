import json
import pickle
import subprocess
import sys
import threading

import naive
import pytest
from hard_cases import HARD
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hashlife import Cancelled, Pattern, PatternError, load
from hashlife._engine import lock
from hashlife._internal import Law, pack, shape_of
from hashlife.analysis import CertificateError, settle, verify
from hashlife.analysis._proof.cycles import find_cycle
from hashlife.analysis._proof.parts import Placed, joint_motion

PUBLISHED = {
    "century": (103, 15), "herschel": (128, 24), "diehard": (130, 0), "b-heptomino": (148, 28),
    "pi-heptomino": (173, 55), "thunderbird": (243, 46), "r-pentomino": (1103, 116),
    "switch-engine": (3911, 842), "acorn": (5206, 633), "rabbits": (17331, 1744), "blom": (23314, 2740),
    "iwona": (28786, 3091), "lidka": (29055, 1625), "edna": (31192, 3600), "52513m": (52513, 5052),
    "die-1120271": (1120271, 0),
}  # fmt: skip


def verified(pattern, **budget):
    settlement = settle(pattern, **budget)
    assert settlement.proved
    statement = verify(json.loads(json.dumps(settlement.certificate)), pattern)
    for fact in ("generation", "population", "ash_period", "separated_from"):
        assert getattr(statement, fact) == getattr(settlement, fact)
    return settlement


def predicted(certificate, generations):
    """The board so long after the settle generation, from the parts alone."""
    cells = set()
    for part in certificate["parts"]:
        laps, rest = divmod(generations, part["period"])
        shape = Pattern.from_text(f"x = 0, y = 0\n{part['rle']}").cells()
        dx, dy = part["displacement"]
        cells |= naive.moved(
            naive.run(shape, rest, certificate["rule"]), part["x"] + laps * dx, part["y"] + laps * dy
        )
    return cells


def assert_sound(cells, rule="B3/S23"):
    settlement = settle(Pattern(cells, rule), limit=400)
    assume(settlement.proved)  # hypothesis fails the test if too few examples get past this
    verify(settlement.certificate)
    board = naive.run(cells, settlement.generation, rule)
    for done in range(0, 400, 57):
        assert board == predicted(settlement.certificate, done)
        board = naive.run(board, 57, rule)


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_lifespans(name):
    settlement = settle(load(name))
    assert (settlement.generation, settlement.population) == PUBLISHED[name]


@pytest.mark.parametrize("name", HARD)
def test_patterns_that_fool_a_guess(name):
    rle, generation, population, ash_period, separated_from = HARD[name]
    settlement = verified(load(rle))
    assert (settlement.generation, settlement.population, settlement.ash_period) == (
        generation,
        population,
        ash_period,
    )
    assert separated_from in (None, settlement.separated_from)


def test_the_r_pentominos_report():
    settlement = verified(load("r-pentomino").shift(-(10**30), 9).replace(generation=500))
    assert settlement.generation == 1603
    assert settlement.census == {
        "xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1,
    }  # fmt: skip
    assert settlement.remains == "ash oscillating with period 2, and 6 ships flying"
    board = settlement.pattern.advance(1103)
    assert settlement.ash.population == 86 and settlement.ash <= board
    for ship in settlement.ships:
        glider = board.crop(*ship.position, 3, 3)
        assert (ship.name, ship.speed, glider.population) == ("glider", "c/4", 5)
        assert glider.advance(4) == glider.shift(*ship.displacement)
    later = board.advance(1001)
    assert sum(later.population_in(*part.box_at(later.generation)) for part in settlement.parts) >= 116


@pytest.mark.parametrize(
    ("name", "remains", "extremes"),
    [
        ("diehard", "empty", (0, 0)),
        ("block", "still ash", (4, 4)),
        ("beacon", "ash oscillating with period 2", (6, 8)),
        ("lwss", "1 ship flying", (9, 12)),
        ("herschel", "still ash, and 2 ships flying", (24, 24)),
    ],
)
def test_what_remains(name, remains, extremes):
    settlement = settle(load(name))
    assert (settlement.remains, settlement.population_range) == (remains, extremes)


def test_the_population_range_of_periods_that_share_factors():
    board = Pattern()
    for number, name in enumerate(
        ["beacon", "pulsar", "pentadecathlon", "figure-eight", "queen-bee-shuttle"]
    ):
        board |= load(name).shift(50 * number, 0)
    counts = board.populations(120)
    assert settle(board).population_range == (min(counts), max(counts))


@settings(max_examples=40)
@given(naive.blobs, st.sampled_from(["B3/S23", "B3/S23", "B36/S23", "B36/S125", "B368/S245"]))
def test_a_proof_about_a_small_board_is_true(cells, rule):
    assert_sound(cells, rule)


aimed_ships = st.tuples(
    st.sampled_from(["glider", "lwss", "mwss"]), st.integers(0, 3), st.integers(-9, 9), st.integers(0, 60)
)


@settings(max_examples=60)
@given(
    st.sampled_from(["block", "blinker", "beehive", "pentadecathlon", "eater"]),
    st.lists(aimed_ships, min_size=1, max_size=2),
)
def test_a_proof_about_ships_aimed_at_ash_is_true(target, ships):
    board = load(target)
    for name, turns, lane, head_start in ships:
        ship = load(name).rotate(turns)
        dx, dy = settle(ship).ships[0].displacement
        board |= ship.advance(head_start % 4).shift(
            -dx * (8 + head_start // 4) + lane * (not dx or bool(dy)),
            -dy * (8 + head_start // 4) + lane * (not dy),
        )
    assert_sound(set(board.cells()))


@pytest.mark.parametrize("lengthened", [0, 1, 34])
def test_a_glider_shuttle_of_any_length_is_one_oscillator(lengthened):
    """Each 15 cells more between the pentadecathlons adds 120 generations, up to period 4,140."""
    shuttle = load(HARD["p60glidershuttle"][0])
    far_end = shuttle.crop(24, 0, 20, 20)
    shuttle = shuttle - far_end | far_end.shift(15 * lengthened, 15 * lengthened)
    leaving = Pattern(naive.GLIDER).rotate(2).shift(-300, -300)
    settlement = verified(shuttle | leaving)
    assert (settlement.generation, settlement.ash_period, len(settlement.ships)) == (
        0,
        60 + 120 * lengthened,
        1,
    )


def test_a_glider_between_very_far_reflectors_runs_out_of_budget():
    shuttle = load(HARD["p60glidershuttle"][0])
    far_end = shuttle.crop(24, 0, 20, 20)
    settlement = settle(shuttle - far_end | far_end.shift(15 * 10**20, 15 * 10**20), effort=0.1)
    assert not settlement.proved
    assert settlement.looked_to > 10**22


def test_a_large_soup_is_ordinary_work():
    soup = Pattern.soup(1024, 1024, 0.35, "large")
    settlement = settle(soup)
    assert sum(settlement.census.values()) > 5000
    counts = soup.advance(settlement.generation).populations(60)
    assert (min(counts), max(counts)) == settlement.population_range


@pytest.mark.parametrize("rule", ["B3/S2-i34q", "B2-a/S12", "B3-q4z/S23"])
def test_rules_with_hensel_letters(rule):
    populations = [verified(Pattern.soup(8, 8, 0.4, seed, rule)).population for seed in "abcd"]
    assert max(populations) > 0


@pytest.mark.parametrize("grid", ["T1,1", "T2,3", "T3,3", "T9,7", "P9,7", "T20,16", "P33,10"])
@pytest.mark.parametrize("seed", "ab")
def test_a_grid_settles_where_its_cycle_begins(grid, seed):
    rule = f"B3/S23:{grid}"
    soup = Pattern.soup(*map(int, grid[1:].split(",")), 0.4, seed, rule)
    first_seen, cells = {}, frozenset(soup.cells())
    while cells not in first_seen:
        first_seen[cells] = len(first_seen)
        cells = frozenset(naive.run(cells, 1, rule))
    settlement = verified(soup)
    assert (settlement.generation, settlement.ash_period) == (
        first_seen[cells],
        len(first_seen) - first_seen[cells],
    )
    assert settlement.census is settlement.ships is None


def test_a_glider_circling_a_torus():
    settlement = verified(Pattern(naive.GLIDER, "B3/S23:T113,64"))
    assert (settlement.generation, settlement.ash_period, settlement.population_range) == (
        0,
        4 * 113 * 64,
        (5, 5),
    )
    assert settle(settlement.pattern, limit=10).proved
    assert "ash" not in settlement.remains + str(verify(settlement.certificate))


def test_without_a_proof_nothing_is_claimed():
    settlement = settle(Pattern.soup(16, 16, 0.5, "bang", "B34/S23"), effort=0.01)
    assert not settlement.proved
    facts = "generation population ash_period separated_from census ships certificate ash parts remains"
    assert [getattr(settlement, fact) for fact in facts.split()] == [None] * 10
    assert str(settlement.looked_to) in str(settlement)
    assert "--effort" in str(settlement) and not any(word in str(settlement) for word in ("never", "growing"))


@pytest.mark.parametrize("budget", [{}, {"effort": 1e9}, {"timeout": 1e6}])
def test_proved_growth_stops_the_search_and_points_to_identify(budget):
    settlement = settle(load("gosper-gun"), **budget)
    assert not settlement.proved and settlement.certificate is None
    assert str(settlement).startswith("Not proved") and "hashlife identify" in str(settlement)
    assert not any(word in str(settlement) for word in ("never", "for ever", "will not", "--effort"))


@pytest.mark.parametrize("effort", [0.004, 0.006])
def test_the_budget_ignores_the_cache_the_memory_limit_and_the_threads(memory_limit, threads, effort):
    def report():
        return str(settle(load("52513m"), effort=effort))

    threads(1)
    reports = [report(), report()]
    lock.empty_cache()
    memory_limit("2M")
    threads(4)
    assert reports == [report()] * 2 and "--effort" in reports[0]


@pytest.mark.parametrize(("limit", "proved"), [(0, False), (1102, False), (1103, True), (10**30, True)])
def test_a_limit_is_the_last_generation_considered(limit, proved):
    assert settle(load("r-pentomino"), limit=limit).proved == proved


def test_a_limit_alone_looks_that_far(monkeypatch):
    monkeypatch.setattr("hashlife.analysis._budget.limits.BASE_WORK", 20_000)
    assert settle(load("lidka")).looked_to < 20_000 == settle(load("lidka"), limit=20_000).looked_to
    monkeypatch.undo()
    assert settle(load("lidka"), limit=30_000).generation == 29_055


@pytest.mark.parametrize("name", ["gosper-gun", "r-pentomino", "queen-bee-shuttle", "die-1120271"])
def test_it_has_looked_to_a_generation_that_was_run(name, monkeypatch):
    advance, run = Pattern._advance, [0]
    monkeypatch.setattr(
        Pattern, "_advance", lambda *args: run.append((later := advance(*args)).generation) or later
    )
    settlement = settle(load(name), limit=10**12)
    assert settlement.looked_to == (settlement.generation if settlement.proved else max(run)) < 10**7


def test_a_huge_board_is_not_listed():
    settlement = settle(load("gosper-gun").advance(10**20), effort=0.02)
    assert not settlement.proved and "too large" in str(settlement)


def test_a_timeout_gives_an_answer_and_cancelling_raises():
    explosion = Pattern.soup(16, 16, 0.5, "bang", "B2/S")
    assert "Time ran out" in str(settle(explosion, timeout=0.05))
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        settle(explosion, cancel=cancel, progress=lambda generation: generation > 100 and cancel.set())


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (lambda r: r.shift(1, 0), "same cells at"),
        (lambda r: r.flip(), "cells differ"),
        (lambda r: r.replace(rule="B36/S23"), "rule"),
        (lambda r: r.replace(generation=1), "generation"),
    ],
)
def test_a_certificate_about_another_pattern_is_rejected(other, cause):
    with pytest.raises(CertificateError, match=cause):
        verify(settle(load("herschel")).certificate, other(load("herschel")))


@pytest.mark.parametrize("rule", ["Life", "Life:T20,20"])
def test_results_can_be_pickled(rule):
    settlement = settle(load("herschel", rule))
    twin, parts = pickle.loads(pickle.dumps((settlement, settlement.parts)))
    assert twin.certificate == settlement.certificate
    assert [part.box_at(999) for part in parts] == [part.box_at(999) for part in settlement.parts]


def test_a_limit_before_the_start_and_a_name_for_a_pattern_are_refused():
    with pytest.raises(PatternError, match="before the pattern's own generation"):
        settle(load("acorn").advance(2000), limit=100)
    with pytest.raises(TypeError, match="load"):
        settle("acorn")


@pytest.mark.parametrize("name", ["7enginecordership", "p60glidershuttle", "queenbeeshuttle"])
def test_a_limit_loses_no_proof_that_is_within_it(name):
    assert settle(load(HARD[name][0]), limit=0).generation == 0


def test_a_limit_stops_short_of_a_far_meeting():
    far = load(HARD["hit-in-4e9"][0])
    assert [settle(far, limit=4000000793 + more).proved for more in (-(10**9), 0, 1)] == [False, False, True]


def test_long_streams_that_fly_apart_in_one_lane():
    stream = Pattern(cell for n in range(1, 1500) for cell in naive.moved(naive.GLIDER, 8 * n, 8 * n))
    assert len(verified(stream | stream.rotate(2)).ships) == 2 * 1499


def test_ash_whose_parts_trade_places_has_a_shorter_period_than_they_do():
    """In this rule a glider runs round a square in 48 generations, and two of them fit on the one track."""
    runner = Pattern(naive.GLIDER, "B2cek3nr4ckt5acejq/S01e2e3ceik4aijnrw5nq6k")
    pair = runner | runner.advance(24)
    assert (verified(runner).ash_period, verified(pair).ash_period) == (48, 24)
    halves = [shape_of(pack(each.cells())) for each in (runner, runner.advance(24))]
    assert joint_motion([Placed(find_cycle(shape, Law.of(pair), 48), x, y) for x, y, shape in halves]) == (
        24,
        0,
        0,
    )


def gun_with(rle, x, y):
    return load("gosper-gun") | load(rle).shift(x, y)


def test_a_gun_that_fires_at_a_far_eater():
    settlement = verified(gun_with("2o$o$b3o$3bo!", 100043, 100030))
    assert (settlement.generation, settlement.ash_period) == (400073, 30)


def test_a_stream_that_brushes_past_a_row_of_blocks():
    gliders = {cell for n in range(300) for cell in naive.moved(naive.GLIDER, -8 * n, -8 * n)}
    blocks = {(26 + 8 * n + x, 20 + 8 * n + y) for n in range(300) for x in (0, 1) for y in (0, 1)}
    settlement = settle(Pattern(gliders | blocks))
    assert (settlement.generation, settlement.census) == (0, {"xq4_153": 300, "xs4_33": 300})
    assert settlement.separated_from > 4 * 2 * 8 * 299


@pytest.mark.parametrize(("spacing", "lane"), [(5, 6), (6, 6), (7, 6), (8, 6), (8, 5), (9, -6), (5, -6)])
def test_the_same_brush_many_times_over_agrees_with_the_checker(spacing, lane):
    gliders = {cell for n in range(5) for cell in naive.moved(naive.GLIDER, -7 * n, -7 * n)}
    block = [(20 + lane + x, 20 + y) for x in (0, 1) for y in (0, 1)]
    verified(
        Pattern(gliders | {cell for n in range(6) for cell in naive.moved(block, spacing * n, spacing * n)})
    )


def test_a_small_tree_of_very_many_tiles_is_not_flattened():
    board = load("block")
    for doubling in range(18):
        board |= board.shift(*((1 << 30 + 4 * doubling, 0) if doubling % 2 else (0, 1 << 30 + 4 * doubling)))
    assert settle(board).generation == 0
    assert "too large" in str(settle(board | Pattern(naive.GLIDER).rotate(2).shift(-9, -9), effort=0.05))


@pytest.mark.parametrize("rule", ["B2/S", "B34/S23"])
def test_the_cost_of_an_explosion_follows_the_effort(rule):
    soup = Pattern.numbered_soup("bang", 0, rule)
    reached = [settle(soup, effort=effort).looked_to for effort in (0.001, 0.03)]
    assert reached[0] < reached[1] and reached[0] <= 1024


def test_a_small_proof_imports_only_what_it_needs():
    code = (
        "import sys, hashlife.cli._main as m; m.exit_status(['settle', 'r-pentomino']); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-P", "-c", code], text=True).splitlines()[-1].split()
    last_names = {name.rpartition(".")[2] for name in modules}
    assert "quick" in last_names
    assert not last_names & {
        "checker",
        "searches",
        "identity",
        "synthesis",
        "tally",
        "hashlib",
        "sortedcontainers",
    }
