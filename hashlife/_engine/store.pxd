# The one quadtree that all patterns share.
#
# A leaf is a 32×32 bitmap, at level 5. A node at level k is 2^k cells wide and has four children at level
# k - 1. Equal squares are stored once, so equal references mean equal cells. Reference 0 is the empty
# square of every level. A square's cells never change and it never moves, so any thread that holds a Tree
# may read below it. Everything else needs the Lock (lock.pxd).

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from hashlife._engine.platform cimport prefetch

ctypedef uint32_t Ref

cdef extern from *:
    """
    #define LIFE_LEAF 0x80000000u
    """
    const uint32_t LEAF "LIFE_LEAF"  # set in the references of leaves

cdef enum:
    LEAF_LEVEL = 5
    MAX_LEVEL = 4096
    NODE_CHUNK_BITS = 18
    LEAF_CHUNK_BITS = 15
    FIRST_INDEX_BITS = 16

cdef enum Failure:
    NO_FAILURE
    FULL  # over the cap, which a collection may cure
    REFUSED  # by the system
    INTERRUPTED

cdef struct Node:  # 24 bytes
    Ref child[4]  # nw, ne, sw, se
    Ref result  # the central half, some generations on
    uint32_t tag  # rule (11 bits), step (13 bits) and epoch of last use (8 bits) of `result`; 0 if none

cdef struct Arena:
    char *chunks[65536]
    int chunk_bits
    size_t slot_size
    uint32_t next, run_end  # the run of free slots now being handed out; all slots before it are in use
    uint32_t top  # no slot from here on has been touched
    uint32_t count
    uint64_t *kept  # a bit for each slot that the last collection kept, up to `kept_top`
    uint32_t kept_top

cdef struct Store:
    # Open-addressed. An entry is a reference, with more of the square's hash in the bits above `slot_bits`.
    uint32_t *index
    int index_bits
    int slot_bits  # enough for any slot that is, or can come to be, in use before the index is rebuilt
    int countdown  # new squares until the work must stop and poll
    Failure failure  # while set, new squares may be wrongly 0, and nothing may be memoised
    uint8_t epoch
    int64_t cap
    Arena nodes, leaves

cdef Store store

cdef bint refill(Arena *arena) noexcept nogil
cdef void trim(Arena *arena) noexcept nogil
cdef Ref leaf_of(const uint32_t *rows) noexcept nogil


@cython.final
cdef class Tree:
    cdef Ref root
    cdef readonly int level
    cdef Py_ssize_t place

cdef Tree wrap(Ref root, int level)
cdef Ref widened(Tree tree, int level) noexcept nogil
cdef bytes held_roots()


cdef inline Node *node_at(Ref ref) noexcept nogil:
    return <Node *>store.nodes.chunks[ref >> NODE_CHUNK_BITS] + (ref & ((1 << NODE_CHUNK_BITS) - 1))


cdef inline uint32_t *rows_at(Ref ref) noexcept nogil:
    cdef char *chunk = store.leaves.chunks[(ref & ~LEAF) >> LEAF_CHUNK_BITS]
    return <uint32_t *>chunk + 32 * (ref & ((1 << LEAF_CHUNK_BITS) - 1))


cdef inline int64_t bytes_used() noexcept nogil:
    return 24 * <int64_t>store.nodes.count + 128 * <int64_t>store.leaves.count + (4LL << store.index_bits)


cdef inline uint32_t hash_quad(const Ref *quad) noexcept nogil:
    """Zero for four empty squares and no others."""
    cdef uint64_t north = quad[0] | <uint64_t>quad[1] << 32, south = quad[2] | <uint64_t>quad[3] << 32
    cdef uint64_t mixed = north * 0x9e3779b97f4a7c15ULL + south * 0xd6e8feb86659fd93ULL
    return <uint32_t>(mixed >> 32) | (north | south != 0)


