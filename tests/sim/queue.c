#include "queue.h"

#include "device.h"
#include "execute.h"
#include "idle.h"
#include "log.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define NANOSECONDS UINT64_C(1000000000)

struct sim_submission {
    struct sim_submission *next;
    bool *fence;
    double idle;
    size_t count;
    struct sim_command commands[];
};

/* When this thread last saw the device run out of work, by its sim_sleep_clock(). */
static _Thread_local struct {
    const struct sim_device *device;
    uint64_t submissions;
    double at;
} drained;

static bool minds_idling(const struct sim_device *device)
{
    SIM_EACH (item, NULL, device->gpu->index) {
        if (sim_has(item, "idle") || sim_is(item, "suspend")) {
            return true;
        }
    }
    return false;
}

/* A fill of memory that has no address is too little to warm the cells or to raise the clocks. */
static bool is_negligible(const struct sim_submission *submission)
{
    size_t fills = 0;
    for (const struct sim_command *command = submission->commands;
         command < submission->commands + submission->count; command++) {
        bool is_small_fill =
            command->kind == SIM_FILL && command->bound.ranges[0].address == SIM_NO_ADDRESS;
        if (!command->query && !is_small_fill) {
            return false;
        }
        fills += is_small_fill;
    }
    return fills > 0;
}

/* Adds up the idle time before a submission, across those that are negligible. */
static double idle_before(struct sim_device *device, const struct sim_submission *submission)
{
    struct sim_queue *queue = &device->queue;
    queue->idle += submission->idle;
    SIM_EACH (item, "suspend", device->gpu->index) {
        if (submission->idle >= sim_real(item, "seconds", 0)) {
            sim_log("fault", device->gpu->index, "\"kind\":\"suspend\"");
            queue->idle = 0;
        }
    }
    if (is_negligible(submission)) {
        return 0;
    }
    double idle = queue->idle;
    queue->idle = 0;
    return idle;
}

/* Called with the lock held. A lost device still signals its fences. */
static void run_submission(struct sim_device *device, const struct sim_submission *submission)
{
    struct sim_queue *queue = &device->queue;
    double idle = idle_before(device, submission);
    sim_cells_wake(&device->cells,
                   &(struct sim_occasion){.gpu = device->gpu->index, .on = "idle", .idle = idle});
    for (size_t i = 0; i < submission->count && !queue->loss; i++) {
        pthread_mutex_unlock(&queue->lock);
        const struct sim_item *loss = sim_execute(device, &submission->commands[i], idle);
        pthread_mutex_lock(&queue->lock);
        if (loss) {
            queue->loss = loss;
        }
    }
    if (submission->fence) {
        *submission->fence = true;
    }
}

