/* Where the link test's errors arose. Its trips pass through the link, the device's memory and its
 * cores, so it also takes routes that leave some of those out. */
#ifndef GV_MODEL_LINK_EVIDENCE_H
#define GV_MODEL_LINK_EVIDENCE_H

#include "base/macros.h"

struct gv_wrong_by_direction {
    uint64_t to_device;
    uint64_t from_device;
};

/* The counts are of wrong words. */
struct gv_link_evidence {
    struct gv_wrong_by_direction in_trips;
    struct gv_wrong_by_direction relayed; /* by a shader, from host memory to host memory */
    uint64_t in_host_copies;              /* the same by a copy, which uses no core either */
    /* What the trips' shader and buffer did with data that stayed on the device. */
    bool is_right_on_device;
    bool is_wrong_on_device;
};

#endif
