/* The bit-sliced kernel, included once for each instruction set with LANES, NAMED and TARGET defined.
 *
 * A window is held in DEPTH vectors of LANES rows, row r in lane r / DEPTH of vector r % DEPTH. So the rows
 * above and below a vector are whole vectors, and only the first and last need their lanes moved. Errors
 * creep in from the window's edge one cell a generation, and never reach the centre.
 */
#define DEPTH (64 / LANES)
#define Vector NAMED(vector)
#define Planes NAMED(planes)

#if LANES == 1
typedef uint64_t Vector;
#else
typedef uint64_t Vector __attribute__((vector_size(8 * LANES)));
#endif
typedef union {
    Vector at[DEPTH];
    uint64_t words[64];
} Planes;

#if LANES == 8
#define LANES_DOWN(v) LIFE_SHUFFLE(v, 7, 0, 1, 2, 3, 4, 5, 6)
#define LANES_UP(v) LIFE_SHUFFLE(v, 1, 2, 3, 4, 5, 6, 7, 0)
#define ZIP_LOW(a, b) LIFE_SHUFFLE2(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define ZIP_HIGH(a, b) LIFE_SHUFFLE2(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
#define EVENS(a, b) LIFE_SHUFFLE2(a, b, 0, 2, 4, 6, 8, 10, 12, 14)
#define ODDS(a, b) LIFE_SHUFFLE2(a, b, 1, 3, 5, 7, 9, 11, 13, 15)
#elif LANES == 4
#define LANES_DOWN(v) LIFE_SHUFFLE(v, 3, 0, 1, 2)
#define LANES_UP(v) LIFE_SHUFFLE(v, 1, 2, 3, 0)
#define ZIP_LOW(a, b) LIFE_SHUFFLE2(a, b, 0, 4, 1, 5)
#define ZIP_HIGH(a, b) LIFE_SHUFFLE2(a, b, 2, 6, 3, 7)
#define EVENS(a, b) LIFE_SHUFFLE2(a, b, 0, 2, 4, 6)
#define ODDS(a, b) LIFE_SHUFFLE2(a, b, 1, 3, 5, 7)
#elif LANES == 2
#define LANES_DOWN(v) LIFE_SHUFFLE(v, 1, 0)
#define LANES_UP(v) LIFE_SHUFFLE(v, 1, 0)
#define ZIP_LOW(a, b) LIFE_SHUFFLE2(a, b, 0, 2)
#define ZIP_HIGH(a, b) LIFE_SHUFFLE2(a, b, 1, 3)
#define EVENS ZIP_LOW
#define ODDS ZIP_HIGH
#else
#define LANES_DOWN(v) (v)
#define LANES_UP(v) (v)
#define ZIP_LOW(a, b) (a)
#define ZIP_HIGH(a, b) (b)
#define EVENS ZIP_LOW
#define ODDS ZIP_HIGH
#endif
#define ABOVE(plane, i) ((i) ? (plane)[((i) + DEPTH - 1) % DEPTH] : LANES_DOWN((plane)[DEPTH - 1]))
#define BELOW(plane, i) ((i) < DEPTH - 1 ? (plane)[((i) + 1) % DEPTH] : LANES_UP((plane)[0]))

#if LANES == 8
#define GATE(a, b, c, table) ((Vector)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#define PARITY(a, b, c) GATE(a, b, c, 0x96)
#define MAJORITY(a, b, c) GATE(a, b, c, 0xe8)
#else
#define PARITY(a, b, c) ((a) ^ (b) ^ (c))
#define MAJORITY(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#endif

/* Each perfect shuffle rotates the bits of a row's number by one. */
TARGET LIFE_INLINE void NAMED(interleave)(Planes *rows) {
    LIFE_UNROLL for (int lanes = 1; lanes < LANES; lanes *= 2) {
        Vector before[DEPTH];
        LIFE_UNROLL for (int i = 0; i < DEPTH; i++) before[i] = rows->at[i];
        LIFE_UNROLL for (int i = 0; i < DEPTH / 2; i++) {
            rows->at[2 * i] = ZIP_LOW(before[i], before[i + DEPTH / 2]);
            rows->at[2 * i + 1] = ZIP_HIGH(before[i], before[i + DEPTH / 2]);
        }
    }
}

