/* The field's kernel, included once for each instruction set with WIDTH, NAMED and TARGET defined.
 *
 * It holds a patch's window of 32x32 cells in vectors of WIDTH words, plane after plane. Errors creep in from
 * the window's edge one cell a generation, and so use up its margin in just one step.
 */
#define A_PLANE (8 / WIDTH)
#define DEPTH (4 * A_PLANE)
#define Vector NAMED(words)
#define EACH(i, count) FIELD_UNROLL for (int i = 0; i < (count); i++)

/* LATER(a, b) is a's last word and then b's others, and SOONER(a, b) is a's others and then b's first. */
#if WIDTH == 1
typedef uint32_t Vector;
#define LATER(a, b) (a)
#define SOONER(a, b) (b)
#else
typedef uint32_t Vector __attribute__((vector_size(4 * WIDTH)));
#if defined(__clang__)
#define PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PICK(a, b, ...) __builtin_shuffle(a, b, (Vector){__VA_ARGS__})
#endif
#if WIDTH == 4
#define LATER(a, b) PICK(a, b, 3, 4, 5, 6)
#define SOONER(a, b) PICK(a, b, 1, 2, 3, 4)
#else
#define LATER(a, b) PICK(a, a, 7, 0, 1, 2, 3, 4, 5, 6)
#define SOONER(a, b) PICK(a, a, 1, 2, 3, 4, 5, 6, 7, 0)
#endif
#endif
#define OVER(rows, i) \
    ((i) >= A_PLANE ? (rows)[((i) + 3 * A_PLANE) % DEPTH] \
                    : LATER((rows)[3 * A_PLANE + ((i) + A_PLANE - 1) % A_PLANE], (rows)[3 * A_PLANE + (i) % A_PLANE]))
#define UNDER(rows, i) \
    ((i) < 3 * A_PLANE ? (rows)[((i) + A_PLANE) % DEPTH] : SOONER((rows)[(i) % A_PLANE], (rows)[((i) + 1) % A_PLANE]))

#ifdef FIELD_HAS_GATES
#define GATE(a, b, c, table) ((Vector)_mm256_ternarylogic_epi32((__m256i)(a), (__m256i)(b), (__m256i)(c), table))
#endif
#include "circuits.h"

TARGET LIFE_INLINE void NAMED(generation)(int kind, const Counts *counts, Vector *cells) {
    Vector ones[DEPTH], twos[DEPTH];
    EACH(i, DEPTH) ones[i] = NAMED(add_row)(cells[i]).ones, twos[i] = NAMED(add_row)(cells[i]).twos;
    EACH(i, DEPTH) {
        Sum over = {.ones = OVER(ones, i), .twos = OVER(twos, i)}, level = {ones[i], twos[i], cells[i]};
        Sum under = {.ones = UNDER(ones, i), .twos = UNDER(twos, i)};
        cells[i] = NAMED(next_cells)(kind, counts, over, level, under, i / A_PLANE % 2);
    }
}

TARGET static void NAMED(other_rule)(const life_rule *rule, Vector *cells, int generations) {
    Vector over[DEPTH], under[DEPTH];
    Counts counts;
    NAMED(spread)(rule, &counts);
    while (generations--) {
        if (rule->kind == LIFE_TOTALISTIC) {
            NAMED(generation)(LIFE_TOTALISTIC, &counts, cells);
        } else {
            EACH(i, DEPTH) over[i] = OVER(cells, i), under[i] = UNDER(cells, i);
            NAMED(diagram)(rule, over, cells, under);
        }
    }
}

