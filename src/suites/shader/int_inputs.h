/* The operands of the integer tests. */
#ifndef GV_SUITES_SHADER_INT_INPUTS_H
#define GV_SUITES_SHADER_INT_INPUTS_H

#include <stdint.h>

/* Vectors in a test. Each of their lanes sees every pair of 8-bit values; or, for wider types,
 * every pair of edge values and then random pairs. */
enum {
    GV_INT_CASES = 65536
};

struct gv_int_pair {
    uint64_t a;
    uint64_t b;
};

/* The pairs of one lane. */
struct gv_int_stream {
    uint32_t bits;
    uint64_t key;
};

struct gv_int_stream gv_int_stream(uint64_t seed, uint32_t bits, uint32_t lane);
struct gv_int_pair gv_int_pair(const struct gv_int_stream *stream, uint32_t number);

/* The same pairs, for `count` numbers from `first` on. */
void gv_int_pairs(const struct gv_int_stream *stream, uint32_t first, uint32_t count, uint64_t *a,
                  uint64_t *b);

#endif
