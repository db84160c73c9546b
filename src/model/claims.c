#include "model/claims.h"

#include <math.h>

enum {
    AMD_LANES_PER_UNIT = 64
};

/* Gigabits a second in each lane, less the line code, by generation. */
static const double link_rates[] = {0,  2,  4, 8 * 128 / 130.0, 16 * 128 / 130.0, 32 * 128 / 130.0,
                                    64, 128};

struct gv_figure gv_link_text(double generation, double width)
{
    struct gv_figure text = {""};
    if (generation > 0 || width > 0) {
        GV_FORMAT(text.text, "PCIe");
    }
    if (generation > 0) {
        GV_APPEND(text.text, " %.20s", gv_decimal(generation, 1).text);
    }
    if (width > 0) {
        GV_APPEND(text.text, " x%.20s", gv_decimal(width, 0).text);
    }
    return text;
}

/* At the rated clock, so that a clock that stays low shows as a shortfall. */
static struct gv_claim claim_bandwidth(const struct gv_device_result *device)
{
    const struct gv_card *card = &device->card;
    double mhz = fmax(card->max_memory_mhz, gv_peak(&device->readings, GV_QUANTITY_MEMORY_MHZ));
    struct gv_claim claim = {.value = mhz * 1e6 * card->transfers_per_clock * card->bus_bits / 8};
    GV_FORMAT(claim.basis, "%s bits at %s MHz", gv_decimal(card->bus_bits, 0).text,
              gv_decimal(mhz, 0).text);
    return claim;
}

/* At the clock under load: few cards can hold their rated one. An fma is two operations. */
static struct gv_claim claim_arithmetic(const struct gv_device_result *device)
{
    uint64_t lanes = device->card.lanes ? device->card.lanes
                                        : (uint64_t)device->compute_units * AMD_LANES_PER_UNIT;
    double mhz = device->readings.series[GV_QUANTITY_CORE_MHZ].under_load;
    mhz = mhz > 0 ? mhz : device->card.max_core_mhz;
    struct gv_claim claim = {.value = 2 * (double)lanes * mhz * 1e6};
    GV_FORMAT(claim.basis, "%s at %s MHz", gv_count_of(lanes, "lane").text,
              gv_decimal(mhz, 0).text);
    return claim;
}

/* In one direction, at the best state that the link reached. */
static struct gv_claim claim_link(const struct gv_device_result *device)
{
    double generation = gv_peak(&device->readings, GV_QUANTITY_LINK_GENERATION);
    double width = gv_peak(&device->readings, GV_QUANTITY_LINK_WIDTH);
    struct gv_claim claim = {0};
    size_t known = GV_COUNT_OF(link_rates);
    if (generation >= 1 && generation < (double)known) {
        claim.value = link_rates[(size_t)generation] * 1e9 / 8 * width;
        GV_FORMAT(claim.basis, "%s", gv_link_text(generation, width).text);
    }
    return claim;
}

struct gv_claim gv_claim(const struct gv_device_result *device, enum gv_measure measure)
{
    struct gv_claim claim = {0};
    if (measure == GV_MEASURE_BANDWIDTH) {
        claim = claim_bandwidth(device);
    } else if (measure == GV_MEASURE_ARITHMETIC) {
        claim = claim_arithmetic(device);
    } else if (measure == GV_MEASURE_LINK) {
        claim = claim_link(device);
    }
    return claim.value > 0 ? claim : (struct gv_claim){0};
}

uint32_t gv_cores_seen(const struct gv_device_result *device)
{
    uint32_t seen = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        seen = GV_MAX(seen, device->tests[i].cores_seen);
    }
    return seen;
}
