"""Chooses the boards that a picture shows: one, a range, or a loop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import lcm

from hashlife import Pattern, PatternError
from hashlife._internal import Box, enclosing, grown, has_walls, is_marked
from hashlife._support.hooks import Progress
from hashlife.analysis import identify
from hashlife.viewer._pictures.checks import LONGEST_SIDE
from hashlife.viewer._pictures.region import EFFORT, MOST_CELLS_ANALYSED, bounds_of, box_to_show
from hashlife.viewer._pictures.words import brief
from hashlife.viewer._scene.marks import Key, Layers
from hashlife.viewer._scene.snapshot import GHOST_GENERATIONS, Snapshot, snapshot_at

MOST_FRAMES = 1000
MOST_PANELS = 64
_USUAL_FRAMES = 300
_USUAL_PANELS = 12
UNREPEATING_STEPS = 120
_SLOWEST_SHIP = 256  # generations a cell


@dataclass(frozen=True, slots=True)
class Loop:
    """How an animation repeats. The camera moves by `displacement` in each `period`."""

    description: str
    period: int
    displacement: tuple[int, int] = (0, 0)
    growing: bool = False


@dataclass(frozen=True, slots=True)
class Series:
    """The boards to draw, the box of cells to show, and checkpoints for replaying each board's past."""

    boards: list[Pattern]
    checkpoints: list[Pattern]
    box: Box
    loop: Loop | None = None
    envelope: Pattern | None = None  # up to the first board

    @property
    def legend(self) -> list[Key]:
        """The same for every board, since a run adds no kind of mark."""
        marks = Layers.of(self.boards[0])
        return marks.legend if marks else []

    def envelopes(self) -> Iterator[Pattern | None]:
        envelope, last = self.envelope, self.boards[0]
        for board in self.boards:
            if envelope is not None:
                envelope, last = envelope | last.envelope(board.generation - last.generation), board
            yield envelope

    def snapshots(self, depth: int) -> Iterator[Snapshot]:
        recent: Sequence[Pattern] = ()
        for board in self.boards:
            yield (snapshot := snapshot_at(board.generation, [*self.checkpoints, *recent], depth))
            recent = snapshot.recent


def advance_to(checkpoints: list[Pattern], generation: int, progress: Progress | None = None) -> Pattern:
    """Runs the last checkpoint on to a generation, and adds the result to the checkpoints."""
    board = checkpoints[-1]
    if board.rule.grid and generation - board.generation > GHOST_GENERATIONS:
        # Nothing is memoised on a grid, so a replay is cheap only from close by.
        board = board.advance(generation - GHOST_GENERATIONS - board.generation, progress=progress)
        checkpoints.append(board)
        progress = None
    checkpoints.append(board.advance(generation - board.generation, progress=progress))
    return checkpoints[-1]


def generations_between(first: int, last: int, step: int | None, *, animated: bool) -> Sequence[int]:
    most = MOST_FRAMES if animated else MOST_PANELS
    if last < first:
        raise PatternError(f"the range ends at generation {last:,}, before it starts at {first:,}")
    if step is None and not animated:
        return [*range(first, last, _panel_step(last - first)), last]
    if step is None:
        step = _frame_step(last - first)
    if (last - first) // step >= most:
        raise PatternError(
            f"too many {'frames' if animated else 'panels'}: the limit is {most:,}, "
            f"so the step must be at least {(last - first) // most + 1:,}"
        )
    return range(first, last + 1, step)


