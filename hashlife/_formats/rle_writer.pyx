"""Writes a tree as the runs of an RLE body, a band of 32 rows at a time."""

from heapq import merge
from itertools import groupby, starmap
from operator import itemgetter

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t, uint64_t

from hashlife._engine.platform cimport lowest_bit
from hashlife._engine.store cimport LEAF_LEVEL, Ref, Tree, node_at, rows_at
from hashlife._formats.sink cimport Sink, drain, put, put_number

cdef object LARGEST_SHORT_COUNT = (1 << 62)


def bands_of(Tree tree):
    """The rows of leaves, downwards: each one's y, and its non-empty leaves' x and references."""
    cdef int level, half, side
    cdef Ref ref, child
    cdef list xs, refs, inner_xs, inner_refs
    corner = -((<object>1) << (tree.level - 1))
    cdef list waiting = [(tree.level, corner, [corner], [tree.root])]
    while waiting:
        PyErr_CheckSignals()
        level, y, xs, refs = waiting.pop()
        if level == LEAF_LEVEL:
            yield y, xs, refs
            continue
        size = (<object>1) << (level - 1)
        for half in range(1, -1, -1):
            inner_xs, inner_refs = [], []
            for x, ref in zip(xs, refs):
                for side in range(2):
                    child = node_at(ref).child[2 * half + side]
                    if child:
                        inner_xs.append(x + size if side else x)
                        inner_refs.append(child)
            if inner_refs:
                waiting.append((level - 1, y + size if half else y, inner_xs, inner_refs))


@cython.final
cdef class Writer:
    cdef Sink sink
    cdef Py_ssize_t line_width, column
    cdef object left, row, write

    def __init__(self, left, top, line_width, write):
        self.left, self.row, self.line_width, self.write = left, top, line_width, write
        self.sink.write = <void *>write

    cdef int close(self) except -1:
        self.run(1, c"!")
        return drain(&self.sink)

    cdef int make_room(self, Py_ssize_t length) except -1:
        if self.line_width and self.column and self.column + length > self.line_width:
            put(&self.sink, c"\n")
            self.column = 0
        self.column += length
        return 0

    cdef int run(self, uint64_t count, char tag, int letters_to_come=0) except -1:
        cdef Py_ssize_t length = 1 + letters_to_come
        cdef uint64_t rest = count if count > 1 else 0
        if count == 0:
            return 0
        while rest:
            length, rest = length + 1, rest // 10
        self.make_room(length)
        if count > 1:
            put_number(&self.sink, count)
        return put(&self.sink, tag)

    cdef int long_run(self, count, char tag) except -1:
        cdef char digit
        if count <= LARGEST_SHORT_COUNT:
            return self.run(count, tag)
        cdef bytes digits = str(count).encode()
        self.make_room(len(digits) + 1)
        for digit in digits:
            put(&self.sink, digit)
        return put(&self.sink, tag)

    cdef int band(self, top, list xs, list refs) except -1:
        cdef uint32_t live_rows = 0
        cdef Ref ref
        cdef int y
        for ref in refs:
            for y in range(32):
                live_rows |= <uint32_t>(rows_at(ref)[y] != 0) << y
        for y in range(32):
            if live_rows >> y & 1:
                self.long_run(top + y - self.row, c"$")
                self.row = top + y
                self.row_of(xs, refs, y)
        return 0

    cdef int row_of(self, list xs, list refs, int y) except -1:
        cdef uint64_t bits, alive = 0  # a live run is held back, as it may go on in the next leaf
        cdef Py_ssize_t i
        cdef int x, length
        written_to = self.left
        for i in range(len(refs)):
            bits = rows_at(refs[i])[y]
            if not bits:
                continue
            x = lowest_bit(bits)
            gap = xs[i] + x - written_to
            if gap:
                self.run(alive, c"o")
                self.long_run(gap, c"b")
                alive = 0
            while True:
                length = lowest_bit(~(bits >> x))
                alive, x = alive + length, x + length
                if not bits >> x:
                    break
                length = lowest_bit(bits >> x)
                self.run(alive, c"o")
                self.run(length, c"b")
                alive, x = 0, x + length
            written_to = xs[i] + x
        return self.run(alive, c"o")

    cdef int state_run(self, uint64_t count, int state) except -1:
        """State 25 is "pA", which must stay on one line."""
        if count == 0 or state < 25:
            return self.run(count, c"A" + state - 1)
        self.run(count, c"p", 1)
        return put(&self.sink, c"A")

    cdef int marked_band(self, top, dict leaves) except -1:
        """At each x there are some states, each with its leaf."""
        cdef uint64_t bits, held  # a run is held back, as it may go on in the next leaf
        cdef unsigned char[32] states
        cdef int x, y, state, held_state, reached
        cdef Ref ref
        cdef uint32_t occupied
        cdef list columns = sorted(leaves.items())
        for y in range(32):
            written_to, held, held_state = self.left, 0, 0
            for left, layers in columns:
                occupied = 0
                for state, ref in layers:
                    bits = rows_at(ref)[y]
                    occupied |= bits
                    while bits:
                        states[lowest_bit(bits)], bits = state, bits & bits - 1
                if not occupied:
                    continue
                if not held:
                    self.long_run(top + y - self.row, c"$")
                    self.row = top + y
                reached = lowest_bit(occupied)
                gap = left + reached - written_to
                if gap:
                    self.state_run(held, held_state)
                    self.long_run(gap, c".")
                    held = 0
                while occupied:
                    x, occupied = lowest_bit(occupied), occupied & occupied - 1
                    if x != reached or states[x] != held_state:
                        self.state_run(held, held_state)
                        self.run(x - reached, c".")
                        held, held_state = 0, states[x]
                    held, reached = held + 1, x + 1
                written_to = left + reached
            self.state_run(held, held_state)
        return 0


def write_runs(Tree tree not None, left, top, Py_ssize_t line_width, write):
    """From the corner (left, top) to the closing "!". A line width of 0 means one line."""
    cdef Writer writer = Writer(left, top, line_width, write)
    for y, xs, refs in bands_of(tree):
        writer.band(y, xs, refs)
    writer.close()


def write_marked_runs(list layers, left, top, Py_ssize_t line_width, write):
    """The same in letters, for layers that are each a state with its tree."""
    cdef Writer writer = Writer(left, top, line_width, write)
    downwards = itemgetter(0)
    for y, bands in groupby(merge(*starmap(bands_in_state, layers), key=downwards), downwards):
        leaves = {}
        for _, state, xs, refs in bands:
            for x, ref in zip(xs, refs):
                leaves.setdefault(x, []).append((state, ref))
        writer.marked_band(y, leaves)
    writer.close()


def bands_in_state(state, tree):
    for y, xs, refs in bands_of(tree):
        yield y, state, xs, refs
