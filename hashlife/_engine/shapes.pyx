"""Loops over CellLists (see _cells.py). A shape is a CellList whose first cell is (0, 0)."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from hashlife._engine.platform cimport lowest_bit
from hashlife._engine.tiles cimport Tile, Tiles, cells_in, count_in, tile_at


cdef void link(const Cell *cells, int32_t count, int32_t *parents) noexcept nogil:
    """Unites the cells that are closer than 3."""
    cdef int32_t i, j, up
    cdef int32_t[2] above = [0, 0]
    cdef int64_t x, y
    for i in range(count):
        x, y = cells[i].x, cells[i].y
        parents[i] = parents[i - 1] if i and cells[i - 1].y == y and cells[i - 1].x >= x - 2 else i
        for up in range(2):
            j = above[up]
            while precedes(&cells[j], x - 2, y - 1 - up):
                j += 1
            above[up] = j
            while precedes(&cells[j], x + 3, y - 1 - up):
                if parents[j] != parents[i]:
                    unite(parents, i, j)
                j += 1


cdef list grouped(bytes cells, int32_t *labels, int32_t label_count):
    """(x, y, shape) for the cells of each label, in the order of their first cells. It spoils the labels."""
    cdef int32_t count = count_in(cells), i, group_count = 0
    cdef const Cell *cell = cells_in(cells)
    cdef bytearray cursors, scratch = bytearray(4 * (<size_t>label_count + count))
    cdef int32_t *group_of_label = <int32_t *><char *>scratch  # counted from 1
    cdef int32_t *sizes = group_of_label + label_count
    cdef int32_t *group_of_cell = labels
    for i in range(count):
        if not group_of_label[labels[i]]:
            group_count += 1
            group_of_label[labels[i]] = group_count
        group_of_cell[i] = group_of_label[labels[i]] - 1
        sizes[group_of_cell[i]] += 1

    cursors = bytearray(group_count * sizeof(Cursor))
    cdef Cursor *cursor
    cdef list groups = []
    for i in range(count):
        cursor = <Cursor *><char *>cursors + group_of_cell[i]
        if cursor.next == NULL:
            shape = PyBytes_FromStringAndSize(NULL, sizes[group_of_cell[i]] * sizeof(Cell))
            cursor.next, cursor.origin = <Cell *>cells_in(shape), cell[i]
            groups.append((cell[i].x, cell[i].y, shape))
        cursor.next.x, cursor.next.y = cell[i].x - cursor.origin.x, cell[i].y - cursor.origin.y
        cursor.next += 1
    return groups


cdef struct Cursor:
    Cell *next
    Cell origin


def clusters(bytes cells not None):
    """(x, y, shape) for each set of cells that is at least 3 from all others."""
    cdef int32_t i, count = count_in(cells)
    cdef const Cell *cell = cells_in(cells)
    cdef bytearray memory = bytearray(4 * <size_t>count)
    cdef int32_t *parents = <int32_t *><char *>memory
    with nogil:
        link(cell, count, parents)
        for i in range(count):
            parents[i] = root_of(parents, i)
    return grouped(cells, parents, count)


def islands(bytes cells not None):
    """(x, y, shape) for each set of cells that touch. Spread out twice as far, those are the clusters."""
    return [(x // 2, y // 2, scaled(shape, 1, 2)) for x, y, shape in clusters(scaled(cells, 2, 1))]


cdef bytes scaled(bytes cells, int times, int divisor):
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, len(cells))
    cdef int64_t *numbers = <int64_t *>cells_in(packed)
    cdef size_t i
    for i in range(2 * count_in(cells)):
        numbers[i] = (<const int64_t *>cells_in(cells))[i] * times // divisor
    return packed


def shape_of(bytes cells not None):
    """(x, y, shape), where (x, y) is the first cell."""
    cdef bytes shape = PyBytes_FromStringAndSize(NULL, len(cells))
    cdef const Cell *cell = cells_in(cells)
    cdef Cell *moved = <Cell *>cells_in(shape)
    cdef size_t i
    for i in range(count_in(cells)):
        moved[i].x, moved[i].y = cell[i].x - cell[0].x, cell[i].y - cell[0].y
    return (cell[0].x, cell[0].y, shape) if cells else (0, 0, shape)


def box_of(bytes cells not None):
    """The bounding box: x, y, width and height."""
    if not cells:
        raise ValueError("no cells")
    cdef const Cell *cell = cells_in(cells)
    cdef int64_t left = cell[0].x, right = left
    cdef size_t i
    for i in range(count_in(cells)):
        left, right = min(left, cell[i].x), max(right, cell[i].x)
    return left, cell[0].y, right - left + 1, cell[count_in(cells) - 1].y - cell[0].y + 1


def differences(bytes first not None, bytes second not None):
    """How many cells are in just one of the two."""
    cdef const Cell *a = cells_in(first)
    cdef const Cell *b = cells_in(second)
    cdef size_t i, j = 0, shared = 0, count = count_in(second)
    for i in range(count_in(first)):
        while j < count and precedes(&b[j], a[i].x, a[i].y):
            j += 1
        shared += j < count and b[j].x == a[i].x and b[j].y == a[i].y
    return count_in(first) + count - 2 * shared


cdef bint come_close(
    const Cell *first, size_t first_count, const Cell *second, size_t second_count, int64_t dx, int64_t dy
) noexcept nogil:
    if first_count < second_count:
        return come_close(second, second_count, first, first_count, -dx, -dy)
    cdef size_t i, j
    cdef int64_t x, y
    for i in range(second_count):
        x = second[i].x + dx
        for y in range(max(second[i].y + dy - 2, first[0].y), min(second[i].y + dy + 2, first[first_count - 1].y) + 1):
            j = first_from(first, first_count, x - 2, y)
            if j < first_count and precedes(&first[j], x + 3, y):
                return True
    return False


def are_close(bytes first not None, bytes second not None, int64_t dx, int64_t dy):
    """Whether the second, moved by (dx, dy), is closer than 3 to the first."""
    return come_close(cells_in(first), count_in(first), cells_in(second), count_in(second), dx, dy)


def neighbourhoods(Tiles board not None, int64_t left, int64_t top, int64_t right, int64_t bottom):
    """The 3×3 neighbourhoods, as nine bits by rows, that hold a cell and are centred within the bounds."""
    cdef uint64_t[36] window  # a tile and two cells all round it
    cdef uint64_t near
    cdef const uint32_t *rows
    cdef bint[512] seen
    cdef Tile *tile
    cdef uint32_t number
    cdef int i, x, y, row
    memset(seen, 0, sizeof(seen))
    for number in range(1, board.count):
        tile = &board.tiles[number]
        memset(window, 0, sizeof(window))
        for i in range(9):
            x, y = i % 3 - 1, i // 3 - 1
            rows = tile_at(board, tile.column + x, tile.row + y).rows
            for row in range(max(0, 32 * y + 2), min(36, 32 * y + 34)):
                near = rows[row - 32 * y - 2]
                window[row] |= near >> 30 if x < 0 else near << (32 * x + 2)
        for y in range(34):
            near = window[y] | window[y + 1] | window[y + 2] if top <= 32 * tile.row + y - 1 < bottom else 0
            near = (near | near >> 1 | near >> 2) & ((1ULL << 34) - 1)
            while near:
                x, near = lowest_bit(near), near & (near - 1)
                if left <= 32 * tile.column + x - 1 < right:
                    seen[window[y] >> x & 7 | (window[y + 1] >> x & 7) << 3 | (window[y + 2] >> x & 7) << 6] = True
    return [x for x in range(512) if seen[x]]
