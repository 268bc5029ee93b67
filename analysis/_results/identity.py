"""`identify`, and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, Generic, Literal, TypeVar, cast

from hashlife import Pattern, Rule
from hashlife._internal import Box
from hashlife._support.caching import cached_property
from hashlife._support.hooks import CancelEvent
from hashlife._support.pickling import PICKLE_VERSION, pickled_data, publish
from hashlife.analysis._budget.limits import Limits
from hashlife.analysis._growth.form import Form
from hashlife.analysis._objects.listing import Ship, ships_in
from hashlife.analysis._objects.names import name_under
from hashlife.analysis._proof.certificate import as_a_whole, certificate_of
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.outcome import Outcome, Stop, find_outcome
from hashlife.analysis._proof.parts import Proof, by_velocity, joint_motion
from hashlife.analysis._proof.recurrence import Recurrence
from hashlife.analysis._results import figures, reports, storing, wording
from hashlife.analysis._results.growth import Growth, growth_of, steady_from
from hashlife.analysis._results.growth_code import growth_code
from hashlife.analysis._results.infobox import Infobox, infobox_of, infobox_of_gun
from hashlife.analysis._results.settlement import settlement_of
from hashlife.analysis._results.sources import Grower, GrowingKind

_Value = TypeVar("_Value")


class _Figure(Generic[_Value]):
    """An attribute that is the infobox's figure of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, identity: "Identity | None", owner: type) -> _Value | None:
        return cast("_Value | None", getattr(identity._infobox, self._name) if identity else self)


@dataclass(frozen=True)
class Identity:
    """What a pattern is proved to be, or to become by `generation`. Fields that do not apply are None."""

    pattern: Pattern = field(repr=False)
    _outcome: Outcome = field(repr=False, compare=False)
    kind: Literal["empty", "still life", "oscillator", "spaceship"] | GrowingKind | None = None
    generation: int | None = None
    period: int | None = None
    displacement: tuple[int, int] | None = None
    speed: str | None = None
    heading: str | None = None
    apgcode: str | None = None
    name: str | None = None
    population_range: tuple[int, int] | None = None
    heat: float | None = None
    ships: tuple[Ship, ...] | None = None  # what a growing pattern fires in one period
    growth: Growth | None = None
    _why_no_kind: str = field(default="", repr=False, compare=False)
    _details: tuple[tuple[str, str], ...] = field(default=(), repr=False, compare=False)  # labelled lines
    _missed: tuple[str, ...] = field(default=(), repr=False, compare=False)  # for want of time

    mod, rotor, stator, box = _Figure[int](), _Figure[Pattern](), _Figure[Pattern](), _Figure[Box]()
    volatility, strict_volatility, temperature = _Figure[float](), _Figure[float](), _Figure[float]()
    symmetry, rule_range = _Figure[str](), _Figure[tuple[Rule, Rule]]()

    @cached_property
    def certificate(self) -> dict[str, Any] | None:
        """The proof, ready for JSON and for `verify`."""
        return certificate_of(self._outcome)

    @cached_property
    def _infobox(self) -> Infobox:
        """Worked out when it is first asked for, so that `identify` does not pay for it."""
        return self._stopwatch.run(reports.INFOBOX, self._make_infobox) or Infobox()

    @cached_property
    def _stopwatch(self) -> figures.Stopwatch:
        return figures.Stopwatch(self._outcome.seconds_left)

    def _make_infobox(self, limits: Limits) -> Infobox | None:
        fate = self._outcome.fate
        if isinstance(fate, Form) and self.kind == "gun":
            return infobox_of_gun(vars(self).pop("_grower", None) or Grower(fate, limits), limits)
        if self.kind in reports.REPEATING and isinstance(fate, Proof | Recurrence):
            whole = as_a_whole(self.pattern, fate) if isinstance(fate, Proof) else fate
            return infobox_of(whole, max(self.population_range or [whole.board.population]), limits)
        return None

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        data = {each.name: getattr(self, each.name) for each in fields(self)}
        return PICKLE_VERSION, data | {"_outcome": storing.stored(self._outcome)}

    def __setstate__(self, state: tuple[int, dict[str, Any]] | dict[str, Any]) -> None:
        data = _from_the_unversioned(state) if isinstance(state, dict) else pickled_data(state)
        vars(self).update(data, _outcome=storing.restored(data["_outcome"]))

    def _repr_html_(self) -> str:
        from hashlife.viewer._pictures.notebook import identity_html

        return identity_html(self)

    def __str__(self) -> str:
        return reports.identity_report(self)


