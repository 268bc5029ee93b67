"""The analysis in B0, hexagonal, von Neumann and MAP rules, against the naive stepper and the checker."""

import pickle
import random
from collections import Counter

import naive
import pytest
from tame_rules import FAMILIES, tame_rule

from hashlife import Pattern, load
from hashlife.analysis import identify, objects, rewind, search, settle, settle_many, verify

EFFORT = 0.01
SHIP = load("3bo$4o!", "B0135/S02345")  # from the 5S project's collection: (2, 2) in 20 generations


def soups(family, count, grid=""):
    """Those that neither die nor explode at once."""
    chance = random.Random(family + grid)
    while count:
        soup = Pattern.soup(7, 7, 0.45, str(chance.random()), tame_rule(chance, family) + grid)
        soup = soup.replace(generation=chance.randrange(4))
        if 0 < soup.advance(48).population < 60:
            count -= 1
            yield soup


def naive_run(pattern, generations):
    return naive.run(pattern.cells(), generations, pattern.rule, pattern.generation)


def check_settlement(soup, found):
    statement = verify(found.certificate, soup)
    for fact in ("generation", "population", "ash_period", "separated_from"):
        assert getattr(statement, fact) == getattr(found, fact)
    if (lifespan := found.generation - soup.generation) < 300:
        assert len(naive_run(soup, lifespan)) == found.population
    assert pickle.loads(pickle.dumps(found)).certificate == found.certificate


def check_objects(soup, found):
    assert settle(soup.advance(1)).census == found.census
    for time in (4000, 4001):
        board = soup.advance(time)
        things = objects(board)
        assert Counter(each.apgcode for each in things) == found.census
        for each in things:
            assert naive_run(each.pattern, each.period) == naive.moved(
                each.pattern.cells(), *each.displacement
            )
        assert rewind(board, 3) == soup.advance(time - 3)


def check_growth(soup, found):
    assert verify(found.certificate, soup).degree == found.growth.degree
    late = found.growth.generation + 2 * found.growth.lap + 1
    assert found.growth.population_at(late) == soup.advance(late - soup.generation).population
    later = identify(soup.advance(1))
    assert (later.kind, later.period, later.growth.rate) == (found.kind, found.period, found.growth.rate)


@pytest.mark.parametrize("family", FAMILIES)
def test_soups_on_the_plane(family):
    proved = 0
    for soup in soups(family, 10):
        if (found := settle(soup, effort=EFFORT)).proved:
            check_settlement(soup, found)
            check_objects(soup, found)
            proved += bool(found.population)
        elif (identity := identify(soup, effort=EFFORT)).growth:
            check_growth(soup, identity)
    assert proved >= 3


@pytest.mark.parametrize("grid", [":T9,8", ":P8,9"])
@pytest.mark.parametrize("family", FAMILIES)
def test_soups_on_a_grid(family, grid):
    results = [(soup, settle(soup, limit=300, effort=EFFORT / 10)) for soup in soups(family, 8, grid)]
    assert sum(found.proved for _, found in results) >= 4
    for soup, found in results:
        if found.proved:
            check_settlement(soup, found)


@pytest.mark.parametrize("phase", range(4))
@pytest.mark.parametrize("hint", [None, 5, 40])
def test_a_ship_on_an_alternating_background_is_one_in_every_phase(phase, hint):
    found = identify(ship := SHIP.advance(phase), period=hint)
    assert (found.kind, found.generation, found.period, found.displacement) == (
        "spaceship",
        phase,
        20,
        (2, 2),
    )
    assert found.apgcode == identify(SHIP).apgcode
    assert verify(found.certificate, ship).ship_parts == 1


def test_cells_that_look_still_have_the_period_of_their_background():
    block = Pattern([(0, 0), (1, 0), (0, 1), (1, 1)], "B0125/S")
    assert naive.run(block.cells(), 1, block.rule) == set(block.cells()) == naive_run(block, 2)
    assert (identify(block).kind, identify(block).period) == ("oscillator", 2)


def test_rewinding_past_generation_0_keeps_the_background():
    earlier = rewind(SHIP, 7)
    assert (earlier.generation, earlier.advance(7)) == (1, SHIP)


def test_hexagonal_objects_that_touch_only_on_the_square_grid_are_two():
    dots = Pattern([(1, 0), (0, 1)], "B3/S0H")
    assert list(settle(dots).census.values()) == [2]


def test_a_search_counts_what_settle_does():
    rule = "B0123457/S01245"
    starts = [Pattern.numbered_soup("a", number, rule) for number in range(6)]
    counted = sum((Counter(each.census) for each in settle_many(starts, workers=1, effort=EFFORT)), Counter())
    assert counted and search("a", 6, rule=rule, workers=1, effort=EFFORT).census == counted
