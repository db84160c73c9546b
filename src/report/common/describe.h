/* The wording of results. As in phrases.h, the caller escapes it. */
#ifndef GV_REPORT_COMMON_DESCRIBE_H
#define GV_REPORT_COMMON_DESCRIBE_H

#include "base/text_buffer.h"
#include "report/common/phrases.h"
#include "report/common/totals.h"

struct gv_phrase gv_describe_driver(const struct gv_identity *identity);
struct gv_phrase gv_describe_coverage(const struct gv_device_result *device);

/* "12 passed, 2 failed, 1 skipped". */
struct gv_phrase gv_describe_statuses(const struct gv_totals *totals);

/* "3 wrong bits in 2 words, 5 wrong results", or "" if there are none. */
struct gv_phrase gv_describe_errors(const struct gv_totals *totals);

/* "41.2 TFLOP/s", "950 Gpixels/s", or "" if it was not measured. */
struct gv_figure gv_describe_rate(const struct gv_test_result *test);

/* "12.5% of the work groups", or "" if none was wrong. */
struct gv_figure gv_describe_wrong_groups(const struct gv_test_result *test);

/* Errors, cases, worst ULP and speed of one test or one group. */
struct gv_phrase gv_describe_results(const struct gv_totals *totals);

/* The same for one test, with where and under which load it was wrong, and its reason. */
struct gv_phrase gv_describe_test(const struct gv_test_result *test);

/* The same for a group, with how many tests have each status, and what the skipped ones lack. */
struct gv_phrase gv_describe_group(const struct gv_test_result *tests, size_t count);

/* "pass 1, 3.50 ULP off, core 7, under ramped load, repeats when run again". */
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

/* "1 GiB from offset 0x40000000". */
struct gv_figure gv_describe_range(uint64_t offset, uint64_t bytes);

/* "0.9", "1,204". */
struct gv_figure gv_describe_error_rate(double per_second);

/* The range, its errors and their rate, or "" if none was followed. */
struct gv_phrase gv_describe_following(const struct gv_following *following);

/* The few words that a brief line has room for: what was found, or how much passed. A pass
 * counts `more_warnings` with its own. */
struct gv_phrase gv_brief_detail(const struct gpuvet_report *report,
                                 const struct gv_device_result *device, size_t more_warnings);

/* Adds the command that repeats the pass in which `test` first went wrong, if there is one. */
void gv_add_test_replay(struct gv_text *text, const struct gv_device_result *device,
                        const struct gv_test_result *test);

#endif
