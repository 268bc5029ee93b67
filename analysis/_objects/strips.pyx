"""Writes cells as an apgcode's strips of five rows."""

from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport qsort

from hashlife._engine.tiles cimport Cell, cells_in, count_in

cdef const char *DIGITS = b"0123456789abcdefghijklmnopqrstuvwxyz"


cdef int ascending(const void *first, const void *second) noexcept nogil:
    return ((<const int64_t *>first)[0] > (<const int64_t *>second)[0]) - (
        (<const int64_t *>first)[0] < (<const int64_t *>second)[0]
    )


cdef bytes written(const int64_t *keys, size_t count, Py_ssize_t longest):
    """Each key is a cell's strip, column and row in the strip, from high bits to low."""
    cdef bytearray code = bytearray()
    cdef int64_t strip = 0, column = 0, here, blanks
    cdef size_t i = 0
    cdef int bits
    while i < count and len(code) <= longest:
        here, bits = keys[i] >> 3, 0
        while i < count and keys[i] >> 3 == here:
            bits |= 1 << (keys[i] & 7)
            i += 1
        while strip < here >> 24:
            code.append(ord("z"))
            strip, column = strip + 1, 0
        blanks = (here & 0xffffff) - column
        column += blanks + 1
        while blanks >= 4:
            code.append(ord("y"))
            code.append(DIGITS[min(blanks, 39) - 4])
            blanks -= min(blanks, 39)
        if blanks:
            code.append(b"0wx"[blanks - 1])
        code.append(DIGITS[bits])
    return bytes(code)


cdef Py_ssize_t least_length(const Cell *cells, size_t count, int64_t left, int64_t right) except -1:
    """A character holds five cells of one line, so no code is shorter than the best cover by such fives."""
    cdef bytearray scratch = bytearray(8 * (right - left + 1))
    cdef int64_t *covered_to = <int64_t *><char *>scratch  # in each column, counted from the first row
    cdef int64_t start = 0
    cdef Py_ssize_t down = 0, across = 0
    cdef size_t i
    for i in range(count):
        if cells[i].y - cells[0].y >= covered_to[cells[i].x - left]:
            covered_to[cells[i].x - left], down = cells[i].y - cells[0].y + 5, down + 1
        if i == 0 or cells[i].y != cells[i - 1].y or cells[i].x >= start + 5:
            start, across = cells[i].x, across + 1
    return min(down, across)


def best_code(bytes cells not None, tuple box not None, ways, Py_ssize_t longest):
    """The shortest code, then the first, over these orientations, or None if all are longer than `longest`."""
    cdef int64_t left = box[0], top = box[1], right = left + box[2] - 1, bottom = top + box[3] - 1
    cdef size_t i, count = count_in(cells)
    cdef const Cell *cell = cells_in(cells)
    if max(right - left, bottom - top) > 20 * longest or <Py_ssize_t>count > 5 * longest:
        return None
    if least_length(cell, count, left, right) > longest:
        ways = [way for way in ways if way.shears]  # their characters can hold a diagonal
    cdef bytearray scratch = bytearray(8 * count)
    cdef int64_t *keys = <int64_t *><char *>scratch
    cdef int64_t x, y, xx, xy, yx, yy, least_x, least_y
    codes = [(longest + 1, b"")]
    for xx, xy, yx, yy in ways:
        least_x = least_y = INT64_MAX
        for i in range(count):
            least_x = min(least_x, xx * cell[i].x + xy * cell[i].y)
            least_y = min(least_y, yx * cell[i].x + yy * cell[i].y)
        for i in range(count):
            x, y = xx * cell[i].x + xy * cell[i].y - least_x, yx * cell[i].x + yy * cell[i].y - least_y
            keys[i] = (y // 5) << 27 | x << 3 | y % 5
        qsort(keys, count, 8, ascending)
        code = written(keys, count, longest)
        codes.append((len(code), code))
    length, code = min(codes)
    return code.decode() if length <= longest else None
