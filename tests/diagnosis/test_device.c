/* The diagnosis of cores, driver, link and health, and the order of findings. */
#include "diagnosis/made_up.h"

static const struct gv_word_error stuck_word = {.actual = 1, .recheck = GV_RECHECK_STUCK};

static void add_readings(struct gv_device_result *device, enum gv_quantity quantity, double value,
                         uint32_t count)
{
    struct gv_series *series = &device->readings.series[quantity];
    for (uint32_t i = 0; i < count; i++) {
        gv_series_add(series, series->count, value);
    }
}

static void assert_warnings(struct gv_device_result *device, uint32_t count)
{
    gv_assess_health(device);
    assert_int_equal(device->warnings.count, count);
}

static void a_healthy_device_has_no_finding_and_no_warning(void **state)
{
    struct gv_device_result *device = *state;
    assert_diagnosis(device, "");
    add_test(device, "memory.address", GV_KIND_MEMORY);
    add_readings(device, GV_QUANTITY_ECC_CORRECTED, 0, 9);
    add_readings(device, GV_QUANTITY_ECC_UNCORRECTED, 0, 9);
    add_readings(device, GV_QUANTITY_POWER_CAPPED, 1, 9);
    add_readings(device, GV_QUANTITY_STRESS_BYTES_PER_SECOND, 3e12, 99);
    assert_warnings(device, 0);
    assert_diagnosis(device, "");
    assert_int_equal(device->outcome.cause, GPUVET_CAUSE_NONE);
}

static void errors_on_one_core_name_it_even_if_they_repeat(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_cases(add_test(device, "shader.int.u32.mul.w1", GV_KIND_SHADER), 9, GV_REPEAT_SAME);
    struct gv_test_result *test = add_test(device, "logic.signature", GV_KIND_COMPUTE);
    add_wrong_cases(test, 8, GV_REPEAT_SAME);
    test->cores_seen = 132;
    gv_test_count_on_core(test, 77, 8);
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary, "on core 77.");
    assert_mentions(device->findings[0].evidence, "1 of the 132 cores");
}

static void the_same_error_on_every_core_is_the_driver(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_test(device, "logic.signature", GV_KIND_COMPUTE);
    add_wrong_cases(test, 400, GV_REPEAT_SAME);
    test->cores_seen = 4;
    for (uint32_t core = 0; core < 4; core++) {
        gv_test_count_on_core(test, core, 100);
    }
    assert_diagnosis(device, "driver");
    add_wrong_cases(test, 1, GV_REPEAT_DIFFERENT);
    assert_diagnosis(device, "compute-unit");
}

static void results_that_vary_may_be_a_race(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_cases(add_test(device, "shader.workgroup.2d.barriers", GV_KIND_SHADER), 3,
                    GV_REPEAT_DIFFERENT);
    assert_diagnosis(device, "unknown");
    add_wrong_cases(add_test(device, "chip.shared-memory", GV_KIND_COMPUTE), 990,
                    GV_REPEAT_DIFFERENT);
    assert_diagnosis(device, "unknown");
}

static void a_shader_error_is_judged_by_whether_it_repeats(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_test(device, "shader.int.i8.div.w3", GV_KIND_SHADER);
    add_wrong_cases(test, 1, GV_REPEAT_UNKNOWN);
    assert_diagnosis(device, "unknown");
    add_wrong_cases(test, 1, GV_REPEAT_SAME);
    assert_diagnosis(device, "driver");
    assert_mentions(device->findings[0].evidence, "shader.int.i8.div.w3");
    add_wrong_cases(test, 1, GV_REPEAT_DIFFERENT);
    assert_diagnosis(device, "compute-unit");
}

static void a_wrong_computation_that_was_stored_is_no_memory_fault(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_test(device, "logic.lcg-long", GV_KIND_LOGIC);
    test->cases = 1000;
    add_wrong_word(test, (struct gv_word_error){.actual = 1, .recheck = GV_RECHECK_STORED});
    add_wrong_cases(test, 1, GV_REPEAT_UNKNOWN);
    assert_diagnosis(device, "compute-unit");
}

