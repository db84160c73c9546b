/* The kinds of GPU that `gpu model=` names. */
#ifndef SIM_MODELS_H
#define SIM_MODELS_H

#include "spec.h"

#include <vulkan/vulkan.h>

#define SIM_MIB (UINT64_C(1) << 20)
#define SIM_GIB (UINT64_C(1) << 30)
#define SIM_OR(value, fallback) ((value) ? (value) : (fallback))

enum {
    SIM_OWN_HEAP,
    SIM_HOST_HEAP,
    SIM_WINDOW_HEAP,
};

struct sim_driver {
    VkDriverId id;
    const char *name;
    const char *info;
    uint32_t vendor;
};

struct sim_model {
    const char *name;
    const char *type;
    uint64_t heap;          /* 0 for twice the host's memory */
    VkMemoryType types[12]; /* ends with one that has no flags */

    /* The rest is for real devices. What is 0 keeps the simulator's own value. */
    struct sim_driver driver;
    uint32_t buffer_types; /* a mask, like the next */
    uint32_t compressed_types;
    bool splits_off_window; /* the window is taken out of the own heap */
    double budget_share;    /* of what is free */
    uint64_t max_allocation;
    uint32_t max_range;
    uint32_t max_shared_bytes;
    uint32_t max_invocations;
    uint32_t timestamp_bits;
    float timestamp_period;
    bool lacks_f16;
    bool lacks_f64;
    bool lacks_pci;
};

const struct sim_model *sim_find_model(const char *name);

#endif
