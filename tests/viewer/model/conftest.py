import pytest
from viewing import HeadlessSession

from hashlife import load


@pytest.fixture
def sit(tmp_path, monkeypatch):
    """Opens sessions, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    opened = []

    def open_session(pattern="r-pentomino", **options):
        opened.append(HeadlessSession(load(pattern) if isinstance(pattern, str) else pattern, **options))
        return opened[-1]

    yield open_session
    for session in opened:
        session.close()
