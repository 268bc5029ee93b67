"""Counts distinct results. sketch.pxd explains how."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from hashlife._engine.kernel cimport hash_bitmap
from hashlife._engine.platform cimport lowest_bit, prefetch_to_write
from hashlife._engine.store cimport LEAF, fingerprint_at, node_at, rows_at, store
from hashlife._engine.threads cimport fetch_add, load, publish, replace

cdef enum:
    HIGHEST_RANK = 32
    REGISTERS = 1 << REGISTER_BITS

cdef int64_t SCALE = 739  # HyperLogLog's constant, 0.7213, times the registers. It is also the estimate of nothing.


@cython.final
cdef class Sketch:
    def __cinit__(self):
        self.numbers = {}

    cdef int64_t count(self) noexcept nogil:
        cdef uint32_t rises = load(&self.registers.rises)
        cdef int64_t total = 0
        cdef int i
        if rises != self.rises_counted:
            for i in range(REGISTERS):
                total += 1LL << (HIGHEST_RANK - load(&self.registers.ranks[i]))
            self.rises_counted, self.counted = rises, (SCALE << (REGISTER_BITS + HIGHEST_RANK)) // total - SCALE
        return self.counted

    cdef Circuit number_for(self, Circuit circuit):
        store.has_fingerprints = True
        return self.numbers.setdefault(circuit, Circuit.__new__(Circuit))

    cdef clear(self):
        """After a jump that was stopped, since how far it had got is up to chance."""
        memset(&self.registers, 0, sizeof(Registers))
        self.rises_counted, self.counted, self.numbers = 0, 0, {}


cdef inline uint64_t mixed(uint64_t word) noexcept nogil:
    word = (word ^ word >> 32) * 0xd6e8feb86659fd93ULL
    return word ^ word >> 32


cdef inline void enter(Registers *registers, Ref node, const uint32_t *quarters, int code) noexcept nogil:
    cdef uint64_t north = quarters[0] | <uint64_t>quarters[1] << 32, south = quarters[2] | <uint64_t>quarters[3] << 32
    cdef uint64_t fingerprint = mixed(mixed(north + 1) + south), key = mixed(fingerprint + code)
    cdef uint32_t *register = &registers.ranks[key >> (64 - REGISTER_BITS)]
    cdef uint32_t known, rank = 1 + lowest_bit(key | 1ULL << (HIGHEST_RANK - 1))
    publish(fingerprint_at(node), <uint32_t>fingerprint)
    while (known := load(register)) < rank:
        if replace(register, known, rank):
            fetch_add(&registers.rises, 1)


cdef void enter_windows(Registers *registers, const Ref *nodes, int count, int code) noexcept nogil:
    """For nodes of four leaves. A wall is left out."""
    cdef uint32_t[4] quarters
    cdef const Ref *child
    cdef int i, j
    for i in range(count):
        child = node_at(nodes[i]).child
        if child[2] == LEAF:
            child = node_at(child[0]).child
        for j in range(4):
            quarters[j] = hash_bitmap(rows_at(child[j])) if child[j] else 0
        enter(registers, nodes[i], quarters, code)


cdef void enter_nodes(Registers *registers, const Ref *nodes, const Ref *nines, int count, int code) noexcept nogil:
    """A node's quarters are four of its nine squares, whose results are known. So they have their fingerprints."""
    cdef uint32_t[4] quarters
    cdef int i, j
    for i in range(count):
        prefetch_to_write(fingerprint_at(nodes[i]))
    for i in range(count):
        for j in range(4):
            quarters[j] = load(fingerprint_at(nines[9 * i + 6 * (j >> 1) + 2 * (j & 1)]))
        enter(registers, nodes[i], quarters, code)
