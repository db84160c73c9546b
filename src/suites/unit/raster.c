/* unit.raster: the host's side of shaders/unit/raster.*. A group is a tile of the framebuffer, and
 * a step is one render of all tiles. */
#include "base/floats.h"
#include "harness/pipelines.h"
#include "harness/resources.h"
#include "suites/unit/tile.h"
#include "suites/unit/unit.h"

#include <inttypes.h>

extern const struct gv_shader gv_shader_unit_raster, gv_shader_unit_raster_vertex,
    gv_shader_unit_raster_fragment;

/* As in tile.glsl and raster.comp. */
enum {
    TILES_ACROSS = 32,
    MAX_TILES = 4096,
    VARIANTS = 5,
    SCENE_BINDING = GV_FIRST_OWN_BINDING,
    FIRST_IMAGE_BINDING,
    STENCIL_BINDING = FIRST_IMAGE_BINDING + GV_FRAMEBUFFER_IMAGES,
    SUMMARY = GV_RASTER_SAMPLES, /* the operation that follows those of a pixel's samples */
};

enum {
    WIDTH = TILES_ACROSS * GV_TILE_WIDTH,
    MAX_RENDERS = 16,
    HISTORY_BYTES = GV_TILE_PIXELS * 8, /* of a tile, like the next */
    ANSWER_BYTES = GV_TILE_PIXELS * sizeof(struct gv_answer),
};
_Static_assert((int)GV_TILE_PIXELS == (int)GV_WORKLOAD_LANES, "a lane reads a pixel");
_Static_assert((int)MAX_RENDERS < (int)GV_BATCH_IMAGE_DISPATCHES, "a dispatch reads each render");

struct scene {
    struct gv_tile tiles[VARIANTS];
    uint32_t variants[MAX_TILES];
};

struct raster {
    const struct gv_pipeline *pipeline;
    struct gv_framebuffer *framebuffer;
    uint32_t tiles;            /* that it holds */
    struct gv_buffer *uploads; /* a scene for each round in flight */
    struct gv_buffer *scene;   /* followed by the history of each tile */
    struct gv_buffer *unread;  /* for the answers to all renders but the last */
    struct gv_drawn_tile drawn[GV_ROUND_DEPTH][VARIANTS];
};

static const struct gv_pipeline_spec drawing = {
    .shader = &gv_shader_unit_raster_fragment,
    .vertex_shader = &gv_shader_unit_raster_vertex,
    .layout = &(const struct gv_layout){{GV_DESCRIPTOR_BUFFER}, 2 * sizeof(float)},
};

static const struct gv_layout reading_layout = GV_WORKLOAD_LAYOUT(
    GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_TEXTURE, GV_DESCRIPTOR_TEXTURE, GV_DESCRIPTOR_TEXTURE,
    GV_DESCRIPTOR_TEXTURE, GV_DESCRIPTOR_TEXTURE, GV_DESCRIPTOR_TEXTURE, GV_DESCRIPTOR_STENCIL);

/* The core that reads a tile did not draw it, so none is named. */
static const struct gv_shader *const reading_shaders[] = {
    &gv_shader_unit_raster, &gv_shader_unit_raster, &gv_shader_unit_raster};

static uint32_t rows_for(uint32_t tiles)
{
    return (tiles + TILES_ACROSS - 1) / TILES_ACROSS * GV_TILE_HEIGHT;
}

static void destroy_raster(void *object)
{
    struct raster *raster = object;
    gv_framebuffer_destroy(raster->framebuffer);
    gv_buffer_destroy(raster->scene);
    gv_buffer_destroy(raster->unread);
    raster->framebuffer = NULL;
    raster->scene = raster->unread = NULL;
}

static enum gv_status create_targets(struct gv_gpu *gpu, struct raster *raster)
{
    uint64_t tiles = raster->tiles;
    GV_TRY(gv_buffer_create(gpu, GV_MEMORY_DEVICE, sizeof(struct scene) + tiles * HISTORY_BYTES,
                            &raster->scene));
    GV_TRY(gv_buffer_create(gpu, GV_MEMORY_DEVICE, tiles * ANSWER_BYTES, &raster->unread));
    return gv_framebuffer_create(gpu, WIDTH, rows_for(raster->tiles), &raster->framebuffer);
}

