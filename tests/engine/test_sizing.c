#include "base/random.h"
#include "run/sizing.h"
#include "support/unit.h"

static struct gv_size_plan discrete(struct gv_size_request request, uint64_t mib, uint64_t free_mib)
{
    struct gv_heap heap = {mib * GV_MIB, free_mib * GV_MIB, .has_budget = true};
    return gv_plan_size(&request, &heap, GPUVET_DEVICE_DISCRETE, GV_GIB);
}

static uint64_t shared_default(gpuvet_device_type type, uint64_t heap_bytes, uint64_t host_free)
{
    struct gv_heap heap = {heap_bytes, heap_bytes, .shares_host_memory = true};
    return gv_plan_size(&(struct gv_size_request){0}, &heap, type, host_free).wanted;
}

static void an_idle_card_is_nearly_all_covered(void **state)
{
    (void)state;
    struct gv_size_plan plan = discrete((struct gv_size_request){0}, 81559, 81062);
    assert_int_equal(plan.wanted, (81062 - 512) * GV_MIB);
    assert_int_equal(discrete((struct gv_size_request){.max = true}, 81559, 81062).wanted,
                     (81062 - 128) * GV_MIB);
    assert_int_equal(discrete((struct gv_size_request){0}, 512, 500).wanted, (500 - 64) * GV_MIB);
}

static void a_card_with_under_half_free_is_busy_unless_a_size_is_named(void **state)
{
    (void)state;
    struct gv_size_plan plan = discrete((struct gv_size_request){0}, 8192, 4000);
    assert_true(plan.wanted < plan.least);
    plan = discrete((struct gv_size_request){.max = true}, 8192, 4000);
    assert_true(plan.wanted >= plan.least);
    plan = discrete((struct gv_size_request){.percent = 25}, 8192, 4000);
    assert_int_equal(plan.wanted, 2 * GV_GIB);
    assert_true(plan.wanted <= plan.most);
}

static void shared_memory_is_taken_sparingly(void **state)
{
    (void)state;
    assert_int_equal(shared_default(GPUVET_DEVICE_INTEGRATED, 512 * GV_MIB, 8 * GV_GIB),
                     128 * GV_MIB);
    assert_int_equal(shared_default(GPUVET_DEVICE_INTEGRATED, 128 * GV_GIB, GV_GIB), 256 * GV_MIB);
    assert_int_equal(shared_default(GPUVET_DEVICE_INTEGRATED, 128 * GV_GIB, 100 * GV_GIB),
                     2 * GV_GIB);
    assert_int_equal(shared_default(GPUVET_DEVICE_SOFTWARE, 2 * GV_GIB, 8 * GV_GIB), 64 * GV_MIB);
}

static void a_plan_never_exceeds_what_is_free_nor_falls_short_of_what_was_named(void **state)
{
    (void)state;
    uint64_t random = 1;
    for (int i = 0; i < 20000; i++) {
        struct gv_heap heap = {.bytes = 1 + (gv_random64(&random) >> (24 + i % 20))};
        heap.free_bytes = gv_random64(&random) % heap.bytes;
        heap.has_budget = gv_random32(&random) % 2;
        heap.shares_host_memory = gv_random32(&random) % 2;
        uint64_t host_free = gv_random64(&random) >> 28;
        struct gv_size_request request = {.max = i % 3 == 1};
        request.bytes = i % 3 == 2 ? 1 + gv_random64(&random) % heap.bytes : 0;

        struct gv_size_plan plan = gv_plan_size(&request, &heap, GPUVET_DEVICE_OTHER, host_free);
        assert_int_equal(plan.wanted % GV_REGION_GRANULE, 0);
        assert_true(plan.most <= heap.free_bytes);
        assert_true(plan.most <= host_free || !heap.shares_host_memory);
        if (request.bytes) {
            assert_in_range(plan.wanted, request.bytes, request.bytes + GV_REGION_GRANULE - 1);
            assert_int_equal(plan.least, plan.wanted);
        } else {
            assert_true(plan.wanted <= plan.most);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_idle_card_is_nearly_all_covered),
        cmocka_unit_test(a_card_with_under_half_free_is_busy_unless_a_size_is_named),
        cmocka_unit_test(shared_memory_is_taken_sparingly),
        cmocka_unit_test(a_plan_never_exceeds_what_is_free_nor_falls_short_of_what_was_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
