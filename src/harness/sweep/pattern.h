/* The data that memory tests write, as the host computes it. shaders/include/pattern.glsl does
 * the same on the device. A pattern depends on nothing but its keys and the word's index. */
#ifndef GV_HARNESS_SWEEP_PATTERN_H
#define GV_HARNESS_SWEEP_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum gv_pattern_kind {
    GV_PATTERN_PAIR,    /* key[0] in even words, key[1] in odd ones */
    GV_PATTERN_WALK,    /* bit (index + key[0]) mod 32 */
    GV_PATTERN_RANDOM,  /* Park and Miller's stream from key[0], under a hashed top bit */
    GV_PATTERN_ADDRESS, /* each 8 bytes hold a keyed bijection of their index */
    GV_PATTERN_TOGGLE,  /* hashed words, each followed closely by its complement */
    GV_PATTERN_COUNT,
};

struct gv_pattern {
    enum gv_pattern_kind kind;
    uint32_t key[3];
    bool inverted;
    /* Added to a byte offset, modulo 2^64, before it is looked up: for data that was moved. A
     * multiple of 16. */
    uint64_t origin;
};

struct gv_pattern gv_pattern_constant(uint32_t word);

/* A RANDOM, ADDRESS or TOGGLE pattern with keys from the stream `random`. */
struct gv_pattern gv_pattern_keyed(enum gv_pattern_kind kind, uint64_t *random);

struct gv_pattern gv_pattern_inverse(struct gv_pattern pattern);

/* The word that belongs at byte `offset`. */
uint32_t gv_pattern_word(const struct gv_pattern *pattern, uint64_t offset);

/* The same for `count` words from `offset` on, but faster. */
void gv_pattern_fill(const struct gv_pattern *pattern, uint64_t offset, uint32_t *words,
                     size_t count);

/* The index of the 8 bytes of an ADDRESS pattern that hold `low` and `high`. */
uint64_t gv_pattern_decode(const struct gv_pattern *pattern, uint32_t low, uint32_t high);

/* seed * 16807^steps mod (2^31 - 1) */
uint32_t gv_park_miller(uint32_t seed, uint64_t steps);

#endif