static void memory_comes_before_the_cores_only_when_it_is_proven(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_cases(add_test(device, "chip.cache", GV_KIND_COMPUTE), 1, GV_REPEAT_DIFFERENT);
    struct gv_test_result *test = add_test(device, "memory.march", GV_KIND_MEMORY);
    add_wrong_word(test, (struct gv_word_error){.actual = 1, .recheck = GV_RECHECK_GONE});
    assert_diagnosis(device, "compute-unit,transient");
    add_wrong_word(test, stuck_word);
    add_wrong_cases(add_test(device, "stress.compute", GV_KIND_COMPUTE), 1000, GV_REPEAT_SAME);
    assert_diagnosis(device, "stuck-bit");
    add_wrong_cases(add_test(device, "logic.signature", GV_KIND_COMPUTE), 1, GV_REPEAT_DIFFERENT);
    assert_diagnosis(device, "stuck-bit,compute-unit");
}

static void a_cache_that_is_wrong_for_every_core_is_not_the_driver(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_cases(add_test(device, "chip.cache", GV_KIND_COMPUTE), 1000, GV_REPEAT_SAME);
    assert_diagnosis(device, "unknown");
    assert_mentions(device->findings[0].summary, "cache");
}

static void without_core_ids_errors_that_all_repeat_may_be_either(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_test(device, "logic.signature", GV_KIND_COMPUTE);
    add_wrong_cases(test, 10, GV_REPEAT_SAME);
    assert_diagnosis(device, "compute-unit");
    add_wrong_cases(add_test(device, "shader.int.u32.mul.w1", GV_KIND_SHADER), 9, GV_REPEAT_SAME);
    assert_diagnosis(device, "unknown");
    add_wrong_cases(test, 990, GV_REPEAT_SAME);
    assert_diagnosis(device, "driver");
}

static void the_link_is_blamed_only_when_the_memory_is_sound(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_word(add_test(device, "link.transfer", GV_KIND_LINK),
                   (struct gv_word_error){.actual = 1});
    assert_diagnosis(device, "unknown");
    struct gv_test_result *memory = add_test(device, "memory.address", GV_KIND_MEMORY);
    assert_diagnosis(device, "link");
    add_wrong_word(memory, (struct gv_word_error){.actual = 1, .seen_by_host = true});
    assert_diagnosis(device, "link");
    add_wrong_word(memory, stuck_word);
    assert_diagnosis(device, "stuck-bit");
}

static void an_error_that_only_the_host_saw_is_unknown(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_word(add_test(device, "memory.address", GV_KIND_MEMORY),
                   (struct gv_word_error){.actual = 1, .seen_by_host = true});
    assert_diagnosis(device, "unknown");
    assert_mentions(device->findings[0].evidence, "seen by the host");
}

static void a_device_that_stopped_gets_advice(void **state)
{
    struct gv_device_result *device = *state;
    static const gpuvet_cause causes[] = {GPUVET_CAUSE_LOST, GPUVET_CAUSE_HUNG,
                                          GPUVET_CAUSE_WORK_NOT_DONE, GPUVET_CAUSE_OVERHEAT};
    for (size_t i = 0; i < GV_COUNT_OF(causes); i++) {
        device->outcome = (struct gv_outcome){0};
        gv_outcome_worsen(&device->outcome, causes[i], "it stopped in memory.march");
        assert_diagnosis(device, "unknown");
        assert_mentions(device->findings[0].evidence, "memory.march");
    }
    device->outcome.cause = GPUVET_CAUSE_BUSY;
    assert_diagnosis(device, "");
}

static void corrected_errors_warn_once_and_uncorrected_ones_fail(void **state)
{
    struct gv_device_result *device = *state;
    add_readings(device, GV_QUANTITY_ECC_CORRECTED, 1, 1);
    assert_warnings(device, 1);
    add_readings(device, GV_QUANTITY_ECC_CORRECTED, 7, 1);
    assert_warnings(device, 1);
    assert_int_equal(device->outcome.cause, GPUVET_CAUSE_NONE);
    add_wrong_word(add_test(device, "memory.march", GV_KIND_MEMORY), stuck_word);
    assert_diagnosis(device, "stuck-bit,ecc");

    gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_LOST, "the device was lost");
    add_readings(device, GV_QUANTITY_ECC_UNCORRECTED, 2, 1);
    gv_assess_health(device);
    assert_int_equal(device->outcome.verdict, GPUVET_VERDICT_FAIL);
    assert_int_equal(device->outcome.cause, GPUVET_CAUSE_ECC);
    assert_diagnosis(device, "ecc,stuck-bit");
    assert_mentions(device->findings[0].evidence, "7 corrected and 2 uncorrected");
}

