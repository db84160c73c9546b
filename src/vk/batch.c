#include "vk/batch.h"

#include "os/clock.h"
#include "vk/private.h"

#include <stdlib.h>
#include <string.h>

/* A wait is cut into slices, so that it can end early when another thread loses the device. */
#define SLICE_NANOSECONDS UINT64_C(50000000)

enum query {
    QUERY_START,
    QUERY_END,
    QUERY_FIRST_LAP,
    QUERY_COUNT = QUERY_FIRST_LAP + GV_BATCH_DISPATCHES,
};

static enum gv_status create_objects(struct gv_batch *batch)
{
    struct gv_gpu *gpu = batch->gpu;
    VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = gpu->physical->queue_family,
    };
    GV_TRY(GV_VK_CREATE(gpu, vkCreateCommandPool, &pool, &batch->command_pool));
    VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = batch->command_pool,
        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
        .commandBufferCount = 1,
    };
    GV_TRY(GV_VK(gpu, vkAllocateCommandBuffers, gpu->device, &commands, &batch->commands));

    GV_TRY(gv_create_descriptor_pool(gpu, &batch->descriptor_pool));
    if (gpu->capabilities.timestamps) {
        VkQueryPoolCreateInfo queries = {
            .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
            .queryType = VK_QUERY_TYPE_TIMESTAMP,
            .queryCount = QUERY_COUNT,
        };
        GV_TRY(GV_VK_CREATE(gpu, vkCreateQueryPool, &queries, &batch->timestamps));
    }
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return GV_VK_CREATE(gpu, vkCreateFence, &fence, &batch->fence);
}

enum gv_status gv_batch_create(struct gv_gpu *gpu, struct gv_batch **batch)
{
    *batch = NULL;
    struct gv_batch *made = calloc(1, sizeof *made);
    if (!made) {
        return gv_gpu_out_of_host_memory(gpu);
    }
    made->gpu = gpu;
    enum gv_status status = create_objects(made);
    if (status != GV_OK) {
        gv_batch_destroy(made);
        return status;
    }
    *batch = made;
    return GV_OK;
}

void gv_batch_destroy(struct gv_batch *batch)
{
    if (!batch) {
        return;
    }
    struct gv_gpu *gpu = batch->gpu;
    (void)gv_batch_wait(batch, NULL);
    if (gv_gpu_can_destroy(gpu)) {
        gpu->vk.vkDestroyFence(gpu->device, batch->fence, NULL);
        gpu->vk.vkDestroyQueryPool(gpu->device, batch->timestamps, NULL);
        gpu->vk.vkDestroyCommandPool(gpu->device, batch->command_pool, NULL);
        gpu->vk.vkDestroyDescriptorPool(gpu->device, batch->descriptor_pool, NULL);
    }
    free(batch);
}

static void make_writes_visible(struct gv_batch *batch, VkPipelineStageFlags stages,
                                VkAccessFlags accesses)
{
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = GV_WORK_WRITES,
        .dstAccessMask = accesses,
    };
    batch->gpu->vk.vkCmdPipelineBarrier(batch->commands, GV_WORK_STAGES, stages, 0, 1, &barrier, 0,
                                        NULL, 0, NULL);
}

void gv_batch_barrier(struct gv_batch *batch)
{
    make_writes_visible(batch, GV_WORK_STAGES, GV_WORK_READS | GV_WORK_WRITES);
}

static void write_timestamp(struct gv_batch *batch, uint32_t query)
{
    if (batch->timestamps) {
        batch->gpu->vk.vkCmdWriteTimestamp(batch->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                           batch->timestamps, query);
    }
}

