"""Compiles a rule's table to the form that the kernel runs (see kernel_types.h)."""

from functools import lru_cache
from typing import NamedTuple

from hashlife._engine.kernel import Circuit

_CONWAY, _TOTALISTIC, _DIAGRAM = range(3)
_FIRST_INPUT, _FIRST_GATE = 2, 11
CENTRE = 1 << 4


class _Form(NamedTuple):
    kind: int
    terms: int = 0
    gates: tuple[tuple[int, int, int], ...] = ()
    output: int = 0


@lru_cache(maxsize=256)
def compiled(*tables: bytes) -> Circuit:
    """The circuit for one table, or for two that take turns."""
    return Circuit(*map(_form, tables))


def _form(table: bytes) -> _Form:
    fates = {(bool(cells & CENTRE), cells.bit_count()): table[cells] for cells in range(512)}
    if any(fates[bool(cells & CENTRE), cells.bit_count()] != table[cells] for cells in range(512)):
        return _diagram(table)
    if {case for case, lives in fates.items() if lives} == {(False, 3), (True, 3), (True, 4)}:
        return _Form(_CONWAY)
    terms = 0
    for pairs in range(5):
        born, stays, odd_born, odd_stays = (
            fates.get((alive, 2 * pairs + odd + alive), 0) for odd in (0, 1) for alive in (False, True)
        )
        four = [born, born ^ stays, born ^ odd_born, born ^ stays ^ odd_born ^ odd_stays]
        terms |= sum(term << place for place, term in enumerate(four)) << 4 * pairs
    return _Form(_TOTALISTIC, terms)


def _diagram(table: bytes) -> _Form:
    gates: dict[tuple[int, int, int], int] = {}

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
    return _Form(_DIAGRAM, gates=tuple(gates), output=output)
