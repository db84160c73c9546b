/* Orders are held to a search of all permutations, and sums of floats to MPFR. No software device
 * has atomics on halves or doubles, so a device is played here for the judge. */
#include "base/random.h"
#include "suites/shader/memory/atomic_cases.h"
#include "support/unit.h"

#include <mpfr.h>

enum {
    CASES = GV_ATOMIC_CLUSTER_SIZE,
    MOST_STEPS = 6,
    EXACT_BITS = 2200, /* hold the sum of any two doubles */
};

static const enum gv_number_type floats[] = {GV_F16, GV_F32, GV_F64};

static void integers_wrap_and_compare_by_their_sign(void **state)
{
    (void)state;
    const uint64_t least = (uint64_t)INT32_MIN;
    const struct {
        struct gv_atomic atomic;
        uint64_t before;
        uint64_t after;
    } rows[] = {
        {{GV_I32, GV_ATOMIC_INCREMENT, 9, 0}, INT32_MAX, least},
        {{GV_U32, GV_ATOMIC_DECREMENT, 9, 0}, 0, UINT32_MAX},
        {{GV_U64, GV_ATOMIC_ADD, 1, 0}, UINT32_MAX, UINT64_C(1) << 32},
        {{GV_U32, GV_ATOMIC_SUB, 3, 0}, 1, UINT32_MAX - 1},
        {{GV_I32, GV_ATOMIC_MIN, least, 0}, 1, least},
        {{GV_U64, GV_ATOMIC_MIN, UINT64_MAX, 0}, 1, 1},
        {{GV_I64, GV_ATOMIC_MAX, UINT64_MAX, 0}, 1, 1},
        {{GV_U64, GV_ATOMIC_COMPARE_EXCHANGE, 7, 5}, 5, 7},
        {{GV_U64, GV_ATOMIC_COMPARE_EXCHANGE, 7, 5 + (UINT64_C(1) << 32)}, 5, 5},
    };
    for (size_t i = 0; i < GV_COUNT_OF(rows); i++) {
        assert_int_equal(gv_atomic_apply(&rows[i].atomic, rows[i].before), rows[i].after);
    }
}

/* The values, a bit for each, at which some order of the unused steps ends.
 * NOLINTNEXTLINE(misc-no-recursion) */
static unsigned search(const struct gv_atomic_step *steps, unsigned unused, uint64_t value)
{
    unsigned ends = unused ? 0 : 1U << value;
    for (unsigned i = 0; i < MOST_STEPS; i++) {
        if (unused >> i & 1 && steps[i].before == value) {
            ends |= search(steps, unused & ~(1U << i), steps[i].after);
        }
    }
    return ends;
}

static void an_order_is_found_exactly_where_there_is_one(void **state)
{
    (void)state;
    uint64_t random = 1;
    uint32_t ordered = 0;
    for (uint32_t trial = 0; trial < 20000; trial++) {
        struct gv_atomic_step steps[MOST_STEPS] = {0};
        uint32_t count = trial % (MOST_STEPS + 1);
        for (uint32_t i = 0; i < count; i++) {
            steps[i].before = gv_random32(&random) % 3;
            steps[i].after = gv_random32(&random) % 3;
        }
        uint64_t value = gv_random32(&random) % 3;
        unsigned ends = search(steps, (1U << count) - 1, value);
        bool has_order = gv_order_atomic_steps(steps, count, &value);
        assert_int_equal(has_order ? 1U << value : 0, ends);
        ordered += has_order && count == MOST_STEPS;
    }
    assert_in_range(ordered, 100, 2000);
}

struct played_chunk {
    struct gv_atomic_subject subject;
    struct gv_chunk chunk;
    uint64_t inputs[GV_ATOMIC_INPUT_COUNT][CASES];
    uint64_t outputs[GV_ATOMIC_SCRATCH + 1][CASES];
    uint8_t verdicts[CASES];
};

static struct played_chunk *generate(enum gv_number_type type, enum gv_atomic_op op,
                                     enum gv_atomic_pattern pattern)
{
    static struct played_chunk played;
    memset(&played, 0, sizeof played);
    played.subject = (struct gv_atomic_subject){type, op, false, pattern, 8, 0x123456789abcdef};
    played.chunk = (struct gv_chunk){.count = CASES,
                                     .inputs = played.inputs,
                                     .outputs = played.outputs,
                                     .verdicts = played.verdicts};
    gv_generate_atomics(&played.subject, &played.chunk);
    for (size_t i = 0; i < CASES; i++) {
        played.inputs[GV_ATOMIC_INITIAL][i] = gv_widen(type, played.inputs[GV_ATOMIC_INITIAL][i]);
        played.inputs[GV_ATOMIC_OPERAND][i] = gv_widen(type, played.inputs[GV_ATOMIC_OPERAND][i]);
    }
    return &played;
}

static double value_of(enum gv_number_type type, uint64_t bits)
{
    return gv_float_decode(&gv_number_formats[type].layout, bits);
}

static double rounded_sum(enum gv_number_type type, double a, double b, mpfr_rnd_t direction)
{
    mpfr_t sum;
    mpfr_init2(sum, EXACT_BITS);
    mpfr_set_d(sum, a, MPFR_RNDN);
    mpfr_add_d(sum, sum, b, MPFR_RNDN);
    mpfr_prec_round(sum, gv_number_formats[type].layout.fraction_bits + 1, direction);
    double rounded = mpfr_get_d(sum, MPFR_RNDN);
    mpfr_clear(sum);
    return rounded;
}

static double flushed(enum gv_number_type type, double value, unsigned flushes)
{
    double least_normal = ldexp(1, 1 - gv_number_formats[type].layout.max_exponent);
    return flushes && fabs(value) < least_normal ? 0 : value;
}

