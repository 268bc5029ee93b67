"""Drives a real window in this process, with keys and clicks that come through the X server."""

import numpy as np
import pyglet
from viewing import wait_until

from hashlife.viewer._model.document import Document
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.board_screen import BoardScreen


class Driver:
    def __init__(self, server, window, pattern, reduced_motion, presenting):
        self.server, self.window = server, window
        self.session = Session(Document(pattern), window, reduced_motion, "test", presenting)
        self.screen = BoardScreen(self.session, *window.size)
        window.native.remove_handlers(window)
        window.show(self.screen)
        self.send("mousemove", 560, 20)

    def pump(self, seconds=0.02):
        from pyglet.libs.x11 import xlib

        xlib.XSync(self.window.native._x_display, False)  # every event sent so far is now in the queue
        pyglet.app.platform_event_loop.step(0)
        self.window.native.dispatch_pending_events()
        self.window.tick(seconds)

    def until(self, condition):
        return wait_until(condition, self.pump)

    def finish_glide(self):
        session = self.session
        self.until(
            lambda: (
                not (
                    session.timeline.jumping
                    or session.task
                    or session.camera.moving
                    or session.look_ahead.pending
                )
            )
        )

    def finish(self):
        self.until(lambda: not self.session.working)
        self.pump(1)

    def send(self, *words):
        self.server.xdotool(*words)
        self.pump()

    def keys(self, *keys):
        self.send("key", *keys)
        self.finish_glide()

    def answer(self, key, text):
        self.send("key", key)
        self.send("type", text)
        self.keys("Return")

    def control(self, name):
        self.window.draw()
        return next(control.rect for control in self.screen.canvas.controls[::-1] if control.name == name)

    def click(self, name):
        self.send(
            "mousemove",
            *(round(at * self.screen.canvas.scale) for at in self.control(name).middle),
            "click",
            1,
        )
        self.finish_glide()

    def pixel_of(self, cell, within=(0.5, 0.5)):
        view = self.session.camera.view
        x, y = view.corner_of(*cell)
        return x + int(view.size * within[0]), y + int(view.size * within[1]) + self.screen.board_pixels[1]

    def point_at(self, cell):
        self.send("mousemove", *self.pixel_of(cell))
        self.until(lambda: not self.session.pointing.pending)

    def select(self, start, end):
        self.server.xdotool("keydown", "shift")
        self.drag(self.pixel_of(start), self.pixel_of(end))
        self.send("keyup", "shift")

    @property
    def cells(self):
        return set(self.session.board.cells())

    @property
    def words(self):
        return " ".join(self.texts)

    def drag(self, start, end, button=1):
        self.send("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    @property
    def texts(self):
        self.window.draw()
        return self.screen.canvas.texts

    def colour_at(self, pixel):
        return tuple(self.window.screenshot()[pixel[1], pixel[0]].tolist())

    def cells_coloured(self, *colours, within=(0.5, 0.5)):
        """The cells that have one of the colours at that point of their square."""
        picture, found = self.window.screenshot(), set()
        left, top, across, down = self.screen.board_pixels
        x, y, width, height = self.session.camera.view.box
        matches = np.any([(picture == colour).all(axis=2) for colour in colours], axis=0)
        for control in self.screen.canvas.controls:
            at_x, at_y, wide, high = self.screen.canvas.pixels(control.rect)
            matches[at_y : at_y + high, at_x : at_x + wide] = False
        corner, size = self.pixel_of((x, y), within), int(self.session.camera.view.size)
        for column in range(width):
            for row in range(height):
                at_x, at_y = corner[0] + column * size, corner[1] + row * size
                if left <= at_x < left + across and top <= at_y < top + down and matches[at_y, at_x]:
                    found.add((x + column, y + row))
        return found
