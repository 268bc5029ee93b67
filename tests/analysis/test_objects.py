import pickle
import threading
import tracemalloc
from collections import Counter

import naive
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hashlife import Cancelled, Pattern, PatternError, load
from hashlife._internal import Law, clusters, counted_groups, groups_along, sectors_of
from hashlife.analysis import objects, rewind, settle
from hashlife.analysis._budget.limits import Limits, Meter
from hashlife.analysis._objects.listing import census_of
from hashlife.analysis._proof.splitting import run_with_envelope

GLIDER, BLOCK = Pattern(naive.GLIDER), load("block")
STEADY = ["block", "blinker", "glider", "lwss", "beehive", "toad"]


def names(pattern):
    return [each.name for each in objects(pattern)]


@settings(max_examples=25)
@given(
    naive.blobs, st.sampled_from(["B3/S23", "B36/S23", "B3/S23:T20,17", "B3/S23:P20,17"]), st.integers(0, 60)
)
def test_objects_share_out_the_cells_and_repeat_as_they_say(cells, rule, generations):
    board = Pattern(cells, rule).advance(generations)
    found = objects(board)
    assert sorted(cell for each in found for cell in each.pattern.cells()) == sorted(board.cells())
    for each in found:
        if each.period:
            later = naive.run(each.pattern.cells(), each.period, rule)
            assert later == set(each.pattern.shift(*each.displacement).cells())
        else:
            assert (each.apgcode, each.name, each.displacement) == (None, None, None)


@pytest.mark.parametrize("number", range(8))
def test_settled_ash_has_the_census_of_its_proof(number):
    settled = settle(Pattern.numbered_soup("objects", number))
    ash = settled.pattern.advance(settled.generation).shift(10**30, -(10**25))
    assert Counter(each.apgcode for each in objects(ash)) == settled.census


@pytest.mark.parametrize(
    "name", ["pentadecathlon", "cis-queen bee shuttle", "104P177", "2-engine Cordership"]
)
def test_an_object_that_falls_into_pieces_is_still_one(name):
    assert names(load(name).advance(5)) == [name]


def test_an_object_is_described():
    [ship] = pickle.loads(pickle.dumps(objects(GLIDER.rotate().shift(10**30, 5))))
    assert (ship.name, ship.apgcode, ship.period, ship.displacement) == ("glider", "xq4_153", 4, (-1, 1))
    assert (ship.position, ship.speed, ship.heading) == ((10**30 - 2, 5), "c/4", "southwest")


def test_what_is_about_to_collide_is_still_itself():
    assert names(GLIDER | BLOCK.shift(4, 2)) == ["glider", "block"]
    shuttle = load("cis-queen bee shuttle")
    assert names(shuttle | GLIDER.shift(2, -4)) == ["glider", "cis-queen bee shuttle"]
    assert names(load("r-pentomino") | BLOCK.shift(0, 5)) == [None, "block"]
    assert objects(Pattern()) == []


def test_the_edges_of_a_grid_matter():
    assert names(load("pulsar", "B3/S23:T30,30").shift(9, 9)) == ["pulsar"]
    assert names(Pattern([(0, -4), (1, -4), (2, -4)], "B3/S23:P8,8")) == [None]
    [stripes] = objects(Pattern([(x, y) for x in range(-4, 4) for y in (-2, 0)], "B3/S23:T8,4"))
    assert (stripes.period, stripes.apgcode) == (1, None)


def test_huge_boards_are_refused_and_work_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    for call in (objects, lambda pattern, **options: rewind(pattern, 1, **options)):
        with pytest.raises(PatternError, match="too many cells"):
            call(load("gosper-gun").advance(10**12))
        with pytest.raises(Cancelled):
            call(GLIDER, cancel=cancel)
        with pytest.raises(TypeError):
            call("glider")


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.sampled_from(STEADY), st.integers(0, 3)), min_size=3, max_size=3),
    st.sampled_from(["B3/S23", "B3/S23:T41,30"]),
    st.integers(0, 90),
)
def test_rewinding_succeeds_exactly_when_the_naive_past_leads_here(choices, rule, generations):
    places = [(-9, -9), (0, 0), (9, -9)]
    pieces = [load(name).rotate(turns).shift(*at) for (name, turns), at in zip(choices, places, strict=True)]
    board, past = Pattern(), set()
    for piece in pieces:
        laps, phase = divmod(-generations, 4)
        (x, y), (later_x, later_y) = min(piece.cells()), min(naive.run(piece.cells(), 4))
        past |= naive.moved(naive.run(piece.cells(), phase), laps * (later_x - x), laps * (later_y - y))
        board |= piece
    if ":" in rule:
        past = {((x + 20) % 41 - 20, (y + 15) % 30 - 15) for x, y in past}
    board = board.replace(rule=rule)
    assume(len(objects(board)) == 3)
    if naive.run(past, generations, rule) == set(board.cells()):
        assert set(rewind(board, generations).cells()) == past
    else:
        with pytest.raises(PatternError, match="meet"):
            rewind(board, generations)