/* Each of the operands and the result may be flushed, and the sum rounded either way. */
static void check_sum(enum gv_number_type type, uint64_t before, uint64_t operand)
{
    struct gv_allowed allowed =
        gv_atomic_may_leave(&(struct gv_atomic){type, GV_ATOMIC_ADD, operand, 0}, before);
    unsigned matched_ends = 0;
    for (unsigned way = 0; way < 16; way++) {
        double sum = rounded_sum(type, flushed(type, value_of(type, before), way & 1),
                                 flushed(type, value_of(type, operand), way & 2),
                                 way & 4 ? MPFR_RNDU : MPFR_RNDD);
        sum = flushed(type, sum, way & 8);
        unsigned ends = 0;
        for (uint32_t i = 0; i < allowed.count; i++) {
            ends |= (unsigned)(value_of(type, allowed.ranges[i].low) == sum) << 2 * i |
                    (unsigned)(value_of(type, allowed.ranges[i].high) == sum) << (2 * i + 1);
        }
        assert_true(isfinite(sum) && ends != 0);
        matched_ends |= ends;
    }
    assert_int_equal(matched_ends, (1U << 2 * allowed.count) - 1);
}

static void a_sum_may_be_what_vulkan_allows_and_no_more(void **state)
{
    (void)state;
    for (size_t t = 0; t < GV_COUNT_OF(floats); t++) {
        const struct played_chunk *played = generate(floats[t], GV_ATOMIC_ADD, GV_ATOMIC_ALONE);
        for (size_t i = 0; i < CASES; i++) {
            check_sum(floats[t], played->inputs[GV_ATOMIC_INITIAL][i],
                      played->inputs[GV_ATOMIC_OPERAND][i]);
        }
    }
}

static void only_arithmetic_may_flush_a_denormal(void **state)
{
    (void)state;
    for (int op = 0; op < GV_ATOMIC_FLOAT_OP_COUNT; op++) {
        struct gv_atomic atomic = {GV_F16, (enum gv_atomic_op)op, 1, 0};
        struct gv_allowed left = gv_atomic_may_leave(&atomic, 1);
        assert_int_equal(gv_is_allowed(GV_F16, &left, 0), op >= GV_ATOMIC_ADD);
        assert_true(gv_is_allowed(GV_F16, &left, op == GV_ATOMIC_ADD ? 2 : 1));
    }
}

/* Runs the cases in a scrambled order, and returns the last that took part. */
static uint32_t play(struct played_chunk *played)
{
    const struct gv_atomic_subject *subject = &played->subject;
    uint64_t *final = played->outputs[GV_ATOMIC_FINAL];
    memcpy(final, played->inputs[GV_ATOMIC_INITIAL], sizeof played->inputs[0]);
    uint32_t last = 0;
    for (uint32_t turn = 0; turn < CASES; turn++) {
        uint32_t i = turn * 397 % CASES;
        uint64_t control = played->inputs[GV_ATOMIC_CONTROL][i];
        if (control & GV_ATOMIC_IS_ACTIVE) {
            uint64_t *cell =
                subject->pattern == GV_ATOMIC_ACROSS_GROUPS
                    ? played->outputs[GV_ATOMIC_SCRATCH]
                    : &final[i - i % GV_ATOMIC_GROUP_SIZE + (control & GV_ATOMIC_CELL_MASK)];
            struct gv_atomic atomic = {subject->type, subject->op,
                                       played->inputs[GV_ATOMIC_OPERAND][i], 0};
            played->outputs[GV_ATOMIC_RETURNED][i] = *cell;
            *cell = gv_atomic_apply(&atomic, *cell);
            last = i;
        }
    }
    return last;
}

static uint64_t count_wrong(struct played_chunk *played)
{
    struct gv_case_counts counts = {0};
    gv_judge_atomics(&played->subject, &played->chunk, &counts);
    return counts.wrong_cases;
}

static void check_judge(enum gv_number_type type, enum gv_atomic_op op,
                        enum gv_atomic_pattern pattern)
{
    struct played_chunk *played = generate(type, op, pattern);
    uint32_t last = play(played);
    assert_int_equal(count_wrong(played), 0);

    bool is_across = pattern == GV_ATOMIC_ACROSS_GROUPS;
    uint64_t *final = played->outputs[is_across ? GV_ATOMIC_SCRATCH : GV_ATOMIC_FINAL];
    uint64_t *spoilt[] = {final, &played->outputs[GV_ATOMIC_RETURNED][last]};
    for (int i = 0; i < (op == GV_ATOMIC_STORE || gv_drops_returned(pattern) ? 1 : 2); i++) {
        *spoilt[i] ^= 1;
        assert_int_equal(count_wrong(played), is_across ? CASES / GV_ATOMIC_GROUP_SIZE : 1);
        *spoilt[i] ^= 1;
    }
}

static void contended_floats_pass_in_any_order_but_with_no_wrong_bit(void **state)
{
    (void)state;
    for (size_t t = 0; t < GV_COUNT_OF(floats); t++) {
        for (int op = GV_ATOMIC_STORE; op < GV_ATOMIC_FLOAT_OP_COUNT; op++) {
            for (int pattern = GV_ATOMIC_DIVERGENT; pattern < GV_ATOMIC_PATTERN_COUNT; pattern++) {
                check_judge(floats[t], (enum gv_atomic_op)op, (enum gv_atomic_pattern)pattern);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_wrap_and_compare_by_their_sign),
        cmocka_unit_test(an_order_is_found_exactly_where_there_is_one),
        cmocka_unit_test(a_sum_may_be_what_vulkan_allows_and_no_more),
        cmocka_unit_test(only_arithmetic_may_flush_a_denormal),
        cmocka_unit_test(contended_floats_pass_in_any_order_but_with_no_wrong_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
