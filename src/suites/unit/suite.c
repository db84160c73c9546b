/* The family unit.*: each test runs those parts of its unit that the device can. */
#include "harness/checksum/checksum_test.h"
#include "harness/pace.h"
#include "harness/pipelines.h"
#include "suites/unit/unit.h"

#include <math.h>

/* For compiling a part, and finding its pace. */
#define START_SECONDS 0.02

/* Several for each core of the largest device. In a brief turn, more would only keep the host busy.
 */
enum {
    BRIEF_GROUPS = 1024
};

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    gv_format(name, GV_NAME_SIZE, "%s", gv_units[member]->name);
}

/* With none, the reason is that of the first part. */
static uint32_t count_parts(const struct gv_capabilities *device, const struct gv_unit *unit,
                            char reason[GV_REASON_SIZE])
{
    uint32_t count = 0;
    for (size_t i = unit->part_count; i-- > 0;) {
        struct gv_workload workload;
        count += gv_plan_part(device, &unit->parts[i], &workload, reason);
    }
    return count;
}

static bool is_supported(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE])
{
    return count_parts(device, gv_units[member], reason) > 0;
}

static enum gv_status prepare(struct gv_test_context *test)
{
    const struct gv_unit *unit = gv_units[test->member];
    for (const struct gv_unit_part *part = unit->parts; part < unit->parts + unit->part_count;
         part++) {
        struct gv_workload workload;
        char reason[GV_REASON_SIZE];
        if (!gv_plan_part(test->capabilities, part, &workload, reason)) {
            continue;
        }
        GV_TRY(gv_precompile(test, gv_workload_pipeline(test->capabilities, &workload)));
        if (part->drawing) {
            GV_TRY(gv_precompile(test, *part->drawing));
        }
    }
    return GV_OK;
}

/* Checks each part before the next begins, whose failure must not cost its findings. A part that
 * the driver refuses fails the test only after all others have run. */
static enum gv_status run_parts(struct gv_test_context *test, struct gv_checksum_runner *runner)
{
    const struct gv_unit *unit = gv_units[test->member];
    char reason[GV_REASON_SIZE];
    double seconds = test->parameters->unit_seconds / count_parts(test->capabilities, unit, reason);
    struct gv_checksum_test definition = {
        .seconds = seconds,
        .rounds = (uint32_t)fmax(2, ceil(seconds / GV_PACE_SECONDS)),
    };
    enum gv_status refusal = GV_OK;
    for (size_t i = 0; i < unit->part_count; i++) {
        struct gv_workload *workload = &definition.workload;
        if (!gv_plan_part(test->capabilities, &unit->parts[i], workload, reason)) {
            continue;
        }
        if (test->parameters->unit_seconds < GV_PACE_SECONDS) {
            workload->max_groups = GV_MIN(workload->max_groups, BRIEF_GROUPS);
        }
        enum gv_status status = gv_queue_checksum_test(runner, &definition);
        if (status == GV_NOT_COMPILED) {
            refusal = status;
        } else {
            GV_TRY(status);
            GV_TRY(gv_checksum_wait(runner));
        }
    }
    return refusal;
}

static enum gv_status run(struct gv_test_context *test)
{
    GV_TRY(gv_gpu_poll(test->gpu));
    struct gv_checksum_runner *runner = NULL;
    enum gv_status status = gv_checksum_start(test, &runner);
    if (status == GV_OK) {
        status = run_parts(test, runner);
    }
    return gv_checksum_finish(runner, status);
}

static double estimate(const struct gv_suite_run *suite_run, double bytes_per_second)
{
    (void)bytes_per_second;
    double seconds = 0;
    for (uint32_t i = 0; i < suite_run->count; i++) {
        char reason[GV_REASON_SIZE];
        uint32_t parts = count_parts(gv_gpu_capabilities(suite_run->gpu),
                                     gv_units[suite_run->members[i]], reason);
        seconds += parts ? suite_run->parameters->unit_seconds + parts * START_SECONDS : 0;
    }
    return seconds;
}

const struct gv_suite gv_suite_unit = {
    .name = "unit",
    .summary = "each unit of the chip, on every core: arithmetic, matrices, textures, raster, rays",
    .kind = GV_KIND_COMPUTE,
    .member_count = GV_UNIT_COUNT,
    .member_name = member_name,
    .max_threads = 1, /* each times its own rounds */
    .is_supported = is_supported,
    .estimate = estimate,
    .prepare = prepare,
    .run = run,
};
