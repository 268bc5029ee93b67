"""The sparse bitmap of tiles.pxd. Cells go in and out as CellLists (see _cells.py)."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdlib cimport free, malloc, qsort, realloc
from libc.string cimport memset

from hashlife._engine.kernel cimport kernel
from hashlife._engine.platform cimport lowest_bit
from hashlife._engine.store cimport same_rows, store

cdef enum:
    ALWAYS_ALLOWED = 64 << 20  # bytes, whatever the memory cap


cdef int reading_order(const void *first, const void *second) noexcept nogil:
    cdef const Tile *a = (<const Tile **>first)[0]
    cdef const Tile *b = (<const Tile **>second)[0]
    if a.row != b.row:
        return -1 if a.row < b.row else 1
    return -1 if a.column < b.column else 1


@cython.final
cdef class Tiles:
    def __cinit__(self):
        self.resize(16)
        memset(self.tiles, 0, sizeof(Tile))
        self.count = 1

    def __dealloc__(self):
        free(self.tiles)
        free(self.slots)

    cdef int resize(self, uint32_t room) except -1 nogil:
        if <int64_t>(room // 2 * sizeof(Tile)) > max(store.cap, ALWAYS_ALLOWED) or room > 1 << 29:
            with gil:
                raise MemoryError(
                    "the cells do not fit in the memory limit; raise it with --memory or set_memory_limit"
                )
        cdef Tile *tiles = <Tile *>realloc(self.tiles, room * sizeof(Tile))
        cdef uint32_t *slots = NULL
        if tiles != NULL:
            self.tiles = tiles
            slots = <uint32_t *>realloc(self.slots, 16 * <size_t>room)
        if slots == NULL:
            with gil:
                raise MemoryError("the system refused more memory")
        self.slots, self.room = slots, room
        self.reindex()
        return 0

    cdef void reindex(self) noexcept nogil:
        cdef uint32_t i
        memset(self.slots, 0, 16 * <size_t>self.room)
        for i in range(1, self.count):
            slot_for(self, self.tiles[i].column, self.tiles[i].row)[0] = i

    cdef int64_t add(self, int64_t column, int64_t row) except -1 nogil:
        if self.count == self.room:
            self.resize(2 * self.room)
        cdef Tile *tile = &self.tiles[self.count]
        memset(tile.rows, 0, sizeof(tile.rows))
        tile.column, tile.row = column, row
        slot_for(self, column, row)[0] = self.count
        self.count += 1
        return self.count - 1

    cdef void clear(self) noexcept nogil:
        self.count = 1
        self.reindex()

    cdef void drop_empty(self) noexcept nogil:
        cdef uint32_t i, kept = 1
        for i in range(1, self.count):
            if not is_empty(self.tiles[i].rows):
                self.tiles[kept] = self.tiles[i]
                kept += 1
        self.count = kept
        self.reindex()

    cdef int copy_from(self, Tiles other) except -1 nogil:
        cdef uint32_t i
        cdef int64_t number
        self.clear()
        for i in range(1, other.count):
            if not is_empty(other.tiles[i].rows):
                number = self.add(other.tiles[i].column, other.tiles[i].row)
                self.tiles[number] = other.tiles[i]
        return 0

    cdef int paint_run(self, int64_t x, int64_t y, int64_t length) except -1 nogil:
        cdef int64_t width, number
        while length > 0:
            width = min(length, 32 - (x & 31))
            number = number_of(self, x >> 5, y >> 5)
            self.tiles[number].rows[y & 31] |= ((1ULL << width) - 1) << (x & 31)
            x, length = x + width, length - width
        return 0

    cdef int64_t paint_cells(self, const Cell *cells, size_t count, int64_t x, int64_t y) except -1 nogil:
        """Returns how many of them were alive already."""
        cdef int64_t number = 0, shared = 0, cell_x, cell_y
        cdef uint32_t *row
        cdef size_t i
        for i in range(count):
            cell_x, cell_y = cells[i].x + x, cells[i].y + y
            if not number or self.tiles[number].column != cell_x >> 5 or self.tiles[number].row != cell_y >> 5:
                number = number_of(self, cell_x >> 5, cell_y >> 5)
            row = &self.tiles[number].rows[cell_y & 31]
            shared += row[0] >> (cell_x & 31) & 1
            row[0] |= 1U << (cell_x & 31)
        return shared

    cdef int64_t count_cells(self) noexcept nogil:
        cdef int64_t total = 0
        cdef uint32_t i
        for i in range(1, self.count):
            total += kernel.population(self.tiles[i].rows)
        return total

    def paint(self, bytes cells not None, int64_t x=0, int64_t y=0):
        """Adds the cells, moved by (x, y), and returns how many were alive already."""
        return self.paint_cells(cells_in(cells), count_in(cells), x, y)

    def paint_bitmap(self, bytes packed not None, Py_ssize_t bytes_a_row):
        """Adds rows of cells, lowest bit first, with their corner at the origin."""
        cdef const unsigned char *at = packed
        cdef Py_ssize_t y, column, i
        cdef int64_t number
        cdef uint32_t word
        for y in range(len(packed) // bytes_a_row if bytes_a_row > 0 else 0):
            for column in range((bytes_a_row + 3) // 4):
                word = 0
                for i in range(min(bytes_a_row - 4 * column, 4)):
                    word |= <uint32_t>at[y * bytes_a_row + 4 * column + i] << 8 * i
                if word:
                    number = number_of(self, column, y >> 5)
                    self.tiles[number].rows[y & 31] |= word

    def population(self):
        return self.count_cells()

    def size(self):
        """How many tiles there are, of which some may be empty."""
        return self.count - 1

    def copy(self):
        cdef Tiles copied = Tiles()
        copied.copy_from(self)
        return copied

    cdef Tile **in_order(self, uint32_t *count) except NULL:
        """The tiles that are not empty, in reading order. The caller frees the list."""
        cdef Tile **order = <Tile **>malloc(self.count * sizeof(Tile *))
        cdef uint32_t i
        if order == NULL:
            raise MemoryError("the system refused more memory")
        count[0] = 0
        for i in range(1, self.count):
            order[count[0]] = &self.tiles[i]
            count[0] += not is_empty(self.tiles[i].rows)
        qsort(order, count[0], sizeof(Tile *), reading_order)
        return order

    cpdef bytes cells(self):
        cdef bytes packed = PyBytes_FromStringAndSize(NULL, self.count_cells() * sizeof(Cell))
        cdef Cell *cell = <Cell *>cells_in(packed)
        cdef uint32_t i, y, bits, count, first = 0, last = 0
        cdef Tile **order = self.in_order(&count)
        while first < count:
            while last < count and order[last].row == order[first].row:
                last += 1
            for y in range(32):
                for i in range(first, last):
                    bits = order[i].rows[y]
                    while bits:
                        cell.x, cell.y = 32 * order[i].column + lowest_bit(bits), 32 * order[i].row + y
                        cell += 1
                        bits &= bits - 1
            first = last
        free(order)
        return packed

    def __eq__(self, other):
        return isinstance(other, Tiles) and is_matched_in(self, other) and is_matched_in(other, self)


cdef bint is_matched_in(Tiles board, Tiles other) noexcept:
    cdef uint32_t i
    cdef Tile *tile
    for i in range(1, board.count):
        tile = &board.tiles[i]
        if not same_rows(tile.rows, tile_at(other, tile.column, tile.row).rows):
            return False
    return True
