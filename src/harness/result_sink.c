#include "harness/result_sink.h"

#include "os/clock.h"

#include <stdlib.h>

static double seconds_into_run(const struct gv_test_context *test)
{
    return gv_now() - test->sink->started;
}

static struct gv_test_result *lock_result(struct gv_test_context *test)
{
    gv_lock_acquire(test->sink->lock);
    return &test->sink->result.tests[test->result_index];
}

const struct gv_test_result *gv_result_so_far(const struct gv_test_context *test)
{
    return &test->sink->result.tests[test->result_index];
}

static void stamp_samples(const struct gv_test_context *test, struct gv_error_details *details)
{
    double at = seconds_into_run(test);
    for (uint32_t i = 0; i < details->word_count; i++) {
        details->words[i].pass = test->pass;
        details->words[i].at = at;
    }
    for (uint32_t i = 0; i < details->case_count; i++) {
        details->cases[i].pass = test->pass;
        details->cases[i].at = at;
    }
}

/* Returns whether these are the result's first errors. */
static bool add_findings(struct gv_test_result *result, const struct gv_test_result *found)
{
    gv_test_result_add(result, found);
    if (result->status == GPUVET_TEST_FAIL || gv_test_error_count(result) == 0) {
        return false;
    }
    bool host_alone = result->word_errors == 0 && result->wrong_cases == 0;
    gv_test_raise(result, GPUVET_TEST_FAIL,
                  host_alone ? "the host read wrong data where the device had found none" : "");
    return true;
}

/* With the lock held. A device that has hung or is lost soon idles, so later readings mislead. */
static void note_readings(struct gv_device_result *device)
{
    device->last_work.celsius = gv_series_last(&device->readings.series[GV_QUANTITY_CELSIUS]);
    device->last_work.watts = gv_series_last(&device->readings.series[GV_QUANTITY_WATTS]);
}

void gv_record(struct gv_test_context *test, struct gv_test_result *found)
{
    if (found->details) {
        stamp_samples(test, found->details);
    }
    found->cores = test->cores;
    test->has_checked |= found->cases > 0 || found->bytes_verified > 0;
    test->has_errors |= gv_test_error_count(found) > 0;
    add_findings(test->pass_result, found);
    /* Their means are taken when the pass ends. */
    found->bytes_per_second = 0;
    found->operations_per_second = 0;

    struct gv_result_sink *sink = test->sink;
    if (add_findings(lock_result(test), found) && sink->test_failed) {
        sink->test_failed(sink->user, test->result_index);
    }
    note_readings(&sink->result);
    gv_lock_release(sink->lock);
    free(found->details);
    *found = (struct gv_test_result){0};
}

void gv_record_stress_speed(struct gv_test_context *test, double bytes_per_second)
{
    gv_lock_acquire(test->sink->lock);
    if (test->sink->timed_stress) {
        test->sink->timed_stress(test->sink->user, seconds_into_run(test), bytes_per_second);
    }
    gv_lock_release(test->sink->lock);
}

void gv_report_progress(struct gv_test_context *test, double fraction)
{
    gv_lock_acquire(test->sink->lock);
    test->sink->suite_fraction = GV_MIN(fraction, 1.0);
    gv_lock_release(test->sink->lock);
}

static void keep_first(struct gv_result_sink *sink, char kept[GV_REASON_SIZE], const char *text)
{
    gv_lock_acquire(sink->lock);
    if (!kept[0]) {
        gv_format(kept, GV_REASON_SIZE, "%s", text);
    }
    gv_lock_release(sink->lock);
}

void gv_sink_note_compiler_failure(struct gv_result_sink *sink, const char *text)
{
    keep_first(sink, sink->result.driver_trouble.compiler_failure, text);
}

void gv_sink_note_defect(struct gv_result_sink *sink, const char *text)
{
    keep_first(sink, sink->result.driver_trouble.defect, text);
}

void gv_sink_warn_of_defect(struct gv_result_sink *sink, const char *text)
{
    gv_sink_note_defect(sink, text);
    gv_lock_acquire(sink->lock);
    bool is_new = gv_warnings_add(&sink->result.warnings, text);
    sink->result.driver_trouble.warning_count += is_new;
    if (is_new && sink->warned) {
        sink->warned(sink->user, text);
    }
    gv_lock_release(sink->lock);
}

void gv_record_load(struct gv_test_context *test, enum gv_load load)
{
    gv_lock_acquire(test->sink->lock);
    test->sink->result.last_work.load = load;
    gv_lock_release(test->sink->lock);
}

static void add_by_direction(struct gv_wrong_by_direction *sum, struct gv_wrong_by_direction more)
{
    sum->to_device += more.to_device;
    sum->from_device += more.from_device;
}

