/* The wording of how results compare with a baseline. */
#ifndef GV_REPORT_COMMON_COMPARISON_H
#define GV_REPORT_COMMON_COMPARISON_H

#include "report/common/phrases.h"

/* "new failure"; "" for GV_UNREMARKABLE. */
const char *gv_comparison_noun(enum gv_comparison comparison);

/* "2 new failures: NAME, NAME", with the first few names; or "" if no test compares so. */
struct gv_phrase gv_list_compared(const struct gv_device_result *device,
                                  enum gv_comparison comparison);

#endif
