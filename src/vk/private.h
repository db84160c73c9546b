/* The Vulkan objects behind vk/'s handles. */
#ifndef GV_VK_PRIVATE_H
#define GV_VK_PRIVATE_H

#include "os/thread.h"
#include "vk/image.h"
#include "vk/instance.h"

#include <volk.h>

#ifdef VK_KHR_cooperative_matrix
#define GV_NEWER_INSTANCE_FUNCTIONS(X) X(vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR)
#else
#define GV_NEWER_INSTANCE_FUNCTIONS(X)
#endif

/* volk has tables for devices only, and its globals can serve just one instance. */
#define GV_INSTANCE_FUNCTIONS(X)                                                                   \
    GV_NEWER_INSTANCE_FUNCTIONS(X)                                                                 \
    X(vkCreateDevice)                                                                              \
    X(vkDestroyInstance)                                                                           \
    X(vkEnumerateDeviceExtensionProperties)                                                        \
    X(vkEnumeratePhysicalDevices)                                                                  \
    X(vkGetDeviceProcAddr)                                                                         \
    X(vkGetPhysicalDeviceCooperativeMatrixPropertiesNV)                                            \
    X(vkGetPhysicalDeviceFeatures2)                                                                \
    X(vkGetPhysicalDeviceFormatProperties)                                                         \
    X(vkGetPhysicalDeviceMemoryProperties)                                                         \
    X(vkGetPhysicalDeviceMemoryProperties2)                                                        \
    X(vkGetPhysicalDeviceProperties)                                                               \
    X(vkGetPhysicalDeviceProperties2)                                                              \
    X(vkGetPhysicalDeviceQueueFamilyProperties)

struct gv_instance_table {
#define GV_DECLARE_FUNCTION(name) PFN_##name name;
    GV_INSTANCE_FUNCTIONS(GV_DECLARE_FUNCTION)
#undef GV_DECLARE_FUNCTION
};

/* The newest Vulkan that is used where a device has it. 1.1 is enough. */
#define GV_API_VERSION VK_MAKE_API_VERSION(0, 1, 4, 0)

/* How a driver presents memory, beyond what Vulkan lets it say. All zero for most. */
struct gv_memory_quirks {
    const char *driver; /* as in gv_identity.driver_id */
    /* Which types may be compressed, so that constant patterns need not reach the cells. */
    bool compresses_unmappable;
    bool compresses_first_of_equals;
    /* Without resizable BAR, the mappable heap is a part of the card that the main heap leaves
     * out. Other drivers count that part in both. */
    bool splits_off_window;
    /* A heap's budget is this share of its free memory, times its share of the card. */
    double budget_share;
};

struct gv_physical_device {
    VkPhysicalDevice handle;
    bool lists_extension[GV_FEATURE_COUNT];
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    struct gv_memory_quirks quirks;
    uint32_t queue_family;
    uint32_t timestamp_bits;
    VkFormat depth_stencil_format;
    struct gv_capabilities capabilities;
};

struct gv_instance {
    atomic_uint references;
    VkInstance handle;
    struct gv_instance_table vk;
    struct gv_physical_device *physical; /* in the loader's order */
    struct gv_adapter *adapters;
    size_t count;

    struct gv_lock *lock; /* guards the rest */
    bool turn_is_taken;
    uint64_t turns; /* that have begun */
};

/* The loader creates and destroys devices under one lock, so a worker that hangs there would make
 * the others look hung too. They take turns here instead. False after waiting `timeout` seconds
 * for one turn to end. */
bool gv_instance_take_turn(struct gv_instance *instance, struct gv_watch *watch, double timeout);
void gv_instance_end_turn(struct gv_instance *instance);

struct gv_gpu {
    struct gv_instance *instance;
    const struct gv_physical_device *physical;
    struct gv_watch *watch;
    struct gv_capabilities capabilities;

