/* What a physical device says of itself. */
#include "vk/private.h"

#include <string.h>

/* The first family that can draw too, or else the first. Returns its flags, or 0 for none. */
static VkQueueFlags find_compute_queue(const struct gv_instance_table *vk,
                                       struct gv_physical_device *physical)
{
    VkQueueFamilyProperties families[32];
    uint32_t count = GV_COUNT_OF(families);
    vk->vkGetPhysicalDeviceQueueFamilyProperties(physical->handle, &count, families);
    VkQueueFlags best = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkQueueFlags flags =
            families[i].queueFlags & (VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT);
        if (flags & VK_QUEUE_COMPUTE_BIT && flags > best) {
            physical->queue_family = i;
            physical->timestamp_bits = families[i].timestampValidBits;
            best = flags;
        }
    }
    return best;
}

/* One that can be drawn to, and then read by a shader. */
static bool find_depth_stencil_format(const struct gv_instance_table *vk,
                                      struct gv_physical_device *physical)
{
    static const VkFormat formats[] = {VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_D24_UNORM_S8_UINT};
    const VkFormatFeatureFlags needed =
        VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    for (size_t i = 0; i < GV_COUNT_OF(formats); i++) {
        VkFormatProperties properties = {0};
        vk->vkGetPhysicalDeviceFormatProperties(physical->handle, formats[i], &properties);
        if ((properties.optimalTilingFeatures & needed) == needed) {
            physical->depth_stencil_format = formats[i];
            return true;
        }
    }
    return false;
}

static gpuvet_device_type type_of(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return GPUVET_DEVICE_DISCRETE;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return GPUVET_DEVICE_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
        return GPUVET_DEVICE_VIRTUAL;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return GPUVET_DEVICE_SOFTWARE;
    default:
        return GPUVET_DEVICE_OTHER;
    }
}

static void format_version(char *text, size_t size, uint32_t version)
{
    gv_format(text, size, "%u.%u.%u", version >> 22, version >> 12 & 0x3ff, version & 0xfff);
}

static void describe_basics(const struct gv_physical_device *physical, struct gv_identity *identity)
{
    const VkPhysicalDeviceProperties *properties = &physical->properties;
    identity->type = type_of(properties->deviceType);
    identity->vendor_id = properties->vendorID;
    identity->device_id = properties->deviceID;
    GV_FORMAT(identity->name, "%.255s", properties->deviceName);
    format_version(identity->api_version, sizeof identity->api_version, properties->apiVersion);
    format_version(identity->driver_version, sizeof identity->driver_version,
                   properties->driverVersion);
}

/* Once the driver is known. */
static void describe_memory(struct gv_physical_device *physical, struct gv_identity *identity)
{
    physical->quirks = gv_memory_quirks_of(identity->driver_id);
    identity->heap_bytes =
        gv_heap_bytes_of(physical, gv_memory_type(physical, GV_MEMORY_DEVICE, UINT32_MAX)) +
        gv_heap_bytes_of(physical, gv_memory_type(physical, GV_MEMORY_WINDOW, UINT32_MAX));
}

static void describe_uuid(const uint8_t uuid[VK_UUID_SIZE], struct gv_identity *identity)
{
    static const uint8_t none[VK_UUID_SIZE];
    if (memcmp(uuid, none, sizeof none) == 0) {
        return;
    }
    for (size_t i = 0; i < VK_UUID_SIZE; i++) {
        bool dash = i == 4 || i == 6 || i == 8 || i == 10;
        GV_APPEND(identity->uuid, "%s%02x", dash ? "-" : "", uuid[i]);
    }
}

static void describe_driver(const VkPhysicalDeviceDriverProperties *driver,
                            struct gv_adapter *adapter)
{
    GV_FORMAT(adapter->identity.driver_id, "%.255s", driver->driverName);
    if (driver->driverInfo[0]) {
        GV_FORMAT(adapter->identity.driver_version, "%.255s", driver->driverInfo);
    }
    adapter->translated =
        driver->driverID == VK_DRIVER_ID_MESA_DOZEN || driver->driverID == VK_DRIVER_ID_MOLTENVK;
}

static void describe_limits(struct gv_physical_device *physical)
{
    const VkPhysicalDeviceLimits *limits = &physical->properties.limits;
    struct gv_capabilities *capabilities = &physical->capabilities;
    capabilities->type = type_of(physical->properties.deviceType);
    capabilities->vendor_id = physical->properties.vendorID;
    capabilities->subtexel_bits = limits->subTexelPrecisionBits;
    capabilities->timestamps = physical->timestamp_bits > 0 && limits->timestampPeriod > 0;
    capabilities->max_group_invocations = limits->maxComputeWorkGroupInvocations;
    capabilities->max_shared_bytes = limits->maxComputeSharedMemorySize;
    capabilities->max_range_bytes = limits->maxStorageBufferRange;
    for (size_t axis = 0; axis < 3; axis++) {
        capabilities->max_group_size[axis] = limits->maxComputeWorkGroupSize[axis];
    }
}

