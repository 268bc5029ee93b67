"""Checkpoints, from which any generation since the last edit is computed again."""

from sortedcontainers import SortedDict

from hashlife import Pattern

CAPACITY = 64


class History:
    """Holds at most CAPACITY boards: always the first, and the rest most densely near the latest."""

    def __init__(self, origin: Pattern) -> None:
        self._boards: SortedDict[int, Pattern] = SortedDict({origin.generation: origin})

    def __len__(self) -> int:
        return len(self._boards)

    def at_or_before(self, generation: int) -> Pattern:
        return self._boards.peekitem(self._boards.bisect_right(generation) - 1)[1]

    def remember(self, board: Pattern) -> None:
        self._boards[board.generation] = board
        if len(self._boards) > CAPACITY:
            del self._boards[self._most_redundant(board.generation)]

    def _most_redundant(self, latest: int) -> int:
        """The checkpoint whose loss leaves the least gap for its distance from the latest."""
        kept = list(self._boards)
        return max(
            (abs(generation - latest) * 1024 // (after - before), generation)
            for before, generation, after in zip(kept, kept[1:], kept[2:], strict=False)
            if generation != latest
        )[1]
