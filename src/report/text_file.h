/* Text files as editors, shells and spreadsheets save them. */
#ifndef GV_REPORT_TEXT_FILE_H
#define GV_REPORT_TEXT_FILE_H

#include "base/glob_list.h"
#include "base/text_buffer.h"

/* Makes `*bytes` UTF-8 without a byte-order mark. From UTF-16, they then lie in `decoded`, which
 * starts zeroed. False when out of memory. */
bool gv_decode_text(const char **bytes, size_t *count, struct gv_text *decoded);

enum {
    GV_MAX_FIELDS = 4
};

/* A line's fields, without the spaces and quotes around them, and without empty ones. */
struct gv_text_line {
    size_t number;
    struct gv_term fields[GV_MAX_FIELDS];
    size_t field_count; /* which may be more than those */
};

/* Returns false, with the `problem`, to refuse the line. */
typedef bool gv_line_visitor(void *user, const struct gv_text_line *line, gpuvet_error *problem);

/* Visits each line that holds more than a comment, which begins with #. Commas, semicolons and tabs
 * part the fields. A failure is a usage error that names the option, the file and the line. */
gpuvet_status gv_visit_lines(const char *option, const char *path, gv_line_visitor *visit,
                             void *user, gpuvet_error *error);

#endif
