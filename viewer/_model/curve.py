"""The population in every generation since the last edit, in bounded memory."""

import math
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sortedcontainers import SortedDict

from hashlife import Cancelled, Pattern, PatternError
from hashlife.viewer._model.jobs import Job

EXACT_GENERATIONS = 10**6
_SECONDS_OF_WORK = 2.0  # on the exact part and again on the samples, each time that the axis grows
_SECONDS_A_CHUNK = 0.05
_SAMPLES = 64
_BUCKET_BITS = 10  # so there are 512 buckets to each doubling of the generation
_SHORTEST_SPAN, _LONGEST_LINEAR_SPAN = 100, 200_000


@dataclass(frozen=True, slots=True)
class Axis:
    """Places the generations from `start` to `start + span` between 0 and 1."""

    start: int
    span: int

    @property
    def logarithmic(self) -> bool:
        return self.span > _LONGEST_LINEAR_SPAN

    def place_of(self, generation: int) -> float:
        offset = generation - self.start
        return math.log(offset + 1) / math.log(self.span + 1) if self.logarithmic else offset / self.span

    def generation_at(self, place: float) -> int:
        if not 0 < place < 1:
            return self.start + self.span * (place >= 1)
        if not self.logarithmic:
            return self.start + round(place * self.span)
        digits = place * math.log10(self.span + 1)
        zeros = max(0, int(digits) - 2)
        offset: int = round(10 ** (digits - zeros)) * 10**zeros - (zeros == 0)
        return self.start + min(self.span, offset)


class Column(NamedTuple):
    place: float
    low: int
    high: int
    exact: bool


class _Findings(NamedTuple):
    buckets: list[tuple[int, int, int]]  # offset from the start, least and greatest population
    exact_tip: Pattern | None


class Curve:
    """Neighbouring generations share a bucket, which keeps their least and greatest population."""

    def __init__(self, origin: Pattern, population: int) -> None:
        self.axis = Axis(origin.generation, _SHORTEST_SPAN)
        self.version = 0
        self._buckets: SortedDict[int, tuple[int, int]] = SortedDict({0: (population, population)})
        self._tip = origin
        self._inbox: deque[_Findings] = deque()
        self._job: Job[None] | None = None
        self._traced: Axis | None = None
        self._columns: dict[tuple[int, bool], Column] = {}
        self._thinned_for: tuple[int, Axis, int] | None = None
        self._unthinned: set[int] = set()

    def __len__(self) -> int:
        return len(self._buckets)

    @property
    def exact_to(self) -> int:
        """Every generation up to this one has been counted."""
        return self._tip.generation

    @property
    def sampled(self) -> bool:
        return self.axis.start + self._buckets.peekitem()[0] > self.exact_to

    @property
    def tracing(self) -> bool:
        return self._job is not None or self._traced != self.axis

    def cover(self, generation: int) -> None:
        if generation - self.axis.start > self.axis.span:
            self.axis = Axis(self.axis.start, _rounded_up(generation - self.axis.start))

    def record(self, board: Pattern, population: int) -> None:
        """Notes a generation that was visited."""
        self.cover(board.generation)
        if board.generation > self.exact_to:
            bucket = _bucket(board.generation - self.axis.start)[0], population, population
            self._take(_Findings([bucket], board if board.generation == self.exact_to + 1 else None))

    def poll(self) -> None:
        finished = self._job is not None and self._job.done()
        while self._inbox:
            self._take(self._inbox.popleft())
        if self._job and finished:
            job, self._job = self._job, None
            job.result()
        if self._job is None and self._traced != self.axis:
            self._traced = self.axis
            self._job = Job(partial(_trace, self._tip, self.axis, self._inbox))

    def stop(self) -> None:
        if self._job:
            self._job.cancel.set()

    def columns(self, count: int) -> list[Column]:
        """The curve thinned to at most `count` exact columns and as many sampled, with every peak kept."""
        if self._thinned_for != (count, self.axis, self.exact_to):
            self._thinned_for, self._columns = (count, self.axis, self.exact_to), {}
            self._unthinned = set(self._buckets)
        start, place_of, exact_to = self.axis.start, self.axis.place_of, self.exact_to
        for offset in sorted(self._unthinned):
            low, high = self._buckets[offset]
            place, exact = place_of(start + offset), start + offset <= exact_to
            key = round(place * (count - 1)), not exact
            seen = self._columns.get(key)
            if seen is None:
                self._columns[key] = Column(place, low, high, exact)
            elif low < seen.low or high > seen.high:
                self._columns[key] = Column(seen.place, min(low, seen.low), max(high, seen.high), exact)
        self._unthinned.clear()
        return [self._columns[key] for key in sorted(self._columns)]

    def _take(self, findings: _Findings) -> None:
        for offset, low, high in findings.buckets:
            least, greatest = self._buckets.get(offset, (low, high))
            self._buckets[offset] = min(least, low), max(greatest, high)
            self._unthinned.add(offset)
        if findings.exact_tip is not None and findings.exact_tip.generation > self.exact_to:
            self._tip = findings.exact_tip
        self.version += 1


class _Allowance:
    """A cancel event that also sets once this thread has had its share of the processor."""

    def __init__(self, job: Job[None]) -> None:
        self._job, self._end = job, time.thread_time() + _SECONDS_OF_WORK

    def is_set(self) -> bool:
        return self._job.cancel.is_set() or time.thread_time() > self._end


def _trace(board: Pattern, axis: Axis, inbox: deque[_Findings], job: Job[None]) -> None:
    """Counts every generation for as long as that is affordable, and then samples the rest."""
    allowance, chunk = _Allowance(job), 16
    with suppress(Cancelled, MemoryError, PatternError):
        while (left := axis.start + min(axis.span, EXACT_GENERATIONS) - board.generation) > 0:
            began, generations = time.thread_time(), min(chunk, left)
            buckets = _bucketed(
                board.generation - axis.start, board.populations(generations, cancel=allowance)
            )
            board = board.advance(generations, cancel=allowance)
            inbox.append(_Findings(buckets, board))
            if time.thread_time() - began < _SECONDS_A_CHUNK:
                chunk = min(2 * chunk, 1 << 15)
    allowance = _Allowance(job)
    with suppress(Cancelled, MemoryError, PatternError):
        for sample in range(1, _SAMPLES + 1):
            if (gap := axis.generation_at(sample / _SAMPLES) - board.generation) > 0:
                board = board.advance(gap, cancel=allowance)
                inbox.append(_Findings(_bucketed(board.generation - axis.start, [board.population]), None))


def _bucket(offset: int) -> tuple[int, int]:
    """The first offset of a bucket, and of the next."""
    coarseness = max(0, offset.bit_length() - _BUCKET_BITS)
    return offset >> coarseness << coarseness, (offset >> coarseness) + 1 << coarseness


def _bucketed(first: int, populations: list[int]) -> list[tuple[int, int, int]]:
    buckets, offset = [], first
    while offset < first + len(populations):
        start, end = _bucket(offset)
        counts = populations[offset - first : end - first]
        buckets.append((start, min(counts), max(counts)))
        offset = end
    return buckets


def _rounded_up(span: int) -> int:
    unit: int = 10 ** (len(str(span)) - 2)
    return unit * next(lead for lead in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100) if lead * unit >= span)
