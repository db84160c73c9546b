/* What the user's options and the device decide about the tests. */
#ifndef GV_HARNESS_PARAMETERS_H
#define GV_HARNESS_PARAMETERS_H

#include "model/test_result.h"

/* With defaults filled in. */
struct gv_parameters {
    uint64_t seed;
    uint32_t shifts; /* how many of a test's shifts to run; 0 for all */
    uint32_t first_shift;
    uint32_t copies; /* of bandwidth.copy; 0 for the usual number */
    uint32_t lcg_period;
    uint32_t lcg_repeats;
    uint32_t modulus;
    uint32_t overwrites;
    bool has_pattern;
    uint32_t pattern;
    double retention;      /* the wait of memory.retention */
    double idle_seconds;   /* about the sum of the pauses of memory.idle-burst */
    double stress_seconds; /* how long each stress test loads the device in one pass */
    double unit_seconds;   /* the same for each unit test */
    /* Data is verified just before it is overwritten, also if another test wrote it. */
    bool checks_before_writes;
    /* In a profile, a shader or unit test whose pipeline is refused only warns. */
    bool tolerates_refusals;
    bool follow_errors;
    bool list_errors;
    bool inject;
    uint64_t inject_offset;
    uint32_t inject_bit;
    /* Paths, or "". */
    char reproducers[GV_PATH_SIZE];
    char reproduce[GV_PATH_SIZE];
};

#endif
