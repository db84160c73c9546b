/* Signs of trouble in the sensors: heat, fans, throttling and other programs. */
#include "diagnosis/diagnosis.h"
#include "diagnosis/rules.h"

#include <math.h>

/* For a driver that names no limit: where AMD's cards, and GDDR6, begin to throttle. */
#define USUAL_HOTSPOT_LIMIT 110.0
#define USUAL_MEMORY_LIMIT 105.0
/* A card that holds itself at a limit overshoots it by this much. */
#define OVERSHOOT 2.0
/* No card's fans are still stopped on purpose here. */
#define FAN_CELSIUS 80.0
#define FAN_HOTSPOT_CELSIUS 95.0
#define UNEVEN_HOTSPOT_CELSIUS 100.0
#define UNEVEN_DIFFERENCE 35.0
#define BUSY_PERCENT 40.0

/* Readings come four times a second. */
enum {
    MIN_THROTTLED_READINGS = 3,
    MIN_HOT_READINGS = 3,
    MIN_FAN_READINGS = 20,
    MIN_LOADED_READINGS = 4,
    MIN_BUSY_READINGS = 6, /* a driver's busy time may be a mean over a second */
};

static double limit_or(double limit, double usual)
{
    return isnan(limit) ? usual : limit;
}

static void note_heat(struct gv_device_result *device, const double values[GV_QUANTITY_COUNT])
{
    const struct gv_sensor_limits *limits = &device->readings.limits;
    double celsius = values[GV_QUANTITY_CELSIUS];
    double hotspot = values[GV_QUANTITY_HOTSPOT_CELSIUS];
    double rpm = values[GV_QUANTITY_FAN_RPM];
    double percent = values[GV_QUANTITY_FAN_PERCENT];
    bool shows[GV_HEALTH_SIGN_COUNT] = {
        [GV_HEALTH_HOT_HOTSPOT] =
            hotspot > limit_or(limits->hotspot_celsius, USUAL_HOTSPOT_LIMIT) + OVERSHOOT,
        [GV_HEALTH_HOT_MEMORY] = values[GV_QUANTITY_MEMORY_CELSIUS] >
                                 limit_or(limits->memory_celsius, USUAL_MEMORY_LIMIT) + OVERSHOOT,
        [GV_HEALTH_UNEVEN_HEAT] =
            hotspot >= UNEVEN_HOTSPOT_CELSIUS && hotspot - celsius >= UNEVEN_DIFFERENCE,
        [GV_HEALTH_SILENT_FAN] = (celsius >= FAN_CELSIUS || hotspot >= FAN_HOTSPOT_CELSIUS) &&
                                 (isnan(rpm) ? percent : rpm) == 0,
    };
    /* Laptops and cards in a server's airflow read 0 rpm too, with no fan of their own. */
    shows[GV_HEALTH_STALLED_FAN] =
        shows[GV_HEALTH_SILENT_FAN] &&
        (percent > 0 || gv_peak(&device->readings, GV_QUANTITY_FAN_RPM) > 0 ||
         shows[GV_HEALTH_HOT_HOTSPOT] || shows[GV_HEALTH_HOT_MEMORY]);
    for (size_t i = 0; i < GV_HEALTH_SIGN_COUNT; i++) {
        device->signs.readings_with[i] += shows[i];
    }
}

/* The first reading comes before the driver clears the memory that it hands out, which counts as
 * busy. */
static void note_other_programs(struct gv_health_signs *signs,
                                const double values[GV_QUANTITY_COUNT], enum gv_own_work work)
{
    signs->has_worked |= work != GV_WORK_NONE;
    bool is_anothers = work == GV_WORK_NONE && values[GV_QUANTITY_BUSY_PERCENT] >= BUSY_PERCENT;
    signs->busy_readings = is_anothers && signs->has_worked ? signs->busy_readings + 1 : 0;
    signs->was_busy_while_idle |=
        (is_anothers && signs->readings == 0) || signs->busy_readings >= MIN_BUSY_READINGS;
    if (signs->has_worked && signs->first_programs == 0) {
        signs->first_programs = fmax(values[GV_QUANTITY_PROGRAMS], 0);
    }
}

void gv_note_reading(struct gv_device_result *device, const double values[GV_QUANTITY_COUNT],
                     enum gv_own_work work)
{
    note_heat(device, values);
    note_other_programs(&device->signs, values, work);
    device->signs.readings++;
    for (size_t i = 0; work == GV_WORK_LOAD && i < GV_QUANTITY_COUNT; i++) {
        gv_series_mark_load(&device->readings.series[i], values[i]);
    }
}

