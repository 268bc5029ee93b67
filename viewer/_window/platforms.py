"""What pyglet does differently on macOS, Windows and X11."""

import signal
import sys
from functools import cache

import pyglet

_TERMINATE_CANCEL, _TERMINATE_NOW = 0, 1  # Cocoa's NSApplicationTerminateReply


def screen_units(scale: float) -> float:
    """The units in a point, for the size of a screen and a window's least size. Only Cocoa's are points."""
    return 1 if sys.platform == "darwin" else scale


def resize_units(scale: float) -> float:
    """The units in a point, for `set_size`. It takes pixels on X11, and points elsewhere."""
    return 1 if sys.platform in ("darwin", "win32") else scale


@cache
def prepare_event_loop() -> None:
    """On macOS, keeps Quit and signals from ending the process before the window can save its drawings."""
    if sys.platform == "darwin":
        handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
        from pyglet.app import cocoa  # importing pyglet.app replaces both with Cocoa's `terminate:`

        for number, handler in handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)

        # Cocoa asks this on Cmd+Q and on Quit in the Dock. pyglet gives no answer, which means "at once".
        @cocoa._AppDelegate_Implementation._AppDelegate.method("Q@")
        def applicationShouldTerminate_(_delegate: object, _sender: object) -> int:
            windows = list(pyglet.app.windows)
            for window in windows:
                window.dispatch_event("on_close")
            return _TERMINATE_CANCEL if windows else _TERMINATE_NOW
