/* The field's kernel, included once for each instruction set with WIDTH, FOR and FIELD_TARGET defined.
 *
 * It holds a tile's window of 32x32 cells in vectors of WIDTH words, plane after plane. Errors creep in from
 * the window's edge one cell a generation, and so use up its margin in just one step.
 */
#define A_PLANE (8 / WIDTH)
#define ALL (4 * A_PLANE)
#define Words FOR(words)
#define EACH(i, count) FIELD_UNROLL for (int i = 0; i < (count); i++)

/* LATER(a, b) is a's last word and then b's others, and SOONER(a, b) is a's others and then b's first. */
#if WIDTH == 1
typedef uint32_t Words;
#define LATER(a, b) (a)
#define SOONER(a, b) (b)
#else
typedef uint32_t Words __attribute__((vector_size(4 * WIDTH)));
#if defined(__clang__)
#define PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PICK(a, b, ...) __builtin_shuffle(a, b, (Words){__VA_ARGS__})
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
    ((i) >= A_PLANE ? (rows)[((i) + 3 * A_PLANE) % ALL] \
                    : LATER((rows)[3 * A_PLANE + ((i) + A_PLANE - 1) % A_PLANE], (rows)[3 * A_PLANE + (i) % A_PLANE]))
#define UNDER(rows, i) \
    ((i) < 3 * A_PLANE ? (rows)[((i) + A_PLANE) % ALL] : SOONER((rows)[(i) % A_PLANE], (rows)[((i) + 1) % A_PLANE]))

#ifdef FIELD_HAS_GATES
#define TABLE(a, b, c, table) ((Words)_mm256_ternarylogic_epi32((__m256i)(a), (__m256i)(b), (__m256i)(c), table))
#define ODD(a, b, c) TABLE(a, b, c, 0x96)
#define CARRY(a, b, c) TABLE(a, b, c, 0xe8)
#else
#define ODD(a, b, c) ((a) ^ (b) ^ (c))
#define CARRY(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#endif

/* The same circuits as in kernel_body.h. */
FIELD_TARGET LIFE_INLINE void FOR(generation)(const life_rule *rule, int kind, Words *cells) {
    Words ones[ALL], twos[ALL], planes[LIFE_INPUT_PLANES + LIFE_MAX_GATES][ALL];
    EACH(i, ALL) {
        ones[i] = ODD(cells[i] << 1, cells[i] >> 1, cells[i]);
        twos[i] = CARRY(cells[i] << 1, cells[i] >> 1, cells[i]);
    }
    EACH(i, ALL) {
        Words cell = cells[i], ones_over = OVER(ones, i), ones_under = UNDER(ones, i);
        Words twos_over = OVER(twos, i), twos_under = UNDER(twos, i);
        Words odd = ODD(ones_over, ones_under, ones[i]), carry = CARRY(ones_over, ones_under, ones[i]);
        Words pairs = ODD(twos_over, twos_under, twos[i]), fours = CARRY(twos_over, twos_under, twos[i]);
        if (kind == LIFE_CONWAY) {
#ifdef FIELD_HAS_GATES
            cells[i] = TABLE(odd, cell, TABLE(pairs, fours, TABLE(odd, carry, fours, 0x16), 0xd6), 0x54);
#else
            Words side_ones = cell << 1 ^ cell >> 1, side_twos = cell << 1 & cell >> 1;
            odd = ODD(ones_over, ones_under, side_ones), carry = CARRY(ones_over, ones_under, side_ones);
            cells[i] = ((twos_over | twos_under) ^ (side_twos | carry)) &
                       ((twos_over | side_twos) ^ (twos_under | carry)) & (odd | cell);
#endif
        } else if (kind == LIFE_TOTALISTIC) {
            planes[2][i] = cell, planes[3][i] = odd, planes[4][i] = pairs ^ carry;
            planes[5][i] = fours ^ (pairs & carry), planes[6][i] = fours & pairs & carry;
        } else {
            Words rows[3] = {OVER(cells, i), cell, UNDER(cells, i)};
            EACH(y, 3) {
                planes[2 + 3 * y][i] = rows[y] << 1;
                planes[3 + 3 * y][i] = rows[y];
                planes[4 + 3 * y][i] = rows[y] >> 1;
            }
        }
    }
    if (kind == LIFE_CONWAY) return;
    EACH(i, ALL) planes[0][i] = cells[i] ^ cells[i], planes[1][i] = ~planes[0][i];
    for (int g = 0; g < rule->gate_count; g++) {
        const Words *chooser = planes[rule->gates[g][0]];
        const Words *set = planes[rule->gates[g][1]], *clear = planes[rule->gates[g][2]];
        EACH(i, ALL) planes[LIFE_INPUT_PLANES + g][i] = clear[i] ^ (chooser[i] & (set[i] ^ clear[i]));
    }
    EACH(i, ALL) cells[i] = planes[rule->output][i];
}

