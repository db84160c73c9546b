#include "model/report.h"

#include <stdlib.h>
#include <string.h>

bool gv_device_result_init(struct gv_device_result *device)
{
    memset(device, 0, sizeof *device);
    device->readings.limits = gv_no_sensor_limits;
    device->replay = gv_copy_text("");
    device->replay_base = gv_copy_text("");
    return device->replay && device->replay_base;
}

void gv_device_result_finish(struct gv_device_result *device)
{
    gv_free_tests(device->tests, device->test_count);
    free(device->word_list.words);
    free(device->replay);
    free(device->replay_base);
}

static struct gv_test_result *copy_tests(const struct gv_test_result *tests, size_t count)
{
    struct gv_test_result *copy = calloc(count + 1, sizeof *copy);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = tests[i];
        copy[i].details = NULL;
        if (tests[i].details) {
            if (!gv_test_details(&copy[i])) {
                gv_free_tests(copy, i);
                return NULL;
            }
            *copy[i].details = *tests[i].details;
        }
    }
    return copy;
}

bool gv_device_result_copy(struct gv_device_result *to, const struct gv_device_result *from)
{
    struct gv_test_result *tests = copy_tests(from->tests, from->test_count);
    char *replay = gv_copy_text(from->replay);
    char *replay_base = gv_copy_text(from->replay_base);
    struct gv_word_list word_list;
    if (!gv_word_list_copy(&word_list, &from->word_list) || !tests || !replay || !replay_base) {
        free(word_list.words);
        gv_free_tests(tests, from->test_count);
        free(replay);
        free(replay_base);
        return false;
    }
    gv_device_result_finish(to);
    *to = *from;
    to->tests = tests;
    to->word_list = word_list;
    to->replay = replay;
    to->replay_base = replay_base;
    return true;
}

struct gpuvet_report *gv_report_create(size_t device_count)
{
    struct gpuvet_report *report = calloc(1, sizeof *report);
    if (!report) {
        return NULL;
    }
    report->label = gv_copy_text("");
    report->devices = calloc(device_count + 1, sizeof *report->devices);
    bool whole = report->label && report->devices;
    while (whole && report->device_count < device_count) {
        whole = gv_device_result_init(&report->devices[report->device_count++]);
    }
    if (!whole) {
        gpuvet_report_destroy(report);
        return NULL;
    }
    return report;
}

void gpuvet_report_destroy(gpuvet_report *report)
{
    if (!report) {
        return;
    }
    for (size_t i = 0; i < report->device_count; i++) {
        gv_device_result_finish(&report->devices[i]);
    }
    for (size_t i = 0; i < report->command_count; i++) {
        free(report->command[i]);
    }
    free(report->devices);
    free(report->command);
    free(report->label);
    free(report);
}

const struct gv_test_result *gv_find_test(const struct gv_device_result *device, const char *name)
{
    for (size_t i = 0; i < device->test_count; i++) {
        if (strcmp(device->tests[i].name, name) == 0) {
            return &device->tests[i];
        }
    }
    return NULL;
}

uint64_t gv_device_error_count(const struct gv_device_result *device)
{
    uint64_t errors = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        errors += gv_test_error_count(&device->tests[i]);
    }
    return errors;
}

static bool has_unexpected_errors(const struct gv_test_result *test)
{
    return gv_test_error_count(test) > 0 && test->expected < GV_EXPECT_FAIL;
}

bool gv_is_first_to_fail(const struct gv_device_result *device, size_t test)
{
    if (!has_unexpected_errors(&device->tests[test])) {
        return false;
    }
    /* Backwards, since of thousands of tests that fail, each has one just before it. */
    for (size_t back = 1; back < device->test_count; back++) {
        size_t other = (test + device->test_count - back) % device->test_count;
        if (has_unexpected_errors(&device->tests[other])) {
            return false;
        }
    }
    return true;
}

static bool begins_with(const char *text, const char *start)
{
    return start[0] && strncmp(text, start, strlen(start)) == 0;
}

bool gv_was_stopped_by_compiler(const struct gv_device_result *device)
{
    return begins_with(device->outcome.reason, device->driver_trouble.compiler_failure);
}

void gv_device_record_stop(struct gv_device_result *device, gpuvet_cause cause, const char *reason,
                           bool in_compiler)
{
    struct gv_outcome earlier = {0};
    if (!in_compiler && gv_was_stopped_by_compiler(device)) {
        earlier = device->outcome;
        device->outcome = (struct gv_outcome){0};
    }
    gv_outcome_worsen(&device->outcome, cause, reason);
    if (earlier.cause != GPUVET_CAUSE_NONE) {
        gv_outcome_merge(&device->outcome, &earlier);
    }
    struct gv_driver_trouble *trouble = &device->driver_trouble;
    if (in_compiler &&
        (!trouble->compiler_failure[0] || begins_with(device->outcome.reason, reason))) {
        GV_FORMAT(trouble->compiler_failure, "%s", reason);
    }
}

