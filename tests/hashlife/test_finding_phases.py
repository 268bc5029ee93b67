"""`find` with targets that do not repeat."""

import json

import pytest
from naive import run

from hashlife import Pattern, PatternError, load

GUN = load("gosper-gun")


@pytest.mark.parametrize(("name", "period"), [("gosper-gun", 30), ("b-52-bomber", 104), ("simkin-gun", 120)])
def test_a_gun_is_found_once_in_any_phase_without_its_stream(name, period):
    gun, ages = load(name), range(0, 3 * period, period // 4)
    board = Pattern()
    for number, age in enumerate(ages):
        board |= gun.advance(age).rotate(number).shift(1000 * number, 0)
    copies = board.find(gun)
    assert sorted(round(each.bounding_box[0] / 1000) for each in copies) == list(range(len(ages)))
    for each in copies:
        board -= each
    assert board.population == 5 * len(board.find(load("glider")))


def test_a_gun_that_is_given_with_its_stream_is_found_with_it_or_without():
    running = GUN.advance(100)
    assert running.find(running) == [running]
    assert GUN.find(running) == [GUN]
    assert GUN.advance(7).find(GUN, phases=False) == []


def test_a_replacement_is_advanced_as_the_gun_was():
    assert GUN.advance(7).substitute(GUN, load("glider")) == load("glider").advance(7)


def test_ages(cli):
    herschel = load("herschel")
    board = Pattern(run(herschel.cells(), 13)).rotate().shift(5, 9)
    assert [board.find(herschel, ages=ages) for ages in (0, 12, 13, 200)] == [[], [], [board], [board]]
    [copy] = json.loads(cli("find", board.to_text(), "herschel", "--ages", 20, "--json")[1])["copies"]
    assert (copy["phase"], copy["orientation"]) == (13, "turned right")
    assert load("pond").find(load("2o!"), ages=200) == []
    for ages in (-1, 10**9):
        with pytest.raises(PatternError, match="ages"):
            board.find(herschel, ages=ages)
