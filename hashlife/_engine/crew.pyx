"""Starts and dismisses the helper threads. crew.pxd says when."""

from libc.stdint cimport uint32_t

from hashlife._engine.threads cimport MOST_THREADS, Thread, join_thread, load, publish, start_thread

cdef Thread[MOST_THREADS] threads
cdef Job shared_job
cdef void *shared_context
cdef int wanted = 0
cdef uint32_t dismissed = False, thread_count = 1


cdef int available() noexcept nogil:
    return load(&thread_count) - 1


cdef int at_work() noexcept nogil:
    return wanted


cdef void *lead_on(void *argument) noexcept nogil:
    """Each thread starts two more, so that many start as soon as a few. Thread 0 is the first helper."""
    cdef size_t number = <size_t>argument, other
    cdef bint[2] started
    cdef int i
    for i in range(2):
        other = 2 * number + 1 + i
        started[i] = other < <size_t>wanted and start_thread(&threads[other], lead_on, <void *>other)
    shared_job(shared_context, number)
    for i in range(2):
        if started[i]:
            join_thread(&threads[2 * number + 1 + i])
    return NULL


cdef void start(Job job, void *context, int count) noexcept nogil:
    """If the system refuses threads, the work goes on without them."""
    global shared_job, shared_context, wanted, dismissed
    shared_job, shared_context, wanted, dismissed = job, context, count, False
    if count and not start_thread(&threads[0], lead_on, NULL):
        wanted = 0


cdef bint is_dismissed() noexcept nogil:
    return load(&dismissed)


cdef void dismiss() noexcept nogil:
    global wanted
    if wanted:
        publish(&dismissed, True)
        join_thread(&threads[0])
        wanted = 0


def set_thread_count(count):
    publish(&thread_count, min(count, <int>MOST_THREADS))


def get_thread_count():
    return load(&thread_count)
