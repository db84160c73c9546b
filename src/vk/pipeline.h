/* Pipelines. Each has its own layout and status, and remembers what it was made from. */
#ifndef GV_VK_PIPELINE_H
#define GV_VK_PIPELINE_H

#include "vk/gpu.h"

enum {
    GV_BUFFER_BINDINGS = 4, /* the least that Vulkan guarantees; only the first may be buffers */
    GV_BINDINGS = 12,
    GV_MAX_CONSTANTS = 16,
};

/* Embedded SPIR-V. gpuvet_add_shader(NAME ...) in CMake defines gv_shader_NAME. It has no bytes if
 * the build's glslang is too old for it. */
struct gv_shader {
    const char *name;
    const uint32_t *words;
    size_t bytes;
};

enum gv_descriptor {
    GV_DESCRIPTOR_NONE,
    GV_DESCRIPTOR_BUFFER,  /* a storage buffer */
    GV_DESCRIPTOR_UNIFORM, /* a uniform buffer; at most one in a layout */
    GV_DESCRIPTOR_TEXTURE, /* an image with its sampler; of a depth and stencil image, the depth */
    GV_DESCRIPTOR_STENCIL, /* the same for the stencil */
    GV_DESCRIPTOR_IMAGE,   /* a storage image */
    GV_DESCRIPTOR_SAMPLED_IMAGE,  /* a texture without its sampler */
    GV_DESCRIPTOR_SAMPLER,        /* a texture's sampler alone */
    GV_DESCRIPTOR_UNIFORM_TEXELS, /* a texture that is a texel buffer */
    GV_DESCRIPTOR_STORAGE_TEXELS, /* a storage image that is one */
    GV_DESCRIPTOR_SCENE,
    GV_DESCRIPTOR_COUNT,
};

/* What a shader may use. */
struct gv_layout {
    enum gv_descriptor bindings[GV_BINDINGS]; /* of set 0 */
    uint32_t push_bytes;                      /* at most 128 */
};

struct gv_constants {
    uint32_t values[GV_MAX_CONSTANTS]; /* by specialization constant id */
    uint32_t count;
};

/* An initializer for the constants with ids from 0 on. */
#define GV_CONSTANTS(...)                                                                          \
    {                                                                                              \
        {__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)                        \
    }

/* All that a pipeline is made from. What it points to outlasts the pipeline, and a shader's name is
 * static. */
struct gv_pipeline_spec {
    const struct gv_shader *shader;
    const struct gv_layout *layout;
    struct gv_constants constants;
    bool full_subgroups;    /* with GV_FEATURE_FULL_SUBGROUPS: every lane of a subgroup is in use */
    uint32_t subgroup_size; /* one of the device's subgroup_sizes; with 0 the driver chooses */
    /* Makes it a graphics pipeline, as in vk/raster.h, and `shader` its fragment shader. */
    const struct gv_shader *vertex_shader;
};

struct gv_pipeline;

struct gv_pipeline_name {
    char text[256];
};

/* "shader int_i32_1 with constants 64, 1, 0". */
struct gv_pipeline_name gv_name_pipeline(const struct gv_pipeline_spec *spec);

/* Shaders and layouts are compared by address. */
bool gv_is_same_pipeline(const struct gv_pipeline_spec *a, const struct gv_pipeline_spec *b);

/* A pipeline that the driver refused is returned too. NULL only if the host is out of memory. */
struct gv_pipeline *gv_pipeline_create(struct gv_gpu *gpu, const struct gv_pipeline_spec *spec);

/* Accepts NULL. Batches that use the pipeline must have ended, or been destroyed. */
void gv_pipeline_destroy(struct gv_pipeline *pipeline);

/* Only with the status GV_OK can it be dispatched. The message names the shader and constants. */
const struct gv_failure *gv_pipeline_failure(const struct gv_pipeline *pipeline);

const struct gv_pipeline_spec *gv_pipeline_spec(const struct gv_pipeline *pipeline);

#endif
