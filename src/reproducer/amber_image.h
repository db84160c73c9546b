/* The image of an Amber script. */
#ifndef GV_REPRODUCER_AMBER_IMAGE_H
#define GV_REPRODUCER_AMBER_IMAGE_H

#include "base/text_buffer.h"
#include "reproducer/reproducer.h"

/* Declares "image" and "sampler". Returns NULL, or why Amber cannot. */
const char *gv_add_amber_image(struct gv_text *text, const struct gv_reproducer *reproducer);

#endif
