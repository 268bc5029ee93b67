"""The prover's commonest case, compiled: a small soup that soon leaves parts of short period.

It establishes the five steps of docs/proof.md, with the prover's own cycles and merging. The difference is in
step 3: while parts of different velocity may be close, it steps the whole board and compares it with their
union, which for so small a board is quicker than finding the groups. Whatever it cannot finish is left to
the prover.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t

from hashlife._engine.kernel cimport Circuit
from hashlife._engine.shapes cimport come_close, grouped
from hashlife._engine.stepper cimport Stepper
from hashlife._engine.store cimport same_rows
from hashlife._engine.tiles cimport Tile, Tiles, cells_in, count_in, tile_at

cdef enum:
    STRIDE = 16
    STRIDES_A_SNAPSHOT = 8
    STRIDES_A_BLIND_TRY = 64
    MOST_STRIDES = 2048
    MOST_WORK = 200000
    MOST_PARTS = 1024
    MOST_WINDOWS = 4096
    MOST_SHAPES = 1 << 14
    FURTHEST_MEETING = 8192


@cython.final
cdef class Known:
    """A Cycle, in C's terms."""

    cdef readonly object cycle
    cdef list phases
    cdef bytes trace
    cdef int period, dx, dy
    cdef int[4] hull

    def __init__(self, cycle):
        self.cycle, self.phases, self.trace = cycle, list(cycle.phases()), cycle.traces(1)[0]
        self.period, self.dx, self.dy, self.hull = cycle.period, cycle.dx, cycle.dy, cycle.hull


cdef struct Part:
    void *known
    int64_t x, y

cdef struct Window:
    int64_t first, last


cdef inline int64_t floor_divide(int64_t number, int divisor) noexcept:
    return number // divisor - (number % divisor < 0)


