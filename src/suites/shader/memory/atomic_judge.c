#include "suites/shader/memory/atomic_cases.h"

#include <assert.h>
#include <inttypes.h>

static_assert((int)GV_ATOMIC_CLUSTER_SIZE <= (int)GV_MAX_ATOMIC_STEPS, "a step for each case");

enum {
    LISTED_OPERATIONS = 4
};

/* A cell, and the cases that may have used it. */
struct cell {
    const struct gv_atomic_subject *subject;
    const struct gv_chunk *chunk;
    uint32_t number; /* as in a control word */
    uint32_t first;
    uint32_t count;
    uint64_t initial;
    enum gv_atomic_output final_plane;
    uint32_t reporter; /* the case whose word of that plane it is */
};

/* The word that decides on a cell. */
struct verdict {
    enum gv_atomic_output plane;
    struct gv_allowed allowed;
    uint64_t given_planes; /* as in struct gv_explanation */
};

static uint64_t word_at(const struct cell *cell, const void *planes, size_t plane, uint32_t index)
{
    return gv_load_word(planes, cell->subject->word_bytes, plane * cell->chunk->count + index);
}

static uint64_t input(const struct cell *cell, enum gv_atomic_input plane, uint32_t index)
{
    return gv_widen(cell->subject->type, word_at(cell, cell->chunk->inputs, plane, index));
}

static uint64_t output(const struct cell *cell, enum gv_atomic_output plane, uint32_t index)
{
    return gv_widen(cell->subject->type, word_at(cell, cell->chunk->outputs, plane, index));
}

/* The cell that a case reports. The first case of each group reports its cluster's. */
static struct cell cell_of(const struct gv_atomic_subject *subject, const struct gv_chunk *chunk,
                           uint32_t index)
{
    uint32_t lane = index % GV_ATOMIC_GROUP_SIZE;
    struct cell cell = {subject,
                        chunk,
                        lane,
                        index - lane,
                        GV_ATOMIC_GROUP_SIZE,
                        .final_plane = GV_ATOMIC_FINAL,
                        .reporter = index};
    if (subject->pattern == GV_ATOMIC_ACROSS_GROUPS) {
        cell.first = cell.reporter = index - index % GV_ATOMIC_CLUSTER_SIZE;
        cell.count = GV_MIN(GV_ATOMIC_CLUSTER_SIZE, chunk->count - cell.first);
        cell.final_plane = GV_ATOMIC_SCRATCH;
        return cell;
    }
    if (subject->pattern == GV_ATOMIC_ALONE) {
        cell.first = index;
        cell.count = 1;
    }
    cell.initial = input(&cell, GV_ATOMIC_INITIAL, index);
    return cell;
}

/* Finds the next case from `*index` on that used the cell, and what it did. */
static bool find_user(const struct cell *cell, uint32_t *index, struct gv_atomic *atomic)
{
    for (; *index < cell->first + cell->count; ++*index) {
        uint64_t control = word_at(cell, cell->chunk->inputs, GV_ATOMIC_CONTROL, *index);
        if (control & GV_ATOMIC_IS_ACTIVE && (control & GV_ATOMIC_CELL_MASK) == cell->number) {
            enum gv_atomic_op op = cell->subject->op;
            *atomic = (struct gv_atomic){
                cell->subject->type,
                op == GV_ATOMIC_LOAD && control & GV_ATOMIC_WRITES ? GV_ATOMIC_EXCHANGE : op,
                input(cell, GV_ATOMIC_OPERAND, *index), input(cell, GV_ATOMIC_COMPARATOR, *index)};
            return true;
        }
    }
    return false;
}

static bool shows_returned(const struct gv_atomic_subject *subject)
{
    return subject->op != GV_ATOMIC_STORE && !gv_drops_returned(subject->pattern);
}

static bool is_right(const struct cell *cell, const struct verdict *verdict)
{
    return gv_is_allowed(cell->subject->type, &verdict->allowed,
                         output(cell, verdict->plane, cell->reporter));
}

