"""What is said of a pattern depends on neither how it lies, nor its phase, nor ash that it never touches."""

from collections import Counter
from functools import cache
from itertools import product

import pytest
from growers import BOATSTRETCHER, HALF_MAX, PUFFER_AND_SHIP, RATE_BY_PHASE
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from hashlife import Pattern, load
from hashlife._names import common_names
from hashlife.analysis import identify, objects, settle
from hashlife.analysis._internal_reactions import reactions_in

EFFORT = 0.03
RULES = ["B3/S23", "B36/S23", "B3/S2-i34q", "B36/S125", "B368/S245", "B2-a/S12", "B28/S07"]
FLOTILLA, SPARKERS = load("xq4_27dee6z4eb776"), load("xp20_35426ow37bkicz65123")
PSEUDO_STILL_LIFE = load("bo$obob2o$b2ob2o2$ob3obo$2obob2o!")
GROWERS = [
    *map(load, ["gosper-gun", "space-rake", "blinker-puffer", "max", "block-laying-switch-engine"]),
    *[load("glider-producing-switch-engine"), BOATSTRETCHER, HALF_MAX, PUFFER_AND_SHIP, RATE_BY_PHASE],
]
INFOBOX = ["mod", "volatility", "strict_volatility", "temperature", "symmetry", "rule_range"]
FIGURES = ["kind", "period", "speed", "apgcode", "name", "population_range", "heat", *INFOBOX]

named = st.sampled_from(sorted(code for code in common_names() if code[0] == "x" and len(code) < 80)).map(
    load
)
soups = st.builds(
    lambda side, seed, rule: Pattern.soup(side, side, 0.4, str(seed), rule),
    st.integers(3, 12),
    st.integers(0, 10**6),
    st.sampled_from(RULES),
)
patterns = st.one_of(named, st.sampled_from(GROWERS), soups)
places = st.one_of(st.integers(-99, 99), st.integers(-(10**20), 10**20))


class Image:
    """One of the eight orientations and a shift, from the public operations alone."""

    def __init__(self, mirrored, turns, dx, dy):
        self.turned = lambda pattern: (pattern.flip() if mirrored else pattern).rotate(turns)
        self.of = lambda pattern: pattern and self.turned(pattern).shift(dx, dy)

    def vector(self, vector):
        return vector and self.turned(Pattern([vector])).cells()[0]

    def box(self, box):
        x, y, width, height = box
        return self.of(Pattern([(x, y), (x + width - 1, y + height - 1)])).bounding_box


AS_IT_IS = Image(False, 0, 0, 0)


def ships_seen_through(image, ships, board):
    def cells(ship):
        """The ship on the board whose box has that corner."""
        near = objects(board.crop(*ship.position, 64, 64))
        return next((each.pattern for each in near if each.position == ship.position), None)

    return ships and Counter(
        (
            ship.apgcode,
            ship.name,
            ship.speed,
            ship.period,
            image.vector(ship.displacement),
            image.of(cells(ship)),
        )
        for ship in ships
    )


def settlement_seen_through(image, pattern):
    found = settle(pattern, effort=EFFORT)
    facts = ["generation", "population", "population_range", "ash_period", "separated_from", "remains"]
    parts = Counter(
        (part.period, image.vector(part.displacement), image.box(part.box_at(found.generation + 5)))
        for part in found.parts or ()
    )
    ships = Counter((ship.apgcode, image.vector(ship.displacement)) for ship in found.ships or ())
    return (
        [getattr(found, fact) for fact in [*facts, "census", "looked_to"]],
        image.of(found.ash),
        parts,
        ships,
    )


def identity_seen_through(image, pattern):
    found = identify(pattern, effort=EFFORT)
    growth, box = found.growth, found.box
    if box and found.kind == "spaceship":
        assert box[:2] == pattern.advance(found.generation).bounding_box[:2]
    return (
        [getattr(found, figure) for figure in [*FIGURES, "generation"]],
        [image.vector(found.displacement), image.of(found.rotor) or None, image.of(found.stator) or None],
        box and (image.box(box)[2:] if found.kind == "spaceship" else image.box(box)),
        growth and (growth.degree, growth.rate, growth.rate_range, growth.generation, growth.lap),
        growth and ships_seen_through(image, found.ships, pattern.advance(growth.generation)),
    )


def objects_seen_through(image, pattern):
    return Counter(
        (image.of(each.pattern), each.apgcode, each.period, image.vector(each.displacement))
        for each in objects(pattern)
    )


