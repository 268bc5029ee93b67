# The passes that hashlife makes over a batch of squares.
#
# A look-up misses the processor's cache twice, once in the index and once at the square. So each loop over a
# batch prefetches for the next. Nothing here polls, so the squares that it makes need no protection meanwhile.

from libc.stdint cimport uint32_t, uint64_t

from hashlife._engine.kernel cimport hash_bitmap
from hashlife._engine.platform cimport prefetch, prefetch_to_write
from hashlife._engine.store cimport (
    LEAF,
    LEAF_LEVEL,
    Index,
    Maker,
    Node,
    Ref,
    hash_quad,
    home_of,
    intern_leaf,
    intern_node,
    node_at,
    node_in,
    pick_quad,
    prefetch_leaf,
    rows_at,
    same_quad,
    spread,
    stamp_of,
    store,
)
from hashlife._engine.threads cimport load

cdef enum:
    BATCH = 64

cdef struct Bench:  # one thread's room for one pass
    Maker *maker
    Ref quads[20 * BATCH]
    Ref between[5 * BATCH]
    uint32_t hashes[5 * BATCH]
    uint32_t places[5 * BATCH]
    Node *guesses[5 * BATCH]
    uint32_t bitmaps[32 * BATCH]


cdef inline uint32_t likely_slot(const Index *index, uint32_t hashed, uint32_t kind) noexcept nogil:
    """The square that the index most likely holds for a hash, or else the empty one. It has no branches."""
    cdef uint32_t stamp = stamp_of(index, hashed, kind)
    cdef const uint32_t *group = index.entries + home_of(index, hashed)
    cdef uint32_t slot = min(
        load(group) ^ stamp, load(group + 1) ^ stamp, load(group + 2) ^ stamp, load(group + 3) ^ stamp
    )
    return slot & -<uint32_t>(slot < index.slots)


cdef inline void join_all(Bench *bench, const Ref *quads, size_t count, Ref *nodes) noexcept nogil:
    """Each loop keeps, without a branch, the places that the next must look at."""
    cdef Index index = store.index
    cdef char **chunks = store.nodes.chunks
    cdef size_t i, place, occupied = 0, missed = 0
    cdef uint32_t hashed, slot
    cdef Node *node
    for place in range(count):
        hashed = hash_quad(quads + 4 * place)
        prefetch(&index.entries[home_of(&index, hashed)])
        bench.hashes[occupied], bench.places[occupied], nodes[place] = hashed, place, 0
        occupied += hashed != 0
    for i in range(occupied):
        nodes[bench.places[i]] = slot = likely_slot(&index, bench.hashes[i], 0)
        bench.guesses[i] = node = node_in(chunks, slot)
        prefetch(node)
        prefetch(&node.memo)
    for i in range(occupied):
        place = bench.places[i]
        bench.hashes[missed], bench.places[missed] = bench.hashes[i], place
        missed += not same_quad(bench.guesses[i].child, quads + 4 * place)
    for i in range(missed if bench.maker.shares else 0):
        prefetch_to_write(&index.entries[home_of(&index, bench.hashes[i])])
    for i in range(missed):
        nodes[bench.places[i]] = intern_node(bench.maker, quads + 4 * bench.places[i], bench.hashes[i])


cdef inline void store_leaves(Bench *bench, int count, Ref *leaves) noexcept nogil:
    """Makes leaves of the bench's bitmaps, which come with their hashes."""
    cdef Index index = store.index
    cdef uint32_t slot
    cdef int i
    for i in range(count):
        prefetch(&index.entries[home_of(&index, bench.hashes[i])])
    for i in range(count):
        slot = likely_slot(&index, bench.hashes[i], LEAF)
        prefetch_leaf(slot)
        if bench.maker.shares and slot == 0:
            prefetch_to_write(&index.entries[home_of(&index, bench.hashes[i])])
    for i in range(count):
        leaves[i] = intern_leaf(bench.maker, bench.bitmaps + 32 * i, bench.hashes[i])


cdef inline void make_nines(Bench *bench, const Ref *nodes, int count, Ref *nines) noexcept nogil:
    """Each node's nine overlapping squares of the level below, by rows."""
    cdef Ref *quads = bench.quads
    cdef Ref[16] grid
    cdef Py_ssize_t i, j
    for i in range(count):
        spread(node_at(nodes[i]).child, grid)
        pick_quad(grid, 4, 1, 0, quads + 20 * i)
        for j in range(3):
            pick_quad(grid, 4, j, 1, quads + 20 * i + 4 + 4 * j)
        pick_quad(grid, 4, 1, 2, quads + 20 * i + 16)
    join_all(bench, quads, 5 * count, bench.between)
    cdef const Ref *child
    cdef const Ref *made
    cdef Ref *nine
    for i in range(count):
        child, made, nine = node_at(nodes[i]).child, bench.between + 5 * i, nines + 9 * i
        nine[0], nine[1], nine[2] = child[0], made[0], child[1]
        nine[3], nine[4], nine[5] = made[1], made[2], made[3]
        nine[6], nine[7], nine[8] = child[2], made[4], child[3]


cdef inline void make_fours(Bench *bench, const Ref *nines, int count, Ref *fours) noexcept nogil:
    """The four overlapping nodes that each nine squares make."""
    cdef Py_ssize_t i, j
    for i in range(count):
        for j in range(4):
            pick_quad(nines + 9 * i, 3, j & 1, j >> 1, bench.quads + 16 * i + 4 * j)
    join_all(bench, bench.quads, 4 * count, fours)


cdef inline void make_centres(Bench *bench, const Ref *nines, int count, int level, Ref *centres) noexcept nogil:
    """The four squares of `level` that straddle the inner corners of each nine."""
    cdef Ref[4] quad
    cdef Py_ssize_t i, j, k
    for i in range(count):
        for j in range(4):
            pick_quad(nines + 9 * i, 3, j & 1, j >> 1, quad)
            if level == LEAF_LEVEL:
                bench.hashes[j] = centre_bitmap(quad, bench.bitmaps + 32 * j)
            else:
                for k in range(4):
                    bench.quads[16 * i + 4 * j + k] = node_at(quad[k]).child[3 - k]
        if level == LEAF_LEVEL:
            store_leaves(bench, 4, centres + 4 * i)
    if level > LEAF_LEVEL:
        join_all(bench, bench.quads, 4 * count, centres)


cdef inline uint32_t centre_bitmap(const Ref *quad, uint32_t *rows) noexcept nogil:
    cdef const uint32_t *nw = rows_at(quad[0])
    cdef const uint32_t *ne = rows_at(quad[1])
    cdef const uint32_t *sw = rows_at(quad[2])
    cdef const uint32_t *se = rows_at(quad[3])
    cdef int y
    for y in range(16):
        rows[y] = nw[y + 16] >> 16 | ne[y + 16] << 16
        rows[y + 16] = sw[y] >> 16 | se[y] << 16
    return hash_bitmap(rows)


cdef inline void add_to_window(Ref node, uint64_t *window) noexcept nogil:
    """Sets the cells of a node of four leaves."""
    cdef const uint32_t *west
    cdef const uint32_t *east
    cdef int half, y
    for half in range(2):
        west, east = rows_at(node_at(node).child[2 * half]), rows_at(node_at(node).child[2 * half + 1])
        for y in range(32):
            window[32 * half + y] |= west[y] | <uint64_t>east[y] << 32
