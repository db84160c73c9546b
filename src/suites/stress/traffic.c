#include "suites/stress/traffic.h"

/* A short round gets a small set, so that its time does not go on filling it. */
static void plan_set(struct gv_round *round)
{
    uint32_t wanted = GV_MAX(round->groups * round->steps / 16, GV_TILE_PERIOD);
    gv_round_use_set(round, GV_MIN(wanted, round->workload->max_tiles), round->workload->tile_rows);
}

static uint32_t tile_digest(const struct gv_round *round, uint32_t tile, uint32_t lane)
{
    uint32_t rows = round->workload->tile_rows;
    uint32_t digest = 0;
    for (uint32_t word = 4 * lane; word < 4 * lane + 4; word++) {
        uint32_t total = 0;
        for (uint32_t row = 0; row < rows; row++) {
            total += gv_keyed(round, (tile * rows + row) * GV_SET_ROW_WORDS + word);
        }
        digest = gv_fold(digest, total);
    }
    return digest;
}

static void expect_of_set(const struct gv_round *round, uint32_t *checksums)
{
    for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
        uint32_t digests[GV_TILE_PERIOD];
        for (uint32_t tile = 0; tile < GV_TILE_PERIOD; tile++) {
            digests[tile] = tile_digest(round, tile, lane);
        }
        uint32_t sum = 0;
        for (uint32_t step = 0; step < round->steps; step++) {
            sum = gv_fold(sum, digests[step % GV_TILE_PERIOD]);
        }
        for (size_t variant = 0; variant < round->variants; variant++) {
            checksums[variant * GV_WORKLOAD_LANES + lane] += sum;
        }
    }
}

void gv_add_traffic(struct gv_workload *workload, struct gv_buffer *set, uint32_t rows,
                    uint64_t bytes)
{
    workload->set = set;
    workload->tile_rows = rows;
    workload->max_tiles = (uint32_t)(bytes / GV_SET_ROW_BYTES / rows);
    workload->plan_set = plan_set;
    workload->expect_of_set = expect_of_set;
    workload->step_work += rows;
}
