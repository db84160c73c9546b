/* Tells the error of --inject from a device's own. */
#ifndef GV_RUN_INJECTION_H
#define GV_RUN_INJECTION_H

#include "run/settings.h"

/* Sets `has_own_errors`, and adds a note if a run that has ended met no error at all. */
void gv_judge_injection(struct gv_device_result *device, const struct gv_parameters *parameters,
                        bool is_running);

#endif
