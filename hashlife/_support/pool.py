"""Runs jobs on local processes, and gives their results in order."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from hashlife import memory_limit, set_memory_limit, set_threads
from hashlife._support.exhaustion import require_room
from hashlife._support.signals import ENDING_SIGNALS
from hashlife._threads import thread_count

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.synchronize import Semaphore

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
_Result_co = TypeVar("_Result_co", covariant=True)
JOBS_AHEAD_A_WORKER = 64  # so that one slow job keeps no other worker waiting
_LEAST_WORKER_MEMORY = 16 << 20
_ROOM_FOR_THREADS = 32 << 20  # the pool hangs if it cannot start its own
_MOST_WORKERS_ON_WINDOWS = 61  # with the pool's own two, all the handles that it can wait for


class Future(Protocol[_Result_co]):
    def result(self) -> _Result_co: ...


def in_order(
    submit: Callable[[_Job], Future[_Result]], jobs: Iterable[_Job], ahead: Callable[[], int]
) -> Generator[_Result, None, None]:
    """The jobs' results. Only so many are under way at once, so memory does not grow with their number."""
    under_way: deque[Future[_Result]] = deque()
    for job in jobs:
        under_way.append(submit(job))
        while len(under_way) > ahead():
            yield under_way.popleft().result()
    while under_way:
        yield under_way.popleft().result()


def run_locally(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job], workers: int
) -> Generator[_Result, None, None]:
    """The jobs' results. Workers share the memory and the threads, and end with this generator or process."""
    if workers == 1:
        yield from map(work, jobs)
        return
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    require_room(_ROOM_FOR_THREADS)
    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    lifeline, held_end = multiprocessing.Pipe(duplex=False)
    started = multiprocessing.Semaphore(0)
    share = max(memory_limit() // workers, min(memory_limit(), _LEAST_WORKER_MEMORY))
    threads = max(thread_count() // workers, 1)
    pool = ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(lifeline, held_end, started, share, threads)
    )
    try:
        yield from in_order(lambda job: pool.submit(work, job), jobs, lambda: JOBS_AHEAD_A_WORKER * workers)
    except (BrokenProcessPool, EOFError, ConnectionError):  # the last two from a fork server that has died
        if started.acquire(block=False) or multiprocessing.get_start_method() == "fork":
            raise ChildProcessError("a worker process was killed, perhaps for want of memory") from None
        raise ChildProcessError(
            "the worker processes could not start. Each imports your script, so put its work under "
            "'if __name__ == \"__main__\":', or pass workers=1"
        ) from None
    else:
        pool.shutdown()
    finally:
        held_end.close()
        pool.shutdown()
        lifeline.close()


def _start_worker(
    lifeline: "Connection[Any, Any]",
    held_end: "Connection[Any, Any]",
    started: "Semaphore",
    memory: int,
    threads: int,
) -> None:
    def end_with_parent() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(1)

    started.release()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    for number in ENDING_SIGNALS:
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    held_end.close()
    threading.Thread(target=end_with_parent, daemon=True).start()
    set_memory_limit(memory)
    set_threads(threads)
    gc.freeze()  # or each full collection would walk, and so copy, all that the fork shares
