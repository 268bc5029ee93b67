"""Finds the atoms of a repeating pattern: its cells joined by touching, and by parenthood, over a period."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from hashlife._engine.platform cimport lowest_bit
from hashlife._engine.shapes cimport first_from, precedes, root_of, unite
from hashlife._engine.tiles cimport Cell, cells_in, count_in


cdef int look_round(
    const Cell *cells, size_t count, int64_t x, int64_t y, size_t *cursors, int32_t *found
) noexcept nogil:
    """The 3×3 neighbourhood as nine bits, with each live cell's index in `found`.

    The three rows' cursors only move forwards, so places must come in reading order.
    """
    cdef int row, place, neighbourhood = 0
    cdef size_t i
    for row in range(3):
        i = cursors[row]
        while i < count and precedes(&cells[i], x - 1, y + row - 1):
            i += 1
        cursors[row] = i
        while i < count and precedes(&cells[i], x + 2, y + row - 1):
            place = 3 * row + cells[i].x - x + 1
            neighbourhood |= 1 << place
            found[place] = i
            i += 1
    return neighbourhood


cdef bint are_one_atom(int32_t *parents, const int32_t *labels, const int32_t *found, int neighbourhood) noexcept:
    cdef int32_t first = root_of(parents, labels[found[lowest_bit(neighbourhood)]])
    cdef int place
    for place in range(9):
        if neighbourhood >> place & 1 and root_of(parents, labels[found[place]]) != first:
            return False
    return True


def atoms_of(phases, bytes table not None, bytes suppressed not None):
    """`phases` runs from a phase to the same one again. `suppressed` marks the neighbourhoods of dead cells
    that stay dead, though some of those neighbours alone would give a birth.

    Returns each first cell's atom, and the suppressed births as sets of (place's bit, atom).
    """
    phases = iter(phases)
    cdef bytes now = next(phases), after
    cdef int32_t first_count = count_in(now), i, atom
    cdef bytearray forest = bytearray(4 * first_count), labels_now, labels_after
    cdef int32_t *parents = <int32_t *><char *>forest
    cdef int32_t *labels
    cdef int32_t[9] found
    cdef int place, other, neighbourhood
    cdef int64_t x, y
    cdef size_t child
    cdef size_t[9][3] cursors
    cdef set contacts = set()
    for i in range(first_count):
        parents[i] = i
    labels_now = bytearray(forest)

    for after in phases:
        labels_after, labels = bytearray(4 * count_in(after)), <int32_t *><char *>labels_now
        memset(cursors, 0, sizeof(cursors))
        for i in range(<int32_t>count_in(now)):
            PyErr_CheckSignals()
            for place in range(9):
                x, y = cells_in(now)[i].x + 1 - place % 3, cells_in(now)[i].y + 1 - place // 3
                neighbourhood = look_round(cells_in(now), count_in(now), x, y, cursors[place], found)
                if neighbourhood & ((1 << place) - 1):
                    continue  # each place is dealt with by the first live cell round it
                if neighbourhood & 16 or table[neighbourhood]:
                    for other in range(9):
                        if neighbourhood >> other & 1:
                            unite(parents, labels[i], labels[found[other]])
                    child = first_from(cells_in(after), count_in(after), x, y)
                    if table[neighbourhood] and child < count_in(after):
                        (<int32_t *><char *>labels_after)[child] = root_of(parents, labels[i])
                elif suppressed[neighbourhood] and not are_one_atom(parents, labels, found, neighbourhood):
                    contact = []
                    for other in range(9):
                        if neighbourhood >> other & 1:
                            contact.append((1 << other, root_of(parents, labels[found[other]])))
                    contacts.add(tuple(contact))
        now, labels_now = after, labels_after

    if <int32_t>count_in(now) != first_count:
        raise ValueError("the phases do not repeat")
    for i in range(first_count):
        unite(parents, i, (<int32_t *><char *>labels_now)[i])
    atoms = [root_of(parents, i) for i in range(first_count)]
    return atoms, {tuple([(bit, atoms[atom]) for bit, atom in contact]) for contact in contacts}
