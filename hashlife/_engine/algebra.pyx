"""Makes trees from trees: set operations, shifts, reflections, crops and stencils, one distinct square at a time."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from hashlife._engine.memo cimport Memo, Note, forget, look_up, remember
from hashlife._engine.store cimport (
    LEAF_LEVEL,
    MAX_LEVEL,
    REFUSED,
    Ref,
    Tree,
    holder,
    join,
    leaf_of,
    node_at,
    node_of,
    pick_quad,
    rows_at,
    spread,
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

cdef struct Visit:  # to a square whose quarters are being made
    const Ref *key
    Ref quarters[16]  # their keys
    Ref answers[4]
    int done


cdef class Walk:
    """Makes a tree from the top down. A subclass names each square that it wants by a key of four references.

    A tree can be thousands of levels deep, which a thread's stack would not hold, so it does not recurse.
    """

    cdef Lock lock
    cdef Memo memo

    def __dealloc__(self):
        forget(&self.memo)

    cdef void start(self, int level, Ref *key) noexcept nogil:
        """Gives the key of the whole tree."""

    cdef bint is_plain(self, const Ref *key, Ref *square) noexcept nogil:
        """True if the square is known without looking inside it, as it must be if the key is all zeros."""
        square[0] = 0
        return (key[0] | key[1] | key[2] | key[3]) == 0

    cdef void draw(self, const Ref *key, uint32_t *rows) noexcept nogil:
        """Gives a leaf's cells."""

    cdef void split(self, const Ref *key, int level, Ref *quarters) noexcept nogil:
        """Gives the keys of a node's quarters, which are of `level`. They start as zeros."""

    @cython.final
    cdef inline bint knows(self, const Ref *key, int level, Ref *square) noexcept nogil:
        """True too, with any square, if the walk must end."""
        if self.is_plain(key, square):
            return True
        cdef Note *note = look_up(&self.memo, key)
        cdef uint32_t[32] rows
        square[0] = 0 if note == NULL else <Ref>note.value
        holder.countdown -= 1
        if self.memo.refused:
            holder.failure = REFUSED
        if note != NULL or not may_go_on(self.lock):
            return True
        if level == LEAF_LEVEL:
            self.draw(key, rows)
            square[0] = remember(&self.memo, key, leaf_of(rows))
        return level == LEAF_LEVEL

    @cython.final
    cdef Ref root(self, Visit *visits, int top) noexcept nogil:
        cdef Visit *visit = &visits[top + 1]  # of which the root is the last quarter
        cdef int level = top  # of the visit's quarters
        cdef const Ref *key
        cdef Ref node
        memset(visit, 0, sizeof(Visit))
        visit.done = 3
        self.start(top, visit.quarters + 12)
        while level < top or visit.done < 4:
            key = visit.quarters + 4 * visit.done
            if visit.done == 4:
                node = remember(&self.memo, visit.key, node_of(visit.answers))
                visit, level = visit + 1, level + 1
                visit.answers[visit.done] = node
                visit.done += 1
            elif self.knows(key, level, &visit.answers[visit.done]):
                visit.done += 1
            else:
                visit, level = visit - 1, level - 1
                memset(visit, 0, sizeof(Visit))
                visit.key = key
                self.split(key, level, visit.quarters)
        return visit.answers[3]

    @cython.final
    cdef Tree run(self, int level):
        cdef bytearray room = bytearray((level + 2) * sizeof(Visit))
        cdef Visit *visits = <Visit *><char *>room
        cdef Ref root = 0
        self.lock = Lock()
        with self.lock:
            while self.lock.attempt():
                with nogil:
                    forget(&self.memo)
                    root = self.root(visits, level)
            return wrap(root, level)


cdef inline bint bit_of(const unsigned char *little_endian, int place) noexcept nogil:
    return little_endian[place >> 3] >> (place & 7) & 1