static void *run_queue(void *argument)
{
    struct sim_device *device = argument;
    struct sim_queue *queue = &device->queue;
    pthread_mutex_lock(&queue->lock);
    while (queue->first || !queue->closing) {
        struct sim_submission *submission = queue->first;
        if (submission) {
            run_submission(device, submission);
            queue->first = submission->next;
            free(submission);
            pthread_cond_broadcast(&queue->changed);
        } else {
            pthread_cond_wait(&queue->changed, &queue->lock);
        }
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

void sim_queue_init(struct sim_device *device)
{
    struct sim_queue *queue = &device->queue;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    if (pthread_create(&queue->thread, NULL, run_queue, device) != 0) {
        sim_give_up("cannot start a thread");
    }
}

void sim_queue_finish(struct sim_device *device)
{
    struct sim_queue *queue = &device->queue;
    pthread_mutex_lock(&queue->lock);
    queue->closing = true;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    pthread_join(queue->thread, NULL);
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
}

static void wait_until_drained(struct sim_queue *queue)
{
    while (queue->first) {
        pthread_cond_wait(&queue->changed, &queue->lock);
    }
}

void sim_queue_lose(struct sim_device *device, const struct sim_item *fault)
{
    struct sim_queue *queue = &device->queue;
    pthread_mutex_lock(&queue->lock);
    queue->loss = fault;
    wait_until_drained(queue);
    pthread_mutex_unlock(&queue->lock);
}

/* Called with the lock held. Once the program hears of a loss, it may destroy what it likes. */
static VkResult health(struct sim_queue *queue)
{
    if (!queue->loss || sim_number(queue->loss, "silent", 0)) {
        return VK_SUCCESS;
    }
    wait_until_drained(queue);
    return VK_ERROR_DEVICE_LOST;
}

static struct sim_submission *gather(struct sim_device *device, uint32_t count,
                                     const VkSubmitInfo *infos)
{
    struct sim_submission *submission = sim_zeroed(sizeof *submission);
    for (const VkSubmitInfo *info = infos; info < infos + count; info++) {
        for (uint32_t i = 0; i < info->commandBufferCount; i++) {
            const struct sim_recording *recording =
                sim_objects_find(&device->objects, SIM_KEY(info->pCommandBuffers[i]));
            size_t total = submission->count + recording->count;
            submission =
                sim_resize(submission, sizeof *submission + total * sizeof *recording->commands);
            for (size_t k = 0; k < recording->count; k++) {
                submission->commands[submission->count++] = recording->commands[k];
            }
        }
    }
    return submission;
}

static VkResult submit(VkQueue handle, uint32_t count, const VkSubmitInfo *infos, VkFence fence)
{
    struct sim_device *device = sim_device_of(handle);
    struct sim_queue *queue = &device->queue;
    SIM_TRY(sim_device_call(device, "vkQueueSubmit"));
    struct sim_submission *submission = gather(device, count, infos);
    submission->fence = fence ? sim_objects_find(&device->objects, SIM_KEY(fence)) : NULL;

    pthread_mutex_lock(&queue->lock);
    VkResult result = health(queue);
    if (result == VK_SUCCESS) {
        if (drained.device == device && drained.submissions == queue->submissions) {
            double slept = sim_sleep_clock() - drained.at;
            submission->idle = slept > 0 ? slept : 0;
        }
        queue->submissions++;
        struct sim_submission **tail = &queue->first;
        while (*tail) {
            tail = &(*tail)->next;
        }
        *tail = submission;
        pthread_cond_broadcast(&queue->changed);
    } else {
        free(submission);
    }
    pthread_mutex_unlock(&queue->lock);
    return result;
}

static bool signalled(struct sim_device *device, uint32_t count, const VkFence *fences, bool all)
{
    uint32_t done = 0;
    for (uint32_t i = 0; i < count; i++) {
        done += *(bool *)sim_objects_find(&device->objects, SIM_KEY(fences[i]));
    }
    return all ? done == count : done > 0;
}

static VkResult wait_for_fences(VkDevice handle, uint32_t count, const VkFence *fences,
                                VkBool32 all, uint64_t timeout)
{
    struct sim_device *device = sim_device_of(handle);
    struct sim_queue *queue = &device->queue;
    SIM_TRY(sim_device_call(device, "vkWaitForFences"));
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    uint64_t nanoseconds = (uint64_t)deadline.tv_nsec + timeout % NANOSECONDS;
    deadline.tv_sec += (time_t)(timeout / NANOSECONDS + nanoseconds / NANOSECONDS);
    deadline.tv_nsec = (long)(nanoseconds % NANOSECONDS);

    pthread_mutex_lock(&queue->lock);
    while (!signalled(device, count, fences, all) && health(queue) == VK_SUCCESS &&
           pthread_cond_clockwait(&queue->changed, &queue->lock, CLOCK_MONOTONIC, &deadline) == 0) {
    }
    VkResult result = health(queue);
    if (result == VK_SUCCESS && !signalled(device, count, fences, all)) {
        result = VK_TIMEOUT;
    }
    if (!queue->first && minds_idling(device)) {
        drained.device = device;
        drained.submissions = queue->submissions;
        drained.at = sim_sleep_clock();
    }
    pthread_mutex_unlock(&queue->lock);
    return result;
}

static VkResult fence_status(VkDevice handle, VkFence fence)
{
    VkResult result = wait_for_fences(handle, 1, &fence, VK_TRUE, 0);
    return result == VK_TIMEOUT ? VK_NOT_READY : result;
}

static VkResult wait_idle(VkDevice handle)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkDeviceWaitIdle"));
    pthread_mutex_lock(&device->queue.lock);
    wait_until_drained(&device->queue);
    VkResult result = health(&device->queue);
    pthread_mutex_unlock(&device->queue.lock);
    return result;
}

static VkResult create_fence(VkDevice handle, const VkFenceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkFence *fence)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkCreateFence"));
    SIM_TRY(device->next.CreateFence(handle, info, allocator, fence));
    bool *state = sim_objects_add(&device->objects, SIM_KEY(*fence), 0, sizeof *state, NULL);
    *state = (info->flags & VK_FENCE_CREATE_SIGNALED_BIT) != 0;
    return VK_SUCCESS;
}

