/* Temperature, power, clocks, link and ECC counters. All optional, and only ever read. */
#ifndef GV_SENSORS_SENSORS_H
#define GV_SENSORS_SENSORS_H

#include "model/report.h"
#include "sensors/hot_part.h"

struct gv_sensors;

/* NULL if the device has no sensors. Any of these calls may block for as long as a sick driver
 * likes. */
struct gv_sensors *gv_sensors_open(const struct gv_identity *identity);
void gv_sensors_close(struct gv_sensors *sensors); /* accepts NULL */

const char *gv_sensors_source(const struct gv_sensors *sensors);
struct gv_sensor_limits gv_sensors_limits(const struct gv_sensors *sensors);

/* Sets what the driver tells of the card. */
void gv_sensors_describe(struct gv_sensors *sensors, struct gv_card *card);

/* Whether the quantity counts events, from 0 on opening. */
bool gv_is_counter(enum gv_quantity quantity);

/* Sets every value, to NaN where there is no reading. */
void gv_sensors_read(struct gv_sensors *sensors, double values[GV_QUANTITY_COUNT]);

/* A part, other than the GPU, that was above its limit at the last reading. */
struct gv_hot_part gv_sensors_hot_part(const struct gv_sensors *sensors);

#endif
