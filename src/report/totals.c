#include "report/totals.h"

#include "base/figures.h"

#include <math.h>
#include <string.h>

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
    totals->with_status[test->status]++;
    if (!totals->worst || severity(test) > severity(totals->worst)) {
        totals->worst = test;
    }
    totals->seconds += test->seconds;
    totals->bytes_written = gv_sum(totals->bytes_written, test->bytes_written);
    totals->bytes_verified = gv_sum(totals->bytes_verified, test->bytes_verified);
    totals->bit_errors = gv_sum(totals->bit_errors, test->bit_errors);
    totals->word_errors = gv_sum(totals->word_errors, test->word_errors);
    totals->host_word_errors = gv_sum(totals->host_word_errors, test->host_word_errors);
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

size_t gv_judged_count(const struct gv_totals *totals)
{
    return totals->with_status[GPUVET_TEST_PASS] + totals->with_status[GPUVET_TEST_WARN] +
           totals->with_status[GPUVET_TEST_FAIL];
}

double gv_test_speed(const struct gv_test_result *test)
{
    if (test->bytes_per_second > 0) {
        return test->bytes_per_second;
    }
    if (test->kind != GV_KIND_MEMORY || !(test->seconds > 0)) {
        return 0;
    }
    return ((double)test->bytes_written + (double)test->bytes_verified) / test->seconds;
}

const struct gv_test_result *gv_bandwidth_test(const struct gv_device_result *device)
{
    static const char *const names[] = {"bandwidth.copy", "memory.address"};
    for (size_t i = 0; i < GV_COUNT_OF(names); i++) {
        const struct gv_test_result *test = gv_device_find_test(device, names[i]);
        if (test && test->status != GPUVET_TEST_ERROR && gv_test_speed(test) > 0) {
            return test;
        }
    }
    return NULL;
}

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

bool gv_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

struct gv_group_name gv_group_of(const struct gv_test_result *test)
{
    struct gv_group_name group;
    memcpy(group.text, test->name, sizeof group.text);
    if (gv_starts_with(test->name, "shader.") || gv_starts_with(test->name, "exhaustive.")) {
        /* At the third dot, or else at the second. */
        char *second = strchr(strchr(group.text, '.') + 1, '.');
        char *third = second ? strchr(second + 1, '.') : NULL;
        if (second) {
            *(third ? third : second) = '\0';
        }
    }
    return group;
}

size_t gv_group_size(const struct gv_test_result *tests, size_t count)
{
    struct gv_group_name group = gv_group_of(&tests[0]);
    size_t size = 1;
    while (size < count && strcmp(gv_group_of(&tests[size]).text, group.text) == 0) {
        size++;
    }
    return size;
}
