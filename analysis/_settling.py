"""`settle`, and what it returns."""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from hashlife import Cancelled, Pattern
from hashlife._internal import Box, advance_counting, with_tree
from hashlife._support.caching import cached_property
from hashlife._support.files import replacing
from hashlife._support.hooks import CancelEvent
from hashlife._support.pickling import PICKLE_VERSION, pickled_data
from hashlife.analysis import _report
from hashlife.analysis._census import motion
from hashlife.analysis._census.apgcode import apgcode_of
from hashlife.analysis._census.names import name_under
from hashlife.analysis._census.objects import commonest_first, objects_in
from hashlife.analysis._proof import certificate
from hashlife.analysis._proof.budget import Budget, OutOfBudget
from hashlife.analysis._proof.grids import find_grid_cycle
from hashlife.analysis._proof.parts import (
    Placed,
    Proof,
    joint_period,
    population_at,
    population_range,
    tree_at,
)
from hashlife.analysis._proof.prover import Prover
from hashlife.analysis._proof.storing import restored_parts, stored_parts

_POPULATIONS_AT_ONCE = 1 << 20


@dataclass(frozen=True)
class Ship:
    """A ship that escapes. `position` is the top-left of its bounding box at the settle generation."""

    apgcode: str
    name: str | None
    speed: str
    heading: str
    period: int
    displacement: tuple[int, int]
    position: tuple[int, int]


@dataclass(frozen=True)
class Part:
    """One of the proof's parts, which repeats alone."""

    period: int
    displacement: tuple[int, int]
    _place: Placed | Box = field(repr=False)
    _placed_at: int = field(default=0, repr=False)

    def box_at(self, generation: int) -> Box:
        """The part's bounding box (x, y, width, height) in that generation. On a grid it is the grid's."""
        place = self._place
        return place.box_at(generation - self._placed_at) if isinstance(place, Placed) else place

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        place = stored_parts([self._place])[0] if isinstance(self._place, Placed) else self._place
        return PICKLE_VERSION, vars(self) | {"_place": place}

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        vars(self).update(data := pickled_data(state))
        if len(data["_place"]) == 3:  # a part, and not a box
            vars(self)["_place"] = restored_parts([data["_place"]])[0]


@dataclass(frozen=True, eq=False, repr=False)
class Settlement:
    """Whether a pattern was proved to settle, and into what. Without a proof, the details are None."""

    pattern: Pattern
    looked_to: int
    generation: int | None = None
    population: int | None = None
    ash_period: int | None = None
    separated_from: int | None = None
    _proof: Proof | None = None  # on the plane
    _board: Pattern | None = None  # on a grid
    _stopped_by: str = ""
    _seen: tuple[tuple[int, int], ...] = ()  # generations and their populations

    @property
    def proved(self) -> bool:
        return self.generation is not None

    @property
    def remains(self) -> str | None:
        """What is left, in words: empty, still, oscillating, flying, or a mix."""
        return _report.remains(self) if self.proved else None

    @cached_property
    def population_range(self) -> tuple[int, int] | None:
        """The least and greatest population from then on, unless it takes too long to recur."""
        if self._board is None or self.ash_period is None:
            return population_range(self._proof.parts) if self._proof else None
        board, extremes = self._board, []
        for done in range(0, self.ash_period, _POPULATIONS_AT_ONCE):
            counts, board = advance_counting(board, min(self.ash_period - done, _POPULATIONS_AT_ONCE))
            extremes += [min(counts), max(counts)]
        return min(extremes), max(extremes)

    @cached_property
    def census(self) -> dict[str, int] | None:
        """How many there are of each object, by apgcode, commonest first. None on a grid."""
        if self._proof is None:
            return None
        counts = Counter(apgcode_of(each.cycle) for part in self._proof.parts for each in objects_in(part))
        return commonest_first(counts)

    @cached_property
    def ships(self) -> tuple[Ship, ...] | None:
        """The ships, in reading order, or None on a grid."""
        if self._proof is None:
            return None
        time = self._proof.settles - self._proof.split_at
        flying = [each for part in self._proof.parts if part.cycle.moves for each in objects_in(part)]
        return tuple(sorted((_ship(each, time) for each in flying), key=lambda ship: ship.position[::-1]))

    @cached_property
    def ash(self) -> Pattern | None:
        """The board at the settle generation, without the ships."""
        if self._proof is None:
            return self._board
        resting = [part for part in self._proof.parts if not part.cycle.moves]
        tree = tree_at(resting, self._proof.settles - self._proof.split_at)
        return with_tree(self.pattern, tree).replace(generation=self.generation)

    @cached_property
    def parts(self) -> tuple[Part, ...] | None:
        """The proof's parts. On a grid the whole board is the only one."""
        if self._proof is not None:
            return tuple(
                _part(part, self.pattern.generation + self._proof.split_at) for part in self._proof.parts
            )
        grid = self.pattern.rule.grid
        if grid is None or self.ash_period is None:
            return None
        return (Part(self.ash_period, (0, 0), grid.box),) if self.population else ()

    @cached_property
    def certificate(self) -> dict[str, Any] | None:
        """The proof, ready for JSON and for `verify`."""
        if self.generation is None or self.ash_period is None:
            return None
        if self._proof is not None:
            parts = certificate.part_entries(self._proof.parts, self._proof.settles - self._proof.split_at)
        else:
            parts = [certificate.grid_entry(self._board, self.ash_period)] if self._board else []
        return certificate.certificate_for(self.pattern, self.generation, parts)

    def save_certificate(self, path: str | os.PathLike[str]) -> None:
        if self.certificate is None:
            raise ValueError("nothing was proved, so there is no certificate")
        with replacing(path) as file:
            file.write(certificate.certificate_text(self.certificate).encode())

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        data = {each.name: getattr(self, each.name) for each in fields(self)}
        if proof := self._proof:
            data["_proof"] = proof.settles, proof.separated, stored_parts(proof.parts), proof.split_at
        return PICKLE_VERSION, data

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        vars(self).update(data := pickled_data(state))
        if data["_proof"]:
            settles, separated, parts, split_at = data["_proof"]
            vars(self)["_proof"] = Proof(settles, separated, restored_parts(parts), split_at)

    def __str__(self) -> str:
        return _report.report(self)

    def __repr__(self) -> str:
        return f"<Settlement: {_report.verdict(self)}>"

    def _repr_html_(self) -> str:
        from hashlife.viewer._pictures.notebook import settlement_html

        return settlement_html(self)


