#include "library/embedded.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>

struct listener {
    pthread_t caller;
    int logs;
    int progresses;
    int checkpoints;
    int polls;
    int calls_on_other_threads;
    int passing_checkpoints;
};

static struct listener *hear(void *user)
{
    struct listener *listener = user;
    listener->calls_on_other_threads += !pthread_equal(pthread_self(), listener->caller);
    return listener;
}

static void on_log(void *user, gpuvet_log_level level, const char *line)
{
    (void)level;
    (void)line;
    hear(user)->logs++;
}

static void on_progress(void *user, const gpuvet_progress *progress)
{
    (void)progress;
    hear(user)->progresses++;
}

static void on_checkpoint(void *user, const gpuvet_report *report)
{
    struct listener *listener = hear(user);
    listener->checkpoints++;
    listener->passing_checkpoints += gpuvet_report_verdict(report) == GPUVET_VERDICT_PASS;
}

static gpuvet_cancel cancel_after_a_while(void *user)
{
    return ++hear(user)->polls > 10 ? GPUVET_CANCEL : GPUVET_CONTINUE;
}

static gpuvet_options endless_options(struct listener *listener)
{
    *listener = (struct listener){.caller = pthread_self()};
    gpuvet_options options = options_for(SOUND, "memory.address");
    options.passes = 1000000000;
    options.user = listener;
    options.log = on_log;
    options.progress = on_progress;
    options.checkpoint = on_checkpoint;
    options.cancel = cancel_after_a_while;
    return options;
}

static void callbacks_run_on_the_calling_thread_and_can_cancel(void **state)
{
    (void)state;
    struct listener listener;
    gpuvet_options options = endless_options(&listener);
    gpuvet_report *report = run(&options);
    assert_int_equal(gpuvet_report_verdict(report), GPUVET_VERDICT_INTERRUPTED);
    assert_true(listener.logs > 0 && listener.progresses > 0 && listener.checkpoints > 0);
    assert_int_equal(listener.calls_on_other_threads, 0);
    assert_int_equal(listener.passing_checkpoints, 0);
    gpuvet_report_destroy(report);
}

static void a_held_device_works_on_after_a_cancelled_run(void **state)
{
    (void)state;
    gpuvet_device *device = open_device(SOUND);
    gpuvet_options whole = options_for(NULL, "memory.address");
    struct listener listener;
    gpuvet_options cancelled = endless_options(&listener);
    const gpuvet_options *const runs[] = {&whole, &cancelled, &whole};
    for (size_t i = 0; i < 3; i++) {
        gpuvet_report *report = NULL;
        assert_int_equal(gpuvet_device_run(device, runs[i], &report, NULL), GPUVET_OK);
        assert_int_equal(gpuvet_report_verdict(report),
                         runs[i] == &whole ? GPUVET_VERDICT_PASS : GPUVET_VERDICT_INTERRUPTED);
        gpuvet_device_result result = {.struct_size = sizeof result};
        assert_int_equal(gpuvet_report_get_device(report, 0, &result), GPUVET_OK);
        assert_int_equal(result.ended_early, runs[i] == &cancelled);
        assert_true(result.seconds > 0);
        gpuvet_report_destroy(report);
    }
    assert_int_equal(listener.calls_on_other_threads, 0);
    gpuvet_device_close(device);
}

static void each_device_of_a_run_has_its_own_verdict(void **state)
{
    (void)state;
    const gpuvet_verdict verdicts[] = {GPUVET_VERDICT_PASS, GPUVET_VERDICT_FAIL,
                                       GPUVET_VERDICT_DEVICE_ERROR};
    gpuvet_options options = options_for(SOUND "," STUCK "," IDLE, "memory.ones-zeros");
    gpuvet_report *report = run(&options);
    gpuvet_device_result result = {.struct_size = sizeof result};
    assert_int_equal(gpuvet_report_verdict(report), GPUVET_VERDICT_FAIL);
    assert_int_equal(gpuvet_report_device_count(report), 3);
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(gpuvet_report_get_device(report, i, &result), GPUVET_OK);
        assert_int_equal(result.verdict, verdicts[i]);
    }
    assert_int_equal(gpuvet_report_get_device(report, 3, &result), GPUVET_ERROR_USAGE);
    gpuvet_report_destroy(report);
}

static void count_device(void *count, const gpuvet_device_info *device)
{
    *(size_t *)count += device->index == *(size_t *)count;
}

