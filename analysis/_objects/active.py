"""Names the small patterns that never repeat, but turn up so often that they have names."""

from functools import lru_cache
from itertools import starmap

from hashlife import Pattern, Rule
from hashlife._internal import Cell, CellList, Law, orientations_of, pack, shape_of, without_grid
from hashlife._support.numbers import counted

OLDEST = 20  # generations
SHAPES = {
    "Herschel": "o$obo$3o$2bo!",
    "B-heptomino": "ob2o$3o$bo!",
    "R-pentomino": "b2o$2o$bo!",
    "pi-heptomino": "3o$obo$obo!",
    "century": "2b2o$3o$bo!",
    "queen bee": "3bo$2bobo$bo3bo$2b3o$2o3b2o!",
    "T-tetromino": "3o$bo!",
    "row of seven": "7o!",
}


def active_object(shape: CellList, rule: Rule) -> tuple[str, int] | None:
    """The name and the least age of what a reacting group is, if it has a name."""
    return _by_shape(without_grid(rule)).get(shape)


def active_in_words(name: str, age: int) -> str:
    return f"{name}, {counted(age, 'generation')} old" if age else name


def phases_as_in_life(cells: list[Cell], rule: Rule, generations: int) -> list[CellList]:
    """The cells now and in each of so many generations, or none unless they run just as they do in Life."""
    runs = []
    for law in {Law(rule), Law(Rule())}:
        stepper = law.stepper_of(pack(cells))
        runs.append([stepper.board.cells()])
        for _ in range(generations):
            stepper.run(1)
            runs[-1].append(stepper.board.cells())
    return runs[0] if runs[0] == runs[-1] and Law(rule).beat == 1 else []


@lru_cache(maxsize=16)
def _by_shape(rule: Rule) -> dict[CellList, tuple[str, int]]:
    known = []
    for name, text in SHAPES.items():
        cells = Pattern.from_text(text).cells()
        for way in orientations_of(Rule()).values():
            phases = phases_as_in_life(list(starmap(way.vector, cells)), rule, OLDEST)
            known += [(age, name, shape_of(phase)[2]) for age, phase in enumerate(phases)]
    return {shape: (name, age) for age, name, shape in sorted(known, reverse=True)}
