"""A settlement in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hashlife._support.numbers import counted
from hashlife._support.text import listed, shortened, table
from hashlife.analysis._census.names import name_under

if TYPE_CHECKING:
    from hashlife.analysis._settling import Settlement

_MOST_SHIPS_LISTED = 20
_HOW_TO_GO_ON = {
    "effort": "The default is --effort 1. To look further, give a higher one, a --limit or a --timeout.",
    "limit": "To look further, raise --limit.",
    "timeout": "Time ran out. To look further, raise --timeout.",
    "size": "The board was too large to split into parts. A higher --effort allows a larger one.",
    "growth": "It was proved to be growing steadily. To see what it is, use `hashlife identify`.",
}


def verdict(settlement: Settlement) -> str:
    if settlement.generation is None or settlement.population is None:
        return f"not proved, after looking as far as generation {settlement.looked_to}"
    cells = counted(settlement.population, "cell")
    return f"proved to settle at generation {settlement.generation} with {cells}"


def remains(settlement: Settlement) -> str:
    if not settlement.population:
        return "empty"
    ships = len(settlement.ships or ())
    flying = f"{counted(ships, 'ship')} flying"
    if not any(part.displacement == (0, 0) for part in settlement.parts or ()):
        return flying
    ash = (
        "still ash" if settlement.ash_period == 1 else f"ash oscillating with period {settlement.ash_period}"
    )
    return f"{ash}, and {flying}" if ships else ash


def report(settlement: Settlement) -> str:
    headline = verdict(settlement)
    lines = [f"{headline[0].upper()}{headline[1:]}."]
    if not settlement.proved:
        seen = [] if settlement._stopped_by == "growth" else [_seen(settlement._seen)]
        return "\n".join([*lines, *seen, _HOW_TO_GO_ON[settlement._stopped_by]])
    lines.append(f"What remains: {settlement.remains}.")
    least, most = settlement.population_range or (0, 0)
    if least < most:
        lines.append(f"From then on the population ranges from {least:,} to {most:,}.")
    if (whole := settlement._recurrence) and settlement.pattern.rule.grid is None:
        lines.append(f"The board repeats as a whole, every {counted(whole.period, 'generation')}.")
        lines.append(left_out("the census", *["the population range"] * (not settlement.population_range)))
    if settlement.separated_from != settlement.generation:
        lines.append(f"Parts pass close by, unharmed, until generation {settlement.separated_from}.")
    if settlement.census:
        rows = [
            (f"{count:,}", name_under(settlement.pattern.rule, code) or "", shortened(code))
            for code, count in settlement.census.items()
        ]
        lines += ["", *table(("Count", "Object", "apgcode"), rows, right_aligned=1)]
    if settlement.ships:
        flights = [
            (ship.name or shortened(ship.apgcode), ship.speed, ship.heading, str(ship.position))
            for ship in settlement.ships[:_MOST_SHIPS_LISTED]
        ]
        lines += ["", *table(("Ship", "Speed", "Heading", "Position"), flights)]
        if (more := len(settlement.ships) - _MOST_SHIPS_LISTED) > 0:
            lines.append(f"and {more:,} more, which --json lists")
    return "\n".join(lines)


def left_out(*figures: str) -> str:
    return f"Left out, as costing far more than the proof: {listed(figures)}."


def _seen(seen: Sequence[tuple[int, int]]) -> str:
    counts = [population for _, population in seen]
    growing = len(counts) > 2 and counts[0] < counts[1] < counts[2]
    figures = ", ".join(f"{population:,} at generation {generation}" for generation, population in seen)
    return f"The population was {'still growing: ' if growing else ''}{figures}."
