"""Keeps the store within its cap: marks what to keep, and rebuilds the index from that.

On a large store each takes seconds, so each asks `should_stop` as it goes. Marking is then abandoned, and a
rebuild is left for the Lock's next holder to finish. The holder marks alone, and helpers share a rebuild.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from hashlife._engine cimport crew
from hashlife._engine.kernel cimport hash_bitmap
from hashlife._engine.platform cimport highest_bit, prefetch, release, reserve
from hashlife._engine.store cimport (
    BLOCK,
    EPOCH,
    FIRST_INDEX_SIZE,
    LEAF,
    MAX_LEVEL,
    REFUSED,
    Arena,
    Index,
    Node,
    blank_unused_slots,
    hash_quad,
    holder,
    home_of,
    index_bytes,
    node_at,
    rows_at,
    square_bytes,
    stamp_of,
    store,
    top_of,
    trim,
)
from hashlife._engine.threads cimport fetch_add, load, replace

cdef enum:
    STRIDE = 1 << 16  # items between two calls of `should_stop`
    SLICE = 1 << 12  # slots that a thread indexes at a time
    SLOTS_A_HELPER = 1 << 17  # fewer would not repay starting it
    MOST_PERCENT_FULL = 55
    LARGEST_SMALL_INDEX = 4 << 20  # bytes
    OLDEST = 128  # ages are clamped here, so that the 8-bit epoch can wrap

cdef struct Marks:
    uint64_t *bits[2]  # nodes, leaves
    uint32_t count[2]
    StopTest should_stop
    void *context
    bint stopped

# The first slot of each arena that no thread has begun to index, while a rebuild is under way. Atomic.
cdef uint32_t[2] unindexed
cdef bint rebuilding = False

cdef Ref[4 * MAX_LEVEL] unopened  # marked nodes whose children are still to mark: at most three a level


cdef inline bint has_bit(const uint64_t *bits, uint32_t slot) noexcept nogil:
    return bits[slot >> 6] >> (slot & 63) & 1


cdef inline bint was_kept(Arena *arena, uint32_t slot) noexcept nogil:
    return slot < arena.kept_top and has_bit(arena.kept, slot)


cdef inline bint is_in_use(Arena *arena, uint32_t slot) noexcept nogil:
    return slot < arena.next or was_kept(arena, slot)


cdef bint fits_index(int64_t size, int percent) noexcept nogil:
    return 100 * (<int64_t>load(&store.nodes.count) + load(&store.leaves.count)) <= percent * size


cdef bint index_is_crowded() noexcept nogil:
    # Widening a tree to the deepest level makes 20,000 nodes unchecked, and even the first index has room.
    return not fits_index(store.index.size, MOST_PERCENT_FULL)


cdef void begin_rebuild(uint64_t size) noexcept nogil:
    """The new index takes no memory until it is filled, so the two are never resident together."""
    global rebuilding
    cdef uint32_t *entries = <uint32_t *>reserve(4 * size) if size <= LEAF else NULL
    if entries != NULL:
        release(store.index.entries, index_bytes())
        store.index.entries, store.index.size = entries, size
    elif size > store.index.size:
        holder.failure = REFUSED
        return
    else:
        memset(store.index.entries, 0, index_bytes())
    cdef uint32_t top = max(top_of(&store.nodes), top_of(&store.leaves))
    store.index.slots = max(store.index.size, 2ULL << highest_bit(top - 1))
    unindexed[0] = unindexed[1] = 0
    rebuilding = True


cdef void grow_index(StopTest should_stop, void *context) noexcept nogil:
    """While the index is small beside the cap, a rebuild costs more than the room that skipping one wastes."""
    cdef bint is_small = index_bytes() <= min(LARGEST_SMALL_INDEX, store.cap // 256)
    blank_unused_slots(False)
    begin_rebuild(store.index.size * (4 if is_small else 2))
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
    return square_bytes(marks.count[0], marks.count[1])


cdef inline uint8_t age_of(uint64_t memo) noexcept nogil:
    return store.epoch - (memo >> 32)


cdef void mark_recent_results(Marks *marks) noexcept nogil:
    """Keeps the most recently used results, until half the room for squares is spoken for."""
    cdef int64_t enough = (store.cap - index_bytes()) // 2
    cdef int64_t most_squares = MOST_PERCENT_FULL * store.index.size // 200
    cdef int youngest = 0, oldest = 1
    cdef uint32_t slot
    cdef uint64_t memo
    while youngest <= 255:
        for slot in range(1, top_of(&store.nodes)):
            memo = node_at(slot).memo
            if memo and youngest <= age_of(memo) <= oldest:
                if is_in_use(&store.nodes, slot):
                    if marked_bytes(marks) >= enough or marks.count[0] + marks.count[1] >= most_squares:
                        return
                    mark(marks, slot)
                    mark(marks, <Ref>memo)
            if slot % STRIDE == 0 and (marks.stopped or marks.should_stop(marks.context)):
                marks.stopped = True
                return
        youngest, oldest = oldest + 1, oldest + 2 + oldest // 4


cdef void adopt(Arena *arena, uint64_t *bits, uint32_t count) noexcept nogil:
    free(arena.kept)
    arena.touched = top_of(arena)
    arena.kept, arena.kept_top, arena.count, arena.next = bits, arena.touched, count, 0
    trim(arena)


cdef void collect(
    const Ref *roots, size_t root_count, bint keep_results, StopTest should_stop, void *context
) noexcept nogil:
    cdef Marks marks
    cdef size_t i
    blank_unused_slots(True)
    marks.should_stop, marks.context, marks.stopped = should_stop, context, False
    marks.bits[0] = <uint64_t *>calloc(top_of(&store.nodes) // 64, 8)
    marks.bits[1] = <uint64_t *>calloc(top_of(&store.leaves) // 64, 8)
    if marks.bits[0] == NULL or marks.bits[1] == NULL:
        holder.failure, marks.stopped = REFUSED, True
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
    cdef uint64_t size = store.index.size
    while not keep_results and size > FIRST_INDEX_SIZE and fits_index(size // 2, MOST_PERCENT_FULL // 2):
        size //= 2
    begin_rebuild(size)
    finish_rebuild(should_stop, context)


cdef inline void tidy(Node *node) noexcept nogil:
    cdef Ref result = <Ref>node.memo
    if not is_in_use(&store.leaves if result & LEAF else &store.nodes, result & ~LEAF):
        node.memo = 0
    elif node.memo and age_of(node.memo) > OLDEST:
        node.memo = node.memo & ~EPOCH | <uint64_t><uint8_t>(store.epoch - OLDEST) << 32


cdef void index_block(bint leaves, uint32_t first, bint shared) noexcept nogil:
    cdef Arena *arena = &store.leaves if leaves else &store.nodes
    cdef uint32_t[BLOCK] hashes
    cdef int i
    cdef Index index = store.index
    cdef uint32_t *group
    cdef uint32_t entry
    cdef size_t place
    if first >= arena.next and (first >= arena.kept_top or arena.kept[first // BLOCK] == 0):
        return
    for i in range(BLOCK):
        hashes[i] = 0
        if is_in_use(arena, first + i):
            if leaves:
                hashes[i] = hash_bitmap(rows_at(first + i))
            else:
                hashes[i] = hash_quad(node_at(first + i).child)
                tidy(node_at(first + i))
            prefetch(&index.entries[home_of(&index, hashes[i])])
    for i in range(BLOCK):
        if hashes[i]:
            place, entry = home_of(&index, hashes[i]), stamp_of(&index, hashes[i], LEAF if leaves else 0) | (first + i)
            group = index.entries + place  # it fills in order, so its first gap is found without a branch
            place += (load(group) != 0) + (load(group + 1) != 0) + (load(group + 2) != 0)
            while load(&index.entries[place]) or (shared and not replace(&index.entries[place], 0, entry)):
                place = (place + 1) & (index.size - 1)
            if not shared:
                index.entries[place] = entry


cdef bint index_next_slice(bint shared) noexcept nogil:
    """False if there is none left."""
    cdef uint32_t first, top, block
    cdef int leaves
    for leaves in range(2):
        top = top_of(&store.leaves if leaves else &store.nodes)
        if load(&unindexed[leaves]) < top:
            first = fetch_add(&unindexed[leaves], SLICE)
            for block in range(first // BLOCK, min(first + SLICE, top) // BLOCK):
                index_block(leaves, block * BLOCK, shared)
            return True
    return False


cdef void help_to_index(void *context, int number) noexcept nogil:
    while not crew.is_dismissed() and index_next_slice(True):
        pass


cdef void finish_rebuild(StopTest should_stop, void *context) noexcept nogil:
    global rebuilding
    if not rebuilding:
        return
    cdef int helpers = (store.nodes.count + store.leaves.count) // SLOTS_A_HELPER
    crew.start(help_to_index, NULL, min(crew.available(), helpers))
    while rebuilding:
        rebuilding = index_next_slice(crew.at_work())
        if rebuilding and should_stop(context):
            break
    crew.dismiss()


cdef void forget_results() noexcept nogil:
    cdef uint32_t slot
    for slot in range(top_of(&store.nodes)):
        node_at(slot).memo = 0
