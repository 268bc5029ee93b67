"""What the window says of the board, how the camera keeps up with it, and presenting it."""

import json
from pathlib import Path

import pytest
from naive import GLIDER, R_PENTOMINO, moved, run

from hashlife import Pattern, analysis, load
from hashlife.viewer._model.commands import COMMANDS
from hashlife.viewer._scene.palette import DARK


def test_pointing_names_an_object_with_its_period_or_speed(drive):
    user = drive(Pattern(GLIDER | moved(R_PENTOMINO, 0, 20)) | load("pentadecathlon").advance(3).shift(20, 0))
    user.point_at((1, 1))
    assert "glider · c/4 southeast, period 4" in user.texts
    user.point_at(max(user.cells))
    assert "pentadecathlon · period 15" in user.texts
    user.point_at((1, 21))
    assert "R-pentomino" in user.texts and "·" not in user.words


def test_pointing_gives_an_active_objects_age(drive):
    user = drive(load("herschel").advance(9).replace(name=""))
    user.point_at(min(user.cells))
    assert "Herschel, 9 generations old" in user.texts


def test_the_census_gives_each_ships_speed_and_heading(drive):
    user = drive(Pattern(GLIDER | moved(GLIDER, 20, 0)) | load("lwss").shift(-20, 0))
    user.finish()
    for flight, count in (("c/4 southeast", "2"), ("c/2 west", "1")):
        assert user.texts[user.texts.index(flight) + 1] == count


@pytest.mark.parametrize("played_to", [0, 200])
def test_identifying_a_conduit_shows_its_datasheet(drive, played_to):
    user = drive(load("snark"))
    user.session.go_to(played_to)
    user.finish()
    assert user.session.board.generation == played_to
    user.keys("j")
    assert user.texts[user.texts.index("Repeat time") + 1] == "43"


def test_a_glider_on_a_torus_is_named_across_the_edge_and_is_not_called_ash(drive):
    user = drive(Pattern(GLIDER, "B3/S23:T20,20").shift(9, 0))
    user.finish()
    user.point_at((-10, 2))
    assert "glider · c/4 southeast, period 4" in user.texts
    assert "whole torus, which repeats with period 80" in user.words
    assert "ash" not in user.words.lower()


def test_a_census_row_marks_its_objects_and_goes_to_each(drive):
    user, visited = drive(), set()
    user.finish()
    assert user.texts[user.texts.index("ship") + 1] == "still life"
    for number in range(1, 7):
        user.click("xq4_153")
        x, y = user.session.middle_cell
        visited.add(user.session.board.crop(x - 4, y - 4, 9, 9))
        assert f"{number} of 6" in user.texts
    assert visited == set(load("r-pentomino").advance(1103).find(load("glider")))
    left, top, *_ = user.session.tour.tracks[5].box_at(1103)
    x, y = user.pixel_of((left, top), within=(0, 0.5))
    assert user.colour_at((x - 5, y)) == DARK.coral


def test_a_puffer_is_described_and_its_certificate_saved_with_no_word_of_settling(drive):
    user = drive("block-laying-switch-engine")
    user.finish()
    for words in ("puffer of period 288", "8 blocks every 288", "gains 32 cells"):
        assert words in user.words
    assert "settle" not in user.words.lower()
    user.click("certificate")
    user.click("Save")
    [path] = Path().glob("*.certificate.json")
    assert analysis.verify(json.loads(path.read_text()), user.session.board)


def test_the_comments_are_shown_at_once_and_can_all_be_read(drive):
    user = drive(load("block").replace(comments=[f"line {number}" for number in range(60)]))
    assert user.session.editor.run.prover.searching
    assert "line 0" in user.texts
    user.click("comments")
    assert "line 59" not in user.texts
    user.keys(*["Page_Down"] * 7)
    assert "line 59" in user.texts


def test_the_envelope_is_every_cell_that_has_lived(drive):
    user = drive(Pattern(R_PENTOMINO))
    user.keys("t", "t")
    for generation in (12, 30, 20):
        user.answer("g", str(generation))
        user.until(lambda: not user.session.editor.run.envelope.pending)
        dead = set().union(*(run(R_PENTOMINO, at) for at in range(generation))) - user.cells
        assert user.cells_coloured(user.colour_at(user.pixel_of(min(dead)))) == dead


def test_the_camera_follows_a_ship_or_keeps_the_pattern_fitted_until_it_is_moved(drive):
    user = drive(Pattern(GLIDER) | load("block").shift(-20, 0))
    session = user.session
    user.keys("w")
    user.answer("g", "4000")
    assert "following glider" in user.texts
    assert user.cells_coloured(DARK.cobalt, DARK.coral) == moved(GLIDER, 1000, 1000)
    user.keys("k")
    user.answer("g", "10^6")
    assert not any(session.snapshot.hidden(session.camera.view.box))
    user.keys("Left")
    assert "still" in user.texts


def test_reset_brings_back_the_camera_and_the_axis_and_nothing_jumps_meanwhile(drive):
    user = drive()
    user.finish()
    user.keys("bracketright", "Left")
    view, places = user.session.camera.view, [user.control(name) for name in ("play", "curve", "parts")]
    user.answer("g", "123456789012345678901234567890")
    user.keys("f")
    assert [user.control(name) for name in ("play", "curve", "parts")] == places
    user.click("reset")
    assert (user.session.camera.view, user.session.editor.run.curve.axis.span) == (view, 1200)


def test_the_least_window_has_every_button_whole_with_the_panel_folded_or_open(drive):
    user = drive()
    user.finish()
    tools = {name for name in COMMANDS if name in {control.name for control in user.screen.canvas.controls}}
    user.send("windowsize", user.window.native._window, 640, 480)
    assert user.screen.board_pixels[2] == 640
    assert "Settles at generation 1,103" in user.texts
    user.click("step")
    user.click("panel")
    assert user.session.snapshot.generation == 1
    for name in tools - {"rule", "trails", "next"}:  # which the panel scrolls to
        rect = user.control(name)
        assert rect.right <= 640
        assert rect.bottom <= 480
        assert user.screen.canvas.control_at(rect.middle).name == name


def test_a_presentation_is_large_and_hides_the_answer_until_it_is_asked_for(drive):
    user = drive(reduced_motion=False, presenting=True)
    user.finish()
    assert (user.screen.canvas.scale, user.session.camera.view.size) == (1.25, 12)
    assert "An empty cell with 3 live neighbours is born." in user.words
    assert {"just born", "survived"} <= set(user.texts)
    user.keys("a", "o", "c")
    assert not any(word in user.words.lower() for word in ("1,103", "1,200", "settle", "census"))
    user.click("settled")
    assert (user.session.snapshot.generation, "Settles at generation 1,103" in user.texts) == (0, True)
    user.keys("F6")
    assert (user.screen.canvas.scale, "survived" in user.texts) == (1, False)
    user.keys("F6")
    assert not any(word in user.words for word in ("1,103", "1,200"))


def test_the_help_explains_the_words(drive):
    user = drive()
    user.keys("question", "Tab")
    assert {"Ash", "Spaceship", "Census", "The proof"} <= set(user.texts)
