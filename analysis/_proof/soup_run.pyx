"""The loops of quick.py: one small board, its past, and the parts that it was last split into.

They establish the five steps of docs/proof.md as the general prover does, but for step 3. While parts of
different velocity may be close, the whole board is stepped and compared with their union, which for so small
a board is quicker than finding the groups.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc

from hashlife._engine.shapes cimport come_close, grouped
from hashlife._engine.stepper cimport Stepper
from hashlife._engine.store cimport same_rows
from hashlife._engine.tiles cimport Tile, Tiles, cells_in, count_in, tile_at

from hashlife.analysis._proof.parts import Placed

cdef enum:
    STRIDE = 16
    STRIDES_A_SNAPSHOT = 8
    STRIDES_A_BLIND_TRY = 64
    MOST_STRIDES = 2048
    MOST_PARTS = 1024
    MOST_ENCOUNTERS = 2048


@cython.final
cdef class CompiledCycle:
    cdef object cycle
    cdef list phases
    cdef bytes envelope
    cdef int period, dx, dy
    cdef int[4] box

    def __init__(self, cycle):
        self.cycle, self.phases, self.envelope = cycle, list(cycle.phases()), cycle.envelopes(1)[0]
        self.period, self.dx, self.dy, self.box = cycle.period, cycle.dx, cycle.dy, cycle.box


cdef struct Part:
    void *cycle
    int64_t x, y

cdef struct Encounter:  # the times, inclusive, outside which two parts are surely 3 apart
    int64_t first, last
    int one, other

cdef struct Tables:  # outside the object, which would have to clear them
    int64_t populations[MOST_STRIDES]
    Part parts[MOST_PARTS]
    Encounter encounters[MOST_ENCOUNTERS]

cdef object new_tuple = tuple.__new__


@cython.final
cdef class SoupRun:
    """`cycles` gives each shape's CompiledCycle, or None. Times count from the stepper's first board."""

    cdef Stepper stepper
    cdef object cycles
    cdef list snapshots, shapes, crowded
    cdef list held  # keeps the parts' cycles alive
    cdef Tiles scratch
    cdef Tables *tables
    cdef Part *placed
    cdef int count, encounter_count
    cdef int64_t now

    def __cinit__(self, Stepper stepper not None, cycles):
        self.stepper, self.cycles, self.scratch = stepper, cycles, Tiles()
        self.snapshots = [stepper.board.copy()]
        self.tables = <Tables *>malloc(sizeof(Tables))
        if self.tables == NULL:
            raise MemoryError("the system refused more memory")
        self.placed, self.tables.populations[0] = self.tables.parts, stepper.board.count_cells()

    def __dealloc__(self):
        free(self.tables)

    def step_until_quiet(self, int64_t earliest, int64_t most_work, int64_t most_cells):
        """The next time, from `earliest` on, at which a split is worth trying. None past either limit."""
        cdef int n = self.now // STRIDE
        while self.now < earliest or not looks_quiet(self.tables.populations, n):
            n += 1
            if n == MOST_STRIDES or self.stepper.work > most_work or self.tables.populations[n - 1] > most_cells:
                return None
            self.stepper.step(STRIDE)
            self.now, self.tables.populations[n] = n * STRIDE, self.stepper.board.count_cells()
            if n % STRIDES_A_SNAPSHOT == 0:
                self.snapshots.append(self.stepper.board.copy())
                PyErr_CheckSignals()
        return self.now

    def split(self):
        """Takes the board's clusters as the parts. False if one has no cycle."""
        cdef bytes cells = self.stepper.board.cells()
        return self.adopt(grouped(cells, cells))

    def replace_crowded(self, list shapes):
        return self.adopt([self.shapes[i] for i in range(self.count) if i not in self.crowded] + shapes)

    cdef bint adopt(self, list shapes) except -1:
        if len(shapes) > MOST_PARTS:
            return False
        self.shapes, self.held, self.count = shapes, [], 0
        for x, y, shape in shapes:
            cycle = self.cycles[shape]
            if cycle is None:
                return False
            self.held.append(cycle)
            self.placed[self.count] = Part(<void *>cycle, x, y)
            self.count += 1
        return True

    cdef object part(self, int i):
        x, y, _ = self.shapes[i]
        return new_tuple(Placed, ((<CompiledCycle>self.placed[i].cycle).cycle, x, y))

    def parts(self):
        return [self.part(i) for i in range(self.count)]

    def crowded_parts(self):
        """The parts that may come close to another of their own velocity."""
        cdef set found = set()
        cdef CompiledCycle one, other
        cdef int i, j
        cdef int64_t x, y
        for i in range(self.count):
            one = <CompiledCycle>self.placed[i].cycle
            for j in range(self.count if one.period > 1 else 0):
                other = <CompiledCycle>self.placed[j].cycle
                x, y = self.placed[j].x - self.placed[i].x, self.placed[j].y - self.placed[i].y
                if (
                    i != j
                    and least_shift(one, other, 0, x) <= 0 <= most_shift(one, other, 0, x)
                    and least_shift(one, other, 1, y) <= 0 <= most_shift(one, other, 1, y)
                    and same_velocity(one, other)
                    and are_close(one.envelope, other.envelope, x, y)
                ):
                    found.update((i, j))
        self.crowded = sorted(found)
        return [self.part(i) for i in self.crowded]

    cdef bint find_encounters(self) except -1:
        cdef CompiledCycle one, other
        cdef Encounter encounter
        cdef int i, j
        self.encounter_count = 0
        for i in range(self.count):
            one = <CompiledCycle>self.placed[i].cycle
            for j in range(self.count if one.dx or one.dy else 0):
                other = <CompiledCycle>self.placed[j].cycle
                if same_velocity(one, other) or (j < i and (other.dx or other.dy)):
                    continue
                encounter = Encounter(-self.now, 1LL << 40, i, j)
                narrow(&encounter, one, other, 0, self.placed[j].x - self.placed[i].x)
                narrow(&encounter, one, other, 1, self.placed[j].y - self.placed[i].y)
                if encounter.first <= encounter.last:
                    if self.encounter_count == MOST_ENCOUNTERS:
                        return False
                    encounter.first, encounter.last = encounter.first + self.now, encounter.last + self.now
                    self.tables.encounters[self.encounter_count] = encounter
                    self.encounter_count += 1
        return True

    cdef int64_t next_encounter(self, int64_t time) noexcept:
        """The first time from this one on that is in an encounter, or -1."""
        cdef int64_t soonest = -1, start
        cdef Encounter encounter
        for encounter in self.tables.encounters[:self.encounter_count]:
            start = max(time, encounter.first)
            if start <= encounter.last and (soonest < 0 or start < soonest):
                soonest = start
        return soonest

    cdef bytes phase(self, int i, int64_t time, Part *moved):
        """A part's cells at a time. `moved` gets how far to move them."""
        cdef CompiledCycle cycle = <CompiledCycle>self.placed[i].cycle
        cdef int64_t laps = floor_divide(time - self.now, cycle.period)
        moved.x, moved.y = self.placed[i].x + laps * cycle.dx, self.placed[i].y + laps * cycle.dy
        return <bytes>cycle.phases[time - self.now - laps * cycle.period]

    cdef bint is_union(self, Tiles board, int64_t time) except -1:
        cdef bytes cells
        cdef Tile *tile
        cdef Part moved
        cdef int64_t population = 0
        cdef int i
        for i in range(self.count):
            population += count_in(self.phase(i, time, &moved))
        if population != board.count_cells():
            return False
        self.scratch.clear()
        for i in range(self.count):
            cells = self.phase(i, time, &moved)
            if self.scratch.paint_cells(cells_in(cells), count_in(cells), moved.x, moved.y):
                return False
        for i in range(1, <int>self.scratch.count):
            tile = &self.scratch.tiles[i]
            if not same_rows(tile.rows, tile_at(board, tile.column, tile.row).rows):
                return False
        return True

    def first_lasting_match(self, int64_t furthest_meeting):
        """The settle time; or one after the split, if the parts come to harm; or None if it cannot tell."""
        cdef int64_t time, meeting, settles = 0
        cdef int snapshot = len(self.snapshots) - 1
        if not self.find_encounters():
            return None
        while snapshot and self.is_union(self.snapshots[snapshot], snapshot * STRIDES_A_SNAPSHOT * STRIDE):
            snapshot -= 1
        time = snapshot * STRIDES_A_SNAPSHOT * STRIDE
        cdef Tiles board = self.snapshots[snapshot].copy(), before = board.copy()
        cdef Stepper stepper = Stepper(board, self.stepper.circuit)
        # Any generation that differs from the union is before the answer, so skip to a late one.
        while time < self.now and not self.is_union(board, time):
            stepper.step(STRIDE)
            if self.is_union(board, time + STRIDE):
                break
            before.copy_from(board)
            time += STRIDE
        stepper = Stepper(before, self.stepper.circuit)
        while True:
            if self.is_union(before, time):
                meeting = self.next_encounter(time)
                if meeting < 0:
                    return settles
                if meeting > self.now + furthest_meeting:
                    return None
                if meeting > time:
                    stepper.run(meeting - time)
                    time = meeting
            else:
                settles = time + 1
                if time > self.now:
                    return settles
            stepper.step(1)
            time += 1

    def separated_from(self, int64_t settles):
        """The first time, not before `settles`, from which all parts stay 3 apart."""
        cdef int64_t time, separated = settles
        cdef Encounter encounter
        cdef Part here, there
        for encounter in self.tables.encounters[:self.encounter_count]:
            for time in range(encounter.last, max(encounter.first, separated) - 1, -1):
                one, other = self.phase(encounter.one, time, &here), self.phase(encounter.other, time, &there)
                if are_close(one, other, there.x - here.x, there.y - here.y):
                    separated = time + 1
                    break
        return separated


