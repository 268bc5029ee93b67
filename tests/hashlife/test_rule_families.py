"""B0, hexagonal, von Neumann and MAP rules in every way that the engine runs a rule."""

import random

import naive
import pytest

from hashlife import Pattern
from hashlife._internal import advance_counting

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
