"""The panel: the figures, the buttons for time, the curve and the proof."""

from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect
from hashlife.viewer._paint.chart import Chart
from hashlife.viewer._paint.overlay import SMALLEST_MARKED_CELL
from hashlife.viewer._paint.readout import paint_readout
from hashlife.viewer._paint.toolbar import TOOLBAR_HEIGHT
from hashlife.viewer._paint.widgets import button, caption, clickable, switch
from hashlife.viewer._paint.wording import brief

PANEL_WIDTH = 304
_MARGIN, _ROW = 20, 27
_FIGURE_SIZES = (26, 22, 18, 15, 13)


class Panel:
    def __init__(self) -> None:
        self.chart = Chart()
        self._scrolled = self._overflow = 0.0

    def scroll(self, points: float) -> None:
        self._scrolled = max(0, min(self._overflow, self._scrolled + points))

    def paint(self, canvas: Canvas, session: Session, rect: Rect) -> None:
        palette = canvas.palette
        canvas.controls.append(Control("panel", rect))
        canvas.fill(Rect(rect.x, 0, 1, rect.height), palette.line)
        self.scroll(0)
        x, y, width = rect.x + _MARGIN, -self._scrolled, rect.width - 2 * _MARGIN
        taken = 0.0
        if session.editor.modified:
            taken = canvas.text("edited", x + width, y + 24, 12, palette.muted, align="right") + 10
        name = session.board.name or "Untitled"
        canvas.text(name, x, y + TOOLBAR_HEIGHT / 2 + 1, 17, bold=True, room=width - taken)
        y = _figures(canvas, session, x, y + TOOLBAR_HEIGHT + 4, width)
        y = _playback_buttons(canvas, session, x, y + 8, width)
        y = _settings(canvas, session, x, y + 10, width)
        canvas.fill(Rect(x, y + 8, width, 1), palette.line)
        chart_height = max(56, min(150, round(rect.height / 5) - 64))
        y = self.chart.paint(canvas, session, Rect(x, y + 40, width, chart_height))
        y = paint_readout(canvas, session, x, y + 12, width)
        whole = y + self._scrolled + 12
        self._overflow = max(0, whole - rect.height)
        if self._overflow:
            share = rect.height / whole
            thumb = Rect(rect.right - 7, self._scrolled * share + 4, 3, rect.height * share - 8)
            canvas.fill(thumb, palette.muted, 0.4, radius=1.5)


def _figures(canvas: Canvas, session: Session, x: float, y: float, width: float) -> float:
    figures = {"Generation": session.snapshot.generation, "Population": session.snapshot.population}
    side_by_side = all(number < 10**7 for number in figures.values())
    for column, (title, number) in enumerate(figures.items()):
        left = x + (width / 2 + 8) * column * side_by_side
        text = brief(number, 15)
        if text.startswith("≈"):
            text = brief(number, 54)
        size = next(
            (size for size in _FIGURE_SIZES if canvas.measure(text, size) <= width), _FIGURE_SIZES[-1]
        )
        caption(canvas, title, left, y + 8)
        lines = canvas.wrap(text, size, width)
        for row, line in enumerate(lines):
            canvas.text(line, left, y + 32 + (row - (len(lines) - 1) / 2) * 15, size)
        if column or not side_by_side:
            y += 52
    return y


def _playback_buttons(canvas: Canvas, session: Session, x: float, y: float, width: float) -> float:
    begun = session.snapshot.generation > session.timeline.origin.generation
    button(canvas, session, "reset", Rect(x, y, 34, 34), enabled=begun)
    button(canvas, session, "back", Rect(x + 40, y, 34, 34), enabled=begun)
    label, icon = ("Pause", "pause") if session.playback.playing else ("Play", "play")
    button(canvas, session, "play", Rect(x + 80, y, width - 182, 34), label=label, icon=icon, primary=True)
    button(canvas, session, "step", Rect(x + width - 96, y, 34, 34))
    button(canvas, session, "go", Rect(x + width - 56, y, 56, 34), label="Go to")
    return y + 34


def _settings(canvas: Canvas, session: Session, x: float, y: float, width: float) -> float:
    palette, right = canvas.palette, x + width

    def row(title: str, command: str = "") -> float:
        nonlocal y
        rect = Rect(x - 8, y, width + 16, _ROW)
        if command and clickable(canvas, session, command, rect):
            canvas.fill(rect, palette.text, 0.065, radius=6)
        canvas.text(title, x, rect.middle[1], 13, palette.muted)
        y += _ROW
        return rect.middle[1]

    middle = row("Speed")
    button(canvas, session, "slower", Rect(right - 158, middle - 11, 22, 22))
    canvas.text(str(session.playback.speed), right - 79, middle, align="centre")
    button(canvas, session, "faster", Rect(right - 22, middle - 11, 22, 22))
    canvas.text(str(session.board.rule), right, row("Rule", "rule"), align="right", room=width - 40)
    canvas.text(session.dead_cells.value, right, row("Trails", "trails"), align="right")
    middle = row("Next generation", "next")
    switch(canvas, right, middle, session.shows_next)
    if session.shows_next and (session.playback.playing or session.camera.view.size < SMALLEST_MARKED_CELL):
        need = "when paused" if session.playback.playing else "zoom in for marks"
        canvas.text(need, right - 40, middle, 11, palette.muted, align="right")
    return y
