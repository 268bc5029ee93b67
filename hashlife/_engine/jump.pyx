"""Hashlife: advances a tree by memoising, for each node, the future of its central half.

A node of level k fixes its centre for 2^(k-2) generations, its full step. Nine overlapping squares of level
k - 1 are advanced first. For a full step their results form four squares that are advanced again; for a
shorter one, the centres of those four are taken as they stand.

A step is named by a code: 1 to 16 for that many generations, and 16 + n for 2^(4+n). A result is tagged with
the code clipped to its node's full step, so small nodes' results outlive a change of step.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from hashlife._engine.collector cimport forget_results
from hashlife._engine.kernel cimport Circuit, hash_bitmap, kernel
from hashlife._engine.platform cimport prefetch
from hashlife._engine.store cimport (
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
    node_at,
    node_of,
    pick_quad,
    prefetch_leaf,
    rows_at,
    spread,
    store,
    widened,
    wrap,
)
from hashlife._engine.turn cimport Frame, Turn, may_go_on

from hashlife._errors import PatternError

cdef enum:
    RULE_NUMBERS = 1 << 11
    # Where a frame keeps its squares.
    NINE = 0
    NINE_RESULTS = 9
    FOUR = 18
    FOUR_RESULTS = 22
    SELF = 26

cdef uint64_t era = 1
cdef uint32_t next_rule_number = 0


cdef void number_rule(Circuit circuit) noexcept nogil:
    global era, next_rule_number
    if next_rule_number == RULE_NUMBERS:
        forget_results()
        era, next_rule_number = era + 1, 0
    circuit.number, circuit.era = next_rule_number, era
    next_rule_number += 1


cdef inline uint32_t tag_for(Circuit circuit, int code, int level) noexcept nogil:
    # Another thread can start a new era whenever this one looks around.
    if circuit.era != era:
        number_rule(circuit)
    return circuit.number << 21 | min(code, level + 10) << 8 | store.epoch


cdef inline void prefetch_match(uint32_t hashed) noexcept nogil:
    cdef uint64_t entry = store.index[home_of(hashed)]
    if entry >> 32 == hashed:
        if entry & LEAF:
            prefetch_leaf(<Ref>entry)
        else:
            prefetch(node_at(<Ref>entry))


cdef inline void join_batch(Ref (*quads)[4], int count, Ref *nodes) noexcept nogil:
    """Look-ups miss the processor's cache twice each, so they are made side by side."""
    cdef uint32_t[5] hashes
    cdef int i
    for i in range(count):
        hashes[i] = hash_quad(quads[i])
        prefetch(&store.index[home_of(hashes[i])])
    for i in range(count):
        prefetch_match(hashes[i])
    for i in range(count):
        nodes[i] = intern_node(quads[i], hashes[i])


cdef inline bint recall(Ref ref, uint32_t tag, Ref *result) noexcept nogil:
    cdef Node *node = node_at(ref)
    if ref and (node.tag ^ tag) >> 8:
        return False
    node.tag = tag
    result[0] = node.result
    return True


cdef inline void step_smallest(
    Circuit circuit, int code, const Ref *nodes, int count, Ref *results
) noexcept nogil:
    """Advances nodes of four leaves, by the kernel."""
    cdef uint32_t tag = tag_for(circuit, code, LEAF_LEVEL + 1)
    cdef uint32_t[9][32] bitmaps
    cdef uint32_t[9] hashes
    cdef int[9] missing
    cdef const uint32_t *quad[4]
    cdef int i, j, missing_count = 0
    cdef Node *node
    for i in range(count):
        if not recall(nodes[i], tag, &results[i]):
            missing[missing_count] = i
            missing_count += 1
            for j in range(4):
                prefetch_leaf(node_at(nodes[i]).child[j])
    for i in range(missing_count):
        node = node_at(nodes[missing[i]])
        for j in range(4):
            quad[j] = rows_at(node.child[j])
        hashes[i] = kernel.step_quad(&circuit.rule, quad, min(code, 16), bitmaps[i])
        prefetch(&store.index[home_of(hashes[i])])
        if i:
            prefetch_match(hashes[i - 1])
    for i in range(missing_count):
        results[missing[i]] = intern_leaf(bitmaps[i], hashes[i])
        if not store.failure:
            node = node_at(nodes[missing[i]])
            node.result, node.tag = results[missing[i]], tag


cdef inline void step_batch(
    Turn turn, Circuit circuit, int code, int level, const Ref *nodes, int count, Ref *results, float share
) noexcept nogil:
    if level == LEAF_LEVEL + 1:
        step_smallest(circuit, code, nodes, count, results)
        return
    cdef int i, j, missing_count = 0
    cdef int[9] missing
    cdef uint32_t tag = tag_for(circuit, code, level)
    for i in range(count):
        if not recall(nodes[i], tag, &results[i]):
            missing[missing_count] = i
            missing_count += 1
            for j in range(4):
                prefetch(node_at(node_at(nodes[i]).child[j]))
    turn.frame.share = share / max(missing_count, 1)
    for j in range(missing_count):
        i = missing[j]
        if j == 0 or not recall(nodes[i], tag_for(circuit, code, level), &results[i]):
            results[i] = step(turn, circuit, code, level, nodes[i])
        turn.frame.begun += turn.frame.share


