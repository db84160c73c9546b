#include "matrices.h"

#include "instance.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_SHAPES "8x8x8:f16:f32,8x8x8:f16:f16,8x8x8:i8:i32,8x8x8:u8:u32,8x8x8:f32:f32"

enum {
    MAX_SHAPES = 32
};

struct shape {
    uint32_t m;
    uint32_t n;
    uint32_t k;
    uint32_t factor; /* a VkComponentType, like the next */
    uint32_t sum;
};

static uint32_t component_type(const char *name)
{
    static const char *const names[] = {"f16", "f32", "f64", "i8",  "i16", "i32",
                                        "i64", "u8",  "u16", "u32", "u64"};
    return (uint32_t)sim_position_among(name, names, SIM_COUNT(names));
}

/* Reads MxNxK:FACTOR:SUM. */
static struct shape parse_shape(char *text)
{
    const char *parts[5];
    char *rest = NULL;
    for (size_t i = 0; i < SIM_COUNT(parts); i++) {
        parts[i] = strtok_r(i ? NULL : text, "x:", &rest);
        if (!parts[i]) {
            sim_give_up("a shape is MxNxK:FACTOR:SUM");
        }
    }
    return (struct shape){
        (uint32_t)strtoul(parts[0], NULL, 10), (uint32_t)strtoul(parts[1], NULL, 10),
        (uint32_t)strtoul(parts[2], NULL, 10), component_type(parts[3]), component_type(parts[4])};
}

static uint32_t list_shapes(const struct sim_gpu *gpu, struct shape shapes[MAX_SHAPES])
{
    const char *list = sim_text(gpu->item, "shapes", DEFAULT_SHAPES);
    char text[64];
    uint32_t count = 0;
    while (count < MAX_SHAPES && sim_next_element(&list, text, sizeof text)) {
        shapes[count++] = parse_shape(text);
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
                                              shape->factor,
                                              shape->factor,
                                              shape->sum,
                                              shape->sum,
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
                                               shape->factor,
                                               shape->factor,
                                               shape->sum,
                                               shape->sum,
                                               VK_FALSE,
                                               VK_SCOPE_SUBGROUP_KHR};
    }
    return sim_enumerate(rows, total, sizeof *rows, count, out);
}
#endif

void sim_add_matrix_features(const struct sim_gpu *gpu, void *structure)
{
    VkStructureType type = ((VkBaseOutStructure *)structure)->sType;
    if (type == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_FEATURES_NV) {
        ((VkPhysicalDeviceCooperativeMatrixFeaturesNV *)structure)->cooperativeMatrix =
            sim_gpu_adds(gpu, VK_NV_COOPERATIVE_MATRIX_EXTENSION_NAME);
    }
#ifdef VK_KHR_cooperative_matrix
    if (type == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_FEATURES_KHR &&
        sim_emulates_matrices(gpu)) {
        ((VkPhysicalDeviceCooperativeMatrixFeaturesKHR *)structure)->cooperativeMatrix =
            sim_gpu_adds(gpu, SIM_KHR_MATRIX_EXTENSION);
    }
#endif
}

const struct sim_entry sim_matrix_entries[] = {
    SIM_ENTRY(GetPhysicalDeviceCooperativeMatrixPropertiesNV, get_nv_shapes),
#ifdef VK_KHR_cooperative_matrix
    SIM_ENTRY(GetPhysicalDeviceCooperativeMatrixPropertiesKHR, get_khr_shapes),
#endif
    {0},
};
