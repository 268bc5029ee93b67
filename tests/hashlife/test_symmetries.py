"""A pattern is turned or mirrored only in ways that commute with its rule."""

import random
from itertools import product

import naive
import pytest
from symmetries import FAMILIES, HEXAGONAL, SQUARE, allowed, blob, image, random_rule

from hashlife import Pattern, PatternError, Rule
from hashlife._boards import rule_range
from hashlife._frames import Frame
from hashlife._orientations import turned
from hashlife._symmetries import Orientation, orientations_of

EVERY_WAY = sorted({*SQUARE, *HEXAGONAL})
rules = pytest.mark.parametrize("rule", [random_rule(family, 0) for family in FAMILIES], ids=FAMILIES)


@rules
def test_a_rule_allows_just_the_orientations_that_commute_with_a_step(rule):
    assert sorted(orientations_of(Rule(rule)).values()) == allowed(rule)


@rules
def test_canonical_forms_and_frames_join_just_the_allowed_images(rule):
    cells = blob(random.Random(1), 8)
    pattern = Pattern(cells, rule)
    for way in EVERY_WAY:
        other = Pattern(naive.moved(image(cells, way), 70, -9), rule)
        assert (other.canonical() == pattern.canonical()) == (way in allowed(rule))
        for may_shear in False, True:
            frame = Frame.of(other, may_shear)
            is_same = frame.pattern(other) == Frame.of(pattern, may_shear).pattern(pattern)
            assert is_same == (way in allowed(rule) and (may_shear or way in SQUARE))
            assert frame.inverse.pattern(frame.pattern(other)) == other
            assert set(frame.pattern(other).cells()) == {frame.cell(*cell) for cell in other.cells()}


@rules
@pytest.mark.parametrize("grid", ["T9,14", "P14,9", "T9,9"])
def test_a_canonical_form_on_a_grid_has_the_same_future(rule, grid):
    pattern = Pattern(naive.moved(blob(random.Random(2), 9) | {(8, 8)}, -4, -4), f"{rule}:{grid}")
    if grid == "P14,9":
        pattern |= Pattern([(-7, 0), (6, 1)], pattern.rule)  # so that no shift brings it nearer an edge
    assert pattern.canonical().populations(9) == pattern.populations(9)
    if (0, 1, 1, 0) in allowed(rule):
        assert pattern.rotate().flip().canonical() == pattern.canonical()


def test_a_vast_pattern_is_sheared_square_by_square():
    cells = blob(random.Random(3)) | {(10**30, -7), (-300, 10**20), (200, 131)}
    for way in HEXAGONAL:
        assert turned(Pattern(cells)._tree, Orientation(*way)) == Pattern(image(cells, way))._tree
    fractal = Pattern([(0, 0)], "B135/S135H").advance(2**20 - 1)
    assert fractal.population > 10**9 and fractal.symmetry == "D12"


@pytest.mark.parametrize(
    ("name", "ways", "centre"),
    [
        ("C1", [], (0, 0)), ("C2_1", [(-1, 0, 0, -1)], (0, 0)), ("C2_4", [(-1, 0, 0, -1)], (1, 0)),
        ("C3_1", [(0, -1, 1, -1)], (0, 0)), ("C3_3", [(0, -1, 1, -1)], (1, 0)),
        ("C6", [(1, -1, 1, 0)], (0, 0)),
        ("D2_xo", [(0, 1, 1, 0)], (0, 0)), ("D2_x", [(0, -1, -1, 0)], (0, 0)),
        ("D4_x1", [(0, 1, 1, 0), (0, -1, -1, 0)], (0, 0)), ("D12", [(0, 1, 1, 0), (1, -1, 1, 0)], (0, 0)),
        ("D6_1o", [(0, 1, 1, 0), (0, -1, 1, -1)], (0, 0)), ("D6_1", [(0, -1, -1, 0), (0, -1, 1, -1)], (0, 0)),
    ],
)  # fmt: skip
def test_a_hexagonal_symmetry_has_one_name_however_it_lies(name, ways, centre):
    cells = {(9, 2), (11, 3), (20, 7), (5, 18)}
    for way in 6 * ways:
        cells |= naive.moved(image(cells, way), *centre)
    assert {Pattern(image(cells, way), "B2/S34H").symmetry for way in HEXAGONAL} == {name}


def test_symmetry_names_only_what_the_rule_keeps():
    block = list(product((0, 1), repeat=2))
    families = ["no symmetry", "quarter turn", "mirror", "diagonal", "hexagonal", "von Neumann"]
    names = [Pattern(block, random_rule(family, 0)).symmetry for family in families]
    assert names == ["C1", "C4_4", "D2_+2", "D2_x", "D4_x4", "D8_4"]


