"""Lays out a population curve. Places are fractions of the axes, since the numbers may not fit a float."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hashlife import Pattern
from hashlife._support.hooks import Progress
from hashlife._support.numbers import counted
from hashlife.viewer._pictures.curve import curve_of, logarithmic_curve_of
from hashlife.viewer._pictures.words import brief, joined, title_of
from hashlife.viewer._scene.wording import remains_of

if TYPE_CHECKING:
    from hashlife.analysis import Settlement

Tick = tuple[float, str]

_UNPROVED_SPAN, _LOGARITHMIC_SPAN = 1000, 10**6
_LEAST_TAIL = 12  # generations shown after the settle line
_LONGEST_TAIL_FOR_PERIODS = 10_000


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    subtitle: str
    points: list[tuple[float, float]]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    x_label: str
    settle_line: Tick | None


def chart_of(
    settlement: Settlement, to: int | None, buckets: int, progress: Progress = lambda _: None
) -> Chart:
    """The chart up to the generation `to`. A long curve keeps the extremes of each of `buckets` stretches."""
    pattern, settled = settlement.pattern, settlement.generation
    first = pattern.generation
    span = _natural_span(settlement) if to is None else to - first
    points, note = curve_of(pattern, first + span, buckets, progress)
    if settled is not None and settlement.population is not None and settled <= first + span:
        points = sorted({*points, (settled, settlement.population)})
    highest = max(1, *(population for _, population in points))
    ceiling = highest * 112  # in hundredths, with room for the settle line's label
    # Ticks far from 0 and close together would all read alike, so they count from the start.
    origin = first if first + span >= 10**9 and first > span else 0
    x_ticks = _round_numbers(first - origin, first + span - origin, 7)
    return Chart(
        title=title_of(pattern),
        subtitle=_verdict(settlement),
        points=[((generation - first) / span, 100 * count / ceiling) for generation, count in points],
        x_ticks=[((tick + origin - first) / span, _tick_text(tick)) for tick in x_ticks],
        y_ticks=[
            (100 * tick / ceiling, _tick_text(tick)) for tick in _round_numbers(0, highest * 104 // 100, 6)
        ],
        x_label=joined(f"generations after {brief(origin, 27)}" if origin else "generation", note),
        settle_line=None
        if settled is None or settled > first + span
        else ((settled - first) / span, f"settles at {brief(settled, 19)}"),
    )


def logarithmic_chart_of(pattern: Pattern, to: int | None, progress: Progress = lambda _: None) -> Chart:
    """Each axis begins at a power of ten, and an empty board lies on the bottom. Nothing is proved for it."""
    first = pattern.generation
    span = _LOGARITHMIC_SPAN if to is None else to - first
    points = logarithmic_curve_of(pattern, first + span, progress)
    powers = [math.log10(population or 1) for _, population in points]
    bottom = int(min(powers))
    width, height = math.log10(max(span, 2)), max(1, max(powers) - bottom) * 1.04
    return Chart(
        title=title_of(pattern),
        subtitle="Population by generation, on logarithmic axes",
        points=[
            (math.log10(at - first) / width, (y - bottom) / height)
            for (at, _), y in zip(points, powers, strict=True)
        ],
        x_ticks=_powers_of_ten(0, width, 7),
        y_ticks=_powers_of_ten(bottom, height, 6),
        x_label=joined(
            f"generations after {brief(first, 27)}" if first else "generation",
            "sampled, so peaks and troughs may be missed" * (len(points) < span),
        ),
        settle_line=None,
    )


def _powers_of_ten(least: int, length: float, most: int) -> list[Tick]:
    return [
        (power / length, _tick_text(10 ** (least + power))) for power in _round_numbers(0, int(length), most)
    ]


def _natural_span(settlement: Settlement) -> int:
    """A span that ends a little past the settle line, and shows a few periods of the ash."""
    if settlement.generation is None:
        return _UNPROVED_SPAN
    lifespan = settlement.generation - settlement.pattern.generation
    periods = min(3 * (settlement.ash_period or 1), _LONGEST_TAIL_FOR_PERIODS)
    return lifespan + max(lifespan // 4, periods, _LEAST_TAIL)


def _verdict(settlement: Settlement) -> str:
    if settlement.generation is None or settlement.population is None:
        return "Population by generation"
    when, cells = brief(settlement.generation, 19), counted(settlement.population, "cell")
    return f"Proved to settle at generation {when} with {cells}: {remains_of(settlement)}"


def _tick_text(number: int) -> str:
    return brief(number, 10).replace("10^", "1e")  # to match its neighbours, such as 5e29


def _round_numbers(low: int, high: int, most: int) -> range:
    """Multiples of 1, 2 or 5 times a power of ten, with at most `most` gaps between them."""
    power = 10 ** (len(str((high - low) // most)) - 1)
    step = next(power * lead for lead in (1, 2, 5, 10) if power * lead * most >= high - low)
    return range(-(-low // step) * step, high + 1, step)
