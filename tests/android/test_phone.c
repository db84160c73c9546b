/* The Android branches of src/os, on made-up properties and files of /proc. */
#include "os/host_memory.h"
#include "os/phone.h"
#include "support/unit.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MIB (UINT64_C(1) << 20)

static char meminfo[128];
static const char *boot_id;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's name */
int __wrap_gv_file_read(const char *path, size_t limit, char **bytes, size_t *count);
int __wrap_gv_file_read(const char *path, size_t limit, char **bytes, size_t *count)
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
{
    const char *text = strcmp(path, "/proc/sys/kernel/random/boot_id") == 0 ? boot_id : NULL;
    text = strcmp(path, "/proc/meminfo") == 0 ? meminfo : text;
    *bytes = text ? strndup(text, limit) : NULL;
    *count = *bytes ? strlen(*bytes) : 0;
    return *bytes ? 0 : EACCES;
}

static void the_model_names_its_maker_once(void **state)
{
    (void)state;
    const char *const cases[][3] = {
        {"Google", "Pixel 8", "Google Pixel 8"},
        {"motorola", "Motorola edge 30", "Motorola edge 30"},
        {"", "SM-S918B", "SM-S918B"},
        {"Google", "", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        setenv("ro.product.manufacturer", cases[i][0], 1);
        setenv("ro.product.model", cases[i][1], 1);
        struct gv_phone phone = gv_identify_phone();
        assert_string_equal(phone.model, cases[i][2]);
    }
}

static void the_system_has_its_release_and_build(void **state)
{
    (void)state;
    struct gv_phone phone = gv_identify_phone();
    assert_string_equal(phone.system, "Android");
    setenv("ro.build.version.release", "15", 1);
    setenv("ro.build.id", "AP4A.250105.002", 1);
    phone = gv_identify_phone();
    assert_string_equal(phone.system, "Android 15 (AP4A.250105.002)");
}

static struct gv_phone identify(const char *serial, const char *boot)
{
    setenv("ro.serialno", serial, 1);
    boot_id = boot;
    return gv_identify_phone();
}

/* Saved reports are compared by it, so its value may never change. */
static void a_serial_number_gives_an_id_that_outlasts_a_restart(void **state)
{
    (void)state;
    assert_string_equal(identify("R5CT20ABCDE", "first boot").id, "0e236f1d");
    assert_string_equal(identify("R5CT20ABCDE", "second boot").id, "0e236f1d");
    assert_string_not_equal(identify("R5CT20ABCED", "first boot").id, "0e236f1d");
}

static void without_a_serial_number_of_its_own_a_phone_is_known_by_its_boot(void **state)
{
    (void)state;
    const char *const serials[] = {"", "unknown", "0123456789ABCDEF", "EMULATOR35X1X4X0"};
    for (size_t i = 0; i < sizeof serials / sizeof serials[0]; i++) {
        assert_string_equal(identify(serials[i], "one").id, identify("", "one").id);
        assert_string_not_equal(identify(serials[i], "one").id, identify(serials[i], "two").id);
        assert_string_equal(identify(serials[i], NULL).id, "");
    }
}

static uint64_t free_mib(unsigned total_mib, unsigned available_mib)
{
    snprintf(meminfo, sizeof meminfo, "MemTotal: %u kB\nMemFree: 90000 kB\nMemAvailable: %u kB\n",
             total_mib * 1024, available_mib * 1024);
    return gv_host_free_bytes() / MIB;
}

static void memory_is_left_to_the_low_memory_killer(void **state)
{
    (void)state;
    assert_int_equal(free_mib(12288, 3000), 3000 - 1536);
    assert_int_equal(free_mib(2048, 900), 900 - 384);
    assert_int_equal(free_mib(2048, 300), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_names_its_maker_once),
        cmocka_unit_test(the_system_has_its_release_and_build),
        cmocka_unit_test(a_serial_number_gives_an_id_that_outlasts_a_restart),
        cmocka_unit_test(without_a_serial_number_of_its_own_a_phone_is_known_by_its_boot),
        cmocka_unit_test(memory_is_left_to_the_low_memory_killer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
