"""Chooses the boards that a picture shows: one, a range, or a loop."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import lcm

from hashlife import Pattern, PatternError
from hashlife._internal import Box, grown
from hashlife._support.hooks import Progress
from hashlife.analysis import identify
from hashlife.viewer._palette import GHOST_GENERATIONS
from hashlife.viewer._pictures.checks import LONGEST_SIDE
from hashlife.viewer._pictures.framing import enclosing
from hashlife.viewer._pictures.subject import EFFORT, EMPTY_BOX, MOST_CELLS_ANALYSED, subject_of
from hashlife.viewer._pictures.words import brief

MOST_FRAMES = 1000
MOST_PANELS = 64
_USUAL_FRAMES = 300
_USUAL_PANELS = 12
_UNREPEATING_STEPS = 120
_SLOWEST_SHIP = 256  # generations a cell


@dataclass(frozen=True, slots=True)
class Moment:
    """A board, and one no later that its recent past can be replayed from."""

    board: Pattern
    earlier: Pattern

    def after(self, generations: int, progress: Progress | None = None) -> "Moment":
        earlier = self.board if generations >= GHOST_GENERATIONS else self.earlier
        if self.board.rule.grid and generations > GHOST_GENERATIONS:  # no memo makes a replay cheap there
            earlier = self.board.advance(generations - GHOST_GENERATIONS, progress=progress)
            return Moment(earlier.advance(GHOST_GENERATIONS), earlier)
        return Moment(self.board.advance(generations, progress=progress), earlier)

    def past(self, depth: int) -> list[Pattern]:
        """Up to `depth` boards before this one, the latest first."""
        known = self.board.generation - self.earlier.generation
        boards: list[Pattern] = []
        for _ in range(min(depth, known)):
            boards.append(boards[-1].advance() if boards else self.earlier.advance(max(0, known - depth)))
        return boards[::-1]


@dataclass(frozen=True, slots=True)
class Loop:
    """What lets the last frame lead into the first. The camera moves by `displacement` each `period`."""

    description: str
    period: int
    displacement: tuple[int, int] = (0, 0)
    growing: bool = False


@dataclass(frozen=True, slots=True)
class Story:
    moments: Sequence[Moment]
    subject: Box
    loop: Loop | None = None


def generations_between(first: int, last: int, step: int | None, *, animated: bool) -> range:
    usual, most = (_USUAL_FRAMES, MOST_FRAMES) if animated else (_USUAL_PANELS, MOST_PANELS)
    if last < first:
        raise PatternError(f"the range ends at generation {last:,}, before it starts at {first:,}")
    if step is None:
        step = _default_step(last - first, usual, most)
    if (last - first) // step >= most:
        raise PatternError(
            f"too many {'frames' if animated else 'panels'}: the limit is {most:,}, "
            f"so the step must be at least {(last - first) // most + 1:,}"
        )
    return range(first, last + 1, step)


def _default_step(span: int, usual: int, most: int) -> int:
    """One that lands on the last generation, if any gives a fair number of frames."""
    if span <= usual:
        return 1
    counts = [*range(usual - 1, usual // 3, -1), *range(usual, min(2 * usual, most))]
    return next((span // count for count in counts if span % count == 0), -(-span // (usual - 1)))


def over_range(start: Moment, generations: Iterable[int], region: Box | str, progress: Progress) -> Story:
    moments = _moments(start, generations, progress)
    return Story(moments, subject_of([moment.board for moment in moments], region))


def animation(start: Moment, step: int | None, region: Box | str, progress: Progress) -> Story:
    """A loop if the board repeats from now on, or else its next few generations."""
    board, first = start.board, start.board.generation
    loop = _loop_of(board)
    if loop is None:
        generations = (first + index * (step or 1) for index in range(_UNREPEATING_STEPS + 1))
        return over_range(start, generations, region, progress)
    return (_firing if loop.growing else _repeating)(board, loop, step, region, progress)


def _firing(gun: Pattern, loop: Loop, step: int | None, region: Box | str, progress: Progress) -> Story:
    """Starts so late that the first ships are out of sight, and all that is in view repeats."""
    subject = subject_of([gun.advance(2 * loop.period)], "all") if isinstance(region, str) else region
    reach = max(LONGEST_SIDE, *(enclosing([subject, gun.bounding_box]) or subject)[2:])
    first = gun.generation + loop.period * (_SLOWEST_SHIP * reach // loop.period + 1)
    return Story(_moments(Moment(gun, gun), _lap(first, loop.period, step), progress), subject, loop)


def _repeating(board: Pattern, loop: Loop, step: int | None, region: Box | str, progress: Progress) -> Story:
    """Whole periods go by unseen, so that the first frame has its colours and ghosts like any other."""
    laps, (dx, dy) = -(-GHOST_GENERATIONS // loop.period), loop.displacement
    generations = _lap(board.generation + laps * loop.period, loop.period, step)
    behind = board.shift(-laps * dx, -laps * dy)
    moments = _moments(Moment(behind, behind), generations, progress)
    if not isinstance(region, str):
        return Story(moments, region, loop)
    if not (dx or dy):
        return Story(moments, subject_of([moment.board for moment in moments], "all"), loop)
    followed = []
    for moment in moments:
        x, y, width, height = moment.board.bounding_box or EMPTY_BOX
        elapsed = moment.board.generation - generations[0]
        x, y = x - elapsed * dx // loop.period, y - elapsed * dy // loop.period
        followed.append(grown((x, y, width, height), 1))
    return Story(moments, enclosing(followed) or EMPTY_BOX, loop)


def _loop_of(board: Pattern) -> Loop | None:
    if not board:
        return Loop("empty", 1)
    if board.population > MOST_CELLS_ANALYSED:
        return None
    found = identify(board, effort=EFFORT)
    if found.kind is None or found.period is None or found.generation is None:
        return None
    if found.generation - board.generation > (found.period if found.kind == "gun" else 0):
        return None
    description = found.kind if found.kind == "still life" else f"period {brief(found.period)} {found.kind}"
    if found.kind == "gun":
        return Loop(description, found.period, growing=True)
    return Loop(description, found.period, found.displacement or (0, 0))


def _lap(first: int, period: int, step: int | None) -> Sequence[int]:
    """Generations spread over whole periods, without the one that would repeat the first."""
    if step is not None:
        return generations_between(first, first + lcm(period, step) - step, step, animated=True)
    if period <= _USUAL_FRAMES:
        return range(first, first + period)
    even = (count for count in range(_USUAL_FRAMES, _USUAL_FRAMES // 3, -1) if period % count == 0)
    frames = next(even, _USUAL_FRAMES)
    return [first + index * period // frames for index in range(frames)]


def _moments(moment: Moment, generations: Iterable[int], progress: Progress) -> list[Moment]:
    wanted, moments = list(generations), []
    for generation in wanted:
        moment = moment.after(generation - moment.board.generation)
        moments.append(moment)
        progress(len(moments) / len(wanted))
    return moments
