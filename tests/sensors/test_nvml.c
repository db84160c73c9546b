#include "sensors/readings.h"

#include <stdlib.h>

int mock_nvml_users(void);

#define MOCK(name, answers) setenv("MOCK_NVML_" name, (answers), 1)

static const struct gv_identity card = {
    .uuid = "01234567-89ab-cdef-0123-456789abcdef", .pci = "0000:41:00.0", .vendor_id = 0x10de};

static int plug_in(void **state)
{
    (void)state;
    return clearenv() || setenv("GPUVET_SYSFS", "/nonexistent", 1) || MOCK("pci", card.pci);
}

static int check_shut_down(void **state)
{
    gv_sensors_close(*state);
    return mock_nvml_users();
}

static struct gv_sensors *open_card(void **state)
{
    *state = gv_sensors_open(&card);
    assert_non_null(*state);
    return *state;
}

static void reads_each_quantity_in_its_unit(void **state)
{
    MOCK("celsius", "61");
    MOCK("memory_celsius", "72");
    MOCK("milliwatts", "651500");
    MOCK("limit_milliwatts", "700000");
    MOCK("sm_mhz", "1980");
    MOCK("memory_mhz", "2619");
    MOCK("width", "8");
    MOCK("max_width", "16");
    MOCK("generation", "3");
    MOCK("max_generation", "5");
    MOCK("memory_max", "95");
    MOCK("fan", "45");
    MOCK("busy", "97");
    MOCK("replays", "10 13");
    struct gv_sensors *sensors = open_card(state);
    assert_reads(gv_sensors_limits(sensors).max_link_generation, 5);
    assert_reads(gv_sensors_limits(sensors).memory_celsius, 95);
    assert_reads(next_reading(sensors, GV_QUANTITY_LINK_REPLAYS), 3);
    assert_reads(next_reading(sensors, GV_QUANTITY_LINK_GENERATION), 3);
    assert_reads(next_reading(sensors, GV_QUANTITY_FAN_PERCENT), 45);
    assert_reads(next_reading(sensors, GV_QUANTITY_BUSY_PERCENT), 97);
    assert_string_equal(gv_sensors_source(sensors), "nvml");
    assert_reads(gv_sensors_limits(sensors).power_limit_watts, 700);
    assert_reads(gv_sensors_limits(sensors).max_link_width, 16);
    assert_reads(next_reading(sensors, GV_QUANTITY_CELSIUS), 61);
    assert_reads(next_reading(sensors, GV_QUANTITY_MEMORY_CELSIUS), 72);
    assert_reads(next_reading(sensors, GV_QUANTITY_WATTS), 651.5);
    assert_reads(next_reading(sensors, GV_QUANTITY_CORE_MHZ), 1980);
    assert_reads(next_reading(sensors, GV_QUANTITY_MEMORY_MHZ), 2619);
    assert_reads(next_reading(sensors, GV_QUANTITY_LINK_WIDTH), 8);
}

static void what_is_refused_or_absurd_is_absent(void **state)
{
    MOCK("celsius", "0xffffffff");
    MOCK("memory_celsius", "0");
    MOCK("slowdown", "0");
    struct gv_sensors *sensors = open_card(state);
    for (enum gv_quantity quantity = 0; quantity < GV_QUANTITY_COUNT; quantity++) {
        assert_absent(next_reading(sensors, quantity));
    }
    assert_absent(gv_sensors_limits(sensors).critical_celsius);
    assert_absent(gv_sensors_limits(sensors).power_limit_watts);
}

static void finds_only_the_same_card(void **state)
{
    MOCK("pci", "0000:42:00.0");
    assert_null(gv_sensors_open(&card));
    MOCK("uuid", "GPU-01234567-89ab-cdef-0123-456789abcdef");
    struct gv_identity other_vendor = card;
    other_vendor.vendor_id = 0x1002;
    assert_null(gv_sensors_open(&other_vendor));
    open_card(state);
}

