/* The figures by which a GPU is compared with another, or with what it claims. */
#ifndef GV_MODEL_MEASURES_H
#define GV_MODEL_MEASURES_H

#include "model/report.h"

enum gv_measure {
    GV_MEASURE_BANDWIDTH,  /* bytes a second */
    GV_MEASURE_ARITHMETIC, /* 32-bit floating-point operations a second */
    GV_MEASURE_LINK,       /* bytes a second */
    GV_MEASURE_CORES,      /* as the driver counts them */
    GV_MEASURE_CHANNELS,
    /* The highest readings. */
    GV_MEASURE_CELSIUS,
    GV_MEASURE_HOTSPOT_CELSIUS,
    GV_MEASURE_MEMORY_CELSIUS,
    GV_MEASURE_WATTS,
    /* The means under load. */
    GV_MEASURE_CORE_MHZ,
    GV_MEASURE_MEMORY_MHZ,
    GV_MEASURE_COUNT,
};

struct gv_measurement {
    double value;                      /* 0 if the run did not measure it */
    const struct gv_test_result *test; /* that measured it; NULL for a count or a sensor's */
};

struct gv_measurement gv_measure(const struct gv_device_result *device, enum gv_measure measure);

/* For programs, "bandwidth"; and for people, "memory bandwidth". */
const char *gv_measure_name(enum gv_measure measure);
const char *gv_measure_title(enum gv_measure measure);

/* "2950 GB/s", "41.2 TFLOP/s", "132", "71 C". */
struct gv_figure gv_measure_text(enum gv_measure measure, double value);

/* What the test measured, else its bytes written and verified over its time; 0 if neither. */
double gv_test_speed(const struct gv_test_result *test);

/* Its operations a second; 0 unless it came to a result and measured them. */
double gv_operation_rate(const struct gv_test_result *test);

/* The test whose speed stands for the memory's, or NULL. */
const struct gv_test_result *gv_bandwidth_test(const struct gv_device_result *device);

/* "41.2 TFLOP/s", "950 Gpixels/s". `operation` is a test's trait of that name. */
struct gv_figure gv_rate_text(double per_second, const char *operation);

#endif
