/* The scene that a seed stands for, and what a ray query may find in it. */
#ifndef GV_SUITES_UNIT_HITS_H
#define GV_SUITES_UNIT_HITS_H

#include "vk/scene.h"

/* The mesh is a cube of cells of side 1, with a triangle well inside each. Its instances fill a
 * cube of twice that side, which begins at the origin. */
enum {
    GV_MESH_SIDE = 4,
    GV_MESH_TRIANGLES = GV_MESH_SIDE * GV_MESH_SIDE * GV_MESH_SIDE,
    GV_INSTANCES = 8,
    GV_SCENE_TRIANGLES = GV_INSTANCES * GV_MESH_TRIANGLES,
};

struct gv_triangle_grid {
    struct gv_position vertices[3 * GV_MESH_TRIANGLES];
    struct gv_position offsets[GV_INSTANCES];
};

struct gv_ray {
    double origin[3];
    double direction[3];
};

struct gv_hit {
    uint32_t triangle; /* counted over all instances; GV_SCENE_TRIANGLES or more for a miss */
    double t;
    double weights[2]; /* of the second and the third corner */
};

void gv_make_triangle_grid(uint64_t seed, struct gv_triangle_grid *grid);

/* The nearest hit, by trying every triangle. */
struct gv_hit gv_trace(const struct gv_triangle_grid *grid, const struct gv_ray *ray);

/* Whether rounding can explain that a device gave this as the nearest hit. */
bool gv_is_hit_allowed(const struct gv_triangle_grid *grid, const struct gv_ray *ray,
                       struct gv_hit hit);

#endif
