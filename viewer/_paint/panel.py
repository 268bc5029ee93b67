"""The panel: the figures, the buttons for time, the curve and the proof."""

from hashlife._internal import rule_as_stated
from hashlife.viewer._model import visiting
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect, Tip
from hashlife.viewer._paint.chart import Chart
from hashlife.viewer._paint.overlay import SMALLEST_MARKED_CELL
from hashlife.viewer._paint.readout import headline_of, paint_comments, paint_readout
from hashlife.viewer._paint.widgets import button, caption, clickable, scroll_bar, switch
from hashlife.viewer._paint.wording import brief

PANEL_WIDTH, FOLDED_HEIGHT = 304, 48
_MARGIN, _ROW, _GUTTER = 20, 26, 12
_FIGURE_SIZES = (26, 22, 18, 15, 13)
_LEAST_TALL = 680  # in a shorter panel the settings go last, so that the verdict is in view


class Panel:
    """Nothing above the verdict moves when a figure changes, so no button slips from under the pointer."""

    def __init__(self) -> None:
        self.chart = Chart()
        self._scrolled = self._overflow = 0.0

    def scroll(self, points: float) -> None:
        self._scrolled = max(0, min(self._overflow, self._scrolled + points))

    def paint(self, canvas: Canvas, session: Session, rect: Rect) -> None:
        palette, tall = canvas.palette, rect.height >= _LEAST_TALL
        canvas.controls.append(Control("side", rect))
        canvas.fill(Rect(rect.x, rect.y, 1, rect.height), palette.line)
        self.scroll(0)
        x, top, width = rect.x + _MARGIN, rect.y - self._scrolled, rect.width - 2 * _MARGIN
        _title(canvas, session, x, top + 23, width)
        y = _figures(canvas, session, x, top + 44, width)
        y = _playback_buttons(canvas, session, x, y + 6, width)
        y = _speed(canvas, session, x, y + 8, width)
        if tall:
            y = _settings(canvas, session, x, y, width)
        canvas.fill(Rect(x, y + 6, width, 1), palette.line)
        chart_height = max(48, min(150, round(rect.height / 5) - 76))
        y = self.chart.paint(canvas, session, Rect(x, y + 36, width, chart_height))
        y = paint_readout(canvas, session, x, y + 10, width)
        y = paint_comments(canvas, session, x, y, width)
        if not tall:
            canvas.fill(Rect(x, y + 10, width, 1), palette.line)
            y = _settings(canvas, session, x, y + 16, width)
        if rect.y and self._scrolled:  # under the toolbar
            canvas.fill(Rect(rect.x, 0, rect.width, rect.y), palette.panel)
        whole = y - top + 12
        self._overflow = max(0, whole - rect.height)
        if self._overflow:
            track = Rect(rect.right - 12, rect.y + 4, 12, rect.height - 8)
            scroll_bar(canvas, track, self._scrolled / whole, rect.height / whole)

            def drag_to(at: tuple[float, float]) -> None:
                self.scroll((at[1] - track.y) / track.height * whole - rect.height / 2 - self._scrolled)

            canvas.controls.append(Control("scroll", track, drag_to, drags=True))


def paint_folded(canvas: Canvas, session: Session, rect: Rect) -> None:
    """What is left of the panel when it is folded away: one row under the board."""
    palette, snapshot, y = canvas.palette, session.snapshot, rect.middle[1]
    canvas.controls.append(Control("folded", rect))
    canvas.fill(rect._replace(height=1), palette.line)
    _playback_buttons(canvas, session, rect.x + 8, y - 17, PANEL_WIDTH - 2 * _MARGIN)
    x, right = rect.x + PANEL_WIDTH - 18, rect.right - 12
    room = right - x - canvas.text(f"Generation {brief(snapshot.generation)}", x, y - 9, 15, bold=True) - 12
    population = f"population {brief(snapshot.population)}"
    if session.playback.playing:
        population += f", {session.playback.speed}"
    taken = canvas.text(population, x, y + 11, 12, palette.muted)
    canvas.text(title_of(session), right, y - 9, 13, palette.muted, align="right", room=room)
    if headline := "Press S for the answer" if session.hides_answer else headline_of(session):
        room = right - x - taken - 12
        width = canvas.text(headline, right, y + 11, 13, palette.coral, align="right", room=room)
        clickable(
            canvas, session, "settled" if session.hides_answer else "panel", Rect(right - width, y, width, 22)
        )


