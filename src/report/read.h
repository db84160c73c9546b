/* From a saved report back to the result model. No message here names the file. */
#ifndef GV_REPORT_READ_H
#define GV_REPORT_READ_H

#include "model/report.h"

gpuvet_status gv_read_file(const char *path, struct gpuvet_report **report, gpuvet_error *error);

/* `bytes` may be UTF-8 or UTF-16, with or without a byte-order mark. */
gpuvet_status gv_read_bytes(const char *bytes, size_t count, struct gpuvet_report **report,
                            gpuvet_error *error);

#endif
