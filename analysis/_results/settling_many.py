"""`settle_many`."""

import inspect
import operator
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from typing import Any, TypeAlias

from hashlife import Pattern, Rule
from hashlife._internal import CellList, Law, for_proving
from hashlife._support.caching import cached_property
from hashlife._support.containers import usable_cores
from hashlife._support.pool import run_locally
from hashlife.analysis._budget.limits import Limits
from hashlife.analysis._proof.cycles import Cycle
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.outcome import Outcome
from hashlife.analysis._proof.parts import Placed, Proof
from hashlife.analysis._results.settlement import Settlement, settle

_Token: TypeAlias = tuple[CellList, str, int, int, int, int]  # a cycle as plain data, which pickles quickly
_SECONDS_A_JOB, _LARGEST_JOB = 0.05, 128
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
                1,
                min(
                    size + 1 + size // 4,
                    _LARGEST_JOB,
                    int(len(outcomes) * _SECONDS_A_JOB / max(seconds, 1e-6)),
                ),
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
    """A soup's settlement in a form that costs far less than its pickle, and holds its figures ready."""
    _, proof, *rest = settlement._outcome
    if not isinstance(proof, Proof):
        return settlement
    cycles, xs, ys = zip(*proof.parts, strict=True) if proof.parts else ((), (), ())
    if not all(tokens := tuple(map(_token_of, cycles))):
        return settlement
    figures = settlement.population, settlement.ash_period, settlement.separated_from
    return proof.settles, proof.separated, (tokens, xs, ys), proof.split_at, rest, figures, settlement.census


def _unpacked(packed: Settlement | tuple[Any, ...], pattern: Pattern) -> Settlement:
    if isinstance(packed, Settlement):
        return packed
    settles, separated, columns, split_at, rest, figures, census = packed
    proof = Proof(settles, separated, _Parts(*columns), split_at)
    settlement = Settlement(Outcome(pattern, proof, *rest), *figures)
    if census is not None:
        vars(settlement)["census"] = census
    return settlement


class _Parts(Sequence[Placed]):
    """They are made only if they are read, which most callers never do."""

    def __init__(self, tokens: Sequence[_Token], xs: Sequence[int], ys: Sequence[int]) -> None:
        self._tokens, self._xs, self._ys = tokens, xs, ys

    @cached_property
    def _parts(self) -> list[Placed]:
        return list(map(Placed, map(_cycle_of, self._tokens), self._xs, self._ys))

    def __len__(self) -> int:
        return len(self._tokens)

    def __iter__(self) -> Iterator[Placed]:
        return iter(self._parts)

    def __getitem__(self, index: Any) -> Any:
        return self._parts[index]


@lru_cache(maxsize=1 << 14)
def _token_of(cycle: Cycle) -> _Token | None:
    is_small = len(cycle.shape) * cycle.period <= _LARGEST_TOKEN
    return (cycle.shape, str(cycle.rule), cycle.law.parity, *cycle.motion) if is_small else None


@lru_cache(maxsize=1 << 14)
def _cycle_of(token: _Token) -> Cycle:
    shape, rule, parity, *motion = token
    return Cycle(shape, Law(Rule(rule), parity), Motion(*motion))
