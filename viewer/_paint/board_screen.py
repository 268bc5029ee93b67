"""The board with its toolbar and panel: lays them out, and sends each click to the right one."""

import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hashlife import PatternError
from hashlife._internal import footprint
from hashlife.viewer._model import commands, files, gestures
from hashlife.viewer._model.gestures import Pixel
from hashlife.viewer._model.prompt import Page, Question
from hashlife.viewer._model.session import Session, Tool
from hashlife.viewer._paint import dialogs, messages, reference
from hashlife.viewer._paint.canvas import Canvas, Control, Rect
from hashlife.viewer._paint.cells import CellPainter
from hashlife.viewer._paint.details import paint_details
from hashlife.viewer._paint.legend import legend_height, paint_legend
from hashlife.viewer._paint.marks_legend import paint_marks_legend
from hashlife.viewer._paint.masks import Point
from hashlife.viewer._paint.overlay import Overlay
from hashlife.viewer._paint.panel import FOLDED_HEIGHT, PANEL_WIDTH, Panel, paint_folded, title_of
from hashlife.viewer._paint.screen import Frame
from hashlife.viewer._paint.toolbar import TOOLBAR_HEIGHT, Toolbar
from hashlife.viewer._paint.widgets import paint_tip
from hashlife.viewer._scene.palette import DARK, Palette

_PROGRESS_FRAMES_A_SECOND = 8
_POINTS_A_NOTCH = 40
_SECONDS_BEFORE_TIP = 0.5
_SMALLEST_EMPTY_TILE = 12  # points
_LEAST_ROOM = 560, 400  # points; in less, everything is drawn smaller
_PRESENTED_ROOM = 760, 530  # points; a presentation is enlarged until it has only this much
_LEAST_WITH_PANEL = 760  # points; in a narrower window the panel starts folded
_LEAST_BESIDE_TOOLBAR = 1120  # points; in a narrower window the panel lies under the toolbar
_ROWS_A_NOTCH = 3


