"""The tile stepper, for what hashlife is poor at: every generation in turn, and grids with edges.

It advances one generation at a time, or an even number up to 16. A tile sleeps while every cell within 2 of it
is as it was two generations before, for then it will be so again. So still lifes and blinkers cost nothing.
That holds also where two rules take turns.
The kernel reports what stirred during a step, which wakes the tiles beside it in time for that same step.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from hashlife._engine.kernel cimport hash_bitmap, kernel, life_extras
from hashlife._engine.platform cimport highest_bit, lowest_bit
from hashlife._engine.tiles cimport Tile, is_empty, number_of, slot_for, tile_at

from hashlife._errors import Cancelled

cdef enum:
    WORK_BETWEEN_CHECKS = 20000

cdef struct Span:  # a stretch of a line that lies in one tile
    int64_t tile
    int within_tile, within_line, length


cdef inline int cut_line(int64_t start, int length, int64_t size, bint wraps, Span *spans) noexcept nogil:
    """Cuts a line at the edges of tiles and of the grid. It wraps any number of times, or is clipped."""
    cdef int count = 0, done = 0
    cdef int64_t at, stretch
    if not wraps:
        done, length = max(0, -start), min(length, size - start)
    while done < length:
        at = start + done
        if wraps and not 0 <= at < size:
            at = (at % size + size) % size
        stretch = min(length - done, 32 - (at & 31), size - at)
        spans[count] = Span(at >> 5, at & 31, done, stretch)
        count, done = count + 1, done + stretch
    return count


cdef inline uint64_t digest_of(const Tile *tile) noexcept nogil:
    cdef uint64_t place = <uint64_t>tile.column * 0x9e3779b97f4a7c15ULL + <uint64_t>tile.row * 0xc2b2ae3d27d4eb4fULL
    return hash_bitmap(tile.rows) * ((place ^ place >> 29) * 0xd6e8feb86659fd93ULL | 1)


cdef inline int span_for(int64_t generations) noexcept nogil:
    return 1 if generations == 1 else min(generations & ~1, 16)


cdef void *enlarged(void *block, size_t size) except NULL nogil:
    block = realloc(block, size)
    if block == NULL:
        with gil:
            raise MemoryError("the system refused more memory")
    return block


@cython.final
cdef class Stepper:
    """Steps `board` in place. A grid has its corner at the origin.

    `work` counts the tiles computed. `envelope`, if asked for, gathers every cell that has lived. On a grid,
    equal boards have equal `digest`s once they have been stepped.
    """

    def __init__(
        self, Tiles board not None, Circuit circuit not None, width=0, height=0, wraps=False, keep_envelope=False
    ):
        self.board, self.circuit, self.rule = board, circuit, &circuit.rule
        self.width, self.height, self.wraps = width, height, wraps
        self.keeps_envelope = keep_envelope
        self.envelope = board.copy() if keep_envelope else None

    def __dealloc__(self):
        free(self.activity)
        free(self.queues[0].tiles)
        free(self.queues[1].tiles)

    cdef int make_room(self) except -1 nogil:
        cdef size_t room = self.board.room
        self.activity = <Activity *>enlarged(self.activity, room * sizeof(Activity))
        cdef int queue
        for queue in range(2):
            self.queues[queue].tiles = <uint32_t *>enlarged(self.queues[queue].tiles, room * sizeof(uint32_t))
        self.room = room
        return 0

    cdef int wake_all(self, int reach) except -1 nogil:
        cdef uint32_t number
        cdef uint32_t[32] cells
        self.board.drop_empty()
        if self.room < self.board.room:
            self.make_room()
        self.queues[0].count = self.queues[1].count = self.steady[0] = self.steady[1] = self.digest = 0
        for number in range(1, self.board.count):
            self.enrol(number)
        for number in range(1, self.board.count):
            if self.width:
                self.digest += digest_of(&self.board.tiles[number])
            memcpy(cells, self.board.tiles[number].rows, 128)
            self.wake_around(self.now, number, cells, reach)
        self.tidy_at = 2 * self.board.count + 64  # ships leave empty tiles behind
        return 0

    cdef inline int wake(self, int queue, uint32_t number) except -1 nogil:
        self.queues[queue].tiles[self.queues[queue].count] = number
        self.queues[queue].count += not self.activity[number].listed[queue]
        self.activity[number].listed[queue] = True
        return 0

    cdef void enrol(self, uint32_t number) noexcept nogil:
        """Makes a tile a sleeper, and links it with those round it. Tile 0's links are never read."""
        cdef Activity *activity = &self.activity[number]
        cdef Tile *tile = &self.board.tiles[number]
        cdef int i
        activity.steady[0] = activity.steady[1] = activity.listed[0] = activity.listed[1] = 0
        for i in range(9):
            activity.around[i] = slot_for(self.board, tile.column + i % 3 - 1, tile.row + i // 3 - 1)[0]
            self.activity[activity.around[i]].around[8 - i] = number

    cdef int64_t tile_for(self, int64_t column, int64_t row) except -1 nogil:
        cdef int64_t count = self.board.count, number = number_of(self.board, column, row)
        if number == count:
            if self.room < self.board.room:
                self.make_room()
            self.enrol(number)
        return number

    cdef int wake_around(self, int queue, uint32_t number, const uint32_t *cells, int reach) except -1 nogil:
        """Wakes the tiles within `reach`, 1 or 2, of these cells of this tile."""
        cdef uint32_t columns = 0, edge = (1 << reach) - 1, wanted = 0
        cdef int64_t near
        cdef int i
        for i in range(32):
            columns |= cells[i]
        if columns == 0:
            return 0
        if self.width:
            return self.wake_on_grid(queue, number, cells, reach)
        cdef uint32_t[3] bands = [cells[0] | cells[reach - 1], columns, cells[31] | cells[32 - reach]]
        for i in range(3):
            wanted |= ((bands[i] & edge != 0) | (bands[i] != 0) << 1 | (bands[i] >> (32 - reach) != 0) << 2) << 3 * i
        while wanted:
            i = lowest_bit(wanted)
            wanted &= wanted - 1
            near = self.activity[number].around[i]
            if near == 0:
                near = self.tile_for(
                    self.board.tiles[number].column + i % 3 - 1, self.board.tiles[number].row + i // 3 - 1
                )
            self.wake(queue, near)
        return 0

    cdef int wake_on_grid(self, int queue, uint32_t number, const uint32_t *cells, int reach) except -1 nogil:
        cdef uint32_t columns = 0, rows = 0
        cdef Span[36] across, down
        cdef int i, j
        for i in range(32):
            columns |= cells[i]
            rows |= <uint32_t>(cells[i] != 0) << i
        cdef int left = lowest_bit(columns) - reach, top = lowest_bit(rows) - reach
        cdef int width = highest_bit(columns) + reach + 1 - left, height = highest_bit(rows) + reach + 1 - top
        cdef Tile *tile = &self.board.tiles[number]
        cdef int across_count = cut_line(32 * tile.column + left, width, self.width, self.wraps, across)
        cdef int down_count = cut_line(32 * tile.row + top, height, self.height, self.wraps, down)
        for j in range(down_count):
            for i in range(across_count):
                self.wake(queue, self.tile_for(across[i].tile, down[j].tile))
        return 0

    cdef void gather(self, int64_t left, int64_t top, uint64_t *window) noexcept nogil:
        cdef Span[64] across, down
        cdef int i, j, y, across_count = cut_line(left, 64, self.width, self.wraps, across)
        cdef const uint32_t *rows
        cdef uint64_t *line
        cdef uint64_t wanted
        cdef Span span
        memset(window, 0, 512)
        for j in range(cut_line(top, 64, self.height, self.wraps, down)):
            line = window + down[j].within_line
            for i in range(across_count):
                span = across[i]
                rows = tile_at(self.board, span.tile, down[j].tile).rows + down[j].within_tile
                wanted = (1ULL << span.length) - 1
                for y in range(down[j].length):
                    line[y] |= (rows[y] >> span.within_tile & wanted) << span.within_line

    cdef void mask(self, int64_t left, int64_t top, uint64_t *window) noexcept nogil:
        """The cells of a window that are on the grid without wrapping."""
        cdef uint64_t columns = ~0ULL << max(0, -left) & ~0ULL >> max(0, left + 64 - self.width)
        cdef int y
        for y in range(64):
            window[y] = columns if 0 <= top + y < self.height else 0

    cdef int compute(self, uint32_t number, int span) except -1 nogil:
        cdef Tile *tile = &self.board.tiles[number]
        cdef Activity *activity = &self.activity[number]
        cdef int64_t left = 32 * tile.column - 16, top = 32 * tile.row - 16, traced
        cdef uint64_t[64] window, on_grid
        cdef uint32_t[32] envelope, stirred, restless
        cdef uint32_t[16] populations
        cdef const uint32_t *nine[9]
        cdef life_extras extras = life_extras(NULL, NULL, NULL, NULL, &stirred[0], &restless[0])
        cdef int i
        if self.keeps_envelope:
            extras.envelope = envelope
        if self.counts:
            extras.populations = populations
        if self.width == 0 or (0 <= left <= self.width - 64 and 0 <= top <= self.height - 64):
            for i in range(9):
                nine[i] = self.board.tiles[activity.around[i]].rows
            kernel.step_middle(self.rule, nine, span, &extras, activity.next_rows)
        else:
            self.gather(left, top, window)
            self.mask(left, top, on_grid)
            extras.counted = on_grid
            if not self.wraps:
                extras.habitable = on_grid
            kernel.step_window(self.rule, window, span, &extras, activity.next_rows)
            for i in range(32):
                activity.next_rows[i] &= on_grid[i + 16] >> 16
            for i in range(32 if span > 1 else 0):
                stirred[i] &= on_grid[i + 16] >> 16
                restless[i] &= on_grid[i + 16] >> 16
        if self.counts:
            for i in range(span):
                self.populations[i] += <int64_t>populations[i] - activity.steady[i & 1]
            for i in range(2 if span > 1 else 0):
                activity.steady[i] = populations[span - 2 + i]
        if self.keeps_envelope and not is_empty(envelope):
            traced = number_of(self.envelope, tile.column, tile.row)
            tile = &self.envelope.tiles[traced]
            for i in range(32):
                tile.rows[i] |= envelope[i]
        if span > 1:
            self.wake_around(self.now, number, stirred, 2)
            self.wake_around(1 - self.now, number, restless, 2)
        return 0

    cdef int step(self, int span) except -1 nogil:
        """`span` is 1, or even and at most 16."""
        cdef Queue *queue = &self.queues[self.now]
        cdef uint32_t i = 0
        cdef int generation
        cdef Activity *activity
        cdef Tile *tile
        if span == 1 or not self.knows_sleepers or self.board.count > self.tidy_at:
            self.wake_all(min(span, 2))
        for generation in range(span if self.counts else 0):
            self.populations[generation] = self.steady[generation & 1]
        while i < queue.count:  # which grows meanwhile
            self.compute(queue.tiles[i], span)
            i += 1
        for i in range(queue.count):
            tile, activity = &self.board.tiles[queue.tiles[i]], &self.activity[queue.tiles[i]]
            if self.width:
                self.digest -= digest_of(tile)
            memcpy(tile.rows, activity.next_rows, 128)
            if self.width:
                self.digest += digest_of(tile)
            activity.listed[self.now] = False
        if self.counts and span > 1:
            self.steady[0], self.steady[1] = self.populations[span - 2], self.populations[span - 1]
        if span == 1:
            self.rule = self.rule.next
        self.work += queue.count
        queue.count, self.now, self.knows_sleepers = 0, 1 - self.now, span > 1
        return 0

    def run(self, int64_t generations, cancel=None, until=None):
        """Returns the generations run, which are fewer if a step ends with `until` as the digest."""
        cdef int64_t pause_at, left = generations
        cdef uint64_t awaited = until or 0
        cdef bint waiting = until is not None, found = False
        cdef int span
        self.counts = False
        while left > 0 and not found:
            pause_at = self.work + WORK_BETWEEN_CHECKS
            with nogil:
                while left > 0 and self.work < pause_at and not found:
                    span = span_for(left)
                    self.step(span)
                    left -= span
                    found = waiting and self.digest == awaited
                    if self.knows_sleepers and not self.queues[self.now].count and not found:
                        left %= 16
            check_for_stop(cancel)
        return generations - left

    def count(self, int64_t generations, cancel=None):
        """Runs, and lists the population after each generation."""
        cdef list populations = []
        cdef int i, span
        if not self.counts:
            self.counts, self.knows_sleepers = True, False
        while generations > 0:
            span = span_for(generations)
            if self.board.count > 1024:
                with nogil:
                    self.step(span)
            else:
                self.step(span)
            for i in range(span):
                populations.append(self.populations[i])
            generations -= span
            check_for_stop(cancel)
        return populations


cdef check_for_stop(cancel):
    PyErr_CheckSignals()
    if cancel is not None and cancel.is_set():
        raise Cancelled("cancelled")
