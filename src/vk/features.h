/* The optional parts of Vulkan that gpuvet uses. features.c has a row for each. */
#ifndef GV_VK_FEATURES_H
#define GV_VK_FEATURES_H

#include <stdbool.h>

enum gv_feature {
    GV_FEATURE_NONE, /* every device has it */

    GV_FEATURE_INT8,
    GV_FEATURE_INT16,
    GV_FEATURE_INT64,
    GV_FEATURE_FLOAT16,
    GV_FEATURE_FLOAT64,
    GV_FEATURE_INTEGER_DOT_PRODUCT,
    GV_FEATURE_MEMORY_MODEL_DEVICE_SCOPE,
    GV_FEATURE_MEMORY_MODEL,
    GV_FEATURE_NV_MATRIX,
    GV_FEATURE_NV_CORE_IDS,
    GV_FEATURE_ARM_CORE_IDS,

    GV_FEATURE_SUBGROUP_BASIC,
    GV_FEATURE_SUBGROUP_VOTE,
    GV_FEATURE_SUBGROUP_ARITHMETIC,
    GV_FEATURE_SUBGROUP_BALLOT,
    GV_FEATURE_SUBGROUP_SHUFFLE,
    GV_FEATURE_SUBGROUP_SHUFFLE_RELATIVE,
    GV_FEATURE_SUBGROUP_ROTATE,

    GV_FEATURE_PORTABILITY,
    GV_FEATURE_DRIVER_PROPERTIES,
    GV_FEATURE_PCI_BUS_INFO,
    GV_FEATURE_MEMORY_BUDGET,
    GV_FEATURE_MEMORY_PRIORITY,
    GV_FEATURE_DEVICE_FAULT,

    GV_FEATURE_COUNT,
};

/* As Vulkan spells it, such as "shaderInt8". */
const char *gv_feature_name(enum gv_feature feature);

/* False if the Vulkan headers of this build are too old for it: then no device has it. */
bool gv_feature_is_built(enum gv_feature feature);

#endif
