"""The exact population of a pattern that grows steadily."""

from dataclasses import dataclass, field
from fractions import Fraction

from hashlife import Pattern, PatternError
from hashlife._support.hooks import CancelEvent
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
        return by_the_formula(self._form, generation)

    @property
    def _form(self) -> Form:
        pieces = tuple(Piece(*piece) for piece in self._pieces)
        return Form(self.generation, self.lap, self._lap_number, pieces)


def growth_of(start: Pattern, form: Form) -> Growth:
    pieces = tuple((cells, corners) for cells, corners in form.pieces)
    return Growth(form.degree, form.rate, form.generation, form.lap, start, form.lap_number, pieces)


def certificate_of(growth: Growth) -> Certificate:
    pieces = [as_runs(cells) | {"corners": list(map(list, corners))} for cells, corners in growth._pieces]
    form = {"lap": growth.lap, "lap_number": growth._lap_number, "pieces": pieces}
    return heading(2, growth._start, growth.generation, as_runs(growth._start)) | form


def by_the_formula(form: Form, generation: int, cancel: CancelEvent | None = None) -> int:
    """The polynomial of that generation's phase in the lap, which may also be taken before it holds."""
    laps, phase = divmod(generation - form.generation, form.lap)
    numbers = range(form.lap_number, form.lap_number + form.degree + 1)
    if not phase:
        return extrapolated([form.population(number) for number in numbers], laps)
    return extrapolated([form.board(n).advance(phase, cancel=cancel).population for n in numbers], laps)


def steady_from(start: Pattern, form: Form, period: int, cancel: CancelEvent) -> int:
    """An early generation by which growth is under way. Times are halved while the formula holds."""
    times = [period << doublings for doublings in range((form.generation - start.generation).bit_length())]
    steady = form.generation
    for time in reversed([0, *(time for time in times if start.generation + time < steady)]):
        if start.advance(time, cancel=cancel).population != by_the_formula(
            form, start.generation + time, cancel
        ):
            break
        steady = start.generation + time
    return steady
