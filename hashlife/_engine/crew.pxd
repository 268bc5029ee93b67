# The helper threads. Only the Lock's holder starts them, and it dismisses them before it lets go of the
# Lock, collects or moves the index. So a fork finds none, and a helper's squares need no protection.

ctypedef void (*Job)(void *context, int number) noexcept nogil

cdef int available() noexcept nogil  # how many helpers the number of threads allows
cdef int at_work() noexcept nogil
cdef void start(Job job, void *context, int count) noexcept nogil  # they are numbered from 0
cdef bint is_dismissed() noexcept nogil  # the one call here that is for helpers, who must then return soon
cdef void dismiss() noexcept nogil  # waits until all have returned
