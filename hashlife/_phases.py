"""The phases in which `find` looks for a target. These are only guesses at what it is, and prove nothing."""

from collections.abc import Iterator

from hashlife._cells import grown, population_of
from hashlife._components import components_of
from hashlife._engine import algebra, jump
from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._orientations import at_origin, box_of_tree
from hashlife._rule import Rule
from hashlife._stepping import advance_counting, circuit_for

LONGEST_PERIOD = 4096
_MOST_CELLS_IN_ALL_PHASES = 20_000_000
_TIME_TO_FADE = 8  # for sparks that a gun's drawing has, and the running gun has not
_GAINS_COMPARED = 32


def first_phases(target: Tree, rule: Rule, start: int, count: int) -> Iterator[Tree]:
    """The target and what follows it, unless it dies first."""
    cells = 0
    for generation in range(start, start + count):
        if (cells := cells + population_of(target)) > 2 * _MOST_CELLS_IN_ALL_PHASES:
            raise PatternError("the pattern to find has over 4×10^7 cells in all its ages, so give fewer")
        yield target
        if not (target := _advanced(target, rule, generation, 1)):
            return


def period_of(target: Tree, rule: Rule, start: int) -> int | None:
    population, shape = population_of(target), at_origin(target)
    seen = set()
    for time, count in enumerate(_populations(target, rule, start), 1):
        if count == population and not (rule._alternates and time % 2):
            if (now := at_origin(_advanced(target, rule, start, time))) == shape:
                return time
            if now in seen:  # it has become something else that repeats
                return None
            seen.add(now)
    return None


def gun_phases(target: Tree, rule: Rule, start: int) -> list[Tree]:
    """Each phase without the ships that have left, which a board may have used. Only a gun has any."""
    gun, start = _advanced(target, rule, start, _TIME_TO_FADE), start + _TIME_TO_FADE
    counts = [population_of(gun)]
    for count in _populations(gun, rule, start) if gun else ():
        counts.append(count)
        if (period := len(counts) - _GAINS_COMPARED) < 1 or (rule._alternates and period % 2):
            continue
        gains = [later - earlier for earlier, later in zip(counts, counts[period:], strict=False)]
        # What a gun gains in a period is its ships, whose population repeats.
        could_be = min(gains) > 0 and any(
            gains[lag:] == gains[:-lag] for lag in range(1, len(gains) // 2 + 1)
        )
        if could_be and (bodies := _bodies(gun, rule, start, period)):
            return [bodies[(phase - _TIME_TO_FADE) % period] for phase in range(period)]
    return []


def _bodies(gun: Tree, rule: Rule, start: int, period: int) -> list[Tree]:
    """If a period only adds ships, it follows each back to where it was made, and takes it out."""
    later = _advanced(gun, rule, start, period)
    if algebra.combine(gun, "-", later):
        return []
    bodies = list(first_phases(gun, rule, start, period))
    for ship in components_of(algebra.combine(later, "-", gun), None, 3):
        lap = period_of(ship, rule, start) or 0
        (x, y, _, _), (far_x, far_y, _, _) = map(box_of_tree, (ship, _advanced(ship, rule, start, lap)))
        if (x, y) == (far_x, far_y):
            return []
        phases, time = list(first_phases(ship, rule, start, lap)), -1
        while True:
            cells = algebra.shift(phases[time % lap], time // lap * (far_x - x), time // lap * (far_y - y))
            if algebra.crop(bodies[time % period], *grown(box_of_tree(cells), 1)) != cells:
                break
            bodies[time % period], time = algebra.combine(bodies[time % period], "-", cells), time - 1
    return bodies if all(bodies) else []


def _populations(target: Tree, rule: Rule, start: int) -> Iterator[int]:
    """After each generation, for as long as a period is looked for and the target does not explode."""
    population, done = population_of(target), 0
    while done < min(LONGEST_PERIOD, _MOST_CELLS_IN_ALL_PHASES // population):
        counts, target = advance_counting(target, rule, start + done, max(done, 4), None)
        yield from counts
        if counts[-1] > 20 * population + 1000:
            return
        done += len(counts)


def _advanced(tree: Tree, rule: Rule, start: int, generations: int) -> Tree:
    return jump.advance(tree, circuit_for(rule, start), generations)
