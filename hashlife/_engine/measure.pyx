"""Reads trees: populations, bounds and rasters. None of it waits for a jump in another thread.

Only the lowest 60 levels or so are read by recursion, since a thread's stack would not hold thousands.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from hashlife._engine.kernel cimport kernel
from hashlife._engine.memo cimport Memo, Note, forget, look_up, remember
from hashlife._engine.platform cimport bit_count, highest_bit, lowest_bit
from hashlife._engine.store cimport LEAF, LEAF_LEVEL, Ref, Tree, node_at, rows_at

cdef enum:
    NARROW_LEVEL = 31  # the last whose population fits 64 bits
    BLOCK_SIDE = 32  # pixels


@cython.final
cdef class Counter:
    """Counts one tree's cells, remembering its squares' populations between questions."""

    cdef Tree tree
    cdef Memo memo
    cdef dict wide

    def __init__(self, Tree tree not None):
        self.tree, self.wide = tree, {}

    def __dealloc__(self):
        forget(&self.memo)

    cdef uint64_t narrow(self, Ref ref) noexcept nogil:
        if ref == 0 or self.memo.refused:
            return 0
        cdef Ref[4] key = [ref, 0, 0, 0]
        cdef uint64_t total = 0
        cdef int i
        if ref & LEAF:
            return kernel.population(rows_at(ref))
        cdef Note *note = look_up(&self.memo, key)
        if note != NULL:
            return note.value
        for i in range(4):
            total += self.narrow(node_at(ref).child[i])
        return remember(&self.memo, key, total)

    cdef uint64_t narrow_part(
        self, Ref ref, int level, int64_t left, int64_t top, int64_t right, int64_t bottom
    ) noexcept nogil:
        cdef int64_t size = 1LL << level, x, y
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, size), min(bottom, size)
        if ref == 0 or left >= right or top >= bottom or self.memo.refused:
            return 0
        if right - left == bottom - top == size:
            return self.narrow(ref)
        cdef uint64_t total = 0
        cdef int i
        if level == LEAF_LEVEL:
            for i in range(top, bottom):
                total += bit_count(rows_at(ref)[i] & ((1ULL << right) - (1ULL << left)))
            return total
        # A square is met over and over along a straight edge. Those cut in both directions are few.
        cdef bint by_rows = right - left == size, straight = by_rows or bottom - top == size
        cdef Ref[4] key = [ref, 1 + by_rows, top if by_rows else left, bottom if by_rows else right]
        cdef Note *note = look_up(&self.memo, key) if straight else NULL
        if note != NULL:
            return note.value
        for i in range(4):
            x, y = (i & 1) * (size >> 1), (i >> 1) * (size >> 1)
            total += self.narrow_part(node_at(ref).child[i], level - 1, left - x, top - y, right - x, bottom - y)
        return remember(&self.memo, key, total) if straight else total

    cdef object checked(self, uint64_t total):
        if self.memo.refused:
            raise MemoryError("the system refused more memory")
        return total

    cdef object whole(self, Ref root, int top):
        if root == 0 or top <= NARROW_LEVEL:
            return self.checked(self.narrow(root))
        cdef list waiting = [(root, top)]
        cdef Ref ref, child
        cdef int level
        while root not in self.wide:
            PyErr_CheckSignals()
            ref, level = waiting[len(waiting) - 1]
            total, depth = 0, len(waiting)
            for child in node_at(ref).child[:4]:
                if child == 0 or level - 1 == NARROW_LEVEL:
                    total += self.checked(self.narrow(child))
                elif child in self.wide:
                    total += self.wide[child]
                else:
                    waiting.append((child, level - 1))
            if len(waiting) == depth:
                self.wide[ref] = total
                waiting.pop()
        return self.wide[root]

    cdef object part(self, left, top, right, bottom):
        """Follows the squares that the bounds cut down the tree. Bounds are measured from a square's corner."""
        cdef dict cut = {(self.tree.root, left, top, right, bottom): 1}, below  # with how often each occurs
        cdef int i, level = self.tree.level
        cdef Ref ref
        total = 0
        while cut:
            PyErr_CheckSignals()
            size, below = (<object>1) << level, {}
            for (ref, left, top, right, bottom), copies in cut.items():
                left, top, right, bottom = max(left, 0), max(top, 0), min(right, size), min(bottom, size)
                if left >= right or top >= bottom:
                    continue
                if right - left == bottom - top == size:
                    total += copies * self.whole(ref, level)
                elif level <= NARROW_LEVEL:
                    total += copies * self.checked(self.narrow_part(ref, level, left, top, right, bottom))
                else:
                    for i in range(4):
                        if node_at(ref).child[i]:
                            x, y = size >> 1 if i & 1 else 0, size >> 1 if i & 2 else 0
                            key = (node_at(ref).child[i], left - x, top - y, right - x, bottom - y)
                            below[key] = below.get(key, 0) + copies
            cut, level = below, level - 1
        return total

    def population(self):
        return self.whole(self.tree.root, self.tree.level)

    def population_in(self, x, y, width, height):
        half = (<object>1) << (self.tree.level - 1)
        x, y = x + half, y + half
        return self.part(x, y, x + width, y + height)


