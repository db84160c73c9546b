/* What the region holds between scripts, so that each can check it before writing over it. */
#ifndef GV_HARNESS_SWEEP_CONTENTS_H
#define GV_HARNESS_SWEEP_CONTENTS_H

#include "harness/sweep/script.h"
#include "harness/test_context.h"

/* Zero it whenever anything but a test's script may have written to the region. */
struct gv_contents {
    /* Covers the region, and found nothing wrong when it last ran. 0 bytes if there is none. */
    struct gv_sweep verify;
};

/* For the start of a test that leaves the region alone. */
static inline void gv_leave_contents(struct gv_contents *contents)
{
    contents->verify.after_pause = true;
}

/* Makes the script check what it overwrites, as late as it can. The contents are then unknown. */
void gv_add_checks_before_writes(struct gv_script *script, struct gv_contents *contents);

/* Sets the test's contents after a script that ran to its end. If that found errors, it first
 * writes fresh data, so that no wrong word is found again by a later test. */
enum gv_status gv_note_contents(struct gv_test_context *test, const struct gv_script *script,
                                bool found_errors);

#endif
