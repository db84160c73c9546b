/* The rules behind gv_diagnose(). Each returns whether it applies, and only then has written
 * the finding, which it is given zeroed. */
#ifndef GV_DIAGNOSIS_RULES_H
#define GV_DIAGNOSIS_RULES_H

#include "model/report.h"

/* What the memory tests showed. */
enum gv_memory_health {
    GV_SOUND_MEMORY,   /* no errors */
    GV_SUSPECT_MEMORY, /* errors that a core could have caused as well */
    GV_BAD_MEMORY,
};

/* For rules that may find several faults. */
void gv_add_finding(struct gv_device_result *device, const struct gv_finding *finding);

/* Adds a finding whenever a word of the region was wrong, if only `unknown`. */
enum gv_memory_health gv_find_memory_faults(struct gv_device_result *device);

/* If a retest found bad memory, joins its findings with those of the memory, which are the
 * last and begin at `first`. Returns whether it did. */
bool gv_add_retest(struct gv_device_result *device, uint32_t first);

bool gv_find_refused_memory(const struct gv_device_result *device, struct gv_finding *finding);

/* Cores, the whole chip and the driver. Adds a finding whenever a computation was wrong, if only
 * `unknown`, unless bad memory or a bad link explains it. */
void gv_find_compute_faults(struct gv_device_result *device, enum gv_memory_health memory,
                            bool link_failed);

/* Whether errors were seen that may be the link's. */
bool gv_link_has_failed(const struct gv_device_result *device);
bool gv_find_link_fault(const struct gv_device_result *device, enum gv_memory_health memory,
                        struct gv_finding *finding);

/* Applies after the rules for wrong data, whose findings may explain the stop. */
bool gv_find_stop(const struct gv_device_result *device, struct gv_finding *finding);

bool gv_find_driver_trouble(const struct gv_device_result *device, struct gv_finding *finding);
bool gv_find_ecc_errors(const struct gv_device_result *device, struct gv_finding *finding);
bool gv_find_slow_memory(const struct gv_device_result *device, struct gv_finding *finding);

/* The parts of gv_assess_health(). `was_shared` must be set before the speeds are judged. */
void gv_assess_ecc(struct gv_device_result *device);
void gv_assess_link(struct gv_device_result *device);
void gv_assess_speeds(struct gv_device_result *device);

/* Whether the sensor was read under load for long enough to see the clocks or the link rise. */
bool gv_was_read_under_load(const struct gv_device_result *device, enum gv_quantity quantity);

/* Whether ECC fails the device. */
bool gv_has_uncorrected_errors(const struct gv_device_result *device);
bool gv_was_throttled(const struct gv_device_result *device);

/* Of the findings so far. */
static inline bool gv_has_finding(const struct gv_device_result *device, enum gv_finding_kind kind)
{
    for (uint32_t i = 0; i < device->finding_count; i++) {
        if (device->findings[i].kind == kind) {
            return true;
        }
    }
    return false;
}

static inline bool gv_has_bad_cores(const struct gv_device_result *device)
{
    return gv_has_finding(device, GV_FINDING_COMPUTE_UNIT) ||
           gv_has_finding(device, GV_FINDING_UNSTABLE_CHIP);
}

#endif
