/* stress.compute: the heaviest load that has exactly known results, steady and then in pulses. */
#include "harness/checksum/checksum_runner.h"
#include "harness/resources.h"
#include "suites/stress/products.h"

#include <inttypes.h>
#include <math.h>

GV_CORE_SHADERS(stress_compute);
GV_CORE_SHADERS(stress_compute_matrix);

#define STEADY_SHARE (2.0 / 3)
#define SET_BYTES (64 * GV_MIB)

/* One round's errors cannot tell bad cores from bad data that only those cores have read so far.
 * So this many more follow the first error, before --stop-on-error ends the test. */
enum {
    EVIDENCE_TURNS = 32
};

/* Each follows a pause of the same length. Power supplies and voltage regulators each have rates
 * of change that they follow badly, so the lengths vary. */
static const double pulse_seconds[] = {0.003, 0.007, 0.015, 0.03, 0.07, 0.15};

/* No one shader is the hardest on every part of every device, so three take turns. */
enum load_kind {
    ARITHMETIC, /* fills the lanes, from a set that fits any cache */
    FED,        /* the same sums, with heavy traffic from the last cache and the memory */
    MATRIX,
    LOAD_KINDS
};

static const struct gv_mix mixes[LOAD_KINDS] = {
    [ARITHMETIC] = {.float_depth = 16, .tile_rows = 1},
    [FED] = {.float_depth = 16, .tile_rows = 16},
    [MATRIX] = {.float_depth = 4, .tile_rows = 16, .matrix_units = true},
};

struct load {
    const struct gv_mix *mix;
    uint32_t max_tiles;
    struct gv_checksum_runner *runner;
};

struct stress {
    struct gv_test_context *test;
    struct gv_buffer *set; /* every round fills what it reads, so the loads can share it */
    struct load loads[LOAD_KINDS];
    size_t load_count;
    uint64_t turns;
    uint64_t turns_since_error;
    double start;
};

static uint64_t tile_bytes(const struct gv_mix *mix)
{
    return (uint64_t)mix->tile_rows * GV_SET_ROW_WORDS * sizeof(uint32_t);
}

/* A short round gets a small set, so that its time does not go on filling it. */
static void plan_set(struct gv_round *round)
{
    const struct load *load = round->workload->context;
    uint32_t wanted = GV_MAX(round->groups * round->steps / 16, GV_PHASES);
    gv_round_use_set(round, GV_MIN(wanted, load->max_tiles), load->mix->tile_rows);
}

static void expect(const struct gv_round *round, uint32_t *checksums)
{
    const struct load *load = round->workload->context;
    gv_expect_products(load->mix, round, checksums);
}

static void describe(const struct gv_round *round, char *text, size_t size)
{
    const struct load *load = round->workload->context;
    gv_append(text, size,
              "checksum of %" PRIu32
              " steps of floating-point%s products, with loads from a set of %s",
              round->steps, load->mix->matrix_units ? ", integer and matrix-unit" : " and integer",
              gv_size_text(round->tiles * tile_bytes(load->mix)).text);
}

static bool has_matrix_units(const struct gv_capabilities *device)
{
    return device->has[GV_FEATURE_NV_MATRIX] && device->subgroup_size == GV_MATRIX_SUBGROUP_SIZE;
}

static enum gv_status start_load(struct stress *stress, enum load_kind kind, uint64_t set_bytes)
{
    const struct gv_mix *mix = &mixes[kind];
    struct load *load = &stress->loads[kind];
    load->mix = mix;
    load->max_tiles = kind == ARITHMETIC ? GV_PHASES : (uint32_t)(set_bytes / tile_bytes(mix));
    struct gv_workload workload = {
        .shaders = mix->matrix_units ? stress_compute_matrix_shaders : stress_compute_shaders,
        .constants = GV_CONSTANTS(mix->float_depth, mix->tile_rows),
        .variants = 1,
        .min_steps = GV_PHASES,
        .max_groups = 8192,
        .fixed_work = GV_POOL_VECTORS / GV_WORKLOAD_LANES,
        .step_work = mix->tile_rows + mix->float_depth + (mix->matrix_units ? GV_MATRIX_DEPTH : 0),
        .set = stress->set,
        .plan_set = plan_set,
        .expect = expect,
        .describe = describe,
        .context = load,
    };
    return gv_checksum_start(stress->test, &workload, &load->runner);
}

