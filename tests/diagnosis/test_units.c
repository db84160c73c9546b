/* The diagnosis of checksum tests: units, cores, work groups and kinds of load. */
#include "diagnosis/made_up_cases.h"

static void the_units_and_their_cores_are_named(void **state)
{
    struct gv_device_result *device = *state;
    put_on_cores(add_failed(device, "unit.f32", 8, GV_RECURS_LOCALLY), 77, 1);
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary, "in its f32 units, on core 77.");
    put_on_cores(add_failed(device, "unit.matrix.i8", 9, GV_RECURS_LOCALLY), 4, 3);
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary,
                    "in its f32 units and i8 matrix units, on cores 4-6, 77.");
    static const char *const more[] = {"unit.int", "unit.f16", "unit.f64", "unit.dot"};
    for (size_t i = 0; i < GV_COUNT_OF(more); i++) {
        put_on_cores(add_failed(device, more[i], 8, GV_RECURS_LOCALLY), 77, 1);
    }
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary, "f16 units and 2 more kinds of unit, on cores");
}

static void a_core_with_bad_integers_explains_the_work_that_it_feeds(void **state)
{
    struct gv_device_result *device = *state;
    put_on_cores(add_failed(device, "logic.signature", 8, GV_RECURS_LOCALLY), 3, 1);
    put_on_cores(add_failed(device, "unit.f32", 8, GV_RECURS_LOCALLY), 3, 1);
    put_on_cores(add_failed(device, "unit.atomic", 8, GV_RECURS_LOCALLY), 3, 9);
    struct gv_test_result *blend = add_test(device, "stress.compute", GV_KIND_COMPUTE);
    add_work(blend, "unit.f16", 1000, GV_RECURS_ALIKE);
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary, "in its integer units, on core 3.");
}

static void without_core_ids_groups_that_disagree_show_a_bad_core(void **state)
{
    struct gv_device_result *device = *state;
    last_work(add_failed(device, "unit.f32", 125, GV_RECURS_SELDOM))->matches = 100;
    add_failed(device, "unit.special", 1, GV_RECURS_SELDOM);
    add_failed(device, "unit.convert", 1, GV_RECURS_SELDOM);
    assert_diagnosis(device, "compute-unit");
    assert_mentions(device->findings[0].summary, "in its f32 units, special-function units and");
    assert_mentions(device->findings[0].evidence, "in 4.2% of 3,000 work groups");
}

static void errors_that_come_back_everywhere_are_the_driver_however_few(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_driver_error(device, "unit.special");
    last_work(test)->unanimous = 9;
    assert_diagnosis(device, "driver");
    put_on_cores(test, 0, 8);
    add_driver_error(device, "stress.compute");
    assert_diagnosis(device, "driver");
    assert_mentions(device->findings[0].evidence, "from the special-function units");
    assert_mentions(device->findings[0].evidence, "In 9 of them, all work groups");
}

static void groups_that_disagree_on_all_cores_do_not_prove_the_driver(void **state)
{
    struct gv_device_result *device = *state;
    put_on_cores(add_failed(device, "unit.f64", 264, GV_RECURS_LOCALLY), 0, 132);
    assert_diagnosis(device, "unknown");
}

static void each_unit_of_a_blend_is_judged_by_itself(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *blend = add_test(device, "stress.compute", GV_KIND_COMPUTE);
    add_work(blend, "unit.special", 1000, GV_RECURS_ALIKE);
    put_on_cores(blend, 0, 132);
    add_work(blend, "unit.f32", 8, GV_RECURS_LOCALLY);
    put_on_cores(blend, 3, 1);
    assert_diagnosis(device, "compute-unit,driver");
    assert_mentions(device->findings[0].summary, "in its f32 units, on core 3.");
    assert_mentions(device->findings[1].evidence, "from the special-function units");
    /* Its own products read the same set, which can explain errors on all cores but not on one. */
    add_work(blend, NULL, 1000, GV_RECURS_ALIKE);
    assert_diagnosis(device, "compute-unit");
}

static void a_bad_set_is_not_the_driver_though_a_small_round_met_it(void **state)
{
    struct gv_test_result *blend = add_test(*state, "stress.compute", GV_KIND_COMPUTE);
    add_work(blend, "unit.dot", 4, GV_RECURS_ALIKE);
    put_on_cores(blend, 0, 4);
    add_work(blend, NULL, 1000, GV_RECURS_ALIKE);
    assert_diagnosis(*state, "unknown");
}

