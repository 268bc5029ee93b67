"""Hashlife on tori and bounded planes, against the naive stepper and the tile stepper."""

import threading

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hashlife import Cancelled, Pattern, _grids, load
from hashlife._engine import lock
from hashlife._engine.jump import Allowance
from hashlife._internal import Ledger, advance_counting, without_grid
from hashlife.analysis import settle

GLIDERS = [{(sx * x, sy * y) for x, y in naive.GLIDER} for sx in (1, -1) for sy in (1, -1)]
RULES = st.sampled_from(["B3/S23", "B36/S23", "B3/S2-i34q"])


def jumped(pattern, generations):
    """By hashlife alone."""
    grid, tree = pattern.rule.grid, pattern._tree
    while generations:
        span = min(generations, grid.width, grid.height) if grid.wraps else generations
        tree = _grids.jump_on_grid(tree, pattern.rule, 0, span, None, Allowance())
        generations -= span
    return pattern._with(tree)


def stepped(pattern, generations):
    """By the tile stepper alone."""
    return advance_counting(pattern, generations)[1]


@st.composite
def scattered(draw, sides):
    """Gliders and blobs in the corners, along the edges and in the middle of a grid."""
    rule = f"{draw(RULES)}:{draw(st.sampled_from('TP'))}{draw(sides)},{draw(sides)}"
    left, top, width, height = Pattern([], rule).rule.grid.box
    cells = set()
    for blob in draw(st.lists(st.sampled_from(GLIDERS) | naive.blobs, min_size=1, max_size=4)):
        x, y = (
            draw(st.sampled_from([0, side // 3, side - 8])) + draw(st.integers(-4, 4))
            for side in (width, height)
        )
        cells |= {(left + (x + dx) % width, top + (y + dy) % height) for dx, dy in blob}
    return Pattern(cells, rule)


@pytest.mark.parametrize("kind", "TP")
@settings(max_examples=5)
@given(
    *[st.sampled_from([1, 2, 3, 31, 32, 33, 64, 65])] * 2, st.just("B3/S23") | naive.rules, st.integers(1, 37)
)
def test_jumps_agree_with_the_naive_stepper(each_kernel, kind, width, height, rule, generations):
    rule = f"{rule}:{kind}{width},{height}"
    soup = Pattern.soup(width, height, 0.35, "jump", rule)
    assert set(jumped(soup, generations).cells()) == naive.run(soup.cells(), generations, rule)


@settings(max_examples=40)
@given(scattered(st.integers(20, 700)), st.integers(1, 5000))
def test_jumps_agree_with_the_tile_stepper(pattern, generations):
    assert jumped(pattern, generations) == stepped(pattern, generations)


@settings(max_examples=25)
@given(scattered(st.sampled_from([2048, 2050, 3001, 40_000])), st.integers(50_000, 120_000))
def test_the_engines_in_turn_agree_with_the_tile_stepper(pattern, generations):
    with pytest.MonkeyPatch.context() as patch:  # so that hashlife has turns in so short a run
        patch.setattr(_grids, "_TRIAL_SHARE", 1)
        patch.setattr(_grids, "_WORK_A_JUMP", 20)
        assert pattern.advance(generations) == stepped(pattern, generations)


@pytest.mark.parametrize("grid", ["P200,150", "T200,150"])
def test_collecting_in_mid_jump_changes_nothing(memory_limit, grid):
    soup = Pattern.soup(200, 150, 0.4, "collected", f"B3/S23:{grid}")
    lock.empty_cache()
    memory_limit("1M")
    assert jumped(soup, 2047) == stepped(soup, 2047)


def test_results_within_a_wall_are_not_taken_for_the_planes():
    for rule in ["B3/S23:P40,40", "B3/S23", "B3/S23:P41,40", "B3/S23:P40,40"]:
        start = Pattern(naive.R_PENTOMINO, rule)
        later = jumped(start, 256) if start.rule.grid else start.advance(256)
        assert set(later.cells()) == naive.run(naive.R_PENTOMINO, 256, rule)


@pytest.mark.parametrize("side", [10**6, 10**18])
def test_a_glider_crosses_a_huge_plane_and_dies_as_it_does_on_a_small_one(side):
    glider, way = Pattern(naive.GLIDER, f"B3/S23:P{side},{side}"), side // 2 - 10
    later, _ = Ledger().jump(glider, 4 * way, 10**6)
    assert set(later.cells()) == naive.moved(naive.GLIDER, way, way)
    wreck = naive.run(naive.GLIDER, 100, "B3/S23:P20,20")
    assert set(glider.advance(10**300).cells()) == naive.moved(wreck, way, way)


@pytest.mark.parametrize("sides", ["1000000,999999", "30000,29999", f"{10**18},70000", "1000000000,64"])
@pytest.mark.parametrize(("name", "period", "dx", "dy"), [("glider", 4, 1, 1), ("lwss", 4, -2, 0)])
def test_a_ship_goes_round_a_huge_torus(sides, name, period, dx, dy):
    ship = load(name, f"B3/S23:T{sides}")
    assert ship.advance(period) == ship.shift(dx, dy)
    later, _ = Ledger().jump(ship, period * 10**30 + 3, 10**7)
    assert later == ship.shift(dx * 10**30, dy * 10**30).advance(3)


def test_a_glider_comes_round_a_huge_torus_to_hit_what_was_behind_it():
    side, block = 10**9, {(-20, -20), (-19, -20), (-20, -19), (-19, -19)}
    start = Pattern(naive.GLIDER | block, f"B3/S23:T{side},{side}")
    expected = naive.run(naive.moved(naive.GLIDER, -40, -40) | block, 400)
    assert expected != naive.moved(naive.GLIDER, 60, 60) | block
    assert set(start.advance(4 * (side - 40) + 400).cells()) == expected


def test_a_board_too_large_for_tiles_goes_on_jumping():
    gun = load("gosper-gun", f"B3/S23:P{10**15},{10**15}")
    later = gun.advance(10**12).advance(31)
    assert later._tree == gun.replace(rule=without_grid(gun.rule)).advance(10**12 + 31)._tree


def test_progress_rises_and_cancel_is_heeded():
    seen, cancel = [], threading.Event()

    def watch(fraction):
        seen.append(fraction)
        if fraction > 0.001:
            cancel.set()

    with pytest.raises(Cancelled):
        load("r-pentomino", "B3/S23:T1000000,999999").advance(10**10, progress=watch, cancel=cancel)
    assert seen == sorted(seen) and seen[-1] < 0.5


@pytest.mark.parametrize("side", [3000, 10**9])
def test_a_glider_settles_on_a_huge_plane_when_it_crashes(side):
    small = settle(Pattern(naive.GLIDER, "B3/S23:P20,20"))
    huge = settle(Pattern(naive.GLIDER, f"B3/S23:P{side},{side}"))
    assert (huge.generation, huge.ash_period) == (small.generation + 2 * (side - 20), 1)


def test_the_r_pentomino_settles_on_a_huge_plane_when_its_last_glider_crashes():
    start = Pattern(naive.R_PENTOMINO, "B3/S23:P2400,2400")
    boards = [set(stepped(start, settle(start).generation + n).cells()) for n in (-1, 0, 1, 2)]
    assert boards[0] != boards[2] and boards[1] == boards[3]
    huge = settle(Pattern(naive.R_PENTOMINO, f"B3/S23:P{10**9},{10**9}"))
    assert huge.generation == settle(start).generation + 2 * (10**9 - 2400)
    assert (huge.ash_period, huge.population) == (2, len(boards[1]))
    assert not settle(huge.pattern, limit=huge.generation - 1).proved