SIM_DEFINE_DESTROY(Fence)

static VkResult reset_fences(VkDevice handle, uint32_t count, const VkFence *fences)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkResetFences"));
    pthread_mutex_lock(&device->queue.lock);
    for (uint32_t i = 0; i < count; i++) {
        *(bool *)sim_objects_find(&device->objects, SIM_KEY(fences[i])) = false;
    }
    pthread_mutex_unlock(&device->queue.lock);
    return VK_SUCCESS;
}

static VkResult create_queries(VkDevice handle, const VkQueryPoolCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkQueryPool *pool)
{
    struct sim_device *device = sim_device_of(handle);
    if (info->queryType != VK_QUERY_TYPE_TIMESTAMP || device->gpu->timestamp_bits == 0) {
        sim_give_up("the program asked for queries that this GPU does not offer");
    }
    SIM_TRY(sim_device_call(device, "vkCreateQueryPool"));
    SIM_TRY(device->next.CreateQueryPool(handle, info, allocator, pool));
    sim_objects_add(&device->objects, SIM_KEY(*pool), 0,
                    info->queryCount * sizeof(struct sim_query), NULL);
    return VK_SUCCESS;
}

static void destroy_queries(VkDevice handle, VkQueryPool pool,
                            const VkAllocationCallbacks *allocator)
{
    struct sim_device *device = sim_device_of(handle);
    sim_objects_remove(&device->objects, SIM_KEY(pool));
    device->next.DestroyQueryPool(handle, pool, allocator);
}

static VkResult query_results(VkDevice handle, VkQueryPool pool, uint32_t first, uint32_t count,
                              size_t bytes, void *data, VkDeviceSize stride,
                              VkQueryResultFlags flags)
{
    struct sim_device *device = sim_device_of(handle);
    if (flags != VK_QUERY_RESULT_64_BIT || bytes < count * stride) {
        sim_give_up("only 64-bit query results, without a wait, are simulated");
    }
    SIM_TRY(sim_device_call(device, "vkGetQueryPoolResults"));
    pthread_mutex_lock(&device->queue.lock);
    VkResult result = health(&device->queue);
    pthread_mutex_unlock(&device->queue.lock);
    struct sim_query *queries = sim_objects_find(&device->objects, SIM_KEY(pool));
    for (uint32_t i = 0; i < count && result == VK_SUCCESS; i++) {
        if (!atomic_load(&queries[first + i].available)) {
            return VK_NOT_READY;
        }
        memcpy((uint8_t *)data + i * stride, &queries[first + i].ticks, sizeof(uint64_t));
    }
    return result;
}

const struct sim_entry sim_queue_entries[] = {
    SIM_ENTRY(QueueSubmit, submit),
    SIM_ENTRY(WaitForFences, wait_for_fences),
    SIM_ENTRY(GetFenceStatus, fence_status),
    SIM_ENTRY(DeviceWaitIdle, wait_idle),
    SIM_ENTRY(CreateFence, create_fence),
    SIM_ENTRY(DestroyFence, destroy_Fence),
    SIM_ENTRY(ResetFences, reset_fences),
    SIM_ENTRY(CreateQueryPool, create_queries),
    SIM_ENTRY(DestroyQueryPool, destroy_queries),
    SIM_ENTRY(GetQueryPoolResults, query_results),
    {0},
};
