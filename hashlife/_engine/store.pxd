# The one quadtree that all patterns share.
#
# A leaf is a 32×32 bitmap, at level 5. A node at level k is 2^k cells wide and has four children at level
# k - 1. Equal squares are stored once, so equal references mean equal cells. Reference 0 is the empty
# square of every level.
#
# Who may write what:
# - A square's cells never change and it never moves, so any thread that holds a Tree may read below it.
# - The Lock's holder (lock.pxd) and its helpers (crew.pxd) may make squares, each with its own Maker. A square
#   is written first, and then claims a place in the index by compare-and-swap. The loser of a race for the
#   same square takes the winner's, and keeps its slot for the next.
# - They may all write any node's memo, which is one atomic word. Whatever it holds is true.
# - Only the holder, with no helper at work, changes anything else.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from hashlife._engine.platform cimport lowest_bit, prefetch, prefetch_to_write
from hashlife._engine.threads cimport MOST_THREADS, load, replace

ctypedef uint32_t Ref

cdef extern from *:
    """
    #define LIFE_LEAF 0x80000000u
    #define LIFE_EPOCH 0xff00000000ull
    """
    const uint32_t LEAF "LIFE_LEAF"  # set in the references of leaves
    const uint64_t EPOCH "LIFE_EPOCH"  # its bits in a memo

cdef enum:
    LEAF_LEVEL = 5
    MAX_LEVEL = 4096
    NODE_CHUNK_BITS = 18
    LEAF_CHUNK_BITS = 15
    FIRST_INDEX_SIZE = 1 << 16
    BLOCK = 64  # slots that a thread takes at a time: one word of marks

cdef enum Failure:
    NO_FAILURE
    FULL  # over the cap, which a collection may cure
    REFUSED  # by the system
    INTERRUPTED

cdef struct Node:  # 24 bytes
    Ref child[4]  # nw, ne, sw, se
    # The low half is a result: the central half, some generations on. The high half is its tag: the rule
    # (9 bits), the method (2), the step (13) and the epoch of last use (8). It is 0 if there is none.
    uint64_t memo

cdef struct Arena:
    char *chunks[65536]
    int chunk_bits
    size_t slot_size, chunk_size  # a chunk of nodes ends in a fingerprint for each
    uint64_t *kept  # a bit for each slot that the last collection kept, up to `kept_top`
    uint32_t kept_top
    uint32_t touched  # no slot from here on had been touched by the last collection
    char apart[64]  # what is often written gets a cache line to itself
    uint32_t next  # atomic: every slot before it is in use, or in a Block
    uint32_t count  # atomic: the slots that are so, or were kept
    char after[64]

cdef struct Block:
    uint32_t first
    uint64_t free  # a bit for each slot

cdef struct Maker:  # one thread's own part of the store
    char apart[64]
    Block nodes, leaves
    int countdown  # new squares until the work must stop and poll
    Failure failure  # while set, new squares may be wrongly 0, and nothing may be memoised
    bint shares  # other threads may be writing to the store
    char after[64]

# Open-addressed, with each search beginning at a group of four entries. An entry is a reference, with more of the
# square's hash in the bits that its slot does not need. Loops work on a copy, which can stay in registers.
cdef struct Index:
    uint32_t *entries
    uint64_t size  # a power of two
    uint32_t slots  # a power of two above any slot that is, or can come to be, in use before the next rebuild

cdef struct Store:
    Index index
    uint8_t epoch
    bint has_fingerprints  # they take no memory until some jump is counted (sketch.pxd)
    int64_t cap
    Arena nodes, leaves
    Maker helpers[MOST_THREADS]

cdef Store store
cdef Maker holder  # the Maker of whichever thread holds the Lock

cdef bint refill(Maker *maker, Arena *arena, Block *block) noexcept nogil
cdef void blank_unused_slots(bint give_up) noexcept nogil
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
    return node_in(store.nodes.chunks, ref)


cdef inline Node *node_in(char **chunks, Ref ref) noexcept nogil:
    """For loops, which would otherwise find the store anew after each atomic operation."""
    return <Node *>chunks[ref >> NODE_CHUNK_BITS] + (ref & ((1 << NODE_CHUNK_BITS) - 1))


cdef inline uint32_t *fingerprint_at(Ref ref) noexcept nogil:
    cdef Node *end = <Node *>store.nodes.chunks[ref >> NODE_CHUNK_BITS] + (1 << NODE_CHUNK_BITS)
    return <uint32_t *>end + (ref & ((1 << NODE_CHUNK_BITS) - 1))


