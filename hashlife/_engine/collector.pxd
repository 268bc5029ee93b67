from hashlife._engine.store cimport Ref


ctypedef bint (*StopTest)(void *context) noexcept nogil

cdef bint index_is_crowded() noexcept nogil
cdef void grow_index(StopTest should_stop, void *context) noexcept nogil
cdef void collect(
    const Ref *roots, size_t root_count, bint keep_results, StopTest should_stop, void *context
) noexcept nogil
cdef void finish_rebuild(StopTest should_stop, void *context) noexcept nogil
cdef void forget_results() noexcept nogil
