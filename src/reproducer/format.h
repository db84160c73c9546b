/* What the writer and the reader of a reproducer's files share. docs/reproducers.md describes them.
 */
#ifndef GV_REPRODUCER_FORMAT_H
#define GV_REPRODUCER_FORMAT_H

#include "reproducer/reproducer.h"

#include <jansson.h>

#define GV_REPRODUCER_FILE "reproducer.json"
#define GV_SHADER_FILE "shader.spv"

enum {
    GV_REPRODUCER_FORMAT = 1, /* rises only when an older gpuvet would run a file wrongly */
    GV_CHECKSUM_SIZE = 17,
};

/* The name in a file of each value of an enumeration; NULL for one that no file may hold. */
typedef const char *gv_namer(uint32_t value);
gv_namer gv_descriptor_word, gv_feature_word, gv_type_word, gv_format_word, gv_use_word,
    gv_shape_word, gv_filter_word, gv_address_word, gv_compare_word;

/* Of the shader and the object "run", however it is laid out. False when out of memory. */
bool gv_reproducer_checksum(struct gv_words shader, const json_t *run, char text[GV_CHECKSUM_SIZE]);

#endif
