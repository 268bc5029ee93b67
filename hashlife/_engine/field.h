/* A field: a bounded board for soups, which steps quickly, sets escaping ships aside, and can go back in time.
 *
 * It has 64x64 tiles of 24x24 cells, and a set of tiles is a word for each row of them. A step is 4 generations.
 * A strip is 4 rows of a tile. It sleeps while the cells within 4 of it are as they were a step before, for then it
 * will be so again. The kernel steps a patch at a time, which is 6 strips of a column, from any strip that is awake.
 *
 * After each stride of 4 steps, an isolated group that has merely moved in the last step is lifted off the tiles
 * as a fleet. It flies by arithmetic for as long as nothing could reach it within the next stride, and otherwise
 * it lands on the tiles again. So the tiles and the flying fleets together are always exactly the board.
 *
 * Every change to the tiles is logged as an exclusive or, which serves both to undo and to redo it.
 */
#ifndef LIFE_FIELD_H
#define LIFE_FIELD_H

#include "kernel_types.h"

enum {
    FIELD_TILES = 64, FIELD_TILE = 24, FIELD_SIDE = FIELD_TILES * FIELD_TILE,
    FIELD_STEP = 4, FIELD_STEPS_A_STRIDE = 4, FIELD_STRIDE = FIELD_STEP * FIELD_STEPS_A_STRIDE,
    FIELD_MOST_STEPS = 1 << 15, FIELD_MOST_FLEETS = 1024, FIELD_LARGEST_FLEET = 48, FIELD_WIDEST_FLEET = 4,
    FIELD_LOG = 1 << 15, FIELD_PATCH = FIELD_TILE / 4, FIELD_STRIPS = FIELD_SIDE / 4,
    FIELD_BANDS = FIELD_STRIPS / 64 + 1, FIELD_FIRST_BIT = 32, /* so that the field's middle is that of a band */
    FIELD_PLANE = FIELD_STRIPS + 16,    /* padded, so that the planes do not share the cache's sets */
    FIELD_BETWEEN_STEPS = FIELD_STEP - 1, /* how far a cell can be from those of the last whole step */
    FIELD_CLOSE = 2                       /* cells further apart than this evolve separately */
};

typedef struct { int64_t x, y; } field_cell;
typedef struct { int left, top, right, bottom; } field_box; /* inclusive, of cells or of tiles */

typedef struct {
    int lifted, landed; /* steps; it flies from the first until just before the second */
    int dx, dy, count;
    field_box box; /* with the cells, as at step 0 had it always flown */
    field_cell cells[FIELD_LARGEST_FLEET];
} field_fleet;

/* Row y of a column of tiles is word y / 4 of plane y % 4, in bits 4 to 27. So a patch with its margin of 4 is
 * 8 consecutive words in each plane, and the rows above and below those are the same words of the next plane. */
typedef uint32_t field_column[4][FIELD_PLANE];
typedef uint32_t field_window[4][8];

typedef struct { /* a set of strips, in bands of 64; `columns` says which words are not 0 */
    uint64_t columns[FIELD_BANDS], strips[FIELD_BANDS][FIELD_TILES];
} field_strips;

typedef struct life_field life_field;
typedef struct {
    /* Advances the waking strips by up to 4 generations into the other buffer, and logs their changes. */
    void (*step)(life_field *, int generations);
    int (*population)(const field_column, int row);
} field_kernel;

struct life_field {
    field_window log[FIELD_LOG]; /* a ring */
    field_column cells[FIELD_TILES][2];
    uint16_t logged_patch[FIELD_LOG], populations[FIELD_TILES][FIELD_TILES];
    uint32_t logged, most_logged, logged_by[FIELD_MOST_STEPS + 1];
    field_strips waking[2]; /* for each buffer */
    uint64_t uncounted[FIELD_TILES], uncounted_rows; /* where `populations` and `occupied` may be out of date */
    uint64_t occupied[FIELD_TILES], used[FIELD_TILES], used_lines; /* the last has both the rows and the columns */
    int now; /* the buffer that holds the present. The other holds the step before. */
    int steps, shown_step, population, flying_population, fleet_count;
    int64_t work; /* patches stepped */
    const life_rule *rule; /* which must not take turns with another */
    field_kernel kernel;
    field_fleet fleets[FIELD_MOST_FLEETS];
};

