/* The diagnosis of checksum tests: units, cores, work groups and kinds of load. */
#include "diagnosis/made_up.h"

#include <stdlib.h>
#include <string.h>

static const struct gv_word_error stuck_word = {.actual = 1, .recheck = GV_RECHECK_STUCK};
static const char *const units_using_memory[] = {"unit.atomic", "unit.texture", "unit.raster",
                                                 "unit.ray"};

/* `wrong` of its 1000 work groups were. */
static struct gv_test_result *add_failed(struct gv_device_result *device, const char *name,
                                         uint64_t wrong, enum gv_repeat repeats)
{
    struct gv_test_result *test = add_test(device, name, GV_KIND_COMPUTE);
    add_wrong_cases(test, wrong, repeats);
    test->groups = test->cases;
    test->wrong_groups = wrong;
    return test;
}

static struct gv_test_result *add_unanimous(struct gv_device_result *device, const char *name,
                                            uint64_t wrong, enum gv_repeat repeats)
{
    struct gv_test_result *test = add_failed(device, name, wrong, repeats);
    test->unanimous_wrong_cases = wrong;
    return test;
}

static void put_on_cores(struct gv_test_result *test, uint32_t first, uint32_t count)
{
    test->cores_seen = 132;
    for (uint32_t core = first; core < first + count; core++) {
        gv_test_count_on_core(test, core, test->wrong_cases / count);
    }
}

static void remove_tests(struct gv_device_result *device)
{
    while (device->test_count > 0) {
        free(device->tests[--device->test_count].details);
    }
}

static void the_units_and_their_cores_are_named(void **state)
{
    struct gv_device_result *device = *state;
    put_on_cores(add_failed(device, "unit.f32", 8, GV_REPEAT_SAME), 77, 1);
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary, "in its f32 units, on core 77.");
    put_on_cores(add_failed(device, "unit.matrix.i8", 9, GV_REPEAT_SAME), 4, 3);
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary,
                    "in its f32 units and i8 matrix units, on cores 4-6, 77.");
    static const char *const more[] = {"unit.int", "unit.f16", "unit.f64", "unit.dot"};
    for (size_t i = 0; i < GV_COUNT_OF(more); i++) {
        put_on_cores(add_failed(device, more[i], 8, GV_REPEAT_SAME), 77, 1);
    }
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary, "f16 units and 2 more kinds of unit, on cores");
}

static void without_core_ids_groups_that_disagree_show_a_bad_core(void **state)
{
    struct gv_device_result *device = *state;
    add_failed(device, "unit.f32", 125, GV_REPEAT_SAME);
    add_wrong_cases(add_test(device, "shader.geometry.f32.dot.w2", GV_KIND_SHADER), 9,
                    GV_REPEAT_SAME);
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary, "in its f32 units.");
    assert_mentions(device->findings[0].evidence, "in 12.5% of 1,000 work groups");
}

static void unanimous_errors_that_repeat_are_the_driver_however_few(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_unanimous(device, "unit.special", 8, GV_REPEAT_SAME);
    assert_diagnosis(device, "driver");
    put_on_cores(test, 0, 8);
    add_unanimous(device, "stress.compute", 8, GV_REPEAT_SAME);
    assert_diagnosis(device, "driver");
    assert_mentions(device->findings[0].evidence, "from the special-function units");
    assert_mentions(device->findings[0].evidence, "In 8 of them, all work groups");
}

static void unanimous_errors_that_do_not_repeat_are_neither(void **state)
{
    struct gv_device_result *device = *state;
    put_on_cores(add_unanimous(device, "unit.int", 8, GV_REPEAT_DIFFERENT), 0, 8);
    assert_diagnosis(device, "unknown");
}

static void groups_of_one_core_do_not_vouch_for_it(void **state)
{
    struct gv_device_result *device = *state;
    put_on_cores(add_unanimous(device, "unit.int", 2, GV_REPEAT_SAME), 5, 1);
    assert_diagnosis(device, "compute-unit");
}

static void groups_that_disagree_on_all_cores_do_not_prove_the_driver(void **state)
{
    struct gv_device_result *device = *state;
    put_on_cores(add_failed(device, "unit.f64", 264, GV_REPEAT_SAME), 0, 132);
    assert_diagnosis(device, "unknown");
}

static void a_bad_core_is_not_blamed_for_the_drivers_errors(void **state)
{
    struct gv_device_result *device = *state;
    put_on_cores(add_unanimous(device, "unit.special", 132, GV_REPEAT_SAME), 0, 132);
    put_on_cores(add_failed(device, "unit.f32", 8, GV_REPEAT_SAME), 3, 1);
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary, "in its f32 units, on core 3.");
}

