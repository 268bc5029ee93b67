"""`conduit`, and the datasheet that it returns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, starmap
from typing import Any

from hashlife import Cancelled, Pattern, PatternError, Rule
from hashlife._internal import box_of_board, for_proving, orientations_of
from hashlife._support.hooks import CancelEvent
from hashlife._support.pickling import publish
from hashlife._support.text import shortened
from hashlife.analysis._budget.limits import Limits, Meter, OutOfBudget
from hashlife.analysis._objects.separating import objects_in
from hashlife.analysis._proof.parts import Placed, joint_motion
from hashlife.analysis._reactions.arrival import Arrival, NoConduit, arrival_in
from hashlife.analysis._reactions.herschels import Herschel, label_of
from hashlife.analysis._reactions.passage import NOT_PROVED, Passage, flies_free_from, name_of, passage_of
from hashlife.analysis._reactions.spacings import NoRepeatTime, verdicts

_BEHIND_THE_CORNER = [(-2, 0), (-1, 0), (0, 0), (0, 1), (-1, 2)]  # the glider 3o$2bo$bo!


@dataclass(frozen=True)
class Output:
    """`position` is the top-left of its box when a Herschel has its shape, or a ship first flies free."""

    name: str
    heading: str | None
    generation: int
    position: tuple[int, int]


@dataclass(frozen=True)
class Datasheet:
    """What a conduit does. What does not apply is None, and `reason` says why if anything else is."""

    pattern: Pattern = field(repr=False)
    input: str | None = None
    outputs: list[Output] | None = None
    period: int | None = None
    repeat_time: int | None = None
    also_works: list[int] | None = None
    colour: str | None = None
    label: str | None = None
    reason: str | None = None

    @property
    def proved(self) -> bool:
        """Whether it is a conduit, and every line has its proof."""
        return self.input is not None and self.reason != NOT_PROVED

    def __str__(self) -> str:
        lines = (f"{label:<12} {value}" for label, value in datasheet_details(self))
        return "\n".join([f"{datasheet_headline(self)}.", *lines])


publish("hashlife.analysis", Datasheet, Output)


def conduit(
    pattern: Pattern,
    *,
    limit: int | None = None,
    effort: float | None = None,
    timeout: float | None = None,
    cancel: CancelEvent | None = None,
) -> Datasheet:
    """Proves what ash does with its one input, a ship or a Herschel, and how soon it can do that again.

    `limit` and `effort` are as for `settle`, and apply to each proof. `timeout` is for them all.
    """
    pattern, limits, facts = for_proving(pattern), Limits(limit, effort, timeout, cancel), dict[str, Any]()
    if pattern.rule.grid:
        raise PatternError(f"a conduit needs the infinite plane, and the rule {pattern.rule} has a grid")
    meter = Meter(limits, limits.allowance(pattern.population), limits.ends_by_the_clock)
    try:
        for proved in _facts(pattern, meter):
            facts |= proved
    except (NoConduit, NoRepeatTime) as reason:
        facts["reason"] = str(reason)
    except (OutOfBudget, Cancelled):
        if limits.was_cancelled():
            raise Cancelled("cancelled") from None
        facts["reason"] = NOT_PROVED
    return Datasheet(pattern, **facts)


def _facts(pattern: Pattern, meter: Meter) -> Iterator[dict[str, Any]]:
    """Each as soon as it is proved, since the budget may run out before the next."""
    arrival = arrival_in(pattern, meter)
    passage, input, period = passage_of(arrival, meter), arrival.input, joint_motion(arrival.ash).period
    ships = list(objects_in(passage.ships, meter.limits))
    outputs = sorted(
        _outputs(arrival, passage, ships, meter), key=lambda each: (each.generation, each.position)
    )
    facts: dict[str, Any] = {"outputs": outputs, "period": period}
    if isinstance(input, Herschel):
        labels = [label_of(input, each) for each in passage.herschels]
        yield facts | {"input": "Herschel", "label": labels[0] if len(labels) == 1 else None}
    else:
        yield facts | {"input": name_of(input, meter), "colour": _colour_change(input, ships, meter)}
    spacings = verdicts(arrival, passage, period, meter)
    yield {"repeat_time": period + next((spacing for spacing, passes in spacings if not passes), 0)}
    yield {"also_works": sorted(spacing for spacing, passes in spacings if passes)}


def _outputs(arrival: Arrival, passage: Passage, ships: list[Placed], meter: Meter) -> Iterator[Output]:
    for each in passage.herschels:
        x, y, _, _ = box_of_board(each.cells(arrival.board.rule))
        yield Output("Herschel", None, arrival.generation + each.time, (x, y))
    for ship in ships:
        time, heading = flies_free_from(ship, passage, meter), ship.cycle.motion.heading
        yield Output(name_of(ship, meter), heading, arrival.generation + time, ship.box_at(time)[:2])


def _colour_change(input: Placed, ships: list[Placed], meter: Meter) -> str | None:
    """That of the gliders that leave at a right angle to a glider, if they agree."""
    turned = [ship for ship in ships if not ship.cycle.dx * input.cycle.dx + ship.cycle.dy * input.cycle.dy]
    gliders = [ship for ship in turned if name_of(ship, meter) == name_of(input, meter) == "glider"]
    changes = {"kept" if _colour(glider) == _colour(input) else "changed" for glider in gliders}
    return changes.pop() if len(changes) == 1 else None


def _colour(glider: Placed) -> int:
    turns = (way for way in orientations_of(Rule()).values() if not way.mirrors)
    shapes = [set(starmap(way.vector, _BEHIND_THE_CORNER)) for way in turns]
    phases = map(glider.cells_at, range(glider.cycle.period))
    return next(
        (x + y) % 2 for cells in phases for x, y in cells if {(u - x, v - y) for u, v in cells} in shapes
    )


def datasheet_headline(sheet: Datasheet) -> str:
    if sheet.outputs is None:
        reason = sheet.reason or ""
        return reason[0].upper() + reason[1:] if reason.startswith(NOT_PROVED) else f"No conduit: {reason}"
    return "A conduit" if sheet.outputs else "An eater"


def datasheet_details(sheet: Datasheet) -> list[tuple[str, str]]:
    """The labelled lines of the report."""
    if sheet.input is None or sheet.outputs is None:
        return []
    outputs = [
        f"{shortened(each.name)}{f' heading {each.heading}' if each.heading else ''}, "
        f"at {each.position} in generation {each.generation}"
        for each in sheet.outputs
    ]
    lacking = NOT_PROVED if sheet.reason == NOT_PROVED else f"none, as {sheet.reason}"
    lines = [
        ("Label", sheet.label),
        ("Input", shortened(sheet.input)),
        *(("" if at else "Outputs", words) for at, words in enumerate(outputs or ["none"])),
        ("Period", sheet.period),
        ("Colour", sheet.colour),
        ("Repeat time", sheet.repeat_time or lacking),
        (
            "Also works",
            sheet.repeat_time and (lacking if sheet.also_works is None else _runs(sheet.also_works)),
        ),
    ]
    return [(label, str(value)) for label, value in lines if value]


def _runs(numbers: list[int]) -> str:
    """Such as "14 to 17, 20"."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