TARGET LIFE_INLINE Vector NAMED(load)(const uint32_t *words) {
    Vector loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

/* What field_wake takes, from the changes in each of 8 strips. */
TARGET LIFE_INLINE uint32_t NAMED(changes)(const Vector *words) {
#if WIDTH == 8
#define ZEROS(words) _mm256_movemask_ps((__m256)((words) == 0))
    return (ZEROS(*words << 24) | ZEROS(*words) << 8 | ZEROS(*words >> 24) << 16) ^ 0xffffff;
#else
    uint32_t each[8], changes = 0;
    memcpy(each, words, sizeof each);
    EACH(i, 8) changes |= field_changes(each[i], i);
    return changes;
#endif
}

/* Steps one patch, and returns where it has changed. */
TARGET LIFE_INLINE uint32_t NAMED(step_patch)(const life_rule *rule, int generations, const uint32_t *window,
                                              uint32_t *next, uint32_t *restrict log) {
    static const uint32_t kept[8] = {0, 0xffffff0, 0xffffff0, 0xffffff0, 0xffffff0, 0xffffff0, 0xffffff0, 0};
    const int beside = 2 * 4 * FIELD_PLANE;
    Vector cells[DEPTH], changed[A_PLANE];
#define AT(i) ((i) / A_PLANE * FIELD_PLANE + (i) % A_PLANE * WIDTH)
    EACH(i, DEPTH) {
        const uint32_t *at = window + AT(i);
        cells[i] = NAMED(load)(at - beside) >> FIELD_TILE | NAMED(load)(at) | NAMED(load)(at + beside) << FIELD_TILE;
    }
    if (rule->kind == LIFE_CONWAY) {
        while (generations--) NAMED(generation)(LIFE_CONWAY, NULL, cells);
    } else {
        Vector apart[DEPTH]; /* so that the others' address is not taken, and they can live in registers */
        EACH(i, DEPTH) apart[i] = cells[i];
        NAMED(other_rule)(rule, apart, generations);
        EACH(i, DEPTH) cells[i] = apart[i];
    }
    EACH(i, DEPTH) {
        Vector keep = NAMED(load)(kept + i % A_PLANE * WIDTH), change = (cells[i] ^ NAMED(load)(window + AT(i))) & keep;
        memcpy(log + i * WIDTH, &change, sizeof change);
        changed[i % A_PLANE] = i < A_PLANE ? change : changed[i % A_PLANE] | change;
        Vector written = (cells[i] & keep) | (NAMED(load)(next + AT(i)) & ~keep);
        memcpy(next + AT(i), &written, sizeof written);
    }
    return NAMED(changes)(changed);
}

TARGET static void NAMED(step)(life_field *f, int generations) {
    field_strips *awake = &f->waking[f->now], *waking = &f->waking[!f->now];
    uint32_t logged = f->logged, *cells = (uint32_t *)f->cells;
    const int now = f->now, buffer = 4 * FIELD_PLANE;
    const life_rule *rule = f->rule;
    for (size_t band = 0; band < FIELD_BANDS; band++) {
        for (uint64_t columns = awake->columns[band]; columns; f->work++) {
            const uint64_t whole = (1 << FIELD_PATCH) - 1;
            size_t column = life_lowest_bit(columns), bit = life_lowest_bit(awake->strips[band][column]);
            size_t strip = 64 * band + bit - FIELD_FIRST_BIT;
            columns &= columns - !(awake->strips[band][column] &= ~(whole << bit));
            if (bit > 64 - FIELD_PATCH && !(awake->strips[band + 1][column] &= ~(whole >> (64 - bit))))
                awake->columns[band + 1] &= ~(1ull << column);
            uint32_t *window = cells + column * 2 * buffer + strip - 1;
            uint32_t changes = NAMED(step_patch)(rule, generations, window + now * buffer, window + !now * buffer,
                                                 (uint32_t *)f->log + logged % FIELD_LOG * 32);
            f->logged_patch[logged % FIELD_LOG] = strip * FIELD_TILES + column;
            logged += changes != 0;
            field_wake(waking, column, strip, changes);
        }
        awake->columns[band] = 0;
    }
    f->logged = logged;
}

TARGET static int NAMED(population)(const field_column column, int row) {
    int population = 0;
    EACH(plane, 4) EACH(pair, 3) {
        uint64_t words;
        memcpy(&words, &column[plane][6 * row + 2 * pair], sizeof words);
        population += life_bit_count(words);
    }
    return population;
}

#undef A_PLANE
#undef DEPTH
#undef Vector
#undef EACH
#undef PICK
#undef LATER
#undef SOONER
#undef OVER
#undef UNDER
#undef GATE
#undef AT
#undef ZEROS
#undef WIDTH
#undef NAMED
#undef TARGET
