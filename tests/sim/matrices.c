#include "matrices.h"

#include "instance.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_SHAPES "4x8x2:f16:f32,4x8x2:f16:f16,4x8x2:i8:i32,4x8x2:u8:u32,4x8x2:f32:f32"

enum {
    MAX_SHAPES = 48,
    SUBGROUP_SIZE = 8, /* as in plain/matrix_forms.glsl */
};

/* In the order of SIM_MATRIX_EXTENSIONS. */
enum extension {
    NV,
    KHR,
    BFLOAT16,
    FLOAT8,
    EXTENSIONS,
};

static const char *const extensions[EXTENSIONS] = {SIM_MATRIX_EXTENSIONS};

static bool has(const struct sim_gpu *gpu, enum extension extension)
{
    const char *forms = sim_text(gpu->item, "matrix", "");
    const char *shapes = sim_text(gpu->item, "shapes", DEFAULT_SHAPES);
    const bool asked[EXTENSIONS] = {
        [NV] = sim_listed(forms, "nv"),
        [KHR] = sim_listed(forms, "khr"),
        [BFLOAT16] = strstr(shapes, "bf16") != NULL,
        [FLOAT8] = strstr(shapes, "e4m3") || strstr(shapes, "e5m2"),
    };
    return sim_emulates_matrices(gpu) && asked[extension];
}

static enum extension find_extension(const char *name)
{
    enum extension extension = NV;
    while (extension < EXTENSIONS && strcmp(extensions[extension], name) != 0) {
        extension++;
    }
    return extension;
}

bool sim_matrices_add(const struct sim_gpu *gpu, const char *extension)
{
    return find_extension(extension) < EXTENSIONS && has(gpu, find_extension(extension));
}

bool sim_matrices_leave(const struct sim_gpu *gpu, const char *extension)
{
    return find_extension(extension) < EXTENSIONS && !sim_emulates_matrices(gpu);
}

struct shape {
    uint32_t m;
    uint32_t n;
    uint32_t k;
    uint32_t types[4]; /* the VkComponentType of A, B, C and the result */
    bool saturates;
};

static uint32_t component_type(const char *name)
{
    static const char *const names[] = {"f16", "f32", "f64",  "i8",   "i32",
                                        "u8",  "u32", "bf16", "e4m3", "e5m2"};
    static const uint32_t types[SIM_COUNT(names)] = {0, 1, 2,          3,          5,
                                                     7, 9, 1000141000, 1000491002, 1000491003};
    return types[sim_position_among(name, names, SIM_COUNT(names))];
}

/* Reads MxNxK:FACTOR:SUM, or MxNxK:A:B:C:RESULT, which `:sat` may follow. */
static struct shape parse_shape(char *text)
{
    const char *parts[9] = {0};
    size_t count = 0;
    char *rest = NULL;
    while (count < SIM_COUNT(parts) &&
           (parts[count] = strtok_r(count ? NULL : text, "x:", &rest))) {
        count++;
    }
    bool saturates = count == 8 && strcmp(parts[7], "sat") == 0;
    if (count != 5 && count != 7 && !saturates) {
        sim_give_up("a shape is MxNxK:FACTOR:SUM, or MxNxK:A:B:C:RESULT with an optional :sat");
    }
    struct shape shape = {.m = (uint32_t)strtoul(parts[0], NULL, 10),
                          .n = (uint32_t)strtoul(parts[1], NULL, 10),
                          .k = (uint32_t)strtoul(parts[2], NULL, 10),
                          .saturates = saturates};
    for (size_t i = 0; i < SIM_COUNT(shape.types); i++) {
        shape.types[i] = component_type(parts[3 + (count == 5 ? i / 2 : i)]);
    }
    return shape;
}

static uint32_t subgroup_size(const struct sim_gpu *gpu)
{
    VkPhysicalDeviceSubgroupProperties subgroup = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &subgroup};
    gpu->instance->next.GetPhysicalDeviceProperties2(gpu->lavapipe, &all);
    return subgroup.subgroupSize;
}

static uint32_t list_shapes(const struct sim_gpu *gpu, struct shape shapes[MAX_SHAPES])
{
    const char *list = sim_text(gpu->item, "shapes", DEFAULT_SHAPES);
    char text[64];
    uint32_t count = 0;
    while (count < MAX_SHAPES && sim_next_element(&list, text, sizeof text)) {
        struct shape shape = parse_shape(text);
        if (shape.m * shape.n % SUBGROUP_SIZE != 0) {
            sim_give_up("M x N must be a multiple of 8");
        }
        shapes[count++] = shape;
    }
    if (subgroup_size(gpu) != SUBGROUP_SIZE) {
        sim_give_up("matrix units need subgroups of 8: set LP_NATIVE_VECTOR_WIDTH=256");
    }
    return count;
}

