#include "model/measures.h"

#include "model/traits.h"

#include <string.h>

static const struct {
    const char *name;
    const char *title;
    const char *unit;          /* NULL for a speed */
    enum gv_quantity quantity; /* of a sensor's */
} measures[GV_MEASURE_COUNT] = {
    [GV_MEASURE_BANDWIDTH] = {"bandwidth", .title = "memory bandwidth"},
    [GV_MEASURE_ARITHMETIC] = {"arithmetic", .title = "f32 arithmetic"},
    [GV_MEASURE_LINK] = {"link", .title = "link speed"},
    [GV_MEASURE_CORES] = {"cores", "cores", .unit = ""},
    [GV_MEASURE_CHANNELS] = {"channels", "memory channels", .unit = ""},
    [GV_MEASURE_CELSIUS] = {"celsius", "temperature", " C", GV_QUANTITY_CELSIUS},
    [GV_MEASURE_HOTSPOT_CELSIUS] = {"hotspot_celsius", "hotspot temperature", " C",
                                    GV_QUANTITY_HOTSPOT_CELSIUS},
    [GV_MEASURE_MEMORY_CELSIUS] = {"memory_celsius", "memory temperature", " C",
                                   GV_QUANTITY_MEMORY_CELSIUS},
    [GV_MEASURE_WATTS] = {"watts", "power", " W", GV_QUANTITY_WATTS},
    [GV_MEASURE_CORE_MHZ] = {"core_mhz", "core clock", " MHz", GV_QUANTITY_CORE_MHZ},
    [GV_MEASURE_MEMORY_MHZ] = {"memory_mhz", "memory clock", " MHz", GV_QUANTITY_MEMORY_MHZ},
};

double gv_test_speed(const struct gv_test_result *test)
{
    if (test->bytes_per_second > 0) {
        return test->bytes_per_second;
    }
    if (test->kind != GV_KIND_MEMORY || !(test->seconds > 0)) {
        return 0;
    }
    return ((double)test->bytes_written + (double)test->bytes_verified) / test->seconds;
}

double gv_operation_rate(const struct gv_test_result *test)
{
    return gv_test_was_judged(test) && test->operations_per_second > 0 ? test->operations_per_second
                                                                       : 0;
}

const struct gv_test_result *gv_bandwidth_test(const struct gv_device_result *device)
{
    static const enum gv_trait choices[] = {GV_TRAIT_MEMORY_SPEED, GV_TRAIT_FALLBACK_MEMORY_SPEED,
                                            GV_TRAIT_SUSTAINED_SPEED};
    for (size_t i = 0; i < GV_COUNT_OF(choices); i++) {
        const struct gv_test_result *test = gv_find_test_with(device, choices[i]);
        if (test && test->status != GPUVET_TEST_ERROR && gv_test_speed(test) > 0) {
            return test;
        }
    }
    return NULL;
}

static struct gv_measurement measured_by(const struct gv_test_result *test,
                                         double (*speed_of)(const struct gv_test_result *))
{
    double speed = test && test->status != GPUVET_TEST_ERROR ? speed_of(test) : 0;
    return (struct gv_measurement){speed, speed > 0 ? test : NULL};
}

struct gv_measurement gv_measure(const struct gv_device_result *device, enum gv_measure measure)
{
    enum gv_quantity quantity = measures[measure].quantity;
    switch (measure) {
    case GV_MEASURE_BANDWIDTH:
        return measured_by(gv_bandwidth_test(device), gv_test_speed);
    case GV_MEASURE_ARITHMETIC:
        return measured_by(gv_find_test_with(device, GV_TRAIT_ARITHMETIC_SPEED), gv_operation_rate);
    case GV_MEASURE_LINK:
        return measured_by(gv_find_test_with(device, GV_TRAIT_TESTS_LINK), gv_test_speed);
    case GV_MEASURE_CORES:
        return (struct gv_measurement){.value = GV_MAX(device->core_count, device->compute_units)};
    case GV_MEASURE_CHANNELS:
        return (struct gv_measurement){.value = device->channels.count};
    case GV_MEASURE_CORE_MHZ:
    case GV_MEASURE_MEMORY_MHZ:
        return (struct gv_measurement){.value = device->readings.series[quantity].under_load};
    default:
        return (struct gv_measurement){.value = gv_peak(&device->readings, quantity)};
    }
}

const char *gv_measure_name(enum gv_measure measure)
{
    return measures[measure].name;
}

const char *gv_measure_title(enum gv_measure measure)
{
    return measures[measure].title;
}

struct gv_figure gv_rate_text(double per_second, const char *operation)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P"};
    double rate = per_second;
    size_t scale = 0;
    for (; rate >= 1000 && scale + 1 < GV_COUNT_OF(prefixes); scale++) {
        rate /= 1000;
    }
    struct gv_figure figure = gv_decimal(rate, (rate < 100) + (rate < 10));
    GV_APPEND(figure.text, " %s%s%s/s", prefixes[scale], scale && strchr(operation, ' ') ? " " : "",
              operation);
    return figure;
}

struct gv_figure gv_measure_text(enum gv_measure measure, double value)
{
    if (!measures[measure].unit) {
        return measure == GV_MEASURE_ARITHMETIC ? gv_rate_text(value, "FLOP") : gv_speed(value);
    }
    struct gv_figure figure = gv_decimal(value, 0);
    GV_APPEND(figure.text, "%s", measures[measure].unit);
    return figure;
}
