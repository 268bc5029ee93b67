import threading

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hashlife import Cancelled, Pattern, PatternError, _envelope, load

WAYS = [(swap, x, y) for swap in (0, 1) for x in (1, -1) for y in (1, -1)]
specks = st.sets(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=4)
scatters = st.sets(st.tuples(st.integers(-6, 5), st.integers(-5, 4)), max_size=30)
grids = st.sampled_from(["", ":T12,10", ":P12,10"])


def turned(cells, swap, sign_x, sign_y):
    return {(sign_x * cell[swap], sign_y * cell[1 - swap]) for cell in cells}


def shape(cells):
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return frozenset(naive.moved(cells, -left, -top))


def wrapped(cells, grid):
    return {((x + 6) % 12 - 6, (y + 5) % 10 - 5) for x, y in cells} if "T" in grid else cells


def sets(patterns):
    return sorted(sorted(each.cells()) for each in patterns)


def copies(board, images, grid=""):
    found = set()
    for image in images:
        x, y = min(image)
        for at_x, at_y in board:
            copy = wrapped(naive.moved(image, at_x - x, at_y - y), grid)
            rim = wrapped({(x + dx, y + dy) for x, y in copy for dx, dy in naive.NEIGHBOURS}, grid) - copy
            if copy <= board and not rim & board:
                found.add(frozenset(copy))
    return sorted(map(sorted, found))


@given(scatters, st.integers(0, 13), grids, naive.offsets)
def test_components_are_those_of_a_flood_fill(cells, distance, grid, far):
    cells = cells if grid else naive.moved(cells, far, -far)
    left, expected = set(cells), []
    square = [(x, y) for x in range(-distance, distance + 1) for y in range(-distance, distance + 1)]
    while left:
        piece = [left.pop()]
        for cell in piece:
            near = wrapped(naive.moved(square, *cell), grid) & left
            piece += near
            left -= near
        expected.append(sorted(piece))
    pieces = Pattern(cells, f"B3/S23{grid}").components(distance)
    assert sets(pieces) == sorted(expected)
    assert pieces == sorted(pieces, key=lambda piece: piece.cells()[0][::-1])


def test_components_at_any_distance():
    block = load("block")
    pair = block | block.shift(10**30, 10**30)
    assert pair.components() == pair.components(10**30 - 2) == [block, pair - block]
    assert pair.components(10**30 - 1) == [pair]
    assert load("2ob2o$2ob2o!").components() != load("2ob2o$2ob2o!").components(1)


@given(scatters, specks, st.booleans(), grids, naive.offsets)
def test_find_agrees_with_trying_every_place(cells, target, orientations, grid, far):
    cells = cells if grid else naive.moved(cells, far, far)
    images = [turned(target, *way) for way in WAYS[: 8 if orientations else 1]]
    found = Pattern(cells, f"B3/S23{grid}").find(Pattern(target).shift(far, 3), False, orientations)
    assert sets(found) == copies(cells, images, grid)


@given(scatters, specks, naive.blobs, st.sampled_from(["", ":T12,10"]))
def test_substitute_agrees_with_sets(cells, old, new, grid):
    expected = set(cells)
    found = copies(cells, [old], grid)
    expected -= {cell for copy in found for cell in copy}
    for dx, dy in ((dx, dy) for dx in range(-8, 6) for dy in range(-7, 5)):
        if sorted(wrapped(naive.moved(old, dx, dy), grid)) in found:
            expected |= wrapped(naive.moved(naive.moved(new, -9, 4), dx, dy), grid)
    board = Pattern(cells, f"B3/S23{grid}")
    assert set(board.substitute(Pattern(old), Pattern(new).shift(-9, 4), False, False).cells()) == expected


