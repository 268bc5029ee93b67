"""The prompt and the list of keys, which cover the rest of the window."""

from functools import partial

from hashlife.viewer._model import commands
from hashlife.viewer._model.prompt import Prompt
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect
from hashlife.viewer._paint.masks import Point
from hashlife.viewer._paint.widgets import keycap

_PADDING, _CHOICE_ROW, _MOST_CHOICES = 22, 27, 12
_HELP_COLUMNS = (("Time", "Proof"), ("View", "Files"), ("Editing",))
_MOUSE_HELP = (
    "Drag to draw, or from a live cell to erase. Shift and drag selects, the right button pans, and the "
    "wheel zooms at the pointer. With no selection, editing acts on the whole board."
)


def _open_dialog(canvas: Canvas, session: Session, rect: Rect) -> None:
    window = Rect(0, 0, canvas.width, canvas.height)
    canvas.fill(window, canvas.palette.background, 0.66)
    canvas.card(rect, radius=12)
    canvas.controls = [
        Control("outside", window, lambda _: commands.press(session, "Esc")),
        Control("dialog", rect),
    ]


def paint_prompt(canvas: Canvas, session: Session, prompt: Prompt) -> None:
    palette = canvas.palette
    width, top = min(540, canvas.width - 32), max(16, round(canvas.height / 4) - 80)
    inner = width - 2 * _PADDING
    note = canvas.wrap(prompt.error[:1].upper() + prompt.error[1:] or prompt.hint, 12, inner)[:4]
    head = 112 + 17 * len(note)
    rows = min(len(prompt.choices), _MOST_CHOICES, int((canvas.height - top - head - 28) // _CHOICE_ROW))
    rect = Rect((canvas.width - width) / 2, top, width, head + (rows * _CHOICE_ROW + 8 if rows else 0))
    _open_dialog(canvas, session, rect)
    x = rect.x + _PADDING
    canvas.text(prompt.title, x, top + 28, 16, bold=True)
    keycap(canvas, "Esc", x + inner - keycap(canvas, "Enter", x + inner, top + 28) - 6, top + 28)
    _field(canvas, prompt, Rect(x, top + 50, inner, 38))
    for row, line in enumerate(note):
        canvas.text(line, x, top + 106 + 17 * row, 12, palette.coral if prompt.error else palette.muted)
    first = max(0, min((prompt.chosen or 0) - rows + 2, len(prompt.choices) - rows))
    for index in range(first, first + rows):
        choice = prompt.choices[index]
        line_rect = Rect(x - 8, top + head - 4 + (index - first) * _CHOICE_ROW, inner + 16, _CHOICE_ROW)
        if index == prompt.chosen or line_rect.holds(canvas.pointer):
            canvas.fill(line_rect, palette.cobalt, 0.2 if index == prompt.chosen else 0.08, radius=6)
        taken = canvas.text(
            choice.detail, x + inner, line_rect.middle[1], 12, palette.muted, align="right", room=inner - 150
        )
        canvas.text(choice.label, x, line_rect.middle[1], room=inner - taken - 12)
        canvas.controls.append(Control(choice.label, line_rect, partial(_choose, session, prompt, index)))
    if 0 < rows < len(prompt.choices):
        step = rows * _CHOICE_ROW / len(prompt.choices)
        thumb = Rect(rect.right - 9, top + head - 4 + first * step, 3, max(8, rows * step))
        canvas.fill(thumb, palette.muted, 0.4, radius=1.5)


def _choose(session: Session, prompt: Prompt, index: int, _: Point) -> None:
    prompt.chosen = index
    commands.press(session, "Enter")


def _field(canvas: Canvas, prompt: Prompt, rect: Rect) -> None:
    palette, size, room = canvas.palette, 15, rect.width - 24
    canvas.fill(rect, palette.coral if prompt.error else palette.cobalt, radius=7)
    canvas.fill(rect.inset(1), palette.background, radius=6)
    start, before_caret = prompt.caret, 0.0
    while start and before_caret < room - 3 * size:
        start -= 1
        before_caret += canvas.measure(prompt.text[start], size)
    x, y = rect.x + 12, rect.middle[1]
    width = canvas.text(prompt.text[start:], x, y, size, room=room)
    if prompt.all_selected:
        canvas.fill(Rect(x - 1, y - 10, width + 2, 20), palette.cobalt, 0.25)
    else:
        canvas.fill(Rect(x + before_caret, y - 10, 1.5, 20), palette.cobalt)


def paint_help(canvas: Canvas, session: Session) -> None:
    palette = canvas.palette
    width = min(860, canvas.width - 16)
    padding, gutter, size = (28, 36, 13) if width > 800 else (14, 14, 11)
    footer = canvas.wrap(_MOUSE_HELP, 12, width - 2 * padding)
    rows = max(sum(len(commands.GROUPS[name]) + 1.5 for name in column) for column in _HELP_COLUMNS)
    fixed = 2 * padding + 17 * len(footer) - 4
    row = min(25, (canvas.height - 16 - fixed) / rows)
    rect = Rect(
        (canvas.width - width) / 2, (canvas.height - fixed - rows * row) / 2, width, fixed + rows * row
    )
    _open_dialog(canvas, session, rect)
    column_width = (width - 2 * padding - 2 * gutter) / len(_HELP_COLUMNS)
    for index, column in enumerate(_HELP_COLUMNS):
        x, y = rect.x + padding + index * (column_width + gutter), rect.y + padding + 8
        for name in column:
            canvas.text(name, x, y, 14, palette.cobalt, bold=True)
            for command in commands.GROUPS[name]:
                y += row
                taken = keycap(canvas, command.shown_key, x + column_width, y)
                canvas.text(command.summary, x, y, size, room=column_width - taken - 4)
            y += 1.5 * row
    for index, line in enumerate(reversed(footer)):
        canvas.text(line, rect.x + padding, rect.bottom - padding - 4 - 17 * index, 12, palette.muted)
