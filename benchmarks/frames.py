"""Times a frame of the viewer, while playing, against a bare upload and draw of a full-window texture.

    xvfb-run -s "-screen 0 1280x800x24" python benchmarks/frames.py

A frame includes computing its generation. The two kinds take turns, so a busy machine slows both. The pointer
rests on an object, and "named" is the share of frames that had its name. Far out, no object is told apart.
The exit status is 1 if any frame costs more than three times the bare one.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import peers

from hashlife import Pattern, load
from hashlife._internal import Cell, grown
from hashlife.analysis import objects
from hashlife.viewer._model.document import Document
from hashlife.viewer._model.jobs import wait_for_jobs
from hashlife.viewer._model.session import DeadCellStyle, Session
from hashlife.viewer._paint.board_screen import BoardScreen
from hashlife.viewer._window.app import open_window, sharing_the_gil

WIDTH, HEIGHT = 1280, 800
TARGET = 3.0
BREEDER = peers.GOLLY_PATTERNS / "Life/Breeders/breeder.lif"
BARE_VERTEX = """#version 330 core
out vec2 at;
void main() {
    at = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * at - 1.0, 0.0, 1.0);
}
"""
BARE_FRAGMENT = """#version 330 core
uniform sampler2D cells;
in vec2 at;
out vec4 colour;
void main() { colour = vec4(vec3(0.6, 0.7, 1.0) * texture(cells, at).r, 1.0); }
"""


def lasting_object(session: Session, generations: int) -> Cell:
    """A cell of a still life that lasts so many generations, or failing that any live cell in view."""
    view = session.camera.view
    box = grown((*session.middle_cell, 0, 0), min(300, min(view.box[2:]) // 2))
    now, later = session.board.crop(*box), session.board.advance(generations).crop(*box)
    stills = (each.pattern for each in objects(later) if each.period == 1)
    lasting = (still for still in stills if now.crop(*grown(still.bounding_box, 3)) == still)
    cells = next(lasting, now).cells()
    return cells[len(cells) // 2] if cells else session.middle_cell


class Bench:
    def __init__(self) -> None:
        self.window = open_window((WIDTH, HEIGHT), "dark")
        self.window.native.set_vsync(False)
        from pyglet import gl

        from hashlife.viewer._window import renderer

        self.driver = gl.gl_info.get_renderer()
        self._gl, self._texture = gl, renderer._Texture()
        self._texture.reserve(HEIGHT, WIDTH)
        self._program = renderer._program(BARE_VERTEX, BARE_FRAGMENT)
        self._vertices = renderer._generate(gl.glGenVertexArrays)
        self._texels = np.random.default_rng(0).integers(0, 256, (HEIGHT, WIDTH), np.uint8)

    def bare_frame(self) -> None:
        gl = self._gl
        gl.glViewport(0, 0, WIDTH, HEIGHT)
        self._texture.bind()
        self._texture.write(self._texels)
        self._program.use()
        gl.glBindVertexArray(self._vertices)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)
        self.window.native.flip()

    def milliseconds(self, frame: Callable[[], None]) -> float:
        began = time.perf_counter()
        frame()
        self._gl.glFinish()
        return 1000 * (time.perf_counter() - began)

    def compare(
        self, pattern: Pattern, generation: int, close: bool, dead_cells: DeadCellStyle, frames: int
    ) -> list[float]:
        """The median times of a frame and of a bare one, and the share of frames that named an object."""
        session = Session(Document(pattern), self.window)
        self.window.screen = screen = BoardScreen(session, *self.window.size)
        session.editor.run.prover.stop()
        session.dead_cells = dead_cells
        session.go_to(generation)
        while session.working:
            session.tick(0.05)
            time.sleep(0.01)
        session.fit()
        if close:
            x, y, width, height = session.snapshot.bounds or (0, 0, 1, 1)
            session.camera.fit((x + width // 2, y + height * 3 // 4, 1, 1), largest_cell=1)
        session.camera.finish_glide()
        x, y = session.camera.view.corner_of(*lasting_object(session, frames))
        screen.point((x, y + screen.board_pixels[1]))
        session.playback.play()
        named: list[bool] = []

        def playing_frame() -> None:
            session.timeline.poll(timeout=60)
            self.window.tick(1 / session.playback.speed.steps_a_second)
            named.append(session.pointing.pointed is not None)

        times = [
            (self.milliseconds(playing_frame), self.milliseconds(self.bare_frame)) for _ in range(frames)
        ]
        assert session.snapshot.generation >= generation + frames - 1
        session.close()
        wait_for_jobs(10)
        return [*(statistics.median(column) for column in zip(*times, strict=True)), statistics.mean(named)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--frames", type=int, default=80)
    parser.add_argument("--breeder", type=Path, default=BREEDER, help="by default, Golly's")
    options = parser.parse_args()
    if not options.breeder.exists():
        parser.error(f"there is no {options.breeder}: install Golly, or give --breeder")
    soup, breeder = Pattern.soup(1024, 1024, 0.35, "frames"), load(options.breeder)
    cases = [
        ("R-pentomino", load("r-pentomino"), 600, False),
        ("1024×1024 soup", soup, 20, False),
        ("1024×1024 soup, a pixel a cell", soup, 20, True),
        ("breeder at 2^40", breeder, 2**40, False),
        ("breeder at 2^40, a pixel a cell", breeder, 2**40, True),
    ]
    bench, worst = Bench(), 0.0
    print(f"{WIDTH}×{HEIGHT} on {bench.driver}")
    print(f"{'':32}{'trail':10}{'frame ms':>9}{'bare ms':>9}{'ratio':>7}{'named':>7}")
    with sharing_the_gil():
        for name, pattern, generation, close in cases:
            for dead_cells in (DeadCellStyle.AFTERGLOW, DeadCellStyle.GHOSTS):
                frame, bare, named = bench.compare(pattern, generation, close, dead_cells, options.frames)
                worst = max(worst, frame / bare)
                print(
                    f"{name:32}{dead_cells.value:10}{frame:9.1f}{bare:9.1f}{frame / bare:7.2f}{named:7.0%}",
                    flush=True,
                )
    print(f"worst ratio {worst:.2f}; the target is {TARGET:.0f}")
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
