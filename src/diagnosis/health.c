/* Signs of trouble other than wrong data: ECC counters, lost speed and throttling. */
#include "diagnosis/diagnosis.h"
#include "diagnosis/rules.h"
#include "model/traits.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MIN_TREND_POINTS = 8,
    MIN_THROTTLED_READINGS = 3,
};

static double highest(const struct gv_device_result *device, enum gv_quantity quantity)
{
    const struct gv_series *series = &device->readings.series[quantity];
    return series->count ? series->max : 0;
}

bool gv_has_uncorrected_errors(const struct gv_device_result *device)
{
    return highest(device, GV_QUANTITY_ECC_UNCORRECTED) > 0;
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

static int compare_numbers(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

struct trend {
    double early; /* the median of the first quarter */
    double late;  /* the best of the last quarter, so that a passing dip does not count */
};

static bool bandwidth_fell(const struct gv_device_result *device, struct trend *trend)
{
    const struct gv_series *series = &device->readings.series[GV_QUANTITY_STRESS_BYTES_PER_SECOND];
    /* A software device's speed tells only how busy the host was. */
    if (series->count < MIN_TREND_POINTS || device->identity.type == GPUVET_DEVICE_SOFTWARE) {
        return false;
    }
    uint32_t quarter = series->count / 4;
    double early[GV_SERIES_POINTS / 4];
    trend->late = 0;
    for (uint32_t i = 0; i < quarter; i++) {
        early[i] = series->points[i].value;
        trend->late = fmax(trend->late, series->points[series->count - 1 - i].value);
    }
    qsort(early, quarter, sizeof early[0], compare_numbers);
    trend->early = early[(quarter - 1) / 2];
    return trend->late < 0.8 * trend->early;
}

/* Cards narrow their link to save power, so only its widest state, with transfers run, counts.
 * Many cards and slots have fewer lanes by design, so this is no warning. */
static void note_narrow_link(struct gv_device_result *device)
{
    bool has_transferred = false;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        has_transferred |=
            test->bytes_verified > 0 && gv_has_trait(test->name, GV_TRAIT_CROSSES_LINK);
    }
    double width = highest(device, GV_QUANTITY_LINK_WIDTH);
    double possible = device->readings.limits.max_link_width;
    if (has_transferred && width > 0 && width < possible) {
        char text[GV_REASON_SIZE];
        GV_FORMAT(text,
                  "The PCIe link used %.0f of %.0f lanes. Unless the card, slot or riser is built "
                  "that way, reseat the card.",
                  width, possible);
        gv_warnings_add(&device->notes, text);
    }
}

/* Even the fastest allocation was little faster than the link. */
static bool is_all_slow(const struct gv_device_result *device)
{
    return device->slow_memory.usual_bytes_per_second <
           2 * device->slow_memory.link_bytes_per_second;
}

/* The warnings hold no figures, so that assessing a run again as it goes on repeats none. */
void gv_assess_health(struct gv_device_result *device)
{
    if (gv_has_uncorrected_errors(device)) {
        gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_ECC,
                          "the device counted errors that its ECC could not correct");
    }
    if (highest(device, GV_QUANTITY_ECC_CORRECTED) > 0) {
        gv_warnings_add(&device->warnings, "ECC corrected new errors during the run.");
    }
    if (device->slow_memory.allocations > 0) {
        gv_warnings_add(&device->warnings, is_all_slow(device)
                                               ? "The tested memory was no faster than the link to "
                                                 "the host, and may not be on the GPU."
                                               : "Part of the tested memory is far slower than the "
                                                 "rest, and may not be on the GPU.");
    }
    struct trend trend;
    if (bandwidth_fell(device, &trend)) {
        gv_warnings_add(&device->warnings, "Memory bandwidth fell under sustained load.");
    }
    if (gv_was_throttled(device)) {
        gv_warnings_add(&device->warnings,
                        "Heat or a power brake throttled the GPU, so it was not tested at full "
                        "speed. Check its cooling and power supply.");
    }
    note_narrow_link(device);
}

