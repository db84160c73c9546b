#include "os/host.h"
#include "os/host_memory.h"
#include "os/library.h"
#include "os/pci.h"
#include "os/posix/cgroup.h"
#include "os/posix/kernel_text.h"
#include "os/scratch.h"
#include "os/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static void version_2_takes_the_tightest_group_on_the_way_up(void **state)
{
    (void)state;
    put_file("fs/cgroup/job/memory.max", "10000\n");
    put_file("fs/cgroup/job/memory.current", "7000\n");
    put_file("fs/cgroup/job/memory.stat", "anon 5000\ninactive_file_x 9\ninactive_file 2000\n");
    put_file("fs/cgroup/job/cpu.max", "250000 100000\n");
    put_file("fs/cgroup/job/step/memory.max", "max\n");
    put_file("fs/cgroup/job/step/memory.current", "100\n");
    put_file("fs/cgroup/job/step/cpu.max", "max 100000\n");
    put_file("fs/cgroup/other/memory.max", "1\n");
    struct gv_cgroup_limits limits = gv_cgroup_limits(".", "0::/job/step\n");
    assert_int_equal(limits.free_bytes, 5000);
    assert_int_equal(limits.processors, 3);

    put_file("fs/cgroup/job/step/memory.high", "1100\n");
    assert_int_equal(gv_cgroup_limits(".", "0::/job/step").free_bytes, 1000);
    put_file("fs/cgroup/job/step/memory.current", "1200\n");
    assert_int_equal(gv_cgroup_limits(".", "0::/job/step").free_bytes, 0);
}

