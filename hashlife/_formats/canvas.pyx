"""Gathers cells into a tree, a batch of tiles at a time, so that memory follows the tree's size."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t

from hashlife._engine.tiles cimport cells_in, count_in, number_of

from hashlife._cells import sector_origin, tree_of_sectors
from hashlife._engine import algebra
from hashlife._engine.store import Tree

cdef enum:
    TILES_A_BATCH = 1 << 16
    LONGEST_STROKE = 1 << 16


@cython.final
cdef class Canvas:
    def __cinit__(self):
        self.tree, self.tiles, self.left, self.top = Tree(), Tiles(), 0, 0

    cdef int aim(self, x, y) except -1:
        """Brings any point within reach of 64-bit coordinates, and sets `x` and `y` to them."""
        left, top = sector_origin(x), sector_origin(y)
        if left != self.left or top != self.top:
            self.flush()
            self.left, self.top = left, top
        self.x, self.y = x - left, y - top
        return 0

    cdef int paint_run(self, int64_t x, int64_t y, int64_t length) except -1:
        while length > 0:
            self.tiles.paint_run(x, y, min(length, LONGEST_STROKE))
            x, length = x + LONGEST_STROKE, length - LONGEST_STROKE
            if self.tiles.count > TILES_A_BATCH:
                self.flush()
        return 0

    cdef int paint_bits(self, int64_t x, int64_t y, uint64_t cells) except -1:
        """Paints up to 64 cells of a row, of which the lowest bit is at x."""
        cdef int64_t number
        cdef int room
        while cells:
            room = 32 - (x & 31)
            if <uint32_t>(cells << (x & 31)):
                number = number_of(self.tiles, x >> 5, y >> 5)
                self.tiles.tiles[number].rows[y & 31] |= <uint32_t>(cells << (x & 31))
            x, cells = x + room, cells >> room
        return self.flush() if self.tiles.count > TILES_A_BATCH else 0

    cdef int flush(self) except -1:
        if self.tiles.count > 1:
            batch = tree_of_sectors([(self.left, self.top, self.tiles)])
            self.tree = algebra.combine(self.tree, "|", batch) if self.tree else batch
            self.tiles = Tiles()
        return PyErr_CheckSignals()

    def paint_row(self, bytes row not None, x, y):
        """Paints a row in which every character but a dot is a live cell."""
        cdef const unsigned char *cells = row
        cdef Py_ssize_t i
        self.aim(x, y)
        for i in range(len(row)):
            if cells[i] != c".":
                self.paint_run(self.x + i, self.y, 1)
            if i & 0xfffff == 0:
                PyErr_CheckSignals()

    def paint_live_run(self, x, y, int64_t length):
        self.aim(x, y)
        self.paint_run(self.x, self.y, length)

    def paint_cells(self, bytes packed not None):
        """Paints cells given as pairs of 64-bit numbers, which use at most 60 bits."""
        self.aim(0, 0)
        self.tiles.paint_cells(cells_in(packed), count_in(packed), 0, 0)
        if self.tiles.count > TILES_A_BATCH:
            self.flush()

    def finish(self):
        self.flush()
        return self.tree
