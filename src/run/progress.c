/* What the calling thread sees of a worker at work. */
#include "os/clock.h"
#include "run/worker_private.h"

#include <math.h>

#define BANDWIDTH_WINDOW 0.5

static double traffic_of(const struct gv_device_result *result)
{
    /* A followed range is written as often as it is read. */
    double bytes = 2 * (double)result->following.bytes_read;
    for (size_t i = 0; i < result->test_count; i++) {
        const struct gv_test_result *test = &result->tests[i];
        /* A copy reads what it writes. */
        double weight = test->kind == GV_KIND_BANDWIDTH ? 2 : 1;
        bytes += weight * (double)test->bytes_written + (double)test->bytes_verified;
    }
    return bytes;
}

static void observe_bandwidth(struct gv_observations *seen, struct gv_device_result *result,
                              double at)
{
    if (at - seen->traffic_at < BANDWIDTH_WINDOW) {
        return;
    }
    double traffic = traffic_of(result);
    seen->bytes_per_second = (traffic - seen->traffic) / (at - seen->traffic_at);
    if (traffic > 0) {
        gv_series_add(&result->readings.series[GV_QUANTITY_BYTES_PER_SECOND], at,
                      seen->bytes_per_second);
    }
    seen->traffic = traffic;
    seen->traffic_at = at;
}

void gv_worker_update_times(struct gv_worker *worker)
{
    if (worker->job == gv_job_test) {
        struct gv_device_result *result = &worker->sink.result;
        double now = gv_now();
        double active = gv_active_clock_read(&worker->watch.clock);
        result->seconds = worker->recovery.earlier_seconds + active - worker->job_started;
        result->paused_seconds = fmax(result->paused_seconds, now - active);
    }
}

void gv_worker_observe(struct gv_worker *worker)
{
    struct gv_device_result *result = gv_worker_lock(worker);
    double duration = worker->settings.duration;
    gv_worker_update_times(worker);
    double at = gv_now() - worker->sink.started;
    observe_bandwidth(&worker->seen, result, at);
    uint64_t errors = gv_errors_with_ecc(result);
    if (errors > worker->seen.errors) {
        worker->seen.errors = errors;
        worker->seen.last_error_at = at;
    }
    if (duration > 0 && result->seconds >= duration && result->passes > 0) {
        gv_request_stop(&worker->watch, GV_STOP_SOON);
    }
    gv_worker_unlock(worker);
}

struct gv_silence gv_worker_silence(struct gv_worker *worker)
{
    double now = gv_active_clock_read(&worker->watch.clock);
    enum gv_call_kind call = gv_slowest_call(&worker->watch);
    unsigned beats = atomic_load(&worker->watch.beats);
    if (beats != worker->seen.beats) {
        worker->seen.beats = beats;
        worker->seen.silent_since = now;
    }
    return (struct gv_silence){
        .seconds = now - worker->seen.silent_since,
        .call = call,
        .is_closing = worker->job == gv_job_close,
    };
}

static void estimate(const struct gv_worker *worker, gpuvet_progress *progress)
{
    const struct gv_schedule *schedule = &worker->schedule;
    const struct gv_settings *settings = &worker->settings;
    if (schedule->passes_begun == 0 || schedule->pass <= 0) {
        progress->seconds_left = (double)NAN;
        return;
    }
    double elapsed = worker->sink.result.seconds;
    double in_pass = schedule->current * (1 - worker->sink.suite_fraction) + schedule->later;
    double left = (double)INFINITY;
    if (settings->passes > 0) {
        left = in_pass + schedule->pass * (double)(settings->passes - schedule->passes_begun);
    }
    if (settings->duration > 0) {
        double least = schedule->passes_begun == 1 ? in_pass : 0;
        left = fmin(left, fmax(settings->duration - elapsed, least));
    }
    progress->seconds_left = isinf(left) ? in_pass : left;
    progress->fraction = isinf(left) ? 1 - in_pass / schedule->pass : elapsed / (elapsed + left);
}