static void version_1_is_read_by_controller(void **state)
{
    (void)state;
    put_file("fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    put_file("fs/cgroup/memory/job/memory.limit_in_bytes", "8589934592\n");
    put_file("fs/cgroup/memory/job/memory.usage_in_bytes", "3000\n");
    put_file("fs/cgroup/memory/job/memory.stat", "inactive_file 1\ntotal_inactive_file 1000\n");
    put_file("fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put_file("fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    put_file("fs/cgroup/cpu/job/cpu.cfs_quota_us", "200000\n");
    put_file("fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
    struct gv_cgroup_limits limits =
        gv_cgroup_limits(".", "4:memory:/job\n2:cpuacct,cpu:/job\n0::/\n");
    assert_int_equal(limits.free_bytes, UINT64_C(8589934592) - 2000);
    assert_int_equal(limits.processors, 2);
    assert_int_equal(gv_cgroup_limits(".", "3:cpuset:/job\n2:cpu:/\n").processors, UINT64_MAX);
}

static void missing_or_garbled_groups_set_no_limit(void **state)
{
    (void)state;
    put_file("fs/cgroup/memory.max", "99999999999999999999999\n");
    put_file("fs/cgroup/cpu.max", "5 0\n");
    const char *const memberships[] = {NULL, "", "\n\n", "nonsense", "1:memory", "0::/gone/too"};
    for (size_t i = 0; i < sizeof memberships / sizeof memberships[0]; i++) {
        struct gv_cgroup_limits limits = gv_cgroup_limits(".", memberships[i]);
        assert_int_equal(limits.free_bytes, UINT64_MAX);
        assert_int_equal(limits.processors, UINT64_MAX);
    }
}

/* In both versions, since this machine may have either. */
static void a_container_with_its_group_at_the_top_is_held_to_it(void **state)
{
    setenv("GPUVET_SYSFS", *state, 1);
    assert_true(gv_host_free_bytes() > 64 << 20);
    put_file("fs/cgroup/memory.max", "1048576\n");
    put_file("fs/cgroup/cpu.max", "50000 100000\n");
    put_file("fs/cgroup/memory/memory.limit_in_bytes", "1048576\n");
    put_file("fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    put_file("fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(gv_host_free_bytes(), 1048576);
    assert_int_equal(gv_processor_count(), 1);
}

static void a_limit_on_address_space_counts_what_is_mapped(void **state)
{
    (void)state;
    const uint64_t room = 32 << 20;
    uint64_t pages = 0;
    struct rlimit before;
    assert_true(gv_kernel_number("/proc/self", "statm", &pages));
    getrlimit(RLIMIT_AS, &before);
    setrlimit(RLIMIT_AS, &(struct rlimit){pages * (uint64_t)getpagesize() + room, before.rlim_max});
    uint64_t free_bytes = gv_host_free_bytes();
    struct rlimit during;
    getrlimit(RLIMIT_AS, &during);
    setrlimit(RLIMIT_AS, &before);
    if (during.rlim_cur == before.rlim_cur) {
        skip(); /* qemu ignores this limit */
    }
    assert_in_range(free_bytes, room / 2, room + (1 << 20));
}

static void put_pci_device(const char *address, const char *class_code, const char *driver)
{
    const char *const files[][2] = {
        {"class", class_code}, {"vendor", "0x10de\n"}, {"device", "0x2330\n"}};
    char path[128];
    for (size_t i = 0; i < 3; i++) {
        snprintf(path, sizeof path, "bus/pci/devices/%s/%s", address, files[i][0]);
        put_file(path, files[i][1]);
    }
    snprintf(path, sizeof path, "bus/pci/devices/%s/driver", address);
    assert_true(!driver || symlink(driver, path) == 0);
}

static void pci_gpus_are_listed_in_order(void **state)
{
    setenv("GPUVET_SYSFS", *state, 1);
    struct gv_pci_gpu gpus[8];
    assert_int_equal(gv_list_pci_gpus(gpus, 8), 0);

    put_pci_device("10000:00:00.0", "0x038000\n", NULL);
    put_pci_device("0000:c1:00.0", "0x030200\n", "../../drivers/vfio-pci");
    put_pci_device("0000:01:00.0", "0x030000\n", "../../drivers/nvidia");
    put_pci_device("0000:01:00.1", "0x040300\n", "../../drivers/snd_hda_intel");
    put_pci_device("0000:02:00.0", "unreadable\n", NULL);
    assert_int_equal(gv_list_pci_gpus(gpus, 8), 3);
    assert_string_equal(gpus[0].address, "0000:01:00.0");
    assert_string_equal(gpus[1].address, "0000:c1:00.0");
    assert_string_equal(gpus[2].address, "10000:00:00.0");
    assert_int_equal(gpus[0].vendor_id, 0x10de);
    assert_int_equal(gpus[0].device_id, 0x2330);
    assert_false(gpus[0].passed_through);
    assert_true(gpus[1].passed_through);
    assert_false(gpus[2].passed_through);
    assert_int_equal(gv_list_pci_gpus(gpus + 6, 2), 2);
    assert_int_equal(gv_list_pci_gpus(NULL, 0), 0);
}

static void seeds_are_fresh(void **state)
{
    (void)state;
    assert_int_not_equal(gv_fresh_seed(), gv_fresh_seed());
}

static void a_library_is_loaded_if_it_is_there(void **state)
{
    (void)state;
    assert_null(gv_library_open("libgpuvet-absent.so", "absent.dll"));
#ifdef __ANDROID__
    struct gv_library *library = gv_library_open("libm.so", "unused.dll");
#else
    struct gv_library *library = gv_library_open("libm.so.6", "unused.dll");
#endif
    assert_non_null(library);
    assert_true(gv_library_function(library, "absent") == NULL);
    double (*root)(double) = (double (*)(double))gv_library_function(library, "sqrt");
    assert_true(root(49) == 7);
    gv_library_close(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(version_2_takes_the_tightest_group_on_the_way_up),
        SCRATCH_TEST(version_1_is_read_by_controller),
        SCRATCH_TEST(missing_or_garbled_groups_set_no_limit),
        SCRATCH_TEST(a_container_with_its_group_at_the_top_is_held_to_it),
        SCRATCH_TEST(a_limit_on_address_space_counts_what_is_mapped),
        SCRATCH_TEST(pci_gpus_are_listed_in_order),
        SCRATCH_TEST(seeds_are_fresh),
        SCRATCH_TEST(a_library_is_loaded_if_it_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
