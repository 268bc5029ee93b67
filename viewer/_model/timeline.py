"""Jumps to any generation since the last edit, in the background."""

import time
from contextlib import suppress
from functools import partial

from hashlife import Cancelled, Pattern, PatternError
from hashlife._internal import without_further_states
from hashlife.viewer._model.history import History
from hashlife.viewer._model.jobs import Job, TimeLimit
from hashlife.viewer._scene.snapshot import GHOST_GENERATIONS, Snapshot, snapshot_at

_SECONDS_BEFORE_STAGES = 0.3
_FIRST_STAGE, _LEAST_STAGE_TIMED = 16, 4096  # generations


class Timeline:
    def __init__(self, origin: Pattern, snapshot: Snapshot | None = None) -> None:
        self.origin = origin
        self.snapshot = snapshot or Snapshot([origin])
        self.wanted = self.snapshot.generation
        self.history = History(origin)
        self.played = self.begun  # now or earlier
        self._job: Job[Snapshot] | None = None
        self._reached: list[int] = []

    @property
    def jumping(self) -> bool:
        return self._job is not None

    @property
    def progress(self) -> float:
        return self._job.progress if self._job else 0

    @property
    def reached(self) -> int | None:
        """The latest generation that a long jump has computed in full, if there is one."""
        return self._reached[-1] if self._job and self._reached else None

    @property
    def begun(self) -> bool:
        return max(self.snapshot.generation, self.wanted) > self.origin.generation

    def show(self, snapshot: Snapshot) -> None:
        """Goes at once to a generation of this board that is already at hand."""
        self.snapshot = snapshot
        self.stop()

    def go_to(self, generation: int) -> None:
        if generation < self.origin.generation:
            raise PatternError(f"this board begins at generation {self.origin.generation:,}")
        self.stop()
        self.step(generation - self.wanted)

    def step(self, generations: int) -> None:
        """Moves forwards or back, counting from the generation that was last asked for."""
        self.wanted = max(self.origin.generation, self.wanted + generations)
        self.played |= self.begun
        self._start_jump()

    def stop(self) -> None:
        if self._job:
            self._job.cancel.set()
        self._job, self.wanted = None, self.snapshot.generation

    def poll(self, timeout: float = 0) -> None:
        """Takes in a finished jump. If it failed, this raises, and the snapshot stays."""
        if self._job is None or not self._job.done(timeout):
            return
        job, self._job = self._job, None
        try:
            self.snapshot = job.result()
        except (MemoryError, PatternError) as error:
            if isinstance(error, PatternError) or len(self.history) == 1:
                self.stop()
                raise
            self.history = History(self.origin)  # which may leave room to try again
        else:
            # The oldest board, so that the next step of 2^n is a jump of 2^n, which is the cheapest kind.
            self.history.remember(self.snapshot.recent[0])
        self._start_jump()

    def _start_jump(self) -> None:
        if self._job is None and self.wanted != self.snapshot.generation:
            oldest = max(self.origin.generation, self.wanted - GHOST_GENERATIONS)
            checkpoints = [board for board in self.snapshot.recent if board.generation >= oldest]
            checkpoints.append(self.history.at_or_before(oldest))
            if self.wanted > self.origin.generation:
                checkpoints = list(map(without_further_states, checkpoints))
            else:
                checkpoints = [self.origin]
            self._reached = []
            self._job = Job(partial(_jump, self.wanted, checkpoints, self._reached))


def _jump(generation: int, checkpoints: list[Pattern], reached: list[int], job: Job[Snapshot]) -> Snapshot:
    oldest = generation - GHOST_GENERATIONS
    earlier = [board for board in checkpoints if board.generation <= oldest]
    if earlier and (start := max(earlier, key=lambda board: board.generation)).generation < oldest:
        checkpoints = [*checkpoints, _advanced(start, oldest, reached, job)]
    snapshot = snapshot_at(generation, checkpoints, cancel=job.cancel)
    _ = snapshot.population, snapshot.bounds  # measured in this thread, so that no frame waits for them
    return snapshot


def _advanced(board: Pattern, generation: int, reached: list[int], job: Job[Snapshot]) -> Pattern:
    """Jumps at once if that is quick, or else in stages that double, each of which ends at a known board."""
    start, stage, last_took = board.generation, _FIRST_STAGE, 0.0
    with suppress(Cancelled):
        limit = TimeLimit(job.cancel, _SECONDS_BEFORE_STAGES, time.monotonic)
        return board.advance(generation - start, cancel=limit)

    def report(done: float) -> None:
        job.report((board.generation - start) / (generation - start) + done * (stage / (generation - start)))

    while left := generation - board.generation:
        stage, began = min(stage, left), time.thread_time()
        board = board.advance(stage, progress=report, cancel=job.cancel)
        reached.append(board.generation)
        took = time.thread_time() - began
        # A grid whose stages have stopped getting slower repeats, and each would find its period afresh.
        repeats = board.rule.grid and stage >= _LEAST_STAGE_TIMED and took <= last_took
        stage, last_took = left if repeats else 2 * stage, took
    return board
