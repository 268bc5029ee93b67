"""The loops of quick.py: one small board on a field, and the parts that it was last split into.

They establish the five steps of docs/proof.md as the general prover does. The field (see field.h) only supplies
boards: the ships that it sets aside are parts like any other, whose encounters are all examined here.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp

from hashlife._engine.field cimport *
from hashlife._engine.kernel cimport Circuit, kernel
from hashlife._engine.shapes cimport come_close, link, root_of, unite
from hashlife._engine.stepper cimport Stepper
from hashlife._engine.tiles cimport Cell, Tiles, cells_in, count_in

from hashlife._engine.shapes import shape_of
from hashlife.analysis._proof.parts import Placed

cdef enum:
    MOST_STRIDES = 8192
    MOST_PARTS = 2048
    MOST_CELLS = 10000
    LONGEST_PERIOD = 16
    RECENT_BITS = 12
    MOST_ENCOUNTERS = 4096
    WIDEST_START = 1400
    NEVER = 1 << 30
    STRIDES_ALIKE = 4
    LONGEST_LAG = 23  # in strides, which shows periods up to the twin bees' 46
    STRIDES_A_BLIND_TRY = 256
    FIRST_LOOK_BACK = 96  # generations; a board is seldom quiet for longer before it is split


cdef struct Cells:  # and how far to move them
    const Cell *first
    int count, x, y

cdef struct Course:
    int period, dx, dy
    int[4] edges  # left, top, right and bottom, of the box that moves steadily with the cells


@cython.final
cdef class CompiledCycle:
    cdef object cycle
    cdef list held, codes
    cdef Course course
    cdef Cells[LONGEST_PERIOD] phases

    def __init__(self, cycle):
        if cycle.period > LONGEST_PERIOD:
            raise ValueError("the period is too long")
        x, y, width, height = cycle.box
        self.cycle, self.held = cycle, list(cycle.phases())
        self.course.period, self.course.dx, self.course.dy = cycle.motion
        self.course.edges = [x, y, x + width - 1, y + height - 1]
        for time, cells in enumerate(self.held):
            self.phases[time] = Cells(cells_in(cells), count_in(cells), 0, 0)


cdef struct Part:
    void *cycle
    const Cells *phases
    int x, y
    int aside_from  # the generation from which it has been off the field's tiles
    Course course  # on the field

cdef struct Encounter:  # the times, inclusive, outside which two parts are surely 3 apart
    int first, last, one, other

cdef struct Tables:
    life_field field
    int populations[MOST_STRIDES + 1]
    Part parts[MOST_PARTS]
    Encounter encounters[MOST_ENCOUNTERS]
    Cell cells[MOST_CELLS]
    Cell shape[MOST_CELLS]
    int32_t parents[MOST_CELLS]
    int32_t following[MOST_CELLS]  # the next cell of the same cluster, or 0

cdef object new_tuple = tuple.__new__


@cython.final
cdef class SoupRun:
    """It takes 6 MB, and serves for one board after another. Places are the field's, but for those of `parts`."""

    cdef void *block
    cdef Tables *tables
    cdef life_field *field
    cdef Part *placed
    cdef Circuit circuit
    cdef object cycles
    cdef list held  # keeps the parts' cycles alive
    cdef list recent  # some of `cycles`, by their shapes' hash
    cdef int count, encounter_count
    cdef int64_t left, top
    cdef readonly int now, last_close

    def __cinit__(self):
        self.block = calloc(1, sizeof(Tables) + 64)
        if self.block == NULL:
            raise MemoryError("the system refused more memory")
        self.tables = <Tables *>((<size_t>self.block | 63) + 1)  # on a line of the cache
        self.field, self.placed = &self.tables.field, self.tables.parts

    def __dealloc__(self):
        free(self.block)

    def start(self, bytes cells not None, box, Circuit circuit not None, cycles):
        """`cycles` gives each shape's CompiledCycle, or None. False if the cells' box is too large."""
        cdef int64_t x, y, width, height
        x, y, width, height = box
        if max(width, height) > WIDEST_START:
            return False
        self.left, self.top = x - (FIELD_SIDE + FIELD_TILE - width) // 2, y - (FIELD_SIDE + FIELD_TILE - height) // 2
        if cycles is not self.cycles:
            self.recent = [None] * (1 << RECENT_BITS)
        self.circuit, self.cycles, self.now = circuit, cycles, 0
        self.field.rule, self.field.kernel = &circuit.rule, field_kernel_called(kernel.name)
        field_start(self.field, <const field_cell *>cells_in(cells), count_in(cells), -self.left, -self.top)
        self.tables.populations[0] = self.field.population
        return True

    def step_until_quiet(self, int earliest, int64_t most_work):
        """Goes on to a time, from `earliest` on, at which a split is worth trying. False past any limit."""
        cdef life_field *field = self.field
        cdef int n = self.now // FIELD_STRIDE
        cdef bint quiet = False
        with nogil:
            while not quiet and field.work < most_work and field.population < MOST_CELLS and field_stride(field):
                n += 1
                self.tables.populations[n] = field.population + field.flying_population
                quiet = n * FIELD_STRIDE >= earliest and (
                    field_is_asleep(field) or looks_quiet(self.tables.populations, n)
                )
        self.now = n * FIELD_STRIDE
        return quiet

    def split(self):
        """Takes the board's clusters as the parts. False if one has no cycle."""
        cdef life_field *field = self.field
        cdef field_fleet *fleet
        cdef int i
        if field.population > MOST_CELLS:
            return False
        self.held, self.count = [], 0
        field_list(field, field.now, field_box(0, 0, FIELD_TILES - 1, FIELD_TILES - 1), <field_cell *>self.tables.cells)
        if not self.adopt_clusters(self.tables.cells, field.population, 0, 0, NEVER):
            return False
        for i in range(field.fleet_count):
            fleet = &field.fleets[i]
            if field_is_flying(fleet, field.steps) and not self.adopt_clusters(
                <Cell *>fleet.cells, fleet.count, field.steps * fleet.dx, field.steps * fleet.dy,
                fleet.lifted * FIELD_STEP
            ):
                return False
        return True

    cdef bint adopt_clusters(self, const Cell *cells, int count, int dx, int dy, int aside_from) except -1:
        cdef int32_t *parents = self.tables.parents
        cdef int32_t *following = self.tables.following
        cdef Cell *shape = self.tables.shape
        cdef int first, i, size
        cdef uint64_t mixed
        link(cells, count, parents)
        for i in range(count):
            following[i] = 0
        for i in reversed(range(count)):
            first = root_of(parents, i)
            if first != i:
                following[i], following[first] = following[first], i
        for first in range(count):
            if parents[first] != first:
                continue
            i, size, mixed = first, 0, 0
            while i or not size:
                shape[size] = Cell(cells[i].x - cells[first].x, cells[i].y - cells[first].y)
                mixed = (mixed + shape[size].x + 64 * shape[size].y) * 0x9e3779b97f4a7c15ULL
                i, size = following[i], size + 1
            cycle = self.cycle_of(shape, size, mixed >> (64 - RECENT_BITS))
            if not self.adopt(cycle, cells[first].x + dx, cells[first].y + dy, aside_from):
                return False
        return True

    cdef CompiledCycle cycle_of(self, const Cell *shape, int count, int slot):
        cdef CompiledCycle cycle = <CompiledCycle>self.recent[slot]
        cdef size_t length = count * sizeof(Cell)
        if cycle is None or cycle.phases[0].count != count or memcmp(cycle.phases[0].first, shape, length):
            cycle = self.recent[slot] = self.cycles[PyBytes_FromStringAndSize(<const char *>shape, length)]
        return cycle

    cdef bint adopt(self, CompiledCycle cycle, int x, int y, int aside_from) except -1:
        if cycle is None or self.count == MOST_PARTS:
            return False
        cdef Part *part = &self.placed[self.count]
        cdef int i
        self.held.append(cycle)
        part.cycle, part.phases, part.course = <void *>cycle, &cycle.phases[0], cycle.course
        part.x, part.y, part.aside_from = x, y, aside_from
        for i in range(4):
            part.course.edges[i] += y if i % 2 else x
        self.count += 1
        return True

    def parts(self):
        cdef Part part
        return [
            new_tuple(Placed, ((<CompiledCycle>part.cycle).cycle, self.left + part.x, self.top + part.y))
            for part in self.placed[:self.count]
        ]

    def remains(self, int time, codes_of):
        """The parts' population at a time, and all that `codes_of` lists for their cycles."""
        cdef CompiledCycle cycle
        cdef list codes = []
        cdef int i, population = 0
        for i in range(self.count):
            cycle = <CompiledCycle>self.placed[i].cycle
            if cycle.codes is None:
                cycle.codes = codes_of(cycle.cycle)
            for code in cycle.codes:
                codes.append(code)
            population += self.phase(i, time).count
        return population, codes

    def merge_crowds(self):
        """Joins the parts of one velocity that come close. False if they then have no short cycle."""
        cdef list members
        cdef Tiles together
        cdef int i, x, y, count = self.count + 1
        while self.count < count:
            count = self.count
            for members in self.crowds():
                together = Tiles()
                for i in members:
                    paint(together, self.phase(i, self.now))
                x, y, shape = shape_of(together.cells())
                if not self.adopt(self.cycles[shape], x, y, self.placed[<int>members[0]].aside_from):
                    return False
                for i in members:
                    self.placed[i].cycle = NULL
            for i in reversed(range(count)):
                if self.placed[i].cycle == NULL:
                    self.count -= 1
                    self.placed[i] = self.placed[self.count]
        return True

    cdef list crowds(self):
        """The groups of parts of one velocity that are ever close."""
        cdef int32_t[MOST_PARTS] parents
        cdef const Course *one
        cdef const Course *other
        cdef dict groups = {}
        cdef int i, j
        for i in range(self.count):
            parents[i] = i
        for i in range(self.count):
            one = &self.placed[i].course
            for j in range(self.count if one.period > 1 else 0):
                other = &self.placed[j].course
                if (
                    (max(gap(one, other, 0), gap(other, one, 0), gap(one, other, 1), gap(other, one, 1)) <= 0) & (i != j)
                    and (j > i or other.period == 1)
                    and same_velocity(one, other)
                    and self.ever_close(i, j, one.period * other.period)
                ):
                    unite(parents, i, j)
        for i in range(self.count):
            if parents[i] != i:
                j = root_of(parents, i)
                groups.setdefault(j, [j]).append(i)
        return list(groups.values())

    cdef bint ever_close(self, int i, int j, int period) noexcept:
        cdef int time
        for time in range(self.now, self.now + period):
            if self.is_close(Encounter(0, 0, i, j), time):
                return True
        return False

    def find_encounters(self):
        """False if there are too many."""
        cdef const Course *one
        cdef const Course *other
        cdef Encounter encounter
        cdef int i, j
        self.encounter_count, self.last_close = 0, -1
        for i in range(self.count):
            one = &self.placed[i].course
            for j in range(self.count if one.dx or one.dy else 0):
                other = &self.placed[j].course
                if same_velocity(one, other) or (j < i and (other.dx or other.dy)):
                    continue
                encounter = Encounter(-self.now, NEVER, i, j)
                narrow(&encounter, one, other, 0)
                narrow(&encounter, one, other, 1)
                if encounter.first <= encounter.last:
                    if self.encounter_count == MOST_ENCOUNTERS:
                        return False
                    encounter.first, encounter.last = encounter.first + self.now, encounter.last + self.now
                    self.tables.encounters[self.encounter_count] = encounter
                    self.encounter_count += 1
        return True

    def first_harm(self, int start, int stop=NEVER):
        """The first time in the range at which parts overlap or disturb each other, or None.

        `last_close` keeps the latest time that has been seen at which any are close.
        """
        cdef Encounter encounter
        cdef int time, harm = stop
        for encounter in self.tables.encounters[:self.encounter_count]:
            time = max(encounter.first, start)
            while time <= encounter.last and time < harm:
                if self.is_close(encounter, time):
                    self.last_close = max(self.last_close, time)
                    if self.does_harm(time):
                        harm = time
                time += 1
        return harm if harm < stop else None

    cdef bint is_close(self, Encounter encounter, int time) noexcept:
        cdef Cells one = self.phase(encounter.one, time), other = self.phase(encounter.other, time)
        return come_close(one.first, one.count, other.first, other.count, other.x - one.x, other.y - one.y)

    cdef bint does_harm(self, int time) except -1:
        """Steps all the parts that are close to another together."""
        cdef Tiles together = Tiles(), apart = Tiles()
        cdef set close = set()
        cdef Encounter encounter
        for encounter in self.tables.encounters[:self.encounter_count]:
            if encounter.first <= time <= encounter.last and self.is_close(encounter, time):
                close.update((encounter.one, encounter.other))
        for i in close:
            if paint(together, self.phase(i, time)) or paint(apart, self.phase(i, time + 1)):
                return True
        Stepper(together, self.circuit).step(1)
        return together != apart

    cdef inline Cells phase(self, int i, int time) noexcept:
        cdef const Part *part = &self.placed[i]
        cdef int laps = floor_divide(time - self.now, part.course.period)
        cdef Cells cells = part.phases[time - self.now - laps * part.course.period]
        cells.x, cells.y = part.x + laps * part.course.dx, part.y + laps * part.course.dy
        return cells

    cdef bint matches(self, int time) noexcept:
        """Whether the board that the field shows is the union of the parts, given that no two overlap."""
        cdef Cells cells
        cdef int i, j, population = 0
        for i in range(self.count):
            population += self.phase(i, time).count * (time < self.placed[i].aside_from)
        if population != self.field.population:
            return False
        for i in range(self.count):
            cells = self.phase(i, time)
            for j in range(cells.count if time < self.placed[i].aside_from else 0):
                if not field_is_alive(self.field, cells.first[j].x + cells.x, cells.first[j].y + cells.y):
                    return False
        return True

    def start_of_a_match(self):
        """A time at which the board matches the parts, but did not just before; or None if that is forgotten.

        It is the settle time if the parts come to no harm from then on. The board cannot be stepped afterwards.
        """
        cdef int early = -1, late = self.now, reach = FIRST_LOOK_BACK, time
        field_stop(self.field)
        while late - early > 1:
            if early < 0:
                time, reach = max(late - reach, 0), 2 * reach
            elif late - early > FIELD_STEP:  # whole steps are the cheapest to show
                time = early + (late - early) // (2 * FIELD_STEP) * FIELD_STEP
            else:
                time = (early + late) // 2
            if not field_show(self.field, time):
                return None
            early, late = (early, time) if self.matches(time) else (time, late)
        return late


