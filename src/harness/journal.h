/* What a fresh process must know to go on with the shader tests after the driver has failed: which
 * are done, what each thread was at, and which pipelines must not reach the driver again. */
#ifndef GV_HARNESS_JOURNAL_H
#define GV_HARNESS_JOURNAL_H

#include "harness/test_context.h"
#include "vk/pipeline.h"

enum gv_step_state {
    GV_STEP_DUE,
    GV_STEP_SUSPECT, /* it was running when the driver failed, and is to run alone */
    GV_STEP_BLAMED,  /* it is due, and has cost a process in this pass already */
    GV_STEP_DONE,
};

/* How far a test is in this pass. Pipelines are known by a hash of what they are made from, which
 * is never 0. */
struct gv_step {
    enum gv_step_state state;
    uint64_t pipeline; /* the last that it asked for, or 0 */
};

struct gv_thread_work {
    bool is_unfinished; /* the test is running, or was until the device went down */
    size_t test;
    gpuvet_test_status earlier_status; /* that it had when it began */
    char earlier_reason[GV_REASON_SIZE];
    struct gv_pipeline_name pipeline_name;
    bool is_compiling; /* that pipeline */
};

struct gv_fatal_pipeline {
    uint64_t key;
    enum gv_driver_failure failure;
    char reason[GV_REASON_SIZE];
    bool was_compiling;
    bool is_saved; /* as a reproducer, if those are asked for */
};

/* The sink's lock guards it. */
struct gv_journal {
    struct gv_step *steps;           /* owned; one for each of the device's tests */
    struct gv_fatal_pipeline *fatal; /* owned */
    size_t fatal_count;
    struct gv_thread_work threads[GV_MAX_THREADS];
    bool runs_suspects; /* and no other tests, one at a time */
};

/* These take the lock. Where the test's sink has no journal, they do nothing. */

/* The test is about to use the pipeline, or to compile it. If that has cost a process, this fails
 * the test instead. */
enum gv_status gv_journal_use(struct gv_test_context *test, const struct gv_pipeline_spec *spec,
                              uint64_t key);
void gv_journal_set_compiling(struct gv_test_context *test, bool is_compiling);

/* 0 without a journal. */
uint64_t gv_journal_key(const struct gv_test_context *test, const struct gv_pipeline_spec *spec);

void gv_journal_begin_test(struct gv_test_context *test);

/* `is_last` tells running it from preparing it. */
void gv_journal_end_test(struct gv_test_context *test, enum gv_status status, bool is_last);

#endif