static void a_driver_that_is_not_loaded_gives_no_sensors(void **state)
{
    (void)state;
    MOCK("init_status", "9");
    assert_null(gv_sensors_open(&card));
}

static void the_critical_temperature_is_above_the_operating_range(void **state)
{
    (void)state;
    MOCK("shutdown", "92");
    MOCK("slowdown", "89");
    assert_reads(critical_celsius_of(&card), 89);
    MOCK("gpu_max", "87");
    MOCK("memory_max", "95");
    assert_reads(critical_celsius_of(&card), 89);
    MOCK("gpu_max", "89");
    assert_reads(critical_celsius_of(&card), 92);
    /* Margins, which newer cards report, are no temperatures. */
    MOCK("gpu_max", "0");
    MOCK("slowdown", "2");
    assert_absent(critical_celsius_of(&card));
}

static void only_heat_and_the_power_brake_are_throttling(void **state)
{
    static const struct {
        const char *reasons;
        double capped;
        double throttled;
    } cases[] = {{"0", 0, 0},    {"0x4", 1, 0},  {"0x1b", 0, 0}, {"0x20", 0, 0},
                 {"0x21", 0, 0}, {"0x48", 0, 1}, {"0x8c", 1, 1}};
    struct gv_sensors *sensors = open_card(state);
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        MOCK("reasons", cases[i].reasons);
        assert_reads(next_reading(sensors, GV_QUANTITY_POWER_CAPPED), cases[i].capped);
        assert_reads(next_reading(sensors, GV_QUANTITY_THROTTLED), cases[i].throttled);
    }
}

static void ecc_counts_start_at_opening_and_survive_gaps_and_resets(void **state)
{
    MOCK("corrected", "5000000000 5000000000 5000000003 - 5000000004 0 2");
    MOCK("uncorrected", "- 7");
    struct gv_sensors *sensors = open_card(state);
    assert_reads(next_reading(sensors, GV_QUANTITY_ECC_CORRECTED), 0);
    assert_reads(next_reading(sensors, GV_QUANTITY_ECC_CORRECTED), 3);
    assert_absent(next_reading(sensors, GV_QUANTITY_ECC_CORRECTED));
    assert_reads(next_reading(sensors, GV_QUANTITY_ECC_CORRECTED), 4);
    assert_reads(next_reading(sensors, GV_QUANTITY_ECC_CORRECTED), 4);
    assert_reads(next_reading(sensors, GV_QUANTITY_ECC_CORRECTED), 6);
    assert_reads(next_reading(sensors, GV_QUANTITY_ECC_UNCORRECTED), 0);
}

static void software_slowdown_counts_only_where_it_cripples_a_hot_core(void **state)
{
    static const struct {
        const char *reasons;
        const char *celsius;
        const char *mhz;
        double throttled;
    } cases[] = {{"0x20", "87", "1200", 0},
                 {"0x20", "87", "400", 1},
                 {"0x20", "50", "400", 0},
                 {"0x21", "87", "400", 0}};
    MOCK("max_sm_mhz", "3105");
    struct gv_sensors *sensors = open_card(state);
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        MOCK("reasons", cases[i].reasons);
        MOCK("celsius", cases[i].celsius);
        MOCK("sm_mhz", cases[i].mhz);
        assert_reads(next_reading(sensors, GV_QUANTITY_THROTTLED), cases[i].throttled);
    }
}

static void the_temperature_needs_no_deprecated_function(void **state)
{
    MOCK("celsius_v1", "63");
    assert_reads(next_reading(open_card(state), GV_QUANTITY_CELSIUS), 63);
}