@cython.final
cdef class Combination(Walk):
    """A key is a square of each tree."""

    cdef Tree first, second
    cdef int kept

    cdef void start(self, int level, Ref *key) noexcept nogil:
        key[0], key[1] = widened(self.first, level), widened(self.second, level)

    cdef bint is_plain(self, const Ref *key, Ref *square) noexcept nogil:
        cdef int region = ONLY_SECOND if key[0] == 0 else ONLY_FIRST if key[1] == 0 else BOTH
        square[0] = key[0] | key[1] if self.kept & region else 0
        return region != BOTH or key[0] == key[1]

    cdef void draw(self, const Ref *key, uint32_t *rows) noexcept nogil:
        cdef const uint32_t *a = rows_at(key[0])
        cdef const uint32_t *b = rows_at(key[1])
        cdef int y, kept = self.kept
        for y in range(32):
            rows[y] = (
                (a[y] & ~b[y] if kept & ONLY_FIRST else 0)
                | (b[y] & ~a[y] if kept & ONLY_SECOND else 0)
                | (a[y] & b[y] if kept & BOTH else 0)
            )

    cdef void split(self, const Ref *key, int level, Ref *quarters) noexcept nogil:
        cdef int i
        for i in range(4):
            quarters[4 * i], quarters[4 * i + 1] = node_at(key[0]).child[i], node_at(key[1]).child[i]


@cython.final
cdef class Shift(Walk):
    """A key is four squares, within which the wanted one has its corner at the low bits of (x, y)."""

    cdef Tree tree
    cdef const unsigned char *x
    cdef const unsigned char *y

    cdef void start(self, int level, Ref *key) noexcept nogil:
        memcpy(key, node_at(widened(self.tree, level + 1)).child, 16)

    cdef void draw(self, const Ref *key, uint32_t *rows) noexcept nogil:
        cdef int i, row, x = self.x[0] & 31, y = self.y[0] & 31
        for i in range(32):
            row = i + y
            rows[i] = (
                rows_at(key[2 * (row >> 5)])[row & 31] | <uint64_t>rows_at(key[2 * (row >> 5) + 1])[row & 31] << 32
            ) >> x

    cdef void split(self, const Ref *key, int level, Ref *quarters) noexcept nogil:
        cdef Ref[16] grid
        cdef int i, column = bit_of(self.x, level), row = bit_of(self.y, level)
        spread(key, grid)
        for i in range(4):
            pick_quad(grid, 4, column + (i & 1), row + (i >> 1), quarters + 4 * i)


@cython.final
cdef class Reflection(Walk):
    """A key is the square to reflect."""

    cdef Tree tree
    cdef bint swap, flip_x, flip_y

    cdef void start(self, int level, Ref *key) noexcept nogil:
        key[0] = self.tree.root

    cdef void draw(self, const Ref *key, uint32_t *rows) noexcept nogil:
        memcpy(rows, rows_at(key[0]), 128)
        if not self.swap:
            transpose(rows)
        if self.flip_x:
            turn_over(rows)
        transpose(rows)
        if self.flip_y:
            turn_over(rows)

    cdef void split(self, const Ref *key, int level, Ref *quarters) noexcept nogil:
        cdef int i, x, y
        for i in range(4):
            x, y = (i >> 1, i & 1) if self.swap else (i & 1, i >> 1)
            quarters[4 * (2 * (y ^ self.flip_y) + (x ^ self.flip_x))] = node_at(key[0]).child[i]


@cython.final
cdef class Crop(Walk):
    """A key is a square, and a bit for each of the box's edges that passes through it."""

    cdef Tree tree
    cdef const unsigned char *edges[4]  # the first column and row that are kept, and the last

    cdef void start(self, int level, Ref *key) noexcept nogil:
        key[0], key[1] = self.tree.root, 0b1111

    cdef bint is_plain(self, const Ref *key, Ref *square) noexcept nogil:
        square[0] = key[0]
        return key[0] == 0 or key[1] == 0

    cdef void draw(self, const Ref *key, uint32_t *rows) noexcept nogil:
        cdef int[4] edges = [0, 0, 31, 31]
        cdef int i
        for i in range(4):
            if key[1] >> i & 1:
                edges[i] = self.edges[i][0] & 31
        cdef uint32_t columns = (2ULL << edges[2]) - (1ULL << edges[0])
        for i in range(32):
            rows[i] = rows_at(key[0])[i] & columns if edges[1] <= i <= edges[3] else 0

    cdef void split(self, const Ref *key, int level, Ref *quarters) noexcept nogil:
        cdef int i, edge, side
        for i in range(4):
            quarters[4 * i] = node_at(key[0]).child[i]
            for edge in range(4):
                side = i >> (edge & 1) & 1
                if not key[1] >> edge & 1:
                    continue
                if side == bit_of(self.edges[edge], level):
                    quarters[4 * i + 1] |= 1 << edge
                elif side == edge >> 1:  # before a first edge, or after a last
                    quarters[4 * i] = 0


