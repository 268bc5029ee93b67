"""The dialog of a document's name, author and comments."""

from functools import partial

from hashlife.viewer._model.details import Details
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect
from hashlife.viewer._paint.dialogs import PADDING, end_of, key_button, open_dialog
from hashlife.viewer._paint.masks import Point
from hashlife.viewer._paint.widgets import caption, scroll_bar

_HEAD, _FOOT, _LABEL_WIDTH = 56, 56, 84
_SIZE, _LINE, _GAP = 13, 18, 6
_MOST_ROWS = 30


def paint_details(canvas: Canvas, session: Session, details: Details) -> None:
    palette, width, height = canvas.palette, min(680, canvas.width - 24), min(480, canvas.height - 24)
    rect = Rect((canvas.width - width) / 2, (canvas.height - height) // 3, width, height)
    open_dialog(canvas, session, rect)
    x, right = rect.x + PADDING, rect.right - PADDING
    taken = canvas.text("Name and comments", x, rect.y + 29, 16, bold=True)
    if path := session.document.path:
        place = end_of(canvas, path, right - x - taken - 24)
        canvas.text(place, right, rect.y + 30, 12, palette.muted, align="right")
    caption(canvas, "Click a line to edit it. Ctrl+Z takes your changes back.", x, rect.bottom - _FOOT / 2)
    key_button(canvas, session, "Done", "Esc", right, rect.bottom - _FOOT / 2)
    area = Rect(x + _LABEL_WIDTH, rect.y + _HEAD, right - x - _LABEL_WIDTH - 8, height - _HEAD - _FOOT)
    if details.follows_caret:
        _bring_caret_into_view(canvas, details, area)
    y, row = area.y, details.first
    while row < len(details.rows) and y + _LINE + _GAP <= area.bottom:
        if row == details.first or details.rows[row].kind != details.rows[row - 1].kind:
            canvas.text(details.rows[row].kind, x, y + (_LINE + _GAP) / 2, _SIZE, palette.muted)
        y, row = _row(canvas, details, row, area._replace(y=y, height=area.bottom - y)), row + 1
    if (shown := row - details.first) < len(details.rows):
        track = Rect(rect.right - 20, area.y, 12, area.height)
        scroll_bar(canvas, track, details.first / len(details.rows), shown / len(details.rows))


def _bring_caret_into_view(canvas: Canvas, details: Details, area: Rect) -> None:
    details.first = max(min(details.first, details.row), details.row - _MOST_ROWS)
    rows = details.rows[details.first : details.row + 1]
    heights = [len(_lines_of(canvas, row.text, area)) * _LINE + _GAP for row in rows]
    while len(heights) > 1 and sum(heights) > area.height:
        details.first += 1
        del heights[0]


def _lines_of(canvas: Canvas, text: str, area: Rect) -> list[tuple[int, str]]:
    """The wrapped lines, each with the place in the text at which it starts."""
    lines, at = [], 0
    for line in canvas.wrap(text, _SIZE, area.width - 16):
        lines.append((at := text.find(line, at), line))
        at += len(line)
    return lines


def _row(canvas: Canvas, details: Details, row: int, area: Rect) -> float:
    """Paints as much of a row as fits the area, and returns the y at which it ends."""
    palette, text, x = canvas.palette, details.rows[row].text, area.x + 8
    lines = _lines_of(canvas, text, area)[: int((area.height - _GAP) // _LINE)]
    box = area._replace(height=len(lines) * _LINE + _GAP - 1)
    if row == details.row:
        canvas.fill(box, palette.cobalt, radius=5)
    canvas.fill(box.inset(1), palette.background, radius=4)
    caret_line = max(index for index, (at, _) in enumerate(lines) if at <= details.caret or not index)
    for index, (at, line) in enumerate(lines):
        place = Rect(box.x, box.y + _GAP / 2 + index * _LINE, box.width, _LINE)
        width = canvas.text(line, x, place.middle[1], _SIZE)
        canvas.controls.append(
            Control(f"row {row}", place, partial(_click, canvas, details, row, at, line, x))
        )
        if row == details.row and details.all_selected:
            canvas.fill(Rect(x, place.y, width, _LINE), palette.cobalt, 0.25)
        elif row == details.row and index == caret_line:
            before = min(canvas.measure(text[at : details.caret], _SIZE), box.width - 12)
            canvas.fill(Rect(x + before, place.y + 1, 1.5, _LINE - 2), palette.cobalt)
    return box.bottom + 1


def _click(canvas: Canvas, details: Details, row: int, at: int, line: str, x: float, point: Point) -> None:
    nearest = min(range(len(line) + 1), key=lambda end: abs(x + canvas.measure(line[:end], _SIZE) - point[0]))
    details.go_to(row, at + nearest)
