import random

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hashlife import Pattern, PatternError, load

SIZES = [1, 2, 3, 63, 64, 65, 113]


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B1357/S02468", "B12345678/S012345678", "B/S"])
def test_all_512_neighbourhoods(each_kernel, rule):
    cells = {(5 * n + bit % 3, n % 37 + bit // 3) for n in range(512) for bit in range(9) if n >> bit & 1}
    assert set(Pattern(cells, rule).advance(1).cells()) == naive.run(cells, 1, rule)


@settings(max_examples=25)
@given(naive.placed_blobs, st.just("B3/S23") | naive.rules, st.lists(st.integers(0, 21), max_size=3))
def test_uneven_jumps_agree_with_the_naive_stepper(each_kernel, cells, rule, jumps):
    pattern = Pattern(cells, rule)
    for jump in jumps:
        pattern, cells = pattern.advance(jump), naive.run(cells, jump, rule)
        assert set(pattern.cells()) == cells
    assert pattern.generation == sum(jumps)


@settings(max_examples=12)
@given(naive.placed_blobs, st.sampled_from(["B2/S", "B1/S1"]), st.integers(30, 70))
def test_growth_at_the_speed_of_light_is_not_clipped(cells, rule, generations):
    assert set(Pattern(cells, rule).advance(generations).cells()) == naive.run(cells, generations, rule)


@pytest.mark.parametrize("corner", [-32, 31, -64, 63, 127])
@pytest.mark.parametrize("power", [4, 5, 6, 7, 10, 40])
def test_light_from_the_very_corner_of_a_tree(corner, power):
    reach = 2**power
    box = Pattern([(corner, corner)], "B1357/S1357").advance(reach).bounding_box
    assert box == (corner - reach, corner - reach, 2 * reach + 1, 2 * reach + 1)


@pytest.mark.parametrize("periods", [1, 2, 1000, 10**30, 2**1000])
def test_the_glider_moves_one_cell_diagonally_every_four_generations(periods):
    assert set(Pattern(naive.GLIDER).advance(4 * periods).cells()) == naive.moved(
        naive.GLIDER, periods, periods
    )


def test_the_r_pentomino_has_116_cells_from_1103_on():
    r = Pattern(naive.R_PENTOMINO)
    assert r.advance(1102).population != 116
    assert {r.advance(n).population for n in [*range(1103, 1200), 10**30, 2**1000]} == {116}
    assert set(r.advance(1103).cells()) == naive.run(naive.R_PENTOMINO, 1103)


@pytest.mark.parametrize("start", [0, 10**18])
def test_the_gosper_gun_gains_five_cells_every_thirty_generations(start):
    gun = load("gosper-gun")
    counts = [gun.advance(start + 30 * window).population for window in range(11)]
    assert counts == list(range(counts[0], counts[0] + 51, 5))


def test_populations_pass_64_bits():
    assert Pattern([(0, 0)], "B12345678/S012345678").advance(10**30).population == (2 * 10**30 + 1) ** 2


def test_thousands_of_rules_do_not_share_results():
    generator = random.Random(1)
    for _ in range(2300):
        rule = naive.spelled(generator.sample(range(1, 9), 4), generator.sample(range(9), 4))
        assert set(Pattern(naive.GLIDER, rule).advance(2).cells()) == naive.run(naive.GLIDER, 2, rule)


@settings(max_examples=20)
@given(st.lists(naive.placed_blobs, max_size=2), st.just("B3/S23") | naive.rules, st.integers(0, 50))
def test_every_generations_population_on_the_plane(each_kernel, blobs, rule, generations):
    cells = set().union(*blobs)
    counts = Pattern(cells, rule).populations(generations)
    assert len(counts) == generations + 1
    for count in counts:
        assert count == len(cells)
        cells = naive.run(cells, 1, rule)


def test_the_two_engines_agree_over_a_long_history():
    acorn = load("acorn")
    counts = acorn.populations(40_000)
    assert [counts[n] for n in range(0, 40_001, 397)] == [
        acorn.advance(n).population for n in range(0, 40_001, 397)
    ]


def test_populations_of_a_board_too_large_for_tiles():
    square = Pattern([(0, 0)], "B12345678/S012345678").advance(10**9)
    assert square.populations(3) == [(2 * (10**9 + n) + 1) ** 2 for n in range(4)]


@pytest.mark.parametrize("kind", "TP")
@pytest.mark.parametrize("width", SIZES)
@settings(max_examples=6)
@given(st.sampled_from(SIZES), st.just("B3/S23") | naive.rules, st.integers(0, 40), st.text("ab", max_size=3))
def test_grids_agree_with_the_naive_stepper(kind, width, height, rule, generations, seed):
    rule = f"{rule}:{kind}{width},{height}"
    soup = Pattern.soup(width, height, 0.35, seed, rule)
    cells, counts = set(soup.cells()), [soup.population]
    for _ in range(generations):
        cells = naive.run(cells, 1, rule)
        counts.append(len(cells))
    assert set(soup.advance(generations).cells()) == cells
    assert soup.populations(generations) == counts


@pytest.mark.parametrize("rule", ["B3/S23:T33,70", "B3/S23:P33,70", "B36/S23:T20,9"])
def test_sleeping_tiles_wake_across_a_grids_edge(each_kernel, rule):
    soup = Pattern.soup(9, 9, 0.5, "edge", rule) | Pattern(naive.moved(naive.GLIDER, 6, 1), rule)
    assert set(soup.advance(700).cells()) == naive.run(soup.cells(), 700, rule)


def test_a_torus_jumps_by_its_cycle():
    glider = Pattern(naive.GLIDER, "B3/S23:T113,64")
    assert glider.advance(4 * 10**30) == glider.shift(10**30, 10**30)


def test_a_vast_torus_wraps():
    edge = 10**18 // 2 - 4
    glider = Pattern(naive.moved(naive.GLIDER, edge, edge), f"B3/S23:T{10**18},{10**18}")
    assert set(glider.advance(40).cells()) == naive.moved(
        naive.GLIDER, edge + 10 - 10**18, edge + 10 - 10**18
    )


@pytest.mark.parametrize(("generations", "cause"), [(-1, "backwards"), (2**5000, "limit")])
def test_impossible_jumps_are_refused(generations, cause):
    with pytest.raises(PatternError, match=cause):
        Pattern(naive.GLIDER).advance(generations)
