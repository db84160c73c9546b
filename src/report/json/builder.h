/* Building and laying out a JSON document, over Jansson. */
#ifndef GV_REPORT_JSON_BUILDER_H
#define GV_REPORT_JSON_BUILDER_H

#include "base/text_buffer.h"
#include "report/json/fields.h"

#include <jansson.h>

/* Invalid UTF-8 becomes U+FFFD. */
json_t *gv_json_text(const char *string);

/* Exact: a count of 2^63 or more, which Jansson cannot hold as a number, is a decimal string. */
json_t *gv_json_count(uint64_t count);

/* NaN is null; infinities are "infinity" and "-infinity". */
json_t *gv_json_real(double value);

/* Gives `value` to an object, or to an array if `key` is NULL, and returns it. Either may be NULL
 * for want of memory, which is latched in `text`. */
json_t *gv_json_put(struct gv_text *text, json_t *parent, const char *key, json_t *value);

/* Whether any of those members is not zero or empty. */
bool gv_json_has_values(const struct gv_field *fields, const void *owner);

void gv_json_put_fields(struct gv_text *text, json_t *object, const struct gv_field *fields,
                        const void *owner);

/* As gv_json_put(), with a new object of those fields. */
json_t *gv_json_put_object(struct gv_text *text, json_t *parent, const char *key,
                           const struct gv_field *fields, const void *owner);

/* Adds to the array an object with what runs and lists alike say of a device. */
json_t *gv_json_put_device(struct gv_text *text, json_t *devices,
                           const struct gv_identity *identity);

/* Adds `value` as ASCII, which no terminal and no code page can misread, and releases it. What
 * holds only plain values takes one line. */
void gv_json_dump(struct gv_text *text, json_t *value, int depth);

#endif
