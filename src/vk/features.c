/* The one table of features. It drives the query and the creation of a device alike. */
#include "vk/private.h"

#include <stdlib.h>
#include <string.h>

struct row {
    const char *name;
    /* A device can have it through the extension, or from that version of Vulkan on. */
    const char *extension;
    uint32_t version;
    /* What else must hold, each if it is not 0. */
    VkStructureType structure;
    size_t offset; /* of its VkBool32 in that structure */
    VkSubgroupFeatureFlags subgroup_bit;
    enum gv_feature needs;  /* an earlier row */
    enum gv_feature serves; /* it is enabled only with this one */
};

#define CORE(minor) .version = VK_MAKE_API_VERSION(0, 1, minor, 0)
#define EXTENSION(text) .name = (text), .extension = (text)
#define SUBGROUP(bit) .name = #bit, CORE(1), .subgroup_bit = (bit)
#define MEMBER(member, type, tag)                                                                  \
    .name = #member, .offset = offsetof(VkPhysicalDevice##type, member),                           \
    .structure = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##tag
#define BASIC(member)                                                                              \
    .name = #member, CORE(0), .structure = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,           \
    .offset = offsetof(VkPhysicalDeviceFeatures2, features.member)
#define FLOAT_ATOMIC(member)                                                                       \
    MEMBER(member, ShaderAtomicFloatFeaturesEXT, SHADER_ATOMIC_FLOAT_FEATURES_EXT),                \
        .extension = "VK_EXT_shader_atomic_float"
/* The second extension cannot be enabled without the first. */
#define FLOAT_ATOMIC_2(member)                                                                     \
    MEMBER(member, ShaderAtomicFloat2FeaturesEXT, SHADER_ATOMIC_FLOAT_2_FEATURES_EXT),             \
        .extension = "VK_EXT_shader_atomic_float2", .needs = GV_FEATURE_BUFFER_F32_ATOMICS

/* Nothing else is enabled. Robust access in particular would cost speed, and hide a wrong
 * address. */
