"""A rectangle of cells that has been lifted off the board."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from hashlife import Pattern, PatternError
from hashlife._internal import Box, Cell, Law, rule_as_stated, without_grid

Transform = Literal["clockwise", "anticlockwise", "left for right", "top for bottom"]


class PasteMode(Enum):
    ADD = "add"
    REPLACE = "replace"  # the whole rectangle, dead cells too
    TOGGLE = "toggle"


@dataclass(frozen=True, slots=True)
class Clipping:
    cells: Pattern  # on the open plane, with the rectangle's corner at the origin
    width: int
    height: int

    @classmethod
    def of(cls, board: Pattern, box: Box) -> Clipping:
        rule = rule_as_stated(board, without_grid(board.rule))
        cells = board.crop(*box).replace(rule=rule, generation=Law.of(board).parity, name="", comments=())
        return cls(cells.shift(-box[0], -box[1]), box[2], box[3])

    def turned(self, turn: Transform) -> Clipping:
        cells, width, height = self.cells, self.width, self.height
        match turn:
            case "clockwise":
                return Clipping(cells.rotate(1).shift(height - 1, 0), height, width)
            case "anticlockwise":
                return Clipping(cells.rotate(-1).shift(0, width - 1), height, width)
            case "left for right":
                return Clipping(cells.flip("x").shift(width - 1, 0), width, height)
            case "top for bottom":
                return Clipping(cells.flip("y").shift(0, height - 1), width, height)

    def box_around(self, cell: Cell) -> Box:
        return cell[0] - self.width // 2, cell[1] - self.height // 2, self.width, self.height

    def laid_on(self, board: Pattern, x: int, y: int, mode: PasteMode = PasteMode.ADD) -> Pattern:
        cells = self.cells.shift(x, y)
        if board.rule.grid and cells.crop(*board.rule.grid.box) != cells:
            raise PatternError("that would put cells outside the grid")
        cells = cells.replace(rule=rule_as_stated(cells, board.rule))
        if mode is PasteMode.REPLACE:
            board -= board.crop(x, y, self.width, self.height)
        return board ^ cells if mode is PasteMode.TOGGLE else board | cells
