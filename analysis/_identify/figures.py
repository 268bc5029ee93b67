"""The figures of an oscillator or a ship that take a run through its period."""

from collections.abc import Iterator

from hashlife import Cancelled, Pattern
from hashlife._internal import CellList
from hashlife._support.hooks import CancelEvent
from hashlife.analysis._census.apgcode import MOST_CELLS_ENCODED, apgcode, apgcode_of, oversized_apgcode
from hashlife.analysis._proof.parts import Placed, tiles_at

_LARGEST_RUN_THROUGH = 4_000_000  # period times population, for visiting every phase of the whole
_CELLS_A_PHASE = 50  # what a phase costs besides its cells
_WIDEST_ENCODED = 1 << 16


def _can_run_through(period: int, population: int) -> bool:
    return period == 1 or period * (population + _CELLS_A_PHASE) <= _LARGEST_RUN_THROUGH


def heat_of_board(board: Pattern, period: int, cancel: CancelEvent | None) -> float | None:
    if not _can_run_through(period, board.population):
        return None
    changes = 0
    for _ in range(period):
        before, board = board, board.advance(1, cancel=cancel)
        changes += (before ^ board).population
    return changes / period


def joint_apgcode(
    parts: list[Placed], period: int, moves: bool, population: int, cancel: CancelEvent | None
) -> str | None:
    if len(parts) == 1:
        return apgcode_of(parts[0].cycle)
    _, left, top = parts[0] if parts else (None, 0, 0)
    spread = max((max(abs(x - left), abs(y - top)) for _, x, y in parts), default=0)
    if sum(min(part.cycle.populations) for part in parts) > MOST_CELLS_ENCODED or spread > _WIDEST_ENCODED:
        return oversized_apgcode(period, moves, population)

    def phases() -> Iterator[CellList]:
        for time in range(period):
            if cancel is not None and cancel.is_set():
                raise Cancelled("cancelled")
            if (tiles := tiles_at(parts, time, left, top)) is not None:
                yield tiles.cells()

    return apgcode(phases(), period, moves, population) if _can_run_through(period, population) else None
