"""The prover's commonest case: a small board that soon leaves parts of short period.

It gives the same Proof as the general prover, from the loops of soup_run.pyx, or gives up early.
"""

from functools import lru_cache

from hashlife import Pattern, Rule
from hashlife._internal import CellList, Tiles, stepper_for
from hashlife.analysis._proof.budget import BASE_WORK, Budget, OutOfBudget
from hashlife.analysis._proof.cycles import Cycle, short_cycle
from hashlife.analysis._proof.parts import Placed, Proof
from hashlife.analysis._proof.soup_run import CompiledCycle, SoupRun
from hashlife.analysis._proof.splitting import Splitter

_MOST_WORK = 200_000
_MOST_CELLS = 10_000
_FURTHEST_MEETING = 8192  # generations after the split
_MOST_SHAPES_KEPT = 1 << 14


class _CompiledCycles(dict[CellList, CompiledCycle | None]):
    def __init__(self, rule: Rule) -> None:
        self.rule = rule

    def __missing__(self, shape: CellList) -> CompiledCycle | None:
        if len(self) > _MOST_SHAPES_KEPT:
            self.clear()
        cycle = short_cycle(shape, self.rule)
        return self.setdefault(shape, CompiledCycle(cycle)) if cycle else None


_cycles_under = lru_cache(maxsize=64)(_CompiledCycles)


def prove_quickly(board: Tiles, rule: Rule, effort: float | None = None) -> Proof | None:
    """The board's proof, or None if it needs the general prover. The board is used up."""
    run, earliest = SoupRun(stepper_for(board, rule), _cycles_under(rule)), 0
    most_work = min(_MOST_WORK, int(BASE_WORK * (effort or 1)))
    while (time := run.step_until_quiet(earliest, most_work, _MOST_CELLS)) is not None:
        earliest = time + 1
        if run.split() and _merge_crowded_parts(run):
            settles = run.first_lasting_match(_FURTHEST_MEETING)
            if settles is None:
                return None
            if settles <= time:
                return Proof(settles, run.separated_from(settles), run.parts(), time)
            earliest = settles  # the parts come to harm
    return None


def _merge_crowded_parts(run: SoupRun) -> bool:
    while crowded := run.crowded_parts():
        _, left, top = crowded[0]
        merged = _merged(tuple([(cycle, x - left, y - top) for cycle, x, y in crowded]))
        if merged is None or len(merged) == len(crowded):
            return merged is not None
        if not run.replace_crowded([(left + x, top + y, cycle.shape) for cycle, x, y in merged]):
            return False
    return True


@lru_cache(maxsize=1 << 12)
def _merged(parts: tuple[tuple[Cycle, int, int], ...]) -> list[Placed] | None:
    try:
        return Splitter(parts[0][0].rule, Budget(Pattern())).merged([Placed(*part) for part in parts])
    except OutOfBudget:
        return None
