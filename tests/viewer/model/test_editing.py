import pytest
from naive import GLIDER, R_PENTOMINO, moved, run
from viewing import key_names

from hashlife import Pattern, load
from hashlife._load import builtin_names
from hashlife.viewer._model import commands, gestures
from hashlife.viewer._model.drafts import keep_draft
from hashlife.viewer._model.session import Tool

ELL = {(0, 0), (0, 1), (0, 2), (1, 2)}


def drag(session, tool, *cells):
    first, *rest = (session.camera.view.corner_of(*cell) for cell in cells)
    move = gestures.begin(session, first, tool)
    for pixel in rest:
        move(pixel)


def cells_of(session):
    return set(session.board.cells())


def test_a_stroke_has_no_gaps_and_is_one_undo(sit):
    session = sit(Pattern())
    drag(session, Tool.DRAW, (0, 0), (5, 0), (8, 3))
    drawn = {(x, 0) for x in range(6)} | {(6, 1), (7, 2), (8, 3)}
    assert cells_of(session) == drawn
    drag(session, Tool.DRAW, (2, 0), (-4, 0))
    assert cells_of(session) == drawn - {(0, 0), (1, 0), (2, 0)}
    session.press("Ctrl+Z")
    assert cells_of(session) == drawn
    session.press("Ctrl+Z")
    assert cells_of(session) == set()
    session.press("Ctrl+Y")
    assert cells_of(session) == drawn


def test_a_stroke_stops_at_the_border_of_a_grid(sit):
    session = sit(Pattern(rule="B3/S23:P6,6"))
    drag(session, Tool.DRAW, (0, 0), (9, 0))
    assert cells_of(session) == {(0, 0), (1, 0), (2, 0)}


def test_undo_brings_back_the_way_to_earlier_generations(sit):
    session = sit()
    session.answer("g", "40")
    session.press("x", "Space", "Ctrl+R")
    assert session.snapshot.generation == 40
    assert "Undo goes further back" in session.notice.text
    session.press("Ctrl+Z", "Ctrl+R")
    assert (session.snapshot.generation, session.board) == (0, load("r-pentomino"))


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (">", {(0, 0), (1, 0), (2, 0), (0, 1)}),
        ("<", {(0, 1), (1, 1), (2, 1), (2, 0)}),
        ("x", {(1, 0), (1, 1), (1, 2), (0, 2)}),
        ("y", {(0, 0), (0, 1), (0, 2), (1, 0)}),
        (">>>>", ELL),
    ],
)
def test_turns_act_on_the_selection_alone(sit, keys, expected):
    session = sit(Pattern(ELL | {(9, 9)}))
    drag(session, Tool.SELECT, (1, 2), (0, 0))
    session.press(*keys)
    assert cells_of(session) == expected | {(9, 9)}


@pytest.mark.parametrize("between", [(), ("Ctrl+Z", "Ctrl+Y"), ("Shift+Left", "Shift+Right"), ("j", "Esc")])
def test_a_selection_that_was_advanced_steps_back_though_it_is_reacting(sit, between):
    session = sit(Pattern(R_PENTOMINO | {(30, 30)}))
    drag(session, Tool.SELECT, (-1, -1), (3, 3))
    session.press(*"eeeee", *between)
    for age in (4, 3, 2, 1, 0):
        session.press("b")
        assert cells_of(session) == run(R_PENTOMINO, age) | {(30, 30)}
    session.press("b")
    assert session.notice.is_error


@pytest.mark.parametrize(
    ("cells", "back", "expected"), [({(0, 0)}, 4, {(0, 0)}), (GLIDER, 8, moved(GLIDER, -1, -1))]
)
def test_a_selection_steps_back_from_nothing_and_past_its_start(sit, cells, back, expected):
    session = sit(Pattern(cells))
    session.press("Ctrl+A", *"eeee")
    session.answer("Ctrl+G", f"-{back}")
    assert cells_of(session) == expected


def test_a_selection_keeps_its_background_where_that_alternates(sit):
    ship = load("3bo$4o!", "B0135/S02345").advance(1)  # from the 5S project's collection
    session = sit(ship)
    session.press("Ctrl+A", "e")
    assert (session.board, session.board.generation) == (ship.advance(2), 1)
    session.press("b")
    assert session.board == ship


def test_a_turn_that_would_leave_the_grid_is_refused(sit):
    session = sit(Pattern([(x, 0) for x in range(-4, 4)], "B3/S23:T8,3"))
    before = session.board
    session.press(">")
    assert session.board == before
    assert "outside the grid" in session.notice.text


