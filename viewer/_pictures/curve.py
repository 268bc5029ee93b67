"""The population over a range of generations, in few enough points to draw."""

from dataclasses import dataclass
from itertools import pairwise

from hashlife import Pattern
from hashlife._support.hooks import Progress
from hashlife.viewer._pictures.words import brief

_LONGEST_EXACT = 2_000_000  # generations
_MOST_EXACT_WORK = 4 * 10**9  # live cells, summed over the generations
_PROBES = 8
_SAMPLES = 256


@dataclass(frozen=True, slots=True)
class Curve:
    """Every point is exact. `note` says which were left out, if any."""

    points: list[tuple[int, int]]  # generation and population
    note: str = ""


def curve_of(
    pattern: Pattern, last: int, buckets: int, including: int | None = None, progress: Progress | None = None
) -> Curve:
    """A sampled curve has a point at the generation `including`."""
    first, span = pattern.generation, last - pattern.generation
    if span > _SAMPLES and not _affordable(pattern, span):
        return _sampled(pattern, last, including, progress)
    populations = pattern.populations(span)
    if len(populations) <= 2 * buckets:
        return Curve(list(enumerate(populations, first)))
    kept = {0, span}
    for start, stop in pairwise(index * len(populations) // buckets for index in range(buckets + 1)):
        bucket = populations[start:stop]
        kept |= {start + bucket.index(min(bucket)), start + bucket.index(max(bucket))}
    return Curve([(first + at, populations[at]) for at in sorted(kept)], "thinned, keeping peaks and troughs")


def _affordable(pattern: Pattern, span: int) -> bool:
    if span > _LONGEST_EXACT:
        return False
    stride, work = 1 << (span // _PROBES).bit_length(), 0
    for done in range(0, span, stride):
        pattern = pattern.advance(stride if done else 0)
        work += pattern.population * stride
        if work > _MOST_EXACT_WORK:
            return False
    return True


def _sampled(pattern: Pattern, last: int, including: int | None, progress: Progress | None) -> Curve:
    first = pattern.generation
    stride = 1 << ((last - first) // _SAMPLES).bit_length() - 1  # hashlife jumps fastest by powers of two
    generations = {*range(first, last, stride), last}
    if including is not None and first <= including <= last:
        generations.add(including)
    points = []
    for generation in sorted(generations):
        board = pattern.advance(generation - pattern.generation)
        if (generation - first) % stride == 0:
            pattern = board
        points.append((generation, board.population))
        if progress is not None:
            progress(len(points) / len(generations))
    return Curve(points, f"sampled every {brief(stride, 7)} generations, so peaks may be missed")
