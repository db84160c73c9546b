#include "reproducer/needs.h"

#include "spirv/constants.h"

#include <inttypes.h>

const char *const gv_float_control_modes[GV_FLOAT_CONTROL_COUNT] = {
    "SignedZeroInfNanPreserve", "DenormPreserve", "DenormFlushToZero", "RoundingModeRTE",
    "RoundingModeRTZ"};

/* Those capabilities that one feature alone allows. */
static const struct {
    const char *capability;
    enum gv_feature feature;
} features[] = {
    {"Int8", GV_FEATURE_INT8},
    {"Int16", GV_FEATURE_INT16},
    {"Int64", GV_FEATURE_INT64},
    {"Float16", GV_FEATURE_FLOAT16},
    {"Float64", GV_FEATURE_FLOAT64},
    {"BFloat16TypeKHR", GV_FEATURE_BFLOAT16},
    {"Float8EXT", GV_FEATURE_FLOAT8},
    {"DotProduct", GV_FEATURE_INTEGER_DOT_PRODUCT},
    {"DenormPreserve", GV_FEATURE_FLOAT_CONTROLS},
    {"DenormFlushToZero", GV_FEATURE_FLOAT_CONTROLS},
    {"SignedZeroInfNanPreserve", GV_FEATURE_FLOAT_CONTROLS},
    {"RoundingModeRTE", GV_FEATURE_FLOAT_CONTROLS},
    {"RoundingModeRTZ", GV_FEATURE_FLOAT_CONTROLS},
    {"VulkanMemoryModel", GV_FEATURE_MEMORY_MODEL},
    {"VulkanMemoryModelDeviceScope", GV_FEATURE_MEMORY_MODEL_DEVICE_SCOPE},
    {"CooperativeMatrixKHR", GV_FEATURE_KHR_MATRIX},
    {"CooperativeMatrixNV", GV_FEATURE_NV_MATRIX},
    {"BFloat16CooperativeMatrixKHR", GV_FEATURE_BFLOAT16_MATRIX},
    {"Float8CooperativeMatrixEXT", GV_FEATURE_FLOAT8_MATRIX},
    {"PhysicalStorageBufferAddresses", GV_FEATURE_BUFFER_ADDRESSES},
    {"GroupNonUniform", GV_FEATURE_SUBGROUP_BASIC},
    {"GroupNonUniformVote", GV_FEATURE_SUBGROUP_VOTE},
    {"GroupNonUniformArithmetic", GV_FEATURE_SUBGROUP_ARITHMETIC},
    {"GroupNonUniformBallot", GV_FEATURE_SUBGROUP_BALLOT},
    {"GroupNonUniformShuffle", GV_FEATURE_SUBGROUP_SHUFFLE},
    {"GroupNonUniformShuffleRelative", GV_FEATURE_SUBGROUP_SHUFFLE_RELATIVE},
    {"GroupNonUniformClustered", GV_FEATURE_SUBGROUP_CLUSTERED},
    {"GroupNonUniformQuad", GV_FEATURE_SUBGROUP_QUAD},
};

const char *gv_read_shader(const struct gv_reproducer *reproducer, struct gv_module *module)
{
    return gv_module_read(module, reproducer->shader.words, reproducer->shader.count);
}

static void add_capabilities(const struct gv_module *module, bool needs[GV_FEATURE_COUNT])
{
    GV_FOR_EACH_INSTRUCTION (module, at) {
        for (size_t i = 0;
             gv_opcode_at(module, at) == GV_OP_Capability && i < GV_COUNT_OF(features); i++) {
            needs[features[i].feature] |=
                gv_word_at(module, at, 1) ==
                gv_find_enumerant_named('C', features[i].capability)->value;
        }
    }
}

void gv_add_evident_needs(struct gv_reproducer *reproducer)
{
    bool *needs = reproducer->needs;
    needs[GV_FEATURE_FULL_SUBGROUPS] |= reproducer->full_subgroups;
    needs[GV_FEATURE_SUBGROUP_SIZE_CONTROL] |= reproducer->subgroup_size > 0;
    for (size_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        needs[GV_FEATURE_BUFFER_ADDRESSES] |= reproducer->buffers[i].address_word > 0;
    }
    struct gv_module module;
    if (!gv_read_shader(reproducer, &module)) {
        needs[GV_FEATURE_SPIRV_1_4] |= gv_spirv_minor_version(&module) >= 4;
        add_capabilities(&module, needs);
    }
    gv_module_finish(&module);
}

static bool has_mode(const struct gv_module *module, size_t at,
                     const struct gv_capabilities *device, char reason[GV_REASON_SIZE])
{
    uint32_t bits = gv_word_at(module, at, 3);
    unsigned controls = device->float_controls[bits == 16 ? GV_F16 : bits == 32 ? GV_F32 : GV_F64];
    for (size_t i = 0; i < GV_FLOAT_CONTROL_COUNT; i++) {
        const char *name = gv_float_control_modes[i];
        if (gv_find_enumerant_named('X', name)->value == gv_word_at(module, at, 2) &&
            !(controls >> i & 1)) {
            gv_format(reason, GV_REASON_SIZE, "the device lacks shader%sFloat%" PRIu32, name, bits);
            return false;
        }
    }
    return true;
}

static bool is_number_type(const struct gv_module *module, size_t type, enum gv_number_type number)
{
    bool is_encoded = number == GV_BF16 || number == GV_E4M3 || number == GV_E5M2;
    return number < GV_NUMBER_TYPE_COUNT && gv_bits_of(number) == gv_word_at(module, type, 2) &&
           (gv_opcode_at(module, type) == GV_OP_TypeFloat
                ? gv_is_float(number) && is_encoded == (gv_length_at(module, type) > 3)
                : !gv_is_float(number));
}

