/* Decides which work of a pass may overlap with other tests. */
#include "run/worker_private.h"

static bool is_shader_entry(const struct gv_plan *plan, size_t entry)
{
    return entry < plan->entry_count && plan->entries[entry].suite->kind == GV_KIND_SHADER;
}

/* The shader tests' pipelines are queued only at the entry before them: they are the likeliest to
 * crash a compiler, which ends the run. A run that can go on after a crash must meet it in the
 * shader's own test. A software device has no processor to spare, and later passes find their
 * pipelines in the driver's cache. */
void gv_compile_for_later_tests(struct gv_worker *worker, size_t entry, uint64_t pass)
{
    const struct gv_plan *plan = &worker->plan;
    if (!plan->compiles_ahead || worker->sink.journal || pass != worker->settings.first_pass ||
        is_shader_entry(plan, entry) ||
        gv_gpu_capabilities(worker->gpu)->type == GPUVET_DEVICE_SOFTWARE) {
        return;
    }
    for (size_t later = entry + 1; later < plan->entry_count; later++) {
        if (is_shader_entry(plan, later) ? is_shader_entry(plan, entry + 1) : entry == 0) {
            struct gv_suite_run run = gv_worker_suite_run(worker, later, pass);
            gv_list_pipelines(&run);
        }
    }
}

static bool has_misplaced_data(const struct gv_test_result *test)
{
    bool has = false;
    for (uint32_t i = 0; test->details && i < test->details->word_count; i++) {
        has |= test->details->words[i].has_source;
    }
    return has;
}

/* With a core that computes wrongly, or addresses that alias, the checks would fail in every test,
 * and look like a second fault. */
void gv_end_misleading_checks(struct gv_worker *worker)
{
    const struct gv_device_result *result = gv_worker_lock(worker);
    bool *checks = &worker->settings.parameters.checks_before_writes;
    for (size_t i = 0; *checks && i < result->test_count; i++) {
        const struct gv_test_result *test = &result->tests[i];
        if ((test->kind != GV_KIND_SHADER && test->wrong_cases > 0) || has_misplaced_data(test)) {
            *checks = false;
        }
    }
    gv_worker_unlock(worker);
}
