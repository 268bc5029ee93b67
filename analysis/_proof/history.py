"""The boards that a search has jumped to. Times count from the pattern's own generation."""

from sortedcontainers import SortedDict

from hashlife import Pattern
from hashlife.analysis._proof.budget import Budget


class History:
    def __init__(self, start: Pattern, budget: Budget) -> None:
        self._boards: SortedDict[int, Pattern] = SortedDict({0: start})
        self._budget = budget

    def board_at(self, time: int, cost: int = 0) -> Pattern:
        """Jumps from the latest board that is known. `cost` is what the jump is expected to cost."""
        known, board = self._boards.peekitem(self._boards.bisect_right(time) - 1)
        if known < time:
            board = self._boards[time] = self._budget.jump(board, time - known, cost)
        return board

    def add(self, time: int, board: Pattern) -> None:
        self._boards[time] = board
