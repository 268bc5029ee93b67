import re

import pytest
from circuits import LIBRARY

from hashlife import PatternError, load
from hashlife._load import builtin_names
from hashlife._names import apgcodes_by_name
from hashlife.analysis import identify, object_name

# name: population, period, displacement
PERIODIC = {
    "block": (4, 1, (0, 0)),
    "tub": (4, 1, (0, 0)),
    "boat": (5, 1, (0, 0)),
    "beehive": (6, 1, (0, 0)),
    "ship": (6, 1, (0, 0)),
    "barge": (6, 1, (0, 0)),
    "loaf": (7, 1, (0, 0)),
    "long-boat": (7, 1, (0, 0)),
    "eater": (7, 1, (0, 0)),
    "pond": (8, 1, (0, 0)),
    "blinker": (3, 2, (0, 0)),
    "toad": (6, 2, (0, 0)),
    "beacon": (6, 2, (0, 0)),
    "clock": (6, 2, (0, 0)),
    "pulsar": (48, 3, (0, 0)),
    "figure-eight": (18, 8, (0, 0)),
    "pentadecathlon": (12, 15, (0, 0)),
    "queen-bee-shuttle": (20, 30, (0, 0)),
    "glider": (5, 4, (1, 1)),
    "lwss": (9, 4, (-2, 0)),
    "mwss": (11, 4, (-2, 0)),
    "hwss": (13, 4, (-2, 0)),
    "loafer": (20, 7, (-1, 0)),
}
# name: lifespan, population then
METHUSELAHS = {
    "century": (103, 15),
    "herschel": (128, 24),
    "diehard": (130, 0),
    "b-heptomino": (148, 28),
    "pi-heptomino": (173, 55),
    "thunderbird": (243, 46),
    "r-pentomino": (1103, 116),
    "switch-engine": (3911, 842),
    "acorn": (5206, 633),
    "rabbits": (17331, 1744),
    "blom": (23314, 2740),
    "iwona": (28786, 3091),
    "lidka": (29055, 1625),
    "edna": (31192, 3600),
    "52513m": (52513, 5052),
    "die-1120271": (1120271, 0),
}
# name: kind, period
GROWING = {
    "gosper-gun": ("gun", 30),
    "blinker-puffer": ("puffer", 8),
    "space-rake": ("rake", 20),
    "block-laying-switch-engine": ("puffer", 288),
    "glider-producing-switch-engine": ("puffer", 384),
    "max": ("spacefiller", 4),
    "p22-gun": ("gun", 22),
    "new-gun": ("gun", 46),
    "ak94-gun": ("gun", 94),
    "b-52-bomber": ("gun", 104),
    "simkin-gun": ("gun", 120),
}


def test_every_pattern_is_tested():
    assert builtin_names() == sorted([*PERIODIC, *METHUSELAHS, *GROWING, *LIBRARY])


@pytest.mark.parametrize("name", builtin_names())
def test_named_and_described(name):
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name)
    assert load(name).name
    assert load(name).comments


@pytest.mark.parametrize("name", PERIODIC)
def test_period_and_displacement(name):
    pattern, (population, period, displacement) = load(name), PERIODIC[name]
    assert pattern.population == population
    repeats = [pattern.advance(step) == pattern.shift(*displacement) for step in range(1, period + 1)]
    assert repeats == [False] * (period - 1) + [True]


@pytest.mark.parametrize("name", METHUSELAHS)
def test_population_on_settling(name):
    pattern, (lifespan, population) = load(name), METHUSELAHS[name]
    assert pattern.advance(lifespan).population == population
    assert f"generation {lifespan:,}" in pattern.comments[0]


def test_the_gun_fires_every_30_generations():
    assert load("gosper-gun").populations(90)[::30] == [36, 41, 46, 51]


@pytest.mark.parametrize("name", GROWING)
def test_what_grows_is_what_its_comment_says(name):
    found = identify(load(name))
    assert (found.kind, found.period) == GROWING[name]
    assert load(name).comments[0].lower().startswith(found.kind)
    assert found.kind != "gun" or f"every {found.period} generations" in load(name).comments[0]


def test_every_name_loads_its_own_object():
    for name, code in apgcodes_by_name().items():
        assert load(name) == load(code) or identify(load(name)).apgcode == code, name


def test_names_are_found_however_they_are_typed(tmp_path, monkeypatch):
    galaxy = load("Kok's galaxy")
    assert galaxy == load("koks-galaxy") == load("KOK’S GALAXY") == galaxy.advance(8) != galaxy.advance(4)
    assert (galaxy.name, object_name(identify(galaxy).apgcode)) == ("Kok's galaxy", "Kok's galaxy")
    assert load("Bi-loaf 1") == load("half-bakery")
    assert object_name("xs14_g88m952z121") == "half-bakery"
    assert str(load("7x9 eater", "B36/S23").rule) == "B36/S23"
    with pytest.raises(PatternError, match='did you mean "Kok\'s galaxy"'):
        load("kok galaxy")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "star").write_text("3o!")
    assert load("star").population == 3
