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


def paint_toolbar(canvas: Canvas, session: Session, rect: Rect) -> None:
    palette, editor = canvas.palette, session.editor
    canvas.controls.append(Control("toolbar", rect))
    canvas.fill(rect, palette.panel)
    canvas.fill(Rect(rect.x, rect.bottom - 1, rect.width, 1), palette.line)
    top, middle = rect.middle[1] - _SIDE / 2, rect.middle[1]
    x, end = rect.x + _MARGIN, rect.right - _MARGIN
    stride = min(_STRIDE, (end - x - _GROUP_GAP * (len(_GROUPS) - 1)) // _BUTTONS)
    side = min(_SIDE, stride)
    for name in _AT_THE_END:
        end -= stride
        on = name == "present" and session.presenting
        button(canvas, session, name, Rect(end, top, side, _SIDE), flat=True, on=on)
    for group in _GROUPS:
        if group is not _GROUPS[0]:
            canvas.fill(Rect(x - _GROUP_GAP / 2 - 1.5, middle - 9, 1, 18), palette.line)
        for name in group:
            enabled = {"undo": editor.can_undo, "redo": editor.can_redo}.get(name, True)
            on = name == ("stamp" if session.pasting and session.stamping else session.tool.value)
            button(canvas, session, name, Rect(x, top, side, _SIDE), flat=True, on=on, enabled=enabled)
            x += stride
        x += _GROUP_GAP
    view = session.camera.view
    notes = [] if editor.selection else [scale_of(view.size, view.level)]
    if box := editor.selection:
        notes.append(f"{brief(box[2])} × {brief(box[3])} selected")
    if cell := session.pointed_cell:
        notes.append(f"x {brief(cell[0])}   y {brief(cell[1])}")
    for note in notes:
        if x + canvas.measure(note, 12) < end - 8:
            x += canvas.text(note, x, middle, 12, palette.muted) + 18