static void passing_errors_on_many_cores_or_units_are_the_whole_chips(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_failed(device, "unit.f32", 3, GV_RECURS_SELDOM);
    put_on_cores(test, 8, 2);
    assert_diagnosis(device, "compute-unit");
    put_on_cores(test, 40, 1);
    assert_diagnosis(device, "unstable-chip");

    remove_tests(device);
    add_failed(device, "unit.f32", 1, GV_RECURS_SELDOM);
    assert_diagnosis(device, "compute-unit");
    add_failed(device, "unit.dot", 1, GV_RECURS_SELDOM);
    assert_diagnosis(device, "unstable-chip");
    assert_mentions(device->findings[0].evidence, "from the f32 units and dot-product units");
    put_on_cores(&device->tests[0], 7, 1);
    put_on_cores(&device->tests[1], 7, 1);
    assert_diagnosis(device, "compute-unit");

    remove_tests(device);
    add_failed(device, "unit.int", 1000, GV_RECURS_SELDOM);
    assert_diagnosis(device, "unstable-chip");
}

static void a_core_stands_out_on_an_unstable_chip_if_its_errors_come_back(void **state)
{
    struct gv_device_result *device = *state;
    put_on_cores(add_failed(device, "unit.int", 5, GV_RECURS_SELDOM), 20, 5);
    struct gv_test_result *test = add_failed(device, "unit.f32", 8, GV_RECURS_SELDOM);
    put_on_cores(test, 3, 1);
    last_work(test)->matches = 7;
    assert_diagnosis(device, "unstable-chip");
    last_work(test)->recurrences[GV_RECURS_LOCALLY] = 1;
    assert_diagnosis(device, "compute-unit,unstable-chip");
    assert_mentions(device->findings[0].summary, "in its f32 units, on core 3.");
}

static void passing_errors_beside_a_bad_core_need_other_units_on_other_cores(void **state)
{
    struct gv_device_result *device = *state;
    put_on_cores(add_failed(device, "unit.f32", 8, GV_RECURS_LOCALLY), 3, 1);
    put_on_cores(add_failed(device, "unit.dot", 1, GV_RECURS_SELDOM), 3, 1);
    struct gv_test_result *test = add_failed(device, "unit.f16", 2, GV_RECURS_SELDOM);
    put_on_cores(test, 40, 1);
    assert_diagnosis(device, "compute-unit");
    put_on_cores(test, 90, 1);
    assert_diagnosis(device, "compute-unit,unstable-chip");
}

static void units_that_use_memory_are_not_taken_for_a_cache(void **state)
{
    struct gv_device_result *device = *state;
    static const char *const names[] = {"unit.atomic", "unit.texture", "unit.raster", "unit.ray"};
    for (size_t i = 0; i < GV_COUNT_OF(names); i++) {
        remove_tests(device);
        add_test(device, "memory.march", GV_KIND_MEMORY);
        struct gv_test_result *test = add_failed(device, names[i], 9, GV_RECURS_LOCALLY);
        assert_diagnosis(device, "compute-unit");
        put_on_cores(test, 0, 132);
        assert_diagnosis(device, "unknown");
        assert_null(strstr(device->findings[0].summary, "cache"));
        assert_mentions(device->findings[0].advice, "--test 'memory.*'");
        add_work(test, NULL, 900, GV_RECURS_ALIKE);
        assert_diagnosis(device, "driver");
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
    struct gv_test_result *test = add_failed(device, "stress.compute", 4, GV_RECURS_SELDOM);
    const struct gv_finding *finding = &device->findings[0];
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        memcpy(last_work(test)->wrong_by_load, cases[i].by_load, sizeof cases[i].by_load);
        assert_diagnosis(device, "compute-unit");
        assert_mentions(finding->evidence, cases[i].evidence);
        assert_int_equal(strstr(finding->advice, "undervolt") != NULL, cases[i].advises_clocks);
        assert_int_equal(strstr(finding->advice, "power supply") != NULL, cases[i].advises_power);
    }
    last_work(test)->wrong_by_load[GV_LOAD_RAMPED] = 4;
    put_on_cores(test, 0, 4);
    assert_diagnosis(device, "unstable-chip");
    assert_mentions(finding->advice, "voltage curve");
    add_failed(device, "unit.f32", 1, GV_RECURS_SELDOM);
    assert_diagnosis(device, "unstable-chip");
    assert_null(strstr(finding->evidence, "only under"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(the_units_and_their_cores_are_named),
        DEVICE_TEST(a_core_with_bad_integers_explains_the_work_that_it_feeds),
        DEVICE_TEST(without_core_ids_groups_that_disagree_show_a_bad_core),
        DEVICE_TEST(errors_that_come_back_everywhere_are_the_driver_however_few),
        DEVICE_TEST(groups_that_disagree_on_all_cores_do_not_prove_the_driver),
        DEVICE_TEST(each_unit_of_a_blend_is_judged_by_itself),
        DEVICE_TEST(a_bad_set_is_not_the_driver_though_a_small_round_met_it),
        DEVICE_TEST(passing_errors_on_many_cores_or_units_are_the_whole_chips),
        DEVICE_TEST(a_core_stands_out_on_an_unstable_chip_if_its_errors_come_back),
        DEVICE_TEST(passing_errors_beside_a_bad_core_need_other_units_on_other_cores),
        DEVICE_TEST(units_that_use_memory_are_not_taken_for_a_cache),
        DEVICE_TEST(advice_follows_the_load_only_if_steady_load_was_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
