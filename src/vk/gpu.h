/* An open Vulkan device, as the tests see it. Nothing outside vk/ includes Vulkan's headers.
 *
 * Every function in vk/ may be called from several threads at once, on different objects. */
#ifndef GV_VK_GPU_H
#define GV_VK_GPU_H

#include "model/test_result.h"

/* In order of severity. Anything but GV_OK and GV_STOPPED comes with a message: see gv_gpu_fail().
 */
enum gv_status {
    GV_OK,
    GV_STOPPED,       /* the run was asked to end */
    GV_OUT_OF_MEMORY, /* on the host or the device */
    GV_CALL_FAILED,   /* the driver refused something that it should accept */
    GV_WORK_NOT_DONE, /* a bad receipt, or a failed self-check */
    GV_LOST,
    GV_HUNG,
};

/* Returns from the calling function unless `call` gives GV_OK. */
#define GV_TRY(call)                                                                               \
    do {                                                                                           \
        enum gv_status tried = (call);                                                             \
        if (tried != GV_OK) {                                                                      \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* As in VkSubgroupFeatureFlagBits. */
enum gv_subgroup_feature {
    GV_SUBGROUP_BASIC = 0x01,
    GV_SUBGROUP_VOTE = 0x02,
    GV_SUBGROUP_ARITHMETIC = 0x04,
    GV_SUBGROUP_BALLOT = 0x08,
    GV_SUBGROUP_SHUFFLE = 0x10,
    GV_SUBGROUP_SHUFFLE_RELATIVE = 0x20,
    GV_SUBGROUP_CLUSTERED = 0x40,
    GV_SUBGROUP_QUAD = 0x80,
};

enum gv_core_ids {
    GV_CORE_IDS_NONE,
    GV_CORE_IDS_NV,  /* VK_NV_shader_sm_builtins */
    GV_CORE_IDS_ARM, /* VK_ARM_shader_core_builtins; ids may be sparse */
};

/* What the device offers compute shaders. Every feature listed here is enabled. */
struct gv_capabilities {
    gpuvet_device_type type;
    bool int8;
    bool int16;
    bool int64;
    bool float16;
    bool float64;
    bool timestamps;
    uint32_t subgroup_size;
    uint32_t subgroup_features;
    uint32_t max_group_invocations;
    uint32_t max_group_size[3];
    uint32_t max_shared_bytes;
    uint64_t max_range_bytes;
    uint64_t max_allocation_bytes;
    enum gv_core_ids core_ids;
    uint32_t core_count; /* 0 if unknown */
    /* VK_NV_cooperative_matrix with the Vulkan memory model: the largest subgroup-wide shape
     * with f16 factors and f32 sums. All 0 if there is none. */
    uint32_t matrix_m;
    uint32_t matrix_n;
    uint32_t matrix_k;
};

struct gv_gpu;

const struct gv_capabilities *gv_gpu_capabilities(const struct gv_gpu *gpu);

/* Keeps the message of the gravest failure since the last test began, and returns `status`. */
GV_PRINTF(3)
enum gv_status gv_gpu_fail(struct gv_gpu *gpu, enum gv_status status, const char *format, ...);

static inline enum gv_status gv_gpu_out_of_host_memory(struct gv_gpu *gpu)
{
    gv_gpu_fail(gpu, GV_OUT_OF_MEMORY, "the host is out of memory");
    return GV_OUT_OF_MEMORY;
}

/* A value for one dispatch's receipt, which no recent dispatch had. */
uint32_t gv_gpu_nonce(struct gv_gpu *gpu);

/* GV_STOPPED once the run has been asked to end. Also tells the supervisor that the worker is
 * alive: host work that may take a second calls it on the way. */
enum gv_status gv_gpu_poll(struct gv_gpu *gpu);

/* Leaves the device idle. Ends early, with GV_STOPPED, if the run does. */
enum gv_status gv_gpu_pause(struct gv_gpu *gpu, double seconds);

#endif
