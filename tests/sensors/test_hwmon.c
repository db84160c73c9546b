#include "os/clock.h"
#include "os/scratch.h"
#include "sensors/board.h"
#include "sensors/readings.h"

#include <stdlib.h>
#include <unistd.h>

/* As in the kernel: a tree of bridges, with a link to each device in one folder. */
#define SLOT "devices/pci0000:00/0000:00:01.1/"
#define BRIDGE SLOT "0000:01:00.0/"
#define DEVICE BRIDGE "0000:03:00.0/"
#define MONITOR DEVICE "hwmon/hwmon9/"

static const struct gv_identity card = {.type = GPUVET_DEVICE_DISCRETE,
                                        .pci = "0000:03:00.0",
                                        .vendor_id = 0x1002,
                                        .device_id = 0x744c};

static int plug_in(void **state)
{
    if (enter_scratch(state) != 0) {
        return -1;
    }
    put_file("bus/pci/devices/.keep", "");
    put_file(MONITOR "name", "amdgpu\n");
    return symlink("../../../" DEVICE, "bus/pci/devices/0000:03:00.0") ||
           setenv("GPUVET_SYSFS", *state, 1) || setenv("GPUVET_PROCFS", "proc", 1);
}

static double reading(enum gv_quantity quantity)
{
    struct gv_sensors *sensors = gv_sensors_open(&card);
    assert_non_null(sensors);
    double value = next_reading(sensors, quantity);
    gv_sensors_close(sensors);
    return value;
}

static void put_junction_and_memory(void)
{
    put_file(MONITOR "temp2_label", "junction\n");
    put_file(MONITOR "temp2_input", "109000\n");
    put_file(MONITOR "temp2_crit", "110000\n");
    put_file(MONITOR "temp2_emergency", "116000\n");
    put_file(MONITOR "temp3_label", "mem\n");
    put_file(MONITOR "temp3_input", "88000\n");
    put_file(MONITOR "temp3_crit", "105000\n");
}

static void reads_each_quantity_in_its_unit(void **state)
{
    (void)state;
    put_junction_and_memory();
    put_file(MONITOR "temp1_label", "edge\n");
    put_file(MONITOR "temp1_input", "74500\n");
    put_file(MONITOR "power1_input", "200000000\n");
    put_file(MONITOR "power1_cap", "303000000\n");
    put_file(MONITOR "freq1_input", "2500000000\n");
    put_file(MONITOR "freq2_input", "1249000000\n");
    put_file(DEVICE "hwmon/hwmon10/temp1_input", "1000\n");
    assert_reads(reading(GV_QUANTITY_CELSIUS), 74.5);
    assert_reads(reading(GV_QUANTITY_MEMORY_CELSIUS), 88);
    assert_reads(reading(GV_QUANTITY_CORE_MHZ), 2500);
    assert_reads(reading(GV_QUANTITY_MEMORY_MHZ), 1249);
    assert_reads(reading(GV_QUANTITY_WATTS), 200);
    put_file(MONITOR "power1_average", "291000000\n");
    assert_reads(reading(GV_QUANTITY_WATTS), 291);
    assert_absent(reading(GV_QUANTITY_ECC_CORRECTED));

    struct gv_sensors *sensors = gv_sensors_open(&card);
    assert_string_equal(gv_sensors_source(sensors), "hwmon");
    assert_reads(gv_sensors_limits(sensors).power_limit_watts, 303);
    gv_sensors_close(sensors);
}

static void the_limit_belongs_to_the_sensor_that_is_read(void **state)
{
    (void)state;
    put_junction_and_memory();
    assert_reads(reading(GV_QUANTITY_CELSIUS), 109);
    assert_reads(critical_celsius_of(&card), 113);
    put_file(MONITOR "temp1_input", "74000\n");
    assert_absent(critical_celsius_of(&card));
    put_file(MONITOR "temp1_crit", "94000\n");
    assert_reads(critical_celsius_of(&card), 94);
    put_file(MONITOR "temp1_emergency", "135000\n");
    put_file(MONITOR "name", "nouveau\n");
    assert_reads(critical_celsius_of(&card), 94);
    put_file(MONITOR "temp1_crit", "0\n");
    assert_absent(critical_celsius_of(&card));
}

