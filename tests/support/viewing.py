"""Drives a viewer's session with no window, on a clock that the test moves."""

import time

from hashlife.viewer._model import commands
from hashlife.viewer._model.document import Document
from hashlife.viewer._model.session import Session

PATIENCE = 120  # seconds; only a test that is failing waits so long


def wait_until(condition, each_time=lambda: None):
    deadline = time.monotonic() + PATIENCE
    each_time()
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
        each_time()
    return outcome


def key_names(text):
    return ["Space" if char == " " else char for char in text]


class Desktop:
    """Stands in for the window."""

    theme = "dark"

    def __init__(self):
        self.clipboard = ""

    def get_clipboard_text(self):
        return self.clipboard

    def set_clipboard_text(self, text):
        self.clipboard = text


class HeadlessSession(Session):
    def __init__(self, pattern, reduced_motion=True, presenting=False):
        document = pattern if isinstance(pattern, Document) else Document(pattern)
        super().__init__(document, Desktop(), reduced_motion, "test", presenting)
        self.frame_new_board()

    def press(self, *keys):
        for key in keys:
            commands.press(self, key)
            self.finish_glide()

    def answer(self, key, text):
        self.press(key, *key_names(text), "Enter")

    def finish_glide(self):
        """Waits for jumps and files, while the clock stands still."""
        wait_until(lambda: not self.timeline.jumping and not self.task, lambda: self.tick(0))

    def finish(self):
        """Waits for the proof and the curve too."""
        wait_until(lambda: not self.working, lambda: self.tick(0.05))
