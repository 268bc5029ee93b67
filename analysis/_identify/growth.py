"""The exact population of a pattern that grows steadily."""

from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any

from hashlife import Pattern, PatternError
from hashlife._support.caching import cached_property
from hashlife._support.hooks import CancelEvent
from hashlife._support.pickling import PICKLE_VERSION, pickled_data
from hashlife.analysis._growth.form import Form, Piece, extrapolated
from hashlife.analysis._growth.geometry import Hull
from hashlife.analysis._proof.certificate import Certificate, as_runs, heading


@dataclass(frozen=True)
class Growth:
    """Proved growth: the population at a late generation t is about `rate` × t ** `degree`.

    From `generation` on, the populations at intervals of `lap` are exactly those of a polynomial.
    """

    degree: int
    rate: Fraction
    generation: int
    lap: int
    # The form is held as plain data, so that pickles name nothing private.
    _start: Pattern = field(repr=False)
    _lap_number: int = field(repr=False)
    _pieces: tuple[tuple[Pattern, Hull], ...] = field(repr=False)

    def population_at(self, generation: int) -> int:
        """The exact population in any generation, however late."""
        if generation < self._start.generation:
            raise PatternError(f"the pattern begins at generation {self._start.generation}")
        if generation < self.generation:
            return self._start.advance(generation - self._start.generation).population
        return self._formula.population_at(generation)

    @cached_property
    def _formula(self) -> "_Formula":
        return _Formula(form_of(self))

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return PICKLE_VERSION, {each.name: getattr(self, each.name) for each in fields(self)}

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        vars(self).update(pickled_data(state))


def growth_of(start: Pattern, form: Form) -> Growth:
    pieces = tuple((cells, corners) for cells, corners in form.pieces)
    return Growth(form.degree, form.rate, form.generation, form.lap, start, form.lap_number, pieces)


def form_of(growth: Growth) -> Form:
    pieces = tuple(Piece(*piece) for piece in growth._pieces)
    return Form(growth.generation, growth.lap, growth._lap_number, pieces)


def certificate_of(growth: Growth) -> Certificate:
    pieces = [as_runs(cells) | {"corners": list(map(list, corners))} for cells, corners in growth._pieces]
    form = {"lap": growth.lap, "lap_number": growth._lap_number, "pieces": pieces}
    return heading(2, growth._start, growth.generation, as_runs(growth._start)) | form


class _Formula:
    """A polynomial for each phase of the lap, which may also be taken before it holds."""

    def __init__(self, form: Form, cancel: CancelEvent | None = None) -> None:
        self._form, self._cancel = form, cancel
        self._lap_numbers = range(form.lap_number, form.lap_number + form.degree + 1)
        self._by_phase = {0: [form.population(number) for number in self._lap_numbers]}

    @cached_property
    def _boards(self) -> list[Pattern]:
        return [self._form.board(number) for number in self._lap_numbers]

    def population_at(self, generation: int) -> int:
        laps, phase = divmod(generation - self._form.generation, self._form.lap)
        if phase not in self._by_phase:
            self._by_phase[phase] = [
                each.advance(phase, cancel=self._cancel).population for each in self._boards
            ]
        return extrapolated(self._by_phase[phase], laps)


def steady_from(start: Pattern, form: Form, period: int, cancel: CancelEvent | None) -> int:
    """An early generation by which growth is under way. Times are halved while the formula holds."""
    times = [period << doublings for doublings in range((form.generation - start.generation).bit_length())]
    steady, formula = form.generation, _Formula(form, cancel)
    for time in reversed([0, *(time for time in times if start.generation + time < steady)]):
        if start.advance(time, cancel=cancel).population != formula.population_at(start.generation + time):
            break
        steady = start.generation + time
    return steady
