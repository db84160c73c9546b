/* Defects of drivers that gpuvet's tests are known to meet. */
#ifndef GV_MODEL_KNOWN_DEFECTS_H
#define GV_MODEL_KNOWN_DEFECTS_H

#include "model/report.h"

enum gv_defect_effect {
    /* The test runs. Wrong results that are the same when run again are a warning. */
    GV_DEFECT_WRONG_RESULTS,
    /* The same for wrong results that change, as those of a register that was never set do. */
    GV_DEFECT_VARYING_RESULTS,
    /* The compiler crashes, refuses the shader or emits invalid code, so the test is skipped. */
    GV_DEFECT_CRASH,
};

struct gv_known_defect {
    const char *driver;  /* as in gv_identity.driver_id */
    const char *devices; /* globs for the device's name */
    /* The first and the last version that have it: major, minor and patch. */
    uint32_t first[3];
    uint32_t last[3];
    const char *tests; /* globs */
    enum gv_defect_effect effect;
    const char *description; /* a clause, for the user */
    const char *evidence;    /* how it was seen, for whoever revises the row; or NULL */
    const char *reproducer;  /* tests/shader/defects/NAME.json, for --reproduce */
};

/* Ends with a NULL driver. */
extern const struct gv_known_defect gv_known_defects[];

/* NULL if none is known for this test on this device. */
const struct gv_known_defect *gv_find_known_defect(const struct gv_identity *device,
                                                   const char *test);

#endif