static void nonsense_is_no_reading(void **state)
{
    (void)state;
    static const char *const texts[] = {"",         "N/A\n",     "61 C\n",
                                        "511000\n", "-273150\n", "99999999999999999999999\n"};
    for (size_t i = 0; i < GV_COUNT_OF(texts); i++) {
        put_file(MONITOR "temp1_input", texts[i]);
        assert_absent(reading(GV_QUANTITY_CELSIUS));
    }
}

static void finds_only_the_same_card(void **state)
{
    (void)state;
    assert_null(gv_sensors_open(&(struct gv_identity){.pci = "0000:04:00.0"}));
    assert_null(gv_sensors_open(&(struct gv_identity){0}));
}

static void the_link_is_as_wide_as_its_narrowest_hop(void **state)
{
    (void)state;
    put_file(DEVICE "current_link_width", "16\n");
    put_file(DEVICE "max_link_width", "16\n");
    put_file(BRIDGE "current_link_width", "4\n");
    put_file(BRIDGE "max_link_width", "16\n");
    put_file(SLOT "current_link_width", "4\n");
    put_file(SLOT "max_link_width", "8\n");
    struct gv_sensors *sensors = gv_sensors_open(&card);
    assert_reads(next_reading(sensors, GV_QUANTITY_LINK_WIDTH), 4);
    assert_reads(gv_sensors_limits(sensors).max_link_width, 8);
    gv_sensors_close(sensors);
}

static void power_comes_from_an_energy_counter(void **state)
{
    (void)state;
    put_file(MONITOR "energy1_input", "5000000000\n");
    double start = gv_now();
    struct gv_sensors *sensors = gv_sensors_open(&card);
    gv_sleep(0.1);
    put_file(MONITOR "energy1_input", "5020000000\n");
    double watts = next_reading(sensors, GV_QUANTITY_WATTS);
    assert_true(watts >= 20 / (gv_now() - start) && watts <= 20 / 0.099);
    gv_sensors_close(sensors);
}

static void ecc_counts_sum_the_blocks_and_ignore_a_failed_read(void **state)
{
    (void)state;
    put_file(DEVICE "ras/umc_err_count", "ue: 2\nce: 100\nde: 0\n");
    put_file(DEVICE "ras/gfx_err_count", "ue: 0\nce: 1\n");
    put_file(DEVICE "ras/sdma_err_count", "Query currently inaccessible\n");
    put_file(DEVICE "ras/features", "ue: 50\n");
    struct gv_sensors *sensors = gv_sensors_open(&card);
    assert_reads(next_reading(sensors, GV_QUANTITY_ECC_CORRECTED), 0);
    put_file(DEVICE "ras/umc_err_count", "Query currently inaccessible\n");
    assert_absent(next_reading(sensors, GV_QUANTITY_ECC_UNCORRECTED));
    put_file(DEVICE "ras/umc_err_count", "ue: 2\nce: 104\nde: 0\n");
    put_file(DEVICE "ras/gfx_err_count", "ue: 0\nce: 2\n");
    assert_reads(next_reading(sensors, GV_QUANTITY_ECC_CORRECTED), 5);
    assert_reads(next_reading(sensors, GV_QUANTITY_ECC_UNCORRECTED), 0);
    put_file(DEVICE "ras/umc_err_count", "ue: 3\nce: 104\nde: 1\n");
    assert_reads(next_reading(sensors, GV_QUANTITY_ECC_UNCORRECTED), 2);
    gv_sensors_close(sensors);
}

