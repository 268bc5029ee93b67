"""B0, hexagonal, von Neumann and MAP rules in every way that the engine runs a rule."""

import random

import naive
import pytest

from hashlife import Pattern, _envelope, _grids
from hashlife._engine import jump
from hashlife._internal import advance_counting, run_until_repeat, sectors_of, unpack
from hashlife._stepping import stepper_for

BACKGROUNDS = {"dead": (False, False), "alive": (True, True), "alternating": (True, False)}
COUNTED = ["B2/S34H", "B2o3m/S2-p4H", "B13/S01V", "B03/S23", "B0124/S2358", "B013/S2H", "B02/S1V", "B01/S24V"]


def soup(chance, rule, generation, side=9):
    start = Pattern.soup(side, side, 0.5, str(chance.random()), rule)
    return start.replace(generation=generation)


def check_against_the_naive_stepper(start, generations, chance):
    boards = [set(start.cells())]
    for generation in range(start.generation, start.generation + generations):
        boards.append(naive.run(boards[-1], 1, start.rule, generation))
    assert set(start.advance(generations).cells()) == boards[-1]
    assert start.populations(generations) == list(map(len, boards))
    assert set(start.envelope(generations).cells()) == set().union(*boards)
    pause = chance.randrange(generations)
    assert set(start.advance(pause).advance(generations - pause).cells()) == boards[-1]
    assert set(advance_counting(start, pause)[1].cells()) == boards[pause]


@pytest.mark.parametrize("grid", ["", ":T", ":P"])
@pytest.mark.parametrize("background", BACKGROUNDS)
def test_random_map_rules(each_kernel, background, grid):
    chance = random.Random(background + grid)
    for generation, size in [(0, 512), (1, 512), (10**30 + 1, 128), (2, 32)]:
        rule = naive.random_map_rule(chance, *BACKGROUNDS[background], size, chance.choice([0.2, 0.5]))
        width, height = chance.choice([(1, 5), (3, 2), (33, 9), (12, 65), (31, 32)])
        rule += grid and f"{grid}{width},{height}"
        start = soup(chance, rule, generation, min(width, height, 9) if grid else 9)
        check_against_the_naive_stepper(start, chance.randrange(17, 24), chance)


@pytest.mark.parametrize("rule", COUNTED)
def test_rules_that_count_neighbours(each_kernel, rule):
    chance = random.Random(rule)
    for generation, grid in [(0, ""), (1, ""), (0, ":T33,12"), (1, ":P12,33")]:
        check_against_the_naive_stepper(soup(chance, rule + grid, generation), 19, chance)


def traffic_rule():
    """The background alternates. A lone cell steps east from even generations, and a domino west from odd."""
    north, west, middle, east, south = 128, 32, 16, 8, 2
    fates = [block.bit_count() < 5 for block in range(512)]
    for block in west, middle | north, middle | south:
        fates[block] = False
    for block in middle, east | 64, east | 1:
        fates[511 - block] = True
    return naive.map_rule(fates)


TRAFFIC = traffic_rule()
LONE_CELL, DOMINO = {(0, 0)}, {(0, 30), (0, 31)}


def stepped(pattern, generations):
    return advance_counting(pattern, generations)[1]


@pytest.mark.parametrize("generation", [0, 1])
@pytest.mark.parametrize("generations", [5, 2**10, 10**30, 10**30 + 1, 10**30 + 14])
@pytest.mark.parametrize("grid", ["", ":T75,70", ":T2051,70", f":T{10**9 + 7},{10**9 + 9}"])
def test_long_jumps_keep_the_backgrounds_parity(grid, generation, generations):
    evens = (generations + 1 - generation) // 2
    lone_cell, domino = Pattern(LONE_CELL, TRAFFIC + grid), Pattern(DOMINO, TRAFFIC + grid)
    if len(grid) < 10:  # on a vast torus the two together take too long to repeat
        both = (lone_cell | domino).replace(generation=generation)
        assert both.advance(generations) == lone_cell.shift(evens, 0) | domino.shift(evens - generations, 0)
    assert lone_cell.replace(generation=generation).advance(generations) == lone_cell.shift(evens, 0)


@pytest.mark.parametrize("generation", [0, 1])
@pytest.mark.parametrize("grid", ["T2049,1", "T2049,75", "P2049,75"])
def test_hashlife_takes_turns_with_the_stepper_on_a_grid_of_odd_sides(monkeypatch, grid, generation):
    monkeypatch.setattr(_grids, "_TRIAL_SHARE", 1)
    monkeypatch.setattr(_grids, "_WORK_A_JUMP", 1)
    monkeypatch.setattr(_grids, "_FIRST_TURN", 1)
    cells = {(-1000, 0), (-900, 0)} | (set() if grid.endswith(",1") else naive.moved(DOMINO, 1000, 0))
    start = Pattern(cells, f"{TRAFFIC}:{grid}").replace(generation=generation)
    for generations in 3001, 60_001:
        assert start.advance(generations) == stepped(start, generations)


@pytest.mark.parametrize("generation", [0, 1])
def test_opposed_streams_under_an_alternating_background(each_kernel, generation):
    for lane in 0, 1, 3, 12, 17, 40:
        eastwards = {(-70 * n, 0) for n in range(8)}
        westwards = {(300 + 51 * n, lane + y) for n in range(8) for y in (0, 1)}
        start = Pattern(eastwards | westwards, TRAFFIC).replace(generation=generation)
        jump.use_streams(True)
        try:
            assert start.advance(2053) == stepped(start, 2053)
        finally:
            jump.use_streams(None)


@pytest.mark.parametrize("background", BACKGROUNDS)
def test_threads_and_full_batches_agree_with_the_tile_stepper(each_kernel, threads, background):
    threads(3)
    chance = random.Random(background)
    for size, generations in (512, 64), (128, 37):
        start = soup(chance, naive.random_map_rule(chance, *BACKGROUNDS[background], size), 1, side=300)
        assert start.advance(generations) == stepped(start, generations)


@pytest.mark.parametrize("rule", ["B0124/S02", "B013/S2H", "B2o3m/S2-p4H", TRAFFIC])
def test_tiles_sleep_and_wake_between_odd_and_even_runs(rule):
    start = soup(random.Random(rule), rule + ":P70,40", 1, side=12)
    ((left, top, tiles),) = sectors_of(start)
    stepper, cells, generation = stepper_for(tiles, start.rule, 1), start.cells(), 1
    for generations in 40, 1, 34, 3, 1, 50:
        stepper.run(generations)
        cells, generation = naive.run(cells, generations, start.rule, generation), generation + generations
        assert naive.moved(unpack(stepper.board.cells()), left, top) == cells


def test_a_board_that_stands_for_one_generation_has_not_repeated():
    start = Pattern(LONE_CELL, TRAFFIC + ":T7,5").replace(generation=1)
    assert start.advance(1) == start
    stepper = stepper_for(sectors_of(start)[0][2], start.rule, 1)
    assert run_until_repeat(stepper, 10**6, None, lambda _: True)[1] % 14 == 0


@pytest.mark.parametrize("generation", [0, 1])
def test_a_divided_envelope_keeps_the_backgrounds_parity(generation):
    generations = _envelope._LONGEST_STEPPED + 1001
    evens = (generations + 1 - generation) // 2
    start = Pattern(LONE_CELL | DOMINO, TRAFFIC).replace(generation=generation)
    tracks = {(x, 0) for x in range(evens + 1)}
    tracks |= {(-x, y) for x in range(generations - evens + 1) for _, y in DOMINO}
    assert set(start.envelope(generations).cells()) == tracks