cdef inline uint32_t *rows_at(Ref ref) noexcept nogil:
    cdef char *chunk = store.leaves.chunks[(ref & ~LEAF) >> LEAF_CHUNK_BITS]
    return <uint32_t *>chunk + 32 * (ref & ((1 << LEAF_CHUNK_BITS) - 1))


cdef inline uint32_t top_of(Arena *arena) noexcept nogil:
    """No slot from here on has been touched."""
    return max(arena.touched, load(&arena.next))


cdef inline int64_t index_bytes() noexcept nogil:
    return 4 * store.index.size


cdef inline int64_t square_bytes(int64_t nodes, int64_t leaves) noexcept nogil:
    return (24 + 4 * store.has_fingerprints) * nodes + 128 * leaves


cdef inline int64_t bytes_used() noexcept nogil:
    return square_bytes(load(&store.nodes.count), load(&store.leaves.count)) + index_bytes()


cdef inline uint32_t hash_quad(const Ref *quad) noexcept nogil:
    """Zero for four empty squares and no others."""
    cdef uint64_t north = quad[0] | <uint64_t>quad[1] << 32, south = quad[2] | <uint64_t>quad[3] << 32
    cdef uint64_t mixed = north * 0x9e3779b97f4a7c15ULL + south * 0xd6e8feb86659fd93ULL
    return <uint32_t>(mixed >> 32) | (north | south != 0)


cdef inline size_t home_of(const Index *index, uint32_t hashed) noexcept nogil:
    return hashed * index.size >> 34 << 2


cdef inline uint32_t stamp_of(const Index *index, uint32_t hashed, uint32_t kind) noexcept nogil:
    """An index entry but for its slot number. `kind` is LEAF or 0."""
    return (hashed >> 1) * index.slots & ~LEAF | kind


cdef inline uint32_t free_slot(Maker *maker, Arena *arena, Block *block) noexcept nogil:
    """0 if the system refuses one."""
    if block.free == 0 and not refill(maker, arena, block):
        return 0
    return block.first + lowest_bit(block.free)


cdef inline bint claim(Maker *maker, Block *block, uint32_t *place, uint32_t entry) noexcept nogil:
    """Enters the block's free slot in the index, unless another thread has just filled the place."""
    if not maker.shares:
        place[0] = entry
    elif not replace(place, 0, entry):
        return False
    block.free &= block.free - 1
    maker.countdown -= 1
    return True


cdef inline Ref intern_node(Maker *maker, const Ref *quad, uint32_t hashed) noexcept nogil:
    cdef Index index = store.index
    cdef size_t place = home_of(&index, hashed)
    cdef uint32_t entry, slot, stamp = stamp_of(&index, hashed, 0)
    while hashed:
        entry = load(&index.entries[place])
        if entry == 0:
            slot = free_slot(maker, &store.nodes, &maker.nodes)
            if slot == 0:
                break
            prefetch_to_write(node_at(slot) + 16)
            memcpy(node_at(slot).child, quad, 16)
            node_at(slot).memo = 0
            if claim(maker, &maker.nodes, &index.entries[place], stamp | slot):
                return slot
        elif (entry ^ stamp) < index.slots and same_quad(node_at(entry ^ stamp).child, quad):
            return entry ^ stamp
        else:
            place = (place + 1) & (index.size - 1)
    return 0


cdef inline Ref intern_leaf(Maker *maker, const uint32_t *rows, uint32_t hashed) noexcept nogil:
    cdef Index index = store.index
    cdef size_t place = home_of(&index, hashed)
    cdef uint32_t entry, slot, stamp = stamp_of(&index, hashed, LEAF)
    while hashed:
        entry = load(&index.entries[place])
        if entry == 0:
            slot = free_slot(maker, &store.leaves, &maker.leaves)
            if slot == 0:
                break
            prefetch_to_write(rows_at(slot) + 128)
            prefetch_to_write(rows_at(slot) + 144)
            memcpy(rows_at(slot), rows, 128)
            if claim(maker, &maker.leaves, &index.entries[place], stamp | slot):
                return slot | LEAF
        elif (entry ^ stamp) < index.slots and same_rows(rows_at(entry ^ stamp), rows):
            return entry ^ stamp | LEAF
        else:
            place = (place + 1) & (index.size - 1)
    return 0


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
    return intern_node(&holder, quad, hash_quad(quad))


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
