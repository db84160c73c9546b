#include "harness/cases/chunk.h"

#include "harness/pipelines.h"
#include "harness/receipts.h"
#include "harness/ring.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A chunk's inputs, outputs and receipts together. */
    CHUNK_BYTES = 2 << 20,
    PADDING_BYTES = 4 * GV_RANGE_ALIGNMENT,
    /* Behind the scratch plane: a zero from the fill that clears it, and a receipt. */
    TRAILER_BYTES = 2 * sizeof(uint32_t),
    SCRATCH_BYTES = GV_CHUNK_CASES * sizeof(uint64_t) + TRAILER_BYTES,
    /* What an output that was never stored reads as. */
    UNWRITTEN_BYTE = 0xfd,
};

struct push {
    uint32_t nonce;
    uint32_t operation;
    uint32_t count;
    uint32_t arguments[GV_CHUNK_ARGUMENTS];
};
static_assert(offsetof(struct push, arguments) == 12 && sizeof(struct push) == 40,
              "as in cases.glsl");

const struct gv_layout gv_case_layout = {
    {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER},
    sizeof(struct push),
};

const struct gv_layout gv_uniform_case_layout = {
    {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_UNIFORM},
    sizeof(struct push),
};

/* One thread's. Its ring has one place: the other threads keep the device busy. */
struct chunk_buffers {
    struct gv_ring ring;
    struct gv_buffer *shared;
    struct gv_buffer *scratch; /* made on first use */
    /* Mapped memory may be uncached, so the host works on copies, laid out in the same way. */
    unsigned char *copy;
    unsigned char *second_outputs;
    uint8_t verdicts[GV_CHUNK_CASES];
};

struct ranges {
    struct gv_range inputs;
    struct gv_range outputs; /* followed by room for the scratch plane's trailer */
    struct gv_range receipts;
};

void gv_free_chunk_buffers(void *state)
{
    struct chunk_buffers *buffers = state;
    gv_ring_destroy(&buffers->ring);
    gv_buffer_destroy(buffers->scratch);
    gv_buffer_destroy(buffers->shared);
    free(buffers->second_outputs);
    free(buffers->copy);
    free(buffers);
}

static enum gv_status fill_buffers(struct gv_gpu *gpu, struct chunk_buffers *buffers)
{
    buffers->copy = malloc(CHUNK_BYTES);
    buffers->second_outputs = malloc(CHUNK_BYTES);
    if (!buffers->copy || !buffers->second_outputs) {
        return gv_gpu_out_of_host_memory(gpu);
    }
    GV_TRY(gv_buffer_create_general(gpu, GV_MEMORY_HOST, CHUNK_BYTES, &buffers->shared));
    return gv_ring_create(&buffers->ring, gpu, 1);
}

static enum gv_status create_buffers(struct gv_test_context *test)
{
    struct chunk_buffers *buffers = calloc(1, sizeof *buffers);
    if (!buffers) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    enum gv_status status = fill_buffers(test->gpu, buffers);
    if (status == GV_OK) {
        *test->thread_state = buffers;
    } else {
        gv_free_chunk_buffers(buffers);
    }
    return status;
}

uint32_t gv_chunk_capacity(const struct gv_case_kernel *kernel)
{
    uint32_t planes = kernel->input_planes + kernel->output_planes;
    uint32_t case_bytes = planes * kernel->word_bytes + (uint32_t)sizeof(uint32_t);
    uint32_t cases = GV_MIN((CHUNK_BYTES - PADDING_BYTES) / case_bytes, GV_CHUNK_CASES);
    cases = GV_MIN(cases, GV_OR_DEFAULT(kernel->max_cases, cases));
    return cases - cases % kernel->group_size;
}

static uint64_t aligned(uint64_t offset)
{
    return (offset + GV_RANGE_ALIGNMENT - 1) / GV_RANGE_ALIGNMENT * GV_RANGE_ALIGNMENT;
}

