/* Sensor readings and bandwidth over time. */
#ifndef GV_MODEL_READINGS_H
#define GV_MODEL_READINGS_H

#include "base/macros.h"

enum gv_quantity {
    GV_QUANTITY_CELSIUS,
    GV_QUANTITY_MEMORY_CELSIUS,
    GV_QUANTITY_WATTS,
    GV_QUANTITY_CORE_MHZ,
    GV_QUANTITY_MEMORY_MHZ,
    GV_QUANTITY_POWER_CAPPED, /* 1 while the power limit holds clocks down: normal under load */
    GV_QUANTITY_THROTTLED,    /* 1 while heat or a hardware brake does */
    GV_QUANTITY_LINK_WIDTH,
    GV_QUANTITY_ECC_CORRECTED, /* both since the run began */
    GV_QUANTITY_ECC_UNCORRECTED,
    GV_QUANTITY_BYTES_PER_SECOND,        /* of whichever test was running */
    GV_QUANTITY_STRESS_BYTES_PER_SECOND, /* of stress.memory alone, timed on the device */
    GV_QUANTITY_HOTSPOT_CELSIUS,
    GV_QUANTITY_FAN_PERCENT,
    GV_QUANTITY_FAN_RPM,
    GV_QUANTITY_VOLTS,
    GV_QUANTITY_LINK_GENERATION,
    GV_QUANTITY_LINK_REPLAYS, /* since the run began */
    GV_QUANTITY_PROGRAMS,     /* that have the GPU open, gpuvet included */
    GV_QUANTITY_BUSY_PERCENT, /* with any program's work */
    GV_QUANTITY_COUNT,
};

enum {
    GV_SERIES_POINTS = 256
};

struct gv_point {
    double at; /* seconds since the run began */
    double value;
};

/* A time series of bounded size: when it is full, neighbouring points are averaged. */
struct gv_series {
    struct gv_point points[GV_SERIES_POINTS];
    uint32_t count;
    /* Of every reading, not of the averages. Valid if count is not 0. */
    double min;
    double max;
    double last;
    double under_load; /* the mean of the readings taken while tests kept the GPU busy, or 0 */
    /* Of those readings; for diagnosis, and in no report. */
    uint32_t count_under_load;
    double max_under_load;
    /* A point averages 2^halvings readings; the last one holds `pending` of them so far. */
    uint32_t halvings;
    uint32_t pending;
};

/* What the device says of itself. NaN where it does not. */
struct gv_sensor_limits {
    double critical_celsius;
    double power_limit_watts;
    double max_link_width;
    double max_link_generation;
    /* A healthy card may hold itself at these two. */
    double hotspot_celsius;
    double memory_celsius;
};

extern const struct gv_sensor_limits gv_no_sensor_limits;

struct gv_readings {
    char source[16]; /* such as "nvml", or "" without sensors */
    struct gv_sensor_limits limits;
    struct gv_series series[GV_QUANTITY_COUNT];
};

/* Ignores NaN. */
void gv_series_add(struct gv_series *series, double at, double value);

/* Counts a reading, which is also added, as taken under load. Ignores NaN. */
void gv_series_mark_load(struct gv_series *series, double value);

/* The latest reading, or NaN. */
double gv_series_last(const struct gv_series *series);

/* The highest reading, or 0. */
static inline double gv_peak(const struct gv_readings *readings, enum gv_quantity quantity)
{
    return readings->series[quantity].count ? readings->series[quantity].max : 0;
}

#endif