@cython.final
cdef class QuickProver:
    """`cycle_of(shape)` gives a Cycle or None. `merged(parts)` joins the (cycle, x, y) that come close."""

    cdef Circuit circuit
    cdef object cycle_of, merged
    cdef dict shapes
    cdef Tiles scratch
    cdef list held  # keeps the parts' Knowns alive
    cdef Part[MOST_PARTS] parts
    cdef Window[MOST_WINDOWS] windows
    cdef int count, window_count
    cdef int64_t split_at

    def __init__(self, Circuit circuit not None, cycle_of, merged):
        self.circuit, self.cycle_of, self.merged = circuit, cycle_of, merged
        self.shapes, self.scratch = {}, Tiles()

    def prove(self, Tiles board not None):
        """The settle generation and the parts' cycles, or None. The board is used up."""
        cdef Stepper stepper = Stepper(board, self.circuit)
        cdef int64_t[MOST_STRIDES] counts
        cdef int64_t settles, harmed_at = 0
        cdef int n
        cdef list snapshots = []
        for n in range(MOST_STRIDES):
            if n % STRIDES_A_SNAPSHOT == 0:
                snapshots.append(board.copy())
                PyErr_CheckSignals()
            counts[n] = board.count_cells()
            if n * STRIDE >= harmed_at and looks_settled(counts, n) and self.split(board, n * STRIDE):
                if not self.find_windows():
                    return None
                settles = self.first_lasting_match(snapshots)
                if settles < 0:
                    return None
                if settles <= self.split_at:
                    return settles, [known.cycle for known in self.held]
                harmed_at = settles
            if stepper.work > MOST_WORK:
                return None
            stepper.step(STRIDE)
        return None

    cdef bint split(self, Tiles board, int64_t time) except -1:
        cdef bytes cells = board.cells()
        self.split_at = time
        shapes = grouped(cells, cells)
        while self.adopt(shapes):
            suspects = self.suspects()
            if not suspects:
                return True
            left, top, _ = shapes[suspects[0]]
            parts = self.merged(tuple([(self.held[i].cycle, shapes[i][0] - left, shapes[i][1] - top) for i in suspects]))
            if parts is None or len(parts) == len(suspects):
                return parts is not None
            shapes = [shape for i, shape in enumerate(shapes) if i not in suspects]
            shapes += [(left + x, top + y, cycle.shape) for cycle, x, y in parts]
        return False

    cdef bint adopt(self, list shapes) except -1:
        if len(shapes) > MOST_PARTS:
            return False
        if len(self.shapes) > MOST_SHAPES:
            self.shapes.clear()
        self.held, self.count = [], 0
        for x, y, shape in shapes:
            known = self.shapes.get(shape)
            if known is None:
                cycle = self.cycle_of(shape)
                if cycle is None:
                    return False
                known = self.shapes[shape] = Known(cycle)
            self.held.append(known)
            self.parts[self.count] = Part(<void *>known, x, y)
            self.count += 1
        return True

    cdef list suspects(self):
        """The parts that may come close to another of their own velocity."""
        cdef set found = set()
        cdef Known one, other
        cdef int i, j
        cdef int64_t x, y
        for i in range(self.count):
            one = <Known>self.parts[i].known
            if one.period == 1:
                continue
            for j in range(self.count):
                other = <Known>self.parts[j].known
                x, y = self.parts[j].x - self.parts[i].x, self.parts[j].y - self.parts[i].y
                if (
                    i != j
                    and one.hull[0] - 2 <= other.hull[2] + x and other.hull[0] + x <= one.hull[2] + 2
                    and one.hull[1] - 2 <= other.hull[3] + y and other.hull[1] + y <= one.hull[3] + 2
                    and are_abreast(one, other)
                    and come_close(
                        cells_in(one.trace), count_in(one.trace), cells_in(other.trace), count_in(other.trace), x, y
                    )
                ):
                    found.update((i, j))
        return sorted(found)

    cdef bint find_windows(self) except -1:
        """The generations outside which parts of different velocity are surely 3 apart."""
        cdef Known one, other
        cdef Window window
        cdef int i, j
        self.window_count = 0
        for i in range(self.count):
            one = <Known>self.parts[i].known
            if one.dx == one.dy == 0:
                continue
            for j in range(self.count):
                other = <Known>self.parts[j].known
                if are_abreast(one, other) or (j < i and (other.dx or other.dy)):
                    continue
                window = Window(-self.split_at, 1LL << 40)
                narrow(&window, one, other, 0, self.parts[j].x - self.parts[i].x)
                narrow(&window, one, other, 1, self.parts[j].y - self.parts[i].y)
                if window.first <= window.last:
                    if self.window_count == MOST_WINDOWS:
                        return False
                    self.windows[self.window_count] = Window(window.first + self.split_at, window.last + self.split_at)
                    self.window_count += 1
        return True

    cdef int64_t next_doubt(self, int64_t time) noexcept:
        """The first generation from `time` on that is in a window, or -1."""
        cdef int64_t doubt = -1, start
        cdef int i
        for i in range(self.window_count):
            start = max(time, self.windows[i].first)
            if start <= self.windows[i].last and (doubt < 0 or start < doubt):
                doubt = start
        return doubt

    cdef bint is_union(self, Tiles board, int64_t time) except -1:
        cdef Known known
        cdef bytes cells
        cdef Tile *tile
        cdef int64_t laps, population = 0
        cdef int i
        time -= self.split_at
        for i in range(self.count):
            known = <Known>self.parts[i].known
            population += count_in(<bytes>known.phases[time - floor_divide(time, known.period) * known.period])
        if population != board.count_cells():
            return False
        self.scratch.clear()
        for i in range(self.count):
            known = <Known>self.parts[i].known
            laps = floor_divide(time, known.period)
            cells = <bytes>known.phases[time - laps * known.period]
            if self.scratch.paint_cells(
                cells_in(cells), count_in(cells), self.parts[i].x + laps * known.dx, self.parts[i].y + laps * known.dy
            ):
                return False
        for i in range(1, <int>self.scratch.count):
            tile = &self.scratch.tiles[i]
            if not same_rows(tile.rows, tile_at(board, tile.column, tile.row).rows):
                return False
        return True

    cdef int64_t first_lasting_match(self, list snapshots) except -2:
        """The settle generation; or a later one than the split, if the parts come to harm; or -1."""
        cdef int64_t time, doubt, settles = 0
        cdef int snapshot = len(snapshots) - 1
        while snapshot and self.is_union(snapshots[snapshot], snapshot * STRIDES_A_SNAPSHOT * STRIDE):
            snapshot -= 1
        time = snapshot * STRIDES_A_SNAPSHOT * STRIDE
        cdef Tiles board = snapshots[snapshot].copy(), before = board.copy()
        cdef Stepper stepper = Stepper(board, self.circuit)
        # Any generation that differs from the union is before the answer, so skip to a late one.
        while time < self.split_at and not self.is_union(board, time):
            stepper.step(STRIDE)
            if self.is_union(board, time + STRIDE):
                break
            before.copy_from(board)
            time += STRIDE
        stepper = Stepper(before, self.circuit)
        while True:
            if self.is_union(before, time):
                doubt = self.next_doubt(time)
                if doubt < 0:
                    return settles
                if doubt > self.split_at + FURTHEST_MEETING:
                    return -1
                if doubt > time:
                    stepper.run(doubt - time)
                    time = doubt
            else:
                settles = time + 1
                if time > self.split_at:
                    return settles
            stepper.step(1)
            time += 1


cdef inline bint looks_settled(const int64_t *counts, int n) noexcept:
    """Only a guess at when to try: nothing rests on it."""
    if n >= 2 and counts[n] == counts[n - 1] == counts[n - 2]:
        return True
    if n >= 5 and counts[n] == counts[n - 3] and counts[n - 1] == counts[n - 4] and counts[n - 2] == counts[n - 5]:
        return True
    return n % STRIDES_A_BLIND_TRY == STRIDES_A_BLIND_TRY - 1


cdef inline bint are_abreast(Known one, Known other) noexcept:
    return one.dx * other.period == other.dx * one.period and one.dy * other.period == other.dy * one.period


cdef inline void narrow(Window *window, Known one, Known other, int axis, int64_t offset) noexcept:
    """To the times at which the hulls are closer than 3 along one axis."""
    cdef int64_t near = other.hull[axis] + offset - 2 - one.hull[axis + 2]
    cdef int64_t far = other.hull[axis + 2] + offset + 2 - one.hull[axis]
    cdef int duration = one.period * other.period
    cdef int speed = (one.dy if axis else one.dx) * other.period - (other.dy if axis else other.dx) * one.period
    if speed < 0:
        speed, near, far = -speed, -far, -near
    if speed:
        window.first = max(window.first, -floor_divide(-near * duration, speed))
        window.last = min(window.last, floor_divide(far * duration, speed))
    elif near > 0 or far < 0:
        window.last = window.first - 1
