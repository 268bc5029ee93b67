from pathlib import Path

import pytest

from hashlife import Pattern, load

MARKED = "x = 12, y = 5, rule = LifeHistory\n.A6.2E$B.C5.2E$2AE2$4D7.F!\n"


def marks_of(pattern):
    return {state: set(cells.cells()) for state, cells in pattern.marks.items() if cells}


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
def test_marking_is_an_edit_that_is_saved_in_place_and_undone(sit, name):
    load(MARKED).save(name)
    session, before = sit(name), marks_of(load(MARKED))
    session.editor.select((0, 0, 2, 1))
    session.press("Ctrl+L")
    assert session.document.unsaved
    assert [marks_of(load(draft)) for draft in session.drafts.flush()] == [before | {3: {(1, 0), (2, 1)}}]
    session.press("Ctrl+S")
    assert session.prompt is None and not session.document.unsaved
    assert marks_of(load(name))[3] == {(1, 0), (2, 1)}
    session.press("Ctrl+Z")
    assert marks_of(session.board) == before and session.document.unsaved


def test_an_empty_selection_is_marked_whole_and_is_kept_in_a_draft(sit):
    session = sit(Pattern())
    session.editor.select((-1, 7, 2, 1))
    session.press("Ctrl+L")
    assert [marks_of(load(draft)) for draft in session.drafts.flush()] == [{4: {(-1, 7), (0, 7)}}]


def test_unmarking_leaves_the_live_cells_and_lets_the_proof_begin(sit):
    session = sit(load(MARKED))
    session.finish()
    assert session.proof is None
    session.editor.select((2, 0, 10, 5))
    session.press("Ctrl+U")
    session.finish()
    assert session.board == load(MARKED) and marks_of(session.board) == {2: {(0, 1)}, 4: {(0, 4), (1, 4)}}
    assert session.proof is not None


def test_a_file_is_not_stripped_of_its_marks_without_asking(sit):
    Path("a.rle").write_text(MARKED)
    session = sit("a.rle", "B3/S23")
    session.press("Ctrl+S", "Enter")
    assert Path("a.rle").read_text() == MARKED and session.prompt


@pytest.mark.parametrize("rule", ["Life", "Life:T40,40"])
def test_marks_are_cut_turned_pasted_and_nudged_with_the_cells(sit, rule):
    session = sit(load(MARKED))
    session.press("Ctrl+A", "Ctrl+X")
    assert session.host.clipboard == MARKED and not session.board.marks
    other = sit(Pattern(rule=rule))
    other.host.clipboard = MARKED
    other.press("Ctrl+V", ">", "Enter", "Ctrl+A", "Shift+Left", "Shift+Up", "<", "Ctrl+C")
    assert other.host.clipboard == MARKED


def test_drawing_and_a_new_rule_keep_the_marks(sit):
    session = sit(load(MARKED))
    session.editor.paint([(0, 4)], alive=True)
    session.press("u")
    assert session.prompt.answer == "LifeHistory"
    session.press("Esc")
    session.answer("u", "B36/S23History")
    assert str(session.board.rule) == "B36/S23" and marks_of(session.board)[3] == {(0, 4), (2, 1)}
    session.answer("u", "B36/S23")
    assert session.board.marks is None


def test_the_trail_follows_the_generation_on_show_both_ways(sit):
    session = sit(load("r-pentomino", "LifeHistory"))
    for generation in (300, 40, 0):
        session.answer("g", str(generation))
        session.finish()
        assert session.editor.run.marks.layers.lived == load("r-pentomino").envelope(generation)


def test_a_trail_that_is_too_long_leaves_the_marks_that_stay(sit):
    session = sit(load("x = 3, y = 3, rule = LifeHistory\n.C$2.A$3A!"))
    session.answer("g", "1e30")
    marks = session.editor.run.marks
    session.finish()
    assert marks.note and marks.layers.marked.cells() == [(1, 0)] and not marks.layers.lived


def test_a_wall_stops_the_board_where_it_is_touched(sit):
    session = sit(load("x = 5, y = 5, rule = LifeHistory\n.A$2.A$3A2$4.F!"))
    session.press(*["Space"] * 12)
    assert session.board.generation == 4
    assert session.notice.is_error and "wall" in session.notice.text


def test_further_states_come_back_with_the_drawing(sit):
    session = sit(load("x = 4, y = 2, rule = LifeSuper\n2G.H$2A!"))
    session.press("n", "Space")
    session.finish()
    assert "LifeSuper" in session.editor.run.marks.note and marks_of(session.board) == {}
    session.press("Backspace")
    assert set(marks_of(session.board)) == {7, 8}
