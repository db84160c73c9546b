/* Lines for a terminal: the pieces that the text formats of a run and of a fleet share. */
#ifndef GV_REPORT_TEXT_PRINTER_H
#define GV_REPORT_TEXT_PRINTER_H

#include "base/text_buffer.h"
#include "report/common/device_summary.h"
#include "report/common/phrases.h"

struct gv_printer {
    struct gv_text *text;
    bool color;
    bool verbose;
};

/* Adds one line, made safe for a terminal. */
GV_PRINTF(3)
void gv_print_line(const struct gv_printer *printer, enum gv_tone tone, const char *format, ...);

/* A line of a device's summary, and the verdict that comes before those. */
void gv_print_topic(const struct gv_printer *printer, enum gv_topic topic, const char *text);
void gv_print_device_verdict(const struct gv_printer *printer, const struct gpuvet_report *report,
                             const struct gv_device_result *device);

/* One line, cut to 80 bytes: node-problem-detector counts bytes, not characters. A device's `name`,
 * which may be "", follows as far as the line leaves room. */
void gv_print_brief(const struct gv_printer *printer, enum gv_tone tone, const char *line,
                    const char *name);

/* `place` may be "". */
void gv_print_brief_warning(const struct gv_printer *printer, const char *place, const char *text);

#endif