static void a_slow_allocation_warns(void **state)
{
    struct gv_device_result *device = *state;
    device->slow_memory = (struct gv_slow_memory){
        .allocations = 1,
        .bytes = GV_GIB,
        .first_offset = 3 * GV_GIB,
        .slowest_bytes_per_second = 12e9,
        .usual_bytes_per_second = 800e9,
    };
    assert_warnings(device, 1);
    assert_diagnosis(device, "slow-memory");
    assert_mentions(device->findings[0].summary, "1 GiB");
    assert_mentions(device->findings[0].evidence, "12 GB/s; the others at 800 GB/s");
}

static void bandwidth_must_fall_and_stay_down(void **state)
{
    struct gv_device_result *device = *state;
    add_readings(device, GV_QUANTITY_STRESS_BYTES_PER_SECOND, 1000e9, 20);
    add_readings(device, GV_QUANTITY_STRESS_BYTES_PER_SECOND, 500e9, 2);
    assert_warnings(device, 0);
    add_readings(device, GV_QUANTITY_STRESS_BYTES_PER_SECOND, 700e9, 20);
    device->identity.type = GPUVET_DEVICE_SOFTWARE;
    assert_warnings(device, 0);
    device->identity.type = GPUVET_DEVICE_DISCRETE;
    assert_warnings(device, 1);
    assert_diagnosis(device, "slow-memory");
    assert_mentions(device->findings[0].summary, "30%");
}

static void missing_the_min_bandwidth_is_slow_memory(void **state)
{
    struct gv_device_result *device = *state;
    gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_SLOW, "it copied at 3 GB/s");
    assert_diagnosis(device, "slow-memory");
}

static void throttling_warns_unless_it_is_a_blip(void **state)
{
    struct gv_device_result *device = *state;
    add_readings(device, GV_QUANTITY_THROTTLED, 1, 1);
    add_readings(device, GV_QUANTITY_THROTTLED, 0, 5000);
    add_readings(device, GV_QUANTITY_THROTTLED, 1, 1);
    assert_warnings(device, 0);
    add_readings(device, GV_QUANTITY_THROTTLED, 1, 10);
    assert_warnings(device, 1);
    assert_diagnosis(device, "");
    add_wrong_word(add_test(device, "stress.memory", GV_KIND_MEMORY), stuck_word);
    assert_diagnosis(device, "stuck-bit");
    assert_mentions(device->findings[0].advice, "throttled");
}

static void a_narrow_link_is_noted_only_under_load(void **state)
{
    struct gv_device_result *device = *state;
    device->readings.limits.max_link_width = 16;
    add_readings(device, GV_QUANTITY_LINK_WIDTH, 4, 5);
    gv_assess_health(device);
    assert_int_equal(device->notes.count, 0);
    add_test(device, "link.transfer", GV_KIND_LINK);
    assert_warnings(device, 0);
    assert_mentions(device->notes.text[0], "4 of 16 lanes");

    device->notes.count = 0;
    add_readings(device, GV_QUANTITY_LINK_WIDTH, 16, 1);
    add_readings(device, GV_QUANTITY_LINK_WIDTH, 1, 1);
    gv_assess_health(device);
    assert_int_equal(device->notes.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_healthy_device_has_no_finding_and_no_warning),
        DEVICE_TEST(errors_on_one_core_name_it_even_if_they_repeat),
        DEVICE_TEST(the_same_error_on_every_core_is_the_driver),
        DEVICE_TEST(results_that_vary_may_be_a_race),
        DEVICE_TEST(a_shader_error_is_judged_by_whether_it_repeats),
        DEVICE_TEST(a_wrong_computation_that_was_stored_is_no_memory_fault),
        DEVICE_TEST(memory_comes_before_the_cores_only_when_it_is_proven),
        DEVICE_TEST(a_cache_that_is_wrong_for_every_core_is_not_the_driver),
        DEVICE_TEST(without_core_ids_errors_that_all_repeat_may_be_either),
        DEVICE_TEST(the_link_is_blamed_only_when_the_memory_is_sound),
        DEVICE_TEST(an_error_that_only_the_host_saw_is_unknown),
        DEVICE_TEST(a_device_that_stopped_gets_advice),
        DEVICE_TEST(corrected_errors_warn_once_and_uncorrected_ones_fail),
        DEVICE_TEST(a_slow_allocation_warns),
        DEVICE_TEST(bandwidth_must_fall_and_stay_down),
        DEVICE_TEST(missing_the_min_bandwidth_is_slow_memory),
        DEVICE_TEST(throttling_warns_unless_it_is_a_blip),
        DEVICE_TEST(a_narrow_link_is_noted_only_under_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
