import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hashlife import Pattern, load
from hashlife._names import common_names
from hashlife.analysis import identify, object_name, settle

CODES = [code for code in common_names() if code.startswith("x")]  # a growth code holds no cells


@pytest.mark.parametrize(
    ("rle", "census"),
    [
        ("2ob2o$2ob2o!", {"xs4_33": 2}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {"xp2_7": 4}),
        ("2o$2o$2b2o$2b2o!", {"xp2_318c": 1}),
        ("2o$o2bo$2b2o!", {"xs6_39c": 1}),
        ("o2bo$4o2$2o$2o!", {"xs10_32qr": 1}),
        ("xq4_6frcxcrf6", {"xq4_6frc": 2}),
    ],
)
def test_parts_are_counted_as_the_pieces_that_evolve_alone(rle, census):
    assert settle(load(rle)).census == census


@pytest.mark.parametrize(
    ("rle", "pieces"),
    [
        ("6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!", 5),
        ("8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!", 4),
    ],
)
def test_still_lifes_that_cannot_be_cut_in_two(rle, pieces):
    still_life = load(rle)
    assert still_life.advance(1) == still_life
    assert sum(settle(still_life).census.values()) == pieces


def test_a_boat_a_knights_move_from_a_beehive_is_not_a_glider():
    assert settle(load("bo$obo$obo$bo2$2bo$bobo$2b2o!")).census == {"xs5_253": 1, "xs6_696": 1}


def test_a_soup_in_which_apgsearch_takes_a_boat_for_a_glider():
    soup = load(
        "bob4o2b4obo$bob2ob3ob3ob2o$b2obob4o2bo$2o2b2obob2ob3o$5bob2o2b4o$b2o2bobob2o3b2o$o10bo2b2o$"
        "obo4bob2ob2o$b2ob2ob2obo$bo3b2o4b3o$b2ob4o2b3o2bo$obo2b3o3b2o$o3b4o2b5o$2obob2ob2ob2obo$"
        "bobo2bob3ob2o$5o2b3o2bo2bo!"
    )
    settlement = settle(soup)
    assert (settlement.generation, settlement.ships, settlement.census["xs5_253"]) == (78, (), 2)
    assert set(settlement.ash.cells()) == naive.run(soup.cells(), 78) == naive.run(soup.cells(), 178)


def test_a_glider_that_hits_after_a_long_flat_population_is_not_counted():
    soup = load(
        "bo4b8obo$11b3o$b2o2b2obo5bo$2o2b2o3b3o3bo$2obob2ob3o2b3o$5o2b2ob2obobo$b2o3b10o$2obo3bo3b4o$"
        "2o4bo3b2ob2o$3obobo3b6o$bo2b7o3bo$3obobo3bo$5b3o3b4o$2ob4o2b4o2bo$bob2o2b2o2b2o2bo$2b2o3bo4bobo!"
    )
    settlement, much_later = settle(soup), soup.advance(10**6)
    assert settlement.generation == 3127
    assert (much_later - settlement.ash.advance(1)).population == 5 * settlement.census["xq4_153"]


def test_names_have_canonical_codes():
    assert len(CODES) >= 742
    assert [code for code in sorted(CODES)[::8] if identify(load(code)).apgcode != code] == []
    assert (object_name("xs4_33"), object_name("xs0_0")) == ("block", None)


@given(st.sampled_from(sorted(CODES)), st.integers(0, 3), st.booleans(), st.integers(0, 9))
def test_a_code_ignores_orientation_and_phase(code, turns, flipped, generations):
    pattern = load(code).rotate(turns).advance(generations)
    assert identify(pattern.flip() if flipped else pattern).apgcode == code


@pytest.mark.parametrize(
    ("gap", "blanks"), [(2, "w"), (3, "x"), (9, "y5"), (39, "yz"), (40, "yz0"), (43, "yzy0"), (80, "yzyzw")]
)
def test_runs_of_blank_columns(gap, blanks):
    assert identify(load("block") | load("block").shift(2 + gap, 0)).apgcode == f"xs8_33{blanks}33"


def test_an_object_too_large_for_a_code():
    blocks = Pattern(
        (3 * i + x, 3 * j + y) for i in range(40) for j in range(40) for x in (0, 1) for y in (0, 1)
    )
    assert identify(blocks).apgcode == "ov_s6400"
    assert settle(blocks).census == {"xs4_33": 1600}
