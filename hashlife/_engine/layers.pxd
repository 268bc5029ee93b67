# The passes of batches.pxd, for boards that may have a second layer: a bounded plane's wall, where no cell is
# born, or the ships that go against a stream (streams.pyx).
#
# A square with anything in that layer is a *pair*: a node whose first two children are the layers' squares, and
# whose third is LEAF alone, as in no true node. Each pass takes the pairs apart, works on each layer, and pairs
# what it has made.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from hashlife._engine.batches cimport (
    BATCH,
    Bench,
    add_to_window,
    centre_bitmap,
    join_all,
    make_centres,
    make_fours,
    make_nines,
    store_leaves,
)
from hashlife._engine.kernel cimport hash_bitmap, kernel, life_extras
from hashlife._engine.recursion cimport LAYERED_BATCH, SORTED, Jumper, Method
from hashlife._engine.store cimport LEAF, Ref, node_at, prefetch_leaf, rows_at
from hashlife._engine.streams cimport step_and_sort

cdef enum Product:  # of one pass over a batch
    NINES
    FOURS
    CENTRES
    WHOLES  # each of four quarters
    WINDOWS  # the results of nodes of four leaves


cdef inline bint is_layered(Jumper *jumper, Method method) noexcept nogil:
    return method == SORTED or jumper.question.walled


cdef inline void make(
    Jumper *jumper, Method method, Product product, int level, const Ref *squares, int count, Ref *made
) noexcept nogil:
    """Makes the products for `count` nodes of this level, from squares that may be pairs."""
    cdef Bench *bench = &jumper.bench
    cdef Ref *pairs = NULL
    cdef int given = count * (4 if product == WHOLES else 9 if product == FOURS or product == CENTRES else 1)
    cdef int wanted = count * (9 if product == NINES else 4 if product == FOURS or product == CENTRES else 1)
    if is_layered(jumper, method):
        if take_apart(squares, given, jumper.layers[0]) or (product == WINDOWS and method == SORTED):
            squares, pairs, made, count = jumper.layers[0], made, jumper.layers[1], 2 * count
    if product == NINES:
        make_nines(bench, squares, count, made)
    elif product == FOURS:
        make_fours(bench, squares, count, made)
    elif product == CENTRES:
        make_centres(bench, squares, count, level - 2, made)
    elif product == WHOLES:
        join_all(bench, squares, count, made)
    else:
        if pairs == NULL:
            step_windows(jumper, squares, count)
        elif method == SORTED:
            step_and_sort(jumper, squares, wanted)
        else:
            step_walled_windows(jumper, squares, wanted)
        store_leaves(bench, count, made)
    if pairs != NULL:
        make_pairs(jumper, made, wanted, pairs)


cdef inline void step_windows(Jumper *jumper, const Ref *nodes, int count) noexcept nogil:
    """Puts the results of nodes of four leaves on the bench, as bitmaps."""
    cdef Bench *bench = &jumper.bench
    cdef const uint32_t *quads[4 * BATCH]
    cdef int i, j
    for i in range(count):
        for j in range(4):
            quads[4 * i + j] = rows_at(node_at(nodes[i]).child[j])
            prefetch_leaf(node_at(nodes[i]).child[j])
    kernel.step_quads(jumper.question.rule, quads, count, min(jumper.question.code, 16), bench.bitmaps, bench.hashes)


cdef inline void step_walled_windows(Jumper *jumper, const Ref *layers, int count) noexcept nogil:
    """The same for cells and then their walls. It takes 1 generation, or an even number."""
    cdef Bench *bench = &jumper.bench
    cdef uint64_t[64] window, habitable
    cdef uint32_t[32] unused
    cdef life_extras extras = life_extras(&habitable[0], NULL, NULL, NULL, &unused[0], &unused[0])
    cdef int i, y, generations = min(jumper.question.code, 16)
    for i in range(count):
        memset(window, 0, sizeof(window))
        memset(habitable, 0, sizeof(habitable))
        add_to_window(layers[i], window)
        add_to_window(layers[count + i], habitable)
        for y in range(64):
            habitable[y] = ~habitable[y]
        kernel.step_window(jumper.question.rule, window, generations, &extras, bench.bitmaps + 32 * i)
        bench.hashes[i] = hash_bitmap(bench.bitmaps + 32 * i)
        bench.hashes[count + i] = centre_bitmap(node_at(layers[count + i]).child, bench.bitmaps + 32 * (count + i))


cdef inline void make_pairs(Jumper *jumper, const Ref *layers, int count, Ref *squares) noexcept nogil:
    """Gives `count` squares the second layers that follow them. A wall's pair has LEAF twice."""
    cdef Ref[9 * LAYERED_BATCH] pairs
    cdef int[9 * LAYERED_BATCH] places
    cdef Ref *quad
    cdef int i, paired = 0
    for i in range(count):
        quad = jumper.bench.quads + 4 * paired
        quad[0], quad[1], quad[2], quad[3] = layers[i], layers[count + i], LEAF, LEAF * jumper.question.walled
        squares[i], places[paired] = layers[i], i
        paired += layers[count + i] != 0
    join_all(&jumper.bench, jumper.bench.quads, paired, pairs)
    for i in range(paired):
        squares[places[i]] = pairs[i]


cdef inline bint take_apart(const Ref *squares, int count, Ref *layers) noexcept nogil:
    """Gives the first layers and then the second. True if any square was a pair."""
    cdef const Ref *child
    cdef Ref is_pair, seconds = 0
    cdef int i
    for i in range(count):
        child = node_at(0 if squares[i] & LEAF else squares[i]).child
        is_pair = -<Ref>(child[2] == LEAF)
        layers[i], layers[count + i] = child[0] & is_pair | squares[i] & ~is_pair, child[1] & is_pair
        seconds |= is_pair
    return seconds != 0
