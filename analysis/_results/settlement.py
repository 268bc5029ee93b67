"""`settle`, and what it returns."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from hashlife import Pattern
from hashlife._internal import Box, box_of_board
from hashlife._support.caching import cached_property
from hashlife._support.files import replacing
from hashlife._support.hooks import CancelEvent
from hashlife._support.pickling import PICKLE_VERSION, pickled_data, publish
from hashlife.analysis._budget.limits import Limits
from hashlife.analysis._objects.apgcode import oversized_apgcode
from hashlife.analysis._objects.census import census_of_parts
from hashlife.analysis._objects.listing import Ship, ship_of, ships_in
from hashlife.analysis._proof.certificate import certificate_of, certificate_text
from hashlife.analysis._proof.outcome import Outcome, find_outcome
from hashlife.analysis._proof.parts import Placed, Proof, board_at, joint_motion, population_at
from hashlife.analysis._proof.recurrence import Recurrence
from hashlife.analysis._results import figures, reports, storing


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
        place = storing.stored_parts([self._place])[0] if isinstance(self._place, Placed) else self._place
        return PICKLE_VERSION, vars(self) | {"_place": place}

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        vars(self).update(data := pickled_data(state))
        if len(data["_place"]) == 3:  # a part, and not a box
            vars(self)["_place"] = storing.restored_parts([data["_place"]])[0]


@dataclass(frozen=True, eq=False, repr=False)
class Settlement:
    """Whether a pattern was proved to settle, and into what. Without a proof, the details are None."""

    _outcome: Outcome
    population: int | None = None
    ash_period: int | None = None
    separated_from: int | None = None

    @property
    def pattern(self) -> Pattern:
        return self._outcome.start

    @property
    def generation(self) -> int | None:
        return self._outcome.settles_at

    @property
    def looked_to(self) -> int:
        return self._outcome.looked_to

    @property
    def proved(self) -> bool:
        return self.generation is not None

    @property
    def remains(self) -> str | None:
        """What is left, in words: empty, still, oscillating, flying, or a mix."""
        return reports.remains(self) if self.proved else None

    @cached_property
    def _stopwatch(self) -> figures.Stopwatch:
        return figures.Stopwatch(self._outcome.seconds_left)

    @cached_property
    def population_range(self) -> tuple[int, int] | None:
        """The least and greatest population from then on, unless that would take too long to find."""
        if not isinstance(fate := self._outcome.fate, Proof | Recurrence):
            return None
        return self._stopwatch.run(reports.RANGE, figures.population_range, fate)

    @cached_property
    def census(self) -> dict[str, int] | None:
        """How many there are of each object, by apgcode, commonest first, or None for a grid or a giant."""
        if not isinstance(fate := self._outcome.fate, Proof):
            return None
        return self._stopwatch.run(reports.CENSUS, census_of_parts, fate.parts)

    @cached_property
    def ships(self) -> tuple[Ship, ...] | None:
        """The ships, in reading order, or None on a grid."""
        if isinstance(fate := self._outcome.fate, Proof):
            flying = [part for part in fate.parts if part.cycle.motion.moves]
            return self._stopwatch.run(reports.SHIPS, ships_in, flying, fate.time)
        if not isinstance(fate, Recurrence) or self.pattern.rule.grid:
            return None
        board, motion = fate
        code = oversized_apgcode(motion, board.population)
        return (ship_of(code, board.rule, motion, box_of_board(board)[:2]),) if motion.moves else ()

    @cached_property
    def ash(self) -> Pattern | None:
        """The board at the settle generation, without the ships."""
        if isinstance(fate := self._outcome.fate, Proof):
            resting = [part for part in fate.parts if not part.cycle.motion.moves]
            return board_at(resting, fate.time, self.pattern).replace(generation=self.generation)
        if isinstance(fate, Recurrence):
            return fate.board - fate.board if fate.motion.moves else fate.board
        return None

    @cached_property
    def parts(self) -> tuple[Part, ...] | None:
        """The proof's parts. On a grid, and for a giant, the whole board is the only one."""
        if isinstance(fate := self._outcome.fate, Proof):
            at = self.pattern.generation + fate.split_at
            return tuple(
                Part(part.cycle.period, (part.cycle.dx, part.cycle.dy), part, at) for part in fate.parts
            )
        if not isinstance(fate, Recurrence):
            return None
        board, motion = fate
        box = board.rule.grid.box if board.rule.grid else box_of_board(board)
        return (Part(motion.period, motion.displacement, box, board.generation),) if board else ()

    @cached_property
    def certificate(self) -> dict[str, Any] | None:
        """The proof, ready for JSON and for `verify`."""
        return certificate_of(self._outcome) if self.proved else None

    def save_certificate(self, path: str | os.PathLike[str]) -> None:
        if self.certificate is None:
            raise ValueError("it was not proved to settle, so there is no certificate")
        with replacing(path) as file:
            file.write(certificate_text(self.certificate).encode())

    def __getstate__(self) -> tuple[int, tuple[Any, ...]]:
        return PICKLE_VERSION, storing.stored(self._outcome)

    def __setstate__(self, state: tuple[int, Any]) -> None:
        data = storing.from_version_2(state[1]) if state[0] == 2 else pickled_data(state)
        vars(self).update(vars(settlement_of(storing.restored(data))))

    def __str__(self) -> str:
        return reports.settlement_report(self)

    def __repr__(self) -> str:
        return f"<Settlement: {reports.verdict(self)}>"

    def _repr_html_(self) -> str:
        from hashlife.viewer._pictures.notebook import settlement_html

        return settlement_html(self)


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
    consider, and `timeout` is the seconds for the proof and its figures together; given without an effort,
    they replace the allowance.
    `period` is a hint that the whole board repeats after so many generations. It is checked, whatever that
    costs, and reduced to the least period.
    `progress` is told the generation that has been reached. Raises `Cancelled` once `cancel` is set.
    """
    return settlement_of(find_outcome(pattern, Limits(limit, effort, timeout, cancel), period, progress))


def settlement_of(outcome: Outcome) -> Settlement:
    if isinstance(fate := outcome.fate, Proof):
        ash = joint_motion([part for part in fate.parts if not (part.cycle.dx or part.cycle.dy)])
        separated_from = outcome.start.generation + fate.separated
        return Settlement(outcome, population_at(fate.parts, fate.time), ash.period, separated_from)
    if isinstance(fate, Recurrence):
        board, motion = fate
        return Settlement(outcome, board.population, 1 if motion.moves else motion.period, board.generation)
    return Settlement(outcome)


publish("hashlife.analysis", Part, Settlement)
