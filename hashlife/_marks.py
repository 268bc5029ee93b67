"""LifeHistory's marks: the states over 1 that a pattern's cells may be in. docs/formats.md lists them.

Marks never change what the live cells do, unless one touches a wall. So a pattern keeps the marks that were
last worked out, and the steps that it has taken since. Only the walls are always up to date.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache, reduce
from itertools import count, zip_longest
from typing import TYPE_CHECKING, Literal, TypeAlias

from hashlife._cells import enclosing, grown
from hashlife._engine import algebra
from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._grids import folded
from hashlife._hensel import NEIGHBOURS
from hashlife._orientations import box_of_tree, first_cell
from hashlife._rule import Rule, without_markings
from hashlife._support.hooks import CancelEvent
from hashlife._symmetries import cells_in_block
from hashlife._watching import Watch

if TYPE_CHECKING:
    from hashlife._pattern import Pattern

States: TypeAlias = tuple[Tree, ...]  # the cells in each state, with none for states 0 and 1
_Step: TypeAlias = Callable[[States, CancelEvent | None], States]


class State(IntEnum):
    LIVED = 2
    MARKED_ALIVE = 3
    MARKED_DEAD = 4
    NEVER_DIED = 5
    WALL = 6


HISTORY_STATES, SUPER_STATES = 7, 26
NO_STATES: States = (Tree(),) * HISTORY_STATES
RUNNING_DROPS = "running drops LifeSuper's states over 6"
_MOST_STEPS_PUT_OFF = 100  # each holds a board
_LONGEST_TRAIL = 10**12  # a gun's takes seconds to trace
_WIDEST_GRID_LAPPED = 10**6


class MarksLost(PatternError):
    """The marks cannot be worked out."""


class Marks:
    """A value, though it replaces its steps with their result once that is asked for."""

    __slots__ = ("_debt", "_work", "has_further_states", "walls")

    def __init__(self, known: States | str, walls: Tree | None = None) -> None:
        """A text in place of the states says why they are lost."""
        states = NO_STATES if isinstance(known, str) else known
        self.walls = states[State.WALL] if walls is None else walls
        self.has_further_states = any(states[HISTORY_STATES:])
        self._work: tuple[States | str, tuple[_Step, ...]] = known, ()
        self._debt = 0  # the steps put off, with those of other marks that they wait for

    def states(self, cancel: CancelEvent | None = None) -> States:
        if isinstance(known := self.worked_out(cancel), str):
            raise MarksLost(known)
        return known

    def worked_out(self, cancel: CancelEvent | None = None) -> States | str:
        known, steps = self._work
        if steps and not isinstance(known, str):
            try:
                known = reduce(lambda states, step: step(states, cancel), steps, known)
            except MarksLost as error:
                known = str(error)
            except MemoryError:
                known = "the marks cannot be worked out within the memory limit"
        self._work, self._debt = (known, ()), 0
        return known

    def moved(self, move: Callable[[Tree], Tree]) -> Marks:
        """After a shift, a turn or a crop."""
        return self._then(lambda states, _: tuple(each and move(each) for each in states), move(self.walls))

    def merged(self, operation: Literal["|", "-"], other: Marks, live: Tree) -> Marks:
        """With or without some others, state by state, on a board that now has these live cells."""

        def merge(states: States, cancel: CancelEvent | None) -> States:
            pairs = zip_longest(states, other.states(cancel), fillvalue=Tree())
            return fitted(tuple(algebra.combine(one, operation, two) for one, two in pairs), live)

        walls = algebra.combine(algebra.combine(self.walls, operation, other.walls), "-", live)
        merged = self._then(merge, walls, other._debt)
        return Marks(merged.worked_out(), walls) if other.has_further_states else merged  # so a run can warn

    def advanced(self, board: Pattern, later: Pattern) -> Marks:
        """After a run between two boards, which have no marks of their own. Runs in a row are one step."""
        known, steps = self._work
        if steps and isinstance(run := steps[-1], _Run) and run.ends_at(board):
            return _owing(known, (*steps[:-1], _Run(run.course, later)), self.walls, self._debt)
        return _owing(known, (*steps, _Run(_Course(board), later)), self.walls, self._debt + 1)

    def _then(self, step: _Step, walls: Tree, debt: int = 0) -> Marks:
        """Any other step is cheap, so it is put off only if a run comes before it."""
        (known, steps), debt = self._work, self._debt + debt
        later = _owing(known, (*steps, step), walls, debt + 1)
        return later if debt else Marks(later.worked_out(), walls)


def _owing(known: States | str, steps: tuple[_Step, ...], walls: Tree, debt: int) -> Marks:
    marks = Marks(NO_STATES, walls)
    marks._work, marks._debt = (known, steps), debt
    if debt > _MOST_STEPS_PUT_OFF:
        marks.worked_out()
    return marks


BLANK = Marks(NO_STATES)  # unlike having no marks, a run leaves a trail


class _Course:
    """All the runs from one board, with a few of their results, so that each need not start afresh."""

    def __init__(self, start: Pattern) -> None:
        self._start = start
        # The nth result takes the place of n's lowest bit, so older ones are kept ever more thinly.
        self._reached: dict[int, tuple[Pattern, States]] = {}
        self._numbers = count(1)

    def states_at(self, later: Pattern, at_the_start: States, cancel: CancelEvent | None) -> States:
        _check_length(self._start, later)
        passed = [each for each in self._reached.copy().values() if each[0].generation <= later.generation]
        board, states = max(passed, key=lambda each: each[0].generation, default=(self._start, at_the_start))
        states = _after(states, board, later, cancel)
        number = next(self._numbers)
        self._reached[number & -number] = later, states
        return states


@dataclass(frozen=True, slots=True)
class _Run:
    course: _Course
    later: Pattern

    def ends_at(self, board: Pattern) -> bool:
        return (board, board.generation) == (self.later, self.later.generation)

    def __call__(self, states: States, cancel: CancelEvent | None) -> States:
        return self.course.states_at(self.later, states, cancel)


def _check_length(start: Pattern, later: Pattern) -> None:
    """Refuses at once a trail that would take minutes or more."""
    room, grid = grown(box_of_tree(start._tree), _LONGEST_TRAIL), start.rule.grid
    if later and enclosing([room, box_of_tree(later._tree)]) != room:
        raise MarksLost("the marks cannot be worked out, as the trail is over 10^12 cells long")
    is_vast = grid and max(grid.width, grid.height) > _WIDEST_GRID_LAPPED
    if is_vast and later.generation - start.generation > _LONGEST_TRAIL:
        raise MarksLost("the marks cannot be worked out for over 10^12 generations on so large a grid")


def _after(states: States, board: Pattern, later: Pattern, cancel: CancelEvent | None) -> States:
    generations = later.generation - board.generation
    watch = Watch(board, states[State.NEVER_DIED], generations, cancel)
    died = union(*(cells for _, cells in watch.changes()))
    lived = union(states[State.LIVED], board.envelope(generations, cancel=cancel)._tree)
    marked = union(states[State.MARKED_ALIVE], states[State.MARKED_DEAD], died)
    return fitted((Tree(), Tree(), lived, Tree(), marked, watch.steady, states[State.WALL]), later._tree)


def fitted(states: States, live: Tree) -> States:
    """Gives each cell one state, odd if it lives: a wall if it may be, or else the highest that suits it."""
    wanted = list(states)
    wanted[State.MARKED_ALIVE] = wanted[State.MARKED_DEAD] = union(*states[State.MARKED_ALIVE : State.WALL])
    taken = Tree()
    for state in sorted(
        range(State.LIVED, len(states)), key=lambda state: (state == State.WALL, state), reverse=True
    ):
        if wanted[state]:
            suited = algebra.combine(wanted[state], "&" if state % 2 else "-", live)
            wanted[state], taken = algebra.combine(suited, "-", taken), union(taken, suited)
    return tuple(wanted)


def union(*trees: Tree) -> Tree:
    return reduce(
        lambda one, other: algebra.combine(one, "|", other) if one else other, filter(None, trees), Tree()
    )


def marks_from(cells: Mapping[int, Tree], live: Tree) -> Marks:
    """Checks the marks that a caller gives."""
    for state in cells:
        if not State.LIVED <= state < SUPER_STATES:
            raise PatternError(f"a mark's state is from 2 to 6, or to 25 in LifeSuper, not {state}")
    if clash := algebra.combine(cells.get(State.WALL, Tree()), "&", live):
        raise PatternError(f"a wall cannot be on a live cell, as at {first_cell(clash)}")
    states = SUPER_STATES if max(cells, default=0) >= HISTORY_STATES else HISTORY_STATES
    return Marks(fitted(tuple(cells.get(state, Tree()) for state in range(states)), live))


def check_within_grid(marks: Marks, rule: Rule) -> None:
    if rule.grid and not isinstance(states := marks.worked_out(), str):
        cells = union(*states)
        if algebra.crop(cells, *rule.grid.box) != cells:
            raise PatternError(f"marks lie outside the grid of {rule}")


def marks_named_by(rule: str | Rule | None) -> Marks | None:
    """Blank marks, if the rule's text ends as LifeHistory or LifeSuper does."""
    states = without_markings("".join(str(rule).split()))[1]
    return Marks((Tree(),) * states) if states > 2 else None


