/* What a reproducer needs of a device. */
#ifndef GV_REPRODUCER_NEEDS_H
#define GV_REPRODUCER_NEEDS_H

#include "reproducer/reproducer.h"
#include "spirv/module.h"

enum {
    GV_FLOAT_CONTROL_COUNT = 5
};

/* For each bit of enum gv_float_control, the name of its execution mode and capability. */
extern const char *const gv_float_control_modes[GV_FLOAT_CONTROL_COUNT];

/* Adds the features that follow from its pipeline and its shader's capabilities. */
void gv_add_evident_needs(struct gv_reproducer *reproducer);

/* False, with the reason, if the device falls short in anything but `needs`. */
bool gv_fits_device(const struct gv_reproducer *reproducer, const struct gv_capabilities *device,
                    char reason[GV_REASON_SIZE]);

/* The invocations in a work group; 0 if that cannot be told. */
uint32_t gv_group_invocations(const struct gv_reproducer *reproducer);

/* As gv_module_read(). */
const char *gv_read_shader(const struct gv_reproducer *reproducer, struct gv_module *module);

#endif
