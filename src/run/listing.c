/* Lists tests and devices. */
#include "model/list.h"
#include "model/names.h"
#include "os/host.h"
#include "run/discovery.h"
#include "select/select_devices.h"
#include "select/set_up_warnings.h"

#include <stdlib.h>

void gpuvet_list_destroy(gpuvet_list *list)
{
    if (list) {
        free(list->label);
        free(list->devices);
        free(list->tests);
        free(list);
    }
}

typedef gpuvet_status fill_list(gpuvet_options *options, struct gpuvet_list *list);

/* A list that `fill` gave no entries to is not handed over. */
static gpuvet_status make_list(const gpuvet_options *options, fill_list *fill, gpuvet_list **list,
                               gpuvet_error *error)
{
    if (!list) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is nowhere to put the list");
    }
    *list = NULL;
    gpuvet_options checked;
    gpuvet_status status = gv_options_import(&checked, options, error);
    if (status != GPUVET_OK) {
        return status;
    }
    struct gpuvet_list *made = calloc(1, sizeof *made);
    if (!made) {
        return gv_fail_out_of_memory(error);
    }
    gv_host_name(made->host, sizeof made->host);
    made->label = gv_copy_text(checked.label);
    status = made->label ? fill(&checked, made) : gv_fail_out_of_memory(&made->error);
    if (status != GPUVET_OK && error) {
        *error = made->error;
    }
    if (made->devices || made->tests) {
        *list = made;
    } else {
        gpuvet_list_destroy(made);
    }
    return status;
}

static gpuvet_status fill_with_tests(gpuvet_options *options, struct gpuvet_list *list)
{
    if (!options->profile && !options->tests && !options->shader_tests) {
        options->tests = "*";
    }
    struct gv_plan plan;
    gpuvet_status status = gv_plan_init(&plan, options, &list->error);
    if (status == GPUVET_OK) {
        list->tests = calloc(plan.test_count, sizeof *list->tests);
        status = list->tests ? GPUVET_OK : gv_fail_out_of_memory(&list->error);
    }
    for (size_t i = 0; list->tests && i < plan.entry_count; i++) {
        const struct gv_plan_entry *entry = &plan.entries[i];
        for (uint32_t j = 0; j < entry->count; j++) {
            struct gv_listed_test *test = &list->tests[list->count++];
            gv_member_name(entry->suite, plan.members[entry->first_test + j], test->name);
            test->kind = entry->suite->kind;
            test->summary = entry->suite->summary;
        }
    }
    gv_plan_finish(&plan);
    return status;
}

gpuvet_status gpuvet_list_of_tests(const gpuvet_options *options, gpuvet_list **list,
                                   gpuvet_error *error)
{
    return make_list(options, fill_with_tests, list, error);
}

gpuvet_status gpuvet_list_tests(const gpuvet_options *options,
                                void (*visit)(void *user, const gpuvet_test_info *test), void *user,
                                gpuvet_error *error)
{
    gpuvet_list *list = NULL;
    gpuvet_status status = gpuvet_list_of_tests(options, &list, error);
    for (size_t i = 0; list && visit && i < list->count; i++) {
        const struct gv_listed_test *listed = &list->tests[i];
        gpuvet_test_info test = {
            .struct_size = sizeof test,
            .name = listed->name,
            .kind = gv_name_of(&gv_test_kind_names, listed->kind),
            .summary = listed->summary,
        };
        visit(user, &test);
    }
    gpuvet_list_destroy(list);
    return status;
}

static void remark_on_devices(const struct gv_logger *logger, const struct gv_adapter *adapters,
                              size_t count, struct gv_warnings *warnings)
{
    char remark[2 * GV_REASON_SIZE];
    for (size_t i = 0; i < count; i++) {
        if (adapters[i].unsupported[0]) {
            GV_FORMAT(remark, "device %zu cannot be tested: %s", i, adapters[i].unsupported);
            gv_warnings_add(warnings, remark);
        } else if (adapters[i].duplicate) {
            GV_FORMAT(remark,
                      "device %zu is a card that is already listed, seen through another driver",
                      i);
            gv_log_text(logger, NULL, GPUVET_LOG_INFO, remark);
        }
    }
}

