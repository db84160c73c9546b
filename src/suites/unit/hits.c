#include "suites/unit/hits.h"

#include "base/random.h"

#include <math.h>

/* How far rounding may move a ray: seven operations of one part in 10^5, on distances of up to 14,
 * the scene's diagonal. */
#define RAY_ERROR 1e-3

#define CELL_MARGIN 0.03125
#define MIN_AREA 0.2

/* Twice the least area, over the longest edge that fits a cell. */
#define MIN_ALTITUDE (2 * MIN_AREA / 1.7)

struct vector {
    double x;
    double y;
    double z;
};

static struct vector minus(struct vector a, struct vector b)
{
    return (struct vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static struct vector cross(struct vector a, struct vector b)
{
    return (struct vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static struct vector vector_of(struct gv_position position)
{
    return (struct vector){(double)position.at[0], (double)position.at[1], (double)position.at[2]};
}

static struct vector edge_of(const struct gv_position *corners, size_t to)
{
    return minus(vector_of(corners[to]), vector_of(corners[0]));
}

void gv_make_triangle_grid(uint64_t seed, struct gv_triangle_grid *grid)
{
    for (size_t cell = 0; cell < GV_MESH_TRIANGLES; cell++) {
        const size_t place[] = {cell % GV_MESH_SIDE, cell / GV_MESH_SIDE % GV_MESH_SIDE,
                                cell / GV_MESH_SIDE / GV_MESH_SIDE};
        struct gv_position *corners = &grid->vertices[3 * cell];
        struct vector normal;
        do {
            for (size_t i = 0; i < 9; i++) {
                double inside = gv_random32(&seed) * 0x1p-32 * (1 - 2 * CELL_MARGIN);
                corners[i / 3].at[i % 3] = (float)((double)place[i % 3] + CELL_MARGIN + inside);
            }
            normal = cross(edge_of(corners, 1), edge_of(corners, 2));
        } while (sqrt(dot(normal, normal)) < 2 * MIN_AREA);
    }
    for (uint32_t instance = 0; instance < GV_INSTANCES; instance++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            grid->offsets[instance].at[axis] = (float)((instance >> axis & 1) * GV_MESH_SIDE);
        }
    }
}

/* Where a ray's line meets a triangle's plane. */
struct crossing {
    struct gv_hit hit;
    double inset; /* the least of the three weights */
    /* What RAY_ERROR comes to. Both grow as the ray nears the plane. */
    double t_error;
    double weight_error;
};

/* False if the line passes far from the triangle, or is parallel to it. */
static bool find_crossing(const struct gv_triangle_grid *grid, const struct gv_ray *ray,
                          uint32_t triangle, struct crossing *crossing)
{
    const struct gv_position *corners = &grid->vertices[(size_t)3 * (triangle % GV_MESH_TRIANGLES)];
    struct vector direction = {ray->direction[0], ray->direction[1], ray->direction[2]};
    struct vector origin = {ray->origin[0], ray->origin[1], ray->origin[2]};
    origin = minus(minus(origin, vector_of(grid->offsets[triangle / GV_MESH_TRIANGLES])),
                   vector_of(corners[0]));
    struct vector moment = cross(origin, direction);
    if (dot(moment, moment) > 3 * dot(direction, direction)) {
        return false;
    }
    struct vector normal = cross(edge_of(corners, 1), edge_of(corners, 2));
    double approach = -dot(direction, normal);
    if (approach == 0) {
        return false;
    }
    double second = dot(edge_of(corners, 2), moment) / approach;
    double third = -dot(edge_of(corners, 1), moment) / approach;
    double t_error = RAY_ERROR * sqrt(dot(normal, normal)) / fabs(approach);
    *crossing = (struct crossing){
        .hit = {triangle, dot(origin, normal) / approach, {second, third}},
        .inset = fmin(fmin(second, third), 1 - second - third),
        .t_error = t_error,
        .weight_error = t_error * sqrt(dot(direction, direction)) / MIN_ALTITUDE,
    };
    return true;
}

/* With a `caution` of 1, only hits that no rounding can lose count, at the farthest that rounding
 * can put them. With 0 it is exact. */
static struct gv_hit find_nearest(const struct gv_triangle_grid *grid, const struct gv_ray *ray,
                                  double caution)
{
    struct gv_hit nearest = {GV_SCENE_TRIANGLES, .t = HUGE_VAL};
    for (uint32_t triangle = 0; triangle < GV_SCENE_TRIANGLES; triangle++) {
        struct crossing at;
        if (find_crossing(grid, ray, triangle, &at) && at.inset > caution * at.weight_error &&
            at.hit.t > caution * at.t_error && at.hit.t + caution * at.t_error < nearest.t) {
            nearest = at.hit;
            nearest.t += caution * at.t_error;
        }
    }
    return nearest;
}

struct gv_hit gv_trace(const struct gv_triangle_grid *grid, const struct gv_ray *ray)
{
    return find_nearest(grid, ray, 0);
}

bool gv_is_hit_allowed(const struct gv_triangle_grid *grid, const struct gv_ray *ray,
                       struct gv_hit hit)
{
    struct gv_hit certain = find_nearest(grid, ray, 1);
    if (hit.triangle >= GV_SCENE_TRIANGLES) {
        return certain.triangle == GV_SCENE_TRIANGLES;
    }
    struct crossing at;
    return hit.t >= 0 && hit.t <= certain.t && find_crossing(grid, ray, hit.triangle, &at) &&
           at.inset >= -at.weight_error && fabs(hit.t - at.hit.t) <= at.t_error &&
           fabs(hit.weights[0] - at.hit.weights[0]) <= at.weight_error &&
           fabs(hit.weights[1] - at.hit.weights[1]) <= at.weight_error;
}
