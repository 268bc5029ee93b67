# A flat, sparse bitmap: 32×32 tiles in a hash table, with coordinates of at most 61 bits. Cells go through
# it on their way in and out of trees, and the tile stepper runs on it. It belongs to one thread.

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t


cdef struct Cell:
    int64_t x, y

cdef struct Tile:
    uint32_t rows[32]
    int64_t column, row  # its corner is (32 * column, 32 * row)


@cython.final
cdef class Tiles:
    cdef Tile *tiles  # tile 0 is always empty, and stands for those that are absent
    cdef uint32_t *slots
    cdef uint32_t count, room  # there are 4 * room slots

    cdef int64_t add(self, int64_t column, int64_t row) except -1 nogil
    cdef int resize(self, uint32_t room) except -1 nogil
    cdef void reindex(self) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef void drop_empty(self) noexcept nogil
    cdef int copy_from(self, Tiles other) except -1 nogil
    cdef int paint_run(self, int64_t x, int64_t y, int64_t length) except -1 nogil
    cdef int64_t paint_cells(self, const Cell *cells, size_t count, int64_t x, int64_t y) except -1 nogil
    cdef int64_t count_cells(self) noexcept nogil
    cdef Tile **in_order(self, uint32_t *count) except NULL
    cpdef bytes cells(self)


cdef inline uint32_t *slot_for(Tiles board, int64_t column, int64_t row) noexcept nogil:
    cdef uint64_t mixed = (<uint64_t>column * 0x9e3779b97f4a7c15ULL + <uint64_t>row * 0xc2b2ae3d27d4eb4fULL)
    cdef size_t size = 4 * <size_t>board.room, slot = (mixed >> 32) * size >> 32
    cdef Tile *tile
    while board.slots[slot]:
        tile = &board.tiles[board.slots[slot]]
        if tile.column == column and tile.row == row:
            break
        slot = (slot + 1) & (size - 1)
    return &board.slots[slot]


cdef inline Tile *tile_at(Tiles board, int64_t column, int64_t row) noexcept nogil:
    return &board.tiles[slot_for(board, column, row)[0]]


cdef inline int64_t number_of(Tiles board, int64_t column, int64_t row) except -1 nogil:
    """Adds the tile if it is absent, which can move all the others."""
    cdef uint32_t number = slot_for(board, column, row)[0]
    return number if number else board.add(column, row)


cdef inline bint is_empty(const uint32_t *rows) noexcept nogil:
    cdef uint32_t cells = 0
    cdef int y
    for y in range(32):
        cells |= rows[y]
    return cells == 0


cdef inline const Cell *cells_in(bytes packed) noexcept:
    return <const Cell *><const char *>packed


cdef inline size_t count_in(bytes packed) noexcept:
    return len(packed) // sizeof(Cell)
