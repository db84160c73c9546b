#include "run/verdict.h"

#include "base/figures.h"
#include "diagnosis/diagnosis.h"
#include "model/outcomes.h"
#include "run/injection.h"

#include <math.h>
#include <string.h>

/* A shorter one may be no more than a busy host. */
#define NOTABLE_PAUSE_SECONDS 2.0

static void settle(struct gv_outcome *outcome, gpuvet_verdict verdict, const char *reason)
{
    outcome->verdict = verdict;
    GV_FORMAT(outcome->reason, "%s", reason);
}

/* The tests that have something in common. */
struct test_group {
    const struct gv_test_result *first;
    size_t count;
    uint64_t errors;
};

static void join(struct test_group *group, const struct gv_test_result *test)
{
    group->first = group->count++ ? group->first : test;
    group->errors += gv_test_error_count(test);
}

/* Without the known failures. */
static struct test_group with_status(const struct gv_device_result *device,
                                     gpuvet_test_status status)
{
    struct test_group group = {0};
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i].status == status && !gv_is_known_failure(&device->tests[i])) {
            join(&group, &device->tests[i]);
        }
    }
    return group;
}

static struct test_group with_comparison(const struct gv_device_result *device,
                                         enum gv_comparison comparison)
{
    struct test_group group = {0};
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i].comparison == comparison) {
            join(&group, &device->tests[i]);
        }
    }
    return group;
}

/* Appends "NAME and 2 more tests". */
static void name_tests(char reason[GV_REASON_SIZE], const struct test_group *group)
{
    gv_append(reason, GV_REASON_SIZE, "%s", group->first->name);
    if (group->count > 1) {
        gv_append(reason, GV_REASON_SIZE, " and %s",
                  gv_count_of(group->count - 1, "more test").text);
    }
}

static void judge_errors(struct gv_device_result *device)
{
    struct test_group failed = with_status(device, GPUVET_TEST_FAIL);
    if (failed.first) {
        char reason[GV_REASON_SIZE];
        GV_FORMAT(reason, "%s in ", gv_count_of(failed.errors, "error").text);
        name_tests(reason, &failed);
        gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_WRONG_DATA, reason);
    }
}

/* A suite tells of such a test when it ends, which it may have done only in a later process. */
static void judge_interrupted_suites(struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count && device->outcome.cause == GPUVET_CAUSE_NONE; i++) {
        const struct gv_test_result *test = &device->tests[i];
        bool has_reason =
            test->status == GPUVET_TEST_ERROR && test->driver_failure == GV_DRIVER_WORKED;
        if (has_reason || test->missed_work) {
            char reason[sizeof device->outcome.reason];
            GV_FORMAT(reason, "%s, during %s", has_reason ? test->reason : "work was not done",
                      test->name);
            gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_WORK_NOT_DONE, reason);
        }
    }
}

/* The pipelines that have cost a process. */
static void judge_fatal_shaders(struct gv_device_result *device)
{
    struct test_group struck = {0};
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (test->driver_failure > GV_COMPILER_REFUSED && !gv_is_known_failure(test)) {
            join(&struck, test);
        }
    }
    if (!struck.first) {
        return;
    }
    struct gv_driver_trouble *trouble = &device->driver_trouble;
    char reason[GV_REASON_SIZE];
    GV_FORMAT(reason, "%s, which cost ",
              struck.first->status == GPUVET_TEST_ERROR ? struck.first->reason
                                                        : trouble->fatal_shader);
    name_tests(reason, &struck);
    bool has_hung = gv_baseline_status_of(struck.first) == GV_EXPECT_TIMEOUT;
    gpuvet_cause cause = has_hung ? GPUVET_CAUSE_HUNG : GPUVET_CAUSE_LOST;
    /* Either would pass for the cause of work that went missing in another test. */
    if (device->outcome.cause == GPUVET_CAUSE_WORK_NOT_DONE &&
        !gv_was_stopped_by_compiler(device)) {
        cause = GPUVET_CAUSE_WORK_NOT_DONE;
    }
    bool has_run = struck.first->driver_failure >= GV_SHADER_CRASHED;
    gv_device_record_stop(device, cause, reason, !has_run || !trouble->doubts_card);
    trouble->is_at_run_time = has_run && strcmp(trouble->compiler_failure, reason) == 0;
}

