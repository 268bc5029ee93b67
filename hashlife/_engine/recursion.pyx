"""Hashlife: advances a tree by memoising, for each node, the future of its central half.

A node of level k fixes its centre for 2^(k-2) generations, its full step. Nine overlapping squares of level
k - 1 are advanced first. For a full step their results form four squares that are advanced again; for a
shorter one, the centres of those four are taken as they stand.

A step is named by a code: 1 to 16 for that many generations, and 16 + n for 2^(4+n). A result is tagged with
the code clipped to its node's full step, so small nodes' results outlive a change of step.

The recursion takes a batch of nodes at a time (batches.pxd), which may have two layers (layers.pxd). A tree can be
thousands of levels deep, which a thread's stack would not hold, so it keeps its state in an array of Levels.

Threads. Every thread runs this same recursion, and marks the memos of the nodes that it takes. On a first pass
over a list it puts off those that another has marked. On a second it takes any that are still unfinished, and
finds unmarked work lower down. So no thread waits, and a mark that is lost or stale costs only time.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from hashlife._engine cimport sketch, streams
from hashlife._engine.layers cimport CENTRES, FOURS, NINES, WHOLES, WINDOWS, is_layered, make, make_pairs, take_apart
from hashlife._engine.platform cimport prefetch
from hashlife._engine.store cimport EPOCH, INTERRUPTED, LEAF, LEAF_LEVEL, Node, node_at, node_in, store
from hashlife._engine.threads cimport load64, publish64

cdef enum:
    MARK = 0x80  # with a node's place in its batch, a tag that no result has, as no step's code is 0
    # Smaller batches leave more for other threads. Neither may exceed LAYERED_BATCH.
    SHARED_BATCH = 32  # from SHARED_LEVEL up
    SHARED_LEVEL = 10
    SECOND_PASS_BATCH = 8  # of nodes that another thread has in hand, and may finish meanwhile


cdef inline int full_step_code(int level) noexcept nogil:
    return code_for(level - 2)


cdef inline uint64_t tag_for(Jumper *jumper, Method method, int level) noexcept nogil:
    """A memo but for its result."""
    cdef uint32_t code = min(jumper.question.code, full_step_code(level))
    return <uint64_t>(jumper.question.tag | method << 21 | code << 8) << 32


cdef inline uint64_t telling_bits(Method method) noexcept nogil:
    """The bits in which a memo must be like the tag, if it is to answer the question."""
    return ~0ULL << 40 & ~(<uint64_t>(PLAIN if method == SORTED else SORTED) << 53)


cdef inline bint is_mark(uint64_t memo) noexcept nogil:
    return memo >> 39 == 1


cdef void results_of(
    Jumper *jumper, Method method, int top, const Ref *nodes, int count, Ref *results, float share
) noexcept nogil:
    """The caller's frame must hold the nodes, and the results, which start as zeros."""
    cdef Level *levels = jumper.levels if method == jumper.question.method else jumper.levels_apart
    cdef int level = top
    ask(jumper, method, levels + level, level, nodes, count, results, share)
    while level <= top:
        if levels[level].stage == NEXT_BATCH and not begin_batch(jumper, method, levels + level, level):
            level += 1
            continue
        jumper.level = level
        if goes_on(jumper) and asks_below(jumper, method, levels + level, level):
            level -= 1
        else:
            end_batch(jumper, method, levels + level, level)


