/* Compares a round's answers with the reference. */
#ifndef GV_HARNESS_CHECKSUM_COMPARE_H
#define GV_HARNESS_CHECKSUM_COMPARE_H

#include "harness/checksum/reference.h"
#include "harness/rerun.h"

void gv_compare_round(struct gv_test_context *test, const struct gv_round *round,
                      struct gv_round_output output, const struct gv_reference *reference,
                      struct gv_case_findings *findings);

#endif
