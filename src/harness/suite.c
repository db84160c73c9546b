#include "harness/suite.h"

#include "base/random.h"
#include "harness/pipelines.h"
#include "harness/reproducers.h"
#include "harness/resources.h"
#include "harness/result_sink.h"
#include "model/known_defects.h"
#include "model/traits.h"

#include <stdlib.h>

struct suite_state {
    const struct gv_suite_run *run;
    struct gv_pipeline_set *pipelines;
    struct gv_failure failures[GV_MAX_THREADS]; /* the most severe that each thread met */
    void *thread_states[GV_MAX_THREADS];
    uint32_t thread_count;
    double setup_share; /* each test's part of the seconds spent preparing */
    uint32_t test_count;
    struct {
        uint32_t index; /* among the selected members */
        bool is_prepared;
    } tests[]; /* those that the device can run */
};

void gv_member_name(const struct gv_suite *suite, uint32_t member, char name[GV_NAME_SIZE])
{
    if (suite->member_count > 0) {
        suite->member_name(member, name);
    } else {
        gv_format(name, GV_NAME_SIZE, "%s", suite->name);
    }
}

static uint64_t seed_of(const struct gv_suite_run *run, const char *name)
{
    uint64_t state = run->parameters->seed;
    state = gv_random64(&state) ^ run->pass;
    for (const char *letter = name; *letter; letter++) {
        state = gv_random64(&state) ^ (unsigned char)*letter;
    }
    return gv_random64(&state);
}

static struct gv_test_context context_of(const struct gv_suite_run *run, uint32_t index)
{
    struct gv_test_context test = {
        .suite = run->suite,
        .gpu = run->gpu,
        .capabilities = gv_gpu_capabilities(run->gpu),
        .sweeper = run->sweeper,
        .contents = run->contents,
        .waits = run->waits,
        .parameters = run->parameters,
        .pass = run->pass,
        .member = run->members[index],
        .sink = run->sink,
        .result_index = run->first_result + index,
        .is_supported = run->suite->is_supported,
    };
    test.seed = seed_of(run, gv_result_so_far(&test)->name);
    return test;
}

/* Whether the driver is known to have a defect with this effect in a member, and if so which. */
static bool find_defect(const struct gv_suite_run *run, uint32_t index,
                        enum gv_defect_effect effect, char text[GV_REASON_SIZE])
{
    const struct gv_device_result *device = &run->sink->result;
    const struct gv_known_defect *defect =
        gv_find_known_defect(&device->identity, device->tests[run->first_result + index].name);
    if (!defect || defect->effect != effect) {
        return false;
    }
    gv_format(text, GV_REASON_SIZE, "a known defect of this driver version: %s",
              defect->description);
    return true;
}

bool gv_has_known_defect(const struct gv_test_context *test, const char *name)
{
    return gv_find_known_defect(&test->sink->result.identity, name) != NULL;
}

bool gv_has_feature(const struct gv_capabilities *device, enum gv_feature feature,
                    char reason[GV_REASON_SIZE])
{
    if (!device->has[feature]) {
        gv_format(reason, GV_REASON_SIZE, "%s %s",
                  gv_feature_is_built(feature)
                      ? "the device lacks"
                      : "this gpuvet was built with Vulkan headers that lack",
                  gv_feature_name(feature));
    }
    return device->has[feature];
}

static bool is_supported(const struct gv_suite_run *run, uint32_t index,
                         char reason[GV_REASON_SIZE])
{
    return !run->suite->is_supported ||
           run->suite->is_supported(gv_gpu_capabilities(run->gpu), run->members[index], reason);
}

void gv_list_pipelines(const struct gv_suite_run *run)
{
    for (uint32_t i = 0; run->suite->prepare && i < run->count; i++) {
        char reason[GV_REASON_SIZE];
        struct gv_test_context test = context_of(run, i);
        test.only_lists_pipelines = true;
        if (is_supported(run, i, reason) && !find_defect(run, i, GV_DEFECT_CRASH, reason)) {
            (void)run->suite->prepare(&test);
        }
    }
}

