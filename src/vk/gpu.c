/* Opens and closes a device. */
#include "os/host.h"
#include "vk/private.h"

#include <stdlib.h>

static VkResult try_to_create(struct gv_gpu *gpu, VkDevice *device)
{
    struct gv_physical_device wanted = *gpu->physical;
    wanted.capabilities = gpu->capabilities;
    struct gv_feature_chain features;
    gv_enable_features(&wanted, &features);
    /* Below the highest, so that a desktop on the same GPU stays usable. */
    const float priority = 0.5F;
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = gpu->physical->queue_family,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = features.structures,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = features.extension_count,
        .ppEnabledExtensionNames = features.extensions,
    };
    return gpu->instance->vk.vkCreateDevice(gpu->physical->handle, &info, NULL, device);
}

static enum gv_status create_device(struct gv_gpu *gpu)
{
    if (!gv_instance_take_turn(gpu->instance, gpu->watch, gpu->watch->slow_call_timeout + 1)) {
        return gv_gpu_fail(gpu, GV_CALL_FAILED, "the driver is stuck on another device");
    }
    VkDevice device = VK_NULL_HANDLE;
    gv_begin_slow_call(gpu->watch, GV_CALL_SET_UP);
    VkResult result = try_to_create(gpu, &device);
    /* NVIDIA's driver lists ray queries even where the libraries for them are missing, as in some
     * containers. That must not cost the other tests. */
    if (result == VK_ERROR_INITIALIZATION_FAILED && gpu->capabilities.has[GV_FEATURE_RAY_QUERY]) {
        gpu->capabilities.has[GV_FEATURE_RAY_QUERY] = false;
        result = try_to_create(gpu, &device);
    }
    gv_end_slow_call(gpu->watch, GV_CALL_SET_UP);
    gv_instance_end_turn(gpu->instance);
    GV_TRY(gv_check(gpu, result, "vkCreateDevice"));
    gpu->device = device;
    gv_load_device_table(gpu->instance, device, &gpu->vk);
    gpu->vk.vkGetDeviceQueue(device, gpu->physical->queue_family, 0, &gpu->queue);
    return GV_OK;
}

enum gv_status gv_gpu_create(struct gv_instance *instance, uint32_t index, struct gv_watch *watch,
                             struct gv_gpu **gpu)
{
    struct gv_gpu *made = calloc(1, sizeof *made);
    *gpu = NULL;
    if (!made) {
        return GV_OUT_OF_MEMORY;
    }
    made->instance = gv_instance_retain(instance);
    made->physical = &instance->physical[instance->adapters[index].handle];
    made->watch = watch;
    /* Not from the run's seed: what an earlier process left in memory must not be a receipt. */
    atomic_init(&made->nonce, (uint32_t)gv_fresh_seed());
    made->lock = gv_lock_create();
    made->queue_lock = gv_lock_create();
    if (!made->lock || !made->queue_lock) {
        gv_gpu_destroy(made);
        return GV_OUT_OF_MEMORY;
    }
    *gpu = made;
    made->capabilities = made->physical->capabilities;
    gv_find_matrix_shapes(made);
    GV_TRY(create_device(made));
    return gv_choose_memory_types(made);
}

void gv_gpu_destroy(struct gv_gpu *gpu)
{
    if (!gpu) {
        return;
    }
    if (!gpu->device) {
        gv_instance_release(gpu->instance);
    } else if (gv_gpu_can_destroy(gpu) &&
               gv_instance_take_turn(gpu->instance, gpu->watch, gpu->watch->hang_timeout + 1)) {
        gpu->vk.vkDestroyDevice(gpu->device, NULL);
        gv_instance_end_turn(gpu->instance);
        gv_instance_release(gpu->instance);
    }
    gv_lock_destroy(gpu->lock);
    gv_lock_destroy(gpu->queue_lock);
    free(gpu);
}

const struct gv_capabilities *gv_gpu_capabilities(const struct gv_gpu *gpu)
{
    return &gpu->capabilities;
}

uint32_t gv_gpu_nonce(struct gv_gpu *gpu)
{
    return atomic_fetch_add(&gpu->nonce, 1);
}

double gv_gpu_now(struct gv_gpu *gpu)
{
    return gv_active_clock_read(&gpu->watch->clock);
}

void gv_gpu_set_thread(struct gv_gpu *gpu, uint32_t number, uint32_t id)
{
    atomic_store(&gpu->watch->threads[number], id);
}

void gv_gpu_heartbeat(struct gv_gpu *gpu)
{
    /* Keeps the clock going while the supervisor is held up. */
    gv_gpu_now(gpu);
    atomic_fetch_add(&gpu->watch->beats, !gv_is_ahead_thread(gpu));
}

enum gv_stop gv_gpu_stop_request(struct gv_gpu *gpu)
{
    gv_gpu_heartbeat(gpu);
    return atomic_load(&gpu->watch->stop);
}
