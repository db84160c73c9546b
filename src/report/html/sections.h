/* The evidence about one device, on the page of a run. */
#ifndef GV_REPORT_HTML_SECTIONS_H
#define GV_REPORT_HTML_SECTIONS_H

#include "base/text_buffer.h"
#include "model/report.h"

/* Each adds a section about the device, or nothing where there is nothing to show. */
void gv_html_sheet(struct gv_text *page, const struct gv_device_result *device);
void gv_html_clock_steps(struct gv_text *page, const struct gv_device_result *device);
void gv_html_comparison(struct gv_text *page, const struct gv_device_result *device);
void gv_html_units(struct gv_text *page, const struct gv_device_result *device);
void gv_html_error_map(struct gv_text *page, const struct gv_device_result *device);
void gv_html_wrong_bits(struct gv_text *page, const struct gv_device_result *device);
void gv_html_spread(struct gv_text *page, const struct gv_device_result *device);
void gv_html_wrong_words(struct gv_text *page, const struct gv_device_result *device);
void gv_html_wrong_results(struct gv_text *page, const struct gv_device_result *device);
void gv_html_charts(struct gv_text *page, const struct gpuvet_report *report,
                    const struct gv_device_result *device);
void gv_html_error_rate(struct gv_text *page, const struct gpuvet_report *report,
                        const struct gv_device_result *device);
void gv_html_matrices(struct gv_text *page, const struct gv_device_result *device);
void gv_html_tests(struct gv_text *page, const struct gv_device_result *device);

/* The sum over the tests that the map of errors is drawn from. */
struct gv_evidence gv_mapped_evidence(const struct gv_device_result *device);

#endif
