"""What is drawn, read back from the pixels."""

import numpy as np
import pytest
from naive import GLIDER, R_PENTOMINO, moved, run

from hashlife import Pattern, load
from hashlife.viewer._model.gallery import Gallery
from hashlife.viewer._paint.gallery_screen import GalleryScreen
from hashlife.viewer._scene.palette import DARK, LIGHT

FAR = 10**30
THEMES = {
    "dark": ((11, 13, 18), (150, 180, 255), (120, 158, 255), (255, 120, 84), 0.3),
    "light": ((231, 226, 213), (40, 72, 205), (52, 88, 214), (190, 68, 28), 0.22),
}


@pytest.mark.parametrize("theme", THEMES)
def test_survivors_the_newborn_and_ghosts_have_their_colours(drive, theme):
    ground, cobalt, ghost, coral, opacity = THEMES[theme]
    user = drive(Pattern(moved(R_PENTOMINO, FAR, -FAR)))
    user.keys("t", *["d"] * (theme == "light"))
    user.answer("g", "30")
    past = [moved(run(R_PENTOMINO, 30 - age), FAR, -FAR) for age in range(10)]
    assert user.cells_coloured(cobalt) == past[0] & past[1]
    assert user.cells_coloured(coral) == past[0] - past[1]
    for age in range(1, 10):
        cell = min(past[age].difference(*past[:age]))
        share = opacity * ((9 - age) / 8) ** 2
        expected = [under + (over - under) * share for under, over in zip(ground, ghost, strict=True)]
        assert user.colour_at(user.pixel_of(cell)) == pytest.approx(expected, abs=1)


def test_large_cells_are_separate_tiles(drive):
    user = drive("block")
    user.keys("f")
    x, y = user.pixel_of(min(load("block").cells()), within=(0, 0.5))
    lit = (user.window.screenshot()[y, x : x + 64] == DARK.cobalt).all(axis=1)
    assert lit.tolist() == ([False] * 2 + [True] * 27 + [False] * 3) * 2


def test_a_far_glider_is_still_seen_when_zoomed_out(drive):
    user = drive(Pattern(GLIDER | moved(GLIDER, FAR, FAR)))
    assert user.session.camera.view.level > 80
    assert (
        user.colour_at(user.pixel_of((1, 0))) == user.colour_at(user.pixel_of((FAR + 1, FAR))) == DARK.cobalt
    )


def test_a_torus_shows_its_border(drive):
    user = drive(Pattern(rule="B3/S23:T60,50"))
    x, y = user.pixel_of((-30, 0), within=(0, 0.5))
    assert [user.colour_at((x + dx, y)) for dx in (-9, -2, 4)] == [DARK.panel, DARK.muted, DARK.background]


def test_chevrons_and_visible_cells_add_up_and_a_click_goes_there(drive):
    user = drive(load("r-pentomino") | Pattern(moved(GLIDER, 0, -900) | moved(GLIDER, -10, 900)))
    user.session.fit((0, 0, 1, 1), largest_cell=4)
    user.answer("g", "24")
    user.session.editor.change(user.session.board | load("r-pentomino").advance(4000))
    user.pump()
    sides = [control.name for control in user.screen.canvas.controls if control.name.endswith("chevron")]
    assert len(sides) == 4
    counts = [int(text) for text in user.texts[:4]]
    assert sum(counts) + len(user.cells_coloured(DARK.cobalt)) == user.session.snapshot.population
    user.click("top chevron")
    assert user.cells_coloured(DARK.cobalt) == moved(GLIDER, 6, -894)


def test_the_marks_are_the_next_step(drive):
    now = run(R_PENTOMINO, 12)
    after = run(now, 1)
    user = drive(Pattern(now))
    user.keys("f")
    user.click("next")
    assert user.cells_coloured(DARK.coral, within=(0.1, 0.5)) == after - now
    assert user.cells_coloured(DARK.coral) == set()
    assert user.cells_coloured(DARK.cobalt, within=(0.25, 0.25)) == now
    assert user.cells_coloured(DARK.cobalt) == now & after
    user.keys("space")
    assert set(user.session.board.cells()) == after


def test_pointing_shades_the_neighbours_dots_the_living_and_tells_the_fate(drive):
    user = drive(Pattern([(0, 0), (1, 0), (2, 0)]))
    user.keys("f", "n")
    user.send("mousemove", *user.pixel_of((1, 0)))
    assert "2 neighbours: survives" in user.texts
    user.send("mousemove", *user.pixel_of((1, 5)))
    assert "0 neighbours: stays empty" in user.texts
    assert user.colour_at(user.pixel_of((0, 4))) == user.colour_at(user.pixel_of((0, 4), (0.2, 0.2)))
    assert user.colour_at(user.pixel_of((0, 4))) != user.colour_at(user.pixel_of((-1, 4)))
    user.send("mousemove", *user.pixel_of((0, 1)))
    near = {(x, y) for x in (-1, 0, 1) for y in (0, 1, 2)}
    assert user.cells_coloured(DARK.background) & near == {(0, 0), (1, 0)}


def test_the_gallery_fills_the_window_and_a_click_throws_a_soup(drive, window):
    user = drive()
    gallery = Gallery(*window.size, seed="a")
    window.screen, window.palette = GalleryScreen(gallery, window), LIGHT
    user.until(lambda: gallery.opacity == 1)
    view, picture = gallery.view, window.screenshot()
    x, y, width, height = view.box
    inner = x + 1, y + 1, width - 2, height - 2
    left, top = (at + 4 for at in view.corner_of(*inner[:2]))
    middles = picture[top::9, left::9][: height - 2, : width - 2]
    survivor = 0.9 * np.array(LIGHT.cobalt) + 0.1 * np.array(LIGHT.background)
    lit = (abs(middles - survivor) <= 1).all(axis=2) | (middles == LIGHT.coral).all(axis=2)
    assert np.array_equal(lit, gallery.snapshot.pattern.to_array(inner))
    user.send("click", 1)
    assert gallery.snapshot.generation == 20
