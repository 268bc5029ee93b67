"""Finds the atoms of a repeating pattern: its cells joined by touching, and by parenthood, over a period.

Each cell carries a label, the index of one of the first phase's cells. Neighbourhoods are examined only
where different labels are closer than 3.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t

from hashlife._engine.shapes cimport first_from, precedes, root_of, unite
from hashlife._engine.tiles cimport Cell, cells_in, count_in

from array import array

cdef enum:
    CENTRE = 16


cdef inline int32_t skip_to(const Cell *cells, int32_t count, int32_t i, int64_t x, int64_t y) noexcept:
    while i < count and precedes(&cells[i], x, y):
        i += 1
    return i


@cython.final
cdef class Labelling:
    cdef bytes table, suppressed, cells
    cdef int32_t[::1] parents, labels
    cdef int32_t count
    cdef set contacts

    def __init__(self, bytes cells, bytes table, bytes suppressed):
        self.table, self.suppressed, self.cells, self.count = table, suppressed, cells, count_in(cells)
        self.parents, self.labels = array("i", range(self.count)), array("i", range(self.count))
        self.contacts = set()

    cdef int find_meetings(self) except -1:
        cdef const Cell *cells = cells_in(self.cells)
        cdef int32_t *labels = &self.labels[0]
        cdef int32_t[3] cursors = [0, 0, 0]
        cdef int32_t i, j, up
        cdef bint mixed
        for i in range(self.count):
            mixed = False
            for up in range(3):
                j = cursors[up] = skip_to(cells, i, cursors[up], cells[i].x - 2, cells[i].y - up)
                while j < i and precedes(&cells[j], cells[i].x + 3, cells[i].y - up):
                    mixed |= labels[j] != labels[i]
                    j += 1
            for j in range(9 if mixed else 0):
                self.examine(cells[i].x + j % 3 - 1, cells[i].y + j // 3 - 1, labels[i])
        return 0

    cdef int label_next(self, bytes after) except -1:
        """Gives each next cell the label of a cell round it. Those are one atom by now."""
        cdef const Cell *cells = cells_in(self.cells)
        cdef const Cell *child = cells_in(after)
        cdef int32_t[::1] labels = array("i", bytes(4 * count_in(after)))
        cdef int32_t[3] cursors = [0, 0, 0]
        cdef int32_t i, j, row
        for i in range(<int32_t>count_in(after)):
            for row in range(3):
                j = cursors[row] = skip_to(cells, self.count, cursors[row], child[i].x - 1, child[i].y + row - 1)
                if j < self.count and precedes(&cells[j], child[i].x + 2, child[i].y + row - 1):
                    labels[i] = root_of(&self.parents[0], self.labels[j])
                    break
        self.cells, self.count, self.labels = after, count_in(after), labels
        return PyErr_CheckSignals()

    cdef int examine(self, int64_t x, int64_t y, int32_t label) except -1:
        cdef const Cell *cells = cells_in(self.cells)
        cdef int32_t[9] labels
        cdef int row, place, neighbourhood = 0
        cdef int32_t i
        for row in range(3):
            i = first_from(cells, self.count, x - 1, y + row - 1)
            while i < self.count and precedes(&cells[i], x + 2, y + row - 1):
                place = 3 * row + cells[i].x - x + 1
                neighbourhood |= 1 << place
                labels[place] = self.labels[i]
                i += 1
        if neighbourhood & CENTRE or self.table[neighbourhood]:
            for place in range(9):
                if neighbourhood >> place & 1:
                    unite(&self.parents[0], label, labels[place])
        elif self.suppressed[neighbourhood]:
            contact = [(1 << place, labels[place]) for place in range(9) if neighbourhood >> place & 1]
            self.contacts.add(tuple(contact))
        return 0


def atoms_of(phases, bytes table not None, bytes suppressed not None):
    """`phases` runs from a phase to the same one again. `suppressed` marks the neighbourhoods of dead cells
    that stay dead, though some of those neighbours alone would give a birth.

    Returns each first cell's atom, and the suppressed births between atoms as (place's bit, atom) pairs.
    """
    phases = iter(phases)
    cdef Labelling labelling = Labelling(next(phases), table, suppressed)
    cdef int32_t i, count = labelling.count
    for phase in phases:
        labelling.find_meetings()
        labelling.label_next(phase)
    if labelling.count != count:
        raise ValueError("the phases do not repeat")
    for i in range(count):
        unite(&labelling.parents[0], i, labelling.labels[i])
    atoms = [root_of(&labelling.parents[0], i) for i in range(count)]
    return atoms, {tuple([(bit, atoms[label]) for bit, label in contact]) for contact in labelling.contacts}