static void reads_the_hotspot_the_fan_and_the_voltage(void **state)
{
    (void)state;
    put_junction_and_memory();
    put_file(MONITOR "temp1_input", "74000\n");
    put_file(MONITOR "fan1_input", "0\n");
    put_file(MONITOR "fan2_input", "1450\n");
    put_file(MONITOR "pwm1", "51\n");
    put_file(MONITOR "in0_input", "1075\n");
    put_file(DEVICE "gpu_busy_percent", "98\n");
    assert_reads(reading(GV_QUANTITY_HOTSPOT_CELSIUS), 109);
    assert_reads(reading(GV_QUANTITY_FAN_RPM), 1450);
    assert_reads(reading(GV_QUANTITY_FAN_PERCENT), 20);
    assert_reads(reading(GV_QUANTITY_VOLTS), 1.075);
    assert_reads(reading(GV_QUANTITY_BUSY_PERCENT), 98);
    struct gv_sensors *sensors = gv_sensors_open(&card);
    assert_reads(gv_sensors_limits(sensors).hotspot_celsius, 110);
    assert_reads(gv_sensors_limits(sensors).memory_celsius, 105);
    gv_sensors_close(sensors);
}

#define PUT_LINK(folder, speed, max_speed, width)                                                  \
    (put_file(folder "current_link_speed", speed " GT/s PCIe\n"),                                  \
     put_file(folder "max_link_speed", max_speed " GT/s PCIe\n"),                                  \
     put_file(folder "current_link_width", width "\n"),                                            \
     put_file(folder "max_link_width", width "\n"))

static void the_link_is_as_fast_as_its_slowest_hop(void **state)
{
    (void)state;
    PUT_LINK(DEVICE, "32.0", "32.0", "16");
    PUT_LINK(BRIDGE, "2.5", "32.0", "16");
    PUT_LINK(SLOT, "2.5", "16.0", "16");
    put_file(SLOT "aer_dev_correctable", "RxErr 9\nBadTLP 1\nBadDLLP 0\nRollover 0\nTimeout 0\n");
    put_file(BRIDGE "aer_dev_correctable", "RxErr 0\nBadTLP 0\nTimeout 4\n");
    struct gv_sensors *sensors = gv_sensors_open(&card);
    assert_reads(next_reading(sensors, GV_QUANTITY_LINK_GENERATION), 1);
    assert_reads(gv_sensors_limits(sensors).max_link_generation, 4);
    put_file(SLOT "aer_dev_correctable", "RxErr 99\nBadTLP 31\nTimeout 0\n");
    put_file(BRIDGE "aer_dev_correctable", "RxErr 0\nBadTLP 0\nTimeout 6\n");
    assert_reads(next_reading(sensors, GV_QUANTITY_LINK_REPLAYS), 32);
    gv_sensors_close(sensors);

    put_file(DEVICE "pcie_replay_count", "5\n");
    sensors = gv_sensors_open(&card);
    put_file(DEVICE "pcie_replay_count", "12\n");
    assert_reads(next_reading(sensors, GV_QUANTITY_LINK_REPLAYS), 7);
    gv_sensors_close(sensors);
}

static void the_inner_hops_of_an_arc_are_not_its_link(void **state)
{
    (void)state;
    PUT_LINK(DEVICE, "2.5", "2.5", "1");
    PUT_LINK(BRIDGE, "2.5", "2.5", "1");
    PUT_LINK(SLOT, "16.0", "16.0", "8");
    assert_reads(reading(GV_QUANTITY_LINK_WIDTH), 1);
    put_file(DEVICE "vendor", "0x8086\n");
    put_file(BRIDGE "vendor", "0x8086\n");
    assert_reads(reading(GV_QUANTITY_LINK_WIDTH), 8);
    assert_reads(reading(GV_QUANTITY_LINK_GENERATION), 4);
}

