cimport cython

from hashlife._engine.store cimport Ref, holder

cdef enum:
    SQUARES_BETWEEN_POLLS = 256

cdef struct Frame:  # the squares that one level of a jump's recursion still needs
    Frame *caller
    Ref *refs
    int held
    float begun  # the part of the whole jump that is done


@cython.final
cdef class Lock:
    cdef object cancel, progress, error
    cdef Frame *frame
    cdef int attempts
    cdef float furthest  # of the progress reported, since a step may begin again
    cdef double hooks_ran_at, acquired_at

    cdef bint attempt(self) except -1
    cdef int check(self) except -1
    cdef bint poll(self) noexcept nogil
    cdef bint make_room(self) noexcept nogil
    cdef void collect(self, bint keep_results) noexcept nogil
    cdef void yield_to_others(self) noexcept nogil
    cdef void acquire(self) noexcept nogil


cdef bint needs_room() noexcept nogil


cdef inline bint may_go_on(Lock lock) noexcept nogil:
    """To be asked at least once for every few new squares."""
    return not holder.failure and (holder.countdown > 0 or lock.poll())
