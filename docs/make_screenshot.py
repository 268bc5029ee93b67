"""Takes screenshots of the viewer for the README and docs/viewer.md.

xvfb-run -s "-screen 0 1920x1200x24" python docs/make_screenshot.py
"""

import time
from pathlib import Path

from PIL import Image

from hashlife import Pattern, load
from hashlife.viewer._model.session import DeadCellStyle, Session
from hashlife.viewer._paint.board_screen import BoardScreen
from hashlife.viewer._window.app import open_window

IMAGES = Path(__file__).parent / "images"
SIZE = 1280, 800


def screenshot(name: str, theme: str, pattern: Pattern, generation: int, looking_ahead: bool) -> None:
    window = open_window(SIZE, theme)
    session = Session(pattern, window, reduced_motion=True)
    window.show(screen := BoardScreen(session, *window.size))
    session.dead_cells = DeadCellStyle.NONE if looking_ahead else DeadCellStyle.GHOSTS
    session.shows_next = looking_ahead
    session.go_to(generation)
    while session.working:
        session.tick(0.05)
        time.sleep(0.01)
    if looking_ahead:
        session.fit(largest_cell=48)
        born = (session.board.advance() - session.board).cells()[0]
        x, y = session.camera.view.corner_of(*born)
        screen.point((x + screen.board_pixels[0], y + screen.board_pixels[1]))
    else:
        assert session.proof is not None
        session.fit(session.proof.ash_bounds)
    Image.fromarray(window.screenshot()).save(IMAGES / name, optimize=True)
    window.native.close()


if __name__ == "__main__":
    screenshot("viewer.png", "dark", load("r-pentomino"), 816, looking_ahead=False)
    screenshot("viewer-light.png", "light", load("r-pentomino"), 14, looking_ahead=True)
