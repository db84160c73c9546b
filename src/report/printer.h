/* Lines for a terminal: the pieces that the text formats of a run and of a fleet share. */
#ifndef GV_REPORT_PRINTER_H
#define GV_REPORT_PRINTER_H

#include "report/phrases.h"
#include "report/text.h"

enum gv_tone {
    GV_TONE_PLAIN,
    GV_TONE_STRONG,
    GV_TONE_GOOD,
    GV_TONE_DOUBTFUL,
    GV_TONE_BAD,
};

enum gv_tone gv_tone_of(gpuvet_verdict verdict);

struct gv_printer {
    struct gv_text *text;
    bool color;
    bool verbose;
};

/* Adds one line, made safe for a terminal. */
GV_PRINTF(3)
void gv_print_line(const struct gv_printer *printer, enum gv_tone tone, const char *format, ...);

/* The same, cut to 80 bytes: node-problem-detector counts bytes, not characters. */
void gv_print_brief(const struct gv_printer *printer, enum gv_tone tone, const char *line);

/* The few words that a brief line has room for: what was found, or how much passed. */
struct gv_phrase gv_brief_detail(const struct gv_device_result *device);

#endif
