"""Hashlife: advances a tree by memoising, for each node, the future of its central half.

A node of level k fixes its centre for 2^(k-2) generations, its full step. Nine overlapping squares of level
k - 1 are advanced first. For a full step their results form four squares that are advanced again; for a
shorter one, the centres of those four are taken as they stand.

A step is named by a code: 1 to 16 for that many generations, and 16 + n for 2^(4+n). A result is tagged with
the code clipped to its node's full step, so small nodes' results outlive a change of step.

A look-up misses the processor's cache twice, once in the index and once at the square. So the recursion
takes a batch of nodes at a time, and each pass over a batch prefetches for the next. A tree can be thousands
of levels deep, which a thread's stack would not hold, so the recursion keeps its state in an array of Levels.

A bounded plane is the plane with a wall round it: a second tree, of cells that are never born. A square that
holds no wall is advanced as usual. One that does is advanced together with its part of the wall.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from hashlife._engine.collector cimport forget_results
from hashlife._engine.kernel cimport Circuit, hash_bitmap, kernel, life_extras
from hashlife._engine.platform cimport prefetch
from hashlife._engine.store cimport (
    INTERRUPTED,
    LEAF,
    LEAF_LEVEL,
    MAX_LEVEL,
    Node,
    Ref,
    Tree,
    hash_quad,
    home_of,
    intern_leaf,
    intern_node,
    join,
    leaf_of,
    node_at,
    node_of,
    pick_quad,
    prefetch_leaf,
    rows_at,
    same_quad,
    spread,
    stamp_of,
    store,
    widened,
    wrap,
)
from hashlife._engine.lock cimport Frame, Lock, may_go_on

from hashlife._errors import PatternError

cdef enum:
    RULE_NUMBERS = 1 << 11
    BATCH = 64
    QUEUED = 1  # a tag that no result has, as no step's code is 0
    WALLED = 5000  # added to the code of a step within a wall; more than any other code
    WORK_A_WALLED_RESULT = 4  # it has two trees to take apart, and no batch to hide its cache misses

cdef enum Stage:  # what a level is waiting for
    NEXT_BATCH
    NINE_RESULTS
    FOUR_RESULTS

cdef struct Level:  # the recursion's state at one level
    Frame frame
    Stage stage
    const Ref *nodes  # the question that the level above has asked
    Ref *results
    float share, batch_share  # of the whole jump, for progress
    int unknown_count, taken, size, waiting  # `taken` of the unknown are in this batch or an earlier one
    Ref refs[27 * BATCH]  # for each node: itself, 9 squares and their results, 4 squares and theirs
    Ref answers[BATCH]
    int unknown[9 * BATCH]  # the places whose results were not memoised
    int askers[9 * BATCH]  # each place that waits for an answer, times BATCH, plus which answer

cdef struct Walled:  # the squares that one result within a wall needs
    Ref pair
    Ref nines[9]
    Ref nine_walls[9]
    Ref nine_results[9]
    Ref fours[4]
    Ref four_walls[4]
    Ref quarters[4]

cdef struct Scratch:  # what one pass over a batch needs; never kept across a call of the recursion
    Ref quads[20 * BATCH]
    Ref between[5 * BATCH]
    uint32_t hashes[5 * BATCH]
    int missed[5 * BATCH]
    uint32_t bitmaps[32 * BATCH]
    uint64_t window[64]  # these two would otherwise be inlined into every frame of the walled recursion
    uint64_t habitable[64]

cdef Scratch scratch  # the Lock guards it
cdef uint64_t era = 1
cdef uint32_t next_rule_number = 0


cdef void number_rule(Circuit circuit) noexcept nogil:
    global era, next_rule_number
    if next_rule_number == RULE_NUMBERS:
        forget_results()
        era, next_rule_number = era + 1, 0
    circuit.number, circuit.era = next_rule_number, era
    next_rule_number += 1


cdef inline int code_for(int power) noexcept nogil:
    """The code of a step of 2^power generations, for steps of 16 and up."""
    return 16 + (power - 4)


cdef inline int full_step_code(int level) noexcept nogil:
    return code_for(level - 2)


cdef inline uint32_t tag_for(Circuit circuit, int code, int level) noexcept nogil:
    # Another thread can start a new era whenever this one polls.
    if circuit.era != era:
        number_rule(circuit)
    return circuit.number << 21 | min(code, full_step_code(level)) << 8 | store.epoch


cdef inline uint32_t likely_slot(uint32_t hashed, uint32_t kind) noexcept nogil:
    """The square that the index most likely holds for a hash, or else the empty one. It has no branches."""
    cdef uint32_t stamp = stamp_of(hashed, kind)
    cdef const uint32_t *entry = store.index + min(home_of(hashed), (1U << store.index_bits) - 4)
    cdef uint32_t slot = min(entry[0] ^ stamp, entry[1] ^ stamp, entry[2] ^ stamp, entry[3] ^ stamp)
    return slot & -<uint32_t>(slot >> store.slot_bits == 0)


cdef void join_all(const Ref *quads, int count, Ref *nodes) noexcept nogil:
    cdef uint32_t *hashes = scratch.hashes
    cdef int *missed = scratch.missed
    cdef Node *node
    cdef int i, misses = 0
    for i in range(count):
        hashes[i] = hash_quad(quads + 4 * i)
        prefetch(&store.index[home_of(hashes[i])])
    for i in range(count):
        nodes[i] = likely_slot(hashes[i], 0)
        node = node_at(nodes[i])
        prefetch(node)
        prefetch(&node.tag)
    for i in range(count):
        missed[misses] = i
        misses += not same_quad(node_at(nodes[i]).child, quads + 4 * i)
    for i in missed[:misses]:
        nodes[i] = intern_node(quads + 4 * i, hashes[i])


cdef void store_leaves(const uint32_t *bitmaps, const uint32_t *hashes, int count, Ref *leaves) noexcept nogil:
    cdef int i
    for i in range(count):
        prefetch_leaf(likely_slot(hashes[i], LEAF))
    for i in range(count):
        leaves[i] = intern_leaf(bitmaps + 32 * i, hashes[i])


cdef void run_kernel(Circuit circuit, int generations, const Ref *nodes, int count, Ref *results) noexcept nogil:
    cdef uint32_t *bitmaps = scratch.bitmaps
    cdef uint32_t *hashes = scratch.hashes
    cdef const uint32_t *quad[4]
    cdef int i, j
    for i in range(count):
        for j in range(4):
            quad[j] = rows_at(node_at(nodes[i]).child[j])
            if i + 1 < count:
                prefetch_leaf(node_at(nodes[i + 1]).child[j])
        hashes[i] = kernel.step_quad(&circuit.rule, quad, generations, bitmaps + 32 * i)
        prefetch(&store.index[home_of(hashes[i])])
    store_leaves(bitmaps, hashes, count, results)


cdef void make_nines(const Ref *nodes, int count, Ref *nines) noexcept nogil:
    cdef Ref *quads = scratch.quads
    cdef Ref *between = scratch.between
    cdef Ref[16] grid
    cdef int i, j
    for i in range(count):
        spread(node_at(nodes[i]).child, grid)
        pick_quad(grid, 4, 1, 0, quads + 20 * i)
        for j in range(3):
            pick_quad(grid, 4, j, 1, quads + 20 * i + 4 + 4 * j)
        pick_quad(grid, 4, 1, 2, quads + 20 * i + 16)
    join_all(quads, 5 * count, between)
    cdef const Ref *child
    cdef const Ref *made
    cdef Ref *nine
    for i in range(count):
        child, made, nine = node_at(nodes[i]).child, between + 5 * i, nines + 9 * i
        nine[0], nine[1], nine[2] = child[0], made[0], child[1]
        nine[3], nine[4], nine[5] = made[1], made[2], made[3]
        nine[6], nine[7], nine[8] = child[2], made[4], child[3]


cdef void make_fours(const Ref *nines, int count, Ref *fours) noexcept nogil:
    cdef Ref *quads = scratch.quads
    cdef int i, j
    for i in range(count):
        for j in range(4):
            pick_quad(nines + 9 * i, 3, j & 1, j >> 1, quads + 16 * i + 4 * j)
    join_all(quads, 4 * count, fours)


cdef void make_centres(const Ref *nines, int count, int level, Ref *centres) noexcept nogil:
    """The four squares of `level` that straddle the inner corners of each nine."""
    cdef Ref *quads = scratch.quads
    cdef uint32_t *bitmaps = scratch.bitmaps
    cdef uint32_t[4] hashes
    cdef Ref[4] quad
    cdef int i, j, k
    for i in range(count):
        for j in range(4):
            pick_quad(nines + 9 * i, 3, j & 1, j >> 1, quad)
            if level == LEAF_LEVEL:
                hashes[j] = centre_bitmap(quad, bitmaps + 32 * j)
            else:
                for k in range(4):
                    quads[16 * i + 4 * j + k] = node_at(quad[k]).child[3 - k]
        if level == LEAF_LEVEL:
            store_leaves(bitmaps, hashes, 4, centres + 4 * i)
    if level > LEAF_LEVEL:
        join_all(quads, 4 * count, centres)


cdef inline uint32_t centre_bitmap(const Ref *quad, uint32_t *rows) noexcept nogil:
    cdef const uint32_t *nw = rows_at(quad[0])
    cdef const uint32_t *ne = rows_at(quad[1])
    cdef const uint32_t *sw = rows_at(quad[2])
    cdef const uint32_t *se = rows_at(quad[3])
    cdef int y
    for y in range(16):
        rows[y] = nw[y + 16] >> 16 | ne[y + 16] << 16
        rows[y + 16] = sw[y] >> 16 | se[y] << 16
    return hash_bitmap(rows)


cdef Ref centre_of(Ref node, int level) noexcept nogil:
    cdef const Ref *quad = node_at(node).child
    cdef uint32_t[32] rows
    if level == LEAF_LEVEL + 1:
        return intern_leaf(rows, centre_bitmap(quad, rows))
    return join(
        node_at(quad[0]).child[3], node_at(quad[1]).child[2], node_at(quad[2]).child[1], node_at(quad[3]).child[0]
    )


cdef Ref run_walled_kernel(Circuit circuit, int generations, Ref node, Ref wall) noexcept nogil:
    """It takes 1 generation, or an even number."""
    cdef uint64_t *window = scratch.window
    cdef uint64_t *habitable = scratch.habitable
    cdef uint32_t *rows = scratch.bitmaps
    cdef uint32_t *unused = scratch.bitmaps + 32
    cdef life_extras extras = life_extras(habitable, NULL, NULL, NULL, unused, unused)
    cdef int y
    for y in range(64):
        window[y], habitable[y] = row_of(node_at(node).child, y), ~row_of(node_at(wall).child, y)
    kernel.step_window(&circuit.rule, window, generations, &extras, rows)
    return leaf_of(rows)


cdef inline uint64_t row_of(const Ref *leaves, int y) noexcept nogil:
    return rows_at(leaves[2 * (y >> 5)])[y & 31] | <uint64_t>rows_at(leaves[2 * (y >> 5) + 1])[y & 31] << 32


class OutOfWork(Exception):
    """A jump has used up its Allowance."""


@cython.final
cdef class Allowance:
    """How many more results may be computed. Those that are already memoised cost nothing."""

    cdef public int64_t left

    def __init__(self, left=INT64_MAX):
        self.left = min(left, INT64_MAX)


@cython.final
cdef class Jump:
    """Advances a tree by one step after another."""

    cdef Lock lock
    cdef Circuit circuit
    cdef Allowance allowance
    cdef int code  # of the step under way
    cdef Level *levels
    cdef int level_count

    def __dealloc__(self):
        free(self.levels)

    cdef void results_of(self, int top, const Ref *nodes, int count, Ref *results, float share) noexcept nogil:
        """The caller's frame must hold the nodes, and the results, which start as zeros."""
        cdef int level = top
        self.ask(level, nodes, count, results, share)
        while level <= top:
            if self.levels[level].stage == NEXT_BATCH and not self.begin_batch(level):
                level += 1
            elif may_go_on(self.lock) and self.asks_below(level):
                level -= 1
            else:
                self.end_batch(level)

    cdef inline void ask(self, int level, const Ref *nodes, int count, Ref *results, float share) noexcept nogil:
        """Fills in the results that are memoised, and lists the others for the level's batches."""
        cdef Level *here = &self.levels[level]
        cdef int i, unknown = 0
        cdef uint32_t tag = tag_for(self.circuit, self.code, level)
        cdef bint known
        cdef Node *node
        node_at(0).tag = tag
        for i in range(count):  # without branches, which could not be predicted
            node = node_at(nodes[i])
            known = (node.tag ^ tag) >> 8 == 0
            node.tag = tag if known else node.tag
            results[i], here.unknown[unknown] = node.result, i
            unknown += not known
        here.nodes, here.results, here.share = nodes, results, share
        here.stage, here.unknown_count, here.taken = NEXT_BATCH, unknown, 0

    cdef inline bint begin_batch(self, int level) noexcept nogil:
        """Puts distinct nodes whose results are unknown at the start of `refs`. False if there are none."""
        cdef Level *here = &self.levels[level]
        if here.taken == here.unknown_count or store.failure:
            return False
        cdef uint32_t tag = tag_for(self.circuit, self.code, level)
        cdef int i, size = 0, waiting = 0, taken = here.taken, unknown = here.unknown_count
        cdef const Ref *nodes = here.nodes
        cdef Node *node
        while taken < unknown and size < BATCH:
            i = here.unknown[taken]
            node = node_at(nodes[i])
            taken += 1
            if (node.tag ^ tag) >> 8 == 0:  # an earlier batch had it
                here.results[i] = node.result
                continue
            if node.tag != QUEUED:
                node.tag, node.result, here.refs[size] = QUEUED, size, nodes[i]
                size += 1
            here.askers[waiting] = i * BATCH + node.result
            waiting += 1
        for i in range(size):
            node = node_at(here.refs[i])
            node.tag = node.result = 0
            prefetch_children(node, level)
        here.batch_share = here.share * (taken - here.taken) / unknown
        here.taken, here.size, here.waiting = taken, size, waiting
        if size:
            self.enter(&here.frame, here.refs, size)
            self.spend(size)
        return size

    cdef inline bint asks_below(self, int level) noexcept nogil:
        """Takes the batch a stage further. True if it now waits for the level below, and false if it is done."""
        cdef Level *here = &self.levels[level]
        cdef int count = here.size
        cdef Ref *nines = here.refs + count
        cdef Ref *nine_results = nines + 9 * count
        cdef Ref *quarters = nine_results + 9 * count
        cdef Ref *fours = quarters + 4 * count
        cdef bint full = self.code >= full_step_code(level)
        if level == LEAF_LEVEL + 1:
            run_kernel(self.circuit, min(self.code, 16), here.refs, count, here.answers)
            return False
        if here.stage == NEXT_BATCH:
            make_nines(here.refs, count, nines)
            memset(nine_results, 0, 17 * count * sizeof(Ref))
            here.frame.held, here.stage = 27 * count, NINE_RESULTS
            self.ask(level - 1, nines, 9 * count, nine_results, here.batch_share / 2 if full else here.batch_share)
            return True
        if here.stage == NINE_RESULTS and full:
            make_fours(nine_results, count, fours)
            here.stage = FOUR_RESULTS
            self.ask(level - 1, fours, 4 * count, quarters, here.batch_share / 2)
            return True
        if not full:
            make_centres(nine_results, count, level - 2, quarters)
        if may_go_on(self.lock):
            join_all(quarters, count, here.answers)
        return False

    cdef inline void end_batch(self, int level) noexcept nogil:
        """Memoises the batch's answers, and hands them to the level above."""
        cdef Level *here = &self.levels[level]
        cdef uint32_t tag = tag_for(self.circuit, self.code, level)
        cdef Ref *results = here.results
        cdef Node *node
        cdef int i
        if not store.failure:
            for i in range(here.size):
                node = node_at(here.refs[i])
                node.result, node.tag = here.answers[i], tag
            for i in range(here.waiting):
                results[here.askers[i] // BATCH] = here.answers[here.askers[i] % BATCH]
        here.stage, self.lock.frame = NEXT_BATCH, here.frame.caller
        self.lock.frame.begun += here.batch_share

    cdef void walled_results(
        self, int level, const Ref *nodes, const Ref *walls, int count, Ref *results
    ) noexcept nogil:
        """As `results_of`. It recurses, since a grid has few levels."""
        cdef int i
        for i in range(count):
            if not nodes[i] or not may_go_on(self.lock):
                continue
            if walls[i]:
                results[i] = self.walled_result(level, nodes[i], walls[i])
            else:
                self.results_of(level, nodes + i, 1, results + i, 0)

    cdef Ref walled_result(self, int level, Ref node, Ref wall) noexcept nogil:
        """The result is memoised in a node that has the two for children."""
        cdef Walled squares
        cdef Frame frame
        memset(&squares, 0, sizeof(Walled))
        squares.pair = join(node, wall, 0, 0)
        cdef Node *memo = node_at(squares.pair)
        cdef Ref result = memo.result
        if (memo.tag ^ self.walled_tag(level)) >> 8:
            self.enter(&frame, <Ref *>&squares, sizeof(Walled) // sizeof(Ref))
            self.spend(WORK_A_WALLED_RESULT)
            if level == LEAF_LEVEL + 1:
                result = run_walled_kernel(self.circuit, min(self.code, 16), node, wall)
            else:
                result = self.walled_branch(level, node, wall, &squares)
            self.lock.frame = frame.caller
        if not store.failure:
            memo.result, memo.tag = result, self.walled_tag(level)
        return result

    cdef Ref walled_branch(self, int level, Ref node, Ref wall, Walled *squares) noexcept nogil:
        cdef int i
        make_nines(&node, 1, squares.nines)
        make_nines(&wall, 1, squares.nine_walls)
        self.walled_results(level - 1, squares.nines, squares.nine_walls, 9, squares.nine_results)
        if not may_go_on(self.lock):
            return 0
        if self.code >= full_step_code(level):
            for i in range(9):
                squares.nine_walls[i] = centre_of(squares.nine_walls[i], level - 1)
            make_fours(squares.nine_results, 1, squares.fours)
            make_fours(squares.nine_walls, 1, squares.four_walls)
            self.walled_results(level - 1, squares.fours, squares.four_walls, 4, squares.quarters)
        else:
            make_centres(squares.nine_results, 1, level - 2, squares.quarters)
        return node_of(squares.quarters) if may_go_on(self.lock) else 0

    cdef inline uint32_t walled_tag(self, int level) noexcept nogil:
        return tag_for(self.circuit, self.code, level) + (WALLED << 8)

    cdef inline void enter(self, Frame *frame, Ref *refs, int count) noexcept nogil:
        frame[0] = Frame(self.lock.frame, refs, count, self.lock.frame.begun)
        self.lock.frame = frame

    cdef inline void spend(self, int results) noexcept nogil:
        store.countdown -= results  # work that finds all its squares already made must poll too
        self.allowance.left -= results
        if self.allowance.left < 0 and not store.failure:
            store.failure = INTERRUPTED

    cdef int reserve_levels(self, int count) except -1:
        """Steps share the array: at 12 KB a level, a new one for each would cost more than the step."""
        if count > self.level_count:
            free(self.levels)
            self.level_count = count + 8  # the tree may grow a little
            self.levels = <Level *>malloc(self.level_count * sizeof(Level))
            if self.levels == NULL:
                raise MemoryError("the system refused more memory")
        return 0

    cdef Tree step(self, Tree tree, Tree wall, int code, float share):
        # Room for growth at the speed of light, in the central half that the result is.
        cdef int level = max(tree.level, wall.level, code - code_for(0) + 1) + 2
        cdef Ref *refs = self.lock.frame.refs
        self.code = code
        self.reserve_levels(level + 1)
        with nogil:
            if may_go_on(self.lock):
                refs[0] = widened(tree, level)
                if wall.root:
                    refs[2] = widened(wall, level)
                    self.walled_results(level, refs, refs + 2, 1, refs + 1)
                else:
                    self.results_of(level, refs, 1, refs + 1, share)
        if self.allowance.left < 0 and self.lock.error is None:
            raise OutOfWork
        self.lock.check()
        tree = wrap(refs[1], level - 1)
        refs[0] = refs[1] = refs[2] = 0
        return tree


cdef inline void prefetch_children(Node *node, int level) noexcept nogil:
    cdef int i
    for i in range(4 if level > LEAF_LEVEL + 1 else 0):
        prefetch(node_at(node.child[i]))
        prefetch(&node_at(node.child[i]).tag)


def advance(
    Tree tree not None,
    Circuit circuit not None,
    generations,
    cancel=None,
    progress=None,
    Allowance allowance=None,
    Tree wall not None=Tree(),
):
    """The largest power of two goes first, while the pattern is still aligned with the memoised past."""
    cdef Ref[3] refs = [0, 0, 0]  # a step's tree, its result and the wall
    cdef Frame frame = Frame(NULL, &refs[0], 3, 0)
    cdef Jump jump = Jump.__new__(Jump)
    if generations.bit_length() > MAX_LEVEL - 2:
        raise PatternError(f"the jump is too long: the limit is 2^{MAX_LEVEL - 2} generations")
    jump.lock, jump.circuit, jump.allowance = Lock(cancel, progress), circuit, allowance or Allowance()
    left = generations
    with jump.lock:
        jump.lock.frame = &frame
        while left and tree.root:
            power = left.bit_length() - 1
            span, code = (1 << power, code_for(power)) if left >= 16 else (left, left)
            if wall.root and 1 < span < 16:
                span = code = span & ~1
            # In chaos a step costs as its length, and in regular growth each costs about the same.
            frame.begun = 1 - (left / generations + left.bit_count() / generations.bit_count()) / 2
            share = (span / generations + span.bit_count() / generations.bit_count()) / 2
            tree = jump.step(tree, wall, code, share)
            left -= span
    return tree
