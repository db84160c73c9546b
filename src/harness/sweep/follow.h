/* For --follow-errors: a sustained test keeps to the range in which it has found errors. */
#ifndef GV_HARNESS_SWEEP_FOLLOW_H
#define GV_HARNESS_SWEEP_FOLLOW_H

#include "harness/sweep/script.h"
#include "harness/test_context.h"
#include "model/following.h"

/* Empty if the option is not set, or the test has found nothing in any pass. */
struct gv_byte_range gv_range_to_follow(const struct gv_test_context *test);

/* Moves a script, which was composed for a region of the range's size and copies nothing, to the
 * range and runs it. What it finds goes to the device's `following`, and not to the test. */
enum gv_status gv_follow_range(struct gv_test_context *test, struct gv_script *script,
                               struct gv_byte_range range);

#endif
