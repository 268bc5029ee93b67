"""Samples the work of a plain jump, to tell when streams.pyx would do it faster. A wrong guess costs only time."""

from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libc.string cimport memset

from hashlife._engine.batches cimport add_to_window
from hashlife._engine.kernel cimport kernel
from hashlife._engine.recursion cimport Level
from hashlife._engine.store cimport Ref, node_at
from hashlife._engine.streams cimport WINDOW_LEVEL, add_ships
from hashlife._engine.threads cimport fetch_add, load, publish

cdef enum:
    POLLS_A_PROBE = 16
    PROBES_REMEMBERED = 48
    DESCENTS_A_PROBE = 40
    LEAST_DESCENTS = 6


cdef void begin_probing(Probes *probes, bint wanted) noexcept nogil:
    probes.interval = POLLS_A_PROBE * wanted
    probes.count_before_step, probes.part_done, probes.pace = probes.count, 0, 0


cdef bint probe_now_and_then(Probes *probes, Jumper *jumper) noexcept nogil:
    """True if it has looked at one of the nodes in hand."""
    cdef uint32_t interval = load(&probes.interval), seed = jumper.begun * 0x9e3779b9U
    jumper.polls += 1
    if interval == 0 or jumper.polls < interval or jumper.level == 0:
        return False
    cdef Level *batch = &jumper.levels[jumper.level]
    cdef int axis = axis_of_passing(jumper, batch.refs[(seed >> 16) % batch.size], jumper.level, seed)
    fetch_add(&probes.found[axis if axis >= 0 else AXES], 1)
    jumper.polls = 0
    return True


cdef int axes_that_pay(Probes *probes, double part_done) noexcept nogil:
    """A bit for each axis, or 0 unless enough of the recent work has gone on squares in which streams pass."""
    cdef uint32_t[AXES + 1] found
    cdef int axis, axes = 0, count = 0
    for axis in range(AXES + 1):
        found[axis] = load(&probes.found[axis])
        fetch_add(&probes.found[axis], -found[axis])
        count += found[axis]
    probes.count += count
    publish(&probes.interval, POLLS_A_PROBE + min(probes.count // 12, 4 * POLLS_A_PROBE))
    cdef float share = 0
    for axis in range(AXES):
        probes.passings[axis] += (found[axis] - count * probes.passings[axis]) / (count + PROBES_REMEMBERED)
        share += probes.passings[axis]
    probes.pace += (part_done - probes.part_done - count * probes.pace) / (count + PROBES_REMEMBERED)
    probes.part_done = part_done
    # The step must begin again, which repays less as the work spent on it grows beside the work that is left.
    cdef double spent = max(probes.pace, 0) * (probes.count - probes.count_before_step)
    if part_done < 1 and share > 0.4 + 0.6 * sqrt(spent / (spent + 1 - part_done)):
        for axis in range(AXES):
            axes |= (16 * probes.passings[axis] > share) << axis
    return axes


cdef int axis_of_passing(Jumper *jumper, Ref node, int level, unsigned int seed) noexcept nogil:
    """A guess from a few windows: the axis if the node holds ships going both ways and nothing else, or -1."""
    cdef uint64_t[64] now, later
    cdef uint64_t[2][64] ships
    cdef uint64_t strays
    cdef uint64_t[2] found
    cdef int axis, way, y, possible = (1 << AXES) - 1, seen = 0
    cdef Ref square, child
    cdef Ref[64] looked_at
    cdef int descents
    memset(looked_at, 0, sizeof(looked_at))
    for descents in range(DESCENTS_A_PROBE):
        square = node
        for _ in range(level - WINDOW_LEVEL):
            child = 0
            while child == 0:
                seed = seed * 1664525 + 1013904223
                child = node_at(square).child[seed >> 30]
            square = child
        if looked_at[square % 64] == square:
            continue
        looked_at[square % 64] = square
        memset(now, 0, sizeof(now))
        add_to_window(square, now)
        kernel.evolve(jumper.question.rule, now, 4, later)
        for axis in range(AXES):
            if not possible >> axis & 1:
                continue
            memset(ships, 0, sizeof(ships))
            strays = found[0] = found[1] = 0
            for way in range(2):
                add_ships(now, later, 2 * axis + way, 6, 58, ships[way])
            for y in range(6, 58):
                strays |= later[y] & ~ships[0][y] & ~ships[1][y]
                found[0] |= ships[0][y]
                found[1] |= ships[1][y]
            if strays << 6 >> 12:
                possible &= ~(1 << axis)
            for way in range(2):
                seen |= (found[way] << 6 >> 12 != 0) << (2 * axis + way)
        if not possible:
            return -1
        if descents >= LEAST_DESCENTS and passing_axis(possible, seen) >= 0:
            break
    return passing_axis(possible, seen)


cdef inline int passing_axis(int possible, int directions_seen) noexcept nogil:
    cdef int axis
    for axis in range(AXES):
        if possible >> axis & 1 and directions_seen >> 2 * axis & 3 == 3:
            return axis
    return -1
