"""Drawings with other symbols, headers that run into their data, and other things that people type."""

import pytest
from naive import GLIDER
from samples import read_with_warnings

from hashlife import Pattern, PatternError

ROW = {(x, 0) for x in range(7)}


@pytest.mark.parametrize("symbol", "#Xx")
@pytest.mark.parametrize("around", ["{}", "!Name: a\n{}\n", "Look at this.\n\n{}\n\nBye", "# A title\n{}\n"])
def test_every_small_drawing_with_another_symbol(symbol, around):
    for bits in range(1, 512):
        cells = {(x, y) for x in range(3) for y in range(3) if bits >> (3 * y + x) & 1}
        rows = ("".join(symbol if (x, y) in cells else "." for x in range(3)) for y in range(3))
        assert set(Pattern.from_text(around.format("\n".join(rows))).cells()) == cells


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (". # .\n. . #\n# # #", GLIDER),
        (".#\n..#\n###", GLIDER),
        ("#######", ROW),
        ("XXXXXXX", ROW),
        ("*******\n\nSeven cells.", ROW),
        ("#######\n\nSeven cells.", ROW),
        ("#####\n# A banner\n#####\n#\n#\nbo$2bo$3o!", GLIDER),
        ("#\n#\n\n.O.\n..O\nOOO\n#\n#\n", GLIDER),
    ],
)
def test_drawings_and_comments(text, cells):
    assert set(Pattern.from_text(text).cells()) == cells


@pytest.mark.parametrize("text", [".#.\n#?#\n###", ".#.\n.?#\n###", ".X.\n..X\nX?X", ".#.\n..#\nX##", "#\n"])
def test_a_damaged_drawing_is_refused(text):
    with pytest.raises(PatternError, match="line"):
        Pattern.from_text(text)


@pytest.mark.parametrize(
    "rule", ["B3/S23", "B36/S23", "B3/S238", "B2/S", "B3/S2-i34q", "HighLife", "23/3", ""]
)
def test_a_header_joined_to_its_data_is_read_rightly_or_not_in_silence(rule):
    silent = 0
    for seed in range(40):
        soup = Pattern.soup(9, 5, seed=str(seed), rule=rule or "Life")
        soup = soup.shift(-soup.bounding_box[0], -soup.bounding_box[1])
        body = soup.to_text().partition("\n")[2]
        header = "x = {}, y = {}".format(*soup.bounding_box[2:]) + (rule and f", rule = {rule}")
        try:
            pattern, warnings = read_with_warnings(header + body)
        except PatternError as error:
            assert "line break" in str(error)
        else:
            assert pattern == soup or (warnings and rule == "B3/S238")
            silent += not warnings
    assert silent > 5


@pytest.mark.parametrize("generation", ["5.0", "5", '"5"', "0.5e1"])
def test_a_generation_in_json(generation):
    assert Pattern.from_text(f'{{"generation": {generation}, "cells": [[5, 6]]}}').generation == 5


@pytest.mark.parametrize("generation", ["5.5", "-1", "true"])
def test_a_bad_generation_in_json(generation):
    with pytest.raises(PatternError, match="generation"):
        Pattern.from_text(f'{{"generation": {generation}, "cells": [[5, 6]]}}')
