/* Taking typed values out of a JSON document. The first problem is latched, and later calls give
 * harmless values, so callers check once, at the end. An absent field and null are the same. */
#ifndef GV_REPORT_JSON_READER_H
#define GV_REPORT_JSON_READER_H

#include "report/json/fields.h"

#include <jansson.h>

struct gv_json_reader {
    gpuvet_status status;
    gpuvet_error *error;
    char place[96];      /* such as "devices[0].tests[3]", for messages */
    char cut_lists[256]; /* the keys of the lists that were cut since the last note of it */
};

void gv_json_refuse(struct gv_json_reader *reader, const char *key, const char *problem);

/* Latches that memory ran out if `memory` is NULL, and returns it. */
void *gv_json_need(struct gv_json_reader *reader, void *memory);

/* NULL if absent. */
const json_t *gv_json_get(const json_t *object, const char *key);

/* NULL if absent; refuses what is not of `type`, an array or an object. */
const json_t *gv_json_get_container(struct gv_json_reader *reader, const json_t *object,
                                    const char *key, json_type type);

/* `key` only names the value in a message. */
const char *gv_json_as_text(struct gv_json_reader *reader, const char *key, const json_t *value);
uint64_t gv_json_as_count(struct gv_json_reader *reader, const char *key, const json_t *value);
double gv_json_as_real(struct gv_json_reader *reader, const char *key, const json_t *value);

/* Every list that is longer than the model holds goes through one of these two. The second gives
 * how many entries to read. */
void gv_json_mark_cut(struct gv_json_reader *reader, const char *key);
size_t gv_json_list_size(struct gv_json_reader *reader, const char *key, const json_t *value,
                         size_t capacity);

/* Adds a line to `list`, whose key is `key`, that names the lists that were cut, if any were. */
void gv_json_note_cuts(struct gv_json_reader *reader, const char *key, struct gv_warnings *list);

/* Fills at most `capacity` counts from an array, and returns how many. */
uint32_t gv_json_as_counts(struct gv_json_reader *reader, const char *key, const json_t *value,
                           uint64_t *counts, size_t capacity);

/* `object` may be NULL. Text and lists that are longer than the model holds are cut. */
void gv_json_get_fields(struct gv_json_reader *reader, const json_t *object,
                        const struct gv_field *fields, void *owner);

#endif
