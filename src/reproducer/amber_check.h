/* The EXPECT lines of an Amber script. */
#ifndef GV_REPRODUCER_AMBER_CHECK_H
#define GV_REPRODUCER_AMBER_CHECK_H

#include "base/text_buffer.h"
#include "reproducer/reproducer.h"

/* Amber reads a buffer in the type that it is declared in: unsigned, with this many bytes. */
uint32_t gv_amber_bytes(const struct gv_reproducer *reproducer, uint32_t binding);

/* Words as values of that type, each after a space or a line's end. */
void gv_add_amber_values(struct gv_text *text, const struct gv_saved_buffer *words, uint32_t bytes,
                         const char *line_end);

/* Returns whether they refuse all that is not allowed. They always refuse `actual`. */
bool gv_add_amber_checks(struct gv_text *text, const struct gv_reproducer *reproducer,
                         uint64_t actual);

#endif
