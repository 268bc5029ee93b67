"""Runs the viewer on X11, with pyglet's own macOS start-up code over a stand-in for Cocoa.

Usage: cocoa.py quit|SIGINT|SIGTERM. It draws a cell, ends the viewer in that way, and prints what it sees.
"""

import ctypes
import importlib
import os
import signal
import sys
from functools import cache
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet.app

from hashlife import Pattern, viewer
from hashlife.viewer._window import platforms, window

classes = {}


class ObjCSubclass:
    def __init__(self, _superclass, name):
        self.methods = classes[name] = {}

    def method(self, _encoding):
        return lambda function: self.methods.setdefault(function.__name__.replace("_", ":"), function)


def terminate(_sender):
    """As in AppKit, the process ends unless the delegate answers NSTerminateCancel, which is 0."""
    ask = classes["_AppDelegate"].get("applicationShouldTerminate:")
    if ask is None or ask(None, None) != 0:
        os._exit(0)


@cache
def start_cocoa():
    """What importing pyglet.app does on macOS."""
    darwin = sys.modules["pyglet.libs.darwin"] = MagicMock(ObjCSubclass=ObjCSubclass, PyObjectEncoding=b"P")
    darwin.AutoReleasePool.return_value.__exit__.return_value = False
    application = darwin.cocoapy.ObjCClass.return_value.sharedApplication.return_value
    application.isRunning.return_value, application.terminate_ = False, terminate
    module = importlib.import_module("pyglet.app.cocoa")
    module.CocoaPlatformEventLoop()
    return module


def import_hook(name):
    if name != "cocoa":
        raise AttributeError(name)
    return start_cocoa()


def first_tick(self, _seconds):
    window.Window.tick = lambda *_: None
    start_cocoa()
    self.screen.session.editor.paint([(0, 0)], alive=True)
    end = (lambda: terminate(None)) if WAY == "quit" else (lambda: signal.raise_signal(signal.Signals[WAY]))
    ctypes.CFUNCTYPE(None)(end)()  # like Cocoa's callbacks, this swallows exceptions


WAY = sys.argv[1]
pyglet.app.__getattr__, window.Window.tick = import_hook, first_tick
platforms.sys = SimpleNamespace(platform="darwin")
try:
    print("returned", viewer.view(Pattern(), theme="dark", size=(640, 480)).population)
except KeyboardInterrupt:
    print("interrupted")
print(signal.getsignal(signal.SIGINT) is signal.default_int_handler, flush=True)
terminate(None)
print("Quit is ignored with no window open")
