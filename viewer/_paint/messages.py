"""Notices, the progress of long work, and what can be done next, at the foot of the board."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from hashlife._internal import memory_used
from hashlife.viewer._model.actions import decline_draft
from hashlife.viewer._model.clipping import PasteMode
from hashlife.viewer._model.remembered import date_of
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect
from hashlife.viewer._paint.widgets import button
from hashlife.viewer._paint.wording import brief, duration, in_bytes

_FADE_SECONDS = 0.4
_MOST_LINES = 6
_CLEARANCE = 48  # for the bottom chevron
_LEAST_PROGRESS = 0.01  # below which a bar would only look empty


class _Button(NamedTuple):
    name: str  # a command's, unless it has an `act`
    label: str
    on: bool = False
    act: Callable[[], object] | None = None


_CANCEL = [_Button("escape", "Cancel")]
_FOR_A_SELECTION = [
    _Button("identify", "Identify"),
    _Button("advance", "Advance"),
    _Button("rewind", "Rewind"),
    _Button("clockwise", "Turn"),
    _Button("flip x", "Flip"),
    _Button("mark", "Mark"),
    _Button("unmark", "Unmark"),
]


def notice_opacity(session: Session) -> float:
    if session.notice is None:
        return 0
    return 1 if session.reduced_motion else min(1, (session.notice.ends - session.now) / _FADE_SECONDS)


def paint_messages(canvas: Canvas, session: Session, board: Rect, dragging: bool) -> None:
    bottom = board.bottom - _CLEARANCE
    bar = partial(_bar, canvas, session, board, bottom)
    if session.shows_progress and session.task:
        bottom = bar([f"{session.task.title}…", _cost(session)], _CANCEL)
    elif session.shows_progress and (timeline := session.timeline).jumping:
        reached = [] if timeline.reached is None else [f"Reached generation {brief(timeline.reached)}"]
        lines = [f"Going to generation {brief(timeline.wanted)}", *reached, _cost(session)]
        bottom = bar(lines, _CANCEL, timeline.progress)
    elif session.pasting:
        modes = [
            _Button(
                mode.value, mode.value.title(), mode is session.paste_mode, partial(_choose, session, mode)
            )
            for mode in PasteMode
        ]
        leave = [_Button("escape", "Done")] if session.stamping else _CANCEL
        bottom = bar(["Click to place it", "X, Y, < and > turn it"], modes + leave)
    elif session.editor.selection and not dragging:
        bottom = bar([], _FOR_A_SELECTION)
    elif (draft := session.offered_draft) and not dragging:
        buttons = [
            _Button("draft", "Open", on=True),
            _Button("decline", "Not now", act=partial(decline_draft, session)),
        ]
        bottom = bar(["You have an unsaved drawing", f"from {date_of(draft)}. P lists them all."], buttons)
    if notice := session.notice:
        text = notice.text
        if text.partition(" ")[0].isalpha():  # and not a file's name
            text = text[0].upper() + text[1:]
        lines = canvas.wrap(text, 13, min(560, board.width - 64))[:_MOST_LINES]
        width, height = max(canvas.measure(line, 13) for line in lines) + 32, 18 * len(lines) + 20
        rect = Rect(board.middle[0] - width / 2, bottom - height, width, height)
        opacity = notice_opacity(session)
        canvas.card(rect, opacity, edge=canvas.palette.coral if notice.is_error else None)
        for row, line in enumerate(lines):
            canvas.text(line, rect.x + 16, rect.y + 19 + 18 * row, opacity=opacity)


def _choose(session: Session, mode: PasteMode) -> None:
    session.paste_mode = mode


def _cost(session: Session) -> str:
    return f"{duration(session.busy_seconds)}, {in_bytes(memory_used())} of memory"


def _bar(
    canvas: Canvas,
    session: Session,
    board: Rect,
    bottom: float,
    lines: Sequence[str],
    buttons: Sequence[_Button],
    progress: float = 0,
) -> float:
    """Paints lines with buttons beside them, or below if there is no room, and returns the y above them."""
    palette, widths = canvas.palette, [canvas.measure(each.label, 13) + 18 for each in buttons]
    row = sum(widths) + 4 * (len(widths) - 1)
    # In steps, so that a changing figure does not shake the buttons.
    words = -(-max(canvas.measure(line, 13) + 20 for line in lines) // 60) * 60 if lines else 0
    stacked, text_height = words + row + 16 > board.width - 16, 18 * len(lines) + 4
    width = min(board.width - 16, (max(words, row) if stacked else words + row) + 16)
    height = (text_height + 32 if stacked else max(text_height, 28)) + 16
    rect = Rect(board.middle[0] - width / 2, bottom - height, width, height)
    canvas.controls.append(Control("bar", rect))
    canvas.card(rect)
    for index, line in enumerate(lines):
        size, colour = (12, palette.muted) if index else (13, palette.text)
        canvas.text(line, rect.x + 16, rect.y + 19 + 18 * index, size, colour, room=width - 32)
    x, y = rect.right - 8 - row, rect.bottom - 36 if stacked else rect.middle[1] - 14
    for (name, label, on, act), wide in zip(buttons, widths, strict=True):
        button(canvas, session, name, Rect(x, y, wide, 28), label=label, on=on, act=act)
        x += wide + 4
    if progress >= _LEAST_PROGRESS:
        canvas.fill(
            Rect(rect.x + 8, rect.bottom - 5, (width - 16) * min(1, progress), 3), palette.cobalt, radius=1.5
        )
    return rect.y - 8
