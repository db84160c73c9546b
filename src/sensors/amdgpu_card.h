/* What amdgpu tells of a card, and of its memory's past. */
#ifndef GV_SENSORS_AMDGPU_CARD_H
#define GV_SENSORS_AMDGPU_CARD_H

#include "model/report.h"

/* `device` is the GPU's folder in sysfs. */
void gv_describe_amdgpu(const struct gv_identity *identity, const char *device,
                        struct gv_card *card);

#endif
