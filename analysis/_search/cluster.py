"""Runs jobs on a Dask cluster, and gives their results in order."""

import importlib
from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

from hashlife._support.pool import JOBS_AHEAD_A_WORKER, in_order

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 120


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
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
            yield from in_order(
                lambda job: client.submit(work, job, pure=False),
                jobs,
                lambda: JOBS_AHEAD_A_WORKER * max(sum(client.nthreads().values()), 1),
            )
        except Exception as error:  # Dask has many kinds, for lost schedulers, dying workers and stale code
            raise ConnectionError(
                f"the cluster at {address} failed: {type(error).__name__}: {error}"
            ) from error
