"""The canonical apgcode of an object."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from hashlife._internal import CellList, box_of
from hashlife.analysis._census.strips import best_code
from hashlife.analysis._proof.cycles import Cycle

_LONGEST = 1280
MOST_CELLS_ENCODED = 5 * _LONGEST

_known: WeakKeyDictionary[Cycle, str] = WeakKeyDictionary()


def apgcode_of(cycle: Cycle) -> str:
    if (code := _known.get(cycle)) is None:
        code = _known[cycle] = apgcode(cycle.phases(), cycle.period, cycle.moves, cycle.populations[0])
    return code


def apgcode(phases: Iterable[CellList], period: int, moves: bool, population: int) -> str:
    kind = _kind(period, moves, population)
    if not population:
        return "xs0_0"
    best, longest = None, _LONGEST - len(f"x{kind}_")
    for cells in phases:
        code = best_code(cells, box_of(cells), longest)
        if code is not None and (best is None or (len(code), code) < (len(best), best)):
            best, longest = code, len(code)
    return oversized_apgcode(period, moves, population) if best is None else f"x{kind}_{best}"


def oversized_apgcode(period: int, moves: bool, population: int) -> str:
    return f"ov_{_kind(period, moves, population)}"


def _kind(period: int, moves: bool, population: int) -> str:
    return f"q{period}" if moves else f"p{period}" if period > 1 else f"s{population}"
