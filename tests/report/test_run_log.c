#include "base/text_buffer.h"
#include "report/common/run_log.h"
#include "support/unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GROUP_SIZE = 138,
    TESTS = 2 * GROUP_SIZE,
};

/* Two groups of passed tests, and what was said of them but for details. */
struct fixture {
    struct gv_device_result device;
    struct gv_logger logger;
    struct gv_text said;
    size_t lines;
};

static void record_line(void *user, gpuvet_log_level level, const char *line)
{
    struct fixture *fixture = user;
    if (level != GPUVET_LOG_DETAIL) {
        gv_text_printf(&fixture->said, "%s\n", line);
        fixture->lines++;
    }
}

static int set_up(void **state)
{
    struct fixture *fixture = calloc(1, sizeof *fixture);
    *state = fixture;
    if (!fixture) {
        return -1;
    }
    fixture->logger = (struct gv_logger){.say = record_line, .user = fixture};
    struct gv_device_result *device = &fixture->device;
    device->replay_base = gv_copy_text("gpuvet --seed 5");
    device->tests = calloc(TESTS, sizeof *device->tests);
    for (; device->tests && device->test_count < TESTS; device->test_count++) {
        size_t i = device->test_count;
        struct gv_test_result *test = &device->tests[i];
        GV_FORMAT(test->name, "shader.int.%s.op%zu.w1", i < GROUP_SIZE ? "i8" : "u8", i);
        test->kind = GV_KIND_SHADER;
        test->status = GPUVET_TEST_PASS;
        test->cases = 1000;
    }
    return device->tests && device->replay_base ? 0 : -1;
}

static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    gv_device_result_finish(&fixture->device);
    gv_text_finish(&fixture->said);
    free(fixture);
    return 0;
}

static void assert_said(const struct fixture *fixture, const char *words)
{
    if (!strstr(gv_text_string(&fixture->said), words)) {
        fail_msg("\"%s\" is not in:\n%s", words, gv_text_string(&fixture->said));
    }
}

static void make_wrong(struct gv_test_result *test)
{
    gv_test_raise(test, GPUVET_TEST_FAIL, "");
    test->wrong_cases = 1;
    gv_test_sample_case(test, &(struct gv_case_error){"a=0x01 b=0x02", "0x03", "0x04", 1.5,
                                                      GV_REPEAT_SAME, GV_NO_CORE, .pass = 9});
}

static void a_group_takes_one_line(void **state)
{
    struct fixture *fixture = *state;
    gv_log_tests(&fixture->logger, &fixture->device, fixture->device.tests, TESTS, true);
    assert_int_equal(fixture->lines, 0);
    gv_log_tests(&fixture->logger, &fixture->device, fixture->device.tests, TESTS, false);
    assert_int_equal(fixture->lines, 2);
    assert_said(fixture, "pass    shader.int.u8 ");
    assert_said(fixture, "138 passed; 138,000 cases");
}

static void a_failure_is_shown_with_its_replay(void **state)
{
    struct fixture *fixture = *state;
    make_wrong(&fixture->device.tests[5]);
    gv_log_tests(&fixture->logger, &fixture->device, fixture->device.tests, TESTS, true);
    assert_said(fixture, "FAIL    shader.int.i8 ");
    assert_said(fixture, "inputs   a=0x01 b=0x02\n");
    assert_said(fixture, "expected 0x03\n");
    assert_said(fixture, "actual   0x04 (pass 9, 1.50 ULP off, repeats when run again)\n");
    assert_said(fixture, "gpuvet --seed 5 --test shader.int.i8.op5.w1 --first-pass 9\n");
}

static void details_are_bounded(void **state)
{
    struct fixture *fixture = *state;
    for (size_t i = 0; i < GROUP_SIZE; i++) {
        make_wrong(&fixture->device.tests[i]);
        gv_log_first_error(&fixture->logger, &fixture->device, i);
    }
    assert_int_equal(fixture->lines, 1);
    gv_log_tests(&fixture->logger, &fixture->device, fixture->device.tests, GROUP_SIZE, false);
    assert_in_range(fixture->lines, 5, 15);
    assert_said(fixture, "138 failed");
    assert_said(fixture, "and 124 more");
}

static void skips_name_the_feature_once(void **state)
{
    struct fixture *fixture = *state;
    for (size_t i = 0; i < GROUP_SIZE; i++) {
        struct gv_test_result *test = &fixture->device.tests[i];
        test->cases = 0;
        test->status = GPUVET_TEST_NOT_RUN;
        gv_test_raise(test, GPUVET_TEST_SKIP, "needs shaderInt8");
    }
    gv_log_tests(&fixture->logger, &fixture->device, fixture->device.tests, GROUP_SIZE, false);
    assert_said(fixture, "skip    shader.int.i8 ");
    assert_said(fixture, "138 skipped; needs shaderInt8\n");
}

static void a_group_that_is_partly_run_does_not_pass(void **state)
{
    struct fixture *fixture = *state;
    fixture->device.tests[GROUP_SIZE - 1].status = GPUVET_TEST_NOT_RUN;
    gv_log_tests(&fixture->logger, &fixture->device, fixture->device.tests, GROUP_SIZE, false);
    assert_said(fixture, "not-run shader.int.i8 ");
}

static void geometry_gives_vectors_and_the_worst_error(void **state)
{
    struct fixture *fixture = *state;
    for (size_t i = 0; i < 3; i++) {
        struct gv_test_result *test = &fixture->device.tests[i];
        GV_FORMAT(test->name, "shader.geometry.f32.dot.w%zu", i + 1);
        test->has_ulp = true;
        test->worst_ulp = i == 1 ? 2.25 : 0.5;
    }
    gv_log_tests(&fixture->logger, &fixture->device, fixture->device.tests, 3, false);
    assert_said(fixture, "3 passed; 3,000 vectors, worst 2.25 ULP");
}

static void an_interval_leaves_out_missing_sensors(void **state)
{
    struct fixture *fixture = *state;
    gpuvet_progress progress = {
        .device = &(gpuvet_device_info){.index = 3},
        .activity = "stress.memory",
        .pass = 2,
        .bytes_per_second = 900e9,
        .celsius = 71,
        .watts = (double)NAN,
        .core_mhz = (double)NAN,
        .memory_mhz = (double)NAN,
    };
    fixture->logger.name_device = true;
    gv_log_interval(&fixture->logger, &progress, 30);
    assert_said(fixture, "[GPU 3]      30.0 s  pass 2, stress.memory, 900 GB/s, 71 C, 0 errors\n");
}

#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_group_takes_one_line),
        WITH_FIXTURE(a_failure_is_shown_with_its_replay),
        WITH_FIXTURE(details_are_bounded),
        WITH_FIXTURE(skips_name_the_feature_once),
        WITH_FIXTURE(a_group_that_is_partly_run_does_not_pass),
        WITH_FIXTURE(geometry_gives_vectors_and_the_worst_error),
        WITH_FIXTURE(an_interval_leaves_out_missing_sensors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
