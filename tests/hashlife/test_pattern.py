import copy
import operator
import pickle

import naive
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hashlife import Pattern, PatternError
from hashlife._engine import measure

boards = st.lists(naive.placed_blobs, max_size=3).map(lambda blobs: set().union(*blobs))
near_boards = st.sets(st.tuples(st.integers(-70, 70), st.integers(-70, 70)), max_size=200)
boxes = st.tuples(st.integers(-80, 40), st.integers(-80, 40), st.integers(0, 130), st.integers(0, 130))


def inside(cells, x, y, width, height):
    return {(cx, cy) for cx, cy in cells if x <= cx < x + width and y <= cy < y + height}


@given(boards)
def test_cells_population_and_bounds(cells):
    pattern = Pattern(cells)
    assert pattern.cells() == sorted(cells, key=lambda cell: cell[::-1])
    assert pattern.population == len(cells)
    if cells:
        xs, ys = zip(*cells, strict=True)
        assert pattern.bounding_box == (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    else:
        assert pattern.bounding_box is None


@given(boards | near_boards, naive.offsets, naive.offsets)
def test_shift_rotate_and_flip(cells, dx, dy):
    pattern = Pattern(cells)
    assert pattern.shift(dx, dy) == Pattern(naive.moved(cells, dx, dy))
    assert pattern.flip("x") == Pattern((-x, y) for x, y in cells)
    assert pattern.flip("y") == Pattern((x, -y) for x, y in cells)
    for turns in range(1, 5):
        cells = {(-y, x) for x, y in cells}
        assert pattern.rotate(turns) == Pattern(cells)


@pytest.mark.parametrize("grid", ["T5,8", "P6,7", "T1,2"])
def test_a_grid_turns_with_its_cells(grid):
    rule = f"B3/S23:{grid}"
    soup = Pattern.soup(*map(int, grid[1:].split(",")), 0.5, "turn", rule)
    whole = soup.to_array(soup.rule.grid.box)
    turned = soup.rotate()
    assert (turned.to_array(turned.rule.grid.box) == np.rot90(whole, -1)).all()
    assert (soup.flip("x").to_array(soup.rule.grid.box) == whole[:, ::-1]).all()


@given(
    near_boards | boards,
    near_boards,
    st.sampled_from([operator.or_, operator.and_, operator.sub, operator.xor]),
)
def test_set_operators(first, second, operation):
    second = second | set(sorted(first)[::2])
    assert operation(Pattern(first), Pattern(second)) == Pattern(operation(first, second))
    assert (Pattern(first) <= Pattern(second)) == (first <= second)


@given(near_boards, boxes, naive.offsets)
def test_rectangles(cells, box, far):
    cells, box = naive.moved(cells, far, 0), (box[0] + far, *box[1:])
    pattern, wanted = Pattern(cells), inside(cells, *box)
    assert pattern.crop(*box) == Pattern(wanted)
    assert pattern.population_in(*box) == len(wanted)
    assert Pattern.from_array(pattern.to_array(box), *box[:2]) == Pattern(wanted)


@given(near_boards | boards, st.integers(0, 8) | st.integers(90, 110), st.integers(-20, 0))
def test_a_zoomed_out_raster_marks_every_occupied_pixel(cells, scale, corner):
    pixels = measure.rasterise(Pattern(cells)._tree, corner, corner, 30, 20, scale)
    lit = {(at % 30 + corner, at // 30 + corner) for at, pixel in enumerate(pixels) if pixel}
    assert lit == inside({(x >> scale, y >> scale) for x, y in cells}, corner, corner, 30, 20)


def test_operations_work_on_the_tree_not_the_cells():
    side = 2 * 10**12 + 1
    square = Pattern([(0, 0)], "B12345678/S012345678").advance(10**12)
    assert (square ^ square.shift(3, 0)).population == 6 * side
    assert square.rotate().flip() == square
    assert square.crop(5, 7, 10**11, 10**30).bounding_box == (5, 7, 10**11, 10**12 - 6)
    with pytest.raises(PatternError, match="too many cells"):
        square.cells()


def test_equality_ignores_the_generation_but_not_the_place_or_rule():
    block = Pattern([(0, 0), (0, 1), (1, 0), (1, 1)])
    assert len({block, block.advance(7), block.shift(1, 0), block.replace(rule="B36/S23")}) == 3


def test_patterns_are_immutable_and_survive_pickling():
    pattern = (
        Pattern(naive.R_PENTOMINO, "B36/S23").shift(10**30, -5).replace(name="far", comments=["a"]).advance(3)
    )
    for twin in (pickle.loads(pickle.dumps(pattern)), copy.deepcopy(pattern)):
        assert (twin, twin.generation, twin.name, twin.comments) == (pattern, 3, "far", ("a",))
    with pytest.raises(AttributeError):
        pattern.generation = 1


def test_a_small_pattern_prints_as_a_picture():
    assert str(Pattern(naive.GLIDER)) == ".O.\n..O\nOOO"
    assert "population 2" in str(Pattern([(0, 0), (999, 0)]))


def test_soups_are_reproducible_and_as_dense_as_asked():
    soup = Pattern.soup(200, 100, 0.35, "one")
    assert soup == Pattern.soup(200, 100, 0.35, "one") != Pattern.soup(200, 100, 0.35, "two")
    assert soup.bounding_box == (0, 0, 200, 100)
    assert soup.population == pytest.approx(7000, rel=0.03)


def test_a_numbered_soup_is_the_hash_of_its_seed_and_number():
    import hashlib

    bits = f"{int(hashlib.sha256(b'seed12').hexdigest(), 16):0256b}"
    assert Pattern.numbered_soup("seed", 12) == Pattern(
        (n % 16, n // 16) for n in range(256) if bits[n] == "1"
    )


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Pattern([(0.5, 1)]), "pair of integers"),
        (lambda: Pattern([(9, 9)], "B3/S23:P4,4"), "outside the grid"),
        (lambda: Pattern() | Pattern(rule="B2/S"), "different rules"),
        (lambda: Pattern.from_array([1, 0]), "2-dimensional"),
        (lambda: Pattern.soup(density=35), "between 0 and 1"),
        (lambda: Pattern.soup(10**9, 10**9), "limit"),
        (lambda: Pattern([(0, 0), (10**9, 10**9)]).to_array(), "limit"),
    ],
)
def test_mistakes_name_their_cause(mistake, cause):
    with pytest.raises(PatternError, match=cause):
        mistake()
