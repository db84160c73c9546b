/* The wording that the formats share. Phrases may hold outside text: the caller escapes them.
 * A result lives until the end of the full expression. */
#ifndef GV_REPORT_PHRASES_H
#define GV_REPORT_PHRASES_H

#include "base/figures.h"
#include "report/totals.h"

#define GV_INJECTED_NOTICE                                                                         \
    "INJECTED: errors were planted on purpose (--inject). This run says nothing about the GPU."
#define GV_SOFTWARE_NOTICE "SOFTWARE: this device runs on the CPU. No GPU was tested."
#define GV_OFFSET_NOTICE                                                                           \
    "Offsets count bytes into the tested region; they are not physical addresses."

struct gv_phrase {
    char text[1536];
};

/* "PASS", "DEVICE-ERROR". */
struct gv_figure gv_verdict_word(gpuvet_verdict verdict);

/* "FAIL (wrong-data)". */
struct gv_figure gv_verdict_and_cause(gpuvet_verdict verdict, gpuvet_cause cause);

/* "pass", "FAIL": in capitals where there is trouble. */
const char *gv_status_word(gpuvet_test_status status);

bool gv_is_software(const struct gv_identity *identity);
bool gv_has_software(const struct gpuvet_report *report);

/* " [injected]", " [software]", both, or "". */
const char *gv_marks(bool injected, bool software);

/* "GPU 0", or "Device 0" for one that is no GPU. */
struct gv_figure gv_device_tag(const struct gv_identity *identity);

/* "GPU 0: NVIDIA H100 (0000:01:00.0)". */
struct gv_phrase gv_device_title(const struct gv_identity *identity);

/* `text` with a capital and a full stop; "" stays "". */
struct gv_phrase gv_sentence(const char *text);

/* The verdict in plain words, in one sentence. */
const char *gv_plain_verdict(const struct gpuvet_report *report,
                             const struct gv_device_result *device);
struct gv_phrase gv_plain_run_verdict(const struct gpuvet_report *report);

/* What to do about an outcome that no diagnosis explains, or "". */
const char *gv_next_step(gpuvet_cause cause);

/* Whether the run's outcome is worse than every device's, so that no device accounts for it. */
bool gv_run_has_own_trouble(const struct gpuvet_report *report);

struct gv_phrase gv_describe_driver(const struct gv_identity *identity);
struct gv_phrase gv_describe_coverage(const struct gv_device_result *device);

/* "12 passed, 2 failed, 1 skipped". */
struct gv_phrase gv_describe_statuses(const struct gv_totals *totals);

/* "3 wrong bits in 2 words, 5 wrong results", or "" if there are none. */
struct gv_phrase gv_describe_errors(const struct gv_totals *totals);

/* Errors, cases, worst ULP and speed of one test or one group. */
struct gv_phrase gv_describe_results(const struct gv_totals *totals);

/* The same for one test, with its reason. */
struct gv_phrase gv_describe_test(const struct gv_test_result *test);

/* The same for a group, with how many tests have each status, and what the skipped ones lack. */
struct gv_phrase gv_describe_group(const struct gv_test_result *tests, size_t count);

/* "pass 1, 3.50 ULP off, core 7, repeats when run again". */
struct gv_phrase gv_describe_case_error(const struct gv_case_error *wrong);

/* "bit 13, pass 1; wrong again after rewriting"; and the same after the offset and the values. */
struct gv_phrase gv_describe_word_remarks(const struct gv_word_error *word);
struct gv_phrase gv_describe_word_error(const struct gv_test_result *test,
                                        const struct gv_word_error *word);

/* "bit 13", "bits 0, 7", "17 bits". */
struct gv_figure gv_describe_bits(uint32_t wrong_bits);

/* These two are "" where nothing is known. */
const char *gv_describe_recheck(enum gv_recheck recheck);
const char *gv_describe_repeat(enum gv_repeat repeat);

/* "core 3: 12 errors, core 7: 1 error", or "". */
struct gv_phrase gv_describe_cores(const struct gv_error_details *details);

/* Peaks of temperature and power, and ECC counts, or "". */
struct gv_phrase gv_describe_sensors(const struct gv_readings *readings);

#endif
