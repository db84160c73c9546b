/* Loaders newer than Debian 12's read all manifests first, and load the libraries afterwards. */
#include "support/unit.h"
#include "vk/driver_log.h"

static void each_message_finds_its_driver(void **state)
{
    (void)state;
    static const char *const found[] = {
        "Found ICD manifest file /etc/vulkan/icd.d/old.json, version 1.0.0",
        "Searching for ICD drivers named /opt/old/libGLX_nvidia.so.0",
        "Searching for ICD drivers named libGLX_nvidia.so.0",
        "Found ICD manifest file C:\\Windows\\amd-vulkan64.json, version 1.0.0",
        "Searching for ICD drivers named .\\amdvlk64.dll",
        "Found ICD manifest file /usr/share/vulkan/icd.d/other.json, version 1.0.0",
        "Searching for ICD drivers named libvulkan_virtio.so",
        "Searching for ICD drivers named libvulkan_intel.so",
        "Driver library architecture doesn't match the current running architecture",
        "Driver \"amd-vulkan64.json\" ignored because it was disabled by env var",
    };
    static struct gv_driver_log log;
    for (size_t i = 0; i < sizeof found / sizeof *found; i++) {
        gv_driver_log_add(&log, found[i], false);
    }
    gv_driver_log_add(&log, "libXext.so.6: cannot open shared object file", true);
    gv_driver_log_add(&log,
                      "loader_icd_scan: Failed loading library associated with ICD JSON "
                      "/opt/old/libGLX_nvidia.so.0. Ignoring this JSON",
                      true);
    gv_driver_log_add(&log,
                      "terminator_CreateInstance: Received return code -3 from call to "
                      "vkCreateInstance in ICD libvulkan_virtio.so. Skipping this driver.",
                      false);

    static const enum gv_driver_state states[] = {GV_DRIVER_UNLOADABLE, GV_DRIVER_LOADED,
                                                  GV_DRIVER_IGNORED, GV_DRIVER_REFUSED,
                                                  GV_DRIVER_IGNORED};
    assert_int_equal(log.count, 5);
    for (size_t i = 0; i < log.count; i++) {
        assert_int_equal(log.drivers[i].state, states[i]);
    }
    assert_string_equal(log.drivers[0].complaint, "libXext.so.6: cannot open shared object file");
    assert_string_equal(log.drivers[2].library, "amdvlk64.dll");
    assert_string_equal(log.error, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_message_finds_its_driver)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
