cimport cython
from libc.stdint cimport int64_t, uint64_t

from hashlife._engine.tiles cimport Tiles


@cython.final
cdef class Canvas:
    cdef object tree  # all that was painted before the tiles
    cdef Tiles tiles
    cdef object left, top  # where the tiles' origin is
    cdef int64_t x, y  # the point last aimed at, from that origin

    cdef int aim(self, x, y) except -1
    cdef int paint_run(self, int64_t x, int64_t y, int64_t length) except -1
    cdef int paint_bits(self, int64_t x, int64_t y, uint64_t cells) except -1
    cdef int flush(self) except -1
