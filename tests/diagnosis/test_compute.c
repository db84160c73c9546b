/* The diagnosis of wrong computations beside other faults, on made-up results. */
#include "diagnosis/made_up_cases.h"
#include "diagnosis/rules.h"
#include "model/names.h"

/* The kinds that the rules for computations give, when told this of the memory and the link. */
static void assert_beside(struct gv_device_result *device, enum gv_memory_health memory,
                          bool link_failed, const char *kinds)
{
    device->finding_count = 0;
    gv_find_compute_faults(device, memory, link_failed);
    char found[128] = "";
    for (uint32_t i = 0; i < device->finding_count; i++) {
        GV_APPEND(found, "%s%s", i ? "," : "",
                  gv_name_of(&gv_finding_names, device->findings[i].kind));
    }
    assert_string_equal(found, kinds);
}

static void a_shader_error_is_judged_by_where_it_comes_back(void **state)
{
    struct gv_device_result *device = *state;
    static const char *const kinds[GV_RECURRENCE_COUNT] = {
        [GV_RECURS_ALIKE] = "driver",        [GV_RECURS_FIXED] = "driver",
        [GV_RECURS_VARIED] = "unknown",      [GV_RECURS_LOCALLY] = "compute-unit",
        [GV_RECURS_SELDOM] = "compute-unit",
    };
    for (unsigned recurrence = 0; recurrence < GV_RECURRENCE_COUNT; recurrence++) {
        remove_tests(device);
        add_failed(device, "shader.int.i8.div.w3", 9, recurrence);
        assert_diagnosis(device, kinds[recurrence]);
        assert_mentions(device->findings[0].evidence, "shader.int.i8.div.w3");
    }
}

static void repeating_in_one_place_proves_nothing(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_test(device, "shader.int.i8.div.w3", GV_KIND_SHADER);
    add_wrong_cases(test, 9, GV_REPEAT_SAME);
    assert_diagnosis(device, "unknown");
    gv_test_add_case_evidence(
        test, &(struct gv_case_evidence){.wrong = 9, .recurrences[GV_RECURS_SELDOM] = 1});
    assert_diagnosis(device, "unknown");
    remove_tests(device);
    add_driver_error(device, "shader.int.i8.div.w3");
    device->core_count = 1;
    assert_diagnosis(device, "unknown");
}

static void a_race_is_the_drivers_only_if_it_is_everywhere(void **state)
{
    struct gv_device_result *device = *state;
    add_failed(device, "shader.workgroup.2d.barriers", 3, GV_RECURS_SELDOM);
    put_on_cores(add_failed(device, "unit.atomic", 300, GV_RECURS_SELDOM), 0, 132);
    assert_diagnosis(device, "unknown");
    add_failed(device, "chip.shared-memory", 990, GV_RECURS_VARIED);
    assert_diagnosis(device, "driver");
    assert_mentions(device->findings[0].summary, "barriers or atomics");
}

static void a_core_and_the_driver_each_have_their_own_tests(void **state)
{
    struct gv_device_result *device = *state;
    add_driver_error(device, "shader.int.i8.div.w3");
    put_on_cores(add_failed(device, "unit.f32", 8, GV_RECURS_LOCALLY), 77, 1);
    add_failed(device, "shader.geometry.f32.dot.w2", 5, GV_RECURS_LOCALLY);
    assert_diagnosis(device, "compute-unit,driver");
    assert_mentions(device->findings[0].summary, "in its f32 units, on core 77.");
    assert_mentions(device->findings[0].evidence,
                    "13 wrong results in unit.f32 and 1 more test, on 1 of the 132 cores");
    assert_mentions(device->findings[1].evidence, "9 wrong results in shader.int.i8.div.w3.");
}

static void a_sweep_that_computes_follows_the_tests_that_run_again(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_test(device, "logic.lcg-long", GV_KIND_LOGIC);
    test->cases = 1000;
    add_wrong_word(test, (struct gv_word_error){.actual = 1, .recheck = GV_RECHECK_STORED});
    add_wrong_cases(test, 1, GV_REPEAT_UNKNOWN);
    assert_diagnosis(device, "compute-unit");
    add_driver_error(device, "logic.signature");
    assert_diagnosis(device, "driver");
}

static void miscompiled_basics_explain_errors_that_do_not_agree(void **state)
{
    struct gv_device_result *device = *state;
    static const char *const names[] = {"logic.signature", "chip.shared-memory"};
    for (size_t i = 0; i < GV_COUNT_OF(names); i++) {
        remove_tests(device);
        add_driver_error(device, names[i]);
        struct gv_test_result *test = add_failed(device, "unit.f32", 3, GV_RECURS_LOCALLY);
        assert_diagnosis(device, "driver");
        last_work(test)->matches = 2;
        assert_diagnosis(device, "compute-unit,driver");
    }
}

