/* What the sensors' unit tests share. */
#ifndef TESTS_SENSORS_READINGS_H
#define TESTS_SENSORS_READINGS_H

#include "sensors/sensors.h"
#include "support/unit.h"

#include <math.h>

/* cmocka's own comparison of floats lets NaN through. */
#define assert_reads(value, wanted) assert_true(fabs((value) - (wanted)) < 1e-9)
#define assert_absent(value) assert_true(isnan(value))

static inline double next_reading(struct gv_sensors *sensors, enum gv_quantity quantity)
{
    double values[GV_QUANTITY_COUNT];
    gv_sensors_read(sensors, values);
    return values[quantity];
}

static inline struct gv_card card_of(const struct gv_identity *identity)
{
    struct gv_card card = {0};
    struct gv_sensors *sensors = gv_sensors_open(identity);
    assert_non_null(sensors);
    gv_sensors_describe(sensors, &card);
    gv_sensors_close(sensors);
    return card;
}

static inline double critical_celsius_of(const struct gv_identity *identity)
{
    struct gv_sensors *sensors = gv_sensors_open(identity);
    assert_non_null(sensors);
    double celsius = gv_sensors_limits(sensors).critical_celsius;
    gv_sensors_close(sensors);
    return celsius;
}

#endif
