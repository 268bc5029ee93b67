"""Where squares are kept, and the handle by which Python holds one. store.pxd explains the structure."""

cimport cython
from cpython.pythread cimport (
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_release_lock,
    PyThread_type_lock,
)
from libc.stdlib cimport realloc
from libc.string cimport memset

from hashlife._engine.kernel cimport hash_bitmap
from hashlife._engine.platform cimport bit_count, release, reserve
from hashlife._engine.threads cimport fetch_add, publish

from hashlife._errors import PatternError

# Helpers add chunks only while the Lock is held, so a fork never finds this one taken.
cdef PyThread_type_lock adding_chunk = PyThread_allocate_lock()
cdef uint32_t[2] chunk_counts  # of nodes and leaves; atomic


cdef bint has_chunk_for(Arena *arena, uint32_t slot) noexcept nogil:
    cdef uint32_t *count = &chunk_counts[arena == &store.leaves]
    if slot >> arena.chunk_bits >= load(count) and slot < LEAF - MOST_THREADS * BLOCK:
        PyThread_acquire_lock(adding_chunk, WAIT_LOCK)
        while slot >> arena.chunk_bits >= load(count):
            arena.chunks[load(count)] = <char *>reserve(arena.chunk_size)
            if arena.chunks[load(count)] == NULL:
                break
            publish(count, load(count) + 1)
        PyThread_release_lock(adding_chunk)
    return slot >> arena.chunk_bits < load(count)


cdef bint refill(Maker *maker, Arena *arena, Block *block) noexcept nogil:
    """Takes the next block that has free slots. Lowest first, so that the arena's end can be given back."""
    cdef uint32_t first
    while block.free == 0:
        first = load(&arena.next)
        if not has_chunk_for(arena, first):
            maker.failure = REFUSED
            return False
        if replace(&arena.next, first, first + BLOCK):
            block.first, block.free = first, ~arena.kept[first // BLOCK] if first < arena.kept_top else ~0ULL
    fetch_add(&arena.count, bit_count(block.free))
    return True


cdef void blank_block(Arena *arena, Block *block, bint give_up) noexcept nogil:
    cdef uint32_t slot, within = (1U << arena.chunk_bits) - 1
    for slot in range(block.first, block.first + BLOCK):
        if block.free >> (slot - block.first) & 1:
            memset(arena.chunks[slot >> arena.chunk_bits] + (slot & within) * arena.slot_size, 0, arena.slot_size)
    if give_up:
        block.free = 0


cdef void blank_unused_slots(bint give_up) noexcept nogil:
    """Makes the free slots of all Blocks look like the empty square, and not like what was once there."""
    cdef Maker *maker
    cdef int i
    for i in range(MOST_THREADS):
        maker = &store.helpers[i - 1] if i else &holder
        if maker.nodes.free:
            blank_block(&store.nodes, &maker.nodes, give_up)
        if maker.leaves.free:
            blank_block(&store.leaves, &maker.leaves, give_up)


cdef void trim(Arena *arena) noexcept nogil:
    """Gives back the chunks after the last slot that was kept."""
    while arena.kept[arena.kept_top // 64 - 1] == 0:
        arena.kept_top -= 64
    cdef uint32_t chunk = ((arena.kept_top - 1) >> arena.chunk_bits) + 1
    arena.touched = min(arena.touched, chunk << arena.chunk_bits)
    chunk_counts[arena == &store.leaves] = chunk
    while chunk < 65536 and arena.chunks[chunk] != NULL:
        release(arena.chunks[chunk], arena.chunk_size)
        arena.chunks[chunk] = NULL
        chunk += 1


cdef Ref leaf_of(const uint32_t *rows) noexcept nogil:
    return intern_leaf(&holder, rows, hash_bitmap(rows))


# The Trees that exist, which are the collector's roots. The GIL guards the list.
cdef void **held = NULL
cdef Py_ssize_t held_count = 0, held_room = 0


@cython.final
cdef class Tree:
    """A set of cells: the smallest node of level 6 or more that is centred on the origin and holds them."""

    def __cinit__(self):
        global held, held_count, held_room
        cdef void **larger
        self.level, self.place = LEAF_LEVEL + 1, -1
        if held_count == held_room:
            larger = <void **>realloc(held, (2 * held_room + 256) * sizeof(void *))
            if larger == NULL:
                raise MemoryError
            held, held_room = larger, 2 * held_room + 256
        self.place = held_count
        held[held_count] = <void *>self
        held_count += 1

    def __dealloc__(self):
        global held_count
        if self.place < 0:
            return
        held_count -= 1
        if self.place != held_count:
            held[self.place] = held[held_count]
            (<Tree>held[self.place]).place = self.place

    def __eq__(self, other):
        return isinstance(other, Tree) and self.root == (<Tree>other).root

    def __hash__(self):
        return self.root

    def __bool__(self):
        return self.root != 0


cdef bytes held_roots():
    cdef bytearray roots = bytearray(4 * held_count)
    cdef Py_ssize_t i
    for i in range(held_count):
        (<Ref *><char *>roots)[i] = (<Tree>held[i]).root
    return bytes(roots)


cdef Tree wrap(Ref root, int level):
    """The Tree for a node centred on the origin. Needs the Lock."""
    cdef Ref[16] grid
    while root and level > LEAF_LEVEL + 1:
        spread(node_at(root).child, grid)
        if (grid[0] | grid[1] | grid[2] | grid[3] | grid[4] | grid[7] | grid[8] | grid[11]
                | grid[12] | grid[13] | grid[14] | grid[15]):
            break
        root, level = join(grid[5], grid[6], grid[9], grid[10]), level - 1
        if root == 0:
            raise MemoryError("the system refused more memory")
    cdef Tree tree = Tree.__new__(Tree)
    if root:
        if level > MAX_LEVEL:
            raise PatternError(f"the pattern is too large: the limit is 2^{MAX_LEVEL} cells across")
        tree.root, tree.level = root, level
    return tree


cdef Ref widened(Tree tree, int level) noexcept nogil:
    """The same cells in a centred node of a level no lower. Needs the Lock."""
    cdef Ref root = tree.root
    cdef Ref *child
    for _ in range(level - tree.level):
        child = node_at(root).child
        root = join(
            join(0, 0, 0, child[0]), join(0, 0, child[1], 0), join(0, child[2], 0, 0), join(child[3], 0, 0, 0)
        )
    return root


def memory_used():
    return bytes_used()


store.nodes.chunk_bits, store.nodes.slot_size = NODE_CHUNK_BITS, sizeof(Node)
store.leaves.chunk_bits, store.leaves.slot_size = LEAF_CHUNK_BITS, 128
store.nodes.chunk_size, store.leaves.chunk_size = (sizeof(Node) + 4) << NODE_CHUNK_BITS, 128 << LEAF_CHUNK_BITS
store.index = Index(<uint32_t *>reserve(4 * FIRST_INDEX_SIZE), FIRST_INDEX_SIZE, FIRST_INDEX_SIZE)
refill(&holder, &store.nodes, &holder.nodes)
refill(&holder, &store.leaves, &holder.leaves)
if store.index.entries == NULL or holder.failure:
    raise MemoryError("the system refused the engine's first memory")
holder.nodes.free = holder.leaves.free = ~1ULL  # slot 0 of each arena is the empty square
