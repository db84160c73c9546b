#include "suites/shader/image/image_pipelines.h"

#include "harness/cases/case_image.h"
#include "harness/suite.h"
#include "spirv/case_shader.h"

#define DECLARE(shape)                                                                             \
    extern const struct gv_shader gv_shader_image_##shape, gv_shader_sample_##shape
DECLARE(1d);
DECLARE(1d_array);
DECLARE(2d_array);
DECLARE(3d);
DECLARE(cube);
DECLARE(buffer);
extern const struct gv_shader gv_shader_image_unformatted, gv_shader_image_atomic_signed,
    gv_shader_image_atomic_unsigned, gv_shader_sample_2d, gv_shader_sample_signed,
    gv_shader_sample_unsigned, gv_shader_sample_separate, gv_shader_sample_unnormalized,
    gv_shader_sample_shadow, gv_shader_sample_extended_gather, gv_shader_sample_multisampled;

/* A storage image of these shapes is always RGBA8, and a texture always has floats. */
static const struct {
    const struct gv_shader *storage;
    const struct gv_shader *texture;
} by_shape[GV_SHAPE_COUNT] = {
    [GV_SHAPE_1D] = {&gv_shader_image_1d, &gv_shader_sample_1d},
    [GV_SHAPE_1D_ARRAY] = {&gv_shader_image_1d_array, &gv_shader_sample_1d_array},
    [GV_SHAPE_2D_ARRAY] = {&gv_shader_image_2d_array, &gv_shader_sample_2d_array},
    [GV_SHAPE_3D] = {&gv_shader_image_3d, &gv_shader_sample_3d},
    [GV_SHAPE_CUBE] = {&gv_shader_image_cube, &gv_shader_sample_cube},
    [GV_SHAPE_BUFFER] = {&gv_shader_image_buffer, &gv_shader_sample_buffer},
};

