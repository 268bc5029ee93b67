"""Advances opposed streams of ships apart, by the method of Adam P. Goucher's StreamLife.

Hashlife would memoise every pairing of two streams that pass each other. So the board is kept as two layers,
whose union it is. The second holds the ships that go backwards along an axis, and the first holds the rest.
How well the cells are sorted matters only for speed. Only `pass_by` must be right, and this is why it is.

A square *drifts* if, at 4 cells or more from its edge, 4 generations move it by one velocity. Then so do any
later 4, wherever the square still fixes the cells. So each cell that ever lives is within 3 of one that lives
now, moved along the axis. A *lane* is a line along the axis, and a cell's neighbours are within 2 lanes of it.
Two drifting layers whose cells are more than 16 lanes apart therefore never share a neighbour.

Lanes are kept in bands of 8, with the bands on either side of each cell counted as taken. The set is a ring
of 1,024 bits, stored as a leaf. Bands that coincide on the ring only make layers run together needlessly.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from hashlife._engine.batches cimport Bench, add_to_window, make_nines
from hashlife._engine.kernel cimport hash_bitmap, kernel, life_rule
from hashlife._engine.lock cimport Frame
from hashlife._engine.platform cimport lowest_bit
from hashlife._engine.recursion cimport SORTING, enter, goes_on
from hashlife._engine.store cimport LEAF, hash_quad, intern_leaf, intern_node, node_at, rows_at
from hashlife._engine.threads cimport load, load64, publish, publish64

cdef enum:
    HIGHEST_LEVEL = 48  # `lanes_of` recurses
    STAYER_BITS = 16

cdef struct Velocity:  # in 4 generations
    int dx, dy

# Forwards and backwards along each axis: the glider's two, and the two of the c/2 ships.
cdef Velocity[2 * AXES] velocities
for direction, (dx, dy) in enumerate([(1, 1), (-1, -1), (1, -1), (-1, 1), (2, 0), (-2, 0), (0, 2), (0, -2)]):
    velocities[direction] = Velocity(dx, dy)

cdef uint64_t INNER_COLUMNS = ~0ULL >> 8 << 4

# Some nodes that were lately found not to drift, placed by hash. Any thread may write an entry. One that a
# collection has made wrong only keeps two layers together.
cdef Ref[1 << STAYER_BITS] stayers

cdef struct Parts:  # the squares that one call of `lanes_of` needs
    Ref key
    Ref nine[9]
    Ref lanes[9]


cdef inline int lane_of(int direction, int x, int y) noexcept nogil:
    cdef int axis = direction // 2
    return x - y if axis == 0 else x + y if axis == 1 else y if axis == 2 else x


cdef inline uint64_t moved_row(const uint64_t *window, int direction, int y) noexcept nogil:
    """Row y of the window once it has moved by the velocity, for y from 2 to 61."""
    return window[y - velocities[direction].dy] << 2 >> (2 - velocities[direction].dx)


cdef void forget_stayers() noexcept nogil:
    memset(stayers, 0, sizeof(stayers))


cdef inline Ref *stayer_for(Ref node, int direction) noexcept nogil:
    return &stayers[(node * 0x9e3779b9U >> (32 - STAYER_BITS)) ^ direction]


cdef inline bint is_known_to_stay(Ref node, int level, int direction) noexcept nogil:
    cdef bint stays = load(stayer_for(node, direction)) == node
    cdef Ref child
    for child in node_at(node).child[:4 if level > WINDOW_LEVEL else 0]:
        stays |= (child != 0) & (load(stayer_for(child, direction)) == child)
    return stays


cdef bint pass_by(Jumper *jumper, const Ref *layers, int level) noexcept nogil:
    """Whether two squares are sure not to affect each other. The caller's frame must hold them."""
    cdef Ref[2] lanes = [0, 0]
    cdef Frame frame
    cdef bint apart = False
    cdef int axis
    if layers[0] == 0 or not WINDOW_LEVEL < level <= HIGHEST_LEVEL:
        return False
    enter(jumper, &frame, lanes, 2)
    for axis in range(AXES):
        if jumper.question.axes >> axis & 1 and not apart:
            lanes[0] = lanes_of(jumper, layers[0], level, 2 * axis)
            lanes[1] = lanes_of(jumper, layers[1], level, 2 * axis + 1) if lanes[0] else 0
            apart = lanes[1] and are_disjoint(rows_at(lanes[0]), rows_at(lanes[1]))
    jumper.frame[0] = frame.caller
    return apart


cdef inline bint are_disjoint(const uint32_t *first, const uint32_t *second) noexcept nogil:
    cdef uint32_t shared = 0
    cdef int i
    for i in range(32):
        shared |= first[i] & second[i]
    return shared == 0


cdef Ref lanes_of(Jumper *jumper, Ref node, int level, int direction) noexcept nogil:
    """The lanes of a node that is not empty, or 0 unless it drifts in that direction."""
    if is_known_to_stay(node, level, direction):
        publish(stayer_for(node, direction), node)
        return 0
    if not goes_on(jumper):
        return 0
    # They are memoised in a node that is no true one and no pair, since its first child is LEAF alone.
    cdef Ref[4] quad = [LEAF, node, LEAF if direction & 2 else 0, LEAF if direction & 4 else 0]
    if direction & 1:
        quad[1], quad[3] = quad[3], node
    cdef Ref key = intern_node(jumper.bench.maker, quad, hash_quad(quad))
    cdef uint64_t memo = load64(&node_at(key).memo)
    cdef Ref lanes = <Ref>memo
    if memo >> 40 != jumper.question.tag >> 8 | 1:
        if level == WINDOW_LEVEL:
            lanes = lanes_of_window(jumper, node, direction)
        else:
            lanes = lanes_of_branch(jumper, node, level, direction, key)
    if jumper.bench.maker.failure:
        return 0
    if lanes == 0:
        publish(stayer_for(node, direction), node)
    if memo >> 32 != jumper.question.tag | 1 << 8:
        publish64(&node_at(key).memo, <uint64_t>(jumper.question.tag | 1 << 8) << 32 | lanes)
    return lanes


