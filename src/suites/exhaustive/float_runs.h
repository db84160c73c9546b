/* Judges a function's results for runs of consecutive 32-bit floats, in about a nanosecond each.
 *
 * Over so short a run, most functions are a parabola to far less than their error bound. A result
 * well within the bound of that parabola is right, as is a neighbour of the host library's. Only
 * the rest get the verdict of shader.float.*, so no other rule ever finds one wrong. */
#ifndef GV_SUITES_EXHAUSTIVE_FLOAT_RUNS_H
#define GV_SUITES_EXHAUSTIVE_FLOAT_RUNS_H

#include "suites/shader/float/expected.h"

enum {
    GV_RUN_LENGTH = 1024,
    GV_RUN_GROUP = 16, /* runs that are judged together: their results share a cache line */
};

/* A case is a run: its input is the bits of its first float, and each output plane a result. The
 * chunk has a whole number of groups. */
void gv_judge_runs(const struct gv_float_form *form, const struct gv_chunk *chunk,
                   struct gv_case_counts *counts);

/* The verdict on one result. */
enum gv_case_verdict gv_judge_float(const struct gv_float_form *form, uint32_t operand,
                                    uint32_t result, struct gv_expected *expected);

#endif