#define LAYOUT(image, sampler)                                                                     \
    {                                                                                              \
        {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER,                                               \
         GV_DESCRIPTOR_BUFFER, [GV_CASE_IMAGE_BINDING] = GV_DESCRIPTOR_##image,                    \
         [GV_CASE_SAMPLER_BINDING] = GV_DESCRIPTOR_##sampler},                                     \
            GV_PUSH_WORDS * sizeof(uint32_t)                                                       \
    }

static const struct gv_layout storage_image = LAYOUT(IMAGE, NONE);
static const struct gv_layout storage_texels = LAYOUT(STORAGE_TEXELS, NONE);
static const struct gv_layout uniform_texels = LAYOUT(UNIFORM_TEXELS, NONE);
static const struct gv_layout combined = LAYOUT(TEXTURE, NONE);
static const struct gv_layout separate = LAYOUT(SAMPLED_IMAGE, SAMPLER);

/* Without the feature, the range of even a constant offset may be empty. */
static bool is_extended_gather(enum gv_image_op op)
{
    return op == GV_IMAGE_GATHER_OFFSET || op == GV_IMAGE_GATHER_ANY_OFFSET ||
           op == GV_IMAGE_GATHER_FOUR_OFFSETS;
}

static const struct gv_shader *storage_shader(const struct gv_image_test *test)
{
    if (gv_is_image_atomic(test->op)) {
        return test->format == GV_FORMAT_R32_SINT ? &gv_shader_image_atomic_signed
                                                  : &gv_shader_image_atomic_unsigned;
    }
    if (test->options & GV_UNFORMATTED) {
        return &gv_shader_image_unformatted;
    }
    return test->shape == GV_SHAPE_2D ? gv_texel_format(test->format)->storage_shader
                                      : by_shape[test->shape].storage;
}

static const struct gv_shader *texture_shader(const struct gv_image_test *test)
{
    enum gv_number_type type = gv_texel_type(gv_texel_format(test->format));
    const struct {
        bool applies;
        const struct gv_shader *shader;
    } choices[] = {
        {test->shape != GV_SHAPE_2D, by_shape[test->shape].texture},
        {test->options & GV_SEPARATE_SAMPLER, &gv_shader_sample_separate},
        {test->sampler.compare != GV_COMPARE_NONE, &gv_shader_sample_shadow},
        {test->sampler.is_unnormalized, &gv_shader_sample_unnormalized},
        {is_extended_gather(test->op), &gv_shader_sample_extended_gather},
        {test->op == GV_IMAGE_SAMPLES, &gv_shader_sample_multisampled},
        {type == GV_I32, &gv_shader_sample_signed},
        {type == GV_U32, &gv_shader_sample_unsigned},
    };
    for (size_t i = 0; i < GV_COUNT_OF(choices); i++) {
        if (choices[i].applies) {
            return choices[i].shader;
        }
    }
    return &gv_shader_sample_2d;
}

struct gv_pipeline_spec gv_image_pipeline(const struct gv_image_test *test)
{
    struct gv_image_spec spec = gv_image_spec_of(test);
    bool is_buffer = test->shape == GV_SHAPE_BUFFER;
    if (spec.use == GV_IMAGE_STORAGE) {
        uint32_t rows = test->shape == GV_SHAPE_1D_ARRAY ? spec.depth : spec.height;
        return (struct gv_pipeline_spec){.shader = storage_shader(test),
                                         .layout = is_buffer ? &storage_texels : &storage_image,
                                         .constants = GV_CONSTANTS(spec.width, rows)};
    }
    const struct gv_layout *layout = test->options & GV_SEPARATE_SAMPLER ? &separate : &combined;
    return (struct gv_pipeline_spec){.shader = texture_shader(test),
                                     .layout = is_buffer ? &uniform_texels : layout,
                                     .constants = GV_CONSTANTS(test->op)};
}

static bool has_ability(const struct gv_capabilities *device, enum gv_image_format format,
                        enum gv_format_ability ability, char reason[GV_REASON_SIZE])
{
    static const char *const uses[] = {
        [GV_CAN_SAMPLE] = "sampled images of",
        [GV_CAN_FILTER] = "linear filtering of",
        [GV_CAN_STORE] = "storage images of",
    };
    if (!(device->formats[format] & ability)) {
        gv_format(reason, GV_REASON_SIZE, "the device lacks %s VK_FORMAT_%s", uses[ability],
                  gv_image_format_name(format));
        return false;
    }
    return true;
}

static bool supports_storage(const struct gv_capabilities *device, const struct gv_image_test *test,
                             char reason[GV_REASON_SIZE])
{
    return has_ability(device, test->format, GV_CAN_STORE, reason) &&
           (!gv_is_extended_format(gv_texel_format(test->format)) ||
            gv_has_feature(device, GV_FEATURE_EXTENDED_IMAGE_FORMATS, reason)) &&
           (!(test->options & GV_UNFORMATTED) ||
            (gv_has_feature(device, GV_FEATURE_IMAGE_READ_WITHOUT_FORMAT, reason) &&
             gv_has_feature(device, GV_FEATURE_IMAGE_WRITE_WITHOUT_FORMAT, reason)));
}

/* Every device has the other shapes of RGBA8, and atomics on 32-bit integers. */
bool gv_supports_image_test(const struct gv_capabilities *device, const struct gv_image_test *test,
                            char reason[GV_REASON_SIZE])
{
    if (test->op < GV_IMAGE_FETCH) {
        return supports_storage(device, test, reason);
    }
    if (test->sampler.compare != GV_COMPARE_NONE && device->has[GV_FEATURE_PORTABILITY]) {
        gv_format(reason, GV_REASON_SIZE,
                  "gpuvet does not enable mutableComparisonSamplers, which this device needs");
        return false;
    }
    bool needs_graphics =
        gv_is_depth_format(gv_texel_format(test->format)) || test->op == GV_IMAGE_SAMPLES;
    return has_ability(device, test->format, GV_CAN_SAMPLE, reason) &&
           (test->sampler.filter == GV_FILTER_NEAREST ||
            has_ability(device, test->format, GV_CAN_FILTER, reason)) &&
           (!needs_graphics || gv_has_feature(device, GV_FEATURE_GRAPHICS, reason)) &&
           (!is_extended_gather(test->op) ||
            gv_has_feature(device, GV_FEATURE_EXTENDED_GATHER, reason));
}
