#include "suites/link/link_kernel.h"

#include "base/bits.h"
#include "harness/pipelines.h"

#include <string.h>

extern const struct gv_shader gv_shader_link_transfer;

/* Leaves room in the test's sample for other transfers. */
enum {
    TRANSFER_SAMPLES = GV_WORD_SAMPLES / 4
};

enum gv_status gv_link_get_pipeline(struct gv_test_context *test,
                                    const struct gv_pipeline **pipeline)
{
    static const struct gv_layout layout = {{GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER},
                                            sizeof(struct gv_link_push)};
    return gv_get_pipeline(
        test, (struct gv_pipeline_spec){.shader = &gv_shader_link_transfer, .layout = &layout},
        pipeline);
}

static uint32_t stream_word(uint32_t key, uint32_t index)
{
    return gv_mix32(key + index);
}

static void sample(struct gv_link_findings *findings, uint32_t key, uint32_t index, uint32_t actual)
{
    const struct gv_error_details *details = findings->found.details;
    if (findings->sweep > 0 && (!details || details->word_count < TRANSFER_SAMPLES)) {
        struct gv_word_error word = {
            .offset = (uint64_t)index * sizeof actual,
            .expected = stream_word(key, index),
            .actual = actual,
            .sweep = findings->sweep,
        };
        gv_test_sample_word(&findings->found, &word);
    }
}

void gv_link_write(uint32_t *words, uint32_t count, uint32_t key)
{
    for (uint32_t i = 0; i < count; i++) {
        words[i] = stream_word(key, i);
    }
}

void gv_link_compare_word(uint32_t word, uint32_t index, uint32_t key, uint32_t marker,
                          struct gv_link_findings *findings)
{
    uint32_t difference = word ^ stream_word(key, index);
    if (difference) {
        findings->marked_words += word == marker;
        findings->found.word_errors++;
        findings->found.bit_errors += gv_count_bits(difference);
        sample(findings, key, index, word);
    }
}

void gv_link_compare(const uint32_t *words, uint32_t count, uint32_t key, uint32_t marker,
                     struct gv_link_findings *findings)
{
    for (uint32_t i = 0; i < count; i++) {
        if (words[i] != stream_word(key, i)) {
            gv_link_compare_word(words[i], i, key, marker, findings);
        }
    }
}

void gv_link_dispatch(struct gv_gpu *gpu, struct gv_batch *batch,
                      const struct gv_pipeline *pipeline, struct gv_link_push *push,
                      struct gv_range data, struct gv_range results)
{
    push->nonce = gv_gpu_nonce(gpu);
    struct gv_dispatch dispatch = {
        .pipeline = pipeline,
        .bindings = {data, results},
        .push = push,
        .groups = {(uint32_t)(data.bytes / GV_LINK_BLOCK_BYTES)},
    };
    gv_batch_dispatch(batch, &dispatch);
}

static const struct gv_link_lane_result *results_in(struct gv_range range)
{
    const struct gv_link_lane_result *results = gv_buffer_data(range.buffer);
    return results + range.offset / sizeof *results;
}

static enum gv_status check_receipts(struct gv_test_context *test, const struct gv_link_push *push,
                                     struct gv_range results)
{
    size_t size = sizeof(struct gv_link_lane_result);
    size_t count = (size_t)results.bytes / size;
    struct gv_plain_receipt receipt = {push->nonce, GV_LINK_ROWS};
    return gv_require_receipts(test,
                               gv_count_missing_receipts(results_in(results), size, count, receipt),
                               count, "invocation");
}

enum gv_status gv_link_collect(struct gv_test_context *test, const struct gv_link_push *push,
                               struct gv_range results, struct gv_link_findings *findings)
{
    GV_TRY(check_receipts(test, push, results));
    const struct gv_link_lane_result *lane_result = results_in(results);
    for (uint64_t i = 0; i < results.bytes / sizeof *lane_result; i++, lane_result++) {
        if (lane_result->wrong_words == 0) {
            continue;
        }
        if (!push->comparing ||
            lane_result->wrong_value == stream_word(push->arriving_key, lane_result->wrong_index)) {
            return gv_fail_test(test, GV_WORK_NOT_DONE,
                                "the device reported a right word as wrong");
        }
        findings->marked_words += lane_result->marked_words;
        findings->found.word_errors += lane_result->wrong_words;
        findings->found.bit_errors += lane_result->wrong_bits;
        sample(findings, push->arriving_key, lane_result->wrong_index, lane_result->wrong_value);
    }
    return GV_OK;
}

