"""The collisions of a glider with a target, against their definition and the naive stepper."""

import math
from collections import Counter
from itertools import product

import naive
import pytest
import symmetries

from hashlife import Pattern, PatternError, load
from hashlife.analysis import objects, settle
from hashlife.analysis._search.sources import Place
from hashlife.analysis._search.targets import Collisions


def starts_of(target):
    source = Collisions.of(target)
    return [start for job in source.jobs(Place(), lambda _: 5) for _, start in source.starts(job.items)]


def flight(cells, rule, longest=30):
    """The cells at any time, before or after, and the period. None if they do not repeat."""
    phases = [set(cells)]
    for period in range(1, longest + 1):
        phases.append(naive.run(phases[-1], 1, rule, period - 1))
        is_alike = phases[-1] and symmetries.at_origin(phases[-1]) == symmetries.at_origin(cells)
        if is_alike and naive.background(rule, period) == naive.background(rule, 0):
            dx, dy = (now - then for now, then in zip(min(phases[-1]), min(cells), strict=True))
            return lambda t, p=period, dx=dx, dy=dy: naive.moved(
                phases[t % p], t // p * dx, t // p * dy
            ), period
    return None


def disturb(one, other, time, rule):
    now, then = one(time), other(time)
    if all(abs(x - u) > 2 or abs(y - v) > 2 for x, y in now for u, v in then):
        return False
    return bool(now & then) or naive.run(now | then, 1, rule, time % 2) != one(time + 1) | other(time + 1)


def look(cells, time, rule):
    images = (sorted(symmetries.at_origin(symmetries.image(cells, way))) for way in symmetries.allowed(rule))
    return naive.background(rule, time), *min(images)


def every_last_moment(cells, rule):
    """Every glider that disturbs the target now, and never has before."""
    (target, period), found = flight(cells, rule), set()
    shapes = [symmetries.image(naive.run(naive.GLIDER, n), way) for n in (0, 1) for way in symmetries.SQUARE]
    for shape, time in product(shapes, range(period)):
        if not (flying := flight(shape, rule, 4)) or flying[1] != 4 or flying[0](4) == shape:
            continue
        near = {(x + i, y + j) for x, y in target(time) for i, j in product(range(-2, 3), repeat=2)}
        step = time % 2 if naive.background(rule, 0) != naive.background(rule, 1) else 0
        for place in {(x - u, y - v) for x, y in near for u, v in flying[0](step)}:

            def glider(t, flying=flying, place=place, late=time - step):
                return naive.moved(flying[0](t - late), *place)

            earlier = range(time - 1, time - 100 - math.lcm(4, period), -1)
            if disturb(target, glider, time, rule) and not any(
                disturb(target, glider, t, rule) for t in earlier
            ):
                found.add(look(target(time) | glider(time), time, rule))
    return found


def last_moment_of(start, rule):
    """A glider that misses, or has already struck, fails here."""
    for piece in start.components():
        rest = set((start - piece).cells())
        glider, target = piece.population == 5 and flight(piece.cells(), rule, 4), flight(rest, rule)
        if glider and target and glider[1] == 4:
            hit = (time for time in range(-40, 100) if disturb(glider[0], target[0], time, rule))
            if (time := next(hit, -1)) >= 0:
                return look(glider[0](time) | target[0](time), time, rule)
    raise AssertionError(start.to_text())


def like_life(changed):
    """Life, but for the blocks that `changed` gives a fate."""
    fates = enumerate(naive.fates_of("B3/S23"))
    return naive.map_rule([changed.get(block, fate) for block, fate in fates])


LOPSIDED = like_life({0b111_101_100: True})  # a birth that no glider meets
ONE_WAY = like_life({0b001_001_010: False})  # a birth that some gliders need
# Life on a background that flashes, as far as five cells go. Half of the gliders fly.
STROBING = naive.map_rule(
    [
        naive.fates_of("B3/S23")[511 - n] if n.bit_count() > 5 else not naive.fates_of("B3/S23")[n]
        for n in range(512)
    ]
)


@pytest.mark.parametrize(
    ("name", "count", "vanishing"), [("block", 6, 3), ("beehive", 13, 4), ("glider", 71, 28)]
)
def test_the_known_counts_hold_however_the_target_lies(name, count, vanishing):
    for target in load(name), load(name).advance(3).rotate().shift(10**30, -7):
        populations = [settle(start).population for start in starts_of(target)]
        assert (len(populations), populations.count(0)) == (count, vanishing)


@pytest.mark.parametrize(
    ("target", "rule"),
    [
        ("eater", "B3/S23"),
        ("beacon", "B3/S23"),
        ("2o$2o4$5b3o!", "B3/S23"),
        ("lwss", "B3/S23"),
        ("boat", "B36/S23"),
        ("block", "B0123478/S01234678"),
        ("block", LOPSIDED),
        ("block", ONE_WAY),
        ("block", STROBING),
    ],
    ids=lambda text: text[:20],
)
def test_each_collision_comes_once(target, rule):
    target = load(target, rule)
    found = Counter(last_moment_of(start, rule) for start in starts_of(target))
    assert found == Counter(every_last_moment(target.cells(), rule)) and found


@pytest.mark.parametrize(("ship", "sides"), [("lwss", 2), ("glider", 2)])
def test_a_ship_is_hit_from_every_side_that_its_symmetry_tells_apart(ship, sides):
    headings = {
        each.heading for start in starts_of(load(ship)) for each in objects(start) if each.name == "glider"
    }
    assert len(headings - {objects(load(ship))[0].heading}) == sides


def test_the_space_between_far_objects_costs_nothing():
    far = load("block") | load("beehive").shift(10**20, 3 * 10**20)
    assert len(starts_of(far)) == 8 * 6 + 4 * 13


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        (load("r-pentomino"), "ash or a ship"),
        (load("gosper-gun"), "ash or a ship"),
        (Pattern(), "no cells"),
        (load("glider") | load("block").shift(40, -40), "move apart"),
        (load("block", "B3/S23:T20,20"), "infinite plane"),
        (load("block", "B/S23"), "does not fly"),
        (load("block", "B/S23H"), "does not fly"),
    ],
)
def test_what_is_no_target_is_refused(target, cause):
    with pytest.raises(PatternError, match=cause):
        Collisions.of(target)