TARGET LIFE_INLINE void NAMED(take_centre)(Planes *rows, uint32_t *restrict out) {
    LIFE_UNROLL for (int lanes = 1; lanes < LANES; lanes *= 2) {
        Vector before[DEPTH];
        LIFE_UNROLL for (int i = 0; i < DEPTH; i++) before[i] = rows->at[i];
        LIFE_UNROLL for (int i = 0; i < DEPTH / 2; i++) {
            rows->at[i] = EVENS(before[2 * i], before[2 * i + 1]);
            rows->at[i + DEPTH / 2] = ODDS(before[2 * i], before[2 * i + 1]);
        }
    }
    for (int y = 0; y < 32; y++) out[y] = (uint32_t)(rows->words[y + 16] >> 16);
}

TARGET LIFE_INLINE void NAMED(conway)(Vector *cells) {
    Vector first_ones, first_twos, above_ones, above_twos, ones, twos, below_ones, below_twos;
#define ADD_ROW(row, low, high) \
    (low = PARITY((row) << 1, (row) >> 1, row), high = MAJORITY((row) << 1, (row) >> 1, row))
    Vector last = LANES_DOWN(cells[DEPTH - 1]);
    ADD_ROW(last, above_ones, above_twos);
    ADD_ROW(cells[0], first_ones, first_twos);
    ones = first_ones, twos = first_twos;
    LIFE_UNROLL for (int i = 0; i < DEPTH; i++) {
        Vector cell = cells[i];
        if (i < DEPTH - 1) ADD_ROW(cells[(i + 1) % DEPTH], below_ones, below_twos);
        else below_ones = LANES_UP(first_ones), below_twos = LANES_UP(first_twos);
#if LANES == 8
        Vector odd = PARITY(above_ones, ones, below_ones), carry = MAJORITY(above_ones, ones, below_ones);
        Vector pairs = PARITY(above_twos, twos, below_twos), fours = MAJORITY(above_twos, twos, below_twos);
        /* "The sum is 3, or 4 with the cell" in three gates, found by exhaustive search. */
        cells[i] = GATE(odd, cell, GATE(pairs, fours, GATE(odd, carry, fours, 0x16), 0xd6), 0x54);
#else
        /* Without the cell itself, a count of 2 or 3 has exactly one pair in it. */
        Vector side_ones = (cell << 1) ^ (cell >> 1), side_twos = (cell << 1) & (cell >> 1);
        Vector odd = PARITY(above_ones, below_ones, side_ones);
        Vector carry = MAJORITY(above_ones, below_ones, side_ones);
        Vector one_pair = ((above_twos | below_twos) ^ (side_twos | carry)) &
                          ((above_twos | side_twos) ^ (below_twos | carry));
        cells[i] = one_pair & (odd | cell);
#endif
        above_ones = ones, above_twos = twos, ones = below_ones, twos = below_twos;
    }
}

