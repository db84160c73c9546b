#include "report/common/totals.h"

#include "base/figures.h"

#include <math.h>

/* A group that is only partly run does not pass, so "not run" is worse than "pass" here. */
static int severity(const struct gv_test_result *test)
{
    static const int severities[] = {
        [GPUVET_TEST_SKIP] = 0, [GPUVET_TEST_PASS] = 1,  [GPUVET_TEST_NOT_RUN] = 2,
        [GPUVET_TEST_WARN] = 3, [GPUVET_TEST_ERROR] = 4, [GPUVET_TEST_FAIL] = 5,
    };
    return severities[test->status];
}

void gv_totals_add(struct gv_totals *totals, const struct gv_test_result *test)
{
    totals->tests++;
    totals->judged += gv_test_was_judged(test);
    totals->with_status[test->status]++;
    totals->known_failures += gv_is_known_failure(test);
    if (!totals->worst || severity(test) > severity(totals->worst)) {
        totals->worst = test;
    }
    totals->seconds += test->seconds;
    totals->bytes_written = gv_sum(totals->bytes_written, test->bytes_written);
    totals->bytes_verified = gv_sum(totals->bytes_verified, test->bytes_verified);
    totals->bit_errors = gv_sum(totals->bit_errors, test->bit_errors);
    totals->word_errors = gv_sum(totals->word_errors, test->word_errors);
    if (test->word_errors == 0 && test->wrong_cases == 0) {
        totals->host_word_errors = gv_sum(totals->host_word_errors, test->host_word_errors);
    }
    totals->cases = gv_sum(totals->cases, test->cases);
    totals->wrong_cases = gv_sum(totals->wrong_cases, test->wrong_cases);
    totals->errors = gv_sum(totals->errors, gv_test_error_count(test));
    totals->cores_seen = GV_MAX(totals->cores_seen, test->cores_seen);
    if (test->has_ulp) {
        totals->has_ulp = true;
        totals->worst_ulp = fmax(totals->worst_ulp, test->worst_ulp);
    }
}

struct gv_totals gv_test_totals(const struct gv_test_result *tests, size_t count)
{
    struct gv_totals totals = {0};
    for (size_t i = 0; i < count; i++) {
        gv_totals_add(&totals, &tests[i]);
    }
    return totals;
}

struct gv_totals gv_device_totals(const struct gv_device_result *device)
{
    return gv_test_totals(device->tests, device->test_count);
}