    VkDevice device;
    struct VolkDeviceTable vk;
    uint32_t memory_types[GV_MEMORY_COUNT];
    atomic_uint nonce;
    struct gv_compile_queue *ahead; /* NULL unless pipelines are compiled ahead */

    struct gv_lock *queue_lock;
    VkQueue queue;
    atomic_uint completions;

    struct gv_lock *lock; /* guards the rest */
    enum gv_status health;
    char messages[GV_STATUS_COUNT][GV_REASON_SIZE];
    char fault[1024];
    double last_completion;
};

struct gv_buffer {
    struct gv_gpu *gpu;
    VkBuffer handle;
    VkDeviceMemory memory;
    uint64_t bytes;
    void *data;
};

struct gv_image {
    struct gv_gpu *gpu;
    struct gv_image_spec spec;
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
    VkImageView depth_view; /* of a depth and stencil image, like the next */
    VkImageView stencil_view;
    VkSampler sampler;
    struct gv_buffer *buffer; /* a texel buffer has this and its view, and none of the above */
    VkBufferView buffer_view;
};

struct gv_scene_level {
    VkAccelerationStructureKHR handle;
    struct gv_buffer *input;
    struct gv_buffer *storage;
    struct gv_buffer *scratch;
};

struct gv_scene {
    struct gv_gpu *gpu;
    struct gv_scene_level mesh;
    struct gv_scene_level instances;
};

#define GV_WORK_STAGES (VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT)
#define GV_WORK_WRITES (VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT)
#define GV_WORK_READS (VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT)

struct gv_batch {
    struct gv_gpu *gpu;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkDescriptorPool descriptor_pool;
    VkQueryPool timestamps; /* null if the device has none */
    VkFence fence;

    enum gv_status recording; /* the first failure since the batch began */
    uint32_t dispatches;
    uint32_t laps;
    bool running;
    double submitted_at;
};

struct gv_pipeline {
    struct gv_gpu *gpu;
    struct gv_pipeline_spec spec;
    struct gv_failure failure;
    VkPipelineBindPoint bind_point;
    VkShaderStageFlags stages;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkRenderPass pass; /* of a graphics pipeline */
    VkPipeline handle;
};

/* As gv_pipeline_create(), but it always compiles. */
struct gv_pipeline *gv_build_pipeline(struct gv_gpu *gpu, const struct gv_pipeline_spec *spec);

/* NULL unless it was compiled ahead, or is being. Each is handed out once. */
struct gv_pipeline *gv_take_compiled(struct gv_gpu *gpu, const struct gv_pipeline_spec *spec);

/* Between these, a crash or a stall of this thread is put on the compiler and the shader. */
void gv_begin_compiling(struct gv_gpu *gpu, const char *shader);
void gv_end_compiling(struct gv_gpu *gpu);

static inline bool gv_is_ahead_thread(struct gv_gpu *gpu)
{
    uint32_t ahead = atomic_load(&gpu->watch->threads[GV_AHEAD_THREAD]);
    return ahead != 0 && ahead == gv_thread_id();
}

VkDescriptorType gv_descriptor_type(enum gv_descriptor descriptor);

/* For all the sets of one batch. */
enum gv_status gv_create_descriptor_pool(struct gv_gpu *gpu, VkDescriptorPool *pool);

/* Binds the pipeline, descriptors and push constants. False if the recording has failed. */
bool gv_batch_bind(struct gv_batch *batch, const struct gv_dispatch *dispatch);

VkFormat gv_vulkan_format(const struct gv_gpu *gpu, enum gv_image_format format);
void gv_query_formats(const struct gv_instance_table *vk, struct gv_physical_device *physical);

/* The pass and the pipeline that vk/raster.h describes. */
enum gv_status gv_create_render_pass(struct gv_gpu *gpu, VkRenderPass *pass);
VkResult gv_compile_graphics(struct gv_pipeline *pipeline,
                             const VkPipelineShaderStageCreateInfo stages[2]);

