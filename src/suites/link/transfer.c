/* link.transfer: random data to the device, which checks it, and other data back to the host. */
#include "harness/pace.h"
#include "harness/pipelines.h"
#include "harness/resources.h"
#include "harness/suite.h"
#include "suites/link/link_kernel.h"
#include "suites/link/routes.h"
#include "vk/heap.h"

#include <math.h>
#include <stdlib.h>

/* The test ends after this long; sooner on a device that needs so much time for its own part. */
#define TEST_SECONDS 0.6
#define SHADER_SECONDS 0.06

/* Each is a submission, so that the copies are timed alone. */
enum stage {
    MARK,
    UPLOAD,
    COMPARE,
    DOWNLOAD,
    STAGES
};

enum {
    TRIPS_IN_FLIGHT = 2,
    MIN_TRIPS = 4,
};
_Static_assert(GV_RING_MAX_DEPTH >= TRIPS_IN_FLIGHT * STAGES, "the ring holds whole trips");

/* To the device and back. */
struct trip {
    struct gv_buffer *outgoing;
    struct gv_buffer *incoming;
    struct gv_buffer *results; /* of MARK, then of COMPARE */
    struct gv_link_push mark;
    struct gv_link_push compare;
    uint32_t blocks;
    double seconds[STAGES];
};

struct link {
    struct gv_test_context *test;
    const struct gv_pipeline *pipeline;
    struct gv_ring ring;
    struct gv_buffer *on_device;
    struct trip trips[TRIPS_IN_FLIGHT];
    uint64_t max_bytes;
    uint32_t most_blocks; /* of any trip so far */
    uint64_t random;
    struct gv_pace pace; /* in blocks */
    double copied_bytes;
    double copy_seconds;
    double shader_seconds;
};

static uint64_t bytes_of(const struct trip *trip)
{
    return (uint64_t)trip->blocks * GV_LINK_BLOCK_BYTES;
}

static struct gv_range results_of(const struct trip *trip, enum stage stage)
{
    uint64_t bytes = (uint64_t)trip->blocks * GV_LINK_RESULT_BYTES;
    return (struct gv_range){trip->results, stage == COMPARE ? bytes : 0, bytes};
}

static enum gv_status allocate_all(struct link *link)
{
    struct gv_test_context *test = link->test;
    uint64_t result_bytes = 2 * (link->max_bytes / GV_LINK_BLOCK_BYTES) * GV_LINK_RESULT_BYTES;
    GV_TRY(gv_allocate_exact_buffer(test, GV_MEMORY_DEVICE, link->max_bytes, &link->on_device));
    for (struct trip *trip = link->trips; trip < link->trips + TRIPS_IN_FLIGHT; trip++) {
        GV_TRY(gv_allocate_exact_buffer(test, GV_MEMORY_HOST, link->max_bytes, &trip->outgoing));
        GV_TRY(gv_allocate_exact_buffer(test, GV_MEMORY_HOST, link->max_bytes, &trip->incoming));
        GV_TRY(gv_allocate_exact_buffer(test, GV_MEMORY_HOST, result_bytes, &trip->results));
    }
    return GV_OK;
}

/* They shrink together: on a shared heap, the first ones could leave the others nothing. */
static enum gv_status fit_buffers(struct link *link)
{
    for (;; link->max_bytes /= 2) {
        enum gv_status status = allocate_all(link);
        if (status != GV_OUT_OF_MEMORY || link->max_bytes / 2 < GV_LINK_BLOCK_BYTES) {
            return status;
        }
        gv_release_resources(link->test);
    }
}

static enum gv_status set_up(struct link *link)
{
    struct gv_test_context *test = link->test;
    GV_TRY(fit_buffers(link));
    GV_TRY(gv_precompile(test, gv_link_relay_pipeline()));
    GV_TRY(gv_link_get_pipeline(test, &link->pipeline));
    return gv_ring_create(&link->ring, test->gpu, TRIPS_IN_FLIGHT * STAGES);
}

