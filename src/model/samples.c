#include "model/samples.h"

#include "base/hash.h"

#include <math.h>

/* From this size on, neither caches nor the cost of a dispatch affect a region's speed. */
#define LARGE_REGION GV_GIB
/* One delay on the host can halve a speed that was timed over less than these. */
#define MIN_TIMED_REGION (64 * GV_MIB)
#define MIN_TIMED_OPERATIONS 2e10
#define MIN_HOST_SECONDS 1.0 /* for a test that the device does not time itself */
/* In a shorter run, the temperature is mostly that of the GPU's last job. */
#define MIN_HEATING_SECONDS 30.0
/* After this long, a GPU gets no hotter. */
#define FULL_HEATING_SECONDS 600.0

enum gv_measure gv_measure_of(enum gv_aspect aspect)
{
    static const enum gv_measure measures[GV_ASPECT_COUNT] = {
        GV_MEASURE_BANDWIDTH, GV_MEASURE_ARITHMETIC, GV_MEASURE_LINK,
        GV_MEASURE_CORES,     GV_MEASURE_CELSIUS,
    };
    return measures[aspect];
}

uint64_t gv_hash_of_tests(const struct gv_device_result *device)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        hash = gv_hash_text(hash, device->tests[i].name);
    }
    return hash;
}

/* A fault spoils the figures, but --strict does not. */
static bool is_comparable(const struct gpuvet_report *report, const struct gv_device_result *device)
{
    return !report->injected && device->identity.type != GPUVET_DEVICE_SOFTWARE &&
           (device->outcome.verdict == GPUVET_VERDICT_PASS ||
            (device->outcome.cause == GPUVET_CAUSE_WARNING && device->passes > 0));
}

/* One GPU has other clocks and other memory in another model of phone. */
static uint64_t hash_of_model(const struct gpuvet_report *report, const struct gv_identity *device)
{
    uint64_t hash = gv_hash_text(gv_hash_text(0, device->name), report->host_model);
    return gv_hash_number(gv_hash_number(hash, device->vendor_id), device->device_id);
}

/* Its speed depends on the host's memory and cooling, or on others who use it. */
static bool is_shared(const struct gpuvet_report *report, const struct gv_device_result *device)
{
    return device->was_shared || device->identity.type == GPUVET_DEVICE_VIRTUAL ||
           (device->identity.type == GPUVET_DEVICE_INTEGRATED && !report->host_model[0]);
}

/* For bandwidth. A test has `bytes_per_second` if the device timed it. */
static void add_timing(struct gv_sample *sample, const struct gv_device_result *device,
                       const struct gv_test_result *test)
{
    bool is_small = device->tested_bytes < MIN_TIMED_REGION;
    if (test->bytes_per_second > 0) {
        sample->trust = is_small ? GV_TRUST_EXCUSED : GV_TRUST_FULL;
    } else if (is_small) {
        sample->kind = 0;
    } else {
        sample->trust = test->seconds < MIN_HOST_SECONDS ? GV_TRUST_EXCUSED : GV_TRUST_ROUGH;
    }
}

static void add_load(struct gv_sample *sample, const struct gpuvet_report *report,
                     const struct gv_device_result *device)
{
    uint64_t kind = gv_hash_number(sample->kind, gv_hash_of_tests(device));
    kind = gv_hash_text(gv_hash_text(kind, report->profile), device->readings.source);
    kind = gv_hash_number(kind, device->seconds >= MIN_HEATING_SECONDS);
    /* Boards with one chip have different coolers. */
    kind = gv_hash_number(kind, device->card.subsystem_vendor_id);
    sample->kind = device->ended_early ? 0 : gv_hash_number(kind, device->card.subsystem_id);
    sample->scale = (float)fmin(fmax(device->seconds, MIN_HEATING_SECONDS), FULL_HEATING_SECONDS);
    sample->trust = device->seconds >= MIN_HEATING_SECONDS ? GV_TRUST_FULL : GV_TRUST_EXCUSED;
}

struct gv_sample gv_take_sample(const struct gpuvet_report *report,
                                const struct gv_device_result *device, enum gv_aspect aspect,
                                bool among_siblings)
{
    struct gv_measurement measured = gv_measure(device, gv_measure_of(aspect));
    if (!isfinite(measured.value) || measured.value <= 0) {
        return (struct gv_sample){0};
    }
    struct gv_sample sample = {.value = measured.value};
    if (!is_comparable(report, device)) {
        return sample;
    }
    const struct gv_test_result *test = measured.test;
    sample.kind = gv_hash_text(hash_of_model(report, &device->identity), test ? test->name : "");
    /* It tells apart ECC modes, and cards of two sizes under one name. */
    sample.scale = (float)device->identity.heap_bytes;
    if (aspect == GV_ASPECT_BANDWIDTH && test) {
        sample.kind = gv_hash_number(sample.kind, GV_MIN(device->tested_bytes, LARGE_REGION));
        if (among_siblings) {
            add_timing(&sample, device, test);
        } else if (test->bytes_per_second == 0 || device->tested_bytes < MIN_TIMED_REGION) {
            sample.trust = GV_TRUST_ROUGH;
        }
    } else if (aspect == GV_ASPECT_ARITHMETIC && test) {
        /* The profile sets the test's length, and the driver compiles it. */
        sample.kind = gv_hash_text(sample.kind, report->profile);
        sample.kind = gv_hash_text(sample.kind, device->identity.driver_id);
        if (sample.value * test->seconds < MIN_TIMED_OPERATIONS) {
            sample.kind = among_siblings ? 0 : sample.kind;
            sample.trust = GV_TRUST_EXCUSED;
        }
    } else if (aspect == GV_ASPECT_LINK) {
        /* GPUs that are tested together share switches and the host's memory. */
        sample.kind = gv_hash_number(sample.kind, report->device_count > 1);
    } else if (aspect == GV_ASPECT_CELSIUS) {
        add_load(&sample, report, device);
    }
    if (aspect != GV_ASPECT_CORES && is_shared(report, device)) {
        sample.trust = GV_TRUST_EXCUSED;
    }
    return sample;
}