static void a_cache_that_is_wrong_for_every_core_is_not_the_driver(void **state)
{
    struct gv_device_result *device = *state;
    add_failed(device, "chip.cache", 1000, GV_RECURS_ALIKE);
    assert_diagnosis(device, "unknown");
    assert_mentions(device->findings[0].summary, "cache");
}

static void failing_memory_explains_only_the_work_that_uses_it(void **state)
{
    struct gv_device_result *device = *state;
    static const char *const names[] = {"unit.atomic", "unit.texture", "unit.raster",
                                        "unit.ray",    "chip.cache",   "stress.compute"};
    for (unsigned recurrence = 0; recurrence < GV_RECURRENCE_COUNT; recurrence++) {
        remove_tests(device);
        for (size_t i = 0; i < GV_COUNT_OF(names); i++) {
            add_failed(device, names[i], 30, recurrence);
        }
        last_work(add_failed(device, "shader.workgroup.1d.basic", 30, recurrence))->through_memory =
            30;
        put_on_cores(&device->tests[0], 3, 1);
        assert_beside(device, GV_SUSPECT_MEMORY, false, "");
        assert_beside(device, GV_BAD_MEMORY, false, "");
    }
    add_failed(device, "shader.workgroup.1d.barriers", 900, GV_RECURS_VARIED);
    put_on_cores(add_failed(device, "unit.texture", 8, GV_RECURS_LOCALLY), 5, 1);
    assert_beside(device, GV_BAD_MEMORY, false, "compute-unit,driver");
    assert_mentions(device->findings[0].summary, "in its texture units, on core 5.");
}

static void memory_that_is_the_hosts_too_can_spoil_any_result(void **state)
{
    struct gv_device_result *device = *state;
    add_failed(device, "shader.int.u8.add.w1", 1, GV_RECURS_SELDOM);
    assert_beside(device, GV_BAD_MEMORY, false, "compute-unit");
    device->identity.type = GPUVET_DEVICE_INTEGRATED;
    assert_beside(device, GV_BAD_MEMORY, false, "");
}

static void a_bad_link_explains_only_errors_like_its_own(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *link = add_test(device, "link.transfer", GV_KIND_LINK);
    link->word_errors = 10;
    add_failed(device, "unit.raster", 1000, GV_RECURS_ALIKE);
    add_failed(device, "shader.int.u8.add.w1", 9, GV_RECURS_LOCALLY);
    add_failed(device, "shader.int.u8.add.w16", 999, GV_RECURS_FIXED);
    struct gv_test_result *checksums = add_failed(device, "unit.f32", 9, GV_RECURS_LOCALLY);
    put_on_cores(checksums, 0, 1);
    last_work(checksums)->like_damage = 9;
    assert_beside(device, GV_SOUND_MEMORY, true, "");

    put_on_cores(add_failed(device, "unit.texture", 8, GV_RECURS_LOCALLY), 5, 1);
    add_driver_error(device, "shader.int.i8.div.w3");
    assert_beside(device, GV_SOUND_MEMORY, true, "compute-unit,driver");
    link->word_errors = link->bytes_verified / 256;
    assert_beside(device, GV_SOUND_MEMORY, true, "compute-unit");
    remove_tests(device);
    /* Bad memory spoils the link's test too, and that excuses no shader. */
    add_test(device, "link.transfer", GV_KIND_LINK)->word_errors = REGION_BYTES / 8;
    add_driver_error(device, "shader.int.i8.div.w3");
    assert_beside(device, GV_BAD_MEMORY, false, "driver");
}

static void damage_that_is_alike_in_every_group_is_not_the_driver(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_case_evidence *work = last_work(add_driver_error(device, "unit.f32"));
    work->like_damage = 2;
    work->copies = 600;
    work->wrong_copies = 600;
    assert_beside(device, GV_SOUND_MEMORY, true, "driver");
    work->wrong_copies = 200;
    assert_beside(device, GV_SOUND_MEMORY, false, "driver");
    assert_beside(device, GV_SOUND_MEMORY, true, "");
    work->recurrences[GV_RECURS_LOCALLY] = 3;
    assert_beside(device, GV_SOUND_MEMORY, true, "compute-unit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_shader_error_is_judged_by_where_it_comes_back),
        DEVICE_TEST(repeating_in_one_place_proves_nothing),
        DEVICE_TEST(a_race_is_the_drivers_only_if_it_is_everywhere),
        DEVICE_TEST(a_core_and_the_driver_each_have_their_own_tests),
        DEVICE_TEST(a_sweep_that_computes_follows_the_tests_that_run_again),
        DEVICE_TEST(miscompiled_basics_explain_errors_that_do_not_agree),
        DEVICE_TEST(a_cache_that_is_wrong_for_every_core_is_not_the_driver),
        DEVICE_TEST(failing_memory_explains_only_the_work_that_uses_it),
        DEVICE_TEST(memory_that_is_the_hosts_too_can_spoil_any_result),
        DEVICE_TEST(a_bad_link_explains_only_errors_like_its_own),
        DEVICE_TEST(damage_that_is_alike_in_every_group_is_not_the_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
