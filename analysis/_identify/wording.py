"""An identity in words."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from hashlife import Rule
from hashlife._support.numbers import counted
from hashlife._support.text import listed, shortened
from hashlife.analysis._census import motion
from hashlife.analysis._census.names import name_under
from hashlife.analysis._census.ships import Ship
from hashlife.analysis._identify.growth import Growth
from hashlife.analysis._identify.growth_code import gains_over, least_lag
from hashlife.analysis._identify.sources import Sink, Source
from hashlife.analysis._report import left_out

if TYPE_CHECKING:
    from hashlife.analysis._identifying import Identity
    from hashlife.analysis._settling import Settlement

_REPEATING = ("still life", "oscillator", "spaceship")
_MOST_KINDS_LISTED = 12
_ADVICE = {
    "effort": "If it starts later or has a long period, a higher --effort or a --timeout may find it",
    "limit": "To look further, raise --limit",
    "timeout": "Time ran out",
    "size": "The board was too large to take apart. If it repeats as a whole, give its --period",
}


def why_not(stopped_by: str, looked_to: int) -> str:
    return f"it was not seen to repeat or grow steadily by generation {looked_to}. {_ADVICE[stopped_by]}"


def mixture(settled: Settlement) -> str:
    lifespan = (settled.generation or 0) - settled.pattern.generation
    return (
        f"it settles into a mixture ({settled.remains}) at generation {settled.generation}, "
        f"so its lifespan is {lifespan}. For the census, use `hashlife settle`"
    )


def report(identity: Identity) -> str:
    lines = (f"{label:<11} {value}" for label, value in details(identity))
    return "\n".join([headline(identity), *lines, *omissions(identity)])


def headline(identity: Identity) -> str:
    kind, period = identity.kind, identity.period
    if kind is None:
        return f"Not identified: {identity._why_not}."
    is_empty = identity.population_range == (0, 0)
    what = "empty" if is_empty else f"{'an' if kind == 'oscillator' else 'a'} {kind}"
    what += f" of period {period}" if period and kind != "still life" else ""
    if identity.generation == identity.pattern.generation:
        return f"{what[0].upper()}{what[1:]}."
    return f"Becomes {what} {'at' if kind in _REPEATING else 'by'} generation {identity.generation}."


def details(identity: Identity) -> list[tuple[str, str]]:
    """The labelled lines of the report."""
    speed = (
        identity.speed and f"{identity.speed} {identity.heading}, moving {identity.displacement} each period"
    )
    least, most = identity.population_range or (0, 0)
    lines = [
        ("Name", identity.name),
        ("Speed", speed),
        *identity._details,
        ("Population", most and (f"{least:,}" if least == most else f"{least:,} to {most:,}")),
        ("Heat", identity.heat and f"{identity.heat:.6g}"),
        ("apgcode", identity.apgcode),
        *_infobox(identity),
    ]
    return [(label, value) for label, value in lines if value]


def _infobox(identity: Identity) -> Iterator[tuple[str, str]]:
    if not (box := identity.box) or identity.rotor is None or identity.stator is None:
        return
    yield "Body" if identity.kind == "gun" else "Box", f"{box[2]:,} × {box[3]:,}"
    yield "Symmetry", identity.symmetry or ""
    if identity.rotor:
        yield "Mod", str(identity.mod)
        yield "Rotor", counted(identity.rotor.population, "cell")
        yield "Stator", counted(identity.stator.population, "cell")
        yield "Volatility", f"{identity.volatility:.3g}, and strictly {identity.strict_volatility:.3g}"
        yield "Temperature", f"{identity.temperature:.3g}"
    if rules := identity.rule_range:
        yield "Rules", f"{rules[0]} to {rules[1]}"


def omissions(identity: Identity) -> list[str]:
    figures: dict[str, object] = {}
    if identity.kind in _REPEATING:
        figures = {"the population range": identity.population_range, "the heat": identity.heat}
    if identity.kind in (*_REPEATING, "gun") and identity.population_range != (0, 0):
        figures["the infobox"] = identity.box
    missing = [name for name, figure in figures.items() if figure is None]
    return [left_out(*missing)] if missing else []


def sources(found: Sequence[Source], rule: Rule) -> Iterator[tuple[str, str]]:
    """Labelled lines that say what each source makes."""
    for source in found:
        every = _every(source.period)
        if len(found) > 1:
            moving = _moving(source.displacement or (0, 0), source.period)
            yield "Source", f"a {source.kind} of period {source.period}{moving and f', {moving}'}"
        for number, volley in enumerate(_volleys(source.ships, every)):
            yield "" if number else "Fires", volley
        if source.stream_period not in (None, source.period):
            yield (
                "Stream",
                f"period {source.stream_period}, though the {source.kind} has period {source.period}",
            )
        if source.ash:
            yield "Leaves", f"{census(dict(source.ash), rule)} {every}"


def sinks(found: Sequence[Sink], rule: Rule) -> Iterator[tuple[str, str]]:
    """Labelled lines that say what is used up again, and where."""
    for lap, corner, losses in found:
        span = math.lcm(*(rate.denominator for rate in losses.values()))
        lost = [_so_many(int(rate * span), code, name_under(rule, code)) for code, rate in losses.items()]
        where = _moving(corner, lap) or "that stays put"
        yield "Used up", f"{listed(lost)} {_every(span)} on average, at a point {where}"


def _moving(displacement: tuple[int, int], period: int) -> str:
    dx, dy = displacement
    return f"moving at {motion.speed(dx, dy, period)} {motion.heading(dx, dy)}" if dx or dy else ""


def _volleys(ships: Iterable[Ship], every: str) -> Iterator[str]:
    headings: dict[tuple[str, str | None], Counter[str]] = {}
    for ship in ships:
        headings.setdefault((ship.apgcode, ship.name), Counter())[ship.heading] += 1
    for (code, name), counts in headings.items():
        ways = [f"{count:,} {heading}" if len(counts) > 1 else heading for heading, count in counts.items()]
        lead = ": " if len(counts) > 1 else ", heading "
        yield f"{_so_many(counts.total(), code, name)} {every}{lead}{listed(ways)}"


def census(counts: Mapping[str, int], rule: Rule) -> str:
    """Objects by apgcode, as a list in prose."""
    each = [_so_many(count, code, name_under(rule, code)) for code, count in counts.items()]
    rest = sum(list(counts.values())[_MOST_KINDS_LISTED:])
    return listed(each[:_MOST_KINDS_LISTED] + [f"{rest:,} more"] * bool(rest))


def _so_many(count: int, code: str, name: str | None) -> str:
    """An apgcode has no plural, and a name such as "hook with tail" has no simple one."""
    if name == "loaf" and count > 1:
        return f"{count:,} loaves"
    if name is None or (count > 1 and not _takes_an_s(name)):
        return f"{count:,} × {name or shortened(code)}"
    return counted(count, name)


def _takes_an_s(name: str) -> bool:
    words = name.split()
    return words[-1][-1] not in "fsxh0123456789" and not {"with", "and", "on", "siamese"} & set(words)


def growth(found: Growth, period: int, populations: list[int]) -> str:
    """How fast the population rises. `populations` are those of a few laps, if they were counted."""
    if found.degree == 2:
        return f"quadratic: about {found.rate} × t² cells at generation t"
    if not populations:
        return f"gains {counted(int(found.rate * found.lap), 'cell')} {_every(found.lap)}"
    lag = least_lag(populations, found.lap)
    span = math.lcm(period, lag)
    gains = {gain * span // lag for gain in gains_over(populations, lag)}
    if len(gains) == 1:
        return f"gains {counted(min(gains), 'cell')} {_every(span)}"
    return f"gains {min(gains):,} to {max(gains):,} cells {_every(span)}, depending on the phase"


def _every(generations: int) -> str:
    return "every generation" if generations == 1 else f"every {generations:,} generations"
