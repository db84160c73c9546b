#include "report/common/queries.h"

#include "model/traits.h"
#include "report/common/totals.h"

#include <string.h>

const struct gv_test_result *gv_first_warned_test(const struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i].status == GPUVET_TEST_WARN) {
            return &device->tests[i];
        }
    }
    return NULL;
}

bool gv_test_has_trouble(const struct gv_test_result *test)
{
    return test->status == GPUVET_TEST_WARN || test->status == GPUVET_TEST_FAIL ||
           test->status == GPUVET_TEST_ERROR;
}

bool gv_test_counts_cases(const struct gv_test_result *test)
{
    return test->kind == GV_KIND_COMPUTE || test->kind == GV_KIND_SHADER;
}

bool gv_is_first_at_offset(const struct gv_error_details *details, uint32_t sample)
{
    for (uint32_t i = 0; i < sample; i++) {
        if (details->words[i].offset == details->words[sample].offset) {
            return false;
        }
    }
    return true;
}

bool gv_is_software(const struct gv_identity *identity)
{
    return identity->type == GPUVET_DEVICE_SOFTWARE;
}

bool gv_has_card_uuid(const struct gv_identity *identity)
{
    return identity->uuid[0] && strcmp(identity->driver_id, "NVIDIA") == 0;
}

bool gv_has_software(const struct gpuvet_report *report)
{
    for (size_t i = 0; i < report->device_count; i++) {
        if (gv_is_software(&report->devices[i].identity)) {
            return true;
        }
    }
    return false;
}

size_t gv_warning_count(const struct gv_device_result *device)
{
    return device->warnings.count + gv_device_totals(device).with_status[GPUVET_TEST_WARN];
}

bool gv_skipped_most(const struct gv_device_result *device)
{
    size_t skipped = 0;
    size_t others = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        bool is_skipped = test->status == GPUVET_TEST_SKIP;
        skipped += is_skipped && !gv_has_trait(test->name, GV_TRAIT_TESTS_UNIT);
        others += !is_skipped;
    }
    return skipped > others;
}

bool gv_failed_by_injection(const struct gpuvet_report *report,
                            const struct gv_device_result *device)
{
    return report->injected && device->outcome.cause == GPUVET_CAUSE_WRONG_DATA &&
           !device->has_own_errors && !strstr(device->outcome.reason, GV_ALSO);
}

static bool accounts_for(const struct gv_outcome *part, const struct gv_outcome *whole)
{
    return gv_verdict_rank(part->verdict) >= gv_verdict_rank(whole->verdict) &&
           (part->cause == whole->cause || whole->cause == GPUVET_CAUSE_NONE);
}

bool gv_devices_explain_outcome(const struct gpuvet_report *report)
{
    for (size_t i = 0; i < report->device_count; i++) {
        if (accounts_for(&report->devices[i].outcome, &report->outcome)) {
            return true;
        }
    }
    return false;
}

struct gv_problem_list gv_run_problems(const struct gpuvet_report *report)
{
    struct gv_problem_list list = {0};
    bool is_explained = gv_devices_explain_outcome(report);
    for (uint32_t i = 0; i < report->problem_count; i++) {
        is_explained |= accounts_for(&report->problems[i], &report->outcome);
    }
    if (!is_explained) {
        list.items[list.count++] = &report->outcome;
    }
    for (int rank = gv_verdict_rank(GPUVET_VERDICT_FAIL); rank >= 0; rank--) {
        for (uint32_t i = 0; i < report->problem_count; i++) {
            if (gv_verdict_rank(report->problems[i].verdict) == rank) {
                list.items[list.count++] = &report->problems[i];
            }
        }
    }
    return list;
}

uint32_t gv_held_channels(const struct gv_channel_map *map)
{
    return GV_MIN(map->count, GV_MAX_CHANNELS);
}

uint64_t gv_sorted_places(const struct gv_channel_map *map)
{
    uint64_t places = 0;
    for (uint32_t i = 0; i < gv_held_channels(map); i++) {
        places += map->failing_places[i];
    }
    return places;
}
