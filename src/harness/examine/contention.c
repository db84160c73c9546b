#include "harness/examine/contention.h"

#include "model/examination.h"

#include <math.h>

extern const struct gv_shader gv_shader_channel_probe;

enum {
    GROUPS = 64,
    MIN_REPEATS = 2,
    MAX_REPEATS = 1024,
    /* Other programs only ever lengthen a time, so the shortest of several counts. */
    YARDSTICK_TIMINGS = 4,
    CONFIRMATIONS = 3,
    MAX_ATTEMPTS = 8,
};
_Static_assert(GV_COMPARED_PLACES + 2 * YARDSTICK_TIMINGS <= GV_BATCH_DISPATCHES, "one submission");

/* Halving the work must shorten a dispatch this much, and by this many seconds. Else starting it,
 * or the clock's step, would blur the gap. */
#define MIN_RATIO 1.6
#define MIN_GAP_SECONDS 5e-6
/* Where a time lies, from 0 for half of the work on one place to 1 for all of it. On an H200,
 * some pairs of different channels lie at up to 0.4, and pairs that share one from 0.8 on. */
#define MIN_APART (-0.5)
#define MAX_APART 0.5
#define MIN_SHARED 0.7
#define MAX_SHARED 2.0
/* Of all times, this share may lie on neither side of the gap, or on the wrong one. */
#define MAX_UNCLEAR_SHARE 0.05

static const char no_gap[] = "the timings of atomics show no clear gap";

struct push {
    uint32_t addend;
    uint32_t first_words[2];
    uint32_t repeats;
};
_Static_assert(offsetof(struct push, repeats) == 12, "as in channel_probe.comp");

struct gv_pipeline_spec gv_contention_pipeline(void)
{
    static const struct gv_layout layout = {{GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER},
                                            sizeof(struct push)};
    return (struct gv_pipeline_spec){.shader = &gv_shader_channel_probe, .layout = &layout};
}

static void add_probe(const struct gv_contention *contention, struct gv_batch *batch,
                      const uint64_t places[2], uint32_t repeats)
{
    struct push push = {.addend = 1, .repeats = repeats};
    struct gv_dispatch dispatch = {
        .pipeline = contention->pipeline, .push = &push, .groups = {GROUPS}};
    for (size_t i = 0; i < 2; i++) {
        uint64_t within = places[i] % GV_RANGE_ALIGNMENT;
        dispatch.bindings[i] = gv_region_from(contention->region, places[i] - within);
        dispatch.bindings[i].bytes = GV_RANGE_ALIGNMENT;
        push.first_words[i] = (uint32_t)(within / 4);
    }
    gv_batch_dispatch(batch, &dispatch);
    gv_batch_end_lap(batch);
}

/* The reference against itself is timed in the same submission, since clocks change. */
struct timings {
    double places[GV_COMPARED_PLACES];
    double apart;  /* half of the work: what each of two channels would do */
    double shared; /* all of it */
};

static enum gv_status time_places(struct gv_contention *contention, uint64_t reference,
                                  const uint64_t *places, uint32_t count, struct timings *timings)
{
    struct gv_batch *batch = NULL;
    GV_TRY(gv_ring_begin(&contention->ring, &batch));
    for (uint32_t i = 0; i < 2 * YARDSTICK_TIMINGS; i++) {
        add_probe(contention, batch, (uint64_t[]){reference, reference},
                  contention->repeats >> i % 2);
    }
    for (uint32_t i = 0; i < count; i++) {
        add_probe(contention, batch, (uint64_t[]){reference, places[i]}, contention->repeats);
    }
    GV_TRY(gv_ring_run(&contention->ring));
    contention->device_seconds += contention->ring.last_seconds;

    double laps[GV_BATCH_DISPATCHES];
    GV_TRY(gv_batch_read_laps(batch, laps));
    timings->shared = timings->apart = (double)INFINITY;
    for (size_t i = 0; i < YARDSTICK_TIMINGS; i++) {
        timings->shared = fmin(timings->shared, laps[2 * i]);
        timings->apart = fmin(timings->apart, laps[2 * i + 1]);
    }
    for (uint32_t i = 0; i < count; i++) {
        timings->places[i] = laps[2 * YARDSTICK_TIMINGS + i];
    }
    return GV_OK;
}

enum gv_status gv_contention_start(struct gv_contention *contention, struct gv_test_context *test,
                                   const struct gv_region *region, uint64_t offset)
{
    struct gv_pipeline_spec spec = gv_contention_pipeline();
    *contention = (struct gv_contention){.region = region};
    contention->pipeline = gv_pipeline_create(test->gpu, &spec);
    if (!contention->pipeline) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    if (gv_pipeline_failure(contention->pipeline)->status != GV_OK) {
        contention->doubt = "the driver refused the shader that times them";
        return gv_gpu_health(test->gpu);
    }
    GV_TRY(gv_ring_create(&contention->ring, test->gpu, 1));
    gv_ring_start(&contention->ring, test, NULL, NULL);
    for (contention->repeats = MIN_REPEATS; contention->repeats <= MAX_REPEATS;
         contention->repeats *= 2) {
        struct timings timings;
        GV_TRY(time_places(contention, offset, NULL, 0, &timings));
        if (timings.shared >= fmax(MIN_RATIO * timings.apart, timings.apart + MIN_GAP_SECONDS)) {
            return GV_OK;
        }
    }
    contention->doubt = no_gap;
    return GV_OK;
}

void gv_contention_finish(struct gv_contention *contention)
{
    gv_ring_destroy(&contention->ring);
    gv_pipeline_destroy(contention->pipeline);
}

/* NaN, which is on neither side of the gap, for a time that makes no sense. */
static double position_of(const struct timings *timings, uint32_t place)
{
    double position =
        (timings->places[place] - timings->apart) / (timings->shared - timings->apart);
    bool is_sound = timings->shared > sqrt(MIN_RATIO) * timings->apart && position > MIN_APART &&
                    position < MAX_SHARED;
    return is_sound ? position : (double)NAN;
}

enum gv_status gv_compare_places(struct gv_contention *contention, uint64_t reference,
                                 const uint64_t *places, uint32_t count, bool *shares)
{
    uint32_t open[GV_COMPARED_PLACES]; /* which of the places are not settled */
    uint32_t slow_times[GV_COMPARED_PLACES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        open[i] = i;
        shares[i] = false;
    }
    for (int attempt = 0; count > 0 && !contention->doubt && attempt < MAX_ATTEMPTS; attempt++) {
        uint64_t offsets[GV_COMPARED_PLACES];
        for (uint32_t i = 0; i < count; i++) {
            offsets[i] = places[open[i]];
        }
        struct timings timings;
        GV_TRY(time_places(contention, reference, offsets, count, &timings));
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t place = open[i];
            double position = position_of(&timings, i);
            slow_times[place] += position >= MIN_SHARED;
            shares[place] = slow_times[place] == CONFIRMATIONS;
            bool is_apart = position <= MAX_APART;
            contention->times++;
            contention->unclear_times += is_apart ? slow_times[place] : !(position >= MIN_SHARED);
            if (!shares[place] && !is_apart) {
                open[left++] = place;
            }
        }
        count = left;
    }
    if (count > 0 && !contention->doubt) {
        contention->doubt = no_gap;
    }
    return GV_OK;
}

void gv_judge_timings(struct gv_contention *contention)
{
    if (contention->unclear_times > MAX_UNCLEAR_SHARE * contention->times) {
        contention->doubt = no_gap;
    }
}
