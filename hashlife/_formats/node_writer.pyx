"""Writes a tree as the lines of a macrocell file, each distinct square once."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hashlife._engine.memo cimport Memo, Note, forget, look_up, remember
from hashlife._engine.store cimport LEAF_LEVEL, Ref, Tree, node_at, rows_at
from hashlife._formats.sink cimport Sink, drain, put, put_number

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
        if (children[0] | children[1] | children[2] | children[3]) == 0:
            return 0
        cdef Note *note = look_up(&self.quarters, children)
        if note != NULL:
            return note.value
        self.put_node(4, children)
        return self.end_line(&self.quarters, children)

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


def write_nodes(Tree tree not None, write):
    cdef Writer writer = Writer()
    writer.sink.write = <void *>write
    writer.tree(tree)
    drain(&writer.sink)