static const struct row rows[GV_FEATURE_COUNT] = {
    [GV_FEATURE_NONE] = {.name = "Vulkan 1.1", CORE(1)},

    [GV_FEATURE_SPIRV_1_4] = {.name = "Vulkan 1.2", CORE(2)},
    [GV_FEATURE_INT8] = {MEMBER(shaderInt8, ShaderFloat16Int8Features,
                                SHADER_FLOAT16_INT8_FEATURES),
                         .extension = "VK_KHR_shader_float16_int8", CORE(2)},
    [GV_FEATURE_INT16] = {BASIC(shaderInt16)},
    [GV_FEATURE_INT64] = {BASIC(shaderInt64)},
    [GV_FEATURE_FLOAT16] = {MEMBER(shaderFloat16, ShaderFloat16Int8Features,
                                   SHADER_FLOAT16_INT8_FEATURES),
                            .extension = "VK_KHR_shader_float16_int8", CORE(2)},
    [GV_FEATURE_FLOAT64] = {BASIC(shaderFloat64)},
    [GV_FEATURE_FLOAT_CONTROLS] = {EXTENSION("VK_KHR_shader_float_controls"), CORE(2)},
    [GV_FEATURE_INTEGER_DOT_PRODUCT] = {MEMBER(shaderIntegerDotProduct,
                                               ShaderIntegerDotProductFeatures,
                                               SHADER_INTEGER_DOT_PRODUCT_FEATURES),
                                        .extension = "VK_KHR_shader_integer_dot_product", CORE(3)},
    [GV_FEATURE_MEMORY_MODEL_DEVICE_SCOPE] = {MEMBER(vulkanMemoryModelDeviceScope,
                                                     VulkanMemoryModelFeatures,
                                                     VULKAN_MEMORY_MODEL_FEATURES),
                                              .extension = "VK_KHR_vulkan_memory_model", CORE(2)},
    /* Once it is on, the device-wide atomics of the sweeps need the feature above. */
    [GV_FEATURE_MEMORY_MODEL] = {MEMBER(vulkanMemoryModel, VulkanMemoryModelFeatures,
                                        VULKAN_MEMORY_MODEL_FEATURES),
                                 .extension = "VK_KHR_vulkan_memory_model", CORE(2),
                                 .needs = GV_FEATURE_MEMORY_MODEL_DEVICE_SCOPE},
    [GV_FEATURE_FULL_SUBGROUPS] = {MEMBER(computeFullSubgroups, SubgroupSizeControlFeatures,
                                          SUBGROUP_SIZE_CONTROL_FEATURES),
                                   .extension = "VK_EXT_subgroup_size_control", CORE(3)},
#ifdef VK_KHR_cooperative_matrix
    [GV_FEATURE_KHR_MATRIX] = {MEMBER(cooperativeMatrix, CooperativeMatrixFeaturesKHR,
                                      COOPERATIVE_MATRIX_FEATURES_KHR),
                               .extension = "VK_KHR_cooperative_matrix",
                               .needs = GV_FEATURE_MEMORY_MODEL},
#else
    [GV_FEATURE_KHR_MATRIX] = {.name = "cooperativeMatrix"},
#endif
#ifdef VK_KHR_shader_bfloat16
    [GV_FEATURE_BFLOAT16] = {MEMBER(shaderBFloat16Type, ShaderBfloat16FeaturesKHR,
                                    SHADER_BFLOAT16_FEATURES_KHR),
                             .extension = "VK_KHR_shader_bfloat16"},
    [GV_FEATURE_BFLOAT16_MATRIX] = {MEMBER(shaderBFloat16CooperativeMatrix,
                                           ShaderBfloat16FeaturesKHR, SHADER_BFLOAT16_FEATURES_KHR),
                                    .extension = "VK_KHR_shader_bfloat16",
                                    .needs = GV_FEATURE_BFLOAT16},
#else
    [GV_FEATURE_BFLOAT16] = {.name = "shaderBFloat16Type"},
    [GV_FEATURE_BFLOAT16_MATRIX] = {.name = "shaderBFloat16CooperativeMatrix"},
#endif
#ifdef VK_EXT_shader_float8
    [GV_FEATURE_FLOAT8] = {MEMBER(shaderFloat8, ShaderFloat8FeaturesEXT,
                                  SHADER_FLOAT8_FEATURES_EXT),
                           .extension = "VK_EXT_shader_float8"},
    [GV_FEATURE_FLOAT8_MATRIX] = {MEMBER(shaderFloat8CooperativeMatrix, ShaderFloat8FeaturesEXT,
                                         SHADER_FLOAT8_FEATURES_EXT),
                                  .extension = "VK_EXT_shader_float8", .needs = GV_FEATURE_FLOAT8},
#else
    [GV_FEATURE_FLOAT8] = {.name = "shaderFloat8"},
    [GV_FEATURE_FLOAT8_MATRIX] = {.name = "shaderFloat8CooperativeMatrix"},
#endif
    [GV_FEATURE_NV_MATRIX] = {MEMBER(cooperativeMatrix, CooperativeMatrixFeaturesNV,
                                     COOPERATIVE_MATRIX_FEATURES_NV),
                              .extension = "VK_NV_cooperative_matrix",
                              .needs = GV_FEATURE_MEMORY_MODEL},
    [GV_FEATURE_NV_CORE_IDS] = {MEMBER(shaderSMBuiltins, ShaderSMBuiltinsFeaturesNV,
                                       SHADER_SM_BUILTINS_FEATURES_NV),
                                .extension = "VK_NV_shader_sm_builtins"},
    [GV_FEATURE_ARM_CORE_IDS] = {MEMBER(shaderCoreBuiltins, ShaderCoreBuiltinsFeaturesARM,
                                        SHADER_CORE_BUILTINS_FEATURES_ARM),
                                 .extension = "VK_ARM_shader_core_builtins"},

    [GV_FEATURE_BUFFER_8] = {MEMBER(storageBuffer8BitAccess, 8BitStorageFeatures,
                                    8BIT_STORAGE_FEATURES),
                             .extension = "VK_KHR_8bit_storage", CORE(2)},
    [GV_FEATURE_UNIFORM_8] = {MEMBER(uniformAndStorageBuffer8BitAccess, 8BitStorageFeatures,
                                     8BIT_STORAGE_FEATURES),
                              .extension = "VK_KHR_8bit_storage", CORE(2)},
    [GV_FEATURE_PUSH_8] = {MEMBER(storagePushConstant8, 8BitStorageFeatures, 8BIT_STORAGE_FEATURES),
                           .extension = "VK_KHR_8bit_storage", CORE(2)},
    [GV_FEATURE_BUFFER_16] = {MEMBER(storageBuffer16BitAccess, 16BitStorageFeatures,
                                     16BIT_STORAGE_FEATURES),
                              CORE(1)},
    [GV_FEATURE_UNIFORM_16] = {MEMBER(uniformAndStorageBuffer16BitAccess, 16BitStorageFeatures,
                                      16BIT_STORAGE_FEATURES),
                               CORE(1)},
    [GV_FEATURE_PUSH_16] = {MEMBER(storagePushConstant16, 16BitStorageFeatures,
                                   16BIT_STORAGE_FEATURES),
                            CORE(1)},
    [GV_FEATURE_SCALAR_LAYOUT] = {MEMBER(scalarBlockLayout, ScalarBlockLayoutFeatures,
                                         SCALAR_BLOCK_LAYOUT_FEATURES),
                                  .extension = "VK_EXT_scalar_block_layout", CORE(2)},
    [GV_FEATURE_UNIFORM_STANDARD_LAYOUT] = {MEMBER(uniformBufferStandardLayout,
                                                   UniformBufferStandardLayoutFeatures,
                                                   UNIFORM_BUFFER_STANDARD_LAYOUT_FEATURES),
                                            .extension = "VK_KHR_uniform_buffer_standard_layout",
                                            CORE(2)},
    [GV_FEATURE_BUFFER_VARIABLE_POINTERS] = {MEMBER(variablePointersStorageBuffer,
                                                    VariablePointersFeatures,
                                                    VARIABLE_POINTERS_FEATURES),
                                             CORE(1)},
    [GV_FEATURE_VARIABLE_POINTERS] = {MEMBER(variablePointers, VariablePointersFeatures,
                                             VARIABLE_POINTERS_FEATURES),
                                      CORE(1), .needs = GV_FEATURE_BUFFER_VARIABLE_POINTERS},
    [GV_FEATURE_ZEROED_SHARED_MEMORY] = {MEMBER(shaderZeroInitializeWorkgroupMemory,
                                                ZeroInitializeWorkgroupMemoryFeatures,
                                                ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES),
                                         .extension = "VK_KHR_zero_initialize_workgroup_memory",
                                         CORE(3)},
    [GV_FEATURE_BUFFER_INT64_ATOMICS] = {MEMBER(shaderBufferInt64Atomics, ShaderAtomicInt64Features,
                                                SHADER_ATOMIC_INT64_FEATURES),
                                         .extension = "VK_KHR_shader_atomic_int64", CORE(2)},
    [GV_FEATURE_SHARED_INT64_ATOMICS] = {MEMBER(shaderSharedInt64Atomics, ShaderAtomicInt64Features,
                                                SHADER_ATOMIC_INT64_FEATURES),
                                         .extension = "VK_KHR_shader_atomic_int64", CORE(2)},
    [GV_FEATURE_BUFFER_F32_ATOMICS] = {FLOAT_ATOMIC(shaderBufferFloat32Atomics)},
    [GV_FEATURE_BUFFER_F32_ATOMIC_ADD] = {FLOAT_ATOMIC(shaderBufferFloat32AtomicAdd)},
    [GV_FEATURE_BUFFER_F64_ATOMICS] = {FLOAT_ATOMIC(shaderBufferFloat64Atomics)},
    [GV_FEATURE_BUFFER_F64_ATOMIC_ADD] = {FLOAT_ATOMIC(shaderBufferFloat64AtomicAdd)},
    [GV_FEATURE_SHARED_F32_ATOMICS] = {FLOAT_ATOMIC(shaderSharedFloat32Atomics)},
    [GV_FEATURE_SHARED_F32_ATOMIC_ADD] = {FLOAT_ATOMIC(shaderSharedFloat32AtomicAdd)},
    [GV_FEATURE_SHARED_F64_ATOMICS] = {FLOAT_ATOMIC(shaderSharedFloat64Atomics)},
    [GV_FEATURE_SHARED_F64_ATOMIC_ADD] = {FLOAT_ATOMIC(shaderSharedFloat64AtomicAdd)},
    [GV_FEATURE_BUFFER_F16_ATOMICS] = {FLOAT_ATOMIC_2(shaderBufferFloat16Atomics)},
    [GV_FEATURE_BUFFER_F16_ATOMIC_ADD] = {FLOAT_ATOMIC_2(shaderBufferFloat16AtomicAdd)},
    [GV_FEATURE_BUFFER_F16_ATOMIC_MIN_MAX] = {FLOAT_ATOMIC_2(shaderBufferFloat16AtomicMinMax)},
    [GV_FEATURE_BUFFER_F32_ATOMIC_MIN_MAX] = {FLOAT_ATOMIC_2(shaderBufferFloat32AtomicMinMax)},
    [GV_FEATURE_BUFFER_F64_ATOMIC_MIN_MAX] = {FLOAT_ATOMIC_2(shaderBufferFloat64AtomicMinMax)},
    [GV_FEATURE_SHARED_F16_ATOMICS] = {FLOAT_ATOMIC_2(shaderSharedFloat16Atomics)},
    [GV_FEATURE_SHARED_F16_ATOMIC_ADD] = {FLOAT_ATOMIC_2(shaderSharedFloat16AtomicAdd)},
    [GV_FEATURE_SHARED_F16_ATOMIC_MIN_MAX] = {FLOAT_ATOMIC_2(shaderSharedFloat16AtomicMinMax)},
    [GV_FEATURE_SHARED_F32_ATOMIC_MIN_MAX] = {FLOAT_ATOMIC_2(shaderSharedFloat32AtomicMinMax)},
    [GV_FEATURE_SHARED_F64_ATOMIC_MIN_MAX] = {FLOAT_ATOMIC_2(shaderSharedFloat64AtomicMinMax)},

    [GV_FEATURE_SUBGROUP_BASIC] = {SUBGROUP(VK_SUBGROUP_FEATURE_BASIC_BIT)},
    [GV_FEATURE_SUBGROUP_VOTE] = {SUBGROUP(VK_SUBGROUP_FEATURE_VOTE_BIT)},
    [GV_FEATURE_SUBGROUP_ARITHMETIC] = {SUBGROUP(VK_SUBGROUP_FEATURE_ARITHMETIC_BIT)},
    [GV_FEATURE_SUBGROUP_BALLOT] = {SUBGROUP(VK_SUBGROUP_FEATURE_BALLOT_BIT)},
    [GV_FEATURE_SUBGROUP_SHUFFLE] = {SUBGROUP(VK_SUBGROUP_FEATURE_SHUFFLE_BIT)},
    [GV_FEATURE_SUBGROUP_SHUFFLE_RELATIVE] = {SUBGROUP(VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT)},
    [GV_FEATURE_SUBGROUP_CLUSTERED] = {SUBGROUP(VK_SUBGROUP_FEATURE_CLUSTERED_BIT)},
    [GV_FEATURE_SUBGROUP_QUAD] = {SUBGROUP(VK_SUBGROUP_FEATURE_QUAD_BIT)},
    [GV_FEATURE_SUBGROUP_EXTENDED_TYPES] = {MEMBER(shaderSubgroupExtendedTypes,
                                                   ShaderSubgroupExtendedTypesFeatures,
                                                   SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES),
                                            .extension = "VK_KHR_shader_subgroup_extended_types",
                                            CORE(2)},
    [GV_FEATURE_SUBGROUP_SIZE_CONTROL] = {MEMBER(subgroupSizeControl, SubgroupSizeControlFeatures,
                                                 SUBGROUP_SIZE_CONTROL_FEATURES),
                                          .extension = "VK_EXT_subgroup_size_control", CORE(3)},
#ifdef VK_KHR_shader_subgroup_rotate
    [GV_FEATURE_SUBGROUP_ROTATE] = {MEMBER(shaderSubgroupRotate, ShaderSubgroupRotateFeaturesKHR,
                                           SHADER_SUBGROUP_ROTATE_FEATURES_KHR),
                                    .extension = "VK_KHR_shader_subgroup_rotate", CORE(4),
                                    .needs = GV_FEATURE_SUBGROUP_BASIC},
    [GV_FEATURE_SUBGROUP_ROTATE_CLUSTERED] = {MEMBER(shaderSubgroupRotateClustered,
                                                     ShaderSubgroupRotateFeaturesKHR,
                                                     SHADER_SUBGROUP_ROTATE_FEATURES_KHR),
                                              .extension = "VK_KHR_shader_subgroup_rotate", CORE(4),
                                              .needs = GV_FEATURE_SUBGROUP_ROTATE},
#else
    [GV_FEATURE_SUBGROUP_ROTATE] = {.name = "shaderSubgroupRotate"},
    [GV_FEATURE_SUBGROUP_ROTATE_CLUSTERED] = {.name = "shaderSubgroupRotateClustered"},
#endif

    [GV_FEATURE_EXTENDED_IMAGE_FORMATS] = {BASIC(shaderStorageImageExtendedFormats)},
    [GV_FEATURE_IMAGE_READ_WITHOUT_FORMAT] = {BASIC(shaderStorageImageReadWithoutFormat)},
    [GV_FEATURE_IMAGE_WRITE_WITHOUT_FORMAT] = {BASIC(shaderStorageImageWriteWithoutFormat)},
    [GV_FEATURE_EXTENDED_GATHER] = {BASIC(shaderImageGatherExtended)},
    [GV_FEATURE_BC_TEXTURES] = {BASIC(textureCompressionBC)},
    [GV_FEATURE_ETC2_TEXTURES] = {BASIC(textureCompressionETC2)},
    [GV_FEATURE_ASTC_TEXTURES] = {BASIC(textureCompressionASTC_LDR)},
    /* adapter.c takes it away from a device that lacks it. */
    [GV_FEATURE_GRAPHICS] = {.name = "a graphics queue with standard multisampling", CORE(1)},
    /* Vulkan 1.2 also brings the SPIR-V and the descriptors that ray queries need. */
    [GV_FEATURE_BUFFER_ADDRESSES] = {MEMBER(bufferDeviceAddress, BufferDeviceAddressFeatures,
                                            BUFFER_DEVICE_ADDRESS_FEATURES),
                                     CORE(2)},
    [GV_FEATURE_DEFERRED_OPERATIONS] = {EXTENSION("VK_KHR_deferred_host_operations"),
                                        .needs = GV_FEATURE_BUFFER_ADDRESSES,
                                        .serves = GV_FEATURE_RAY_QUERY},
    [GV_FEATURE_ACCELERATION_STRUCTURES] = {MEMBER(accelerationStructure,
                                                   AccelerationStructureFeaturesKHR,
                                                   ACCELERATION_STRUCTURE_FEATURES_KHR),
                                            .extension = "VK_KHR_acceleration_structure",
                                            .needs = GV_FEATURE_DEFERRED_OPERATIONS,
                                            .serves = GV_FEATURE_RAY_QUERY},
    [GV_FEATURE_RAY_QUERY] = {MEMBER(rayQuery, RayQueryFeaturesKHR, RAY_QUERY_FEATURES_KHR),
                              .extension = "VK_KHR_ray_query",
                              .needs = GV_FEATURE_ACCELERATION_STRUCTURES},

    /* A device that lists this one must have it enabled. */
    [GV_FEATURE_PORTABILITY] = {EXTENSION("VK_KHR_portability_subset")},
    [GV_FEATURE_DRIVER_PROPERTIES] = {EXTENSION("VK_KHR_driver_properties"), CORE(2)},
    [GV_FEATURE_PCI_BUS_INFO] = {EXTENSION("VK_EXT_pci_bus_info")},
    [GV_FEATURE_MEMORY_BUDGET] = {EXTENSION("VK_EXT_memory_budget")},
    [GV_FEATURE_MEMORY_PRIORITY] = {MEMBER(memoryPriority, MemoryPriorityFeaturesEXT,
                                           MEMORY_PRIORITY_FEATURES_EXT),
                                    .extension = "VK_EXT_memory_priority"},
    [GV_FEATURE_DEVICE_FAULT] = {MEMBER(deviceFault, FaultFeaturesEXT, FAULT_FEATURES_EXT),
                                 .extension = "VK_EXT_device_fault"},
    [GV_FEATURE_AMD_CORE_PROPERTIES] = {EXTENSION("VK_AMD_shader_core_properties")},
    [GV_FEATURE_AMD_CORE_COUNT] = {EXTENSION("VK_AMD_shader_core_properties2"),
                                   .needs = GV_FEATURE_AMD_CORE_PROPERTIES},
};

