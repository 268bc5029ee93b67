"""Drawing, selections, pastes and stamps, and that none of it is lost or mislabelled."""

from pathlib import Path

import pytest
from naive import GLIDER, R_PENTOMINO, moved, run
from PIL import Image

from hashlife import Pattern, load
from hashlife.viewer._scene.palette import DARK

BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}


def test_clearing_starts_an_untitled_board_and_no_old_word_is_saved(drive):
    user = drive()
    user.keys("space", "Delete")
    user.finish()
    assert {"Untitled", "0"} <= set(user.texts)
    assert "settle" not in user.words.lower()
    assert user.colour_at(user.pixel_of((3, 3))) != user.colour_at(user.pixel_of((3, 3), (0, 0)))
    user.drag(user.pixel_of((0, 0)), user.pixel_of((2, 0)))
    user.keys("ctrl+s", "Return")
    saved = load("untitled.rle")
    assert (saved.population, saved.name, saved.comments, saved.generation) == (3, "", (), 0)


def test_the_name_and_a_comment_are_typed_in_and_after_playing_the_drawing_is_saved(drive):
    user = drive(Pattern(R_PENTOMINO))
    user.click("comments")
    user.send("type", "Mine")
    user.click("row 2")
    user.send("type", "It is busy.")
    user.click("Done")
    user.keys("space")
    user.keys("ctrl+s")
    user.click("The drawing")
    assert "not saved" in user.texts
    user.click("Save")
    saved = load("mine.rle")
    assert (saved, saved.name, saved.comments) == (Pattern(R_PENTOMINO), "Mine", ("It is busy.",))
    assert "not saved" not in user.texts


def test_the_first_undo_after_playing_returns_to_the_drawing(drive):
    user = drive(Pattern())
    user.drag(user.pixel_of((0, 0)), user.pixel_of((4, 0)))
    drawn, seen = user.cells, []
    user.keys("space", "space", "space")
    for key in ("ctrl+z", "ctrl+z", "ctrl+y", "ctrl+y"):
        user.keys(key)
        seen.append(user.cells)
    assert seen == [drawn, set(), drawn, run(drawn, 3)]


def test_a_click_during_play_changes_nothing(drive):
    user = drive(reduced_motion=False)
    user.until(lambda: user.session.snapshot.generation > 1)
    user.send("mousemove", *user.pixel_of((20, 20)), "click", 1, "click", 1)
    assert "Pause to draw" in user.texts
    user.click("reset")
    assert (user.session.board, user.session.snapshot.generation) == (load("r-pentomino"), 0)


def test_a_selection_is_dragged_and_nudged_across_other_cells_in_one_undo(drive):
    rest = moved(BLOCK, 10, 1)
    user = drive(Pattern(GLIDER | rest))
    user.keys("F4")
    user.drag(user.pixel_of((0, 0)), user.pixel_of((2, 2)))
    path = [word for x in (10, 20) for word in ("mousemove", *user.pixel_of((x, 1)))]
    user.send("mousemove", *user.pixel_of((1, 1)), "mousedown", 1, *path, "mouseup", 1)
    assert user.cells == moved(GLIDER, 19, 0) | rest
    user.keys("shift+Down", "shift+Down", "shift+Left")
    assert user.cells == moved(GLIDER, 18, 2) | rest
    user.keys("ctrl+z")
    assert user.cells == GLIDER | rest


def test_a_selection_is_advanced_rewound_and_identified_alone(drive):
    rest = moved(R_PENTOMINO, 20, 0)
    user = drive(Pattern(GLIDER | rest))
    user.select((0, 0), (2, 2))
    user.click("advance")
    user.keys("ctrl+space")
    assert (user.cells, user.session.snapshot.generation) == (run(GLIDER, 2) | rest, 0)
    user.click("rewind")
    user.answer("ctrl+g", " -41")
    assert user.cells == moved(GLIDER, -10, -10) | rest
    user.click("identify")
    assert {"A spaceship of period 4", "glider"} <= set(user.texts)
    user.click("Close")
    user.select((19, -1), (23, 3))
    user.keys("b")
    assert "still reacting" in user.words
    user.keys("j")
    assert "Alone, it settles after 1,103 generations" in user.texts