def synthesis_seen_through(_image, pattern):
    sheet = reactions_in(pattern, False, effort=EFFORT)
    rows = (reaction._replace(position=None, obstacle=None) for reaction in sheet.reactions)
    return sorted(map(str, rows)), sheet[1:]


@settings(max_examples=8)
@given(patterns, st.integers(0, 40), places, places)
@example(PUFFER_AND_SHIP, 0, 0, 0)
@example(PSEUDO_STILL_LIFE, 0, 3, -(10**20))
@example(load("gosper-gun") | load("gosper-gun").flip().shift(-30, 0), 0, 1, 2)
def test_every_image_is_described_alike(pattern, age, dx, dy):
    pattern = pattern.advance(age).replace(generation=0)
    assume(identify(pattern, effort=EFFORT).certificate)
    for seen_through in (
        settlement_seen_through,
        identity_seen_through,
        objects_seen_through,
        synthesis_seen_through,
    ):
        for mirrored, turns in product((False, True), range(4)):
            image = Image(mirrored, turns, dx, dy)
            assert seen_through(AS_IT_IS, image.of(pattern)) == seen_through(image, pattern)


def figures_of(found):
    growth = found.growth
    return (
        {figure: getattr(found, figure) for figure in [*FIGURES, "displacement"]},
        found.box and found.box[2:],
        [cells and cells.population for cells in (found.rotor, found.stator)],
        found.ships and Counter((ship.apgcode, ship.heading) for ship in found.ships),
        growth and (growth.degree, growth.rate, growth.rate_range),
    )


@settings(max_examples=40)
@given(patterns, st.integers(1, 200))
@example(RATE_BY_PHASE, 1)
@example(load("weekender"), 3)
def test_a_later_phase_has_the_same_figures(pattern, later):
    found = identify(pattern, effort=EFFORT)
    assume(found.certificate)
    assert figures_of(identify(pattern.advance(later))) == figures_of(found)
    if not found.growth:
        assert settle(pattern.advance(later)).census == settle(pattern).census


@cache
def ash_in(rule):
    things = (
        load(name, rule) for name in ["block", "blinker", "pulsar", "figure-eight", "pentadecathlon", "o!"]
    )
    return [thing for thing in things if thing.advance(120) == thing]


@settings(max_examples=40)
@given(patterns, st.integers(0, 5), st.integers(-3000, 3000), st.sampled_from([900, -2500, 10**12]))
@example(load("gosper-gun"), 2, -200, -300)
@example(HALF_MAX, 4, 0, 300)
def test_far_ash_changes_nothing(pattern, choice, x, y):
    found, choices = identify(pattern, effort=EFFORT), ash_in(str(pattern.rule))
    assume(found.certificate and choices)
    ash = choices[choice % len(choices)].shift(x, y)
    both, late = pattern | ash, 120 * 2**44
    assume(both.advance(late) == pattern.advance(late) | ash and not pattern.advance(late) & ash)
    alone, together = (objects_seen_through(AS_IT_IS, each) for each in (pattern, both))
    assert together == alone + objects_seen_through(AS_IT_IS, ash)
    if found.growth:
        assert figures_of(identify(both)) == figures_of(found)
    else:
        assert Counter(settle(both).census) == Counter(settle(pattern).census) + Counter(settle(ash).census)


@pytest.mark.parametrize(
    ("whole", "census"),
    [
        (FLOTILLA, {"xq4_27dee6z4eb776": 1}),
        (load("xq4_sighgazz791hh1a"), {"xq4_sighgazz791hh1a": 1}),
        (SPARKERS, {"xp20_35426ow37bkicz65123": 1}),
        (PSEUDO_STILL_LIFE, {"xs15_bt0652z32": 1, "xs4_33": 1}),
    ],
)
def test_an_object_is_counted_as_catagolue_counts_it_in_every_phase_and_orientation(whole, census):
    for phase, mirrored, turns in product(range(identify(whole).period), (False, True), range(4)):
        board = Image(mirrored, turns, 0, 0).of(whole.advance(phase))
        assert Counter(each.apgcode for each in objects(board)) == settle(board).census == census


def test_a_far_soup_does_not_use_up_the_work_that_an_oscillator_needs():
    shuttle = load("twin bees shuttle").shift(-540, 100)
    found = objects(Pattern.soup(1024, 1024, 0.35, "far").advance(200) | shuttle)
    assert [(each.period, each.pattern) for each in found if each.position[0] < -400] == [(46, shuttle)]
