/* A saved report may have been edited or damaged, so its verdicts are not taken on trust. */
#ifndef GV_REPORT_AUDIT_H
#define GV_REPORT_AUDIT_H

#include "model/report.h"

/* Withdraws each "pass" that the rest of the report does not bear out. */
void gv_audit_verdicts(struct gpuvet_report *report);

#endif
