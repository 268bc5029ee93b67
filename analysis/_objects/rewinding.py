"""`rewind`: runs ships and ash backwards."""

import operator
from functools import reduce
from itertools import compress

from hashlife import Pattern, PatternError
from hashlife._internal import Law, folded, for_proving, unrolled
from hashlife._support.hooks import CancelEvent
from hashlife._support.numbers import counted
from hashlife._support.text import listed, shortened
from hashlife.analysis._budget.limits import Limits, Meter
from hashlife.analysis._objects.listing import Object, described, objects
from hashlife.analysis._objects.survey import Survey, survey
from hashlife.analysis._proof.encounters import Encounters
from hashlife.analysis._proof.parts import Placed, board_at
from hashlife.analysis._proof.splitting import Splitter

_FIRST_CHECK = 64  # generations, in which neighbours that move alike soon show any harm
_LONGEST_JOINT_PERIOD = 4096
_FOR_EVER = 1 << 8192  # far longer than any two ships on the largest board take to pass
_MOST_NAMED = 4


def rewind(pattern: Pattern, generations: int, *, cancel: CancelEvent | None = None) -> Pattern:
    """The board that many generations ago, if each object has been repeating alone since then.

    Advancing the result gives the pattern. Otherwise `PatternError` says what is in the way.
    """
    pattern = for_proving(pattern)
    if (generations := operator.index(generations)) < 0:
        raise PatternError(f"cannot rewind by a negative number of generations: {generations}")
    if not generations:
        return pattern
    limits, grid, found, parts = Limits(cancel=cancel), pattern.rule.grid, list[Object](), list[Placed]()
    if grid:
        found = objects(pattern, cancel=cancel)
        _refuse_reacting([each for each in found if each.period is None])
    else:
        parts, reacting = survey(pattern, limits)
        _refuse_reacting(list(described(pattern, Survey([], reacting), limits)))
    meeting = _last_meeting(parts, generations, limits)

    def earlier(time: int) -> Pattern:
        then = pattern.replace(generation=max(pattern.generation - time, Law.of(pattern).after(-time).parity))
        return reduce(operator.or_, (_earlier(each, time) for each in found), board_at(parts, -time, then))

    def leads_here(time: int) -> bool:
        board = earlier(time)
        return (not grid or board == board.crop(*grid.box)) and board.advance(time, cancel=cancel) == pattern

    good = 0
    for bad in sorted({min(_FIRST_CHECK, generations), meeting or generations, generations}):
        if not leads_here(bad):
            break
        good = bad
    else:
        return earlier(generations)
    while bad - good > 1:
        middle = bad - 1 if bad == meeting else (good + bad) // 2
        good, bad = (middle, bad) if leads_here(middle) else (good, middle)
    found = found or list(described(pattern, Survey(parts, []), limits))
    raise PatternError(f"it rewinds by only {counted(good, 'generation')}: {_obstacle(pattern, found, bad)}")


def obstacle_in_the_past(pattern: Pattern, limits: Limits) -> str | None:
    """Why a pattern on the plane cannot be rewound for ever, or None if it can."""
    parts, reacting = survey(pattern, limits)
    # Parts that move alike are merged if they ever come close, and then can never harm each other.
    merged = None if reacting else Splitter(Law.of(pattern), Meter(limits)).merged(parts)
    meeting = _LONGEST_JOINT_PERIOD if merged is None else _last_meeting(merged, _FOR_EVER, limits)
    if meeting is None:
        return None
    try:
        rewind(pattern, meeting, cancel=limits)
    except PatternError as error:
        return str(error)
    return "its objects would disturb each other"


def _last_meeting(parts: list[Placed], longest: int, limits: Limits) -> int | None:
    """How long ago parts of different velocities would last have harmed each other, if not too long."""
    harm = Encounters(parts, -longest, Meter(limits)).behind().harm
    return None if harm is None else -harm


def _refuse_reacting(reacting: list[Object]) -> None:
    if reacting:
        first = min(reacting, key=lambda each: each.position[::-1])
        elsewhere = f", as are cells in {counted(len(reacting) - 1, 'more place')}" * (len(reacting) > 1)
        group = f"the group of {counted(first.pattern.population, 'cell')} at {first.position}"
        raise PatternError(f"only ships and ash can be rewound, and {group} is still reacting{elsewhere}")


def _earlier(each: Object, time: int) -> Pattern:
    """Where an object was, which may be outside a bounded plane."""
    assert each.period and each.displacement
    laps, phase = divmod(-time, each.period)
    cells = each.pattern.advance(phase)
    moved = unrolled(cells, 0).shift(*(laps * step for step in each.displacement))
    return folded(moved, cells)


def _obstacle(board: Pattern, found: list[Object], time: int) -> str:
    """Names the objects that do not come through the step from that many generations ago."""
    grid, then = board.rule.grid, [_earlier(each, time) for each in found]
    for each, cells in zip(found, then, strict=True):
        if grid and cells != cells.crop(*grid.box):
            return f"before that, {_called(each)} would be outside the grid"
    expected = reduce(operator.or_, (_earlier(each, time - 1) for each in found))
    x, y = (reduce(operator.or_, then).advance(1) ^ expected).cells()[0]
    touching = (unrolled(cells, 1).crop(x - 1, y - 1, 3, 3) for cells in then)
    near = sorted(compress(found, touching), key=lambda each: each.speed is None)
    names = [*map(_called, near[:_MOST_NAMED]), *["others"] * (len(near) > _MOST_NAMED)]
    return f"before that, {listed(names)} would meet{' the edge' * (len(near) == 1)} at ({x}, {y})"


def _called(each: Object) -> str:
    return f"the {each.name or shortened(each.apgcode or 'object')} at {each.position}"