enum gv_status gv_batch_begin(struct gv_batch *batch)
{
    struct gv_gpu *gpu = batch->gpu;
    GV_TRY(gv_batch_wait(batch, NULL));
    GV_TRY(gv_gpu_health(gpu));
    GV_TRY(GV_VK(gpu, vkResetCommandPool, gpu->device, batch->command_pool, 0));
    GV_TRY(GV_VK(gpu, vkResetDescriptorPool, gpu->device, batch->descriptor_pool, 0));
    VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    GV_TRY(GV_VK(gpu, vkBeginCommandBuffer, batch->commands, &info));
    batch->recording = GV_OK;
    batch->dispatches = 0;
    batch->laps = 0;
    if (batch->timestamps) {
        gpu->vk.vkCmdResetQueryPool(batch->commands, batch->timestamps, 0, QUERY_FIRST_LAP);
    }
    gv_batch_barrier(batch);
    write_timestamp(batch, QUERY_START);
    /* Once lavapipe has drawn, it takes a timestamp only at the next barrier. */
    if (gpu->capabilities.type == GPUVET_DEVICE_SOFTWARE) {
        gv_batch_barrier(batch);
    }
    return GV_OK;
}

void gv_batch_dispatch(struct gv_batch *batch, const struct gv_dispatch *dispatch)
{
    if (gv_batch_bind(batch, dispatch)) {
        batch->gpu->vk.vkCmdDispatch(batch->commands, GV_MAX(dispatch->groups[0], 1),
                                     GV_MAX(dispatch->groups[1], 1),
                                     GV_MAX(dispatch->groups[2], 1));
    }
}

void gv_batch_copy(struct gv_batch *batch, struct gv_range from, struct gv_range to)
{
    VkBufferCopy copy = {from.offset, to.offset, GV_MIN(from.bytes, to.bytes)};
    batch->gpu->vk.vkCmdCopyBuffer(batch->commands, from.buffer->handle, to.buffer->handle, 1,
                                   &copy);
}

void gv_batch_fill(struct gv_batch *batch, struct gv_range range, uint32_t word)
{
    batch->gpu->vk.vkCmdFillBuffer(batch->commands, range.buffer->handle, range.offset, range.bytes,
                                   word);
}

void gv_batch_end_lap(struct gv_batch *batch)
{
    if (batch->laps == 0) {
        batch->gpu->vk.vkCmdResetQueryPool(batch->commands, batch->timestamps, QUERY_FIRST_LAP,
                                           GV_BATCH_DISPATCHES);
    }
    gv_batch_barrier(batch);
    write_timestamp(batch, QUERY_FIRST_LAP + batch->laps++);
}

enum gv_status gv_batch_submit(struct gv_batch *batch)
{
    struct gv_gpu *gpu = batch->gpu;
    GV_TRY(batch->recording);
    write_timestamp(batch, QUERY_END);
    make_writes_visible(batch, VK_PIPELINE_STAGE_HOST_BIT,
                        VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT);
    GV_TRY(GV_VK(gpu, vkEndCommandBuffer, batch->commands));
    GV_TRY(GV_VK(gpu, vkResetFences, gpu->device, 1, &batch->fence));
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &batch->commands,
    };
    atomic_fetch_add(&gpu->watch->submissions, 1);
    gv_lock_acquire(gpu->queue_lock);
    batch->submitted_at = gv_gpu_now(gpu);
    enum gv_status status = GV_VK(gpu, vkQueueSubmit, gpu->queue, 1, &info, batch->fence);
    gv_lock_release(gpu->queue_lock);
    batch->running = status == GV_OK;
    atomic_fetch_sub(&gpu->watch->submissions, !batch->running);
    return status;
}

/* A wait that fails leaves the batch running, so it goes on waiting and reports that later. */
static enum gv_status wait_for_fence(struct gv_batch *batch)
{
    struct gv_gpu *gpu = batch->gpu;
    enum gv_status status = GV_OK;
    unsigned completions = atomic_load(&gpu->completions);
    double since = gv_gpu_now(gpu);
    while (gv_gpu_health(gpu) == GV_OK) {
        VkResult result =
            gpu->vk.vkWaitForFences(gpu->device, 1, &batch->fence, VK_TRUE, SLICE_NANOSECONDS);
        enum gv_status checked =
            result == VK_TIMEOUT ? GV_OK : gv_check(gpu, result, "vkWaitForFences");
        status = GV_MAX(status, checked);
        if (result == VK_SUCCESS) {
            return status;
        }
        gv_sleep(0.001); /* in case the driver returns at once */
        double now = gv_gpu_now(gpu);
        unsigned now_completed = atomic_load(&gpu->completions);
        since = now_completed == completions ? since : now;
        completions = now_completed;
        if (now - since < gpu->watch->hang_timeout) {
            continue;
        }
        if (checked == GV_OUT_OF_MEMORY) {
            gv_gpu_give_up(gpu);
        } else {
            gv_gpu_fail(gpu, GV_HUNG, "the device did not finish a submission within %g s",
                        gpu->watch->hang_timeout);
        }
    }
    return gv_gpu_health(gpu);
}

