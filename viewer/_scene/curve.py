"""Samples the population curve. Every point is an exact population."""

import time
from collections.abc import Callable, Iterable, Iterator

from hashlife import Pattern
from hashlife._internal import advance_counting
from hashlife._support.hooks import CancelEvent

CurvePoint = tuple[int, int]  # generation and population

_SECONDS_A_STRETCH = 0.05
_LONGEST_STRETCH = 1 << 15  # generations


def extremes(
    board: Pattern, last: int, bucket_end: Callable[[int], int], cancel: CancelEvent | None = None
) -> Iterator[tuple[list[CurvePoint], Pattern]]:
    """Counts every later generation up to `last`, and keeps the lowest and highest point in each bucket.

    `bucket_end` gives the first generation past a generation's bucket. The points come a stretch at a time,
    each stretch with its last board.
    """
    length = 16
    while board.generation < last:
        began, first = time.thread_time(), board.generation + 1
        stop = min(bucket_end(board.generation + length), last + 1)
        populations, board = advance_counting(board, stop - first, cancel)
        points, start = [], first
        while start < stop:
            bucket = populations[start - first : bucket_end(start) - first]
            kept = sorted({bucket.index(min(bucket)), bucket.index(max(bucket))})
            points += [(start + at, bucket[at]) for at in kept]
            start += len(bucket)
        if time.thread_time() - began < _SECONDS_A_STRETCH:
            length = min(2 * length, _LONGEST_STRETCH)
        yield points, board


def samples(
    board: Pattern, generations: Iterable[int], cancel: CancelEvent | None = None
) -> Iterator[CurvePoint]:
    """Jumps to each of the generations that lies ahead, in turn."""
    for generation in generations:
        if generation > board.generation:
            board = board.advance(generation - board.generation, cancel=cancel)
            yield generation, board.population
