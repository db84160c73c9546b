#include "suites/link/routes.h"

#include "harness/pipelines.h"
#include "harness/resources.h"
#include "suites/link/link_kernel.h"

#include <stdlib.h>

extern const struct gv_shader gv_shader_link_relay;

#define MAX_RELAY_BYTES GV_MIB

enum {
    RELAY_LANES = 128,
    RELAY_ROUNDS = 4,
    SECOND_LOOK_ROUNDS = 24,
};

/* One pass of a stream from `outgoing` to `incoming`. */
struct round {
    uint32_t key;
    uint32_t marker;
    struct gv_range from;
    struct gv_range to;
    struct gv_batch *batch;
};

static enum gv_status begin_round(struct gv_link_routes *routes, uint64_t from_bytes,
                                  uint64_t to_bytes, struct round *round)
{
    *round = (struct round){.from = {routes->outgoing, 0, from_bytes},
                            .to = {routes->incoming, 0, to_bytes}};
    round->key = gv_random32(routes->random);
    round->marker = gv_random32(routes->random);
    gv_link_write(gv_buffer_data(routes->outgoing), (uint32_t)(from_bytes / 4), round->key);
    gv_fill_words(gv_buffer_data(routes->incoming), (size_t)to_bytes / 4, round->marker);
    return gv_ring_begin(routes->ring, &round->batch);
}

static void record(struct gv_link_routes *routes, struct gv_link_findings *findings, uint64_t bytes)
{
    findings->found.bytes_written = bytes;
    findings->found.bytes_verified = bytes;
    gv_record(routes->test, &findings->found);
}

struct outcome {
    uint64_t words;
    uint64_t marked_words; /* if there are any, nothing was recorded */
    uint64_t wrong_words;
};

struct gv_pipeline_spec gv_link_relay_pipeline(void)
{
    static const struct gv_layout layout = {
        .bindings = {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER}};
    return (struct gv_pipeline_spec){.shader = &gv_shader_link_relay, .layout = &layout};
}

static enum gv_status relay_once(struct gv_link_routes *routes, struct outcome *outcome)
{
    const struct gv_pipeline *pipeline = NULL;
    GV_TRY(gv_get_pipeline(routes->test, gv_link_relay_pipeline(), &pipeline));
    uint64_t bytes = GV_MIN(gv_buffer_whole(routes->incoming).bytes / 2, MAX_RELAY_BYTES);
    uint32_t count = (uint32_t)(bytes / 4);
    struct round round;
    GV_TRY(begin_round(routes, bytes, 2 * bytes, &round));
    gv_batch_dispatch(round.batch, &(struct gv_dispatch){.pipeline = pipeline,
                                                         .bindings = {round.to, round.from},
                                                         .groups = {count / RELAY_LANES}});
    GV_TRY(gv_ring_run(routes->ring));

    const uint32_t *pair = gv_buffer_data(routes->incoming);
    struct gv_link_findings read = {.sweep = ++routes->last_sweep};
    struct gv_link_findings written = {.sweep = ++routes->last_sweep};
    for (uint32_t i = 0; i < count; i++, pair += 2) {
        if (pair[0] == pair[1]) {
            gv_link_compare_word(pair[0], i, round.key, round.marker, &read);
        } else {
            gv_link_compare_word(pair[0], i, round.key, round.marker, &written);
            gv_link_compare_word(pair[1], i, round.key, round.marker, &written);
        }
    }
    struct gv_wrong_by_direction wrong = {read.found.word_errors, written.found.word_errors};
    *outcome = (struct outcome){2 * (uint64_t)count, 2 * read.marked_words + written.marked_words,
                                wrong.to_device + wrong.from_device};
    if (outcome->marked_words == 0) {
        gv_record_link_evidence(routes->test, &(struct gv_link_evidence){.relayed = wrong});
        record(routes, &read, round.from.bytes);
        record(routes, &written, round.to.bytes);
    }
    free(read.found.details);
    free(written.found.details);
    return GV_OK;
}

