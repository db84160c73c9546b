/* Driver faults: what may befall a call, or a dispatch, before it does its work. */
#ifndef SIM_CALLS_H
#define SIM_CALLS_H

#include "trigger.h"

#include <vulkan/vulkan.h>

#define SIM_TRY(call)                                                                              \
    do {                                                                                           \
        VkResult tried = (call);                                                                   \
        if (tried != VK_SUCCESS) {                                                                 \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

struct sim_device;

/* Applies `delay`, `hang` and `crash`, and gives the result of a `fail`. */
VkResult sim_disrupt(const struct sim_occasion *occasion);

/* Every function that a fault can name starts with one of these two. */
VkResult sim_driver_call(int gpu, const char *name);
VkResult sim_device_call(struct sim_device *device, const char *name);

/* The same, for a call whose shader the filters can see. */
VkResult sim_compile_call(struct sim_device *device, const char *name,
                          const struct sim_program *program);

/* The `lost` fault that strikes now, if any. */
const struct sim_item *sim_loss(const struct sim_occasion *occasion);

/* The loader's structures are declared const, but a layer must change them. */
void *sim_unconst(const void *pointer);

#endif