@pytest.mark.parametrize("mode", ["add", "replace", "toggle"])
def test_a_paste_adds_replaces_or_toggles(drive, mode):
    before = BLOCK | {(9, 9)}
    user = drive(Pattern(before))
    user.window.set_clipboard_text("bo$2bo$3o!")
    user.keys("ctrl+v")
    user.click(mode)
    user.send("mousemove", *user.pixel_of((1, 1)), "click", 1)
    assert (
        user.cells == {"add": before | GLIDER, "replace": GLIDER | {(9, 9)}, "toggle": before ^ GLIDER}[mode]
    )


def test_an_object_is_found_by_name_and_stamped_again_and_again(drive):
    user = drive(Pattern(BLOCK))
    user.click("stamp")
    user.send("type", "KOK")
    x, y, _, height = map(round, user.control("Kok's galaxy"))
    assert (user.window.screenshot()[y : y + height, x : x + 36] == DARK.cobalt).all(axis=2).any()
    user.click("Kok's galaxy")
    for cell in ((-20, 0), (20, 0)):
        user.send("mousemove", *user.pixel_of(cell), "click", 1)
    user.keys("Escape")
    assert len(user.session.board.find(load("Kok's galaxy"))) == 2
    assert (user.cells > BLOCK, user.session.pasting) == (True, None)


@pytest.mark.parametrize(("typed", "first"), [("spaceship", "glider"), ("ship", "ship")])
def test_a_search_offers_the_exact_name_or_the_most_familiar_of_a_kind_first(drive, typed, first):
    user = drive(Pattern(BLOCK))
    user.click("stamp")
    user.send("type", typed)
    assert user.session.prompt.answer == first


def test_the_clipboard_opens_as_a_pattern_with_its_rule(drive):
    user = drive()
    user.window.set_clipboard_text("#N Line\nx = 3, y = 1, rule = B36/S23\n3o!")
    user.keys("ctrl+shift+o")
    assert user.session.board == Pattern([(0, 0), (1, 0), (2, 0)], "B36/S23")
    assert "Line" in user.texts


def test_the_view_is_saved_as_a_png_and_as_a_gif(drive):
    user = drive("blinker")
    user.keys("f", "d", "ctrl+e", "Return")
    user.answer("ctrl+e", "loop.gif")
    with Image.open("blinker.png") as still, Image.open("loop.gif") as loop:
        colours = {colour: count for count, colour in still.convert("RGB").getcolors(10**6)}
        assert colours[user.window.palette.cobalt] == pytest.approx(3 * 27 * 27, rel=0.06)
        assert (loop.n_frames, loop.size) == (2, still.size)


def test_the_file_list_has_folders_a_filter_a_preview_and_a_memory(drive):
    Path("Guns").mkdir()
    load("gosper-gun").save("Guns/Big Gun.rle")
    for number in range(30):
        Path(f"Guns/note {number:02}.txt").write_text("nothing of the kind")
    user = drive()
    user.click("open")
    user.click("Guns")
    assert "note 29.txt" not in user.texts
    user.send(*["click", 5] * 7)
    assert "note 29.txt" in user.texts
    user.send("type", "gUN")
    user.until(lambda: "36 cells" in user.texts)
    assert [choice.label for choice in user.session.prompt.choices] == ["Big Gun.rle"]
    user.keys("Return")
    assert user.session.board == load("gosper-gun")
    user = drive()
    user.keys("ctrl+s")
    assert user.session.prompt.folder == Path.cwd()
    user.keys("Escape", "ctrl+o")
    assert user.session.prompt.folder == Path("Guns").resolve()
    assert user.session.prompt.choices[0][::2][:2] == ("Big Gun.rle", "recent")
    user.click("..")
    user.keys("Down", "Return", "Down", "Return")
    assert user.session.board == load("gosper-gun")


def test_marks_are_drawn_with_a_legend_and_a_button_adds_more(drive):
    user = drive("x = 9, y = 2, rule = LifeHistory\n2A.2E.D.F$2A.2E!")
    assert user.cells_coloured(DARK.gold) == {(3, 0), (4, 0), (3, 1), (4, 1)}
    assert user.cells_coloured(DARK.muted) == {(8, 0)}
    assert {"marked", "never died", "wall"} <= set(user.texts)
    user.session.editor.select((0, 0, 3, 1))
    user.click("mark")
    user.keys("ctrl+k")
    assert user.cells_coloured(DARK.green) == {(0, 0), (1, 0)}
