/* Runs one small scenario on the first GPU, and prints the words that its shader stored. With it
 * the simulator's own tests see exactly what a fault changed. */
#include "shader_file.h"
#include "vk/instance.h"
#include "vk/raster.h"
#include "vk/scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The twins of probe.glsl's. */
enum {
    SIDE = 8,
    SLOTS = 16,
    WORDS = SIDE * SIDE * SLOTS,
};

enum {
    LACKS_FEATURE = 3,
    FRAMEBUFFER_SIDE = 256, /* a buffer of an image's size would get an address */
};

struct probe {
    struct gv_gpu *gpu;
    struct gv_batch *batch;
    struct gv_buffer *words;
    struct gv_dispatch dispatch; /* the last command, which stores the words */

    struct gv_pipeline *pipelines[2];
    struct gv_image *images[2];
    struct gv_framebuffer *framebuffer;
    struct gv_scene *scene;
};

static enum gv_status compile(struct probe *probe, struct gv_pipeline_spec spec,
                              struct gv_pipeline **pipeline)
{
    *pipeline = gv_pipeline_create(probe->gpu, &spec);
    return *pipeline ? gv_pipeline_failure(*pipeline)->status : GV_OUT_OF_MEMORY;
}

/* Texel i holds the word i, and the second level goes on from the first. */
static enum gv_status prepare_images(struct probe *probe)
{
    struct gv_image_spec spec = {GV_IMAGE_TEXTURE, GV_FORMAT_RGBA8, SIDE, SIDE, .levels = 2};
    GV_TRY(gv_image_create(probe->gpu, spec, &probe->images[0]));
    spec.use = GV_IMAGE_STORAGE;
    spec.levels = 1;
    GV_TRY(gv_image_create(probe->gpu, spec, &probe->images[1]));
    uint32_t *words = gv_buffer_data(probe->words);
    for (uint32_t i = 0; i < 2 * SIDE * SIDE; i++) {
        words[i] = i;
    }
    gv_batch_upload(probe->batch, gv_buffer_whole(probe->words), probe->images[0]);
    gv_batch_discard(probe->batch, probe->images[1]);
    probe->dispatch.images[1] = probe->images[0];
    probe->dispatch.images[2] = probe->images[1];
    return GV_OK;
}

static enum gv_status prepare_drawing(struct probe *probe)
{
    static const struct gv_layout layout = {.bindings = {GV_DESCRIPTOR_BUFFER}};
    struct gv_pipeline_spec spec = {load_shader("fragment"), &layout,
                                    .vertex_shader = load_shader("vertex")};
    GV_TRY(compile(probe, spec, &probe->pipelines[1]));
    GV_TRY(
        gv_framebuffer_create(probe->gpu, FRAMEBUFFER_SIDE, FRAMEBUFFER_SIDE, &probe->framebuffer));
    struct gv_dispatch state = {probe->pipelines[1], .bindings = {gv_buffer_whole(probe->words)}};
    gv_batch_draw(
        probe->batch, &state,
        (struct gv_draw){probe->framebuffer, SIDE, .stencil = 1, .vertices = 3, .instances = 3});
    const uint32_t read[] = {0, GV_RESOLVED_IMAGE, GV_DEPTH_STENCIL_IMAGE, GV_DEPTH_STENCIL_IMAGE};
    for (size_t i = 0; i < GV_COUNT_OF(read); i++) {
        probe->dispatch.images[1 + i] = gv_framebuffer_image(probe->framebuffer, read[i]);
    }
    return GV_OK;
}

/* One large triangle, at z = 2. */
static enum gv_status prepare_rays(struct probe *probe)
{
    static const struct gv_position vertices[] = {{{-1, -1, 0}}, {{99, -1, 0}}, {{-1, 99, 0}}};
    static const struct gv_position offset = {{0, 0, 2}};
    GV_TRY(gv_scene_create(probe->gpu, &(struct gv_scene_spec){vertices, 1, &offset, 1},
                           &probe->scene));
    probe->dispatch.scene = probe->scene;
    return GV_OK;
}

