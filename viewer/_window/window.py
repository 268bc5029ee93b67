"""Passes a window's events to a screen, and draws the screen when it has changed."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import pyglet
from pyglet.window import key, mouse

from hashlife._support.text import one_line
from hashlife.viewer._model.jobs import Job
from hashlife.viewer._model.session import Tool
from hashlife.viewer._paint.screen import Screen
from hashlife.viewer._scene.cells import Bytes
from hashlife.viewer._scene.palette import DARK, LIGHT, Palette
from hashlife.viewer._window import keys, platforms, renderer
from hashlife.viewer._window.theme import system_palette

_LEAST_SIZE = 640, 480  # points
_SECONDS_BETWEEN_THEME_CHECKS = 5


class _NativeWindow(pyglet.window.Window):  # type: ignore[misc]
    def _event_drag_enter(self, event: Any) -> None:
        """On X11, pyglet 2.1 raises if a drag offers three types or fewer, which come in the event itself."""
        source, flags, *types = event.xclient.data.l
        if flags & 1:
            super()._event_drag_enter(event)
        else:
            wanted = self._xdnd_atoms["text/uri-list"]
            self._xdnd_source, self._xdnd_version = source, flags >> 24
            self._xdnd_format = wanted if wanted in types else None


class Window:
    screen: Screen

    def __init__(self, size: tuple[int, int], palette: Palette | None, fullscreen: bool) -> None:
        """Opens a window of a size in points. With no palette, its colours follow the system's."""
        self.native = _NativeWindow(
            *size, "hashlife", resizable=True, file_drops=True, config=renderer.CONFIG
        )
        self._limit_size()
        self._windowed_size = self._size_to_restore()
        self.native.set_fullscreen(fullscreen)
        self.palette = palette or system_palette()
        self.may_quit: Callable[[], bool] = lambda: True
        self._follows_system, self._since_theme_check = palette is None, 0.0
        self._theme_check: Job[Palette] | None = None
        self._renderer = renderer.Renderer()
        self._drawn: object = None
        self._notches = 0.0

    @property
    def size(self) -> tuple[int, int, float]:
        """The width and height in pixels, and the pixels in a point."""
        width, height = self.native.get_framebuffer_size()
        return max(1, width), max(1, height), self.native.scale

    def _limit_size(self) -> None:
        units = platforms.screen_units(self.native.scale)
        self.native.set_minimum_size(*(round(side * units) for side in _LEAST_SIZE))

    def _size_to_restore(self) -> tuple[int, ...]:
        """The present size, as `set_size` takes it."""
        *pixels, scale = self.size
        return tuple(round(side / scale * platforms.resize_units(scale)) for side in pixels)

    def show(self, screen: Screen) -> None:
        self.screen = screen
        self.native.push_handlers(self)

    def tick(self, seconds: float) -> None:
        self._follow_theme(seconds)
        state = self.screen.tick(seconds), self.palette
        if state != self._drawn:
            self._drawn = state
            self.draw()
            self.native.flip()

    def draw(self) -> None:
        self.native.switch_to()
        self._renderer.draw(self.screen.paint(self.palette), *self.size[:2])
        if self.native.caption != (title := one_line(self.screen.title)):
            self.native.set_caption(title)

    def screenshot(self) -> Bytes:
        self.draw()
        return renderer.read_pixels(*self.size[:2])

    def _follow_theme(self, seconds: float) -> None:
        self._since_theme_check += seconds
        if not self._follows_system:
            return
        if self._theme_check and self._theme_check.done():
            self.palette, self._theme_check = self._theme_check.result(), None
        elif self._theme_check is None and self._since_theme_check > _SECONDS_BETWEEN_THEME_CHECKS:
            self._theme_check, self._since_theme_check = Job(lambda _: system_palette()), 0.0

    # What a session asks of its window

    @property
    def theme(self) -> Literal["dark", "light"]:
        return "dark" if self.palette is DARK else "light"

    def get_clipboard_text(self) -> str:
        try:
            return str(self.native.get_clipboard_text())
        except UnicodeDecodeError:
            return ""

    def set_clipboard_text(self, text: str) -> None:
        self.native.set_clipboard_text(text)

    def toggle_theme(self) -> None:
        self.palette, self._follows_system = LIGHT if self.palette is DARK else DARK, False

    def toggle_fullscreen(self) -> None:
        if not self.native.fullscreen:
            self._windowed_size = self._size_to_restore()
        self.native.set_fullscreen(not self.native.fullscreen)
        if not self.native.fullscreen and self._size_to_restore() != self._windowed_size:
            # pyglet goes back to the very first size, or on macOS takes the last one's pixels for points.
            self.native.set_size(*self._windowed_size)
        self.on_resize()

    def leave_fullscreen(self) -> None:
        if self.native.fullscreen:
            self.toggle_fullscreen()

    def quit(self) -> None:
        if self.may_quit():
            pyglet.app.exit()

    # pyglet's events. Those that return True keep its own handlers from closing the window.

    def _changed_screen(self) -> Screen:
        self._drawn = None
        return self.screen

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return int(x), self.size[1] - 1 - int(y)

    def on_close(self) -> bool:
        self.quit()
        return True

    def on_expose(self) -> None:
        self._changed_screen()

    def on_resize(self, *_: float) -> None:
        self._changed_screen().resize(*self.size)

    def on_scale(self, *_: float) -> None:
        self._limit_size()
        self.on_resize()

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if name := keys.name_of(symbol, modifiers):
            self._changed_screen().key(name)
        return True

    def on_text(self, text: str) -> None:
        for char in filter(str.isprintable, text):
            self._changed_screen().key("Space" if char == " " else char)

    def on_text_motion(self, motion: int) -> None:
        if motion in keys.MOTIONS:
            self._changed_screen().key(keys.MOTIONS[motion])

    def on_text_motion_select(self, motion: int) -> None:
        if motion in keys.MOTIONS:
            name = keys.MOTIONS[motion]
            self._changed_screen().key(name if name in ("Backspace", "Delete") else f"Shift+{name}")

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        tool = Tool.MOVE if button != mouse.LEFT else Tool.SELECT if modifiers & key.MOD_SHIFT else None
        self._changed_screen().press(self._pixel(x, y), tool)

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._changed_screen().point(self._pixel(x, y))

    on_mouse_drag = on_mouse_motion

    def on_mouse_leave(self, *_: float) -> None:
        self._changed_screen().point(None)

    def on_mouse_release(self, *_: float) -> None:
        self._changed_screen().release()

    def on_mouse_scroll(self, x: float, y: float, _across: float, down: float) -> None:
        self._notches += down  # a trackpad sends fractions
        whole = int(self._notches)
        self._notches -= whole
        if whole:
            self._changed_screen().scroll(self._pixel(x, y), whole)

    def on_file_drop(self, _x: float, _y: float, paths: list[str]) -> None:
        if paths:
            self._changed_screen().drop(Path(paths[0]))
