#include "report/json/fields.h"

_Static_assert(sizeof(gpuvet_verdict) == sizeof(unsigned), "enumerators are copied as unsigned");

#define GV_OWNER struct gpuvet_report
const struct gv_field gv_tool_fields[] = {
    GV_FIELD("version", TEXT, ALWAYS, tool_version),
    {0},
};

const struct gv_field gv_run_fields[] = {
    GV_FIELD("profile", TEXT, ALWAYS, profile),
    GV_FIELD("label", OWNED_TEXT, ALWAYS, label),
    GV_FIELD("host", TEXT, ALWAYS, host),
    GV_FIELD("host_model", TEXT, IF_SET, host_model),
    GV_FIELD("host_system", TEXT, IF_SET, host_system),
    GV_FIELD("host_id", TEXT, IF_SET, host_id),
    GV_FIELD("started", TEXT, ALWAYS, started),
    GV_FIELD("seconds", REAL, ALWAYS, seconds),
    GV_FIELD("seed", HEX, ALWAYS, seed),
    GV_FIELD("injected", BOOL, REQUIRED, injected),
    GV_FIELD("complete", BOOL, REQUIRED, complete),
    GV_NAME_FIELD("verdict", gv_verdict_names, REQUIRED, outcome.verdict),
    GV_NAME_FIELD("cause", gv_cause_names, ALWAYS, outcome.cause),
    GV_FIELD("reason", TEXT, ALWAYS, outcome.reason),
    GV_FIELD("warnings", WARNINGS, ALWAYS, warnings),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_outcome
const struct gv_field gv_problem_fields[] = {
    GV_NAME_FIELD("verdict", gv_verdict_names, REQUIRED, verdict),
    GV_NAME_FIELD("cause", gv_cause_names, ALWAYS, cause),
    GV_FIELD("reason", TEXT, ALWAYS, reason),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_identity
const struct gv_field gv_identity_fields[] = {
    GV_FIELD("index", COUNT, ALWAYS, index),
    GV_FIELD("name", TEXT, ALWAYS, name),
    GV_NAME_FIELD("type", gv_device_type_names, REQUIRED, type),
    GV_FIELD("uuid", TEXT, ALWAYS, uuid),
    GV_FIELD("pci", TEXT, ALWAYS, pci),
    GV_FIELD("vendor_id", PCI_ID, ALWAYS, vendor_id),
    GV_FIELD("device_id", PCI_ID, ALWAYS, device_id),
    GV_FIELD("api_version", TEXT, ALWAYS, api_version),
    {0},
};

const struct gv_field gv_driver_fields[] = {
    GV_FIELD("id", TEXT, ALWAYS, driver_id),
    GV_FIELD("version", TEXT, ALWAYS, driver_version),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_shader_support
const struct gv_field gv_shader_fields[] = {
    GV_FIELD("features", ITEMS, ALWAYS, features),
    GV_FIELD("subgroup_size", COUNT, ALWAYS, subgroup_size),
    GV_FIELD("subgroup_sizes", POWERS, ALWAYS, subgroup_sizes),
    {0},
};

const struct gv_field gv_float_control_fields[] = {
    GV_FIELD("f16", ITEMS, ALWAYS, float_controls[0]),
    GV_FIELD("f32", ITEMS, ALWAYS, float_controls[1]),
    GV_FIELD("f64", ITEMS, ALWAYS, float_controls[2]),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_device_result
const struct gv_field gv_device_fields[] = {
    GV_NAME_FIELD("verdict", gv_verdict_names, REQUIRED, outcome.verdict),
    GV_NAME_FIELD("cause", gv_cause_names, ALWAYS, outcome.cause),
    GV_FIELD("reason", TEXT, ALWAYS, outcome.reason),
    GV_FIELD("passes", COUNT, ALWAYS, passes),
    GV_FIELD("seconds", REAL, IF_SET, seconds),
    GV_FIELD("paused_seconds", REAL, IF_SET, paused_seconds),
    GV_FIELD("planned_passes", COUNT, IF_SET, planned_passes),
    GV_FIELD("planned_seconds", REAL, IF_SET, planned_seconds),
    GV_FIELD("restarts", COUNT, IF_SET, restarts),
    GV_FIELD("baseline", TEXT, IF_SET, baseline),
    GV_FIELD("baseline_tests", COUNT, IF_SET, baseline_tests),
    GV_FIELD("ended_early", BOOL, IF_SET, ended_early),
    GV_FIELD("errors_not_injected", BOOL, IF_SET, has_own_errors),
    GV_FIELD("running_test", TEXT, ALWAYS, running_test),
    GV_FIELD("fault", TEXT, ALWAYS, fault),
    GV_FIELD("cores", COUNT, IF_SET, core_count),
    GV_FIELD("compute_units", COUNT, IF_SET, compute_units),
    GV_FIELD("shared", BOOL, IF_SET, was_shared),
    GV_FIELD("warnings", WARNINGS, ALWAYS, warnings),
    GV_FIELD("notes", WARNINGS, ALWAYS, notes),
    GV_FIELD("replay", OWNED_TEXT, ALWAYS, replay),
    GV_FIELD("replay_base", OWNED_TEXT, ALWAYS, replay_base),
    GV_FIELD("shader_replay_base", TEXT, IF_SET, shader_replay_base),
    {0},
};

const struct gv_field gv_memory_fields[] = {
    GV_FIELD("heap_bytes", COUNT, ALWAYS, identity.heap_bytes),
    GV_FIELD("tested_bytes", COUNT, ALWAYS, tested_bytes),
    GV_FIELD("host_bytes", COUNT, IF_SET, host_bytes),
    GV_FIELD("allocations", COUNT, ALWAYS, allocations),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_channel_map
const struct gv_field gv_channel_fields[] = {
    GV_FIELD("channels", COUNT, IF_SET, count),
    GV_FIELD("channels_reason", TEXT, IF_SET, reason),
    GV_FIELD("channels_seconds", REAL, IF_SET, seconds),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_slow_memory
const struct gv_field gv_slow_memory_fields[] = {
    GV_FIELD("allocations", COUNT, ALWAYS, allocations),
    GV_FIELD("bytes", COUNT, ALWAYS, bytes),
    GV_FIELD("first_offset", COUNT, ALWAYS, first_offset),
    GV_FIELD("slowest_bytes_per_second", REAL, ALWAYS, slowest_bytes_per_second),
    GV_FIELD("usual_bytes_per_second", REAL, ALWAYS, usual_bytes_per_second),
    GV_FIELD("link_bytes_per_second", REAL, IF_SET, link_bytes_per_second),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_following
const struct gv_field gv_following_fields[] = {
    GV_FIELD("offset", COUNT, ALWAYS, range.offset),
    GV_FIELD("bytes", COUNT, ALWAYS, range.bytes),
    GV_FIELD("bytes_read", COUNT, ALWAYS, bytes_read),
    GV_FIELD("wrong_words", COUNT, ALWAYS, wrong_words),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_finding
const struct gv_field gv_finding_fields[] = {
    GV_NAME_FIELD("kind", gv_finding_names, ALWAYS, kind),
    GV_FIELD("summary", TEXT, ALWAYS, summary),
    GV_FIELD("evidence", TEXT, ALWAYS, evidence),
    GV_FIELD("advice", TEXT, ALWAYS, advice),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_test_result
const struct gv_field gv_test_fields[] = {
    GV_FIELD("name", TEXT, REQUIRED, name),
    GV_NAME_FIELD("kind", gv_test_kind_names, ALWAYS, kind),
    GV_NAME_FIELD("status", gv_test_status_names, REQUIRED, status),
    GV_FIELD("reason", TEXT, IF_SET, reason),
    GV_NAME_FIELD("driver_failure", gv_driver_failure_names, IF_SET, driver_failure),
    GV_NAME_FIELD("baseline", gv_baseline_status_names, IF_SET, expected),
    GV_NAME_FIELD("comparison", gv_comparison_names, IF_SET, comparison),
    GV_FIELD("seconds", REAL, ALWAYS, seconds),
    GV_FIELD("bytes_per_second", REAL, IF_SET, bytes_per_second),
    GV_FIELD("operations_per_second", REAL, IF_SET, operations_per_second),
    GV_FIELD("blend", ITEMS, IF_SET, blend),
    GV_FIELD("cores_seen", COUNT, IF_SET, cores_seen),
    GV_FIELD("core_ids", CORES, IF_SET, cores),
    {0},
};

const struct gv_field gv_word_test_fields[] = {
    GV_FIELD("bytes_written", COUNT, ALWAYS, bytes_written),
    GV_FIELD("bytes_verified", COUNT, ALWAYS, bytes_verified),
    GV_FIELD("bit_errors", COUNT, ALWAYS, bit_errors),
    GV_FIELD("word_errors", COUNT, ALWAYS, word_errors),
    GV_FIELD("word_errors_after_pause", COUNT, IF_SET, word_errors_after_pause),
    GV_FIELD("host_words", COUNT, ALWAYS, host_words),
    GV_FIELD("host_word_errors", COUNT, ALWAYS, host_word_errors),
    {0},
};

const struct gv_field gv_case_test_fields[] = {
    GV_FIELD("cases", COUNT, ALWAYS, cases),
    GV_FIELD("wrong_cases", COUNT, ALWAYS, wrong_cases),
    {0},
};

const struct gv_field gv_group_test_fields[] = {
    GV_FIELD("groups", COUNT, ALWAYS, groups),
    GV_FIELD("wrong_groups", COUNT, ALWAYS, wrong_groups),
    GV_FIELD("unanimous_wrong_cases", COUNT, ALWAYS, unanimous_wrong_cases),
    {0},
};

const struct gv_field gv_load_fields[] = {
    GV_FIELD("steady", COUNT, ALWAYS, wrong_cases_by_load[GV_LOAD_STEADY]),
    GV_FIELD("ramped", COUNT, ALWAYS, wrong_cases_by_load[GV_LOAD_RAMPED]),
    GV_FIELD("pulsed", COUNT, ALWAYS, wrong_cases_by_load[GV_LOAD_PULSED]),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_error_details
const struct gv_field gv_reproducer_fields[] = {
    GV_FIELD("reproducer", TEXT, IF_SET, reproducer),
    GV_FIELD("no_reproducer", TEXT, IF_SET, no_reproducer),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_word_error
const struct gv_field gv_word_error_fields[] = {
    GV_FIELD("offset", COUNT, REQUIRED, offset),
    GV_FIELD("expected", HEX, ALWAYS, expected),
    GV_FIELD("actual", HEX, ALWAYS, actual),
    GV_FIELD("pass", COUNT, ALWAYS, pass),
    GV_FIELD("sweep", COUNT, ALWAYS, sweep),
    GV_FIELD("at", REAL, ALWAYS, at),
    GV_NAME_FIELD("recheck", gv_recheck_names, ALWAYS, recheck),
    GV_FIELD("after_pause", BOOL, IF_SET, after_pause),
    GV_FIELD("seen_by_host", BOOL, IF_SET, seen_by_host),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_case_error
const struct gv_field gv_case_error_fields[] = {
    GV_FIELD("inputs", TEXT, ALWAYS, inputs),
    GV_FIELD("expected", TEXT, ALWAYS, expected),
    GV_FIELD("actual", TEXT, ALWAYS, actual),
    GV_FIELD("ulp", MEASURE, ALWAYS, ulp),
    GV_NAME_FIELD("repeats", gv_repeat_names, ALWAYS, repeats),
    GV_NAME_FIELD("load", gv_load_names, IF_SET, load),
    GV_FIELD("pass", COUNT, ALWAYS, pass),
    GV_FIELD("at", REAL, ALWAYS, at),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_core_errors
const struct gv_field gv_core_fields[] = {
    GV_FIELD("core", COUNT, ALWAYS, core),
    GV_FIELD("errors", COUNT, ALWAYS, errors),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_evidence
const struct gv_field gv_evidence_fields[] = {
    GV_FIELD("bits_rose", COUNTS, ALWAYS, rose),
    GV_FIELD("bits_fell", COUNTS, ALWAYS, fell),
    GV_FIELD("words_by_burst_position", COUNTS, ALWAYS, words_by_burst_position),
    GV_FIELD("words_by_weight", COUNTS, ALWAYS, words_by_weight),
    GV_FIELD("incomplete", BOOL, ALWAYS, incomplete),
    GV_FIELD("bin_bytes", COUNT, ALWAYS, bin_bytes),
    {0},
};

const struct gv_field gv_address_fields[] = {
    GV_FIELD("words_by_burst_word", COUNTS, ALWAYS, words_by_burst_word),
    GV_FIELD("words_by_address_bit", COUNTS, ALWAYS, words_by_address_bit),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_readings
const struct gv_field gv_sensor_fields[] = {
    GV_FIELD("source", TEXT, ALWAYS, source),
    GV_FIELD("critical_celsius", MEASURE, ALWAYS, limits.critical_celsius),
    GV_FIELD("power_limit_watts", MEASURE, ALWAYS, limits.power_limit_watts),
    GV_FIELD("max_link_width", MEASURE, ALWAYS, limits.max_link_width),
    GV_FIELD("max_link_generation", MEASURE, ALWAYS, limits.max_link_generation),
    GV_FIELD("hotspot_limit_celsius", MEASURE, ALWAYS, limits.hotspot_celsius),
    GV_FIELD("memory_limit_celsius", MEASURE, ALWAYS, limits.memory_celsius),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_series
const struct gv_field gv_series_fields[] = {
    GV_FIELD("min", REAL, ALWAYS, min),
    GV_FIELD("max", REAL, ALWAYS, max),
    GV_FIELD("last", REAL, ALWAYS, last),
    GV_FIELD("under_load", REAL, IF_SET, under_load),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_card
const struct gv_field gv_card_fields[] = {
    GV_FIELD("vendor", TEXT, IF_SET, vendor),
    GV_FIELD("board", TEXT, IF_SET, board),
    GV_FIELD("subsystem_vendor_id", PCI_ID, IF_SET, subsystem_vendor_id),
    GV_FIELD("subsystem_id", PCI_ID, IF_SET, subsystem_id),
    GV_FIELD("part_number", TEXT, IF_SET, part_number),
    GV_FIELD("vbios", TEXT, IF_SET, vbios),
    GV_FIELD("serial", TEXT, IF_SET, serial),
    GV_FIELD("memory_maker", TEXT, IF_SET, memory_maker),
    GV_FIELD("bus_bits", COUNT, IF_SET, bus_bits),
    GV_FIELD("transfers_per_clock", COUNT, IF_SET, transfers_per_clock),
    GV_FIELD("lanes", COUNT, IF_SET, lanes),
    GV_FIELD("max_core_mhz", REAL, IF_SET, max_core_mhz),
    GV_FIELD("max_memory_mhz", REAL, IF_SET, max_memory_mhz),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_memory_history
const struct gv_field gv_earlier_ecc_fields[] = {
    GV_FIELD("corrected", COUNT, ALWAYS, corrected),
    GV_FIELD("uncorrected", COUNT, ALWAYS, uncorrected),
    GV_FIELD("lifetime_corrected", COUNT, IF_SET, lifetime_corrected),
    GV_FIELD("lifetime_uncorrected", COUNT, IF_SET, lifetime_uncorrected),
    {0},
};

const struct gv_field gv_repair_fields[] = {
    GV_FIELD("remapped_rows", COUNT, ALWAYS, remapped_rows),
    GV_FIELD("retired_pages", COUNT, ALWAYS, retired_pages),
    GV_FIELD("pending", BOOL, ALWAYS, repair_pending),
    GV_FIELD("failed", BOOL, ALWAYS, repair_failed),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_slowdowns
const struct gv_field gv_slowdown_fields[] = {
    GV_FIELD("count", COUNT, ALWAYS, count),
    GV_FIELD("seconds", REAL, ALWAYS, seconds),
    GV_FIELD("lowest_share", REAL, ALWAYS, lowest_share),
    GV_FIELD("worst_at", REAL, ALWAYS, worst_at),
    GV_FIELD("best_bytes_per_second", REAL, ALWAYS, best_bytes_per_second),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_clock_step
const struct gv_field gv_clock_step_fields[] = {
    GV_FIELD("core_mhz", REAL, IF_SET, clocks.core_mhz),
    GV_FIELD("memory_mhz", REAL, IF_SET, clocks.memory_mhz),
    GV_FIELD("seconds", REAL, ALWAYS, seconds),
    GV_FIELD("bytes_per_second", REAL, IF_SET, bytes_per_second),
    GV_FIELD("errors", COUNT, ALWAYS, errors),
    GV_FIELD("slowed", BOOL, IF_SET, has_slowed),
    GV_FIELD("stopped", BOOL, IF_SET, has_stopped),
    {0},
};
