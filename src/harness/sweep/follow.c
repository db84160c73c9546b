#include "harness/sweep/follow.h"

#include "harness/result_sink.h"
#include "harness/sweep/sweeper.h"
#include "os/clock.h"

#include <stdlib.h>

struct gv_byte_range gv_range_to_follow(const struct gv_test_context *test)
{
    const struct gv_error_details *details = gv_result_so_far(test)->details;
    if (!test->parameters->follow_errors || !details) {
        return (struct gv_byte_range){0};
    }
    return gv_failing_range(&details->evidence, gv_sweeper_region_bytes(test->sweeper));
}

enum gv_status gv_follow_range(struct gv_test_context *test, struct gv_script *script,
                               struct gv_byte_range range)
{
    for (size_t i = 0; i < script->count; i++) {
        script->sweeps[i].offset += range.offset;
    }
    script->follows_errors = true;
    struct gv_script_run run = {.script = script, .test = test, .is_private = true};
    double started = gv_gpu_now(test->gpu);
    enum gv_status status = gv_sweeper_run(test->sweeper, &run);
    free(run.found.details);

    struct gv_result_sink *sink = test->sink;
    struct gv_followed_round round = {
        .range = range,
        .bytes_read = run.found.bytes_verified,
        .wrong_words = run.found.word_errors,
        .seconds = gv_gpu_now(test->gpu) - started,
        .ended_at = gv_now() - sink->started,
    };
    if (round.bytes_read > 0) {
        gv_lock_acquire(sink->lock);
        gv_following_add(&sink->result.following, &round);
        gv_lock_release(sink->lock);
    }
    return status;
}
