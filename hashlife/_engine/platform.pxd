from libc.stdint cimport uint64_t


cdef extern from "platform.h" nogil:
    void prefetch "life_prefetch"(const void *address)
    void prefetch_to_write "life_prefetch_to_write"(const void *address)
    int lowest_bit "life_lowest_bit"(uint64_t word)
    int highest_bit "life_highest_bit"(uint64_t word)
    int bit_count "life_bit_count"(uint64_t word)
    void *reserve "life_reserve"(size_t size)
    void release "life_release"(void *start, size_t size)
