"""The boards that a search has jumped to. Times count from the first one's generation."""

from sortedcontainers import SortedDict

from hashlife import Pattern
from hashlife.analysis._budget.limits import Meter


class History:
    def __init__(self, start: Pattern) -> None:
        self.start = start
        self._boards: SortedDict[int, Pattern] = SortedDict({0: start})

    def latest(self, time: int) -> tuple[int, Pattern]:
        """The last board that is known by this time, with its own time."""
        return self._boards.peekitem(self._boards.bisect_right(time) - 1)

    def board_at(self, time: int, meter: Meter, cost: int = 0) -> Pattern:
        """Jumps from the latest board that is known. `cost` is what the jump is expected to cost."""
        known, board = self.latest(time)
        return board if known == time else self.add(meter.jump(board, time - known, cost))

    def rewrite(self, board: Pattern) -> None:
        """Puts in a board that was edited, and forgets the later ones."""
        del self._boards.keys()[self._boards.bisect_left(board.generation - self.start.generation) :]
        self.add(board)

    def add(self, board: Pattern) -> Pattern:
        self._boards[board.generation - self.start.generation] = board
        return board
