"""`identify`, and what it returns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from hashlife import Cancelled, Pattern
from hashlife._internal import CellList
from hashlife._support.hooks import CancelEvent
from hashlife._support.numbers import counted
from hashlife._support.text import shortened
from hashlife.analysis._census import motion
from hashlife.analysis._census.apgcode import MOST_CELLS_ENCODED, apgcode, apgcode_of, oversized_apgcode
from hashlife.analysis._census.names import name_under
from hashlife.analysis._identify.guns import find_gun
from hashlife.analysis._proof.budget import Budget
from hashlife.analysis._proof.parts import Placed, by_velocity, joint_period, tiles_at
from hashlife.analysis._settling import Settlement, Ship, settle_within

_QUICK_LOOK = 128  # generations
_LONGEST_GUN_WAIT = 1 << 18
_LARGEST_RUN_THROUGH = 4_000_000  # period times population, for visiting every phase of the whole
_CELLS_A_PHASE = 50  # what a phase costs besides its cells
_WIDEST_ENCODED = 1 << 16


@dataclass(frozen=True)
class Identity:
    """What a pattern is, or becomes at `generation`. Where nothing is identified, the fields are None."""

    pattern: Pattern = field(repr=False)
    kind: Literal["still life", "oscillator", "spaceship", "gun"] | None = None
    generation: int | None = None
    period: int | None = None
    displacement: tuple[int, int] | None = None
    speed: str | None = None
    heading: str | None = None
    apgcode: str | None = None
    name: str | None = None
    population_range: tuple[int, int] | None = None
    heat: float | None = None
    ships: tuple[Ship, ...] | None = None  # what a gun fires in one period
    _why_not: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        if self.kind is None or self.period is None:
            return f"Not identified: {self._why_not}."
        is_empty = self.population_range == (0, 0)
        what = "empty" if is_empty else f"{'an' if self.kind == 'oscillator' else 'a'} {self.kind}"
        what += f" of period {self.period}" if self.kind != "still life" else ""
        if self.generation == self.pattern.generation:
            lines = [f"{what[0].upper()}{what[1:]}."]
        else:
            lines = [f"Becomes {what} {'by' if self.kind == 'gun' else 'at'} generation {self.generation}."]
        least, most = self.population_range or (0, 0)
        details = {
            "Name": self.name,
            "Fires": self.ships and f"{_volley(self.ships)} every {counted(self.period, 'generation')}",
            "Speed": self.speed and f"{self.speed} {self.heading}, moving {self.displacement} each period",
            "Population": most and (f"{least:,}" if least == most else f"{least:,} to {most:,}"),
            "Heat": self.heat and f"{self.heat:.6g}",
            "apgcode": self.apgcode,
        }
        return "\n".join(lines + [f"{label:<10}  {value}" for label, value in details.items() if value])


def _volley(ships: tuple[Ship, ...]) -> str:
    counts = Counter(ship.name or shortened(ship.apgcode) for ship in ships)
    return " and ".join(counted(count, name) for name, count in counts.items())


def identify(
    pattern: Pattern,
    *,
    limit: int | None = None,
    effort: float | None = None,
    timeout: float | None = None,
    cancel: CancelEvent | None = None,
) -> Identity:
    """Whether a pattern is or becomes a still life, oscillator, ship or gun. The budget is `settle`'s."""
    budget = Budget(pattern, limit, effort, timeout, cancel)
    try:
        # Most guns come already running, and would use the whole budget of a proof in vain.
        if gun := _gun(pattern, 0, _QUICK_LOOK, budget):
            return gun
        settled = settle_within(pattern, budget)
        if settled.proved:
            return _object(settled, budget)
        wait = 8 * _QUICK_LOOK
        while wait <= min(settled.looked_to - pattern.generation, _LONGEST_GUN_WAIT):
            if gun := _gun(pattern, wait, wait, budget):
                return gun
            wait *= 4
    except Cancelled:
        if budget.was_cancelled():
            raise
    return Identity(pattern, _why_not="nothing was found within the budget, and a higher --effort may do")


def _gun(pattern: Pattern, wait: int, longest: int, budget: Budget) -> Identity | None:
    gun = None if pattern.rule.grid else find_gun(pattern, wait, longest, budget)
    if gun is None:
        return None
    return Identity(pattern, "gun", gun.generation, gun.period, (0, 0), ships=gun.ships)


def _object(settled: Settlement, budget: Budget) -> Identity:
    pattern, proof, period = settled.pattern, settled._proof, settled.ash_period or 1
    dx = dy = 0
    code = None
    if proof is None:
        heat = _heat_on_grid(settled._board, period, budget) if settled._board else 0
    else:
        velocities = by_velocity(proof.parts)
        if len(velocities) > 1:
            return Identity(pattern, _why_not=f"it settles into a mixture ({settled.remains})")
        across, down, generations = next(iter(velocities), (0, 0, 1))
        period = joint_period(proof.parts)
        dx, dy = across * period // generations, down * period // generations
        heat = sum(part.cycle.heat for part in proof.parts)
        code = _joint_apgcode(proof.parts, period, bool(dx or dy), settled.population or 0, budget)
    return Identity(
        pattern,
        kind="spaceship" if dx or dy else "oscillator" if period > 1 else "still life",
        generation=settled.generation,
        period=period,
        displacement=(dx, dy),
        speed=motion.speed(dx, dy, period) if dx or dy else None,
        heading=motion.heading(dx, dy) or None,
        apgcode=code,
        name=code and name_under(pattern.rule, code),
        population_range=settled.population_range,
        heat=heat,
    )


def _can_run_through(period: int, population: int) -> bool:
    return period == 1 or period * (population + _CELLS_A_PHASE) <= _LARGEST_RUN_THROUGH


def _heat_on_grid(board: Pattern, period: int, budget: Budget) -> float | None:
    if not _can_run_through(period, board.population):
        return None
    changes = 0
    for _ in range(period):
        before, board = board, board.advance(1, cancel=budget)
        changes += (before ^ board).population
    return changes / period


def _joint_apgcode(
    parts: list[Placed], period: int, moves: bool, population: int, budget: Budget
) -> str | None:
    if len(parts) == 1:
        return apgcode_of(parts[0].cycle)
    _, left, top = parts[0] if parts else (None, 0, 0)
    spread = max((max(abs(x - left), abs(y - top)) for _, x, y in parts), default=0)
    if sum(min(part.cycle.populations) for part in parts) > MOST_CELLS_ENCODED or spread > _WIDEST_ENCODED:
        return oversized_apgcode(period, moves, population)

    def phases() -> Iterator[CellList]:
        for time in range(period):
            budget.spend(0)
            if (tiles := tiles_at(parts, time, left, top)) is not None:
                yield tiles.cells()

    return apgcode(phases(), period, moves, population) if _can_run_through(period, population) else None
