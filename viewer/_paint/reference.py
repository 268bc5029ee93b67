"""What `?` shows: the keys, and what the words mean. A small window has a page for each."""

from functools import partial

from hashlife.viewer._model import commands
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Rect
from hashlife.viewer._paint.dialogs import open_dialog
from hashlife.viewer._paint.widgets import button, keycap

_COLUMNS = (("Time", "Editing"), ("View", "Files"), ("Selection", "Proof"))
_ROWS = 25  # in the longest column, with its headings and a gap
_LEAST_ROW, _TERM_WIDTH, _TABS_HEIGHT = 19, 84, 32
WORDS = {
    "Ash": "What stays behind: still lifes, which never change, and oscillators, which repeat in place.",
    "Spaceship": "An object that repeats in a new place, and so flies. It is called a ship for short, "
    "though one small still life is also named ship.",
    "Census": "A count of each kind of object that is left. Click a row to visit them.",
    "Settles": "From that generation on, there is only ash and spaceships, and none disturbs another.",
    "The proof": "The board is split into parts. Each is run alone until it repeats, and arithmetic on their "
    "paths shows that no two ever interfere. A separate checker can verify the certificate.",
    "Mouse": "When paused, drag to draw or erase. Shift and drag selects, or moves the selection. The right "
    "button pans, and the wheel zooms. Point at an object for its name.",
}


def paint_help(canvas: Canvas, session: Session) -> None:
    width = min(900, canvas.width - 12)
    padding = 26 if width > 800 else 12
    inner, room = width - 2 * padding, canvas.height - 12 - 2 * padding
    words = sum(canvas.height_of(text, inner - _TERM_WIDTH) + 5 for text in WORDS.values()) + 14
    paged = room < _ROWS * _LEAST_ROW + words
    rest = _TABS_HEIGHT if paged else words
    row = min(24, (room - rest) / _ROWS)
    height = _ROWS * row + rest + 2 * padding
    rect = Rect((canvas.width - width) / 2, (canvas.height - height) / 2, width, height)
    open_dialog(canvas, session, rect)
    x, y = rect.x + padding, rect.y + padding
    if not paged:
        _keys(canvas, x, y, inner, row)
        canvas.fill(Rect(x, y + _ROWS * row + 6, inner, 1), canvas.palette.line)
        _words(canvas, x, y + _ROWS * row + 18, inner, 5)
        return
    for shows_words, label, left, wide in (
        (False, "Keys", x, 60),
        (True, "What the words mean", x + 66, 150),
    ):
        act, on = partial(_turn_to, session, shows_words), session.shows_words == shows_words
        button(canvas, session, label, Rect(left, y - 2, wide, 26), label=label, on=on, act=act)
    if session.shows_words:
        _words(canvas, x + 4, y + _TABS_HEIGHT + 12, inner - 8, 14)
    else:
        _keys(canvas, x, y + _TABS_HEIGHT, inner, row)


def _turn_to(session: Session, words: bool) -> None:
    session.shows_words = words


def _keys(canvas: Canvas, left: float, top: float, width: float, row: float) -> None:
    gutter, size = (36, 13) if width > 760 else (12, 11)
    column_width = (width - 2 * gutter) / len(_COLUMNS)
    for index, column in enumerate(_COLUMNS):
        x, y = left + index * (column_width + gutter), top + row / 2
        for name in column:
            canvas.text(name, x, y, size + 1, canvas.palette.cobalt, bold=True)
            keys = {each.summary: each.shown_key.replace("Down", "arrows") for each in commands.GROUPS[name]}
            for summary, key in keys.items():
                y += row
                taken = keycap(canvas, key, x + column_width, y)
                canvas.text(summary, x, y, size, room=column_width - taken - 4)
            y += 1.7 * row


def _words(canvas: Canvas, x: float, y: float, width: float, gap: float) -> None:
    for term, meaning in WORDS.items():
        canvas.text(term, x, y + 9, 13, canvas.palette.cobalt, bold=True)
        y = canvas.paragraph(meaning, x + _TERM_WIDTH, y, width - _TERM_WIDTH) + gap
