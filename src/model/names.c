#include "model/names.h"

#include <inttypes.h>
#include <string.h>

enum {
    NAMED_RANGES = 8
};

#define DEFINE_NAMES(table, ...)                                                                   \
    static const char *const table##_list[] = {__VA_ARGS__};                                       \
    const struct gv_names table = {table##_list, GV_COUNT_OF(table##_list)}

DEFINE_NAMES(gv_verdict_names, "not-tested", "pass", "fail", "device-error", "interrupted",
             "running");
DEFINE_NAMES(gv_cause_names, "", "wrong-data", "ecc", "slow", "warning", "lost", "hung",
             "work-not-done", "missing-device", "overheat", "no-driver", "no-gpu", "busy",
             "out-of-memory", "unsupported", "deadline", "io", "baseline");
DEFINE_NAMES(gv_test_status_names, "not-run", "pass", "warn", "fail", "skip", "error");
DEFINE_NAMES(gv_device_type_names, "other", "discrete", "integrated", "virtual", "software");
DEFINE_NAMES(gv_trend_names, "steady", "rising", "falling");
DEFINE_NAMES(gv_test_kind_names, "memory", "bandwidth", "logic", "link", "compute", "shader");
DEFINE_NAMES(gv_driver_failure_names, "none", "refused", "compiler-crash", "compiler-hang", "crash",
             "lost", "hang");
DEFINE_NAMES(gv_baseline_status_names, "Missing", "Pass", "Warn", "Skip", "Fail", "Crash",
             "Timeout", "Flake");
DEFINE_NAMES(gv_comparison_names, "none", "new-failure", "unexpected-pass", "lost-feature",
             "known-failure");
DEFINE_NAMES(gv_recheck_names, "none", "stuck", "stored", "gone");
DEFINE_NAMES(gv_repeat_names, "unknown", "same", "different");
DEFINE_NAMES(gv_load_names, "none", "steady", "ramped", "pulsed");
DEFINE_NAMES(gv_finding_names, "unknown", "stuck-bit", "data-lane", "address-fault", "bad-range",
             "retention", "transient", "compute-unit", "driver", "link", "slow-memory", "ecc",
             "weak-cell", "coupled-cells", "byte-lane", "memory-channel", "false-size",
             "unstable-memory", "unstable-chip", "lost-device", "skipped-work", "overheat");
DEFINE_NAMES(gv_quantity_names, "celsius", "memory_celsius", "watts", "core_mhz", "memory_mhz",
             "power_capped", "throttled", "link_width", "ecc_corrected", "ecc_uncorrected",
             "bytes_per_second", "stress_bytes_per_second", "hotspot_celsius", "fan_percent",
             "fan_rpm", "volts", "link_generation", "link_replays", "programs", "busy_percent");

_Static_assert(GV_COUNT_OF(gv_cause_names_list) == GPUVET_CAUSE_BASELINE + 1, "a name for each");
_Static_assert(GV_COUNT_OF(gv_test_kind_names_list) == GV_KIND_COUNT, "a name for each");
_Static_assert(GV_COUNT_OF(gv_driver_failure_names_list) == GV_DRIVER_FAILURE_COUNT,
               "a name for each");
_Static_assert(GV_COUNT_OF(gv_baseline_status_names_list) == GV_BASELINE_STATUS_COUNT,
               "a name for each");
_Static_assert(GV_COUNT_OF(gv_comparison_names_list) == GV_COMPARISON_COUNT, "a name for each");
_Static_assert(GV_COUNT_OF(gv_recheck_names_list) == GV_RECHECK_COUNT, "a name for each");
_Static_assert(GV_COUNT_OF(gv_repeat_names_list) == GV_REPEAT_COUNT, "a name for each");
_Static_assert(GV_COUNT_OF(gv_load_names_list) == GV_LOAD_COUNT, "a name for each");
_Static_assert(GV_COUNT_OF(gv_finding_names_list) == GV_FINDING_KIND_COUNT, "a name for each");
_Static_assert(GV_COUNT_OF(gv_quantity_names_list) == GV_QUANTITY_COUNT, "a name for each");

const char *gv_name_of(const struct gv_names *names, unsigned value)
{
    return names->names[value < names->count ? value : 0];
}

bool gv_value_of(const struct gv_names *names, const char *name, unsigned *value)
{
    for (unsigned i = 0; i < names->count; i++) {
        if (strcmp(names->names[i], name) == 0) {
            *value = i;
            return true;
        }
    }
    return false;
}

struct gv_core_names gv_name_cores(const struct gv_core_set *cores)
{
    struct gv_core_names names = {""};
    uint32_t ranges = 0;
    uint32_t named = 0;
    for (uint32_t core = 0; core < GV_CORE_ID_LIMIT && ranges < NAMED_RANGES; core++) {
        uint32_t first = core;
        while (gv_core_set_has(cores, core)) {
            core++;
        }
        if (core == first) {
            continue;
        }
        const char *noun = cores->count == 1 ? "core" : "cores";
        GV_APPEND(names.text, "%s %" PRIu32, ranges++ ? "," : noun, first);
        if (core - first > 1) {
            GV_APPEND(names.text, "-%" PRIu32, core - 1);
        }
        named += core - first;
    }
    if (named < cores->count) {
        GV_APPEND(names.text, " and %" PRIu32 " more", cores->count - named);
    }
    return names;
}

const char *gpuvet_version(void)
{
    return GPUVET_VERSION;
}

const char *gpuvet_verdict_name(gpuvet_verdict verdict)
{
    return gv_name_of(&gv_verdict_names, verdict);
}

const char *gpuvet_cause_name(gpuvet_cause cause)
{
    return gv_name_of(&gv_cause_names, cause);
}

const char *gpuvet_test_status_name(gpuvet_test_status status)
{
    return gv_name_of(&gv_test_status_names, status);
}

const char *gpuvet_device_type_name(gpuvet_device_type type)
{
    return gv_name_of(&gv_device_type_names, type);
}

const char *gpuvet_trend_name(gpuvet_trend trend)
{
    return gv_name_of(&gv_trend_names, trend);
}
