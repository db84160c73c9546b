#include "model/test_result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct gv_error_details *gv_test_details(struct gv_test_result *test)
{
    if (!test->details) {
        test->details = calloc(1, sizeof *test->details);
    }
    return test->details;
}

void gv_free_tests(struct gv_test_result *tests, size_t count)
{
    for (size_t i = 0; tests && i < count; i++) {
        free(tests[i].details);
    }
    free(tests);
}

void gv_test_sample_case(struct gv_test_result *test, const struct gv_case_error *wrong)
{
    struct gv_error_details *details = gv_test_details(test);
    if (details && details->case_count < GV_CASE_SAMPLES) {
        details->cases[details->case_count++] = *wrong;
    }
}

void gv_test_count_on_core(struct gv_test_result *test, uint32_t core, uint64_t errors)
{
    struct gv_error_details *details = gv_test_details(test);
    if (!details) {
        return;
    }
    for (uint32_t i = 0; i < details->core_count; i++) {
        if (details->cores[i].core == core) {
            details->cores[i].errors += errors;
            return;
        }
    }
    if (details->core_count < GV_FAULTY_CORES) {
        details->cores[details->core_count++] = (struct gv_core_errors){core, errors};
    }
}

static uint32_t place_of_origin(const struct gv_error_details *details, const char *origin)
{
    uint32_t place = 0;
    while (place < details->origin_count && details->case_evidence[place].origin != origin) {
        place++;
    }
    return place;
}

void gv_test_add_case_evidence(struct gv_test_result *test, const struct gv_case_evidence *evidence)
{
    struct gv_error_details *details = gv_test_details(test);
    uint32_t place = details ? place_of_origin(details, evidence->origin) : GV_CASE_ORIGINS;
    if (place < GV_CASE_ORIGINS) {
        details->origin_count = GV_MAX(details->origin_count, place + 1);
        details->case_evidence[place].origin = evidence->origin;
        gv_case_evidence_add(&details->case_evidence[place], evidence);
    }
}

const struct gv_case_evidence *gv_find_case_evidence(const struct gv_test_result *test,
                                                     const char *origin)
{
    const struct gv_error_details *details = test->details;
    uint32_t place = details ? place_of_origin(details, origin) : 0;
    return details && place < details->origin_count ? &details->case_evidence[place] : NULL;
}

void gv_test_result_add(struct gv_test_result *test, const struct gv_test_result *part)
{
    test->bytes_written += part->bytes_written;
    test->bytes_verified += part->bytes_verified;
    test->bit_errors += part->bit_errors;
    test->word_errors += part->word_errors;
    test->word_errors_after_pause += part->word_errors_after_pause;
    test->host_words += part->host_words;
    test->host_word_errors += part->host_word_errors;
    test->cases += part->cases;
    test->wrong_cases += part->wrong_cases;
    if (part->bytes_per_second > 0) {
        test->bytes_per_second = part->bytes_per_second;
    }
    test->groups += part->groups;
    test->wrong_groups += part->wrong_groups;
    test->unanimous_wrong_cases += part->unanimous_wrong_cases;
    gv_add_counts(test->wrong_cases_by_load, part->wrong_cases_by_load, GV_LOAD_COUNT);
    if (part->operations_per_second > 0) {
        test->operations_per_second = part->operations_per_second;
    }
    if (part->blend[0]) {
        memcpy(test->blend, part->blend, sizeof test->blend);
    }
    test->has_ulp |= part->has_ulp;
    test->worst_ulp = fmax(test->worst_ulp, part->worst_ulp);
    gv_core_set_join(&test->cores, &part->cores);
    test->cores_seen = GV_MAX(GV_MAX(test->cores_seen, part->cores_seen), test->cores.count);
    gv_test_raise(test, part->status, part->reason);

    const struct gv_error_details *details = part->details;
    if (!details || !gv_test_details(test)) {
        return;
    }
    if (gv_has_tried_reproducer(part)) {
        GV_FORMAT(test->details->reproducer, "%s", details->reproducer);
        GV_FORMAT(test->details->no_reproducer, "%s", details->no_reproducer);
    }
    gv_evidence_add(&test->details->evidence, &details->evidence);
    for (uint32_t i = 0; i < details->word_count; i++) {
        gv_test_sample_word(test, &details->words[i]);
    }
    for (uint32_t i = 0; i < details->case_count; i++) {
        gv_test_sample_case(test, &details->cases[i]);
    }
    for (uint32_t i = 0; i < details->core_count; i++) {
        gv_test_count_on_core(test, details->cores[i].core, details->cores[i].errors);
    }
    for (uint32_t i = 0; i < details->origin_count; i++) {
        gv_test_add_case_evidence(test, &details->case_evidence[i]);
    }
}

uint64_t gv_test_error_count(const struct gv_test_result *test)
{
    uint64_t on_device = gv_sum(test->word_errors, test->wrong_cases);
    return on_device ? on_device : test->host_word_errors;
}

bool gv_test_was_judged(const struct gv_test_result *test)
{
    if (test->status == GPUVET_TEST_WARN) {
        return test->cases > 0 || test->bytes_verified > 0;
    }
    return test->status == GPUVET_TEST_PASS || test->status == GPUVET_TEST_FAIL;
}

enum gv_baseline_status gv_baseline_status_of(const struct gv_test_result *test)
{
    static const enum gv_baseline_status by_failure[GV_DRIVER_FAILURE_COUNT] = {
        [GV_COMPILER_REFUSED] = GV_EXPECT_FAIL,    [GV_COMPILER_CRASHED] = GV_EXPECT_CRASH,
        [GV_COMPILER_HUNG] = GV_EXPECT_TIMEOUT,    [GV_SHADER_CRASHED] = GV_EXPECT_CRASH,
        [GV_SHADER_LOST_DEVICE] = GV_EXPECT_CRASH, [GV_SHADER_HUNG] = GV_EXPECT_TIMEOUT,
    };
    static const enum gv_baseline_status by_status[GPUVET_TEST_ERROR + 1] = {
        [GPUVET_TEST_PASS] = GV_EXPECT_PASS,
        [GPUVET_TEST_WARN] = GV_EXPECT_WARN,
        [GPUVET_TEST_FAIL] = GV_EXPECT_FAIL,
        [GPUVET_TEST_SKIP] = GV_EXPECT_SKIP,
    };
    return test->driver_failure ? by_failure[test->driver_failure] : by_status[test->status];
}

void gv_test_raise(struct gv_test_result *test, gpuvet_test_status status, const char *reason)
{
    static const int severity[] = {
        [GPUVET_TEST_NOT_RUN] = 0, [GPUVET_TEST_SKIP] = 1,  [GPUVET_TEST_PASS] = 2,
        [GPUVET_TEST_WARN] = 3,    [GPUVET_TEST_ERROR] = 4, [GPUVET_TEST_FAIL] = 5,
    };
    if (severity[status] > severity[test->status]) {
        test->status = status;
        GV_FORMAT(test->reason, "%s", reason);
    }
}
