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
    TABLE = 512


cdef inline int32_t skip_to(const Cell *cells, int32_t count, int32_t i, int64_t x, int64_t y) noexcept:
    while i < count and precedes(&cells[i], x, y):
        i += 1
    return i


@cython.final
cdef class Labelling:
    cdef bytes table, suppressed, cells
    cdef int32_t[::1] parents, labels
    cdef int32_t count
    cdef int neighbours, table_at
    cdef set contacts

    def __init__(self, bytes cells, bytes table, bytes suppressed, int neighbours):
        self.table, self.suppressed, self.cells, self.count = table, suppressed, cells, count_in(cells)
        self.parents, self.labels = array("i", range(self.count)), array("i", range(self.count))
        self.contacts, self.neighbours, self.table_at = set(), neighbours, 0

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
                self.examine(cells[i].x + j % 3 - 1, cells[i].y + j // 3 - 1)
        return 0

    cdef int label_next(self, bytes after) except -1:
        """Gives each next cell the label of a neighbour. Those are one atom by now."""
        cdef const Cell *cells = cells_in(self.cells)
        cdef const Cell *child = cells_in(after)
        cdef int32_t[::1] labels = array("i", bytes(4 * count_in(after)))
        cdef int32_t[3] cursors = [0, 0, 0]
        cdef int32_t i, j, row
        for i in range(<int32_t>count_in(after)):
            for row in range(3):
                j = cursors[row] = skip_to(cells, self.count, cursors[row], child[i].x - 1, child[i].y + row - 1)
                while j < self.count and precedes(&cells[j], child[i].x + 2, child[i].y + row - 1):
                    if self.neighbours >> (3 * row + cells[j].x - child[i].x + 1) & 1:
                        labels[i] = root_of(&self.parents[0], self.labels[j])
                    j += 1
        self.table_at = (self.table_at + TABLE) % len(self.table)
        self.cells, self.count, self.labels = after, count_in(after), labels
        return PyErr_CheckSignals()

    cdef int examine(self, int64_t x, int64_t y) except -1:
        cdef const Cell *cells = cells_in(self.cells)
        cdef int32_t[9] labels
        cdef int row, place, neighbourhood = 0
        cdef int32_t i, label = -1
        for row in range(3):
            i = first_from(cells, self.count, x - 1, y + row - 1)
            while i < self.count and precedes(&cells[i], x + 2, y + row - 1):
                place = 3 * row + cells[i].x - x + 1
                neighbourhood |= 1 << place & self.neighbours
                labels[place] = self.labels[i]
                i += 1
        if neighbourhood & CENTRE or self.table[self.table_at | neighbourhood]:
            for place in range(9):
                if neighbourhood >> place & 1:
                    label = labels[place] if label < 0 else label
                    unite(&self.parents[0], label, labels[place])
        elif self.suppressed[self.table_at | neighbourhood]:
            places = [place for place in range(9) if neighbourhood >> place & 1]
            self.contacts.add(tuple([(self.table_at | 1 << place, labels[place]) for place in places]))
        return 0


def atoms_of(phases, bytes table not None, bytes suppressed not None, int neighbours):
    """`phases` runs from a phase to the same one again. `suppressed` marks the neighbourhoods of dead cells
    that stay dead, though some of those neighbours alone would give a birth. Where two tables alternate,
    both hold one after the other, and a bit then also says which. `neighbours` has the places that matter.

    Returns each first cell's atom, and the suppressed births between atoms as (place's bit, atom) pairs.
    """
    phases = iter(phases)
    cdef Labelling labelling = Labelling(next(phases), table, suppressed, neighbours)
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
