from libc.stdint cimport uint32_t, uint64_t


cdef extern from "threads.h" nogil:
    enum: MOST_THREADS "LIFE_MOST_THREADS"

    uint32_t load "life_load"(const uint32_t *word)
    uint64_t load64 "life_load"(const uint64_t *word)
    void publish "life_publish"(uint32_t *word, uint32_t value)
    void publish64 "life_publish"(uint64_t *word, uint64_t value)
    uint32_t fetch_add "life_fetch_add"(uint32_t *word, uint32_t amount)
    bint replace "life_replace"(uint32_t *word, uint32_t expected, uint32_t value)

    ctypedef struct Thread "life_thread":
        pass

    bint start_thread "life_start_thread"(Thread *thread, void *(*run)(void *) noexcept nogil, void *argument)
    void join_thread "life_join_thread"(Thread *thread)