static enum gv_status set_up(struct gv_test_context *test, struct gv_workload *workload)
{
    struct raster *raster = gv_allocate(test, sizeof *raster);
    if (!raster) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    workload->context = raster;
    GV_TRY(gv_own(test, raster, destroy_raster));
    GV_TRY(gv_get_pipeline(test, drawing, &raster->pipeline));
    uint64_t bytes = GV_ROUND_DEPTH * sizeof(struct scene);
    GV_TRY(gv_allocate_exact_buffer(test, GV_MEMORY_HOST, bytes, &raster->uploads));
    for (raster->tiles = (uint32_t)gv_scale_to_device(test, MAX_TILES);; raster->tiles /= 2) {
        workload->max_groups = raster->tiles;
        enum gv_status status = create_targets(test->gpu, raster);
        if (status != GV_OUT_OF_MEMORY || raster->tiles == TILES_ACROSS) {
            return status;
        }
        destroy_raster(raster);
    }
}

static uint32_t first_stencil(const struct gv_round *round)
{
    return gv_keyed(round, 0) & 255;
}

static void upload_scene(const struct gv_round *round, struct gv_batch *batch)
{
    struct raster *raster = round->workload->context;
    size_t slot = (size_t)(round->number % GV_ROUND_DEPTH);
    struct scene *scene = (struct scene *)gv_buffer_data(raster->uploads) + slot;
    for (uint32_t tile = 0; tile < round->groups; tile++) {
        scene->variants[tile] = gv_variant_of(round, tile);
    }
    for (uint32_t variant = 0; variant < round->variants; variant++) {
        struct gv_drawn_tile *drawn = &raster->drawn[slot][variant];
        gv_make_triangles((uint64_t)round->key << 32 | variant, &drawn->tile);
        gv_draw_tile(drawn, first_stencil(round));
        scene->tiles[variant] = drawn->tile;
    }
    gv_batch_copy(batch, (struct gv_range){raster->uploads, slot * sizeof *scene, sizeof *scene},
                  gv_buffer_whole(raster->scene));
    gv_batch_fill(
        batch,
        (struct gv_range){raster->scene, sizeof *scene, (uint64_t)round->groups * HISTORY_BYTES},
        0);
}

/* The runner's own dispatch reads the last render. */
static void render(const struct gv_round *round, struct gv_batch *batch,
                   struct gv_dispatch *dispatch)
{
    const struct raster *raster = round->workload->context;
    upload_scene(round, batch);
    dispatch->bindings[SCENE_BINDING] = gv_buffer_whole(raster->scene);
    for (uint32_t i = 0; i < GV_FRAMEBUFFER_IMAGES; i++) {
        dispatch->images[FIRST_IMAGE_BINDING + i] = gv_framebuffer_image(raster->framebuffer, i);
    }
    dispatch->images[STENCIL_BINDING] =
        gv_framebuffer_image(raster->framebuffer, GV_DEPTH_STENCIL_IMAGE);

    const struct gv_workload_push early_push = {
        .key = round->key, .variants = round->variants, .sampler = UINT32_MAX};
    struct gv_dispatch early_read = *dispatch;
    early_read.bindings[0] = gv_buffer_whole(raster->unread);
    early_read.push = &early_push;

    const float scale[] = {2.0F / (WIDTH * GV_SUBPIXELS),
                           2.0F / (float)(rows_for(raster->tiles) * GV_SUBPIXELS)};
    const struct gv_dispatch state = {
        raster->pipeline, {{raster->scene, 0, sizeof(struct scene)}}, .push = scale};
    for (uint32_t step = 0; step < round->steps; step++) {
        if (step > 0) {
            gv_batch_dispatch(batch, &early_read);
        }
        gv_batch_barrier(batch);
        /* The stencil alternates, so that one render cannot pass for the next. */
        gv_batch_draw(batch, &state,
                      (struct gv_draw){raster->framebuffer, rows_for(round->groups),
                                       first_stencil(round) ^ step % 2 << 7, 3 * GV_TILE_TRIANGLES,
                                       round->groups});
    }
}

static bool is_within(const char *what, double value, double least, double most,
                      struct gv_case_error *wrong)
{
    if (value >= least && value <= most) {
        return true;
    }
    GV_FORMAT(wrong->expected, least < most ? "%s from %.9g to %.9g" : "%s %.9g", what, least,
              most);
    GV_FORMAT(wrong->actual, "%.9g", value);
    return false;
}

