/* Cuts a script into turns at its pauses, for a test that waits under another's load. */
#ifndef GV_HARNESS_SWEEP_TURNS_H
#define GV_HARNESS_SWEEP_TURNS_H

#include "harness/sweep/script.h"
#include "harness/test_context.h"
#include "harness/waits.h"

/* The part of `script` that is due: from what is left of the current wait, up to the next wait if
 * the test yields, or else to the end. It shares the script's sweeps. */
struct gv_script gv_due_sweeps(struct gv_script script, const struct gv_waits *waits);

/* Starts the wait that follows `done`, a part of `script`, and returns GV_STOPPED unless it fails.
 * After errors it first writes the data again, since their recheck has changed those words. */
enum gv_status gv_yield_to_wait(struct gv_test_context *test, const struct gv_script *script,
                                const struct gv_script *done, bool found_errors);

#endif
