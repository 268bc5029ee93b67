"""The boards that the searches for one pattern have jumped to. Times count from its generation."""

from collections import Counter

from sortedcontainers import SortedDict

from hashlife import Pattern
from hashlife._internal import Ledger
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import Meter

_ROUND_BITS = 3  # a time with no more significant bits than this is kept on the way to another
_LITTLE = 3  # a doubling costs little if all before it cost so many times as much
_ALLOWANCE_TO_GRACE = 128


class History:
    """A jump is paid for by the first search that needs it, and only for what no earlier jump needed."""

    def __init__(self, start: Pattern, is_counted_exactly: bool) -> None:
        self.start = start
        self._boards: SortedDict[int, Pattern] = SortedDict({0: start})
        self._ledger = Ledger(exact=is_counted_exactly)
        self._furthest, self._edits = 0, list[int]()
        self._costs = Counter[int]()  # of first getting through each doubling of the time

    def board_at(self, time: int, meter: Meter) -> Pattern:
        """Goes by way of round times, since hashlife shares results only between steps that are aligned."""
        known = self._boards.peekitem(self._boards.bisect_right(time) - 1)[0]
        while (rounder := known & known - 1) in self._boards and 0 < known - rounder < time - known:
            if any(rounder < edit <= known for edit in self._edits):
                break
            known = rounder
        board = self._boards[known]
        while (left := time - known) and board:
            step = 1 << left.bit_length() - 1
            step = step if (known + step) // step < 1 << _ROUND_BITS else left
            board, known = self.add(self.jump(board, step, meter)), known + step
        return board.replace(generation=self.start.generation + time) if left else board

    def rewrite(self, board: Pattern) -> None:
        """Puts in a board that was edited, and forgets the later ones."""
        self._edits.append(board.generation - self.start.generation)
        del self._boards.keys()[self._boards.bisect_left(self._edits[-1]) :]
        self.add(board)

    def add(self, board: Pattern) -> Pattern:
        self._boards[board.generation - self.start.generation] = board
        return board

    def jump(self, board: Pattern, generations: int, meter: Meter, weight: int = 1) -> Pattern:
        # A small jump may finish, since stopping one makes the ledger forget all that has been paid for.
        price, grace = weight * costs.RESULT, meter.allowance // _ALLOWANCE_TO_GRACE
        later, results = self._ledger.jump(board, generations, max(meter.left // price, grace), meter.limits)
        if later is None and weight == 1:  # so that no other search spends its allowance on the same jump
            self._costs[self._last_doubling] += 2 * costs.RESULT * results
        meter.spend(price * results)
        assert later is not None
        meter.reach(later.generation)
        if (time := later.generation - self.start.generation) > self._furthest:
            self._furthest = time
            self._costs[(time - 1).bit_length()] += costs.RESULT * results
        return later

    @property
    def _last_doubling(self) -> int:
        return max(self._furthest.bit_length() - 1, 1)

    def expected_cost(self, time: int) -> int:
        """Of getting to a time that is not far past the furthest, at the rate of the last doubling."""
        doubling = self._last_doubling
        return self._costs[doubling] * max(min(time, 4 << doubling) - self._furthest, 0) >> doubling - 1

    def foreseen_cost(self, time: int, meter: Meter, populations: tuple[int, int]) -> int:
        """The same, given the last two populations seen. A search that could not afford half is stopped."""
        cost = costs.explosion_factor(*populations) * self.expected_cost(time)
        meter.foresee(cost // 2)
        return cost

    def has_come_round(self, time: int) -> bool:
        """Whether the doubling that ended at that time held little that was new."""
        doubling = (time - 1).bit_length()
        return _LITTLE * self._costs[doubling] <= sum(map(self._costs.__getitem__, range(doubling)))
