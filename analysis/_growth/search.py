"""The search for a proof of steady growth: guess the lap and the corners, cut a later board up, and check."""

import math
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, tee

from hashlife import Pattern
from hashlife._internal import STRIDE, Law, advance_within, box_of_board, grown
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import Meter, OutOfBudget
from hashlife.analysis._budget.race import Search
from hashlife.analysis._growth import geometry
from hashlife.analysis._growth.cutting import GrownBoard, cut, has_line, lap_multiple
from hashlife.analysis._growth.form import Form, Piece, extrapolated, first_separated_lap
from hashlife.analysis._growth.geometry import Corner, Hull, length, minus, times
from hashlife.analysis._growth.guessing import corner_guesses, population_lag

_FIRST_COUNT = 128  # generations
_LONGEST_CHUNK = 1024
_FIRST_FAR_LOOK = 1 << 16
_TIME_TO_COUNT = 128
_MULTIPLES_OF_THE_LAG = (1, 2, 3, 4, 6, 8, 12)  # ships turn and blinkers flip at no change in population
_ROOMS = (1, 8, 64)  # how much later than it should need to be a board is cut, on each try
_MOST_CROWDING = 4  # the tile stepper minds an explosion less than hashlife does
_UNLIKELY = 32  # on a board that is dying down, work counts so many times in the race
_JUMP_TO_ALLOWANCE = 4


class _Changed(Exception):
    """The population has left its polynomial, as when a far ship wrecks a gun."""

    def __init__(self, board: Pattern) -> None:
        self.board = board


def search_for_growth(pattern: Pattern, meter: Meter) -> Search[Form]:
    """Counts the population in every generation, which shows a long lag soonest."""
    board = pattern
    while True:
        try:
            if form := (yield from _search_from(board, pattern.generation, math.inf, meter)):
                return form
        except _Changed as change:
            board = change.board