static void a_program_in_both_lists_counts_once(void **state)
{
    MOCK("drawing", "0x6");
    MOCK("computing", "0xc");
    struct gv_sensors *sensors = open_card(state);
    assert_reads(next_reading(sensors, GV_QUANTITY_PROGRAMS), 3);
    /* A container may see none, not even its own. */
    MOCK("drawing", "0");
    MOCK("computing", "0");
    assert_absent(next_reading(sensors, GV_QUANTITY_PROGRAMS));
}

static void describes_the_card(void **state)
{
    (void)state;
    struct gv_card read = card_of(&card);
    assert_string_equal(read.serial, "");
    assert_reads(read.max_core_mhz, 0);
    assert_false(read.history.has_ecc_counts || read.history.has_repair_counts);

    MOCK("vbios", "96.00.A5.00.1A");
    MOCK("serial", "1654");
    MOCK("part", "692-2G520");
    MOCK("subsystem", "0x18bf10de");
    MOCK("bus_bits", "6016");
    MOCK("lanes", "16896");
    MOCK("max_sm_mhz", "1980");
    MOCK("max_memory_mhz", "3201");
    read = card_of(&card);
    assert_string_equal(read.vbios, "96.00.A5.00.1A");
    assert_string_equal(read.serial, "1654");
    assert_string_equal(read.part_number, "692-2G520");
    assert_int_equal(read.subsystem_vendor_id, 0x10de);
    assert_int_equal(read.subsystem_id, 0x18bf);
    assert_int_equal(read.bus_bits, 6016);
    assert_int_equal(read.transfers_per_clock, 2);
    assert_int_equal(read.lanes, 16896);
    assert_reads(read.max_core_mhz, 1980);
    assert_reads(read.max_memory_mhz, 3201);
}

static void tells_the_past_of_the_memory(void **state)
{
    (void)state;
    MOCK("corrected", "12 99");
    MOCK("uncorrected", "3 99");
    MOCK("lifetime_corrected", "5000000000");
    MOCK("lifetime_uncorrected", "57");
    MOCK("rows_corrected", "1");
    MOCK("rows_uncorrected", "8");
    MOCK("row_failed", "1");
    struct gv_memory_history history = card_of(&card).history;
    assert_true(history.has_ecc_counts && history.has_repair_counts);
    assert_int_equal(history.corrected, 12);
    assert_int_equal(history.uncorrected, 3);
    assert_int_equal(history.lifetime_corrected, 5000000000);
    assert_int_equal(history.lifetime_uncorrected, 57);
    assert_int_equal(history.remapped_rows, 9);
    assert_true(history.repair_failed && !history.repair_pending);
    MOCK("row_pending", "1");
    assert_true(card_of(&card).history.repair_pending);

    MOCK("rows_corrected", "-");
    MOCK("pages_corrected", "2");
    MOCK("pages_uncorrected", "5");
    history = card_of(&card).history;
    assert_int_equal(history.retired_pages, 7);
    assert_true(history.has_repair_counts && !history.repair_failed && !history.repair_pending);
    MOCK("page_pending", "1");
    assert_true(card_of(&card).history.repair_pending);
}

#define NVML_TEST(test) cmocka_unit_test_setup_teardown(test, plug_in, check_shut_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        NVML_TEST(reads_each_quantity_in_its_unit),
        NVML_TEST(what_is_refused_or_absurd_is_absent),
        NVML_TEST(finds_only_the_same_card),
        NVML_TEST(a_driver_that_is_not_loaded_gives_no_sensors),
        NVML_TEST(the_critical_temperature_is_above_the_operating_range),
        NVML_TEST(only_heat_and_the_power_brake_are_throttling),
        NVML_TEST(ecc_counts_start_at_opening_and_survive_gaps_and_resets),
        NVML_TEST(software_slowdown_counts_only_where_it_cripples_a_hot_core),
        NVML_TEST(the_temperature_needs_no_deprecated_function),
        NVML_TEST(a_program_in_both_lists_counts_once),
        NVML_TEST(describes_the_card),
        NVML_TEST(tells_the_past_of_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
