/* What the engines share with the kernel.
 *
 * A bitmap is 32 rows of 32 cells, and a window is 64 rows of 64. Bit x of row y is the cell (x, y).
 * A window fixes the bitmap at its centre for up to 16 generations.
 */
#ifndef LIFE_KERNEL_TYPES_H
#define LIFE_KERNEL_TYPES_H

#include "platform.h"

enum { LIFE_CONWAY, LIFE_TOTALISTIC, LIFE_HEXAGONAL, LIFE_DIAGRAM };
enum { LIFE_INPUT_PLANES = 11, LIFE_MAX_GATES = 144 };

/* A totalistic rule gives, for each number of pairs among the neighbours (0 to 4), four bits of `terms`. The
 * cell lives if an odd number of these hold: the first; the second, and it is alive; the third, and it has an
 * odd neighbour left over; the fourth, and both. `used` has a bit for each number that has any term. A hexagonal
 * rule is the same without the north-east and the south-west, and von Neumann's also lacks the other `corners`.
 *
 * Any rule is also a decision diagram. Planes 0 and 1 are constant, and the nine cells follow by rows. Gate i
 * writes plane LIFE_INPUT_PLANES + i, taking the cells of its second plane where its first is set, else its third.
 * `deaths` is its table, as look_up.h wants it.
 *
 * `next` is the rule for the generation after: this one, unless two of the same kind take turns, as under B0. */
typedef struct life_rule {
    const struct life_rule *next;
    int kind, terms, used, corners, gate_count, output;
    uint8_t gates[LIFE_MAX_GATES][3], deaths[4][16];
} life_rule;

/* How many of these generations a rule runs before the next takes over. */
LIFE_INLINE int life_turn(const life_rule *rule, int generations) { return rule->next == rule ? generations : 1; }

/* What the tile stepper gives and gets besides the result. It asks for 1 generation or an even number, n. */
typedef struct {
    const uint64_t *habitable; /* or NULL; a window, outside which cells die in every generation */
    const uint64_t *counted;   /* or NULL; a window, outside which `populations` counts nothing */
    uint32_t *populations;     /* or NULL; out: the centre's population after each generation */
    uint32_t *envelope;           /* or NULL; out: the centre's cells that lived in any generation */
    /* Out, if n is even: the centre's cells that differ from two generations before... */
    uint32_t *stirred;  /* ...in any of the generations 2, 4, ... n - 2 */
    uint32_t *restless; /* ...in generation n */
} life_extras;

typedef struct {
    const char *name;
    /* Steps up to 64 windows, each made of four bitmaps (nw, ne, sw, se), and gives each result's hash too. */
    void (*step_quads)(const life_rule *, const uint32_t *const *quads, int count, int generations, uint32_t *out,
                       uint32_t *hashes);
    /* Steps the window in the middle of nine bitmaps, given by rows. */
    void (*step_middle)(const life_rule *, const uint32_t *const *nine, int generations,
                        const life_extras *, uint32_t *out);
    void (*step_window)(const life_rule *, const uint64_t *window, int generations, const life_extras *,
                        uint32_t *out);
    /* Gives the whole window, which is right as far from its edge as the number of generations. */
    void (*evolve)(const life_rule *, const uint64_t *window, int generations, uint64_t *out);
    int (*population)(const uint32_t *bitmap);
} life_kernel;

/* Zero for the empty bitmap and no other. A sum of keyed products, as it vectorises well. */
LIFE_INLINE uint32_t life_hash_bitmap(const uint32_t *rows) {
    uint64_t sum = 0;
    uint32_t any = 0;
    for (uint32_t i = 0; i < 16; i++) {
        uint32_t key = (i + 1) * 0x9e3779b9u, other = (key ^ key >> 15) * 0x85ebca6bu;
        sum += (uint64_t)(rows[i] + (other ^ other >> 13)) * (rows[i + 16] + other * key);
        any |= rows[i] | rows[i + 16];
    }
    sum = (sum ^ sum >> 32) * 0xd6e8feb86659fd93ull;
    return any ? (uint32_t)(sum >> 32) | 1 : 0;
}

#endif
