/* A phone's sensors, in made-up sysfs trees. */
#include "os/scratch.h"
#include "sensors/readings.h"

#include <stdlib.h>

static const struct gv_identity phone = {.type = GPUVET_DEVICE_INTEGRATED, .vendor_id = 0x5143};

static void put_zone_file(unsigned zone, const char *name, const char *text)
{
    char path[128];
    char line[64];
    GV_FORMAT(path, "class/thermal/thermal_zone%u/%s", zone, name);
    GV_FORMAT(line, "%s\n", text);
    put_file(path, line);
}

static void put_zone(unsigned zone, const char *type, const char *temp)
{
    put_zone_file(zone, "type", type);
    put_zone_file(zone, "temp", temp);
}

static void put_trip(unsigned zone, unsigned trip, const char *type, const char *temp)
{
    char name[32];
    GV_FORMAT(name, "trip_point_%u_type", trip);
    put_zone_file(zone, name, type);
    GV_FORMAT(name, "trip_point_%u_temp", trip);
    put_zone_file(zone, name, temp);
}

static struct gv_sensors *open_phone(void)
{
    struct gv_sensors *sensors = gv_sensors_open(&phone);
    assert_non_null(sensors);
    return sensors;
}

static double first_reading(enum gv_quantity quantity)
{
    struct gv_sensors *sensors = open_phone();
    double value = next_reading(sensors, quantity);
    gv_sensors_close(sensors);
    return value;
}

static struct gv_hot_part first_hot_part(void)
{
    struct gv_sensors *sensors = open_phone();
    next_reading(sensors, GV_QUANTITY_CELSIUS);
    struct gv_hot_part part = gv_sensors_hot_part(sensors);
    gv_sensors_close(sensors);
    return part;
}

static void each_makers_gpu_zone_is_found(void **state)
{
    (void)state;
    const char *const types[] = {"gpuss-0-usr", "gpu-2", "gpu0", "G3D", "GPU-therm", "gpu-thermal"};
    for (size_t i = 0; i < GV_COUNT_OF(types); i++) {
        put_zone(110, types[i], "61500");
        assert_reads(first_reading(GV_QUANTITY_CELSIUS), 61.5);
    }
}

static void the_hottest_gpu_zone_counts_and_no_other_zone(void **state)
{
    (void)state;
    const char *const others[] = {"cpu-1-0-usr", "ocp_gpu", "soft_ocp_gpu",     "battery_cycle",
                                  "vbat",        "socd",    "gpu-skin-avg-step"};
    for (unsigned i = 0; i < GV_COUNT_OF(others); i++) {
        put_zone(i, others[i], "99000");
    }
    put_file("class/thermal/cooling_device0/type", "gpu\n");
    put_file("class/thermal/cooling_device0/temp", "99000\n");
    put_zone(20, "gpuss-0", "60000");
    put_zone(21, "gpuss-1", "64000");
    put_zone(22, "gpuss-2", "62000");
    assert_reads(first_reading(GV_QUANTITY_CELSIUS), 64);
    assert_null(first_hot_part().name);
}

static void kgsl_answers_where_the_zones_are_hidden(void **state)
{
    (void)state;
    put_file("class/kgsl/kgsl-3d0/temp", "47200\n");
    assert_reads(first_reading(GV_QUANTITY_CELSIUS), 47.2);
}

static void placeholders_are_no_readings_and_hide_none(void **state)
{
    (void)state;
    const char *const placeholders[] = {"-274000", "-40000",     "0", "45",
                                        "125000",  "2147483647", "",  "n/a"};
    for (size_t i = 0; i < GV_COUNT_OF(placeholders); i++) {
        put_zone(0, "gpu0", placeholders[i]);
        put_zone(1, "gpu1", placeholders[i]);
        assert_absent(first_reading(GV_QUANTITY_CELSIUS));
        put_zone(1, "gpu1", "50000");
        assert_reads(first_reading(GV_QUANTITY_CELSIUS), 50);
    }
}

static void a_zone_may_wake_late_and_one_glitch_is_ignored(void **state)
{
    (void)state;
    static const struct {
        const char *temp;
        double celsius;
    } steps[] = {{"120000", (double)NAN}, {"50000", 50},  {"120000", 50}, {"-274000", (double)NAN},
                 {"52000", 52},           {"115000", 52}, {"116000", 115}};
    put_zone(0, "gpu0", "-274000");
    struct gv_sensors *sensors = open_phone();
    for (size_t i = 0; i < GV_COUNT_OF(steps); i++) {
        put_zone(0, "gpu0", steps[i].temp);
        double celsius = next_reading(sensors, GV_QUANTITY_CELSIUS);
        assert_true(isnan(steps[i].celsius) ? isnan(celsius) : celsius == steps[i].celsius);
    }
    gv_sensors_close(sensors);
}