class BoardScreen:
    def __init__(self, session: Session, width: int, height: int, scale: float = 1) -> None:
        self.session = session
        self._cells, self._panel, self._toolbar = CellPainter(), Panel(), Toolbar()
        self._pointer: Point | None = None
        self._drag: Callable[[Pixel], object] | None = None
        self._scrubbing = False
        self._tip_due = math.inf
        self._narrow = False
        self._laid_out_for: object = None
        self.resize(width, height, scale)
        session.frame_new_board()

    @property
    def title(self) -> str:
        return f"{title_of(self.session)} - hashlife"

    def resize(self, width: int, height: int, scale: float) -> None:
        self._window = width, height, scale
        if (narrow := width / scale < _LEAST_WITH_PANEL) != self._narrow:
            self._narrow, self.session.shows_panel = narrow, not narrow
        self._lay_out()

    def _lay_out(self) -> None:
        session, (width, height, scale) = self.session, self._window
        wanted = self._window, session.shows_panel, session.presenting and session.board.rule
        if wanted == self._laid_out_for:
            return
        self._laid_out_for = wanted
        if session.presenting:
            scale = max(scale, min(width / _PRESENTED_ROOM[0], height / _PRESENTED_ROOM[1]) * 8 // 1 / 8)
        # A tiling window manager may ignore the least size.
        scale = max(0.25, min(scale, width / _LEAST_ROOM[0], height / _LEAST_ROOM[1]))
        width, height = max(width, int(_LEAST_ROOM[0] * scale)), max(height, int(_LEAST_ROOM[1] * scale))
        self._size = width, height, scale
        self.canvas = canvas = Canvas(*self._size, DARK)
        across = canvas.width - PANEL_WIDTH * session.shows_panel
        down = canvas.height - TOOLBAR_HEIGHT - FOLDED_HEIGHT * (not session.shows_panel)
        legend = legend_height(canvas, session.board.rule, across) if session.presenting else 0
        self._board = Rect(0, TOOLBAR_HEIGHT, across, down - legend)
        self._legend = Rect(0, self._board.bottom, across, legend)
        self.board_pixels = canvas.pixels(self._board)
        session.camera.width, session.camera.height = self.board_pixels[2:]
        session.pixels_a_point = scale

    def tick(self, seconds: float) -> object:
        session = self.session
        self._lay_out()
        session.tick(seconds)
        busy = session.working or self._panel.chart.stale(session.editor.run.curve)
        return (
            session.snapshot,
            session.camera.view,
            session.notice,
            session.task,
            session.document.unsaved,
            session.now >= self._tip_due,
            session.look_ahead.pending,
            session.pointing.pointed,
            session.preview.answer,
            session.editor.run.envelope.cells,
            session.editor.run.marks.layers,
            str(session.guide),
            messages.notice_opacity(session),
            self._cells.fade_step(session.now),
            int(session.now * _PROGRESS_FRAMES_A_SECOND) if busy else None,
        )

    def paint(self, palette: Palette) -> Frame:
        self._lay_out()
        session, board, view = self.session, self._board, self.session.camera.view
        free = not session.in_dialog and (self._drag is None or self._scrubbing)
        self.canvas = canvas = Canvas(*self._size, palette, self._pointer if free else None)
        Overlay(canvas, session, board).paint()
        paint_marks_legend(canvas, marks := session.editor.run.marks, board)
        on_board, canvas.sprites = canvas.sprites, []
        self._paint_surroundings(canvas)
        messages.paint_messages(canvas, session, board, dragging=self._drag is not None)
        if canvas.tip and (canvas.tip.at_once or session.now >= self._tip_due):
            paint_tip(canvas, canvas.tip)
        canvas.pointer = self._pointer
        if session.prompt:
            dialogs.paint_prompt(canvas, session, session.prompt)
        elif isinstance(session.dialog, Page):
            dialogs.paint_page(canvas, session, session.dialog)
        elif isinstance(session.dialog, Question):
            dialogs.paint_question(canvas, session, session.dialog)
        elif session.dialog:
            paint_details(canvas, session, session.dialog)
        elif session.shows_help:
            reference.paint_help(canvas, session)
        next_board, pasting = session.look_ahead.next_board, None
        if session.pasting and (box := session.paste_box):
            with suppress(PatternError):  # further out than any cell can be, as placing it will say
                pasting = footprint(session.pasting.cells).shift(box[0], box[1])
        cells = self._cells.paint(
            session.snapshot,
            view,
            session.dead_cells,
            session.now,
            next_board,
            pasting,
            session.editor.run.envelope.cells,
            marks.layers,
        )
        return Frame(
            cells,
            self.board_pixels,
            palette,
            shows_empty_tiles=view.size >= _SMALLEST_EMPTY_TILE * self._window[2],
            shows_preview=next_board is not None or pasting is not None,
            shows_marks=marks.layers is not None,
            on_board=on_board,
            on_top=canvas.sprites,
        )

    def _paint_surroundings(self, canvas: Canvas) -> None:
        session, board = self.session, self._board
        top = TOOLBAR_HEIGHT * (canvas.width < _LEAST_BESIDE_TOOLBAR)
        if session.presenting:
            paint_legend(canvas, session, self._legend)
        if session.shows_panel:
            self._panel.paint(canvas, session, Rect(board.right, top, PANEL_WIDTH, canvas.height - top))
        else:
            paint_folded(canvas, session, Rect(0, self._legend.bottom, canvas.width, FOLDED_HEIGHT))
        self._toolbar.paint(canvas, session, Rect(0, 0, canvas.width if top else board.width, TOOLBAR_HEIGHT))

    def key(self, key: str) -> None:
        self.release()  # or the rest of a stroke could amend whatever the key did
        commands.press(self.session, key)

    def press(self, pixel: Pixel, tool: Tool | None = None) -> None:
        """Handles a press. A `tool` overrides the chosen one, as Shift and the right button do."""
        self.release()
        self.point(pixel)
        self._tip_due = math.inf
        with self.session.errors_shown():
            if control := self.canvas.control_at(self._in_points(pixel)):
                if tool is not Tool.MOVE:
                    self._operate(control, pixel)
            elif drag := gestures.begin(self.session, self._on_board(pixel), tool or self.session.tool):
                self._drag = lambda at: drag(self._on_board(at))

    def point(self, pixel: Pixel | None) -> None:
        self._pointer = self._in_points(pixel) if pixel else None
        self._tip_due = self.session.now + _SECONDS_BEFORE_TIP
        control = self.canvas.control_at(self._pointer) if self._pointer else None
        if control and control.hover:
            control.hover()
        over_board = self._board.holds(self._pointer) and not control
        self.session.pointer = self._on_board(pixel) if pixel and over_board else None
        if pixel and self._drag:
            with self.session.errors_shown():
                self._drag(pixel)

    def release(self) -> None:
        self._drag, self._scrubbing, self.session.drawing = None, False, False

    def scroll(self, pixel: Pixel, notches: int) -> None:
        if dialog := self.session.prompt or self.session.dialog:
            dialog.scroll(-notches * _ROWS_A_NOTCH)
        elif self.session.shows_help:
            self.session.shows_words = notches < 0
        elif self._in_points(pixel)[0] >= self._board.right:
            self._panel.scroll(-notches * _POINTS_A_NOTCH)
        else:
            self.session.camera.zoom(notches, self._on_board(pixel))

    def drop(self, path: Path) -> None:
        self.session.prompt, self.session.dialog, self.session.shows_help = None, None, False
        with self.session.errors_shown():
            files.open_source(self.session, path)

    def _operate(self, control: Control, pixel: Pixel) -> None:
        if act := control.act:
            act(self._in_points(pixel))
            if control.drags:
                self._drag, self._scrubbing = lambda at: act(self._in_points(at)), True

    def _in_points(self, pixel: Pixel) -> Point:
        return pixel[0] / self.canvas.scale, pixel[1] / self.canvas.scale

    def _on_board(self, pixel: Pixel) -> Pixel:
        return pixel[0] - self.board_pixels[0], pixel[1] - self.board_pixels[1]
