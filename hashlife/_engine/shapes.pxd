from libc.stdint cimport int32_t, int64_t

from hashlife._engine.tiles cimport Cell


cdef void link(const Cell *cells, int32_t count, int32_t *parents) noexcept nogil
cdef list grouped(bytes cells, int32_t *labels, int32_t label_count)
cdef bint come_close(
    const Cell *first, size_t first_count, const Cell *second, size_t second_count, int64_t dx, int64_t dy
) noexcept nogil


cdef inline bint precedes(const Cell *cell, int64_t x, int64_t y) noexcept nogil:
    return cell.y < y or (cell.y == y and cell.x < x)


cdef inline size_t first_from(const Cell *cells, size_t count, int64_t x, int64_t y) noexcept nogil:
    """The index of the first cell that is not before (x, y) in reading order."""
    cdef size_t low = 0, high = count, middle
    while low < high:
        middle = (low + high) // 2
        if precedes(&cells[middle], x, y):
            low = middle + 1
        else:
            high = middle
    return low


cdef inline int32_t root_of(int32_t *parents, int32_t item) noexcept nogil:
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item


cdef inline void unite(int32_t *parents, int32_t first, int32_t second) noexcept nogil:
    first, second = root_of(parents, first), root_of(parents, second)
    parents[max(first, second)] = min(first, second)
