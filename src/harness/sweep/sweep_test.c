#include "harness/sweep/sweep_test.h"

#include "harness/result_sink.h"
#include "harness/sweep/contents.h"
#include "harness/sweep/follow.h"
#include "harness/sweep/kernel.h"
#include "harness/sweep/sweeper.h"
#include "harness/sweep/turns.h"

/* Bandwidth is recorded over at least this long, so that one delay does not look like a fall. */
#define READING_SECONDS 0.1

uint32_t gv_shift_count(const struct gv_script_input *input, uint32_t total)
{
    uint32_t wanted = input->parameters->shifts;
    return wanted > 0 ? GV_MIN(wanted, total) : total;
}

uint32_t gv_shift_at(const struct gv_script_input *input, uint32_t total, uint32_t index)
{
    uint64_t earlier = (input->pass - 1) % total * gv_shift_count(input, total);
    return (uint32_t)((input->parameters->first_shift + earlier + index) % total);
}

/* Sweeps are numbered on from `last_number`. */
static struct gv_script compose(const struct gv_suite *suite, uint64_t region_bytes,
                                struct gv_script_input *input, uint32_t last_number)
{
    const struct gv_sweep_test *definition = suite->data;
    struct gv_script script = {
        .region_bytes = region_bytes,
        .last_number = last_number,
    };
    definition->compose(&script, input);
    return script;
}

static bool is_sustained(const struct gv_suite *suite)
{
    return ((const struct gv_sweep_test *)suite->data)->sustained;
}

double gv_sweep_test_estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    struct gv_script_input input = {run->parameters, run->pass, 0};
    struct gv_script script = compose(run->suite, gv_sweeper_region_bytes(run->sweeper), &input, 0);
    /* The check of what the test before has left. */
    double seconds =
        run->parameters->checks_before_writes ? (double)script.region_bytes / bytes_per_second : 0;
    for (size_t i = 0; i < script.count; i++) {
        const struct gv_sweep *sweep = &script.sweeps[i];
        seconds +=
            sweep->pause_seconds + (double)sweep->bytes * gv_kernel_cost(sweep) / bytes_per_second;
    }
    gv_script_finish(&script);
    return is_sustained(run->suite) ? GV_MAX(seconds, run->parameters->stress_seconds) : seconds;
}

enum gv_status gv_sweep_test_prepare(struct gv_test_context *test)
{
    struct gv_script_input input = {test->parameters, test->pass, test->seed};
    struct gv_script script =
        compose(test->suite, gv_sweeper_region_bytes(test->sweeper), &input, 0);
    enum gv_status status = gv_sweeper_prepare(test->sweeper, test, &script);
    gv_script_finish(&script);
    return status;
}

/* Where data was moved, a wrong word need not lie where it went wrong. Such words are left to the
 * later tests, unless the run stops here. */
static bool wants_recheck(const struct gv_test_context *test)
{
    return test->has_errors &&
           (test->suite->kind != GV_KIND_BANDWIDTH || gv_gpu_poll(test->gpu) == GV_STOPPED);
}

/* What the timed sweeps moved, and their time on the device. */
struct traffic {
    uint64_t bytes;
    double seconds;
};

static enum gv_status run_once(struct gv_test_context *test, struct gv_script_input *input,
                               uint32_t *last_number, struct traffic *timed)
{
    struct gv_script script =
        compose(test->suite, gv_sweeper_region_bytes(test->sweeper), input, *last_number);
    if (test->parameters->checks_before_writes) {
        gv_add_checks_before_writes(&script, test->contents);
    }
    struct gv_script part = test->waits ? gv_due_sweeps(script, test->waits) : script;
    uint64_t earlier_errors = gv_test_error_count(test->pass_result);
    struct gv_script_run run = {
        .script = &part,
        .test = test,
        .reports_progress = !is_sustained(test->suite) && !(test->waits && test->waits->yields),
        .takes_host_sample = true,
        .sample_seed = gv_random64(&input->random),
    };
    enum gv_status status = gv_sweeper_run(test->sweeper, &run);
    const char *workaround = gv_sweeper_workaround(test->sweeper);
    if (workaround[0]) {
        gv_sink_warn_of_defect(test->sink, workaround);
    }
    if (status <= GV_STOPPED && wants_recheck(test)) {
        enum gv_status rechecked = gv_recheck_words(test->sweeper, &run);
        status = GV_MAX(status, rechecked);
    }
    bool found_errors = gv_test_error_count(test->pass_result) != earlier_errors;
    if (status == GV_OK && part.sweeps + part.count < script.sweeps + script.count) {
        status = gv_yield_to_wait(test, &script, &part, found_errors);
    } else if (status == GV_OK && test->parameters->checks_before_writes) {
        status = gv_note_contents(test, &script, found_errors);
    }
    *last_number = script.last_number;
    timed->bytes += run.timed_bytes;
    timed->seconds += run.timed_seconds;
    gv_script_finish(&script);
    return status;
}

static enum gv_status follow_once(struct gv_test_context *test, struct gv_script_input *input,
                                  uint32_t *last_number, struct gv_byte_range range)
{
    struct gv_script script = compose(test->suite, range.bytes, input, *last_number);
    enum gv_status status = gv_follow_range(test, &script, range);
    *last_number = script.last_number;
    gv_script_finish(&script);
    return status;
}

/* The first round of a pass always covers the whole region, and may widen a followed range. */
static enum gv_status run_sustained(struct gv_test_context *test, struct gv_script_input *input,
                                    struct traffic *timed)
{
    double started = gv_gpu_now(test->gpu);
    struct traffic recorded = {0};
    uint32_t last_number = 0;
    struct gv_byte_range followed = {0};
    for (bool ended = false; !ended;) {
        GV_TRY(gv_gpu_poll(test->gpu));
        if (followed.bytes == 0) {
            GV_TRY(run_once(test, input, &last_number, timed));
            followed = gv_range_to_follow(test);
        }
        if (followed.bytes > 0 && gv_gpu_poll(test->gpu) == GV_OK) {
            GV_TRY(follow_once(test, input, &last_number, followed));
        }
        double fraction = (gv_gpu_now(test->gpu) - started) / test->parameters->stress_seconds;
        gv_report_progress(test, fraction);
        ended = fraction >= 1;
        double seconds = timed->seconds - recorded.seconds;
        if (seconds >= READING_SECONDS || (ended && recorded.bytes == 0 && seconds > 0)) {
            gv_record_stress_speed(test, (double)(timed->bytes - recorded.bytes) / seconds);
            recorded = *timed;
        }
    }
    return GV_OK;
}

enum gv_status gv_sweep_test_run(struct gv_test_context *test)
{
    struct gv_script_input input = {test->parameters, test->pass, test->seed};
    struct traffic timed = {0};
    GV_TRY(is_sustained(test->suite) ? run_sustained(test, &input, &timed)
                                     : run_once(test, &input, &(uint32_t){0}, &timed));
    if (timed.seconds > 0) {
        gv_record(test, &(struct gv_test_result){.bytes_per_second =
                                                     (double)timed.bytes / timed.seconds});
    }
    return GV_OK;
}
