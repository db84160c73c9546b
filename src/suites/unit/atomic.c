/* unit.atomic: the reference for shaders/unit/atomic.comp. */
#include "harness/resources.h"
#include "suites/unit/unit.h"

GV_CORE_SHADERS(unit_atomic);

enum operation {
    ADD,
    MIN,
    OR,
    AND,
    MAX,
    XOR,
};

enum {
    MEMORIES = 2, /* shared, then the device's */
    ROW = 16,
    MAX_GROUPS = 2048,
    STEP_OPERATIONS = MEMORIES * (8 + 7 + 1) * GV_WORKLOAD_LANES,
};

static const struct gv_layout layout = GV_WORKLOAD_LAYOUT(GV_DESCRIPTOR_BUFFER);

static uint32_t apply(enum operation operation, uint32_t word, uint32_t operand)
{
    const uint32_t results[] = {
        [ADD] = word + operand, [MIN] = GV_MIN(word, operand), [OR] = word | operand,
        [AND] = word & operand, [MAX] = GV_MAX(word, operand), [XOR] = word ^ operand,
    };
    return results[operation];
}

/* Returns what the word holds afterwards. */
static uint32_t alone(uint32_t *stream, uint32_t *digest)
{
    uint32_t word = gv_next_operand(stream);
    for (enum operation operation = ADD; operation <= XOR; operation++) {
        *digest = gv_fold(*digest, word);
        word = apply(operation, word, gv_next_operand(stream));
    }
    uint32_t held = gv_next_operand(stream);
    uint32_t swapped = gv_next_operand(stream);
    *digest = gv_fold(gv_fold(*digest, word), held);
    return held & 1 ? held : swapped;
}

static void together(uint32_t *stream, uint32_t words[GV_WORKLOAD_LANES])
{
    static const enum operation by_row[] = {ADD, ADD, XOR, MIN, MAX, AND, OR};
    uint32_t places = gv_next_operand(stream);
    for (size_t row = 0; row < GV_COUNT_OF(by_row); row++, places /= ROW) {
        uint32_t operand = gv_next_operand(stream);
        uint32_t bit = UINT32_C(1) << operand % 32;
        uint32_t *word = &words[row * ROW + places % ROW];
        *word = apply(by_row[row], *word,
                      by_row[row] == AND  ? ~bit
                      : by_row[row] == OR ? bit
                                          : operand);
    }
}

static void step(const struct gv_round *round, uint32_t first, uint32_t digests[GV_WORKLOAD_LANES])
{
    uint32_t streams[GV_WORKLOAD_LANES];
    uint32_t words[MEMORIES][GV_WORKLOAD_LANES];
    for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
        streams[lane] = gv_keyed(round, first + lane);
        for (size_t memory = 0; memory < MEMORIES; memory++) {
            words[memory][lane] = alone(&streams[lane], &digests[lane]);
        }
    }
    for (size_t memory = 0; memory < MEMORIES; memory++) {
        for (size_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
            together(&streams[lane], words[memory]);
        }
        for (size_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
            digests[lane] = gv_fold(digests[lane], words[memory][lane]);
        }
    }
}

static void expect(const struct gv_round *round, uint32_t *checksums)
{
    gv_expect_steps(round, step, checksums);
}

static void record(const struct gv_round *round, struct gv_batch *batch,
                   struct gv_dispatch *dispatch)
{
    (void)batch;
    dispatch->bindings[GV_FIRST_OWN_BINDING] = gv_buffer_whole(round->workload->context);
}

static enum gv_status set_up(struct gv_test_context *test, struct gv_workload *workload)
{
    const uint64_t group_bytes = GV_WORKLOAD_LANES * sizeof(uint32_t);
    uint64_t bytes = gv_scale_to_device(test, MAX_GROUPS * group_bytes);
    struct gv_buffer *words = NULL;
    GV_TRY(gv_allocate_buffer(test, GV_MEMORY_DEVICE, 16 * group_bytes, &bytes, &words));
    workload->context = words;
    workload->max_groups = (uint32_t)(bytes / group_bytes);
    return GV_OK;
}

GV_UNIT(atomic, "unit.atomic",
        {.workload = {.shaders = unit_atomic_shaders,
                      .set_up = set_up,
                      .layout = &layout,
                      .step_operations = STEP_OPERATIONS,
                      .record = record,
                      .expect = expect}});
