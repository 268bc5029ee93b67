"""Notices, and the progress of long work, at the foot of the board."""

from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Rect
from hashlife.viewer._paint.widgets import clickable, keycap
from hashlife.viewer._paint.wording import brief

_FADE_SECONDS = 0.4
_MOST_LINES = 6
_CLEARANCE = 48  # for the bottom chevron


def notice_opacity(session: Session) -> float:
    if session.notice is None:
        return 0
    return 1 if session.reduced_motion else min(1, (session.notice.ends - session.now) / _FADE_SECONDS)


def paint_messages(canvas: Canvas, session: Session, board: Rect) -> None:
    bottom = board.bottom - _CLEARANCE
    if session.shows_progress and session.file_task:
        bottom = _cancellable(canvas, session, board, bottom, f"{session.file_task.title}…")
    elif session.shows_progress and session.timeline.jumping:
        title = f"Going to generation {brief(session.timeline.wanted)}"
        bottom = _cancellable(canvas, session, board, bottom, title, session.timeline.progress)
    elif session.pasting:
        bottom = _cancellable(canvas, session, board, bottom, "Click to place it; X, Y, < and > turn it")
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


def _cancellable(
    canvas: Canvas, session: Session, board: Rect, bottom: float, title: str, progress: float | None = None
) -> float:
    palette = canvas.palette
    width, height = min(board.width - 16, canvas.measure(title, 13) + 130), 40 if progress is None else 52
    rect = Rect(board.middle[0] - width / 2, bottom - height, width, height)
    canvas.card(rect)
    canvas.text(title, rect.x + 16, rect.y + 20, room=width - 70)
    if width > canvas.measure(title, 13) + 120:
        canvas.text("cancel", rect.right - 52, rect.y + 20, 12, palette.muted, align="right")
    keycap(canvas, "Esc", rect.right - 14, rect.y + 20)
    clickable(canvas, session, "escape", Rect(rect.right - 50, rect.y + 8, 40, 24))
    if progress is not None:
        bar = Rect(rect.x + 16, rect.y + 37, width - 30, 4)
        canvas.fill(bar, palette.line, radius=2)
        canvas.fill(bar._replace(width=max(4, bar.width * progress)), palette.cobalt, radius=2)
    return rect.y - 8
