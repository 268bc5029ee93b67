"""The search for a proof of steady growth: guess the lap and the corners, cut a later board up, and check."""

import math
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from sortedcontainers import SortedDict

from hashlife import Pattern
from hashlife._internal import STRIDE, advance_within, box_of_board, grown, stepper_for
from hashlife.analysis._growth import geometry
from hashlife.analysis._growth.cutting import GrownBoard, cut, has_line, lap_multiple
from hashlife.analysis._growth.form import Form, Piece, extrapolated, first_separated_lap
from hashlife.analysis._growth.geometry import Corner, Hull, length, minus, times
from hashlife.analysis._growth.guessing import find_corners, population_lag
from hashlife.analysis._proof.budget import Budget, OutOfBudget
from hashlife.analysis._proof.costs import activity, explosion_factor, flattened
from hashlife.analysis._proof.race import Search

_FIRST_COUNT = 128  # generations
_LONGEST_CHUNK = 1024
_FIRST_FAR_LOOK = 1 << 16
_TIME_TO_COUNT = 128
_MULTIPLES_OF_THE_LAG = (1, 2, 3, 4, 6, 8, 12)  # ships turn and blinkers flip at no change in population
_ROOMS = (1, 8, 64)  # how much later than it should need to be a board is cut, on each try
_WORK_A_COUNT, _WORK_A_COUNTED_TILE = 4, 4
_MOST_CROWDING = 4  # the tile stepper minds an explosion less than hashlife does
_WORK_A_JUMP = 1000


class _Changed(Exception):
    """The population has left its polynomial, as when a far ship wrecks a gun."""

    def __init__(self, board: Pattern) -> None:
        self.board = board


def search_for_growth(pattern: Pattern, budget: Budget) -> Search[Form]:
    """Counts the population in every generation, which shows a long lag soonest."""
    board = pattern
    while True:
        try:
            if form := (yield from _search_from(board, pattern.generation, math.inf, budget)):
                return form
        except _Changed as change:
            board = change.board


