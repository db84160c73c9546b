/* chip.cache: the sets and the reference for shaders/chip/cache.comp. */
#include "suites/chip/driver.h"
#include "suites/chip/scratch.h"
#include "suites/cores.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

GV_CORE_SHADERS(cache);

enum {
    TILE_ROWS = 4,
    TILE_BYTES = sizeof(uint32_t) * TILE_ROWS * GV_SET_ROW_WORDS,
    SET_SIZES = 7, /* 8 KiB to 32 MiB, each four times the last */
    MIN_READS = 8,
};

struct cache_test {
    uint32_t most_tiles;
    uint32_t (*digests)[GV_WORKLOAD_LANES]; /* of what each lane reads from each tile */
    uint32_t key;                           /* of the last set that was not an inverse */
};

/* Each size comes twice, the second time inverted. A round that is too short to read its set
 * several times over gets a smaller one. */
static void plan_set(const struct gv_workload *workload, struct gv_round *round)
{
    struct cache_test *test = workload->context;
    if (round->number % 2) {
        round->key = test->key;
        round->inversion = UINT32_MAX;
    }
    test->key = round->key;

    uint32_t wanted = UINT32_C(1) << (2 * (round->number / 2 % SET_SIZES));
    uint32_t reached = round->variants * round->steps;
    uint32_t reread = round->groups * round->steps / MIN_READS;
    uint32_t tiles = GV_MIN(GV_MIN(wanted, test->most_tiles), GV_MIN(reached, reread));
    gv_round_use_set(round, tiles, TILE_ROWS);
}

static void digest_tile(const struct gv_round *round, uint32_t tile, uint32_t *digests)
{
    uint32_t sums[GV_WORKLOAD_LANES] = {0};
    for (uint32_t load = 0; load < 4 * TILE_ROWS; load++) {
        uint32_t first = (tile * TILE_ROWS + load / 4) * GV_SET_ROW_WORDS + load % 4;
        for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
            sums[lane] = gv_fold(sums[lane], gv_keyed(round, first + 4 * lane) ^ round->inversion);
        }
    }
    memcpy(digests, sums, sizeof sums);
}

static void expect(const struct gv_workload *workload, const struct gv_round *round,
                   uint32_t *results)
{
    const struct cache_test *test = workload->context;
    for (uint32_t tile = 0; tile < round->tiles; tile++) {
        digest_tile(round, tile, test->digests[tile]);
    }
    for (uint32_t variant = 0; variant < round->variants; variant++) {
        uint32_t sums[GV_WORKLOAD_LANES] = {0};
        uint32_t first = variant * round->tiles / round->variants;
        for (uint32_t step = 0; step < round->steps; step++) {
            const uint32_t *digests = test->digests[(first + step) & (round->tiles - 1)];
            for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
                sums[lane] = gv_fold(sums[lane], digests[lane]);
            }
        }
        memcpy(&results[(size_t)variant * GV_WORKLOAD_LANES], sums, sizeof sums);
    }
}

static void describe(const struct gv_workload *workload, const struct gv_round *round, char *text,
                     size_t size)
{
    (void)workload;
    gv_append(text, size, "checksum of %" PRIu32 " loads from a set of %s",
              round->steps * TILE_ROWS, gv_size_text((uint64_t)round->tiles * TILE_BYTES).text);
}

static enum gv_status run(const struct gv_trial *trial)
{
    struct cache_test test = {0};
    struct gv_workload workload = {
        .shader = cache_shaders[gv_gpu_capabilities(trial->gpu)->core_ids],
        .variants = 31,
        .least_steps = 16,
        .most_steps = 1024,
        .most_groups = 2048,
        .step_work = 1,
        .plan_set = plan_set,
        .expect = expect,
        .describe = describe,
        .context = &test,
    };
    uint64_t bytes = gv_scratch_bytes(trial->gpu, 32 * GV_MIB);
    GV_TRY(gv_scratch_create(trial->gpu, GV_MEMORY_DEVICE, TILE_BYTES, &bytes, &workload.set));
    test.most_tiles = (uint32_t)(bytes / TILE_BYTES);
    test.digests = calloc(test.most_tiles, sizeof *test.digests);

    /* Every size, in both polarities, twice. */
    struct gv_survey survey = {.seconds = 0.08, .rounds = 4 * SET_SIZES};
    enum gv_status status = test.digests ? gv_driver_survey(trial, &workload, survey)
                                         : gv_gpu_out_of_host_memory(trial->gpu);
    free(test.digests);
    gv_buffer_destroy(workload.set);
    return status;
}

static double estimate(const struct gv_trial *trial, double bytes_per_second)
{
    (void)trial;
    (void)bytes_per_second;
    return 0.3;
}

const struct gv_suite gv_suite_chip_cache = {
    .name = "chip.cache",
    .summary = "repeated reads of sets that fit the caches, from 8 KiB to 32 MiB",
    .kind = GV_KIND_COMPUTE,
    .estimate = estimate,
    .run = run,
};