static void add_stage(const struct link *link, struct trip *trip, enum stage stage,
                      struct gv_batch *batch)
{
    struct gv_range on_device = {link->on_device, 0, bytes_of(trip)};
    if (stage == UPLOAD) {
        gv_batch_copy(batch, (struct gv_range){trip->outgoing, 0, on_device.bytes}, on_device);
    } else if (stage == DOWNLOAD) {
        gv_batch_copy(batch, on_device, (struct gv_range){trip->incoming, 0, on_device.bytes});
    } else {
        gv_link_dispatch(link->test->gpu, batch, link->pipeline,
                         stage == MARK ? &trip->mark : &trip->compare, on_device,
                         results_of(trip, stage));
    }
}

static enum gv_status submit_trip(struct link *link)
{
    struct trip *trip = &link->trips[link->ring.submitted / STAGES % TRIPS_IN_FLIGHT];
    trip->blocks = (uint32_t)gv_pace_next(&link->pace, link->max_bytes / GV_LINK_BLOCK_BYTES);
    link->most_blocks = GV_MAX(link->most_blocks, trip->blocks);
    trip->mark = (struct gv_link_push){.marker = gv_random32(&link->random)};
    trip->compare = trip->mark;
    trip->compare.comparing = 1;
    trip->compare.arriving_key = gv_random32(&link->random);
    trip->compare.leaving_key = gv_random32(&link->random);
    gv_link_write(gv_buffer_data(trip->outgoing), trip->blocks * GV_LINK_BLOCK_WORDS,
                  trip->compare.arriving_key);
    gv_fill_words(gv_buffer_data(trip->incoming), (size_t)bytes_of(trip) / 4, trip->mark.marker);

    for (enum stage stage = MARK; stage < STAGES; stage++) {
        struct gv_batch *batch = NULL;
        GV_TRY(gv_ring_begin(&link->ring, &batch));
        add_stage(link, trip, stage, batch);
        GV_TRY(gv_ring_submit(&link->ring));
    }
    return GV_OK;
}

/* Words that a core computed wrongly come back wrong too. */
static void note_errors(const struct link *link, const struct trip *trip, enum stage copy,
                        uint64_t wrong_words)
{
    struct gv_link_evidence evidence = {0};
    if (copy == UPLOAD) {
        evidence.in_trips.to_device = wrong_words;
    } else {
        evidence.in_trips.from_device = wrong_words;
        evidence.is_wrong_on_device =
            !gv_link_computed_rightly(&trip->compare, results_of(trip, COMPARE));
    }
    gv_record_link_evidence(link->test, &evidence);
}

static enum gv_status record_copy(struct link *link, const struct trip *trip, enum stage copy,
                                  struct gv_link_findings *findings)
{
    GV_TRY(gv_require_copy(link->test, findings->marked_words, bytes_of(trip) / 4,
                           copy == UPLOAD ? GV_TO_DEVICE : GV_FROM_DEVICE));
    if (findings->found.word_errors > 0) {
        note_errors(link, trip, copy, findings->found.word_errors);
    }
    link->copied_bytes += (double)bytes_of(trip);
    link->copy_seconds += trip->seconds[copy];
    findings->found.bytes_per_second =
        link->copy_seconds > 0 ? link->copied_bytes / link->copy_seconds : 0;
    findings->found.bytes_written = bytes_of(trip);
    findings->found.bytes_verified = bytes_of(trip);
    gv_record(link->test, &findings->found);
    return GV_OK;
}

static enum gv_status check_stage(struct link *link, const struct trip *trip, enum stage stage,
                                  struct gv_link_findings *findings)
{
    switch (stage) {
    case MARK:
        return gv_link_collect(link->test, &trip->mark, results_of(trip, MARK), findings);
    case COMPARE:
        GV_TRY(gv_link_collect(link->test, &trip->compare, results_of(trip, COMPARE), findings));
        return record_copy(link, trip, UPLOAD, findings);
    case DOWNLOAD:
        gv_link_compare(gv_buffer_data(trip->incoming), trip->blocks * GV_LINK_BLOCK_WORDS,
                        trip->compare.leaving_key, trip->mark.marker, findings);
        return record_copy(link, trip, DOWNLOAD, findings);
    default:
        return GV_OK;
    }
}

