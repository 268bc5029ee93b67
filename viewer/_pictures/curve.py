"""Chooses few enough points of the population curve to draw."""

from itertools import accumulate

from hashlife import Pattern
from hashlife._support.hooks import Progress
from hashlife.viewer._pictures.words import brief
from hashlife.viewer._scene.curve import CurvePoint, extremes, samples

_LONGEST_EXACT = 2_000_000  # generations
_MOST_EXACT_WORK = 4 * 10**9  # live cells, summed over the generations
_PROBES = 8
_SAMPLES = 256
_MOST_SAMPLES_A_DOUBLING, _LOGARITHMIC_SAMPLES = 64, 2048


def curve_of(
    pattern: Pattern, last: int, buckets: int, progress: Progress = lambda _: None
) -> tuple[list[CurvePoint], str]:
    """The points up to the generation `last`, and a note that says which were left out, if any."""
    first, span = pattern.generation, last - pattern.generation
    points = [(first, pattern.population)]
    if span > _SAMPLES and not _affordable(pattern, span):
        stride = 1 << (span // _SAMPLES).bit_length() - 1  # hashlife jumps fastest by powers of two
        for point in samples(pattern, [*range(first, last, stride), last]):
            points.append(point)
            progress((point[0] - first) / span)
        return points, f"sampled every {brief(stride, 7)} generations, so peaks may be missed"
    count = span + 1
    buckets = buckets if count > 2 * buckets else count

    def bucket_end(generation: int) -> int:
        return first + -(-(generation - first + 1) * buckets // count) * count // buckets

    for found, board in extremes(pattern, last, bucket_end):
        points += found
        progress((board.generation - first) / span)
    if points[-1][0] < last:
        points.append((last, board.population))
    return points, "thinned, keeping peaks and troughs" if buckets < count else ""


def logarithmic_curve_of(pattern: Pattern, last: int, progress: Progress) -> list[CurvePoint]:
    """Points about evenly spread on a logarithmic axis, as far as powers of two, the fastest jumps, allow."""
    first, span = pattern.generation, last - pattern.generation
    bits = min(_MOST_SAMPLES_A_DOUBLING, max(1, _LOGARITHMIC_SAMPLES // span.bit_length())).bit_length()
    times, points = [1], []
    while times[-1] < span:
        times.append(min(span, times[-1] + (1 << max(0, times[-1].bit_length() - bits))))
    for point in samples(pattern, [first + time for time in times]):
        points.append(point)
        progress(len(points) / len(times))
    return points


def _affordable(pattern: Pattern, span: int) -> bool:
    """Whether counting every generation would be quick, judging by the grid's size or by a few jumps."""
    if span > _LONGEST_EXACT:
        return False
    if (grid := pattern.rule.grid) and 2 * span * grid.width * grid.height <= _MOST_EXACT_WORK:
        return True  # even if it is full; a jump on a small grid would step every generation twice
    stride = 1 << (span // _PROBES).bit_length()
    probes = samples(pattern, range(pattern.generation, pattern.generation + span, stride))
    sums = accumulate((population for _, population in probes), initial=pattern.population)
    return all(cells * stride <= _MOST_EXACT_WORK for cells in sums)
