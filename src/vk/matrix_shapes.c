/* The products that a device's matrix units offer. */
#include "vk/private.h"

enum {
    MAX_LISTED = 256
};

/* By VkComponentType, whose values both extensions share and older headers lack. */
static const struct {
    uint32_t component;
    enum gv_number_type type;
} types[] = {
    {0, GV_F16},           {1, GV_F32},
    {2, GV_F64},           {3, GV_I8},
    {5, GV_I32},           {7, GV_U8},
    {9, GV_U32},           {1000141000, GV_BF16},
    {1000491002, GV_E4M3}, {1000491003, GV_E5M2},
};

static enum gv_number_type type_of(uint32_t component)
{
    for (size_t i = 0; i < GV_COUNT_OF(types); i++) {
        if (types[i].component == component) {
            return types[i].type;
        }
    }
    return GV_NUMBER_TYPE_COUNT;
}

static void add_shape(struct gv_capabilities *capabilities, struct gv_matrix_shape shape,
                      const uint32_t components[GV_MATRIX_ROLE_COUNT])
{
    for (size_t role = 0; role < GV_MATRIX_ROLE_COUNT; role++) {
        shape.types[role] = type_of(components[role]);
    }
    if (capabilities->matrix_shape_count < GV_MAX_MATRIX_SHAPES) {
        capabilities->matrix_shapes[capabilities->matrix_shape_count++] = shape;
    }
}

static void find_khr_shapes(struct gv_gpu *gpu)
{
#ifdef VK_KHR_cooperative_matrix
    VkCooperativeMatrixPropertiesKHR listed[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    for (uint32_t i = 0; i < count; i++) {
        listed[i] = (VkCooperativeMatrixPropertiesKHR){
            .sType = VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR};
    }
    PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR query =
        gpu->instance->vk.vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR;
    if (!query || query(gpu->physical->handle, &count, listed) < 0) {
        return;
    }
    for (const VkCooperativeMatrixPropertiesKHR *row = listed; row < listed + count; row++) {
        if (row->scope == VK_SCOPE_SUBGROUP_KHR) {
            add_shape(&gpu->capabilities,
                      (struct gv_matrix_shape){GV_FEATURE_KHR_MATRIX,
                                               .saturates = row->saturatingAccumulation,
                                               .m = row->MSize, .n = row->NSize, .k = row->KSize},
                      (const uint32_t[]){row->AType, row->BType, row->CType, row->ResultType});
        }
    }
#else
    (void)gpu;
#endif
}

static void find_nv_shapes(struct gv_gpu *gpu)
{
    VkCooperativeMatrixPropertiesNV listed[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    for (uint32_t i = 0; i < count; i++) {
        listed[i] = (VkCooperativeMatrixPropertiesNV){
            .sType = VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_NV};
    }
    PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesNV query =
        gpu->instance->vk.vkGetPhysicalDeviceCooperativeMatrixPropertiesNV;
    if (!query || query(gpu->physical->handle, &count, listed) < 0) {
        return;
    }
    for (const VkCooperativeMatrixPropertiesNV *row = listed; row < listed + count; row++) {
        if (row->scope == VK_SCOPE_SUBGROUP_NV) {
            add_shape(&gpu->capabilities,
                      (struct gv_matrix_shape){GV_FEATURE_NV_MATRIX, .m = row->MSize,
                                               .n = row->NSize, .k = row->KSize},
                      (const uint32_t[]){row->AType, row->BType, row->CType, row->DType});
        }
    }
}

void gv_find_matrix_shapes(struct gv_gpu *gpu)
{
    if (gpu->capabilities.has[GV_FEATURE_KHR_MATRIX]) {
        find_khr_shapes(gpu);
    }
    if (gpu->capabilities.has[GV_FEATURE_NV_MATRIX]) {
        find_nv_shapes(gpu);
    }
}
