/* link.transfer: random data to the device, which checks it, and other data back to the host. */
#include "os/clock.h"
#include "suites/chip/scratch.h"
#include "suites/link/endpoint.h"
#include "suites/suite.h"
#include "vk/pace.h"

#include <inttypes.h>
#include <math.h>

extern const struct gv_shader gv_shader_link_transfer;

enum {
    SLOTS = 2,
    MIN_TRIPS = 4,
};

/* The test ends after this long; sooner on a device that needs so much time for its own part. */
#define TEST_SECONDS 0.6
#define SHADER_SECONDS 0.06

/* Each is a batch, so that the copies are timed alone. */
enum stage {
    BLANK,
    UPLOAD,
    COMPARE,
    DOWNLOAD,
    STAGES
};

/* One round trip. */
struct slot {
    struct gv_batch *batches[STAGES];
    struct gv_buffer *outgoing;
    struct gv_buffer *incoming;
    struct gv_buffer *tallies; /* of BLANK, then of COMPARE */
    struct gv_link_job blank;
    struct gv_link_job compare;
    uint32_t blocks;
};

struct link_test {
    const struct gv_trial *trial;
    struct gv_pipeline *pipeline;
    struct gv_buffer *on_device;
    struct slot slots[SLOTS];
    uint64_t most_bytes;
    uint64_t random;
    struct gv_pace pace; /* in blocks */
    uint32_t queued;
    uint32_t judged;
    double bytes_copied;
    double copy_seconds;
    double shader_seconds;
};

static uint64_t bytes_of(const struct slot *slot)
{
    return (uint64_t)slot->blocks * GV_LINK_BLOCK_BYTES;
}

static struct gv_range tallies_of(const struct slot *slot, enum stage stage)
{
    uint64_t bytes = (uint64_t)slot->blocks * GV_LINK_TALLY_BYTES;
    return (struct gv_range){slot->tallies, stage == COMPARE ? bytes : 0, bytes};
}

static enum gv_status create_buffer(struct link_test *test, enum gv_memory memory,
                                    struct gv_buffer **buffer)
{
    return gv_scratch_create(test->trial->gpu, memory, GV_LINK_BLOCK_BYTES, &test->most_bytes,
                             buffer);
}

static enum gv_status set_up(struct link_test *test)
{
    struct gv_gpu *gpu = test->trial->gpu;
    GV_TRY(gv_pipeline_create(gpu, &gv_shader_link_transfer, NULL, 0, &test->pipeline));
    GV_TRY(create_buffer(test, GV_MEMORY_DEVICE, &test->on_device));
    for (struct slot *slot = test->slots; slot < test->slots + SLOTS; slot++) {
        GV_TRY(create_buffer(test, GV_MEMORY_HOST, &slot->outgoing));
        GV_TRY(create_buffer(test, GV_MEMORY_HOST, &slot->incoming));
        uint64_t blocks = test->most_bytes / GV_LINK_BLOCK_BYTES;
        GV_TRY(gv_buffer_create(gpu, GV_MEMORY_HOST, 2 * blocks * GV_LINK_TALLY_BYTES,
                                &slot->tallies));
        for (size_t stage = 0; stage < STAGES; stage++) {
            GV_TRY(gv_batch_create(gpu, &slot->batches[stage]));
        }
    }
    const struct slot *first = test->slots;
    return gv_link_self_check(gpu, first->batches[COMPARE], test->pipeline,
                              gv_random64(&test->random), first->outgoing, first->tallies);
}

static void clean_up(struct link_test *test)
{
    for (struct slot *slot = test->slots; slot < test->slots + SLOTS; slot++) {
        for (size_t stage = 0; stage < STAGES; stage++) {
            gv_batch_destroy(slot->batches[stage]);
        }
        gv_buffer_destroy(slot->outgoing);
        gv_buffer_destroy(slot->incoming);
        gv_buffer_destroy(slot->tallies);
    }
    gv_buffer_destroy(test->on_device);
    gv_pipeline_destroy(test->pipeline);
}

static void record(const struct link_test *test, struct slot *slot, enum stage stage)
{
    struct gv_batch *batch = slot->batches[stage];
    struct gv_range on_device = {test->on_device, 0, bytes_of(slot)};
    if (stage == UPLOAD) {
        gv_batch_copy(batch, (struct gv_range){slot->outgoing, 0, on_device.bytes}, on_device);
    } else if (stage == DOWNLOAD) {
        gv_batch_copy(batch, on_device, (struct gv_range){slot->incoming, 0, on_device.bytes});
    } else {
        gv_link_dispatch(test->trial->gpu, batch, test->pipeline,
                         stage == BLANK ? &slot->blank : &slot->compare, on_device,
                         tallies_of(slot, stage));
    }
}

static enum gv_status queue_trip(struct link_test *test)
{
    struct slot *slot = &test->slots[test->queued % SLOTS];
    slot->blocks = (uint32_t)gv_pace_next(&test->pace, test->most_bytes / GV_LINK_BLOCK_BYTES);
    slot->blank = (struct gv_link_job){.blank = gv_random32(&test->random)};
    slot->compare = slot->blank;
    slot->compare.comparing = 1;
    slot->compare.arriving_key = gv_random32(&test->random);
    slot->compare.leaving_key = gv_random32(&test->random);
    gv_link_write(gv_buffer_data(slot->outgoing), slot->blocks, slot->compare.arriving_key);
    gv_link_blank(gv_buffer_data(slot->incoming), slot->blocks, slot->blank.blank);