cdef inline void ask(
    Jumper *jumper, Method method, Level *here, int level, const Ref *nodes, int count, Ref *results, float share
) noexcept nogil:
    """Fills in the results that are memoised, and lists the others for the level's batches."""
    cdef uint64_t memo, differences, tag = tag_for(jumper, method, level), telling = telling_bits(method)
    cdef char **chunks = store.nodes.chunks
    cdef Py_ssize_t i, unknown = 0
    cdef Node *node
    cdef Ref ref
    for i in range(count):
        ref = nodes[i]
        node = node_in(chunks, ref)
        memo = load64(&node.memo)
        differences = (memo ^ tag) & (telling | EPOCH)
        results[i], here.unknown[unknown] = <Ref>memo, i
        unknown += (ref != 0) & (differences > EPOCH)  # without a branch, which could not be predicted
        if differences - 1 < EPOCH:  # known, but last used in an earlier epoch
            publish64(&node.memo, memo ^ differences)
    if jumper.backwards:
        for i in range(unknown // 2):
            here.unknown[i], here.unknown[unknown - 1 - i] = here.unknown[unknown - 1 - i], here.unknown[i]
    here.nodes, here.results, here.share = nodes, results, share / max(unknown, 1)
    here.stage, here.unknown_count, here.taken, here.put_off = NEXT_BATCH, unknown, 0, 0


cdef inline bint begin_batch(Jumper *jumper, Method method, Level *here, int level) noexcept nogil:
    """Puts distinct nodes whose results are unknown at the start of `refs`. False if there are none."""
    cdef int i, work
    if (here.taken == here.unknown_count and here.put_off <= 0) or jumper.bench.maker.failure:
        return False
    take_nodes(jumper, method, here, level)
    if here.size == 0 and here.put_off > 0:
        here.unknown_count, here.taken, here.put_off = here.put_off, 0, -1
        take_nodes(jumper, method, here, level)
    if here.size == 0:
        return False
    for i in range(here.size if level > LEAF_LEVEL + 1 else 0):
        prefetch_children(node_at(here.refs[i]))
    enter(jumper, &here.frame, here.refs, here.size)
    work = here.size * work_a_result(jumper, method)
    jumper.bench.maker.countdown -= work  # work that finds all its squares already made must poll too
    jumper.begun += work
    if jumper.begun > jumper.most:
        jumper.bench.maker.failure = INTERRUPTED
    return True


cdef inline int work_a_result(Jumper *jumper, Method method) noexcept nogil:
    return 2 if is_layered(jumper, method) else 1


cdef inline void take_nodes(Jumper *jumper, Method method, Level *here, int level) noexcept nogil:
    cdef bint shares = jumper.bench.maker.shares
    cdef int most = LAYERED_BATCH if is_layered(jumper, method) else BATCH
    cdef int i, place, size = 0, waiting = 0, taken = here.taken, put_off = here.put_off
    cdef uint64_t memo, tag = tag_for(jumper, method, level), telling = telling_bits(method)
    cdef const Ref *nodes = here.nodes
    cdef Node *node
    if put_off < 0:
        most = SECOND_PASS_BATCH
    elif shares and level >= SHARED_LEVEL:
        most = SHARED_BATCH
    while taken < here.unknown_count and size < most:
        i = here.unknown[taken]
        node = node_at(nodes[i])
        memo = load64(&node.memo)
        taken += 1
        if (memo ^ tag) & telling == 0:  # an earlier batch or another thread had it
            here.results[i] = <Ref>memo
            continue
        place = memo >> 32 & (BATCH - 1)
        if not is_mark(memo) or place >= size or here.refs[place] != nodes[i]:
            if shares and put_off >= 0 and is_mark(memo):
                here.unknown[put_off] = i
                put_off += 1
                continue
            publish64(&node.memo, <uint64_t>(MARK | size) << 32)
            place, here.refs[size] = size, nodes[i]
            size += 1
        here.askers[waiting] = i * BATCH + place
        waiting += 1
    here.batch_share = here.share * (taken - here.taken - (put_off - here.put_off))
    here.taken, here.put_off, here.size, here.waiting = taken, put_off, size, waiting


cdef inline void prefetch_children(Node *node) noexcept nogil:
    cdef char **chunks = store.nodes.chunks
    cdef Node *child
    cdef int i
    for i in range(4):
        child = node_in(chunks, node.child[i] & ~LEAF)
        prefetch(child)
        prefetch(&child.memo)


cdef inline bint asks_below(Jumper *jumper, Method method, Level *here, int level) noexcept nogil:
    """Takes the batch a stage further. True if it now waits for the level below, and false if it is done."""
    cdef Ref *answers = here.refs + here.size
    if here.stage == NEXT_BATCH:
        here.together = advance_those_apart(jumper, here, level) if method == SORTED else here.size
        if here.together == 0 or (method == SORTED and not goes_on(jumper)):
            return False
    cdef int count = here.together
    cdef Ref *nines = answers + here.size
    cdef Ref *nine_results = nines + 9 * count
    cdef Ref *quarters = nine_results + 9 * count
    cdef Ref *fours = quarters + 4 * count
    cdef bint full = jumper.question.code >= full_step_code(level)
    if level == LEAF_LEVEL + 1:
        make(jumper, method, WINDOWS, level, here.refs, count, answers)
        return False
    if here.stage == NEXT_BATCH:
        make(jumper, method, NINES, level, here.refs, count, nines)
        memset(answers, 0, count * sizeof(Ref))
        memset(nine_results, 0, 17 * count * sizeof(Ref))
        here.frame.held, here.stage = 2 * here.size + 26 * count, NINE_RESULTS
        ask(jumper, method, here - 1, level - 1, nines, 9 * count, nine_results, here.batch_share / (1 + full))
        return True
    if here.stage == NINE_RESULTS and full:
        make(jumper, method, FOURS, level, nine_results, count, fours)
        here.stage = FOUR_RESULTS
        ask(jumper, method, here - 1, level - 1, fours, 4 * count, quarters, here.batch_share / 2)
        return True
    if not full:
        make(jumper, method, CENTRES, level, nine_results, count, quarters)
    if goes_on(jumper):
        make(jumper, method, WHOLES, level, quarters, count, answers)
    return False


cdef inline void end_batch(Jumper *jumper, Method method, Level *here, int level) noexcept nogil:
    """Memoises the batch's answers, and hands them to the level above."""
    cdef uint64_t tag = tag_for(jumper, method, level)
    cdef Ref *results = here.results
    cdef const Ref *answers = here.refs + here.size
    cdef uint64_t *memo
    cdef int i, repeated = 0
    if jumper.bench.maker.failure:
        for i in range(here.size):
            memo = &node_at(here.refs[i]).memo
            if is_mark(load64(memo)):
                publish64(memo, 0)
        repeated = here.size if jumper.begun <= jumper.most else 0
    else:
        if jumper.question.registers != NULL:
            count_results(jumper, here, level)
        for i in range(here.size):
            memo = &node_at(here.refs[i]).memo
            repeated += (load64(memo) ^ tag) & telling_bits(method) == 0
            publish64(memo, tag | answers[i])
        for i in range(here.waiting):
            results[here.askers[i] // BATCH] = answers[here.askers[i] % BATCH]
        here.frame.caller.begun += here.batch_share
    jumper.repeated += repeated * work_a_result(jumper, method)
    here.stage, jumper.frame[0] = NEXT_BATCH, here.frame.caller


cdef inline void count_results(Jumper *jumper, Level *here, int level) noexcept nogil:
    cdef int code = min(jumper.question.code, full_step_code(level))
    if level == LEAF_LEVEL + 1:
        sketch.enter_windows(jumper.question.registers, here.refs, here.size, code)
    else:
        sketch.enter_nodes(jumper.question.registers, here.refs, here.refs + 2 * here.size, here.size, code)


cdef int advance_those_apart(Jumper *jumper, Level *here, int level) noexcept nogil:
    """Answers the pairs whose streams pass by, and moves them to the batch's end. Returns how many nodes are left."""
    cdef Ref[LAYERED_BATCH] nodes
    cdef int[LAYERED_BATCH] places
    cdef int i, together = 0, apart = 0, size = here.size
    cdef const Ref *layers
    for i in range(size):
        layers = node_at(here.refs[i]).child
        if layers[2] == LEAF and streams.pass_by(jumper, layers, level):
            apart += 1
            places[i] = size - apart
        else:
            places[i] = together
            together += 1
        nodes[places[i]] = here.refs[i]
    if apart == 0:
        return size
    memcpy(here.refs, nodes, size * sizeof(Ref))
    for i in range(here.waiting):
        here.askers[i] += places[here.askers[i] % BATCH] - here.askers[i] % BATCH
    cdef Ref *alone = here.refs + 2 * size
    cdef Ref *results = alone + 2 * apart
    memset(here.refs + size, 0, (size + 4 * apart) * sizeof(Ref))
    take_apart(here.refs + together, apart, alone)
    here.frame.held = 2 * size + 4 * apart
    results_of(jumper, FORWARD, level, alone, apart, results, 0)
    results_of(jumper, PLAIN, level, alone + apart, apart, results + apart, 0)
    make_pairs(jumper, results, apart, here.refs + size + together)
    return together
