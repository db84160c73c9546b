/* How a test fails and stops. What it records goes through result_sink.c. */
#include "harness/test_context.h"

#include "os/clock.h"
#include "vk/batch.h"

enum gv_status gv_fail_test(struct gv_test_context *test, enum gv_status status, const char *format,
                            ...)
{
    if (status > test->failure.status) {
        test->failure.status = status;
        va_list arguments;
        va_start(arguments, format);
        gv_vformat(test->failure.message, sizeof test->failure.message, format, arguments);
        va_end(arguments);
    }
    return status;
}

/* Work goes missing on a lost device, whose waits may still succeed. A new submission tells. */
static void probe_for_loss(struct gv_gpu *gpu)
{
    struct gv_batch *batch = NULL;
    if (gv_batch_create(gpu, &batch) == GV_OK && gv_batch_begin(batch) == GV_OK) {
        (void)gv_batch_run(batch, NULL);
    }
    gv_batch_destroy(batch);
}

struct gv_failure gv_test_failure(struct gv_test_context *test, enum gv_status status)
{
    if (test->failure.status == GV_WORK_NOT_DONE) {
        probe_for_loss(test->gpu);
    }
    /* Another test's loss of the device takes nothing from one that has all its receipts. */
    if (status == GV_OK) {
        return test->failure;
    }
    struct gv_failure of_device = gv_gpu_failure(test->gpu, status);
    return of_device.status > test->failure.status ? of_device : test->failure;
}

enum gv_status gv_check_stop(const struct gv_test_context *test)
{
    enum gv_stop ignored = test->has_errors ? GV_STOP_SOON : GV_STOP_NONE;
    return gv_gpu_stop_request(test->gpu) > ignored ? GV_STOPPED : GV_OK;
}

enum gv_status gv_pause(const struct gv_test_context *test, double seconds, enum gv_stop ignored)
{
    double end = gv_now() + seconds;
    double left = seconds;
    while (left > 0) {
        if (gv_gpu_stop_request(test->gpu) > ignored) {
            return GV_STOPPED;
        }
        gv_sleep(GV_MIN(left, 0.02));
        left = end - gv_now();
    }
    return GV_OK;
}