def _from_the_unversioned(old: dict[str, Any]) -> dict[str, Any]:
    """It held a settlement or a growth in place of the outcome, and in the first release neither."""
    start, settlement, growth = old["pattern"], old.pop("_settlement", None), old.get("growth")
    fate: tuple[Any, ...] = ("form", *growth._form) if growth else ("stop", "effort")
    if not settlement and old["kind"] in reports.REPEATING:
        board = start.advance(old["generation"] - start.generation)
        fate = "whole", board, old["period"], *old["displacement"]
    outcome = storing.stored(settlement._outcome) if settlement else (start, fate, start.generation)
    kind = "empty" if old["population_range"] == (0, 0) else old["kind"]
    why = f"Not identified: {old.pop('_why_not', '')}."
    return old | {"kind": kind, "_outcome": outcome, "_why_no_kind": why}


def identify(
    pattern: Pattern,
    *,
    period: int | None = None,
    limit: int | None = None,
    effort: float | None = None,
    timeout: float | None = None,
    cancel: CancelEvent | None = None,
    progress: Callable[[int], object] | None = None,
) -> Identity:
    """Proves that a pattern is or becomes a still life, an oscillator, a ship, a gun or the like.

    The other arguments are those of `settle`.
    """
    outcome = find_outcome(pattern, Limits(limit, effort, timeout, cancel), period, progress)
    found = identity_of(outcome, cancel)
    if limit is not None and (found.generation or limit) > limit:  # only growth can begin so late
        return identity_of(outcome._replace(fate=Stop("limit")), cancel)
    return found


def identity_of(outcome: Outcome, cancel: CancelEvent | None) -> Identity:
    (start, fate, *_), stopwatch, grower = outcome, figures.Stopwatch(outcome.seconds_left, cancel), None
    facts: dict[str, Any] = {"generation": outcome.settles_at}
    if isinstance(fate, Stop):
        facts["_why_no_kind"] = reports.not_identified(fate, outcome.looked_to)
    elif isinstance(fate, Proof) and len(by_velocity(fate.parts)) > 1:
        facts["_why_no_kind"] = reports.mixture(settlement_of(outcome))
    elif not isinstance(fate, Form):
        facts |= _repeating(fate, stopwatch)
    elif found := stopwatch.run(reports.KIND, _growing, start, fate):
        grower, facts = found
        counts = stopwatch.run(reports.APGCODE, grower.populations)
        facts["apgcode"] = growth_code(counts, fate.lap) if counts else None
        facts["_details"] = wording.growth_details(grower, facts["growth"], counts)
    else:
        facts["_why_no_kind"] = "It was proved to grow steadily."
    name = name_under(start.rule, code) if (code := facts.get("apgcode")) else None
    outcome = outcome._replace(seconds_left=stopwatch.seconds)
    identity = Identity(start, outcome, name=name, _missed=tuple(stopwatch.missed), **facts)
    vars(identity)["_grower"] = grower  # which a gun's infobox would otherwise work out again
    return identity


def _repeating(fate: Proof | Recurrence, stopwatch: figures.Stopwatch) -> dict[str, Any]:
    motion = joint_motion(fate.parts) if isinstance(fate, Proof) else fate.motion
    kind = "spaceship" if motion.moves else "oscillator" if motion.period > 1 else "still life"
    return _motion(motion) | {
        "kind": kind if (fate.parts if isinstance(fate, Proof) else fate.board) else "empty",
        "population_range": stopwatch.run(reports.RANGE, figures.population_range, fate),
        "heat": stopwatch.run(reports.HEAT, figures.heat, fate),
        "apgcode": stopwatch.run(reports.APGCODE, figures.joint_apgcode, fate, motion),
    }


def _growing(start: Pattern, form: Form, limits: Limits) -> tuple[Grower, dict[str, Any]]:
    grower = Grower(form, limits)
    (first, *others), fired = grower.sources, [ship for source in grower.sources for ship in source.ships]
    motion = {"period": grower.period} if first.kind == "spacefiller" else _motion(first.motion)
    return grower, ({"kind": "growing mixture"} if others else {"kind": first.kind, **motion}) | {
        "generation": steady_from(start, form, grower.period, limits),
        "ships": ships_in(fired, 0, limits) if form.degree == 1 else None,
        "growth": growth_of(start, grower, limits),
    }


def _motion(motion: Motion) -> dict[str, Any]:
    return {name: getattr(motion, name) for name in ("period", "displacement", "speed", "heading")}


publish("hashlife.analysis", Identity)
