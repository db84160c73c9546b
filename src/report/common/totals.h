/* Sums over tests. */
#ifndef GV_REPORT_COMMON_TOTALS_H
#define GV_REPORT_COMMON_TOTALS_H

#include "model/report.h"

struct gv_totals {
    size_t tests;
    size_t judged; /* that came to a result: pass, warn or fail */
    size_t with_status[GPUVET_TEST_ERROR + 1];
    size_t known_failures;              /* of those that failed or could not finish */
    const struct gv_test_result *worst; /* the first test with the worst status; NULL if none */
    double seconds;
    uint64_t bytes_written;
    uint64_t bytes_verified;
    uint64_t bit_errors;
    uint64_t word_errors;
    uint64_t host_word_errors; /* of the tests in which the device saw none */
    uint64_t cases;
    uint64_t wrong_cases;
    uint64_t errors; /* word_errors, host_word_errors and wrong_cases together */
    bool has_ulp;
    double worst_ulp;
    uint32_t cores_seen; /* the most that one test saw */
};

void gv_totals_add(struct gv_totals *totals, const struct gv_test_result *test);
struct gv_totals gv_test_totals(const struct gv_test_result *tests, size_t count);
struct gv_totals gv_device_totals(const struct gv_device_result *device);

#endif