def test_cut_and_paste_go_through_the_clipboard_as_rle(sit):
    session = sit(Pattern(GLIDER | {(9, 9)}))
    drag(session, Tool.SELECT, (0, 0), (2, 2))
    session.press("Ctrl+X")
    assert session.host.clipboard.endswith("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    assert cells_of(session) == {(9, 9)}
    session.pointer = session.camera.view.corner_of(21, -9)
    session.press("Ctrl+V", "Enter")
    assert cells_of(session) == moved(GLIDER, 20, -10) | {(9, 9)}


@pytest.mark.parametrize("text", ["", "hello there", "x = 1, y = 1\n!", "x = 1, y = 1, rule = /2/3\no!"])
def test_a_bad_paste_is_a_message(sit, text):
    session = sit()
    session.host.clipboard = text
    session.press("Ctrl+V")
    assert session.notice.is_error
    assert (session.board, session.pasting) == (load("r-pentomino"), None)


def test_a_paste_never_reads_a_file(sit):
    session = sit()
    load("glider").save("glider.rle")
    session.host.clipboard = "glider.rle"
    session.press("Ctrl+V")
    assert session.pasting is None


def test_a_soup_fills_the_selection_or_is_a_new_board(sit):
    session = sit(Pattern([(-9, -9)]))
    drag(session, Tool.SELECT, (0, 0), (19, 19))
    session.press("r")
    assert 90 < session.board.population_in(0, 0, 20, 20) == session.snapshot.population - 1 < 190
    session.press("Ctrl+K", "r")
    assert session.board.bounding_box[2:] == (64, 64)


def test_the_rule_changes_unless_it_is_bad(sit):
    session = sit()
    session.answer("u", "B9")
    assert "only 8 neighbours" in session.prompt.error
    session.press("Esc")
    session.answer("u", "highlife")
    assert (str(session.board.rule), session.prompt) == ("B36/S23", None)


def test_every_built_in_pattern_is_picked_by_its_name(sit):
    session = sit()
    for name in builtin_names():
        session.answer("p", name)
        assert session.board == load(name)
    session.press("p")
    assert not any("settle" in choice.detail for choice in session.prompt.choices)


def test_saving_asks_before_it_replaces_and_opening_starts_in_that_folder(sit, tmp_path):
    (tmp_path / "folder").mkdir()
    saved = tmp_path / "folder" / "my file.rle"
    load("glider").save(saved)
    session = sit("acorn")
    session.answer("Ctrl+S", "folder/my file.rle")
    assert load(saved) == load("glider")
    session.press("Enter")
    assert load(saved) == load("acorn")
    session.press("Ctrl+N", "Ctrl+O", "m", "Tab", "Enter")
    assert session.board == load("acorn")


@pytest.mark.parametrize("content", [None, b"\xff\x00\x01", b"x = 3, y = 3, rule = WireWorld\nA!"])
def test_a_bad_file_is_a_message_and_the_board_stays(sit, tmp_path, content):
    if content:
        (tmp_path / "bad.rle").write_bytes(content)
    session = sit()
    session.answer("Ctrl+O", "bad.rle")
    assert "bad.rle" in session.notice.text
    assert session.board == load("r-pentomino")


def test_a_doubtful_file_opens_with_its_warning(sit, tmp_path):
    (tmp_path / "short.rle").write_text("x = 3, y = 3\nbo$2bo$3o")
    session = sit()
    session.answer("Ctrl+O", "short.rle")
    assert session.snapshot.population == 5
    assert session.notice.text.startswith("Warning")


def test_a_kept_drawing_is_offered_with_the_patterns(sit):
    drawing = Pattern(moved(ELL, 10**30, 0) | ELL)
    keep_draft(drawing)
    session = sit()
    session.answer("p", "unsaved")
    assert session.board == drawing


def test_a_prompt_edits_like_a_line_of_text(sit):
    session = sit()
    session.host.clipboard = "\x1b6\n"
    session.press("u", *key_names("B3/S2x3"), "Left", "Backspace", "Home", "Right", "Right", "Ctrl+V")
    assert session.prompt.text == "B3\ufffd6/S23"


def test_no_key_has_two_commands():
    keys = [key for command in commands.COMMANDS.values() for key in command.keys.split()]
    assert len(keys) == len(set(keys))
