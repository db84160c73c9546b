/* The harness's policies, on suites that are made up here. */
#include "engine/rig.h"
#include "harness/cases/case_runner.h"
#include "harness/result_sink.h"
#include "harness/ring.h"
#include "model/traits.h"
#include "suites/catalog.h"
#include "support/unit.h"

#include <stdlib.h>

extern const struct gv_shader gv_shader_int_u32_1;

enum {
    MEMBERS = 3,
    DEPTH = 3,
};

static struct rig *rig;
static struct gv_test_result results[MEMBERS];
static struct gv_result_sink sink;

static int set_up(void **state)
{
    rig = *state;
    atomic_store(&rig->watch.stop, GV_STOP_NONE);
    sink = (struct gv_result_sink){.lock = gv_lock_create(), .result.tests = results};
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    for (size_t i = 0; i < MEMBERS; i++) {
        free(results[i].details);
        results[i] = (struct gv_test_result){0};
    }
    gv_lock_destroy(sink.lock);
    return 0;
}

static struct gv_failure run_pass(struct gv_suite suite, uint64_t pass)
{
    static const uint32_t members[MEMBERS] = {0, 1, 2};
    static const struct gv_parameters parameters;
    suite.max_threads = 1;
    struct gv_suite_run run = {
        .suite = &suite,
        .gpu = rig->gpu,
        .parameters = &parameters,
        .pass = pass,
        .members = members,
        .count = GV_MAX(suite.member_count, 1),
        .sink = &sink,
        .pass_results = calloc(MEMBERS, sizeof *results),
    };
    struct gv_failure failure = gv_run_suite(&run);
    gv_free_tests(run.pass_results, MEMBERS);
    return failure;
}

static void assert_statuses(gpuvet_test_status first, gpuvet_test_status second,
                            gpuvet_test_status third)
{
    assert_int_equal(results[0].status, first);
    assert_int_equal(results[1].status, second);
    assert_int_equal(results[2].status, third);
}

static enum gv_status second_member_idles_in_pass_2(struct gv_test_context *test)
{
    gv_record(test, &(struct gv_test_result){.cases = test->member != 1 || test->pass != 2});
    return GV_OK;
}

static void a_test_must_check_something_in_every_pass(void **state)
{
    (void)state;
    struct gv_suite suite = {.member_count = MEMBERS, .run = second_member_idles_in_pass_2};
    assert_int_equal(run_pass(suite, 1).status, GV_OK);
    assert_statuses(GPUVET_TEST_PASS, GPUVET_TEST_PASS, GPUVET_TEST_PASS);

    assert_int_equal(run_pass(suite, 2).status, GV_WORK_NOT_DONE);
    assert_statuses(GPUVET_TEST_PASS, GPUVET_TEST_ERROR, GPUVET_TEST_PASS);
    assert_string_equal(results[1].reason, "the test checked nothing");
    assert_int_equal(results[2].cases, 2);
}

static enum gv_status drop_own_failure(struct gv_test_context *test)
{
    gv_record(test, &(struct gv_test_result){.cases = 1});
    gv_fail_test(test, GV_WORK_NOT_DONE, "a receipt was bad");
    return GV_OK;
}

static void a_failure_stands_even_if_the_test_does_not_return_it(void **state)
{
    (void)state;
    assert_int_equal(run_pass((struct gv_suite){.run = drop_own_failure}, 1).status,
                     GV_WORK_NOT_DONE);
    assert_int_equal(results[0].status, GPUVET_TEST_ERROR);
}

/* What submit_ten() does. Submissions that hold nothing stand for work. */
static struct {
    enum gv_stop stop;   /* asked for after DEPTH submissions */
    bool has_error;      /* from the start */
    uint64_t bad_number; /* its check fails, unless it is 0 */
} scenario;

static enum gv_status count_as_case(void *user, uint64_t number, double seconds)
{
    (void)seconds;
    if (number > 0 && number == scenario.bad_number) {
        return gv_fail_test(user, GV_WORK_NOT_DONE, "a receipt was bad");
    }
    gv_record(user, &(struct gv_test_result){.cases = 1});
    return GV_OK;
}

static enum gv_status submit_ten(struct gv_test_context *test)
{
    gv_record(test, &(struct gv_test_result){.wrong_cases = scenario.has_error});
    struct gv_ring ring = {0};
    enum gv_status status = gv_ring_create(&ring, test->gpu, DEPTH);
    gv_ring_start(&ring, test, count_as_case, test);
    while (status == GV_OK && ring.submitted < 10) {
        gv_request_stop(&rig->watch, ring.submitted == DEPTH ? scenario.stop : GV_STOP_NONE);
        struct gv_batch *batch = NULL;
        status = gv_ring_begin(&ring, &batch);
        status = status == GV_OK ? gv_ring_submit(&ring) : status;
    }
    status = gv_ring_finish(&ring, status);
    gv_ring_destroy(&ring);
    return status;
}

