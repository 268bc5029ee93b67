"""Finds the atoms of a repeating pattern: its cells joined by touching, and by parenthood, over a period."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t

from hashlife._engine.tiles cimport Cell, cells_in, count_in
from hashlife._engine.shapes cimport first_from, precedes, root_of, unite


cdef int look_round(const Cell *cells, size_t count, int64_t x, int64_t y, int32_t *found) noexcept nogil:
    """The 3×3 neighbourhood as nine bits, with each live cell's index in `found`."""
    cdef int row, place, neighbourhood = 0
    cdef size_t i
    for row in range(3):
        i = first_from(cells, count, x - 1, y + row - 1)
        while i < count and precedes(&cells[i], x + 2, y + row - 1):
            place = 3 * row + cells[i].x - x + 1
            neighbourhood |= 1 << place
            found[place] = i
            i += 1
    return neighbourhood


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
    cdef set contacts = set()
    for i in range(first_count):
        parents[i] = i
    labels_now = bytearray(forest)

    for after in phases:
        labels_after, labels = bytearray(4 * count_in(after)), <int32_t *><char *>labels_now
        for i in range(<int32_t>count_in(now)):
            PyErr_CheckSignals()
            for place in range(9):
                x, y = cells_in(now)[i].x + 1 - place % 3, cells_in(now)[i].y + 1 - place // 3
                neighbourhood = look_round(cells_in(now), count_in(now), x, y, found)
                if neighbourhood & ((1 << place) - 1):
                    continue  # each place is dealt with by the first live cell round it
                if neighbourhood & 16 or table[neighbourhood]:
                    for other in range(9):
                        if neighbourhood >> other & 1:
                            unite(parents, labels[i], labels[found[other]])
                    child = first_from(cells_in(after), count_in(after), x, y)
                    if table[neighbourhood] and child < count_in(after):
                        (<int32_t *><char *>labels_after)[child] = root_of(parents, labels[i])
                elif suppressed[neighbourhood]:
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
