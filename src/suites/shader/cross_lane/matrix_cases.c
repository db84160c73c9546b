/* A work group handles one set of matrices, laid out as matrix.comp says. An element counts as a
 * case, and its verdict goes to the invocation in whose place its word lies. */
#include "suites/shader/cross_lane/matrix_cases.h"

#include "base/bits.h"
#include "base/random.h"
#include "suites/shader/cross_lane/matrix_inputs.h"

#include <inttypes.h>

/* The bits of the first input. Those of a, b and c are 1 << slot. */
enum {
    STORED_BY_COLUMNS = 8,
    PADDED = 16,
    IN_SHARED = 32,
};

enum {
    LAYOUTS = IN_SHARED, /* every combination of the other bits */
    PLAIN_GROUPS = 8,    /* of a test that has only one */
    FIRST_GROUPS = 8,
    /* Vulkan asks that a matrix and its stride be aligned to this. */
    ALIGNMENT_WORDS = 4,
    MAX_SIDE = 256,
};

struct subject {
    const struct gv_matrix_run *run;
    uint64_t seed;
};

/* Its size and its type as an operand. */
static struct gv_matrix matrix_in(const struct gv_matrix_shape *shape, uint32_t slot)
{
    return (struct gv_matrix){.type = shape->types[slot],
                              .rows = slot == GV_MATRIX_B ? shape->k : shape->m,
                              .columns = slot == GV_MATRIX_A ? shape->k : shape->n};
}

/* Sets the lengths of the shader's shared arrays. False, with lengths of 1, if they do not fit. */
static bool size_shared_arrays(const struct gv_capabilities *device,
                               const struct gv_matrix_shape *shape, uint32_t *lengths)
{
    uint32_t bytes = 0;
    for (uint32_t slot = 0; slot < GV_MATRIX_SLOTS; slot++) {
        struct gv_matrix matrix = matrix_in(shape, slot);
        uint32_t padding = ALIGNMENT_WORDS * 32 / gv_bits_of(matrix.type);
        lengths[slot] =
            matrix.rows * matrix.columns + GV_MAX(matrix.rows, matrix.columns) * padding;
        bytes += (lengths[slot] + padding) * gv_bits_of(matrix.type) / 8;
    }
    for (uint32_t slot = 0; bytes > device->max_shared_bytes && slot < GV_MATRIX_SLOTS; slot++) {
        lengths[slot] = 1;
    }
    return bytes <= device->max_shared_bytes;
}

bool gv_plan_matrix_run(const struct gv_capabilities *device, const struct gv_matrix_test *test,
                        const struct gv_shader *shader, const struct gv_subgroup_size *size,
                        struct gv_matrix_run *run)
{
    const struct gv_matrix_shape *shape = &test->shape;
    uint32_t lines = GV_MAX(GV_MAX(shape->m, shape->n), shape->k);
    if (lines > GV_MIN(size->max_group_size, MAX_SIDE) || shape->m * shape->n * shape->k == 0) {
        return false;
    }
    /* A word for each element of a line, and if possible more than one subgroup. */
    uint32_t group_size = GV_MAX(gv_floor_power_of_two(2 * lines - 1), ALIGNMENT_WORDS);
    group_size = GV_MIN(GV_MAX(group_size, 2 * size->lanes), size->max_group_size);
    uint32_t lengths[GV_MATRIX_SLOTS];
    bool has_room = size_shared_arrays(device, shape, lengths);
    *run = (struct gv_matrix_run){
        .test = *test,
        .subgroup_size = size->lanes,
        .lines = lines,
        .kernel = {.pipeline = size->pipeline,
                   .operation = test->op,
                   .group_size = group_size,
                   .word_bytes = 4,
                   .input_planes = 1 + GV_MATRIX_OPERANDS * lines,
                   .output_planes = GV_MATRIX_SLOTS * lines},
    };
    run->kernel.pipeline.shader = shader;
    run->kernel.pipeline.constants = (struct gv_constants)GV_CONSTANTS(
        group_size, shape->m, shape->n, shape->k, lines, lengths[0], lengths[1], lengths[2]);
    return gv_chunk_capacity(&run->kernel) > 0 && (has_room || !test->is_in_shared_memory);
}

/* The others keep to rows in buffers, so that a wrong layout does not fail them too. */
static bool has_every_layout(const struct gv_matrix_test *test)
{
    return test->op == GV_MATRIX_PRODUCT || test->op == GV_MATRIX_COPY;
}

/* The matrices of one work group. */
struct group {
    uint32_t layout;
    struct gv_matrix operands[GV_MATRIX_OPERANDS];
    struct gv_matrix results[GV_MATRIX_SLOTS];
};

