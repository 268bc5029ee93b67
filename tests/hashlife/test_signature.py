import naive
from hypothesis import given
from hypothesis import strategies as st

from hashlife import Pattern
from hashlife._internal import signature, unshared_squares

far = st.integers(-(10**30), 10**30) | st.integers(-100, 100)


def signature_of(pattern):
    return signature(pattern)[0]


@given(naive.blobs, far, far)
def test_a_signature_ignores_position(cells, dx, dy):
    assert signature_of(Pattern(cells)) == signature_of(Pattern(cells).shift(dx, dy))


def test_a_signature_tells_apart_boards_of_one_population_and_box():
    corners = [(0, 0), (99, 99)]
    boards = [Pattern([*corners, (x, y)]) for x in range(1, 99, 3) for y in range(1, 99, 3)]
    assert len(set(map(signature_of, boards))) == len(boards)


@given(st.sets(st.tuples(st.integers(-500, 500), st.integers(-500, 500))))
def test_unshared_squares_are_counted_wherever_they_stand(cells):
    board = Pattern(cells)
    levels = range(5, board._tree.level)
    assert unshared_squares(board) == sum(len({(x >> n, y >> n) for x, y in cells}) for n in levels)