const char *gv_feature_name(enum gv_feature feature)
{
    return rows[feature].name;
}

const char *gv_feature_extension(enum gv_feature feature)
{
    return rows[feature].extension;
}

bool gv_feature_is_built(enum gv_feature feature)
{
    return rows[feature].extension || rows[feature].version;
}

static void begin_chain(struct gv_feature_chain *chain)
{
    memset(chain, 0, sizeof *chain);
    chain->structures[0].sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
}

/* The row's flag, in a structure that is added to the chain if it is not there yet. */
static VkBool32 *flag_in(struct gv_feature_chain *chain, const struct row *row)
{
    VkPhysicalDeviceFeatures2 *structure = chain->structures;
    while (structure->sType != row->structure && structure->pNext) {
        structure++;
    }
    if (structure->sType != row->structure) {
        structure->pNext = structure + 1;
        (++structure)->sType = row->structure;
    }
    return (VkBool32 *)(void *)((char *)structure + row->offset);
}

static VkResult find_extensions(const struct gv_instance_table *vk,
                                struct gv_physical_device *physical)
{
    uint32_t count = 0;
    VkResult result =
        vk->vkEnumerateDeviceExtensionProperties(physical->handle, NULL, &count, NULL);
    if (result < 0) {
        return result;
    }
    VkExtensionProperties *offered = calloc(count + 1, sizeof *offered);
    if (!offered) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    result = vk->vkEnumerateDeviceExtensionProperties(physical->handle, NULL, &count, offered);
    for (uint32_t i = 0; result >= 0 && i < count; i++) {
        for (size_t f = 0; f < GV_FEATURE_COUNT; f++) {
            physical->lists_extension[f] |=
                rows[f].extension && strcmp(offered[i].extensionName, rows[f].extension) == 0;
        }
    }
    free(offered);
    return result;
}

