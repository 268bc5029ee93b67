"""The state of one window, which `tick` moves on in time."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any, NamedTuple, Protocol, TypeVar

from hashlife import Pattern, PatternError, PatternWarning
from hashlife._internal import Box, Cell
from hashlife._support.text import explain, one_line
from hashlife.viewer._model.camera import Camera
from hashlife.viewer._model.clipping import Clipping
from hashlife.viewer._model.editor import Editor, soup_seeds
from hashlife.viewer._model.jobs import Job
from hashlife.viewer._model.lookahead import LookAhead
from hashlife.viewer._model.playback import Playback
from hashlife.viewer._model.prompt import Prompt
from hashlife.viewer._model.prover import ProofSummary
from hashlife.viewer._model.timeline import Timeline
from hashlife.viewer._scene.snapshot import Snapshot

Result = TypeVar("Result")
_FIRST_CELL_SIZE, _FITTED_CELL_SIZE = 8, 32  # at most, in points; a new pattern is given room to grow
_SECONDS_BEFORE_PROGRESS = 0.3
_NOTICE_SECONDS, _ERROR_SECONDS = 3.5, 9.0


class DeadCellStyle(Enum):
    """The window's "Trails" setting: how cells that died lately are shown."""

    AFTERGLOW = "afterglow"
    GHOSTS = "ghosts"
    NONE = "none"


class Tool(Enum):
    DRAW = "draw"
    SELECT = "select"
    MOVE = "move"


class Host(Protocol):
    """What a session asks of its window."""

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


class FileTask(NamedTuple):
    """The reading or writing of a file or the clipboard, and what is to be done with its result."""

    title: str
    job: Job[tuple[Any, list[str]]]  # the result, and any warnings
    then: Callable[[Any], None]


class Session:
    def __init__(self, pattern: Pattern, host: Host, reduced_motion: bool = False, seed: str | None = None):
        self.host, self.reduced_motion = host, reduced_motion
        self.editor = Editor(pattern)
        self.camera = Camera(800, 600, glides=not reduced_motion)
        self.playback = Playback(playing=bool(pattern) and not reduced_motion)
        self.look_ahead = LookAhead()
        self.dead_cells = DeadCellStyle.NONE if reduced_motion else DeadCellStyle.AFTERGLOW
        self.tool = Tool.DRAW
        self.shows_next = self.shows_parts = self.shows_help = False
        self.drawing = False  # time stands still during a stroke
        self.pointer: tuple[int, int] | None = None  # the pixel of the board that is pointed at
        self.pixels_a_point = 1.0
        self.pasting: Clipping | None = None
        self.prompt: Prompt | None = None
        self.notice: Notice | None = None
        self.file_task: FileTask | None = None
        self.now = self._busy_seconds = 0.0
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
    def proof(self) -> ProofSummary | None:
        return self.editor.run.prover.proof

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
        """Whether a jump or a file task has lasted long enough for its progress to be shown."""
        return self._busy_seconds > _SECONDS_BEFORE_PROGRESS

    @property
    def working(self) -> bool:
        run = self.editor.run
        in_background = run.prover.searching or run.curve.counting or self.look_ahead.pending
        return in_background or self.timeline.jumping or self.file_task is not None

    def tick(self, seconds: float) -> None:
        self.now += seconds
        self.camera.tick(seconds)
        self.playback.tick(seconds)
        if self.notice and self.now >= self.notice.ends:
            self.notice = None
        with self.errors_shown():
            self._finish_file_task()
        with self.errors_shown(pause=True):
            before = self.snapshot
            self.editor.run.tick(seconds)
            waiting = self.file_task is not None or (self.timeline.jumping and self.snapshot is before)
            self._busy_seconds = self._busy_seconds + seconds if waiting else 0
            if not self.timeline.jumping and not self.drawing:
                self.timeline.step(self.playback.take_due())
            looking = self.shows_next and not self.playback.playing
            self.look_ahead.follow(self.board if looking else None)

    def pause(self) -> None:
        if self.playback.playing:
            self.playback.pause()
            self.timeline.stop()

    def go_to(self, generation: int) -> None:
        self.timeline.go_to(generation)
        self.playback.pause()

    def open(self, pattern: Pattern) -> None:
        self.playback.pause()
        self.editor.open(pattern)
        self.frame_new_board()

    def frame_new_board(self) -> None:
        self.fit(largest_cell=_FITTED_CELL_SIZE if self.board.rule.grid else _FIRST_CELL_SIZE)
        self.camera.finish_glide()

    def fit(self, box: Box | None = None, largest_cell: int = _FITTED_CELL_SIZE) -> None:
        grid = self.board.rule.grid
        box = box or (grid.box if grid else self.snapshot.bounds) or (0, 0, 1, 1)
        self.camera.fit(box, largest_cell * self.pixels_a_point)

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

    def start_file_task(self, title: str, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        if self.file_task:
            raise PatternError(f"still busy: {self.file_task.title}")

        def work_noting_warnings(_: object) -> tuple[Result, list[str]]:
            with warnings.catch_warnings(record=True, action="always", category=PatternWarning) as caught:
                return work(), [str(each.message) for each in caught if each.category is PatternWarning]

        self.file_task = FileTask(one_line(title), Job(work_noting_warnings), then)

    def close(self) -> None:
        self.editor.run.stop()
        self.look_ahead.follow(None)

    def _finish_file_task(self) -> None:
        if self.file_task and self.file_task.job.done():
            task, self.file_task = self.file_task, None
            result, warned = task.job.result()
            task.then(result)
            if warned:
                self.show_error("Warning: " + "; ".join(warned))