cdef inline bint looks_quiet(const int *counts, int n) noexcept nogil:
    """A guess, from the population after each stride, at when to try a split. Nothing rests on it."""
    cdef int lag, alike
    for lag in range(1, min(LONGEST_LAG, n - STRIDES_ALIKE) + 1, 2):
        alike = 0
        while alike < STRIDES_ALIKE + lag // 4 and n - alike >= lag and counts[n - alike] == counts[n - alike - lag]:
            alike += 1
        if alike == STRIDES_ALIKE + lag // 4:
            return True
    return n % STRIDES_A_BLIND_TRY == 0


cdef inline int floor_divide(int number, int divisor) noexcept:
    return number // divisor - (number % divisor < 0)


cdef inline int64_t paint(Tiles board, Cells cells) except -1:
    """Returns how many of the cells were alive already."""
    return board.paint_cells(cells.first, cells.count, cells.x, cells.y)


cdef inline bint same_velocity(const Course *one, const Course *other) noexcept:
    return (one.dx * other.period == other.dx * one.period) & (one.dy * other.period == other.dy * one.period)


cdef inline int gap(const Course *one, const Course *other, int axis) noexcept:
    """How far the first box must go forwards along an axis, to be no more than 2 behind the other."""
    return other.edges[axis] - one.edges[axis + 2] - 2


cdef inline void narrow(Encounter *encounter, const Course *one, const Course *other, int axis) noexcept:
    """Keeps only the times at which the boxes are closer than 3 along one axis."""
    cdef int near = gap(one, other, axis), far = -gap(other, one, axis)
    cdef int duration = one.period * other.period
    cdef int speed = (one.dy if axis else one.dx) * other.period - (other.dy if axis else other.dx) * one.period
    if speed < 0:
        speed, near, far = -speed, -far, -near
    if speed:
        encounter.first = max(encounter.first, -floor_divide(-near * duration, speed))
        encounter.last = min(encounter.last, floor_divide(far * duration, speed))
    elif near > 0 or far < 0:
        encounter.last = encounter.first - 1
