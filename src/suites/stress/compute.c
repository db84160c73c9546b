/* stress.compute: the heaviest load that has exactly known results, blended with the work of every
 * unit test and with memory traffic. It is steady, then ramped, then pulsed. */
#include "harness/checksum/checksum_runner.h"
#include "harness/pipelines.h"
#include "harness/resources.h"
#include "harness/suite.h"
#include "harness/waits.h"
#include "os/clock.h"
#include "suites/stress/products.h"
#include "suites/stress/traffic.h"
#include "suites/unit/unit.h"

#include <inttypes.h>
#include <math.h>

GV_CORE_SHADERS(stress_compute);

#define STEADY_SHARE 0.6
#define RAMP_SHARE 0.2
#define SET_BYTES (64 * GV_MIB)

/* Of a round's groups, where the ramp begins: a few cores of the largest device. */
#define LOWEST_SHARE (1.0 / 1024)

/* Most units draw less than the products do, so at full load their turns are short. */
#define UNIT_TURN_SECONDS 0.008

enum {
    /* One round's errors cannot tell bad cores from bad data that only those cores have read so
     * far. So this many more follow the first error, before --stop-on-error ends the test. */
    EVIDENCE_TURNS = 32,
};

/* Each follows a pause of the same length. Power supplies and voltage regulators each have rates
 * of change that they follow badly, so the lengths vary. */
static const double pulse_seconds[] = {0.003, 0.007, 0.015, 0.03, 0.07, 0.15};

/* No one way to feed the products is the hardest on every device, so two take turns. */
enum feed {
    FROM_CACHE,  /* a set that fits any cache */
    FROM_MEMORY, /* heavy traffic from the last cache and the memory */
    FEEDS
};

struct stress {
    struct gv_test_context *test;
    struct gv_checksum_runner *runner;
    struct gv_checksum_job *products[FEEDS];
    struct gv_checksum_job *units[GV_UNIT_COUNT];
    size_t unit_count;
    char blend[GV_BLEND_SIZE]; /* their names */
    uint64_t turns;
    uint64_t turns_since_error;
    double start;
    double seconds; /* that the load is to last */
};

static void describe(const struct gv_round *round, char *text, size_t size)
{
    gv_append(
        text, size,
        "checksum of %" PRIu32
        " steps of floating-point and integer products, with loads from a set of %s",
        round->steps,
        gv_size_text((uint64_t)round->tiles * round->workload->tile_rows * GV_SET_ROW_BYTES).text);
}

static uint32_t rows_of(enum feed feed)
{
    return feed == FROM_CACHE ? 1 : GV_UNIT_TILE_ROWS;
}

static struct gv_workload products_workload(enum feed feed)
{
    return (struct gv_workload){
        .shaders = stress_compute_shaders,
        .constants = GV_CONSTANTS(GV_FLOAT_DEPTH, rows_of(feed)),
        .variants = 1,
        .min_steps = GV_TILE_PERIOD,
        .max_groups = 8192,
        .fixed_work = GV_POOL_VECTORS / GV_WORKLOAD_LANES,
        .step_work = GV_FLOAT_DEPTH,
        .expect = gv_expect_products,
        .describe = describe,
    };
}

/* Another in each pass. NULL if the device can run none. */
static const struct gv_unit_part *choose_part(const struct gv_test_context *test,
                                              const struct gv_unit *unit,
                                              struct gv_workload *workload)
{
    for (size_t i = 0; i < unit->part_count; i++) {
        const struct gv_unit_part *part = &unit->parts[(test->pass - 1 + i) % unit->part_count];
        char reason[GV_REASON_SIZE];
        if (gv_plan_part(test->capabilities, part, workload, reason)) {
            return part;
        }
    }
    return NULL;
}

/* Trouble with the driver, or a lack of memory, is for the unit's own test to tell: the load goes
 * on without it. */
