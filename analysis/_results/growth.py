"""The exact population of a pattern that grows steadily."""

import math
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any

from hashlife import Pattern, PatternError, Rule
from hashlife._internal import Cell, Frame, Law
from hashlife._support.caching import cached_property
from hashlife._support.numbers import least_period
from hashlife._support.pickling import PICKLE_VERSION, pickled_data, publish
from hashlife.analysis._budget.limits import UNLIMITED, Limits
from hashlife.analysis._growth.form import Form, Piece, extrapolated
from hashlife.analysis._growth.geometry import cross, minus
from hashlife.analysis._results.growth_code import gains_over
from hashlife.analysis._results.sources import Grower
from hashlife.analysis._results.storing import restored_form


@dataclass(frozen=True)
class Growth:
    """Proved growth. From `generation` on, the populations at intervals of `lap` are those of a polynomial.

    Its leading term is a rate times t ** `degree`. That rate can depend on the phase, and `rate` is its mean.
    """

    degree: int
    rate: Fraction
    rate_range: tuple[Fraction, Fraction]
    generation: int
    lap: int
    _start: Pattern = field(repr=False)
    _form: tuple[Any, ...] = field(repr=False, compare=False)  # as plain data, for the sake of pickles

    def population_at(self, generation: int) -> int:
        """The exact population in any generation, however late."""
        if generation < self._start.generation:
            raise PatternError(f"the pattern begins at generation {self._start.generation}")
        if generation < self.generation:
            return self._start.advance(generation - self._start.generation).population
        return self._formula.population_at(generation)

    @cached_property
    def _formula(self) -> "_Formula":
        return _Formula(restored_form(*self._form), UNLIMITED)

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return PICKLE_VERSION, {each.name: getattr(self, each.name) for each in fields(self)}

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        data = pickled_data(state)
        if state[0] == 2:  # which had the rate of one phase
            form = restored_form(data["generation"], data["lap"], data["_lap_number"], data["_pieces"])
            data = vars(growth_of(data["_start"], Grower(form, UNLIMITED), UNLIMITED))
        vars(self).update(data)


def growth_of(start: Pattern, grower: Grower, limits: Limits) -> Growth:
    form = grower.form
    gains, unit = _gains(grower, limits), math.factorial(form.degree) * form.lap**form.degree
    rates = Fraction(sum(gains), len(gains) * unit), (Fraction(min(gains), unit), Fraction(max(gains), unit))
    plain = *form[:3], tuple(map(tuple, form.pieces))
    return Growth(form.degree, *rates, form.generation, form.lap, start, plain)


def _gains(grower: Grower, limits: Limits) -> list[int]:
    """For each phase, the cells in one more copy of each line, or of each triangle if there are any."""
    form = grower.form
    if form.degree == 2:
        triangles = (piece for piece in form.pieces if len(piece.corners) == 3)
        curves = [_filling_populations(each, form.lap, limits) for each in triangles]
    elif any(contents.has_wick for contents in grower.lines.values()):
        return gains_over(grower.populations(limits, whatever_it_costs=True) or [], form.lap)[: form.lap]
    else:
        curves = [each.cycle.populations for contents in grower.lines.values() for each in contents.objects]
    phases = math.lcm(*map(len, curves))
    return list(map(sum, zip(*(curve * (phases // len(curve)) for curve in curves), strict=True)))


def _filling_populations(triangle: Piece, lap: int, limits: Limits) -> list[int]:
    """The population of one copy in each phase, from running the filling on the least torus that holds it."""
    one, other = (minus(corner, triangle.corners[0]) for corner in triangle.corners[1:])
    area, cells = abs(cross(one, other)), triangle.cells.cells()

    def place_in_a_copy(cell: Cell) -> Cell:
        return cross(cell, other) % area, cross(one, cell) % area

    def repeats_after(dx: int, dy: int) -> bool:
        limits.check()
        return all(place_in_a_copy((x + dx, y + dy)) in alive for x, y in cells)

    alive = set(map(place_in_a_copy, cells))
    width = least_period(area // math.gcd(one[1], other[1]), lambda dx: repeats_after(dx, 0))
    height = least_period(area // math.gcd(one[0], other[0]), lambda dy: repeats_after(0, dy))
    torus, fresh = set[Cell](), {(x % width, y % height) for x, y in cells}
    while fresh:
        limits.check()
        torus |= fresh
        fresh = {((x + dx) % width, (y + dy) % height) for x, y in fresh for dx, dy in (one, other)} - torus
    law = Law(Rule(f"{triangle.cells.rule}:T{width},{height}")).after(triangle.cells.generation)
    board = law.pattern((x - width // 2, y - height // 2) for x, y in torus)
    return [count * area // (width * height) for count in board.populations(lap - 1, cancel=limits)]


class _Formula:
    """A polynomial for each phase of the lap, which may also be taken before it holds."""

    def __init__(self, form: Form, limits: Limits) -> None:
        self._form, self._limits = form, limits
        self._lap_numbers = range(form.lap_number, form.lap_number + form.degree + 1)
        self._by_phase = {0: [form.population(number) for number in self._lap_numbers]}

    @cached_property
    def _boards(self) -> list[Pattern]:
        return [self._form.board(number) for number in self._lap_numbers]

    def population_at(self, generation: int) -> int:
        laps, phase = divmod(generation - self._form.generation, self._form.lap)
        if phase not in self._by_phase:
            later = (each.advance(phase, cancel=self._limits) for each in self._boards)
            self._by_phase[phase] = [each.population for each in later]
        return extrapolated(self._by_phase[phase], laps)


def steady_from(start: Pattern, form: Form, period: int, limits: Limits) -> int:
    """An early generation by which growth is under way. Times are halved while the formula holds."""
    frame = Frame.of(start)  # in which the engine remembers the proof's jumps
    start, formula, steady = frame.pattern(start), _Formula(form.in_frame(frame), limits), form.generation
    times = [period << doublings for doublings in range((form.generation - start.generation).bit_length())]
    for time in limits.watching(reversed([0, *(time for time in times if start.generation + time < steady)])):
        if start.advance(time, cancel=limits).population != formula.population_at(start.generation + time):
            break
        steady = start.generation + time
    return steady


publish("hashlife.analysis", Growth)
