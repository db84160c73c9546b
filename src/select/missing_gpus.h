/* GPUs that the PCI bus lists, but Vulkan does not. */
#ifndef GV_SELECT_MISSING_GPUS_H
#define GV_SELECT_MISSING_GPUS_H

#include "select/explain.h"
#include "vk/instance.h"

enum {
    GV_MAX_PCI_GPUS = 64
};

struct gv_missing_gpu {
    struct gv_pci_gpu pci;
    const char *maker;
    bool is_integrated;
    struct gv_explanation why;
};

struct gv_missing_gpus {
    struct gv_missing_gpu gpus[GV_MAX_PCI_GPUS]; /* cards first, the most telling first */
    size_t count;
    bool bus_shows_gpus;   /* missing or not */
    bool card_may_be_gone; /* a driver is installed for a card that the bus does not show */
    bool is_wsl;
    /* For when Vulkan lists no GPU, and none is missing. */
    bool vulkan_is_broken;
    struct gv_explanation otherwise;
};

void gv_find_missing_gpus(struct gv_missing_gpus *missing, const struct gv_adapter *adapters,
                          size_t count, const struct gv_driver_log *log);

#endif
