/* logic.signature: the reference for shaders/logic/signature.comp. */
#include "harness/checksum/checksum_test.h"

#include <inttypes.h>

GV_CORE_SHADERS(signature);

/* These two meet Hull and Dobell's conditions for a period of 2^32. */
static uint32_t multiplier_of(const struct gv_round *round)
{
    return (round->key & ~UINT32_C(7)) | 5;
}

static uint32_t increment_of(const struct gv_round *round)
{
    return ~round->key | 1;
}

static void expect(const struct gv_round *round, uint32_t *checksums)
{
    uint32_t multiplier = multiplier_of(round);
    uint32_t increment = increment_of(round);
    for (uint32_t variant = 0; variant < round->variants; variant++) {
        uint32_t states[GV_WORKLOAD_LANES];
        uint32_t *sums = &checksums[(size_t)variant * GV_WORKLOAD_LANES];
        for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
            states[lane] = gv_keyed(round, variant * GV_WORKLOAD_LANES + lane);
            sums[lane] = 0;
        }
        for (uint32_t step = 0; step < round->steps; step++) {
            for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
                states[lane] = states[lane] * multiplier + increment;
                sums[lane] = ((sums[lane] << 7) | (sums[lane] >> 25)) + states[lane];
            }
        }
    }
}

static void describe(const struct gv_round *round, char *text, size_t size)
{
    gv_append(text, size, "checksum of %" PRIu32 " steps of x = 0x%08" PRIx32 " * x + 0x%08" PRIx32,
              round->steps, multiplier_of(round), increment_of(round));
}

const struct gv_suite gv_suite_logic_signature = {
    .name = "logic.signature",
    .summary = "a generator in every lane, whose checksum the host works out too",
    GV_CHECKSUM_TEST(.workload = {.shaders = signature_shaders,
                                  .expect = expect,
                                  .describe = describe}),
};