static struct ranges lay_out(const struct chunk_buffers *buffers,
                             const struct gv_case_kernel *kernel, uint32_t count)
{
    uint64_t plane_bytes = (uint64_t)count * kernel->word_bytes;
    uint64_t input_bytes = plane_bytes * kernel->input_planes;
    uint64_t output_bytes = plane_bytes * kernel->output_planes;
    uint64_t outputs = aligned(input_bytes);
    uint64_t receipts = aligned(outputs + output_bytes + TRAILER_BYTES);
    return (struct ranges){
        .inputs = {input_bytes ? buffers->shared : NULL, 0, input_bytes},
        .outputs = {buffers->shared, outputs, output_bytes},
        .receipts = {buffers->shared, receipts, (uint64_t)count * sizeof(uint32_t)},
    };
}

enum gv_status gv_chunk_init(struct gv_test_context *test, const struct gv_case_kernel *kernel,
                             uint32_t first, uint32_t count, struct gv_chunk *chunk)
{
    if (!*test->thread_state) {
        GV_TRY(create_buffers(test));
    }
    struct chunk_buffers *buffers = *test->thread_state;
    if (kernel->has_scratch && !buffers->scratch) {
        GV_TRY(gv_buffer_create_general(test->gpu, GV_MEMORY_DEVICE, SCRATCH_BYTES,
                                        &buffers->scratch));
    }
    *chunk = (struct gv_chunk){
        .first = first,
        .count = count,
        .groups = {count / kernel->group_size, 1, 1},
        .inputs = buffers->copy,
        .outputs = buffers->copy + lay_out(buffers, kernel, count).outputs.offset,
        .second_outputs = buffers->second_outputs,
        .verdicts = buffers->verdicts,
    };
    chunk->pipeline = kernel->compiled;
    return chunk->pipeline ? GV_OK : gv_get_pipeline(test, kernel->pipeline, &chunk->pipeline);
}

static void record_dispatch(const struct gv_case_kernel *kernel, struct gv_batch *batch,
                            struct gv_dispatch *dispatch)
{
    if (kernel->record) {
        kernel->record(kernel->user, batch, dispatch);
    } else {
        gv_batch_dispatch(batch, dispatch);
    }
}

/* The trailer is copied out with the plane, so that a lost fill or copy is not taken for wrong
 * results. */
static void dispatch_with_scratch(const struct chunk_buffers *buffers,
                                  const struct gv_case_kernel *kernel, struct gv_batch *batch,
                                  struct gv_dispatch *dispatch, const struct ranges *ranges,
                                  uint32_t receipt)
{
    uint64_t plane_bytes = ranges->outputs.bytes / kernel->output_planes;
    uint64_t last_plane = ranges->outputs.offset + ranges->outputs.bytes - plane_bytes;
    struct gv_range plane = {buffers->scratch, 0, plane_bytes};
    gv_batch_fill(batch, (struct gv_range){buffers->scratch, plane_bytes, TRAILER_BYTES}, receipt);
    gv_batch_barrier(batch);
    gv_batch_fill(batch, (struct gv_range){buffers->scratch, 0, plane_bytes + sizeof receipt}, 0);
    gv_batch_barrier(batch);
    dispatch->bindings[3] = plane;
    record_dispatch(kernel, batch, dispatch);
    gv_batch_barrier(batch);
    plane.bytes += TRAILER_BYTES;
    gv_batch_copy(batch, plane, (struct gv_range){buffers->shared, last_plane, plane.bytes});
}

static uint32_t *words_at(void *base, uint64_t offset)
{
    return (uint32_t *)base + offset / sizeof(uint32_t);
}

