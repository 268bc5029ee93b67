"""The canonical apgcode of an object: the least over its phases and the orientations that its rule allows."""

from collections.abc import Iterable
from itertools import islice
from weakref import WeakKeyDictionary

from hashlife import Rule
from hashlife._internal import CellList, Law, box_of, orientations_of
from hashlife.analysis._budget.limits import UNLIMITED, Limits
from hashlife.analysis._objects.strips import best_code
from hashlife.analysis._proof.cycles import Cycle
from hashlife.analysis._proof.motion import Motion

EMPTY = "xs0_0"
_LONGEST = 1280
MOST_CELLS_ENCODED = 5 * _LONGEST

_known: WeakKeyDictionary[Cycle, str] = WeakKeyDictionary()


def apgcode_of(cycle: Cycle, limits: Limits = UNLIMITED) -> str:
    if (code := _known.get(cycle)) is None:
        code = _known[cycle] = apgcode(cycle.phases(limits), cycle.motion, cycle.populations[0], cycle.law)
    return code


def apgcode(phases: Iterable[CellList], motion: Motion, population: int, law: Law) -> str:
    """`law` is that of the first phase. Catagolue leaves out the odd phases of an alternating background."""
    return least_code(islice(phases, law.parity, None, law.beat), _kind(motion, population), law.rule)


def least_code(phases: Iterable[CellList], kind: str, rule: Rule) -> str:
    best, longest = None, _LONGEST - len(f"x{kind}_")
    for cells in phases:
        code = best_code(cells, box_of(cells), orientations_of(rule).values(), longest)
        if code is not None and (best is None or (len(code), code) < (len(best), best)):
            best, longest = code, len(code)
    return f"ov_{kind}" if best is None else f"x{kind}_{best}"


def oversized_apgcode(motion: Motion, population: int) -> str:
    return f"ov_{_kind(motion, population)}"


def _kind(motion: Motion, population: int) -> str:
    period = motion.period
    return f"q{period}" if motion.moves else f"p{period}" if period > 1 else f"s{population}"
