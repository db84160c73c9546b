/* Moves wrong cases of a chunk to other cores, as harness/recurrence.h describes. */
#ifndef GV_HARNESS_CASES_MOVED_CASES_H
#define GV_HARNESS_CASES_MOVED_CASES_H

#include "harness/cases/cases.h"
#include "harness/recurrence.h"

/* `seconds` is the device's time for the chunk, whose arrays this overwrites. */
enum gv_status gv_move_cases(struct gv_test_context *test, const struct gv_cases *cases,
                             const struct gv_chunk *chunk, const struct gv_suspects *suspects,
                             double seconds);

#endif
