/* chip.shared-memory: the reference for shaders/chip/shared_memory.comp. */
#include "suites/chip/driver.h"
#include "suites/cores.h"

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

static uint32_t rows_of(const struct gv_workload *workload)
{
    return workload->constants[0];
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

static void expect(const struct gv_workload *workload, const struct gv_round *round,
                   uint32_t *results)
{
    uint32_t rows = rows_of(workload);
    for (uint32_t variant = 0; variant < round->variants; variant++) {
        uint32_t sums[GV_WORKLOAD_LANES] = {0};
        for (uint32_t step = 0; step < round->steps; step++) {
            march(round, rows, (step * round->variants + variant) * rows * GV_WORKLOAD_LANES, sums);
        }
        memcpy(&results[(size_t)variant * GV_WORKLOAD_LANES], sums, sizeof sums);
    }
}

static void describe(const struct gv_workload *workload, const struct gv_round *round, char *text,
                     size_t size)
{
    gv_append(text, size, "checksum of %" PRIu32 " march%s over %s of shared memory", round->steps,
              round->steps == 1 ? "" : "es",
              gv_size_text((uint64_t)rows_of(workload) * ROW_BYTES).text);
}

static enum gv_status run(const struct gv_trial *trial)
{
    const struct gv_capabilities *device = gv_gpu_capabilities(trial->gpu);
    uint32_t rows = GV_MIN(device->max_shared_bytes / ROW_BYTES, MAX_ROWS);
    struct gv_workload workload = {
        .shader = shared_memory_shaders[device->core_ids],
        .constants = {rows},
        .constant_count = 1,
        .variants = 13,
        .least_steps = 1,
        .most_steps = MAX_MARCHES,
        .most_groups = 6144,
        .step_work = (READING_ELEMENTS + 1) * rows,
        .expect = expect,
        .describe = describe,
    };
    return gv_driver_survey(trial, &workload, (struct gv_survey){.seconds = 0.08, .rounds = 16});
}

static double estimate(const struct gv_trial *trial, double bytes_per_second)
{
    (void)trial;
    (void)bytes_per_second;
    return 0.3;
}

const struct gv_suite gv_suite_chip_shared_memory = {
    .name = "chip.shared-memory",
    .summary = "a march over the shared memory of many groups, with values crossing lanes",
    .kind = GV_KIND_COMPUTE,
    .estimate = estimate,
    .run = run,
};