#define FIELD_EACH(bit, set) \
    for (uint64_t bit##s_left = (set), bit; bit##s_left && (bit = life_lowest_bit(bit##s_left), 1); \
         bit##s_left &= bit##s_left - 1)

#if defined(__GNUC__)
#define FIELD_UNROLL _Pragma("GCC unroll 8")
#else
#define FIELD_UNROLL
#endif

/* `three` has a byte of strips for the column to the left, one for this, and one for that to the right. */
LIFE_INLINE void field_add_strips(field_strips *set, size_t band, size_t column, uint64_t three, int shift) {
    uint64_t tops = (three | ((three & 0x7f7f7f) + 0x7f7f7f)) & 0x808080; /* of the bytes that are not 0 */
    for (int i = 0; i < 3; i++) set->strips[band][column - 1 + i] |= (three >> 8 * i & 255) << shift;
    set->columns[band] |= (tops * 0x4081 >> 21 & 7) << (column - 1);
}

/* Wakes what a patch's changes can reach. A byte of `changes` has a bit for each of its strips, from bit 1. The
 * three bytes are for changes within 4 of its left side, anywhere, and within 4 of its right side. */
LIFE_INLINE void field_wake(field_strips *waking, size_t column, size_t strip, uint32_t changes) {
    size_t bit = strip - 1 + FIELD_FIRST_BIT, room = 64 - bit % 64;
    uint64_t near = changes | changes << 1 | changes >> 1;
    if (room < 8) {
        uint64_t over = near & 0x010101 * (255 >> room << room);
        field_add_strips(waking, bit / 64 + 1, column, over >> room, 0);
        near ^= over;
    }
    field_add_strips(waking, bit / 64, column, near, bit % 64);
}

/* Those bytes, for a word that has the changes of one strip. */
LIFE_INLINE uint32_t field_changes(uint32_t word, int bit) {
    return (((word & 255) != 0) | (word != 0) << 8 | (word >> 24 != 0) << 16) << bit;
}

#define WIDTH 1
#define NAMED(name) plain_field_##name
#define TARGET
#include "field_kernel.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))
#define FIELD_HAS_BASELINE
#define WIDTH 4
#define NAMED(name) baseline_field_##name
#define TARGET
#include "field_kernel.h"
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define FIELD_HAS_AVX
#include <immintrin.h>

#define WIDTH 8
#define NAMED(name) avx2_field_##name
#define TARGET __attribute__((target("avx2,popcnt")))
#include "field_kernel.h"

#define WIDTH 8
#define FIELD_HAS_GATES
#define NAMED(name) avx512_field_##name
#define TARGET __attribute__((target("avx512f,avx512dq,avx512vl,avx512bw,popcnt")))
#include "field_kernel.h"
#endif

/* The field's kernel for the instruction set that the engine's kernel of this name uses. */
static field_kernel field_kernel_called(const char *name) {
#define FIELD_TRY(set) if (!strcmp(name, #set)) return (field_kernel){set##_field_step, set##_field_population}
#ifdef FIELD_HAS_AVX
    FIELD_TRY(avx512);
    FIELD_TRY(avx2);
#endif
#ifdef FIELD_HAS_BASELINE
    FIELD_TRY(baseline);
#endif
    return (field_kernel){plain_field_step, plain_field_population};
}

/* ---- Cells and tiles ---- */

LIFE_INLINE uint32_t *field_word(life_field *f, int buffer, unsigned column, unsigned y) {
    return &f->cells[column][buffer][y % 4][y / 4];
}

LIFE_INLINE int field_is_alive(life_field *f, int64_t x, int64_t y) {
    if ((uint64_t)x >= FIELD_SIDE || (uint64_t)y >= FIELD_SIDE) return 0;
    return *field_word(f, f->now, (unsigned)x / FIELD_TILE, y) >> ((unsigned)x % FIELD_TILE + 4) & 1;
}

/* The bits from `first` to `last`, of those that a word has. */
LIFE_INLINE uint64_t field_span(int first, int last) {
    if (first > 63 || last < 0) return 0;
    return ~0ull << (first < 0 ? 0 : first) & ~0ull >> (last > 63 ? 0 : 63 - last);
}

/* The tiles that hold these cells, or would if the field went on. */
LIFE_INLINE field_box field_tiles_of(field_box cells) {
#define FIELD_TILE_OF(at) ((at) < 0 ? -1 : (at) / FIELD_TILE)
    return (field_box){FIELD_TILE_OF(cells.left), FIELD_TILE_OF(cells.top), FIELD_TILE_OF(cells.right),
                       FIELD_TILE_OF(cells.bottom)};
}

LIFE_INLINE int field_is_inside(field_box tiles) {
    return tiles.left > 1 && tiles.top > 1 && tiles.right < FIELD_TILES - 2 && tiles.bottom < FIELD_TILES - 2;
}

static field_box field_box_of(const field_cell *cells, int count) {
    field_box box = {cells[0].x, cells[0].y, cells[0].x, cells[count - 1].y};
    for (int i = 1; i < count; i++) {
        if (cells[i].x < box.left) box.left = cells[i].x;
        if (cells[i].x > box.right) box.right = cells[i].x;
    }
    return box;
}

static void field_put_to_sleep(field_strips *waking) {
    for (int band = 0; band < FIELD_BANDS; band++) {
        FIELD_EACH(column, waking->columns[band]) waking->strips[band][column] = 0;
        waking->columns[band] = 0;
    }
}

LIFE_INLINE int field_is_asleep(const life_field *f) {
    uint64_t columns = 0;
    for (int band = 0; band < FIELD_BANDS; band++) columns |= f->waking[f->now].columns[band];
    return !columns;
}

/* Wakes all that is near a cell of the counted tiles. */
static void field_wake_all(life_field *f) {
    field_put_to_sleep(&f->waking[f->now]);
    FIELD_EACH(row, f->used_lines) FIELD_EACH(column, f->occupied[row]) {
        uint32_t changes = 0;
        for (int i = 0; i < FIELD_PATCH; i++) {
            uint32_t word = 0;
            for (int plane = 0; plane < 4; plane++) word |= f->cells[column][f->now][plane][FIELD_PATCH * row + i];
            changes |= field_changes(word, i + 1);
        }
        field_wake(&f->waking[f->now], column, FIELD_PATCH * row, changes);
    }
}

LIFE_INLINE void field_uncount(life_field *f, unsigned column, unsigned strip) {
    unsigned row = strip / FIELD_PATCH;
    f->uncounted[row] |= 1ull << column, f->uncounted_rows |= 1ull << row;
}

static void field_count(life_field *f) {
    FIELD_EACH(row, f->uncounted_rows) {
        uint64_t occupied = f->occupied[row] & ~f->uncounted[row];
        FIELD_EACH(column, f->uncounted[row]) {
            int population = f->kernel.population(f->cells[column][f->now], row);
            f->population += population - f->populations[row][column];
            f->populations[row][column] = population;
            occupied |= (uint64_t)(population > 0) << column;
        }
        f->used[row] |= f->uncounted[row], f->used_lines |= f->uncounted[row];
        f->occupied[row] = occupied, f->uncounted[row] = 0;
    }
    f->used_lines |= f->uncounted_rows, f->uncounted_rows = 0;
}

/* Lists the cells of some counted tiles in reading order, and returns how many there are. */
static int field_list(life_field *f, int buffer, field_box tiles, field_cell *cells) {
    int count = 0;
    for (int row = tiles.top; row <= tiles.bottom; row++) {
        uint64_t columns = field_span(tiles.left, tiles.right) & (buffer == f->now ? f->occupied[row] : ~0ull);
        for (int y = FIELD_TILE * row; columns && y < FIELD_TILE * (row + 1); y++)
            FIELD_EACH(column, columns) FIELD_EACH(bit, *field_word(f, buffer, column, y) >> 4)
                cells[count++] = (field_cell){FIELD_TILE * column + bit, y};
    }
    return count;
}

/* Empties the field and puts the cells, moved by (dx, dy), on it. They must be well inside. */
static void field_start(life_field *f, const field_cell *cells, int count, int64_t dx, int64_t dy) {
    FIELD_EACH(row, f->used_lines | f->uncounted_rows) {
        FIELD_EACH(column, f->used[row] | f->uncounted[row]) {
            for (int plane = 0; plane < 8; plane++) memset(&f->cells[column][plane / 4][plane % 4][6 * row], 0, 24);
            f->populations[row][column] = 0;
        }
        f->used[row] = f->uncounted[row] = f->occupied[row] = 0;
    }
    field_put_to_sleep(&f->waking[!f->now]);
    f->used_lines = f->uncounted_rows = f->logged = f->work = 0;
    f->steps = f->population = f->flying_population = f->fleet_count = 0;
    for (int i = 0; i < count; i++) {
        unsigned x = cells[i].x + dx, y = cells[i].y + dy;
        *field_word(f, f->now, x / FIELD_TILE, y) |= 16u << x % FIELD_TILE;
        field_uncount(f, x / FIELD_TILE, y / 4);
    }
    field_count(f);
    field_wake_all(f);
}

/* ---- The log ---- */

LIFE_INLINE void field_uncount_patch(life_field *f, unsigned patch) {
    field_uncount(f, patch % FIELD_TILES, patch / FIELD_TILES);
    field_uncount(f, patch % FIELD_TILES, patch / FIELD_TILES + FIELD_PATCH - 1);
}

/* Makes or unmakes the changes between two places in the log. */
static void field_replay(life_field *f, uint32_t one, uint32_t other) {
    for (uint32_t at = one < other ? one : other; at < (one < other ? other : one); at++) {
        unsigned patch = f->logged_patch[at % FIELD_LOG];
        for (int plane = 0; plane < 4; plane++) {
            uint32_t *restrict words = &f->cells[patch % FIELD_TILES][f->now][plane][patch / FIELD_TILES];
            const uint32_t *restrict changes = f->log[at % FIELD_LOG][plane] + 1;
            for (int i = 0; i < FIELD_PATCH; i++) words[i] ^= changes[i];
        }
        field_uncount_patch(f, patch);
    }
}

/* Takes a fleet off the tiles, or puts it on them, where it is at this step. */
static void field_toggle(life_field *f, const field_fleet *fleet, int step) {
    uint32_t first = f->logged;
    for (int i = 0, last_patch = -1; i < fleet->count; i++) {
        unsigned x = fleet->cells[i].x + step * fleet->dx, y = fleet->cells[i].y + step * fleet->dy;
        unsigned strip = y / FIELD_TILE * FIELD_PATCH, word = y / 4 - strip + 1, bit = 16u << x % FIELD_TILE;
        int patch = strip * FIELD_TILES + x / FIELD_TILE;
        if (patch != last_patch) {
            memset(f->log[f->logged % FIELD_LOG], 0, sizeof(field_window));
            f->logged_patch[f->logged++ % FIELD_LOG] = last_patch = patch;
        }
        f->log[(f->logged - 1) % FIELD_LOG][y % 4][word] |= bit;
        field_wake(&f->waking[f->now], x / FIELD_TILE, strip, field_changes(bit, word));
    }
    field_replay(f, first, f->logged);
    field_count(f);
}

/* ---- Fleets ---- */

LIFE_INLINE int field_is_flying(const field_fleet *fleet, int step) {
    return fleet->lifted <= step && step < fleet->landed;
}

/* The box that holds the fleet at every step from `first` to `last`, grown by a margin. */
LIFE_INLINE field_box field_path(const field_fleet *fleet, int first, int last, int margin) {
    int dx = fleet->dx, dy = fleet->dy;
    return (field_box){fleet->box.left + dx * (dx > 0 ? first : last) - margin,
                       fleet->box.top + dy * (dy > 0 ? first : last) - margin,
                       fleet->box.right + dx * (dx > 0 ? last : first) + margin,
                       fleet->box.bottom + dy * (dy > 0 ? last : first) + margin};
}

static int field_stay_apart(const field_fleet *one, const field_fleet *other, int step) {
    field_box a = field_path(one, step, step, 2 * FIELD_BETWEEN_STEPS + FIELD_CLOSE);
    field_box b = field_path(other, step, step, 0);
    return (a.right < b.left && one->dx <= other->dx) || (b.right < a.left && other->dx <= one->dx) ||
           (a.bottom < b.top && one->dy <= other->dy) || (b.bottom < a.top && other->dy <= one->dy);
}

/* Grows a box of tiles until empty tiles surround it. False if that takes in one that is still, or too much. */
static int field_isolate(const life_field *f, const uint64_t *changed, field_box *tiles) {
    for (;;) {
        uint64_t columns = 0, rows = 0, near = field_span(tiles->left - 1, tiles->right + 1), still = 0;
        for (int row = tiles->top - 1; row <= tiles->bottom + 1; row++) {
            uint64_t found = f->occupied[row] & near;
            columns |= found, rows |= (uint64_t)(found != 0) << row, still |= found & ~changed[row];
        }
        field_box grown = {life_lowest_bit(columns), life_lowest_bit(rows),
                           life_highest_bit(columns), life_highest_bit(rows)};
        if (still || grown.right - grown.left >= FIELD_WIDEST_FLEET ||
            grown.bottom - grown.top >= FIELD_WIDEST_FLEET)
            return 0;
        if (!memcmp(&grown, tiles, sizeof grown)) return field_is_inside(grown);
        *tiles = grown;
    }
}

static int field_population_before(life_field *f, field_box tiles, int margin) {
    int population = 0;
    for (int row = tiles.top - margin; row <= tiles.bottom + margin; row++)
        for (int column = tiles.left - margin; column <= tiles.right + margin; column++)
            population += f->kernel.population(f->cells[column][!f->now], row);
    return population;
}

/* Lifts the cells of isolated tiles, if they are those of the step before but moved, and will meet no fleet. */
static void field_try_lifting(life_field *f, field_box tiles) {
    field_fleet *fleet = &f->fleets[f->fleet_count];
    field_cell before[FIELD_LARGEST_FLEET];
    int count = 0;
    for (int row = tiles.top; row <= tiles.bottom; row++)
        for (int column = tiles.left; column <= tiles.right; column++) count += f->populations[row][column];
    if (count > FIELD_LARGEST_FLEET || field_population_before(f, tiles, 0) != count) return;
    field_list(f, f->now, tiles, fleet->cells);
    field_list(f, !f->now, tiles, before);
    int dx = fleet->cells[0].x - before[0].x, dy = fleet->cells[0].y - before[0].y;
    for (int i = 0; i < count; i++) {
        if (fleet->cells[i].x != before[i].x + dx || fleet->cells[i].y != before[i].y + dy) return;
        fleet->cells[i].x -= f->steps * dx, fleet->cells[i].y -= f->steps * dy;
    }
    if (!(dx || dy) || field_population_before(f, tiles, 1) != count) return;
    fleet->lifted = f->steps, fleet->landed = FIELD_MOST_STEPS + 1;
    fleet->dx = dx, fleet->dy = dy, fleet->count = count, fleet->box = field_box_of(fleet->cells, count);
    for (const field_fleet *other = f->fleets; other < fleet; other++)
        if (field_is_flying(other, f->steps) && !field_stay_apart(fleet, other, f->steps)) return;
    field_toggle(f, fleet, f->steps);
    f->fleet_count++, f->flying_population += count;
}

/* Lands the fleets that light from the tiles could come close to within a stride. False if one is outside. */
static int field_land_the_threatened(life_field *f) {
    for (int i = 0; i < f->fleet_count; i++) {
        field_fleet *fleet = &f->fleets[i];
        if (!field_is_flying(fleet, f->steps)) continue;
        field_box near = field_tiles_of(field_path(fleet, f->steps, f->steps + FIELD_STEPS_A_STRIDE,
                                                   FIELD_BETWEEN_STEPS + FIELD_CLOSE + FIELD_STRIDE));
        uint64_t columns = 0;
        FIELD_EACH(row, field_span(near.top, near.bottom)) columns |= f->occupied[row];
        if (!(columns & field_span(near.left, near.right))) continue;
        if (!field_is_inside(field_tiles_of(field_path(fleet, f->steps, f->steps, 0)))) return 0;
        field_toggle(f, fleet, fleet->landed = f->steps);
        f->flying_population -= fleet->count;
        i = -1; /* it may threaten one that was passed over */
    }
    return 1;
}

/* ---- Time ---- */

/* Advances 16 generations. False, with the field spoilt, if the board or its history has outgrown it. */
static int field_stride(life_field *f) {
    uint32_t first = f->logged;
    if (f->steps == FIELD_MOST_STEPS || f->used_lines & ~field_span(2, FIELD_TILES - 3)) return 0;
    for (int i = 0; i < FIELD_STEPS_A_STRIDE; i++) {
        f->logged_by[f->steps++] = f->logged;
        f->kernel.step(f, FIELD_STEP);
        f->now = !f->now;
    }
    for (uint32_t at = first; at < f->logged; at++) field_uncount_patch(f, f->logged_patch[at % FIELD_LOG]);
    uint64_t changed[FIELD_TILES], changed_rows = f->uncounted_rows;
    memcpy(changed, f->uncounted, sizeof changed);
    field_count(f);
    FIELD_EACH(row, changed_rows & field_span(1, FIELD_TILES - 2)) {
        uint64_t corners = changed[row] & f->occupied[row] & ~(f->occupied[row] << 1) & ~f->occupied[row - 1];
        FIELD_EACH(column, corners) {
            field_box tiles = {column, row, column, row};
            if (f->populations[row][column] - 1u < FIELD_LARGEST_FLEET && f->fleet_count < FIELD_MOST_FLEETS &&
                field_isolate(f, changed, &tiles))
                field_try_lifting(f, tiles);
        }
    }
    return field_land_the_threatened(f);
}

/* Ends the run, so that its past can be shown. */
static void field_stop(life_field *f) { f->most_logged = f->logged_by[f->shown_step = f->steps] = f->logged; }

/* Makes the tiles hold the board of an earlier generation, but for the fleets that have flown ever since its
 * step. False, with the field spoilt, if the log does not go back so far. */
static int field_show(life_field *f, int generation) {
    int step = generation / FIELD_STEP;
    uint32_t end = f->logged_by[f->steps];
    if (f->most_logged - f->logged_by[step] >= FIELD_LOG) return 0;
    field_replay(f, end, f->logged); /* what was logged only for the last showing */
    field_replay(f, f->logged_by[f->shown_step], f->logged_by[step]);
    f->logged = end, f->shown_step = step;
    for (const field_fleet *fleet = f->fleets; fleet < f->fleets + f->fleet_count; fleet++)
        if (field_is_flying(fleet, step) && fleet->landed <= f->steps) field_toggle(f, fleet, step);
    if (generation % FIELD_STEP) {
        uint32_t first = f->logged;
        field_count(f);
        field_wake_all(f);
        f->kernel.step(f, generation % FIELD_STEP);
        field_replay(f, first, f->logged);
    }
    field_count(f);
    if (f->logged > f->most_logged) f->most_logged = f->logged;
    return f->most_logged - f->logged_by[step] < FIELD_LOG;
}

#endif
