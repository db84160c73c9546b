/* The reference of shader.cross-lane.*, in subgroups wider than any that a software device has. */
#include "base/random.h"
#include "suites/shader/cross_lane/lane_inputs.h"
#include "suites/shader/cross_lane/lane_reference.h"
#include "support/unit.h"

#include <mpfr.h>

#define OP(scan, combination) (enum gv_lane_op)((int)GV_LANE_##scan + (int)GV_COMBINE_##combination)
#define ANY UINT64_MAX /* for a result that is undefined */

enum {
    ONE = 0x3c00,
    TWO = 0x4000,
    INF = 0x7c00,
    NOT_A_NUMBER = 0x7e00,
    MINUS = 0x8000,
};

/* Lanes 3, 70 and 127 of 128 are active, with these values. */
static const struct answer {
    enum gv_number_type type;
    enum gv_lane_op op;
    unsigned control;
    struct gv_lane_argument argument;
    uint64_t values[3];
    uint32_t lane;
    uint64_t right;
    uint64_t wrong;
} answers[] = {
    {GV_U8, OP(REDUCE, ADD), 0, {0}, {200, 100, 3}, 3, 47, 48},
    {GV_I8, OP(REDUCE, MIN), 0, {0}, {5, 0x80, 0x7f}, 3, 0x80, 5},
    {GV_U8, OP(REDUCE, MIN), 0, {0}, {5, 0x80, 0x7f}, 3, 5, 0x80},
    {GV_I16, OP(INCLUSIVE, MUL), 0, {0}, {300, 0xff00, 7}, 70, 0xd400, 300},
    {GV_U64, OP(REDUCE, MAX), 0, {0}, {1, UINT64_C(1) << 63, 9}, 3, UINT64_C(1) << 63, 9},
    {GV_I64, OP(EXCLUSIVE, MIN), 0, {0}, {1, 2, 3}, 3, INT64_MAX, 1},
    {GV_I16, OP(EXCLUSIVE, MAX), 0, {0}, {1, 2, 3}, 3, 0x8000, 0},
    {GV_U16, OP(EXCLUSIVE, AND), 0, {0}, {1, 2, 3}, 3, 0xffff, 1},
    {GV_BOOL, OP(EXCLUSIVE, XOR), 0, {0}, {1, 1, 1}, 127, 0, 1},
    {GV_U32, OP(CLUSTERED, OR), 0, {.cluster = 64}, {1, 2, 4}, 70, 6, 7},
    {GV_U32, OP(CLUSTERED, OR), 0, {.cluster = 256}, {1, 2, 4}, 70, ANY, 0},
    {GV_U32, GV_LANE_BROADCAST_FIRST, 0, {0}, {1, 2, 4}, 127, 1, 4},
    {GV_U32, GV_LANE_BROADCAST, 0, {.amount = 70}, {1, 2, 4}, 3, 2, 1},
    {GV_U32, GV_LANE_BROADCAST, 0, {.amount = 71}, {1, 2, 4}, 3, ANY, 0},
    {GV_U32, GV_LANE_SHUFFLE_XOR, 0, {.amount = 69}, {1, 2, 4}, 3, 2, 1},
    {GV_U32, GV_LANE_SHUFFLE_UP, 0, {.amount = 67}, {1, 2, 4}, 70, 1, 2},
    {GV_U32, GV_LANE_SHUFFLE_UP, 0, {.amount = 4}, {1, 2, 4}, 3, ANY, 0},
    {GV_U32, GV_LANE_SHUFFLE_DOWN, 0, {.amount = 4}, {1, 2, 4}, 127, ANY, 0},
    {GV_U32, GV_LANE_ROTATE, 0, {.amount = 4}, {1, 2, 4}, 127, 1, 4},
    {GV_U32, GV_LANE_CLUSTERED_ROTATE, 0, {7, 64}, {1, 2, 4}, 127, 2, 4},
    {GV_U32, GV_LANE_QUAD_BROADCAST, 0, {2, 4}, {1, 2, 4}, 70, 2, 1},
    {GV_F16, OP(REDUCE, ADD), 0, {0}, {ONE, TWO, MINUS | ONE}, 3, TWO, TWO + 1},
    {GV_F16, OP(EXCLUSIVE, ADD), 0, {0}, {ONE, ONE, ONE}, 3, MINUS, 1},
    {GV_F16, OP(EXCLUSIVE, MUL), 0, {0}, {TWO, TWO, TWO}, 3, ONE, ONE - 1},
    {GV_F16, OP(REDUCE, MUL), 0, {0}, {0x7000, 0x7000, 0x0800}, 3, ANY, 0},
    {GV_F16, OP(EXCLUSIVE, MIN), 0, {0}, {ONE, ONE, ONE}, 3, ANY, 0},
    {GV_F16, OP(EXCLUSIVE, MIN), GV_PRESERVE_SPECIALS, {0}, {ONE, ONE, ONE}, 3, INF, INF - 1},
    {GV_F16,
     OP(REDUCE, MAX),
     GV_PRESERVE_SPECIALS,
     {0},
     {ONE, NOT_A_NUMBER, 0},
     3,
     ONE,
     NOT_A_NUMBER},
    {GV_F16, OP(INCLUSIVE, MAX), GV_PRESERVE_SPECIALS, {0}, {NOT_A_NUMBER, 0, 0}, 3, ANY, 0},
    {GV_F16, OP(REDUCE, MIN), GV_PRESERVE_SPECIALS, {0}, {MINUS, ONE, MINUS}, 3, MINUS, 0},
    {GV_F16, OP(REDUCE, MIN), GV_PRESERVE_SPECIALS, {0}, {MINUS, ONE, 0}, 3, 0, 1},
    {GV_F16, OP(REDUCE, MIN), GV_PRESERVE_DENORMALS, {0}, {5, 4, ONE}, 3, 4, 0},
    {GV_F16, OP(REDUCE, MIN), GV_FLUSH_DENORMALS, {0}, {5, 4, ONE}, 3, 0, 4},
    {GV_F16, OP(INCLUSIVE, MIN), GV_FLUSH_DENORMALS, {0}, {5, 4, ONE}, 3, 5, 4},
    {GV_F16, GV_LANE_BROADCAST_FIRST, 0, {0}, {5, 4, ONE}, 70, 5, 0},
    {GV_F16, GV_LANE_ALL_EQUAL, GV_PRESERVE_SPECIALS, {0}, {0, MINUS, 0}, 3, ONE, 0},
    {GV_F16,
     GV_LANE_ALL_EQUAL,
     GV_PRESERVE_SPECIALS,
     {0},
     {NOT_A_NUMBER, NOT_A_NUMBER, NOT_A_NUMBER},
     3,
     0,
     ONE},
};

