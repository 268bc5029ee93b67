/* Steps any rule by looking up each cell's fate, which with AVX2 beats all but a small diagram.
 *
 * A cell is a byte, 0 or -1. A row of three has the code -(west + 2 * middle + 4 * east) modulo 8. The code
 * above and the cell itself index 16 bytes, the cells at its sides choose among four such tables, and the code
 * below picks a bit of the byte. Each generation overwrites the last, one byte to the left, so that stepping a
 * column spoils nothing that the next column needs.
 *
 * Two thirds of the work on a lone window would go on its margin. So windows that share bitmaps are laid on one
 * sheet, where they share that work too. A centre depends on its own window alone, whatever lies beside it.
 */
#define LOOK_UP_TARGET __attribute__((target("avx2")))

enum { LIFE_FEWEST_GATES_LOOKED_UP = 20 };
enum { SHEET_SIDE = 9 /* bitmaps */, SHEET_STRIDE = 32 * SHEET_SIDE + 32, SHEET_MOST_WINDOWS = 64 };

typedef struct { /* 32 cells of a row, with those to each side */
    __m256i west, middle, east, code;
} look_up_row;

LOOK_UP_TARGET LIFE_INLINE __m256i look_up_bits(void) { return _mm256_set1_epi64x(0x8040201008040201); }

LOOK_UP_TARGET LIFE_INLINE __m256i look_up_load(const int8_t *cells) { return _mm256_loadu_si256((const void *)cells); }

LOOK_UP_TARGET LIFE_INLINE void look_up_unpack(uint32_t row, int8_t *cells) {
    const __m256i bytes = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32(row), bytes) & look_up_bits();
    _mm256_storeu_si256((void *)cells, _mm256_cmpeq_epi8(spread, look_up_bits()));
}

LOOK_UP_TARGET LIFE_INLINE uint32_t look_up_pack(const int8_t *cells) {
    return _mm256_movemask_epi8(look_up_load(cells));
}

LOOK_UP_TARGET LIFE_INLINE look_up_row look_up_read(const int8_t *cells) {
    __m256i west = look_up_load(cells - 1), middle = look_up_load(cells), east = look_up_load(cells + 1);
    __m256i pair = _mm256_add_epi8(_mm256_add_epi8(east, east), middle);
    __m256i three = _mm256_add_epi8(_mm256_add_epi8(pair, pair), west);
    return (look_up_row){west, middle, east, three & _mm256_set1_epi8(7)};
}

/* GCC would put a needless comparison before the intrinsic. */
LOOK_UP_TARGET LIFE_INLINE __m256i look_up_choose(__m256i cells, __m256i if_dead, __m256i if_alive) {
    __m256i chosen;
    __asm__("vpblendvb %3, %2, %1, %0" : "=x"(chosen) : "x"(if_dead), "x"(if_alive), "x"(cells));
    return chosen;
}

/* One generation of an even number of rows, 32 cells wide. */
LOOK_UP_TARGET LIFE_INLINE void look_up_column(const life_rule *rule, int8_t *cells, int stride, int rows) {
    __m256i deaths[4], above = look_up_read(cells - stride).code;
    for (int i = 0; i < 4; i++) deaths[i] = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)rule->deaths[i]));
    look_up_row level = look_up_read(cells);
    for (; rows > 0; rows -= 2) {
        LIFE_UNROLLED for (int twice = 0; twice < 2; twice++, cells += stride) {
            __m256i index = _mm256_sub_epi8(_mm256_add_epi8(above, above), level.middle), found[4];
            LIFE_UNROLLED for (int i = 0; i < 4; i++) found[i] = _mm256_shuffle_epi8(deaths[i], index);
            __m256i dies = look_up_choose(level.east, look_up_choose(level.west, found[0], found[1]),
                                          look_up_choose(level.west, found[2], found[3]));
            above = level.code, level = look_up_read(cells + stride);
            dies &= _mm256_shuffle_epi8(look_up_bits(), level.code);
            _mm256_storeu_si256((void *)(cells - 1), _mm256_cmpeq_epi8(dies, _mm256_setzero_si256()));
        }
    }
}

/* Steps the whole of one window, by up to 16 generations. */
LOOK_UP_TARGET LIFE_APART void look_up_window(const life_rule *rule, uint64_t *window, int generations) {
    enum { STRIDE = 96 };
    __m256i room[66 * STRIDE / 32 + 1] = {0};
    int8_t *cells = (int8_t *)room + STRIDE + 32;
    for (int i = 0; i < 128; i++) look_up_unpack(window[i / 2] >> i % 2 * 32, cells + i / 2 * STRIDE + i % 2 * 32);
    for (; generations--; cells--, rule = rule->next)
        for (int x = 0; x < 64; x += 32) look_up_column(rule, cells + x, STRIDE, 64);
    for (int y = 0; y < 64; y++)
        window[y] = look_up_pack(cells + y * STRIDE) | (uint64_t)look_up_pack(cells + y * STRIDE + 32) << 32;
}

