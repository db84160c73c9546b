/* The wrong computations of one kind of work, and what they point at when taken alone. */
#ifndef GV_DIAGNOSIS_WRONG_WORK_H
#define GV_DIAGNOSIS_WRONG_WORK_H

#include "model/traits.h"

enum {
    /* A race in shared memory or in atomics spoils more groups than this. */
    GV_MAX_STRAY_GROUPS = 2
};

enum gv_sign {
    GV_SIGN_CORE,    /* a few groups agree on a wrong result, and most are right */
    GV_SIGN_CHIP,    /* errors on most cores, which do not last */
    GV_SIGN_STRAY,   /* a few errors that do not come back: one core's, or the chip's */
    GV_SIGN_PARTIAL, /* a few errors in work that is not run again */
    GV_SIGN_DRIVER,  /* wrong wherever it runs, and alike unless it can race */
    GV_SIGN_ERRATIC, /* wrong wherever it runs, and in ever new ways */
    GV_SIGN_UNCLEAR,
    GV_SIGN_COUNT,
};

/* A test, or in a blend the work of one of its units. */
struct gv_wrong_work {
    const struct gv_test_result *test;
    struct gv_traits traits; /* with the flags of both the test and the unit */
    struct gv_case_evidence evidence;
    uint32_t same; /* the test's samples, by what their submission gave when run again */
    uint32_t different;
    enum gv_sign sign;
};

/* Fills `work` with the test's kind of work of that number, from 0. False beyond the last. */
bool gv_get_wrong_work(const struct gv_test_result *test, uint32_t number,
                       struct gv_wrong_work *work);

/* Whether ids put its errors on at most half of the cores. */
bool gv_names_few_cores(const struct gv_wrong_work *work);

static inline bool gv_work_has(const struct gv_wrong_work *work, unsigned traits)
{
    return (work->traits.flags & traits) != 0;
}

#endif
