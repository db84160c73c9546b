/* Whether the hardware or the set-up is to blame for the GPUs that could not be chosen. */
#ifndef GV_SELECT_SHORTFALL_H
#define GV_SELECT_SHORTFALL_H

#include "select/missing_gpus.h"

#include <gpuvet/run.h>

#define TYPE_BIT(type) (1U << (type))
#define REAL_TYPES (~TYPE_BIT(GPUVET_DEVICE_SOFTWARE))

struct selection {
    const struct gv_adapter *adapters;
    size_t count;
    const struct gv_missing_gpus *missing;
    const gpuvet_options *options;
    bool *chosen;
    struct gv_outcome *outcome;

    bool integrated_stands_in;      /* an integrated GPU was chosen for want of the card */
    bool is_named[GV_MAX_PCI_GPUS]; /* the missing GPUs that --device names by address */
    bool named_one_is_gone;         /* --device names one that is not even on the bus */
    bool name_fits_none;            /* another kind of term fits nothing that Vulkan lists */
};

uint32_t gv_count_chosen(const struct selection *selection, unsigned types);

/* Checks the count, settles the outcome's cause, and adds to its reason why each GPU is missing. */
void gv_judge_shortfall(const struct selection *selection);

#endif
