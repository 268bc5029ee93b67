import pickle
from itertools import pairwise

import naive
import pytest

from hashlife import Pattern, Rule, load
from hashlife._hensel import arrangements
from hashlife.analysis import identify

FIGURES = "mod volatility strict_volatility temperature rotor stator symmetry box rule_range".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("name", "mod", "symmetry"),
    [("blinker", 1, "D4_+1"), ("toad", 2, "C2_4"), ("clock", 1, "C2_4"), ("Kok's galaxy", 8, "C4_1"),
     ("mold on pentadecathlon", 60, "C1"), ("pinwheel", 1, "C1"), ("block", 1, "D8_4")],
)  # fmt: skip
def test_an_oscillators_figures_are_those_of_its_sets(name, mod, symmetry):
    found = identify(load(name).shift(10**30, -7))
    phases = [set(found.pattern.cells())]
    for _ in range(found.period):
        phases.append(naive.run(phases[-1], 1))
    active, stator = set.union(*phases), set.intersection(*phases)
    lives = [[cell in phase for phase in phases[1:]] for cell in active - stator]
    strict = sum(all(life != life[at:] + life[:at] for at in range(1, found.period)) for life in lives)
    heat = sum(len(one ^ other) for one, other in pairwise(phases)) / found.period
    assert (set(found.rotor.cells()), set(found.stator.cells())) == (active - stator, stator)
    assert (found.volatility, found.strict_volatility) == (len(lives) / len(active), strict / len(active))
    assert found.temperature == pytest.approx(heat / len(active))
    assert (found.mod, found.symmetry, found.box) == (mod, symmetry, Pattern(active).bounding_box)


def transitions(rule):
    return {
        (side, f"{count}{letter}")
        for side, centre in (("B", 0), ("S", 16))
        for count in range(9)
        for letter, alike in arrangements(count).items()
        if rule._table[min(alike) | centre]
    }


@pytest.mark.parametrize(
    "pattern",
    [load("glider"), load("toad").shift(30, -33), load("lwss", "B36/S23"), load("gosper-gun"),
     Pattern([(x, y) for x in range(-4, 4) for y in (-2, 0)], "B3/S23:T8,4"),
     Pattern([(-2, -2), (-1, -2), (-2, -1), (-1, -1)], "B3/S23:P4,4")],
)  # fmt: skip
def test_it_runs_the_same_throughout_its_rule_range_and_nowhere_else(pattern):
    found = identify(pattern)
    least, greatest = map(transitions, found.rule_range)
    board, grid = pattern.advance(120), f":{pattern.rule.grid}" if pattern.rule.grid else ""

    def runs_the_same(chosen):
        rule = "/".join(side + "".join(text for each, text in chosen if each == side) for side in "BS")
        other, own = board.replace(rule=rule + grid), board
        for _ in range(found.period):
            other, own = other.advance(), own.advance()
            if other.cells() != own.cells():
                return False
        return True

    assert runs_the_same(least) and runs_the_same(greatest)
    assert not any(runs_the_same(least - {each}) for each in least)
    assert not any(
        runs_the_same(greatest | {each}) for each in transitions(Rule("B12345678/S012345678")) - greatest
    )


@pytest.mark.parametrize(("name", "size"), [("glider", (3, 3)), ("lwss", (5, 4)), ("hwss", (7, 5))])
def test_a_ships_box_is_its_published_size_at_its_own_corner(name, size):
    for phase in range(7):
        ship = load(name).advance(phase)
        assert identify(ship).box == (*ship.bounding_box[:2], *size)


def test_ships_and_guns():
    glider, gun = identify(load("glider")), identify(load("gosper-gun"))
    assert (glider.mod, glider.volatility, glider.stator, glider.box) == (2, 1, Pattern(), (0, 0, 3, 3))
    assert identify(load("glider", "B3/S23:T8,8")).mod == 2
    assert (gun.mod, gun.box, gun.stator.population) == (30, (0, 0, 36, 9), 4)
    assert set(gun.stator.cells()) < set(load("gosper-gun").cells())


@pytest.mark.parametrize("name", ["r-pentomino", "diehard", "blinker-puffer"])
def test_figures_that_do_not_apply_are_none(name):
    found = identify(load(name))
    assert [getattr(found, figure) for figure in FIGURES] == [None] * len(FIGURES)
    assert "Left out" not in str(found)


def test_a_long_period_leaves_the_figures_out():
    found = identify(load("104P177") | load("centinal").shift(100, 0))
    assert (found.period, found.mod) == (17700, None)
    assert "Left out" in str(found)


def test_a_pickle_holds_nothing_private():
    found = identify(load("blinker"))
    assert found.mod == 1 and b"infobox" not in pickle.dumps(found)
    assert pickle.loads(pickle.dumps(found)).rotor == found.rotor


def test_a_mixture_is_given_its_lifespan():
    report = str(identify(load("r-pentomino").advance(100)))
    assert "1103" in report and "1003" in report and "hashlife settle" in report
