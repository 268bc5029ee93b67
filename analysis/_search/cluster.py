"""Runs jobs on a Dask cluster, and gives their results in order."""

import hashlib
import importlib
import logging
import pickle
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import hashlife
from hashlife._internal import chosen_memory_limit
from hashlife._support.pool import JOBS_AHEAD_A_WORKER, in_order

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 120
_SECONDS_BETWEEN_CHECKS = 2


class _ClusterError(ConnectionError):
    """A failure of the cluster whose message is ready for the user."""


def run_on_cluster(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job], address: str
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
        checked_work = _on_matching_workers(work)
        with client:
            try:
                yield from in_order(
                    lambda job: _Submitted(
                        client, address, client.submit(checked_work, pickle.dumps(job), pure=False)
                    ),
                    jobs,
                    lambda: JOBS_AHEAD_A_WORKER * max(sum(client.nthreads().values()), 1),
                )
            except _ClusterError as error:
                raise ConnectionError(str(error)) from None
            except Exception as error:  # Dask has many kinds, for lost schedulers and dying workers
                cause = f"{type(error).__name__}: {error}"
                if client.status != "running" or isinstance(error, OSError):
                    raise ConnectionError(f"lost the Dask scheduler at {address} ({cause})") from None
                raise ConnectionError(f"the cluster at {address} failed: {cause}") from error


@dataclass
class _Submitted:
    client: Any
    address: str
    future: Any

    def result(self) -> Any:
        """Waits for as long as the cluster has a worker, and a while longer."""
        deserted_at = None
        while True:
            with suppress(TimeoutError):
                stranger, answer = self.future.result(timeout=_SECONDS_BETWEEN_CHECKS)
                break
            if self.client.nthreads():
                deserted_at = None
            elif deserted_at is None:
                deserted_at = time.monotonic()
                notice = f"the cluster has no worker; waiting {_SECONDS_FOR_A_WORKER} s for one to join"
                warnings.warn(notice, RuntimeWarning, stacklevel=1)
            elif time.monotonic() - deserted_at > _SECONDS_FOR_A_WORKER:
                raise _ClusterError(f"the cluster at {self.address} has no worker left")
        if stranger:
            raise _ClusterError(
                f"the Dask worker at {stranger} has another version of hashlife, or none; "
                "install this one there, and restart the worker"
            )
        return answer


def _on_matching_workers(work: Callable[[_Job], _Result]) -> Callable[[bytes], tuple[str, _Result | None]]:
    """The work, made to give the address of a worker that must be refused, or else "" and its result.

    Dask sends a nested function as code. So this one runs even on a worker that cannot import the work, or
    the job, which it takes as a pickle.
    """
    ours, memory, pickled_work = source_digest(), chosen_memory_limit(), pickle.dumps(work)

    def checked_work(job: bytes) -> tuple[str, Any]:  # a TypeVar here would be imported from this module
        try:
            theirs = importlib.import_module("hashlife.analysis._search.cluster").source_digest()
        except (ImportError, AttributeError):
            theirs = None
        if theirs != ours:
            return importlib.import_module("distributed").get_worker().address, None
        importlib.import_module("hashlife").set_memory_limit(memory)
        importlib.import_module("hashlife").set_threads(1)  # Dask already runs a job on each core
        return "", pickle.loads(pickled_work)(pickle.loads(job))

    return checked_work


@cache
def source_digest() -> str:
    """Names this version of the core and the analysis. A number alone would miss unreleased changes."""
    from importlib.metadata import version

    digest = hashlib.sha256(version("hashlife-analyser").encode())
    core, analysis = Path(hashlife.__file__).parent, Path(__file__).parent.parent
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
