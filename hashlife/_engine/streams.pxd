from hashlife._engine.recursion cimport Jumper
from hashlife._engine.store cimport Ref

cdef enum:
    AXES = 4

cdef void forget_stayers() noexcept nogil
cdef bint pass_by(Jumper *jumper, const Ref *layers, int level) noexcept nogil
cdef void step_and_sort(Jumper *jumper, const Ref *layers, int count) noexcept nogil
cdef int axis_of_passing(Jumper *jumper, Ref node, int level, unsigned int seed) noexcept nogil
