import pytest
from display import Xvfb, unavailable

from hashlife import load
from hashlife.viewer import NoDisplayError
from hashlife.viewer._window.app import open_window, sharing_the_gil


@pytest.fixture(scope="session")
def server():
    """pyglet holds its connection until Python exits, and the server ends itself then."""
    server = Xvfb("-terminate")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", server.name)
        try:
            open_window((640, 480), "dark").native.close()
        except NoDisplayError as error:
            unavailable(str(error))
    return server


@pytest.fixture
def window(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    window = open_window((1000, 700), "dark")
    window.native.set_location(0, 0)
    with sharing_the_gil():
        yield window
    window.native.close()


@pytest.fixture
def drive(server, window):
    from driving import Driver

    drivers = []

    def start(pattern="r-pentomino", reduced_motion=True):
        pattern = load(pattern) if isinstance(pattern, str) else pattern
        drivers.append(Driver(server, window, pattern, reduced_motion))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.session.close()