static struct group group_at(const struct gv_matrix_run *run, const struct gv_chunk *chunk,
                             uint32_t first)
{
    uint32_t *inputs = (uint32_t *)chunk->inputs + first;
    size_t slot_words = (size_t)run->lines * chunk->count;
    struct group group = {.layout = inputs[0]};
    for (uint32_t i = 0; i < GV_MATRIX_OPERANDS; i++) {
        struct gv_matrix *operand = &group.operands[i];
        *operand = matrix_in(&run->test.shape, i % GV_MATRIX_SLOTS);
        operand->is_by_columns = i < GV_MATRIX_SLOTS && (group.layout >> i & 1);
        operand->words = inputs + chunk->count + i * slot_words;
        operand->stride = chunk->count;
    }
    for (uint32_t slot = 0; slot < GV_MATRIX_SLOTS; slot++) {
        group.results[slot] = group.operands[slot];
        group.results[slot].is_by_columns = group.layout & STORED_BY_COLUMNS;
        group.results[slot].words = (uint32_t *)chunk->outputs + first + slot * slot_words;
    }
    group.results[GV_MATRIX_C].type = run->test.shape.types[GV_MATRIX_RESULT];
    return group;
}

static void generate(const void *context, const struct gv_chunk *chunk)
{
    const struct subject *subject = context;
    const struct gv_matrix_run *run = subject->run;
    uint32_t *inputs = chunk->inputs;
    memset(inputs, 0, (size_t)run->kernel.input_planes * chunk->count * sizeof *inputs);
    for (uint32_t first = 0; first < chunk->count; first += run->kernel.group_size) {
        uint32_t number = (chunk->first + first) / run->kernel.group_size;
        uint64_t random = subject->seed + number;
        random = gv_random64(&random);
        inputs[first] = (has_every_layout(&run->test) ? number % LAYOUTS : 0) |
                        (run->test.is_in_shared_memory ? IN_SHARED : 0);
        struct group group = group_at(run, chunk, first);
        gv_matrix_inputs(&run->test, &random, group.operands);
    }
}

struct element {
    uint32_t slot;
    uint32_t row;
    uint32_t column;
    struct gv_element_place place;
    uint64_t bits;
    struct gv_bounds bounds;
    enum gv_case_verdict verdict;
};

/* Judges element `number` of the group's results, which are counted by slot and then by rows. False
 * if there are no more. */
static bool judge_element(const struct gv_matrix_test *test, const struct group *group,
                          uint32_t number, struct element *element)
{
    for (uint32_t slot = 0; slot < GV_MATRIX_SLOTS; slot++) {
        const struct gv_matrix *result = &group->results[slot];
        uint32_t count = gv_matrix_has_result(test->op, slot) ? result->rows * result->columns : 0;
        if (number >= count) {
            number -= count;
            continue;
        }
        element->slot = slot;
        element->row = number / result->columns;
        element->column = number % result->columns;
        element->place = gv_element_place(result, element->row, element->column);
        element->bits = gv_matrix_element(result, element->row, element->column);
        element->bounds =
            gv_matrix_reference(test, group->operands, slot, element->row, element->column);
        element->verdict = gv_judge_bounded(result->type, &element->bounds, element->bits);
        return true;
    }
    return false;
}

static void judge(const void *context, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    const struct gv_matrix_run *run = ((const struct subject *)context)->run;
    counts->warning = "products are less precise than their sums' type, which Vulkan permits";
    for (uint32_t first = 0; first < chunk->count; first += run->kernel.group_size) {
        struct group group = group_at(run, chunk, first);
        struct element element;
        for (uint32_t i = 0; judge_element(&run->test, &group, i, &element); i++) {
            uint8_t *verdict = &chunk->verdicts[first + element.place.word];
            *verdict = GV_MAX(*verdict, (uint8_t)element.verdict);
            counts->cases += !element.bounds.is_undefined;
            counts->wrong_cases += element.verdict == GV_CASE_WRONG;
            counts->warned_cases += element.verdict == GV_CASE_WARNED;
        }
    }
}

/* The first of the invocation's elements with its worst verdict. */
static struct element worst_element(const struct gv_matrix_run *run, const struct group *group,
                                    uint32_t index)
{
    struct element worst = {0};
    struct element element;
    for (uint32_t i = 0; judge_element(&run->test, group, i, &element); i++) {
        if (element.place.word == index % run->kernel.group_size &&
            element.verdict > worst.verdict) {
            worst = element;
        }
    }
    return worst;
}

static void describe_layout(const struct group *group, struct gv_case_error *error)
{
    static const char *const ways[] = {"rows", "columns"};
    const char *memory = group->layout & PADDED ? "padded shared memory" : "shared memory";
    GV_APPEND(error->inputs, "; in %s, with a by %s, b by %s, c by %s and results by %s",
              group->layout & IN_SHARED ? memory : "buffers",
              ways[group->operands[GV_MATRIX_A].is_by_columns],
              ways[group->operands[GV_MATRIX_B].is_by_columns],
              ways[group->operands[GV_MATRIX_C].is_by_columns],
              ways[group->results[0].is_by_columns]);
}

static void append_operand(const char *label, const struct gv_matrix *matrix, uint32_t row,
                           uint32_t column, struct gv_case_error *error)
{
    GV_APPEND(error->inputs, "%s", label);
    gv_append_number(error->inputs, sizeof error->inputs, matrix->type,
                     gv_matrix_element(matrix, row, column));
}

