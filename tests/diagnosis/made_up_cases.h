/* Made-up wrong computations, with the evidence that the runners gather. */
#ifndef TESTS_DIAGNOSIS_MADE_UP_CASES_H
#define TESTS_DIAGNOSIS_MADE_UP_CASES_H

#include "diagnosis/made_up.h"

#include <stdlib.h>
#include <string.h>

/* Adds errors in `wrong` of 1000 work groups to a test. */
static inline void add_work(struct gv_test_result *test, const char *origin, uint64_t wrong,
                            enum gv_recurrence recurrence)
{
    bool repeats = recurrence != GV_RECURS_VARIED && recurrence != GV_RECURS_SELDOM;
    add_wrong_cases(test, wrong, repeats ? GV_REPEAT_SAME : GV_REPEAT_DIFFERENT);
    struct gv_case_evidence evidence = {.origin = origin,
                                        .wrong = wrong,
                                        .widespread = gv_is_most(wrong, 1000) ? wrong : 0,
                                        .groups = 1000,
                                        .wrong_groups = wrong};
    evidence.recurrences[recurrence] = 1;
    gv_test_add_case_evidence(test, &evidence);
    if (test->kind == GV_KIND_COMPUTE) {
        test->groups = 1000;
        test->wrong_groups += wrong;
    }
}

static inline struct gv_test_result *add_failed(struct gv_device_result *device, const char *name,
                                                uint64_t wrong, enum gv_recurrence recurrence)
{
    bool is_shader = strncmp(name, "shader.", 7) == 0;
    struct gv_test_result *test =
        add_test(device, name, is_shader ? GV_KIND_SHADER : GV_KIND_COMPUTE);
    add_work(test, NULL, wrong, recurrence);
    return test;
}

static inline struct gv_test_result *add_driver_error(struct gv_device_result *device,
                                                      const char *name)
{
    return add_failed(device, name, 9, GV_RECURS_ALIKE);
}

static inline struct gv_case_evidence *last_work(struct gv_test_result *test)
{
    return &test->details->case_evidence[test->details->origin_count - 1];
}

/* Puts the test's latest work on `count` of 132 cores. */
static inline void put_on_cores(struct gv_test_result *test, uint32_t first, uint32_t count)
{
    test->cores_seen = 132;
    for (uint32_t core = first; core < first + count; core++) {
        gv_core_set_add(&last_work(test)->cores, core);
    }
}

static inline void remove_tests(struct gv_device_result *device)
{
    while (device->test_count > 0) {
        free(device->tests[--device->test_count].details);
    }
}

#endif
