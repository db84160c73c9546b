/* What a program learns from the reports of its own runs. */
#include "library/embedded.h"

#include <string.h>

static void only_a_sound_gpu_is_said_to_have_passed(void **state)
{
    (void)state;
    gpuvet_options options = options_for(SOUND, "memory.address");
    gpuvet_report *report = run(&options);
    assert_true(gpuvet_report_gpu_passed(report, NULL));
    gpuvet_report_note_lost_output(report, "the disk is full");
    gpuvet_error why;
    assert_false(gpuvet_report_gpu_passed(report, &why));
    assert_string_equal(why.message, "the disk is full");
    gpuvet_report_destroy(report);

    assert_false(gpuvet_report_gpu_passed(NULL, &why));
    assert_string_equal(why.message, "there is no report");
}

static void count_checkpoint(void *count, const gpuvet_report *report)
{
    assert_false(gpuvet_report_gpu_passed(report, NULL));
    ++*(int *)count;
}

static void a_checkpoint_never_is(void **state)
{
    (void)state;
    int count = 0;
    gpuvet_options options = options_for(SOUND, "memory.address");
    options.checkpoint = count_checkpoint;
    options.user = &count;
    gpuvet_report_destroy(run(&options));
    assert_true(count >= 2);
}

static bool find_stuck_bit(void *found, const char *bytes, size_t count)
{
    *(bool *)found = count > 0 && strstr(bytes, "[stuck-bit]");
    return true;
}

static void two_runs_are_compared_without_files(void **state)
{
    (void)state;
    gpuvet_options stuck = options_for(STUCK, "memory.ones-zeros");
    gpuvet_options sound = options_for(SOUND, "memory.ones-zeros");
    gpuvet_report *before = run(&stuck);
    gpuvet_report *after = run(&sound);
    const gpuvet_report *reports[] = {before, after, NULL};
    gpuvet_comparison_options options = {sizeof options, reports, .report_count = 2};
    gpuvet_comparison *comparison = NULL;
    assert_int_equal(gpuvet_comparison_create(&options, &comparison, NULL), GPUVET_OK);
    assert_int_equal(gpuvet_comparison_change(comparison), GPUVET_CHANGE_BETTER);
    assert_int_equal(gpuvet_comparison_verdict(comparison), GPUVET_VERDICT_FAIL);

    bool found = false;
    gpuvet_output output = {.struct_size = sizeof output, .write = find_stuck_bit, .user = &found};
    assert_int_equal(gpuvet_comparison_write(comparison, &output, NULL), GPUVET_OK);
    assert_true(found);
    output.format = GPUVET_FORMAT_JUNIT;
    assert_int_equal(gpuvet_comparison_write(comparison, &output, NULL), GPUVET_ERROR_USAGE);
    gpuvet_comparison_destroy(comparison);

    for (options.report_count = 1; options.report_count <= 3; options.report_count += 2) {
        assert_int_equal(gpuvet_comparison_create(&options, &comparison, NULL), GPUVET_ERROR_USAGE);
        assert_null(comparison);
    }
    assert_int_equal(gpuvet_comparison_verdict(NULL), GPUVET_VERDICT_NOT_TESTED);
    gpuvet_report_destroy(before);
    gpuvet_report_destroy(after);
}

int test_results(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_sound_gpu_is_said_to_have_passed),
        cmocka_unit_test(a_checkpoint_never_is),
        cmocka_unit_test(two_runs_are_compared_without_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