static VkSubgroupFeatureFlags subgroup_bits(const struct gv_instance_table *vk,
                                            VkPhysicalDevice handle)
{
    VkPhysicalDeviceSubgroupProperties subgroup = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &subgroup};
    vk->vkGetPhysicalDeviceProperties2(handle, &all);
    return subgroup.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT ? subgroup.supportedOperations
                                                                  : 0;
}

VkResult gv_query_features(const struct gv_instance_table *vk, struct gv_physical_device *physical)
{
    VkResult result = find_extensions(vk, physical);
    if (result < 0) {
        return result;
    }
    bool *has = physical->capabilities.has;
    uint32_t version = GV_MIN(physical->properties.apiVersion, GV_API_VERSION);
    const VkBool32 *flags[GV_FEATURE_COUNT] = {0};
    struct gv_feature_chain chain;
    begin_chain(&chain);
    for (size_t f = 0; f < GV_FEATURE_COUNT; f++) {
        has[f] = physical->lists_extension[f] || (rows[f].version && version >= rows[f].version);
        if (has[f] && rows[f].structure) {
            flags[f] = flag_in(&chain, &rows[f]);
        }
    }
    vk->vkGetPhysicalDeviceFeatures2(physical->handle, chain.structures);
    VkSubgroupFeatureFlags subgroups = subgroup_bits(vk, physical->handle);
    for (size_t f = 0; f < GV_FEATURE_COUNT; f++) {
        has[f] = has[f] && (!flags[f] || *flags[f]) && !(rows[f].subgroup_bit & ~subgroups) &&
                 has[rows[f].needs];
    }
    return result;
}

static void add_extension(struct gv_feature_chain *chain, const char *name)
{
    for (uint32_t i = 0; i < chain->extension_count; i++) {
        if (strcmp(chain->extensions[i], name) == 0) {
            return;
        }
    }
    chain->extensions[chain->extension_count++] = name;
}

void gv_enable_features(const struct gv_physical_device *physical, struct gv_feature_chain *chain)
{
    begin_chain(chain);
    for (size_t f = 0; f < GV_FEATURE_COUNT; f++) {
        if (!physical->capabilities.has[f] || !physical->capabilities.has[rows[f].serves]) {
            continue;
        }
        if (physical->lists_extension[f]) {
            add_extension(chain, rows[f].extension);
        }
        if (rows[f].structure) {
            *flag_in(chain, &rows[f]) = VK_TRUE;
        }
    }
}
