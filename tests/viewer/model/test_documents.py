"""Saving, and that nothing which was drawn is lost."""

import gzip
import os
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive import R_PENTOMINO, run
from viewing import key_names

from hashlife import Pattern, load
from hashlife.viewer._model.prompt import Question
from hashlife.viewer._model.remembered import kept_drafts

CREDITED = "#N Ell\n#O An author\n#C It becomes a block.\nx = 2, y = 2, rule = B3/S23\n2o$o!\n"
DRAWING = Pattern(R_PENTOMINO)


@pytest.fixture
def drawn(sit):
    session = sit(Pattern())
    session.editor.paint(R_PENTOMINO, alive=True)
    return session


def click(session, cell=(20, 20)):
    session.editor.paint([cell], alive=cell not in session.board)


def drafts_of(session):
    session.drafts.flush()
    return set(map(load, kept_drafts()))


@pytest.mark.parametrize(
    "keys",
    [
        ["Space", "x"],
        ["Space", "Ctrl+R", "x"],
        ["Space", "Backspace", "x", "Ctrl+S", "Enter"],
        ["Space", "Ctrl+Z", "Ctrl+Z"],
        ["Space", "u", *"B36/S23", "Enter"],
        ["Space", "Ctrl+S", "Right", "Enter", "Enter"],
        ["Ctrl+A", "e", "e"],
        ["Ctrl+A", "r"],
        ["Ctrl+X"],
        ["Ctrl+V", "m", "Enter"],
        ["Ctrl+Shift+O"],
        ["Ctrl+N"],
        ["Delete"],
        ["r", *"xy" * 101],
        ["p", *"glider", "Enter"],
        ["Ctrl+S", *"no/such/folder.rle", "Enter"],
    ],
    ids=lambda keys: "".join(keys[:6]),
)
def test_an_unsaved_drawing_keeps_a_draft_whatever_comes_next(drawn, keys):
    drawn.host.clipboard = "o40$40bo!"
    drawn.press(*keys)
    assert DRAWING in drafts_of(drawn)


def test_each_played_drawing_has_a_draft_until_it_is_saved(drawn):
    played = set()
    for x in range(30):
        played.add(drawn.board)
        drawn.press("Space", "Ctrl+R")
        click(drawn, (x, 20))
    assert drafts_of(drawn) == {*played, drawn.board}
    drawn.press("Ctrl+Z", "Ctrl+S", "Enter")
    assert drafts_of(drawn) == played - {load("untitled.rle")} != played


def test_what_was_only_looked_at_or_was_undone_leaves_no_draft(sit):
    Path("ell.rle").write_text(CREDITED)
    session = sit("ell.rle")
    session.press("Space", "x", "Ctrl+Z", "r", "Space", "r", "Ctrl+N")
    click(session)
    session.press("Ctrl+Z")
    assert not drafts_of(session)


def test_after_playing_it_asks_and_the_drawing_is_the_default(drawn):
    drawn.answer("Ctrl+S", "mine")
    click(drawn)
    drawing = drawn.board
    drawn.press("Space", "Space", "Ctrl+S")
    assert isinstance(drawn.dialog, Question)
    drawn.press("Enter")
    assert (load("mine.rle"), drawn.document.unsaved) == (drawing, False)
    drawn.press("Ctrl+S", "Tab", "Enter", "Enter")
    later = load("mine-gen-2.rle")
    assert (set(later.cells()), later.generation) == (run(R_PENTOMINO, 2), 2)
    assert (load("mine.rle"), drawn.document.title, drafts_of(drawn)) == (drawing, "mine.rle", set())


@pytest.mark.parametrize("keys", [["Ctrl+S", "Tab", "Enter", *"mine", "Enter"], ["x", "Ctrl+S", "Enter"]])
def test_an_evolved_board_replaces_the_only_copy_only_when_asked_and_leaves_it_a_draft(drawn, keys):
    drawn.answer("Ctrl+S", "mine")
    drawn.press("Space", *keys)
    assert load("mine.rle") == DRAWING
    drawn.press("Enter", "Ctrl+R")
    assert (load("mine.rle").generation, drafts_of(drawn)) == (1, {DRAWING})
    assert drawn.document.unsaved == (drawn.board == DRAWING)