static enum gv_status add_unit(struct stress *stress, const struct gv_unit *unit,
                               struct gv_buffer *set)
{
    struct gv_test_context *test = stress->test;
    struct gv_workload workload;
    const struct gv_unit_part *part = choose_part(test, unit, &workload);
    bool can_run = part && !gv_has_known_defect(test, unit->name);
    if (can_run) {
        GV_TRY(
            gv_try_pipeline(test, gv_workload_pipeline(test->capabilities, &workload), &can_run));
    }
    if (can_run && part->drawing) {
        GV_TRY(gv_try_pipeline(test, *part->drawing, &can_run));
    }
    if (!can_run) {
        return GV_OK;
    }
    workload.origin = unit->name;
    workload.step_operations = 0;
    gv_add_traffic(&workload, set, GV_UNIT_TILE_ROWS, gv_buffer_whole(set).bytes);
    enum gv_status status =
        gv_checksum_add(stress->runner, &workload, &stress->units[stress->unit_count]);
    if (status != GV_OK) {
        return status == GV_OUT_OF_MEMORY ? gv_gpu_health(test->gpu) : status;
    }
    stress->unit_count++;

    GV_APPEND(stress->blend, "%s%s", stress->blend[0] ? "," : "", unit->name);
    struct gv_test_result found = {0};
    GV_FORMAT(found.blend, "%s", stress->blend);
    gv_record(test, &found);
    return GV_OK;
}

/* The units' pipelines are those of their own tests, which drivers have in their caches. */
static enum gv_status prepare(struct gv_test_context *test)
{
    for (enum feed feed = FROM_CACHE; feed < FEEDS; feed++) {
        struct gv_workload workload = products_workload(feed);
        GV_TRY(gv_precompile(test, gv_workload_pipeline(test->capabilities, &workload)));
    }
    return GV_OK;
}

static enum gv_status set_up(struct stress *stress)
{
    struct gv_test_context *test = stress->test;
    struct gv_buffer *set = NULL;
    uint64_t bytes = gv_scale_to_device(test, SET_BYTES);
    uint64_t period_bytes = (uint64_t)GV_TILE_PERIOD * GV_SET_ROW_BYTES;
    GV_TRY(
        gv_allocate_buffer(test, GV_MEMORY_DEVICE, period_bytes * GV_UNIT_TILE_ROWS, &bytes, &set));

    /* The rounds that find each pace count under no load: they are light, and the device idles
     * between them while shaders compile. */
    for (enum feed feed = FROM_CACHE; feed < FEEDS; feed++) {
        struct gv_workload workload = products_workload(feed);
        gv_add_traffic(&workload, set, rows_of(feed), feed == FROM_CACHE ? period_bytes : bytes);
        GV_TRY(gv_checksum_add(stress->runner, &workload, &stress->products[feed]));
    }
    for (size_t i = 0; i < GV_UNIT_COUNT; i++) {
        GV_TRY(add_unit(stress, gv_units[i], set));
    }
    return GV_OK;
}

/* Products from memory draw the most, unless it is so slow that the lanes mostly wait for it. The
 * better feed gets all but one turn in eight. */
static struct gv_checksum_job *products_for(const struct stress *stress, uint64_t turn)
{
    struct gv_checksum_job *fed = stress->products[FROM_MEMORY];
    struct gv_checksum_job *cached = stress->products[FROM_CACHE];
    bool fed_is_better = 3 * gv_checksum_speed(fed) >= gv_checksum_speed(cached);
    return fed_is_better == (turn % 8 != 7) ? fed : cached;
}

/* Queues at most that much work. Every other turn goes to a unit. */
static enum gv_status take_turn(struct stress *stress, double seconds)
{
    struct gv_test_context *test = stress->test;
    stress->turns_since_error += test->has_errors;
    if (stress->turns_since_error > EVIDENCE_TURNS) {
        GV_TRY(gv_gpu_poll(test->gpu));
    }
    gv_report_progress(test, (gv_gpu_now(test->gpu) - stress->start) / stress->seconds);
    uint64_t turn = stress->turns++;
    if (turn % 2 == 0 || stress->unit_count == 0) {
        return gv_checksum_queue(products_for(stress, turn / 2), seconds);
    }
    return gv_checksum_queue(stress->units[turn / 2 % stress->unit_count],
                             fmin(seconds, UNIT_TURN_SECONDS));
}

/* However short a load is, it has the heaviest work. */
static void begin_with_products(struct stress *stress)
{
    stress->turns += stress->turns % 2;
}

