/* Known answers in a subgroup of 128 lanes, wider than any that a software device has. */
#include "base/format.h"
#include "suites/shader/subgroup_reference.h"
#include "support/unit.h"

#define ALL UINT32_MAX
#define TWO 0x40000000
#define MINUS_HALF 0xbf000000
#define MASK                                                                                       \
    {                                                                                              \
        0x10, 0, 0x80000001, 0x100                                                                 \
    }

static const struct gv_lane_inputs lane_3 = {1, 1, 6, TWO, 70, 67, MASK};
static const struct gv_lane_inputs lane_70 = {1, 0, 0xfffffffd, MINUS_HALF, 95, 67, MASK};
static const struct gv_lane_inputs lane_127 = {1, 1, 12, TWO, 3, 67, MASK};

static const struct {
    enum gv_subgroup_op op;
    uint32_t lane;
    struct gv_lane_result expected;
} known_answers[] = {
    {GV_SUBGROUP_OP_ELECT, 3, {{1}, {ALL}}},
    {GV_SUBGROUP_OP_ELECT, 70, {{0}, {ALL}}},
    {GV_SUBGROUP_OP_ALL, 3, {{0}, {ALL}}},
    {GV_SUBGROUP_OP_ANY, 70, {{1}, {ALL}}},
    {GV_SUBGROUP_OP_ALL_EQUAL, 3, {{0, 0}, {ALL, ALL}}},
    {GV_SUBGROUP_OP_BALLOT, 70, {{8, 0, 0, 0x80000000}, {ALL, ALL, ALL, ALL}}},
    {GV_SUBGROUP_OP_INVERSE_BALLOT, 70, {{0}, {ALL}}},
    {GV_SUBGROUP_OP_BIT_EXTRACT, 70, {{1}, {ALL}}},
    {GV_SUBGROUP_OP_BIT_COUNT, 3, {{4}, {ALL}}},
    {GV_SUBGROUP_OP_INCLUSIVE_BIT_COUNT, 70, {{2}, {ALL}}},
    {GV_SUBGROUP_OP_EXCLUSIVE_BIT_COUNT, 127, {{4}, {ALL}}},
    {GV_SUBGROUP_OP_FIND_LSB, 3, {{4}, {ALL}}},
    {GV_SUBGROUP_OP_FIND_MSB, 3, {{104}, {ALL}}},
    {GV_SUBGROUP_OP_MASK_GT, 70, {{0, 0, 0xffffff80, ALL}, {ALL, ALL, ALL, ALL}}},
    {GV_SUBGROUP_OP_MASK_LE, 70, {{ALL, ALL, 0x7f, 0}, {ALL, ALL, ALL, ALL}}},
    {GV_SUBGROUP_OP_BROADCAST, 127, {{0, 6}, {0, ALL}}},
    {GV_SUBGROUP_OP_BROADCAST_FIRST, 127, {{6}, {ALL}}},
    {GV_SUBGROUP_OP_REDUCE, 3, {{15, 15, 0x40600000}, {ALL, ALL, ALL}}},
    {GV_SUBGROUP_OP_REDUCE + 2, 3, {{6, 0xfffffffd, MINUS_HALF}, {ALL, ALL, ALL}}},
    {GV_SUBGROUP_OP_REDUCE + 3, 3, {{0xfffffffd, 12, TWO}, {ALL, ALL, ALL}}},
    {GV_SUBGROUP_OP_INCLUSIVE + 1, 70, {{0xffffffee, 0xffffffee, 0xbf800000}, {ALL, ALL, ALL}}},
    {GV_SUBGROUP_OP_INCLUSIVE + 6, 127, {{0xfffffff7, 0xfffffff7, 0}, {ALL, ALL, ALL}}},
    {GV_SUBGROUP_OP_EXCLUSIVE, 3, {{0, 0, 0}, {ALL, ALL, 0x7fffffff}}},
    {GV_SUBGROUP_OP_EXCLUSIVE + 2, 3, {{ALL, 0x7fffffff}, {ALL, ALL}}},
    {GV_SUBGROUP_OP_EXCLUSIVE + 3, 3, {{0, 0x80000000}, {ALL, ALL}}},
    {GV_SUBGROUP_OP_EXCLUSIVE + 4, 127, {{4, 4, 0}, {ALL, ALL, ALL}}},
    {GV_SUBGROUP_OP_SHUFFLE, 127, {{6}, {ALL}}},
    {GV_SUBGROUP_OP_SHUFFLE, 70, {{0}, {0}}},
    {GV_SUBGROUP_OP_SHUFFLE_XOR, 3, {{0}, {0}}},
    {GV_SUBGROUP_OP_SHUFFLE_UP, 70, {{6}, {ALL}}},
    {GV_SUBGROUP_OP_SHUFFLE_UP, 3, {{0}, {0}}},
    {GV_SUBGROUP_OP_SHUFFLE_DOWN, 3, {{0xfffffffd}, {ALL}}},
    {GV_SUBGROUP_OP_SHUFFLE_DOWN, 70, {{0}, {0}}},
};

static void a_sparse_wide_subgroup_gives_its_known_answers(void **state)
{
    (void)state;
    struct gv_subgroup subgroup = {128, {[3] = &lane_3, [70] = &lane_70, [127] = &lane_127}};
    for (size_t i = 0; i < GV_COUNT_OF(known_answers); i++) {
        struct gv_lane_result actual =
            gv_subgroup_reference(known_answers[i].op, &subgroup, known_answers[i].lane);
        assert_memory_equal(&actual, &known_answers[i].expected, sizeof actual);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sparse_wide_subgroup_gives_its_known_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
