"""The row of tools above the board."""

from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect
from hashlife.viewer._paint.widgets import button
from hashlife.viewer._paint.wording import brief, scale_of

TOOLBAR_HEIGHT = 44
_SIDE, _STRIDE, _GROUP_GAP, _MARGIN = 30, 32, 13, 8
_GROUPS = (
    ("patterns", "open", "save", "picture"),
    ("draw", "select", "move", "stamp"),
    ("undo", "redo"),
    ("soup", "clear"),
    ("zoom out", "zoom in", "fit"),
)
_AT_THE_END = ("panel", "help", "theme", "present")
_BUTTONS = len(_AT_THE_END) + sum(map(len, _GROUPS))


class Toolbar:
    """Keeps its buttons from frame to frame, as they seldom change."""

    def __init__(self) -> None:
        self._painted: tuple[object, Canvas, tuple[float, float]] | None = None

    def paint(self, canvas: Canvas, session: Session, rect: Rect) -> None:
        editor, pointer = session.editor, canvas.pointer if rect.holds(canvas.pointer) else None
        in_use = "stamp" if session.pasting and session.stamping else session.tool.value
        on = {in_use, "present" * session.presenting}
        off = {"undo" * (not editor.can_undo), "redo" * (not editor.can_redo)}
        state = rect, canvas.scale, canvas.palette, pointer, on, off
        if self._painted is None or self._painted[0] != state:
            own = Canvas(*canvas.pixels(rect)[2:], canvas.scale, canvas.palette, pointer)
            self._painted = state, own, _buttons(own, session, rect, on, off)
        _, own, (start, end) = self._painted
        canvas.sprites += own.sprites
        canvas.controls += own.controls
        canvas.tip = own.tip if pointer else canvas.tip
        _notes(canvas, session, start, end, rect.middle[1])


def _buttons(
    canvas: Canvas, session: Session, rect: Rect, on: set[str], off: set[str]
) -> tuple[float, float]:
    """Paints the buttons, and returns where the room between them starts and ends."""
    palette = canvas.palette
    canvas.controls.append(Control("toolbar", rect))
    canvas.fill(Rect(rect.x, rect.bottom - 1, rect.width, 1), palette.line)
    top, middle = rect.middle[1] - _SIDE / 2, rect.middle[1]
    x, end = rect.x + _MARGIN, rect.right - _MARGIN
    stride = min(_STRIDE, (end - x - _GROUP_GAP * (len(_GROUPS) - 1)) // _BUTTONS)
    side = min(_SIDE, stride)
    for name in _AT_THE_END:
        end -= stride
        button(canvas, session, name, Rect(end, top, side, _SIDE), flat=True, on=name in on)
    for group in _GROUPS:
        if group is not _GROUPS[0]:
            canvas.fill(Rect(x - _GROUP_GAP / 2 - 1.5, middle - 9, 1, 18), palette.line)
        for name in group:
            button(
                canvas,
                session,
                name,
                Rect(x, top, side, _SIDE),
                flat=True,
                on=name in on,
                enabled=name not in off,
            )
            x += stride
        x += _GROUP_GAP
    return x, end


def _notes(canvas: Canvas, session: Session, x: float, end: float, middle: float) -> None:
    view, editor, palette = session.camera.view, session.editor, canvas.palette
    notes = [] if editor.selection else [scale_of(view.size, view.level)]
    if box := editor.selection:
        notes.append(f"{brief(box[2])} × {brief(box[3])} selected")
    if cell := session.pointed_cell:
        notes.append(f"x {brief(cell[0])}   y {brief(cell[1])}")
    for note in notes:
        if x + canvas.measure(note, 12) < end - 8:
            x += canvas.text(note, x, middle, 12, palette.muted) + 18
