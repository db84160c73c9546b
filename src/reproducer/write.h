/* The file that is all that gpuvet needs to run a reproducer. */
#ifndef GV_REPRODUCER_WRITE_H
#define GV_REPRODUCER_WRITE_H

#include "base/text_buffer.h"
#include "reproducer/reproducer.h"

void gv_write_reproducer(struct gv_text *text, const struct gv_reproducer *reproducer);

#endif
