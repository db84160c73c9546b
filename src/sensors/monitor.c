#include "sensors/monitor.h"

#include "os/clock.h"
#include "sensors/board.h"
#include "sensors/sensors.h"

#include <math.h>
#include <stdlib.h>

#define READING_INTERVAL 0.25

struct gv_monitor {
    struct gv_monitor_setup setup;
    struct gv_thread *thread;

    struct gv_lock *lock; /* guards the rest */
    bool ending;
    bool ended;
    bool abandoned; /* the thread records no more, and frees the monitor */
    uint32_t requested;
    uint32_t answered;
    bool has_overheated;
    double earlier[GV_QUANTITY_COUNT]; /* what the counters had reached in earlier processes */
    double read_at[GV_QUANTITY_COUNT]; /* 0 until there has been a value */
};

static void destroy(struct gv_monitor *monitor)
{
    gv_lock_destroy(monitor->lock);
    free(monitor);
}

static void enforce_limits(struct gv_monitor *monitor, const struct gv_sensors *sensors,
                           double celsius)
{
    bool asked = monitor->setup.max_celsius > 0;
    double limit = asked ? monitor->setup.max_celsius : gv_sensors_limits(sensors).critical_celsius;
    const char *limit_name = asked ? "the limit" : "its critical temperature";
    struct gv_hot_part part = {"GPU", celsius, limit};
    if (!(celsius > limit)) {
        part = gv_sensors_hot_part(sensors);
        limit_name = "its limit";
    }
    if (part.name && !monitor->has_overheated) {
        monitor->has_overheated = true;
        char reason[GV_REASON_SIZE];
        GV_FORMAT(reason, "the %s reached %g C, above %s of %g C, so the load was stopped",
                  part.name, part.celsius, limit_name, part.limit);
        monitor->setup.overheated(monitor->setup.user, reason);
    }
}

/* With the monitor's lock held, which keeps gv_monitor_end() from returning meanwhile. */
static void record(struct gv_monitor *monitor, const struct gv_sensors *sensors,
                   const double values[GV_QUANTITY_COUNT])
{
    struct gv_readings *readings = monitor->setup.readings;
    double now = gv_now();
    gv_lock_acquire(monitor->setup.lock);
    GV_FORMAT(readings->source, "%s", gv_sensors_source(sensors));
    readings->limits = gv_sensors_limits(sensors);
    for (size_t i = 0; i < GV_QUANTITY_COUNT; i++) {
        gv_series_add(&readings->series[i], now - monitor->setup.started,
                      monitor->earlier[i] + values[i]);
        monitor->read_at[i] = isnan(values[i]) ? monitor->read_at[i] : now;
    }
    monitor->setup.has_read(monitor->setup.user, now - monitor->setup.started, values);
    enforce_limits(monitor, sensors, values[GV_QUANTITY_CELSIUS]);
    gv_lock_release(monitor->setup.lock);
}

static void keep_reading(struct gv_monitor *monitor, struct gv_sensors *sensors)
{
    gv_lock_acquire(monitor->lock);
    while (!monitor->ending) {
        uint32_t ticket = monitor->requested;
        double values[GV_QUANTITY_COUNT];
        gv_lock_release(monitor->lock);
        gv_sensors_read(sensors, values);
        gv_lock_acquire(monitor->lock);
        if (!monitor->abandoned) {
            record(monitor, sensors, values);
        }
        monitor->answered = ticket;
        gv_lock_wake_all(monitor->lock);
        if (!monitor->ending && monitor->requested == ticket) {
            gv_lock_wait(monitor->lock, READING_INTERVAL);
        }
    }
    gv_lock_release(monitor->lock);
}

