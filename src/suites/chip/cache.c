/* chip.cache: the sets and the reference for shaders/chip/cache.comp. */
#include "harness/checksum/checksum_test.h"
#include "harness/resources.h"

#include <inttypes.h>
#include <string.h>

GV_CORE_SHADERS(cache);

enum {
    TILE_ROWS = 4,
    TILE_BYTES = sizeof(uint32_t) * TILE_ROWS * GV_SET_ROW_WORDS,
    SET_SIZES = 7, /* 8 KiB to 32 MiB, each four times the last */
    MIN_READS = 8,
};

struct cache_sets {
    uint32_t max_tiles;
    uint32_t key;                          /* of the last set that was not an inverse */
    uint32_t digests[][GV_WORKLOAD_LANES]; /* of what each lane reads from each tile */
};

/* Each size comes twice, the second time inverted. A round that is too short to read its set
 * several times over gets a smaller one. */
static void plan_set(struct gv_round *round)
{
    struct cache_sets *sets = round->workload->context;
    if (round->number % 2) {
        round->key = sets->key;
        round->inversion = UINT32_MAX;
    }
    sets->key = round->key;

    uint32_t wanted = UINT32_C(1) << (2 * (round->number / 2 % SET_SIZES));
    uint32_t reached = round->variants * round->steps;
    uint32_t reread = round->groups * round->steps / MIN_READS;
    uint32_t tiles = GV_MIN(GV_MIN(wanted, sets->max_tiles), GV_MIN(reached, reread));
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

static void expect(const struct gv_round *round, uint32_t *checksums)
{
    struct cache_sets *sets = round->workload->context;
    for (uint32_t tile = 0; tile < round->tiles; tile++) {
        digest_tile(round, tile, sets->digests[tile]);
    }
    for (uint32_t variant = 0; variant < round->variants; variant++) {
        uint32_t sums[GV_WORKLOAD_LANES] = {0};
        uint32_t first = variant * round->tiles / round->variants;
        for (uint32_t step = 0; step < round->steps; step++) {
            const uint32_t *digests = sets->digests[(first + step) & (round->tiles - 1)];
            for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
                sums[lane] = gv_fold(sums[lane], digests[lane]);
            }
        }
        memcpy(&checksums[(size_t)variant * GV_WORKLOAD_LANES], sums, sizeof sums);
    }
}

static void describe(const struct gv_round *round, char *text, size_t size)
{
    gv_append(text, size, "checksum of %" PRIu32 " loads from a set of %s",
              round->steps * TILE_ROWS, gv_size_text((uint64_t)round->tiles * TILE_BYTES).text);
}

static enum gv_status set_up(struct gv_test_context *test, struct gv_workload *workload)
{
    uint64_t bytes = gv_scale_to_device(test, 32 * GV_MIB);
    GV_TRY(gv_allocate_buffer(test, GV_MEMORY_DEVICE, TILE_BYTES, &bytes, &workload->set));
    uint32_t tiles = (uint32_t)(bytes / TILE_BYTES);
    struct cache_sets *sets = gv_allocate(test, sizeof *sets + tiles * sizeof *sets->digests);
    if (!sets) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    sets->max_tiles = tiles;
    workload->context = sets;
    return GV_OK;
}

const struct gv_suite gv_suite_chip_cache = {
    .name = "chip.cache",
    .summary = "repeated reads of sets that fit the caches, from 8 KiB to 32 MiB",
    /* Every size, in both polarities, twice. */
    GV_CHECKSUM_TEST(.seconds = 0.08, .rounds = 4 * SET_SIZES,
                     .workload = {.shaders = cache_shaders,
                                  .set_up = set_up,
                                  .variants = 31,
                                  .min_steps = 16,
                                  .plan_set = plan_set,
                                  .expect = expect,
                                  .describe = describe}),
};
