/* Sums over tests, and the groups in which the large families are shown. */
#ifndef GV_REPORT_TOTALS_H
#define GV_REPORT_TOTALS_H

#include "model/report.h"

struct gv_totals {
    size_t tests;
    size_t with_status[GPUVET_TEST_ERROR + 1];
    const struct gv_test_result *worst; /* the first test with the worst status; NULL if none */
    double seconds;
    uint64_t bytes_written;
    uint64_t bytes_verified;
    uint64_t bit_errors;
    uint64_t word_errors;
    uint64_t host_word_errors;
    uint64_t cases;
    uint64_t wrong_cases;
    uint64_t errors; /* the sum of gv_test_error_count() */
    bool has_ulp;
    double worst_ulp;
    uint32_t cores_seen; /* the most that one test saw */
};

void gv_totals_add(struct gv_totals *totals, const struct gv_test_result *test);
struct gv_totals gv_test_totals(const struct gv_test_result *tests, size_t count);
struct gv_totals gv_device_totals(const struct gv_device_result *device);

/* How many tests came to a result: pass, warn or fail. */
size_t gv_judged_count(const struct gv_totals *totals);

/* What the test measured, else its bytes written and verified over its time; 0 if neither. */
double gv_test_speed(const struct gv_test_result *test);

/* The test whose speed stands for the memory's: bandwidth.copy, else memory.address, else NULL. */
const struct gv_test_result *gv_bandwidth_test(const struct gv_device_result *device);

/* NULL if none warned. */
const struct gv_test_result *gv_first_warned_test(const struct gv_device_result *device);

/* Warned, failed or could not finish. */
bool gv_test_has_trouble(const struct gv_test_result *test);

/* Whether the test's kind counts cases rather than words. */
bool gv_test_counts_cases(const struct gv_test_result *test);

/* Whether no earlier sample is of the same word. */
bool gv_is_first_at_offset(const struct gv_error_details *details, uint32_t sample);

bool gv_starts_with(const char *text, const char *prefix);

/* "shader.int.i8" for "shader.int.i8.add.w1". Outside the large families, the test's own name. */
struct gv_group_name {
    char text[GV_NAME_SIZE];
};
struct gv_group_name gv_group_of(const struct gv_test_result *test);

/* How many of `count` tests, from the first on, are in the first one's group. */
size_t gv_group_size(const struct gv_test_result *tests, size_t count);

#endif
