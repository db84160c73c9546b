/* A case is copied with its whole work group, and so keeps its lane and its neighbours. */
#include "harness/cases/moved_cases.h"

#include "base/random.h"

#include <math.h>
#include <string.h>

enum {
    MIN_COPIES = 2 * GV_MIN_COPIES
};

/* Each suspect has a run of `copies` groups, since a device deals neighbouring groups out to
 * different cores. */
struct moved_chunk {
    struct gv_test_context *test;
    const struct gv_cases *cases;
    const struct gv_suspects *suspects;
    uint32_t suspect_count;
    uint32_t copies;
    struct gv_chunk first; /* where the suspects were wrong */
    struct gv_chunk chunk;
};

static void copy_inputs(const struct moved_chunk *moved)
{
    const struct gv_case_kernel *kernel = &moved->cases->kernel;
    size_t group_bytes = (size_t)kernel->group_size * kernel->word_bytes;
    const char *from = moved->first.inputs;
    char *to = moved->chunk.inputs;
    for (uint32_t plane = 0; plane < kernel->input_planes; plane++) {
        for (uint32_t group = 0; group < moved->suspect_count * moved->copies; group++) {
            uint32_t source = moved->suspects->cases[group / moved->copies] / kernel->group_size;
            memcpy(to, from + source * group_bytes, group_bytes);
            to += group_bytes;
        }
        from += (size_t)moved->first.count * kernel->word_bytes;
    }
}

static uint32_t digest_of(const struct gv_case_kernel *kernel, const struct gv_chunk *chunk,
                          uint32_t index)
{
    uint32_t digest = 0;
    for (size_t plane = 0; plane < kernel->output_planes; plane++) {
        uint64_t word =
            gv_load_word(chunk->outputs, kernel->word_bytes, plane * chunk->count + index);
        digest = gv_mix32(gv_mix32(digest + (uint32_t)word) + (uint32_t)(word >> 32));
    }
    return digest;
}

static void count_copies(const struct moved_chunk *moved, uint32_t suspect,
                         struct gv_copies *copies)
{
    const struct gv_case_kernel *kernel = &moved->cases->kernel;
    uint32_t first = moved->suspects->cases[suspect];
    uint32_t first_result = digest_of(kernel, &moved->first, first);
    for (uint32_t copy = 0; copy < moved->copies; copy++) {
        uint32_t index =
            (suspect * moved->copies + copy) * kernel->group_size + first % kernel->group_size;
        uint32_t result = digest_of(kernel, &moved->chunk, index);
        gv_count_copy(copies, moved->chunk.verdicts[index] == GV_CASE_WRONG, result == first_result,
                      result);
    }
}

/* Where results depend on ids, no two are alike, and a race may strike any lane. */
static void count_wide_groups(const struct moved_chunk *moved, struct gv_copies *copies)
{
    const struct gv_case_kernel *kernel = &moved->cases->kernel;
    const struct gv_chunk *chunk = &moved->chunk;
    for (uint32_t first = 0; first < chunk->count; first += kernel->group_size) {
        const uint8_t *wrong = memchr(&chunk->verdicts[first], GV_CASE_WRONG, kernel->group_size);
        gv_count_copy(copies, wrong != NULL, false,
                      wrong ? digest_of(kernel, chunk, (uint32_t)(wrong - chunk->verdicts)) : 0);
    }
}

static enum gv_status run_copies(void *user, struct gv_copies copies[GV_SUSPECTS])
{
    const struct moved_chunk *moved = user;
    const struct gv_cases *cases = moved->cases;
    GV_TRY(gv_chunk_compute(moved->test, &cases->kernel, &moved->chunk, NULL));
    memset(moved->chunk.verdicts, GV_CASE_RIGHT, moved->chunk.count);
    cases->judge(cases->wide.subject ? cases->wide.subject : cases->subject, &moved->chunk,
                 &(struct gv_case_counts){0});
    if (cases->wide.subject) {
        count_wide_groups(moved, copies);
        return GV_OK;
    }
    for (uint32_t suspect = 0; suspect < moved->suspect_count; suspect++) {
        count_copies(moved, suspect, &copies[suspect]);
    }
    return GV_OK;
}

enum gv_status gv_move_cases(struct gv_test_context *test, const struct gv_cases *cases,
                             const struct gv_chunk *chunk, const struct gv_suspects *suspects,
                             double seconds)
{
    const struct gv_case_kernel *kernel = &cases->kernel;
    struct moved_chunk moved = {test, cases, suspects, .suspect_count = 1,
                                .first = gv_chunk_set_aside(chunk, kernel)};
    const uint32_t *wide = cases->wide.groups;
    if (cases->wide.subject) {
        moved.copies = wide[0] * wide[1] * wide[2];
    } else {
        double fitting = gv_units_for_copies(chunk->count, seconds);
        uint32_t groups = (uint32_t)fmin(fmax(fitting, MIN_COPIES * kernel->group_size),
                                         gv_chunk_capacity(kernel)) /
                          kernel->group_size;
        moved.suspect_count = GV_MIN(suspects->count, GV_MAX(groups / MIN_COPIES, 1));
        moved.copies = groups / moved.suspect_count;
    }
    GV_TRY(gv_chunk_init(test, kernel, 0, moved.suspect_count * moved.copies * kernel->group_size,
                         &moved.chunk));
    memcpy(moved.chunk.arguments, chunk->arguments, sizeof chunk->arguments);
    if (cases->wide.subject) {
        memcpy(moved.chunk.groups, wide, sizeof moved.chunk.groups);
    }
    copy_inputs(&moved);
    return gv_move_suspects(test, (struct gv_move){NULL, moved.suspect_count, run_copies, &moved});
}