enum gv_status gv_link_relay(struct gv_link_routes *routes)
{
    gv_ring_start(routes->ring, routes->test, NULL, NULL);
    for (int i = 0; i < RELAY_ROUNDS; i++) {
        struct outcome outcome;
        GV_TRY(gv_gpu_poll(routes->test->gpu));
        GV_TRY(relay_once(routes, &outcome));
        GV_TRY(gv_require_copy(routes->test, outcome.marked_words, outcome.words, GV_FROM_DEVICE));
    }
    return GV_OK;
}

static enum gv_status copy_once(struct gv_link_routes *routes, struct outcome *outcome)
{
    uint64_t bytes = gv_buffer_whole(routes->incoming).bytes;
    struct round round;
    GV_TRY(begin_round(routes, bytes, bytes, &round));
    gv_batch_copy(round.batch, round.from, round.to);
    GV_TRY(gv_ring_run(routes->ring));

    /* Without a sweep it keeps no sample: that would have to name a direction. */
    struct gv_link_findings findings = {0};
    gv_link_compare(gv_buffer_data(routes->incoming), (uint32_t)(bytes / 4), round.key,
                    round.marker, &findings);
    *outcome = (struct outcome){bytes / 4, findings.marked_words, findings.found.word_errors};
    if (outcome->marked_words == 0) {
        gv_record_link_evidence(routes->test,
                                &(struct gv_link_evidence){.in_host_copies = outcome->wrong_words});
        record(routes, &findings, bytes);
    }
    return GV_OK;
}

/* Each dispatch checks what the last one wrote. Its results come back by a copy, which has been
 * found sound by now. */
static enum gv_status check_on_device(struct gv_link_routes *routes)
{
    uint64_t result_bytes = (uint64_t)routes->blocks * GV_LINK_RESULT_BYTES;
    struct gv_range data = {routes->on_device, 0, (uint64_t)routes->blocks * GV_LINK_BLOCK_BYTES};
    struct gv_range left = {.bytes = result_bytes};
    struct gv_range results = {routes->results, 0, result_bytes};
    GV_TRY(gv_allocate_exact_buffer(routes->test, GV_MEMORY_DEVICE, result_bytes, &left.buffer));

    struct gv_link_push push = {.comparing = 1};
    bool is_right = true;
    for (int i = 0; i <= SECOND_LOOK_ROUNDS && is_right; i++) {
        push.arriving_key = push.leaving_key;
        push.leaving_key = gv_random32(routes->random);
        struct gv_batch *batch = NULL;
        GV_TRY(gv_ring_begin(routes->ring, &batch));
        gv_link_dispatch(routes->test->gpu, batch, routes->pipeline, &push, data, left);
        gv_batch_barrier(batch);
        gv_batch_copy(batch, left, results);
        GV_TRY(gv_ring_run(routes->ring));
        is_right = i == 0 || (gv_link_found_nothing(&push, results) &&
                              gv_link_computed_rightly(&push, results));
    }
    gv_record_link_evidence(routes->test,
                            &(struct gv_link_evidence){.is_right_on_device = is_right,
                                                       .is_wrong_on_device = !is_right});
    return GV_OK;
}

static enum gv_status take_all_routes(struct gv_link_routes *routes)
{
    struct outcome outcome;
    bool copies_are_wrong = false;
    for (int i = 0; i < SECOND_LOOK_ROUNDS && !copies_are_wrong; i++) {
        GV_TRY(copy_once(routes, &outcome));
        copies_are_wrong = outcome.wrong_words > 0 && outcome.marked_words == 0;
    }
    /* All rounds, so that a fault in both directions shows in both. */
    for (int i = 0; i < SECOND_LOOK_ROUNDS; i++) {
        GV_TRY(relay_once(routes, &outcome));
    }
    return routes->test->has_errors && !copies_are_wrong ? check_on_device(routes) : GV_OK;
}

enum gv_status gv_link_look_again(struct gv_link_routes *routes)
{
    gv_ring_start(routes->ring, routes->test, NULL, NULL);
    enum gv_status status = take_all_routes(routes);
    return status >= GV_LOST ? status : GV_OK;
}
