/* chip.shared-memory: the reference for shaders/chip/shared_memory.comp. */
#include "harness/checksum/checksum_test.h"

#include <inttypes.h>
#include <string.h>

GV_CORE_SHADERS(shared_memory);

enum {
    ROW_BYTES = GV_WORKLOAD_LANES * sizeof(uint32_t),
    MAX_ROWS = 512,
    READING_ELEMENTS = 5,
    LANE_SHIFT = 37,
    MAX_MARCHES = 8,
};
_Static_assert((READING_ELEMENTS + 1) * (MAX_ROWS + 2) * MAX_MARCHES < 60000,
               "lavapipe ends longer loops");

static uint32_t rows_of(const struct gv_round *round)
{
    return round->workload->constants.values[0];
}

static uint32_t column_of(uint32_t lane, uint32_t element)
{
    return (lane + element * LANE_SHIFT) % GV_WORKLOAD_LANES;
}

/* Folds into each lane's sum what it reads in one march over the words from `first` on. */
static void march(const struct gv_round *round, uint32_t rows, uint32_t first, uint32_t *sums)
{
    for (uint32_t element = 1; element <= READING_ELEMENTS; element++) {
        uint32_t inversion = element % 2 ? 0 : UINT32_MAX;
        bool descending = element == 3 || element == 4;
        uint32_t by_column[GV_WORKLOAD_LANES];
        for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
            by_column[column_of(lane, element)] = sums[lane];
        }
        for (uint32_t row = 0; row < rows; row++) {
            uint32_t start = first + (descending ? rows - 1 - row : row) * GV_WORKLOAD_LANES;
            for (uint32_t i = 0; i < GV_WORKLOAD_LANES; i++) {
                by_column[i] = gv_fold(by_column[i], gv_keyed(round, start + i) ^ inversion);
            }
        }
        for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
            sums[lane] = by_column[column_of(lane, element)];
        }
    }
}

static void expect(const struct gv_round *round, uint32_t *checksums)
{
    uint32_t rows = rows_of(round);
    for (uint32_t variant = 0; variant < round->variants; variant++) {
        uint32_t sums[GV_WORKLOAD_LANES] = {0};
        for (uint32_t step = 0; step < round->steps; step++) {
            march(round, rows, (step * round->variants + variant) * rows * GV_WORKLOAD_LANES, sums);
        }
        memcpy(&checksums[(size_t)variant * GV_WORKLOAD_LANES], sums, sizeof sums);
    }
}

static void describe(const struct gv_round *round, char *text, size_t size)
{
    gv_append(text, size, "checksum of %" PRIu32 " march%s over %s of shared memory", round->steps,
              round->steps == 1 ? "" : "es",
              gv_size_text((uint64_t)rows_of(round) * ROW_BYTES).text);
}

static enum gv_status set_up(struct gv_test_context *test, struct gv_workload *workload)
{
    uint32_t rows = GV_MIN(test->capabilities->max_shared_bytes / ROW_BYTES, MAX_ROWS);
    workload->constants = (struct gv_constants)GV_CONSTANTS(rows);
    workload->step_work = (READING_ELEMENTS + 1) * rows;
    return GV_OK;
}

const struct gv_suite gv_suite_chip_shared_memory = {
    .name = "chip.shared-memory",
    .summary = "a march over the shared memory of many groups, with values crossing lanes",
    GV_CHECKSUM_TEST(.seconds = 0.08, .rounds = 16,
                     .workload = {.shaders = shared_memory_shaders,
                                  .set_up = set_up,
                                  .variants = 13,
                                  .min_steps = 1,
                                  .max_steps = MAX_MARCHES,
                                  .max_groups = 6144,
                                  .expect = expect,
                                  .describe = describe}),
};
