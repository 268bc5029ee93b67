"""Codes, names and the infobox tell apart just what the rule tells apart."""

import random
from functools import cache

import naive
import pytest
from symmetries import FAMILIES, HEXAGONAL, SQUARE, allowed, at_origin, blob, image, random_rule

from hashlife import Pattern, PatternError, load
from hashlife.analysis import identify, search, settle, verify

EFFORT = 0.01
# Life, but for a block that no small object meets, whose only dead cells are northwest and north
LOPSIDED = naive.map_rule([fate or block == 127 for block, fate in enumerate(naive.fates_of("B3/S23"))])


@cache
def settled_soups(family):
    chance, soups = random.Random(family), []
    for seed in range(60):
        soup = Pattern(blob(chance, 7), random_rule(family, seed)).replace(generation=seed % 2)
        if soup.advance(100).population < 80 and (found := settle(soup, effort=EFFORT)).census:
            soups.append((soup, found))
        if len(soups) == 3:
            return soups
    pytest.fail("too few soups settle")


def ways_of(rule):
    """A rule that heeds few cells may keep ways of both lattices, and then the one with more is used."""
    return max(([way for way in allowed(rule) if way in each] for each in (SQUARE, HEXAGONAL)), key=len)


@pytest.mark.parametrize("family", FAMILIES)
def test_allowed_images_have_one_census_and_each_its_own_proof(family):
    for soup, found in settled_soups(family):
        for way in ways_of(str(soup.rule)):
            other = Pattern(image(soup.cells(), way), soup.rule).replace(generation=soup.generation)
            again = settle(other, effort=5 * EFFORT)
            assert again.census == found.census
            assert verify(again.certificate, other).generation == again.generation


@pytest.mark.parametrize("family", FAMILIES)
def test_a_code_stands_for_just_the_phases_and_allowed_images_of_a_working_object(family):
    codes = sorted({(code, str(soup.rule)) for soup, found in settled_soups(family) for code in found.census})
    for code, rule in sorted(codes, key=lambda each: -len(each[0]))[:4]:
        found = identify(thing := load(code, rule))
        cells, period, beat = thing.cells(), found.period, 1 + thing.rule._alternates
        assert (found.generation, found.apgcode) == (0, code)
        assert naive.run(cells, period, rule) == naive.moved(cells, *found.displacement)
        assert {identify(thing.advance(time)).apgcode for time in (1, 2, 3)} == {code}
        images = {at_origin(image(cells, way)) for way in ways_of(rule)}
        phases = {time: naive.run(cells, time, rule) for time in range(beat, period + 1, beat)}
        assert found.mod == min(time for time in phases if at_origin(phases[time]) in images)
        alike = {at_origin(image(phase, way)) for phase in phases.values() for way in ways_of(rule)}
        for way in {*SQUARE, *HEXAGONAL}:
            other = identify(Pattern(image(cells, way), rule), effort=EFFORT)
            is_same = (other.generation, other.apgcode) == (0, code)
            assert is_same == (at_origin(image(cells, way)) in alike)


def test_an_object_has_lifes_name_in_any_orientation_but_only_if_it_runs_as_in_life():
    gliders = [identify(Pattern(image(naive.GLIDER, way), LOPSIDED)) for way in SQUARE]
    assert {each.name for each in gliders} == {"glider"}
    assert len({each.apgcode for each in gliders}) == 4  # one for each heading
    block = [(0, 0), (1, 0), (0, 1), (1, 1)]
    rules = ["B/S2V", "B0123478/S01234678", "B/S23H"]
    assert [identify(Pattern(block, rule)).name for rule in rules] == ["block", "block", None]


@pytest.mark.parametrize(
    ("rule", "code"),
    [("B2o/S2m34H", "xq4_3oe"), ("B2o/S2m34H", "xp10_9hvlsgozw12w3"), ("B026/S1", "xq4_1012zy42k")],
)
def test_codes_are_those_that_lifelib_gives(rule, code):
    for way in allowed(rule):
        assert identify(Pattern(image(load(code).cells(), way), rule).advance(3)).apgcode == code


def test_a_search_refuses_a_symmetry_that_the_rule_breaks_and_runs_the_soups_that_it_names():
    with pytest.raises(PatternError, match="D8_1"):
        search("a", 1, "D8_1", rule="B2o/S2m34H")
    soup = Pattern.numbered_soup("a", 0, "B2o/S2m34H")
    assert search("a", 1, rule=soup.rule, workers=1).census == settle(soup).census != {}