/* So that the words are those of a second run. */
static enum gv_status run_first(struct probe *probe)
{
    gv_batch_dispatch(probe->batch, &probe->dispatch);
    gv_batch_barrier(probe->batch);
    return GV_OK;
}

/* Each has a compute shader of its name. */
static const struct scenario {
    const char *name;
    enum gv_feature feature;
    enum gv_status (*prepare)(struct probe *probe);
    struct gv_layout layout;
} scenarios[] = {
    {"values", GV_FEATURE_INT8, NULL, {.bindings = {GV_DESCRIPTOR_BUFFER}}},
    {"structs", GV_FEATURE_NONE, NULL, {.bindings = {GV_DESCRIPTOR_BUFFER}}},
    {"placement", GV_FEATURE_NONE, run_first, {.bindings = {GV_DESCRIPTOR_BUFFER}}},
    {"images",
     GV_FEATURE_NONE,
     prepare_images,
     {.bindings = {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_TEXTURE, GV_DESCRIPTOR_IMAGE}}},
    {"drawing",
     GV_FEATURE_GRAPHICS,
     prepare_drawing,
     {.bindings = {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_TEXTURE, GV_DESCRIPTOR_TEXTURE,
                   GV_DESCRIPTOR_TEXTURE, GV_DESCRIPTOR_STENCIL}}},
    {"rays",
     GV_FEATURE_RAY_QUERY,
     prepare_rays,
     {.bindings = {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_SCENE}}},
};

static enum gv_status run(struct probe *probe, const struct scenario *scenario)
{
    GV_TRY(gv_batch_create(probe->gpu, &probe->batch));
    GV_TRY(gv_buffer_create(probe->gpu, GV_MEMORY_HOST, WORDS * sizeof(uint32_t), &probe->words));
    struct gv_pipeline_spec spec = {load_shader(scenario->name), .layout = &scenario->layout};
    GV_TRY(compile(probe, spec, &probe->pipelines[0]));
    probe->dispatch = (struct gv_dispatch){
        probe->pipelines[0], .bindings = {gv_buffer_whole(probe->words)}, .groups = {2, 2, 2}};
    GV_TRY(gv_batch_begin(probe->batch));
    GV_TRY(scenario->prepare ? scenario->prepare(probe) : GV_OK);
    gv_batch_dispatch(probe->batch, &probe->dispatch);
    GV_TRY(gv_batch_run(probe->batch, NULL));
    const uint32_t *words = gv_buffer_data(probe->words);
    for (uint32_t i = 0; i < WORDS; i++) {
        printf("%" PRIu32 "\n", words[i]);
    }
    return GV_OK;
}

static void release(struct probe *probe)
{
    gv_batch_destroy(probe->batch);
    for (size_t i = 0; i < 2; i++) {
        gv_pipeline_destroy(probe->pipelines[i]);
        gv_image_destroy(probe->images[i]);
    }
    gv_framebuffer_destroy(probe->framebuffer);
    gv_scene_destroy(probe->scene);
    gv_buffer_destroy(probe->words);
    gv_gpu_destroy(probe->gpu);
}

static int run_on_first_gpu(const struct scenario *scenario)
{
    static struct gv_watch watch = {.hang_timeout = 120, .slow_call_timeout = 120};
    struct gv_outcome failure = {0};
    struct gv_instance *instance = gv_instance_create(&failure);
    struct probe probe = {0};
    int status = EXIT_FAILURE;
    if (instance && gv_gpu_create(instance, 0, &watch, &probe.gpu) == GV_OK) {
        if (!gv_gpu_capabilities(probe.gpu)->has[scenario->feature]) {
            status = LACKS_FEATURE;
        } else if (run(&probe, scenario) == GV_OK) {
            status = EXIT_SUCCESS;
        }
    }
    release(&probe);
    gv_instance_release(instance);
    return status;
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 2 && i < GV_COUNT_OF(scenarios); i++) {
        if (strcmp(scenarios[i].name, argv[1]) == 0) {
            return run_on_first_gpu(&scenarios[i]);
        }
    }
    fputs("usage: sim_probe SCENARIO\n", stderr);
    return EXIT_FAILURE;
}
