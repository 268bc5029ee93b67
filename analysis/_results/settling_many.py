"""`settle_many`."""

import inspect
import operator
import pickle
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import lru_cache, partial
from typing import Any

from hashlife import Pattern
from hashlife._internal import for_proving
from hashlife._support.containers import usable_cores
from hashlife._support.pool import run_locally
from hashlife.analysis._budget.limits import Limits
from hashlife.analysis._objects.census import codes_of
from hashlife.analysis._proof.cycles import Cycle
from hashlife.analysis._proof.outcome import Outcome
from hashlife.analysis._proof.parts import Placed, Proof
from hashlife.analysis._results.settlement import Settlement, settle, settlement_of

_SECONDS_A_JOB, _LARGEST_JOB = 0.05, 64
_LARGEST_TOKEN = 1 << 13  # bytes in all the phases of a cycle


def settle_many(
    patterns: Iterable[Pattern], workers: int | None = None, **budget: Any
) -> Iterator[Settlement]:
    """What `settle` gives for each pattern, lazily and in order, from `workers` processes or all the cores.

    `budget` holds the keywords of `settle`, for each pattern afresh. `cancel` and `progress` cannot reach
    another process, so with either the work is done in this one.
    """
    inspect.signature(settle).bind(None, **budget)
    Limits(effort=budget.get("effort"), timeout=budget.get("timeout"))
    if workers is not None and operator.index(workers) < 1:
        raise ValueError("workers must be positive")
    remaining, workers = iter(patterns), workers or usable_cores()
    if workers == 1 or budget.get("cancel") is not None or budget.get("progress") is not None:
        return (settle(pattern, **budget) for pattern in remaining)
    return _on_workers(remaining, workers, budget)


def _on_workers(patterns: Iterator[Pattern], workers: int, budget: dict[str, Any]) -> Iterator[Settlement]:
    size, sent, failures = 1, deque[Pattern](), list[Exception]()

    def jobs() -> Generator[list[Pattern], None, None]:
        job = []
        try:
            for pattern in patterns:
                job.append(for_proving(pattern))
                sent.append(job[-1])
                if len(job) >= size:
                    yield job
                    job = []
        except Exception as error:  # raised in its turn, so that the results before it are not lost
            failures.append(error)
        yield job

    with closing(run_locally(partial(_settle_all, budget), jobs(), workers)) as results:
        for outcomes, seconds in results:
            size = max(
                1, min(size + 1, _LARGEST_JOB, int(len(outcomes) * _SECONDS_A_JOB / max(seconds, 1e-6)))
            )
            for outcome in outcomes:
                if isinstance(outcome, Exception):
                    raise outcome
                yield _unpacked(outcome, sent.popleft())
    if failures:
        raise failures[0]


def _settle_all(budget: dict[str, Any], patterns: list[Pattern]) -> tuple[list[Any], float]:
    began, outcomes = time.perf_counter(), list[Any]()
    try:
        for pattern in patterns:
            outcomes.append(_packed(settle(pattern, **budget)))
    except Exception as error:
        outcomes.append(error)
    return outcomes, time.perf_counter() - began


def _packed(settlement: Settlement) -> Settlement | tuple[Any, ...]:
    """A soup's settlement in a form that costs far less than its pickle, and holds its census ready."""
    _, proof, *rest = settlement._outcome
    if not isinstance(proof, Proof) or any(len(c.shape) * c.period > _LARGEST_TOKEN for c, *_ in proof.parts):
        return settlement
    parts = [(_token_of(cycle), x, y) for cycle, x, y in proof.parts]
    return proof.settles, proof.separated, parts, proof.split_at, *rest


def _unpacked(packed: Settlement | tuple[Any, ...], pattern: Pattern) -> Settlement:
    if isinstance(packed, Settlement):
        return packed
    settles, separated, parts, split_at, *rest = packed
    proof = Proof(settles, separated, [Placed(_cycle_of(token), x, y) for token, x, y in parts], split_at)
    return settlement_of(Outcome(pattern, proof, *rest))


@lru_cache(maxsize=1 << 14)
def _token_of(cycle: Cycle) -> bytes:
    return pickle.dumps((codes_of(cycle), cycle.shape, cycle.law, cycle.motion))


@lru_cache(maxsize=1 << 14)
def _cycle_of(token: bytes) -> Cycle:
    codes, *arguments = pickle.loads(token)
    cycle = Cycle(*arguments)
    cycle.codes = codes
    return cycle
