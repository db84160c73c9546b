/* An open Vulkan device, as the tests see it. Nothing outside vk/ includes Vulkan's headers.
 *
 * Every function in vk/ may be called from several threads at once, on different objects. */
#ifndef GV_VK_GPU_H
#define GV_VK_GPU_H

#include "base/number_type.h"
#include "model/test_result.h"
#include "vk/features.h"
#include "vk/image_format.h"
#include "vk/watch.h"

/* In order of severity. Those after GV_STOPPED come with a message: see gv_gpu_failure(). */
enum gv_status {
    GV_OK,
    GV_STOPPED,       /* the run was asked to end */
    GV_OUT_OF_MEMORY, /* on the host or the device */
    GV_NOT_COMPILED,  /* the driver refused a valid shader */
    GV_CALL_FAILED,   /* the driver refused something else that it should accept */
    GV_WORK_NOT_DONE, /* a bad receipt, or a failed self-check */
    GV_LOST,
    GV_HUNG,
    GV_STATUS_COUNT,
};

/* Returns from the calling function unless `call` gives GV_OK. */
#define GV_TRY(call)                                                                               \
    do {                                                                                           \
        enum gv_status tried = (call);                                                             \
        if (tried != GV_OK) {                                                                      \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

struct gv_failure {
    enum gv_status status;
    char message[GV_REASON_SIZE];
};

enum gv_core_ids {
    GV_CORE_IDS_NONE,
    GV_CORE_IDS_NV,  /* VK_NV_shader_sm_builtins */
    GV_CORE_IDS_ARM, /* VK_ARM_shader_core_builtins; ids may be sparse */
};

enum {
    GV_MAX_MATRIX_SHAPES = 256
};

/* The matrices of result = a x b + c. */
enum gv_matrix_role {
    GV_MATRIX_A,
    GV_MATRIX_B,
    GV_MATRIX_C,
    GV_MATRIX_RESULT,
    GV_MATRIX_ROLE_COUNT,
};

/* A subgroup can add the product of an m x k and a k x n matrix to one of m x n. */
struct gv_matrix_shape {
    enum gv_feature form; /* GV_FEATURE_KHR_MATRIX or GV_FEATURE_NV_MATRIX */
    /* GV_NUMBER_TYPE_COUNT stands for a type that gpuvet does not know. */
    enum gv_number_type types[GV_MATRIX_ROLE_COUNT];
    bool saturates;
    uint32_t m;
    uint32_t n;
    uint32_t k;
};

/* What a shader may ask of floats of one size. */
enum gv_float_control {
    GV_PRESERVE_SPECIALS = 1 << 0, /* the sign of zero, infinities and NaN */
    GV_PRESERVE_DENORMALS = 1 << 1,
    GV_FLUSH_DENORMALS = 1 << 2,
    GV_ROUND_TO_EVEN = 1 << 3,
    GV_ROUND_TO_ZERO = 1 << 4,
};

/* What the device offers shaders. Every feature listed here is enabled, unless it only serves one
 * that the device lacks. */
struct gv_capabilities {
    gpuvet_device_type type;
    uint32_t vendor_id;
    bool has[GV_FEATURE_COUNT];
    bool timestamps;
    uint32_t subgroup_size;
    /* The sizes, all powers of two, that a compute pipeline can require, added up; or 0. */
    uint32_t subgroup_sizes;
    uint32_t max_group_subgroups;        /* in a work group of such a pipeline */
    unsigned float_controls[GV_F64 + 1]; /* of enum gv_float_control, by the type */
    unsigned linked_float_controls;      /* those that must be the same for f32 as for the others */
    uint32_t max_group_invocations;
    uint32_t max_group_size[3];
    uint32_t max_shared_bytes;
    uint64_t max_range_bytes;
    uint64_t max_allocation_bytes;
    enum gv_core_ids core_ids;
    uint32_t core_count;               /* 0 if unknown */
    uint32_t compute_units;            /* on AMD's GPUs, whose cores have no ids */
    uint32_t subtexel_bits;            /* the precision of a texture filter's weights */
    unsigned formats[GV_FORMAT_COUNT]; /* of enum gv_format_ability */
    struct gv_matrix_shape matrix_shapes[GV_MAX_MATRIX_SHAPES];
    uint32_t matrix_shape_count;
};

struct gv_gpu;

const struct gv_capabilities *gv_gpu_capabilities(const struct gv_gpu *gpu);

/* For a failure of the driver or the host: keeps the message, and returns `status`. */
GV_PRINTF(3)
enum gv_status gv_gpu_fail(struct gv_gpu *gpu, enum gv_status status, const char *format, ...);

static inline enum gv_status gv_gpu_out_of_host_memory(struct gv_gpu *gpu)
{
    gv_gpu_fail(gpu, GV_OUT_OF_MEMORY, "the host is out of memory");
    return GV_OUT_OF_MEMORY;
}

/* GV_OK until the device can take no more work, for good: then GV_LOST, GV_HUNG, or
 * GV_OUT_OF_MEMORY if the driver had too little to wait for a submission. */
enum gv_status gv_gpu_health(struct gv_gpu *gpu);

/* Why work ended with `status`: the loss or the hang, if there was one, or else the latest message
 * of that status. */
struct gv_failure gv_gpu_failure(struct gv_gpu *gpu, enum gv_status status);

/* The driver's own account of a loss, or "". */
void gv_gpu_describe_fault(struct gv_gpu *gpu, char *text, size_t size);

/* A value for one dispatch's receipt, which no recent dispatch had. */
uint32_t gv_gpu_nonce(struct gv_gpu *gpu);

/* The time for measuring work, in seconds. It leaves out time that the process spent stopped. */
double gv_gpu_now(struct gv_gpu *gpu);

/* Tells the supervisor which thread is the device's `number`th, or with 0 that none is. */
void gv_gpu_set_thread(struct gv_gpu *gpu, uint32_t number, uint32_t id);

/* Tells the supervisor that the worker is alive. Every driver call does, and host work that may
 * take a second must, with this or one of the next two. */
void gv_gpu_heartbeat(struct gv_gpu *gpu);
enum gv_stop gv_gpu_stop_request(struct gv_gpu *gpu);

static inline enum gv_status gv_gpu_poll(struct gv_gpu *gpu)
{
    return gv_gpu_stop_request(gpu) == GV_STOP_NONE ? GV_OK : GV_STOPPED;
}

#endif
