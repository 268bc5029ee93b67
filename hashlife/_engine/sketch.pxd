# Counts the distinct results that some jumps need, in a way that is the same on every machine.
#
# Those jumps take a rule number of their own, so they find no result that they have not computed themselves.
# Each result is entered by a fingerprint of its node's cells. So it counts once, however many threads compute
# it and however often it is collected. The fingerprints go into a HyperLogLog, whose state does not depend
# on their order, and whose estimate is within a few percent.

cimport cython
from libc.stdint cimport int64_t, uint32_t

from hashlife._engine.kernel cimport Circuit
from hashlife._engine.store cimport Ref

cdef enum:
    REGISTER_BITS = 10

cdef struct Registers:  # all atomic
    uint32_t ranks[1 << REGISTER_BITS]
    uint32_t rises


@cython.final
cdef class Sketch:
    cdef Registers registers
    cdef uint32_t rises_counted
    cdef int64_t counted
    cdef dict numbers  # for each circuit, a blank one that holds these jumps' number for it

    cdef int64_t count(self) noexcept nogil
    cdef Circuit number_for(self, Circuit circuit)
    cdef clear(self)


cdef void enter_windows(Registers *registers, const Ref *nodes, int count, int code) noexcept nogil
cdef void enter_nodes(Registers *registers, const Ref *nodes, const Ref *nines, int count, int code) noexcept nogil