def test_undo_past_a_save_is_unsaved_and_redo_is_saved_again(drawn):
    drawn.answer("Ctrl+S", "mine")
    click(drawn)
    drawn.press("Ctrl+S", "Ctrl+Z")
    assert (drawn.document.unsaved, drafts_of(drawn)) == (True, {DRAWING})
    drawn.press("Ctrl+Y")
    assert (drawn.document.unsaved, drafts_of(drawn)) == (False, set())


@given(
    st.lists(st.sampled_from(["x", ">", "Space", "Ctrl+R", "Ctrl+Z", "Ctrl+Y", "save", "click"]), max_size=14)
)
def test_saved_means_that_the_file_equals_the_drawing_and_no_played_drawing_is_lost(sit, steps):
    DRAWING.save("mine.rle")
    session, played, saved = sit("mine.rle"), set(), {DRAWING}
    for step in steps:
        if step == "save":
            session.press("Ctrl+S")
            while session.in_dialog:
                session.press("Enter")
            saved.add(load("mine.rle"))
        elif step == "click":
            click(session)
        else:
            session.press(step)
        drawing, file = session.timeline.origin, load("mine.rle")
        played |= {drawing} if session.timeline.begun and drawing else set()
        assert session.document.unsaved == ((file, file.generation) != (drawing, drawing.generation))
        assert played | {drawing} <= {*saved, *session.editor.unsaved_drawings(), Pattern()}
    session.close()


@pytest.mark.parametrize("keys", [["x"], ["u", *"B36/S23", "Enter"], ["Ctrl+A", "e"]])
def test_an_edit_keeps_the_path_name_author_and_comments_and_dates_them(sit, keys):
    Path("folder").mkdir()
    path = Path("folder/ell.rle")
    path.write_text(CREDITED)
    session = sit(path)
    session.press(*keys, "Ctrl+S")
    click(session)
    session.press("Ctrl+S")
    lines = [line for line in path.read_text().splitlines() if line.startswith(("#N", "#O", "#C "))]
    assert lines[:-1] == CREDITED.splitlines()[:3]
    assert "before it was edited" in lines[-1]
    assert (load(path), session.document.comments_are_dated) == (session.board, True)


def test_a_cell_that_is_put_back_leaves_the_document_saved(sit):
    Path("ell.rle").write_text(CREDITED)
    session = sit("ell.rle")
    for unsaved in (True, False):
        click(session)
        assert session.document.unsaved == session.document.comments_are_dated == unsaved


def test_a_file_opened_under_another_rule_keeps_its_credits(sit):
    Path("ell.rle").write_text(CREDITED)
    assert not sit("ell.rle", rule="B3/S23").document.unsaved
    session = sit("ell.rle", rule="B36/S23")
    assert session.document.unsaved
    session.press("Ctrl+S")
    assert Path("ell.rle").read_text().startswith(CREDITED.partition("x =")[0])
    assert str(load("ell.rle").rule) == "B36/S23"


def test_the_name_author_and_comments_are_edited_in_one_undo_step(sit):
    Path("ell.rle").write_text(CREDITED)
    session = sit("ell.rle")
    session.host.clipboard = "one\r\n\ntwo\x1b"
    session.press("i", "Ctrl+A", *"New", "Tab", *key_names(" and I"), "Down", "Home", "Backspace", "End")
    session.press("Enter", "Ctrl+V", "Up", "Backspace", "Ctrl+S")
    heading = "#N New\n#O An author and I\n#C It becomes a block.\n#C one\n#C two\ufffd\nx ="
    assert Path("ell.rle").read_text(encoding="utf-8").startswith(heading)
    session.press("Ctrl+Z")
    assert (session.document.drawing.to_text(), session.document.unsaved) == (CREDITED, True)
    session.press("Ctrl+Y")
    assert (session.document.title, session.document.unsaved) == ("New", False)


def test_a_comment_is_in_the_draft_while_it_is_still_being_typed(sit):
    session = sit(Pattern())
    session.press("i", "Down", *"Me", "Down", *"Idea")
    [draft] = session.drafts.flush()
    assert draft.read_text().startswith("#O Me\n#C Idea\n")