static void intel_gives_its_clocks_without_a_monitor(void **state)
{
    (void)state;
    put_file("bus/pci/devices/0000:00:02.0/drm/card1/gt_act_freq_mhz", "1100\n");
    put_file("bus/pci/devices/0000:00:02.0/drm/card1/gt_RP0_freq_mhz", "1300\n");
    put_file("bus/pci/devices/0000:00:03.0/tile0/gt0/freq0/act_freq", "1100\n");
    put_file("bus/pci/devices/0000:00:03.0/tile0/gt0/freq0/rp0_freq", "1300\n");
    static const struct gv_identity gpus[] = {{.pci = "0000:00:02.0"}, {.pci = "0000:00:03.0"}};
    for (size_t i = 0; i < GV_COUNT_OF(gpus); i++) {
        assert_reads(card_of(&gpus[i]).max_core_mhz, 1300);
        struct gv_sensors *sensors = gv_sensors_open(&gpus[i]);
        assert_reads(next_reading(sensors, GV_QUANTITY_CORE_MHZ), 1100);
        gv_sensors_close(sensors);
    }
}

static void programs_are_counted_by_their_clients_of_this_card(void **state)
{
    (void)state;
    assert_absent(reading(GV_QUANTITY_PROGRAMS));
    put_file("proc/10/fdinfo/3", "pos:\t0\ndrm-client-id:\t1\ndrm-pdev:\t0000:03:00.0\n");
    put_file("proc/10/fdinfo/4", "pos:\t0\ndrm-client-id:\t2\ndrm-pdev:\t0000:03:00.0\n");
    put_file("proc/11/fdinfo/3", "pos:\t0\ndrm-client-id:\t3\ndrm-pdev:\t0000:03:00.0\n");
    put_file("proc/12/fdinfo/3", "pos:\t0\ndrm-client-id:\t4\ndrm-pdev:\t0000:04:00.0\n");
    assert_reads(reading(GV_QUANTITY_PROGRAMS), 2);
}

static void describes_a_radeon(void **state)
{
    (void)state;
    put_file(DEVICE "vbios_version", "113-4E4710U-T4Z  \n");
    put_file(DEVICE "unique_id", "ab12cd34\n");
    put_file(DEVICE "mem_info_vram_vendor", "hynix\n");
    put_file(DEVICE "pp_dpm_sclk", "S: 19Mhz *\n0: 500Mhz \n1: 2526Mhz \n");
    put_file(DEVICE "pp_dpm_mclk", "0: 96Mhz *\n1: 456Mhz \n2: 1249Mhz \n");
    struct gv_card read = card_of(&card);
    assert_string_equal(read.vbios, "113-4E4710U-T4Z");
    assert_string_equal(read.serial, "ab12cd34");
    assert_string_equal(read.memory_maker, "Hynix");
    assert_reads(read.max_core_mhz, 2526);
    assert_reads(read.max_memory_mhz, 1249);
    put_file(DEVICE "serial_number", "PCB0123\n");
    put_file(DEVICE "mem_info_vram_vendor", "unknown\n");
    read = card_of(&card);
    assert_string_equal(read.serial, "PCB0123");
    assert_string_equal(read.memory_maker, "");
}

static void the_bus_gives_the_bandwidth_that_amd_states(void **state)
{
    (void)state;
    static const struct {
        unsigned target, bits, mhz, gigabytes;
    } cards[] = {
        {110000, 384, 1250, 960},  /* RX 7900 XTX */
        {100100, 256, 875, 448},   /* RX 5700 XT */
        {90006, 4096, 1000, 1024}, /* Radeon VII */
        {80003, 256, 2000, 256},   /* RX 580 */
    };
    for (size_t i = 0; i < GV_COUNT_OF(cards); i++) {
        char text[128];
        GV_FORMAT(text, "cpu_cores_count 0\nsimd_count 4\ngfx_target_version %u\nlocation_id 768\n",
                  cards[i].target);
        put_file("class/kfd/kfd/topology/nodes/1/properties", text);
        GV_FORMAT(text, "heap_type 1\nflags 0\nwidth %u\n", cards[i].bits);
        put_file("class/kfd/kfd/topology/nodes/1/mem_banks/0/properties", text);
        struct gv_card read = card_of(&card);
        assert_int_equal(read.bus_bits / 8 * read.transfers_per_clock * cards[i].mhz / 1000,
                         cards[i].gigabytes);
    }
}

