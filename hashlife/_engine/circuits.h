/* The rules, as bitwise operations on rows of cells. A kernel includes this once for each instruction set, with
 * Vector, DEPTH (its vectors a window), NAMED and TARGET defined, and GATE where any three inputs take one step.
 */
#undef Sum
#undef Counts
#undef PARITY
#undef MAJORITY
#undef XOR_AND
#define Sum NAMED(sum)
#define Counts NAMED(counts)
#ifdef GATE
#define PARITY(a, b, c) GATE(a, b, c, 0x96)
#define MAJORITY(a, b, c) GATE(a, b, c, 0xe8)
#define XOR_AND(a, b, c) GATE(a, b, c, 0x78)
#else
#define PARITY(a, b, c) ((a) ^ (b) ^ (c))
#define MAJORITY(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#define XOR_AND(a, b, c) ((a) ^ ((b) & (c)))
#endif

typedef struct { /* of each cell and its two sides */
    Vector ones, twos, cells;
} Sum;

typedef struct { /* a rule that counts neighbours, with each of its bits spread over a vector */
    Vector terms[5][4], corners;
    int used;
} Counts;

TARGET LIFE_INLINE Sum NAMED(add_row)(Vector row) {
#ifdef GATE
    return (Sum){PARITY(row << 1, row >> 1, row), MAJORITY(row << 1, row >> 1, row), row};
#else
    Vector west = row + row, sides = west ^ row >> 1, ones = sides ^ row, unlike = sides | (west ^ row);
    return (Sum){ones, unlike ^ ones, row};
#endif
}

/* The next cells of the upper or the lower of two rows, given the row on its other side. */
TARGET LIFE_INLINE Vector NAMED(conway)(Sum upper, Sum lower, Sum outer, Vector cell) {
#ifdef GATE
    Vector odd = PARITY(upper.ones, lower.ones, outer.ones), carry = MAJORITY(upper.ones, lower.ones, outer.ones);
    Vector pairs = PARITY(upper.twos, lower.twos, outer.twos), fours = MAJORITY(upper.twos, lower.twos, outer.twos);
    /* "The sum is 3, or 4 with the cell" in three gates, found by exhaustive search. */
    return GATE(odd, cell, GATE(pairs, fours, GATE(odd, carry, fours, 0x16), 0xd6), 0x54);
#else
    /* Found by a random search. The first two lines are the same for both rows, and are worked out once. */
    Vector half = upper.ones ^ lower.ones, carry = upper.ones & lower.ones, pair = upper.twos ^ carry;
    Vector twos = lower.twos ^ pair, fours = (lower.twos & pair) | (~pair & carry);
    Vector any = half | outer.ones, odd = half ^ outer.ones;
    return ~(twos ^ outer.twos ^ any) & ~(fours & (outer.twos | any)) & (cell | odd);
#endif
}

/* The branches go the same way for a whole jump, so they cost less than the gates that they skip. */
TARGET LIFE_INLINE Vector NAMED(totalistic)(const Counts *counts, Sum above, Sum below, Vector cell) {
    const Vector (*terms)[4] = counts->terms;
    const int used = counts->used;
    Sum sides = {(cell << 1) ^ (cell >> 1), (cell << 1) & (cell >> 1), cell};
    Vector odd = PARITY(above.ones, below.ones, sides.ones), carry = MAJORITY(above.ones, below.ones, sides.ones);
    Vector half = PARITY(above.twos, below.twos, sides.twos), whole = MAJORITY(above.twos, below.twos, sides.twos);
    Vector twos = half ^ carry, fours = XOR_AND(whole, half, carry), next = {0};
#define FATE(pairs) \
    XOR_AND(XOR_AND(terms[pairs][0], terms[pairs][1], cell), XOR_AND(terms[pairs][2], terms[pairs][3], cell), odd)
    if (used & 2) next = twos & ~fours & FATE(1);
    if (used & 4) next = XOR_AND(next, fours & ~twos, FATE(2));
    if (used & 8) next = XOR_AND(next, fours & twos, FATE(3));
    if (used & 1) next = XOR_AND(next, ~(half | whole | carry), FATE(0));
    if (used & 16) next = XOR_AND(next, half & whole & carry, XOR_AND(terms[4][0], terms[4][1], cell));
#undef FATE
    return next;
}

TARGET LIFE_INLINE void NAMED(spread)(const life_rule *rule, Counts *counts) {
    const Vector none = {0};
    for (int i = 0; i < 20; i++) counts->terms[i / 4][i % 4] = rule->terms >> i & 1 ? ~none : none;
    counts->corners = rule->corners ? ~none : none, counts->used = rule->used;
}

/* `kind` and `is_lower` are constants, so that the sums that they do not need are never made. Rows come in
 * pairs, an upper and a lower, which share some gates. Conway's rule has no `counts`. */
TARGET LIFE_INLINE Vector NAMED(next_cells)(int kind, const Counts *counts, Sum above, Sum level, Sum below,
                                            int is_lower) {
    if (kind == LIFE_CONWAY && is_lower) return NAMED(conway)(above, level, below, level.cells);
    if (kind == LIFE_CONWAY) return NAMED(conway)(level, below, above, level.cells);
    if (kind == LIFE_HEXAGONAL) {
        Vector north_west = above.cells << 1 & counts->corners, south_east = below.cells >> 1 & counts->corners;
        above.ones = above.cells ^ north_west, above.twos = above.cells & north_west;
        below.ones = below.cells ^ south_east, below.twos = below.cells & south_east;
    }
    return NAMED(totalistic)(counts, above, below, level.cells);
}

TARGET LIFE_INLINE void NAMED(diagram)(const life_rule *rule, const Vector *above, Vector *cells,
                                         const Vector *below) {
    Vector planes[LIFE_INPUT_PLANES + LIFE_MAX_GATES][DEPTH];
    for (int i = 0; i < DEPTH; i++) {
        Vector rows[3] = {above[i], cells[i], below[i]};
        planes[0][i] = cells[i] ^ cells[i];
        planes[1][i] = ~planes[0][i];
        for (int y = 0; y < 3; y++) {
            planes[2 + 3 * y][i] = rows[y] << 1;
            planes[3 + 3 * y][i] = rows[y];
            planes[4 + 3 * y][i] = rows[y] >> 1;
        }
    }
    for (int g = 0; g < rule->gate_count; g++) {
        const Vector *chooser = planes[rule->gates[g][0]];
        const Vector *set = planes[rule->gates[g][1]], *clear = planes[rule->gates[g][2]];
        Vector *restrict out = planes[LIFE_INPUT_PLANES + g];
        for (int i = 0; i < DEPTH; i++) out[i] = XOR_AND(clear[i], chooser[i], set[i] ^ clear[i]);
    }
    for (int i = 0; i < DEPTH; i++) cells[i] = planes[rule->output][i];
}