def title_of(session: Session) -> str:
    return session.document.title[:80] + " (not saved)" * session.document.unsaved


def _title(canvas: Canvas, session: Session, x: float, y: float, width: float) -> None:
    button(canvas, session, "comments", Rect(x + width - 22, y - 14, 28, 28), flat=True)
    taken = 28.0
    if session.document.unsaved:
        taken += canvas.text("not saved", x + width - taken, y, 12, canvas.palette.muted, align="right") + 10
    name = session.document.title
    size = 17 if canvas.measure(name[:80], 17) <= width - taken else 14
    canvas.text(name, x, y, size, bold=True, room=width - taken)


def _figures(canvas: Canvas, session: Session, x: float, y: float, width: float) -> float:
    figures = {"Generation": session.snapshot.generation, "Population": session.snapshot.population}
    room = (width - _GUTTER) / 2
    for column, (title, number) in enumerate(figures.items()):
        rect, text = Rect(x + (room + _GUTTER) * column, y, room, 50), brief(number, 15)
        if text.startswith("≈"):
            text = brief(number, 24)
        size = next((size for size in _FIGURE_SIZES if canvas.measure(text, size) <= room), _FIGURE_SIZES[-1])
        caption(canvas, title, rect.x, y + 8)
        lines = canvas.wrap(text, size, room)
        for row, line in enumerate(lines):
            canvas.text(line, rect.x, y + 32 + (row - (len(lines) - 1) / 2) * 15, size)
        if text.startswith("≈") and rect.holds(canvas.pointer):
            canvas.tip = Tip(rect, brief(number, 60))
    return y + 50


def _playback_buttons(canvas: Canvas, session: Session, x: float, y: float, width: float) -> float:
    begun = session.timeline.begun
    button(canvas, session, "reset", Rect(x, y, 34, 34), enabled=begun)
    button(canvas, session, "back", Rect(x + 40, y, 34, 34), enabled=begun)
    label, icon = ("Pause", "pause") if session.playback.playing else ("Play", "play")
    button(canvas, session, "play", Rect(x + 80, y, width - 182, 34), label=label, icon=icon, primary=True)
    button(canvas, session, "step", Rect(x + width - 96, y, 34, 34))
    button(canvas, session, "go", Rect(x + width - 56, y, 56, 34), label="Go to")
    return y + 34


def _speed(canvas: Canvas, session: Session, x: float, y: float, width: float) -> float:
    right, middle = x + width, y + _ROW / 2
    canvas.text("Speed", x, middle, 13, canvas.palette.muted)
    button(canvas, session, "slower", Rect(right - 158, middle - 11, 22, 22))
    canvas.text(str(session.playback.speed), right - 79, middle, align="centre")
    button(canvas, session, "faster", Rect(right - 22, middle - 11, 22, 22))
    return y + _ROW


def _settings(canvas: Canvas, session: Session, x: float, y: float, width: float) -> float:
    palette, right = canvas.palette, x + width

    def row(title: str, command: str = "") -> float:
        nonlocal y
        rect = Rect(x - 8, y, width + 16, _ROW)
        if not command:
            canvas.controls.append(Control("camera", rect, lambda _: visiting.cycle_camera(session)))
        if clickable(canvas, session, command, rect) if command else rect.holds(canvas.pointer):
            canvas.fill(rect, palette.text, 0.065, radius=6)
        canvas.text(title, x, rect.middle[1], 13, palette.muted)
        y += _ROW
        return rect.middle[1]

    canvas.text(rule_as_stated(session.board), right, row("Rule", "rule"), align="right", room=width - 40)
    canvas.text(session.dead_cells.value, right, row("Trails", "trails"), align="right")
    canvas.text(str(session.guide), right, row("Camera"), align="right", room=width - 60)
    middle = row("Next generation", "next")
    switch(canvas, right, middle, session.shows_next)
    if session.shows_next and (session.playback.playing or session.camera.view.size < SMALLEST_MARKED_CELL):
        need = "when paused" if session.playback.playing else "zoom in for marks"
        canvas.text(need, right - 40, middle, 11, palette.muted, align="right")
    return y
