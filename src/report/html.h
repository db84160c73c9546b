/* The parts of an HTML report. It has no script and loads nothing, and its policy says so. */
#ifndef GV_REPORT_HTML_H
#define GV_REPORT_HTML_H

#include "report/printer.h"

/* Adds `markup`, with each $ replaced by the next of the strings that follow, escaped. */
#define GV_HTML(page, markup, ...)                                                                 \
    gv_html((page), (markup), (const char *const[]){__VA_ARGS__, NULL})
void gv_html(struct gv_text *page, const char *markup, const char *const *values);

void gv_html_begin(struct gv_text *page, const char *title);
void gv_html_end(struct gv_text *page);

/* "good", "doubtful" or "bad": the classes that colour things. */
const char *gv_html_class(enum gv_tone tone);

/* The banner at the top. It is left open for more paragraphs. */
void gv_html_begin_verdict(struct gv_text *page, enum gv_tone tone, const char *word,
                           const char *sentence);
void gv_html_end_verdict(struct gv_text *page);

/* A term and its value in a <dl>; nothing if the value is "". */
void gv_html_fact(struct gv_text *page, const char *term, const char *value);

/* Each adds a section about the device, or nothing where there is nothing to show. */
void gv_html_error_map(struct gv_text *page, const struct gv_device_result *device);
void gv_html_wrong_bits(struct gv_text *page, const struct gv_device_result *device);
void gv_html_wrong_words(struct gv_text *page, const struct gv_device_result *device);
void gv_html_wrong_results(struct gv_text *page, const struct gv_device_result *device);
void gv_html_charts(struct gv_text *page, const struct gpuvet_report *report,
                    const struct gv_device_result *device);
void gv_html_matrices(struct gv_text *page, const struct gv_device_result *device);
void gv_html_tests(struct gv_text *page, const struct gv_device_result *device);

#endif
