/* The wrong computations that one fault explains, summed up and put into words. */
#ifndef GV_DIAGNOSIS_CASE_SUMMARY_H
#define GV_DIAGNOSIS_CASE_SUMMARY_H

#include "diagnosis/wrong_work.h"

/* Starts zeroed, and points into the tests. */
struct gv_case_summary {
    const struct gv_test_result *first_test;
    const struct gv_test_result *last_test;
    uint32_t tests;
    uint32_t tests_using_memory; /* of units */
    uint32_t tests_reading_cache;

    /* Its groups are those of checksum tests only, and all that ran where that is known. */
    struct gv_case_evidence evidence;
    uint32_t same; /* sampled cases, by what a second run gave */
    uint32_t different;
    uint32_t cores_seen;

    const char *units[GV_CASE_ORIGINS]; /* each once */
    uint32_t unit_count;
    const char *basic_unit; /* one whose fault spoils the work of all others; or NULL */
};

/* The kinds of work of one test must be added one after another. */
void gv_add_wrong_work(struct gv_case_summary *summary, const struct gv_wrong_work *work);

/* The units of `summary` that are not among those of `known`. */
uint32_t gv_count_other_units(const struct gv_case_summary *summary,
                              const struct gv_case_summary *known);

/* `kind` is compute-unit, unstable-chip, driver or unknown. */
struct gv_finding gv_explain_wrong_cases(const struct gv_case_summary *summary,
                                         enum gv_finding_kind kind);

#endif
