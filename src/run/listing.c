/* Lists tests and devices. */
#include "model/names.h"
#include "run/discovery.h"
#include "select/select_devices.h"

#include <stdlib.h>

gpuvet_status gpuvet_list_tests(const gpuvet_options *options,
                                void (*visit)(void *user, const gpuvet_test_info *test), void *user,
                                gpuvet_error *error)
{
    gpuvet_options checked;
    gpuvet_status status = gv_options_import(&checked, options, error);
    if (status != GPUVET_OK) {
        return status;
    }
    if (!checked.profile && !checked.tests && !checked.shader_tests) {
        checked.tests = "*";
    }
    struct gv_plan plan;
    status = gv_plan_init(&plan, &checked, error);
    for (size_t i = 0; status == GPUVET_OK && visit && i < plan.entry_count; i++) {
        const struct gv_plan_entry *entry = &plan.entries[i];
        char name[GV_NAME_SIZE];
        gpuvet_test_info test = {
            .struct_size = sizeof test,
            .name = name,
            .kind = gv_name_of(&gv_test_kind_names, entry->suite->kind),
            .summary = entry->suite->summary,
        };
        for (uint32_t j = 0; j < entry->count; j++) {
            gv_member_name(entry->suite, plan.members[entry->first_test + j], name);
            visit(user, &test);
        }
    }
    gv_plan_finish(&plan);
    return status;
}

static void remark_on_devices(const struct gv_logger *logger, const struct gv_adapter *adapters,
                              size_t count)
{
    char remark[2 * GV_REASON_SIZE];
    for (size_t i = 0; i < count; i++) {
        if (adapters[i].unsupported[0]) {
            GV_FORMAT(remark, "device %zu cannot be tested: %s", i, adapters[i].unsupported);
            gv_log_text(logger, NULL, GPUVET_LOG_WARNING, remark);
        } else if (adapters[i].duplicate) {
            GV_FORMAT(remark, "device %zu is a card listed above, through another driver", i);
            gv_log_text(logger, NULL, GPUVET_LOG_INFO, remark);
        }
    }
    struct gv_missing_gpus missing;
    struct gv_warnings warnings = {0};
    gv_find_missing_gpus(&missing, adapters, count);
    gv_warn_of_missing_gpus(&missing, &warnings);
    for (uint32_t i = 0; i < warnings.count; i++) {
        gv_log_text(logger, NULL, GPUVET_LOG_WARNING, warnings.text[i]);
    }
}

/* Counts the GPUs that a run would test by default. */
static gpuvet_status check_expected(const gpuvet_options *options,
                                    const struct gv_adapter *adapters, size_t count,
                                    gpuvet_error *error)
{
    bool *chosen = calloc(count + 1, sizeof *chosen);
    if (!chosen) {
        return gv_fail_out_of_memory(error);
    }
    gpuvet_options expecting = {.expect_devices = options->expect_devices};
    struct gv_outcome outcome = {0};
    gv_select_devices(&expecting, adapters, count, &(struct gv_missing_gpus){0}, chosen, &outcome,
                      NULL);
    free(chosen);
    return outcome.cause == GPUVET_CAUSE_NONE ? GPUVET_OK : gv_fail_with(&outcome, error);
}

gpuvet_status gpuvet_list_devices(const gpuvet_options *options,
                                  void (*visit)(void *user, const gpuvet_device_info *device),
                                  void *user, gpuvet_error *error)
{
    gpuvet_options checked;
    gpuvet_status status = gv_options_import(&checked, options, error);
    if (status != GPUVET_OK) {
        return status;
    }
    struct gv_supervisor supervisor;
    gv_supervisor_init(&supervisor, &checked, false);
    struct gv_discovery discovery = {0};
    status = gv_discover_adapters(&discovery, &supervisor, error);
    if (status != GPUVET_OK) {
        return status;
    }
    const struct gv_adapter *adapters = discovery.adapters;
    size_t count = discovery.adapter_count;
    for (size_t i = 0; visit && i < count; i++) {
        gpuvet_device_info device = gv_identity_info(&adapters[i].identity);
        visit(user, &device);
    }
    if (discovery.has_ended) {
        remark_on_devices(&supervisor.logger, adapters, count);
    }
    struct gv_outcome outcome = gv_worker_outcome(discovery.discoverer);
    if (checked.expect_devices > 0 && (adapters || outcome.cause == GPUVET_CAUSE_NO_DRIVER)) {
        status = check_expected(&checked, adapters, count, error);
    } else if (!adapters) {
        status = gv_fail_with(&outcome, error);
    } else if (count == 0) {
        status = gv_fail(error, GPUVET_ERROR_UNAVAILABLE, "Vulkan sees no device. %s",
                         gv_install_advice(GV_MISSING_DRIVER));
    }
    gv_discovery_close(&discovery, &supervisor);
    gv_discovery_finish(&discovery);
    return status;
}
