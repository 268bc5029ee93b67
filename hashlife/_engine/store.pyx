"""Where squares are kept, and the handle by which Python holds one. store.pxd explains the structure."""

cimport cython
from libc.stdlib cimport realloc

from hashlife._engine.kernel cimport hash_bitmap
from hashlife._engine.platform cimport lowest_bit, release, reserve

from hashlife._errors import PatternError

cdef enum:
    FRESH_RUN = 1024  # divides every chunk


cdef uint32_t next_with_bit(Arena *arena, uint32_t slot, uint64_t flip) noexcept nogil:
    cdef uint64_t word
    while slot < arena.kept_top:
        word = (arena.kept[slot >> 6] ^ flip) >> (slot & 63)
        if word:
            return slot + lowest_bit(word)
        slot = (slot | 63) + 1
    return slot


cdef bint refill(Arena *arena) noexcept nogil:
    """Finds the next run of free slots. Lowest first, so that the arena's end can be given back."""
    cdef uint32_t start = next_with_bit(arena, arena.next, ~0ULL)
    cdef char **chunk = &arena.chunks[(start & ~LEAF) >> arena.chunk_bits]
    if start < arena.kept_top:
        arena.next, arena.run_end = start, next_with_bit(arena, start, 0)
        return True
    if chunk[0] == NULL:
        chunk[0] = <char *>reserve(arena.slot_size << arena.chunk_bits)
    if chunk[0] == NULL or start >= LEAF:
        store.failure = REFUSED
        return False
    arena.next, arena.run_end = start, (start | (FRESH_RUN - 1)) + 1
    arena.top = max(arena.top, arena.run_end)
    return True


cdef void trim(Arena *arena) noexcept nogil:
    """Gives back the chunks after the last slot that was kept."""
    while arena.kept[arena.kept_top // 64 - 1] == 0:
        arena.kept_top -= 64
    cdef uint32_t chunk = ((arena.kept_top - 1) >> arena.chunk_bits) + 1
    arena.top = min(arena.top, chunk << arena.chunk_bits)
    while chunk < 65536 and arena.chunks[chunk] != NULL:
        release(arena.chunks[chunk], arena.slot_size << arena.chunk_bits)
        arena.chunks[chunk] = NULL
        chunk += 1


cdef Ref leaf_of(const uint32_t *rows) noexcept nogil:
    return intern_leaf(rows, hash_bitmap(rows))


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
store.index_bits = store.slot_bits = FIRST_INDEX_BITS
store.index = <uint32_t *>reserve(4 << FIRST_INDEX_BITS)
take_slot(&store.nodes)  # slot 0 of each arena is the empty square
take_slot(&store.leaves)
if store.index == NULL or store.failure:
    raise MemoryError("the system refused the engine's first memory")
