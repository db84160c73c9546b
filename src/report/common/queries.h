/* Questions about results that several formats ask. */
#ifndef GV_REPORT_COMMON_QUERIES_H
#define GV_REPORT_COMMON_QUERIES_H

#include "model/measures.h"
#include "model/report.h"

/* NULL if none warned. */
const struct gv_test_result *gv_first_warned_test(const struct gv_device_result *device);

/* Warned, failed or could not finish. */
bool gv_test_has_trouble(const struct gv_test_result *test);

/* Whether the test's kind counts cases rather than words. */
bool gv_test_counts_cases(const struct gv_test_result *test);

/* Whether no earlier sample is of the same word. */
bool gv_is_first_at_offset(const struct gv_error_details *details, uint32_t sample);

bool gv_is_software(const struct gv_identity *identity);

/* Whether its UUID stays with the card. Drivers other than NVIDIA's own make one from the PCI
 * address or the model, so that another machine, or another card in the slot, has the same. */
bool gv_has_card_uuid(const struct gv_identity *identity);
bool gv_has_software(const struct gpuvet_report *report);

/* The device's own, and one for each test that warned. */
size_t gv_warning_count(const struct gv_device_result *device);

/* Whether the device lacks what more than half of the selected tests need. Units that it lacks
 * count for nothing, since that is usual. */
bool gv_skipped_most(const struct gv_device_result *device);

/* Whether the device failed for nothing but the error that --inject planted. */
bool gv_failed_by_injection(const struct gpuvet_report *report,
                            const struct gv_device_result *device);

/* Whether some device's outcome accounts for the run's. */
bool gv_devices_explain_outcome(const struct gpuvet_report *report);

struct gv_problem_list {
    const struct gv_outcome *items[GV_PROBLEMS + 1];
    size_t count;
};

/* All trouble that is no device's, worst first. Where a report does not list the trouble behind
 * its own outcome, that outcome stands for it. */
struct gv_problem_list gv_run_problems(const struct gpuvet_report *report);

/* The channels that the map has room for: a saved report may count more. */
uint32_t gv_held_channels(const struct gv_channel_map *map);

/* How many failing places were sorted into those. */
uint64_t gv_sorted_places(const struct gv_channel_map *map);

#endif
