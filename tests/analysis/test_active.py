import json

import pytest
from circuits import images
from naive import run

from hashlife import Pattern, load
from hashlife.analysis import objects

SHAPES = {
    "Herschel": load("herschel"),
    "B-heptomino": load("b-heptomino"),
    "R-pentomino": load("r-pentomino"),
    "pi-heptomino": load("pi-heptomino"),
    "century": load("century"),
    "queen bee": load("queen-bee-shuttle").crop(4, 0, 8, 7),
    "T-tetromino": load("3o$bo!"),
    "row of seven": load("7o!"),
}


def names(board):
    return [each.active for each in objects(board)]


@pytest.mark.parametrize("name", SHAPES)
def test_each_has_its_name_and_age_in_any_orientation(name):
    for number, image in enumerate(images(SHAPES[name])):
        assert names(Pattern(run(image.cells(), number % 5))) == [(name, number % 5)]


def test_the_least_age_wins_and_twenty_is_the_greatest():
    assert set(names(load("b-heptomino").advance(20))) == {None, ("Herschel", 0)}
    assert names(load("herschel").advance(20)) == [("Herschel", 20)]
    assert ("Herschel", 21) not in names(load("herschel").advance(21))


def test_a_name_holds_across_a_toruss_edge_and_only_where_it_runs_as_in_life():
    assert names(load("herschel", "B3/S23:T40,40").advance(9).shift(19, 19)) == [("Herschel", 9)]
    assert names(load("r-pentomino", "B38/S23")) == [("R-pentomino", 0)]
    assert names(load("herschel", "B3/S234")) == [None]


def test_the_census_names_them_and_still_counts_them_as_reacting(cli):
    board = (load("herschel").advance(9) | load("acorn").shift(100, 0)).to_text()
    for options in ([], ["--each"], ["--csv"]):
        output = cli("census", board, *options)[1]
        assert "Herschel, 9 generations old" in output and "still reacting" in output
    found = json.loads(cli("census", board, "--json")[1])
    assert (found["reacting"], found["active"]) == (2, [{"name": "Herschel", "age": 9, "count": 1}])
