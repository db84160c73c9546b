/* What follows from the driver's own figures for a card, to set beside what was measured. */
#ifndef GV_MODEL_CLAIMS_H
#define GV_MODEL_CLAIMS_H

#include "model/measures.h"

struct gv_claim {
    double value;   /* in the measure's unit; 0 if the driver tells too little */
    char basis[64]; /* "384 bits at 1249 MHz", or "" */
};

/* Of bandwidth, arithmetic and the link. Any other measure has none. */
struct gv_claim gv_claim(const struct gv_device_result *device, enum gv_measure measure);

/* "PCIe 4.0 x16", or as much of it as is known: each may be 0 or NaN. */
struct gv_figure gv_link_text(double generation, double width);

/* How many cores the unit tests ran on; 0 where cores have no ids. */
uint32_t gv_cores_seen(const struct gv_device_result *device);

#endif
