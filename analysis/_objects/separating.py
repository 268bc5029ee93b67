"""Splits a part into the objects that a census counts: the pieces that evolve alone as they do together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias
from weakref import WeakKeyDictionary

from hashlife import Pattern
from hashlife._internal import CENTRE, Frame, Law, neighbours_of, pack, shape_of, unpack
from hashlife.analysis._budget.limits import Limits, Meter
from hashlife.analysis._objects.atoms import atoms_of
from hashlife.analysis._proof.cycles import Cycle, find_cycle, short_cycle
from hashlife.analysis._proof.parts import Placed, connected, in_frame

_Contact: TypeAlias = tuple[tuple[int, int], ...]  # round a suppressed birth: each neighbour's bit and atom
_Owners: TypeAlias = dict[int, int]  # each atom's piece
_MOST_TRIES = 2000

_known: "WeakKeyDictionary[Cycle, list[Placed] | None]" = WeakKeyDictionary()


def objects_in(parts: Iterable[Placed], limits: Limits) -> Iterator[Placed]:
    for part in limits.watching(parts):
        if part.cycle not in _known:
            pieces = _pieces(part.cycle, Meter(limits), may_choose=False)
            _known[part.cycle] = pieces if len(pieces) > 1 else None  # or the cycle would keep itself alive
        others = _known[part.cycle]
        yield from [Placed(cycle, part.x + x, part.y + y) for cycle, x, y in others] if others else [part]


def _pieces(cycle: Cycle, meter: Meter, may_choose: bool) -> list[Placed]:
    (table, suppressed), neighbours = _tables(cycle.law), neighbours_of(cycle.rule) | CENTRE
    atoms, contacts = atoms_of(cycle.round_trip(meter.limits), table, suppressed, neighbours)
    owners, sizes, knots = {atom: atom for atom in atoms}, Counter(atoms), set()
    pairs = {(first, atom) for (_, first), *others in contacts for _, atom in others if atom != first}
    contacts_of = defaultdict(list)
    for contact in contacts:
        contacts_of[contact[0][1]].append(contact)
    for family in meter.limits.watching(connected(sorted(pairs))):
        its_contacts = sorted(each for atom in family for each in contacts_of[atom])
        its_owners = {atom: atom for atom in sorted(family)}
        if may_choose:
            its_owners = _finest(its_owners, its_contacts, sizes, table)
        elif _join_the_forced(its_owners, its_contacts, table):
            knots.add(min(family))
            its_owners = dict.fromkeys(family, min(family))
        owners |= its_owners
    cells = defaultdict(list)
    for cell, atom in zip(unpack(cycle.shape), atoms, strict=True):
        cells[owners[atom]].append(cell)
    pieces = []
    for owner, (x, y, shape) in zip(cells, map(shape_of, map(pack, cells.values())), strict=True):
        alone = cycle if len(cells) == 1 else short_cycle(shape, cycle.law)
        alone = alone or find_cycle(shape, cycle.law, cycle.period, meter)
        assert alone is not None, "a piece that evolves as it did in the part must repeat with it"
        pieces += _untied(Placed(alone, x, y), meter) if owner in knots else [Placed(alone, x, y)]
    return pieces


def _untied(knot: Placed, meter: Meter) -> list[Placed]:
    """The objects of what can be cut in several ways. The choice is made in one phase and orientation."""
    law, populations = knot.cycle.law, knot.cycle.populations
    times = range(law.parity, knot.cycle.period, law.beat)  # on one background
    fewest = min(populations[time] for time in times)
    phases = {time: Pattern(knot.cells_at(time), law.rule) for time in times if populations[time] == fewest}
    time = min(phases, key=lambda time: phases[time].canonical().cells())
    frame = Frame.of(phases[time], may_shear=True)
    [(cycle, left, top)] = in_frame([knot.after(time, meter)], frame, meter)
    pieces = [Placed(each, left + x, top + y) for each, x, y in _pieces(cycle, meter, may_choose=True)]
    return [each.after(-time, meter) for each in in_frame(pieces, frame.inverse, meter)]


@lru_cache(maxsize=16)
def _tables(law: Law) -> tuple[bytes, bytes]:
    """The fates and the suppressed births, for each generation of a beat in turn."""
    tables = [law.after(time).table for time in range(law.beat)]
    return b"".join(tables), b"".join(map(_suppressed, tables))


def _suppressed(table: bytes) -> bytes:
    could_give_birth = {cells for cells in range(512) if table[cells] and not cells & CENTRE}
    for place in {1 << bit for bit in range(9)} - {CENTRE}:
        could_give_birth |= {cells | place for cells in could_give_birth}
    return bytes([cells in could_give_birth and not lives for cells, lives in enumerate(table)])


def _finest(apart: _Owners, contacts: list[_Contact], sizes: Counter[int], table: bytes) -> _Owners:
    """The most pieces of which none alone gives a birth that the whole suppresses.

    A piece that does must join one of the others round that cell. Each choice is tried, the largest first,
    up to a limit that only contrived still lifes reach; past it the pieces may not be the finest.
    """
    waiting, best, tries = [apart], dict.fromkeys(apart, min(apart)), 0
    while waiting and tries < _MOST_TRIES:
        owners = waiting.pop()
        choices = _join_the_forced(owners, contacts, table)
        tries += 1 + len(contacts) // 100 * (len(set(best.values())) > 1)
        if len(set(owners.values())) - bool(choices) <= len(set(best.values())):
            continue
        if not choices:
            best = owners
        choices.sort(key=lambda choice: sum(sizes[atom] for atom in owners if owners[atom] == choice[1]))
        waiting += (_joined(owners, *choice) for choice in choices)
    return best


def _join_the_forced(owners: _Owners, contacts: list[_Contact], table: bytes) -> list[tuple[int, int]]:
    """Makes the joins that have no alternative, and returns the alternatives for one that has."""
    changed, choices = True, list[tuple[int, int]]()
    while changed:
        changed, choices = False, []
        for contact in contacts:
            around: defaultdict[int, int] = defaultdict(int)
            for bit, atom in contact:
                around[owners[atom]] |= bit
            needy = next((piece for piece, cells in around.items() if table[cells]), None)
            if needy is None:
                continue
            if len(around) == 2:
                owners |= _joined(owners, *around)
                changed = True
            elif not choices:
                choices = [(needy, other) for other in around if other != needy]
    return choices


def _joined(owners: _Owners, one: int, other: int) -> _Owners:
    return {atom: one if piece == other else piece for atom, piece in owners.items()}
