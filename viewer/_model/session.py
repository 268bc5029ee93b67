"""The state of one window, and the passing of time in it."""

from __future__ import annotations

import secrets
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from itertools import count
from typing import Any, Protocol, TypeVar

from hashlife import Pattern, PatternError, PatternWarning
from hashlife._internal import Box, Cell
from hashlife._support.text import explain, one_line
from hashlife.viewer._model.camera import Camera
from hashlife.viewer._model.clipping import Clipping
from hashlife.viewer._model.editor import Editor
from hashlife.viewer._model.jobs import Job
from hashlife.viewer._model.lookahead import LookAhead
from hashlife.viewer._model.moment import Moment
from hashlife.viewer._model.playback import Playback
from hashlife.viewer._model.prompt import Prompt
from hashlife.viewer._model.prover import Proof
from hashlife.viewer._model.timeline import Timeline

Result = TypeVar("Result")
_FIRST_CELL_SIZE, _FITTED_CELL_SIZE = 8, 32  # at most, in points; a new pattern is given room to grow
_SECONDS_BEFORE_PROGRESS = 0.3
_NOTICE_SECONDS, _COMPLAINT_SECONDS = 3.5, 9.0


class Trail(Enum):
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


@dataclass(frozen=True, slots=True)
class Notice:
    text: str
    is_complaint: bool
    ends: float


@dataclass(frozen=True, slots=True)
class Chore:
    """Reading or writing a file or the clipboard."""

    title: str
    job: Job[Any]
    then: Callable[[Any], None]
    doubts: list[str]


class Session:
    def __init__(self, pattern: Pattern, host: Host, reduced_motion: bool = False, seed: str | None = None):
        self.host, self.reduced_motion = host, reduced_motion
        self.editor = Editor(pattern)
        self.camera = Camera(800, 600, glides=not reduced_motion)
        self.playback = Playback(playing=bool(pattern) and not reduced_motion)
        self.look_ahead = LookAhead()
        self.trail = Trail.NONE if reduced_motion else Trail.AFTERGLOW
        self.tool = Tool.DRAW
        self.shows_next = self.shows_parts = self.shows_help = False
        self.held = False  # time stands still during a stroke
        self.pointer: tuple[int, int] | None = None  # the pixel of the board that is pointed at
        self.pixels_a_point = 1.0
        self.pasting: Clipping | None = None
        self.prompt: Prompt | None = None
        self.notice: Notice | None = None
        self.chore: Chore | None = None
        self.now = self._busy_seconds = 0.0
        seed = secrets.token_hex(4) if seed is None else seed
        self.soup_seeds = (f"{seed}/{number}" for number in count())

    @property
    def timeline(self) -> Timeline:
        return self.editor.run.timeline

    @property
    def moment(self) -> Moment:
        return self.timeline.moment

    @property
    def proof(self) -> Proof | None:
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
    def kept_waiting(self) -> bool:
        """Whether a jump or a chore has lasted long enough for its progress to be shown."""
        return self._busy_seconds > _SECONDS_BEFORE_PROGRESS

    @property
    def working(self) -> bool:
        run = self.editor.run
        in_background = run.prover.searching or run.curve.tracing or self.look_ahead.pending
        return in_background or self.timeline.travelling or self.chore is not None

    def tick(self, seconds: float) -> None:
        self.now += seconds
        self.camera.tick(seconds)
        self.playback.tick(seconds)
        if self.notice and self.now >= self.notice.ends:
            self.notice = None
        with self.complaints_shown():
            self._finish_chore()
        with self.complaints_shown(pause=True):
            before = self.moment
            self.editor.run.tick(seconds)
            waiting = self.chore is not None or (self.timeline.travelling and self.moment is before)
            self._busy_seconds = self._busy_seconds + seconds if waiting else 0
            if not self.timeline.travelling and not self.held:
                self.timeline.step(self.playback.take_due())
            looking = self.shows_next and not self.playback.playing
            self.look_ahead.follow(self.moment.pattern if looking else None)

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
        self.fit(largest_cell=_FITTED_CELL_SIZE if self.moment.pattern.rule.grid else _FIRST_CELL_SIZE)
        self.camera.arrive()

    def fit(self, box: Box | None = None, largest_cell: int = _FITTED_CELL_SIZE) -> None:
        grid = self.moment.pattern.rule.grid
        box = box or (grid.box if grid else self.moment.bounds) or (0, 0, 1, 1)
        self.camera.fit(box, largest_cell * self.pixels_a_point)

    def say(self, text: str) -> None:
        self.notice = Notice(one_line(text), False, self.now + _NOTICE_SECONDS)

    def complain(self, text: str) -> None:
        self.notice = Notice(one_line(text), True, self.now + _COMPLAINT_SECONDS)

    @contextmanager
    def complaints_shown(self, pause: bool = False) -> Iterator[None]:
        """Turns bad input, and a limit reached, into a message in the window."""
        try:
            yield
        except (PatternError, MemoryError, OSError) as error:
            self.complain(explain(error))
            if pause:
                self.pause()

    def start_chore(self, title: str, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        if self.chore:
            raise PatternError(f"still busy: {self.chore.title}")
        doubts: list[str] = []

        def work_noting_doubts(_: Job[Result]) -> Result:
            with warnings.catch_warnings(record=True, action="always", category=PatternWarning) as caught:
                result = work()
            doubts.extend(str(doubt.message) for doubt in caught if doubt.category is PatternWarning)
            return result

        self.chore = Chore(one_line(title), Job(work_noting_doubts), then, doubts)

    def close(self) -> None:
        self.editor.run.stop()
        self.look_ahead.follow(None)

    def _finish_chore(self) -> None:
        if self.chore and self.chore.job.done():
            chore, self.chore = self.chore, None
            chore.then(chore.job.result())
            if chore.doubts:
                self.complain("Warning: " + "; ".join(chore.doubts))
