/* One submission: begin, record, submit, wait; then it can begin again. A batch starts after all
 * that was submitted before it has ended, and its writes are visible to the host once it has. */
#ifndef GV_VK_BATCH_H
#define GV_VK_BATCH_H

#include "vk/buffer.h"
#include "vk/pipeline.h"

enum {
    GV_BATCH_DISPATCHES = 256,
    GV_BATCH_IMAGE_DISPATCHES = 32, /* of those, how many may use images or a scene */
};

struct gv_batch;
struct gv_image;
struct gv_scene;

struct gv_dispatch {
    const struct gv_pipeline *pipeline;
    struct gv_range bindings[GV_BUFFER_BINDINGS]; /* those without a buffer are left unbound */
    const struct gv_image *images[GV_BINDINGS];   /* by binding, where the layout has one */
    const struct gv_scene *scene;
    const void *push;   /* as many bytes as the pipeline's layout has */
    uint32_t groups[3]; /* 0 counts as 1 */
};

enum gv_status gv_batch_create(struct gv_gpu *gpu, struct gv_batch **batch);

/* Accepts NULL, and a batch in any state: one that is running is waited for. So destroy batches
 * before the buffers and pipelines that they use. */
void gv_batch_destroy(struct gv_batch *batch);

/* Drops what was recorded and not submitted. */
enum gv_status gv_batch_begin(struct gv_batch *batch);

/* Commands may overlap unless a barrier parts them. A failure while recording, such as more than
 * GV_BATCH_DISPATCHES dispatches, is returned by gv_batch_submit(). */
void gv_batch_dispatch(struct gv_batch *batch, const struct gv_dispatch *dispatch);
void gv_batch_copy(struct gv_batch *batch, struct gv_range from, struct gv_range to);
void gv_batch_fill(struct gv_batch *batch, struct gv_range range, uint32_t word);
void gv_batch_barrier(struct gv_batch *batch);

/* A barrier, and the end of a time that began with the batch or the last lap. For a device with
 * timestamps, and at most GV_BATCH_DISPATCHES times. */
void gv_batch_end_lap(struct gv_batch *batch);

/* Once the batch has been waited for: the seconds of each lap, or 0 if the device gave none. */
enum gv_status gv_batch_read_laps(struct gv_batch *batch, double *seconds);

enum gv_status gv_batch_submit(struct gv_batch *batch);

/* Waits no longer than the hang timeout. `seconds`, which may be NULL, gets the batch's running
 * time, from the device's clock if it has one. GV_OK does not prove that the work was done: on a
 * lost device a wait may succeed. Only receipts do. */
enum gv_status gv_batch_wait(struct gv_batch *batch, double *seconds);

/* Submits and waits. */
enum gv_status gv_batch_run(struct gv_batch *batch, double *seconds);

#endif