static bool must_skip(const struct gv_suite_run *run, uint32_t index, char reason[GV_REASON_SIZE])
{
    if (!is_supported(run, index, reason)) {
        return true;
    }
    if (!find_defect(run, index, GV_DEFECT_CRASH, reason)) {
        return false;
    }
    char warning[GV_REASON_SIZE];
    GV_FORMAT(warning, "some tests were skipped because of %s", reason);
    gv_sink_warn_of_defect(run->sink, warning);
    return true;
}

/* NULL unless it keeps track of this suite's tests. */
static const struct gv_journal *journal_of(const struct gv_suite_run *run)
{
    return run->suite->kind == GV_KIND_SHADER ? run->sink->journal : NULL;
}

static bool is_due(const struct gv_suite_run *run, uint32_t index)
{
    const struct gv_journal *journal = journal_of(run);
    if (!journal) {
        return true;
    }
    enum gv_step_state state = journal->steps[run->first_result + index].state;
    return journal->runs_suspects ? state == GV_STEP_SUSPECT : state != GV_STEP_DONE;
}

static void skip_unsupported(struct suite_state *state)
{
    const struct gv_suite_run *run = state->run;
    for (uint32_t i = 0; i < run->count; i++) {
        char reason[GV_REASON_SIZE];
        if (must_skip(run, i, reason)) {
            gv_sink_skip_test(run->sink, run->first_result + i, reason);
            gv_test_raise(&run->pass_results[i], GPUVET_TEST_SKIP, reason);
        } else if (is_due(run, i)) {
            state->tests[state->test_count++].index = i;
        }
    }
}

static struct gv_test_context begin_test(struct suite_state *state, uint32_t thread, uint32_t task)
{
    const struct gv_suite_run *run = state->run;
    uint32_t index = state->tests[task].index;
    struct gv_test_context test = context_of(run, index);
    test.thread_state = &(run->thread_states ? run->thread_states : state->thread_states)[thread];
    test.pass_result = &run->pass_results[index];
    test.thread = thread;
    test.pipelines = state->pipelines;
    /* A baseline knows this very driver, so its word counts for more than the table's. */
    enum gv_baseline_status expected = gv_result_so_far(&test)->expected;
    if (expected != GV_EXPECT_PASS && expected != GV_EXPECT_FAIL) {
        find_defect(run, index, GV_DEFECT_WRONG_RESULTS, test.known_defect);
        test.defect_varies = find_defect(run, index, GV_DEFECT_VARYING_RESULTS, test.known_defect);
    }
    gv_journal_begin_test(&test);
    gv_sink_begin_test(&test);
    return test;
}

/* Returns GV_OK if other tests may still start. */
static enum gv_status note_failure(struct suite_state *state, uint32_t thread,
                                   const struct gv_failure *failure)
{
    if (failure->status > state->failures[thread].status) {
        state->failures[thread] = *failure;
    }
    return failure->status == GV_STOPPED || failure->status >= GV_LOST ? failure->status : GV_OK;
}

/* In a profile, a shader that the driver refuses is only a warning. */
static bool tolerate_refusal(struct gv_test_context *test, const struct gv_failure *failure)
{
    bool is_unit = gv_has_trait(gv_result_so_far(test)->name, GV_TRAIT_TESTS_UNIT);
    if ((test->suite->kind != GV_KIND_SHADER && !is_unit) ||
        !test->parameters->tolerates_refusals) {
        return false;
    }
    struct gv_test_result found = {0};
    gv_test_raise(&found, GPUVET_TEST_WARN, failure->message);
    gv_record(test, &found);
    return true;
}

/* Returns the failure that is left to count against the run. The verdict weighs a pipeline that has
 * cost a process, and a refusal that the baseline expects, so that further passes can follow. */
static struct gv_failure end_test(struct gv_test_context *test, struct gv_failure failure,
                                  double seconds, bool is_last)
{
    const struct gv_failure none = {GV_OK, ""};
    enum gv_status status = failure.status;
    bool counts = status != GV_NOT_COMPILED;
    if (status == GV_NOT_COMPILED && test->driver_failure == GV_DRIVER_WORKED) {
        enum gv_baseline_status expected = gv_result_so_far(test)->expected;
        counts = expected != GV_EXPECT_FAIL && expected != GV_EXPECT_FLAKE;
        if (counts) {
            gv_sink_note_compiler_failure(test->sink, failure.message);
        }
        test->driver_failure = GV_COMPILER_REFUSED;
        failure = tolerate_refusal(test, &failure) ? none : failure;
    }
    gv_sink_end_test(test, &failure, seconds);
    gv_journal_end_test(test, status, is_last);
    return counts ? failure : none;
}

