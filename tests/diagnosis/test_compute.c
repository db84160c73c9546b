/* The diagnosis of wrong computations, on made-up results. */
#include "diagnosis/made_up.h"

static const struct gv_word_error stuck_word = {.actual = 1, .recheck = GV_RECHECK_STUCK};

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(errors_on_one_core_name_it_even_if_they_repeat),
        DEVICE_TEST(the_same_error_on_every_core_is_the_driver),
        DEVICE_TEST(results_that_vary_may_be_a_race),
        DEVICE_TEST(a_shader_error_is_judged_by_whether_it_repeats),
        DEVICE_TEST(a_wrong_computation_that_was_stored_is_no_memory_fault),
        DEVICE_TEST(memory_comes_before_the_cores_only_when_it_is_proven),
        DEVICE_TEST(a_cache_that_is_wrong_for_every_core_is_not_the_driver),
        DEVICE_TEST(without_core_ids_errors_that_all_repeat_may_be_either),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
