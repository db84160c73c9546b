/* The buffer that outputs are rendered into, and the one place where outside text is made safe. */
#ifndef GV_BASE_TEXT_BUFFER_H
#define GV_BASE_TEXT_BUFFER_H

#include "base/error.h"
#include "base/format.h"

#include <stdarg.h>

/* Starts zeroed. Running out of memory is latched in `failed`, so callers check once, at the end.
 */
struct gv_text {
    char *bytes; /* ends with a NUL; NULL while empty */
    size_t count;
    size_t capacity;
    bool failed;
};

void gv_text_finish(struct gv_text *text);
const char *gv_text_string(const struct gv_text *text);

void gv_text_add_bytes(struct gv_text *text, const char *bytes, size_t count);
void gv_text_add(struct gv_text *text, const char *string);
GV_PRINTF(2) void gv_text_printf(struct gv_text *text, const char *format, ...);
void gv_text_add_code_point(struct gv_text *text, uint32_t code_point);

/* All replace invalid UTF-8 with U+FFFD. All but the first also spell out control characters and
 * those that reorder text, as \x1b or \u202e. */
enum gv_escape {
    GV_ESCAPE_UTF8,
    GV_ESCAPE_TERMINAL,
    GV_ESCAPE_MARKUP, /* XML and HTML, as content or in a quoted attribute */
    GV_ESCAPE_LABEL,  /* a Prometheus label value */
};

void gv_text_escape(struct gv_text *text, enum gv_escape escape, const char *string);

/* Formats, then escapes the whole result. */
GV_PRINTF(3)
void gv_text_escapef(struct gv_text *text, enum gv_escape escape, const char *format, ...);
GV_VPRINTF(3)
void gv_text_vescapef(struct gv_text *text, enum gv_escape escape, const char *format,
                      va_list arguments);

/* As gv_fail(), for a message that holds outside text such as a path. */
GV_PRINTF(3)
gpuvet_status gv_fail_safely(gpuvet_error *error, gpuvet_status status, const char *format, ...);

#endif
