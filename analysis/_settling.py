"""`settle`, and what it returns."""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from hashlife import Pattern
from hashlife._internal import Box, advance_counting, box_of_board, with_tree
from hashlife._support.caching import cached_property
from hashlife._support.files import replacing
from hashlife._support.hooks import CancelEvent
from hashlife._support.pickling import PICKLE_VERSION, pickled_data
from hashlife.analysis import _report
from hashlife.analysis._census.codes import codes_in
from hashlife.analysis._census.objects import commonest_first, objects_in
from hashlife.analysis._census.ships import Ship, giant_ship, ship_at
from hashlife.analysis._outcome import Outcome, find_outcome
from hashlife.analysis._proof import certificate
from hashlife.analysis._proof.budget import Budget
from hashlife.analysis._proof.parts import (
    Placed,
    Proof,
    joint_period,
    population_at,
    population_range,
    tree_at,
)
from hashlife.analysis._proof.recurrence import Recurrence
from hashlife.analysis._proof.storing import restored_parts, stored_parts

_POPULATIONS_AT_ONCE = 1 << 20
_MOST_COUNTED_ON_A_GRID = 4 * 10**9  # cells in all the generations of a period
_CELLS_A_COUNT = 50  # what counting a generation costs besides its cells


@dataclass(frozen=True)
class Part:
    """One of the proof's parts, which repeats alone."""

    period: int
    displacement: tuple[int, int]
    _place: Placed | Box = field(repr=False)
    _placed_at: int = field(default=0, repr=False)

    def box_at(self, generation: int) -> Box:
        """The part's bounding box (x, y, width, height) in that generation.

        On a grid it is the grid's. A giant's is that of its first phase, moved as far as it has travelled.
        """
        place, time = self._place, generation - self._placed_at
        if isinstance(place, Placed):
            return place.box_at(time)
        dx, dy = (distance * time // self.period for distance in self.displacement)
        return place[0] + dx, place[1] + dy, place[2], place[3]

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
    _proof: Proof | None = None  # if the board was cut into parts
    _board: Pattern | None = None  # if it repeats whole: on a grid, or a giant
    _stopped_by: str = ""
    _seen: tuple[tuple[int, int], ...] = ()  # generations and their populations
    _flight: tuple[int, int, int] | None = None  # a giant ship's period, dx and dy

    @property
    def proved(self) -> bool:
        return self.generation is not None

    @property
    def remains(self) -> str | None:
        """What is left, in words: empty, still, oscillating, flying, or a mix."""
        return _report.remains(self) if self.proved else None

    @cached_property
    def population_range(self) -> tuple[int, int] | None:
        """The least and greatest population from then on, unless that would take too long to find."""
        if self._board is None or self.ash_period is None:
            return population_range(self._proof.parts) if self._proof else None
        if self.ash_period == 1 and not self._flight:
            return self._board.population, self._board.population
        cost = self.ash_period * (self._board.population + _CELLS_A_COUNT)
        if self.pattern.rule.grid is None or cost > _MOST_COUNTED_ON_A_GRID:
            return None
        board, extremes = self._board, []
        for done in range(0, self.ash_period, _POPULATIONS_AT_ONCE):
            counts, board = advance_counting(board, min(self.ash_period - done, _POPULATIONS_AT_ONCE))
            extremes += [min(counts), max(counts)]
        return min(extremes), max(extremes)

    @cached_property
    def census(self) -> dict[str, int] | None:
        """How many there are of each object, by apgcode, commonest first, or None for a grid or a giant."""
        if self._proof is None:
            return None
        return commonest_first(Counter(codes_in(self._proof.parts)))

    @cached_property
    def ships(self) -> tuple[Ship, ...] | None:
        """The ships, in reading order, or None on a grid."""
        if self._board is not None and self.pattern.rule.grid is None:
            return (giant_ship(self._board, *self._flight),) if self._flight else ()
        if self._proof is None:
            return None
        time = self._proof.settles - self._proof.split_at
        flying = [each for part in self._proof.parts if part.cycle.moves for each in objects_in(part)]
        return tuple(sorted((ship_at(each, time) for each in flying), key=lambda ship: ship.position[::-1]))

    @cached_property
    def ash(self) -> Pattern | None:
        """The board at the settle generation, without the ships."""
        if self._proof is None:
            return self._board - self._board if self._board and self._flight else self._board
        resting = [part for part in self._proof.parts if not part.cycle.moves]
        tree = tree_at(resting, self._proof.settles - self._proof.split_at)
        return with_tree(self.pattern, tree).replace(generation=self.generation)

    @cached_property
    def parts(self) -> tuple[Part, ...] | None:
        """The proof's parts. On a grid, and for a giant, the whole board is the only one."""
        if self._proof is not None:
            return tuple(
                _part(part, self.pattern.generation + self._proof.split_at) for part in self._proof.parts
            )
        if not (whole := self._recurrence):
            return None
        grid, board = self.pattern.rule.grid, whole.board
        box = grid.box if grid else box_of_board(board)
        return (Part(whole.period, whole.displacement, box, board.generation),) if board else ()

    @property
    def _recurrence(self) -> Recurrence | None:
        if self._board is None or self.ash_period is None:
            return None
        period, dx, dy = self._flight or (self.ash_period, 0, 0)
        return Recurrence(self._board, period, (dx, dy))

    @cached_property
    def certificate(self) -> dict[str, Any] | None:
        """The proof, ready for JSON and for `verify`."""
        if self._proof is not None:
            return certificate.of_parts(self.pattern, self._proof)
        return certificate.of_recurrence(self.pattern, whole) if (whole := self._recurrence) else None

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


def _part(part: Placed, split_generation: int) -> Part:
    cycle = part.cycle
    return Part(cycle.period, (cycle.dx, cycle.dy), part, split_generation)


def settle(
    pattern: Pattern,
    *,
    period: int | None = None,
    limit: int | None = None,
    effort: float | None = None,
    timeout: float | None = None,
    cancel: CancelEvent | None = None,
    progress: Callable[[int], object] | None = None,
) -> Settlement:
    """Tries to prove the first generation from which the pattern is only ash and escaping ships.

    `effort` scales the work allowed, which is the same on every machine. `limit` is the last generation to
    consider, and `timeout` is in seconds; given without an effort, they replace the allowance.
    `period` is a hint that the whole board repeats after so many generations. It is checked, whatever that
    costs, and reduced to the least period.
    `progress` is told the generation that has been reached. Raises `Cancelled` once `cancel` is set.
    """
    budget = Budget(pattern, limit, effort, timeout, cancel)
    return settlement_of(pattern, find_outcome(pattern, budget, period, progress, wants_growth=False))


def settlement_of(pattern: Pattern, outcome: Outcome) -> Settlement:
    found, start = outcome.found, pattern.generation
    if isinstance(found, Proof):
        return Settlement(
            pattern,
            looked_to=outcome.looked_to,
            generation=start + found.settles,
            population=population_at(found.parts, found.settles - found.split_at),
            ash_period=joint_period([part for part in found.parts if not part.cycle.moves]),
            separated_from=start + found.separated,
            _proof=found,
        )
    if isinstance(found, Recurrence):
        board, period, (dx, dy) = found
        return Settlement(
            pattern,
            looked_to=max(outcome.looked_to, board.generation),
            generation=board.generation,
            population=board.population,
            ash_period=1 if dx or dy else period,
            separated_from=board.generation,
            _board=board,
            _flight=(period, dx, dy) if dx or dy else None,
        )
    cause = outcome.stopped_by or "growth"
    return Settlement(pattern, outcome.looked_to, _stopped_by=cause, _seen=outcome.populations)
