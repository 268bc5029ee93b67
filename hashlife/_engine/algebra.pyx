"""Makes trees from trees: set operations, shifts, reflections and rectangles, one distinct square at a time."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hashlife._engine.memo cimport Memo, Note, forget, look_up, remember
from hashlife._engine.store cimport (
    LEAF,
    LEAF_LEVEL,
    MAX_LEVEL,
    REFUSED,
    Ref,
    Tree,
    leaf_of,
    node_at,
    node_of,
    pick_quad,
    rows_at,
    spread,
    store,
    widened,
    wrap,
)
from hashlife._engine.lock cimport Lock, may_go_on

from hashlife._errors import PatternError

# A set operation is the regions that it keeps.
cdef enum:
    ONLY_FIRST = 1
    ONLY_SECOND = 2
    BOTH = 4

OPERATIONS = {"|": ONLY_FIRST | ONLY_SECOND | BOTH, "&": BOTH, "-": ONLY_FIRST, "^": ONLY_FIRST | ONLY_SECOND}


@cython.final
cdef class Walk:
    """One attempt at one operation."""

    cdef Lock lock
    cdef Memo memo

    def __init__(self, Lock lock):
        self.lock = lock

    def __dealloc__(self):
        forget(&self.memo)

    cdef inline bint knows(self, const Ref *key, Ref *answer) noexcept nogil:
        """True too, with any answer, if the walk must end."""
        cdef Note *note = look_up(&self.memo, key)
        answer[0] = 0 if note == NULL else <Ref>note.value
        store.countdown -= 1
        if self.memo.refused:
            store.failure = REFUSED
        return note != NULL or not may_go_on(self.lock)

    cdef Ref combine(self, Ref first, Ref second, int kept) noexcept nogil:
        if first == 0:
            return second if kept & ONLY_SECOND else 0
        if second == 0:
            return first if kept & ONLY_FIRST else 0
        if first == second:
            return first if kept & BOTH else 0
        cdef Ref[4] key = [first, second, 0, 0], quad
        cdef uint32_t[32] rows
        cdef uint32_t a, b
        cdef int i
        if self.knows(key, quad):
            return quad[0]
        if first & LEAF:
            for i in range(32):
                a, b = rows_at(first)[i], rows_at(second)[i]
                rows[i] = (
                    (a & ~b if kept & ONLY_FIRST else 0)
                    | (b & ~a if kept & ONLY_SECOND else 0)
                    | (a & b if kept & BOTH else 0)
                )
            return remember(&self.memo, key, leaf_of(rows))
        for i in range(4):
            quad[i] = self.combine(node_at(first).child[i], node_at(second).child[i], kept)
        return remember(&self.memo, key, node_of(quad))

    cdef Ref window(self, const Ref *quad, int level, const unsigned char *x, const unsigned char *y) noexcept nogil:
        """The square of `level` whose corner is (x, y) within four of them; x and y are little-endian."""
        if (quad[0] | quad[1] | quad[2] | quad[3]) == 0:
            return 0
        cdef Ref[16] grid
        cdef Ref[4] inner, children
        cdef uint32_t[32] rows
        cdef int i, row, column
        if self.knows(quad, children):
            return children[0]
        if level == LEAF_LEVEL:
            for i in range(32):
                row = i + (y[0] & 31)
                rows[i] = (
                    rows_at(quad[2 * (row >> 5)])[row & 31]
                    | <uint64_t>rows_at(quad[2 * (row >> 5) + 1])[row & 31] << 32
                ) >> (x[0] & 31)
            return remember(&self.memo, quad, leaf_of(rows))
        level -= 1
        column, row = x[level >> 3] >> (level & 7) & 1, y[level >> 3] >> (level & 7) & 1
        spread(quad, grid)
        for i in range(4):
            pick_quad(grid, 4, column + (i & 1), row + (i >> 1), inner)
            children[i] = self.window(inner, level, x, y)
        return remember(&self.memo, quad, node_of(children))

    cdef Ref reflect(self, Ref ref, bint swap, bint flip_x, bint flip_y) noexcept nogil:
        if ref == 0:
            return 0
        cdef Ref[4] key = [ref, 0, 0, 0], quad
        cdef uint32_t[32] rows
        cdef int i, x, y
        if self.knows(key, quad):
            return quad[0]
        if ref & LEAF:
            reflect_bitmap(rows_at(ref), rows, swap, flip_x, flip_y)
            return remember(&self.memo, key, leaf_of(rows))
        for i in range(4):
            x, y = (i >> 1, i & 1) if swap else (i & 1, i >> 1)
            quad[2 * (y ^ flip_y) + (x ^ flip_x)] = self.reflect(node_at(ref).child[i], swap, flip_x, flip_y)
        return remember(&self.memo, key, node_of(quad))

    cdef Ref rectangle(self, int level, left, top, right, bottom, dict known) except? 0:
        """The square of `level` that is alive just within these bounds, measured from its corner."""
        size = (<object>1) << level
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, size), min(bottom, size)
        if left >= right or top >= bottom or not may_go_on(self.lock):
            return 0
        key = (level, left, top, right, bottom)
        if key in known:
            return known[key]
        cdef Ref[4] quad
        cdef uint32_t[32] rows
        cdef int i
        if level == LEAF_LEVEL:
            for i in range(32):
                rows[i] = (1 << right) - (1 << left) if top <= i < bottom else 0
            known[key] = leaf_of(rows)
            return known[key]
        for i in range(4):
            x, y = (i & 1) * (size >> 1), (i >> 1) * (size >> 1)
            quad[i] = self.rectangle(level - 1, left - x, top - y, right - x, bottom - y, known)
        known[key] = node_of(quad)
        return known[key]


cdef void transpose(uint32_t *rows) noexcept nogil:
    """Swaps the off-diagonal blocks, of 16 cells, then 8, and so on."""
    cdef uint32_t mask = 0xffff, swapped
    cdef int y, width = 16
    while width:
        for y in range(32):
            if not y & width:
                swapped = (rows[y] >> width ^ rows[y + width]) & mask
                rows[y] ^= swapped << width
                rows[y + width] ^= swapped
        width >>= 1
        mask ^= mask << width


cdef void turn_over(uint32_t *rows) noexcept nogil:
    cdef int y
    for y in range(16):
        rows[y], rows[31 - y] = rows[31 - y], rows[y]


cdef void reflect_bitmap(const uint32_t *rows, uint32_t *out, bint swap, bint flip_x, bint flip_y) noexcept nogil:
    cdef int y
    for y in range(32):
        out[y] = rows[y]
    if not swap:
        transpose(out)
    if flip_x:
        turn_over(out)
    transpose(out)
    if flip_y:
        turn_over(out)


def combine(Tree first not None, str operation, Tree second not None):
    cdef int kept = OPERATIONS[operation], level = max(first.level, second.level)
    cdef Ref root = 0
    cdef Lock lock
    cdef Walk walk
    with Lock() as lock:
        while lock.attempt():
            walk = Walk(lock)
            with nogil:
                root = walk.combine(widened(first, level), widened(second, level), kept)
        return wrap(root, level)


def shift(Tree tree not None, dx, dy):
    if not tree.root or dx == dy == 0:
        return tree
    if max(abs(dx), abs(dy)).bit_length() > MAX_LEVEL:
        raise PatternError(f"the pattern is too far out: the limit is 2^{MAX_LEVEL} cells across")
    cdef int level = max(tree.level, max(abs(dx), abs(dy)).bit_length() + 1) + 1
    half = (<object>1) << (level - 1)
    cdef bytes x = (half - dx).to_bytes(level // 8 + 1, "little")
    cdef bytes y = (half - dy).to_bytes(level // 8 + 1, "little")
    cdef const unsigned char *x_bits = x
    cdef const unsigned char *y_bits = y
    cdef Ref root = 0
    cdef Lock lock
    cdef Walk walk
    with Lock() as lock:
        while lock.attempt():
            walk = Walk(lock)
            with nogil:
                root = walk.window(node_at(widened(tree, level + 1)).child, level, x_bits, y_bits)
        return wrap(root, level)


def reflect(Tree tree not None, bint swap, bint flip_x, bint flip_y):
    """Swaps x and y, then takes x to -1 - x, then y to -1 - y, as asked."""
    cdef Ref root = 0
    cdef Lock lock
    cdef Walk walk
    with Lock() as lock:
        while lock.attempt():
            walk = Walk(lock)
            with nogil:
                root = walk.reflect(tree.root, swap, flip_x, flip_y)
        return wrap(root, tree.level)


def crop(Tree tree not None, x, y, width, height):
    half = (<object>1) << (tree.level - 1)
    cdef Ref root = 0
    cdef Lock lock
    cdef Walk walk
    with Lock() as lock:
        while lock.attempt():
            walk = Walk(lock)
            root = walk.rectangle(tree.level, x + half, y + half, x + half + width, y + half + height, {})
            with nogil:
                root = walk.combine(tree.root, root, BOTH)
        return wrap(root, tree.level)