cdef inline bint looks_quiet(const int64_t *counts, int n) noexcept:
    """A guess, from the population after each stride, at when to try a split. Nothing rests on it."""
    if n >= 2 and counts[n] == counts[n - 1] == counts[n - 2]:
        return True
    if n >= 5 and counts[n] == counts[n - 3] and counts[n - 1] == counts[n - 4] and counts[n - 2] == counts[n - 5]:
        return True
    return n % STRIDES_A_BLIND_TRY == STRIDES_A_BLIND_TRY - 1


cdef inline int64_t floor_divide(int64_t number, int divisor) noexcept:
    return number // divisor - (number % divisor < 0)


cdef inline bint are_close(bytes one, bytes other, int64_t dx, int64_t dy) noexcept:
    return come_close(cells_in(one), count_in(one), cells_in(other), count_in(other), dx, dy)


cdef inline bint same_velocity(CompiledCycle one, CompiledCycle other) noexcept:
    return one.dx * other.period == other.dx * one.period and one.dy * other.period == other.dy * one.period


# The shifts of one box along an axis that bring it closer than 3 to the other, which is `offset` from it.

cdef inline int64_t least_shift(CompiledCycle one, CompiledCycle other, int axis, int64_t offset) noexcept:
    return other.box[axis] + offset - (one.box[axis] + one.box[axis + 2]) - 1


cdef inline int64_t most_shift(CompiledCycle one, CompiledCycle other, int axis, int64_t offset) noexcept:
    return other.box[axis] + other.box[axis + 2] + offset - one.box[axis] + 1


cdef inline void narrow(
    Encounter *encounter, CompiledCycle one, CompiledCycle other, int axis, int64_t offset
) noexcept:
    """Keeps only the times at which the boxes are closer than 3 along one axis."""
    cdef int64_t near = least_shift(one, other, axis, offset), far = most_shift(one, other, axis, offset)
    cdef int duration = one.period * other.period
    cdef int speed = (one.dy if axis else one.dx) * other.period - (other.dy if axis else other.dx) * one.period
    if speed < 0:
        speed, near, far = -speed, -far, -near
    if speed:
        encounter.first = max(encounter.first, -floor_divide(-near * duration, speed))
        encounter.last = min(encounter.last, floor_divide(far * duration, speed))
    elif near > 0 or far < 0:
        encounter.last = encounter.first - 1
