#ifndef TESTS_REPORT_SAMPLE_H
#define TESTS_REPORT_SAMPLE_H

#include "base/text_buffer.h"

#include <gpuvet/report.h>

/* A failed run in which every member of the model that a report carries is set. */
gpuvet_report *sample_report(void);

/* The caller finishes the text. Aborts if writing fails. */
struct gv_text render(const gpuvet_report *report, gpuvet_format format);

/* The `write` of a gpuvet_output whose `user` is a struct gv_text. */
bool collect(void *text, const char *bytes, size_t count);

#endif
