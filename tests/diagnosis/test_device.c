/* The diagnosis of health, and of errors that no rule takes up, on made-up results. */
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
    assert_warnings(device, 0);
    assert_diagnosis(device, "");
    assert_int_equal(device->outcome.cause, GPUVET_CAUSE_NONE);
}

static void an_error_that_only_the_host_saw_is_unknown(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_word(add_test(device, "memory.address", GV_KIND_MEMORY),
                   (struct gv_word_error){.actual = 1, .seen_by_host = true});
    assert_diagnosis(device, "unknown");
    assert_mentions(device->findings[0].evidence, "seen by the host");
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
    assert_diagnosis(device, "ecc,stuck-bit,lost-device");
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
        DEVICE_TEST(an_error_that_only_the_host_saw_is_unknown),
        DEVICE_TEST(corrected_errors_warn_once_and_uncorrected_ones_fail),
        DEVICE_TEST(a_slow_allocation_warns),
        DEVICE_TEST(missing_the_min_bandwidth_is_slow_memory),
        DEVICE_TEST(throttling_warns_unless_it_is_a_blip),
        DEVICE_TEST(a_narrow_link_is_noted_only_under_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