bool gv_find_ecc_errors(const struct gv_device_result *device, struct gv_finding *finding)
{
    double corrected = highest(device, GV_QUANTITY_ECC_CORRECTED);
    double uncorrected = highest(device, GV_QUANTITY_ECC_UNCORRECTED);
    if (uncorrected > 0) {
        GV_FORMAT(finding->summary, "The GPU had memory errors that its ECC could not correct.");
        GV_FORMAT(finding->advice,
                  "Take the GPU out of service. Restart the machine, so that the driver can retire "
                  "the bad memory, and test again. If errors come back, return the card.");
    } else if (corrected > 0) {
        GV_FORMAT(finding->summary, "The GPU had memory errors, which its ECC corrected.");
        GV_FORMAT(finding->advice,
                  "No data was harmed by them. Check the cooling and test again: a count that "
                  "rises in every run means failing memory, and a card to return.");
    } else {
        return false;
    }
    finding->kind = GV_FINDING_ECC;
    GV_FORMAT(finding->evidence,
              "During the run the device's counters rose by %.0f corrected and %.0f uncorrected.",
              corrected, uncorrected);
    return true;
}

static const char retries_or_heat[] =
    "Check the cooling, close other programs that use the GPU, and lower the memory clock: "
    "memory that is clocked too high repeats failed transfers, and so loses speed before data.";

bool gv_find_slow_memory(const struct gv_device_result *device, struct gv_finding *finding)
{
    const struct gv_slow_memory *slow = &device->slow_memory;
    struct trend trend;
    if (slow->allocations > 0) {
        GV_FORMAT(finding->summary,
                  "%s of the tested memory is %s, so the driver may have put it on the host.",
                  gv_size_text(slow->bytes).text,
                  is_all_slow(device) ? "no faster than the link" : "far slower than the rest");
        GV_FORMAT(finding->evidence,
                  "%" PRIu32 " allocation%s, from offset 0x%" PRIx64
                  ", ran at as little as %.3g GB/s",
                  slow->allocations, gv_plural(slow->allocations), slow->first_offset,
                  slow->slowest_bytes_per_second / 1e9);
        if (!is_all_slow(device)) {
            GV_APPEND(finding->evidence, "; the others at %.4g GB/s",
                      slow->usual_bytes_per_second / 1e9);
        }
        if (slow->link_bytes_per_second > 0) {
            GV_APPEND(finding->evidence, "; the host's memory at %.3g GB/s",
                      slow->link_bytes_per_second / 1e9);
        }
        GV_APPEND(finding->evidence, ".");
        GV_FORMAT(finding->advice,
                  "Close other programs that use the GPU, or give a smaller --size, and test "
                  "again. Some cards have a slower part of their memory by design.");
        if (device->outcome.cause == GPUVET_CAUSE_WRONG_DATA) {
            GV_APPEND(
                finding->advice,
                " Errors at those offsets may be the host's memory or the link, not the card.");
        }
    } else if (bandwidth_fell(device, &trend)) {
        GV_FORMAT(finding->summary, "The memory lost %.0f%% of its speed under sustained load.",
                  100 * (1 - trend.late / trend.early));
        GV_FORMAT(finding->evidence, "%s began at %.4g GB/s, and ended at no more than %.4g GB/s.",
                  gv_trait_pattern(GV_TRAIT_SUSTAINED_SPEED).text, trend.early / 1e9,
                  trend.late / 1e9);
        GV_FORMAT(finding->advice, "%s", retries_or_heat);
    } else if (device->outcome.cause == GPUVET_CAUSE_SLOW) {
        GV_FORMAT(finding->summary, "The memory is slower than --min-bandwidth asks for.");
        GV_FORMAT(finding->evidence, "What was seen: %s.", device->outcome.reason);
        GV_FORMAT(finding->advice, "%s", retries_or_heat);
    } else {
        return false;
    }
    finding->kind = GV_FINDING_SLOW_MEMORY;
    return true;
}
