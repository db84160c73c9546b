/* The reference for shaders/stress/compute.comp, in integers.
 *
 * The shader's floating-point results are exact, whatever the rounding, fusing or order of sums:
 * - In the lanes, factors are odd integers up to 1023 in size, and a sum is 1 plus an even number
 *   of products, 16 at most. That is below 2^24, and odd.
 * - On the matrix units, factors are integers up to 127 in size, and a sum is 0.5 plus 128
 *   products. That is below 2^21, which leaves two bits to spare for adders that truncate.
 * No sum is zero, whose sign Vulkan leaves open. */
#ifndef GV_SUITES_STRESS_PRODUCTS_H
#define GV_SUITES_STRESS_PRODUCTS_H

#include "harness/checksum/workload.h"

enum {
    GV_PHASES = 8,
    GV_POOL_VECTORS = 384,
    GV_MATRIX_DEPTH = 8,
    GV_MATRIX_SIDE = 16,
    GV_MATRIX_SUBGROUP_SIZE = 32,
};

/* What a lane does in each step. */
struct gv_mix {
    uint32_t float_depth; /* products in each of its 64 sums */
    uint32_t tile_rows;   /* loads of 16 bytes */
    bool matrix_units;
};

/* Each lane's checksum of the round. */
void gv_expect_products(const struct gv_mix *mix, const struct gv_round *round,
                        uint32_t sums[GV_WORKLOAD_LANES]);

#endif
