import naive
import pytest
from hard_cases import HARD

from hashlife import Pattern, load
from hashlife.analysis import identify, verify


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
    dead = identify(load("diehard"))
    assert (dead.kind, dead.generation) == ("empty", 130)
    assert identify(load(HARD["gun-and-eater"][0])).kind == "oscillator"


def test_a_mixture_has_no_kind_but_keeps_what_was_proved():
    found = identify(load("r-pentomino"))
    assert (found.kind, found.period, found.displacement, found.apgcode) == (None,) * 4
    assert found.generation == verify(found.certificate, found.pattern).generation == 1103
    assert "1103" in str(found) and not any(
        words in str(found).lower() for words in ("effort", "not identified")
    )


def test_effort_is_suggested_where_it_ran_out():
    assert "--effort" in str(identify(load("die-1120271"), effort=0.001))


@pytest.mark.parametrize("name", ["block", "pulsar", "lwss", "diehard"])
def test_every_kind_has_a_certificate(name):
    found = identify(load(name))
    assert verify(found.certificate, load(name)).generation == found.generation


def test_on_a_grid():
    assert identify(load("blinker", "B3/S23:P8,8")).heat == 4
    assert identify(Pattern(naive.GLIDER, "B3/S23:T8,8")).period == 32
