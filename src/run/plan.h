/* Which tests a run consists of, and in what order. */
#ifndef GV_RUN_PLAN_H
#define GV_RUN_PLAN_H

#include "base/error.h"
#include "run/profiles.h"
#include "suites/catalog.h"

#include <gpuvet/run.h>

/* What --follow-errors runs, until it is stopped. */
#define GV_FOLLOWING_TEST "stress.memory"

struct gv_plan_entry {
    const struct gv_suite *suite;
    uint32_t first_test; /* where its tests begin among the plan's */
    uint32_t count;
};

struct gv_plan {
    const char *profile; /* "custom" if tests are named and no profile is */
    bool open_ended;
    bool has_budget;
    bool is_brief;
    bool checks_before_writes;
    bool compiles_ahead;
    bool needs_region;
    struct gv_plan_entry *entries;
    size_t entry_count;
    uint32_t *members;                 /* for each test, which member of its suite it is */
    enum gv_baseline_status *expected; /* for each test, by the baseline */
    uint32_t test_count;
    char baseline[GV_PATH_SIZE]; /* its path, or "" */
    uint32_t baseline_tests;     /* how many it lists, selected or not */
    uint32_t shard;              /* as in the options */
    uint32_t shard_count;
};

/* A plan is never empty. It can be finished whatever this returns. */
gpuvet_status gv_plan_init(struct gv_plan *plan, const gpuvet_options *options,
                           gpuvet_error *error);
void gv_plan_finish(struct gv_plan *plan);

/* With the suite and its members filled in, and nothing of the device or the pass. */
struct gv_suite_run gv_plan_suite_run(const struct gv_plan *plan, size_t entry);

/* Whether the waits of the next entry pass under this one's load. */
bool gv_plan_loads_waits(const struct gv_plan *plan, size_t entry);

/* Gives one result for each of the entry's tests its name, its kind and what is expected of it. */
void gv_plan_name_tests(const struct gv_plan *plan, size_t entry, struct gv_test_result *tests);

/* False when out of memory. Either way `copy` can be finished. */
bool gv_plan_copy(struct gv_plan *copy, const struct gv_plan *plan);

#endif
