/* The Vulkan instance, and the devices that it can see. */
#ifndef GV_VK_INSTANCE_H
#define GV_VK_INSTANCE_H

#include "model/report.h"
#include "vk/driver_log.h"
#include "vk/gpu.h"
#include "vk/watch.h"

/* A physical device. */
struct gv_adapter {
    struct gv_identity identity;
    char unsupported[GV_REASON_SIZE]; /* why it cannot be tested, or "" */
    bool translated;                  /* its driver runs on top of another graphics API */
    bool duplicate;                   /* the same card is listed through a better driver */
    uint32_t handle;                  /* its place in the loader's list */
};

/* Counts references, so that an abandoned worker keeps it alive. */
struct gv_instance;

/* If Vulkan cannot start, the instance has no adapters, and its log says why. NULL, with the cause
 * in `failure`, if the host is short of memory. */
struct gv_instance *gv_instance_create(struct gv_outcome *failure);
struct gv_instance *gv_instance_retain(struct gv_instance *instance);
void gv_instance_release(struct gv_instance *instance); /* accepts NULL */

/* In index order. */
const struct gv_adapter *gv_instance_adapters(const struct gv_instance *instance, size_t *count);

const struct gv_driver_log *gv_instance_log(const struct gv_instance *instance);

/* Sorts by PCI address with software last, assigns indices and marks duplicates. */
void gv_order_adapters(struct gv_adapter *adapters, size_t count);

/* Sets `gpu`, unless the host is out of memory, even on failure: it holds the message. */
enum gv_status gv_gpu_create(struct gv_instance *instance, uint32_t index, struct gv_watch *watch,
                             struct gv_gpu **gpu);

/* Accepts NULL. The Vulkan objects of a hung device are left to the system. */
void gv_gpu_destroy(struct gv_gpu *gpu);

#endif