cdef object edge(Tree tree, bint vertical, bint far):
    """The least (or if `far`, greatest) x or y of a live cell, following the squares on that edge down."""
    cdef set squares = {tree.root}, outer
    cdef int level, side, y, along = 1 if vertical else 2, across = 2 if vertical else 1
    cdef Ref ref
    cdef uint64_t lines = 0
    position = 0
    for level in range(tree.level, LEAF_LEVEL, -1):
        PyErr_CheckSignals()
        for side in (far, not far):
            outer = set()
            for ref in squares:
                outer.add(node_at(ref).child[side * across])
                outer.add(node_at(ref).child[side * across + along])
            outer.discard(0)
            if outer:
                break
        squares, position = outer, 2 * position + side
    for ref in squares:
        for y in range(32):
            lines |= <uint64_t>(rows_at(ref)[y] != 0) << y if vertical else rows_at(ref)[y]
    return 32 * position + (highest_bit(lines) if far else lowest_bit(lines)) - ((<object>1) << (tree.level - 1))


def bounding_box(Tree tree not None):
    if not tree.root:
        return None
    left, top = edge(tree, False, False), edge(tree, True, False)
    return left, top, edge(tree, False, True) - left + 1, edge(tree, True, True) - top + 1


def distinct_leaves(Tree tree not None):
    cdef set squares = {tree.root}
    cdef Ref ref
    for _ in range(tree.level - LEAF_LEVEL):
        PyErr_CheckSignals()
        squares = {node_at(ref).child[i] for ref in squares for i in range(4)}
    return len(squares - {0})


cdef struct Raster:
    unsigned char *pixels
    int64_t width, height
    int scale
    Memo drawn  # where each square of BLOCK_SIDE pixels was first drawn whole


cdef void draw_leaf(Raster *raster, const uint32_t *rows, int64_t left, int64_t top) noexcept nogil:
    cdef int y, i, scale = raster.scale
    cdef int64_t x
    cdef uint64_t bits
    cdef unsigned char *line
    for y in range(max(0, -top), min(32 >> scale, raster.height - top)):
        bits = 0
        for i in range(y << scale, (y + 1) << scale):
            bits |= rows[i]
        line = raster.pixels + (top + y) * raster.width
        while bits:
            i = lowest_bit(bits) >> scale
            bits &= ~0ULL << ((i + 1) << scale)
            x = left + i
            if 0 <= x < raster.width:
                line[x] = 1


cdef inline bint is_copied(Raster *raster, Ref ref, int64_t left, int64_t top) noexcept nogil:
    if not (0 <= left <= raster.width - BLOCK_SIDE and 0 <= top <= raster.height - BLOCK_SIDE):
        return False
    cdef Ref[4] key = [ref, 0, 0, 0]
    cdef Note *note = look_up(&raster.drawn, key)
    cdef int64_t y, place = top * raster.width + left
    if note == NULL:
        remember(&raster.drawn, key, place)
        return False
    for y in range(BLOCK_SIDE):
        memcpy(raster.pixels + place + y * raster.width, raster.pixels + note.value + y * raster.width, BLOCK_SIDE)
    return True


cdef void draw_near(Raster *raster, Ref ref, int level, int64_t left, int64_t top) noexcept nogil:
    cdef int64_t size = 1LL << max(level - raster.scale, 0)
    cdef Ref child
    cdef int i
    if left >= raster.width or top >= raster.height or left + size <= 0 or top + size <= 0:
        return
    if size == BLOCK_SIDE and is_copied(raster, ref, left, top):
        return
    if size == 1:
        raster.pixels[top * raster.width + left] = 1
    elif level == LEAF_LEVEL:
        draw_leaf(raster, rows_at(ref), left, top)
    else:
        for i in range(4):
            child = node_at(ref).child[i]
            if child:
                draw_near(raster, child, level - 1, left + (i & 1) * size // 2, top + (i >> 1) * size // 2)


cdef int draw(Raster *raster, list waiting) except -1:
    """Draws squares, given as (ref, level, left, top). Python's integers serve until the pixels' fit C's."""
    cdef int64_t near_left, near_top
    cdef int i, level
    cdef Ref ref
    while waiting:
        ref, level, left, top = waiting.pop()
        size = (<object>1) << max(level - raster.scale, 0)
        if ref == 0 or left >= raster.width or top >= raster.height or left + size <= 0 or top + size <= 0:
            continue
        if level - raster.scale < 60:
            near_left, near_top = left, top
            with nogil:
                draw_near(raster, ref, level, near_left, near_top)
            continue
        for i in range(4):
            waiting.append((node_at(ref).child[i], level - 1, left + (i & 1) * size // 2, top + (i >> 1) * size // 2))
    return 0


def rasterise(Tree tree not None, x, y, Py_ssize_t width, Py_ssize_t height, int scale=0):
    """One byte a pixel, by rows: 1 if any of its 2^scale × 2^scale cells lives. x and y are in pixels."""
    if width < 0 or height < 0 or scale < 0:
        raise ValueError("a raster's size and scale cannot be negative")
    cdef bytearray pixels = bytearray(<object>width * height)
    cdef Raster raster = Raster(pixels, width, height, scale, Memo(NULL, 0, 0, False))
    cdef int i
    corner = -((<object>1) << (tree.level - 1)) >> scale
    try:
        for i in range(4):
            left, top = (0 if i & 1 else corner) - x, (0 if i & 2 else corner) - y
            draw(&raster, [(node_at(tree.root).child[i], tree.level - 1, left, top)])
    finally:
        forget(&raster.drawn)
    return pixels
