/* Samples wrong cases, and runs their submission again to see if they repeat. */
#ifndef GV_HARNESS_RERUN_H
#define GV_HARNESS_RERUN_H

#include "harness/test_context.h"

/* What one submission found. Starts zeroed. */
struct gv_case_findings {
    struct gv_test_result found;
    uint32_t sampled[GV_CASE_SAMPLES]; /* which of the submission's cases each sample is */
    uint32_t sample_count;
};

/* A new sample, for the caller to describe case `index` in. NULL if the test has `limit` already.
 */
struct gv_case_error *gv_sample_case(const struct gv_test_context *test,
                                     struct gv_case_findings *findings, uint32_t index,
                                     uint32_t limit);

struct gv_rerun {
    enum gv_status (*run)(void *user); /* does the submission's work again, and checks receipts */
    bool (*is_same)(void *user, uint32_t sample); /* of the findings */
    void *user;
    bool always; /* even if no case was sampled */
};

/* Records the findings first, so that they stand if the device does not survive. Then, if there
 * are samples, runs again and notes in each whether it repeated. */
enum gv_status gv_record_and_rerun(struct gv_test_context *test, struct gv_case_findings *findings,
                                   struct gv_rerun rerun);

#endif
