#include "suites/shader/cross_lane/subgroup_sizes.h"

#include "base/bits.h"
#include "harness/cases/chunk.h"

uint32_t gv_subgroup_sizes(const struct gv_capabilities *device,
                           struct gv_subgroup_size sizes[GV_MAX_SUBGROUP_SIZES])
{
    uint32_t most = GV_MIN(device->max_group_invocations, device->max_group_size[0]);
    struct gv_pipeline_spec pipeline = {.layout = &gv_case_layout,
                                        .full_subgroups = device->has[GV_FEATURE_FULL_SUBGROUPS]};
    uint32_t count = 0;
    for (uint32_t power = 0; power < GV_MAX_SUBGROUP_SIZES; power++) {
        uint32_t lanes = UINT32_C(1) << power;
        uint64_t group_size = GV_MIN(most, (uint64_t)lanes * device->max_group_subgroups);
        if ((device->subgroup_sizes & lanes) && group_size >= lanes) {
            sizes[count] = (struct gv_subgroup_size){
                lanes, gv_floor_power_of_two((uint32_t)group_size), pipeline};
            sizes[count++].pipeline.subgroup_size = lanes;
        }
    }
    if (count == 0) {
        uint32_t lanes = GV_MIN(device->subgroup_size, 1U << (GV_MAX_SUBGROUP_SIZES - 1));
        sizes[count++] = (struct gv_subgroup_size){gv_floor_power_of_two(lanes),
                                                   gv_floor_power_of_two(most), pipeline};
    }
    return count;
}