static void view_sensors(const struct gv_series *series, gpuvet_progress *progress)
{
    progress->celsius = gv_series_last(&series[GV_QUANTITY_CELSIUS]);
    progress->hotspot_celsius = gv_series_last(&series[GV_QUANTITY_HOTSPOT_CELSIUS]);
    progress->memory_celsius = gv_series_last(&series[GV_QUANTITY_MEMORY_CELSIUS]);
    progress->fan_percent = gv_series_last(&series[GV_QUANTITY_FAN_PERCENT]);
    progress->fan_rpm = gv_series_last(&series[GV_QUANTITY_FAN_RPM]);
    progress->volts = gv_series_last(&series[GV_QUANTITY_VOLTS]);
    progress->watts = gv_series_last(&series[GV_QUANTITY_WATTS]);
    progress->core_mhz = gv_series_last(&series[GV_QUANTITY_CORE_MHZ]);
    progress->memory_mhz = gv_series_last(&series[GV_QUANTITY_MEMORY_MHZ]);
    progress->link_width = gv_series_last(&series[GV_QUANTITY_LINK_WIDTH]);
    progress->throttled = gv_series_last(&series[GV_QUANTITY_THROTTLED]) > 0;
    double corrected = gv_series_last(&series[GV_QUANTITY_ECC_CORRECTED]);
    double uncorrected = gv_series_last(&series[GV_QUANTITY_ECC_UNCORRECTED]);
    double both = corrected + uncorrected;
    progress->ecc_errors = isnan(both) ? fmax(corrected, uncorrected) : both;
}

static void view_tuning(const struct gv_worker *worker, gpuvet_progress *progress)
{
    const struct gv_device_result *result = &worker->sink.result;
    const struct gv_series *speed = &result->readings.series[GV_QUANTITY_STRESS_BYTES_PER_SECOND];
    const struct gv_clock_steps *steps = &result->clock_steps;
    double best = result->slowdowns.best_bytes_per_second;
    double now = gv_now() - worker->sink.started;
    progress->seconds_since_error = (double)NAN;
    uint64_t errors = gv_errors_with_ecc(result);
    if (errors > 0) {
        progress->seconds_since_error =
            errors > worker->seen.errors ? 0 : now - worker->seen.last_error_at;
    }
    progress->stress_bytes_per_second = gv_series_last(speed);
    progress->best_bytes_per_second = best > 0 ? fmax(best, speed->last) : (double)NAN;
    progress->slowed = result->slowdowns.is_slow;
    progress->tracks_clocks = gv_tracks_clock_steps(worker);
    progress->clock_step = steps->count ? steps->current + 1 : 0;
    progress->clock_step_seconds = steps->count ? now - steps->current_since : 0;
}

void gv_worker_view_progress(struct gv_worker *worker, struct gv_progress_view *view)
{
    const struct gv_device_result *result = gv_worker_lock(worker);
    view->device = gv_identity_info(&worker->adapter.identity);
    GV_FORMAT(view->activity, "%s", result->running_test);
    view->progress = (gpuvet_progress){
        .struct_size = sizeof view->progress,
        .device = &view->device,
        .activity = view->activity,
        .finished = !worker->thread,
        .pass = worker->settings.first_pass + GV_MAX(worker->schedule.passes_begun, 1) - 1,
        .bytes_per_second = worker->seen.bytes_per_second,
        .errors = gv_device_error_count(result) + result->following.wrong_words,
        .followed_offset = result->following.range.offset,
        .followed_bytes = result->following.range.bytes,
        .wrong_words_per_second = gv_series_last(&result->following.wrong_words_per_second),
        .trend = result->following.trend,
    };
    estimate(worker, &view->progress);
    if (view->progress.finished) {
        view->progress.fraction = 1;
        view->progress.seconds_left = 0;
    }
    view_sensors(result->readings.series, &view->progress);
    view_tuning(worker, &view->progress);
    gv_worker_unlock(worker);
}
