"""Splits a part into the objects that a census counts: the pieces that evolve alone as they do together."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias
from weakref import WeakKeyDictionary

from hashlife._internal import CENTRE, pack, shape_of, transition_table, unpack
from hashlife.analysis._census.atoms import atoms_of
from hashlife.analysis._proof.cycles import Cycle, find_cycle, short_cycle
from hashlife.analysis._proof.parts import Placed, connected

_Contact: TypeAlias = tuple[tuple[int, int], ...]  # round a suppressed birth: each neighbour's bit and atom
_Owners: TypeAlias = dict[int, int]  # each atom's piece
_MOST_TRIES = 2000

_known: "WeakKeyDictionary[Cycle, list[Placed] | None]" = WeakKeyDictionary()


def objects_in(part: Placed) -> list[Placed]:
    if part.cycle not in _known:
        _known[part.cycle] = _pieces(part.cycle)
    pieces = _known[part.cycle]
    return [Placed(cycle, part.x + x, part.y + y) for cycle, x, y in pieces] if pieces else [part]


def _pieces(cycle: Cycle) -> list[Placed] | None:
    """The cycle's objects, or None if it is all one."""
    table = transition_table(cycle.rule)
    atoms, contacts = atoms_of(cycle.round_trip(), table, _suppressed(table))
    owners = {atom: atom for atom in atoms}
    pairs = [(contact[0][1], atom) for contact in sorted(contacts) for _, atom in contact]
    contacts_of = defaultdict(list)
    for contact in contacts:
        contacts_of[contact[0][1]].append(contact)
    for family in connected([(one, other) for one, other in dict.fromkeys(pairs) if one != other]):
        owners |= _finest(family, sorted(each for atom in family for each in contacts_of[atom]), table)
    cells = defaultdict(list)
    for cell, atom in zip(unpack(cycle.shape), atoms, strict=True):
        cells[owners[atom]].append(cell)
    if len(cells) == 1:
        return None
    pieces = []
    for x, y, shape in map(shape_of, map(pack, cells.values())):
        alone = short_cycle(shape, cycle.rule) or find_cycle(shape, cycle.rule, cycle.period)
        assert alone is not None, "a piece that evolves as it did in the part must repeat with it"
        pieces.append(Placed(alone, x, y))
    return pieces


@lru_cache(maxsize=16)
def _suppressed(table: bytes) -> bytes:
    could_give_birth = [False] * 512
    for cells in range(512):
        fewer = (cells & ~(1 << bit) for bit in range(9))
        could_give_birth[cells] = not cells & CENTRE and (
            table[cells] == 1 or any(could_give_birth[each] for each in fewer)
        )
    return bytes(could and not lives for could, lives in zip(could_give_birth, table, strict=True))


def _finest(atoms: Iterable[int], contacts: list[_Contact], table: bytes) -> _Owners:
    """The most pieces of which none alone gives a birth that the whole suppresses.

    A piece that does must join one of the others round that cell. Each choice is tried, up to a limit that
    only contrived still lifes reach; past it the pieces are valid but may not be the finest.
    """
    waiting: list[_Owners] = [{atom: atom for atom in sorted(atoms)}]
    best = dict.fromkeys(waiting[0], min(waiting[0]))
    tries = 0
    while waiting and tries < _MOST_TRIES:
        owners = waiting.pop()
        choices = _join_the_forced(owners, contacts, table)
        tries += 1 + len(contacts) // 100 * (len(set(best.values())) > 1)
        if len(set(owners.values())) - bool(choices) <= len(set(best.values())):
            continue
        if not choices:
            best = owners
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


def commonest_first(census: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(census.items(), key=lambda entry: (-entry[1], entry[0])))