static void describe_card(struct gv_monitor *monitor, struct gv_sensors *sensors)
{
    struct gv_card card = {0};
    if (sensors) {
        gv_sensors_describe(sensors, &card);
    }
    gv_name_board(&monitor->setup.identity, &card);
    gv_lock_acquire(monitor->lock);
    if (!monitor->abandoned) {
        gv_lock_acquire(monitor->setup.lock);
        *monitor->setup.card = card;
        gv_lock_release(monitor->setup.lock);
    }
    gv_lock_release(monitor->lock);
}

static void run_thread(void *argument)
{
    struct gv_monitor *monitor = argument;
    struct gv_sensors *sensors = gv_sensors_open(&monitor->setup.identity);
    if (monitor->setup.card) {
        describe_card(monitor, sensors);
    }
    if (sensors) {
        keep_reading(monitor, sensors);
        gv_sensors_close(sensors);
    }
    gv_lock_acquire(monitor->lock);
    monitor->ended = true;
    bool abandoned = monitor->abandoned;
    gv_lock_wake_all(monitor->lock);
    gv_lock_release(monitor->lock);
    if (abandoned) {
        destroy(monitor);
    }
}

struct gv_monitor *gv_monitor_start(const struct gv_monitor_setup *setup)
{
    struct gv_monitor *monitor = calloc(1, sizeof *monitor);
    if (!monitor) {
        return NULL;
    }
    monitor->setup = *setup;
    for (enum gv_quantity i = 0; i < GV_QUANTITY_COUNT; i++) {
        monitor->earlier[i] = gv_is_counter(i) ? gv_peak(setup->readings, i) : 0;
    }
    monitor->lock = gv_lock_create();
    monitor->thread = monitor->lock ? gv_thread_start(run_thread, monitor) : NULL;
    if (!monitor->thread) {
        destroy(monitor);
        return NULL;
    }
    return monitor;
}

void gv_monitor_end(struct gv_monitor *monitor, double seconds)
{
    if (!monitor) {
        return;
    }
    struct gv_thread *thread = monitor->thread;
    double limit = gv_now() + seconds;
    gv_lock_acquire(monitor->lock);
    monitor->ending = true;
    gv_lock_wake_all(monitor->lock);
    while (!monitor->ended && gv_now() < limit) {
        gv_lock_wait(monitor->lock, limit - gv_now());
    }
    bool ended = monitor->ended;
    monitor->abandoned = !ended;
    gv_lock_release(monitor->lock);
    if (ended) {
        gv_thread_join(thread);
        destroy(monitor);
    } else {
        gv_thread_abandon(thread);
    }
}

uint32_t gv_monitor_request(struct gv_monitor *monitor)
{
    if (!monitor) {
        return 0;
    }
    gv_lock_acquire(monitor->lock);
    uint32_t ticket = ++monitor->requested;
    gv_lock_wake_all(monitor->lock);
    gv_lock_release(monitor->lock);
    return ticket;
}

bool gv_monitor_await(struct gv_monitor *monitor, uint32_t ticket, double seconds)
{
    if (!monitor) {
        return true;
    }
    gv_lock_acquire(monitor->lock);
    if (!monitor->ended && monitor->answered < ticket) {
        gv_lock_wait(monitor->lock, seconds);
    }
    bool answered = monitor->ended || monitor->answered >= ticket;
    gv_lock_release(monitor->lock);
    return answered;
}

bool gv_monitor_has_lapsed(struct gv_monitor *monitor, double seconds)
{
    static const enum gv_quantity vital[] = {GV_QUANTITY_CELSIUS, GV_QUANTITY_ECC_CORRECTED,
                                             GV_QUANTITY_ECC_UNCORRECTED};
    if (!monitor) {
        return false;
    }
    bool has_lapsed = false;
    gv_lock_acquire(monitor->lock);
    for (size_t i = 0; i < GV_COUNT_OF(vital); i++) {
        double read_at = monitor->read_at[vital[i]];
        has_lapsed = has_lapsed || (read_at > 0 && gv_now() - read_at > seconds);
    }
    gv_lock_release(monitor->lock);
    return has_lapsed;
}
