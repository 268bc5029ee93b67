"""Compiles a rule's table to the form that the kernel runs (see kernel_types.h)."""

from functools import cache, lru_cache
from typing import NamedTuple

from hashlife._engine.kernel import Circuit
from hashlife._hensel import NEIGHBOURS

_CONWAY, _TOTALISTIC, _HEXAGONAL, _DIAGRAM = range(4)
_FIRST_INPUT, _FIRST_GATE = 2, 11
CENTRE = 1 << 4
_Gates = list[tuple[int, int, int]]


class _Form(NamedTuple):
    kind: int
    terms: int
    corners: bool
    gates: _Gates
    output: int
    table: bytes


@lru_cache(maxsize=256)
def compiled(*tables: bytes) -> Circuit:
    """The circuit for one table, or for two that take turns."""
    return Circuit(*map(_form, tables))


def _form(table: bytes) -> _Form:
    for neighbourhood, neighbours in NEIGHBOURS.items():
        cases = [(bool(cells & CENTRE), (cells & neighbours).bit_count()) for cells in range(512)]
        fates = dict(zip(cases, table, strict=True))
        if bytes(map(fates.__getitem__, cases)) == table:
            is_life = {case for case, lives in fates.items() if lives} == {(False, 3), (True, 2), (True, 3)}
            kind = _HEXAGONAL if neighbourhood else _CONWAY if is_life else _TOTALISTIC
            return _Form(kind, _terms(fates), neighbourhood == "H", *_diagram(table), table)
    return _Form(_DIAGRAM, 0, False, *_diagram(table), table)


def _terms(fates: dict[tuple[bool, int], int]) -> int:
    terms = 0
    for pairs in range(5):
        born, stays, odd_born, odd_stays = (
            fates.get((alive, 2 * pairs + odd), 0) for odd in (0, 1) for alive in (False, True)
        )
        four = [born, born ^ stays, born ^ odd_born, born ^ stays ^ odd_born ^ odd_stays]
        terms |= sum(term << place for place, term in enumerate(four)) << 4 * pairs
    return terms


def _diagram(table: bytes) -> tuple[_Gates, int]:
    gates: dict[tuple[int, int, int], int] = {}

    @cache
    def plane_for(fates: bytes) -> int:
        if len(fates) == 1:
            return fates[0]
        half = len(fates) // 2
        clear, set_ = plane_for(fates[:half]), plane_for(fates[half:])
        chooser = _FIRST_INPUT + half.bit_length() - 1
        if clear == set_:
            return clear
        if (set_, clear) == (1, 0):
            return chooser
        return gates.setdefault((chooser, set_, clear), _FIRST_GATE + len(gates))

    output = plane_for(table)
    return list(gates), output
