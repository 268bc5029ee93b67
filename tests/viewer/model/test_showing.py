"""What the camera keeps in view, and what a picture of the view holds."""

import numpy as np
import pytest
from naive import GLIDER, R_PENTOMINO, moved, run
from PIL import Image

from hashlife import Pattern, load

EATER = {(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)}


@pytest.mark.parametrize("stride", [1, 60])
def test_the_camera_lets_go_of_a_glider_once_it_is_eaten(sit, stride):
    eater = moved(EATER, 10, 10)
    assert run(GLIDER | eater, 60) == eater
    session = sit(Pattern(GLIDER | eater))
    session.press("w")
    for generation in range(0, 61, stride):
        session.answer("g", str(generation))
        whole = run(GLIDER, generation) <= set(session.board.cells())
        assert str(session.guide) == ("following glider" if whole else "still")


def test_the_camera_lets_go_of_a_puffer_that_is_edited(sit):
    session = sit("blinker-puffer")
    session.finish()
    session.press("w", "Space")
    assert str(session.guide) == "following puffer"
    session.press("x")
    assert str(session.guide) == "still"


@pytest.mark.parametrize("keys", [["f"], ["k"], ["s", "a"], ["F6", "f", "F6"]])
@pytest.mark.parametrize("generation", ["1200", "10^300"])
def test_a_class_can_see_the_cells_however_they_are_fitted(sit, keys, generation):
    session = sit(presenting=True)
    session.finish()
    session.answer("g", generation)
    session.press(*keys)
    view = session.camera.view
    assert view.size >= 12
    assert session.snapshot.population_in(view.box) > 116 / 3


def test_a_presentation_opens_on_the_crowded_part_of_a_large_pattern(sit):
    session = sit(
        load("pulsar").shift(700, 90) | load("block") | load("block").shift(0, 900), presenting=True
    )
    assert (session.camera.view.size, session.snapshot.population_in(session.camera.view.box)) == (12, 48)


@pytest.mark.parametrize(("name", "frame"), [("view.png", 0), ("view.gif", 9)])
def test_a_picture_has_the_envelope_that_is_on_screen(sit, name, frame):
    session = sit(Pattern(R_PENTOMINO))
    session.camera.width = session.camera.height = 240
    session.press("t", "t")
    session.answer("g", "20")
    session.finish()
    session.answer("Ctrl+E", name)
    with Image.open(name) as picture:
        picture.seek(frame)
        _, counts = np.unique(np.asarray(picture.convert("RGB")).reshape(-1, 3), axis=0, return_counts=True)
    lived = set().union(*(run(R_PENTOMINO, at) for at in range(20 + frame)))
    assert len(lived - run(R_PENTOMINO, 20 + frame)) * 7 * 7 in counts
