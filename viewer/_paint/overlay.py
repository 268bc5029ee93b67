"""What lies on the board: the grid's border, outlines, the pointed cell and the edge chevrons."""

from functools import lru_cache
from itertools import islice

from hashlife._internal import Box, box_of_board, grown
from hashlife._support.numbers import counted
from hashlife.analysis import Object
from hashlife.viewer._model import actions
from hashlife.viewer._model.camera import View
from hashlife.viewer._model.lookahead import on_grid
from hashlife.viewer._model.pointing import label_of
from hashlife.viewer._model.prover import ProofSummary
from hashlife.viewer._model.session import Session, Tool
from hashlife.viewer._model.tracking import Tour
from hashlife.viewer._paint.canvas import Canvas, Control, PixelBox, Rect, Tip
from hashlife.viewer._paint.wording import brief
from hashlife.viewer._scene.palette import Colour
from hashlife.viewer._scene.snapshot import HiddenCounts, overlap

SMALLEST_MARKED_CELL = 6  # pixels
_MOST_OUTLINES = 1500
_WIDEST_OUTLINED = 48  # cells
_LONGEST_EXACT_COUNT = 120  # digits
_CLIP_MARGIN = 8  # pixels; an edge that is out of view is drawn this far out


class Overlay:
    def __init__(self, canvas: Canvas, session: Session, board: Rect) -> None:
        self._canvas, self._session, self._board = canvas, session, board
        self._view = session.camera.view
        self._top = canvas.pixels(board)[1]

    def paint(self) -> None:
        session, palette = self._session, self._canvas.palette
        if grid := session.board.rule.grid:
            self._border(grid.box)
        if session.shows_parts and session.proof and session.snapshot.generation >= session.proof.generation:
            self._parts(session.proof)
        if session.tour and session.snapshot.generation >= session.tour.proof.generation:
            self._tour(session.tour)
        is_drawn_on = session.timeline.origin or session.editor.run.marks.layers
        if not (is_drawn_on or session.pasting or session.editor.selection or session.in_dialog):
            self._invitation()
        for box, colour in ((session.editor.selection, palette.cobalt), (session.paste_box, palette.coral)):
            if box:
                self._canvas.fill_pixels(self._pixel_box(box), colour, 0.12)
                self._outline(box, colour)
        hidden = session.chevrons.counts(
            session.snapshot, self._view.box, session.now, session.playback.playing
        )
        for side, number in zip(HiddenCounts._fields, hidden, strict=True):
            if number:
                self._chevron(side, number)
        if not session.pasting and self._view.size >= SMALLEST_MARKED_CELL:
            self._pointed_cell()
        if pointed := session.pointing.pointed:
            self._name(pointed)

    def _invitation(self) -> None:
        canvas, (x, _) = self._canvas, self._board.middle
        lines = "Click or drag to draw, then press Play", "P lists patterns, V stamps one, R makes a soup"
        width, y = canvas.measure(lines[1], 13) + 36, self._board.y + 24
        canvas.card(Rect(x - width / 2, y, width, 62))
        canvas.text(lines[0], x, y + 21, 14, align="centre")
        canvas.text(lines[1], x, y + 42, 13, canvas.palette.muted, align="centre")

    def _tour(self, tour: Tour) -> None:
        generation, seen, coral = (
            self._session.snapshot.generation,
            self._view.box,
            self._canvas.palette.coral,
        )
        boxes = (track.box_at(generation) for track in tour.tracks)
        for box in islice((box for box in boxes if all(overlap(box, seen)[2:])), _MOST_OUTLINES):
            self._outline(box, coral, 0.7, clear=3)
        self._outline(tour.tracks[tour.index].box_at(generation), coral, weight=3, clear=3)

    def _name(self, pointed: Object) -> None:
        box = box_of_board(pointed.pattern)
        if max(box[2:]) > _WIDEST_OUTLINED and (cell := self._session.pointed_cell):
            box = (*cell, 1, 1)  # it may lie across the edge of a torus
        elif not self._session.playback.playing:
            self._outline(box, self._canvas.palette.text, 0.35, clear=3)
        self._label_over(box, label_of(pointed))

    def _pixel_box(self, box: Box) -> PixelBox:
        view = self._view
        corners = (*view.corner_of(box[0], box[1]), *view.corner_of(box[0] + box[2], box[1] + box[3]))
        left, top, right, bottom = (
            max(-_CLIP_MARGIN, min(limit + _CLIP_MARGIN, at))
            for at, limit in zip(corners, (view.width, view.height) * 2, strict=True)
        )
        return left, top + self._top, max(1, right - left), max(1, bottom - top)

    def _outline(
        self, box: Box, colour: Colour, opacity: float = 1, weight: float = 1, clear: int = 0
    ) -> None:
        x, y, width, height = self._pixel_box(box)
        line = max(1, round(weight * self._canvas.scale))
        x, y, width, height = x - clear, y - clear, width + 2 * clear, height + 2 * clear
        for top in (y - line, y + height):
            self._canvas.fill_pixels((x - line, top, width + 2 * line, line), colour, opacity)
        for left in (x - line, x + width):
            self._canvas.fill_pixels((left, y, line, height), colour, opacity)

    def _border(self, box: Box) -> None:
        x, y, width, height = self._pixel_box(box)
        across, down = self._view.width, self._view.height + self._top
        for outside in (
            (0, 0, across, y),
            (0, y + height, across, down - y - height),
            (0, y, x, height),
            (x + width, y, across - x - width, height),
        ):
            self._canvas.fill_pixels(outside, self._canvas.palette.panel)
        self._outline(box, self._canvas.palette.muted, clear=1)

    def _parts(self, proof: ProofSummary) -> None:
        palette = self._canvas.palette
        parts = _parts_in_view(proof, self._session.snapshot.generation, self._view)
        if len(parts) > _MOST_OUTLINES:
            self._label(f"Zoom in to outline these {len(parts):,} parts", 8, self._board.y + 8)
            return
        for box, moves in parts:
            self._outline(box, palette.coral if moves else palette.text, 0.9 if moves else 0.5, clear=2)

    def _pointed_cell(self) -> None:
        session, canvas, palette = self._session, self._canvas, self._canvas.palette
        cell = session.pointed_cell
        if cell is None or not on_grid(session.board, cell):
            return
        nearby = session.look_ahead.neighbourhood(cell)
        if nearby is None:
            if session.tool is Tool.DRAW and not session.playback.playing:
                self._outline((*cell, 1, 1), palette.text, 0.45)
            return
        for neighbour in nearby.neighbours:
            square = self._pixel_box((*neighbour, 1, 1))
            canvas.fill_pixels(square, palette.text, 0.12)
            if neighbour in nearby.living:
                dot = max(2, round(square[2] / canvas.scale / 3.5))
                x, y = ((square[axis] + square[2 + axis] / 2) / canvas.scale - dot / 2 for axis in (0, 1))
                colour = palette.background if neighbour in session.board else palette.text
                canvas.fill(Rect(x, y, dot, dot), colour, radius=dot)
        self._outline((*cell, 1, 1), palette.text, weight=1.5)
        self._label_over(
            grown((*cell, 1, 1), 1), f"{counted(len(nearby.living), 'neighbour')}: {nearby.fate}"
        )

    def _label_over(self, box: Box, text: str) -> None:
        around = Rect(*(pixels / self._canvas.scale for pixels in self._pixel_box(box)))
        width = self._canvas.measure(text, 13) + 20
        x = max(4, min(self._board.right - width - 4, around.middle[0] - width / 2))
        below = min(around.bottom + 10, self._board.bottom - 32)
        self._label(text, x, around.y - 38 if around.y - 42 > self._board.y else below)

    def _label(self, text: str, x: float, y: float) -> None:
        self._canvas.card(Rect(x, y, self._canvas.measure(text, 13) + 20, 28), radius=6)
        self._canvas.text(text, x + 10, y + 14)

    def _chevron(self, side: str, number: int) -> None:
        canvas, board, palette = self._canvas, self._board, self._canvas.palette
        lines = canvas.wrap(
            brief(number, _LONGEST_EXACT_COUNT), 12, 130 if side in ("left", "right") else 260
        )
        width, height = max(canvas.measure(line, 12) for line in lines) + 36, 16 * len(lines) + 10
        x = {"left": board.x + 8, "right": board.right - 8 - width}.get(side, board.middle[0] - width / 2)
        y = {"top": board.y + 8, "bottom": board.bottom - 8 - height}.get(side, board.middle[1] - height / 2)
        rect = Rect(x, y, width, height)
        hovered = rect.holds(canvas.pointer)
        canvas.card(rect, radius=13, edge=palette.cobalt if hovered else None)
        canvas.icon(
            side, (rect.right - 14 if side == "right" else x + 14, rect.middle[1]), palette.cobalt, 13
        )
        for row, line in enumerate(lines):
            canvas.text(line, x + (11 if side == "right" else 25), y + 13 + 16 * row, 12)
        canvas.controls.append(
            Control(f"{side} chevron", rect, lambda _: actions.visit_hidden(self._session, side))
        )
        if hovered:
            canvas.tip = Tip(rect, "Go to the nearest of these cells")


@lru_cache(maxsize=1)
def _part_boxes(proof: ProofSummary, generation: int) -> list[tuple[Box, bool]]:
    return [(part.box_at(generation), any(part.displacement)) for part in proof.parts]


@lru_cache(maxsize=1)
def _parts_in_view(proof: ProofSummary, generation: int, view: View) -> list[tuple[Box, bool]]:
    """The parts to outline. Ash smaller than a pixel is left out, or its outlines would merge."""
    seen, least = view.box, 1 << view.level
    return [
        (box, moves)
        for box, moves in _part_boxes(proof, generation)
        if (moves or max(box[2:]) >= least) and all(overlap(box, seen)[2:])
    ]
