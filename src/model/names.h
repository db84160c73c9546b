/* The names of the model's enumerators and of a device's cores, as reports spell them. */
#ifndef GV_MODEL_NAMES_H
#define GV_MODEL_NAMES_H

#include "model/report.h"

struct gv_names {
    const char *const *names; /* indexed by enumerator */
    size_t count;
};

extern const struct gv_names gv_verdict_names;
extern const struct gv_names gv_cause_names;
extern const struct gv_names gv_test_status_names;
extern const struct gv_names gv_device_type_names;
extern const struct gv_names gv_trend_names;
extern const struct gv_names gv_test_kind_names;
extern const struct gv_names gv_driver_failure_names;
extern const struct gv_names gv_baseline_status_names; /* deqp-runner's */
extern const struct gv_names gv_comparison_names;
extern const struct gv_names gv_recheck_names;
extern const struct gv_names gv_repeat_names;
extern const struct gv_names gv_load_names;
extern const struct gv_names gv_finding_names;
extern const struct gv_names gv_quantity_names;

/* An unknown value has the name of enumerator 0. */
const char *gv_name_of(const struct gv_names *names, unsigned value);

/* False, with `value` unchanged, for an unknown name. */
bool gv_value_of(const struct gv_names *names, const char *name, unsigned *value);

struct gv_core_names {
    char text[128];
};

/* "core 3", "cores 0-63, 70", or the first few ranges and "and 12 more". "" for an empty set. */
struct gv_core_names gv_name_cores(const struct gv_core_set *cores);

#endif
