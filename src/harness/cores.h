/* Telling a device's cores apart, where it has ids for them. */
#ifndef GV_HARNESS_CORES_H
#define GV_HARNESS_CORES_H

#include "vk/pipeline.h"

/* The variants that gpuvet_add_core_shader(NAME ...) builds, indexed by enum gv_core_ids. */
#define GV_CORE_SHADERS(name)                                                                      \
    extern const struct gv_shader gv_shader_##name, gv_shader_##name##_nv, gv_shader_##name##_arm; \
    static const struct gv_shader *const name##_shaders[] = {                                      \
        &gv_shader_##name, &gv_shader_##name##_nv, &gv_shader_##name##_arm}

/* Ids from here on, such as CORE_ID without ids, name no core. */
enum {
    GV_CORE_ID_LIMIT = 1024
};

struct gv_core_set {
    bool seen[GV_CORE_ID_LIMIT];
    uint32_t count;
};

static inline void gv_core_set_add(struct gv_core_set *set, uint32_t core)
{
    if (core < GV_CORE_ID_LIMIT && !set->seen[core]) {
        set->seen[core] = true;
        set->count++;
    }
}

#endif
