/* The sweeper's resources and pipelines. */
#include "harness/sweep/sweeper_private.h"

#include "harness/pipelines.h"
#include "harness/suite.h"
#include "vk/heap.h"

#include <stdlib.h>
#include <string.h>

/* Each submission costs a gap, which shows only where this much is swept in a few milliseconds. */
#define SUBMISSION_BYTES (8 * GV_GIB)
#define LARGE_CARD_SUBMISSION_BYTES (16 * GV_GIB)

static enum gv_status create_submission(struct gv_gpu *gpu, uint64_t spans,
                                        struct gv_sweep_submission *submission)
{
    uint64_t groups = spans * sizeof(struct gv_group_result);
    uint64_t samples = spans * GV_SPAN_SAMPLES * sizeof(struct gv_sample);
    uint64_t breakdowns = GV_BATCH_DISPATCHES * sizeof(struct gv_breakdown);
    GV_TRY(gv_buffer_create(gpu, GV_MEMORY_HOST, groups, &submission->groups));
    GV_TRY(gv_buffer_create(gpu, GV_MEMORY_HOST, samples, &submission->samples));
    GV_TRY(gv_buffer_create(gpu, GV_MEMORY_DEVICE, breakdowns, &submission->breakdowns));
    return gv_buffer_create(gpu, GV_MEMORY_HOST, breakdowns, &submission->breakdowns_copy);
}

enum gv_status gv_sweeper_create(struct gv_gpu *gpu, const struct gv_region *region,
                                 struct gv_sweeper **sweeper)
{
    *sweeper = NULL;
    struct gv_sweeper *made = calloc(1, sizeof *made);
    if (!made) {
        return gv_gpu_out_of_host_memory(gpu);
    }
    made->gpu = gpu;
    made->region = region;
    made->first_pace = GV_FIRST_PACE;
    uint64_t most = gv_gpu_is_large_card(gpu) ? LARGE_CARD_SUBMISSION_BYTES : SUBMISSION_BYTES;
    made->submission_groups = (uint32_t)(most / GV_SPAN_BYTES);
    uint64_t sample_bytes = sizeof(uint32_t[GV_HOST_BLOCKS][GV_HOST_BLOCK_WORDS]);
    enum gv_status status =
        gv_buffer_create(gpu, GV_MEMORY_HOST, sample_bytes, &made->host_sample.buffer);
    if (status == GV_OK) {
        status = gv_ring_create(&made->ring, gpu, GV_SWEEP_SUBMISSIONS);
    }
    for (size_t i = 0; status == GV_OK && i < GV_SWEEP_SUBMISSIONS; i++) {
        status = create_submission(gpu, made->submission_groups, &made->submissions[i]);
    }
    if (status != GV_OK) {
        gv_sweeper_destroy(made);
        return status;
    }
    *sweeper = made;
    return GV_OK;
}

void gv_sweeper_destroy(struct gv_sweeper *sweeper)
{
    if (!sweeper) {
        return;
    }
    gv_ring_destroy(&sweeper->ring);
    for (size_t i = 0; i < GV_SWEEP_SUBMISSIONS; i++) {
        struct gv_sweep_submission *submission = &sweeper->submissions[i];
        gv_buffer_destroy(submission->groups);
        gv_buffer_destroy(submission->samples);
        gv_buffer_destroy(submission->breakdowns);
        gv_buffer_destroy(submission->breakdowns_copy);
    }
    for (size_t i = 0; i < GV_KERNEL_COUNT; i++) {
        gv_pipeline_destroy(sweeper->kernels[i].pipeline);
    }
    gv_buffer_destroy(sweeper->staging);
    gv_buffer_destroy(sweeper->host_sample.buffer);
    gv_buffer_destroy(sweeper->placement.host.buffer);
    free(sweeper->placement.allocations);
    free(sweeper);
}

enum gv_status gv_sweeper_set_route(struct gv_sweeper *sweeper, enum gv_sweep_route route)
{
    sweeper->route = route;
    if (route != GV_ROUTE_COPIES) {
        return GV_OK;
    }
    return gv_buffer_create(sweeper->gpu, GV_MEMORY_HOST, GV_STAGING_BYTES, &sweeper->staging);
}

bool gv_sweeper_has_bad_copies(const struct gv_sweeper *sweeper)
{
    return sweeper->has_bad_copies;
}

uint64_t gv_sweeper_region_bytes(const struct gv_sweeper *sweeper)
{
    return sweeper->region->bytes;
}

static enum gv_status build_kernel(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                   const struct gv_sweep *sweep,
                                   const struct gv_pipeline_spec *spec)
{
    struct gv_kernel *kernel = &sweeper->kernels[gv_kernel_index(sweep)];
    gv_pipeline_destroy(kernel->pipeline);
    kernel->pipeline = gv_pipeline_create(sweeper->gpu, spec);
    kernel->pace.units = GV_FIRST_PACE;
    GV_TRY(gv_require_pipeline(test, kernel->pipeline));
    bool needs_check = gv_sweep_verifies(sweep) && sweeper->route == GV_ROUTE_SHADERS;
    return needs_check ? gv_self_check_kernel(sweeper, test, sweep) : GV_OK;
}