static void the_ring_checks_all_that_it_submitted_up_to_the_first_failure(void **state)
{
    (void)state;
    static const struct {
        enum gv_stop stop;
        bool has_error;
        uint64_t bad_number;
        enum gv_status status;
        uint64_t checked;
    } cases[] = {
        {GV_STOP_NONE, false, 0, GV_OK, 10},
        {GV_STOP_SOON, false, 0, GV_STOPPED, DEPTH},
        {GV_STOP_SOON, true, 0, GV_OK, 10},
        {GV_STOP_NOW, true, 0, GV_STOPPED, DEPTH},
        {GV_STOP_NONE, false, 4, GV_WORK_NOT_DONE, 4},
        {GV_STOP_NOW, false, 1, GV_WORK_NOT_DONE, 1},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        atomic_store(&rig->watch.stop, GV_STOP_NONE);
        results[0] = (struct gv_test_result){0};
        scenario.stop = cases[i].stop;
        scenario.has_error = cases[i].has_error;
        scenario.bad_number = cases[i].bad_number;
        assert_int_equal(run_pass((struct gv_suite){.run = submit_ten}, 1).status, cases[i].status);
        assert_int_equal(results[0].cases, cases[i].checked);
    }
}

static void generate(const void *subject, const struct gv_chunk *chunk)
{
    (void)subject;
    for (uint32_t i = 0; i < 2 * chunk->count; i++) {
        gv_store_word(chunk->inputs, 4, i, i);
    }
}

/* Warns of two cases, of which the first will not repeat, just as the run is cancelled. */
static void judge_during_a_stop(const void *subject, const struct gv_chunk *chunk,
                                struct gv_case_counts *counts)
{
    (void)subject;
    gv_request_stop(&rig->watch, GV_STOP_NOW);
    gv_store_word(chunk->outputs, 4, 0, ~gv_load_word(chunk->outputs, 4, 0));
    chunk->verdicts[0] = GV_CASE_WARNED;
    chunk->verdicts[1] = GV_CASE_WARNED;
    *counts =
        (struct gv_case_counts){.cases = chunk->count, .warned_cases = 2, .warning = "coarse"};
}

static void describe(const void *subject, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    (void)subject;
    const struct gv_pipeline_spec *spec = gv_pipeline_spec(chunk->pipeline);
    GV_FORMAT(error->inputs, "case %u of %s in groups of %u", index, spec->shader->name,
              spec->constants.values[0]);
}

static enum gv_status check_two_groups(struct gv_test_context *test)
{
    struct gv_case_kernel kernel = {
        .pipeline = {&gv_shader_int_u32_1, &gv_case_layout, GV_CONSTANTS(64, 1)},
        .group_size = 64,
        .word_bytes = 4,
        .input_planes = 2,
        .output_planes = 1,
        .work = 1,
    };
    struct gv_cases cases = {
        .kernel = kernel, .generate = generate, .judge = judge_during_a_stop, .describe = describe};
    return gv_check_cases(test, &cases, 128, 1);
}

static void no_stop_keeps_a_suspect_case_from_running_again(void **state)
{
    (void)state;
    assert_int_equal(run_pass((struct gv_suite){GV_CASE_TEST, .run = check_two_groups}, 1).status,
                     GV_STOPPED);
    assert_int_equal(results[0].status, GPUVET_TEST_FAIL);
    assert_int_equal(results[0].cases, 64);
    assert_int_equal(results[0].wrong_cases, 1);
    assert_int_equal(results[0].details->case_count, 1);
    assert_int_equal(results[0].details->cases[0].repeats, GV_REPEAT_DIFFERENT);
    assert_string_equal(results[0].details->cases[0].inputs, "case 0 of int_u32_1 in groups of 64");
}

static void every_test_of_the_catalog_has_traits_and_an_estimate(void **state)
{
    (void)state;
    size_t count = 0;
    const struct gv_suite *const *suites = gv_suites(&count);
    assert_true(count > 0);
    for (size_t i = 0; i < count; i++) {
        assert_true(suites[i]->estimate || suites[i]->estimated_seconds > 0);
        for (uint32_t member = 0; member < GV_MAX(suites[i]->member_count, 1); member++) {
            char name[GV_NAME_SIZE];
            gv_member_name(suites[i], member, name);
            struct gv_traits traits = gv_traits_of(name);
            assert_non_null(traits.area);
            assert_true(traits.family || !(traits.flags & GV_TRAIT_GROUPED));
        }
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_test_must_check_something_in_every_pass),
        TEST(a_failure_stands_even_if_the_test_does_not_return_it),
        TEST(the_ring_checks_all_that_it_submitted_up_to_the_first_failure),
        TEST(no_stop_keeps_a_suspect_case_from_running_again),
        TEST(every_test_of_the_catalog_has_traits_and_an_estimate),
    };
    return cmocka_run_group_tests(tests, rig_set_up, rig_tear_down);
}