@rules
def test_only_allowed_images_are_found_and_replaced(rule):
    chance = random.Random(4)
    old, new = blob(chance, 7), blob(chance)
    places = {way: (40 * number, 3) for number, way in enumerate(EVERY_WAY)}

    def laid(cells, ways):
        return Pattern(set().union(*(naive.moved(image(cells, way), *places[way]) for way in ways)), rule)

    board, kept = laid(old, EVERY_WAY), laid(old, set(EVERY_WAY) - set(allowed(rule)))
    found = board.find(Pattern(old, rule), phases=False)
    assert set(found) == {laid(old, [way]) for way in allowed(rule)}
    assert board.substitute(Pattern(old), Pattern(new), phases=False) == kept | laid(new, allowed(rule))


def test_only_the_rules_neighbours_touch_a_copy():
    def copies(rule, other):
        return len(Pattern([(0, 0), other], rule).find(Pattern([(0, 0)])))

    counts = [[copies(rule, other) for other in [(1, -1), (1, 1)]] for rule in ["Life", "B2/S34H", "B2/S3V"]]
    assert counts == [[0, 0], [2, 0], [2, 2]]


@pytest.mark.parametrize("start", [0, 1])
def test_copies_have_the_background_of_the_board(start):
    rule = "B014/S"
    clock = Pattern([(0, 1), (0, 2), (1, 1), (2, 0), (2, 1)], rule)  # of period 4
    other = Pattern(blob(random.Random(5)), rule)
    for time in range(start, start + 4):
        board = clock.advance(time)
        assert board.find(clock.advance(start)) == [board]
        assert board.substitute(clock.advance(start), other.advance(start)) == other.advance(time)
        assert not board.replace(generation=time + 1).find(clock.advance(start))
    assert clock.advance(3).substitute(clock.advance(1), other) == other.advance(3)


@pytest.mark.parametrize(
    "rule",
    [random_rule(family, 0) for family in ["no symmetry", *FAMILIES[8:]]]
    + [
        naive.random_map_rule(random.Random(7), b0, False, size) for b0 in (False, True) for size in (128, 32)
    ],
)
@pytest.mark.parametrize("start", [0, 1])
def test_a_rule_range_holds_just_the_rules_that_step_alike(rule, start):
    chance = random.Random(6)
    cells = blob(chance, 4)
    phases = [Pattern(cells, rule).replace(generation=start).advance(time) for time in range(3)]
    least, greatest = map(str, rule_range(phases))

    def future(rule):
        return [(naive.run(cells, time, rule, start), naive.background(rule, time)) for time in (1, 2, 3)]

    assert len({(Rule(each)._neighbourhood, each[:3] == "MAP") for each in (least, rule, greatest)}) == 1
    fates = [Rule(each)._table for each in (least, rule, greatest)]
    assert all(low <= own <= high for low, own, high in zip(*fates, strict=True))
    for extreme in least, greatest:
        stepped = [phase.replace(rule=extreme).advance().cells() for phase in phases]
        assert stepped == [phase.advance().cells() for phase in phases]
    if len(rule) == 89:  # one more change, to any fate that the range fixes, changes the future
        low, own, high = map(naive.fates_of, (least, rule, greatest))
        for block in [block for block in range(1, 511) if low[block] == high[block]]:
            changed = naive.map_rule([fate != (each == block) for each, fate in enumerate(own)])
            assert future(changed) != future(rule)


def test_a_hexagonal_soup_is_the_mirror_image_that_apgsearch_runs():
    rows = str(Pattern.numbered_soup("a", 1, "B2o/S2m34H")).splitlines()
    assert rows[:2] == ["OOOOO.O.O.O.OOOO", "OOOO.OO.O...OOOO"]  # as lifelib 2.5.6 gives them
    assert Pattern.numbered_soup("a", 1, "B2/S34H", "D2_x").symmetry == "D2_x"


def test_a_soup_has_only_a_symmetry_that_its_rule_keeps():
    assert Pattern.numbered_soup("a", 1, "B2/S34H", "D4_x1").advance(9).symmetry == "D4_x1"
    with pytest.raises(PatternError, match=r"C4_1: choose one of C1, .*1x256, .*C2_4, D2_x, D4_x1, D4_x4$"):
        Pattern.numbered_soup("a", 1, "B2/S34H", "C4_1")
