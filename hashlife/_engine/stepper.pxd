cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hashlife._engine.kernel cimport Circuit
from hashlife._engine.tiles cimport Tiles


cdef struct Activity:  # one for each tile
    uint32_t next_rows[32]
    uint32_t populations[16]  # after each generation of its last step
    bint awake


@cython.final
cdef class Stepper:
    cdef readonly Tiles board
    cdef readonly Tiles trail
    cdef readonly int64_t work
    cdef readonly uint64_t digest
    cdef Circuit circuit
    cdef int64_t width, height  # 0 on the plane
    cdef bint wraps, counts, keeps_trail
    cdef Activity *activity
    cdef uint32_t *awake
    cdef uint32_t *stepping
    cdef uint32_t awake_count, room, tidy_at
    cdef int span  # the last step's generations, or 0 if the board was changed from outside
    cdef int64_t populations[16]

    cdef int step(self, int span) except -1 nogil
    cdef int make_room(self) except -1 nogil
    cdef int wake_all(self, int span) except -1 nogil
    cdef int wake_around(self, uint32_t number, const uint32_t *cells) except -1 nogil
    cdef int compute(self, uint32_t number) except -1 nogil
    cdef void gather(self, int64_t left, int64_t top, uint64_t *window) noexcept nogil
    cdef void mask(self, int64_t left, int64_t top, uint64_t *window) noexcept nogil
