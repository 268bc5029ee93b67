"""Runs jobs on a Dask cluster, and gives their results in order."""

import asyncio
import hashlib
import importlib
import logging
import pickle
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

import hashlife
from hashlife._memory import chosen_memory_limit, default_limit
from hashlife._support.pool import JOBS_AHEAD_A_WORKER, in_order

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 120
_SECONDS_BETWEEN_CHECKS = 2
_SHARE_AT_WHICH_DASK_PAUSES, _LEAST_MEMORY = 0.8, 4 << 20
_PAUSED = " (any that have paused at their --memory-limit do not count)"


def run_on_cluster(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job], address: str, tell_cores: Callable[[int], object]
) -> Generator[_Result, None, None]:
    """The jobs' results. The scheduler gives a lost worker's jobs to the others."""
    try:
        distributed: Any = importlib.import_module("distributed")
    except ImportError:
        raise ModuleNotFoundError(
            "a cluster needs Dask: in the project's folder, run pip install '.[cluster]'", name="distributed"
        ) from None
    with _without_dasks_log():
        try:
            client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ConnectionError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        with client:
            cluster = _Cluster(client, address, _on_matching_workers(work), tell_cores)
            for answer in chain.from_iterable(in_order(cluster.submit, cluster.rounds(jobs), cluster.ahead)):
                if isinstance(answer, Exception):
                    raise answer
                yield answer


@dataclass
class _Cluster:
    """It takes a round of jobs at a time, one for each core, so a round trip costs next to nothing a job."""

    client: Any
    address: str
    work: Callable[[bytes], Any]
    tell_cores: Callable[[int], object]
    rounds_done: int = 0

    def rounds(self, jobs: Iterable[object]) -> Iterator[list[bytes]]:
        remaining = map(pickle.dumps, jobs)
        while some := list(islice(remaining, max(self._cores(), 1))):
            yield some

    def ahead(self) -> int:
        return min(2 + self.rounds_done, JOBS_AHEAD_A_WORKER)  # few at first, while the jobs are tiny

    def submit(self, jobs: list[bytes]) -> Callable[[], list[Any]]:
        with self._explaining_failures():
            futures = self.client.map(self.work, jobs, pure=False, fifo_timeout=0)  # behind earlier rounds
            gathering = self.client.gather(futures, asynchronous=True)
        return partial(
            self._result, asyncio.run_coroutine_threadsafe(gathering, self.client.loop.asyncio_loop)
        )

    def _cores(self) -> int:
        with self._explaining_failures():
            cores: int = sum(self.client.sync(self.client.scheduler.ncores_running).values())
        self.tell_cores(max(cores, 1))
        return cores

    def _result(self, future: Future[list[Any]]) -> list[Any]:
        """Waits for as long as the cluster has a worker, and a while longer."""
        deserted_at = None
        while not wait([future], _SECONDS_BETWEEN_CHECKS).done:
            if self._cores():
                deserted_at = None
            elif deserted_at is None:
                deserted_at = time.monotonic()
                notice = f"the cluster has no worker; waiting {_SECONDS_FOR_A_WORKER} s for one{_PAUSED}"
                warnings.warn(notice, RuntimeWarning, stacklevel=1)
            elif time.monotonic() - deserted_at > _SECONDS_FOR_A_WORKER:
                raise ConnectionError(f"the cluster at {self.address} has no worker left{_PAUSED}")
        self.rounds_done += 1
        with self._explaining_failures():
            return future.result()

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Dask has many kinds, for lost schedulers and dying workers
            cause = f"{type(error).__name__}: {error}"
            if self.client.status != "running" or isinstance(error, OSError):
                raise ConnectionError(f"lost the Dask scheduler at {self.address} ({cause})") from None
            raise ConnectionError(f"the cluster at {self.address} failed: {cause}") from error


def _on_matching_workers(work: Callable[[_Job], _Result]) -> Callable[[bytes], _Result | Exception]:
    """The work, made to return an error for the user if its worker must be refused or has too little memory.

    Dask sends a nested function as code. So this one runs even on a worker that cannot import the work, or
    the job, which it takes as a pickle.
    """
    ours, memory, pickled_work = source_digest(), chosen_memory_limit(), pickle.dumps(work)

    def checked_work(job: bytes) -> Any:  # a TypeVar here would be imported from this module
        worker = importlib.import_module("distributed").get_worker()
        try:
            theirs = importlib.import_module("hashlife._support.cluster")
            is_ours = theirs.source_digest() == ours
        except (ImportError, AttributeError):
            is_ours = False
        if not is_ours:
            return ConnectionError(
                f"the Dask worker at {worker.address} has another version of hashlife, or none; "
                "install this one there, and restart the worker"
            )
        theirs.fit_engine_to(worker.memory_manager.memory_limit, memory)
        try:
            return pickle.loads(pickled_work)(pickle.loads(job))
        except MemoryError as error:
            return MemoryError(f"on the Dask worker at {worker.address}, within its --memory-limit: {error}")

    return checked_work


def fit_engine_to(worker_limit: int | None, chosen_limit: int | None) -> None:
    limit = chosen_limit or default_limit()
    if worker_limit:  # the stepper and Python's objects can each take as much again as the limit
        room = int(worker_limit * _SHARE_AT_WHICH_DASK_PAUSES) - _size_before_any_job()
        limit = min(limit, max(room // 3, _LEAST_MEMORY))
    hashlife.set_memory_limit(limit)
    hashlife.set_threads(1)  # Dask already runs a job on each core


@cache
def _size_before_any_job() -> int:
    return int(importlib.import_module("psutil").Process().memory_info().rss)


@cache
def source_digest() -> str:
    """Names this version of the core and the analysis. A number alone would miss unreleased changes."""
    from importlib.metadata import version

    digest = hashlib.sha256(version("hashlife-analyser").encode())
    core, analysis = (
        Path(hashlife.__file__).parent,
        Path(importlib.import_module("hashlife.analysis").__path__[0]),
    )
    # Compiled modules are left out, as they differ between systems.
    for sources in (core.glob("*.py"), core.glob("_*/*.py"), analysis.rglob("*.py")):
        for source in sorted(sources, key=Path.as_posix):
            digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


@contextmanager
def _without_dasks_log() -> Iterator[None]:
    """Dask's client logs tracebacks for the failures that are raised here."""
    log = logging.getLogger("distributed")
    loggers = [log, log.getChild("client")]
    levels = [each.level for each in loggers]
    for each in loggers:
        each.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for each, level in zip(loggers, levels, strict=True):
            each.setLevel(level)
