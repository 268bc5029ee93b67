import os

import platformdirs
import pytest
from platformdirs import macos, unix, windows
from viewing import wait_until

from hashlife import load
from hashlife.viewer._model.drafts import expire_drafts, keep_draft, kept_drafts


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


def test_a_draft_follows_its_drawing_until_that_is_saved(sit):
    session = sit("block")
    for cell in ((9, 9), (10**30, 0)):
        session.editor.paint([cell], alive=True)
        for _ in range(4):
            session.tick(1)
        wait_until(lambda: session.drafts._job is None, lambda: session.tick(0))
        assert list(map(load, kept_drafts())) == [session.board]
    session.answer("Ctrl+S", "kept.mc")
    wait_until(lambda: not kept_drafts(), lambda: session.tick(1))


def test_clearing_everything_keeps_the_drawings_draft(sit):
    session = sit("block")
    session.editor.paint([(9, 9)], alive=True)
    drawing = session.board
    session.press("Delete")
    assert list(map(load, session.drafts.flush(session.editor.unsaved_drawings))) == [drawing]


def test_a_draft_that_cannot_be_written_is_a_message(sit, tmp_path):
    (tmp_path / "state").touch()
    session = sit()
    session.press("x")
    wait_until(lambda: session.notice, lambda: session.tick(1))
    assert "no draft of your drawing could be kept" in session.notice.text


def test_a_draft_is_offered_until_the_offer_is_answered(sit):
    draft, session = keep_draft(load("glider")), sit()
    assert session.drafts.draft_to_offer() == draft
    session.press("Ctrl+D")
    assert session.board == load("glider")
    assert (session.drafts.draft_to_offer(), kept_drafts()) == (None, [draft])


def test_old_drafts_go_only_after_a_warning_and_the_first_releases_never(sit):
    drafts = [keep_draft(load("glider")) for _ in range(24)]
    released = drafts.pop().rename(drafts[0].with_name("unsaved-20200102-030405-abcd.rle"))
    assert expire_drafts() == ""
    for age, draft in enumerate([*drafts, released]):
        os.utime(draft, (10**9 - age,) * 2)
    assert "3 drafts" in expire_drafts()
    assert len(kept_drafts()) == 24
    assert expire_drafts().startswith("Deleted 3 old drafts")
    assert (kept_drafts(), expire_drafts()) == ([*drafts[:20], released], "")