/* The first `count` of the batch's timestamps; all 0 unless the device has them all. */
static enum gv_status read_ticks(struct gv_batch *batch, uint32_t count, uint64_t *ticks)
{
    struct gv_gpu *gpu = batch->gpu;
    VkResult result = gpu->vk.vkGetQueryPoolResults(gpu->device, batch->timestamps, 0, count,
                                                    count * sizeof *ticks, ticks, sizeof *ticks,
                                                    VK_QUERY_RESULT_64_BIT);
    if (result != VK_SUCCESS) {
        memset(ticks, 0, count * sizeof *ticks);
    }
    return gv_check(gpu, result, "vkGetQueryPoolResults");
}

/* 0 if the timestamps give no usable time. */
static double seconds_between(const struct gv_gpu *gpu, uint64_t from, uint64_t to)
{
    uint64_t valid = UINT64_MAX >> (64 - GV_MIN(gpu->physical->timestamp_bits, 64));
    uint64_t elapsed = (to - from) & valid;
    double period = (double)gpu->physical->properties.limits.timestampPeriod * 1e-9;
    return elapsed < valid / 2 ? (double)elapsed * period : 0;
}

/* Leaves `seconds` alone if the device gives no usable time. */
static enum gv_status read_device_time(struct gv_batch *batch, double *seconds)
{
    uint64_t ticks[QUERY_FIRST_LAP];
    enum gv_status status = read_ticks(batch, QUERY_FIRST_LAP, ticks);
    double elapsed = seconds_between(batch->gpu, ticks[QUERY_START], ticks[QUERY_END]);
    *seconds = elapsed > 0 ? elapsed : *seconds;
    return status;
}

enum gv_status gv_batch_read_laps(struct gv_batch *batch, double *seconds)
{
    uint64_t ticks[QUERY_COUNT];
    enum gv_status status = read_ticks(batch, QUERY_FIRST_LAP + batch->laps, ticks);
    for (uint32_t i = 0; i < batch->laps; i++) {
        uint32_t query = QUERY_FIRST_LAP + i;
        seconds[i] = seconds_between(batch->gpu, ticks[i ? query - 1 : QUERY_START], ticks[query]);
    }
    return status;
}

enum gv_status gv_batch_wait(struct gv_batch *batch, double *seconds)
{
    struct gv_gpu *gpu = batch->gpu;
    if (!batch->running) {
        if (seconds) {
            *seconds = 0;
        }
        return GV_OK;
    }
    batch->running = false;
    double arrived = gv_gpu_now(gpu);
    enum gv_status status = wait_for_fence(batch);
    atomic_fetch_sub(&gpu->watch->submissions, gv_gpu_health(gpu) == GV_OK);
    GV_TRY(status);
    atomic_fetch_add(&gpu->completions, 1);

    double now = gv_gpu_now(gpu);
    gv_lock_acquire(gpu->lock);
    double previous = gpu->last_completion;
    gpu->last_completion = now;
    gv_lock_release(gpu->lock);
    if (!seconds) {
        return GV_OK;
    }
    /* If the host came late, it knows only that the batch ran some time after it was submitted. */
    bool watched = now - arrived > 1e-4;
    *seconds = now - (watched ? GV_MAX(previous, batch->submitted_at) : batch->submitted_at);
    status = batch->timestamps ? read_device_time(batch, seconds) : GV_OK;
    atomic_fetch_add(&gpu->watch->busy_microseconds, (unsigned)(GV_MIN(*seconds, 1000.0) * 1e6));
    return status;
}

enum gv_status gv_batch_run(struct gv_batch *batch, double *seconds)
{
    GV_TRY(gv_batch_submit(batch));
    return gv_batch_wait(batch, seconds);
}
