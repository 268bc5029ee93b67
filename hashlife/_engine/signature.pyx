"""Sums over all the places at which a tree's squares stand, visiting each distinct square once."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t, uint64_t

from hashlife._engine.memo cimport Memo, Note, forget, is_free, look_up, remember
from hashlife._engine.store cimport LEAF_LEVEL, Ref, Tree, node_at, rows_at

from hashlife._engine.measure import bounding_box

# A cell at (x, y) weighs ACROSS^x × DOWN^y modulo 2^64. Both are odd, so a shift can be divided out.
cdef uint64_t ACROSS = 0x9e3779b97f4a7c15, DOWN = 0xd6e8feb86659fd93
cdef uint64_t[4][256] byte_weights  # of each byte of a leaf's row


cdef void weigh_bytes() noexcept:
    cdef uint64_t weight = 1
    cdef int x, bits
    for x in range(32):
        for bits in range(256):
            byte_weights[x >> 3][bits] += weight * (bits >> (x & 7) & 1)
        weight *= ACROSS


weigh_bytes()


cdef class Layer:
    """The distinct non-empty squares of one level, each with the total weight of its top-left corners."""

    cdef Memo memo

    def __dealloc__(self):
        forget(&self.memo)

    cdef void add(self, Ref ref, uint64_t weight) noexcept nogil:
        cdef Ref[4] key = [ref, 0, 0, 0]
        cdef Note *note = look_up(&self.memo, key)
        if note != NULL:
            note.value += weight
        elif ref:
            remember(&self.memo, key, weight)

    cdef Layer below(self, uint64_t east, uint64_t south):
        cdef Layer lower = Layer()
        cdef uint64_t[4] offsets = [1, east, south, east * south]
        cdef Note *note
        cdef size_t slot
        cdef int i
        with nogil:
            for slot in range(self.memo.size):
                note = &self.memo.notes[slot]
                if not is_free(note):
                    for i in range(4):
                        lower.add(node_at(note.key[0]).child[i], note.value * offsets[i])
        if lower.memo.refused or self.memo.refused:
            raise MemoryError("the system refused more memory")
        PyErr_CheckSignals()
        return lower


cdef uint64_t doubled(uint64_t weight, int times) noexcept:
    """The weight of a step 2^times as long. Any odd one has come to 1 after 64 doublings."""
    for _ in range(min(times, 64)):
        weight *= weight
    return weight


cdef uint64_t leaf_weight(const uint32_t *rows) noexcept nogil:
    cdef uint64_t total = 0
    cdef int y, i
    for y in range(31, -1, -1):
        total *= DOWN
        for i in range(4):
            total += byte_weights[i][rows[y] >> 8 * i & 255]
    return total


def signature(Tree tree not None):
    """A hash of the cells that is the same wherever they stand, and the number of distinct squares."""
    if not tree:
        return 0, 0
    cdef Layer layer = Layer()
    cdef uint64_t total = 0
    cdef size_t slot, squares = 1
    layer.add(tree.root, 1)
    for level in range(tree.level - 1, LEAF_LEVEL - 1, -1):
        layer = layer.below(doubled(ACROSS, level), doubled(DOWN, level))
        squares += layer.memo.count
    with nogil:
        for slot in range(layer.memo.size):
            if not is_free(&layer.memo.notes[slot]):
                total += layer.memo.notes[slot].value * leaf_weight(rows_at(layer.memo.notes[slot].key[0]))
    left, top, _, _ = bounding_box(tree)
    half = (<object>1) << (tree.level - 1)
    total *= <uint64_t>pow(<object>ACROSS, -(left + half) % 2**64, 2**64)
    total *= <uint64_t>pow(<object>DOWN, -(top + half) % 2**64, 2**64)
    return total, squares


def unshared_squares(Tree tree not None):
    """How many non-empty squares flattening would visit. The tree must have fewer than 2^64 cells."""
    cdef Layer layer = Layer()
    cdef size_t slot
    cdef uint64_t places
    total = 0
    layer.add(tree.root, 1)
    for _ in range(tree.level - LEAF_LEVEL):
        layer, places = layer.below(1, 1), 0
        for slot in range(layer.memo.size):
            places += layer.memo.notes[slot].value
        total += places
    return total
