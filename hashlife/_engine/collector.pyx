"""Keeps the store within its cap: marks what to keep, and rebuilds the index from that.

On a large store each takes seconds, so each asks `should_stop` as it goes. Marking is then abandoned, and a
rebuild is left for the Lock's next holder to finish.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from hashlife._engine.kernel cimport hash_bitmap
from hashlife._engine.platform cimport highest_bit, prefetch, release, reserve
from hashlife._engine.store cimport (
    FIRST_INDEX_BITS,
    LEAF,
    MAX_LEVEL,
    REFUSED,
    Arena,
    Node,
    hash_quad,
    home_of,
    node_at,
    rows_at,
    stamp_of,
    store,
    trim,
)

cdef enum:
    STRIDE = 1 << 16  # items between two calls of `should_stop`
    BATCH = 64  # index entries made side by side: one word of marks
    MOST_PERCENT_FULL = 55
    OLDEST = 128  # ages are clamped here, so that the 8-bit epoch can wrap

cdef struct Marks:
    uint64_t *bits[2]  # nodes, leaves
    uint32_t count[2]
    StopTest should_stop
    void *context
    bint stopped

# The first slot of each arena that is not yet in the index, while a rebuild is under way.
cdef uint32_t[2] unindexed
cdef bint rebuilding = False

cdef Ref[4 * MAX_LEVEL] unopened  # marked nodes whose children are still to mark: at most three a level


cdef inline bint has_bit(const uint64_t *bits, uint32_t slot) noexcept nogil:
    return bits[slot >> 6] >> (slot & 63) & 1


cdef inline bint was_kept(Arena *arena, uint32_t slot) noexcept nogil:
    return slot < arena.kept_top and has_bit(arena.kept, slot)


cdef inline bint is_in_use(Arena *arena, uint32_t slot) noexcept nogil:
    return slot < arena.next or was_kept(arena, slot)


cdef bint fits_index(int bits, int percent) noexcept nogil:
    return 100 * (<int64_t>store.nodes.count + store.leaves.count) <= <int64_t>percent << bits


cdef bint index_is_crowded() noexcept nogil:
    # Widening a tree to the deepest level makes 20,000 nodes unchecked, and even the first index has room.
    return not fits_index(store.index_bits, MOST_PERCENT_FULL)


cdef void begin_rebuild(int bits) noexcept nogil:
    """The new index takes no memory until it is filled, so the two are never resident together."""
    global rebuilding
    cdef uint32_t *index = <uint32_t *>reserve(<size_t>4 << bits) if bits <= 31 else NULL
    if index != NULL:
        release(store.index, <size_t>4 << store.index_bits)
        store.index, store.index_bits = index, bits
    elif bits > store.index_bits:
        store.failure = REFUSED
        return
    else:
        memset(store.index, 0, <size_t>4 << store.index_bits)
    store.slot_bits = max(store.index_bits, highest_bit(max(store.nodes.top, store.leaves.top) - 1) + 1)
    unindexed[0] = unindexed[1] = 0
    rebuilding = True


cdef void grow_index(StopTest should_stop, void *context) noexcept nogil:
    begin_rebuild(store.index_bits + 1)
    finish_rebuild(should_stop, context)


cdef inline bint mark_one(Marks *marks, Ref ref) noexcept nogil:
    """True if it is a node that was not marked before."""
    cdef uint32_t kind = ref >> 31, slot = ref & ~LEAF
    if has_bit(marks.bits[kind], slot) or marks.stopped:
        return False
    marks.bits[kind][slot >> 6] |= 1ULL << (slot & 63)
    marks.count[kind] += 1
    if marks.count[kind] % STRIDE == 0:
        marks.stopped = marks.should_stop(marks.context)
    return not kind


cdef void mark(Marks *marks, Ref root) noexcept nogil:
    cdef int i, count = mark_one(marks, root)
    cdef Node *node
    unopened[0] = root
    while count:
        count -= 1
        node = node_at(unopened[count])
        for i in range(4):
            unopened[count] = node.child[i]
            count += mark_one(marks, node.child[i])


cdef inline int64_t marked_bytes(Marks *marks) noexcept nogil:
    return 24 * <int64_t>marks.count[0] + 128 * <int64_t>marks.count[1]


cdef void mark_recent_results(Marks *marks) noexcept nogil:
    """Keeps the most recently used results, until half the room for squares is spoken for."""
    cdef int64_t enough = (store.cap - (4LL << store.index_bits)) // 2
    cdef int64_t most_squares = (<int64_t>MOST_PERCENT_FULL << store.index_bits) // 200
    cdef int youngest = 0, oldest = 1
    cdef uint32_t slot
    cdef Node *node
    while youngest <= 255:
        for slot in range(1, store.nodes.top):
            node = node_at(slot)
            if node.tag and youngest <= <uint8_t>(store.epoch - node.tag) <= oldest:
                if is_in_use(&store.nodes, slot):
                    if marked_bytes(marks) >= enough or marks.count[0] + marks.count[1] >= most_squares:
                        return
                    mark(marks, slot)
                    mark(marks, node.result)
            if slot % STRIDE == 0 and (marks.stopped or marks.should_stop(marks.context)):
                marks.stopped = True
                return
        youngest, oldest = oldest + 1, oldest + 2 + oldest // 4


cdef void adopt(Arena *arena, uint64_t *bits, uint32_t count) noexcept nogil:
    free(arena.kept)
    arena.kept, arena.kept_top, arena.count = bits, arena.top, count
    arena.next = arena.run_end = 0
    trim(arena)


cdef void collect(
    const Ref *roots, size_t root_count, bint keep_results, StopTest should_stop, void *context
) noexcept nogil:
    cdef Marks marks
    cdef size_t i
    marks.should_stop, marks.context, marks.stopped = should_stop, context, False
    marks.bits[0] = <uint64_t *>calloc(store.nodes.top // 64, 8)
    marks.bits[1] = <uint64_t *>calloc(store.leaves.top // 64, 8)
    if marks.bits[0] == NULL or marks.bits[1] == NULL:
        store.failure, marks.stopped = REFUSED, True
    else:
        marks.bits[0][0] = marks.bits[1][0] = marks.count[0] = marks.count[1] = 1
        for i in range(root_count):
            mark(&marks, roots[i])
        if keep_results:
            mark_recent_results(&marks)
    if marks.stopped:
        free(marks.bits[0])
        free(marks.bits[1])
        return
    adopt(&store.nodes, marks.bits[0], marks.count[0])
    adopt(&store.leaves, marks.bits[1], marks.count[1])
    cdef int bits = store.index_bits
    while not keep_results and bits > FIRST_INDEX_BITS and fits_index(bits - 1, MOST_PERCENT_FULL // 2):
        bits -= 1
    begin_rebuild(bits)
    finish_rebuild(should_stop, context)


cdef inline void tidy(Node *node) noexcept nogil:
    if not is_in_use(&store.leaves if node.result & LEAF else &store.nodes, node.result & ~LEAF):
        node.result = node.tag = 0
    elif node.tag and <uint8_t>(store.epoch - node.tag) > OLDEST:
        node.tag = node.tag & ~0xffU | <uint8_t>(store.epoch - OLDEST)


cdef void index_batch(bint leaves, uint32_t first) noexcept nogil:
    cdef Arena *arena = &store.leaves if leaves else &store.nodes
    cdef uint32_t[BATCH] hashes
    cdef int i
    cdef uint32_t place, last = (1U << store.index_bits) - 1
    if first >= arena.next and (first >= arena.kept_top or arena.kept[first // 64] == 0):
        return
    for i in range(BATCH):
        hashes[i] = 0
        if is_in_use(arena, first + i):
            if leaves:
                hashes[i] = hash_bitmap(rows_at(first + i))
            else:
                hashes[i] = hash_quad(node_at(first + i).child)
                tidy(node_at(first + i))
            prefetch(&store.index[home_of(hashes[i])])
    for i in range(BATCH):
        if hashes[i]:
            place = home_of(hashes[i])
            while store.index[place]:
                place = (place + 1) & last
            store.index[place] = stamp_of(hashes[i], LEAF if leaves else 0) | (first + i)


cdef void finish_rebuild(StopTest should_stop, void *context) noexcept nogil:
    global rebuilding
    cdef int leaves
    if not rebuilding:
        return
    for leaves in range(2):
        while unindexed[leaves] < (store.leaves.top if leaves else store.nodes.top):
            index_batch(leaves, unindexed[leaves])
            unindexed[leaves] += BATCH
            if unindexed[leaves] % STRIDE == 0 and should_stop(context):
                return
    rebuilding = False


cdef void forget_results() noexcept nogil:
    cdef uint32_t slot
    for slot in range(store.nodes.top):
        node_at(slot).result = node_at(slot).tag = 0
