"""Computes the next generation in the background, for the marks that preview it."""

from typing import NamedTuple

from hashlife import Pattern
from hashlife._internal import Cell, cells_in_block, neighbours_of, without_further_states
from hashlife.viewer._model.jobs import Job

_SECONDS_TO_WAIT = 0.005  # a small board's marks then come in the same frame as its cells
_FATES = {
    (True, True): "survives",
    (True, False): "dies",
    (False, True): "is born",
    (False, False): "stays empty",
}


class Neighbourhood(NamedTuple):
    """The cells' true states. Where the background is alive, the living are those that are not drawn."""

    neighbours: list[Cell]
    living: list[Cell]
    fate: str


class LookAhead:
    def __init__(self) -> None:
        self.next_board: Pattern | None = None
        self._board: Pattern | None = None
        self._job: Job[Pattern] | None = None

    @property
    def pending(self) -> bool:
        return self._job is not None

    def follow(self, board: Pattern | None) -> None:
        """Starts or polls the work on the generation after `board`. A board of None stops the work."""
        timeout = 0.0
        if board is not self._board:
            if self._job:
                self._job.cancel.set()
            self._board, self.next_board, timeout = board, None, _SECONDS_TO_WAIT
            self._job = (
                None
                if board is None
                else Job(lambda job: without_further_states(board).advance(cancel=job.cancel))
            )
        if self._job and self._job.done(timeout):
            job, self._job = self._job, None
            self.next_board = job.result()

    def neighbourhood(self, cell: Cell) -> Neighbourhood | None:
        board = self._board
        if board is None or self.next_board is None or not on_grid(board, cell):
            return None
        near = [(cell[0] + dx, cell[1] + dy) for dx, dy in cells_in_block(neighbours_of(board.rule))]
        if board.rule.grid and board.rule.grid.wraps:
            left, top, width, height = board.rule.grid.box
            near = [((x - left) % width + left, (y - top) % height + top) for x, y in near]
        living = [neighbour for neighbour in near if _is_alive(board, neighbour)]
        near = [neighbour for neighbour in near if on_grid(board, neighbour) or neighbour in living]
        return Neighbourhood(near, living, _FATES[_is_alive(board, cell), _is_alive(self.next_board, cell)])


def _is_alive(board: Pattern, cell: Cell) -> bool:
    return (cell in board) != board.rule._background(board.generation)


def on_grid(board: Pattern, cell: Cell) -> bool:
    if board.rule.grid is None:
        return True
    left, top, width, height = board.rule.grid.box
    return 0 <= cell[0] - left < width and 0 <= cell[1] - top < height
