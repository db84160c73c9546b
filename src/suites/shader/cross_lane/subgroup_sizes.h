/* The subgroup sizes at which a test runs. */
#ifndef GV_SUITES_SHADER_CROSS_LANE_SUBGROUP_SIZES_H
#define GV_SUITES_SHADER_CROSS_LANE_SUBGROUP_SIZES_H

#include "vk/pipeline.h"

enum {
    GV_MAX_SUBGROUP_SIZES = 8 /* from 1 to 128 */
};

struct gv_subgroup_size {
    uint32_t lanes;
    uint32_t max_group_size; /* a power of two, and a whole number of subgroups */
    /* Has the size and the demand for full subgroups, as far as the device takes them. */
    struct gv_pipeline_spec pipeline;
};

/* Each size that a pipeline can require, or else the device's own. Returns how many. */
uint32_t gv_subgroup_sizes(const struct gv_capabilities *device,
                           struct gv_subgroup_size sizes[GV_MAX_SUBGROUP_SIZES]);

#endif
