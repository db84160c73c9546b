/* From a wrong case to the smallest reproducer that still fails. */
#ifndef GV_HARNESS_CASES_REPRODUCE_H
#define GV_HARNESS_CASES_REPRODUCE_H

#include "harness/cases/cases.h"
#include "reproducer/run.h"

/* For a test that wants a reproducer. It leaves the chunk as it is, and fails only with the device.
 */
enum gv_status gv_reproduce_case(struct gv_test_context *test, const struct gv_cases *cases,
                                 const struct gv_chunk *chunk, uint32_t index);

/* Compiles a reproducer and, if it is one that is dispatched, runs it. It records nothing. */
struct gv_failure gv_check_reproducer(struct gv_test_context *test,
                                      const struct gv_reproducer *reproducer,
                                      struct gv_reproduction *reproduction);

#endif