FIELD_TARGET static void FOR(other_rule)(const life_rule *rule, Words *cells, int generations) {
    int kind = rule->kind == LIFE_TOTALISTIC ? LIFE_TOTALISTIC : LIFE_ISOTROPIC;
    while (generations--) FOR(generation)(rule, kind, cells);
}

FIELD_TARGET LIFE_INLINE Words FOR(load)(const uint32_t *words) {
    Words loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

/* A bit for each byte of 8 words that is not 0. The outer bytes of a word hold the cells within 4 of a side. */
FIELD_TARGET LIFE_INLINE uint32_t FOR(set_bytes)(const Words *words) {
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
FIELD_TARGET LIFE_INLINE uint32_t FOR(step_tile)(const life_rule *rule, int generations, const uint32_t *window,
                                                 uint32_t *next, uint32_t *restrict log) {
    static const uint32_t kept[8] = {0, 0xffffff0, 0xffffff0, 0xffffff0, 0xffffff0, 0xffffff0, 0xffffff0, 0};
    const int beside = 2 * 4 * FIELD_PLANE;
    Words cells[ALL], changed[A_PLANE];
#define AT(i) ((i) / A_PLANE * FIELD_PLANE + (i) % A_PLANE * WIDTH)
    EACH(i, ALL) {
        const uint32_t *at = window + AT(i);
        cells[i] = FOR(load)(at - beside) >> FIELD_TILE | FOR(load)(at) | FOR(load)(at + beside) << FIELD_TILE;
    }
    if (rule->kind == LIFE_CONWAY) {
        while (generations--) FOR(generation)(rule, LIFE_CONWAY, cells);
    } else {
        Words apart[ALL]; /* so that the others' address is not taken, and they can live in registers */
        EACH(i, ALL) apart[i] = cells[i];
        FOR(other_rule)(rule, apart, generations);
        EACH(i, ALL) cells[i] = apart[i];
    }
    EACH(i, ALL) {
        Words keep = FOR(load)(kept + i % A_PLANE * WIDTH), change = (cells[i] ^ FOR(load)(window + AT(i))) & keep;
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
    return FOR(set_bytes)(changed);
}

FIELD_TARGET static void FOR(step)(life_field *f, int generations) {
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
            uint32_t bytes = FOR(step_tile)(rule, generations, tile + now * buffer, tile + !now * buffer,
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

FIELD_TARGET static int FOR(population)(const field_column column, int row) {
    int population = 0;
    EACH(plane, 4) EACH(pair, 3) {
        uint64_t words;
        memcpy(&words, &column[plane][6 * row + 2 * pair], sizeof words);
        population += life_bit_count(words);
    }
    return population;
}

#undef A_PLANE
#undef ALL
#undef Words
#undef EACH
#undef PICK
#undef LATER
#undef SOONER
#undef OVER
#undef UNDER
#undef TABLE
#undef ODD
#undef CARRY
#undef AT
#undef WIDTH
#undef FOR
#undef FIELD_TARGET
