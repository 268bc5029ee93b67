"""The prover's commonest case: a small board that soon leaves parts of short period.

It gives the same Proof as the general prover, from the loops of soup_run.pyx, or gives up early.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from hashlife import Pattern, Rule
from hashlife._internal import CellList, Law, Tiles, box_of, depth_of, sectors_of
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import BASE_WORK, Limits, PastTheLimit
from hashlife.analysis._proof.cycles import short_cycle
from hashlife.analysis._proof.parts import Proof
from hashlife.analysis._proof.soup_run import CompiledCycle, SoupRun
from hashlife.analysis._proof.watch import Watch

_MOST_WORK = 1_000_000  # patches of the field
_MOST_CELLS, _DEEPEST_TREE = 10_000, 50
_MOST_SPLITS = 24
_TIME_TO_REACT = 32
_FURTHEST_MEETING = 8192  # generations after the split
_MOST_SHAPES_KEPT = 1 << 15
_Facts = TypeVar("_Facts")


class QuickProver(dict[CellList, CompiledCycle | None]):
    """For one rule. It remembers each shape's cycle."""

    def __init__(self, rule: Rule) -> None:
        self._law, self._circuit, self._alternates = Law(rule), Law(rule).circuit, Law(rule).beat > 1

    def __missing__(self, shape: CellList) -> CompiledCycle | None:
        if len(self) > _MOST_SHAPES_KEPT:
            self.clear()
        cycle = short_cycle(shape, self._law)
        return self.setdefault(shape, CompiledCycle(cycle)) if cycle else None

    def prove(self, board: Tiles, allowance: int = BASE_WORK) -> Proof | None:
        """The board's proof, or None if it needs the general prover."""
        return self.run(board, allowance, _proof_of)

    def run(self, board: Tiles, allowance: int, read: Callable[[SoupRun, int], _Facts]) -> _Facts | None:
        """What `read` takes from the finished run and the settle time, if the board is proved."""
        if self._alternates or not (cells := board.cells()):  # the field runs a single table
            return None
        try:
            run = _idle_runs.pop()
        except IndexError:
            run = SoupRun()
        try:
            fits = run.start(cells, box_of(cells), self._circuit, self)
            settles = _settle_time(run, min(_MOST_WORK, allowance // costs.FIELD_TILE)) if fits else None
            return None if settles is None else read(run, settles)
        finally:
            _idle_runs.append(run)


quick_prover = lru_cache(maxsize=64)(QuickProver)
_idle_runs: list[SoupRun] = []


def quick_proof(start: Pattern, limits: Limits, watch: Watch) -> Proof | None:
    if start.population > _MOST_CELLS or depth_of(start) > _DEEPEST_TREE or limits.is_set():
        return None
    proof = quick_prover(start.rule).prove(sectors_of(start)[0][2], limits.allowance(start.population))
    if proof and limits.limit is not None and start.generation + proof.settles > limits.limit:
        watch.look(limits.limit, start.advance(limits.limit - start.generation, cancel=limits).population)
        raise PastTheLimit
    return proof


def _proof_of(run: SoupRun, settles: int) -> Proof:
    return Proof(settles, max(settles, run.last_close + 1), run.parts(), run.now)


def _settle_time(run: SoupRun, most_work: int) -> int | None:
    earliest = 0
    for _ in range(_MOST_SPLITS):
        if not run.step_until_quiet(earliest, most_work):
            break
        if not (run.split() and run.merge_crowds() and run.find_encounters()):
            continue
        if (harm := run.first_harm(run.now)) is None:
            settles = run.start_of_a_match()
            return settles if settles is not None and run.first_harm(settles, run.now) is None else None
        if harm > run.now + _FURTHEST_MEETING:
            break
        earliest = harm + _TIME_TO_REACT
    return None
