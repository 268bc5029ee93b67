"""Runs jobs on local processes, and gives their results in order."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from hashlife import memory_limit, set_memory_limit, set_threads
from hashlife._support.exhaustion import require_room
from hashlife._support.signals import ENDING_SIGNALS, let_signals_in, signals_held
from hashlife._threads import thread_count

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.synchronize import Semaphore

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
JOBS_AHEAD_A_WORKER = 64  # so that one slow job keeps no other worker waiting
_LEAST_WORKER_MEMORY = 16 << 20
_ROOM_FOR_THREADS = 32 << 20  # the pool hangs if it cannot start its own
_MOST_WORKERS_ON_WINDOWS = 61  # with the pool's own two, all the handles that it can wait for


def in_order(
    submit: Callable[[_Job], Callable[[], _Result]], jobs: Iterable[_Job], ahead: Callable[[], int]
) -> Generator[_Result, None, None]:
    """The jobs' results. Only so many are under way at once, so memory does not grow with their number.

    `submit` starts a job, and returns a function that waits for its result.
    """
    under_way: deque[Callable[[], _Result]] = deque()
    for job in jobs:
        under_way.append(submit(job))
        while len(under_way) > ahead():
            yield under_way.popleft()()
    while under_way:
        yield under_way.popleft()()


def run_locally(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job], workers: int
) -> Generator[_Result, None, None]:
    """The jobs' results. Workers share the memory and the threads, and end with this generator or process."""
    if workers == 1 or _is_a_daemon():
        yield from map(work, jobs)
        return
    require_room(_ROOM_FOR_THREADS)
    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    share = max(memory_limit() // workers, min(memory_limit(), _LEAST_WORKER_MEMORY))
    threads = max(thread_count() // workers, 1)
    with signals_held():
        import multiprocessing
        from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

        # A fork server would inherit the held signals, and pass them on to the program's own processes.
        forks = multiprocessing.get_start_method() == "fork"
        context = multiprocessing.get_context("fork" if forks else "spawn")
        lifeline, held_end = context.Pipe(duplex=False)
        started = context.Semaphore(0)
        pool = ProcessPoolExecutor(
            workers, context, _start_worker, (lifeline, held_end, started, share, threads)
        )

    def submit(job: _Job) -> Callable[[], _Result]:
        with signals_held():  # this is where workers start
            return pool.submit(work, job).result

    try:
        yield from in_order(submit, jobs, lambda: JOBS_AHEAD_A_WORKER * workers)
    except BrokenProcessPool:
        if forks or started.acquire(block=False):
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


def _is_a_daemon() -> bool:
    """A daemon, such as a worker of `multiprocessing.Pool`, may not start processes."""
    return "multiprocessing" in sys.modules and sys.modules["multiprocessing"].current_process().daemon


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
    let_signals_in()
    held_end.close()
    threading.Thread(target=end_with_parent, daemon=True).start()
    set_memory_limit(memory)
    set_threads(threads)
    gc.freeze()  # or each full collection would walk, and so copy, all that the fork shares