static bool judge_colors(const struct gv_sample_colors *colors, const uint32_t *words,
                         struct gv_case_error *wrong)
{
    static const char *const names[GV_FLAT_COLORS][4] = {
        {"blended red", "blended green", "blended blue", "blended alpha"},
        {"added red", "added green", "added blue", "added alpha"},
        {"opaque red", "opaque green", "opaque blue", "opaque alpha"},
    };
    for (size_t i = GV_FLAT_COLORS; i-- > 0;) {
        for (size_t channel = 0; channel < 4; channel++) {
            double exact = colors->channels[i][channel];
            if (!is_within(names[i][channel], words[i] >> 8 * channel & 255,
                           exact - colors->errors[i], exact + colors->errors[i], wrong)) {
                return false;
            }
        }
    }
    return true;
}

static double last_of(struct gv_float_span span)
{
    return gv_float_from(span.first + span.more);
}

static bool judge_sample(const struct gv_drawn_tile *drawn, const struct gv_sample *sample,
                         struct gv_case_error *wrong)
{
    uint32_t pixel = sample->operands[0] % GV_TILE_PIXELS;
    uint32_t number = sample->operation % GV_RASTER_SAMPLES;
    const struct gv_sample_colors *colors = &drawn->colors[pixel][number];
    struct gv_float_span depth = drawn->tile.limits[pixel][number].depth;
    struct gv_float_span value = drawn->tile.limits[pixel][number].value;
    uint32_t interpolated = sample->results[GV_INTERPOLATED];
    double alpha = colors->channels[GV_REPLACED][3];
    return is_within("stencil", sample->operands[1], colors->stencil, colors->stencil, wrong) &&
           judge_colors(colors, sample->results, wrong) &&
           is_within("depth", gv_float_from(sample->operands[2]), gv_float_from(depth.first),
                     last_of(depth), wrong) &&
           is_within("alpha beside the interpolated value", interpolated >> 24, alpha, alpha,
                     wrong) &&
           is_within(
               "interpolated value",
               gv_float_from(value.first + ((interpolated - value.first) & GV_INTERPOLATED_MASK)),
               gv_float_from(value.first), last_of(value), wrong);
}

static bool judge_summary(const struct gv_round *round, const struct gv_sample *sample,
                          struct gv_case_error *wrong)
{
    const uint32_t *results = sample->results;
    const struct {
        bool is_wrong;
        const char *expected;
        const char *actual;
    } checks[] = {
        {results[2] != round->steps - 1, "every render to be read", "some were not"},
        {results[1] != 0, "the same bits from every render", "they differ"},
        {(results[0] & 4) != 0, "the resolved color to be the samples' average", "it is not"},
        {results[0] != 0, "depth and the interpolated value to be in range", "they are not"},
    };
    for (size_t i = 0; i < GV_COUNT_OF(checks); i++) {
        if (checks[i].is_wrong) {
            GV_FORMAT(wrong->expected, "%s", checks[i].expected);
            GV_FORMAT(wrong->actual, "%s", checks[i].actual);
            return false;
        }
    }
    return true;
}

static void describe(const struct gv_round *round, char *text, size_t size)
{
    gv_append(text, size,
              "checksum of a pixel in %" PRIu32 " renders; a group is a tile of %d x %d pixels",
              round->steps, GV_TILE_WIDTH, GV_TILE_HEIGHT);
}

static bool judge(const struct gv_round *round, const struct gv_sample *sample,
                  struct gv_case_error *wrong)
{
    const struct raster *raster = round->workload->context;
    const struct gv_drawn_tile *drawn =
        &raster->drawn[round->number % GV_ROUND_DEPTH][gv_variant_of(round, round->sampler)];
    if (sample->operation == SUMMARY ? judge_summary(round, sample, wrong)
                                     : judge_sample(drawn, sample, wrong)) {
        return true;
    }
    uint32_t pixel = sample->operands[0];
    GV_APPEND(wrong->inputs, "pixel (%" PRIu32 ", %" PRIu32 ") of the tile", pixel % GV_TILE_WIDTH,
              pixel / GV_TILE_WIDTH);
    if (sample->operation != SUMMARY) {
        GV_APPEND(wrong->inputs, ", sample %" PRIu32, sample->operation);
    }
    return false;
}

GV_UNIT(raster, "unit.raster",
        {.needs = {GV_FEATURE_GRAPHICS},
         .drawing = &drawing,
         .workload = {
             .shaders = reading_shaders,
             .set_up = set_up,
             .layout = &reading_layout,
             .variants = VARIANTS,
             .min_steps = 2,
             .max_steps = MAX_RENDERS,
             .step_operations = GV_TILE_PIXELS,
             .record = render,
             .judge = judge,
             .samples = GV_RASTER_SAMPLES + 1,
             .describe = describe,
         }});
