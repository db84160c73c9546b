/* Why Vulkan does not list a GPU, from what the system and the loader say. */
#ifndef GV_SELECT_EXPLAIN_H
#define GV_SELECT_EXPLAIN_H

#include "os/pci.h"
#include "vk/driver_log.h"

/* From the most to the least telling. */
enum gv_absence {
    GV_ABSENCE_FAILED,      /* the system says so */
    GV_ABSENCE_UNEXPLAINED, /* it has what it needs, so it may have failed */
    GV_ABSENCE_SET_UP,      /* a sound GPU would be missing too */
    GV_ABSENCE_NO_VULKAN,   /* the same, and no driver would help */
    GV_ABSENCE_WITHHELD,    /* it is another container's or job's */
};

struct gv_explanation {
    enum gv_absence absence;
    char text[420]; /* a clause and the advice; it fits in a warning, after the GPU's name */
};

/* What other GPUs show of the drivers that a missing one needs. */
struct gv_peers {
    bool vendor_is_listed; /* Vulkan lists a GPU of its maker */
    bool twin_is_listed;   /* or of its very model */
    bool twin_is_bound;    /* one of its model has a kernel driver */
    size_t missing;        /* of its maker's GPUs, itself included */
};

struct gv_explanation gv_explain_missing_gpu(const struct gv_pci_gpu *gpu,
                                             const struct gv_peers *peers,
                                             const struct gv_driver_log *log);

/* For a machine whose bus shows no GPU. False if nothing is known to be wrong with Vulkan, and the
 * text is only general advice. */
bool gv_explain_no_gpu(const struct gv_driver_log *log, struct gv_explanation *explanation);

/* For a GPU that Vulkan reaches only through another graphics API. */
struct gv_explanation gv_explain_translation(void);

/* Whether a Vulkan driver for that maker's GPUs is installed; for NVIDIA, its own. */
bool gv_has_driver_for(uint32_t vendor_id, const struct gv_driver_log *log);

#endif