static void only_a_critical_trip_of_the_gpu_lowers_its_limit(void **state)
{
    (void)state;
    put_zone(0, "gpu-thermal", "50000");
    put_trip(0, 0, "passive", "85000");
    put_trip(0, 1, "hot", "90000");
    put_trip(0, 2, "critical", "0");
    put_trip(0, 3, "critical", "125000");
    put_zone(1, "cpu-thermal", "50000");
    put_trip(1, 0, "critical", "90000");
    assert_reads(critical_celsius_of(&phone), 110);
    put_trip(0, 4, "critical", "100000");
    assert_reads(critical_celsius_of(&phone), 95);
    /* The system must get to throttle first. */
    put_trip(0, 5, "passive", "97000");
    assert_reads(critical_celsius_of(&phone), 98.5);
}

static void the_battery_has_a_limit_of_its_own(void **state)
{
    (void)state;
    put_file("class/power_supply/battery/temp", "550\n");
    assert_null(first_hot_part().name);
    put_file("class/power_supply/battery/temp", "556\n");
    assert_string_equal(first_hot_part().name, "battery");
    assert_reads(first_hot_part().celsius, 55.6);
    assert_absent(first_reading(GV_QUANTITY_CELSIUS));

    put_file("class/power_supply/battery/temp", "2550\n");
    assert_null(first_hot_part().name);
    put_zone(0, "battery", "57000");
    put_trip(0, 0, "critical", "80000");
    assert_reads(first_hot_part().limit, 55);
    put_file("class/power_supply/battery/present", "0\n");
    assert_null(first_hot_part().name);
}

static void the_case_has_a_limit_only_where_the_kernel_gives_one(void **state)
{
    (void)state;
    put_zone(0, "skin-temp-thermal", "69000");
    put_trip(0, 0, "passive", "55000");
    assert_null(first_hot_part().name);
    put_trip(0, 1, "critical", "73000");
    assert_string_equal(first_hot_part().name, "case");
    assert_reads(first_hot_part().limit, 68);
    /* One zone's trip point says nothing of another's reading. */
    put_zone(0, "skin-temp-thermal", "41000");
    put_zone(1, "skin-msm-therm", "69000");
    assert_null(first_hot_part().name);
}

static void each_drivers_clock_is_read_in_its_unit(void **state)
{
    (void)state;
    static const struct {
        const char *file;
        const char *text;
        double mhz;
    } clocks[] = {
        {"class/kgsl/kgsl-3d0/gpuclk", "680000000\n", 680},
        {"class/kgsl/kgsl-3d0/gpuclk", "1100000000\n", 1100},
        {"class/misc/mali0/device/cur_freq", "848000\n", 848},
        {"class/misc/mali0/device/clock", "0\n", 0},
        {"kernel/ged/hal/current_freqency", "12 390000\n", 390},
        {"kernel/gpu/gpu_clock", "315\n", 315},
        {"class/devfreq/13000000.mali/cur_freq", "471000000\n", 471},
        {"class/devfreq/fb000000.gpu/cur_freq", "300000000\n", 300},
        {"class/devfreq/22200000.sgpu/cur_freq", "1306000\n", 1306},
        {"class/devfreq/3d00000.qcom,kgsl-3d0/cur_freq", "220000000\n", 220},
    };
    put_file("class/devfreq/soc:qcom,gpubw/cur_freq", "762\n");
    put_file("class/devfreq/soc:qcom,kgsl-busmon/cur_freq", "100\n");
    for (size_t i = 0; i < GV_COUNT_OF(clocks); i++) {
        put_file(clocks[i].file, clocks[i].text);
        assert_reads(first_reading(GV_QUANTITY_CORE_MHZ), clocks[i].mhz);
        put_file(clocks[i].file, "");
    }
    assert_null(gv_sensors_open(&phone));
}

static void no_other_kind_of_gpu_gets_these_sensors(void **state)
{
    (void)state;
    const struct gv_identity others[] = {
        {.type = GPUVET_DEVICE_DISCRETE, .vendor_id = 0x5143},
        {.type = GPUVET_DEVICE_VIRTUAL, .vendor_id = 0x5143},
        {.type = GPUVET_DEVICE_INTEGRATED, .vendor_id = 0x5143, .pci = "0000:00:02.0"},
        {.type = GPUVET_DEVICE_INTEGRATED, .vendor_id = GV_VENDOR_INTEL},
        {.type = GPUVET_DEVICE_INTEGRATED, .vendor_id = GV_VENDOR_AMD},
    };
    put_zone(0, "gpu-thermal", "120000");
    for (size_t i = 0; i < GV_COUNT_OF(others); i++) {
        assert_null(gv_sensors_open(&others[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_makers_gpu_zone_is_found),
        SCRATCH_TEST(the_hottest_gpu_zone_counts_and_no_other_zone),
        SCRATCH_TEST(kgsl_answers_where_the_zones_are_hidden),
        SCRATCH_TEST(placeholders_are_no_readings_and_hide_none),
        SCRATCH_TEST(a_zone_may_wake_late_and_one_glitch_is_ignored),
        SCRATCH_TEST(only_a_critical_trip_of_the_gpu_lowers_its_limit),
        SCRATCH_TEST(the_battery_has_a_limit_of_its_own),
        SCRATCH_TEST(the_case_has_a_limit_only_where_the_kernel_gives_one),
        SCRATCH_TEST(each_drivers_clock_is_read_in_its_unit),
        SCRATCH_TEST(no_other_kind_of_gpu_gets_these_sensors),
    };
    setenv("GPUVET_SYSFS", ".", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
