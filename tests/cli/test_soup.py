import shlex

import pytest

from hashlife import Pattern, load


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], Pattern.soup(16, 16, 0.5, "a")),
        (["20", "--density", "35%"], Pattern.soup(20, 20, 0.35, "a")),
        (["113x64", "--density", "0.35"], Pattern.soup(113, 64, 0.35, "a")),
        (["--rule", "Life:T30,20"], Pattern.soup(30, 20, 0.5, "a", "Life:T30,20")),
        (["--number", "7"], Pattern.numbered_soup("a", 7)),
        (["--number", "7", "--symmetry", "d4_+2"], Pattern.numbered_soup("a", 7, symmetry="D4_+2")),
        (["--symmetry", "1x256"], Pattern.numbered_soup("a", 0, symmetry="1x256")),
    ],
)
def test_matches_the_library(cli, arguments, expected):
    assert Pattern.from_text(cli("soup", "--seed", "a", *arguments)[1]) == expected


@pytest.mark.parametrize(
    "arguments", [[], ["--number", "3", "--symmetry", "C4_1"], ["9x7", "-d", "12.5%", "--seed", "it's me"]]
)
def test_the_comment_makes_the_same_soup_again(cli, tmp_path, arguments):
    cli("soup", *arguments, "-o", tmp_path / "a.rle")
    soup = load(tmp_path / "a.rle")
    again = shlex.split(soup.comments[0].removeprefix("Made by: hashlife "))
    assert Pattern.from_text(cli(*again)[1]) == soup


def test_with_no_seed_each_soup_differs(cli):
    assert Pattern.from_text(cli("soup")[1]) != Pattern.from_text(cli("soup")[1])


def test_a_seed_stays_in_its_comment(cli):
    seed = "a\nx = 1, y = 1\no!"
    assert Pattern.from_text(cli("soup", "--seed", seed)[1]) == Pattern.soup(seed=seed)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["20", "--number", "1"], "no size and no density"),
        (["--density", "0.5", "--number", "1"], "no size and no density"),
        (["--density", "35"], "0.35 or 35%"),
        (["--symmetry", "D3"], "choose one of C1, 8x32"),
        (["--symmetry", "D8_4", "--rule", "Life:T31"], "32×32 soup does not fit"),
        (["big"], "113x64"),
        (["0"], "at least 1"),
        (["1000000"], "limit"),
        (["20", "--rule", "Life:T10"], "does not fit"),
    ],
)
def test_mistakes(cli, arguments, cause):
    status, output, errors = cli("soup", *arguments)
    assert (status, output) == (2, "")
    assert cause in errors
