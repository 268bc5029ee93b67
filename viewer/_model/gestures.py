"""What a drag on the board does."""

from collections.abc import Callable, Iterator

from hashlife._internal import Cell
from hashlife.viewer._model import actions
from hashlife.viewer._model.session import Session, Tool
from hashlife.viewer._scene.snapshot import overlap

Pixel = tuple[int, int]
Drag = Callable[[Pixel], None]
_LONGEST_LINE = 10_000  # cells; the camera can jump in the middle of a stroke


def begin(session: Session, pixel: Pixel, tool: Tool) -> Drag | None:
    """Handles a press, and returns the function that handles each move until the release."""
    if tool is Tool.MOVE:
        return _pan(session, pixel)
    if session.pasting:
        actions.place_paste(session)
        return None
    if tool is Tool.SELECT:
        box, cell = session.editor.selection, session.camera.view.cell_at(*pixel)
        grabbed = box and all(overlap(box, (*cell, 1, 1))[2:]) and not session.playback.playing
        return _carry(session, cell) if grabbed else _select(session, pixel)
    if session.playback.playing:  # a stray click would change the pattern, and might well go unseen
        session.notify("Pause to draw")
        return _pan(session, pixel)
    if session.camera.view.size < 1:
        session.notify("Zoom in to draw")
        return _pan(session, pixel)
    return _stroke(session, pixel)


def _pan(session: Session, last: Pixel) -> Drag:
    def drag(pixel: Pixel) -> None:
        nonlocal last
        session.camera.drag(pixel[0] - last[0], pixel[1] - last[1])
        last = pixel

    return drag


def _select(session: Session, start: Pixel) -> Drag:
    anchor_x, anchor_y = session.camera.view.cell_at(*start)
    session.editor.select(None)

    def drag(pixel: Pixel) -> None:
        x, y = session.camera.view.cell_at(*pixel)
        session.editor.select(
            (min(x, anchor_x), min(y, anchor_y), abs(x - anchor_x) + 1, abs(y - anchor_y) + 1)
        )

    return drag


def _carry(session: Session, last: Cell) -> Drag:
    def drag(pixel: Pixel) -> None:
        nonlocal last
        if (cell := session.camera.view.cell_at(*pixel)) != last:
            session.editor.move_selection(cell[0] - last[0], cell[1] - last[1])
            last = cell

    return drag


def _stroke(session: Session, start: Pixel) -> Drag:
    """Begins a stroke, which draws if it starts on a dead cell and erases if on a live one."""
    session.drawing = True
    session.timeline.stop()
    last = session.camera.view.cell_at(*start)
    alive, changed = last not in session.board, False

    def drag(pixel: Pixel) -> None:
        nonlocal last, changed
        cell = session.camera.view.cell_at(*pixel)
        changed |= session.editor.paint(_line(last, cell), alive, amend=changed)
        last = cell

    drag(start)
    return drag


def _line(start: Cell, end: Cell) -> Iterator[Cell]:
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    if steps <= _LONGEST_LINE:
        for step in range(steps):
            yield start[0] + round(dx * step / steps), start[1] + round(dy * step / steps)
    yield end