/* Keeps the device busy for that long, and leaves it idle. */
static enum gv_status keep_busy(struct stress *stress, enum gv_load load, double seconds)
{
    gv_record_load(stress->test, load);
    gv_checksum_set_load(stress->runner, load, 1);
    begin_with_products(stress);
    double end = gv_gpu_now(stress->test->gpu) + seconds;
    double left = seconds;
    do {
        double work = gv_checksum_work_seconds(stress->runner);
        GV_TRY(take_turn(stress, left));
        left = fmin(end - gv_gpu_now(stress->test->gpu),
                    left - (gv_checksum_work_seconds(stress->runner) - work));
    } while (left > pulse_seconds[0] / 2);
    return gv_checksum_wait(stress->runner);
}

/* With few cores at work no power limit holds the clocks down, so they are at their highest. */
static enum gv_status ramp(struct stress *stress, double seconds)
{
    gv_record_load(stress->test, GV_LOAD_RAMPED);
    begin_with_products(stress);
    double end = gv_gpu_now(stress->test->gpu) + seconds;
    double left = seconds;
    do {
        gv_checksum_set_load(stress->runner, GV_LOAD_RAMPED, pow(LOWEST_SHARE, left / seconds));
        GV_TRY(take_turn(stress, seconds / 16));
        left = end - gv_gpu_now(stress->test->gpu);
    } while (left > 0);
    return gv_checksum_wait(stress->runner);
}

/* Keeps the load steady through all but the last of another test's waits, and makes it last until
 * that one is over. */
static enum gv_status fill_waits(struct stress *stress, struct gv_waits *waits)
{
    GV_TRY(waits->resume(waits->user));
    while (waits->is_waiting) {
        double wait = waits->ends_at - gv_now();
        double elapsed = gv_gpu_now(stress->test->gpu) - stress->start;
        stress->seconds = fmax(stress->seconds, elapsed + wait + waits->later_seconds);
        if (waits->later_seconds == 0) {
            break;
        }
        GV_TRY(keep_busy(stress, GV_LOAD_STEADY, wait));
        GV_TRY(waits->resume(waits->user));
    }
    return GV_OK;
}

static enum gv_status apply_load(struct stress *stress)
{
    double seconds = stress->test->parameters->stress_seconds;
    stress->start = gv_gpu_now(stress->test->gpu);
    stress->seconds = seconds;
    if (stress->test->waits) {
        GV_TRY(fill_waits(stress, stress->test->waits));
    }
    double end = stress->start + stress->seconds;
    double steady_end = end - seconds * (1 - STEADY_SHARE);
    GV_TRY(keep_busy(stress, GV_LOAD_STEADY, steady_end - gv_gpu_now(stress->test->gpu)));
    GV_TRY(ramp(stress, seconds * RAMP_SHARE));

    size_t pulse = 0;
    do {
        double length = pulse_seconds[pulse++ % GV_COUNT_OF(pulse_seconds)];
        length = fmax(fmin(length, (end - gv_gpu_now(stress->test->gpu)) / 2), pulse_seconds[0]);
        GV_TRY(gv_pause(stress->test, length, GV_STOP_SOON));
        GV_TRY(keep_busy(stress, GV_LOAD_PULSED, length));
    } while (gv_gpu_now(stress->test->gpu) < end);
    return GV_OK;
}

static enum gv_status run(struct gv_test_context *test)
{
    struct stress stress = {.test = test};
    enum gv_status status = gv_checksum_start(test, &stress.runner);
    if (status == GV_OK) {
        status = set_up(&stress);
    }
    if (status == GV_OK) {
        status = apply_load(&stress);
    }
    return gv_checksum_finish(stress.runner, status);
}

static double estimate(const struct gv_suite_run *suite_run, double bytes_per_second)
{
    (void)bytes_per_second;
    return suite_run->parameters->stress_seconds + 1;
}

const struct gv_suite gv_suite_stress_compute = {
    .name = "stress.compute",
    .summary = "all units of the chip with memory traffic, under steady, ramped and pulsed load",
    .kind = GV_KIND_COMPUTE,
    .estimate = estimate,
    .prepare = prepare,
    .run = run,
};
