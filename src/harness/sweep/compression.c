/* Finds out by timing whether memory is compressed. One kernel copies a constant and noise in
 * turn: only the memory can tell them apart. */
#include "harness/sweep/sweeper_private.h"

#include <math.h>

#define MIN_BYTES (4 * GV_MIB)
#define MAX_BYTES (512 * GV_MIB)
/* Every copy of the constant must be this much faster than every copy of noise. */
#define MIN_RATIO 1.25
enum {
    ROUNDS = 8
};

static enum gv_status time_copy(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                struct gv_pattern pattern, uint64_t bytes, double *seconds)
{
    struct gv_sweep sweeps[] = {
        {.action = GV_ACTION_WRITE, .pattern = pattern, .bytes = bytes},
        {.action = GV_ACTION_COPY, .offset = bytes, .bytes = bytes, .timed = true},
    };
    struct gv_script script = {.sweeps = sweeps, .count = GV_COUNT_OF(sweeps)};
    struct gv_script_run run = {.script = &script, .test = test, .is_private = true};
    enum gv_status status = gv_sweeper_run(sweeper, &run);
    *seconds = run.timed_seconds;
    return status;
}

enum gv_status gv_check_compression(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                    double *ratio)
{
    *ratio = 0;
    uint64_t bytes = GV_MIN(sweeper->region->bytes / 2, MAX_BYTES);
    if (!sweeper->has_tested_constants || bytes < MIN_BYTES ||
        gv_gpu_capabilities(sweeper->gpu)->type == GPUVET_DEVICE_SOFTWARE) {
        return GV_OK;
    }
    const struct gv_pattern noise = {.kind = GV_PATTERN_ADDRESS};
    double slowest_constant = 0;
    double fastest_noise = (double)INFINITY;
    /* Round 0 pays for the kernels' pace to rise. */
    for (int round = 0; round <= ROUNDS; round++) {
        double of_constant = 0;
        double of_noise = 0;
        GV_TRY(time_copy(sweeper, test, gv_pattern_constant(UINT32_MAX), bytes, &of_constant));
        GV_TRY(time_copy(sweeper, test, noise, bytes, &of_noise));
        slowest_constant = round > 0 ? fmax(slowest_constant, of_constant) : 0;
        fastest_noise = fmin(fastest_noise, of_noise);
        if (slowest_constant * MIN_RATIO >= fastest_noise) {
            return GV_OK;
        }
    }
    *ratio = fastest_noise / slowest_constant;
    return GV_OK;
}
