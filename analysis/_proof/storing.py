"""Parts as the plain data that pickles hold."""

from functools import cache
from typing import TypeAlias

from hashlife import Rule
from hashlife._internal import Cell, pack, unpack
from hashlife.analysis._proof.cycles import Cycle
from hashlife.analysis._proof.parts import Placed

_StoredCycle: TypeAlias = tuple[tuple[Cell, ...], Rule, int, int, int]  # with its period, dx and dy
_StoredPart: TypeAlias = tuple[_StoredCycle, int, int]


def stored_parts(parts: list[Placed]) -> list[_StoredPart]:
    stored = cache(lambda cycle: (tuple(unpack(cycle.shape)), cycle.rule, cycle.period, cycle.dx, cycle.dy))
    return [(stored(cycle), x, y) for cycle, x, y in parts]


def restored_parts(parts: list[_StoredPart]) -> list[Placed]:
    restored = cache(lambda cells, *motion: Cycle(pack(cells), *motion))
    return [Placed(restored(*cycle), x, y) for cycle, x, y in parts]