static enum gv_status prepare_test(void *user, uint32_t thread, uint32_t task)
{
    struct suite_state *state = user;
    struct gv_test_context test = begin_test(state, thread, task);
    enum gv_status status = test.suite->prepare ? test.suite->prepare(&test) : GV_OK;
    gv_release_resources(&test);
    struct gv_failure failure = gv_test_failure(&test, status);
    state->tests[task].is_prepared = failure.status == GV_OK;
    failure = end_test(&test, failure, 0, false);
    return note_failure(state, thread, &failure);
}

static enum gv_status run_test(void *user, uint32_t thread, uint32_t task)
{
    struct suite_state *state = user;
    if (!state->tests[task].is_prepared) {
        return GV_OK;
    }
    double started = gv_gpu_now(state->run->gpu);
    struct gv_test_context test = begin_test(state, thread, task);
    enum gv_status status = test.suite->run(&test);
    gv_release_resources(&test);
    if (status == GV_OK && !test.has_checked && test.pass_result->status != GPUVET_TEST_SKIP) {
        status = gv_fail_test(&test, GV_WORK_NOT_DONE, "the test checked nothing");
    }
    if (test.has_errors) {
        gv_note_no_reproducer(&test,
                              status == GV_OK ? GV_DID_NOT_REPEAT : "the test was cut short");
    }
    /* Tests overlap, so each gets a share: together they add up to about the family's time. */
    double seconds =
        state->setup_share + (gv_gpu_now(state->run->gpu) - started) / state->thread_count;
    struct gv_failure failure = end_test(&test, gv_test_failure(&test, status), seconds, true);
    if (thread == 0) {
        gv_report_progress(&test, (task + 1.0) / state->test_count);
    }
    return note_failure(state, thread, &failure);
}

static enum gv_status run_supported(struct suite_state *state)
{
    const struct gv_suite_run *run = state->run;
    const struct gv_journal *journal = journal_of(run);
    uint32_t threads = journal && journal->runs_suspects ? 1 : gv_parallel_threads();
    double started = gv_gpu_now(state->run->gpu);
    GV_TRY(gv_parallel_run(run->gpu, threads, state->test_count, prepare_test, state));
    if (run->suite->member_count > 0) {
        state->setup_share = (gv_gpu_now(state->run->gpu) - started) / state->test_count;
    }
    if (run->suite->max_threads > 0) {
        threads = GV_MIN(threads, run->suite->max_threads);
    }
    state->thread_count = GV_MIN(threads, state->test_count);
    return gv_parallel_run(run->gpu, threads, state->test_count, run_test, state);
}

struct gv_failure gv_run_suite(const struct gv_suite_run *run)
{
    struct suite_state *state = calloc(1, sizeof *state + run->count * sizeof state->tests[0]);
    struct gv_pipeline_set *pipelines = state ? gv_pipeline_set_create() : NULL;
    if (!pipelines) {
        free(state);
        return gv_gpu_failure(run->gpu, gv_gpu_out_of_host_memory(run->gpu));
    }
    state->run = run;
    state->pipelines = pipelines;
    skip_unsupported(state);
    enum gv_status status = state->test_count > 0 ? run_supported(state) : GV_OK;

    struct gv_failure worst = {GV_OK, ""};
    for (uint32_t i = 0; i < GV_MAX_THREADS; i++) {
        if (state->failures[i].status > worst.status) {
            worst = state->failures[i];
        }
        if (state->thread_states[i]) {
            run->suite->free_thread_state(state->thread_states[i]);
        }
    }
    gv_pipeline_set_destroy(pipelines);
    free(state);
    struct gv_failure of_device = gv_gpu_failure(run->gpu, status);
    return of_device.status > worst.status ? of_device : worst;
}
