/* The field's kernel, included once for each instruction set with WIDTH, NAMED and TARGET defined.
 *
 * It holds a tile's window of 32x32 cells in vectors of WIDTH words, plane after plane. Errors creep in from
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

/* A bit for each byte of 8 words that is not 0. The outer bytes of a word hold the cells within 4 of a side. */
TARGET LIFE_INLINE uint32_t NAMED(set_bytes)(const Vector *words) {
#if WIDTH == 8
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8((__m256i)words[0], _mm256_setzero_si256()));
#else
    uint32_t each[8], bytes = 0;
    memcpy(each, words, sizeof each);
    EACH(i, 8) bytes |= (uint32_t)((each[i] & 0xff ? 1 : 0) | (each[i] ? 2 : 0) | (each[i] >> 24 ? 8 : 0)) << 4 * i;
    return bytes;
#endif
}

/* Steps one tile, and returns which bytes of its planes have changed. */
TARGET LIFE_INLINE uint32_t NAMED(step_tile)(const life_rule *rule, int generations, const uint32_t *window,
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
        cells[i] &= keep;
    }
    EACH(plane, 4) {
#if WIDTH == 8
        __m256i rows = (__m256i)SOONER(cells[plane], cells[plane]);
        _mm_storeu_si128((__m128i *)(next + plane * FIELD_PLANE + 1), _mm256_castsi256_si128(rows));
        _mm_storel_epi64((__m128i *)(next + plane * FIELD_PLANE + 5), _mm256_extracti128_si256(rows, 1));
#else
        memcpy(next + plane * FIELD_PLANE + 1, (char *)(cells + plane * A_PLANE) + 4, 24);
#endif
    }
    return NAMED(set_bytes)(changed);
}

TARGET static void NAMED(step)(life_field *f, int generations) {
    /* From the changed bytes of a word, which of the tiles to the left, here and to the right must wake. */
    static const uint8_t stirred[16] = {0, 3, 2, 3, 2, 3, 2, 3, 6, 7, 6, 7, 6, 7, 6, 7};
    uint64_t rows = f->waking_rows, awake[FIELD_TILES], waking_rows = 0;
    uint32_t logged = f->logged, *cells = (uint32_t *)f->cells;
    const int now = f->now, buffer = 4 * FIELD_PLANE;
    const life_rule *rule = f->rule;
    FIELD_EACH(row, rows) {
        awake[row] = f->waking[row], f->waking[row] = 0;
        f->uncounted[row] |= awake[row], f->work += life_bit_count(awake[row]);
    }
    FIELD_EACH(row, rows) {
        uint64_t over = 0, beside = 0, under = 0;
        FIELD_EACH(column, awake[row]) {
            uint32_t *tile = cells + column * 2 * buffer + 6 * row - 1;
            uint32_t bytes = NAMED(step_tile)(rule, generations, tile + now * buffer, tile + !now * buffer,
                                            (uint32_t *)f->log + logged % FIELD_LOG * 32);
            f->logged_tile[logged % FIELD_LOG] = row * FIELD_TILES + column;
            logged += bytes != 0;
            uint32_t sides = bytes | bytes >> 16;
            sides |= sides >> 8;
            over |= (uint64_t)stirred[bytes >> 4 & 15] << (column - 1);
            beside |= (uint64_t)stirred[(sides | sides >> 4) & 15] << (column - 1);
            under |= (uint64_t)stirred[bytes >> 24 & 15] << (column - 1);
        }
        f->waking[row - 1] |= over, f->waking[row] |= beside, f->waking[row + 1] |= under;
        waking_rows |= (uint64_t)((over != 0) | (beside != 0) << 1 | (under != 0) << 2) << (row - 1);
    }
    f->uncounted_rows |= rows, f->waking_rows = waking_rows, f->logged = logged;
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
#undef WIDTH
#undef NAMED
#undef TARGET