def _panel_step(span: int) -> int:
    """A step that divides the span into a full sheet, or else a round one, with a shorter last."""
    if span < _USUAL_PANELS:
        return 1
    even = (span // count for count in (_USUAL_PANELS - 1, 8, 7, 5) if span % count == 0)
    least = -(-span // (_USUAL_PANELS - 1))
    unit: int = 10 ** max(0, len(str(least)) - 2)
    rounded = (step for size in (10 * unit, 5 * unit, unit) if (step := -(-least // size) * size) * 10 < span)
    return next(chain(even, rounded), least)


def _frame_step(span: int) -> int:
    """A step that lands on the last generation, if any gives a fair number of frames."""
    usual = _USUAL_FRAMES
    if span <= usual:
        return 1
    counts = [*range(usual - 1, usual // 3, -1), *range(usual, 2 * usual)]
    return next((span // count for count in counts if span % count == 0), -(-span // (usual - 1)))


def over_range(
    checkpoints: list[Pattern], generations: Sequence[int], region: Box | str, progress: Progress
) -> Series:
    boards: list[Pattern] = []
    for generation in generations:
        boards.append(advance_to(checkpoints, generation))
        progress(len(boards) / len(generations))
    return Series(boards, checkpoints, box_to_show(boards, region))


def animation(checkpoints: list[Pattern], step: int | None, region: Box | str, progress: Progress) -> Series:
    """A loop if the last checkpoint repeats from now on, or else its next few generations."""
    board = checkpoints[-1]
    if loop := _loop_of(board):
        return (_gun_loop if loop.growing else _plain_loop)(board, loop, step, region, progress)
    generations = [board.generation + index * (step or 1) for index in range(UNREPEATING_STEPS + 1)]
    return over_range(checkpoints, generations, region, progress)


def _gun_loop(gun: Pattern, loop: Loop, step: int | None, region: Box | str, progress: Progress) -> Series:
    """A loop that starts so late that the first ships are out of sight, and all that is in view repeats."""
    box = box_to_show([gun.advance(2 * loop.period)], "all") if isinstance(region, str) else region
    reach = max(LONGEST_SIDE, *enclosing([box, bounds_of([gun])])[2:])
    first = gun.generation + loop.period * (_SLOWEST_SHIP * reach // loop.period + 1)
    return replace(over_range([gun], _loop_generations(first, loop.period, step), box, progress), loop=loop)


def _plain_loop(
    start: Pattern, loop: Loop, step: int | None, region: Box | str, progress: Progress
) -> Series:
    """A loop that starts some periods in, so that its first frame has colours and ghosts like any other."""
    periods, (dx, dy) = -(-GHOST_GENERATIONS // loop.period), loop.displacement
    generations = _loop_generations(start.generation + periods * loop.period, loop.period, step)
    behind = start.shift(-periods * dx, -periods * dy)
    series = over_range([behind], generations, "all" if isinstance(region, str) else region, progress)
    if not isinstance(region, str) or not (dx or dy):
        return replace(series, loop=loop)
    followed = []
    for board in series.boards:
        (x, y, width, height), elapsed = bounds_of([board]), board.generation - generations[0]
        followed.append((x - elapsed * dx // loop.period, y - elapsed * dy // loop.period, width, height))
    return replace(series, box=grown(enclosing(followed), 1), loop=loop)


def _loop_of(board: Pattern) -> Loop | None:
    if not board:
        return Loop("empty", 1)
    if board.population > MOST_CELLS_ANALYSED or has_walls(board):
        return None
    found = identify(board, effort=EFFORT)
    if found.kind is None or found.period is None or found.generation is None:
        return None
    if found.growth and found.kind != "gun":  # whatever moves as it grows leaves the picture
        return None
    if found.generation - board.generation > (found.period if found.kind == "gun" else 0):
        return None
    if is_marked(board) and any(found.displacement or ()):  # its marks stay behind
        return None
    description = found.kind if found.kind == "still life" else f"period {brief(found.period)} {found.kind}"
    if found.kind == "gun":
        return Loop(description, found.period, growing=True)
    return Loop(description, found.period, found.displacement or (0, 0))


def _loop_generations(first: int, period: int, step: int | None) -> Sequence[int]:
    """Generations spread over whole periods, without the one that would repeat the first."""
    if step is not None:
        return generations_between(first, first + lcm(period, step) - step, step, animated=True)
    if period <= _USUAL_FRAMES:
        return range(first, first + period)
    even = (count for count in range(_USUAL_FRAMES, _USUAL_FRAMES // 3, -1) if period % count == 0)
    frames = next(even, _USUAL_FRAMES)
    return [first + index * period // frames for index in range(frames)]
