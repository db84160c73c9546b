/* The fields of GV_REPRODUCER_FILE, checked one by one. The first problem is kept, and a field that
 * has one reads as 0. */
#ifndef GV_REPRODUCER_READER_H
#define GV_REPRODUCER_READER_H

#include "reproducer/format.h"

struct gv_reader {
    char problem[GV_REASON_SIZE]; /* may hold outside text */
};

GV_PRINTF(2) void gv_reader_refuse(struct gv_reader *reader, const char *format, ...);

/* `type` is JSON_TRUE for either bool. NULL if it is of another type. */
const json_t *gv_read_field(struct gv_reader *reader, const json_t *object, const char *key,
                            json_type type);
const json_t *gv_read_list(struct gv_reader *reader, const json_t *object, const char *key,
                           size_t most);
/* NULL, and no problem, for null. */
const json_t *gv_read_optional(struct gv_reader *reader, const json_t *object, const char *key);
bool gv_read_bool(struct gv_reader *reader, const json_t *object, const char *key);
uint32_t gv_read_number(struct gv_reader *reader, const json_t *object, const char *key,
                        uint32_t least, uint32_t most);
uint64_t gv_read_bits(struct gv_reader *reader, const json_t *object, const char *key);
/* The caller frees them. */
struct gv_words gv_read_words(struct gv_reader *reader, const json_t *object, const char *key,
                              size_t most);

/* `value` is that of `key`, or an item of it. */
uint32_t gv_read_name(struct gv_reader *reader, const json_t *value, const char *key,
                      gv_namer *namer);

#endif