def test_rewinding_any_distance():
    assert rewind(GLIDER.advance(10**30), 10**30 - 1).generation == 1
    assert rewind(GLIDER, 4 * 10**30) == GLIDER.shift(-(10**30), -(10**30))
    assert rewind(load("r-pentomino"), 0) == load("r-pentomino")
    assert rewind(Pattern(), 5) == rewind(Pattern([], "B3/S23:T5,5"), 5).replace(rule="B3/S23") == Pattern()


@pytest.mark.parametrize(
    ("pattern", "generations", "message"),
    [
        (GLIDER | BLOCK.shift(-(10**20), -(10**20)), 10**30, "only 399,999,999,999,999,999,990 generations"),
        (load("r-pentomino"), 1, r"5 cells at \(0, 0\) is still reacting"),
        (GLIDER.replace(rule="B3/S23:P20,20"), 99, "glider .* outside the grid"),
        (load("3o3$3o!"), 10**30, "the blinker at .* and the blinker at .* would meet"),
        (GLIDER, -1, "negative"),
    ],
)
def test_what_is_in_the_way_is_named(pattern, generations, message):
    with pytest.raises(PatternError, match=message):
        rewind(pattern, generations)


@given(st.sets(st.tuples(st.integers(-40, 40), st.integers(-6, 6)), min_size=1), st.integers(0, 40))
def test_runs_are_grouped_as_their_cells_are(ends, length):
    cells = Pattern((x + dx, y) for x, y in ends for dx in range(1 + length * (x % 5 == 0)))
    tiles = sectors_of(cells)[0][2]
    assert groups_along(tiles.cells(), tiles) == clusters(tiles.cells())


def tiled(unit, spacing, doublings):
    for axis in [(1, 0), (0, 1)]:
        for doubling in range(doublings):
            unit |= unit.shift(*(each * spacing << doubling for each in axis))
    return unit


@pytest.mark.parametrize("seed", range(6))
def test_groups_are_counted_on_the_tree_as_they_are_listed_flat(seed):
    rule, generations = ["B3/S23", "B36/S23", "B01245/S0125"][seed % 3], 40 + 200 * (seed % 2)
    unit = Pattern.soup(60, 60, 0.3, str(seed), rule).advance(101 + seed)
    board = tiled(unit, [128, 101, 200][seed // 2], 3).shift(17 * seed, -300) | unit.shift(10**9, 0)
    tiles = sectors_of(board)[0][2]
    cells, envelope = tiles.cells(), run_with_envelope(tiles, Law.of(board), generations, Meter(Limits()))
    listed = Counter(shape for *_, shape in groups_along(cells, envelope))
    assert counted_groups(board, generations) == listed and len(listed) > 3


def test_a_regular_board_is_counted_without_listing_its_copies():
    board = tiled(load("blinker") | load("glider").shift(20, 0), 512, 9)
    tracemalloc.start()
    try:
        census, _, reacting = census_of(tiled(load("blinker"), 8, 10).shift(0, -1))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (census, reacting) == ({"xp2_7": 4**10}, {}) and peak < 20 << 20
    assert census_of(board)[0] == {"xp2_7": 4**9, "xq4_153": 4**9}


@pytest.fixture
def on_the_tree(monkeypatch):
    monkeypatch.setattr("hashlife.analysis._objects.survey._MOST_TOGETHER", 0)
    monkeypatch.setattr("hashlife.analysis._objects.survey._CELLS_A_SQUARE", 0)


def test_the_census_on_the_tree_counts_the_objects_that_are_listed(on_the_tree):
    board = tiled(Pattern.soup(70, 70, 0.35, "tiled").advance(300), 200, 2)
    census, _, reacting = census_of(board)
    listed = objects(board)
    assert census == Counter(each.apgcode for each in listed if each.apgcode)
    assert reacting == Counter(each.active for each in listed if not each.apgcode)


def test_the_census_on_the_tree_keeps_the_sparks_that_meet_nothing(on_the_tree):
    ship = load("2-engine Cordership").advance(5)
    [lone] = objects(ship)
    assert census_of(tiled(ship, 300, 1)) == ({lone.apgcode: 4}, 0, {})