/* A verdict that the cell must hold `value`. */
static struct verdict must_hold(const struct cell *cell, uint64_t value, uint64_t given_planes)
{
    struct gv_atomic load = {cell->subject->type, GV_ATOMIC_LOAD, 0, 0};
    return (struct verdict){cell->final_plane, gv_atomic_may_return(&load, value), given_planes};
}

static struct verdict judge_alone(const struct cell *cell)
{
    struct gv_atomic atomic = {0};
    find_user(cell, &(uint32_t){cell->first}, &atomic);
    struct verdict returned = {GV_ATOMIC_RETURNED, gv_atomic_may_return(&atomic, cell->initial), 0};
    if (shows_returned(cell->subject) && !is_right(cell, &returned)) {
        return returned;
    }
    return (struct verdict){GV_ATOMIC_FINAL, gv_atomic_may_leave(&atomic, cell->initial), 0};
}

/* Any writer may have been the last. */
static struct verdict judge_last_writer(const struct cell *cell)
{
    uint64_t final = output(cell, cell->final_plane, cell->reporter);
    struct verdict verdict = must_hold(cell, cell->initial, 0);
    struct gv_atomic atomic;
    for (uint32_t i = cell->first; find_user(cell, &i, &atomic); i++) {
        if (atomic.operand == final) {
            return must_hold(cell, final, 0);
        }
        verdict =
            (struct verdict){cell->final_plane, .given_planes = UINT64_C(1) << cell->final_plane};
    }
    return verdict;
}

/* For operations whose order does not matter to what they leave. */
static struct verdict judge_total(const struct cell *cell)
{
    uint64_t value = cell->initial;
    struct gv_atomic atomic;
    for (uint32_t i = cell->first; find_user(cell, &i, &atomic); i++) {
        value = gv_atomic_apply(&atomic, value);
    }
    return must_hold(cell, value, 0);
}

static uint64_t without_negative_zero(enum gv_number_type type, uint64_t bits)
{
    return gv_is_float(type) && bits == UINT64_C(1) << (gv_bits_of(type) - 1) ? 0 : bits;
}

static struct verdict judge_order(const struct cell *cell)
{
    enum gv_number_type type = cell->subject->type;
    struct gv_atomic_step steps[GV_MAX_ATOMIC_STEPS];
    uint32_t count = 0;
    struct gv_atomic atomic;
    for (uint32_t i = cell->first; find_user(cell, &i, &atomic); i++) {
        uint64_t before = without_negative_zero(type, output(cell, GV_ATOMIC_RETURNED, i));
        steps[count++] = (struct gv_atomic_step){before, gv_atomic_apply(&atomic, before)};
    }
    uint64_t given = (uint64_t)(count > 0) << GV_ATOMIC_RETURNED;
    uint64_t value = cell->initial;
    return gv_order_atomic_steps(steps, count, &value)
               ? must_hold(cell, value, given)
               : (struct verdict){cell->final_plane, .given_planes = given};
}

static struct verdict judge_cell(const struct cell *cell)
{
    const struct gv_atomic_subject *subject = cell->subject;
    if (subject->pattern == GV_ATOMIC_ALONE) {
        return judge_alone(cell);
    }
    if (subject->op <= GV_ATOMIC_EXCHANGE || subject->op == GV_ATOMIC_COMPARE_EXCHANGE) {
        return shows_returned(subject) ? judge_order(cell) : judge_last_writer(cell);
    }
    /* The total comes first: it says more, and holds for any order. */
    struct verdict total = judge_total(cell);
    return shows_returned(subject) && is_right(cell, &total) ? judge_order(cell) : total;
}

