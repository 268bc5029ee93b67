from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive import GLIDER, blobs, moved, offsets

from hashlife import Pattern
from hashlife.viewer._model.camera import Camera
from hashlife.viewer._scene.snapshot import HiddenCounts, Snapshot, overlap

FAR = 10**30
sides = st.one_of(st.integers(1, 3000), st.integers(1, 10**400))


@given(offsets, offsets, sides, sides)
def test_fit_shows_the_whole_box_and_wastes_little(x, y, width, height):
    camera = Camera(801, 600, glides=False)
    camera.fit((x, y, width, height), largest_cell=128)
    view = camera.view
    assert overlap(view.box, (x, y, width, height)) == (x, y, width, height)
    assert view.size == 128 or max(width * view.size / 801, height * view.size / 600) > 0.44


def test_one_cell_is_told_from_the_next_far_from_the_origin():
    camera = Camera(800, 600, glides=False)
    camera.centre_on((FAR, -FAR, 0, 0))
    assert camera.view.cell_at(400, 300) == (FAR, -FAR)
    assert camera.view.cell_at(399, 308) == (FAR - 1, -FAR + 1)
    camera.drag(8, 0)
    assert camera.view.cell_at(400, 300) == (FAR - 1, -FAR)


def test_zooming_far_out_and_back_loses_nothing():
    camera = Camera(800, 600, glides=False)
    camera.centre_on((FAR + 3, 7, 1, 1))
    before = camera.view
    camera.zoom(-1205, (13, 500))
    assert (camera.view.size, camera.view.level) == (Fraction(1, 2**1200), 1200)
    camera.zoom(1205, (13, 500))
    assert camera.view == before


def test_a_zoom_glides_and_keeps_the_pointed_cell_in_place():
    camera = Camera(800, 600)
    camera.centre_on((FAR, FAR, 0, 0))
    camera.finish_glide()
    pointed, sizes = camera.view.cell_at(124, 80), []
    camera.zoom(4, (124, 80))
    while camera.moving:
        camera.tick(1 / 60)
        sizes.append(camera.view.size)
        assert camera.view.cell_at(124, 80) == pointed
    assert len(sizes) > 5
    assert sizes == sorted(sizes)
    assert sizes[-1] == 32


@given(blobs, offsets, st.tuples(*[st.integers(-2, 9)] * 2, *[st.integers(1, 6)] * 2))
def test_each_hidden_cell_is_counted_once_on_its_own_side(cells, far, box):
    x, y, width, height = box
    between = [row for column, row in cells if x <= column < x + width]
    expected = HiddenCounts(
        left=sum(column < x for column, _ in cells),
        right=sum(column >= x + width for column, _ in cells),
        top=sum(row < y for row in between),
        bottom=sum(row >= y + height for row in between),
    )
    pattern, box = Pattern(moved(cells, far, -far)), (x + far, y - far, width, height)
    assert Snapshot([pattern]).hidden(box) == expected


@pytest.mark.parametrize(
    ("side", "dx", "dy"), [("left", -1, 1), ("right", 1, -1), ("top", 0, -1), ("bottom", 0, 1)]
)
def test_a_chevron_leads_to_the_nearest_cells_on_its_side(side, dx, dy):
    pattern = Pattern(GLIDER | moved(GLIDER, dx * FAR, dy * FAR) | moved(GLIDER, 3 * dx * FAR, 3 * dy * FAR))
    assert Snapshot([pattern]).nearest_beyond((-50, -40, 100, 80), side) == (dx * FAR, dy * FAR, 3, 3)