bool gv_link_found_nothing(const struct gv_link_push *push, struct gv_range results)
{
    const struct gv_link_lane_result *lane_result = results_in(results);
    for (uint64_t i = 0; i < results.bytes / sizeof *lane_result; i++, lane_result++) {
        if (lane_result->receipt.nonce != push->nonce ||
            lane_result->receipt.work != GV_LINK_ROWS || lane_result->wrong_words > 0) {
            return false;
        }
    }
    return true;
}

/* Of the stream's words in the column of an invocation. */
static uint32_t column_sum(uint32_t key, uint32_t invocation)
{
    uint32_t first = invocation / GV_LINK_LANES * GV_LINK_BLOCK_WORDS + invocation % GV_LINK_LANES;
    uint32_t sum = 0;
    for (uint32_t row = 0; row < GV_LINK_ROWS; row++) {
        sum += stream_word(key, first + row * GV_LINK_LANES);
    }
    return sum;
}

bool gv_link_computed_rightly(const struct gv_link_push *push, struct gv_range results)
{
    const struct gv_link_lane_result *lane_results = results_in(results);
    for (uint32_t i = 0; i < results.bytes / sizeof *lane_results; i++) {
        if (lane_results[i].written_sum != column_sum(push->leaving_key, i)) {
            return false;
        }
    }
    return true;
}

/* Each bit position alone, a whole word and a marker, in many lanes; and a second error in one. */
static void plant_errors(uint32_t *words, uint32_t marker, uint64_t *random)
{
    uint32_t first_lane = gv_random32(random);
    for (uint32_t i = 0; i < 34; i++) {
        uint32_t row = 1 + gv_random32(random) % (GV_LINK_ROWS - 1);
        uint32_t *word = &words[row * GV_LINK_LANES + (first_lane + 3 * i) % GV_LINK_LANES];
        *word = i < 32 ? *word ^ (UINT32_C(1) << i) : i == 32 ? ~*word : marker;
    }
    words[first_lane % GV_LINK_LANES] ^= gv_random32(random) | 1;
}

static struct gv_link_lane_result compare_column(const uint32_t *words,
                                                 const struct gv_link_push *push, uint32_t lane)
{
    struct gv_link_lane_result lane_result = {.receipt.work = GV_LINK_ROWS,
                                              .written_sum = column_sum(push->leaving_key, lane)};
    for (uint32_t i = lane; i < GV_LINK_BLOCK_WORDS; i += GV_LINK_LANES) {
        uint32_t difference = words[i] ^ stream_word(push->arriving_key, i);
        if (difference) {
            lane_result.marked_words += words[i] == push->marker;
            lane_result.wrong_words++;
            lane_result.wrong_bits += gv_count_bits(difference);
            lane_result.wrong_index = i;
            lane_result.wrong_value = words[i];
        }
    }
    return lane_result;
}

enum gv_status gv_link_self_check(struct gv_test_context *test, struct gv_ring *ring,
                                  const struct gv_pipeline *pipeline, uint64_t seed,
                                  struct gv_buffer *data, struct gv_buffer *results)
{
    struct gv_link_push push = {.comparing = 1};
    push.marker = gv_random32(&seed);
    push.arriving_key = gv_random32(&seed);
    uint32_t *words = gv_buffer_data(data);
    gv_link_write(words, GV_LINK_BLOCK_WORDS, push.arriving_key);
    plant_errors(words, push.marker, &seed);
    struct gv_link_lane_result expected[GV_LINK_LANES];
    for (uint32_t lane = 0; lane < GV_LINK_LANES; lane++) {
        expected[lane] = compare_column(words, &push, lane);
    }

    struct gv_range reported = {results, 0, GV_LINK_RESULT_BYTES};
    struct gv_batch *batch = NULL;
    gv_ring_start(ring, test, NULL, NULL);
    GV_TRY(gv_ring_begin(ring, &batch));
    gv_link_dispatch(test->gpu, batch, pipeline, &push,
                     (struct gv_range){data, 0, GV_LINK_BLOCK_BYTES}, reported);
    GV_TRY(gv_ring_run(ring));
    GV_TRY(check_receipts(test, &push, reported));

    struct gv_self_check check = {.unit = "wrong bit"};
    for (uint32_t lane = 0; lane < GV_LINK_LANES; lane++) {
        expected[lane].receipt.nonce = push.nonce;
        check.planted += expected[lane].wrong_bits;
        check.counted += results_in(reported)[lane].wrong_bits;
    }
    check.described_rightly = memcmp(expected, results_in(reported), sizeof expected) == 0;
    return gv_require_self_check(test, check);
}
