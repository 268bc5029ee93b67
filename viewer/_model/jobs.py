"""Work in another thread, which the window polls."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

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


def wait_for_jobs(seconds: float) -> None:
    """Lets cancelled jobs leave the engine, and a file being written be finished, before Python exits."""
    deadline = time.monotonic() + seconds
    for thread in threading.enumerate():
        if thread.name == _THREAD_NAME:
            thread.join(max(0, deadline - time.monotonic()))
