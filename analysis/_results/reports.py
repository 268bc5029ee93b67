"""A settlement or an identity in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from hashlife._support.numbers import counted, scientific
from hashlife._support.text import listed, shortened, table
from hashlife.analysis._objects.names import name_under
from hashlife.analysis._proof.outcome import Stop
from hashlife.analysis._proof.recurrence import Recurrence

if TYPE_CHECKING:
    from hashlife.analysis._results.identity import Identity
    from hashlife.analysis._results.settlement import Settlement

REPEATING = ("still life", "oscillator", "spaceship")
KIND, RANGE, HEAT, APGCODE = "the kind and its figures", "the population range", "the heat", "the apgcode"
CENSUS, SHIPS, INFOBOX = "the census", "the ships", "the infobox"
_MOST_SHIPS_LISTED = 20
_LONGEST_SIDE_IN_FULL = 10**15
_HOW_TO_GO_ON = {
    "effort": "The default is --effort 1. To look further, give a higher one, a --limit or a --timeout.",
    "limit": "To look further, raise --limit.",
    "timeout": "Time ran out. To look further, raise --timeout.",
    "size": "The board was too large to split into parts. Give a higher --effort, or its --period.",
}
_GROWS = "It was proved to be growing steadily. To see what it is, use `hashlife identify`."


def verdict(settlement: Settlement) -> str:
    if settlement.generation is None or settlement.population is None:
        return f"not proved, after looking as far as generation {settlement.looked_to}"
    cells = counted(settlement.population, "cell")
    return f"proved to settle at generation {settlement.generation} with {cells}"


def remains(settlement: Settlement) -> str:
    grid, period, parts = settlement.pattern.rule.grid, settlement.ash_period or 1, settlement.parts or ()
    if grid and period > 1:  # which may be a spaceship that goes round and round, so it is not called ash
        return f"the whole {'torus' if grid.wraps else 'board'}, which repeats with period {period}"
    words = []
    if any(part.displacement == (0, 0) for part in parts):
        words.append("still ash" if period == 1 else f"ash oscillating with period {period}")
    if any(part.displacement != (0, 0) for part in parts):
        words.append(f"{counted(len(settlement.ships), 'ship') if settlement.ships else 'ships'} flying")
    return ", and ".join(words) or "empty"


def settlement_report(settlement: Settlement) -> str:
    fate, rule = settlement._outcome.fate, settlement.pattern.rule
    lines = [_sentence(verdict(settlement))]
    if isinstance(fate, Stop) and fate.cause in _HOW_TO_GO_ON:
        seen = ", ".join(f"{count:,} at generation {generation}" for generation, count in fate.populations)
        return "\n".join([*lines, f"The population was {seen}.", _HOW_TO_GO_ON[fate.cause]])
    if not settlement.proved:
        return "\n".join([*lines, _GROWS])
    lines.append(f"What remains: {settlement.remains}.")
    least, most = settlement.population_range or (0, 0)
    if least < most:
        lines.append(f"From then on the population ranges from {least:,} to {most:,}.")
    if isinstance(fate, Recurrence) and rule.grid is None:
        lines.append(f"The board repeats as a whole, every {counted(fate.motion.period, 'generation')}.")
    if settlement.separated_from != settlement.generation:
        lines.append(f"Parts pass close by, unharmed, until generation {settlement.separated_from}.")
    lines += settlement_omissions(settlement)
    if census := settlement.census:
        rows = [(f"{census[code]:,}", name_under(rule, code) or "", shortened(code)) for code in census]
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


def settlement_omissions(settlement: Settlement) -> list[str]:
    figures: dict[str, object] = {RANGE: settlement.population_range}
    if settlement.pattern.rule.grid is None:
        figures |= {CENSUS: settlement.census, SHIPS: settlement.ships}
    # Time that ran out while a repeating board was cut into parts leaves it whole.
    late = figures if settlement._outcome.seconds_left < 0 else settlement._stopwatch.missed
    return _left_out(figures, late) if settlement.proved else []


def identity_omissions(identity: Identity) -> list[str]:
    figures: dict[str, object] = dict.fromkeys(identity._missed)
    if identity.kind in REPEATING:
        figures |= {RANGE: identity.population_range, HEAT: identity.heat}
    if identity.kind in (*REPEATING, "gun"):
        figures[INFOBOX] = identity.box
    return _left_out(figures, [*identity._missed, *identity._stopwatch.missed])


def _left_out(figures: Mapping[str, object], late: Iterable[str]) -> list[str]:
    missing = [name for name, figure in figures.items() if figure is None]
    reasons = {
        "costing far more than the proof": [name for name in missing if name not in late],
        "time ran out": [name for name in missing if name in late],
    }
    return [f"Left out, as {reason}: {listed(names)}." for reason, names in reasons.items() if names]


def not_identified(stop: Stop, looked_to: int) -> str:
    return f"Not identified, after looking as far as generation {looked_to}. {_HOW_TO_GO_ON[stop.cause]}"


def mixture(settled: Settlement) -> str:
    lifespan = (settled.generation or 0) - settled.pattern.generation
    return (
        f"It settles into a mixture ({settled.remains}) at generation {settled.generation}, "
        f"so its lifespan is {lifespan}. For the census, use `hashlife settle`."
    )


def identity_report(identity: Identity) -> str:
    lines = (f"{label:<11} {value}" for label, value in identity_details(identity))
    return "\n".join([identity_headline(identity), *lines, *identity_omissions(identity)])


def identity_headline(identity: Identity) -> str:
    kind, period = identity.kind, identity.period
    if kind is None:
        return identity._why_no_kind
    what = kind if kind == "empty" else f"{'an' if kind == 'oscillator' else 'a'} {kind}"
    what += f" of period {period}" if period and kind not in ("empty", "still life") else ""
    if identity.generation == identity.pattern.generation:
        return _sentence(what)
    when = "at" if kind in ("empty", *REPEATING) else "by"
    return f"Becomes {what} {when} generation {identity.generation}."


def identity_details(identity: Identity) -> list[tuple[str, str]]:
    """The labelled lines of the report."""
    motion = f"{identity.speed} {identity.heading}, moving {identity.displacement} each period"
    least, most = identity.population_range or (0, 0)
    lines = [
        ("Name", identity.name),
        ("Speed", identity.speed and motion),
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
    yield "Body" if identity.kind == "gun" else "Box", " × ".join(map(_side, box[2:]))
    yield "Symmetry", identity.symmetry or ""
    if identity.rotor:
        yield "Mod", str(identity.mod)
        yield "Rotor", counted(identity.rotor.population, "cell")
        yield "Stator", counted(identity.stator.population, "cell")
        yield "Volatility", f"{identity.volatility:.3g}, and strictly {identity.strict_volatility:.3g}"
        yield "Temperature", f"{identity.temperature:.3g}"
    if rules := identity.rule_range:
        yield "Rules", f"{rules[0]} to {rules[1]}"


def _side(cells: int) -> str:
    mantissa, exponent, is_exact = scientific(cells, 3)
    brief = f"{'about ' * (not is_exact)}{mantissa}e{exponent}"
    return f"{cells:,}" if cells <= _LONGEST_SIDE_IN_FULL else brief


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
