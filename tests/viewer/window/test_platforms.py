"""macOS and Windows, by stand-ins that follow pyglet's sources for them."""

import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest
from viewing import PATIENCE

from hashlife import Pattern, load
from hashlife.viewer._window import app, platforms

COCOA = Path(__file__).parents[2] / "support" / "cocoa.py"


class X11Window:
    """A window on a screen of 1440×900 points. `pixels` and `least_pixels` are what the user gets."""

    fullscreen = False

    def __init__(self, width, height, *_, **__):
        self.pixels = self.first_pixels = self.scaled(width, height)

    def scaled(self, *sides):
        return tuple(int(side * self.scale) for side in sides)

    def get_framebuffer_size(self):
        return self.pixels

    def set_size(self, *size):
        self.pixels = size

    def set_minimum_size(self, *size):
        self.least_pixels = size

    def set_fullscreen(self, fullscreen):
        if fullscreen and not self.fullscreen:
            self.last_pixels, self.pixels = self.pixels, self.scaled(1440, 900)
        elif self.fullscreen and not fullscreen:
            self.pixels = self.pixels_after_fullscreen()
        self.fullscreen = fullscreen

    def pixels_after_fullscreen(self):
        return self.first_pixels


class Win32Window(X11Window):
    def set_size(self, *size):
        self.pixels = self.scaled(*size)


class CocoaWindow(Win32Window):
    def set_minimum_size(self, *size):
        self.least_pixels = self.scaled(*size)

    def pixels_after_fullscreen(self):
        return self.scaled(*self.last_pixels)


@pytest.fixture(
    params=[
        ("linux", X11Window, 1.5),
        ("win32", Win32Window, 1.5),
        ("darwin", CocoaWindow, 2),
        ("darwin", CocoaWindow, 1),
    ],
    ids=["X11", "Windows", "Retina", "macOS"],
)
def open_window(request, server, monkeypatch):
    platform, native, scale = request.param
    units = 1 if platform == "darwin" else scale
    screen = SimpleNamespace(width=1440 * units, height=900 * units, get_scale=lambda: scale)
    monkeypatch.setattr(pyglet.display, "get_display", lambda: Mock(get_default_screen=lambda: screen))
    monkeypatch.setattr(native, "scale", scale, raising=False)
    monkeypatch.setattr("hashlife.viewer._window.window._NativeWindow", native)
    monkeypatch.setattr("hashlife.viewer._window.renderer.Renderer", Mock())
    monkeypatch.setattr(platforms, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(platforms, "prepare_event_loop", Mock())

    def run(fullscreen=False):
        window = app.open_window(None, "dark", fullscreen)
        window.screen = Mock()
        return window

    return run


def test_the_usual_and_the_least_size_are_the_same_in_points_everywhere(open_window):
    window = open_window()
    native = window.native
    assert (native.pixels, native.least_pixels) == (native.scaled(1280, 800), native.scaled(640, 480))
    native.scale = 3
    window.on_scale(3, 288)
    assert native.least_pixels == (1920, 1440)


def test_leaving_full_screen_brings_back_the_last_size(open_window):
    window = open_window(fullscreen=True)
    native = window.native
    window.toggle_fullscreen()
    assert native.pixels == native.scaled(1280, 800)
    native.pixels = native.scaled(900, 700)
    for _ in range(4):
        window.toggle_fullscreen()
    assert native.pixels == native.scaled(900, 700)


def test_a_key_with_no_symbol_does_nothing(drive):
    from pyglet.window import key

    user = drive()
    for modifiers in (0, key.MOD_COMMAND, key.MOD_CTRL | key.MOD_SHIFT):
        assert user.window.on_key_press(None, modifiers)
    assert user.session.board == load("r-pentomino")


def test_a_second_ctrl_c_does_not_wait_for_the_next_frame(monkeypatch):
    survived = []

    def endless_frame(_interval):
        for press in (1, 2):
            signal.raise_signal(signal.SIGINT)
            survived.append(press)

    monkeypatch.setattr(app, "pyglet", Mock(app=Mock(run=endless_frame)))
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            app._run(Mock())
    finally:
        signal.signal(signal.SIGINT, usual)
    assert survived == [1]


@pytest.mark.parametrize(
    ("way", "outcome"), [("quit", "returned 1"), ("SIGINT", "interrupted"), ("SIGTERM", "returned 1")]
)
def test_on_macos_a_drawing_is_kept_and_python_carries_on(server, tmp_path, way, outcome):
    environment = {**server.environment, "XDG_STATE_HOME": str(tmp_path)}
    command = [sys.executable, "-P", COCOA, way]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert done.stdout.splitlines() == [outcome, "True"], done.stderr
    [draft] = (tmp_path / "hashlife").iterdir()
    assert load(draft) == Pattern([(0, 0)])