bool gv_was_read_under_load(const struct gv_device_result *device, enum gv_quantity quantity)
{
    return device->readings.series[quantity].count_under_load >= MIN_LOADED_READINGS;
}

bool gv_was_throttled(const struct gv_device_result *device)
{
    const struct gv_series *series = &device->readings.series[GV_QUANTITY_THROTTLED];
    double readings = 0;
    for (uint32_t i = 0; i < series->count; i++) {
        bool partial = i + 1 == series->count && series->pending > 0;
        double weight = partial ? series->pending : ldexp(1, (int)series->halvings);
        readings += weight * series->points[i].value;
    }
    return round(readings) >= (double)MIN_THROTTLED_READINGS;
}

/* In so many readings, or in all of a run that had fewer. */
static bool has_shown(const struct gv_device_result *device, enum gv_health_sign sign,
                      uint32_t readings)
{
    return device->signs.readings_with[sign] >= GV_MAX(GV_MIN(readings, device->signs.readings), 1);
}

static void warn_of_heat(struct gv_device_result *device, const char *part, double celsius,
                         double limit, double usual_limit, const char *advice)
{
    char text[GV_REASON_SIZE];
    GV_FORMAT(text, "The %s reached %s C, above %s limit of %s C. %s", part,
              gv_decimal(celsius, 0).text, isnan(limit) ? "the usual" : "its",
              gv_decimal(limit_or(limit, usual_limit), 0).text, advice);
    gv_warnings_add(&device->warnings, text);
}

static void assess_cooling(struct gv_device_result *device)
{
    const struct gv_readings *readings = &device->readings;
    if (has_shown(device, GV_HEALTH_HOT_HOTSPOT, MIN_HOT_READINGS)) {
        warn_of_heat(device, "hotspot", gv_peak(readings, GV_QUANTITY_HOTSPOT_CELSIUS),
                     readings->limits.hotspot_celsius, USUAL_HOTSPOT_LIMIT,
                     "Check the fans, the thermal paste and how the cooler sits.");
    } else if (has_shown(device, GV_HEALTH_UNEVEN_HEAT, MIN_HOT_READINGS)) {
        gv_warnings_add(&device->notes,
                        "The hotspot was far hotter than the edge of the chip. That often means "
                        "dried thermal paste, or a cooler that sits badly.");
    }
    if (has_shown(device, GV_HEALTH_HOT_MEMORY, MIN_HOT_READINGS)) {
        warn_of_heat(device, "memory", gv_peak(readings, GV_QUANTITY_MEMORY_CELSIUS),
                     readings->limits.memory_celsius, USUAL_MEMORY_LIMIT,
                     "Check the airflow and the memory's thermal pads.");
    }
    if (has_shown(device, GV_HEALTH_STALLED_FAN, MIN_FAN_READINGS)) {
        gv_warnings_add(&device->warnings,
                        "The fan stood still while the GPU was hot. Check the fan and its cable.");
    } else if (has_shown(device, GV_HEALTH_SILENT_FAN, MIN_FAN_READINGS)) {
        gv_warnings_add(&device->notes, "The fan read 0 while the GPU was hot. Check it, unless "
                                        "the GPU has no fan of its own, as in a laptop.");
    }
    if (gv_was_throttled(device)) {
        gv_warnings_add(&device->warnings,
                        "Heat or a power brake throttled the GPU, so it was not tested at full "
                        "speed. Check its cooling and power supply.");
    }
}

static void assess_sharing(struct gv_device_result *device)
{
    const struct gv_health_signs *signs = &device->signs;
    double programs = gv_peak(&device->readings, GV_QUANTITY_PROGRAMS); /* 0 if unknown */
    bool has_newcomer = signs->first_programs > 0 && programs > signs->first_programs;
    device->was_shared = has_newcomer || (signs->was_busy_while_idle && programs != 1);
    if (device->was_shared) {
        gv_warnings_add(&device->notes, "Another program used the GPU during the run, so the "
                                        "speeds may be too low, and were not judged.");
    }
}

void gv_assess_health(struct gv_device_result *device)
{
    gv_assess_ecc(device);
    assess_cooling(device);
    assess_sharing(device);
    gv_assess_link(device);
    gv_assess_speeds(device);
}