/* For a run that has ended with no new failure. */
static void judge_comparison(struct gv_device_result *device)
{
    struct test_group passed = with_comparison(device, GV_UNEXPECTED_PASS);
    struct test_group skipped = with_comparison(device, GV_LOST_FEATURE);
    size_t known = with_comparison(device, GV_KNOWN_FAILURE).count;
    char reason[GV_REASON_SIZE] = "";
    if (passed.first) {
        name_tests(reason, &passed);
        GV_APPEND(reason, " passed, though the baseline expects a failure");
    }
    if (skipped.first) {
        GV_APPEND(reason, "%s", passed.first ? "; " : "");
        name_tests(reason, &skipped);
        GV_APPEND(reason, " ran in the baseline, and cannot now");
    }
    if (reason[0]) {
        gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_BASELINE, reason);
    } else if (known > 0) {
        GV_FORMAT(reason, "this is not a clean pass: the baseline excuses %s",
                  gv_count_of(known, "failed test").text);
        gv_warnings_add(&device->warnings, reason);
    }
}

static void judge_speed(struct gv_device_result *device, double least, double write_speed)
{
    double speed = (double)NAN;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        bool of_memory = test->kind == GV_KIND_BANDWIDTH || test->kind == GV_KIND_MEMORY;
        if (of_memory && test->bytes_per_second > 0) {
            speed = fmin(speed, test->bytes_per_second);
        }
    }
    if (isnan(speed) && device->passes > 0) {
        speed = write_speed;
    }
    if (speed < least) {
        char reason[GV_REASON_SIZE];
        GV_FORMAT(reason, "the memory moved %.4g GB/s, below the minimum of %g GB/s", speed / 1e9,
                  least / 1e9);
        gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_SLOW, reason);
    }
}

/* A pass must speak for some of the card's memory, and by default for most of the region. */
static void judge_coverage(struct gv_device_result *device, const struct gv_settings *settings)
{
    const struct gv_size_request *size = &settings->size;
    bool is_default = size->bytes == 0 && size->percent == 0 && !size->max;
    uint64_t least = is_default ? device->tested_bytes / 2 : 1;
    if (device->passes > 0 && device->host_bytes > 0 && gv_covered_bytes(device) < least) {
        char reason[GV_REASON_SIZE];
        GV_FORMAT(reason,
                  "%s of the %s under test was probably in the host's memory, not the GPU's",
                  gv_size_text(device->host_bytes).text, gv_size_text(device->tested_bytes).text);
        gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_BUSY, reason);
    }
}

/* For a device with nothing against it. The pass has to be earned. */
static void judge_ending(struct gv_device_result *device, const struct gv_settings *settings,
                         const struct gv_ending *ending)
{
    struct gv_outcome *outcome = &device->outcome;
    bool has_pass = device->passes > 0 && !ending->unresponsive;
    const struct gv_test_result *unfinished = with_status(device, GPUVET_TEST_ERROR).first;
    unfinished = unfinished ? unfinished : with_status(device, GPUVET_TEST_NOT_RUN).first;
    size_t known = with_comparison(device, GV_KNOWN_FAILURE).count;
    size_t ran = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        ran += gv_test_was_judged(&device->tests[i]) || gv_is_known_failure(&device->tests[i]);
    }
    char reason[sizeof outcome->reason];
    if (ending->running) {
        settle(outcome, GPUVET_VERDICT_RUNNING, "the run has not ended");
    } else if (ending->halt >= GV_HALT_CRASH && !ending->finished) {
        settle(outcome, GPUVET_VERDICT_INTERRUPTED,
               "stopped by a crash in the driver, with nothing found");
    } else if (ending->halt == GV_HALT_CANCEL && !ending->finished &&
               !(settings->open_ended && has_pass)) {
        settle(outcome, GPUVET_VERDICT_INTERRUPTED, "stopped early, with nothing found");
    } else if (ending->halt == GV_HALT_DEADLINE && !has_pass) {
        gv_outcome_worsen(outcome, GPUVET_CAUSE_DEADLINE,
                          ending->unresponsive
                              ? "the deadline came while the driver was not answering"
                              : GV_DEADLINE_REASON);
    } else if (unfinished || device->passes == 0) {
        GV_FORMAT(reason, "%s did not finish", unfinished ? unfinished->name : "the run");
        gv_outcome_worsen(outcome, GPUVET_CAUSE_WORK_NOT_DONE, reason);
    } else if (ran == 0) {
        GV_FORMAT(reason, "every selected test was skipped: %s", device->tests[0].reason);
        gv_outcome_worsen(outcome, GPUVET_CAUSE_UNSUPPORTED, reason);
    } else {
        GV_FORMAT(reason, "%s found no %serror in %s", gv_count_of(ran, "test").text,
                  known ? "new " : "", gv_count_of(device->passes, "pass").text);
        if (device->ended_early && ending->halt == GV_HALT_NONE && known == ran) {
            GV_APPEND(reason, ", and left no test that could run again");
        } else if (device->ended_early) {
            GV_APPEND(reason, ", before %s ended the run early",
                      ending->halt == GV_HALT_DEADLINE ? "the deadline" : "a request to stop");
        }
        settle(outcome, GPUVET_VERDICT_PASS, reason);
        device->running_test[0] = '\0';
    }
}

