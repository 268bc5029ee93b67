from libc.stdint cimport uint64_t

from hashlife._engine.recursion cimport Jumper
from hashlife._engine.store cimport LEAF_LEVEL, Ref

cdef enum:
    AXES = 4
    WINDOW_LEVEL = LEAF_LEVEL + 1

cdef void forget_stayers() noexcept nogil
cdef bint pass_by(Jumper *jumper, const Ref *layers, int level) noexcept nogil
cdef void step_and_sort(Jumper *jumper, const Ref *layers, int count) noexcept nogil
cdef void add_ships(
    const uint64_t *other, const uint64_t *window, int direction, int top, int bottom, uint64_t *ships
) noexcept nogil
