/* Acceleration structures for ray queries, with GV_FEATURE_RAY_QUERY. */
#ifndef GV_VK_SCENE_H
#define GV_VK_SCENE_H

#include "vk/batch.h"

struct gv_position {
    float at[3];
};

/* One mesh of opaque triangles, placed several times. */
struct gv_scene_spec {
    const struct gv_position *vertices; /* three for each triangle */
    uint32_t triangle_count;
    const struct gv_position *offsets; /* one for each instance */
    uint32_t instance_count;
};

/* Builds it on the device, and waits for that. */
enum gv_status gv_scene_create(struct gv_gpu *gpu, const struct gv_scene_spec *spec,
                               struct gv_scene **scene);

/* Accepts NULL. Batches that use the scene must have ended, or been destroyed. */
void gv_scene_destroy(struct gv_scene *scene);

#endif