bool gv_warnings_add(struct gv_warnings *warnings, const char *text)
{
    if (warnings->count == GV_WARNINGS) {
        return false;
    }
    GV_FORMAT(warnings->text[warnings->count], "%s", text);
    for (uint32_t i = 0; i < warnings->count; i++) {
        if (strcmp(warnings->text[i], warnings->text[warnings->count]) == 0) {
            return false;
        }
    }
    warnings->count++;
    return true;
}

gpuvet_device_info gv_identity_info(const struct gv_identity *identity)
{
    return (gpuvet_device_info){
        .struct_size = sizeof(gpuvet_device_info),
        .index = identity->index,
        .type = identity->type,
        .name = identity->name,
        .uuid = identity->uuid,
        .pci = identity->pci,
        .driver_id = identity->driver_id,
        .driver_version = identity->driver_version,
        .api_version = identity->api_version,
        .heap_bytes = identity->heap_bytes,
    };
}

int gv_verdict_rank(gpuvet_verdict verdict)
{
    static const int ranks[] = {
        [GPUVET_VERDICT_PASS] = 0,         [GPUVET_VERDICT_INTERRUPTED] = 1,
        [GPUVET_VERDICT_RUNNING] = 2,      [GPUVET_VERDICT_NOT_TESTED] = 3,
        [GPUVET_VERDICT_DEVICE_ERROR] = 4, [GPUVET_VERDICT_FAIL] = 5,
    };
    return ranks[(size_t)verdict < GV_COUNT_OF(ranks) ? verdict : GPUVET_VERDICT_NOT_TESTED];
}

gpuvet_verdict gv_worse_verdict(gpuvet_verdict verdict, gpuvet_verdict other)
{
    return gv_verdict_rank(other) > gv_verdict_rank(verdict) ? other : verdict;
}

static gpuvet_verdict verdict_of(gpuvet_cause cause)
{
    switch (cause) {
    case GPUVET_CAUSE_WRONG_DATA:
    case GPUVET_CAUSE_ECC:
    case GPUVET_CAUSE_SLOW:
    case GPUVET_CAUSE_WARNING:
    case GPUVET_CAUSE_BASELINE:
        return GPUVET_VERDICT_FAIL;
    case GPUVET_CAUSE_LOST:
    case GPUVET_CAUSE_HUNG:
    case GPUVET_CAUSE_WORK_NOT_DONE:
    case GPUVET_CAUSE_MISSING_DEVICE:
    case GPUVET_CAUSE_OVERHEAT:
        return GPUVET_VERDICT_DEVICE_ERROR;
    default:
        return GPUVET_VERDICT_NOT_TESTED;
    }
}

/* A loss or a hang explains the work that went missing before it was noticed. */
static bool explains(gpuvet_cause cause, gpuvet_cause effect)
{
    return effect == GPUVET_CAUSE_WORK_NOT_DONE &&
           (cause == GPUVET_CAUSE_LOST || cause == GPUVET_CAUSE_HUNG);
}

void gv_outcome_merge(struct gv_outcome *outcome, const struct gv_outcome *other)
{
    int difference = gv_verdict_rank(other->verdict) - gv_verdict_rank(outcome->verdict);
    struct gv_outcome lesser = *other;
    if (difference > 0 || explains(other->cause, outcome->cause) ||
        (difference == 0 && outcome->cause == GPUVET_CAUSE_NONE)) {
        lesser = *outcome;
        *outcome = *other;
    }
    char also[GV_NAME_SIZE];
    GV_FORMAT(also, GV_ALSO "%s: ", gpuvet_cause_name(lesser.cause));
    if (lesser.cause != GPUVET_CAUSE_NONE && lesser.cause != outcome->cause &&
        !explains(outcome->cause, lesser.cause) && !strstr(outcome->reason, also) &&
        !strstr(outcome->reason, lesser.reason)) {
        GV_APPEND(outcome->reason, "%s%s", also, lesser.reason);
    }
}

void gv_outcome_worsen(struct gv_outcome *outcome, gpuvet_cause cause, const char *reason)
{
    struct gv_outcome other = {verdict_of(cause), cause, ""};
    GV_FORMAT(other.reason, "%s", reason);
    gv_outcome_merge(outcome, &other);
}

void gv_report_add_problem(struct gpuvet_report *report, gpuvet_cause cause, const char *reason)
{
    bool is_new = cause != GPUVET_CAUSE_NONE;
    for (uint32_t i = 0; is_new && i < report->problem_count; i++) {
        is_new = !reason[0] || !strstr(report->problems[i].reason, reason);
    }
    if (is_new) {
        gv_outcome_worsen(&report->outcome, cause, reason);
    }
    if (is_new && report->problem_count < GV_PROBLEMS) {
        gv_outcome_worsen(&report->problems[report->problem_count++], cause, reason);
    }
}