/* Fails as a run with the default devices would, if none is listed or some are expected. */
static gpuvet_status check_devices(const struct gv_supervisor *supervisor,
                                   const struct gv_discovery *discovery, struct gpuvet_list *list)
{
    size_t count = discovery->adapter_count;
    bool *chosen = calloc(count + 1, sizeof *chosen);
    if (!chosen) {
        return gv_fail_out_of_memory(&list->error);
    }
    gpuvet_options expecting = {.expect_devices = supervisor->options.expect_devices};
    struct gv_missing_gpus missing;
    struct gv_outcome outcome = {0};
    gv_find_missing_gpus(&missing, discovery->adapters, count, discovery->log);
    gv_select_devices(&expecting, discovery->adapters, count, &missing, chosen, &outcome, NULL);
    free(chosen);
    bool fails = outcome.cause != GPUVET_CAUSE_NONE && (count == 0 || expecting.expect_devices > 0);

    remark_on_devices(&supervisor->logger, discovery->adapters, count, &list->warnings);
    gv_warn_of_set_up(&missing, discovery->adapters, count, NULL, true, &list->warnings);
    for (uint32_t i = 0; i < list->warnings.count; i++) {
        gv_log_text(&supervisor->logger, NULL, GPUVET_LOG_WARNING, list->warnings.text[i]);
    }
    if (!fails && outcome.cause == GPUVET_CAUSE_NO_GPU) {
        gv_log_text(&supervisor->logger, NULL, GPUVET_LOG_INFO, outcome.reason);
    }
    return fails ? gv_fail_with(&outcome, &list->error) : GPUVET_OK;
}

static gpuvet_status list_discovered(const struct gv_supervisor *supervisor,
                                     const struct gv_discovery *discovery, struct gpuvet_list *list)
{
    const struct gv_adapter *adapters = discovery->adapters;
    size_t count = discovery->adapter_count;
    list->devices = calloc(count + 1, sizeof *list->devices);
    if (!list->devices) {
        return gv_fail_out_of_memory(&list->error);
    }
    for (; list->count < count; list->count++) {
        list->devices[list->count] = adapters[list->count].identity;
    }
    if (!discovery->log) {
        struct gv_outcome outcome = gv_discovery_failure(discovery);
        return gv_fail_with(&outcome, &list->error);
    }
    return check_devices(supervisor, discovery, list);
}

static gpuvet_status fill_with_devices(gpuvet_options *options, struct gpuvet_list *list)
{
    struct gv_supervisor supervisor;
    gv_supervisor_init(&supervisor, options, false);
    struct gv_discovery discovery = {0};
    gpuvet_status status = gv_discover_adapters(&discovery, &supervisor, &list->error);
    if (status == GPUVET_OK) {
        status = list_discovered(&supervisor, &discovery, list);
    }
    gv_discovery_close(&discovery, &supervisor);
    gv_discovery_finish(&discovery);
    return status;
}

gpuvet_status gpuvet_list_of_devices(const gpuvet_options *options, gpuvet_list **list,
                                     gpuvet_error *error)
{
    return make_list(options, fill_with_devices, list, error);
}

gpuvet_status gpuvet_list_devices(const gpuvet_options *options,
                                  void (*visit)(void *user, const gpuvet_device_info *device),
                                  void *user, gpuvet_error *error)
{
    gpuvet_list *list = NULL;
    gpuvet_status status = gpuvet_list_of_devices(options, &list, error);
    for (size_t i = 0; list && visit && i < list->count; i++) {
        gpuvet_device_info device = gv_identity_info(&list->devices[i]);
        visit(user, &device);
    }
    gpuvet_list_destroy(list);
    return status;
}
