/* The bit-sliced kernel, included once for each instruction set with LANES, NAMED and TARGET defined.
 *
 * A window is held in DEPTH vectors of LANES rows, row r in lane r / DEPTH of vector r % DEPTH. So the rows
 * above and below a vector are whole vectors, and only the first and last need their lanes moved. Errors
 * creep in from the window's edge one cell a generation, and never reach the centre.
 *
 * Where there are LANES windows to step, each takes one lane instead. Then a vector is one row, and the rows
 * that errors have reached can be left out, which saves a quarter of the work.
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
#endif
#include "circuits.h"

#define LOOKS_UP(rule) ((rule)->kind == LIFE_DIAGRAM && (rule)->gate_count >= LIFE_FEWEST_GATES_LOOKED_UP)

/* Each perfect shuffle rotates the bits of a word's number by one. So LANES vectors are transposed. */
TARGET LIFE_INLINE void NAMED(interleave)(Vector *vectors, int count) {
    LIFE_UNROLL for (int lanes = 1; lanes < LANES; lanes *= 2) {
        Vector before[DEPTH];
        LIFE_UNROLL for (int i = 0; i < count; i++) before[i] = vectors[i];
        LIFE_UNROLL for (int i = 0; i < count / 2; i++) {
            vectors[2 * i] = ZIP_LOW(before[i], before[i + count / 2]);
            vectors[2 * i + 1] = ZIP_HIGH(before[i], before[i + count / 2]);
        }
    }
}

TARGET LIFE_INLINE void NAMED(deinterleave)(Planes *rows) {
    LIFE_UNROLL for (int lanes = 1; lanes < LANES; lanes *= 2) {
        Vector before[DEPTH];
        LIFE_UNROLL for (int i = 0; i < DEPTH; i++) before[i] = rows->at[i];
        LIFE_UNROLL for (int i = 0; i < DEPTH / 2; i++) {
            rows->at[i] = EVENS(before[2 * i], before[2 * i + 1]);
            rows->at[i + DEPTH / 2] = ODDS(before[2 * i], before[2 * i + 1]);
        }
    }
}

TARGET LIFE_INLINE void NAMED(copy_centre)(const Planes *rows, uint32_t *restrict out) {
    for (int y = 0; y < 32; y++) out[y] = (uint32_t)(rows->words[y + 16] >> 16);
}

TARGET LIFE_INLINE void NAMED(take_centre)(Planes *rows, uint32_t *restrict out) {
    NAMED(deinterleave)(rows);
    NAMED(copy_centre)(rows, out);
}

/* One generation of one window. */
TARGET LIFE_INLINE void NAMED(step_once)(int kind, const Counts *counts, Vector *cells) {
    Sum first = NAMED(add_row)(cells[0]), above = NAMED(add_row)(LANES_DOWN(cells[DEPTH - 1])), level = first;
    LIFE_UNROLL for (int i = 0; i < DEPTH; i++) {
        Sum below = i < DEPTH - 1 ? NAMED(add_row)(cells[(i + 1) % DEPTH])
                                  : (Sum){LANES_UP(first.ones), LANES_UP(first.twos), LANES_UP(first.cells)};
        cells[i] = NAMED(next_cells)(kind, counts, above, level, below, i % 2);
        above = level, level = below;
    }
}

TARGET static void NAMED(step_diagram)(const life_rule *rule, Vector *cells) {
    Vector above[DEPTH], below[DEPTH];
    for (int i = 0; i < DEPTH; i++) above[i] = ABOVE(cells, i), below[i] = BELOW(cells, i);
    NAMED(diagram)(rule, above, cells, below);
}

TARGET LIFE_INLINE void NAMED(step_in_registers)(int kind, const Counts *counts, Planes *window, int generations) {
    Vector cells[DEPTH]; /* a copy whose address is not taken can live in registers */
    LIFE_UNROLL for (int i = 0; i < DEPTH; i++) cells[i] = window->at[i];
    while (generations--) NAMED(step_once)(kind, counts, cells);
    LIFE_UNROLL for (int i = 0; i < DEPTH; i++) window->at[i] = cells[i];
}

TARGET LIFE_APART void NAMED(evolve)(const life_rule *rule, Planes *window, int generations) {
    if (rule->kind == LIFE_CONWAY) {
        NAMED(step_in_registers)(LIFE_CONWAY, NULL, window, generations);
    } else if (rule->kind != LIFE_DIAGRAM) {
        Counts counts;
        for (int turn = life_turn(rule, generations); generations; generations -= turn, rule = rule->next) {
            NAMED(spread)(rule, &counts);
            if (rule->kind == LIFE_TOTALISTIC) NAMED(step_in_registers)(LIFE_TOTALISTIC, &counts, window, turn);
            else NAMED(step_in_registers)(LIFE_HEXAGONAL, &counts, window, turn);
        }
#if LANES >= 4
    } else if (LOOKS_UP(rule)) {
        NAMED(deinterleave)(window);
        look_up_window(rule, window->words, generations);
        NAMED(interleave)(window->at, DEPTH);
#endif
    } else {
        for (; generations--; rule = rule->next) NAMED(step_diagram)(rule, window->at);
    }
}

TARGET LIFE_INLINE void NAMED(read_quad)(const uint32_t *const *quad, Planes *restrict window) {
    for (int y = 0; y < 32; y++) window->words[y] = quad[0][y] | (uint64_t)quad[1][y] << 32;
    for (int y = 0; y < 32; y++) window->words[y + 32] = quad[2][y] | (uint64_t)quad[3][y] << 32;
}

