"""The search for a proof on the plane. docs/proof.md defines what is proved.

It looks at ever later generations for one that splits into parts with no harm ahead, and then walks back.
Times here count from the pattern's own generation.
"""

from collections.abc import Callable
from typing import NamedTuple

from hashlife import Pattern
from hashlife._internal import STRIDE, Law, depth_of, shape_of, signature
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import Limits, Meter, OutOfBudget, PastTheLimit
from hashlife.analysis._budget.race import Search
from hashlife.analysis._proof.cycles import Cycle
from hashlife.analysis._proof.encounters import Encounters, Outlook
from hashlife.analysis._proof.parts import Placed, Proof, board_at, by_velocity, population_at
from hashlife.analysis._proof.recurrence import Recurrence
from hashlife.analysis._proof.splitting import Splitter

_FIRST_SPAN = 64
_FIRST_SPAN_WITH_ENVELOPES = 512
_SPAN_TO_WINDOW = 32
_SHARES_OF_WHAT_IS_LEFT = 3
_LAST_SPAN_TO_SHRINK = 1024  # a board that is too large to split gets this long to thin out
_GROWTH_PAST_THE_LIMIT = 3
_LARGEST_ALWAYS_SPLIT = 2000  # cells
_LARGEST_START = 10**8  # a certificate lists it
_MOST_CELLS_IN_ALL_PHASES = 20_000_000
_CELLS_A_PHASE = 200  # what a phase costs besides its cells
_CELLS_A_SQUARE = 100  # the cells of a repetitive board cost less than their number


class _Split(NamedTuple):
    time: int
    parts: list[Placed]
    encounters: Encounters
    ahead: Outlook


