/* The wrong computations of several tests, summed up for the rules. */
#ifndef GV_DIAGNOSIS_CASE_SUMMARY_H
#define GV_DIAGNOSIS_CASE_SUMMARY_H

#include "model/report.h"

enum {
    GV_NAMED_UNITS = 4
};

/* Starts zeroed, and points into the tests. */
struct gv_case_summary {
    const struct gv_test_result *first_test;
    uint32_t tests;
    uint32_t tests_wrong_everywhere;
    uint32_t tests_like_a_race;
    uint32_t tests_using_memory; /* of units */
    uint32_t tests_split;        /* in which groups with the same data gave different results */
    uint32_t tests_placed;       /* wrong in some places only, as core ids or a split show */

    uint64_t wrong;
    uint64_t unanimous;
    uint64_t wrong_by_load[GV_LOAD_COUNT];
    uint64_t groups;
    uint64_t wrong_groups;
    uint32_t same; /* sampled cases, by what a second run gave */
    uint32_t different;

    struct gv_core_set cores; /* that were wrong */
    uint32_t cores_seen;
    const char *units[GV_NAMED_UNITS]; /* the first ones */
    uint32_t unit_count;               /* of all */
};

void gv_add_wrong_cases(struct gv_case_summary *summary, const struct gv_test_result *test);

/* Whether most of its errors were made alike by every work group that had the same data. */
bool gv_is_unanimous(const struct gv_test_result *test);

/* Whether its errors are what inputs that were spoilt on their way to the device would give. */
bool gv_bad_link_explains(const struct gv_test_result *test);

/* Whether it is a blend whose errors add nothing to those of its units' own tests. */
bool gv_unit_tests_explain(const struct gv_device_result *device,
                           const struct gv_test_result *test);

#endif
