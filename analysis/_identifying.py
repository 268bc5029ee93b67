"""`identify`, and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from hashlife import Pattern, Rule
from hashlife._internal import Box
from hashlife._support.caching import cached_property
from hashlife._support.hooks import CancelEvent
from hashlife.analysis._census import motion
from hashlife.analysis._census.apgcode import MOST_CELLS_ENCODED, oversized_apgcode
from hashlife.analysis._census.names import name_under
from hashlife.analysis._census.ships import Ship
from hashlife.analysis._growth.form import Form
from hashlife.analysis._identify import wording
from hashlife.analysis._identify.figures import heat_of_board, joint_apgcode
from hashlife.analysis._identify.growth import Growth, certificate_of, form_of, growth_of, steady_from
from hashlife.analysis._identify.growth_code import growth_code
from hashlife.analysis._identify.infobox import Infobox, infobox_of, infobox_of_gun
from hashlife.analysis._identify.sources import GrowingKind, Sink, ends_of_lines, source_of_triangles
from hashlife.analysis._identify.strays import early_lap, without_strays
from hashlife.analysis._outcome import find_outcome
from hashlife.analysis._proof.budget import Budget
from hashlife.analysis._proof.parts import by_velocity, joint_period
from hashlife.analysis._settling import Settlement, settlement_of

_MOST_CELLS_IN_A_LAP = 10**10  # in all its generations, for figures that must step through every one


@dataclass(frozen=True)
class Identity:
    """What a pattern is proved to be, or to become by `generation`. Fields that do not apply are None."""

    pattern: Pattern = field(repr=False)
    kind: Literal["still life", "oscillator", "spaceship"] | GrowingKind | None = None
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
    _why_not: str = field(default="", repr=False, compare=False)
    growth: Growth | None = None
    _settlement: Settlement | None = field(default=None, repr=False, compare=False)
    _details: tuple[tuple[str, str], ...] = field(default=(), repr=False, compare=False)  # labelled lines

    @property
    def certificate(self) -> dict[str, Any] | None:
        """The proof, ready for JSON and for `verify`."""
        if self.growth is not None:
            return certificate_of(self.growth)
        return self._settlement.certificate if self._settlement else None

    @property
    def mod(self) -> int | None:
        """The first generation at which the shape returns, turned or mirrored if need be."""
        return self._infobox.mod

    @property
    def rotor(self) -> Pattern | None:
        """The cells that change."""
        return self._infobox.rotor

    @property
    def stator(self) -> Pattern | None:
        """The cells that always live."""
        return self._infobox.stator

    @property
    def volatility(self) -> float | None:
        """The rotor's share of the rotor and the stator."""
        return self._infobox.volatility

    @property
    def strict_volatility(self) -> float | None:
        """The share of the rotor and the stator that has the full period."""
        return self._infobox.strict_volatility

    @property
    def temperature(self) -> float | None:
        """The mean share of the rotor and the stator that changes in a generation."""
        return self._infobox.temperature

    @property
    def symmetry(self) -> str | None:
        return self._infobox.symmetry

    @property
    def box(self) -> Box | None:
        """The x, y, width and height of the box round all the phases of one period."""
        return self._infobox.box

    @property
    def rule_range(self) -> tuple[Rule, Rule] | None:
        """The least and the greatest isotropic rule in which it runs just the same."""
        return self._infobox.rule_range

    @cached_property
    def _infobox(self) -> Infobox:
        """Worked out when it is first asked for, so that `identify` does not pay for it."""
        if self.period is None or self.generation is None:
            return Infobox()
        if self.growth is None:
            board = self._settlement._board if self._settlement else None
            board = board or self.pattern.advance(self.generation - self.pattern.generation)
            return infobox_of(board, self.period, moves=self.kind == "spaceship")
        if self.kind == "gun" and self.ships:
            return infobox_of_gun(form_of(self.growth), self.period, self.ships)
        return Infobox()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_infobox"}

    def _repr_html_(self) -> str:
        from hashlife.viewer._pictures.notebook import identity_html

        return identity_html(self)

    def __str__(self) -> str:
        return wording.report(self)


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
    budget = Budget(pattern, limit, effort, timeout, cancel)
    outcome = find_outcome(pattern, budget, period, progress, wants_growth=True)
    if outcome.found is None:
        return Identity(pattern, _why_not=wording.why_not(outcome.stopped_by, outcome.looked_to))
    # The timeout is for the search alone, so that it never loses what has been proved.
    if not isinstance(outcome.found, Form):
        return _repeating(settlement_of(pattern, outcome), cancel)
    found = _growing(pattern, outcome.found, cancel)
    if limit is not None and found.generation is not None and found.generation > limit:
        return Identity(pattern, _why_not=wording.why_not("limit", limit))
    return found


def _repeating(settled: Settlement, cancel: CancelEvent | None) -> Identity:
    pattern, population = settled.pattern, settled.population or 0
    if whole := settled._recurrence:
        board, period, (dx, dy) = whole
        heat = heat_of_board(board, period, cancel)
        has_no_code = pattern.rule.grid is None and population > MOST_CELLS_ENCODED
        code = oversized_apgcode(period, bool(dx or dy), population) if has_no_code else None
    else:
        parts = settled._proof.parts if settled._proof else []
        velocities = by_velocity(parts)
        if len(velocities) > 1:
            return Identity(pattern, _why_not=wording.mixture(settled))
        across, down, generations = next(iter(velocities), (0, 0, 1))
        period = joint_period(parts)
        dx, dy = across * period // generations, down * period // generations
        heat = sum(part.cycle.heat for part in parts)
        code = joint_apgcode(parts, period, bool(dx or dy), population, cancel)
    return Identity(
        pattern,
        kind="spaceship" if dx or dy else "oscillator" if period > 1 else "still life",
        generation=settled.generation,
        apgcode=code,
        name=code and name_under(pattern.rule, code),
        population_range=settled.population_range,
        heat=heat,
        _settlement=settled,
        **_motion(period, (dx, dy)),
    )


def _growing(pattern: Pattern, form: Form, cancel: CancelEvent | None) -> Identity:
    code, populations, sinks = None, list[int](), list[Sink]()
    if form.degree == 2:
        sources = [source_of_triangles(form, cancel)]
    else:
        core, lap_number = form, early_lap(form, cancel)
        if form.lap * form.population(lap_number) <= _MOST_CELLS_IN_A_LAP:
            core = without_strays(form, lap_number, cancel)
            populations = core.board(lap_number).populations(3 * form.lap, cancel=cancel)
            code = growth_code(populations, form.lap)
        sources, sinks = ends_of_lines(core, cancel)
    source = sources[0] if len(sources) == 1 else None
    period, growth = source.period if source else form.lap, growth_of(pattern, form)
    return Identity(
        pattern,
        kind=source.kind if source else "growing mixture",
        generation=steady_from(pattern, form, period, cancel),
        apgcode=code,
        name=code and name_under(pattern.rule, code),
        ships=tuple(ship for each in sources for ship in each.ships) if form.degree == 1 else None,
        growth=growth,
        _details=(
            *wording.sources(sources, pattern.rule),
            *wording.sinks(sinks, pattern.rule),
            ("Growth", wording.growth(growth, period, populations)),
        ),
        **(_motion(source.period, source.displacement) if source else {}),
    )


def _motion(period: int, displacement: tuple[int, int] | None) -> dict[str, Any]:
    dx, dy = displacement or (0, 0)
    speed, heading = (motion.speed(dx, dy, period), motion.heading(dx, dy)) if dx or dy else (None, None)
    return {"period": period, "displacement": displacement, "speed": speed, "heading": heading}