def _ship(ship: Placed, time: int) -> Ship:
    cycle = ship.cycle
    return Ship(
        apgcode=apgcode_of(cycle),
        name=name_under(cycle.rule, apgcode_of(cycle)),
        speed=motion.speed(cycle.dx, cycle.dy, cycle.period),
        heading=motion.heading(cycle.dx, cycle.dy),
        period=cycle.period,
        displacement=(cycle.dx, cycle.dy),
        position=ship.box_at(time)[:2],
    )


def _part(part: Placed, split_generation: int) -> Part:
    cycle = part.cycle
    return Part(cycle.period, (cycle.dx, cycle.dy), part, split_generation)


def settle(
    pattern: Pattern,
    *,
    limit: int | None = None,
    effort: float | None = None,
    timeout: float | None = None,
    cancel: CancelEvent | None = None,
    progress: Callable[[int], object] | None = None,
) -> Settlement:
    """Tries to prove the first generation from which the pattern is only ash and escaping ships.

    `effort` scales the work allowed, which is the same on every machine. `limit` is the last generation to
    consider, and `timeout` is in seconds; given without an effort, they replace the allowance.
    `progress` is told each generation that is looked at. Raises `Cancelled` once `cancel` is set.
    """
    return settle_within(pattern, Budget(pattern, limit, effort, timeout, cancel), progress)


def settle_within(
    pattern: Pattern, budget: Budget, progress: Callable[[int], object] | None = None
) -> Settlement:
    start = pattern.generation
    seen = [(start, pattern.population)]

    def watch(time: int, population: int) -> None:
        if start + time > seen[-1][0] and (budget.limit is None or start + time <= budget.limit):
            seen[:] = [*seen[-2:], (start + time, population)]
        if progress is not None:
            progress(start + time)

    try:
        if pattern.rule.grid is not None:
            first, period = find_grid_cycle(pattern, budget, watch)
            board = pattern.advance(first, cancel=budget)
            at = board.generation
            return Settlement(pattern, max(seen[-1][0], at), at, board.population, period, at, _board=board)
        proof = Prover(pattern, budget, watch).prove()
    except (OutOfBudget, Cancelled) as stop:
        if budget.was_cancelled():
            raise Cancelled("cancelled") from None
        cause = "timeout" if isinstance(stop, Cancelled) else str(stop)
        looked_to = budget.limit if cause == "limit" and budget.limit is not None else seen[-1][0]
        return Settlement(pattern, looked_to, _stopped_by=cause, _seen=tuple(seen))
    return Settlement(
        pattern,
        looked_to=start + proof.split_at,
        generation=start + proof.settles,
        population=population_at(proof.parts, proof.settles - proof.split_at),
        ash_period=joint_period([part for part in proof.parts if not part.cycle.moves]),
        separated_from=start + proof.separated,
        _proof=proof,
    )
