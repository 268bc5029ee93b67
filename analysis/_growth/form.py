"""The form that a steadily growing board takes: pieces, and their copies in each lap."""

import math
import operator
from functools import reduce
from itertools import starmap
from typing import NamedTuple

from hashlife import Pattern
from hashlife._internal import Frame, enclosing
from hashlife.analysis._growth.geometry import Corner, Hull, clearance, length, times


class Piece(NamedTuple):
    cells: Pattern
    corners: Hull

    def copies(self, lap_number: int) -> Pattern:
        """The union of the piece's copies in that lap, built in a few shifts for each doubling."""
        if not lap_number:
            return self.cells
        # Each copy has taken at least this many of its steps towards one of the corners.
        steps = -(-lap_number // len(self.corners))
        earlier = self.copies(lap_number - steps)
        return reduce(operator.or_, (earlier.shift(*times(corner, steps)) for corner in self.corners))

    def renumbered(self, laps: int) -> list["Piece"]:
        """Pieces whose copies in each lap are those of this one so many laps later."""
        if not laps:
            return [self]
        # Put each copy's steps in the order of the corners, and sort the copies by their step number `laps`.
        cells, corners = self
        return [
            Piece(Piece(cells, corners[: at + 1]).copies(laps - 1).shift(*corner), corners[at:])
            for at, corner in enumerate(corners)
        ]

    def population(self, lap_number: int) -> int:
        """The cells of all the copies, each counted as often as it occurs."""
        return self.cells.population * math.comb(lap_number + len(self.corners) - 1, lap_number)


class Form(NamedTuple):
    """From `generation` on, which is lap `lap_number`, the board in every lap is the pieces' copies."""

    generation: int
    lap: int
    lap_number: int
    pieces: tuple[Piece, ...]

    @property
    def degree(self) -> int:
        return max(len(piece.corners) for piece in self.pieces) - 1

    @property
    def corners(self) -> list[Corner]:
        return sorted({corner for piece in self.pieces for corner in piece.corners})

    def in_frame(self, frame: Frame) -> "Form":
        pieces = ((frame.pattern(cells), tuple(starmap(frame.vector, hull))) for cells, hull in self.pieces)
        return self._replace(pieces=tuple(starmap(Piece, pieces)))

    def board(self, lap_number: int) -> Pattern:
        board = reduce(operator.or_, (piece.copies(lap_number) for piece in self.pieces))
        return board.replace(generation=self.generation + (lap_number - self.lap_number) * self.lap)

    def point(self, corner: Corner) -> Pattern:
        """The cells at lap 0 of all the pieces that have only this corner. There must be one."""
        return reduce(operator.or_, (piece.cells for piece in self.pieces if piece.corners == (corner,)))

    def population(self, lap_number: int) -> int:
        return sum(piece.population(lap_number) for piece in self.pieces)

    def matches(self, board: Pattern, lap_number: int) -> bool:
        """Whether the board is that lap's copies, with no cell in two of them."""
        return board.population == self.population(lap_number) and board == self.board(lap_number)


def first_separated_lap(pieces: list[Piece], lap: int) -> int | None:
    """The least lap number at which the pieces pass the test of separation, if there is one."""
    room = clearance({piece.corners for piece in pieces})
    side = max(enclosing(box for piece in pieces if (box := piece.cells.bounding_box))[2:])
    longest = max(length(corner) for piece in pieces for corner in piece.corners)
    return (side + 2 * lap + 3 * longest) // room + 1 if room else None


def extrapolated(values: list[int], steps: int) -> int:
    """The polynomial that takes these values at 0, 1, 2 and so on, taken at `steps`."""
    total, weight = 0, 1
    for order in range(len(values)):
        total += weight * values[0]
        weight = weight * (steps - order) // (order + 1)
        values = list(map(operator.sub, values[1:], values))
    return total