/* The same, but a failure is only returned: the test has none. */
static struct gv_failure try_kernel(struct gv_sweeper *sweeper, const struct gv_test_context *test,
                                    const struct gv_sweep *sweep,
                                    const struct gv_pipeline_spec *spec)
{
    struct gv_test_context trial = *test;
    return gv_test_failure(&trial, build_kernel(sweeper, &trial, sweep, spec));
}

/* A driver's bug shows in the same way each time, on every core, and in one form alone. Anything
 * else may be the card's fault, and must not be worked around. */
static enum gv_status build_either_form(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                        const struct gv_sweep *sweep,
                                        const struct gv_pipeline_spec *with_subgroups,
                                        const struct gv_pipeline_spec *plain)
{
    struct gv_failure first = try_kernel(sweeper, test, sweep, with_subgroups);
    if (first.status <= GV_STOPPED) {
        return first.status;
    }
    if ((first.status == GV_WORK_NOT_DONE || first.status == GV_NOT_COMPILED) &&
        try_kernel(sweeper, test, sweep, plain).status == GV_OK &&
        strcmp(try_kernel(sweeper, test, sweep, with_subgroups).message, first.message) == 0 &&
        (first.status == GV_NOT_COMPILED || gv_kernel_fails_everywhere(sweeper, test, sweep)) &&
        try_kernel(sweeper, test, sweep, plain).status == GV_OK) {
        GV_FORMAT(
            sweeper->workaround,
            "the driver probably mishandles subgroup sums, so memory was checked with shaders "
            "that use none. With them (%s), this happened each time: %s",
            with_subgroups->shader->name, first.message);
        return GV_OK;
    }
    return gv_fail_test(test, first.status, "%s", first.message);
}

/* Only kernels that work are kept, so each test that needs a bad one tries it afresh. */
static enum gv_status prepare_kernel(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                     const struct gv_sweep *sweep)
{
    struct gv_kernel *kernel = &sweeper->kernels[gv_kernel_index(sweep)];
    if (kernel->pipeline || sweep->action == GV_ACTION_PAUSE || sweeper->route == GV_ROUTE_COPIES) {
        return GV_OK;
    }
    GV_TRY(gv_check_stop(test));
    struct gv_capabilities capabilities = *gv_gpu_capabilities(sweeper->gpu);
    struct gv_pipeline_spec best = gv_kernel_spec(sweep, &capabilities);
    if (test->only_lists_pipelines) {
        return gv_precompile(test, best);
    }
    capabilities.has[GV_FEATURE_SUBGROUP_ARITHMETIC] = false;
    struct gv_pipeline_spec plain = gv_kernel_spec(sweep, &capabilities);
    bool avoids_subgroups = sweeper->workaround[0] || sweeper->route != GV_ROUTE_SHADERS;
    enum gv_status status = best.shader == plain.shader || avoids_subgroups
                                ? build_kernel(sweeper, test, sweep, &plain)
                                : build_either_form(sweeper, test, sweep, &best, &plain);
    kernel->pace.units = sweeper->first_pace;
    if (status != GV_OK) {
        gv_pipeline_destroy(kernel->pipeline);
        kernel->pipeline = NULL;
    }
    return status;
}

const char *gv_sweeper_workaround(const struct gv_sweeper *sweeper)
{
    return sweeper->workaround;
}

enum gv_status gv_sweeper_prepare(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                  const struct gv_script *script)
{
    if (script->out_of_memory) {
        return gv_gpu_out_of_host_memory(sweeper->gpu);
    }
    for (size_t i = 0; i < script->count; i++) {
        GV_TRY(prepare_kernel(sweeper, test, &script->sweeps[i]));
    }
    return GV_OK;
}

enum gv_status gv_sweeper_run(struct gv_sweeper *sweeper, struct gv_script_run *run)
{
    GV_TRY(gv_sweeper_prepare(sweeper, run->test, run->script));
    if (sweeper->route == GV_ROUTE_COPIES) {
        return gv_run_script_by_copies(sweeper, run);
    }
    if (!run->is_private && run->test->parameters->inject) {
        GV_TRY(prepare_kernel(sweeper, run->test, &(struct gv_sweep){.action = GV_ACTION_FLIP}));
    }
    for (size_t i = 0; !run->is_private && i < run->script->count; i++) {
        const struct gv_sweep *sweep = &run->script->sweeps[i];
        sweeper->has_tested_constants |= run->test->suite->kind == GV_KIND_MEMORY &&
                                         gv_sweep_verifies(sweep) &&
                                         sweep->pattern.kind == GV_PATTERN_PAIR;
    }
    return gv_schedule_script(sweeper, sweeper->region, run);
}

enum gv_status gv_sweeper_run_one(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                  const struct gv_sweep *sweep, struct gv_script_run *run)
{
    struct gv_sweep copy = *sweep;
    struct gv_script script = {.sweeps = &copy, .count = 1};
    *run = (struct gv_script_run){.script = &script, .test = test, .is_private = true};
    enum gv_status status = gv_sweeper_run(sweeper, run);
    run->script = NULL;
    run->last_begun = NULL;
    return status;
}