static void a_sparse_wide_subgroup_gives_its_known_answers(void **state)
{
    (void)state;
    static const uint32_t active[] = {3, 70, 127};
    for (const struct answer *answer = answers; answer < answers + GV_COUNT_OF(answers); answer++) {
        struct gv_lane_test test = {
            .type = answer->type, .op = answer->op, .control = answer->control};
        struct gv_lanes lanes = {
            .size = GV_MAX_LANES, .components = 1, .argument = answer->argument};
        for (size_t i = 0; i < GV_COUNT_OF(active); i++) {
            lanes.is_active[active[i]] = true;
            lanes.values[0][active[i]] = gv_widen(answer->type, answer->values[i]);
        }
        struct gv_bounds all[GV_MAX_LANES];
        gv_lane_reference(&test, &lanes, 0, all);
        const struct gv_bounds *bounds = &all[answer->lane];
        assert_int_equal(bounds->is_undefined, answer->right == ANY);
        if (!bounds->is_undefined) {
            assert_int_equal(gv_judge_bounded(test.type, bounds, answer->right), GV_CASE_RIGHT);
            assert_int_equal(gv_judge_bounded(test.type, bounds, answer->wrong), GV_CASE_WRONG);
        }
    }
}

/* Combines the lanes in a random tree, with each step rounded as asked. */
static double combine_in_any_order(const struct gv_lane_test *test, const struct gv_lanes *lanes,
                                   int precision, mpfr_rnd_t rounding, uint64_t *random)
{
    mpfr_t parts[GV_MAX_LANES];
    for (uint32_t i = 0; i < lanes->size; i++) {
        mpfr_init2(parts[i], precision);
        mpfr_set_d(parts[i], gv_float_value(test->type, lanes->values[0][i]), rounding);
    }
    bool is_chain = gv_random32(random) % 2;
    for (uint32_t last = lanes->size - 1; last > 0; last--) {
        mpfr_ptr other = parts[is_chain ? 0 : gv_random32(random) % last];
        (test->op == OP(REDUCE, ADD) ? mpfr_add : mpfr_mul)(other, other, parts[last], rounding);
        mpfr_clear(parts[last]);
    }
    double result = mpfr_get_d(parts[0], MPFR_RNDN);
    mpfr_clear(parts[0]);
    return result;
}