typedef struct {
    const uint32_t *bitmaps[2 * SHEET_SIDE][2 * SHEET_SIDE]; /* by columns; the first window is in the middle */
    int left, top, right, bottom, count;                     /* the edges are those of the windows' corners */
    struct { int number, x, y; } windows[SHEET_MOST_WINDOWS];
} look_up_sheet;

/* Lays a window with its north-west bitmap here, if it fits and agrees with what is there. */
LIFE_INLINE int sheet_lay(look_up_sheet *sheet, const uint32_t *const *quads, int number, int x, int y) {
    int left = x < sheet->left ? x : sheet->left, right = x > sheet->right ? x : sheet->right;
    int top = y < sheet->top ? y : sheet->top, bottom = y > sheet->bottom ? y : sheet->bottom;
    if (right - left > SHEET_SIDE - 2 || bottom - top > SHEET_SIDE - 2) return 0;
    for (int i = 0; i < 4; i++) {
        const uint32_t *there = sheet->bitmaps[x + i % 2][y + i / 2];
        if (there && there != quads[4 * number + i]) return 0;
    }
    for (int i = 0; i < 4; i++) sheet->bitmaps[x + i % 2][y + i / 2] = quads[4 * number + i];
    sheet->left = left, sheet->top = top, sheet->right = right, sheet->bottom = bottom;
    sheet->windows[sheet->count].number = number;
    sheet->windows[sheet->count].x = x, sheet->windows[sheet->count++].y = y;
    return 1;
}

/* Lays the first of the waiting windows and all that can be joined to it, and returns the rest. */
static uint64_t sheet_fill(look_up_sheet *sheet, const uint32_t *const *quads, uint64_t waiting) {
    const int middle = SHEET_SIDE - 1;
    *sheet = (look_up_sheet){.left = middle, .top = middle, .right = middle, .bottom = middle};
    sheet_lay(sheet, quads, life_lowest_bit(waiting), middle, middle);
    waiting &= waiting - 1;
    for (int i = 0; i < sheet->count; i++) {
        const uint32_t *const *laid = quads + 4 * sheet->windows[i].number;
        int x = sheet->windows[i].x, y = sheet->windows[i].y;
        for (uint64_t others = waiting; others; others &= others - 1) {
            int number = life_lowest_bit(others);
            const uint32_t *const *quad = quads + 4 * number;
            if ((quad[0] == laid[1] && sheet_lay(sheet, quads, number, x + 1, y)) ||
                (quad[0] == laid[2] && sheet_lay(sheet, quads, number, x, y + 1)) ||
                (quad[1] == laid[0] && sheet_lay(sheet, quads, number, x - 1, y)) ||
                (quad[2] == laid[0] && sheet_lay(sheet, quads, number, x, y - 1)))
                waiting ^= 1ull << number;
        }
    }
    return waiting;
}

LOOK_UP_TARGET static void sheet_step(const life_rule *rule, const look_up_sheet *sheet, int generations,
                                      int8_t *room, uint32_t *out) {
    enum { STRIDE = SHEET_STRIDE };
    struct { int start, rows; } columns[SHEET_SIDE * SHEET_SIDE / 2]; /* unbroken, and in order from the left */
    int8_t *cells = room + 32;
    int count = 0;
#define PLACE(x, y) (32 * ((y) - sheet->top) * STRIDE + 32 * ((x) - sheet->left))
    for (int x = sheet->left; x < sheet->right + 2; x++) {
        for (int y = sheet->top; y < sheet->bottom + 2; y++) {
            const uint32_t *bitmap = sheet->bitmaps[x][y];
            if (!bitmap) continue;
            if (!sheet->bitmaps[x][y - 1]) columns[count].start = PLACE(x, y), columns[count++].rows = 0;
            columns[count - 1].rows += 32;
            for (int row = 0; row < 32; row++) look_up_unpack(bitmap[row], cells + PLACE(x, y) + row * STRIDE);
        }
    }
    for (int margin = 17 - generations; margin <= 16; margin++, cells--, rule = rule->next)
        for (int i = 0; i < count; i++)
            look_up_column(rule, cells + columns[i].start + margin * STRIDE, STRIDE, columns[i].rows - 2 * margin);
    for (int i = 0; i < sheet->count; i++) {
        const int8_t *centre = cells + PLACE(sheet->windows[i].x, sheet->windows[i].y) + 16 * STRIDE + 16;
        for (int y = 0; y < 32; y++) out[32 * sheet->windows[i].number + y] = look_up_pack(centre + y * STRIDE);
    }
#undef PLACE
}

/* Gives the centres of up to SHEET_MOST_WINDOWS windows of four bitmaps. False if there was no memory for it. */
static int look_up_quads(const life_rule *rule, const uint32_t *const *quads, int count, int generations,
                         uint32_t *out) {
    look_up_sheet sheet;
    int8_t *room = _mm_malloc(32 * SHEET_SIDE * SHEET_STRIDE + 32, 32); /* too much for a small thread's stack */
    if (!room) return 0;
    for (uint64_t waiting = count ? ~0ull >> (64 - count) : 0; waiting;) {
        waiting = sheet_fill(&sheet, quads, waiting);
        sheet_step(rule, &sheet, generations, room, out);
    }
    _mm_free(room);
    return 1;
}