static void a_core_that_only_stress_names_outweighs_shader_tests(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_cases(add_test(device, "shader.int.u32.mul.w1", GV_KIND_SHADER), 9, GV_REPEAT_SAME);
    put_on_cores(add_failed(device, "stress.compute", 8, GV_REPEAT_SAME), 3, 1);
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary, "results, on core 3.");
}

static void failing_memory_explains_the_units_that_use_it(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *memory = add_test(device, "memory.march", GV_KIND_MEMORY);
    for (size_t i = 0; i < GV_COUNT_OF(units_using_memory); i++) {
        add_failed(device, units_using_memory[i], 3, GV_REPEAT_DIFFERENT);
    }
    add_wrong_word(memory, (struct gv_word_error){.actual = 1, .recheck = GV_RECHECK_GONE});
    assert_diagnosis(device, "transient");
    add_wrong_word(memory, stuck_word);
    assert_diagnosis(device, "stuck-bit");
    add_failed(device, "unit.f32", 3, GV_REPEAT_DIFFERENT);
    assert_diagnosis(device, "stuck-bit,compute-unit");
    assert_mentions(device->findings[1].summary, "in its f32 units.");
    assert_null(strstr(device->findings[1].advice, "video memory"));
}

static void units_that_use_memory_are_not_taken_for_a_cache(void **state)
{
    struct gv_device_result *device = *state;
    for (size_t i = 0; i < GV_COUNT_OF(units_using_memory); i++) {
        remove_tests(device);
        add_test(device, "memory.march", GV_KIND_MEMORY);
        struct gv_test_result *test = add_failed(device, units_using_memory[i], 9, GV_REPEAT_SAME);
        assert_diagnosis(device, "compute-unit");
        test->wrong_cases = test->wrong_groups = 900;
        test->unanimous_wrong_cases = 900;
        assert_diagnosis(device, "driver");
        add_wrong_cases(test, 1, GV_REPEAT_DIFFERENT);
        assert_diagnosis(device, "unknown");
        assert_null(strstr(device->findings[0].summary, "cache"));
        assert_mentions(device->findings[0].advice, "--test 'memory.*'");
    }
}

static void advice_follows_the_load_only_if_steady_load_was_right(void **state)
{
    struct gv_device_result *device = *state;
    static const struct {
        uint64_t by_load[GV_LOAD_COUNT];
        const char *evidence;
        bool advises_clocks;
        bool advises_power;
    } cases[] = {
        {{[GV_LOAD_RAMPED] = 4}, "only under ramped load.", true, false},
        {{[GV_LOAD_PULSED] = 4}, "only under pulsed load.", false, true},
        {{[GV_LOAD_RAMPED] = 1, [GV_LOAD_PULSED] = 3}, "ramped and pulsed load.", true, true},
        {{[GV_LOAD_STEADY] = 1, [GV_LOAD_PULSED] = 3}, "4 wrong results", false, false},
        {{[GV_LOAD_PULSED] = 3}, "4 wrong results", false, false}, /* and one in set-up */
        {{0}, "4 wrong results", false, false},
    };
    struct gv_test_result *test = add_failed(device, "stress.compute", 4, GV_REPEAT_DIFFERENT);
    const struct gv_finding *finding = &device->findings[0];
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        memcpy(test->wrong_cases_by_load, cases[i].by_load, sizeof cases[i].by_load);
        assert_diagnosis(device, "compute-unit");
        assert_mentions(finding->evidence, cases[i].evidence);
        assert_int_equal(strstr(finding->advice, "undervolt") != NULL, cases[i].advises_clocks);
        assert_int_equal(strstr(finding->advice, "power supply") != NULL, cases[i].advises_power);
    }
    test->wrong_cases_by_load[GV_LOAD_RAMPED] = 4;
    add_failed(device, "unit.f32", 1, GV_REPEAT_DIFFERENT);
    assert_diagnosis(device, "compute-unit");
    assert_null(strstr(finding->evidence, "only under"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(the_units_and_their_cores_are_named),
        DEVICE_TEST(without_core_ids_groups_that_disagree_show_a_bad_core),
        DEVICE_TEST(unanimous_errors_that_repeat_are_the_driver_however_few),
        DEVICE_TEST(unanimous_errors_that_do_not_repeat_are_neither),
        DEVICE_TEST(groups_of_one_core_do_not_vouch_for_it),
        DEVICE_TEST(groups_that_disagree_on_all_cores_do_not_prove_the_driver),
        DEVICE_TEST(a_bad_core_is_not_blamed_for_the_drivers_errors),
        DEVICE_TEST(a_core_that_only_stress_names_outweighs_shader_tests),
        DEVICE_TEST(failing_memory_explains_the_units_that_use_it),
        DEVICE_TEST(units_that_use_memory_are_not_taken_for_a_cache),
        DEVICE_TEST(advice_follows_the_load_only_if_steady_load_was_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
