/* Telling a device's cores apart, where it has ids for them. */
#ifndef GV_HARNESS_CORES_H
#define GV_HARNESS_CORES_H

#include "model/core_set.h"
#include "vk/pipeline.h"

/* The variants that gpuvet_add_core_shader(NAME ...) builds, indexed by enum gv_core_ids. */
#define GV_CORE_SHADERS(name)                                                                      \
    extern const struct gv_shader gv_shader_##name, gv_shader_##name##_nv, gv_shader_##name##_arm; \
    static const struct gv_shader *const name##_shaders[] = {                                      \
        &gv_shader_##name, &gv_shader_##name##_nv, &gv_shader_##name##_arm}

#endif
