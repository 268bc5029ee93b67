"""Reads the lines of a macrocell file into a tree."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset, strncmp

from hashlife._engine.store cimport LEAF_LEVEL, MAX_LEVEL, Ref, holder, join, leaf_of, node_of, wrap
from hashlife._engine.lock cimport Lock, may_go_on

from hashlife._engine import algebra
from hashlife._formats.states import LIVE, bad_state_message

cdef enum:
    BLOCK_LEVEL = 3

cdef uint64_t HUGE = 1ULL << 40  # stands for any larger number


cdef struct Line:  # 24 bytes
    uint32_t child[4]  # the numbers of other lines; up to BLOCK_LEVEL, rows of 8 cells in the first two
    int level
    Ref ref  # from LEAF_LEVEL up, once built


cdef inline uint64_t cells_of(const Line *line) noexcept nogil:
    return line.child[0] | <uint64_t>line.child[1] << 32


cdef inline void set_cells(Line *line, uint64_t cells) noexcept nogil:
    line.child[0], line.child[1] = <uint32_t>cells, cells >> 32


@cython.final
cdef class NodeReader:
    cdef object source
    cdef bytes content
    cdef const unsigned char *text  # ends in a 0, which stops every loop
    cdef int states, state  # how many there are, and the one whose cells are read
    cdef bint reads_live
    cdef readonly unsigned int states_seen
    cdef readonly Py_ssize_t at, frames
    cdef Py_ssize_t last  # the offset of the last node
    cdef bint has_root
    cdef Line *lines  # line 0 is the empty square
    cdef size_t count, room

    def __init__(self, source, Py_ssize_t start, int states, int state=LIVE):
        self.source, self.content, self.at, self.states = source, source.text, start, states
        self.text, self.state, self.reads_live = self.content, state, state == LIVE
        self.read_lines()

    def __dealloc__(self):
        free(self.lines)

    cdef Line *new_line(self) except NULL:
        cdef Line *larger
        if self.count == self.room:
            larger = <Line *>realloc(self.lines, (2 * self.room + 64) * sizeof(Line))
            if larger == NULL:
                raise MemoryError("the system refused more memory")
            self.lines, self.room = larger, 2 * self.room + 64
        memset(&self.lines[self.count], 0, sizeof(Line))
        return &self.lines[self.count]

    cdef inline unsigned char next_visible(self) noexcept:
        while self.text[self.at] in b" \t":
            self.at += 1
        return self.text[self.at]

    cdef bint read_block(self, Line *line) except -1:
        """Reads an 8×8 leaf. Returns False if the line is not one."""
        cdef uint64_t cells = 0
        cdef Py_ssize_t x = 0, y = 0
        cdef bint overflows = False
        while self.text[self.at] in b".*$":
            if self.text[self.at] == c"*":
                overflows |= x > 7 or y > 7
                cells |= 1ULL << ((8 * y + x) & 63)
            x += 1
            if self.text[self.at] == c"$":
                x, y = 0, y + 1
            self.at += 1
        if self.next_visible() not in b"\n\0":
            return False
        if overflows:
            raise self.source.error(self.at, "a leaf node has cells outside its 8×8 square")
        line.level = BLOCK_LEVEL
        set_cells(line, cells if self.reads_live else 0)
        return True

    cdef bint read_node(self, Line *line) except -1:
        """Reads a level and four children. Returns False if the line is not a node."""
        cdef uint64_t[5] numbers = [0, 0, 0, 0, 0]
        cdef uint64_t child, cells = 0
        cdef int i
        for i in range(5):
            if not c"0" <= self.next_visible() <= c"9":
                return False
            while c"0" <= self.text[self.at] <= c"9":
                numbers[i] = min(10 * numbers[i] + (self.text[self.at] - c"0"), HUGE)
                self.at += 1
        if self.next_visible() not in b"\n\0":
            return False
        if not 1 <= numbers[0] <= MAX_LEVEL:
            raise self.source.error(self.at, f"a node's level is from 1 to the limit of {MAX_LEVEL}")
        line.level = numbers[0]
        for i in range(4):
            child = numbers[i + 1]
            self.check_child(line.level, child)
            line.child[i] = <uint32_t>child
            if line.level <= BLOCK_LEVEL:
                child = self.is_read(child) if line.level == 1 else cells_of(&self.lines[child])
                cells |= child << (((i & 1) + 8 * (i >> 1)) << (line.level - 1))
        if line.level <= BLOCK_LEVEL:
            set_cells(line, cells)
        return True

    cdef uint64_t is_read(self, int state) noexcept:
        self.states_seen |= 1u << state
        return state & 1 if self.reads_live else state == self.state

    cdef int check_child(self, int level, uint64_t child) except -1:
        if level == 1:
            if child >= <uint64_t>self.states:
                raise self.source.error(self.at, bad_state_message(child, self.states))
        elif child >= self.count:
            name = f"node {child}" if child < HUGE else "a node"
            raise self.source.error(self.at, f"node {self.count} refers to {name}, which is not yet defined")
        elif child and self.lines[child].level != level - 1:
            raise self.source.error(
                self.at, f"a node of level {level} refers to node {child}, of level {self.lines[child].level}"
            )
        return 0

    cdef int read_lines(self) except -1:
        """Reads up to the first line that is neither data, a comment nor blank."""
        cdef Py_ssize_t start, last = 0, end = self.at, passed = 0
        cdef bint starts_board = False
        cdef int highest = 0
        cdef unsigned char first
        cdef Line *line = self.new_line()
        self.count = 1
        while True:
            passed += 1
            if passed & 0xffff == 0:
                PyErr_CheckSignals()
            start, first = self.at, self.next_visible()
            if first == c"\n":
                self.at += 1
            elif first == c"#":
                if strncmp(<const char *>self.text + self.at, b"#FRAME ", 7) == 0:
                    self.frames, starts_board = self.frames + 1, True
                elif self.count > 1 and strncmp(<const char *>self.text + self.at, b"#Life 1.", 8) == 0:
                    break
                while self.text[self.at] not in b"\n\0":
                    self.at += 1
            else:
                line = self.new_line()
                if not (self.read_block(line) if first in b".*$" else self.read_node(line)):
                    break
                # Each board of a timeline has a root of its own, which need be no larger than the one before.
                highest = 0 if starts_board else max(highest, self.lines[self.count - 1].level)
                self.count, last, end, starts_board = self.count + 1, start, self.at, False
        self.at = end
        self.has_root, self.last = self.count == 1 or self.lines[self.count - 1].level > highest, last
        return 0

    cdef void draw(self, uint32_t number, uint32_t *rows, int x) noexcept nogil:
        cdef Line *line = &self.lines[number]
        cdef int i, half
        if line.level <= BLOCK_LEVEL:
            for i in range(8):
                rows[i] |= <uint32_t>(cells_of(line) >> 8 * i & 0xff) << x
        else:
            half = 1 << (line.level - 1)
            for i in range(4):
                self.draw(line.child[i], rows + (i >> 1) * half, x + (i & 1) * half)

    cdef Ref leaf(self, uint32_t number) noexcept nogil:
        cdef uint32_t[32] rows
        memset(rows, 0, sizeof(rows))
        self.draw(number, rows, 0)
        return leaf_of(rows)

    cdef Ref build(self, Lock lock) noexcept nogil:
        """The root, or if that is no larger than a leaf, a node with the root's corner at its centre."""
        cdef Ref[4] quad
        cdef size_t number
        cdef Line *line = self.lines
        cdef int i
        for number in range(1, self.count):
            line = &self.lines[number]
            holder.countdown -= 1
            if not may_go_on(lock):
                return 0
            if line.level == LEAF_LEVEL:
                line.ref = self.leaf(number)
            elif line.level > LEAF_LEVEL:
                for i in range(4):
                    quad[i] = self.lines[line.child[i]].ref
                line.ref = node_of(quad)
        return line.ref if line.level > LEAF_LEVEL else join(0, 0, 0, self.leaf(self.count - 1))

    def tree(self):
        """The tree of the last node, centred on the origin."""
        cdef int level = self.lines[self.count - 1].level
        cdef Ref root = 0
        cdef Lock lock
        if not self.has_root:
            raise self.source.error(self.last, "the last node is not the largest, so the file is cut short")
        with Lock() as lock:
            while lock.attempt():
                with nogil:
                    root = self.build(lock)
            tree = wrap(root, max(level, LEAF_LEVEL + 1))
        if level > LEAF_LEVEL:
            return tree
        return algebra.shift(tree, -((1 << level) // 2), -((1 << level) // 2))
