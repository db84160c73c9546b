#include "base/random.h"
#include "os/clock.h"
#include "suites/collector.h"
#include "suites/suite.h"

static struct gv_test_result *result_of(const struct gv_trial *trial, uint32_t test)
{
    return &trial->collector->result.tests[trial->first_result + test];
}

uint64_t gv_trial_seed(const struct gv_trial *trial, uint32_t test)
{
    uint64_t state = trial->parameters->seed;
    state = gv_random64(&state) ^ trial->pass;
    for (const char *letter = result_of(trial, test)->name; *letter; letter++) {
        state = gv_random64(&state) ^ (unsigned char)*letter;
    }
    return gv_random64(&state);
}

double gv_trial_clock(const struct gv_trial *trial)
{
    return gv_now() - trial->collector->started;
}

struct gv_test_result *gv_trial_lock(const struct gv_trial *trial, uint32_t test)
{
    gv_lock_acquire(trial->collector->lock);
    return result_of(trial, test);
}

void gv_trial_unlock(const struct gv_trial *trial, uint32_t test)
{
    struct gv_collector *collector = trial->collector;
    struct gv_test_result *result = result_of(trial, test);
    if (result->status != GPUVET_TEST_FAIL && gv_test_error_count(result) > 0) {
        bool host_alone = result->word_errors == 0 && result->wrong_cases == 0;
        gv_test_raise(result, GPUVET_TEST_FAIL,
                      host_alone ? "the host read wrong data where the device had found none" : "");
        if (collector->test_failed) {
            collector->test_failed(collector->user, trial->first_result + test);
        }
    }
    gv_lock_release(collector->lock);
}

void gv_trial_finish(const struct gv_trial *trial, uint32_t test, double seconds)
{
    struct gv_test_result *result = gv_trial_lock(trial, test);
    result->seconds += seconds;
    if (result->cases > 0 || result->bytes_verified > 0) {
        gv_test_raise(result, GPUVET_TEST_PASS, "");
    } else if (result->status != GPUVET_TEST_SKIP) {
        gv_test_raise(result, GPUVET_TEST_ERROR, "the test checked nothing");
    }
    gv_trial_unlock(trial, test);
}

void gv_trial_skip(const struct gv_trial *trial, uint32_t test, const char *reason)
{
    gv_test_raise(gv_trial_lock(trial, test), GPUVET_TEST_SKIP, reason);
    gv_trial_unlock(trial, test);
}

void gv_trial_progress(const struct gv_trial *trial, double fraction)
{
    gv_lock_acquire(trial->collector->lock);
    trial->collector->trial_fraction = GV_MIN(fraction, 1.0);
    gv_lock_release(trial->collector->lock);
}

void gv_trial_record(const struct gv_trial *trial, enum gv_quantity quantity, double value)
{
    gv_lock_acquire(trial->collector->lock);
    gv_series_add(&trial->collector->result.readings.series[quantity], gv_trial_clock(trial),
                  value);
    gv_lock_release(trial->collector->lock);
}
