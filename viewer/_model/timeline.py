"""Travel to any generation since the last edit, in the background."""

from functools import partial

from hashlife import Pattern, PatternError
from hashlife.viewer._model.history import History
from hashlife.viewer._model.jobs import Job
from hashlife.viewer._model.moment import Moment
from hashlife.viewer._palette import GHOST_GENERATIONS


class Timeline:
    def __init__(self, origin: Pattern, moment: Moment | None = None) -> None:
        self.origin = origin
        self.moment = moment or Moment([origin])
        self.wanted = self.furthest = self.moment.generation
        self.history = History(origin)
        self._job: Job[Moment] | None = None

    @property
    def travelling(self) -> bool:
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
        """Forwards or back, from where the last request leads."""
        self.wanted = max(self.origin.generation, self.wanted + generations)
        self._set_out()

    def stop(self) -> None:
        if self._job:
            self._job.cancel.set()
        self._job, self.wanted = None, self.moment.generation

    def poll(self, patience: float = 0) -> None:
        """Takes in a finished jump. If it failed, this raises, and the moment stays."""
        if self._job is None or not self._job.done(patience):
            return
        job, self._job = self._job, None
        try:
            self.moment = job.result()
        except (MemoryError, PatternError) as error:
            if isinstance(error, PatternError) or len(self.history) == 1:
                self.stop()
                raise
            self.history.forget()  # which may leave room to try again
        else:
            self.furthest = max(self.furthest, self.moment.generation)
            # The oldest board, so that the next step of 2^n is a jump of 2^n, which is the cheapest kind.
            self.history.remember(self.moment.recent[0])
        self._set_out()

    def _set_out(self) -> None:
        if self._job is None and self.wanted != self.moment.generation:
            oldest = max(self.origin.generation, self.wanted - GHOST_GENERATIONS)
            known = [board for board in self.moment.recent if oldest <= board.generation <= self.wanted]
            if not known or known[0].generation != oldest:
                known = [self.history.at_or_before(oldest)]
            self._job = Job(partial(_travel, known, oldest, self.wanted))


def _travel(recent: list[Pattern], oldest: int, generation: int, job: Job[Moment]) -> Moment:
    if gap := oldest - recent[0].generation:
        recent = [recent[0].advance(gap, progress=job.report, cancel=job.cancel)]
    while recent[-1].generation < generation:
        recent.append(recent[-1].advance(cancel=job.cancel))
    return Moment(recent)
