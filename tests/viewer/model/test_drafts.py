import os
import shutil
import tempfile
from pathlib import Path

import platformdirs
import pytest
from platformdirs import macos, unix, windows
from viewing import wait_until

from hashlife import Pattern, load
from hashlife.viewer._model.drafts import keep_draft
from hashlife.viewer._model.remembered import kept_drafts, spare_folder

STORED = Path(__file__).parents[2] / "stored" / "viewer"


@pytest.mark.parametrize("state_home", [None, "state"])
@pytest.mark.parametrize(
    ("system", "usual"),
    [
        (unix.Unix, ".local/state"),
        (macos.MacOS, "Library/Application Support"),
        (windows.Windows, "AppData/Local"),
    ],
)
@pytest.mark.parametrize("local_app_data", ["AppData/Local", "redirected"])
def test_drafts_of_the_first_release_are_listed_with_new_ones(
    tmp_path, monkeypatch, system, usual, state_home, local_app_data
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(platformdirs, "PlatformDirs", system)
    monkeypatch.setattr(windows, "get_win_folder", lambda _: str(tmp_path / local_app_data))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / state_home) if state_home else "")
    old = tmp_path / (state_home or usual) / "hashlife" / "unsaved-20200102-030405-abcd.rle"
    old.parent.mkdir(parents=True)
    old.write_text("x = 3, y = 1, rule = B3/S23\n3o!\n")
    new = keep_draft(load("glider"))
    assert new.is_relative_to(tmp_path)
    assert kept_drafts() == [new, old]


def test_drafts_and_recent_files_of_both_releases_open_whole(sit, tmp_path):
    folder = Path(shutil.copytree(STORED, tmp_path / "state" / "hashlife"))
    load("acorn").save("recent.rle")
    recent = folder / "recent.json"
    recent.write_text(recent.read_text().replace("/home/user", str(tmp_path)))
    session, opened = sit(), set()
    for row in range(4):
        session.press("p", *"unsaved", *["Down"] * row, "Enter")
        opened.add((frozenset(session.board.cells()), str(session.board.rule), session.board.generation))
    near, far = frozenset({(-3, 7), (-2, 7), (-2, 8)}), frozenset({(0, 0), (10**30, -5)})
    assert opened == {
        (near, "B36/S23", 12),
        (far, "B3/S23", 0),
        (near, "B3/S23:T20,20", 0),
        (far, "B3/S23", 99),
    }
    session.press("Ctrl+O", "Enter")
    assert (session.board, len(kept_drafts())) == (load("acorn"), 4)


def test_a_draft_follows_its_drawing_until_that_is_saved(sit):
    session = sit("block")
    for cell in ((9, 9), (10**30, 0)):
        session.editor.paint([cell], alive=True)
        session.tick(1)
        wait_until(lambda: session.drafts._job is None, lambda: session.tick(0))
        assert list(map(load, kept_drafts())) == [session.board]
    session.answer("Ctrl+S", "kept.mc")
    wait_until(lambda: not kept_drafts(), lambda: session.tick(1))


def test_where_the_usual_folder_cannot_be_written_a_spare_one_serves(sit, tmp_path):
    (tmp_path / "state").touch()
    session = sit()
    session.press("x")
    wait_until(lambda: session.notice, lambda: session.tick(1))
    assert str(spare_folder()) in session.notice.text
    later = sit("block")
    later.press("Ctrl+D")
    assert later.board == session.board


def test_a_draft_that_cannot_be_written_is_a_message_and_is_tried_again(sit, tmp_path):
    for name in ("state", "temporary"):
        (tmp_path / name).touch()
    session = sit()
    session.press("x")
    wait_until(lambda: session.notice, lambda: session.tick(1))
    assert "no draft of your drawing could be kept" in session.notice.text
    (tmp_path / "state").unlink()
    assert list(map(load, wait_until(kept_drafts, lambda: session.tick(1)))) == [session.board]


def test_with_no_home_and_no_account_a_drawing_is_still_kept(sit, tmp_path, monkeypatch):
    monkeypatch.setattr(pytest.importorskip("pwd"), "getpwuid", lambda uid: {}[uid])
    for variable in ("HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(variable, raising=False)
    session = sit()
    session.press("x", "p", "Esc", "Ctrl+O", "Esc")
    assert session.drafts.flush() == [sit().drafts.draft_to_offer()]
    assert os.listdir() == ["temporary"]


def test_a_spare_folder_that_another_user_made_is_not_used(sit, tmp_path, monkeypatch):
    (tmp_path / "state").touch()
    monkeypatch.setattr(os, "getuid", lambda: tmp_path.stat().st_uid + 1, raising=False)
    with pytest.raises(PermissionError):
        keep_draft(load("glider"))
    load("block").save(spare_folder() / "unsaved-planted.rle")
    assert not kept_drafts()


def test_a_draft_is_offered_until_the_offer_is_answered(sit):
    draft, session = keep_draft(load("glider")), sit()
    assert session.drafts.draft_to_offer() == draft
    session.press("Ctrl+D")
    assert session.board == load("glider")
    assert (session.drafts.draft_to_offer(), kept_drafts()) == (None, [draft])


def test_a_recovered_drawing_knows_its_file_and_its_draft_goes_once_it_is_saved(sit):
    Pattern([(0, 0)]).save("dot.rle")
    first = sit("dot.rle")
    first.editor.paint([(5, 5)], alive=True)
    first.drafts.flush()
    session = sit()
    session.press("Ctrl+D")
    assert (session.document.title, session.document.unsaved, session.drafts.flush()) == ("dot.rle", True, [])
    session.press("Ctrl+S", "Enter", "Enter")
    saved = load("dot.rle")
    assert (saved, saved.name, saved.comments, kept_drafts()) == (first.board, "", (), [])


def test_a_draft_that_another_window_removes_is_written_again(sit):
    first, second = sit(), sit("block")
    first.press("x")
    drawing = first.board
    first.drafts.flush()
    second.press("Ctrl+D")
    first.press("y")
    first.drafts.flush()
    assert list(map(load, second.drafts.flush())) == [drawing]
