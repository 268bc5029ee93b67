"""The state of one window, which `tick` moves on in time."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from threading import Event
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from hashlife import Pattern, PatternError, PatternWarning
from hashlife._internal import Box, Cell, enclosing
from hashlife._support.text import explain, one_line
from hashlife.viewer._model.camera import Camera
from hashlife.viewer._model.chevrons import Chevrons
from hashlife.viewer._model.clipping import Clipping, PasteMode
from hashlife.viewer._model.details import Details
from hashlife.viewer._model.document import Document
from hashlife.viewer._model.drafts import DraftKeeper
from hashlife.viewer._model.editor import Editor, soup_seeds
from hashlife.viewer._model.jobs import Job, Latest
from hashlife.viewer._model.lookahead import LookAhead
from hashlife.viewer._model.playback import Playback
from hashlife.viewer._model.pointing import Pointing
from hashlife.viewer._model.preview import PREVIEWING, preview_of
from hashlife.viewer._model.prompt import Page, Prompt, Question
from hashlife.viewer._model.prover import ProofSummary
from hashlife.viewer._model.timeline import Timeline
from hashlife.viewer._model.tracking import CameraGuide, Tour
from hashlife.viewer._scene.snapshot import Snapshot

Result = TypeVar("Result")
_FIRST_CELL_SIZE, _FITTED_CELL_SIZE = 8, 32  # at most, in points; a new pattern is given room to grow
_ROOMY_CELL_SIZE = 16  # for drawing on an empty board
_PRESENTED_CELL_SIZE = 12
_LEAST_PRESENTED_CELL = 8, 12  # in points, and in pixels
_SECONDS_BEFORE_PROGRESS = 0.3
_NOTICE_SECONDS, _ERROR_SECONDS = 3.5, 9.0


class DeadCellStyle(Enum):
    """The window's "Trails" setting: how cells that died lately are shown."""

    AFTERGLOW = "afterglow"
    GHOSTS = "ghosts"
    ENVELOPE = "envelope"
    NONE = "none"


class Tool(Enum):
    DRAW = "draw"
    SELECT = "select"
    MOVE = "move"


class Host(Protocol):
    """What a session asks of its window."""

    @property
    def theme(self) -> Literal["dark", "light"]: ...

    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...
    def toggle_theme(self) -> None: ...
    def toggle_fullscreen(self) -> None: ...
    def leave_fullscreen(self) -> None: ...
    def quit(self) -> None: ...


class Notice(NamedTuple):
    text: str
    is_error: bool
    ends: float


class Task(NamedTuple):
    """Work that the user asked for, such as reading a file, and what is to be done with its result."""

    title: str
    job: Job[tuple[Any, list[str]]]  # the result, and any warnings
    then: Callable[[Any], None]


