/* Windows's commit limit, played by stand-ins for the host's memory and its clock. */
#include "engine/rig.h"
#include "run/sizing.h"
#include "support/unit.h"
#include "vk/private.h"

#include <string.h>

static struct {
    struct gv_region region;
    uint64_t limit;
    uint64_t limit_when_grown; /* a second after the first wait */
    double waited;
    uint64_t charge; /* for each byte of the region, so that a small one can stand for a card */
} host;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
double __real_gv_now(void);
double __wrap_gv_now(void);
void __wrap_gv_sleep(double seconds);
uint64_t __wrap_gv_host_commit_bytes(void);
uint64_t __wrap_gv_host_free_bytes(void);
struct gv_heap __wrap_gv_gpu_heap(struct gv_gpu *gpu);

double __wrap_gv_now(void)
{
    return __real_gv_now() + host.waited;
}

void __wrap_gv_sleep(double seconds)
{
    host.waited += seconds;
}

uint64_t __wrap_gv_host_commit_bytes(void)
{
    uint64_t limit = host.waited > 1 ? host.limit_when_grown : host.limit;
    return limit ? limit - host.region.bytes * host.charge : UINT64_MAX;
}

/* RAM is plentiful, so as on Windows the commit limit decides. */
uint64_t __wrap_gv_host_free_bytes(void)
{
    return __wrap_gv_host_commit_bytes();
}

struct gv_heap __wrap_gv_gpu_heap(struct gv_gpu *gpu)
{
    (void)gpu;
    return (struct gv_heap){64 * GV_MIB, 64 * GV_MIB, .has_budget = true};
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* On a card of 64 MiB, of which 56 are tested by default. Returns the region's size. */
static uint64_t allocate(void **state, uint64_t asked_mib, uint64_t limit_mib, uint64_t grown_mib,
                         struct gv_size_remarks *remarks)
{
    struct rig *rig = *state;
    rig->gpu->capabilities.max_allocation_bytes = limit_mib > 1024 ? GV_MIB / 2 : 20 * GV_MIB;
    host.waited = 0;
    host.charge = limit_mib > 1024 ? 512 : 1;
    memset(remarks, 0, sizeof *remarks);
    host.limit = limit_mib * GV_MIB;
    host.limit_when_grown = grown_mib * GV_MIB;
    struct gv_size_request request = {.bytes = asked_mib * GV_MIB};
    assert_int_equal(gv_allocate_region(rig->gpu, "", &request, &host.region, remarks), GV_OK);
    uint64_t bytes = host.region.bytes;
    gv_region_finish(&host.region);
    return bytes;
}

static void with_room_nothing_waits_or_warns(void **state)
{
    struct gv_size_remarks remarks;
    assert_int_equal(allocate(state, 0, 80, 80, &remarks), 56 * GV_MIB);
    assert_string_equal(remarks.warning, "");
    assert_true(host.waited == 0);
}

static void nearing_the_limit_is_not_taken_for_draining_the_host(void **state)
{
    struct gv_size_remarks remarks;
    uint64_t limit_mib = 56 * 512 + 1100;
    assert_int_equal(allocate(state, 0, limit_mib, limit_mib, &remarks), 56 * GV_MIB);
}

static void a_page_file_that_grows_is_waited_for(void **state)
{
    struct gv_size_remarks remarks;
    assert_int_equal(allocate(state, 0, 32, 128, &remarks), 56 * GV_MIB);
    assert_string_equal(remarks.warning, "");
}

static void a_region_that_is_cut_short_warns(void **state)
{
    struct gv_size_remarks remarks;
    assert_int_equal(allocate(state, 0, 64, 64, &remarks), 46 * GV_MIB);
    assert_int_equal(remarks.refusal.cause, GPUVET_CAUSE_NONE);
    assert_non_null(strstr(remarks.warning, "only 46 MiB of 56 MiB"));
    assert_non_null(strstr(remarks.warning, "page file"));
    assert_true(host.waited < 3.1);
}

static void too_little_is_neither_a_busy_card_nor_a_false_size(void **state)
{
    static const uint64_t asked_mib[] = {0, 48};
    for (size_t i = 0; i < GV_COUNT_OF(asked_mib); i++) {
        struct gv_size_remarks remarks;
        assert_int_equal(allocate(state, asked_mib[i], 32, 32, &remarks), 0);
        assert_int_equal(remarks.refusal.cause, GPUVET_CAUSE_OUT_OF_MEMORY);
        assert_non_null(strstr(remarks.refusal.reason, "Enlarge the page file"));
        assert_non_null(strstr(remarks.refusal.reason, "--size 22M tests what is available"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_room_nothing_waits_or_warns),
        cmocka_unit_test(nearing_the_limit_is_not_taken_for_draining_the_host),
        cmocka_unit_test(a_page_file_that_grows_is_waited_for),
        cmocka_unit_test(a_region_that_is_cut_short_warns),
        cmocka_unit_test(too_little_is_neither_a_busy_card_nor_a_false_size),
    };
    return cmocka_run_group_tests(tests, rig_set_up, rig_tear_down);
}