#define FLOAT_CONTROLS(controls, bits)                                                             \
    ((controls).shaderSignedZeroInfNanPreserveFloat##bits * GV_PRESERVE_SPECIALS |                 \
     (controls).shaderDenormPreserveFloat##bits * GV_PRESERVE_DENORMALS |                          \
     (controls).shaderDenormFlushToZeroFloat##bits * GV_FLUSH_DENORMALS |                          \
     (controls).shaderRoundingModeRTEFloat##bits * GV_ROUND_TO_EVEN |                              \
     (controls).shaderRoundingModeRTZFloat##bits * GV_ROUND_TO_ZERO)

static unsigned linked_float_controls(const VkPhysicalDeviceFloatControlsProperties *floats)
{
    unsigned linked = 0;
    if (floats->denormBehaviorIndependence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE) {
        linked |= GV_PRESERVE_DENORMALS | GV_FLUSH_DENORMALS;
    }
    if (floats->roundingModeIndependence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE) {
        linked |= GV_ROUND_TO_EVEN | GV_ROUND_TO_ZERO;
    }
    return linked;
}

static void describe_subgroup_sizes(const VkPhysicalDeviceSubgroupSizeControlProperties *sizes,
                                    struct gv_capabilities *capabilities)
{
    if (sizes->requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) {
        capabilities->subgroup_sizes = 2 * sizes->maxSubgroupSize - sizes->minSubgroupSize;
        capabilities->max_group_subgroups = sizes->maxComputeWorkgroupSubgroups;
    }
}

static void describe_extended(const struct gv_instance_table *vk,
                              struct gv_physical_device *physical, struct gv_adapter *adapter)
{
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    VkPhysicalDeviceIDProperties id = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceSubgroupProperties subgroup = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceMaintenance3Properties maintenance = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDevicePCIBusInfoPropertiesEXT pci = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT};
    VkPhysicalDeviceShaderSMBuiltinsPropertiesNV nv_cores = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV};
    VkPhysicalDeviceShaderCoreBuiltinsPropertiesARM arm_cores = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_BUILTINS_PROPERTIES_ARM};
    VkPhysicalDeviceShaderCoreProperties2AMD amd_cores = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_2_AMD};
    VkPhysicalDeviceFloatControlsProperties floats = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
    VkPhysicalDeviceSubgroupSizeControlProperties sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES};
    struct gv_capabilities *capabilities = &physical->capabilities;
    void *const by_feature[GV_FEATURE_COUNT] = {
        [GV_FEATURE_DRIVER_PROPERTIES] = &driver, [GV_FEATURE_PCI_BUS_INFO] = &pci,
        [GV_FEATURE_NV_CORE_IDS] = &nv_cores,     [GV_FEATURE_ARM_CORE_IDS] = &arm_cores,
        [GV_FEATURE_FLOAT_CONTROLS] = &floats,    [GV_FEATURE_SUBGROUP_SIZE_CONTROL] = &sizes,
        [GV_FEATURE_AMD_CORE_COUNT] = &amd_cores,
    };
    gv_chain(&all, &id);
    gv_chain(&all, &subgroup);
    gv_chain(&all, &maintenance);
    for (size_t i = 0; i < GV_FEATURE_COUNT; i++) {
        if (by_feature[i] && capabilities->has[i]) {
            gv_chain(&all, by_feature[i]);
        }
    }
    vk->vkGetPhysicalDeviceProperties2(physical->handle, &all);

    describe_uuid(id.deviceUUID, &adapter->identity);
    if (id.deviceLUIDValid) {
        memcpy(&adapter->identity.luid, id.deviceLUID, VK_LUID_SIZE);
    }
    describe_driver(&driver, adapter);
    /* SwiftShader decompresses a texture only for a draw: a dispatch reads zeros from it. */
    if (driver.driverID == VK_DRIVER_ID_GOOGLE_SWIFTSHADER) {
        capabilities->has[GV_FEATURE_BC_TEXTURES] = false;
        capabilities->has[GV_FEATURE_ETC2_TEXTURES] = false;
        capabilities->has[GV_FEATURE_ASTC_TEXTURES] = false;
    }
    if (capabilities->has[GV_FEATURE_PCI_BUS_INFO]) {
        GV_FORMAT(adapter->identity.pci, "%04x:%02x:%02x.%x", pci.pciDomain, pci.pciBus,
                  pci.pciDevice, pci.pciFunction);
    }
    capabilities->subgroup_size = subgroup.subgroupSize;
    describe_subgroup_sizes(&sizes, capabilities);
    capabilities->float_controls[GV_F16] = FLOAT_CONTROLS(floats, 16);
    capabilities->float_controls[GV_F32] = FLOAT_CONTROLS(floats, 32);
    capabilities->float_controls[GV_F64] = FLOAT_CONTROLS(floats, 64);
    capabilities->linked_float_controls = linked_float_controls(&floats);
    capabilities->max_allocation_bytes = maintenance.maxMemoryAllocationSize;
    capabilities->core_count = GV_MAX(nv_cores.shaderSMCount, arm_cores.shaderCoreCount);
    capabilities->compute_units = amd_cores.activeComputeUnitCount;
    if (capabilities->has[GV_FEATURE_NV_CORE_IDS]) {
        capabilities->core_ids = GV_CORE_IDS_NV;
    } else if (capabilities->has[GV_FEATURE_ARM_CORE_IDS]) {
        capabilities->core_ids = GV_CORE_IDS_ARM;
    }
}

