"""Groups cells by the clusters of their envelope. That can be far larger than they are, so it is held as runs."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc

from hashlife._engine.platform cimport lowest_bit
from hashlife._engine.shapes cimport grouped, root_of, unite
from hashlife._engine.tiles cimport Cell, Tile, Tiles, cells_in, count_in


cdef struct Run:
    int64_t y, first, last


@cython.final
cdef class Runs:
    """In reading order. Those that are closer than 3 have one root, which is the first of their cluster."""

    cdef Run *runs
    cdef int32_t count, room
    cdef bytearray memory
    cdef int32_t *parents

    def __init__(self, Tiles envelope not None):
        cdef uint32_t i, y, count, first = 0, last = 0
        cdef Tile **order = envelope.in_order(&count)
        try:
            while first < count:
                while last < count and order[last].row == order[first].row:
                    last += 1
                for y in range(32):
                    for i in range(first, last):
                        self.add_row(order[i].rows[y], 32 * order[i].column, 32 * order[i].row + y)
                first = last
        finally:
            free(order)
        self.memory = bytearray(4 * <size_t>self.count)
        self.parents = <int32_t *><char *>self.memory
        with nogil:
            self.link()

    def __dealloc__(self):
        free(self.runs)

    cdef inline int add_row(self, uint64_t cells, int64_t left, int64_t y) except -1:
        cdef uint64_t carried
        cdef Run *larger
        while cells:
            if self.count == self.room:
                larger = NULL
                if self.room < 1 << 29:
                    larger = <Run *>realloc(self.runs, (2 * <size_t>self.room + 64) * sizeof(Run))
                if larger == NULL:
                    raise MemoryError("the system refused more memory")
                self.runs, self.room = larger, 2 * self.room + 64
            carried = cells + (cells & -cells)
            self.runs[self.count] = Run(y, left + lowest_bit(cells), left + lowest_bit(carried) - 1)
            self.count, cells = self.count + 1, cells & carried
        return 0

    cdef void link(self) noexcept nogil:
        cdef int32_t i, j, up
        cdef int32_t[3] above = [0, 0, 0]
        cdef Run run
        for i in range(self.count):
            run, self.parents[i] = self.runs[i], i
            for up in range(3):
                while ends_before(&self.runs[above[up]], run.first - 2, run.y - up):
                    above[up] += 1
                j = above[up]
                while j < i and self.runs[j].y == run.y - up and self.runs[j].first <= run.last + 2:
                    unite(self.parents, i, j)
                    j += 1

    def groups(self, bytes cells not None):
        """(x, y, shape) for the cells in each cluster. The envelope must contain them."""
        cdef bytearray roots = bytearray(4 * count_in(cells))
        cdef const Cell *cell = cells_in(cells)
        cdef int32_t j = 0
        cdef size_t i
        for i in range(count_in(cells)):
            while j < self.count and ends_before(&self.runs[j], cell[i].x, cell[i].y):
                j += 1
            if j == self.count:
                raise ValueError("the envelope does not contain the cells")
            (<int32_t *><char *>roots)[i] = root_of(self.parents, j)
        return grouped(cells, <int32_t *><char *>roots, self.count)

    def first_cluster(self):
        cdef Tiles tiles = Tiles()
        cdef int32_t i
        for i in range(self.count):
            if root_of(self.parents, i) == 0:
                tiles.paint_run(self.runs[i].first, self.runs[i].y, self.runs[i].last - self.runs[i].first + 1)
        return tiles


cdef inline bint ends_before(const Run *run, int64_t x, int64_t y) noexcept nogil:
    return run.y < y or (run.y == y and run.last < x)


def groups_along(bytes cells not None, Tiles envelope not None):
    return Runs(envelope).groups(cells)
