/* unit.ray: the host's side of shaders/unit/ray.comp. */
#include "base/floats.h"
#include "harness/resources.h"
#include "suites/unit/hits.h"
#include "suites/unit/unit.h"

#include <inttypes.h>

GV_CORE_SHADERS(unit_ray);

enum {
    TURNS = 2 /* as in the shader */
};

static const struct gv_layout layout = GV_WORKLOAD_LAYOUT(GV_DESCRIPTOR_SCENE);

struct tracing {
    struct gv_triangle_grid grid;
    struct gv_scene *scene;
};

static void destroy_scene(void *scene)
{
    gv_scene_destroy(scene);
}

static enum gv_status set_up(struct gv_test_context *test, struct gv_workload *workload)
{
    struct tracing *tracing = gv_allocate(test, sizeof *tracing);
    if (!tracing) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    workload->context = tracing;
    gv_make_triangle_grid(~test->seed, &tracing->grid);
    struct gv_scene_spec spec = {tracing->grid.vertices, GV_MESH_TRIANGLES, tracing->grid.offsets,
                                 GV_INSTANCES};
    GV_TRY(gv_scene_create(test->gpu, &spec, &tracing->scene));
    return gv_own(test, tracing->scene, destroy_scene);
}

static void bind_scene(const struct gv_round *round, struct gv_batch *batch,
                       struct gv_dispatch *dispatch)
{
    (void)batch;
    const struct tracing *tracing = round->workload->context;
    dispatch->scene = tracing->scene;
}

static void describe_hit(struct gv_hit hit, char *text, size_t size)
{
    if (hit.triangle >= GV_SCENE_TRIANGLES) {
        gv_format(text, size, "no hit");
        return;
    }
    gv_format(text, size,
              "triangle %" PRIu32 " of instance %" PRIu32 " at t = %.9g, barycentrics (%.9g, %.9g)",
              hit.triangle % GV_MESH_TRIANGLES, hit.triangle / GV_MESH_TRIANGLES, hit.t,
              hit.weights[0], hit.weights[1]);
}

static bool judge(const struct gv_round *round, const struct gv_sample *sample,
                  struct gv_case_error *wrong)
{
    const struct tracing *tracing = round->workload->context;
    struct gv_ray ray;
    double results[3];
    for (size_t i = 0; i < 3; i++) {
        ray.origin[i] = gv_float_from(sample->operands[i]);
        ray.direction[i] = gv_float_from(sample->operands[3 + i]);
        results[i] = gv_float_from(sample->results[1 + i]);
    }
    struct gv_hit hit = {sample->results[0], results[0], {results[1], results[2]}};
    if (gv_is_hit_allowed(&tracing->grid, &ray, hit)) {
        return true;
    }
    GV_APPEND(wrong->inputs, "ray from (%.9g, %.9g, %.9g) along (%.9g, %.9g, %.9g)", ray.origin[0],
              ray.origin[1], ray.origin[2], ray.direction[0], ray.direction[1], ray.direction[2]);
    describe_hit(gv_trace(&tracing->grid, &ray), wrong->expected, sizeof wrong->expected);
    describe_hit(hit, wrong->actual, sizeof wrong->actual);
    return false;
}

static void describe(const struct gv_round *round, char *text, size_t size)
{
    gv_append(text, size, "checksum of the nearest hits of %" PRIu32 " rays", round->steps * TURNS);
}

GV_UNIT(ray, "unit.ray",
        {.needs = {GV_FEATURE_RAY_QUERY},
         .workload = {
             .shaders = unit_ray_shaders,
             .set_up = set_up,
             .layout = &layout,
             .min_steps = 1,
             /* A driver that traverses in software adds its loops to the shader's. */
             .max_steps = 64,
             .step_operations = TURNS * GV_WORKLOAD_LANES,
             .record = bind_scene,
             .judge = judge,
             .samples = TURNS,
             .describe = describe,
         }});
