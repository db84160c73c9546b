/* Speeds and clocks that are too low: against the rest of the memory, against their own best, and
 * against what the driver's figures promise. */
#include "diagnosis/rules.h"
#include "model/claims.h"
#include "model/traits.h"

#include <inttypes.h>
#include <math.h>

#define DEEP_SLOWDOWN 0.8
/* Of the rated clocks. A core's is the top of its range, which a laptop may be far below. */
#define MIN_CORE_CLOCK_SHARE (1.0 / 3)
#define MIN_MEMORY_CLOCK_SHARE 0.5
/* For a card that names no rated clock: every card that has Vulkan runs faster than this. */
#define MIN_CORE_MHZ 550.0

/* Each is far below what a sound card reaches, whatever its design. */
static const struct {
    enum gv_measure measure;
    double min_share;
    const char *advice;
} shortfalls[] = {
    {GV_MEASURE_BANDWIDTH, 0.5,
     "Its memory clock may be stuck or too high, or its memory not what it claims"},
    {GV_MEASURE_ARITHMETIC, 0.25, "It may be throttled, or have fewer cores than it claims"},
    {GV_MEASURE_LINK, 0.2, "The slot may share its lanes, or the signal be poor"},
};

/* Even the fastest allocation was little faster than the link. */
static bool is_all_slow(const struct gv_device_result *device)
{
    return device->slow_memory.usual_bytes_per_second <
           2 * device->slow_memory.link_bytes_per_second;
}

/* Phones and integrated GPUs slow down as they warm, and share their memory with the processor. */
static bool has_own_speed(const struct gv_device_result *device)
{
    return device->identity.type == GPUVET_DEVICE_DISCRETE && !device->was_shared;
}

static bool is_slowdown_trouble(const struct gv_device_result *device)
{
    return device->slowdowns.count > 0 && device->slowdowns.lowest_share < DEEP_SLOWDOWN &&
           has_own_speed(device);
}

static void assess_slowdowns(struct gv_device_result *device)
{
    const struct gv_slowdowns *slowdowns = &device->slowdowns;
    if (slowdowns->count > 0) {
        char text[GV_REASON_SIZE];
        GV_FORMAT(text,
                  "Memory bandwidth fell under sustained load, %s: at worst to %.0f%% of its best, "
                  "%s into the run.",
                  slowdowns->count == 1 ? "once" : gv_count_of(slowdowns->count, "time").text,
                  100 * slowdowns->lowest_share, gv_duration(slowdowns->worst_at).text);
        gv_warnings_add(is_slowdown_trouble(device) ? &device->warnings : &device->notes, text);
    }
}

/* On a small region, the time between dispatches sets the speed, and clocks need not rise. */
static bool is_full_size(const struct gv_device_result *device)
{
    return device->tested_bytes > 0 &&
           device->tested_bytes >= GV_MIN(GV_GIB, device->identity.heap_bytes / 2);
}

static void assess_clock(struct gv_device_result *device, enum gv_measure measure,
                         enum gv_quantity quantity, double rated, double least)
{
    double highest = device->readings.series[quantity].max_under_load;
    if (!gv_was_read_under_load(device, quantity) || highest >= least || highest == 0) {
        return;
    }
    char text[GV_REASON_SIZE];
    GV_FORMAT(text, "Under load the %s never rose above %.0f MHz", gv_measure_title(measure),
              highest);
    if (rated > 0) {
        GV_APPEND(text, ", of a rated %.0f", rated);
    }
    GV_APPEND(text, ". Check the power cables, the power plan and any tool that limits clocks; "
                    "plug a laptop in.");
    gv_warnings_add(&device->warnings, text);
}

static void assess_shortfalls(struct gv_device_result *device)
{
    char text[GV_REASON_SIZE];
    for (size_t i = 0; i < GV_COUNT_OF(shortfalls); i++) {
        enum gv_measure measure = shortfalls[i].measure;
        struct gv_measurement measured = gv_measure(device, measure);
        struct gv_claim claim = gv_claim(device, measure);
        /* A speed that the device did not time includes the host's delays. */
        bool is_timed = measured.test && (measured.test->bytes_per_second > 0 ||
                                          measured.test->operations_per_second > 0);
        if (is_timed && measured.value < shortfalls[i].min_share * claim.value) {
            GV_FORMAT(text,
                      "The %s was %s, only %.0f%% of the %s that follows from %s. %s; or another "
                      "program is using the GPU.",
                      gv_measure_title(measure), gv_measure_text(measure, measured.value).text,
                      floor(100 * measured.value / claim.value),
                      gv_measure_text(measure, claim.value).text, claim.basis,
                      shortfalls[i].advice);
            gv_warnings_add(&device->warnings, text);
        }
    }
    uint32_t seen = gv_cores_seen(device);
    if (seen > 0 && seen <= device->core_count / 2 && device->passes > 0) {
        GV_FORMAT(
            text,
            "No test ran on more than %" PRIu32 " of the %" PRIu32
            " cores that the driver claims. The others may be missing, or withheld from this job.",
            seen, device->core_count);
        gv_warnings_add(&device->warnings, text);
    }
}

void gv_assess_speeds(struct gv_device_result *device)
{
    if (device->slow_memory.allocations > 0) {
        gv_warnings_add(&device->warnings, is_all_slow(device)
                                               ? "The tested memory was no faster than the link to "
                                                 "the host, and may not be on the GPU."
                                               : "Part of the tested memory is far slower than the "
                                                 "rest, and may not be on the GPU.");
    }
    assess_slowdowns(device);
    if (device->identity.type != GPUVET_DEVICE_DISCRETE) {
        return;
    }
    const struct gv_card *card = &device->card;
    assess_clock(device, GV_MEASURE_CORE_MHZ, GV_QUANTITY_CORE_MHZ, card->max_core_mhz,
                 card->max_core_mhz > 0 ? MIN_CORE_CLOCK_SHARE * card->max_core_mhz : MIN_CORE_MHZ);
    if (is_full_size(device)) {
        assess_clock(device, GV_MEASURE_MEMORY_MHZ, GV_QUANTITY_MEMORY_MHZ, card->max_memory_mhz,
                     MIN_MEMORY_CLOCK_SHARE * card->max_memory_mhz);
    }
    /* Memory that lies on the host has a warning of its own. A card that has had no second of load
     * may still be at its idle clocks. */
    if (is_full_size(device) && has_own_speed(device) && device->slow_memory.allocations == 0 &&
        gv_was_read_under_load(device, GV_QUANTITY_CORE_MHZ)) {
        assess_shortfalls(device);
    }
}

static const char retries_or_heat[] =
    "Check the cooling, close other programs that use the GPU, and lower the memory clock: "
    "memory that is clocked too high repeats failed transfers, and so loses speed before data.";

bool gv_find_slow_memory(const struct gv_device_result *device, struct gv_finding *finding)
{
    const struct gv_slow_memory *slow = &device->slow_memory;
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
    } else if (is_slowdown_trouble(device)) {
        const struct gv_slowdowns *slowdowns = &device->slowdowns;
        GV_FORMAT(finding->summary, "The memory lost %.0f%% of its speed under sustained load.",
                  100 * (1 - slowdowns->lowest_share));
        GV_FORMAT(finding->evidence, "%s had reached %s. It was slow for %s in all, and %s.",
                  gv_trait_pattern(GV_TRAIT_SUSTAINED_SPEED).text,
                  gv_speed(slowdowns->best_bytes_per_second).text,
                  gv_duration(slowdowns->seconds).text,
                  slowdowns->is_slow ? "did not recover" : "then recovered");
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
