#include "sensors/sensors.h"

#include "sensors/provider.h"

#include <math.h>
#include <stdlib.h>

/* Turns a driver's total, which a reset may clear, into a count since opening. */
struct counter {
    double previous; /* NaN before the first reading */
    double first;
    double risen;
};

struct gv_sensors {
    const struct gv_sensor_provider *provider;
    void *state;
    struct gv_sensor_limits limits;
    struct counter counters[GV_QUANTITY_COUNT];
};

/* Drivers mark "no value" with numbers such as 0, 511 or all ones, which must stop no run. */
static double within(double value, double least, double most)
{
    return value >= least && value <= most ? value : (double)NAN;
}

static const struct {
    enum gv_quantity quantity;
    double least;
    double most;
} plausible[] = {
    {GV_QUANTITY_CELSIUS, -200, 200},      {GV_QUANTITY_MEMORY_CELSIUS, 1, 200},
    {GV_QUANTITY_WATTS, 0, 10000},         {GV_QUANTITY_CORE_MHZ, 0, 50000},
    {GV_QUANTITY_MEMORY_MHZ, 0, 50000},    {GV_QUANTITY_LINK_WIDTH, 1, 32},
    {GV_QUANTITY_HOTSPOT_CELSIUS, 1, 200}, {GV_QUANTITY_FAN_PERCENT, 0, 200},
    {GV_QUANTITY_FAN_RPM, 0, 30000},       {GV_QUANTITY_VOLTS, 0.1, 3},
    {GV_QUANTITY_LINK_GENERATION, 1, 7},   {GV_QUANTITY_PROGRAMS, 1, 10000},
    {GV_QUANTITY_BUSY_PERCENT, 0, 100},
};

bool gv_is_counter(enum gv_quantity quantity)
{
    return quantity == GV_QUANTITY_ECC_CORRECTED || quantity == GV_QUANTITY_ECC_UNCORRECTED ||
           quantity == GV_QUANTITY_LINK_REPLAYS;
}

static double count_rise(struct counter *counter, double total)
{
    if (isnan(within(total, 0, 0x1p53))) {
        return (double)NAN;
    }
    if (isnan(counter->previous)) {
        counter->first = total;
    } else if (total > counter->previous) {
        counter->risen += total - counter->previous;
    }
    counter->previous = total;
    return counter->risen;
}

struct gv_sensors *gv_sensors_open(const struct gv_identity *identity)
{
    static const struct gv_sensor_provider *const providers[] = {
        &gv_nvml_provider, &gv_hwmon_provider, &gv_d3dkmt_provider, &gv_soc_provider};
    struct gv_sensors *sensors = calloc(1, sizeof *sensors);
    for (size_t i = 0; sensors && !sensors->state && i < GV_COUNT_OF(providers); i++) {
        sensors->provider = providers[i];
        sensors->limits = gv_no_sensor_limits;
        sensors->state = providers[i]->open(identity, &sensors->limits);
    }
    if (!sensors || !sensors->state) {
        free(sensors);
        return NULL;
    }
    struct gv_sensor_limits *limits = &sensors->limits;
    limits->critical_celsius = within(limits->critical_celsius, 70, 150);
    limits->power_limit_watts = within(limits->power_limit_watts, 1, 10000);
    limits->max_link_width = within(limits->max_link_width, 1, 32);
    limits->max_link_generation = within(limits->max_link_generation, 1, 7);
    limits->hotspot_celsius = within(limits->hotspot_celsius, 70, 150);
    limits->memory_celsius = within(limits->memory_celsius, 70, 150);

    double baseline[GV_QUANTITY_COUNT];
    for (size_t i = 0; i < GV_QUANTITY_COUNT; i++) {
        sensors->counters[i].previous = (double)NAN;
    }
    gv_sensors_read(sensors, baseline);
    return sensors;
}

void gv_sensors_close(struct gv_sensors *sensors)
{
    if (sensors) {
        sensors->provider->close(sensors->state);
        free(sensors);
    }
}

const char *gv_sensors_source(const struct gv_sensors *sensors)
{
    return sensors->provider->name;
}

struct gv_sensor_limits gv_sensors_limits(const struct gv_sensors *sensors)
{
    return sensors->limits;
}

void gv_sensors_describe(struct gv_sensors *sensors, struct gv_card *card)
{
    if (sensors->provider->describe) {
        sensors->provider->describe(sensors->state, card);
    }
    const struct counter *corrected = &sensors->counters[GV_QUANTITY_ECC_CORRECTED];
    const struct counter *uncorrected = &sensors->counters[GV_QUANTITY_ECC_UNCORRECTED];
    card->history.has_ecc_counts = !isnan(corrected->previous) || !isnan(uncorrected->previous) ||
                                   card->history.lifetime_corrected > 0 ||
                                   card->history.lifetime_uncorrected > 0;
    card->history.corrected = (uint64_t)corrected->first;
    card->history.uncorrected = (uint64_t)uncorrected->first;
    card->max_core_mhz = fmax(within(card->max_core_mhz, 100, 10000), 0);
    card->max_memory_mhz = fmax(within(card->max_memory_mhz, 100, 50000), 0);
    card->bus_bits = card->bus_bits <= 65536 ? card->bus_bits : 0;
}

void gv_sensors_read(struct gv_sensors *sensors, double values[GV_QUANTITY_COUNT])
{
    for (size_t i = 0; i < GV_QUANTITY_COUNT; i++) {
        values[i] = (double)NAN;
    }
    sensors->provider->read(sensors->state, values);
    for (size_t i = 0; i < GV_COUNT_OF(plausible); i++) {
        double *value = &values[plausible[i].quantity];
        *value = within(*value, plausible[i].least, plausible[i].most);
    }
    for (enum gv_quantity i = 0; i < GV_QUANTITY_COUNT; i++) {
        values[i] = gv_is_counter(i) ? count_rise(&sensors->counters[i], values[i]) : values[i];
    }
}

struct gv_hot_part gv_sensors_hot_part(const struct gv_sensors *sensors)
{
    const struct gv_sensor_provider *provider = sensors->provider;
    return provider->hot_part ? provider->hot_part(sensors->state) : (struct gv_hot_part){0};
}
