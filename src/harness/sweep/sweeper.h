/* Runs scripts over a region. Not for use by two threads at once. */
#ifndef GV_HARNESS_SWEEP_SWEEPER_H
#define GV_HARNESS_SWEEP_SWEEPER_H

#include "harness/sweep/script.h"
#include "harness/test_context.h"
#include "model/report.h"
#include "vk/region.h"

/* One run of a script. */
struct gv_script_run {
    const struct gv_script *script;
    struct gv_test_context *test;
    bool reports_progress;

    /* What a private run finds stays in `found`, whose details the caller frees, and no error is
     * injected into it. Any other run records what it finds. */
    bool is_private;
    struct gv_test_result found;

    /* The host compares a sample of the region, chosen by this, with its own reference. */
    bool takes_host_sample;
    uint64_t sample_seed;

    /* If not 0, each run of this many spans holds the same errors, and its groups are compared. */
    uint32_t alike_spans;
    bool groups_disagree;

    /* Results: the bytes that timed sweeps read and wrote, and their time on the device. */
    uint64_t timed_bytes;
    double timed_seconds;
    const struct gv_sweep *last_begun; /* NULL if none was */
};

/* The region may still grow, but must outlive the sweeper. */
enum gv_status gv_sweeper_create(struct gv_gpu *gpu, const struct gv_region *region,
                                 struct gv_sweeper **sweeper);
void gv_sweeper_destroy(struct gv_sweeper *sweeper); /* accepts NULL */

/* For a sweeper that has run nothing. No verdict may rest on what the other routes find. Copies
 * can only write, verify, invert and pause, and go through the region in order. */
enum gv_status gv_sweeper_set_route(struct gv_sweeper *sweeper, enum gv_sweep_route route);

/* Whether copies from the host's memory to itself, taken beside those of the route, were wrong. */
bool gv_sweeper_has_bad_copies(const struct gv_sweeper *sweeper);

uint64_t gv_sweeper_region_bytes(const struct gv_sweeper *sweeper);

/* Builds the pipelines that the script needs. Each one that verifies must first count and
 * locate errors that the host has planted. */
enum gv_status gv_sweeper_prepare(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                  const struct gv_script *script);

/* Says so if the driver has made the sweeper give up subgroup operations; else "". */
const char *gv_sweeper_workaround(const struct gv_sweeper *sweeper);

/* Prepares and runs a script. Wrong data is GV_OK. */
enum gv_status gv_sweeper_run(struct gv_sweeper *sweeper, struct gv_script_run *run);

/* Runs one sweep privately. The caller frees the details of `run->found`. */
enum gv_status gv_sweeper_run_one(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                  const struct gv_sweep *sweep, struct gv_script_run *run);

struct gv_placement_result {
    double bytes_per_second; /* the usual speed */
    struct gv_slow_memory slow;
    uint64_t host_bytes; /* as in struct gv_device_result */
};

/* Times a write of each allocation, once the region is complete. Call it before the first pass of
 * a run, and then with `ends_pass` after each. `found` is set only with GV_OK. */
enum gv_status gv_check_placement(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                  bool ends_pass, struct gv_placement_result *found);

/* Overwrites some of the region. `ratio` gets how many times as fast as noise a constant is copied,
 * if that shows compression and a test has relied on constants; else 0. */
enum gv_status gv_check_compression(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                    double *ratio);

/* Reads enough of the region to push all else out of the caches. It is quickest if the region holds
 * what `verify` expects. */
enum gv_status gv_evict_caches(struct gv_sweeper *sweeper, struct gv_test_context *test,
                               struct gv_sweep verify);

/* Reads, rewrites and reads again the words that `run`, whole or stopped, has found wrong. */
enum gv_status gv_recheck_words(struct gv_sweeper *sweeper, const struct gv_script_run *run);

#endif
