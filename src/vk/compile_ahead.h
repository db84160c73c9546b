/* Compiles pipelines on a thread of its own before they are needed. gv_pipeline_create() hands them
 * out, and waits for one that is under way as if it were compiling that itself.
 *
 * Call these from the thread that opened the device, while no test runs. Without the memory or
 * the thread, they do nothing, and pipelines are compiled when they are needed. */
#ifndef GV_VK_COMPILE_AHEAD_H
#define GV_VK_COMPILE_AHEAD_H

#include "vk/pipeline.h"

/* Queues the pipeline, unless it has been. What the spec points to must last until the end. */
void gv_compile_ahead(struct gv_gpu *gpu, const struct gv_pipeline_spec *spec);

/* Waits for the thread, and destroys what was not handed out. It may be called at any time. */
void gv_end_compiling_ahead(struct gv_gpu *gpu);

#endif
