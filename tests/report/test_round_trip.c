#include "report/read.h"
#include "report/sample.h"
#include "support/unit.h"

#include <gpuvet/fleet.h>

#include <string.h>

static gpuvet_report *written_and_read(const gpuvet_report *report)
{
    struct gv_text json = render(report, GPUVET_FORMAT_JSON);
    gpuvet_report *copy = NULL;
    assert_int_equal(gv_read_bytes(json.bytes, json.count, &copy, NULL), GPUVET_OK);
    gv_text_finish(&json);
    return copy;
}

/* Byte for byte, so that a member which the model gains and the sample sets cannot be forgotten. */
static void assert_same_device(struct gv_device_result *a, struct gv_device_result *b)
{
    assert_int_equal(a->test_count, b->test_count);
    for (size_t i = 0; i < a->test_count; i++) {
        assert_memory_equal(&a->tests[i], &b->tests[i], offsetof(struct gv_test_result, details));
        assert_memory_equal(a->tests[i].details, b->tests[i].details,
                            sizeof(struct gv_error_details));
    }
    assert_string_equal(a->replay, b->replay);
    assert_string_equal(a->replay_base, b->replay_base);
    size_t rest = offsetof(struct gv_device_result, test_count);
    assert_memory_equal(a, b, offsetof(struct gv_device_result, replay));
    assert_memory_equal((char *)a + rest, (char *)b + rest, sizeof *a - rest);
}

static void every_member_comes_back(void **state)
{
    (void)state;
    gpuvet_report *report = sample_report();
    gpuvet_report *copy = written_and_read(report);
    assert_string_equal(copy->tool_version, report->tool_version);
    assert_int_equal(copy->command_count, 1);
    assert_string_equal(copy->command[0], report->command[0]);
    assert_string_equal(copy->profile, report->profile);
    assert_string_equal(copy->label, report->label);
    assert_memory_equal(copy->host, report->host,
                        offsetof(gpuvet_report, devices) - offsetof(gpuvet_report, host));
    assert_int_equal(copy->device_count, 1);
    assert_same_device(&copy->devices[0], &report->devices[0]);
    gpuvet_report_destroy(copy);
    gpuvet_report_destroy(report);
}

static void invalid_text_still_makes_a_report(void **state)
{
    (void)state;
    gpuvet_report *report = sample_report();
    GV_FORMAT(report->devices[0].identity.name, "G\xffPU\x1b\xc2\x9b");
    struct gv_text json = render(report, GPUVET_FORMAT_JSON);
    assert_non_null(strstr(json.bytes, "\"G\\uFFFDPU\\u001B\\u009B\""));
    gv_text_finish(&json);
    gpuvet_report_destroy(report);
}

static void no_truncated_report_is_read(void **state)
{
    (void)state;
    gpuvet_report *report = sample_report();
    struct gv_text json = render(report, GPUVET_FORMAT_JSON);
    for (size_t count = 1; count + 1 < json.count; count++) {
        gpuvet_report *copy = NULL;
        gpuvet_error error;
        assert_int_equal(gv_read_bytes(json.bytes, count, &copy, &error), GPUVET_ERROR_FORMAT);
        assert_null(copy);
        assert_non_null(strstr(error.message, "truncated"));
    }
    gv_text_finish(&json);
    gpuvet_report_destroy(report);
}

static bool refuse(void *user, const char *bytes, size_t count)
{
    (void)user;
    (void)bytes;
    (void)count;
    return false;
}

static void misuse_and_failure_are_reported(void **state)
{
    (void)state;
    gpuvet_report *report = sample_report();
    gpuvet_error error;
    gpuvet_output output = {.struct_size = sizeof output};
    assert_int_equal(gpuvet_report_write(report, NULL, NULL), GPUVET_ERROR_USAGE);
    assert_int_equal(gpuvet_report_write(report, &output, NULL), GPUVET_ERROR_USAGE);
    output.path = "no-such-folder/\x1b.txt";
    assert_int_equal(gpuvet_report_write(report, &output, &error), GPUVET_ERROR_IO);
    assert_non_null(strstr(error.message, "no-such-folder/\\x1b.txt"));
    output.write = refuse;
    assert_int_equal(gpuvet_report_write(report, &output, NULL), GPUVET_ERROR_IO);
    output.format = (gpuvet_format)(GPUVET_FORMAT_BASELINE + 1);
    assert_int_equal(gpuvet_report_write(report, &output, NULL), GPUVET_ERROR_USAGE);
    gpuvet_report_destroy(report);

    assert_int_equal(gpuvet_report_read("no-such-file", &report, &error), GPUVET_ERROR_IO);
    assert_null(report);
    assert_non_null(strstr(error.message, "no-such-file"));
}

static void an_empty_fleet_does_not_pass(void **state)
{
    (void)state;
    gpuvet_fleet *fleet = NULL;
    assert_int_equal(gpuvet_fleet_create(&fleet, NULL), GPUVET_OK);
    struct gv_text text = {0};
    gpuvet_output output = {.struct_size = sizeof output, .write = collect, .user = &text};
    assert_int_equal(gpuvet_fleet_write(fleet, &output, NULL), GPUVET_OK);
    assert_non_null(strstr(text.bytes, "NOT-TESTED: 0 healthy."));
    assert_int_equal(gpuvet_fleet_verdict(fleet), GPUVET_VERDICT_NOT_TESTED);
    gv_text_finish(&text);
    gpuvet_fleet_destroy(fleet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_comes_back),
        cmocka_unit_test(invalid_text_still_makes_a_report),
        cmocka_unit_test(no_truncated_report_is_read),
        cmocka_unit_test(misuse_and_failure_are_reported),
        cmocka_unit_test(an_empty_fleet_does_not_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
