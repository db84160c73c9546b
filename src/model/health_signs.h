/* What single readings of the sensors showed, which a series loses when it averages them. */
#ifndef GV_MODEL_HEALTH_SIGNS_H
#define GV_MODEL_HEALTH_SIGNS_H

#include "base/macros.h"

enum gv_health_sign {
    GV_HEALTH_HOT_HOTSPOT,
    GV_HEALTH_HOT_MEMORY,
    GV_HEALTH_UNEVEN_HEAT,
    GV_HEALTH_STALLED_FAN,
    GV_HEALTH_SILENT_FAN,
    GV_HEALTH_SIGN_COUNT,
};

struct gv_health_signs {
    uint32_t readings;
    uint32_t readings_with[GV_HEALTH_SIGN_COUNT];
    bool has_worked; /* gpuvet has run some work */
    /* The GPU was busy while gpuvet ran none: in so many readings in a row, and ever for long. */
    uint32_t busy_readings;
    bool was_busy_while_idle;
    double first_programs; /* that had the GPU open once gpuvet ran work; 0 if unknown */
};

#endif