static void judge_length(struct gv_device_result *device, const struct gv_settings *settings,
                         const struct gv_ending *ending)
{
    device->planned_passes = settings->passes > 1 ? settings->passes : 0;
    device->planned_seconds = settings->duration;
    device->ended_early = (device->planned_passes > 0 || device->planned_seconds > 0) &&
                          !ending->running && !ending->finished;
    if (device->paused_seconds >= NOTABLE_PAUSE_SECONDS) {
        char note[GV_REASON_SIZE];
        GV_FORMAT(note, "gpuvet was stopped or held up for %s, which does not count as testing",
                  gv_duration(device->paused_seconds).text);
        gv_warnings_add(&device->notes, note);
    }
}

void gv_judge_device(struct gv_device_result *device, const struct gv_settings *settings,
                     const struct gv_ending *ending)
{
    judge_length(device, settings, ending);
    if (settings->parameters.inject) {
        gv_judge_injection(device, &settings->parameters, ending->running);
    }
    gv_compare_with_baseline(device, device->tests, device->test_count);
    if (device->restarts > 0) {
        judge_interrupted_suites(device);
    }
    judge_fatal_shaders(device);
    judge_errors(device);
    gv_assess_health(device);
    judge_speed(device, settings->min_bytes_per_second, ending->write_speed);
    if (device->outcome.cause == GPUVET_CAUSE_NONE && !ending->running) {
        judge_coverage(device, settings);
    }
    /* A warning does not make a faulty GPU of one that could not be tested. */
    if (settings->strict && device->outcome.cause == GPUVET_CAUSE_NONE) {
        gv_fail_on_warnings(device);
    }
    if (device->outcome.cause == GPUVET_CAUSE_NONE) {
        judge_ending(device, settings, ending);
    }
    if (device->outcome.verdict == GPUVET_VERDICT_PASS ||
        device->outcome.cause == GPUVET_CAUSE_UNSUPPORTED) {
        judge_comparison(device);
    }
    /* Known failures have added a warning. */
    if (settings->strict && device->outcome.verdict == GPUVET_VERDICT_PASS) {
        gv_fail_on_warnings(device);
    }
    gv_diagnose(device);
}

gpuvet_status gv_fail_with(const struct gv_outcome *outcome, gpuvet_error *error)
{
    if (outcome->cause == GPUVET_CAUSE_NONE) {
        return gv_fail(error, GPUVET_ERROR_UNAVAILABLE,
                       "cancelled, or past the deadline, before the driver had answered");
    }
    bool untested = outcome->verdict == GPUVET_VERDICT_NOT_TESTED;
    return gv_fail(error, untested ? GPUVET_ERROR_UNAVAILABLE : GPUVET_ERROR_DEVICE, "%s",
                   outcome->reason);
}