@cython.final
cdef class Stencil(Walk):
    """A key is the wanted square, and the three to its east and south that the stencil reaches into."""

    cdef Tree tree
    cdef const unsigned char *probes  # x, y and the state that is wanted there
    cdef Py_ssize_t length
    cdef bint needs_all

    cdef void start(self, int level, Ref *key) noexcept nogil:
        key[0] = widened(self.tree, level)

    cdef void draw(self, const Ref *key, uint32_t *rows) noexcept nogil:
        cdef uint64_t[64] window
        cdef uint32_t inverted, left = 1, unless_all = 0 if self.needs_all else ~0U
        cdef const unsigned char *probe = self.probes
        cdef int y
        for y in range(64):
            window[y] = rows_at(key[2 * (y >> 5)])[y & 31] | <uint64_t>rows_at(key[2 * (y >> 5) + 1])[y & 31] << 32
        memset(rows, 0xff, 128)
        # Some probe succeeds exactly where not all of them fail.
        while left and probe < self.probes + self.length:
            inverted, left = unless_all if probe[2] else ~unless_all, 0
            for y in range(32):
                rows[y] &= <uint32_t>(window[y + probe[1]] >> probe[0]) ^ inverted
                left |= rows[y]
            probe += 3
        for y in range(32):
            rows[y] ^= unless_all

    cdef void split(self, const Ref *key, int level, Ref *quarters) noexcept nogil:
        cdef Ref[16] grid
        cdef int i
        spread(key, grid)
        for i in range(4):
            pick_quad(grid, 4, i & 1, i >> 1, quarters + 4 * i)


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


def combine(Tree first not None, str operation, Tree second not None):
    cdef Combination walk = Combination.__new__(Combination)
    walk.first, walk.second, walk.kept = first, second, OPERATIONS[operation]
    return walk.run(max(first.level, second.level))


def shift(Tree tree not None, dx, dy):
    if not tree.root or dx == dy == 0:
        return tree
    if max(abs(dx), abs(dy)).bit_length() > MAX_LEVEL:
        raise PatternError(f"the pattern is too far out: the limit is 2^{MAX_LEVEL} cells across")
    cdef int level = max(tree.level, max(abs(dx), abs(dy)).bit_length() + 1) + 1
    half = (<object>1) << (level - 1)
    cdef bytes x = (half - dx).to_bytes(level // 8 + 1, "little")
    cdef bytes y = (half - dy).to_bytes(level // 8 + 1, "little")
    cdef Shift walk = Shift.__new__(Shift)
    walk.tree, walk.x, walk.y = tree, x, y
    return walk.run(level)


def reflect(Tree tree not None, bint swap, bint flip_x, bint flip_y):
    """Swaps x and y, then takes x to -1 - x, then y to -1 - y, as asked."""
    cdef Reflection walk = Reflection.__new__(Reflection)
    walk.tree, walk.swap, walk.flip_x, walk.flip_y = tree, swap, flip_x, flip_y
    return walk.run(tree.level)


def crop(Tree tree not None, x, y, width, height):
    half = (<object>1) << (tree.level - 1)
    left, top, right, bottom = max(x, -half), max(y, -half), min(x + width, half), min(y + height, half)
    if left >= right or top >= bottom:
        return Tree()
    edges = [(edge + half).to_bytes(tree.level // 8 + 1, "little") for edge in (left, top, right - 1, bottom - 1)]
    cdef Crop walk = Crop.__new__(Crop)
    walk.tree = tree
    for i, edge in enumerate(edges):
        walk.edges[i] = <bytes>edge
    return walk.run(tree.level)


def stencil(Tree tree not None, bytes probes not None, bint needs_all):
    """The places from which all the probes, or else any, find the state that they want.

    A probe is three bytes: an x and a y up to 32, and a state. They must not succeed in empty space.
    """
    if len(probes) % 3 or max(probes) > 32:
        raise ValueError("a probe is three bytes, each up to 32")
    cdef Stencil walk = Stencil.__new__(Stencil)
    walk.tree, walk.probes, walk.length, walk.needs_all = tree, probes, len(probes), needs_all
    return walk.run(tree.level + 1)


def full_square(int level):
    """Every cell of the square of that level, from 6 up, that is centred on the origin."""
    cdef uint32_t[32] rows
    cdef Ref root = 0
    cdef Lock lock
    memset(rows, 0xff, 128)
    with Lock() as lock:
        while lock.attempt():
            root = leaf_of(rows)
            for _ in range(level - LEAF_LEVEL):
                root = join(root, root, root, root)
        return wrap(root, level)
