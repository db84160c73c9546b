/* Ranges are cut into dispatches that every device can run, and that hold each item once. */
#include "harness/cases/chunk.h"
#include "suites/shader/workgroup_plan.h"
#include "support/unit.h"

#include <stdlib.h>

static const struct gv_capabilities devices[] = {
    {.max_group_invocations = 128, .max_group_size = {128, 128, 64}},
    {.max_group_invocations = 384, .max_group_size = {256, 256, 64}},
    {.max_group_invocations = 1024, .max_group_size = {1024, 1024, 64}},
    {.max_group_invocations = 2048, .max_group_size = {2048, 2048, 2048}},
};

static void check_limits(const struct gv_capabilities *device, const struct gv_group_box *tile)
{
    /* The shape of the tests that report most. */
    struct gv_case_kernel kernel = {
        .group_size = gv_volume(tile->size), .word_bytes = 4, .output_planes = 9};
    assert_in_range(kernel.group_size, 1, GV_MIN(device->max_group_invocations, GV_LARGEST_GROUP));
    assert_in_range(kernel.group_size * gv_volume(tile->groups), 1, gv_chunk_capacity(&kernel));
    for (uint32_t axis = 0; axis < 3; axis++) {
        assert_in_range(tile->size[axis], 1, device->max_group_size[axis]);
        assert_in_range(tile->groups[axis], 1, 65535);
    }
}

static void mark_groups(const struct gv_item_range *range, const struct gv_group_box *tile,
                        const uint32_t groups[3], uint8_t *visits)
{
    for (uint32_t i = 0; i < gv_volume(tile->groups); i++) {
        uint32_t rest = i;
        uint32_t place = 0;
        for (uint32_t axis = 0; axis < 3; axis++) {
            uint32_t group = tile->first_group[axis] + rest % tile->groups[axis];
            rest /= tile->groups[axis];
            assert_true(group < groups[axis]);
            uint32_t last_size = (range->global[axis] - 1) % range->local[axis] + 1;
            assert_int_equal(tile->size[axis],
                             group + 1 == groups[axis] ? last_size : range->local[axis]);
            place = place * groups[axis] + group;
        }
        visits[place]++;
    }
}

/* Returns the regions that are not empty, as bits. */
static uint32_t check_range(const struct gv_capabilities *device, const struct gv_item_range *range)
{
    uint32_t groups[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        groups[axis] = (range->global[axis] + range->local[axis] - 1) / range->local[axis];
        assert_true(range->global[axis] + range->offset[axis] <= 65536); /* ids take 16 bits */
    }
    uint8_t *visits = test_calloc(gv_volume(groups), 1);
    uint32_t regions = 0;
    for (uint32_t number = 0; number < GV_REGIONS; number++) {
        struct gv_group_box region;
        if (gv_range_region(range, number, &region)) {
            regions |= 1U << number;
            struct gv_group_box tile;
            for (uint32_t i = 0; gv_region_tile(&region, i, &tile); i++) {
                check_limits(device, &tile);
                mark_groups(range, &tile, groups, visits);
            }
        }
    }
    for (uint32_t i = 0; i < gv_volume(groups); i++) {
        assert_int_equal(visits[i], 1);
    }
    test_free(visits);
    return regions;
}

static void every_group_runs_once_at_its_real_size(void **state)
{
    (void)state;
    static const uint32_t range_counts[] = {9, 5, 5, 3};
    static const uint32_t regions_reached[] = {0x03, 0x0f, 0xff, 0xff};
    for (size_t i = 0; i < GV_COUNT_OF(devices) * GV_RANGE_SET_COUNT; i++) {
        const struct gv_capabilities *device = &devices[i / GV_RANGE_SET_COUNT];
        enum gv_range_set set = (enum gv_range_set)(i % GV_RANGE_SET_COUNT);
        struct gv_item_range ranges[GV_MAX_RANGES];
        assert_int_equal(gv_item_ranges(set, device, ranges), range_counts[set]);
        uint32_t regions = 0;
        for (uint32_t range = 0; range < range_counts[set]; range++) {
            regions |= check_range(device, &ranges[range]);
        }
        assert_int_equal(regions, regions_reached[set]);
    }
}

static void sizes_follow_the_largest_group(void **state)
{
    (void)state;
    struct gv_item_range ranges[GV_MAX_RANGES];
    gv_item_ranges(GV_RANGES_2D, &devices[2], ranges);
    assert_memory_equal(&ranges[2], (&(struct gv_item_range){2, {1759, 1031, 1}, {16, 64, 1}, {0}}),
                        sizeof ranges[2]);
    gv_item_ranges(GV_RANGES_2D, &devices[0], ranges);
    assert_memory_equal(&ranges[4], (&(struct gv_item_range){2, {1951, 911, 1}, {11, 11, 1}, {0}}),
                        sizeof ranges[4]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_group_runs_once_at_its_real_size),
        cmocka_unit_test(sizes_follow_the_largest_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