class Session:
    def __init__(
        self,
        document: Document,
        host: Host,
        reduced_motion: bool = False,
        seed: str | None = None,
        presenting: bool = False,
    ):
        self.host, self.reduced_motion = host, reduced_motion
        self.editor = Editor(document)
        self.camera = Camera(800, 600, glides=not reduced_motion)
        self.playback = Playback(playing=bool(document.drawing) and not (reduced_motion or presenting))
        self.look_ahead = LookAhead()
        self.dead_cells = DeadCellStyle.NONE if reduced_motion else DeadCellStyle.AFTERGLOW
        self.tool = Tool.DRAW
        self.shows_next = self.shows_parts = self.shows_help = self.shows_words = False
        self.shows_panel = True
        self.presenting = presenting
        self.pointing, self.guide, self.chevrons = Pointing(), CameraGuide(self.camera), Chevrons()
        self.tour: Tour | None = None
        self.drafts = DraftKeeper(self.editor.unsaved_drawings)
        self.offered_draft: Path | None = None
        self.folder: Path | None = None  # where a file was last opened or saved
        self.drawing = False  # time stands still during a stroke
        self.pointer: tuple[int, int] | None = None  # the pixel of the board that is pointed at
        self.pixels_a_point = 1.0
        self.pasting: Clipping | None = None
        self.paste_mode = PasteMode.ADD
        self.stamping = False  # whether the paste stays in hand once it is placed
        self.prompt: Prompt | None = None
        self.preview = Latest(preview_of)
        self.dialog: Page | Question | Details | None = None
        self.notice: Notice | None = None
        self.task: Task | None = None
        self.now = self.busy_seconds = 0.0
        self.soup_seeds = soup_seeds(seed)

    @property
    def timeline(self) -> Timeline:
        return self.editor.run.timeline

    @property
    def snapshot(self) -> Snapshot:
        return self.timeline.snapshot

    @property
    def board(self) -> Pattern:
        return self.snapshot.pattern

    @property
    def document(self) -> Document:
        return self.editor.document

    @property
    def least_fitted_cell(self) -> float:
        """In pixels. A class must be able to see the cells, even if some are then out of view."""
        points, pixels = _LEAST_PRESENTED_CELL
        return max(points * self.pixels_a_point, pixels) if self.presenting else 0

    @property
    def proof(self) -> ProofSummary | None:
        return None if self.hides_answer else self.editor.run.prover.proof

    @property
    def hides_answer(self) -> bool:
        """Whether what is proved is kept back, so that a class can guess."""
        return self.presenting and not self.editor.run.revealed

    @property
    def in_dialog(self) -> bool:
        return self.shows_help or self.prompt is not None or self.dialog is not None

    @property
    def pointed_cell(self) -> Cell | None:
        return self.camera.view.cell_at(*self.pointer) if self.pointer else None

    @property
    def middle_cell(self) -> Cell:
        return self.camera.view.cell_at(self.camera.width // 2, self.camera.height // 2)

    @property
    def paste_box(self) -> Box | None:
        return self.pasting.box_around(self.pointed_cell or self.middle_cell) if self.pasting else None

    @property
    def shows_progress(self) -> bool:
        """Whether a jump or a task has lasted long enough for its progress to be shown."""
        return self.busy_seconds > _SECONDS_BEFORE_PROGRESS

    @property
    def working(self) -> bool:
        run = self.editor.run
        in_background = run.prover.searching or run.curve.counting or self.look_ahead.pending
        in_background |= (
            run.envelope.pending or run.marks.pending or self.pointing.pending or self.preview.pending
        )
        return in_background or self.timeline.jumping or self.task is not None

    def tick(self, seconds: float) -> None:
        self.now += seconds
        self.camera.tick(seconds)
        self.playback.tick(seconds)
        if self.notice and self.now >= self.notice.ends:
            self.notice = None
        with self.errors_shown():
            self.finish_task()
        with self.errors_shown():
            self.drafts.tick(self.now)
        run = self.editor.run
        if run.home is None and self.timeline.wanted != self.timeline.origin.generation:
            run.home = self.camera.place
        with self.errors_shown(pause=True):
            before = self.snapshot
            run.tick(seconds, shows_proof=not self.hides_answer)
            waiting = self.task is not None or (self.timeline.jumping and self.snapshot is before)
            self.busy_seconds = self.busy_seconds + seconds if waiting else 0
            if not self.timeline.jumping and not self.drawing:
                self.timeline.step(self.playback.take_due())
            looking = self.shows_next and not self.playback.playing
            self.look_ahead.follow(self.board if looking else None)
            run.envelope.follow(self.snapshot if self.dead_cells is DeadCellStyle.ENVELOPE else None)
        self._keep_up()

    def _keep_up(self) -> None:
        """Brings what depends on the board, the pointer and the prompt up to date."""
        self.guide.follow(self.timeline, self.pixels_a_point, self.least_fitted_cell)
        if self.tour and self.tour.proof is not self.proof:
            self.tour = None
        busy = self.drawing or self.pasting or self.in_dialog or self.look_ahead.next_board is not None
        cell = None if busy else self.pointed_cell
        self.pointing.follow(self.snapshot, cell, self.camera.view.size, self.now, self.playback.playing)
        self.preview.ask(self.prompt.source if self.prompt and not self.task else None)

    def pause(self) -> None:
        if self.playback.playing:
            self.playback.pause()
            self.timeline.stop()

    def go_to(self, generation: int) -> None:
        self.timeline.go_to(generation)
        self.playback.pause()

    def open(self, document: Document) -> None:
        self.playback.pause()
        self.dialog = None  # which was about the last document
        if document.draft:
            self.offered_draft = None
        self.editor.open(document)
        self.frame_new_board()

    def frame_new_board(self) -> None:
        first = _PRESENTED_CELL_SIZE if self.presenting else _FIRST_CELL_SIZE
        self.guide.let_go()
        self.fit(
            largest_cell=_FITTED_CELL_SIZE
            if self.board.rule.grid
            else first
            if self.board
            else _ROOMY_CELL_SIZE
        )
        self.camera.finish_glide()

    def fit(self, box: Box | None = None, largest_cell: int = _FITTED_CELL_SIZE) -> None:
        grid = self.board.rule.grid
        box = box or (grid.box if grid else self._drawn_bounds()) or (0, 0, 1, 1)
        self.guide.fit(self.snapshot, box, largest_cell * self.pixels_a_point, self.least_fitted_cell)

    def _drawn_bounds(self) -> Box | None:
        """Of the live cells, the marked ones and the walls. A ship's trail would only make the rest small."""
        marks = self.editor.run.marks.layers
        boxes = [box for box in (self.snapshot.bounds, marks and marks.fixed_bounds) if box]
        return enclosing(boxes) if boxes else marks.lived.bounding_box if marks else None

    def notify(self, text: str) -> None:
        self.notice = Notice(one_line(text), False, self.now + _NOTICE_SECONDS)

    def show_error(self, text: str) -> None:
        self.notice = Notice(one_line(text), True, self.now + _ERROR_SECONDS)

    @contextmanager
    def errors_shown(self, pause: bool = False) -> Iterator[None]:
        """Turns bad input, and a limit reached, into a message in the window."""
        try:
            yield
        except (PatternError, MemoryError, OSError) as error:
            self.show_error(explain(error))
            if pause:
                self.pause()

    def start_task(self, title: str, work: Callable[[Event], Result], then: Callable[[Result], None]) -> None:
        if self.task:
            raise PatternError(f"still busy: {self.task.title}")

        def work_noting_warnings(job: Job[Any]) -> tuple[Result, list[str]]:
            noting = warnings.catch_warnings(record=True, action="always", category=PatternWarning)
            with PREVIEWING, noting as caught:
                return work(job.cancel), [
                    str(each.message) for each in caught if each.category is PatternWarning
                ]

        self.task = Task(one_line(title), Job(work_noting_warnings), then)

    def close(self) -> None:
        self.editor.run.stop()
        self.look_ahead.follow(None)
        self.stop_task()

    def stop_task(self) -> None:
        if self.task:
            self.task.job.cancel.set()
        self.task = None

    def finish_task(self, timeout: float = 0) -> None:
        if self.task and self.task.job.done(timeout):
            task, self.task = self.task, None
            result, warned = task.job.result()
            task.then(result)
            if warned:
                self.show_error("Warning: " + "; ".join(warned))
