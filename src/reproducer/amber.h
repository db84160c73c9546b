/* A reproducer as a script for Google's Amber. */
#ifndef GV_REPRODUCER_AMBER_H
#define GV_REPRODUCER_AMBER_H

#include "base/text_buffer.h"
#include "reproducer/reproducer.h"
#include "spirv/module.h"

/* `actual` is the wrong value. Where Amber cannot run it, `text` stays empty and `remark` says why;
 * otherwise that is "", or says what the script leaves out. */
void gv_write_amber(struct gv_text *text, const struct gv_reproducer *reproducer,
                    const struct gv_module *module, uint64_t actual, char remark[GV_REASON_SIZE]);

#endif