def look_far_for_growth(pattern: Pattern, budget: Budget) -> Search[Form]:
    """Counts only for a while after each long jump, which finds growth that is slow to become steady."""
    board, time, population = pattern, _FIRST_COUNT, pattern.population
    while True:
        generations = pattern.generation + time - board.generation
        cost = (
            activity(board, budget) * generations // STRIDE * explosion_factor(population, board.population)
        )
        population = board.population
        yield budget.spent + budget.foreseen(cost)
        board = budget.jump(board, generations, cost)
        budget.spend(_WORK_A_JUMP)
        if board.population > budget.largest_board:
            raise OutOfBudget("size")
        if time >= _FIRST_FAR_LOOK:
            with suppress(_Changed):
                if form := (
                    yield from _search_from(board, pattern.generation, time // _TIME_TO_COUNT, budget)
                ):
                    return form
        time *= 2


def _search_from(board: Pattern, start: int, most_counts: float, budget: Budget) -> Search[Form | None]:
    """Counts populations, and now and then tries the lag that the latest suggest."""
    steppers = [stepper_for(tiles, board.rule) for *_, tiles in flattened(board, budget)]
    populations, next_try = [board.population], _FIRST_COUNT
    if not steppers:
        raise OutOfBudget("effort")
    while len(populations) <= most_counts:
        now = board.generation + len(populations) - 1
        if budget.limit is not None and now > budget.limit:
            budget.narrow()
        work = sum(stepper.work for stepper in steppers)
        chunk = min(max(len(populations) // 8 // STRIDE, 1) * STRIDE, _LONGEST_CHUNK)
        populations += map(sum, zip(*(stepper.count(chunk, budget) for stepper in steppers), strict=True))
        tiles = sum(stepper.work for stepper in steppers) - work
        crowding = min(explosion_factor(populations[len(populations) // 2], populations[-1]), _MOST_CROWDING)
        budget.spend(_WORK_A_COUNT * chunk + _WORK_A_COUNTED_TILE * crowding * tiles)
        yield budget.spent
        if len(populations) > min(next_try, most_counts):
            next_try += next_try // 2
            if guess := population_lag(populations):
                later = board.advance(len(populations) - 1, cancel=budget)
                if form := (yield from _try_lag(later, start, *guess, budget)):
                    return form
    return None


def _try_lag(board: Pattern, start: int, lag: int, degree: int, budget: Budget) -> Search[Form | None]:
    busy = activity(board, budget)
    for lap in (multiple * lag for multiple in _MULTIPLES_OF_THE_LAG):
        budget.spend(_WORK_A_JUMP + busy * (degree + 3) * min(lap, 4 * lag) // STRIDE // 4)
        yield budget.spent
        # Laps are counted from the start, since a stream's population may depend on the phase.
        boards = [board.advance(degree * lap + (start - board.generation) % lap, cancel=budget)]
        for _ in range(2):
            boards.append(boards[-1].advance(lap, cancel=budget))
        if corners := find_corners(boards, lap, budget):
            attempt = _Attempt(boards, lap, corners, degree, busy, budget)
            for room in _ROOMS:
                if form := attempt.prove(room):
                    return form
                yield budget.spent
            return None
    return None


class _Attempt:
    """Tries to prove that three boards, whose corners are known, go on growing as they have begun."""

    def __init__(
        self, boards: list[Pattern], lap: int, corners: list[Corner], degree: int, busy: int, budget: Budget
    ) -> None:
        self._lap, self._corners, self._degree, self._busy, self._budget = lap, corners, degree, busy, budget
        self._history: SortedDict[int, Pattern] = SortedDict(enumerate(boards))
        self._populations = [board.population for board in boards]
        self._origin = box_of_board(boards[0])

    def prove(self, room: int) -> Form | None:
        multiple, hulls = self._hulls(room)
        if not (clearance := geometry.clearance(hulls)):
            return None
        far = self._far(multiple, room * self._span(multiple) * 2 / clearance)
        needed = [lap_multiple(far, hull) or 0 for hull in hulls if len(hull) > 1]
        if not (more := math.lcm(*needed)):
            return None
        multiple, clearance = multiple * more, clearance * more
        hulls = [tuple(times(corner, more) for corner in hull) for hull in hulls]
        far = self._far(multiple, room * self._span(multiple) * 2 / clearance)
        found = cut(far, hulls, int(far.laps * clearance / 2))
        return found and self._checked(found[0], multiple, far.laps - found[1])

    def _hulls(self, room: int) -> tuple[int, list[Hull]]:
        """A multiple of the lap, and the points, lines and triangles that seem to hold cells, in that lap."""
        closest = min(length(minus(*pair)) for pair in combinations(self._corners, 2))
        far = self._far(1, room * self._span(1) * 4 / Fraction(closest))
        next_lap = far._replace(board=self._board_after(far.laps + 1)) if self._degree == 2 else None
        pairs = geometry.adjacent_pairs(self._corners)
        lines = [pair for pair in pairs if has_line(far, pair, self._corners, next_lap)]
        self._budget.spend(10 * len(lines) ** 2)
        multiple, corners, lines = geometry.cut_at_crossings(self._corners, lines)
        self._budget.spend(len(corners) ** 2 * (200 + 10 * len(lines) * (self._degree - 1)))
        triangles = []
        if self._degree == 2:
            far = self._far(multiple, Fraction(far.laps, multiple))
            triangles = [
                each for each in geometry.triangulation(corners, lines) if far.view(far.box_at(each))
            ]
        sides = {side for triangle in triangles for side in combinations(triangle, 2)}
        return multiple, [*triangles, *sides.union(lines), *((corner,) for corner in corners)]

    def _checked(self, pieces: list[Piece], multiple: int, laps_before: int) -> Form | None:
        """The proof itself. The pieces' lap 0 is `laps_before` laps after the first board."""
        lap = multiple * self._lap
        first = first_separated_lap(pieces, lap)
        if first is None:
            return None
        boards = [self._board_after((laps_before + number) * multiple) for number in (first, first + 1)]
        form = Form(boards[0].generation, lap, first, tuple(pieces))
        is_true = form.degree > 0 and form.matches(boards[0], first) and form.matches(boards[1], first + 1)
        return form if is_true else None

    def _longest(self, multiple: int) -> int:
        return multiple * max(map(length, self._corners))

    def _span(self, multiple: int) -> int:
        """How far from its place, were it a mere point at the origin, a piece may lie."""
        return max(self._origin[2:]) + 6 * self._longest(multiple)

    def _far(self, multiple: int, laps: Fraction) -> GrownBoard:
        board = self._board_after(math.ceil(laps) * multiple)
        return GrownBoard(board, math.ceil(laps), grown(self._origin, self._longest(multiple)), self._budget)

    def _board_after(self, laps: int) -> Pattern:
        """Jumps in stages, so that a wreck is noticed before much that follows it is computed."""
        known, board = self._history.peekitem(self._history.bisect_right(laps) - 1)
        while known < laps:
            step = min(laps - known, max(known, 4))
            self._budget.spend(_WORK_A_JUMP + self._busy * min(step, 2) * self._lap // STRIDE // 4)
            # A regular board costs about the same at each doubling, but a wreck may cost without bound.
            later, _ = advance_within(board, step * self._lap, self._budget.most_for_a_jump(), self._budget)
            if later is None:
                raise OutOfBudget("effort")
            known, board = known + step, later
            if board.population != extrapolated(self._populations, known):
                raise _Changed(board)
            self._history[known] = board
        return board
