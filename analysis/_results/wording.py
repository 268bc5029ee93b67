"""Counts of objects, and what a growing pattern makes, in words."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from hashlife import Rule
from hashlife._support.numbers import counted
from hashlife._support.text import listed, shortened
from hashlife.analysis._objects.apgcode import apgcode_of
from hashlife.analysis._objects.names import name_under
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.parts import Placed
from hashlife.analysis._results.growth_code import least_lag

if TYPE_CHECKING:
    from hashlife.analysis._results.growth import Growth
    from hashlife.analysis._results.sources import Grower

_Lines = tuple[tuple[str, str], ...]
_MOST_KINDS_LISTED = 12


def growth_details(grower: Grower, growth: Growth, populations: list[int] | None) -> _Lines:
    """Labelled lines. `populations` are those of a few laps, if they were counted."""
    lines, rule = [], grower.board.rule
    for kind, motion, ships, ash, stream_period in grower.sources:
        every = _every(motion.period)
        if len(grower.sources) > 1:
            moving = f", {_moving(motion)}" * motion.moves
            lines.append(("Source", f"a {kind} of period {motion.period}{moving}"))
        lines += [("" if at else "Fires", volley) for at, volley in enumerate(_volleys(ships, every, rule))]
        if stream_period not in (None, motion.period):
            lines.append(("Stream", f"period {stream_period}, though the {kind} has period {motion.period}"))
        if ash:
            lines.append(("Leaves", f"{census_in_words(ash, rule)} {every}"))
    for motion, losses in grower.sinks:
        span = math.lcm(*(rate.denominator for rate in losses.values()))
        lost = listed([_so_many(int(rate * span), code, rule) for code, rate in losses.items()])
        where = _moving(motion) if motion.moves else "that stays put"
        lines.append(("Used up", f"{lost} {_every(span)} on average, at a point {where}"))
    span = math.lcm(grower.period, least_lag(populations, growth.lap)) if populations else growth.lap
    return *lines, ("Growth", _gain(growth, span))


def _gain(growth: Growth, span: int) -> str:
    least, most = (rate * span if growth.degree == 1 else rate for rate in growth.rate_range)
    low, by_phase = (f"{least} to ", ", depending on the phase") if least < most else ("", "")
    if growth.degree == 2:
        return f"quadratic: about {low}{most} × t² cells at generation t{by_phase}"
    return f"gains {low}{counted(int(most), 'cell')} {_every(span)}{by_phase}"


def _moving(motion: Motion) -> str:
    return f"moving at {motion.speed} {motion.heading}"


def _volleys(ships: Iterable[Placed], every: str, rule: Rule) -> Iterator[str]:
    headings: dict[str, Counter[str]] = {}
    for code, heading in sorted((apgcode_of(ship.cycle), ship.cycle.motion.heading or "") for ship in ships):
        headings.setdefault(code, Counter())[heading] += 1
    for code, counts in headings.items():
        ways = [f"{count:,} {heading}" if len(counts) > 1 else heading for heading, count in counts.items()]
        lead = ": " if len(counts) > 1 else ", heading "
        yield f"{_so_many(counts.total(), code, rule)} {every}{lead}{listed(ways)}"


def census_in_words(counts: Mapping[str, int], rule: Rule) -> str:
    """Objects by apgcode, as a list in prose."""
    each = [_so_many(count, code, rule) for code, count in counts.items()]
    rest = sum(list(counts.values())[_MOST_KINDS_LISTED:])
    return listed(each[:_MOST_KINDS_LISTED] + [f"{rest:,} more"] * bool(rest))


def _so_many(count: int, code: str, rule: Rule) -> str:
    """An apgcode has no plural, and a name such as "hook with tail" has no simple one."""
    name = name_under(rule, code)
    if name == "loaf" and count > 1:
        return f"{count:,} loaves"
    if name is None or (count > 1 and not _takes_an_s(name)):
        return f"{count:,} × {name or shortened(code)}"
    return counted(count, name)


def _takes_an_s(name: str) -> bool:
    words = name.split()
    return words[-1][-1] not in "fsxh0123456789" and not {"with", "and", "on", "siamese"} & set(words)


def _every(generations: int) -> str:
    return "every generation" if generations == 1 else f"every {generations:,} generations"
