/* What a worker makes of its sensors and of its memory's speed while the tests run. */
#include "diagnosis/diagnosis.h"
#include "model/traits.h"
#include "os/clock.h"
#include "report/common/tuning.h"
#include "run/profiles.h"
#include "run/worker_private.h"

#include <math.h>

/* Of the time between two readings, the share for which gpuvet's work ran. */
#define LOADED_SHARE 0.5
#define IDLE_SHARE 0.05
/* A submission is counted when it ends, so a shorter time gives no share. */
#define MIN_SECONDS 0.1

bool gv_tracks_clock_steps(const struct gv_worker *worker)
{
    const struct gv_profile *profile =
        worker->plan.profile ? gv_find_profile(worker->plan.profile) : NULL;
    return profile && profile->tracks_clocks;
}

static enum gv_own_work own_work_since_last_reading(struct gv_worker *worker, double at)
{
    struct gv_last_reading *last = &worker->last_reading;
    double seconds = at - last->at;
    unsigned busy = atomic_load(&worker->watch.busy_microseconds);
    if (seconds < MIN_SECONDS && busy != last->busy_microseconds) {
        return GV_WORK_SOME;
    }
    double share = (busy - last->busy_microseconds) * 1e-6 / fmax(seconds, MIN_SECONDS);
    *last = (struct gv_last_reading){at, busy};
    if (share >= LOADED_SHARE) {
        return GV_WORK_LOAD;
    }
    return share < IDLE_SHARE && atomic_load(&worker->watch.submissions) == 0 ? GV_WORK_NONE
                                                                              : GV_WORK_SOME;
}

uint64_t gv_errors_with_ecc(const struct gv_device_result *device)
{
    return gv_device_error_count(device) + device->following.wrong_words +
           (uint64_t)gv_peak(&device->readings, GV_QUANTITY_ECC_CORRECTED) +
           (uint64_t)gv_peak(&device->readings, GV_QUANTITY_ECC_UNCORRECTED);
}

static void track_clocks(struct gv_worker *worker, double at,
                         const double values[GV_QUANTITY_COUNT], bool is_loaded)
{
    struct gv_device_result *result = &worker->sink.result;
    struct gv_step_reading reading = {
        .at = at,
        .clocks = {fmax(values[GV_QUANTITY_CORE_MHZ], 0), fmax(values[GV_QUANTITY_MEMORY_MHZ], 0)},
        .is_power_capped = values[GV_QUANTITY_POWER_CAPPED] > 0,
        .errors = gv_errors_with_ecc(result),
    };
    if (is_loaded && gv_has_trait(result->running_test, GV_TRAIT_SUSTAINED_SPEED)) {
        reading.load = GV_STEP_LOAD_MEMORY;
    } else if (is_loaded && result->last_work.load == GV_LOAD_STEADY) {
        reading.load = GV_STEP_LOAD_HEAVY;
    }
    if (gv_clock_steps_add(&result->clock_steps, &reading)) {
        gv_log_text(&worker->logger, &result->identity, GPUVET_LOG_INFO,
                    gv_describe_new_step(&result->clock_steps).text);
    }
}

static void on_reading(void *user, double at, const double values[GV_QUANTITY_COUNT])
{
    struct gv_worker *worker = user;
    enum gv_own_work work = own_work_since_last_reading(worker, at);
    gv_note_reading(&worker->sink.result, values, work);
    if (gv_tracks_clock_steps(worker)) {
        track_clocks(worker, at, values, work == GV_WORK_LOAD);
    }
}

void gv_note_stress_speed(void *user, double at, double bytes_per_second)
{
    struct gv_worker *worker = user;
    struct gv_device_result *result = &worker->sink.result;
    gv_series_add(&result->readings.series[GV_QUANTITY_STRESS_BYTES_PER_SECOND], at,
                  bytes_per_second);
    /* A software device's speed tells only how busy the host was. */
    if (result->identity.type == GPUVET_DEVICE_SOFTWARE) {
        return;
    }
    const struct gv_series *series = result->readings.series;
    struct gv_speed_conditions conditions = {gv_series_last(&series[GV_QUANTITY_MEMORY_MHZ]),
                                             gv_series_last(&series[GV_QUANTITY_CORE_MHZ]),
                                             gv_series_last(&series[GV_QUANTITY_PROGRAMS])};
    if (gv_slowdowns_add(&result->slowdowns, at, bytes_per_second, conditions) !=
        GV_SPEED_UNCHANGED) {
        gv_log_text(&worker->logger, &result->identity, GPUVET_LOG_INFO,
                    gv_describe_speed_change(&result->slowdowns).text);
    }
    gv_clock_steps_add_speed(&result->clock_steps, bytes_per_second,
                             gv_is_slow_now(&result->slowdowns));
}

void gv_settle_clock_steps(struct gv_device_result *device)
{
    bool has_stopped = device->outcome.verdict == GPUVET_VERDICT_DEVICE_ERROR;
    gv_clock_steps_settle(&device->clock_steps, gv_errors_with_ecc(device), has_stopped);
    if (device->clock_steps.is_full) {
        gv_warnings_add(
            &device->notes,
            "the table of clocks is full, so new clocks are counted in the nearest step");
    }
}

static void on_overheat(void *user, const char *reason)
{
    struct gv_worker *worker = user;
    gv_request_stop(&worker->watch, GV_STOP_NOW);
    gv_outcome_worsen(&worker->sink.result.outcome, GPUVET_CAUSE_OVERHEAT, reason);
    worker->recovery.is_over = true;
    worker->wants_checkpoint = true;
}

struct gv_monitor *gv_start_monitoring(struct gv_worker *worker)
{
    worker->last_reading = (struct gv_last_reading){gv_now() - worker->sink.started,
                                                    atomic_load(&worker->watch.busy_microseconds)};
    struct gv_monitor_setup setup = {
        .identity = worker->adapter.identity,
        .max_celsius = worker->settings.max_celsius,
        .started = worker->sink.started,
        .lock = worker->sink.lock,
        .readings = &worker->sink.result.readings,
        /* A later process would take this run's errors for earlier ones. */
        .card = worker->recovery.is_resumed ? NULL : &worker->sink.result.card,
        .has_read = on_reading,
        .overheated = on_overheat,
        .user = worker,
    };
    return setup.identity.type == GPUVET_DEVICE_SOFTWARE ? NULL : gv_monitor_start(&setup);
}