cdef Ref centre_of(const Ref *quad, int level) noexcept nogil:
    """The square of `level` in the middle of four of them."""
    cdef Ref[4] inner
    cdef uint32_t[32] rows
    cdef int i
    if level > LEAF_LEVEL:
        for i in range(4):
            inner[i] = node_at(quad[i]).child[3 - i]
        return node_of(inner)
    cdef const uint32_t *nw = rows_at(quad[0])
    cdef const uint32_t *ne = rows_at(quad[1])
    cdef const uint32_t *sw = rows_at(quad[2])
    cdef const uint32_t *se = rows_at(quad[3])
    for i in range(16):
        rows[i] = nw[i + 16] >> 16 | ne[i + 16] << 16
        rows[i + 16] = sw[i] >> 16 | se[i] << 16
    return intern_leaf(rows, hash_bitmap(rows))


cdef Ref step(Turn turn, Circuit circuit, int code, int level, Ref ref) noexcept nogil:
    """Works out and memoises the result of a node of level 7 or more."""
    cdef Frame frame
    cdef Ref[16] grid
    cdef Ref[5][4] quads
    cdef Ref[5] between
    cdef Ref *refs = frame.refs
    cdef Node *node = node_at(ref)
    cdef Ref result = 0
    cdef bint full = code >= level + 10
    cdef float share = turn.frame.share / 2 if full else turn.frame.share
    cdef int i
    memset(refs, 0, sizeof(frame.refs))
    refs[SELF] = ref
    frame.caller, frame.begun = turn.frame, turn.frame.begun
    turn.frame = &frame
    store.countdown -= 1  # work that finds all its squares already made must look around too

    if may_go_on(turn):
        spread(node.child, grid)
        pick_quad(grid, 4, 1, 0, quads[0])
        pick_quad(grid, 4, 0, 1, quads[1])
        pick_quad(grid, 4, 1, 1, quads[2])
        pick_quad(grid, 4, 2, 1, quads[3])
        pick_quad(grid, 4, 1, 2, quads[4])
        join_batch(quads, 5, between)
        refs[0], refs[1], refs[2] = node.child[0], between[0], node.child[1]
        refs[3], refs[4], refs[5] = between[1], between[2], between[3]
        refs[6], refs[7], refs[8] = node.child[2], between[4], node.child[3]
        step_batch(turn, circuit, code, level - 1, refs + NINE, 9, refs + NINE_RESULTS, share)

    if may_go_on(turn):
        for i in range(4):
            pick_quad(refs + NINE_RESULTS, 3, i & 1, i >> 1, quads[i])
        if full:
            join_batch(quads, 4, refs + FOUR)
            step_batch(turn, circuit, code, level - 1, refs + FOUR, 4, refs + FOUR_RESULTS, share)
        else:
            for i in range(4):
                refs[FOUR_RESULTS + i] = centre_of(quads[i], level - 2)

    if not store.failure:
        result = node_of(refs + FOUR_RESULTS)
    if not store.failure:
        node.tag = tag_for(circuit, code, level)
        node.result = result
    turn.frame = frame.caller
    return result


cdef Tree leap(Turn turn, Tree tree, Circuit circuit, int code):
    # Room for growth at the speed of light, in the central half that the result is.
    cdef int level = max(tree.level, code - 11) + 2
    cdef Ref *refs = turn.frame.refs
    with nogil:
        if may_go_on(turn):
            refs[0] = widened(tree, level)
        if not store.failure:
            step_batch(turn, circuit, code, level, refs, 1, refs + 1, turn.frame.share)
    turn.check()
    tree = wrap(refs[1], level - 1)
    refs[0] = refs[1] = 0
    return tree


def advance(Tree tree not None, Circuit circuit not None, generations, cancel=None, progress=None):
    """The largest power of two goes first, while the pattern is still aligned with the memoised past."""
    cdef Frame frame
    cdef Turn turn
    if generations.bit_length() > MAX_LEVEL - 2:
        raise PatternError(f"the jump is too long: the limit is 2^{MAX_LEVEL - 2} generations")
    memset(&frame, 0, sizeof(frame))
    left = generations
    with Turn(cancel, progress) as turn:
        turn.frame = &frame
        while left and tree.root:
            power = left.bit_length() - 1
            span, code = (1 << power, power + 12) if left >= 16 else (left, left)
            frame.begun, frame.share = (generations - left) / generations, span / generations
            tree = leap(turn, tree, circuit, code)
            left -= span
    return tree