@settings(max_examples=30)
@given(st.sampled_from([20, 31, 32, 33, 70]), st.sampled_from([1, 40]), st.integers(0, 10**6))
def test_a_target_larger_than_a_stencil_fails_by_any_one_cell(side, count, seed):
    target = Pattern.soup(side, side, 0.1, str(seed)) | Pattern([(0, 0), (side - 1, side - 1)])
    placed = [target.shift(75 * number, number) for number in range(count + 1)]
    x, y = placed[0].cells()[seed % target.population]
    spoiler = Pattern([(x + seed % 3 - 1, y + seed // 3 % 3 - 1)])
    board = Pattern(cell for each in placed for cell in each.cells()) ^ spoiler
    assert board.find(target, False, False) == placed[1:]
    assert board.substitute(target, Pattern(), False, False) == placed[0] ^ spoiler


@settings(max_examples=15)
@given(st.sampled_from(WAYS), st.integers(0, 3), naive.offsets, naive.offsets)
def test_the_replacement_is_advanced_turned_and_placed_as_the_target_was(way, phase, x, y):
    old, new = load("loafer"), load("lwss").shift(3, 50)

    def placed(pattern):
        return Pattern(naive.moved(turned(naive.run(pattern.cells(), phase), *way), x, y))

    assert placed(old).find(old) == [placed(old)]
    assert placed(old).substitute(old, new) == placed(new)
    assert bool(placed(old).find(old, phases=False)) == (phase == 0)


def test_a_copy_needs_a_dead_rim():
    assert load("beacon").advance(1).find(load("block")) == []
    assert len(load("2ob2o$2ob2o!").find(load("block"))) == 2


def test_a_target_may_lie_across_the_edge_of_a_torus():
    glider = load("glider", "B3/S23:T9,9")
    assert glider.find(glider.shift(3, 3)) == [glider]
    assert glider.shift(3, 3).find(glider) == [glider.shift(3, 3)]


def test_phases_are_those_of_the_boards_rule_and_only_of_what_repeats():
    assert load("r-pentomino").advance(1).find(load("r-pentomino")) == []
    assert load("block").find(load("2o$o!")) == []
    assert load("blinker", "B2/S").rotate().find(load("blinker"), orientations=False) == []
    assert len(load("blinker").rotate().find(load("blinker"), orientations=False)) == 1


def test_a_huge_pattern_is_searched_on_its_tree():
    stream = load("gosper-gun").advance(30 * 10**20)
    assert stream.substitute(load("glider"), Pattern()) == load("gosper-gun")
    assert len(stream.find(load("block"))) == 2
    assert stream.canonical() == stream.rotate().shift(7, 10**40).canonical()
    assert (stream | stream.flip()).symmetry == "D2_+1"
    for refused in (lambda: stream.find(load("glider")), stream.components, lambda: stream.find(stream)):
        with pytest.raises(PatternError, match="the limit is"):
            refused()


def test_bad_arguments():
    block = load("block")
    for call, error in (
        (lambda: block.find(Pattern()), PatternError),
        (lambda: block.find("block"), TypeError),
        (lambda: block.substitute(block, None), TypeError),
        (lambda: block.components(-1), PatternError),
        (lambda: block.components(1.5), TypeError),
        (lambda: block.envelope(-1), PatternError),
        (lambda: load("block", "B3/S23:P6,6").substitute(block, block.shift(9, 0)), PatternError),
    ):
        with pytest.raises(error):
            call()


@given(specks, specks, st.sampled_from(WAYS), naive.offsets)
def test_canonical_forms_are_equal_exactly_for_congruent_patterns(one, other, way, far):
    images = {shape(turned(one, *each)) for each in WAYS}
    canonical = Pattern(one).canonical()
    assert frozenset(canonical.cells()) in images
    assert Pattern(naive.moved(turned(one, *way), far, -3)).canonical() == canonical
    assert (Pattern(other).canonical() == canonical) == (shape(other) in images)


@given(scatters, st.integers(0, 3), st.integers(0, 11), st.integers(0, 11), st.sampled_from("TP"))
def test_canonical_forms_on_a_grid(cells, turns, dx, dy, kind):
    board = Pattern(cells, f"B3/S23:{kind}12,10")
    moved = board.shift(dx, dy) if kind == "T" else board
    assert moved.flip().rotate(turns).canonical() == board.canonical()
    assert board.canonical().population == len(cells)


@given(naive.blobs, st.sets(st.sampled_from(WAYS), max_size=2), st.integers(0, 1), st.integers(0, 1))
def test_symmetry_agrees_with_sets(seed, ways, odd_x, odd_y):
    cells = {(2 * x + odd_x, 2 * y + odd_y) for x, y in seed | {(1, 3)}}
    for way in [*ways] * 3:
        cells |= turned(cells, *way)
    cells = shape({(x // 2, y // 2) for x, y in cells})
    kept = {way for way in WAYS if shape(turned(cells, *way)) == cells}
    wide, high = (1 + max(cell[axis] for cell in cells) % 2 for axis in (0, 1))
    if (0, -1, 1) in kept or (0, 1, -1) in kept:
        name = {2: f"D2_+{wide if (0, -1, 1) in kept else high}", 4: f"D4_+{wide * high}", 8: f"D8_{wide**2}"}
    elif (1, 1, 1) in kept or (1, -1, -1) in kept:
        name = {2: "D2_x", 4: f"D4_x{wide**2}"}
    else:
        name = {1: "C1", 2: f"C2_{wide * high}", 4: f"C4_{wide**2}"}
    assert Pattern(cells).shift(10**30, -5).symmetry == name[len(kept)]


def test_the_symmetries_of_common_objects():
    expected = {
        "pulsar": "D8_1", "block": "D8_4", "beehive": "D4_+2", "blinker": "D4_+1", "ship": "D4_x1",
        "beacon": "D4_x4", "boat": "D2_x", "toad": "C2_4", "glider": "C1", "pi-heptomino": "D2_+1",
    }  # fmt: skip
    assert {name: load(name).symmetry for name in expected} == expected
    assert load("beehive", "B3/S23:T9,9").shift(3, 3).symmetry == "D4_+2"


@given(scatters, naive.rules, st.integers(0, 20), grids, naive.offsets)
def test_the_envelope_is_the_union_of_the_generations(cells, rule, generations, grid, far):
    boards = [cells if grid else naive.moved(cells, far, 0)]
    for _ in range(generations):
        boards.append(naive.run(boards[-1], 1, rule + grid))
    assert set(Pattern(boards[0], rule + grid).envelope(generations).cells()) == set().union(*boards)


@pytest.mark.parametrize("generations", [0, 1, 256, 257, 1500])
def test_dividing_gives_the_envelope_that_stepping_does(generations, monkeypatch):
    pattern = load("r-pentomino").shift(250, -3) | load("lwss").shift(-700, 10**20)
    stepped = pattern.envelope(generations)
    monkeypatch.setattr(_envelope, "_LONGEST_STEPPED", -1)
    assert pattern.envelope(generations) == stepped
    monkeypatch.setattr(_envelope, "_LONGEST_IN_SECTORS", -1)
    assert pattern.envelope(generations) == stepped


def test_envelopes_of_any_length():
    glider = Pattern(naive.GLIDER)
    short, longer = (glider.envelope(4 * laps).population for laps in (10, 11))
    assert glider.envelope(4 * 10**12).population == short + (longer - short) * (10**12 - 10)
    assert glider.replace(rule="B3/S23:T7,8").envelope(10**30).population == 56
    assert Pattern().envelope(10**30) == Pattern()
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        glider.envelope(10**30, cancel=cancel)
