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

static enum gv_status judge_runs(struct gv_test_context *test,
                                 const struct gv_reproducer *reproducer,
                                 const struct gv_reproduction *runs)
{
    if (runs->right + runs->wrong == 0 && runs->missing_receipts == 0) {
        return skip(test, "there is no verdict: this driver chose other subgroups, or another "
                          "order of atomics, than the reproducer's expected value rests on");
    }
    struct gv_test_result found = {.cases = runs->right + runs->wrong, .wrong_cases = runs->wrong};
    if (runs->wrong > 0) {
        struct gv_case_error error = {.repeats =
                                          runs->is_steady ? GV_REPEAT_SAME : GV_REPEAT_DIFFERENT,
                                      .ulp = (double)NAN,
                                      .core = GV_NO_CORE};
        GV_FORMAT(error.inputs, "%s: %s", reproducer->test, reproducer->subject);
        gv_append_expected(error.expected, sizeof error.expected, &reproducer->expectation);
        gv_append_number(error.actual, sizeof error.actual, reproducer->expectation.type,
                         runs->actual);
        gv_test_sample_case(&found, &error);
    }
    gv_record(test, &found);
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
    GV_TRY(gv_fail_test(test, failure.status, "%s", failure.message));
    if (!gv_is_dispatched(reproducer)) {
        gv_record(test, &(struct gv_test_result){.cases = 1});
        return GV_OK;
    }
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
