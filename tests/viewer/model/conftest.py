import tempfile

import pytest
from viewing import HeadlessSession

from hashlife import Pattern
from hashlife.viewer._model.document import open_document


@pytest.fixture
def sit(tmp_path, monkeypatch):
    """Opens sessions, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    opened = []

    def open_session(pattern="r-pentomino", rule=None, **options):
        shown = pattern if isinstance(pattern, Pattern) else open_document(pattern, rule)
        opened.append(HeadlessSession(shown, **options))
        return opened[-1]

    yield open_session
    for session in opened:
        session.close()
