"""B0, hexagonal, von Neumann and MAP rules, wherever a file may state a rule, and as Golly opens them."""

import random
import warnings

import naive
import pytest
from golly import needs_bgolly, run_golly

from hashlife import Pattern, Rule, load

CHANCE = random.Random(25)
COUNTED = ["B03/S23", "B01e2-n3aijk/S12-i", "B02a/S3-k8", "B2/S34H", "B013/S2H", "B13/S01V", "B01/S24V"]
MAPS = [
    naive.random_map_rule(CHANCE, empty, full, size)
    for size in (512, 128, 32)
    for empty, full in [(False, True), (True, False), (True, True)]
]
AWKWARD_MAPS = ["MAP+/+/+w==", "MAP/bo2oA", "MAPbo3obo2bo3obo2bo3obobA", f"MAP{'98' * 42}AA==History"]
PLACES = [
    "x = 3, y = 3, rule = %s\nbo$2bo$3o!",
    "rule=%s x=3 y=3\r\nbo$2bo$3o!",
    "x = 3, y = 3, rule = %s bo$2bo$3o!",
    "x = 3, y = 3, rule = %sbo$2bo$3o!",
    "> [code]x = 3, y = 3, rule = %s\n> bo$2bo$3o![/code]",
    "#R%s\nbo$2bo$3o!",
    "#C rule %s\nbo$2bo$3o!",
    "!Rule: %s, found in a soup.\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#R %s\n#P 0 0\n.*.\n..*\n***\n",
    "[M2]\n#R %s\n.*$..*$***$\n4 0 0 0 1\n",
    "5, %s, 1, 1, 4, bo$2bo$3o!",
    "xq4_153/%s",
    "xq4_153 %s",
    '{"rule": "%s", "cells": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]}',
]


@pytest.mark.parametrize("place", PLACES)
def test_a_rule_is_read_wherever_it_is_stated(place):
    for rule in [*COUNTED, "B2o3m/S2-p4H:T20", *MAPS, *AWKWARD_MAPS]:
        with warnings.catch_warnings(action="ignore"):
            pattern = Pattern.from_text(place % rule)
        assert (pattern.rule, pattern.population) == (Rule(rule), 5), rule


def test_a_map_rule_that_is_only_mentioned_gets_a_warning():
    with pytest.warns(UserWarning, match="mentions"):
        assert Pattern.from_text("#C It also works in MAPGVAxSA.\n3o!").rule == Rule("Life")


@pytest.mark.filterwarnings("error")
def test_a_word_that_begins_with_map_is_no_rule():
    assert Pattern.from_text("#C rule mappings\n#C MAPPED in MAPLESOFT2\n3o!").rule == Rule("Life")


@pytest.mark.parametrize("format", ["rle", "macrocell"])
def test_a_saved_file_goes_on_with_the_same_background(format):
    for rule in [*COUNTED, "B2o3m/S2-p4H", *MAPS]:
        odd = Pattern.soup(8, 8, 0.5, "saved", rule).advance(3)
        assert Pattern.from_text(odd.to_text(format)).advance(4) == odd.advance(4), rule


def shape(pattern):
    """The RLE that bgolly saves has no position."""
    return pattern.to_array().tolist()


def in_golly(start, generations, folder, ending="rle", algorithm="QuickLife"):
    start.save(folder / f"start.{ending}")
    end = start.generation + generations
    return load(run_golly(folder / f"start.{ending}", end, folder / f"end.{ending}", algorithm))


@needs_bgolly
@pytest.mark.parametrize("rule", COUNTED + MAPS)
def test_golly_runs_a_saved_file_to_the_same_cells(rule, tmp_path):
    for grid, generation in [("", 0), ("", 7), (":T21,18", 7), (":P21,18", 0), (":P21,18", 7)]:
        start = Pattern.soup(16, 16, 0.5, "golly", rule + grid).replace(generation=generation)
        theirs, ours = in_golly(start, 21, tmp_path), start.advance(21)
        assert (theirs.rule, shape(theirs)) == (ours.rule, shape(ours))


@needs_bgolly
@pytest.mark.parametrize("rule", ["B02a/S3-k8", "B2/S34H:T21,18", "B13/S01V:P21,18", MAPS[3]])
def test_golly_runs_a_saved_macrocell_file_to_the_same_cells(rule, tmp_path):
    start = Pattern.soup(16, 16, 0.5, "golly", rule).replace(generation=7)
    assert in_golly(start, 21, tmp_path, "mc", "HashLife") == start.advance(21)


@needs_bgolly
@pytest.mark.parametrize("rule", ["B2o3m/S2-p4H", "B02m3p4o/S2p3-o4-oH"])
def test_hexagonal_letters_agree_with_their_map_form_in_golly(rule, tmp_path):
    start = Pattern.soup(16, 16, 0.5, "golly", rule)
    theirs = in_golly(start.replace(rule=naive.map_rule(naive.fates_of(rule))), 21, tmp_path)
    assert shape(theirs) == shape(start.advance(21))
