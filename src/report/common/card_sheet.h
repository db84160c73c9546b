/* The wording of what a card is, and of what its sensors read. As in phrases.h, the caller escapes
 * it. Each is "" where nothing is known. */
#ifndef GV_REPORT_COMMON_CARD_SHEET_H
#define GV_REPORT_COMMON_CARD_SHEET_H

#include "model/claims.h"
#include "report/common/phrases.h"

/* Its board, part number, serial, VBIOS, memory and link. */
struct gv_phrase gv_describe_card(const struct gv_device_result *device);

/* "2950 GB/s, 88% of 3352 GB/s (5,120 bits at 2619 MHz)". */
struct gv_phrase gv_describe_speed(const struct gv_device_result *device, enum gv_measure measure);

/* "88%", or "" without both figures. */
struct gv_figure gv_describe_share(double measured, double claimed);

/* Under load, and as rated. */
struct gv_phrase gv_describe_clock_readings(const struct gv_device_result *device);

/* Peaks of temperature, power, fan and voltage, and what was counted during the run. The clocks
 * too, if they were never read under load. */
struct gv_phrase gv_describe_sensors(const struct gv_readings *readings);

/* The ECC errors and repairs from before the run. */
struct gv_phrase gv_describe_history(const struct gv_memory_history *history);

#endif
