cimport cython
from libc.stdint cimport int64_t, uint64_t

from hashlife._engine.batches cimport BATCH
from hashlife._engine.probes cimport Probes
from hashlife._engine.recursion cimport Jumper, Level, Question
from hashlife._engine.store cimport Ref

cdef enum:
    HIGHEST_HELPED_LEVEL = 64  # in a deeper tree, helpers join the holder here. No layer runs alone so high.

cdef struct Helper:
    Jumper jumper
    Level levels[2][HIGHEST_HELPED_LEVEL + 1]
    Probes *probes
    uint64_t new_results  # atomic: the one word here that the holder reads while the helper runs

cdef struct Assignment:  # the holder writes it before the helpers start
    Question question
    int level, count
    Ref nodes[BATCH]
    Helper *helpers
    Probes *probes


@cython.final
cdef class Helpers:
    cdef Jumper *leader  # the holder's
    cdef Assignment assignment
    cdef int room, count
    cdef int64_t helped  # new results of helpers who have gone
    cdef int64_t judged_begun, judged_work  # where the counts stood at the last verdict
    cdef double credit  # results that helpers have lately added beyond the least that is asked of them
    cdef double help_from, rest, judged_at
    cdef double rate_alone  # results a second, just before the helpers started

    cdef void begin_step(self, Jumper *leader, int level, Probes *probes) noexcept nogil
    cdef void manage(self, int64_t allowed) noexcept nogil
    cdef void start(self) noexcept nogil
    cdef int64_t work(self) noexcept nogil
    cdef int64_t end_step(self) noexcept nogil
