"""The method for opposed streams, forced on, against plain hashlife and the tile stepper."""

import random
from contextlib import contextmanager

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hashlife import Pattern, load
from hashlife._engine import jump, lock
from hashlife._internal import Ledger, advance_counting

# Each flies right, and the glider down as well.
SHIPS = {
    "glider": naive.GLIDER,
    "lwss": set(load("x = 5, y = 4\no2bo$4bo$o3bo$b4o!").cells()),
    "mwss": set(load("x = 6, y = 5\n2bo$o3bo$5bo$o4bo$b5o!").cells()),
    "hwss": set(load("x = 7, y = 5\n2b2o$o4bo$6bo$o5bo$b6o!").cells()),
    # Slower than the speeds that the method knows, so it must not be taken to drift.
    "loafer": {(-x, y) for x, y in load("xq7_3nw17862z6952").cells()},
}


@contextmanager
def streams(choice):
    jump.use_streams(choice)
    try:
        yield
    finally:
        jump.use_streams(None)


def stream(ship, count, generator, gaps=(20, 60)):
    """Ships one behind another, at uneven distances and phases. The first is near the origin."""
    phases = [naive.run(SHIPS[ship], phase) for phase in range(4)]
    cells, behind = set(), 0
    for _ in range(count):
        cells |= naive.moved(generator.choice(phases), -behind, -behind if ship == "glider" else 0)
        behind += generator.randrange(*gaps)
    return cells


def opposed(first, second, lanes, head_start, diagonal):
    return first | {(head_start - x, head_start * diagonal + lanes - y) for x, y in second}


def by_streams(pattern, generations):
    with streams(True):
        return pattern.advance(generations)


@pytest.mark.parametrize("ship", ["glider", "lwss", "hwss"])
@pytest.mark.parametrize("turn", [lambda x, y: (x, y), lambda x, y: (-y, x)])
def test_every_lane_from_a_collision_to_a_clear_miss(ship, turn):
    generator, changed = random.Random(ship), set()
    for lanes in range(-36, 45):
        ships = stream(ship, 2, generator), stream(ship, 2, generator)
        cells = opposed(*ships, lanes, generator.randrange(150, 170), ship == "glider")
        start = Pattern({turn(x, y) for x, y in cells}).shift(*generator.sample(range(-300, 300), 2))
        expected = advance_counting(start, 1024)[1]
        assert by_streams(start, 1024) == expected, lanes
        changed.add(expected.population != start.population)
    assert changed == {True, False}


@pytest.mark.parametrize("turn", [lambda x, y: (x, y), lambda x, y: (-y, x)])
def test_the_one_ship_that_collides_is_seen_at_every_place_in_a_window(turn):
    abreast = naive.GLIDER | naive.moved(naive.GLIDER, -28, 20)
    cells = {turn(x, y) for x, y in opposed(abreast, naive.GLIDER, 0, 200, True)}
    start, expected = Pattern(cells), Pattern(naive.run(cells, 1024))
    assert expected.population != start.population
    for offset in range(64):
        assert by_streams(start.shift(offset, 0), 1024) == expected.shift(offset, 0), offset
        assert by_streams(start.shift(0, offset), 1024) == expected.shift(0, offset), offset


@settings(max_examples=150)
@given(
    st.sampled_from([("glider", "glider"), *[(a, b) for a in ("lwss", "hwss") for b in ("mwss", "loafer")]]),
    st.one_of(st.integers(-30, 40), st.integers(-300, 300), st.sampled_from([8192, -8190, 16389])),
    st.integers(-400, 1500),
    st.lists(st.builds(naive.moved, naive.blobs, st.integers(-99, 999), st.integers(-99, 999)), max_size=2),
    st.sampled_from(["B3/S23", "B36/S23", "B38/S238"]),
    st.integers(16, 6000),
    st.randoms(use_true_random=False),
)
def test_streams_that_miss_graze_and_collide(ships, lanes, head_start, debris, rule, generations, generator):
    generator = random.Random(generator.getrandbits(32))
    first, second = (stream(ship, generator.randrange(1, 20), generator) for ship in ships)
    cells = opposed(first, second, lanes, head_start, ships[0] == "glider").union(*debris)
    start = Pattern(cells, rule).rotate(generator.randrange(4)).shift(*generator.sample(range(-999, 999), 2))
    with streams(False):
        expected = start.advance(generations)
    assert by_streams(start, generations) == expected


@settings(max_examples=25)
@given(naive.blobs, naive.rules, st.integers(16, 200))
def test_any_rule_agrees_with_the_tile_stepper(each_kernel, cells, rule, generations):
    start = Pattern(cells, rule)
    assert by_streams(start, generations) == advance_counting(start, generations)[1]


def long_streams(count, lanes):
    """Two streams of gliders, and where they are after 2^16 generations if they miss each other."""
    generator, way = random.Random(count), 2**14
    first, second = (stream("glider", count, generator) for _ in range(2))
    start = opposed(first, second, lanes, -20 * count, True)
    return Pattern(start), Pattern(
        opposed(naive.moved(first, way, way), second, lanes, -20 * count - way, True)
    )


def work_of(pattern, choice):
    lock.empty_cache()
    with streams(choice):
        return Ledger(exact=False).jump(pattern, 2**16)


@pytest.mark.parametrize("count", [1, 2])
def test_the_engine_takes_to_streams_when_they_pay(threads, count):
    threads(count)
    start, end = long_streams(700, 60)
    (plain, plain_work), (chosen, chosen_work) = work_of(start, False), work_of(start, None)
    assert set(plain.cells()) == set(chosen.cells()) == set(end.cells())
    assert chosen_work < plain_work / 2


def test_the_engine_keeps_to_plain_hashlife_otherwise(threads):
    threads(1)
    assert work_of(load("52513m"), None) == work_of(load("52513m"), False) != work_of(load("52513m"), True)


def test_streams_on_threads_in_little_memory_report_rising_progress(threads, memory_limit):
    start, end = long_streams(500, -50)
    seen = []
    threads(8)
    lock.empty_cache()
    memory_limit("3M")
    assert set(start.advance(2**16, progress=seen.append).cells()) == set(end.cells())
    assert seen == sorted(seen)