static enum gv_status check_submission(void *user, uint64_t number, double seconds)
{
    struct link *link = user;
    struct trip *trip = &link->trips[number / STAGES % TRIPS_IN_FLIGHT];
    enum stage stage = (enum stage)(number % STAGES);
    trip->seconds[stage] = seconds;
    if (stage == DOWNLOAD) {
        double shader_seconds = trip->seconds[MARK] + trip->seconds[COMPARE];
        link->shader_seconds += shader_seconds;
        gv_pace_observe(&link->pace, trip->blocks,
                        shader_seconds + trip->seconds[UPLOAD] + seconds);
    }
    /* Odd sweeps go to the device, and even ones come back. */
    struct gv_link_findings findings = {.sweep = (uint32_t)(number / STAGES * 2) +
                                                 (stage == DOWNLOAD ? 2 : 1)};
    enum gv_status status = check_stage(link, trip, stage, &findings);
    free(findings.found.details);
    return status;
}

static enum gv_status make_trips(struct link *link)
{
    GV_TRY(gv_link_self_check(link->test, &link->ring, link->pipeline, gv_random64(&link->random),
                              link->trips->outgoing, link->trips->results));
    gv_ring_start(&link->ring, link->test, check_submission, link);
    double start = gv_gpu_now(link->test->gpu);
    double done = 0;
    for (uint32_t trips = 0; trips < MIN_TRIPS || done < 1; trips++) {
        GV_TRY(gv_gpu_poll(link->test->gpu));
        GV_TRY(submit_trip(link));
        GV_TRY(gv_ring_wait(&link->ring, (TRIPS_IN_FLIGHT - 1) * STAGES));
        done = fmax((gv_gpu_now(link->test->gpu) - start) / TEST_SECONDS,
                    link->shader_seconds / SHADER_SECONDS);
        gv_report_progress(link->test, done);
    }
    return GV_OK;
}

static enum gv_status take_routes(struct link *link)
{
    enum gv_status status = gv_ring_finish(&link->ring, make_trips(link));
    struct gv_link_routes routes = {
        .test = link->test,
        .ring = &link->ring,
        .pipeline = link->pipeline,
        .random = &link->random,
        .outgoing = link->trips->outgoing,
        .incoming = link->trips->incoming,
        .on_device = link->on_device,
        .results = link->trips->results,
        .blocks = link->most_blocks,
        .last_sweep = (uint32_t)(link->ring.submitted / STAGES * 2),
    };
    if (status == GV_OK) {
        status = gv_link_relay(&routes);
    }
    if (status == GV_WORK_NOT_DONE || (status <= GV_STOPPED && link->test->has_errors)) {
        enum gv_status looked = gv_link_look_again(&routes);
        status = GV_MAX(status, looked);
    }
    return status;
}

static enum gv_status run(struct gv_test_context *test)
{
    struct link link = {
        .test = test,
        .max_bytes = gv_scale_to_device(test, (gv_gpu_is_large_card(test->gpu) ? 32 : 8) * GV_MIB),
        .most_blocks = 1,
        .random = test->seed,
        .pace = {4},
    };
    enum gv_status status = set_up(&link);
    if (status == GV_OK) {
        status = take_routes(&link);
    }
    status = gv_ring_finish(&link.ring, status);
    gv_ring_destroy(&link.ring);
    return status;
}

const struct gv_suite gv_suite_link_transfer = {
    .name = "link.transfer",
    .summary = "copies from the host to the device and back, checked at both ends and timed",
    .kind = GV_KIND_LINK,
    .estimated_seconds = TEST_SECONDS + 0.1,
    .run = run,
};
