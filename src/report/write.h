/* The first and the last step of each public function that writes. */
#ifndef GV_REPORT_WRITE_H
#define GV_REPORT_WRITE_H

#include "base/text_buffer.h"

#include <gpuvet/report.h>

/* Copies and checks a caller's `output`. */
gpuvet_status gv_import_output(gpuvet_output *ours, const gpuvet_output *output,
                               gpuvet_error *error);

/* Sends `text` where `output` says, and finishes it. */
gpuvet_status gv_deliver(struct gv_text *text, const gpuvet_output *output, gpuvet_error *error);

#endif
