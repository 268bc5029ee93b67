import platformdirs
import pytest
from platformdirs import macos, unix, windows

from hashlife import load
from hashlife.viewer._model.drafts import keep_draft, kept_drafts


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