static void count_test(void *count, const gpuvet_test_info *test)
{
    *(size_t *)count += test->summary[0] != '\0';
}

static void devices_and_tests_are_listed(void **state)
{
    (void)state;
    size_t devices = 0;
    size_t tests = 0;
    gpuvet_options classic = {.struct_size = sizeof classic, .profile = "classic"};
    assert_int_equal(gpuvet_list_devices(NULL, count_device, &devices, NULL), GPUVET_OK);
    assert_int_equal(gpuvet_list_tests(&classic, count_test, &tests, NULL), GPUVET_OK);
    assert_int_equal(devices, DEVICE_COUNT);
    assert_int_equal(tests, 14);
}

static bool note_error(void *found, const char *bytes, size_t count)
{
    static const char sample[] = "\ngpuvet_list_failed 1\n";
    for (size_t at = 0; at + strlen(sample) <= count; at++) {
        *(bool *)found |= memcmp(bytes + at, sample, strlen(sample)) == 0;
    }
    return true;
}

static void a_list_holds_its_own_failure(void **state)
{
    (void)state;
    for (uint32_t missing = 0; missing <= 1; missing++) {
        gpuvet_options options = {.struct_size = sizeof options,
                                  .expect_devices = DEVICE_COUNT + missing};
        gpuvet_list *list = NULL;
        assert_int_equal(gpuvet_list_of_devices(&options, &list, NULL) != GPUVET_OK, missing);
        bool has_error = false;
        gpuvet_output output = {.struct_size = sizeof output,
                                .format = GPUVET_FORMAT_PROMETHEUS,
                                .write = note_error,
                                .user = &has_error};
        assert_int_equal(gpuvet_list_write(list, &output, NULL), GPUVET_OK);
        assert_int_equal(has_error, missing);
        gpuvet_list_destroy(list);
    }
}

static void a_bad_option_is_named_and_nothing_runs(void **state)
{
    (void)state;
    gpuvet_options options = options_for(SOUND, "memory.nonsense");
    gpuvet_report *report = NULL;
    gpuvet_error error;
    assert_int_equal(gpuvet_run(&options, &report, &error), GPUVET_ERROR_USAGE);
    assert_non_null(strstr(error.message, "memory.nonsense"));
    assert_null(report);
}

static void keep_progress(void *user, const gpuvet_progress *progress)
{
    *(gpuvet_progress *)user = *progress;
}

static gpuvet_cancel cancel_at_first_rate(void *user)
{
    const gpuvet_progress *progress = user;
    return progress->wrong_words_per_second > 0 ? GPUVET_CANCEL : GPUVET_CONTINUE;
}

static void a_failing_range_is_followed_and_its_words_listed(void **state)
{
    (void)state;
    gpuvet_progress progress = {0};
    gpuvet_options options = options_for(STUCK, NULL);
    options.follow_errors = true;
    options.list_errors = true;
    options.user = &progress;
    options.progress = keep_progress;
    options.cancel = cancel_at_first_rate;
    gpuvet_report *report = run(&options);
    assert_in_range(STUCK_OFFSET - progress.followed_offset, 0, progress.followed_bytes - 4);
    assert_int_equal(progress.followed_bytes, REGION_BYTES / 4);
    gpuvet_device_result result = {.struct_size = sizeof result};
    assert_int_equal(gpuvet_report_get_device(report, 0, &result), GPUVET_OK);
    assert_true(result.wrong_words > first_test(report).word_errors);
    assert_int_equal(result.listed_words, result.wrong_words);
    gpuvet_report_destroy(report);
}

static void no_signal_handler_is_installed(void **state)
{
    (void)state;
    gpuvet_device *device = open_device(SOUND);
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        struct sigaction action;
        sigaction(signals[i], NULL, &action);
        assert_true(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
    }
    gpuvet_device_close(device);
}

int test_runs(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callbacks_run_on_the_calling_thread_and_can_cancel),
        cmocka_unit_test(a_held_device_works_on_after_a_cancelled_run),
        cmocka_unit_test(each_device_of_a_run_has_its_own_verdict),
        cmocka_unit_test(devices_and_tests_are_listed),
        cmocka_unit_test(a_list_holds_its_own_failure),
        cmocka_unit_test(a_bad_option_is_named_and_nothing_runs),
        cmocka_unit_test(a_failing_range_is_followed_and_its_words_listed),
        cmocka_unit_test(no_signal_handler_is_installed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
