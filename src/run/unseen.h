/* GPUs that the PCI bus lists, but Vulkan does not. */
#ifndef GV_RUN_UNSEEN_H
#define GV_RUN_UNSEEN_H

#include "os/host.h"
#include "vk/instance.h"

enum {
    GV_MAX_PCI_GPUS = 64
};

struct gv_unseen {
    struct gv_pci_gpu gpus[GV_MAX_PCI_GPUS];
    size_t count;
};

void gv_find_unseen(struct gv_unseen *unseen, const struct gv_adapter *adapters, size_t count);

/* Adds a warning that names them, if there are any. */
void gv_warn_of_unseen(const struct gv_unseen *unseen, struct gv_warnings *warnings);

/* Whether one is NVIDIA's or AMD's, and so probably the card that the user means. */
bool gv_unseen_has_card(const struct gv_unseen *unseen);

#endif
