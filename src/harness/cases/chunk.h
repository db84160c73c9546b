/* Has the device compute a chunk of cases: one dispatch, with one invocation and one receipt for
 * each case. shaders/include/cases.glsl is the other side.
 *
 * Inputs and outputs are planes: word p of case i is at p * count + i, so that adjacent
 * invocations touch adjacent addresses. Both are in host memory. */
#ifndef GV_HARNESS_CASES_CHUNK_H
#define GV_HARNESS_CASES_CHUNK_H

#include "harness/test_context.h"
#include "vk/batch.h"

enum {
    GV_CHUNK_CASES = 65536,
    GV_CHUNK_ARGUMENTS = 7,
};

extern const struct gv_layout gv_case_layout;
/* Binding 3 is the inputs once more, as a uniform buffer. `max_cases` must keep them within
 * GV_UNIFORM_BYTES. */
extern const struct gv_layout gv_uniform_case_layout;

/* How a pipeline is called. */
struct gv_case_kernel {
    struct gv_pipeline_spec pipeline;
    uint32_t operation;
    uint32_t group_size; /* invocations in a work group; a chunk is a whole number of groups */
    uint32_t word_bytes; /* 4 or 8 */
    uint32_t input_planes;
    uint32_t output_planes;
    uint32_t work;      /* what each invocation must have counted */
    uint32_t max_cases; /* optional: in a chunk, where each needs a place of its own, as a texel */
    /* The last output plane is in device memory while the shader runs, and starts as zeros. */
    bool has_scratch;
    /* Optional. The pipeline, where the test has built one of its own from `pipeline`. */
    const struct gv_pipeline *compiled;
    /* Optional. Records the dispatch, for a test that binds more or copies data around it. The
     * dispatch has the inputs, outputs and receipts bound already. */
    void (*record)(const void *user, struct gv_batch *batch, struct gv_dispatch *dispatch);
    const void *user;
};

enum gv_case_verdict {
    GV_CASE_RIGHT,
    GV_CASE_WARNED, /* worth a warning, as long as it is the same when run again */
    GV_CASE_WRONG,
};

struct gv_chunk {
    const struct gv_pipeline *pipeline;
    uint32_t first; /* the number of its first case within the test */
    uint32_t count;
    uint32_t groups[3];
    uint32_t arguments[GV_CHUNK_ARGUMENTS];

    /* The thread's own arrays, which the device cannot reach. */
    void *inputs;
    void *outputs;
    void *second_outputs;
    uint8_t *verdicts; /* an enum gv_case_verdict for each case */
};

/* The most cases that a chunk can hold: a whole number of groups. */
uint32_t gv_chunk_capacity(const struct gv_case_kernel *kernel);

/* Makes a chunk of groups along x. Its arrays last until the thread's next chunk. */
enum gv_status gv_chunk_init(struct gv_test_context *test, const struct gv_case_kernel *kernel,
                             uint32_t first, uint32_t count, struct gv_chunk *chunk);

/* Runs the chunk and, if every receipt is good, fills its outputs. `seconds` may be NULL. */
enum gv_status gv_chunk_compute(struct gv_test_context *test, const struct gv_case_kernel *kernel,
                                const struct gv_chunk *chunk, double *seconds);

/* The same once more, into its second outputs. */
enum gv_status gv_chunk_rerun(struct gv_test_context *test, const struct gv_case_kernel *kernel,
                              const struct gv_chunk *chunk, double *seconds);

/* A chunk with the same inputs and outputs, which last until the thread's next gv_chunk_rerun().
 * They take the place of the second outputs. */
struct gv_chunk gv_chunk_set_aside(const struct gv_chunk *chunk,
                                   const struct gv_case_kernel *kernel);

/* Frees the buffers that gv_chunk_init() keeps in the thread's state. */
void gv_free_chunk_buffers(void *state);

static inline uint32_t gv_count_verdicts(const struct gv_chunk *chunk, enum gv_case_verdict verdict)
{
    uint32_t count = 0;
    for (size_t i = 0; i < chunk->count; i++) {
        count += chunk->verdicts[i] == (uint8_t)verdict;
    }
    return count;
}

static inline uint64_t gv_load_word(const void *planes, uint32_t word_bytes, size_t index)
{
    return word_bytes == 8 ? ((const uint64_t *)planes)[index] : ((const uint32_t *)planes)[index];
}

static inline void gv_store_word(void *planes, uint32_t word_bytes, size_t index, uint64_t word)
{
    if (word_bytes == 8) {
        ((uint64_t *)planes)[index] = word;
    } else {
        ((uint32_t *)planes)[index] = (uint32_t)word;
    }
}

#endif