def marked_rule(rule: Rule, states: int = HISTORY_STATES) -> str:
    """The rule as a file with marks states it."""
    text, colon, grid = str(rule).partition(":")
    ending = "Super" if states == SUPER_STATES else "History"
    return f"{'Life' if text == 'B3/S23' else text}{ending}{colon}{grid}"


# Walls


def check_walls(board: Pattern, walls: Tree, generations: int, cancel: CancelEvent | None) -> None:
    """Raises an error unless the board runs for so long as it would with no walls."""
    beside = _beside(walls, board.rule)
    when, touching = board.generation, algebra.combine(beside, "&", board._tree)
    if not touching:
        watch = Watch(board, beside, generations - 1, cancel)
        for generation, cells in watch.changes():
            if generation <= watch.last:
                touching = union(cells, touching if generation == when else Tree())
                when = watch.last = generation
    if touching:
        raise PatternError(
            f"the live cell at {first_cell(touching)} touches a wall (state 6) in generation {when}, "
            f"and walls cannot be run from there: {how_to_drop(board.rule)}"
        )


def how_to_drop(rule: Rule) -> str:
    return f"--rule {rule} drops all the marks"


@lru_cache(maxsize=2)
def _beside(walls: Tree, rule: Rule) -> Tree:
    """As in Golly, a wall touches only the neighbours that the rule counts."""
    beside = union(*(algebra.shift(walls, *step) for step in cells_in_block(NEIGHBOURS[rule._neighbourhood])))
    beside = algebra.combine(folded(beside, rule.grid), "-", walls)
    return algebra.crop(beside, *rule.grid.box) if rule.grid else beside
