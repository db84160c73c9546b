/* Compares a round's answers with the reference. */
#ifndef GV_HARNESS_CHECKSUM_COMPARE_H
#define GV_HARNESS_CHECKSUM_COMPARE_H

#include "harness/checksum/reference.h"
#include "harness/recurrence.h"
#include "harness/rerun.h"

/* Returns suspects among the wrong invocations. */
struct gv_suspects gv_compare_round(struct gv_test_context *test, const struct gv_round *round,
                                    struct gv_round_output output,
                                    const struct gv_reference *reference,
                                    struct gv_case_findings *findings);

/* Counts the answers of all groups that had the data of `invocation`, which once gave `result`. */
struct gv_copies gv_compare_copies(const struct gv_round *round, const struct gv_answer *answers,
                                   const struct gv_reference *reference, uint32_t invocation,
                                   uint32_t result);

#endif
