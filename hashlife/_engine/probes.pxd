from libc.stdint cimport int64_t, uint32_t

from hashlife._engine.recursion cimport Jumper
from hashlife._engine.streams cimport AXES


cdef struct Probes:  # of one jump. Each thread takes some, as they work in different places.
    uint32_t interval  # atomic, and only the holder writes it: in polls, or 0 for no probes
    uint32_t found[AXES + 1]  # atomic: how many found streams on each axis, and then how many found none
    # The rest is the holder's alone.
    int64_t count, count_before_step
    double part_done, pace  # of the step, and the part of it that has lately been done for each probe
    float passings[AXES]  # the share of the recent work that has gone on each axis's streams

cdef void begin_probing(Probes *probes, bint wanted) noexcept nogil
cdef bint probe_now_and_then(Probes *probes, Jumper *jumper) noexcept nogil
cdef int axes_that_pay(Probes *probes, double part_done) noexcept nogil
