/* A field: a bounded board for soups, which steps quickly, sets escaping ships aside, and can go back in time.
 *
 * It has 64x64 tiles of 24x24 cells, and a step is 4 generations. A tile sleeps while the cells within 4 of it
 * are as they were a step before, for then it will be so again. Sets of tiles are a word for each row of tiles.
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
    FIELD_LOG = 1 << 15,
    FIELD_PLANE = FIELD_SIDE / 4 + 16, /* padded, so that the planes do not share the cache's sets */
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

/* Row y of a column of tiles is word y / 4 of plane y % 4, in bits 4 to 27. So a tile with its margin of 4 is
 * 8 consecutive words in each plane, and the rows above and below those are the same words of the next plane. */
typedef uint32_t field_column[4][FIELD_PLANE];
typedef uint32_t field_window[4][8];

typedef struct life_field life_field;
typedef struct {
    /* Advances the waking tiles by up to 4 generations into the other buffer, and logs their changes. */
    void (*step)(life_field *, int generations);
    int (*population)(const field_column, int row);
} field_kernel;

struct life_field {
    field_window log[FIELD_LOG]; /* a ring */
    field_column cells[FIELD_TILES][2];
    uint16_t logged_tile[FIELD_LOG], populations[FIELD_TILES][FIELD_TILES];
    uint32_t logged, most_logged, logged_by[FIELD_MOST_STEPS + 1];
    uint64_t waking[FIELD_TILES], waking_rows;
    uint64_t uncounted[FIELD_TILES], uncounted_rows; /* where `populations` and `occupied` may be out of date */
    uint64_t occupied[FIELD_TILES], used[FIELD_TILES];
    int now; /* the buffer that holds the present. The other holds the step before. */
    int steps, shown_step, population, flying_population, fleet_count;
    int64_t work; /* tiles stepped */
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

LIFE_INLINE int field_is_alive(life_field *f, int buffer, int64_t x, int64_t y) {
    if ((uint64_t)x >= FIELD_SIDE || (uint64_t)y >= FIELD_SIDE) return 0;
    return *field_word(f, buffer, (unsigned)x / FIELD_TILE, y) >> ((unsigned)x % FIELD_TILE + 4) & 1;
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

/* Wakes these tiles and those round them. */
static void field_wake(life_field *f, uint64_t columns, uint64_t rows) {
    FIELD_EACH(row, rows | rows << 1 | rows >> 1) {
        f->waking[row] |= columns | columns << 1 | columns >> 1;
        f->uncounted[row] |= columns;
        f->waking_rows |= 1ull << row, f->uncounted_rows |= 1ull << row;
    }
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
        f->occupied[row] = occupied, f->used[row] |= f->uncounted[row], f->uncounted[row] = 0;
    }
    f->uncounted_rows = 0;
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
    for (int row = 0; row < FIELD_TILES; row++) {
        FIELD_EACH(column, f->used[row] | f->uncounted[row]) {
            for (int plane = 0; plane < 8; plane++) memset(&f->cells[column][plane / 4][plane % 4][6 * row], 0, 24);
            f->populations[row][column] = 0;
        }
        f->used[row] = f->uncounted[row] = f->occupied[row] = f->waking[row] = 0;
    }
    f->waking_rows = f->uncounted_rows = f->logged = f->work = 0;
    f->steps = f->population = f->flying_population = f->fleet_count = 0;
    for (int i = 0; i < count; i++) {
        unsigned x = cells[i].x + dx, y = cells[i].y + dy;
        *field_word(f, f->now, x / FIELD_TILE, y) |= 16u << x % FIELD_TILE;
        f->uncounted[y / FIELD_TILE] |= 1ull << x / FIELD_TILE, f->uncounted_rows |= 1ull << y / FIELD_TILE;
    }
    FIELD_EACH(row, f->uncounted_rows) field_wake(f, f->used[row] = f->uncounted[row], 1ull << row);
    field_count(f);
}

/* ---- The log ---- */

/* Makes or unmakes the changes between two places in the log. */
static void field_replay(life_field *f, uint32_t one, uint32_t other) {
    for (uint32_t at = one < other ? one : other; at < (one < other ? other : one); at++) {
        unsigned tile = f->logged_tile[at % FIELD_LOG], row = tile / FIELD_TILES, column = tile % FIELD_TILES;
        for (int plane = 0; plane < 4; plane++) {
            uint32_t *restrict words = &f->cells[column][f->now][plane][6 * row];
            const uint32_t *restrict changes = f->log[at % FIELD_LOG][plane] + 1;
            for (int i = 0; i < 6; i++) words[i] ^= changes[i];
        }
        f->uncounted[row] |= 1ull << column, f->uncounted_rows |= 1ull << row;
    }
}

/* Takes a fleet off the tiles, or puts it on them, where it is at this step. */
static void field_toggle(life_field *f, const field_fleet *fleet, int step) {
    uint32_t first = f->logged;
    uint64_t columns = 0, rows = 0;
    for (int i = 0, last_tile = -1; i < fleet->count; i++) {
        unsigned x = fleet->cells[i].x + step * fleet->dx, y = fleet->cells[i].y + step * fleet->dy;
        int tile = y / FIELD_TILE * FIELD_TILES + x / FIELD_TILE;
        if (tile != last_tile) {
            memset(f->log[f->logged % FIELD_LOG], 0, sizeof(field_window));
            f->logged_tile[f->logged++ % FIELD_LOG] = last_tile = tile;
        }
        f->log[(f->logged - 1) % FIELD_LOG][y % 4][y % FIELD_TILE / 4 + 1] |= 16u << x % FIELD_TILE;
        columns |= 1ull << x / FIELD_TILE, rows |= 1ull << y / FIELD_TILE;
    }
    field_replay(f, first, f->logged);
    field_wake(f, columns, rows);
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

/* Grows a box of tiles until empty tiles surround it. False if that takes in a sleeper, or too much. */
static int field_isolate(const life_field *f, field_box *tiles) {
    for (;;) {
        uint64_t columns = 0, rows = 0, near = field_span(tiles->left - 1, tiles->right + 1), sleepers = 0;
        for (int row = tiles->top - 1; row <= tiles->bottom + 1; row++) {
            uint64_t found = f->occupied[row] & near;
            columns |= found, rows |= (uint64_t)(found != 0) << row, sleepers |= found & ~f->waking[row];
        }
        field_box grown = {life_lowest_bit(columns), life_lowest_bit(rows),
                           life_highest_bit(columns), life_highest_bit(rows)};
        if (sleepers || grown.right - grown.left >= FIELD_WIDEST_FLEET ||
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
    if (f->steps == FIELD_MOST_STEPS) return 0;
    for (int i = 0; i < FIELD_STEPS_A_STRIDE; i++) {
        uint64_t reached = f->waking_rows;
        FIELD_EACH(row, f->waking_rows) reached |= f->waking[row];
        if (reached & ~field_span(1, FIELD_TILES - 2)) return 0;
        f->logged_by[f->steps++] = f->logged;
        f->kernel.step(f, FIELD_STEP);
        f->now = !f->now;
    }
    field_count(f);
    FIELD_EACH(row, f->waking_rows & field_span(1, FIELD_TILES - 2)) {
        uint64_t corners = f->waking[row] & f->occupied[row] & ~(f->occupied[row] << 1) & ~f->occupied[row - 1];
        FIELD_EACH(column, corners) {
            field_box tiles = {column, row, column, row};
            if (f->populations[row][column] - 1u < FIELD_LARGEST_FLEET && f->fleet_count < FIELD_MOST_FLEETS &&
                field_isolate(f, &tiles))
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
        for (int row = 1; row < FIELD_TILES - 1; row++) {
            uint64_t near = f->occupied[row - 1] | f->occupied[row] | f->occupied[row + 1];
            f->waking[row] = (near | near << 1 | near >> 1) & field_span(1, FIELD_TILES - 2);
        }
        f->waking_rows = field_span(1, FIELD_TILES - 2);
        f->kernel.step(f, generation % FIELD_STEP);
        field_replay(f, first, f->logged);
    }
    field_count(f);
    if (f->logged > f->most_logged) f->most_logged = f->logged;
    return f->most_logged - f->logged_by[step] < FIELD_LOG;
}

#endif
