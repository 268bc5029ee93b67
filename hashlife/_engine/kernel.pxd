from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "kernel_types.h" nogil:
    enum:
        LIFE_MAX_GATES

    ctypedef struct life_rule:
        const life_rule *next
        int kind, terms, used, corners, gate_count, output
        uint8_t gates[144][3]
        uint8_t deaths[4][16]

    ctypedef struct life_extras:
        const uint64_t *habitable
        const uint64_t *counted
        uint32_t *populations
        uint32_t *envelope
        uint32_t *stirred
        uint32_t *restless

    ctypedef struct life_kernel:
        const char *name
        void (*step_quads)(const life_rule *, const uint32_t **, int, int, uint32_t *, uint32_t *) noexcept nogil
        void (*step_middle)(
            const life_rule *, const uint32_t **, int, const life_extras *, uint32_t *
        ) noexcept nogil
        void (*step_window)(
            const life_rule *, const uint64_t *, int, const life_extras *, uint32_t *
        ) noexcept nogil
        void (*evolve)(const life_rule *, const uint64_t *, int, uint64_t *) noexcept nogil
        int (*population)(const uint32_t *) noexcept nogil

    uint32_t hash_bitmap "life_hash_bitmap"(const uint32_t *rows)


cdef life_kernel kernel


cdef class Circuit:
    cdef life_rule rule, second
    cdef uint32_t number  # marks this rule's results in the store, while `era` is the store's
    cdef uint64_t era
