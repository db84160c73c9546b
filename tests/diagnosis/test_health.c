/* Each sign of health, on the made-up readings of a card that is healthy but for that sign. */
#include "diagnosis/made_up.h"

#include <math.h>

static double values[GV_QUANTITY_COUNT];

/* An RX 7900 XTX that holds itself at its limits. */
static struct gv_device_result *healthy_card(void **state)
{
    assert_int_equal(destroy_device(state) || create_device(state), 0);
    struct gv_device_result *device = *state;
    device->identity.heap_bytes = 24 * GV_GIB;
    device->tested_bytes = 23 * GV_GIB;
    device->passes = 1;
    device->seconds = 60;
    device->compute_units = 96;
    device->card = (struct gv_card){
        .bus_bits = 384, .transfers_per_clock = 16, .max_core_mhz = 2500, .max_memory_mhz = 1250};
    device->readings.limits =
        (struct gv_sensor_limits){105, 300, 16, 4, .hotspot_celsius = 110, .memory_celsius = 100};
    add_test(device, "bandwidth.copy", GV_KIND_BANDWIDTH)->bytes_per_second = 800e9;
    add_test(device, "unit.f32", GV_KIND_COMPUTE)->operations_per_second = 20e12;
    add_test(device, "link.transfer", GV_KIND_LINK)->bytes_per_second = 25e9;
    for (size_t i = 0; i < GV_QUANTITY_COUNT; i++) {
        values[i] = (double)NAN;
    }
    values[GV_QUANTITY_CELSIUS] = 82;
    values[GV_QUANTITY_HOTSPOT_CELSIUS] = 112;
    values[GV_QUANTITY_MEMORY_CELSIUS] = 102;
    values[GV_QUANTITY_FAN_RPM] = 1800;
    values[GV_QUANTITY_CORE_MHZ] = 2000;
    values[GV_QUANTITY_MEMORY_MHZ] = 1250;
    values[GV_QUANTITY_POWER_CAPPED] = 1;
    values[GV_QUANTITY_LINK_WIDTH] = 16;
    values[GV_QUANTITY_LINK_GENERATION] = 4;
    values[GV_QUANTITY_LINK_REPLAYS] = 3;
    return device;
}

static void take_readings(struct gv_device_result *device, enum gv_own_work work, int count)
{
    for (int reading = 0; reading < count; reading++) {
        for (size_t i = 0; i < GV_QUANTITY_COUNT; i++) {
            gv_series_add(&device->readings.series[i], device->signs.readings / 4.0, values[i]);
        }
        gv_note_reading(device, values, work);
    }
}

static void assert_only(const struct gv_warnings *list, const char *words)
{
    if (list->count != (words != NULL)) {
        fail_msg("wanted \"%s\", got %u: %s %s", words ? words : "", list->count, list->text[0],
                 list->text[1]);
    }
    if (words) {
        assert_mentions(list->text[0], words);
    }
}

/* Each is NULL for none. */
static void assert_told(struct gv_device_result *device, const char *warning, const char *note)
{
    device->warnings.count = device->notes.count = 0;
    gv_assess_health(device);
    assert_only(&device->warnings, warning);
    assert_only(&device->notes, note);
}

static void one_reading_out_of_line_gives_its_sign_alone(void **state)
{
    static const struct {
        enum gv_quantity quantity;
        double value;
        const char *warning;
        const char *note;
    } cases[] = {
        {GV_QUANTITY_CELSIUS, 82, NULL, NULL},
        {GV_QUANTITY_HOTSPOT_CELSIUS, 113, "hotspot reached 113 C, above its limit of 110 C", NULL},
        {GV_QUANTITY_MEMORY_CELSIUS, 103, "memory reached 103 C, above its limit of 100 C", NULL},
        {GV_QUANTITY_CELSIUS, 70, NULL, "far hotter than the edge"},
        {GV_QUANTITY_FAN_RPM, 0, NULL, "no fan of its own"},
        {GV_QUANTITY_CORE_MHZ, 900, NULL, NULL},
        {GV_QUANTITY_CORE_MHZ, 500, "core clock never rose above 500 MHz, of a rated 2500", NULL},
        {GV_QUANTITY_MEMORY_MHZ, 456, "memory clock never rose above 456 MHz", NULL},
        {GV_QUANTITY_LINK_GENERATION, 3, NULL, "generation 3, though"},
        {GV_QUANTITY_LINK_GENERATION, 2, "generation 2, though the card and its slot can do 4",
         NULL},
        {GV_QUANTITY_LINK_REPLAYS, 80, "send 80 packets again", NULL},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        struct gv_device_result *device = healthy_card(state);
        values[cases[i].quantity] = cases[i].value;
        take_readings(device, GV_WORK_LOAD, 40);
        assert_told(device, cases[i].warning, cases[i].note);
        assert_int_equal(device->outcome.cause, GPUVET_CAUSE_NONE);
    }
}