static VkResult get_nv_shapes(VkPhysicalDevice handle, uint32_t *count,
                              VkCooperativeMatrixPropertiesNV *out)
{
    struct shape shapes[MAX_SHAPES];
    VkCooperativeMatrixPropertiesNV rows[MAX_SHAPES];
    uint32_t total = list_shapes((const struct sim_gpu *)handle, shapes);
    for (uint32_t i = 0; i < total; i++) {
        const struct shape *shape = &shapes[i];
        rows[i] =
            (VkCooperativeMatrixPropertiesNV){VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_NV,
                                              NULL,
                                              shape->m,
                                              shape->n,
                                              shape->k,
                                              shape->types[0],
                                              shape->types[1],
                                              shape->types[2],
                                              shape->types[3],
                                              VK_SCOPE_SUBGROUP_NV};
    }
    return sim_enumerate(rows, total, sizeof *rows, count, out);
}

#ifdef VK_KHR_cooperative_matrix
static VkResult get_khr_shapes(VkPhysicalDevice handle, uint32_t *count,
                               VkCooperativeMatrixPropertiesKHR *out)
{
    const struct sim_gpu *gpu = (const struct sim_gpu *)handle;
    if (!sim_emulates_matrices(gpu)) {
        PFN_vkVoidFunction next = gpu->instance->next_physical_address(
            gpu->instance->handle, "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR");
        return ((PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR)next)(gpu->lavapipe, count,
                                                                             out);
    }
    struct shape shapes[MAX_SHAPES];
    VkCooperativeMatrixPropertiesKHR rows[MAX_SHAPES];
    uint32_t total = list_shapes(gpu, shapes);
    for (uint32_t i = 0; i < total; i++) {
        const struct shape *shape = &shapes[i];
        rows[i] =
            (VkCooperativeMatrixPropertiesKHR){VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR,
                                               NULL,
                                               shape->m,
                                               shape->n,
                                               shape->k,
                                               shape->types[0],
                                               shape->types[1],
                                               shape->types[2],
                                               shape->types[3],
                                               shape->saturates,
                                               VK_SCOPE_SUBGROUP_KHR};
    }
    return sim_enumerate(rows, total, sizeof *rows, count, out);
}
#endif

void sim_add_matrix_features(const struct sim_gpu *gpu, void *structure)
{
#define FLAG(extension, tag, type, member)                                                         \
    {                                                                                              \
        extension, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##tag,                                        \
            offsetof(VkPhysicalDevice##type, member)                                               \
    }
    static const struct {
        enum extension extension;
        VkStructureType structure;
        size_t offset;
    } flags[] = {
        FLAG(NV, COOPERATIVE_MATRIX_FEATURES_NV, CooperativeMatrixFeaturesNV, cooperativeMatrix),
#ifdef VK_KHR_cooperative_matrix
        FLAG(KHR, COOPERATIVE_MATRIX_FEATURES_KHR, CooperativeMatrixFeaturesKHR, cooperativeMatrix),
#endif
#ifdef VK_KHR_shader_bfloat16
        FLAG(BFLOAT16, SHADER_BFLOAT16_FEATURES_KHR, ShaderBfloat16FeaturesKHR, shaderBFloat16Type),
        FLAG(BFLOAT16, SHADER_BFLOAT16_FEATURES_KHR, ShaderBfloat16FeaturesKHR,
             shaderBFloat16CooperativeMatrix),
#endif
#ifdef VK_EXT_shader_float8
        FLAG(FLOAT8, SHADER_FLOAT8_FEATURES_EXT, ShaderFloat8FeaturesEXT, shaderFloat8),
        FLAG(FLOAT8, SHADER_FLOAT8_FEATURES_EXT, ShaderFloat8FeaturesEXT,
             shaderFloat8CooperativeMatrix),
#endif
    };
    for (size_t i = 0; i < SIM_COUNT(flags) && sim_emulates_matrices(gpu); i++) {
        if (((VkBaseOutStructure *)structure)->sType == flags[i].structure) {
            VkBool32 flag = has(gpu, flags[i].extension);
            memcpy((char *)structure + flags[i].offset, &flag, sizeof flag);
        }
    }
}

const struct sim_entry sim_matrix_entries[] = {
    SIM_ENTRY(GetPhysicalDeviceCooperativeMatrixPropertiesNV, get_nv_shapes),
#ifdef VK_KHR_cooperative_matrix
    SIM_ENTRY(GetPhysicalDeviceCooperativeMatrixPropertiesKHR, get_khr_shapes),
#endif
    {0},
};