class Prover:
    def __init__(
        self, history: History, meter: Meter, look: Callable[[int, int], None] = lambda *_: None
    ) -> None:
        """`look` is told each generation that is looked at, and the population then."""
        self._history, self._meter, self._look = history, meter, look
        self._start = pattern = history.start
        self._splitter = Splitter(Law.of(pattern), meter)  # boards are split only at whole strides
        self._limit = None if meter.limits.limit is None else meter.limits.limit - pattern.generation
        self._ceiling: int | None = None
        self._last_envelope = 1, 0  # its cost, and its cells times its generations

    def prove(self) -> Search[Proof]:
        time, span, population = 0, _FIRST_SPAN, self._start.population
        while True:
            board = self._history.board_at(time, self._meter)
            self._look(self._start.generation + time, board.population)
            self._meter.spend(costs.LOOK + costs.LOOK_A_LEVEL * depth_of(board))
            if self._start.population > _LARGEST_START:
                raise OutOfBudget("size")
            self._check_limit(time, board.population)
            split = self._split(board, time, span, population)
            if split and split.ahead.harm is None:
                return self._walk_back(split)
            if split and split.ahead.harm is not None:
                if split.ahead.harm > self._meter.limits.longest_window:
                    span = _FIRST_SPAN  # too far off to be one beat of a larger oscillator
                    if self._limit is not None and split.time + split.ahead.harm > self._limit:
                        raise PastTheLimit
                time = self._skip_to_meeting(split, split.ahead.harm)
            later = (time // span + 1) * span
            if self._limit is not None and time < self._limit:
                later = min(later, -(-self._limit // STRIDE) * STRIDE)
            cost = self._history.foreseen_cost(later, self._meter, (population, board.population))
            time, span, population = later, 2 * span, board.population
            yield self._meter.spent + cost

    def _check_limit(self, time: int, population: int) -> None:
        """A long period shows only long after it began, so the search goes on unless the board is growing."""
        if self._limit is None or time < self._limit:
            return
        if self._ceiling is None:
            self._ceiling = _GROWTH_PAST_THE_LIMIT * population + 100
        if population > self._ceiling:
            raise OutOfBudget("limit")

    def _skip_to_meeting(self, split: _Split, harm: int) -> int:
        """Goes to just before a meeting. Until then the parts are the board, so nothing need be run."""
        time = max((split.time + harm) // STRIDE * STRIDE, split.time)
        board = board_at(split.parts, time - split.time, self._start)
        self._history.add(board.replace(generation=self._start.generation + time))
        return time

    def _split(self, board: Pattern, time: int, span: int, earlier_population: int) -> _Split | None:
        if board.population > self._meter.limits.largest_board:
            if span > _LAST_SPAN_TO_SHRINK:
                raise OutOfBudget("size")
            return None
        if board.population > max(_LARGEST_ALWAYS_SPLIT, earlier_population + earlier_population // 4):
            return None  # if it has only just stopped growing, the next jump will cost little
        sectors = costs.flattened(board, self._meter)
        quick = self._examined(time, self._splitter.split(sectors))
        if span < _FIRST_SPAN_WITH_ENVELOPES or (quick and quick.ahead.harm is None):
            return quick
        affordable = self._affordable_window(board, span)
        window = min(affordable, self._meter.limits.longest_window) // STRIDE * STRIDE
        # Parts that are about to meet may be one larger part, such as a glider and its reflectors.
        if not window or (quick and (quick.ahead.harm or 0) > window):
            return quick
        before, longest_period = self._meter.spent, 2 * min(affordable, 8 * window)
        parts = self._splitter.split_by_envelopes(sectors, window, longest_period)
        self._last_envelope = self._meter.spent - before + 1, window * board.population
        return self._examined(time + window, parts) or quick

    def _affordable_window(self, board: Pattern, span: int) -> int:
        """How many generations an envelope may gather, for a share of what is left at the last one's rate."""
        (work, cell_generations), left = self._last_envelope, min(self._meter.left, self._meter.allowance)
        affordable = left * cell_generations // (_SHARES_OF_WHAT_IS_LEFT * work * (board.population + 1))
        return min(span // _SPAN_TO_WINDOW, max(affordable, STRIDE))

    def _examined(self, time: int, parts: list[Placed] | None) -> _Split | None:
        if parts is None:
            return None
        encounters = Encounters(parts, -time, self._meter)
        return _Split(time, parts, encounters, encounters.ahead())

    def _walk_back(self, split: _Split) -> Proof:
        """Bisects for the settle time: after the parts' last harm, a board that is their union stays so."""
        behind = split.encounters.behind()
        early, late = -1 if behind.harm is None else split.time + behind.harm, split.time
        while late - early > 1:
            # The roundest time between them, which hashlife has passed through already.
            bits = (early ^ (late - 1)).bit_length() - 1
            time = 0 if early < 0 else (late - 1) >> bits << bits
            early, late = (early, time) if self._is_union(split, time) else (time, late)
        if self._limit is not None and late > self._limit:
            raise PastTheLimit
        closes = [
            split.time + each.last_close for each in (split.ahead, behind) if each.last_close is not None
        ]
        return Proof(late, max([late - 1, *closes]) + 1, split.parts, split.time)

    def _is_union(self, split: _Split, time: int) -> bool:
        board = self._history.board_at(time, Meter(self._meter.limits))
        if board.population != population_at(split.parts, time - split.time):
            return False
        return board == board_at(split.parts, time - split.time, board)


def prove_by_parts(start: Pattern, whole: Recurrence, limits: Limits) -> Proof | None:
    """Cuts a board that is known to repeat into parts, unless that would cost far more than its proof did."""
    board, period = whole.board, whole.motion.period
    cells = min(board.population, _CELLS_A_SQUARE * signature(board)[1])
    if period * (cells + _CELLS_A_PHASE) > _MOST_CELLS_IN_ALL_PHASES or start.population > _LARGEST_START:
        return None
    time, window = board.generation - start.generation, -(-period // STRIDE) * STRIDE
    usual = Limits(cancel=limits)
    meter = Meter(usual, usual.allowance(board.population))
    try:
        sectors = costs.flattened(board, meter)
        parts = Splitter(Law.of(board), meter).split_by_envelopes(sectors, window, period)
        if parts is not None and len(by_velocity(parts)) <= 1:
            return Proof(time, time, parts, time + window)
        if len(sectors) > 1:
            return None
        left, top, tiles = sectors[0]
        x, y, shape = shape_of(tiles.cells())
        cycle = Cycle(shape, Law.of(board), whole.motion, meter)
        return Proof(time, time, [Placed(cycle, left + x, top + y)], time + window)
    except OutOfBudget:
        return None