/* Steps some of the generations that are left, and only the rows that the centre will need. */
TARGET LIFE_INLINE void NAMED(step_narrowing)(int kind, const Counts *counts, Vector *rows, int generations,
                                              int left) {
    for (int top = 17 - left; top < 17 - left + generations; top++) {
        Sum above = NAMED(add_row)(rows[top - 1]), level = NAMED(add_row)(rows[top]);
        for (Vector *row = rows + top; row < rows + 64 - top; row += 2) {
            LIFE_UNROLL for (int i = 0; i < 2; i++) {
                Sum below = NAMED(add_row)(row[i + 1]);
                row[i] = NAMED(next_cells)(kind, counts, above, level, below, i);
                above = level, level = below;
            }
        }
    }
}

/* Steps up to LANES windows side by side. The rule must not be a diagram. */
TARGET LIFE_APART void NAMED(step_abreast)(const life_rule *rule, const uint32_t *const *quads, int count,
                                           int generations, uint32_t *restrict out) {
    Planes windows[LANES];
    Vector rows[64];
    Counts counts;
    for (int lane = 0; lane < LANES; lane++) NAMED(read_quad)(quads + 4 * (lane < count ? lane : 0), &windows[lane]);
    for (int i = 0; i < DEPTH; i++) {
        Vector square[LANES];
        LIFE_UNROLL for (int lane = 0; lane < LANES; lane++) square[lane] = windows[lane].at[i];
        NAMED(interleave)(square, LANES);
        LIFE_UNROLL for (int y = 0; y < LANES; y++) rows[LANES * i + y] = square[y];
    }
    if (rule->kind == LIFE_CONWAY) {
        NAMED(step_narrowing)(LIFE_CONWAY, NULL, rows, generations, generations);
    } else {
        for (int turn = life_turn(rule, generations); generations; generations -= turn, rule = rule->next) {
            NAMED(spread)(rule, &counts);
            if (rule->kind == LIFE_TOTALISTIC) NAMED(step_narrowing)(LIFE_TOTALISTIC, &counts, rows, turn, generations);
            else NAMED(step_narrowing)(LIFE_HEXAGONAL, &counts, rows, turn, generations);
        }
    }
    for (int i = DEPTH / 4; i < 3 * DEPTH / 4; i++) {
        Vector square[LANES];
        LIFE_UNROLL for (int y = 0; y < LANES; y++) square[y] = rows[LANES * i + y];
        NAMED(interleave)(square, LANES);
        LIFE_UNROLL for (int lane = 0; lane < LANES; lane++) windows[lane].at[i] = square[lane];
    }
    for (int lane = 0; lane < count; lane++) NAMED(copy_centre)(&windows[lane], out + 32 * lane);
}

TARGET static void NAMED(step_quads)(const life_rule *rule, const uint32_t *const *quads, int count, int generations,
                                     uint32_t *restrict out, uint32_t *restrict hashes) {
    int done = 0;
#if LANES >= 4
    if (LOOKS_UP(rule) && look_up_quads(rule, quads, count, generations, out)) done = count;
#endif
    for (; 4 * (count - done) >= 3 * LANES && rule->kind != LIFE_DIAGRAM; done += LANES)
        NAMED(step_abreast)(rule, quads + 4 * done, count - done < LANES ? count - done : LANES, generations,
                            out + 32 * done);
    for (; done < count; done++) {
        Planes window;
        NAMED(read_quad)(quads + 4 * done, &window);
        NAMED(interleave)(window.at, DEPTH);
        NAMED(evolve)(rule, &window, generations);
        NAMED(take_centre)(&window, out + 32 * done);
    }
    for (int i = 0; i < count; i++) hashes[i] = life_hash_bitmap(out + 32 * i);
}

TARGET static void NAMED(evolve_whole)(const life_rule *rule, const uint64_t *rows, int generations, uint64_t *out) {
    Planes window;
    memcpy(window.words, rows, sizeof window);
    NAMED(interleave)(window.at, DEPTH);
    NAMED(evolve)(rule, &window, generations);
    NAMED(deinterleave)(&window);
    memcpy(out, window.words, sizeof window);
}

/* Inlined with constant flags, so that each common use gets a loop with nothing else in it. */
TARGET LIFE_INLINE void NAMED(observe)(const life_rule *rule, Planes *window, int generations,
                                       const life_extras *extras, int general, int counts, int traces) {
    Planes habitable, counted, envelope = *window, stirred, restless, history[16];
    if (general) {
        for (int y = 0; y < 64; y++) habitable.words[y] = extras->habitable ? extras->habitable[y] : ~0ull;
        for (int y = 0; y < 64; y++) counted.words[y] = extras->counted ? extras->counted[y] : ~0ull;
        NAMED(interleave)(habitable.at, DEPTH);
        NAMED(interleave)(counted.at, DEPTH);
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
                rule = rule->next;
                LIFE_UNROLL for (int i = 0; i < DEPTH; i++) cells[i] = apart.at[i] & habitable.at[i];
            } else {
                NAMED(step_once)(LIFE_CONWAY, NULL, cells);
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
    NAMED(interleave)(window.at, DEPTH);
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
#undef LOOKS_UP
#undef LANES
#undef NAMED
#undef TARGET
