"""The population in every generation since the last edit, in bounded memory."""

import math
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from hashlife import Cancelled, Pattern, PatternError
from hashlife.viewer._model.jobs import Job, TimeLimit
from hashlife.viewer._scene.curve import CurvePoint, extremes, samples

EXACT_GENERATIONS = 10**6
_SECONDS_OF_WORK = 2.0  # on the exact part and again on the samples, each time that the axis grows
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


class Curve:
    """The curve of one run, in buckets of generations that keep their least and greatest population."""

    def __init__(self, origin: Pattern, population: int) -> None:
        self.axis = Axis(origin.generation, _SHORTEST_SPAN)
        self.version = 0
        self._buckets = {0: (population, population)}  # by their first offset from the start
        self._last_counted, self._furthest = origin, origin.generation
        self._results: deque[tuple[list[CurvePoint], Pattern | None]] = deque()
        self._job: Job[None] | None = None
        self._counted_axis: Axis | None = None
        self._columns: dict[tuple[int, bool], Column] = {}
        self._thinned_for: tuple[int, Axis, int] | None = None
        self._unthinned: set[int] = set()

    @property
    def exact_to(self) -> int:
        """The generation up to which every one has been counted."""
        return self._last_counted.generation

    @property
    def sampled(self) -> bool:
        return self._furthest > self.exact_to

    @property
    def counting(self) -> bool:
        return self._job is not None or self._counted_axis != self.axis

    def cover(self, generation: int) -> None:
        if generation - self.axis.start > self.axis.span:
            self.axis = Axis(self.axis.start, _rounded_up(generation - self.axis.start))

    def record(self, board: Pattern, population: int) -> None:
        """Notes a generation that was visited."""
        self.cover(board.generation)
        if board.generation > self.exact_to:
            follows_on = board.generation == self.exact_to + 1
            self._add([(board.generation, population)], board if follows_on else None)

    def poll(self) -> None:
        finished = self._job is not None and self._job.done()
        while self._results:
            self._add(*self._results.popleft())
        if self._job and finished:
            job, self._job = self._job, None
            job.result()
        if self._job is None and self._counted_axis != self.axis:
            self._counted_axis = self.axis
            self._job = Job(partial(self._count, self._last_counted, self.axis))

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

    def _add(self, points: list[CurvePoint], counted_to: Pattern | None) -> None:
        for generation, population in points:
            offset = _bucket(generation - self.axis.start).start
            low, high = self._buckets.get(offset, (population, population))
            self._buckets[offset] = min(low, population), max(high, population)
            self._unthinned.add(offset)
            self._furthest = max(self._furthest, generation)
        if counted_to is not None and counted_to.generation > self.exact_to:
            self._last_counted = counted_to
        self.version += 1

    def _count(self, board: Pattern, axis: Axis, job: Job[None]) -> None:
        """Counts every generation for as long as that is affordable, and then samples the rest."""
        start, last = axis.start, axis.start + min(axis.span, EXACT_GENERATIONS)
        with suppress(Cancelled, MemoryError, PatternError):
            for found in extremes(
                board, last, lambda at: start + _bucket(at - start).stop, _share_of_time(job)
            ):
                self._results.append(found)
                board = found[1]
        generations = (axis.generation_at(number / _SAMPLES) for number in range(1, _SAMPLES + 1))
        with suppress(Cancelled, MemoryError, PatternError):
            for point in samples(board, generations, _share_of_time(job)):
                self._results.append(([point], None))


def _share_of_time(job: Job[None]) -> TimeLimit:
    return TimeLimit(job.cancel, _SECONDS_OF_WORK, time.thread_time)


def _bucket(offset: int) -> range:
    """The offsets that share a bucket with this one."""
    coarseness = max(0, offset.bit_length() - _BUCKET_BITS)
    return range(offset >> coarseness << coarseness, (offset >> coarseness) + 1 << coarseness)


def _rounded_up(span: int) -> int:
    unit: int = 10 ** (len(str(span)) - 2)
    return unit * next(lead for lead in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100) if lead * unit >= span)
