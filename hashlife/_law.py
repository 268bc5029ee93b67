"""A rule as it acts from a given generation, which bare cells need in order to be run."""

from collections.abc import Iterable
from typing import NamedTuple

from hashlife._cells import Cell, CellList, tiles_of_cells
from hashlife._engine.kernel import Circuit
from hashlife._engine.stepper import Stepper
from hashlife._engine.tiles import Tiles
from hashlife._pattern import Pattern
from hashlife._rule import Rule, transition_table
from hashlife._stepping import circuit_for, stepper_for


class Law(NamedTuple):
    """Only where the background alternates does the generation matter, and then only its parity."""

    rule: Rule
    parity: int = 0

    @classmethod
    def of(cls, board: Pattern) -> "Law":
        return cls(board.rule).after(board.generation)

    @property
    def beat(self) -> int:
        """The background's period, which divides every other."""
        return 2 if self.rule._alternates else 1

    def after(self, generations: int) -> "Law":
        return Law(self.rule, (self.parity + generations) % 2) if self.rule._alternates else self

    @property
    def table(self) -> bytes:
        """The next fate of each 3×3 neighbourhood, indexed by its nine cells as bits in reading order."""
        return transition_table(*self)

    @property
    def circuit(self) -> Circuit:
        return circuit_for(*self)

    def stepper(self, tiles: Tiles, keep_envelope: bool = False) -> Stepper:
        return stepper_for(tiles, self.rule, generation=self.parity, keep_envelope=keep_envelope)

    def stepper_of(self, cells: CellList) -> Stepper:
        return self.stepper(tiles_of_cells(cells))

    def pattern(self, cells: Iterable[Cell]) -> Pattern:
        """Those cells, in the first generation that has this law."""
        return Pattern(cells, self.rule).replace(generation=self.parity)
