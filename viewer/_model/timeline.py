"""Jumps to any generation since the last edit, in the background."""

from functools import partial

from hashlife import Pattern, PatternError
from hashlife.viewer._model.history import History
from hashlife.viewer._model.jobs import Job
from hashlife.viewer._scene.snapshot import GHOST_GENERATIONS, Snapshot, snapshot_at


class Timeline:
    def __init__(self, origin: Pattern, snapshot: Snapshot | None = None) -> None:
        self.origin = origin
        self.snapshot = snapshot or Snapshot([origin])
        self.wanted = self.snapshot.generation
        self.history = History(origin)
        self._job: Job[Snapshot] | None = None

    @property
    def jumping(self) -> bool:
        return self._job is not None

    @property
    def progress(self) -> float:
        return self._job.progress if self._job else 0

    def go_to(self, generation: int) -> None:
        if generation < self.origin.generation:
            raise PatternError(f"this board begins at generation {self.origin.generation:,}")
        self.stop()
        self.step(generation - self.wanted)

    def step(self, generations: int) -> None:
        """Moves forwards or back, counting from the generation that was last asked for."""
        self.wanted = max(self.origin.generation, self.wanted + generations)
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
            self._job = Job(partial(_jump, self.wanted, checkpoints))


def _jump(generation: int, checkpoints: list[Pattern], job: Job[Snapshot]) -> Snapshot:
    snapshot = snapshot_at(generation, checkpoints, progress=job.report, cancel=job.cancel)
    _ = snapshot.population, snapshot.bounds  # measured in this thread, so that no frame waits for them
    return snapshot