cdef Ref lanes_of_window(Jumper *jumper, Ref node, int direction) noexcept nogil:
    cdef uint64_t[64] now, later
    cdef uint64_t row, mismatch = 0
    cdef uint8_t *ring = <uint8_t *>jumper.bench.bitmaps
    cdef int y, side, band
    memset(now, 0, sizeof(now))
    add_to_window(node, now)
    kernel.evolve(jumper.question.rule, now, 4, later)
    for y in range(4, 60):
        mismatch |= later[y] ^ moved_row(now, direction, y)
    if mismatch & INNER_COLUMNS:
        return 0
    memset(ring, 0, 128)
    for y in range(64):
        row = now[y]
        while row:
            for side in range(-1, 2):
                band = ((lane_of(direction, lowest_bit(row), y) + 8192) // 8 + side) % 1024
                ring[band // 8] |= 1 << band % 8
            row &= row - 1
    return intern_leaf(jumper.bench.maker, jumper.bench.bitmaps, hash_bitmap(jumper.bench.bitmaps))


cdef Ref lanes_of_branch(Jumper *jumper, Ref node, int level, int direction, Ref key) noexcept nogil:
    """A node drifts if its nine overlapping squares do. Its own children go first, as they need no look-up."""
    cdef Parts parts
    cdef Frame frame
    cdef int i
    memset(&parts, 0, sizeof(Parts))
    parts.key = key
    for i in range(4):
        parts.nine[2 * (i & 1) + 6 * (i >> 1)] = node_at(node).child[i]
    enter(jumper, &frame, <Ref *>&parts, sizeof(Parts) // sizeof(Ref))
    cdef bint drifts = all_drift(jumper, &parts, level - 1, direction) and goes_on(jumper)
    if drifts:
        make_nines(&jumper.bench, &node, 1, parts.nine)
        drifts = all_drift(jumper, &parts, level - 1, direction)
    jumper.frame[0] = frame.caller
    if not drifts:
        return 0
    cdef uint8_t *ring = <uint8_t *>jumper.bench.bitmaps
    cdef const uint8_t *added
    cdef int turn, j, half = 1 << min(level - 7, 7)  # in bytes of the ring, each of which is 64 lanes
    memset(ring, 0, 256)
    for i in range(4):
        added = <const uint8_t *>rows_at(parts.lanes[2 * (i & 1) + 6 * (i >> 1)])
        turn = lane_of(direction, half * (i & 1), half * (i >> 1)) & 127
        for j in range(128):
            ring[turn + j] |= added[j]
    for j in range(128):
        ring[j] |= ring[128 + j]
    return intern_leaf(jumper.bench.maker, jumper.bench.bitmaps, hash_bitmap(jumper.bench.bitmaps))


cdef inline bint all_drift(Jumper *jumper, Parts *parts, int level, int direction) noexcept nogil:
    cdef int i
    for i in range(9):
        if parts.nine[i] and not parts.lanes[i]:
            parts.lanes[i] = lanes_of(jumper, parts.nine[i], level, direction)
            if not parts.lanes[i]:
                return False
    return True


cdef void add_ships(
    const uint64_t *other, const uint64_t *window, int direction, int top, int bottom, uint64_t *ships
) noexcept nogil:
    """Adds the window's cells, in those rows, round which it is the other window moved by the velocity."""
    cdef uint64_t[64] near_change
    cdef uint64_t row
    cdef int y
    for y in range(top - 2, bottom + 2):
        row = window[y] ^ moved_row(other, direction, y)
        row |= row << 1 | row >> 1
        near_change[y] = row | row << 1 | row >> 1
    for y in range(top, bottom):
        row = near_change[y - 2] | near_change[y - 1] | near_change[y] | near_change[y + 1] | near_change[y + 2]
        ships[y] |= window[y] & ~row


cdef void step_and_sort(Jumper *jumper, const Ref *layers, int count) noexcept nogil:
    """Steps pairs of windows together, by 16 generations or none, and puts each layer's results on the bench."""
    cdef Bench *bench = &jumper.bench
    cdef uint64_t[64] window, other, backward
    cdef bint stands = jumper.question.code == SORTING
    cdef int i, y, axis
    for i in range(count):
        memset(window, 0, sizeof(window))
        memset(backward, 0, sizeof(backward))
        add_to_window(layers[i], window)
        add_to_window(layers[count + i], window)
        kernel.evolve(jumper.question.rule, window, 4 if stands else 12, other)
        if not stands:  # Just outside the centre the cells are then not fixed, but are nearly always right.
            kernel.evolve(jumper.question.rule, other, 4, window)
        for axis in range(AXES):
            if jumper.question.axes >> axis & 1:
                add_ships(other, window, 2 * axis + (not stands), 16, 48, backward)
        for y in range(32):
            bench.bitmaps[32 * i + y] = (window[16 + y] & ~backward[16 + y]) >> 16
            bench.bitmaps[32 * (count + i) + y] = backward[16 + y] >> 16
    for i in range(2 * count):
        bench.hashes[i] = hash_bitmap(bench.bitmaps + 32 * i)