void gv_judge_atomics(const void *context, const struct gv_chunk *chunk,
                      struct gv_case_counts *counts)
{
    const struct gv_atomic_subject *subject = context;
    uint32_t stride = subject->pattern == GV_ATOMIC_ACROSS_GROUPS ? GV_ATOMIC_GROUP_SIZE : 1;
    for (uint32_t i = 0; i < chunk->count; i += stride) {
        struct cell cell = cell_of(subject, chunk, i);
        if (cell.reporter == i) {
            struct verdict verdict = judge_cell(&cell);
            chunk->verdicts[i] = is_right(&cell, &verdict) ? GV_CASE_RIGHT : GV_CASE_WRONG;
        } else {
            chunk->verdicts[i] = chunk->verdicts[cell.reporter];
        }
        counts->wrong_cases += chunk->verdicts[i] == GV_CASE_WRONG;
    }
    counts->cases += chunk->count;
    counts->through_memory = subject->is_shared ? 0 : counts->wrong_cases;
}

static void append_value(struct gv_case_error *error, const char *label, enum gv_number_type type,
                         uint64_t value)
{
    GV_APPEND(error->inputs, "%s", label);
    gv_append_number(error->inputs, sizeof error->inputs, type, value);
}

static void describe_users(const struct cell *cell, struct gv_case_error *error)
{
    uint32_t users = 0;
    struct gv_atomic atomic;
    for (uint32_t i = cell->first; find_user(cell, &i, &atomic); i++) {
        if (users++ >= LISTED_OPERATIONS) {
            continue;
        }
        GV_APPEND(error->inputs, "; invocation %" PRIu32, i % GV_ATOMIC_GROUP_SIZE);
        if (atomic.op != GV_ATOMIC_LOAD && atomic.op != GV_ATOMIC_INCREMENT &&
            atomic.op != GV_ATOMIC_DECREMENT) {
            append_value(error, " operand=", atomic.type, atomic.operand);
        }
        if (atomic.op == GV_ATOMIC_COMPARE_EXCHANGE) {
            append_value(error, " comparator=", atomic.type, atomic.comparator);
        }
        if (shows_returned(cell->subject)) {
            append_value(error, " returned=", atomic.type, output(cell, GV_ATOMIC_RETURNED, i));
        }
    }
    if (users > LISTED_OPERATIONS) {
        GV_APPEND(error->inputs, "; and %" PRIu32 " more", users - LISTED_OPERATIONS);
    }
}

void gv_describe_atomic(const void *context, const struct gv_chunk *chunk, uint32_t index,
                        struct gv_case_error *error)
{
    static const char *const patterns[GV_ATOMIC_PATTERN_COUNT] = {
        "alone",
        "divergent address",
        "uniform address",
        "uniform address and operand",
        "divergent address, result unused",
        "uniform address, result unused",
        "across work groups",
    };
    const struct gv_atomic_subject *subject = context;
    struct cell cell = cell_of(subject, chunk, index);
    struct verdict verdict = judge_cell(&cell);
    GV_FORMAT(error->inputs, "%s: ", patterns[subject->pattern]);
    append_value(error, "initial=", subject->type, cell.initial);
    describe_users(&cell, error);
    if (verdict.allowed.count == 0 && shows_returned(subject)) {
        GV_FORMAT(error->expected, "returned values that some order of the operations explains");
        GV_FORMAT(error->actual, "no order explains them");
        return;
    }
    const char *which = verdict.plane == GV_ATOMIC_RETURNED ? "returned" : "final";
    GV_FORMAT(error->expected, "%s %s", which, verdict.allowed.count ? "" : "one of the operands");
    gv_append_allowed(error->expected, sizeof error->expected, subject->type, &verdict.allowed);
    GV_FORMAT(error->actual, "%s ", which);
    gv_append_number(error->actual, sizeof error->actual, subject->type,
                     output(&cell, verdict.plane, cell.reporter));
}

void gv_explain_atomic(const void *context, const struct gv_chunk *chunk, uint32_t index,
                       struct gv_explanation *explanation)
{
    const struct gv_atomic_subject *subject = context;
    struct cell cell = cell_of(subject, chunk, index);
    struct verdict verdict = judge_cell(&cell);
    explanation->plane = verdict.plane;
    explanation->type = subject->type;
    explanation->allowed = verdict.allowed;
    explanation->given.planes = verdict.given_planes;
}
