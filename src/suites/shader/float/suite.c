/* shader.float.*, shader.float-controls.* and shader.matrix.*. A pipeline serves one table in one
 * type, size and execution mode. */
#include "base/bits.h"
#include "suites/shader/float/expected.h"
#include "suites/shader/float/form.h"
#include "suites/shader/float/inputs.h"

#define MODE_SHADERS(name)                                                                         \
    extern const struct gv_shader gv_shader_##name##_specials, gv_shader_##name##_preserve,        \
        gv_shader_##name##_flush, gv_shader_##name##_rte, gv_shader_##name##_rtz;                  \
    static const struct gv_shader *const name##_modes[] = {                                        \
        &gv_shader_##name##_specials, &gv_shader_##name##_preserve, &gv_shader_##name##_flush,     \
        &gv_shader_##name##_rte, &gv_shader_##name##_rtz}

/* The squares, and then the others; each by its columns. */
#define SHAPE_SHADERS(name)                                                                        \
    extern const struct gv_shader gv_shader_##name##_2x2, gv_shader_##name##_3x3,                  \
        gv_shader_##name##_4x4, gv_shader_##name##_2x3, gv_shader_##name##_3x4,                    \
        gv_shader_##name##_4x2;                                                                    \
    static const struct gv_shader *const name##_shapes[] = {                                       \
        &gv_shader_##name##_2x2, &gv_shader_##name##_3x3, &gv_shader_##name##_4x4,                 \
        &gv_shader_##name##_2x3, &gv_shader_##name##_3x4, &gv_shader_##name##_4x2}

