/* What each kind of sensor source offers to sensors.c. */
#ifndef GV_SENSORS_PROVIDER_H
#define GV_SENSORS_PROVIDER_H

#include "model/report.h"
#include "sensors/hot_part.h"

struct gv_sensor_provider {
    const char *name;
    /* NULL if it does not know the device. Sets the limits that the device reports. */
    void *(*open)(const struct gv_identity *identity, struct gv_sensor_limits *limits);
    /* Sets the values that it can read, unchecked. Counts are the driver's own totals. */
    void (*read)(void *state, double values[GV_QUANTITY_COUNT]);
    void (*close)(void *state);
    /* Sets what it can tell of the card. May be NULL. */
    void (*describe)(void *state, struct gv_card *card);
    /* As gv_sensors_hot_part(). NULL if it watches nothing but the GPU. */
    struct gv_hot_part (*hot_part)(const void *state);
};

extern const struct gv_sensor_provider gv_nvml_provider;
extern const struct gv_sensor_provider gv_hwmon_provider;
extern const struct gv_sensor_provider gv_d3dkmt_provider;
extern const struct gv_sensor_provider gv_soc_provider;

#endif
