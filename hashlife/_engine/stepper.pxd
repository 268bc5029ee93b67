cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hashlife._engine.kernel cimport Circuit, life_rule
from hashlife._engine.tiles cimport Tiles


cdef struct Activity:  # one for each tile
    uint32_t next_rows[32]
    uint32_t around[9]  # the numbers of the 3×3 tiles round it, by rows
    uint32_t steady[2]  # its population in odd and even generations, for as long as it sleeps
    bint listed[2]  # in each of the queues

cdef struct Queue:  # of tiles' numbers
    uint32_t *tiles
    uint32_t count


@cython.final
cdef class Stepper:
    cdef readonly Tiles board
    cdef readonly Tiles envelope
    cdef readonly int64_t work
    cdef readonly uint64_t digest
    cdef Circuit circuit
    cdef const life_rule *rule  # the circuit's, for the next generation
    cdef int64_t width, height  # 0 on the plane
    cdef bint wraps, counts, keeps_envelope
    cdef Activity *activity
    cdef Queue queues[2]
    cdef int now  # which queue is this step's; the other is the next step's
    cdef uint32_t room, tidy_at
    cdef bint knows_sleepers  # false at first, and after a single generation
    cdef int64_t steady[2]
    cdef int64_t populations[16]  # after each generation of the last step, if it `counts`

    cdef int step(self, int span) except -1 nogil
    cdef int make_room(self) except -1 nogil
    cdef int wake_all(self, int reach) except -1 nogil
    cdef void enrol(self, uint32_t number) noexcept nogil
    cdef int64_t tile_for(self, int64_t column, int64_t row) except -1 nogil
    cdef int wake_on_grid(self, int queue, uint32_t number, const uint32_t *cells, int reach) except -1 nogil
    cdef inline int wake(self, int queue, uint32_t number) except -1 nogil
    cdef int wake_around(self, int queue, uint32_t number, const uint32_t *cells, int reach) except -1 nogil
    cdef int compute(self, uint32_t number, int span) except -1 nogil
    cdef void gather(self, int64_t left, int64_t top, uint64_t *window) noexcept nogil
    cdef void mask(self, int64_t left, int64_t top, uint64_t *window) noexcept nogil