static void heat_counts_however_long_the_run_but_a_spike_does_not(void **state)
{
    struct gv_device_result *device = healthy_card(state);
    device->readings.limits.memory_celsius = (double)NAN;
    values[GV_QUANTITY_MEMORY_CELSIUS] = 108;
    take_readings(device, GV_WORK_LOAD, 2);
    assert_told(device, "above the usual limit of 105 C", NULL);
    values[GV_QUANTITY_MEMORY_CELSIUS] = 80;
    take_readings(device, GV_WORK_LOAD, 5000);
    assert_told(device, NULL, NULL);
    values[GV_QUANTITY_MEMORY_CELSIUS] = 108;
    take_readings(device, GV_WORK_LOAD, 1);
    assert_told(device, "memory reached 108 C", NULL);
}

static void a_fan_may_rest_while_cool_and_take_time_to_start(void **state)
{
    struct gv_device_result *device = healthy_card(state);
    values[GV_QUANTITY_FAN_RPM] = 0;
    values[GV_QUANTITY_FAN_PERCENT] = 40;
    take_readings(device, GV_WORK_LOAD, 19);
    values[GV_QUANTITY_CELSIUS] = 55;
    values[GV_QUANTITY_HOTSPOT_CELSIUS] = 70;
    take_readings(device, GV_WORK_LOAD, 100);
    assert_told(device, NULL, NULL);
    values[GV_QUANTITY_CELSIUS] = 80;
    take_readings(device, GV_WORK_LOAD, 1);
    assert_told(device, NULL, "fan read 0");

    device = healthy_card(state);
    take_readings(device, GV_WORK_LOAD, 10);
    values[GV_QUANTITY_FAN_RPM] = 0;
    take_readings(device, GV_WORK_LOAD, 20);
    assert_told(device, "fan stood still", NULL);
}

static void idle_clocks_and_an_idle_link_are_no_warning(void **state)
{
    struct gv_device_result *device = healthy_card(state);
    device->card.max_core_mhz = 0;
    values[GV_QUANTITY_CORE_MHZ] = 500;
    values[GV_QUANTITY_MEMORY_MHZ] = 96;
    values[GV_QUANTITY_LINK_GENERATION] = 1;
    take_readings(device, GV_WORK_SOME, 40);
    take_readings(device, GV_WORK_LOAD, 3);
    assert_told(device, NULL, "generation 1");
    values[GV_QUANTITY_MEMORY_MHZ] = 1250;
    values[GV_QUANTITY_LINK_GENERATION] = 4;
    take_readings(device, GV_WORK_LOAD, 1);
    assert_told(device, "core clock never rose above 500 MHz.", NULL);
    device->identity.type = GPUVET_DEVICE_INTEGRATED;
    assert_told(device, NULL, NULL);
}

static void a_few_replays_an_hour_are_no_warning(void **state)
{
    struct gv_device_result *device = healthy_card(state);
    device->seconds = 3600;
    values[GV_QUANTITY_LINK_REPLAYS] = 400;
    take_readings(device, GV_WORK_LOAD, 4);
    assert_told(device, NULL, NULL);
}

static void a_large_shortfall_warns(void **state)
{
    struct gv_device_result *device = healthy_card(state);
    take_readings(device, GV_WORK_LOAD, 40);
    const struct {
        double *speed;
        double low;
        const char *warning;
    } cases[] = {
        {&device->tests[0].bytes_per_second, 470e9,
         "470 GB/s, only 48% of the 960 GB/s that follows from 384 bits at 1250 MHz"},
        {&device->tests[1].operations_per_second, 6e12,
         "6.00 TFLOP/s, only 24% of the 24.6 TFLOP/s that follows from 6,144 lanes at 2000 MHz"},
        {&device->tests[2].bytes_per_second, 6e9,
         "only 19% of the 31.5 GB/s that follows from PCIe 4.0 x16"},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        *cases[i].speed = cases[i].low;
        assert_told(device, cases[i].warning, NULL);
        device->tested_bytes = 512 * GV_MIB;
        assert_told(device, NULL, NULL);
        device->tested_bytes = GV_GIB;
        *cases[i].speed *= 1.1;
        assert_told(device, NULL, NULL);
    }
    device->core_count = 48;
    device->tests[1].cores_seen = 24;
    assert_told(device, "24 of the 48 cores", NULL);
}

static struct gv_device_result *slow_card(void **state, double programs)
{
    struct gv_device_result *device = healthy_card(state);
    device->tests[0].bytes_per_second = 300e9;
    values[GV_QUANTITY_BUSY_PERCENT] = 100;
    values[GV_QUANTITY_PROGRAMS] = programs;
    return device;
}