static enum gv_status set_up(struct stress *stress)
{
    uint64_t bytes = gv_scale_to_device(stress->test, SET_BYTES);
    GV_TRY(gv_allocate_buffer(stress->test, GV_MEMORY_DEVICE, GV_PHASES * tile_bytes(&mixes[FED]),
                              &bytes, &stress->set));
    stress->load_count = has_matrix_units(stress->test->capabilities) ? LOAD_KINDS : MATRIX;
    for (enum load_kind kind = ARITHMETIC; kind < stress->load_count; kind++) {
        GV_TRY(start_load(stress, kind, bytes));
    }
    return GV_OK;
}

/* The fed load draws the most, unless the memory is so slow that the lanes mostly wait for it.
 * The better of the two gets all but one turn in eight, and one more goes to the matrix units. */
static struct gv_checksum_runner *next_runner(struct stress *stress)
{
    uint64_t turn = stress->turns++ % 8;
    if (turn == 3 && stress->load_count > MATRIX) {
        return stress->loads[MATRIX].runner;
    }
    struct gv_checksum_runner *fed = stress->loads[FED].runner;
    struct gv_checksum_runner *arithmetic = stress->loads[ARITHMETIC].runner;
    bool fed_is_better = 3 * gv_checksum_speed(fed) >= gv_checksum_speed(arithmetic);
    return fed_is_better == (turn != 7) ? fed : arithmetic;
}

/* Keeps the device busy for that long, and leaves it idle. */
static enum gv_status keep_busy(struct stress *stress, double seconds)
{
    double end = gv_gpu_now(stress->test->gpu) + seconds;
    double left = seconds;
    do {
        stress->turns_since_error += stress->test->has_errors;
        if (stress->turns_since_error > EVIDENCE_TURNS) {
            GV_TRY(gv_gpu_poll(stress->test->gpu));
        }
        struct gv_checksum_runner *runner = next_runner(stress);
        double work = gv_checksum_work_seconds(runner);
        GV_TRY(gv_checksum_queue(runner, left));
        double now = gv_gpu_now(stress->test->gpu);
        left = fmin(end - now, left - (gv_checksum_work_seconds(runner) - work));
        gv_report_progress(stress->test,
                           (now - stress->start) / stress->test->parameters->stress_seconds);
    } while (left > pulse_seconds[0] / 2);
    for (size_t i = 0; i < stress->load_count; i++) {
        GV_TRY(gv_checksum_wait(stress->loads[i].runner));
    }
    return GV_OK;
}

static enum gv_status apply_load(struct stress *stress)
{
    double seconds = stress->test->parameters->stress_seconds;
    stress->start = gv_gpu_now(stress->test->gpu);
    GV_TRY(keep_busy(stress, seconds * STEADY_SHARE));

    double end = stress->start + seconds;
    size_t pulse = 0;
    do {
        double length = pulse_seconds[pulse++ % GV_COUNT_OF(pulse_seconds)];
        length = fmax(fmin(length, (end - gv_gpu_now(stress->test->gpu)) / 2), pulse_seconds[0]);
        GV_TRY(gv_pause(stress->test, length, GV_STOP_SOON));
        GV_TRY(keep_busy(stress, length));
    } while (gv_gpu_now(stress->test->gpu) < end);
    return GV_OK;
}

static enum gv_status run(struct gv_test_context *test)
{
    struct stress stress = {.test = test};
    enum gv_status status = set_up(&stress);
    if (status == GV_OK) {
        status = apply_load(&stress);
    }
    for (size_t i = 0; i < LOAD_KINDS; i++) {
        status = gv_checksum_finish(stress.loads[i].runner, status);
    }
    return status;
}

static double estimate(const struct gv_suite_run *suite_run, double bytes_per_second)
{
    (void)bytes_per_second;
    return suite_run->parameters->stress_seconds + 0.5;
}

const struct gv_suite gv_suite_stress_compute = {
    .name = "stress.compute",
    .summary = "floating-point, integer and matrix load with exact results, steady and pulsed",
    .kind = GV_KIND_COMPUTE,
    .estimate = estimate,
    .run = run,
};
