/* Makes sure that what is tested is the card's memory, and that the patterns reach its cells. */
#include "harness/sweep/sweeper.h"
#include "run/worker_private.h"

static enum gv_status check_placement(struct gv_worker *worker, struct gv_test_context *context,
                                      bool ends_pass)
{
    struct gv_placement_result found;
    GV_TRY(gv_check_placement(worker->sweeper, context, ends_pass, &found));
    struct gv_device_result *result = gv_worker_lock(worker);
    worker->write_speed = ends_pass ? worker->write_speed : found.bytes_per_second;
    result->host_bytes = found.host_bytes;
    if (found.slow.bytes > result->slow_memory.bytes) {
        result->slow_memory = found.slow;
    }
    gv_worker_unlock(worker);
    return GV_OK;
}

static enum gv_status check_compression(struct gv_worker *worker, struct gv_test_context *context)
{
    double ratio = 0;
    struct gv_test_context trial = *context;
    enum gv_status status = gv_check_compression(worker->sweeper, &trial, &ratio);
    if (status == GV_NOT_COMPILED) {
        gv_worker_lock(worker);
        gv_worker_note(worker,
                       "the driver refused the shader that tells whether memory is compressed");
        gv_worker_unlock(worker);
        return GV_OK;
    }
    *context = trial;
    if (ratio > 0) {
        char warning[GV_REASON_SIZE];
        GV_FORMAT(
            warning,
            "the driver seems to compress this memory (constants were copied %.1f times as "
            "fast as random data), so tests with constant patterns may not have reached every "
            "cell; those with random ones did. Turn on resizable BAR, or with Mesa set "
            "RADV_DEBUG=nodcc or INTEL_DEBUG=noccs",
            ratio);
        gv_worker_lock(worker);
        gv_worker_warn(worker, warning);
        gv_worker_unlock(worker);
    }
    return status;
}

bool gv_inspect_region(struct gv_worker *worker, bool ends_pass)
{
    if (ends_pass) {
        gv_set_activity(worker, "the timing of memory");
    }
    struct gv_test_context context = {.gpu = worker->gpu};
    enum gv_status status = check_placement(worker, &context, ends_pass);
    if (status == GV_OK && ends_pass && worker->sink.result.passes == 0) {
        status = check_compression(worker, &context);
    }
    return gv_end_work(worker, &context, status);
}
