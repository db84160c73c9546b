/* The order of devices, and which of them a run tests. */
#include "select/select_devices.h"
#include "support/unit.h"

enum {
    INTEGRATED,
    CARD,
    CARD_AGAIN,
    PART,
    OTHER_PART,
    TRANSLATED,
    SOFTWARE,
    COUNT
};

static void list_machine(struct gv_adapter adapters[COUNT])
{
    const struct gv_adapter listed[COUNT] = {
        {.identity = {.type = GPUVET_DEVICE_SOFTWARE, .name = "llvmpipe"}},
        {.identity = {.type = GPUVET_DEVICE_DISCRETE, .name = "D3D12 (Radeon)", .vendor_id = 2},
         .translated = true},
        {.identity =
             {.type = GPUVET_DEVICE_DISCRETE, .name = "Part", .pci = "10000:00:00.0", .uuid = "a"}},
        {.identity =
             {.type = GPUVET_DEVICE_DISCRETE, .name = "Part", .pci = "10000:00:00.0", .uuid = "b"}},
        {.identity = {.type = GPUVET_DEVICE_DISCRETE,
                      .name = "Radeon",
                      .pci = "2000:03:00.0",
                      .vendor_id = 2,
                      .driver_id = "radv"}},
        {.identity = {.type = GPUVET_DEVICE_DISCRETE,
                      .name = "Radeon",
                      .pci = "2000:03:00.0",
                      .vendor_id = 2,
                      .driver_id = "amdvlk"}},
        {.identity = {.type = GPUVET_DEVICE_INTEGRATED, .name = "Iris", .pci = "0000:00:02.0"}},
    };
    for (uint32_t i = 0; i < COUNT; i++) {
        adapters[i] = listed[i];
        adapters[i].handle = i;
    }
    gv_order_adapters(adapters, COUNT);
}

/* The chosen devices as a mask, or -1 for a usage error. */
static int choose(gpuvet_options options, const struct gv_adapter *adapters, size_t count,
                  bool card_is_unseen, gpuvet_cause cause)
{
    struct gv_missing_gpus missing = {
        .gpus = {{.pci = {"0000:65:00.0", .vendor_id = 0x10de},
                  .maker = "NVIDIA",
                  .why = {GV_ABSENCE_UNEXPLAINED, "its driver does not list it."}}},
        .count = card_is_unseen,
    };
    bool chosen[COUNT];
    struct gv_outcome outcome = {0};
    if (gv_select_devices(&options, adapters, count, &missing, chosen, &outcome, NULL) !=
        GPUVET_OK) {
        return -1;
    }
    assert_int_equal(outcome.cause, cause);
    int mask = 0;
    for (size_t i = 0; i < count; i++) {
        mask |= chosen[i] << i;
    }
    return mask;
}

static void devices_are_in_pci_order_and_each_card_counts_once(void **state)
{
    (void)state;
    struct gv_adapter adapters[COUNT];
    list_machine(adapters);
    static const uint32_t handles[COUNT] = {6, 4, 5, 2, 3, 1, 0};
    static const char *const pins[COUNT] = {
        "0000:00:02.0", "2000:03:00.0", "2", "a", "b", "5", "6"};
    for (size_t i = 0; i < COUNT; i++) {
        char pin[64];
        gv_pin_device(adapters, COUNT, i, pin, sizeof pin);
        assert_int_equal(adapters[i].handle, handles[i]);
        assert_int_equal(adapters[i].duplicate, i == CARD_AGAIN || i == TRANSLATED);
        assert_string_equal(pin, pins[i]);
    }
}

static void terms_choose_devices(void **state)
{
    (void)state;
    struct gv_adapter adapters[COUNT];
    list_machine(adapters);
    const int cards = 1 << CARD | 1 << PART | 1 << OTHER_PART;
    const struct {
        const char *devices;
        int chosen;
    } cases[] = {
        {NULL, cards},
        {"all", cards | 1 << INTEGRATED},
        {"name:radeon", 1 << CARD},
        {"name:d3d12", 1 << TRANSLATED},
        {"2,6,6", 1 << CARD_AGAIN | 1 << SOFTWARE},
        {"0,7", -1},
        {"name:geforce", -1},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        gpuvet_options options = {.devices = cases[i].devices};
        assert_int_equal(choose(options, adapters, COUNT, false, GPUVET_CAUSE_NONE),
                         cases[i].chosen);
    }
}

static void a_missing_gpu_keeps_the_run_from_passing(void **state)
{
    (void)state;
    struct gv_adapter adapters[COUNT];
    list_machine(adapters);
    const gpuvet_cause missing = GPUVET_CAUSE_MISSING_DEVICE;
    assert_int_equal(choose((gpuvet_options){0}, adapters, 1, true, missing), 1);
    assert_int_equal(choose((gpuvet_options){0}, adapters, 2, true, GPUVET_CAUSE_NONE), 2);
    assert_int_equal(choose((gpuvet_options){.devices = "0"}, adapters, 1, true, GPUVET_CAUSE_NONE),
                     1);
    assert_int_equal(choose((gpuvet_options){.devices = "1,65:00.0"}, adapters, 2, true, missing),
                     2);
    gpuvet_options one_has_gone = {.devices = "1,2", .expect_devices = 1};
    assert_int_equal(choose(one_has_gone, adapters, 2, false, missing), 2);
    assert_int_equal(choose((gpuvet_options){.expect_devices = 2}, adapters, 3, false, missing), 2);
}

static void software_is_tested_only_on_request_and_is_no_gpu(void **state)
{
    (void)state;
    struct gv_adapter adapters[COUNT];
    list_machine(adapters);
    const struct gv_adapter *software = &adapters[SOFTWARE];
    gpuvet_options options = {0};
    assert_int_equal(choose(options, software, 1, false, GPUVET_CAUSE_NO_GPU), 0);
    assert_int_equal(choose(options, software, 1, true, GPUVET_CAUSE_NO_DRIVER), 0);
    options.allow_software = true;
    assert_int_equal(choose(options, software, 1, false, GPUVET_CAUSE_NONE), 1);
    options.expect_devices = 1;
    assert_int_equal(choose(options, software, 1, false, GPUVET_CAUSE_MISSING_DEVICE), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(devices_are_in_pci_order_and_each_card_counts_once),
        cmocka_unit_test(terms_choose_devices),
        cmocka_unit_test(a_missing_gpu_keeps_the_run_from_passing),
        cmocka_unit_test(software_is_tested_only_on_request_and_is_no_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
