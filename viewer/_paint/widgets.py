"""Buttons and other small things that several parts of the window use."""

from collections.abc import Callable

from hashlife.viewer._model.commands import COMMANDS
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect, Tip
from hashlife.viewer._scene.palette import blend

_RADIUS = 6


def clickable(canvas: Canvas, session: Session, name: str, rect: Rect) -> bool:
    """Makes a click in the rectangle run a command. Says whether the pointer is on it."""
    command = COMMANDS[name]
    canvas.controls.append(Control(name, rect, lambda _: command.act(session)))
    if hovered := rect.holds(canvas.pointer):
        canvas.tip = Tip(rect, command.summary, command.shown_key)
    return hovered


def button(
    canvas: Canvas,
    session: Session,
    name: str,
    rect: Rect,
    *,
    label: str = "",
    icon: str = "",
    flat: bool = False,
    on: bool = False,
    primary: bool = False,
    enabled: bool = True,
    act: Callable[[], object] | None = None,
) -> None:
    """Paints a command's button, which shows the command's icon if it has no label, or else one for `act`."""
    palette = canvas.palette
    if act:
        canvas.controls.append(Control(name, rect, lambda _: act()))
    hovered = (rect.holds(canvas.pointer) if act else clickable(canvas, session, name, rect)) and enabled
    tint = palette.panel if primary else palette.cobalt if on else palette.text
    if not enabled:
        tint = blend(palette.panel, palette.muted, 0.45)
    if primary or on:
        face = blend(
            palette.panel, palette.cobalt, (0.86 if hovered else 1) if primary else 0.18 + 0.08 * hovered
        )
        canvas.fill(rect, face, radius=_RADIUS)
    elif hovered or not flat:
        canvas.fill(rect, blend(palette.panel, palette.text, 0.13 if hovered else 0.065), radius=_RADIUS)
    x, y = rect.middle
    if not label:
        canvas.icon(name, rect.middle, tint)
    elif icon:
        left = x - (canvas.measure(label, 13) + 22) / 2
        canvas.icon(icon, (left + 7, y), tint)
        canvas.text(label, left + 21, y, 13, tint, bold=primary)
    else:
        canvas.text(label, x, y, 13, tint, align="centre")


def switch(canvas: Canvas, right: float, y: float, on: bool) -> None:
    palette = canvas.palette
    canvas.fill(Rect(right - 32, y - 9, 32, 18), palette.cobalt if on else palette.line, radius=9)
    knob = Rect(right - (15 if on else 29), y - 6, 12, 12)
    canvas.fill(knob, palette.panel if on else palette.muted, radius=6)


def _keycap_width(canvas: Canvas, key: str) -> float:
    return max(20, canvas.measure(key, 12) + 12)


def keycap(canvas: Canvas, key: str, right: float, y: float) -> float:
    width = _keycap_width(canvas, key)
    canvas.fill(Rect(right - width, y - 8, width, 16), canvas.palette.text, 0.09, radius=4)
    canvas.text(key, right - width / 2, y, 12, align="centre")
    return width


def caption(canvas: Canvas, text: str, x: float, y: float) -> None:
    canvas.text(text, x, y, 12, canvas.palette.muted)


def scroll_bar(canvas: Canvas, track: Rect, start: float, share: float) -> None:
    """Shows which share of something long is in view."""
    length = max(12, track.height * share)
    top = track.y + (track.height - length) * min(1, start / (1 - share))
    canvas.fill(Rect(track.middle[0] - 2, top, 4, length), canvas.palette.muted, 0.45, radius=2)


def paint_tip(canvas: Canvas, tip: Tip) -> None:
    owner, text, key, _ = tip
    width = canvas.measure(text, 12) + 20 + (_keycap_width(canvas, key) + 4 if key else 0)
    x = max(6, min(canvas.width - width - 6, owner.middle[0] - width / 2))
    rect = Rect(x, owner.bottom + 6 if owner.bottom + 40 < canvas.height else owner.y - 34, width, 28)
    canvas.card(rect, radius=_RADIUS)
    canvas.text(text, x + 10, rect.middle[1], 12)
    if key:
        keycap(canvas, key, rect.right - 5, rect.middle[1])
