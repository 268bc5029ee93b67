"""Parts as the plain data that pickles hold."""

from functools import cache, lru_cache
from typing import TypeAlias

from hashlife import Rule
from hashlife._internal import Cell, pack, unpack
from hashlife.analysis._proof.cycles import Cycle
from hashlife.analysis._proof.parts import Placed

_StoredCycle: TypeAlias = tuple[tuple[Cell, ...], Rule, int, int, int]  # with its period, dx and dy
_StoredPart: TypeAlias = tuple[_StoredCycle, int, int]
_MOST_CELLS_REMEMBERED = 400  # in all the phases


def stored_parts(parts: list[Placed]) -> list[_StoredPart]:
    stored = cache(lambda cycle: (tuple(unpack(cycle.shape)), cycle.rule, cycle.period, cycle.dx, cycle.dy))
    return [(stored(cycle), x, y) for cycle, x, y in parts]


def restored_parts(parts: list[_StoredPart]) -> list[Placed]:
    large = cache(_restored)
    return [
        Placed((_remembered if len(cycle[0]) * cycle[2] <= _MOST_CELLS_REMEMBERED else large)(cycle), x, y)
        for cycle, x, y in parts
    ]


def _restored(cycle: _StoredCycle) -> Cycle:
    return Cycle(pack(cycle[0]), *cycle[1:])


_remembered = lru_cache(maxsize=1 << 14)(_restored)  # results that come from workers share their census
