/* GPUs that the PCI bus lists, but Vulkan does not. */
#ifndef GV_SELECT_MISSING_GPUS_H
#define GV_SELECT_MISSING_GPUS_H

#include "os/pci.h"
#include "vk/instance.h"

enum {
    GV_MAX_PCI_GPUS = 64
};

struct gv_missing_gpus {
    struct gv_pci_gpu gpus[GV_MAX_PCI_GPUS];
    size_t count;
};

void gv_find_missing_gpus(struct gv_missing_gpus *missing, const struct gv_adapter *adapters,
                          size_t count);

/* Adds a warning that names them, if there are any. */
void gv_warn_of_missing_gpus(const struct gv_missing_gpus *missing, struct gv_warnings *warnings);

/* Whether one is NVIDIA's or AMD's, and so probably the card that the user means. */
bool gv_is_card_missing(const struct gv_missing_gpus *missing);

#endif