TARGET static void NAMED(any_rule)(const life_rule *rule, Vector *cells) {
    Vector planes[LIFE_INPUT_PLANES + LIFE_MAX_GATES][DEPTH], ones[DEPTH], twos[DEPTH];
    for (int i = 0; i < DEPTH; i++) {
        planes[0][i] = cells[i] ^ cells[i];
        planes[1][i] = ~planes[0][i];
        ADD_ROW(cells[i], ones[i], twos[i]);
    }
#undef ADD_ROW
    if (rule->kind == LIFE_TOTALISTIC) {
        LIFE_UNROLL for (int i = 0; i < DEPTH; i++) {
            Vector carry = MAJORITY(ABOVE(ones, i), ones[i], BELOW(ones, i));
            Vector pairs = PARITY(ABOVE(twos, i), twos[i], BELOW(twos, i));
            Vector fours = MAJORITY(ABOVE(twos, i), twos[i], BELOW(twos, i));
            planes[2][i] = cells[i];
            planes[3][i] = PARITY(ABOVE(ones, i), ones[i], BELOW(ones, i));
            planes[4][i] = pairs ^ carry;
            planes[5][i] = fours ^ (pairs & carry);
            planes[6][i] = fours & pairs & carry;
        }
    } else {
        for (int i = 0; i < DEPTH; i++) {
            Vector rows[3] = {ABOVE(cells, i), cells[i], BELOW(cells, i)};
            for (int y = 0; y < 3; y++) {
                planes[2 + 3 * y][i] = rows[y] << 1;
                planes[3 + 3 * y][i] = rows[y];
                planes[4 + 3 * y][i] = rows[y] >> 1;
            }
        }
    }
    for (int g = 0; g < rule->gate_count; g++) {
        const Vector *chooser = planes[rule->gates[g][0]];
        const Vector *set = planes[rule->gates[g][1]], *clear = planes[rule->gates[g][2]];
        Vector *restrict out = planes[LIFE_INPUT_PLANES + g];
        LIFE_UNROLL for (int i = 0; i < DEPTH; i++) out[i] = clear[i] ^ (chooser[i] & (set[i] ^ clear[i]));
    }
    for (int i = 0; i < DEPTH; i++) cells[i] = planes[rule->output][i];
}

TARGET LIFE_INLINE void NAMED(evolve)(const life_rule *rule, Planes *window, int generations) {
    if (rule->kind == LIFE_CONWAY) {
        Vector cells[DEPTH]; /* a copy whose address is not taken can live in registers */
        LIFE_UNROLL for (int i = 0; i < DEPTH; i++) cells[i] = window->at[i];
        while (generations--) NAMED(conway)(cells);
        LIFE_UNROLL for (int i = 0; i < DEPTH; i++) window->at[i] = cells[i];
    } else {
        Planes cells = *window;
        while (generations--) NAMED(any_rule)(rule, cells.at);
        *window = cells;
    }
}

TARGET static uint32_t NAMED(step_quad)(const life_rule *rule, const uint32_t *const *quad, int generations,
                                        uint32_t *restrict out) {
    Planes window;
    for (int y = 0; y < 32; y++) window.words[y] = quad[0][y] | (uint64_t)quad[1][y] << 32;
    for (int y = 0; y < 32; y++) window.words[y + 32] = quad[2][y] | (uint64_t)quad[3][y] << 32;
    NAMED(interleave)(&window);
    NAMED(evolve)(rule, &window, generations);
    NAMED(take_centre)(&window, out);
    return life_hash_bitmap(out);
}

