import tempfile

import pytest
from display import Xvfb, unavailable
from viewing import wait_until

from hashlife import load
from hashlife.viewer import NoDisplayError
from hashlife.viewer._scene.palette import DARK
from hashlife.viewer._window.app import open_window, sharing_the_gil

SIZE = 1000, 700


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


@pytest.fixture(scope="module")
def shared_window(server):
    window = open_window(SIZE, "dark")
    window.native.set_location(0, 0)
    yield window
    window.native.close()


@pytest.fixture
def window(server, shared_window, tmp_path, monkeypatch):
    """The module's window, which is put back as it was after each test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    window, native = shared_window, shared_window.native
    monkeypatch.setattr(native, "_dpi", native._dpi)
    native.switch_to()
    with sharing_the_gil():
        yield window
    if native.get_size() != SIZE:
        server.xdotool("windowsize", native._window, *SIZE)
        wait_until(lambda: native.get_size() == SIZE, native.dispatch_events)
    native.remove_handlers(window)
    window.palette, window._follows_system, window._theme_check = DARK, False, None


@pytest.fixture
def drive(server, window):
    from driving import Driver

    drivers = []

    def start(pattern="r-pentomino", reduced_motion=True, presenting=False):
        pattern = load(pattern) if isinstance(pattern, str) else pattern
        drivers.append(Driver(server, window, pattern, reduced_motion, presenting))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.session.close()