/* Those that tell what shaders can do, as Vulkan spells them. */
static void list_features(const struct gv_capabilities *capabilities,
                          struct gv_shader_support *support)
{
    for (int f = GV_FEATURE_NONE + 1; f < GV_FEATURE_PORTABILITY; f++) {
        /* The two forms of matrices call their flags alike. */
        const char *name = f == GV_FEATURE_NV_MATRIX ? "VK_NV_cooperative_matrix"
                                                     : gv_feature_name((enum gv_feature)f);
        if (capabilities->has[f] && f != GV_FEATURE_DEFERRED_OPERATIONS && !strchr(name, ' ')) {
            GV_APPEND(support->features, "%s%s", support->features[0] ? "," : "", name);
        }
    }
}

static void describe_shaders(const struct gv_capabilities *capabilities,
                             struct gv_shader_support *support)
{
    static const enum gv_number_type types[] = {GV_F16, GV_F32, GV_F64};
    static const struct {
        enum gv_float_control control;
        const char *name;
    } controls[] = {
        {GV_PRESERVE_SPECIALS, "SignedZeroInfNanPreserve"},
        {GV_PRESERVE_DENORMALS, "DenormPreserve"},
        {GV_FLUSH_DENORMALS, "DenormFlushToZero"},
        {GV_ROUND_TO_EVEN, "RoundingModeRTE"},
        {GV_ROUND_TO_ZERO, "RoundingModeRTZ"},
    };
    list_features(capabilities, support);
    support->subgroup_size = capabilities->subgroup_size;
    support->subgroup_sizes = capabilities->subgroup_sizes;
    for (size_t t = 0; t < GV_COUNT_OF(types); t++) {
        for (size_t c = 0; c < GV_COUNT_OF(controls); c++) {
            if (capabilities->float_controls[types[t]] & controls[c].control) {
                GV_APPEND(support->float_controls[t], "%s%s",
                          support->float_controls[t][0] ? "," : "", controls[c].name);
            }
        }
    }
}

VkResult gv_describe_adapter(const struct gv_instance_table *vk, VkPhysicalDevice handle,
                             struct gv_physical_device *physical, struct gv_adapter *adapter)
{
    physical->handle = handle;
    vk->vkGetPhysicalDeviceProperties(handle, &physical->properties);
    vk->vkGetPhysicalDeviceMemoryProperties(handle, &physical->memory);
    describe_basics(physical, &adapter->identity);
    if (physical->properties.apiVersion < VK_API_VERSION_1_1) {
        GV_FORMAT(adapter->unsupported,
                  "its driver offers only Vulkan 1.0, and gpuvet needs Vulkan 1.1: a newer driver "
                  "may have it");
        describe_memory(physical, &adapter->identity);
        return VK_SUCCESS;
    }
    VkQueueFlags queue = find_compute_queue(vk, physical);
    if (!queue) {
        GV_FORMAT(adapter->unsupported, "it has no compute queue");
    }
    VkResult result = gv_query_features(vk, physical);
    if (result >= 0) {
        physical->capabilities.has[GV_FEATURE_GRAPHICS] =
            queue & VK_QUEUE_GRAPHICS_BIT && physical->properties.limits.standardSampleLocations &&
            find_depth_stencil_format(vk, physical);
        gv_query_formats(vk, physical);
        describe_limits(physical);
        describe_extended(vk, physical, adapter);
        describe_shaders(&physical->capabilities, &adapter->identity.shaders);
        describe_memory(physical, &adapter->identity);
    }
    return result;
}