cdef inline size_t home_of(uint32_t hashed) noexcept nogil:
    return hashed >> (32 - store.index_bits)


cdef inline uint32_t stamp_of(uint32_t hashed, uint32_t kind) noexcept nogil:
    """An index entry but for its slot number. `kind` is LEAF or 0."""
    return hashed >> 1 << store.slot_bits & ~LEAF | kind


cdef inline uint32_t take_slot(Arena *arena) noexcept nogil:
    if arena.next == arena.run_end and not refill(arena):
        return 0
    arena.count += 1
    arena.next += 1
    store.countdown -= 1
    return arena.next - 1


cdef inline Ref intern_node(const Ref *quad, uint32_t hashed) noexcept nogil:
    if hashed == 0:
        return 0
    cdef uint32_t place = home_of(hashed), last = (1U << store.index_bits) - 1, stamp = stamp_of(hashed, 0)
    cdef uint32_t entry = store.index[place]
    while entry:
        if (entry ^ stamp) >> store.slot_bits == 0 and same_quad(node_at(entry ^ stamp).child, quad):
            return entry ^ stamp
        place = (place + 1) & last
        entry = store.index[place]
    cdef Ref ref = take_slot(&store.nodes)
    cdef Node *node = node_at(ref)
    if ref:
        memcpy(node.child, quad, 16)
        node.result = node.tag = 0
        store.index[place] = stamp | ref
    return ref


cdef inline Ref intern_leaf(const uint32_t *rows, uint32_t hashed) noexcept nogil:
    if hashed == 0:
        return 0
    cdef uint32_t place = home_of(hashed), last = (1U << store.index_bits) - 1, stamp = stamp_of(hashed, LEAF)
    cdef uint32_t entry = store.index[place]
    while entry:
        if (entry ^ stamp) >> store.slot_bits == 0 and same_rows(rows_at(entry ^ stamp), rows):
            return entry ^ stamp | LEAF
        place = (place + 1) & last
        entry = store.index[place]
    cdef Ref ref = take_slot(&store.leaves)
    if ref == 0:
        return 0
    memcpy(rows_at(ref), rows, 128)
    store.index[place] = stamp | ref
    return ref | LEAF


cdef inline bint same_quad(const Ref *a, const Ref *b) noexcept nogil:
    cdef uint64_t[2] first, second
    memcpy(first, a, 16)
    memcpy(second, b, 16)
    return (first[0] ^ second[0]) | (first[1] ^ second[1]) == 0


cdef inline bint same_rows(const uint32_t *a, const uint32_t *b) noexcept nogil:
    cdef uint32_t differences = 0
    cdef int y
    for y in range(32):
        differences |= a[y] ^ b[y]
    return differences == 0


cdef inline Ref node_of(const Ref *quad) noexcept nogil:
    return intern_node(quad, hash_quad(quad))


cdef inline Ref join(Ref nw, Ref ne, Ref sw, Ref se) noexcept nogil:
    cdef Ref[4] quad = [nw, ne, sw, se]
    return node_of(quad)


cdef inline void prefetch_leaf(Ref ref) noexcept nogil:
    prefetch(rows_at(ref))
    prefetch(rows_at(ref) + 16)


cdef inline void spread(const Ref *quad, Ref *sixteen) noexcept nogil:
    """The children of four nodes, as a 4×4 grid by rows."""
    cdef int i
    for i in range(4):
        memcpy(sixteen + 8 * (i >> 1) + 2 * (i & 1), node_at(quad[i]).child, 8)
        memcpy(sixteen + 8 * (i >> 1) + 2 * (i & 1) + 4, node_at(quad[i]).child + 2, 8)


cdef inline void pick_quad(const Ref *grid, int width, int column, int row, Ref *quad) noexcept nogil:
    memcpy(quad, grid + width * row + column, 8)
    memcpy(quad + 2, grid + width * (row + 1) + column, 8)
