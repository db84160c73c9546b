/* The table of features, against drivers that are made up here. */
#include "support/unit.h"
#include "vk/private.h"

#include <string.h>

/* What the made-up driver answers. It sets every flag of every structure that it is given. */
static struct {
    const char *extension;
    bool lacks_device_scope;
    VkShaderStageFlags subgroup_stages;
    uint32_t structures_seen;
} driver;

static VkResult enumerate(VkPhysicalDevice device, const char *layer, uint32_t *count,
                          VkExtensionProperties *extensions)
{
    (void)device;
    (void)layer;
    *count = driver.extension != NULL;
    if (extensions && driver.extension) {
        GV_FORMAT(extensions->extensionName, "%s", driver.extension);
    }
    return VK_SUCCESS;
}

static void get_features(VkPhysicalDevice device, VkPhysicalDeviceFeatures2 *features)
{
    (void)device;
    driver.structures_seen = 0;
    for (VkPhysicalDeviceFeatures2 *next = features; next; next = next->pNext) {
        driver.structures_seen++;
        memset(&next->features, 1, sizeof next->features);
        if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_MEMORY_MODEL_FEATURES &&
            driver.lacks_device_scope) {
            memset((char *)next + offsetof(VkPhysicalDeviceVulkanMemoryModelFeatures,
                                           vulkanMemoryModelDeviceScope),
                   0, sizeof(VkBool32));
        }
    }
}

static void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *properties)
{
    (void)device;
    VkPhysicalDeviceSubgroupProperties *subgroup = properties->pNext;
    subgroup->supportedStages = driver.subgroup_stages;
    subgroup->supportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT;
}

static struct gv_physical_device query(uint32_t minor)
{
    const struct gv_instance_table vk = {
        .vkEnumerateDeviceExtensionProperties = enumerate,
        .vkGetPhysicalDeviceFeatures2 = get_features,
        .vkGetPhysicalDeviceProperties2 = get_properties,
    };
    struct gv_physical_device physical = {.properties.apiVersion =
                                              VK_MAKE_API_VERSION(0, 1, minor, 99)};
    assert_int_equal(gv_query_features(&vk, &physical), VK_SUCCESS);
    return physical;
}

static int reset_driver(void **state)
{
    (void)state;
    memset(&driver, 0, sizeof driver);
    driver.subgroup_stages = VK_SHADER_STAGE_COMPUTE_BIT;
    return 0;
}

static void every_feature_has_a_row(void **state)
{
    (void)state;
    for (enum gv_feature feature = 0; feature < GV_FEATURE_COUNT; feature++) {
        assert_non_null(gv_feature_name(feature));
    }
}

static void a_version_brings_its_features_without_their_extensions(void **state)
{
    (void)state;
    for (uint32_t minor = 1; minor <= 5; minor++) {
        struct gv_physical_device physical = query(minor);
        const bool *has = physical.capabilities.has;
        assert_true(has[GV_FEATURE_NONE] && has[GV_FEATURE_INT64]);
        assert_int_equal(has[GV_FEATURE_INT8], minor >= 2);
        assert_int_equal(has[GV_FEATURE_INTEGER_DOT_PRODUCT], minor >= 3);
        assert_int_equal(has[GV_FEATURE_SUBGROUP_ROTATE],
                         minor >= 4 && gv_feature_is_built(GV_FEATURE_SUBGROUP_ROTATE));
        assert_false(has[GV_FEATURE_NV_CORE_IDS] || has[GV_FEATURE_MEMORY_BUDGET]);
        struct gv_feature_chain chain;
        gv_enable_features(&physical, &chain);
        assert_int_equal(chain.extension_count, 0);
    }
}

static void a_driver_sees_only_structures_that_it_knows(void **state)
{
    (void)state;
    /* The basic one, and those of Vulkan 1.1 for 16-bit storage and variable pointers. */
    query(1);
    assert_int_equal(driver.structures_seen, 3);

    driver.extension = "VK_KHR_shader_float16_int8";
    struct gv_physical_device physical = query(1);
    assert_int_equal(driver.structures_seen, 4);
    struct gv_feature_chain chain;
    gv_enable_features(&physical, &chain);
    assert_int_equal(chain.extension_count, 1);
    assert_string_equal(chain.extensions[0], driver.extension);
    VkPhysicalDeviceShaderFloat16Int8Features small_types;
    memcpy(&small_types, chain.structures[0].pNext, sizeof small_types);
    assert_int_equal(small_types.sType,
                     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES);
    assert_true(small_types.shaderInt8 == VK_TRUE && small_types.shaderFloat16 == VK_TRUE);
    assert_null(chain.structures[3].pNext);
}

static void only_what_the_table_lists_is_enabled(void **state)
{
    (void)state;
    struct gv_physical_device physical = query(3);
    struct gv_feature_chain chain;
    gv_enable_features(&physical, &chain);
    const VkPhysicalDeviceFeatures wanted = {.shaderInt16 = 1,
                                             .shaderInt64 = 1,
                                             .shaderFloat64 = 1,
                                             .shaderStorageImageExtendedFormats = 1,
                                             .shaderStorageImageReadWithoutFormat = 1,
                                             .shaderStorageImageWriteWithoutFormat = 1,
                                             .shaderImageGatherExtended = 1,
                                             .textureCompressionBC = 1,
                                             .textureCompressionETC2 = 1,
                                             .textureCompressionASTC_LDR = 1};
    assert_memory_equal(&chain.structures[0].features, &wanted, sizeof wanted);
}

static void a_feature_goes_with_what_it_needs(void **state)
{
    (void)state;
    driver.extension = "VK_NV_cooperative_matrix";
    assert_true(query(2).capabilities.has[GV_FEATURE_NV_MATRIX]);
    driver.lacks_device_scope = true;
    struct gv_physical_device physical = query(2);
    assert_false(physical.capabilities.has[GV_FEATURE_MEMORY_MODEL]);
    assert_false(physical.capabilities.has[GV_FEATURE_NV_MATRIX]);
}

static void subgroup_operations_count_only_in_compute_shaders(void **state)
{
    (void)state;
    assert_true(query(1).capabilities.has[GV_FEATURE_SUBGROUP_BALLOT]);
    assert_false(query(1).capabilities.has[GV_FEATURE_SUBGROUP_VOTE]);
    driver.subgroup_stages = VK_SHADER_STAGE_FRAGMENT_BIT;
    assert_false(query(1).capabilities.has[GV_FEATURE_SUBGROUP_BALLOT]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_feature_has_a_row),
        cmocka_unit_test_setup(a_version_brings_its_features_without_their_extensions,
                               reset_driver),
        cmocka_unit_test_setup(a_driver_sees_only_structures_that_it_knows, reset_driver),
        cmocka_unit_test_setup(only_what_the_table_lists_is_enabled, reset_driver),
        cmocka_unit_test_setup(a_feature_goes_with_what_it_needs, reset_driver),
        cmocka_unit_test_setup(subgroup_operations_count_only_in_compute_shaders, reset_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
