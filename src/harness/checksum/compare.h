/* Compares a round's answers with the reference. */
#ifndef GV_HARNESS_CHECKSUM_COMPARE_H
#define GV_HARNESS_CHECKSUM_COMPARE_H

#include "harness/checksum/workload.h"
#include "harness/rerun.h"

/* For answers whose receipts are good. `expected` is what the workload's expect() wrote. */
void gv_compare_round(struct gv_test_context *test, const struct gv_round *round,
                      const uint32_t *expected, const struct gv_answer *answers,
                      struct gv_case_findings *findings);

#endif
