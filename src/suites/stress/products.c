#include "suites/stress/products.h"

#include <string.h>

enum {
    PHASES = 8,
    PHASE_SHIFT = 8,
    RIGHT_FACTORS = 256,
    POOL_WORDS = 4 * GV_POOL_VECTORS,
    LANE_SIDE = 8,
};

static uint32_t bits_of(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Adds the product of two windows of a pool, modulo 2^32. */
static void add_product(const uint32_t *left, const uint32_t *right, size_t depth, uint32_t *sums)
{
    for (size_t k = 0; k < depth; k++) {
        for (size_t row = 0; row < LANE_SIDE; row++) {
            for (size_t column = 0; column < LANE_SIDE; column++) {
                sums[row * LANE_SIDE + column] +=
                    left[k * LANE_SIDE + column] * right[k * LANE_SIDE + row];
            }
        }
    }
}

static uint32_t lane_digest(const uint32_t *floats, const uint32_t *integers, size_t phase,
                            size_t lane)
{
    size_t left = 4 * (phase * PHASE_SHIFT + lane);
    size_t right = 4 * (phase * PHASE_SHIFT + lane / 8 + RIGHT_FACTORS);
    uint32_t sums[LANE_SIDE * LANE_SIDE] = {0};
    add_product(&floats[left], &floats[right], GV_FLOAT_DEPTH, sums);
    for (size_t i = 0; i < GV_COUNT_OF(sums); i++) {
        int32_t sum = 0;
        memcpy(&sum, &sums[i], sizeof sum);
        sums[i] = bits_of((float)(sum + 1));
    }
    add_product(&integers[left], &integers[right], 1, sums);

    uint32_t digest = 0;
    for (size_t i = 0; i < GV_COUNT_OF(sums); i++) {
        digest = gv_fold(digest, sums[i]);
    }
    return digest;
}

void gv_expect_products(const struct gv_round *round, uint32_t *sums)
{
    uint32_t integers[POOL_WORDS];
    uint32_t floats[POOL_WORDS]; /* their values, in two's complement */
    for (uint32_t i = 0; i < POOL_WORDS; i++) {
        integers[i] = gv_keyed(round, i);
        floats[i] = (integers[i] >> 22) * 2 - 1023;
    }
    for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
        uint32_t products[PHASES];
        for (uint32_t phase = 0; phase < PHASES; phase++) {
            products[phase] = lane_digest(floats, integers, phase, lane);
        }
        uint32_t sum = 0;
        for (uint32_t step = 0; step < round->steps; step++) {
            sum = gv_fold(sum, products[step % PHASES]);
        }
        sums[lane] = sum;
    }
}
