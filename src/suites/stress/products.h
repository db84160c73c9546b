/* The reference for the arithmetic of shaders/stress/compute.comp, in integers.
 *
 * The shader's floating-point results are exact, whatever the rounding, fusing or order of sums.
 * Factors are odd integers up to 1023 in size, and a sum is 1 plus an even number of products. That
 * is below 2^24, and odd. So no sum is zero, whose sign Vulkan leaves open. */
#ifndef GV_SUITES_STRESS_PRODUCTS_H
#define GV_SUITES_STRESS_PRODUCTS_H

#include "harness/checksum/workload.h"

enum {
    GV_POOL_VECTORS = 384,
    GV_FLOAT_DEPTH = 16, /* products in each of a lane's 64 sums */
};

/* Each lane's checksum of a round with one variant. */
void gv_expect_products(const struct gv_round *round, uint32_t *sums);

#endif
