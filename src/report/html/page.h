/* What all HTML pages share. A page loads nothing and runs no script but its own, and its policy
 * says so. */
#ifndef GV_REPORT_HTML_PAGE_H
#define GV_REPORT_HTML_PAGE_H

#include "base/text_buffer.h"
#include "report/common/phrases.h"

/* Adds `markup`, with each $ replaced by the next of the strings that follow, escaped. */
#define GV_HTML(page, markup, ...)                                                                 \
    gv_html((page), (markup), (const char *const[]){__VA_ARGS__, NULL})
void gv_html(struct gv_text *page, const char *markup, const char *const *values);

void gv_html_begin(struct gv_text *page, const char *title);
/* The same with `size` more bytes of style. `script_hash` is the SHA-256, in base 64, of the one
 * script that may run; or NULL. */
void gv_html_begin_with(struct gv_text *page, const char *title, const char *script_hash,
                        const unsigned char *more_style, size_t size);
void gv_html_end(struct gv_text *page);

/* "good", "doubtful" or "bad": the classes that colour things. */
const char *gv_html_class(enum gv_tone tone);

/* The banner at the top. It is left open for more paragraphs. */
void gv_html_begin_verdict(struct gv_text *page, enum gv_tone tone, const char *word,
                           const char *sentence);
void gv_html_end_verdict(struct gv_text *page);

/* A term and its value in a <dl>; nothing if the value is "". */
void gv_html_fact(struct gv_text *page, const char *term, const char *value);

#endif