def look_far_for_growth(pattern: Pattern, meter: Meter) -> Search[Form]:
    """Counts only for a while after each long jump, which finds growth that is slow to become steady."""
    board, time, population = pattern, _FIRST_COUNT, pattern.population
    while True:
        generations = pattern.generation + time - board.generation
        explosion = costs.explosion_factor(population, board.population)
        cost = costs.activity(board, meter) * generations // STRIDE * explosion
        handicap = _handicap(pattern.population, population, board.population)
        yield (meter.spent + meter.foreseen(cost)) * handicap
        population = board.population
        board = meter.jump(board, generations, cost)
        meter.spend(costs.JUMP)
        if board.population > meter.limits.largest_board:
            raise OutOfBudget("size")
        if time >= _FIRST_FAR_LOOK:
            with suppress(_Changed):
                form = yield from _search_from(board, pattern.generation, time // _TIME_TO_COUNT, meter)
                if form:
                    return form
        time *= 2


def _handicap(first: int, earlier: int, population: int) -> int:
    return _UNLIKELY if population <= earlier and 4 * population < 3 * first else 1


def _search_from(board: Pattern, start: int, most_counts: float, meter: Meter) -> Search[Form | None]:
    """Counts populations, and now and then tries the lag that the latest suggest."""
    steppers = [Law.of(board).stepper(tiles) for *_, tiles in costs.flattened(board, meter)]
    populations, next_try = [board.population], _FIRST_COUNT
    if not steppers:
        raise OutOfBudget("effort")
    while len(populations) <= most_counts:
        work = sum(stepper.work for stepper in steppers)
        chunk = min(max(len(populations) // 8 // STRIDE, 1) * STRIDE, _LONGEST_CHUNK)
        curves = [stepper.count(chunk, meter.limits) for stepper in steppers]
        populations += map(sum, zip(*curves, strict=True))
        tiles = sum(stepper.work for stepper in steppers) - work
        halfway = populations[len(populations) // 2]
        crowding = min(costs.explosion_factor(halfway, populations[-1]), _MOST_CROWDING)
        meter.spend(costs.STEP * chunk + costs.COUNTED_TILE * crowding * tiles)
        meter.reach(board.generation + len(populations) - 1)
        yield meter.spent * _handicap(populations[0], halfway, populations[-1])
        if len(populations) > min(next_try, most_counts):
            next_try += next_try // 2
            if guess := population_lag(populations):
                later = board.advance(len(populations) - 1, cancel=meter.limits)
                if form := (yield from _try_lag(later, start, *guess, meter)):
                    return form
    return None


def _try_lag(board: Pattern, start: int, lag: int, degree: int, meter: Meter) -> Search[Form | None]:
    busy, lag = costs.activity(board, meter), math.lcm(lag, Law.of(board).beat)
    for lap in (multiple * lag for multiple in _MULTIPLES_OF_THE_LAG):
        meter.spend(costs.JUMP + busy * (degree + 3) * min(lap, 4 * lag) // STRIDE // 4)
        yield meter.spent
        # Laps are counted from the start, since a stream's population may depend on the phase.
        boards = [board.advance(degree * lap + (start - board.generation) % lap, cancel=meter.limits)]
        for _ in range(2):
            boards.append(boards[-1].advance(lap, cancel=meter.limits))
        guesses, attempt = corner_guesses(boards, lap, meter), None
        attempts = (_Attempt(boards, lap, corners, degree, busy, meter) for corners in guesses)
        for room, again in zip(_ROOMS, tee(attempts, len(_ROOMS)), strict=True):
            for attempt in again:
                if form := attempt.prove(room):
                    return form
                yield meter.spent
        if attempt:
            break
    return None


class _Attempt:
    """Tries to prove that three boards, whose corners are known, go on growing as they have begun."""

    def __init__(
        self, boards: list[Pattern], lap: int, corners: list[Corner], degree: int, busy: int, meter: Meter
    ) -> None:
        self._lap, self._corners, self._degree, self._busy, self._meter = lap, corners, degree, busy, meter
        self._history = History(boards[0])
        self._history.add(boards[-1])
        self._populations = [board.population for board in boards]
        # Ash does not change in a lap, so however far off it lies it cannot put the origin out.
        self._origin, self._side = box_of_board(boards[0] ^ boards[1]), max(box_of_board(boards[0])[2:])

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
        self._meter.spend(costs.PAIR_OF_LINES * len(lines) ** 2)
        multiple, corners, lines = geometry.cut_at_crossings(self._corners, lines)
        crossings = costs.PAIR_OF_LINES * len(lines) * (self._degree - 1)
        self._meter.spend(len(corners) ** 2 * (costs.PAIR_OF_CORNERS + crossings))
        triangles = []
        if self._degree == 2:
            far = self._far(multiple, Fraction(far.laps, multiple))
            tiling = geometry.triangulation(corners, lines)
            triangles = [each for each in tiling if far.view(far.box_at(each))]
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
        return self._side + 6 * self._longest(multiple)

    def _far(self, multiple: int, laps: Fraction) -> GrownBoard:
        board = self._board_after(math.ceil(laps) * multiple)
        return GrownBoard(board, math.ceil(laps), grown(self._origin, self._longest(multiple)), self._meter)

    def _board_after(self, laps: int) -> Pattern:
        """Jumps in stages, so that a wreck is noticed before much that follows it is computed."""
        meter, (time, board) = self._meter, self._history.latest(laps * self._lap)
        known = time // self._lap
        while known < laps:
            step = min(laps - known, max(known, 4))
            meter.spend(costs.JUMP + self._busy * min(step, 2) * self._lap // STRIDE // 4)
            # A regular board costs about the same at each doubling, but a wreck may cost without bound.
            most = _JUMP_TO_ALLOWANCE * (meter.allowance + meter.spent)
            later, _ = advance_within(board, step * self._lap, most, meter.limits)
            if later is None:
                raise OutOfBudget("effort")
            known, board = known + step, self._history.add(later)
            meter.reach(board.generation)
            if board.population != extrapolated(self._populations, known):
                raise _Changed(board)
        return board
