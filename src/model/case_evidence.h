/* How wrong computations were spread over work groups and cores, and what became of them when they
 * were computed again elsewhere. It is for diagnosis, and in no report. */
#ifndef GV_MODEL_CASE_EVIDENCE_H
#define GV_MODEL_CASE_EVIDENCE_H

#include "model/core_set.h"

/* How a stress test was loading the device. */
enum gv_load {
    GV_LOAD_NONE, /* during its set-up, and in every other test */
    GV_LOAD_STEADY,
    GV_LOAD_RAMPED,
    GV_LOAD_PULSED,
    GV_LOAD_COUNT,
};

/* What a wrong case gave in many work groups at once, several times over. */
enum gv_recurrence {
    GV_RECURS_ALIKE,   /* wrong everywhere and every time, with the same result */
    GV_RECURS_FIXED,   /* the same, but each group kept to a wrong result of its own */
    GV_RECURS_VARIED,  /* wrong in most groups every time, with results that changed */
    GV_RECURS_LOCALLY, /* the same wrong result in a few of the groups, most times */
    GV_RECURS_SELDOM,  /* or never */
    GV_RECURRENCE_COUNT,
};

/* Of one kind of work in a test. Only submissions that had an error count. */
struct gv_case_evidence {
    /* The name of the test that the work was borrowed from, which is static; NULL for its own. */
    const char *origin;

    /* Wrong cases. All but the first are parts of it. */
    uint64_t wrong;
    uint64_t wrong_by_load[GV_LOAD_COUNT];
    uint64_t unanimous;      /* every group with that data gave the same wrong result */
    uint64_t widespread;     /* in a submission in which most groups erred */
    uint64_t through_memory; /* wrong only in values that had lain in device memory */
    /* Such as damage on the way to the host would give: a checksum that is a bit or two off, where
     * a wrong step changes many, or one that is wrong only by the word of a sample. */
    uint64_t like_damage;

    /* How often a few groups gave the very same wrong result while most were right. Chance errors
     * do not agree, so those groups shared a faulty part. */
    uint64_t matches;

    uint64_t groups;
    uint64_t wrong_groups;
    struct gv_core_set cores; /* that were wrong */

    uint32_t recurrences[GV_RECURRENCE_COUNT]; /* of the cases that were moved to other groups */
    uint64_t copies;                           /* of those cases, in all */
    uint64_t wrong_copies;
};

void gv_case_evidence_add(struct gv_case_evidence *total, const struct gv_case_evidence *part);

/* More than chance puts on one core of two, even among a few groups. */
static inline bool gv_is_most(uint64_t groups, uint64_t all)
{
    return groups > all - all / 3;
}

#endif
