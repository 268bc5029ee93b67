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
from hashlife._internal import STRIDE, CellList, Law, depth_of, for_proving, painted, sectors_of
from hashlife._support.caching import cached_property
from hashlife._support.containers import usable_cores
from hashlife._support.pool import run_locally
from hashlife.analysis._budget.limits import Limits
from hashlife.analysis._proof.cycles import short_cycle
from hashlife.analysis._proof.outcome import Outcome
from hashlife.analysis._proof.parts import Placed, Proof
from hashlife.analysis._results.settlement import Settlement, settle

_Sent: TypeAlias = Pattern | tuple[CellList, Rule, int]
_SECONDS_A_JOB, _LARGEST_JOB = 0.05, 256
_DEEPEST_SOUP = 7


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

    def jobs() -> Generator[list[_Sent], None, None]:
        job = []
        try:
            for pattern in patterns:
                sent.append(for_proving(pattern))
                job.append(_to_send(sent[-1]))
                if len(job) >= size:
                    yield job
                    job = []
        except Exception as error:  # raised in its turn, so that the results before it are not lost
            failures.append(error)
        yield job

    with closing(run_locally(partial(_settle_all, budget), jobs(), workers)) as results:
        for outcomes, seconds in results:
            in_time = int(len(outcomes) * _SECONDS_A_JOB / max(seconds, 1e-6))
            size = max(1, min(size + 1 + size // 4, in_time, _LARGEST_JOB))
            for outcome in outcomes:
                if isinstance(outcome, Exception):
                    raise outcome
                yield _unpacked(outcome, sent.popleft())
    if failures:
        raise failures[0]


def _settle_all(budget: dict[str, Any], patterns: list[_Sent]) -> tuple[list[Any], float]:
    began, outcomes = time.perf_counter(), list[Any]()
    try:
        for pattern in patterns:
            outcomes.append(_packed(settle(_received(pattern), **budget)))
    except Exception as error:
        outcomes.append(error)
    return outcomes, time.perf_counter() - began


def _to_send(pattern: Pattern) -> _Sent:
    """A soup goes as its cells, which costs far less than its pickle."""
    if (
        depth_of(pattern) > _DEEPEST_SOUP
        or not pattern
        or pattern.name
        or pattern.comments
        or pattern.rule.grid
    ):
        return pattern
    return sectors_of(pattern)[0][2].cells(), pattern.rule, pattern.generation


def _received(sent: _Sent) -> Pattern:
    return sent if isinstance(sent, Pattern) else painted(_blank(*sent[1:]), [(sent[0], 0, 0)])


@lru_cache(maxsize=16)
def _blank(rule: Rule, generation: int) -> Pattern:
    return Pattern((), rule).replace(generation=generation)


def _packed(settlement: Settlement) -> Settlement | tuple[Any, ...]:
    """A soup's settlement in a form that costs far less than its pickle, and holds its figures ready."""
    _, proof, *rest = settlement._outcome
    if not isinstance(proof, Proof):
        return settlement
    cycles, xs, ys = zip(*proof.parts, strict=True) if proof.parts else ((), (), ())
    if max([cycle.period for cycle in cycles], default=1) > STRIDE:
        return settlement
    columns = cycles[0].law.parity if cycles else 0, [cycle.shape for cycle in cycles], xs, ys
    figures = settlement.population, settlement.ash_period, settlement.separated_from
    return proof.settles, proof.separated, columns, proof.split_at, rest, figures, settlement.census


def _unpacked(packed: Settlement | tuple[Any, ...], pattern: Pattern) -> Settlement:
    if isinstance(packed, Settlement):
        return packed
    settles, separated, columns, split_at, rest, figures, census = packed
    proof = Proof(settles, separated, _Parts(pattern.rule, *columns), split_at)
    settlement = Settlement(Outcome(pattern, proof, *rest), *figures)
    if census is not None:
        vars(settlement)["census"] = census
    return settlement


class _Parts(Sequence[Placed]):
    """They are made only if they are read, which most callers never do."""

    def __init__(self, rule: Rule, parity: int, shapes: list[CellList], xs: list[int], ys: list[int]) -> None:
        self._rule, self._parity, self._shapes, self._xs, self._ys = rule, parity, shapes, xs, ys

    @cached_property
    def _parts(self) -> list[Placed]:
        cycles = (short_cycle(shape, Law(self._rule, self._parity)) for shape in self._shapes)
        return [Placed(*part) for part in zip(filter(None, cycles), self._xs, self._ys, strict=True)]

    def __len__(self) -> int:
        return len(self._shapes)

    def __iter__(self) -> Iterator[Placed]:
        return iter(self._parts)

    def __getitem__(self, index: Any) -> Any:
        return self._parts[index]