static void only_a_program_that_works_beside_gpuvet_excuses_a_shortfall(void **state)
{
    struct gv_device_result *device = slow_card(state, 2);
    take_readings(device, GV_WORK_NONE, 1);
    take_readings(device, GV_WORK_LOAD, 4);
    assert_told(device, NULL, "Another program");
    assert_true(device->was_shared);

    /* What the last run left in the driver's mean. */
    device = slow_card(state, 1);
    take_readings(device, GV_WORK_NONE, 1);
    take_readings(device, GV_WORK_LOAD, 4);
    assert_told(device, "bandwidth", NULL);
    values[GV_QUANTITY_PROGRAMS] = 2;
    take_readings(device, GV_WORK_LOAD, 1);
    assert_told(device, NULL, "Another program");

    /* A desktop, while the driver clears the region, and then in a pause. */
    device = slow_card(state, 5);
    values[GV_QUANTITY_BUSY_PERCENT] = 10;
    take_readings(device, GV_WORK_NONE, 1);
    values[GV_QUANTITY_BUSY_PERCENT] = 100;
    take_readings(device, GV_WORK_NONE, 20);
    take_readings(device, GV_WORK_LOAD, 4);
    take_readings(device, GV_WORK_NONE, 5);
    assert_told(device, "bandwidth", NULL);
    take_readings(device, GV_WORK_NONE, 1);
    assert_told(device, NULL, "Another program");
}

static void the_past_of_the_memory_is_weighed(void **state)
{
    static const struct {
        struct gv_memory_history history;
        const char *warning;
        const char *note;
    } cases[] = {
        {{.corrected = 900, .lifetime_corrected = 9000, .remapped_rows = 2}, NULL, NULL},
        {{.uncorrected = 57, .remapped_rows = 2}, "57 errors that ECC could not correct", NULL},
        {{.lifetime_uncorrected = 57}, "has had 57 errors", NULL},
        {{.lifetime_uncorrected = 1, .retired_pages = 59}, NULL, "has had 1 error"},
        {{.retired_pages = 60}, "nearly as many", NULL},
        {{.repair_pending = true}, "until it is reset", NULL},
        {{.repair_failed = true}, NULL, NULL},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        struct gv_device_result *device = healthy_card(state);
        bool fails = cases[i].history.repair_failed;
        device->identity.vendor_id = GV_VENDOR_NVIDIA;
        device->card.history = cases[i].history;
        assert_told(device, cases[i].warning, cases[i].note);
        assert_int_equal(device->outcome.cause, fails ? GPUVET_CAUSE_ECC : GPUVET_CAUSE_NONE);
        assert_diagnosis(device, fails ? "ecc" : "");
    }
}

static void a_deep_slowdown_warns_on_a_card_that_was_alone(void **state)
{
    struct gv_device_result *device = healthy_card(state);
    device->slowdowns = (struct gv_slowdowns){800e9, 2, 5, .lowest_share = 0.85, .worst_at = 30};
    assert_told(device, NULL, "2 times: at worst to 85% of its best, 30.0 s into the run");
    assert_diagnosis(device, "");
    device->slowdowns.lowest_share = 0.7;
    assert_told(device, NULL, "70% of its best");
    device->slowdowns.unexplained_loss = 0.3;
    assert_told(device, "bandwidth fell", NULL);
    assert_diagnosis(device, "slow-memory");
    assert_mentions(device->findings[0].summary, "30%");
    assert_mentions(device->findings[0].evidence, "then recovered");
    device->identity.type = GPUVET_DEVICE_INTEGRATED;
    assert_told(device, NULL, "bandwidth fell");

    device->identity.type = GPUVET_DEVICE_DISCRETE;
    device->signs.was_busy_while_idle = true;
    gv_assess_health(device);
    assert_int_equal(device->warnings.count, 0);
    device->slowdowns.overclocked_loss = 0.3;
    assert_told(device, "bandwidth fell", "Another program");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(one_reading_out_of_line_gives_its_sign_alone),
        DEVICE_TEST(heat_counts_however_long_the_run_but_a_spike_does_not),
        DEVICE_TEST(a_fan_may_rest_while_cool_and_take_time_to_start),
        DEVICE_TEST(idle_clocks_and_an_idle_link_are_no_warning),
        DEVICE_TEST(a_few_replays_an_hour_are_no_warning),
        DEVICE_TEST(a_large_shortfall_warns),
        DEVICE_TEST(only_a_program_that_works_beside_gpuvet_excuses_a_shortfall),
        DEVICE_TEST(the_past_of_the_memory_is_weighed),
        DEVICE_TEST(a_deep_slowdown_warns_on_a_card_that_was_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