/* Returns the receipt that each case is to leave. */
static uint32_t add_chunk(struct gv_test_context *test, const struct gv_case_kernel *kernel,
                          const struct gv_chunk *chunk, struct gv_batch *batch)
{
    const struct chunk_buffers *buffers = *test->thread_state;
    struct push push = {gv_gpu_nonce(test->gpu), kernel->operation, chunk->count, {0}};
    memcpy(push.arguments, chunk->arguments, sizeof push.arguments);
    uint32_t receipt = push.nonce + kernel->work;

    struct ranges ranges = lay_out(buffers, kernel, chunk->count);
    void *shared = gv_buffer_data(buffers->shared);
    memcpy(shared, chunk->inputs, (size_t)ranges.inputs.bytes);
    memset(words_at(shared, ranges.outputs.offset), UNWRITTEN_BYTE, (size_t)ranges.outputs.bytes);
    gv_fill_words(words_at(shared, ranges.outputs.offset + ranges.outputs.bytes), 2, ~receipt);
    gv_fill_words(words_at(shared, ranges.receipts.offset), chunk->count, ~receipt);

    struct gv_dispatch dispatch = {
        .pipeline = chunk->pipeline,
        .bindings = {ranges.inputs, ranges.outputs, ranges.receipts},
        .push = &push,
        .groups = {chunk->groups[0], chunk->groups[1], chunk->groups[2]},
    };
    if (kernel->pipeline.layout == &gv_uniform_case_layout) {
        dispatch.bindings[3] = (struct gv_range){buffers->shared, 0, GV_UNIFORM_BYTES};
    }
    if (kernel->has_scratch) {
        dispatch_with_scratch(buffers, kernel, batch, &dispatch, &ranges, receipt);
    } else {
        record_dispatch(kernel, batch, &dispatch);
    }
    return receipt;
}

static enum gv_status take_outputs(struct gv_test_context *test,
                                   const struct gv_case_kernel *kernel, uint32_t count,
                                   uint32_t receipt, void *outputs)
{
    const struct chunk_buffers *buffers = *test->thread_state;
    struct ranges ranges = lay_out(buffers, kernel, count);
    void *shared = gv_buffer_data(buffers->shared);
    const uint32_t *receipts =
        memcpy(words_at(buffers->copy, ranges.receipts.offset),
               words_at(shared, ranges.receipts.offset), (size_t)ranges.receipts.bytes);
    GV_TRY(gv_require_receipts(test, count - gv_count_equal(receipts, count, receipt), count,
                               "invocation"));
    if (kernel->has_scratch) {
        const uint32_t *trailer = words_at(shared, ranges.outputs.offset + ranges.outputs.bytes);
        bool arrived = trailer[0] == 0 && trailer[1] == receipt;
        GV_TRY(gv_require_copy(test, arrived ? 0 : count, count, GV_FROM_DEVICE));
    }
    memcpy(outputs, words_at(shared, ranges.outputs.offset), (size_t)ranges.outputs.bytes);
    return GV_OK;
}

enum gv_status gv_chunk_compute(struct gv_test_context *test, const struct gv_case_kernel *kernel,
                                const struct gv_chunk *chunk, double *seconds)
{
    struct chunk_buffers *buffers = *test->thread_state;
    struct gv_batch *batch = NULL;
    gv_ring_start(&buffers->ring, test, NULL, NULL);
    GV_TRY(gv_ring_begin(&buffers->ring, &batch));
    uint32_t receipt = add_chunk(test, kernel, chunk, batch);
    GV_TRY(gv_ring_run(&buffers->ring));
    if (seconds) {
        *seconds = buffers->ring.last_seconds;
    }
    return take_outputs(test, kernel, chunk->count, receipt, chunk->outputs);
}

enum gv_status gv_chunk_rerun(struct gv_test_context *test, const struct gv_case_kernel *kernel,
                              const struct gv_chunk *chunk, double *seconds)
{
    struct chunk_buffers *buffers = *test->thread_state;
    struct gv_batch *batch = NULL;
    GV_TRY(gv_ring_begin_rerun(&buffers->ring, &batch));
    uint32_t receipt = add_chunk(test, kernel, chunk, batch);
    GV_TRY(gv_batch_run(batch, seconds));
    return take_outputs(test, kernel, chunk->count, receipt, chunk->second_outputs);
}

struct gv_chunk gv_chunk_set_aside(const struct gv_chunk *chunk,
                                   const struct gv_case_kernel *kernel)
{
    size_t plane_bytes = (size_t)chunk->count * kernel->word_bytes;
    size_t input_bytes = plane_bytes * kernel->input_planes;
    struct gv_chunk kept = *chunk;
    kept.inputs = memcpy(chunk->second_outputs, chunk->inputs, input_bytes);
    kept.outputs = memcpy((char *)kept.inputs + input_bytes, chunk->outputs,
                          plane_bytes * kernel->output_planes);
    return kept;
}
