#include "suites/shader/reproducer.h"

#include "harness/cases/reproduce.h"
#include "harness/receipts.h"
#include "reproducer/needs.h"
#include "reproducer/read.h"

static enum gv_status skip(struct gv_test_context *test, const char *reason)
{
    struct gv_test_result found = {0};
    gv_test_raise(&found, GPUVET_TEST_SKIP, reason);
    gv_record(test, &found);
    return GV_OK;
}

static bool can_run(const struct gv_capabilities *device, const struct gv_reproducer *reproducer,
                    char reason[GV_REASON_SIZE])
{
    for (int i = 0; i < GV_FEATURE_COUNT; i++) {
        if (reproducer->needs[i] && !gv_has_feature(device, (enum gv_feature)i, reason)) {
            return false;
        }
    }
    return gv_fits_device(reproducer, device, reason);
}

static void record(struct gv_test_context *test, const struct gv_reproducer *reproducer,
                   struct gv_test_result found, struct gv_case_error error)
{
    if (found.wrong_cases > 0) {
        GV_FORMAT(error.inputs, "%s: %s", reproducer->test, reproducer->subject);
        error.ulp = (double)NAN;
        error.core = GV_NO_CORE;
        gv_test_sample_case(&found, &error);
    }
    gv_record(test, &found);
}

static enum gv_status judge_runs(struct gv_test_context *test,
                                 const struct gv_reproducer *reproducer,
                                 const struct gv_reproduction *runs)
{
    if (runs->right + runs->wrong == 0 && runs->missing_receipts == 0) {
        return skip(test, "there is no verdict: this driver chose other subgroups, or another "
                          "order of atomics, than the reproducer's expected value rests on");
    }
    struct gv_case_error error = {.repeats =
                                      runs->is_steady ? GV_REPEAT_SAME : GV_REPEAT_DIFFERENT};
    gv_append_expected(error.expected, sizeof error.expected, &reproducer->expectation);
    gv_append_number(error.actual, sizeof error.actual, reproducer->expectation.type, runs->actual);
    record(test, reproducer,
           (struct gv_test_result){.cases = runs->right + runs->wrong, .wrong_cases = runs->wrong},
           error);
    return gv_require_receipts(test, runs->missing_receipts,
                               reproducer->buffers[GV_RECEIPT_BINDING].count, "invocation");
}

static enum gv_status check(struct gv_test_context *test, const struct gv_reproducer *reproducer)
{
    char reason[GV_REASON_SIZE];
    if (!can_run(test->capabilities, reproducer, reason)) {
        return skip(test, reason);
    }
    struct gv_reproduction runs;
    struct gv_failure failure = gv_check_reproducer(test, reproducer, &runs);
    bool is_refused = failure.status == GV_NOT_COMPILED;
    bool is_only_compiled = failure.status == GV_OK && !gv_is_dispatched(reproducer);
    if (is_only_compiled || (is_refused && !reproducer->expectation.exists)) {
        struct gv_case_error error = {.expected = "a pipeline that runs"};
        GV_FORMAT(error.actual, "%s", failure.message);
        record(test, reproducer, (struct gv_test_result){.cases = 1, .wrong_cases = is_refused},
               error);
        return GV_OK;
    }
    GV_TRY(gv_fail_test(test, failure.status, "%s", failure.message));
    return judge_runs(test, reproducer, &runs);
}

static enum gv_status run_test(struct gv_test_context *test)
{
    struct gv_reproducer reproducer;
    char problem[GV_REASON_SIZE];
    enum gv_status status = gv_read_reproducer(test->parameters->reproduce, &reproducer, problem)
                                ? check(test, &reproducer)
                                : skip(test, problem);
    gv_reproducer_finish(&reproducer);
    return status;
}

const struct gv_suite gv_suite_shader_reproducer = {
    .name = "shader.reproducer",
    .summary = "a saved reproducer",
    .kind = GV_KIND_SHADER,
    .estimated_seconds = 0.1,
    .run = run_test,
};