#define TYPE_SHADERS(type)                                                                         \
    GV_VECTOR_SHADERS(float_##type);                                                               \
    MODE_SHADERS(float_##type);                                                                    \
    SHAPE_SHADERS(float_matrix_##type);                                                            \
    MODE_SHADERS(float_matrix_##type)

TYPE_SHADERS(f16);
TYPE_SHADERS(f32);
TYPE_SHADERS(f64);
MODE_SHADERS(float_convert_f16);
MODE_SHADERS(float_convert_f32);

static const struct type_shaders {
    const struct gv_shader *const *widths, *const *vector_modes;
    const struct gv_shader *const *shapes, *const *matrix_modes;
    const struct gv_shader *const *conversion_modes;
} shaders[] = {
    [GV_F16] = {float_f16_shaders, float_f16_modes, float_matrix_f16_shapes, float_matrix_f16_modes,
                float_convert_f16_modes},
    [GV_F32] = {float_f32_shaders, float_f32_modes, float_matrix_f32_shapes, float_matrix_f32_modes,
                float_convert_f32_modes},
    [GV_F64] = {float_f64_shaders, float_f64_modes, float_matrix_f64_shapes, float_matrix_f64_modes,
                NULL},
};

static const struct gv_shader *shader_of(const struct gv_float_form *form)
{
    const struct type_shaders *type = &shaders[form->type];
    if (form->mode) {
        const struct gv_shader *const *modes = form->table == GV_FLOAT_CONVERSIONS
                                                   ? type->conversion_modes
                                               : form->columns ? type->matrix_modes
                                                               : type->vector_modes;
        return modes[gv_lowest_bit(form->mode)];
    }
    if (form->columns) {
        return type->shapes[form->columns - 2 + (form->columns == form->lanes ? 0 : 3)];
    }
    return type->widths[form->lanes - 1];
}

static struct gv_pipeline_spec pipeline_spec(const struct gv_float_form *form)
{
    return (struct gv_pipeline_spec){
        .shader = shader_of(form),
        .layout = &gv_case_layout,
        .constants = GV_CONSTANTS(GV_OPERATION_GROUP_SIZE, (uint32_t)form->table,
                                  (form->row->traits & GV_OWN_PIPELINE) != 0)};
}

static bool has_mode(const struct gv_capabilities *device, const struct gv_float_form *form,
                     char reason[GV_REASON_SIZE])
{
    static const char *const properties[] = {"SignedZeroInfNanPreserve", "DenormPreserve",
                                             "DenormFlushToZero", "RoundingModeRTE",
                                             "RoundingModeRTZ"};
    if (!gv_has_feature(device, GV_FEATURE_FLOAT_CONTROLS, reason)) {
        return false;
    }
    if (!(device->float_controls[form->type] & form->mode)) {
        gv_format(reason, GV_REASON_SIZE, "the device lacks shader%sFloat%u",
                  properties[gv_lowest_bit(form->mode)], (unsigned)gv_bits_of(form->type));
        return false;
    }
    /* A conversion's shader has two sizes of float, and glslang can give a mode to only one. */
    if (form->table == GV_FLOAT_CONVERSIONS && device->linked_float_controls & form->mode) {
        gv_format(reason, GV_REASON_SIZE, "the device cannot set %s for one size of float alone",
                  properties[gv_lowest_bit(form->mode)]);
        return false;
    }
    return true;
}

static bool supports(const struct gv_capabilities *device, struct gv_float_form form,
                     char reason[GV_REASON_SIZE])
{
    struct gv_instruction instruction = gv_float_instruction(&form);
    return gv_has_types(device, &instruction, reason) &&
           (!form.mode || has_mode(device, &form, reason));
}

static struct gv_float_form form_of(const struct gv_test_context *test)
{
    const enum gv_float_family *family = test->suite->data;
    return gv_float_form_of(*family, test->member);
}

static enum gv_status prepare(struct gv_test_context *test)
{
    struct gv_float_form form = form_of(test);
    return gv_precompile(test, pipeline_spec(&form));
}

static enum gv_status run_test(struct gv_test_context *test)
{
    struct gv_float_form form = form_of(test);
    bool is_conversion = form.table == GV_FLOAT_CONVERSIONS;
    struct gv_operation operation = {
        .instruction = gv_float_instruction(&form),
        .pipeline = pipeline_spec(&form),
        .code = form.code,
        .word_bytes = form.type == (is_conversion ? GV_F32 : GV_F64) ? 8 : 4,
        .loaded_planes = form.lanes * (form.columns ? 2 * form.columns : GV_FLOAT_OPERANDS),
        .cases = gv_float_case_count(&form),
        .row = &form,
        .generate = gv_generate_floats,
        .expect = gv_expect_floats,
    };
    /* The instruction alone would get the mode for both sizes, which the device may not have. */
    if (is_conversion && !(test->capabilities->float_controls[form.type + 1] & form.mode)) {
        operation.instruction.name = NULL;
    }
    return gv_check_operation(test, &operation);
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_estimate_cases(run, run->count * 5e-3, run->count * 15e-3);
}

#define FAMILY(suite, family, count, prefix, text)                                                 \
    static void suite##_name(uint32_t member, char name[GV_NAME_SIZE])                             \
    {                                                                                              \
        struct gv_float_form form = gv_float_form_of(family, member);                              \
        gv_float_test_name(&form, name);                                                           \
    }                                                                                              \
    static bool suite##_is_supported(const struct gv_capabilities *device, uint32_t member,        \
                                     char reason[GV_REASON_SIZE])                                  \
    {                                                                                              \
        return supports(device, gv_float_form_of(family, member), reason);                         \
    }                                                                                              \
    const struct gv_suite gv_suite_##suite = {                                                     \
        .name = (prefix),                                                                          \
        .summary = (text),                                                                         \
        GV_CASE_TEST,                                                                              \
        .member_count = (count),                                                                   \
        .member_name = suite##_name,                                                               \
        .is_supported = suite##_is_supported,                                                      \
        .estimate = estimate,                                                                      \
        .prepare = prepare,                                                                        \
        .run = run_test,                                                                           \
        .data = &(const enum gv_float_family){family},                                             \
    }

FAMILY(shader_float, GV_FAMILY_FLOAT, GV_FLOAT_TESTS, "shader.float",
       "float arithmetic, comparisons and functions, within Vulkan's error bounds");
FAMILY(shader_float_controls, GV_FAMILY_FLOAT_CONTROLS, GV_FLOAT_CONTROL_TESTS,
       "shader.float-controls", "zeros, denormals, infinities, NaN and rounding in each mode");
FAMILY(shader_matrix, GV_FAMILY_MATRIX, GV_MATRIX_TESTS, "shader.matrix",
       "matrix products, transposes, determinants and inverses");
