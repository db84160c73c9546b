/* Keeps a test's reproducer, if the user has asked for them. A test gets one try in a run. */
#ifndef GV_HARNESS_REPRODUCERS_H
#define GV_HARNESS_REPRODUCERS_H

#include "harness/test_context.h"
#include "reproducer/note.h"

bool gv_wants_reproducer(const struct gv_test_context *test);

/* Adds the features without which the test would be skipped. */
void gv_add_needs_of_test(const struct gv_test_context *test, struct gv_reproducer *reproducer);

/* Saves it, and names it in the test's result. This fills what the two say of the test and the
 * device. */
void gv_keep_reproducer(struct gv_test_context *test, struct gv_reproducer *reproducer,
                        struct gv_origin origin);

#define GV_DID_NOT_REPEAT                                                                          \
    "the wrong result did not come back when its case was run again, as happens with a race or a " \
    "fault of the hardware"

/* Says in the test's result why it has none. */
void gv_note_no_reproducer(struct gv_test_context *test, const char *reason);

/* For a pipeline that the driver has refused, or on which it has crashed or hung, as `failure`
 * says. It does not call the driver. */
void gv_save_crash_reproducer(struct gv_test_context *test, const struct gv_pipeline_spec *spec,
                              const char *failure, bool was_compiling);

#endif