/* Inlined with constant flags, so that each common use gets a loop with nothing else in it. */
TARGET LIFE_INLINE void NAMED(observe)(const life_rule *rule, Planes *window, int generations,
                                       const life_extras *extras, int general, int counts, int traces) {
    Planes habitable, counted, envelope = *window, stirred, restless, history[16];
    if (general) {
        for (int y = 0; y < 64; y++) habitable.words[y] = extras->habitable ? extras->habitable[y] : ~0ull;
        for (int y = 0; y < 64; y++) counted.words[y] = extras->counted ? extras->counted[y] : ~0ull;
        NAMED(interleave)(&habitable);
        NAMED(interleave)(&counted);
    }
    Vector cells[DEPTH], earlier[DEPTH], changes[DEPTH];
    LIFE_UNROLL for (int i = 0; i < DEPTH; i++) earlier[i] = cells[i] = window->at[i], changes[i] = (Vector){0};
    for (int pair = 0; pair < generations; pair += 2) {
        LIFE_UNROLL for (int i = 0; i < DEPTH; i++) changes[i] |= cells[i] ^ earlier[i], earlier[i] = cells[i];
        LIFE_UNROLL for (int second = 0; second < 2; second++) {
            if (second == generations) break;
            if (general) {
                Planes apart;
                LIFE_UNROLL for (int i = 0; i < DEPTH; i++) apart.at[i] = cells[i];
                NAMED(evolve)(rule, &apart, 1);
                LIFE_UNROLL for (int i = 0; i < DEPTH; i++) cells[i] = apart.at[i] & habitable.at[i];
            } else {
                NAMED(conway)(cells);
            }
            LIFE_UNROLL for (int i = 0; i < DEPTH; i++) {
                if (traces) envelope.at[i] |= cells[i];
                if (counts) history[pair + second].at[i] = general ? cells[i] & counted.at[i] : cells[i];
            }
        }
    }
    LIFE_UNROLL for (int i = 0; i < DEPTH; i++)
        window->at[i] = cells[i], stirred.at[i] = changes[i], restless.at[i] = cells[i] ^ earlier[i];
    if (generations > 1) {
        NAMED(take_centre)(&stirred, extras->stirred);
        NAMED(take_centre)(&restless, extras->restless);
    }
    for (int g = 0; counts && g < generations; g++) {
        uint32_t population = 0, middle;
        LIFE_UNROLL for (int y = 16; y < 48; y++) {
            memcpy(&middle, (char *)&history[g].words[y % DEPTH * LANES + y / DEPTH] + 2, 4);
            population += life_bit_count(middle);
        }
        extras->populations[g] = population;
    }
    if (traces) NAMED(take_centre)(&envelope, extras->envelope);
}

TARGET static void NAMED(step_rows)(const life_rule *rule, const Planes *rows, int generations,
                                    const life_extras *extras, uint32_t *restrict out) {
    Planes window = *rows;
    int counts = extras->populations != NULL, traces = extras->envelope != NULL;
    NAMED(interleave)(&window);
    if (rule->kind != LIFE_CONWAY || extras->habitable || (counts && (extras->counted || traces)))
        NAMED(observe)(rule, &window, generations, extras, 1, counts, traces);
    else if (counts) NAMED(observe)(rule, &window, generations, extras, 0, 1, 0);
    else if (traces) NAMED(observe)(rule, &window, generations, extras, 0, 0, 1);
    else NAMED(observe)(rule, &window, generations, extras, 0, 0, 0);
    NAMED(take_centre)(&window, out);
}

TARGET static void NAMED(step_window)(const life_rule *rule, const uint64_t *rows, int generations,
                                      const life_extras *extras, uint32_t *restrict out) {
    Planes window;
    for (int y = 0; y < 64; y++) window.words[y] = rows[y];
    NAMED(step_rows)(rule, &window, generations, extras, out);
}

TARGET static void NAMED(step_middle)(const life_rule *rule, const uint32_t *const *nine, int generations,
                                      const life_extras *extras, uint32_t *restrict out) {
    Planes window;
#define ACROSS(three, y) ((three)[0][y] >> 16 | (uint64_t)(three)[1][y] << 16 | (uint64_t)(three)[2][y] << 48)
    for (int y = 0; y < 16; y++) window.words[y] = ACROSS(nine, y + 16);
    for (int y = 0; y < 32; y++) window.words[y + 16] = ACROSS(nine + 3, y);
    for (int y = 0; y < 16; y++) window.words[y + 48] = ACROSS(nine + 6, y);
#undef ACROSS
    NAMED(step_rows)(rule, &window, generations, extras, out);
}

TARGET static int NAMED(population)(const uint32_t *bitmap) {
    uint64_t words[16];
    int total = 0;
    memcpy(words, bitmap, sizeof words);
    LIFE_UNROLL for (int i = 0; i < 16; i++) total += life_bit_count(words[i]);
    return total;
}

#undef DEPTH
#undef Vector
#undef Planes
#undef LANES_DOWN
#undef LANES_UP
#undef ZIP_LOW
#undef ZIP_HIGH
#undef EVENS
#undef ODDS
#undef ABOVE
#undef BELOW
#undef GATE
#undef PARITY
#undef MAJORITY
#undef LANES
#undef NAMED
#undef TARGET
