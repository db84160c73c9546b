#include "harness/ring.h"

enum gv_status gv_ring_create(struct gv_ring *ring, struct gv_gpu *gpu, uint32_t depth)
{
    ring->depth = depth;
    for (uint32_t i = 0; i < depth; i++) {
        GV_TRY(gv_batch_create(gpu, &ring->batches[i]));
    }
    return GV_OK;
}

void gv_ring_destroy(struct gv_ring *ring)
{
    for (uint32_t i = 0; i < ring->depth; i++) {
        gv_batch_destroy(ring->batches[i]);
    }
}

void gv_ring_start(struct gv_ring *ring, struct gv_test_context *test, gv_check_submission *check,
                   void *user)
{
    ring->test = test;
    ring->check = check;
    ring->user = user;
    ring->submitted = 0;
    ring->checked = 0;
}

static struct gv_batch *batch_of(const struct gv_ring *ring, uint64_t number)
{
    return ring->batches[number % ring->depth];
}

static enum gv_status check_oldest(struct gv_ring *ring)
{
    uint64_t number = ring->checked++;
    GV_TRY(gv_batch_wait(batch_of(ring, number), &ring->last_seconds));
    return ring->check ? ring->check(ring->user, number, ring->last_seconds) : GV_OK;
}

enum gv_status gv_ring_wait(struct gv_ring *ring, uint32_t in_flight)
{
    while (ring->submitted - ring->checked > in_flight) {
        GV_TRY(check_oldest(ring));
    }
    return GV_OK;
}

enum gv_status gv_ring_begin(struct gv_ring *ring, struct gv_batch **batch)
{
    GV_TRY(gv_ring_wait(ring, ring->depth - 1));
    GV_TRY(gv_check_stop(ring->test));
    *batch = batch_of(ring, ring->submitted);
    return gv_batch_begin(*batch);
}

enum gv_status gv_ring_submit(struct gv_ring *ring)
{
    GV_TRY(gv_batch_submit(batch_of(ring, ring->submitted)));
    ring->submitted++;
    return GV_OK;
}

enum gv_status gv_ring_run(struct gv_ring *ring)
{
    GV_TRY(gv_ring_submit(ring));
    return gv_ring_wait(ring, 0);
}

enum gv_status gv_ring_begin_rerun(struct gv_ring *ring, struct gv_batch **batch)
{
    *batch = batch_of(ring, ring->checked - 1);
    return gv_batch_begin(*batch);
}

enum gv_status gv_ring_finish(struct gv_ring *ring, enum gv_status status)
{
    while (ring->checked < ring->submitted) {
        enum gv_status next = status <= GV_STOPPED
                                  ? check_oldest(ring)
                                  : gv_batch_wait(batch_of(ring, ring->checked++), NULL);
        status = GV_MAX(status, next);
    }
    return status;
}