static void describe_operands(const struct gv_matrix_test *test, const struct group *group,
                              const struct element *element, struct gv_case_error *error)
{
    enum {
        LONGEST_TERM = sizeof " + 0x00000000 (-1.23456e-38) x 0x00000000 (-1.23456e-38) ..."
    };
    const struct gv_matrix *operands = group->operands;
    enum gv_matrix_op op = test->op;
    if (op == GV_MATRIX_ACCUMULATE) {
        return;
    }
    uint32_t slot = op == GV_MATRIX_CONVERT ? GV_MATRIX_C - element->slot : element->slot;
    append_operand("; from ", &operands[slot], element->row, element->column, error);
    if (op == GV_MATRIX_SCALE || op == GV_MATRIX_FILL) {
        append_operand(" and ", &operands[GV_MATRIX_SLOTS + slot], 0, 0, error);
    } else if (op >= GV_MATRIX_ELEMENTS && op <= GV_MATRIX_DIV) {
        append_operand(" and ", &operands[GV_MATRIX_SLOTS + slot], element->row, element->column,
                       error);
    }
    for (uint32_t k = 0; op == GV_MATRIX_PRODUCT && k < test->shape.k; k++) {
        if (strlen(error->inputs) + LONGEST_TERM > sizeof error->inputs) {
            GV_APPEND(error->inputs, " ...");
            return;
        }
        append_operand(" + ", &operands[GV_MATRIX_A], element->row, k, error);
        append_operand(" x ", &operands[GV_MATRIX_B], k, element->column, error);
    }
}

static void describe(const void *context, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct gv_matrix_run *run = ((const struct subject *)context)->run;
    const struct gv_matrix_test *test = &run->test;
    struct group group = group_at(run, chunk, index - index % run->kernel.group_size);
    struct element element = worst_element(run, &group, index);
    GV_FORMAT(error->inputs, "shape %" PRIu32 "x%" PRIu32, test->shape.m, test->shape.n);
    if (test->op != GV_MATRIX_CONVERT) {
        GV_APPEND(error->inputs, "x%" PRIu32, test->shape.k);
    }
    GV_APPEND(error->inputs, ", subgroup size %" PRIu32 ", row %" PRIu32 ", column %" PRIu32,
              run->subgroup_size, element.row, element.column);
    if (!gv_matrix_op_multiplies(test->op) && test->op != GV_MATRIX_CONVERT) {
        GV_APPEND(error->inputs, " of %c", "abc"[element.slot]);
    }
    if (has_every_layout(test)) {
        describe_layout(&group, error);
    }
    describe_operands(test, &group, &element, error);
    gv_describe_bounded(group.results[element.slot].type, &element.bounds, element.bits, error);
}

static void explain(const void *context, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation)
{
    const struct gv_matrix_run *run = ((const struct subject *)context)->run;
    struct group group = group_at(run, chunk, index - index % run->kernel.group_size);
    struct element element = worst_element(run, &group, index);
    const struct gv_allowed *allowed = gv_widest(&element.bounds);
    enum gv_number_type type = group.results[element.slot].type;
    explanation->plane = element.slot * run->lines + element.place.line;
    if (element.place.shift == 0) {
        explanation->type = type;
        explanation->allowed = *allowed;
        return;
    }
    /* An element in a word's upper bits is given as ranges of the word. */
    uint32_t shift = element.place.shift;
    uint64_t sign = UINT64_C(1) << (gv_bits_of(type) - 1) << shift;
    uint64_t mask = 2 * sign - (UINT64_C(1) << shift);
    uint64_t low = allowed->ranges[0].low << shift & mask;
    uint64_t high = allowed->ranges[0].high << shift & mask;
    explanation->type = GV_U32;
    explanation->ignored_bits = ~mask & UINT32_MAX;
    if ((low ^ high) & sign) {
        gv_allow_range(&explanation->allowed, 0, high);
        gv_allow_range(&explanation->allowed, sign, low);
    } else {
        gv_allow_range(&explanation->allowed, GV_MIN(low, high), GV_MAX(low, high));
    }
}

enum gv_status gv_check_matrices(struct gv_test_context *context, const struct gv_matrix_run *run)
{
    const struct gv_matrix_shape *shape = &run->test.shape;
    uint64_t state = context->seed ^ ((uint64_t)shape->m << 48 | (uint64_t)shape->n << 32 |
                                      (uint64_t)shape->k << 16 | run->subgroup_size);
    struct subject subject = {run, gv_random64(&state)};
    struct gv_cases cases = {.kernel = run->kernel,
                             .subject = &subject,
                             .generate = generate,
                             .judge = judge,
                             .describe = describe,
                             .explain = explain};
    uint32_t groups = has_every_layout(&run->test) ? LAYOUTS : PLAIN_GROUPS;
    return gv_check_cases(context, &cases, groups * run->kernel.group_size, FIRST_GROUPS);
}