    for (enum stage stage = BLANK; stage < STAGES; stage++) {
        GV_TRY(gv_batch_begin(slot->batches[stage]));
        record(test, slot, stage);
    }
    /* A stop takes effect only above, so a trip is made whole or not at all. */
    for (enum stage stage = BLANK; stage < STAGES; stage++) {
        GV_TRY(gv_batch_submit(slot->batches[stage]));
    }
    test->queued++;
    return GV_OK;
}

/* Odd sweeps go to the device, and even ones come back. */
static enum gv_status enter(struct link_test *test, const struct slot *slot, enum stage stage,
                            struct gv_link_findings *findings, double seconds)
{
    const struct gv_trial *trial = test->trial;
    if (findings->blank_words) {
        return gv_gpu_fail(trial->gpu, GV_WORK_NOT_DONE,
                           "%" PRIu64 " of %" PRIu64 " bytes copied %s the device never arrived",
                           findings->blank_words * sizeof(uint32_t), bytes_of(slot),
                           stage == UPLOAD ? "to" : "from");
    }
    test->bytes_copied += (double)bytes_of(slot);
    test->copy_seconds += seconds;

    double at = gv_trial_clock(trial);
    struct gv_test_result *result = gv_trial_lock(trial, 0);
    result->bytes_written += bytes_of(slot);
    result->bytes_verified += bytes_of(slot);
    result->word_errors += findings->wrong_words;
    result->bit_errors += findings->wrong_bits;
    result->bytes_per_second = test->copy_seconds > 0 ? test->bytes_copied / test->copy_seconds : 0;
    for (uint32_t i = 0; i < findings->sample_count; i++) {
        struct gv_word_error *word = &findings->samples[i];
        word->pass = trial->pass;
        word->sweep = 2 * test->judged + (stage == UPLOAD ? 1 : 2);
        word->at = at;
        gv_test_sample_word(result, word);
    }
    gv_trial_unlock(trial, 0);
    return GV_OK;
}

static enum gv_status judge_trip(struct link_test *test)
{
    struct gv_gpu *gpu = test->trial->gpu;
    const struct slot *slot = &test->slots[test->judged % SLOTS];
    double seconds[STAGES];
    struct gv_link_findings findings;

    for (enum stage stage = BLANK; stage <= COMPARE; stage++) {
        GV_TRY(gv_batch_wait(slot->batches[stage], &seconds[stage]));
    }
    GV_TRY(gv_link_collect(gpu, &slot->blank, tallies_of(slot, BLANK), &findings));
    GV_TRY(gv_link_collect(gpu, &slot->compare, tallies_of(slot, COMPARE), &findings));
    GV_TRY(enter(test, slot, UPLOAD, &findings, seconds[UPLOAD]));

    GV_TRY(gv_batch_wait(slot->batches[DOWNLOAD], &seconds[DOWNLOAD]));
    gv_link_compare(gv_buffer_data(slot->incoming), slot->blocks, slot->compare.leaving_key,
                    slot->blank.blank, &findings);
    GV_TRY(enter(test, slot, DOWNLOAD, &findings, seconds[DOWNLOAD]));

    double shader_seconds = seconds[BLANK] + seconds[COMPARE];
    test->shader_seconds += shader_seconds;
    gv_pace_observe(&test->pace, slot->blocks,
                    shader_seconds + seconds[UPLOAD] + seconds[DOWNLOAD]);
    test->judged++;
    return GV_OK;
}

static enum gv_status make_trips(struct link_test *test)
{
    double start = gv_now();
    double done = 0;
    while (test->queued < MIN_TRIPS || done < 1) {
        GV_TRY(queue_trip(test));
        if (test->queued - test->judged == SLOTS) {
            GV_TRY(judge_trip(test));
        }
        done = fmax((gv_now() - start) / TEST_SECONDS, test->shader_seconds / SHADER_SECONDS);
        gv_trial_progress(test->trial, fmin(done, 1));
    }
    return GV_OK;
}

static enum gv_status run(const struct gv_trial *trial)
{
    struct link_test test = {
        .trial = trial,
        .most_bytes = gv_scratch_bytes(trial->gpu, 8 * GV_MIB),
        .random = gv_trial_seed(trial, 0),
        .pace = {4},
    };
    enum gv_status status = set_up(&test);
    if (status == GV_OK) {
        status = make_trips(&test);
    }
    /* A stopped run can still pass, so its last trips are judged too. */
    while (status <= GV_STOPPED && test.judged < test.queued) {
        enum gv_status judged = judge_trip(&test);
        status = GV_MAX(status, judged);
    }
    clean_up(&test);
    return status;
}

static double estimate(const struct gv_trial *trial, double bytes_per_second)
{
    (void)trial;
    (void)bytes_per_second;
    return TEST_SECONDS + 0.1;
}

const struct gv_suite gv_suite_link_transfer = {
    .name = "link.transfer",
    .summary = "copies from the host to the device and back, checked at both ends and timed",
    .kind = GV_KIND_LINK,
    .estimate = estimate,
    .run = run,
};
