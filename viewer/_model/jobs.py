"""Work in another thread, which the window polls."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

Question = TypeVar("Question")
Result = TypeVar("Result")
_THREAD_NAME = "hashlife viewer job"


class Job(Generic[Result]):
    """Starts `work(job)` at once. The work watches `job.cancel`, and may call `job.report`."""

    def __init__(self, work: Callable[[Job[Result]], Result]) -> None:
        self.cancel = threading.Event()
        self.progress: float = 0
        self._outcome: Future[Result] = Future()
        self._thread = threading.Thread(target=self._run, args=[work], name=_THREAD_NAME, daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[Job[Result]], Result]) -> None:
        try:
            self._outcome.set_result(work(self))
        except Exception as error:
            self._outcome.set_exception(error)

    def report(self, progress: float) -> None:
        self.progress = progress

    def done(self, timeout: float = 0) -> bool:
        """Whether the work has ended, after waiting for at most `timeout` seconds."""
        if timeout:
            self._thread.join(timeout)
        return self._outcome.done()

    def result(self) -> Result:
        """Returns what the work returned, or raises what it raised."""
        return self._outcome.result()


class Latest(Generic[Question, Result]):
    """Keeps up with a question that changes, one job at a time. An answer stands until the next comes."""

    def __init__(self, work: Callable[[Question, threading.Event], Result | None]) -> None:
        self._work = work
        self.asked: Question | None = None
        self.answer: Result | None = None
        self._job: Job[Result | None] | None = None

    @property
    def pending(self) -> bool:
        return self._job is not None

    def ask(self, question: Question | None) -> None:
        """Takes in a finished answer, and starts on the question if it is new. None drops everything."""
        if question is None:
            if self._job:
                self._job.cancel.set()
            self.asked = self.answer = self._job = None
        elif self._job and self._job.done():
            job, self._job, self.answer = self._job, None, None
            self.answer = job.result()
        if question is not None and self._job is None and question != self.asked:
            self.asked, self._job = question, Job(lambda job: self._work(question, job.cancel))


class TimeLimit:
    """A cancel event, which also counts as set once a clock has run on by so many seconds."""

    def __init__(self, cancel: threading.Event, seconds: float, clock: Callable[[], float]) -> None:
        self._cancel, self._clock, self._end = cancel, clock, clock() + seconds

    def is_set(self) -> bool:
        return self._cancel.is_set() or self._clock() > self._end


def wait_for_jobs(seconds: float) -> None:
    """Lets cancelled jobs leave the engine, and a file being written be finished, before Python exits."""
    deadline = time.monotonic() + seconds
    for thread in threading.enumerate():
        if thread.name == _THREAD_NAME:
            thread.join(max(0, deadline - time.monotonic()))