static enum gv_case_verdict verdict_on(enum gv_number_type type, const struct gv_bounds *bounds,
                                       double value)
{
    return gv_judge_bounded(type, bounds, gv_float_bits(type, value));
}

struct tally {
    uint32_t defined;
    uint32_t exact;
    uint32_t warned;
};

static void check_subgroup(const struct gv_lane_test *test, uint32_t size, uint64_t *random,
                           struct tally *tally)
{
    static const mpfr_rnd_t roundings[] = {MPFR_RNDN, MPFR_RNDU, MPFR_RNDD, MPFR_RNDZ, MPFR_RNDA};
    enum gv_number_type type = test->type;
    struct gv_lanes lanes = {.size = size, .components = 1};
    gv_lane_values(test, size, gv_random32(random), random, lanes.values[0], size);
    for (uint32_t i = 0; i < size; i++) {
        lanes.is_active[i] = true;
        lanes.values[0][i] = gv_widen(type, lanes.values[0][i]);
    }
    struct gv_bounds bounds[GV_MAX_LANES];
    gv_lane_reference(test, &lanes, 0, bounds);
    if (bounds->is_undefined) {
        return;
    }
    tally->defined++;
    tally->exact += bounds->right.ranges[0].low == bounds->right.ranges[0].high;
    int precision = gv_number_formats[type].layout.fraction_bits + 1;
    for (size_t i = 0; i < GV_COUNT_OF(roundings); i++) {
        double result = combine_in_any_order(test, &lanes, precision, roundings[i], random);
        assert_int_equal(verdict_on(type, bounds, result), GV_CASE_RIGHT);
        if (type == GV_F64) {
            double coarse = combine_in_any_order(test, &lanes, 24, roundings[i], random);
            assert_int_not_equal(verdict_on(type, bounds, coarse), GV_CASE_WRONG);
            tally->warned += verdict_on(type, bounds, coarse) == GV_CASE_WARNED;
        }
    }
}

static void sums_and_products_are_allowed_in_any_order_and_rounding(void **state)
{
    (void)state;
    enum {
        ROUNDS = 100
    };
    static const enum gv_number_type types[] = {GV_F16, GV_F32, GV_F64};
    uint64_t random = 1;
    for (size_t i = 0; i < 2 * GV_COUNT_OF(types); i++) {
        struct gv_lane_test test = {.type = types[i / 2],
                                    .op = i % 2 ? OP(REDUCE, MUL) : OP(REDUCE, ADD)};
        for (uint32_t size = 2; size <= GV_MAX_LANES; size *= 4) {
            struct tally tally = {0};
            for (uint32_t round = 0; round < ROUNDS; round++) {
                check_subgroup(&test, size, &random, &tally);
            }
            /* The inputs leave few results undefined, and many with only one right value. */
            assert_in_range(tally.defined, ROUNDS * 9 / 10, ROUNDS);
            assert_in_range(tally.exact, ROUNDS / 5, ROUNDS * 3 / 4);
            assert_int_equal(tally.warned > 0, test.type == GV_F64);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sparse_wide_subgroup_gives_its_known_answers),
        cmocka_unit_test(sums_and_products_are_allowed_in_any_order_and_rounding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