void gv_find_matrix_shapes(struct gv_gpu *gpu);

/* As gv_buffer_create(), with more than the usual uses. */
enum gv_status gv_buffer_create_for(struct gv_gpu *gpu, enum gv_memory memory, uint64_t bytes,
                                    VkBufferUsageFlags usage, struct gv_buffer **buffer);

/* `next` is the chain of the allocation's info. */
enum gv_status gv_allocate_memory(struct gv_gpu *gpu, enum gv_memory memory,
                                  const VkMemoryRequirements *requirements, const void *next,
                                  VkDeviceMemory *allocation);

/* Links `structure`, which begins with sType and pNext, into the chain of `head`. */
static inline void gv_chain(void *head, void *structure)
{
    VkBaseOutStructure *first = head;
    VkBaseOutStructure *added = structure;
    added->pNext = first->pNext;
    first->pNext = added;
}

/* Sets what the device has, once its properties are known. */
VkResult gv_query_features(const struct gv_instance_table *vk, struct gv_physical_device *physical);

/* Points into itself, so it must not be copied. */
struct gv_feature_chain {
    /* Each stands for any structure of features: they begin alike, and none is larger. */
    VkPhysicalDeviceFeatures2 structures[GV_FEATURE_COUNT];
    const char *extensions[GV_FEATURE_COUNT];
    uint32_t extension_count;
};

/* What vkCreateDevice() needs to enable all that the device has. */
void gv_enable_features(const struct gv_physical_device *physical, struct gv_feature_chain *chain);

/* Such as "the device is out of memory (VK_ERROR_OUT_OF_DEVICE_MEMORY)". */
struct gv_result_text {
    char text[128];
};
struct gv_result_text gv_result_text(VkResult result);

/* Turns the result of the Vulkan function `call` into a status, and keeps its message. */
enum gv_status gv_check(struct gv_gpu *gpu, VkResult result, const char *call);

#define GV_VK(gpu, function, ...) gv_check((gpu), (gpu)->vk.function(__VA_ARGS__), #function)

/* A failed vkCreate* or vkAllocateMemory leaves its handle undefined; this leaves it null. */
enum gv_status gv_check_created(struct gv_gpu *gpu, VkResult result, const char *call,
                                void *handle);

#define GV_VK_CREATE(gpu, function, info, handle)                                                  \
    gv_check_created((gpu), (gpu)->vk.function((gpu)->device, (info), NULL, (handle)), #function,  \
                     (handle))

/* Ends the use of a device whose submissions cannot be waited for, with no blame on it. */
void gv_gpu_give_up(struct gv_gpu *gpu);

/* Objects that a submission may still be using must not be destroyed. */
static inline bool gv_gpu_can_destroy(struct gv_gpu *gpu)
{
    gv_gpu_heartbeat(gpu);
    enum gv_status health = gv_gpu_health(gpu);
    return health == GV_OK || health == GV_LOST;
}

VkResult gv_describe_adapter(const struct gv_instance_table *vk, VkPhysicalDevice handle,
                             struct gv_physical_device *physical, struct gv_adapter *adapter);

void gv_load_device_table(const struct gv_instance *instance, VkDevice device,
                          struct VolkDeviceTable *table);

struct gv_memory_quirks gv_memory_quirks_of(const char *driver);

/* The best of the types in the mask `allowed`, or GV_NO_MEMORY_TYPE. */
#define GV_NO_MEMORY_TYPE UINT32_MAX
uint32_t gv_memory_type(const struct gv_physical_device *physical, enum gv_memory memory,
                        uint32_t allowed);

/* Of the heap that holds the type; 0 for GV_NO_MEMORY_TYPE. */
uint64_t gv_heap_bytes_of(const struct gv_physical_device *physical, uint32_t type);

/* Sets the memory types of an open device. */
enum gv_status gv_choose_memory_types(struct gv_gpu *gpu);

#endif
