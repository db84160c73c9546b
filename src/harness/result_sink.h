/* Where one device's results gather while other threads watch. Only result_sink.c changes a
 * test's result. */
#ifndef GV_HARNESS_RESULT_SINK_H
#define GV_HARNESS_RESULT_SINK_H

#include "harness/parallel.h"
#include "harness/test_context.h"
#include "model/report.h"
#include "os/thread.h"

struct gv_result_sink {
    double started; /* gv_now() when the run began */
    /* Called with the lock held, when a test first has errors. May be NULL. */
    void (*test_failed)(void *user, size_t test);
    /* Called with the lock held, when the device has a new warning. May be NULL. */
    void (*warned)(void *user, const char *text);
    /* Called with the lock held, for gv_record_stress_speed(). May be NULL. */
    void (*timed_stress)(void *user, double at, double bytes_per_second);
    void *user;

    struct gv_lock *lock; /* guards the rest */
    struct gv_device_result result;
    double suite_fraction;
    struct gv_test_result *running[GV_MAX_THREADS]; /* by thread; NULL between tests */
    struct gv_journal *journal; /* NULL unless the run can go on in a fresh process */
};

/* All of these take the lock. */

/* The first two keep a text for diagnosis. The third gives the device a warning too. */
void gv_sink_note_compiler_failure(struct gv_result_sink *sink, const char *text);
void gv_sink_note_defect(struct gv_result_sink *sink, const char *text);
void gv_sink_warn_of_defect(struct gv_result_sink *sink, const char *text);

void gv_sink_skip_test(struct gv_result_sink *sink, size_t test, const char *reason);

/* Between these two the test counts as running. It passes if it has checked something, found no
 * error and met no failure. */
void gv_sink_begin_test(struct gv_test_context *test);
void gv_sink_end_test(struct gv_test_context *test, const struct gv_failure *failure,
                      double seconds);

/* Puts the running tests in error, for a thread that will not come back to end them. */
void gv_sink_abandon_tests(struct gv_result_sink *sink, const char *reason);

/* What a second look showed: of a sampled case, and of this pass's samples of a word. */
void gv_sink_note_repeat(struct gv_test_context *test, uint32_t sample, enum gv_repeat repeat);
void gv_sink_note_recheck(struct gv_test_context *test, const struct gv_word_error *rechecked);

#endif
