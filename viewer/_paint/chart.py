"""The population curve, with the settle line."""

import math
from itertools import pairwise

from hashlife.viewer._model.curve import Axis, Column, Curve
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.canvas import Canvas, Control, Rect, Sprite, Tip
from hashlife.viewer._paint.masks import Mask, Point, Sketch
from hashlife.viewer._paint.widgets import caption
from hashlife.viewer._paint.wording import brief

_SECONDS_BETWEEN_REDRAWS = 0.3
_HIGHEST_LINEAR_PEAK = 10**5
_HEADROOM = 6
_SNAP = 4  # points, within which a click means the settle line
_DASH, _DASH_STRIDE = 4, 7


class Chart:
    _mask: Mask
    _peak: int

    def __init__(self) -> None:
        self._drawn: tuple[Curve, Axis, int, int] | None = None  # what the mask shows, and its size
        self._version, self._drawn_at = 0, 0.0

    def stale(self, curve: Curve) -> bool:
        return self._drawn is not None and self._version != curve.version

    def paint(self, canvas: Canvas, session: Session, plot: Rect) -> float:
        """Paints the plot with labels above and below, and returns the y at which they end."""
        curve, palette = session.editor.run.curve, canvas.palette
        axis, (x, y, width, height) = curve.axis, plot
        self._redraw(canvas, curve, plot, session.now)
        scales = "log scales" if _both_logarithmic(self._peak, axis) else "log time"
        caption(canvas, f"Population, {scales}" if axis.logarithmic else "Population over time", x, y - 14)
        if not session.hides_answer:
            canvas.text(f"peak {brief(self._peak)}", plot.right, y - 14, 12, palette.muted, align="right")

        def x_of(generation: int) -> float:
            return x + min(1, axis.place_of(generation)) * (width - 1)

        left, top, across, down = canvas.pixels(plot)
        now = x_of(session.snapshot.generation)
        past = min(across, round((now - x) * canvas.scale))
        for start, end, opacity in ((0, past, 1.0), (past, across, 0.45 * (not session.hides_answer))):
            source, place = (start, 0, end - start, down), (left + start, top, end - start, down)
            canvas.sprites.append(Sprite(self._mask, source, place, palette.cobalt, opacity))
        canvas.fill(Rect(x, plot.bottom, width, 1), palette.line)
        canvas.fill(Rect(now, plot.y, 1, height), palette.text, 0.55)
        rise = _height_of(session.snapshot.population, max(self._peak, session.snapshot.population), axis)
        dot = Rect(now - 3, plot.bottom - 1 - rise * (height - _HEADROOM) - 3.5, 7, 7)
        canvas.fill(dot, palette.text, radius=4)
        settled = session.proof.generation if session.proof else None
        if settled is not None:
            for offset in range(0, int(height), _DASH_STRIDE):
                dash = Rect(x_of(settled) - 0.5, plot.y + offset, 2, min(_DASH, height - offset))
                canvas.fill(dash, palette.coral)

        def generation_under(point: Point) -> int:
            if settled is not None and abs(point[0] - x_of(settled)) <= _SNAP:
                return settled
            return axis.generation_at((point[0] - x) / (width - 1))

        target = plot.inset(-6)
        canvas.controls.append(
            Control("curve", target, lambda at: _scrub(session, generation_under(at)), True)
        )
        if canvas.pointer and target.holds(canvas.pointer):
            generation = generation_under(canvas.pointer)
            line = Rect(x_of(generation), plot.y, 1, height)
            canvas.fill(line, palette.text, 0.25)
            canvas.tip = Tip(Rect(line.x, line.y, 0, height + 14), f"Go to {brief(generation)}", at_once=True)
        return _labels(canvas, curve, plot)

    def _redraw(self, canvas: Canvas, curve: Curve, plot: Rect, now: float) -> None:
        _, _, width, height = canvas.pixels(plot)
        wanted = curve, curve.axis, width, height
        if wanted != self._drawn or (self.stale(curve) and now >= self._drawn_at + _SECONDS_BETWEEN_REDRAWS):
            columns = curve.columns(width)
            self._peak = max(column.high for column in columns)
            self._mask = _sketch(columns, self._peak, curve.axis, width, height, canvas.scale)
            self._drawn, self._version, self._drawn_at = wanted, curve.version, now


def _scrub(session: Session, generation: int) -> None:
    if generation != session.timeline.wanted or session.playback.playing:
        session.go_to(generation)


def _both_logarithmic(peak: int, axis: Axis) -> bool:
    return axis.logarithmic and peak > _HIGHEST_LINEAR_PEAK


def _height_of(population: int, peak: int, axis: Axis) -> float:
    if _both_logarithmic(peak, axis):
        return math.log(population + 1) / math.log(peak + 1)
    return population / max(1, peak)


def _sketch(columns: list[Column], peak: int, axis: Axis, width: int, height: int, scale: float) -> Mask:
    def point(column: Column, population: int) -> Point:
        rise = _height_of(population, peak, axis) * (height - _HEADROOM * scale)
        return scale / 2 + column.place * (width - scale), height - scale - rise

    sketch = Sketch(width, height, oversampling=3)
    exact = [column for column in columns if column.exact]
    tops = [point(column, column.high) for column in exact]
    sketch.polygon([(tops[0][0], height), *tops, (tops[-1][0], height)], 44)
    path = tops[:1]
    for before, column in pairwise(exact):
        falling = column.high < before.high
        path += [point(column, count) for count in sorted({column.low, column.high}, reverse=falling)]
    sketch.line([path[0], *path], 1.3 * scale, rounded=False)
    last_dot = tops[-1]
    for column in columns[len(exact) :]:
        for dot in {point(column, column.low), point(column, column.high)}:
            if math.dist(dot, last_dot) >= 3.5 * scale:
                sketch.disc(dot, 1.2 * scale)
                last_dot = dot
    return sketch.mask()


def _labels(canvas: Canvas, curve: Curve, plot: Rect) -> float:
    axis, muted, y = curve.axis, canvas.palette.muted, plot.bottom + 12
    left = canvas.text(brief(axis.start), plot.x, y, 11, muted)
    end = brief(axis.start + axis.span) if axis.start < 10**9 else f"+ {brief(axis.span)}"
    room = plot.width - left - canvas.text(end, plot.right, y, 11, muted, align="right")
    if curve.sampled:
        note = f"exact to {brief(curve.exact_to)}, then sampled"
        note = note if canvas.measure(note, 11) < room - 16 else "dots are sampled"
        canvas.text(note, plot.x + left + room / 2, y, 11, muted, align="centre", room=room - 8)
    return y + 8
