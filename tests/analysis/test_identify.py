import naive
import pytest
from hard_cases import HARD

from hashlife import Pattern, load
from hashlife.analysis import identify


@pytest.mark.parametrize(
    ("source", "kind", "period", "speed", "name", "extremes", "heat"),
    [
        ("block", "still life", 1, None, "block", (4, 4), 0),
        ("blinker", "oscillator", 2, None, "blinker", (3, 3), 4),
        ("pulsar", "oscillator", 3, None, "pulsar", (48, 72), 128 / 3),
        ("pentadecathlon", "oscillator", 15, None, "pentadecathlon", (12, 40), 22.4),
        ("glider", "spaceship", 4, "c/4", "glider", (5, 5), 4),
        ("lwss", "spaceship", 4, "c/2", "lightweight spaceship", (9, 12), 11),
    ],
)
def test_published_figures(source, kind, period, speed, name, extremes, heat):
    found = identify(load(source))
    assert (found.kind, found.period, found.speed, found.name) == (kind, period, speed, name)
    assert (found.generation, found.population_range, found.heat) == (0, extremes, pytest.approx(heat))


@pytest.mark.parametrize(
    ("name", "period", "speed"), [("sirrobin", 6, "(2,1)c/6"), ("7enginecordership", 96, "c/12")]
)
def test_large_ships(name, period, speed):
    ship = load(HARD[name][0])
    found = identify(ship)
    assert (found.kind, found.period, found.speed) == ("spaceship", period, speed)
    assert ship.advance(period) == ship.shift(*found.displacement)


def test_headings():
    headings = [identify(Pattern(naive.GLIDER).rotate(turns)).heading for turns in range(4)]
    assert headings == ["southeast", "southwest", "northwest", "northeast"]
    assert identify(load(HARD["sirrobin"][0])).heading == "north-northwest"


def test_what_a_pattern_becomes():
    found = identify(load("2o$o!"))
    assert (found.kind, found.generation, found.name) == ("still life", 1, "block")
    assert str(found).startswith("Becomes a still life at generation 1.")
    assert str(identify(load("diehard"))).startswith("Becomes empty at generation 130.")
    assert identify(load(HARD["gun-and-eater"][0])).kind == "oscillator"


@pytest.mark.parametrize("age", [0, 7, 1000])
def test_gospers_gun(age):
    found = identify(load("gosper-gun").advance(age), effort=0.1)
    assert (found.kind, found.period, found.displacement) == ("gun", 30, (0, 0))
    assert "1 glider every 30 generations" in str(found)


def test_a_gun_with_debris_that_must_first_clear():
    found = identify(load("gosper-gun") | load("diehard").shift(0, -30), effort=0.1)
    assert (found.kind, found.period) == ("gun", 30)


@pytest.mark.parametrize("source", ["r-pentomino", "6bo$4bob2o$4bobo$4bo$2bo$obo!"])
def test_a_mixture_or_a_puffer_is_not_identified(source):
    found = identify(load(source), effort=0.05)
    assert (found.kind, found.period, found.displacement, found.apgcode) == (None,) * 4
    assert str(found).startswith("Not identified: ")


def test_on_a_grid():
    assert identify(load("blinker", "B3/S23:P8,8")).heat == 4
    assert identify(Pattern(naive.GLIDER, "B3/S23:T8,8")).period == 32