void gv_record_link_evidence(struct gv_test_context *test, const struct gv_link_evidence *more)
{
    gv_lock_acquire(test->sink->lock);
    struct gv_link_evidence *link = &test->sink->result.link;
    add_by_direction(&link->in_trips, more->in_trips);
    add_by_direction(&link->relayed, more->relayed);
    link->in_host_copies += more->in_host_copies;
    link->is_right_on_device |= more->is_right_on_device;
    link->is_wrong_on_device |= more->is_wrong_on_device;
    gv_lock_release(test->sink->lock);
}

void gv_sink_skip_test(struct gv_result_sink *sink, size_t test, const char *reason)
{
    gv_lock_acquire(sink->lock);
    gv_test_raise(&sink->result.tests[test], GPUVET_TEST_SKIP, reason);
    gv_lock_release(sink->lock);
}

void gv_sink_begin_test(struct gv_test_context *test)
{
    struct gv_test_result *result = lock_result(test);
    test->sink->running[test->thread] = result;
    test->sink->result.last_work.load = GV_LOAD_NONE;
    note_readings(&test->sink->result);
    gv_lock_release(test->sink->lock);
}

static void conclude(const struct gv_test_context *test, const struct gv_failure *failure,
                     double seconds, struct gv_test_result *result)
{
    if (failure->status > GV_STOPPED) {
        gv_test_raise(result, GPUVET_TEST_ERROR, failure->message);
        result->was_cut_short = true;
        result->missed_work |= failure->status != GV_NOT_COMPILED && failure->status < GV_LOST;
        result->driver_failure = GV_MAX(result->driver_failure, test->driver_failure);
    } else if (failure->status == GV_OK && test->has_checked) {
        gv_test_raise(result, GPUVET_TEST_PASS, "");
    }
    result->seconds += seconds;
}

/* Over several passes, a speed is a mean weighted by their time. */
static void add_to_mean(double *mean, double speed, double weight)
{
    if (speed > 0) {
        *mean += (speed - *mean) * (*mean > 0 ? weight : 1);
    }
}

void gv_sink_end_test(struct gv_test_context *test, const struct gv_failure *failure,
                      double seconds)
{
    conclude(test, failure, seconds, test->pass_result);
    struct gv_test_result *result = lock_result(test);
    conclude(test, failure, seconds, result);
    double weight = result->seconds > 0 ? seconds / result->seconds : 1;
    add_to_mean(&result->bytes_per_second, test->pass_result->bytes_per_second, weight);
    add_to_mean(&result->operations_per_second, test->pass_result->operations_per_second, weight);
    test->sink->running[test->thread] = NULL;
    gv_lock_release(test->sink->lock);
}

void gv_sink_abandon_tests(struct gv_result_sink *sink, const char *reason)
{
    gv_lock_acquire(sink->lock);
    for (size_t i = 0; i < GV_MAX_THREADS; i++) {
        if (sink->running[i]) {
            gv_test_raise(sink->running[i], GPUVET_TEST_ERROR, reason);
        }
    }
    gv_lock_release(sink->lock);
}

void gv_replace_sample(struct gv_test_context *test, uint32_t sample,
                       const struct gv_case_error *error)
{
    struct gv_error_details *details = lock_result(test)->details;
    struct gv_error_details *of_pass = test->pass_result->details;
    details->cases[sample] = *error;
    /* Both lists end with the same samples. */
    uint32_t from_end = details->case_count - sample;
    if (of_pass && from_end > 0 && from_end <= of_pass->case_count) {
        of_pass->cases[of_pass->case_count - from_end] = *error;
    }
    gv_lock_release(test->sink->lock);
}

void gv_sink_note_repeat(struct gv_test_context *test, uint32_t sample, enum gv_repeat repeat)
{
    const struct gv_error_details *details = gv_result_so_far(test)->details;
    if (details) {
        struct gv_case_error error = details->cases[sample];
        error.repeats = repeat;
        gv_replace_sample(test, sample, &error);
    }
}

static void note_recheck(struct gv_error_details *details, const struct gv_word_error *rechecked)
{
    for (uint32_t i = 0; details && i < details->word_count; i++) {
        struct gv_word_error *word = &details->words[i];
        if (word->offset == rechecked->offset && word->pass == rechecked->pass) {
            word->recheck = rechecked->recheck;
            word->rose_in_recheck = rechecked->rose_in_recheck;
            word->fell_in_recheck = rechecked->fell_in_recheck;
            word->fades_in_recheck = rechecked->fades_in_recheck;
        }
    }
}

void gv_sink_note_recheck(struct gv_test_context *test, const struct gv_word_error *rechecked)
{
    note_recheck(test->pass_result->details, rechecked);
    note_recheck(lock_result(test)->details, rechecked);
    gv_lock_release(test->sink->lock);
}
