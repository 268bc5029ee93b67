"""Keeps the store within its cap: marks what to keep, sweeps the rest, and resizes the index.

On a large store each of these takes seconds, so each asks `should_stop` as it goes. Marking and resizing
are then abandoned, and a sweep is left for the next Turn to finish.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from hashlife._engine.platform cimport release, reserve
from hashlife._engine.store cimport FIRST_INDEX_BITS, LEAF, REFUSED, Arena, Node, node_at, store, trim

cdef enum:
    STRIDE = 1 << 16  # items between two calls of `should_stop`
    OLDEST = 128  # ages are clamped here, so that the 8-bit epoch can wrap

cdef struct Marks:
    uint64_t *bits[2]  # nodes, leaves
    uint32_t count[2]
    StopTest should_stop
    void *context
    bint stopped

cdef struct Sweep:
    uint32_t node, node_end
    size_t slot, slots_left

cdef Sweep sweep


cdef inline bint has_bit(const uint64_t *bits, uint32_t slot) noexcept nogil:
    return bits[slot >> 6] >> (slot & 63) & 1


cdef inline bint was_kept(Arena *arena, uint32_t slot) noexcept nogil:
    return slot < arena.kept_top and has_bit(arena.kept, slot)


cdef inline bint survives(Ref ref) noexcept nogil:
    return was_kept(&store.leaves if ref & LEAF else &store.nodes, ref & ~LEAF)


cdef inline void insert(uint64_t *index, int bits, uint64_t entry) noexcept nogil:
    cdef size_t slot = entry >> (64 - bits)
    while index[slot]:
        slot = (slot + 1) & ((<size_t>1 << bits) - 1)
    index[slot] = entry


cdef bint fits_index(int bits, int percent) noexcept nogil:
    return 100 * (<int64_t>store.nodes.count + store.leaves.count) <= <int64_t>percent << bits


cdef bint index_is_crowded() noexcept nogil:
    # Widening a tree to the deepest level makes 20,000 nodes unchecked, and the first index has room too.
    return not fits_index(store.index_bits, 70 if store.index_bits > FIRST_INDEX_BITS else 50)


cdef void resize_index(int bits, StopTest should_stop, void *context) noexcept nogil:
    cdef uint64_t *resized = <uint64_t *>reserve(<size_t>8 << bits) if bits <= 32 else NULL
    cdef size_t slot
    if resized == NULL:
        store.failure = REFUSED
        return
    for slot in range(<size_t>1 << store.index_bits):
        if store.index[slot]:
            insert(resized, bits, store.index[slot])
        if slot % STRIDE == STRIDE - 1 and should_stop(context):
            release(resized, <size_t>8 << bits)
            return
    release(store.index, <size_t>8 << store.index_bits)
    store.index, store.index_bits = resized, bits


cdef void grow_index(StopTest should_stop, void *context) noexcept nogil:
    resize_index(store.index_bits + 1, should_stop, context)


cdef void mark(Marks *marks, Ref ref) noexcept nogil:
    cdef uint32_t kind = ref >> 31, slot = ref & ~LEAF
    cdef int i
    if has_bit(marks.bits[kind], slot) or marks.stopped:
        return
    marks.bits[kind][slot >> 6] |= 1ULL << (slot & 63)
    marks.count[kind] += 1
    if marks.count[kind] % STRIDE == 0:
        marks.stopped = marks.should_stop(marks.context)
    if not kind:
        for i in range(4):
            mark(marks, node_at(ref).child[i])


cdef inline int64_t marked_bytes(Marks *marks) noexcept nogil:
    return 24 * <int64_t>marks.count[0] + 128 * <int64_t>marks.count[1]


cdef void mark_recent_results(Marks *marks) noexcept nogil:
    """Keeps the most recently used results, until half the room for squares is spoken for."""
    cdef int64_t enough = (store.cap - (8LL << store.index_bits)) // 2
    cdef int64_t most_squares = (35LL << store.index_bits) // 100
    cdef int youngest = 0, oldest = 1
    cdef uint32_t slot
    cdef Node *node
    while youngest <= 255:
        for slot in range(1, store.nodes.top):
            node = node_at(slot)
            if node.tag and youngest <= <uint8_t>(store.epoch - node.tag) <= oldest:
                if slot < store.nodes.next or was_kept(&store.nodes, slot):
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
    sweep.node, sweep.node_end = 1, store.nodes.kept_top
    sweep.slot, sweep.slots_left = 0, <size_t>1 << store.index_bits
    while store.index[sweep.slot]:  # starting in a gap, no entry can move to a slot not yet swept
        sweep.slot += 1
    finish_sweep(should_stop, context)
    cdef int bits = store.index_bits
    while bits > FIRST_INDEX_BITS and fits_index(bits - 1, 25) and not keep_results:
        bits -= 1
    if bits < store.index_bits and not store.failure:
        resize_index(bits, should_stop, context)


cdef void finish_sweep(StopTest should_stop, void *context) noexcept nogil:
    cdef Node *node
    cdef uint64_t entry
    while sweep.node < sweep.node_end:
        if has_bit(store.nodes.kept, sweep.node):
            node = node_at(sweep.node)
            if not survives(node.result):
                node.result = node.tag = 0
            elif node.tag and <uint8_t>(store.epoch - node.tag) > OLDEST:
                node.tag = node.tag & ~0xffU | <uint8_t>(store.epoch - OLDEST)
        sweep.node += 1
        if sweep.node % STRIDE == 0 and should_stop(context):
            return
    while sweep.slots_left:
        entry = store.index[sweep.slot]
        if entry:
            store.index[sweep.slot] = 0
            if survives(<Ref>entry):
                insert(store.index, store.index_bits, entry)
        sweep.slot = (sweep.slot + 1) & ((<size_t>1 << store.index_bits) - 1)
        sweep.slots_left -= 1
        if sweep.slots_left % STRIDE == 0 and should_stop(context):
            return


cdef void forget_results() noexcept nogil:
    cdef uint32_t slot
    for slot in range(store.nodes.top):
        node_at(slot).result = node_at(slot).tag = 0
