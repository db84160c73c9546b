/* What a simulated GPU says about itself. */
#ifndef SIM_GPU_H
#define SIM_GPU_H

#include "models.h"

enum {
    SIM_MAX_GPUS = 16
};

struct sim_instance;

/* A VkPhysicalDevice points to one of these. */
struct sim_gpu {
    void *loader_data; /* first, as in every dispatchable object */
    struct sim_instance *instance;
    VkPhysicalDevice lavapipe;
    int index;
    const struct sim_item *item;
    const struct sim_model *model;

    bool minimum;
    bool vendor_types;
    bool graphics;
    VkPhysicalDeviceType type;
    uint32_t api;
    uint8_t uuid[VK_UUID_SIZE];
    bool has_pci;
    uint32_t pci[4]; /* domain, bus, device, function */
    uint32_t timestamp_bits;
    uint32_t cores;
    bool rotates;
    const char *core_ids;
    uint64_t max_allocation;
    VkPhysicalDeviceMemoryProperties memory;
    uint32_t compressed_types; /* a mask */
    uint64_t free_bytes;       /* of its own heap */
    atomic_uint_fast64_t used[VK_MAX_MEMORY_HEAPS];
};

/* A plain one if the specification has none. */
const struct sim_item *sim_first_gpu_item(void);

/* Fills in all but the first three members. False if the GPU is absent. */
bool sim_gpu_describe(struct sim_gpu *gpu, int index, const struct sim_item *item);

/* In nanoseconds. */
static inline float sim_timestamp_period(const struct sim_gpu *gpu)
{
    return gpu->model->timestamp_period > 0 ? gpu->model->timestamp_period : 1;
}

/* Whether it has a heap for the host's memory, apart from its own. */
static inline bool sim_has_host_heap(const struct sim_gpu *gpu)
{
    return gpu->memory.memoryHeapCount > SIM_HOST_HEAP;
}

/* Whether the layer adds this extension to lavapipe's. */
bool sim_gpu_adds(const struct sim_gpu *gpu, const char *extension);

/* The extensions that it may add. Ends with NULL. */
extern const char *const sim_added_extensions[];

#endif
