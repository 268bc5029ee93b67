"""Takes screenshots of the viewer for the README and docs/viewer.md.

    xvfb-run -s "-screen 0 1920x1200x24" python docs/make_screenshot.py

To look over the same scenes at another size or in one theme, give --size, --theme and another --folder.
"""

import argparse
import time
from pathlib import Path

from PIL import Image

from hashlife._internal import Cell
from hashlife.viewer._model.document import open_document
from hashlife.viewer._model.session import DeadCellStyle, Session
from hashlife.viewer._paint.board_screen import BoardScreen
from hashlife.viewer._scene.palette import PALETTES
from hashlife.viewer._window.app import open_window


def wait(screen: BoardScreen) -> None:
    screen.tick(0.05)
    while screen.session.working:
        screen.tick(0.05)
        time.sleep(0.01)
    screen.tick(1)


def point_at(screen: BoardScreen, cell: Cell) -> None:
    x, y = screen.session.camera.view.corner_of(*cell)
    screen.point((x + screen.board_pixels[0], y + screen.board_pixels[1]))


def settling(screen: BoardScreen) -> None:
    screen.session.dead_cells = DeadCellStyle.GHOSTS
    screen.key("A")


def looking_ahead(screen: BoardScreen) -> None:
    screen.key("N")
    screen.session.fit(largest_cell=48)
    point_at(screen, (screen.session.board.advance() - screen.session.board).cells()[0])


def growing(screen: BoardScreen) -> None:
    screen.session.dead_cells = DeadCellStyle.ENVELOPE
    screen.key("F")
    point_at(screen, screen.session.board.cells()[-8])


def stamping(screen: BoardScreen) -> None:
    for key in [*"vspaceship", "Down", "Down"]:
        screen.key(key)


def presenting(screen: BoardScreen) -> None:
    screen.session.dead_cells = DeadCellStyle.GHOSTS
    screen.key("F6")
    wait(screen)
    screen.key("F")


SCENES = [
    ("viewer", "dark", "r-pentomino", 816, settling),
    ("viewer-light", "light", "r-pentomino", 14, looking_ahead),
    ("viewer-gun", "dark", "gosper-gun", 150, growing),
    ("viewer-library", "dark", "pulsar", 0, stamping),
    ("viewer-present", "light", "r-pentomino", 60, presenting),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 800))
    parser.add_argument("--theme", choices=PALETTES)
    parser.add_argument("--folder", type=Path, default=Path(__file__).parent / "images")
    options = parser.parse_args()
    window = open_window(options.size, "dark")
    for name, theme, pattern, generation, arrange in SCENES:
        window.palette = PALETTES[options.theme or theme]
        window.screen = screen = BoardScreen(
            Session(open_document(pattern), window, reduced_motion=True), *window.size
        )
        screen.session.go_to(generation)
        wait(screen)
        arrange(screen)
        wait(screen)
        Image.fromarray(window.screenshot()).save(options.folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
