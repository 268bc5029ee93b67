"""Writes a tree as the lines of a macrocell file, each distinct square once."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from hashlife._engine.memo cimport Memo, Note, forget, look_up, remember
from hashlife._engine.platform cimport lowest_bit
from hashlife._engine.store cimport LEAF_LEVEL, Ref, Tree, node_at, rows_at
from hashlife._formats.sink cimport Sink, drain, put, put_number

from hashlife._cells import tree_of_cells
from hashlife._engine import algebra

cdef enum:
    RECURSIVE_LEVELS = 60


@cython.final
cdef class Writer:
    """Each method returns the number of a square's line, and 0 for an empty square."""

    cdef Sink sink
    cdef Memo blocks, quarters, squares  # of 8×8 by cells, 16×16 by blocks, and larger by reference
    cdef uint32_t lines

    def __dealloc__(self):
        forget(&self.blocks)
        forget(&self.quarters)
        forget(&self.squares)

    cdef uint32_t end_line(self, Memo *memo, const Ref *key) except 0:
        put(&self.sink, c"\n")
        self.lines += 1
        remember(memo, key, self.lines)
        if memo.refused:
            raise MemoryError("the system refused more memory")
        return self.lines

    cdef int put_node(self, int level, const uint32_t *children) except -1:
        cdef int i
        put_number(&self.sink, level)
        for i in range(4):
            put(&self.sink, c" ")
            put_number(&self.sink, children[i])
        return 0

    cdef uint32_t block(self, const uint32_t *rows, int x) except? 0:
        cdef uint64_t cells = 0, row
        cdef int y
        for y in range(8):
            cells |= <uint64_t>(rows[y] >> x & 0xff) << 8 * y
        if cells == 0:
            return 0
        cdef Ref[4] key = [<Ref>cells, cells >> 32, 0, 0]
        cdef Note *note = look_up(&self.blocks, key)
        if note != NULL:
            return note.value
        while cells:
            row, cells = cells & 0xff, cells >> 8
            while row:
                put(&self.sink, c"*" if row & 1 else c".")
                row >>= 1
            put(&self.sink, c"$")
        return self.end_line(&self.blocks, key)

    cdef uint32_t quarter(self, const uint32_t *rows, int x) except? 0:
        cdef uint32_t[4] children
        cdef int i
        for i in range(4):
            children[i] = self.block(rows + 8 * (i >> 1), x + 8 * (i & 1))
        return self.node(&self.quarters, 4, children)

    cdef uint32_t square(self, Ref ref, int level) except? 0:
        if ref == 0:
            return 0
        cdef Ref[4] key = [ref, 0, 0, 0], children
        cdef Note *note = look_up(&self.squares, key)
        cdef int i
        if note != NULL:
            return note.value
        for i in range(4):
            if level == LEAF_LEVEL:
                children[i] = self.quarter(rows_at(ref) + 16 * (i >> 1), 16 * (i & 1))
            else:
                children[i] = self.square(node_at(ref).child[i], level - 1)
        self.put_node(level, children)
        return self.end_line(&self.squares, key)

    cdef int tree(self, Tree tree) except -1:
        """Writes children first, so that `square` never recurses further than a thread's stack can hold."""
        cdef list waiting = [(tree.root, tree.level, False)]
        cdef Ref[4] key = [0, 0, 0, 0]
        cdef Ref ref
        cdef int i, level
        while waiting:
            ref, level, has_its_children = waiting.pop()
            key[0] = ref
            if has_its_children or level <= RECURSIVE_LEVELS:
                self.square(ref, level)
            elif ref and look_up(&self.squares, key) == NULL:
                waiting.append((ref, level, True))
                for i in range(3, -1, -1):
                    waiting.append((node_at(ref).child[i], level - 1, False))
        return 0

    # With marks, each state's cells are a tree of their own, and the lines go down to squares of 2×2 states.

    cdef uint32_t states(self, const uint32_t *states, int level) except? 0:
        """A square of a leaf's 32×32 states. A level's lines all differ, so the four numbers tell it too."""
        cdef uint32_t[4] children
        cdef int i
        for i in range(4):
            children[i] = (i & 1) + 32 * (i >> 1) << level - 1
            children[i] = states[children[i]] if level == 1 else self.states(states + children[i], level - 1)
        return self.node(&self.blocks if level == 1 else &self.squares, level, children)

    cdef uint32_t node(self, Memo *memo, int level, const uint32_t *children) except? 0:
        if (children[0] | children[1] | children[2] | children[3]) == 0:
            return 0
        cdef Note *note = look_up(memo, children)
        if note != NULL:
            return note.value
        self.put_node(level, children)
        return self.end_line(memo, children)

    cdef uint32_t marked_leaf(self, list states, tuple leaves) except? 0:
        cdef uint32_t[1024] cells
        cdef uint32_t state, row
        cdef Ref ref
        cdef int y
        memset(cells, 0, sizeof(cells))
        for state, ref in zip(states, leaves):
            for y in range(32 if ref else 0):
                row = rows_at(ref)[y]
                while row:
                    cells[32 * y + lowest_bit(row)] = state
                    row &= row - 1
        return self.states(cells, LEAF_LEVEL)

    cdef int marked_tree(self, list states, list quarters, int level) except -1:
        """A square is a tuple of references, with one for each state."""
        cdef dict lines = {(0,) * len(states): 0}
        cdef list waiting = [(None, level, quarters)]
        cdef uint32_t[4] numbers
        cdef int i
        while waiting:
            PyErr_CheckSignals()
            square, level, children = waiting[len(waiting) - 1]
            unwritten = [each for each in children if each not in lines]
            if not unwritten:
                for i in range(4):
                    numbers[i] = lines[children[i]]
                lines[square] = self.node(&self.squares, level, numbers)
                waiting.pop()
            elif level - 1 == LEAF_LEVEL:
                lines[unwritten[0]] = self.marked_leaf(states, unwritten[0])
            else:
                waiting.append((unwritten[0], level - 1, [children_of(unwritten[0], i) for i in range(4)]))
        return 0


cdef tuple children_of(tuple squares, int quarter):
    cdef Ref ref
    return tuple([node_at(ref).child[quarter] if ref else 0 for ref in squares])


def write_marked_nodes(list layers, write):
    """Each layer is a state with its tree."""
    if not layers:
        return
    cdef int i, level = max([tree.level for _, tree in layers])
    cdef Tree padded
    # A cell just outside gives all the trees one level, and their middles are then the squares wanted.
    outside = tree_of_cells([((<object>1) << (level - 1), 0)])
    trees = [algebra.combine(tree, "|", outside) for _, tree in layers]
    roots = tuple([padded.root for padded in trees])
    cdef Writer writer = Writer()
    writer.sink.write = <void *>write
    quarters = [children_of(children_of(roots, i), 3 - i) for i in range(4)]
    writer.marked_tree([state for state, _ in layers], quarters, level)
    drain(&writer.sink)


def write_nodes(Tree tree not None, write):
    cdef Writer writer = Writer()
    writer.sink.write = <void *>write
    writer.tree(tree)
    drain(&writer.sink)