@pytest.mark.parametrize(
    ("key", "typed", "name"),
    [
        ("Ctrl+S", "mine", "mine.rle"),
        ("Ctrl+S", "mine.", "mine.rle"),
        ("Ctrl+S", "gun v1.2", "gun v1.2.rle"),
        ("Ctrl+S", "mine.MC.gz", "mine.MC.gz"),
        ("Ctrl+E", "mine", "mine.png"),
        ("c", "mine", "mine.json"),
    ],
)
def test_a_name_with_no_ending_gets_the_usual_one(sit, key, typed, name):
    session = sit("block")
    session.finish()
    session.answer(key, typed)
    assert set(os.listdir()) - {"state"} == {name}


@pytest.mark.parametrize(("key", "name"), [("Ctrl+S", "a.rle"), ("Ctrl+E", "a.png"), ("c", "a.json")])
def test_a_file_of_another_kind_is_never_replaced(sit, key, name):
    Path(name).write_text("My shopping list")
    session = sit("block")
    session.finish()
    session.answer(key, name)
    session.press("Enter", "Enter")
    assert (Path(name).read_text(), name in session.prompt.error) == ("My shopping list", True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.rle", b"\xef\xbb\xbfx = 2, y = 2\r\n2o$\r\no!\r\n"),
        ("a.rle.gz", gzip.compress(b"x = 2, y = 2\n2o$o!", mtime=0)),
        ("a.cells", b"OO\r\nO.\r\n"),
        ("a.lif", b"#Life 1.06\n0 0\n1 0\n0 1\n"),
        ("a.mc", Pattern([(0, 0), (1, 0), (0, 1)]).to_text("macrocell").encode()),
    ],
)
def test_a_plain_file_is_saved_in_place_and_gains_no_name(sit, name, content):
    Path(name).write_bytes(content)
    session = sit(name)
    click(session)
    session.press("Ctrl+S")
    saved = load(name)
    assert (saved, saved.name, saved.comments, session.document.unsaved) == (session.board, "", (), False)


@pytest.mark.filterwarnings("ignore::hashlife.PatternWarning")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.rle", "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n"),
        ("list.cells", "!Name: A\nOOO\n\n!Name: B\nOO\nOO\n"),
        ("letter.rle", "x = 3, y = 1\n3o!\nI found this on Tuesday.\n"),
        ("old.lif", "#Life 1.05\n#D Old\n#N\n#P 0 0\n***\n"),
        ("table.csv", "x,y\n0,0\n1,0\n2,0\n"),
    ],
)
def test_a_file_that_holds_more_than_we_write_is_left_alone(sit, name, text):
    Path(name).write_text(text)
    before, session = Path(name).read_bytes(), sit(name)
    click(session)
    session.press("Ctrl+S", "Enter")
    assert Path(name).read_bytes() == before
    assert (load(session.document.path), session.document.unsaved) == (session.board, False)


def test_a_zip_is_left_alone(sit):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.rle", CREDITED)
    before, session = Path("a.zip").read_bytes(), sit("a.zip")
    click(session)
    session.press("Ctrl+S", "Enter")
    assert (Path("a.zip").read_bytes(), load(session.document.path)) == (before, session.board)


@pytest.mark.parametrize(
    ("name", "keys"), [("a.cells", ["u", *"B36/S23", "Enter"]), ("a.lif", ["i", "A", "Esc"])]
)
def test_a_format_that_cannot_hold_it_all_leaves_it_unsaved(drawn, name, keys):
    drawn.press(*keys)
    drawn.answer("Ctrl+S", name)
    assert (load(name).population, drawn.notice.is_error) == (5, True)
    assert (drawn.document.unsaved, drafts_of(drawn)) == (True, {drawn.board})


def test_of_two_windows_on_one_file_neither_loses_its_drawing(sit):
    DRAWING.save("mine.rle")
    first, second = sit("mine.rle"), sit("mine.rle")
    for session, key in ((first, "x"), (second, "y")):
        session.press(key, "Ctrl+S")
    assert (load("mine.rle"), first.document.unsaved) == (first.board, False)
    second.press("Enter", "Enter")
    assert not second.drafts.flush()
    assert (load("mine.rle"), first.document.unsaved, drafts_of(first)) == (second.board, True, {first.board})


def test_a_file_that_is_touched_is_still_saved_and_one_that_is_removed_is_not(drawn):
    drawn.answer("Ctrl+S", "mine")
    os.utime("mine.rle", (0, 0))
    assert not drawn.document.unsaved
    os.remove("mine.rle")
    assert (drawn.document.unsaved, drafts_of(drawn)) == (True, {DRAWING})
