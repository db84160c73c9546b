/* Leaves the region alone, but not the device. A card with no display may be powered down after a
 * second without work, and its memory then waits on the host, where no cell of the card can fade.
 */
#include "harness/sweep/sweeper_private.h"

#include "os/clock.h"

#define WAKE_INTERVAL 0.4

/* Too little work to raise the clocks. Each verify clears these counters before it uses them. */
static enum gv_status keep_awake(struct gv_sweeper *sweeper, struct gv_batch *batch)
{
    GV_TRY(gv_batch_begin(batch));
    gv_batch_fill(batch, (struct gv_range){sweeper->submissions[0].breakdowns, 0, 4}, 0);
    return gv_batch_run(batch, NULL);
}

enum gv_status gv_sweeper_pause(struct gv_sweeper *sweeper, const struct gv_test_context *test,
                                double seconds, enum gv_stop ignored)
{
    double end = gv_now() + seconds;
    while (end - gv_now() > WAKE_INTERVAL) {
        GV_TRY(gv_pause(test, WAKE_INTERVAL, ignored));
        GV_TRY(keep_awake(sweeper, sweeper->ring.batches[0]));
    }
    return gv_pause(test, end - gv_now(), ignored);
}
