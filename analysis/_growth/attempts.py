"""From a lag to a proof of steady growth: guess the lap and the corners, cut a later board up, and check."""

import math
from fractions import Fraction
from itertools import combinations, tee

from hashlife import Pattern
from hashlife._internal import Law, box_of_board, grown
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import Meter
from hashlife.analysis._budget.race import Search
from hashlife.analysis._growth import geometry
from hashlife.analysis._growth.cutting import GrownBoard, cut, has_line, lap_multiple
from hashlife.analysis._growth.form import Form, Piece, extrapolated, first_separated_lap
from hashlife.analysis._growth.geometry import Corner, Hull, length, minus, times
from hashlife.analysis._growth.guessing import corner_guesses

_MULTIPLES_OF_THE_LAG = (1, 2, 3, 4, 6, 8, 12)  # ships turn and blinkers flip at no change in population
_ROOMS = (1, 8, 64)  # how much later than it should need to be a board is cut, on each try


class Changed(Exception):
    """The population has left its polynomial, as when a far ship wrecks a gun."""

    def __init__(self, time: int) -> None:
        self.time = time


def try_lag(history: History, time: int, lag: int, degree: int, meter: Meter) -> Search[Form | None]:
    lag = math.lcm(lag, Law.of(history.start).beat)
    for lap in (multiple * lag for multiple in _MULTIPLES_OF_THE_LAG):
        meter.spend(costs.JUMP)
        yield meter.spent
        # Laps are counted from the start, since a stream's population may depend on the phase.
        first = time + degree * lap + -time % lap
        boards = [history.board_at(first + laps * lap, meter) for laps in range(3)]
        guesses, attempt = corner_guesses(boards, lap, meter), None
        attempts = (_Attempt(history, boards, lap, corners, degree, meter) for corners in guesses)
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
        self,
        history: History,
        boards: list[Pattern],
        lap: int,
        corners: list[Corner],
        degree: int,
        meter: Meter,
    ) -> None:
        self._lap, self._corners, self._degree, self._meter = lap, corners, degree, meter
        self._history, self._time = history, boards[0].generation - history.start.generation
        self._laps_seen = len(boards) - 1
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
        while True:
            known = min(laps, max(2 * self._laps_seen, 6))
            self._meter.spend(costs.JUMP)
            board = self._history.board_at(time := self._time + known * self._lap, self._meter)
            if board.population != extrapolated(self._populations, known):
                raise Changed(time)
            self._laps_seen = max(self._laps_seen, known)
            if known == laps:
                return board