static void bad_pages_are_counted_by_their_flag(void **state)
{
    (void)state;
    assert_false(card_of(&card).history.has_repair_counts);
    put_file(DEVICE "ras/umc_err_count", "ue: 57\nce: 100\n");
    put_file(DEVICE "ras/gpu_vram_bad_pages",
             "0x00000001 : 0x00001000 : R\n0x0000000F : 0x00001000 : P\n");
    struct gv_memory_history history = card_of(&card).history;
    assert_int_equal(history.uncorrected, 57);
    assert_int_equal(history.retired_pages, 2);
    assert_true(history.repair_pending && !history.repair_failed);
    put_file(DEVICE "ras/gpu_vram_bad_pages", "0x00000001 : 0x00001000 : F\n");
    assert_true(card_of(&card).history.repair_failed);
}

static struct gv_card board_with(const char *vendor, const char *board)
{
    put_file(DEVICE "subsystem_vendor", vendor);
    put_file(DEVICE "subsystem_device", board);
    struct gv_card named = {0};
    gv_name_board(&card, &named);
    return named;
}

static void the_board_is_named_within_its_own_chip(void **state)
{
    (void)state;
    put_file(DEVICE "class", "0x030000\n");
    put_file(DEVICE "vendor", "0x1002\n");
    put_file(DEVICE "device", "0x744c\n");
    setenv("GPUVET_PCI_IDS", "pci.ids", 1);
    assert_int_equal(board_with("0x1da2\n", "0xe471\n").subsystem_id, 0xe471);
    put_file("pci.ids",
             "# A list\n\n1000  First\n\t744c  Another chip\n\t\t1da2 e471  Wrong\n"
             "1002  Chips\n\t7440  Before\n\t\t1da2 e471  Wrong\n\t744c  Ours\n# A remark\n"
             "\t\t1da2 e471  Right\r\n\t7480  After\n\t\t1da2 0001  Wrong\n1da2  Boards Ltd");
    struct gv_card named = board_with("0x1da2\n", "0xe471\n");
    assert_string_equal(named.vendor, "Boards Ltd");
    assert_string_equal(named.board, "Right");
    assert_string_equal(board_with("0x1da2\n", "0x0001\n").board, "");
    assert_string_equal(board_with("0x744c\n", "0xe471\n").vendor, "");
}

#define HWMON_TEST(test) cmocka_unit_test_setup_teardown(test, plug_in, remove_scratch)

int main(void)
{
    const struct CMUnitTest tests[] = {
        HWMON_TEST(reads_each_quantity_in_its_unit),
        HWMON_TEST(the_limit_belongs_to_the_sensor_that_is_read),
        HWMON_TEST(nonsense_is_no_reading),
        HWMON_TEST(finds_only_the_same_card),
        HWMON_TEST(the_link_is_as_wide_as_its_narrowest_hop),
        HWMON_TEST(power_comes_from_an_energy_counter),
        HWMON_TEST(ecc_counts_sum_the_blocks_and_ignore_a_failed_read),
        HWMON_TEST(reads_the_hotspot_the_fan_and_the_voltage),
        HWMON_TEST(the_link_is_as_fast_as_its_slowest_hop),
        HWMON_TEST(the_inner_hops_of_an_arc_are_not_its_link),
        HWMON_TEST(intel_gives_its_clocks_without_a_monitor),
        HWMON_TEST(programs_are_counted_by_their_clients_of_this_card),
        HWMON_TEST(describes_a_radeon),
        HWMON_TEST(the_bus_gives_the_bandwidth_that_amd_states),
        HWMON_TEST(bad_pages_are_counted_by_their_flag),
        HWMON_TEST(the_board_is_named_within_its_own_chip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