/* Of a multiplication of m x k by k x n. */
static bool has_shape(const struct gv_module *module, size_t at,
                      const struct gv_capabilities *device, char reason[GV_REASON_SIZE])
{
    /* The types of A, B, C and the result, as in enum gv_matrix_role. */
    size_t types[GV_MATRIX_ROLE_COUNT];
    for (size_t role = 0; role < GV_MATRIX_ROLE_COUNT; role++) {
        types[role] = gv_type_of(module, gv_word_at(module, at, role < 3 ? 3 + role : 2));
    }
    uint32_t m = gv_constant_value(module, gv_word_at(module, types[0], 4)).value;
    uint32_t k = gv_constant_value(module, gv_word_at(module, types[0], 5)).value;
    uint32_t n = gv_constant_value(module, gv_word_at(module, types[1], 5)).value;
    bool is_nv = gv_opcode_at(module, at) == GV_OP_CooperativeMatrixMulAddNV;
    for (uint32_t i = 0; i < device->matrix_shape_count; i++) {
        const struct gv_matrix_shape *shape = &device->matrix_shapes[i];
        bool fits = is_nv == (shape->form == GV_FEATURE_NV_MATRIX) && shape->m == m &&
                    shape->n == n && shape->k == k;
        for (size_t role = 0; role < GV_MATRIX_ROLE_COUNT; role++) {
            size_t component = gv_definition(module, gv_word_at(module, types[role], 2));
            fits = fits && is_number_type(module, component, shape->types[role]);
        }
        if (fits) {
            return true;
        }
    }
    gv_format(reason, GV_REASON_SIZE,
              "the device lacks cooperative matrices of %" PRIu32 " x %" PRIu32 " x %" PRIu32
              " in these types",
              m, n, k);
    return false;
}

static bool fits_groups(const struct gv_reproducer *reproducer, const struct gv_module *module,
                        const struct gv_capabilities *device, char reason[GV_REASON_SIZE])
{
    uint32_t size[3];
    gv_find_group_size(module, size);
    bool fits = true;
    uint64_t invocations = 1;
    for (size_t axis = 0; axis < 3 && fits; axis++) {
        invocations *= size[axis];
        fits = size[axis] <= device->max_group_size[axis] &&
               invocations <= device->max_group_invocations;
    }
    gv_format(reason, GV_REASON_SIZE,
              "the device lacks work groups of %" PRIu32 " x %" PRIu32 " x %" PRIu32, size[0],
              size[1], size[2]);
    uint32_t lanes = reproducer->subgroup_size;
    if (fits && lanes) {
        fits = (device->subgroup_sizes & lanes) &&
               invocations <= (uint64_t)lanes * device->max_group_subgroups;
        gv_append(reason, GV_REASON_SIZE, " in subgroups of %" PRIu32, lanes);
    } else if (fits && reproducer->full_subgroups) {
        fits = size[0] % GV_MAX(device->subgroup_size, 1) == 0;
        gv_append(reason, GV_REASON_SIZE, " in full subgroups");
    }
    return fits;
}

static bool fits_shader(const struct gv_module *module, const struct gv_capabilities *device,
                        char reason[GV_REASON_SIZE])
{
    bool fits = true;
    GV_FOR_EACH_INSTRUCTION (module, at) {
        uint32_t opcode = gv_opcode_at(module, at);
        if (opcode == GV_OP_ExecutionMode) {
            fits = fits && has_mode(module, at, device, reason);
        } else if (opcode == GV_OP_CooperativeMatrixMulAddKHR ||
                   opcode == GV_OP_CooperativeMatrixMulAddNV) {
            fits = fits && has_shape(module, at, device, reason);
        }
    }
    return fits;
}

static bool fits_image(const struct gv_image_spec *image, const struct gv_capabilities *device,
                       char reason[GV_REASON_SIZE])
{
    bool is_stored = image->use == GV_IMAGE_STORAGE;
    bool is_filtered = !is_stored && image->sampler.filter != GV_FILTER_NEAREST;
    unsigned ability = is_stored ? GV_CAN_STORE : is_filtered ? GV_CAN_FILTER : GV_CAN_SAMPLE;
    if (image->width == 0 || (device->formats[image->format] & ability)) {
        return true;
    }
    gv_format(reason, GV_REASON_SIZE, "the device cannot %s images of VK_FORMAT_%s",
              is_stored     ? "store to"
              : is_filtered ? "filter"
                            : "sample",
              gv_image_format_name(image->format));
    return false;
}

static const char *read_specialized(const struct gv_reproducer *reproducer,
                                    struct gv_module *module)
{
    const char *problem = gv_read_shader(reproducer, module);
    if (!problem) {
        gv_specialize(module, reproducer->constants.values, reproducer->constants.count);
    }
    return problem;
}

uint32_t gv_group_invocations(const struct gv_reproducer *reproducer)
{
    struct gv_module module;
    uint32_t size[3] = {0};
    if (!read_specialized(reproducer, &module)) {
        gv_find_group_size(&module, size);
    }
    gv_module_finish(&module);
    return size[0] * size[1] * size[2];
}

bool gv_fits_device(const struct gv_reproducer *reproducer, const struct gv_capabilities *device,
                    char reason[GV_REASON_SIZE])
{
    struct gv_module module;
    const char *problem = read_specialized(reproducer, &module);
    if (problem) {
        gv_format(reason, GV_REASON_SIZE, "%s", problem);
    }
    bool fits = !problem && fits_groups(reproducer, &module, device, reason) &&
                fits_shader(&module, device, reason) &&
                fits_image(&reproducer->image, device, reason);
    gv_module_finish(&module);
    return fits;
}
