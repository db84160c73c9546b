/* Known answers for shader.cooperative-matrix.*, and the shapes of real devices. */
#include "suites/shader/cross_lane/matrix_cases.h"
#include "support/unit.h"

#define ANY UINT64_MAX /* for a result that is undefined */

/* A product of 1 x 2 by 2 x 1. A word holds both elements of a factor. */
static const struct answer {
    enum gv_number_type a, b, c, result;
    bool saturates;
    uint32_t words[GV_MATRIX_SLOTS];
    uint64_t right;
    uint64_t wrong;
} products[] = {
    /* (-1, 2) or (255, 2) by (-128, 3) or (128, 3) */
    {GV_I8, GV_I8, GV_I32, GV_I32, false, {0x02ff, 0x0380, 10}, 144, 143},
    {GV_U8, GV_U8, GV_U32, GV_U32, false, {0x02ff, 0x0380, 10}, 32656, 144},
    {GV_I8, GV_U8, GV_I32, GV_I32, false, {0x02ff, 0x0380, 10}, 0xffffff90, 144},
    {GV_U8, GV_I8, GV_I32, GV_I32, false, {0x02ff, 0x0380, 10}, 0xffff8090, 144},
    {GV_I8, GV_I8, GV_I32, GV_I32, false, {0x02ff, 0x0380, 0x7fffffff}, 0x80000085, 0x7fffffff},
    {GV_I8, GV_I8, GV_I32, GV_I32, true, {0x02ff, 0x0380, 0x7fffffff}, 0x7fffffff, 0x80000085},
    {GV_I8, GV_U8, GV_I32, GV_I32, true, {0x02ff, 0x0380, 0x80000001}, 0x80000000, 0x7fffff87},
    {GV_U8, GV_U8, GV_U32, GV_U32, true, {0x02ff, 0x0380, 0xfffffff0}, 0xffffffff, 32630},
    {GV_I8, GV_U8, GV_U32, GV_U32, true, {0x02ff, 0x0380, 500}, ANY, 0},
    /* (1, 2) by (3, -1), plus 4, is 5: give or take 2^-17 of 9, which is 144 units in the last
       place. */
    {GV_F16,
     GV_F16,
     GV_F32,
     GV_F32,
     false,
     {0x40003c00, 0xbc004200, 0x40800000},
     0x40a00090,
     0x40a00091},
    {GV_F16, GV_F16, GV_F32, GV_F16, false, {0x40003c00, 0xbc004200, 0x40800000}, 0x4500, 0x4502},
    {GV_BF16, GV_BF16, GV_BF16, GV_BF16, false, {0x40003f80, 0xbf804040, 0x4080}, 0x40a0, 0x40a2},
    {GV_E4M3, GV_E5M2, GV_F32, GV_F32, false, {0x4038, 0xbc42, 0x40800000}, 0x40a00000, 0x40a10000},
};

static struct gv_bounds bounds_of(const struct answer *answer)
{
    struct gv_matrix_test test = {.op = GV_MATRIX_PRODUCT,
                                  .shape = {GV_FEATURE_KHR_MATRIX,
                                            {answer->a, answer->b, answer->c, answer->result},
                                            answer->saturates,
                                            1,
                                            1,
                                            2}};
    uint32_t words[] = {answer->words[0], answer->words[1], answer->words[2]};
    struct gv_matrix operands[GV_MATRIX_OPERANDS] = {{answer->a, 1, 2, false, &words[0], 1},
                                                     {answer->b, 2, 1, true, &words[1], 1},
                                                     {answer->c, 1, 1, false, &words[2], 1}};
    return gv_matrix_reference(&test, operands, GV_MATRIX_C, 0, 0);
}

static void products_give_their_known_answers(void **state)
{
    (void)state;
    for (size_t i = 0; i < GV_COUNT_OF(products); i++) {
        const struct answer *answer = &products[i];
        struct gv_bounds bounds = bounds_of(answer);
        assert_int_equal(bounds.is_undefined, answer->right == ANY);
        if (!bounds.is_undefined) {
            assert_int_equal(gv_judge_bounded(answer->result, &bounds, answer->right),
                             GV_CASE_RIGHT);
            assert_int_equal(gv_judge_bounded(answer->result, &bounds, answer->wrong),
                             GV_CASE_WRONG);
        }
    }
}

static void a_coarse_product_is_a_warning_and_a_gross_one_wrong(void **state)
{
    (void)state;
    /* (1.5, 2) by (3, -1), plus 4, is 6.5. */
    struct answer answer = {GV_F16, GV_F16, GV_F32, GV_F32,
                            .words = {0x40003e00, 0xbc004200, 0x40800000}};
    struct gv_bounds bounds = bounds_of(&answer);
    assert_int_equal(gv_judge_bounded(GV_F32, &bounds, gv_float_bits(GV_F32, 6.50001)),
                     GV_CASE_RIGHT);
    assert_int_equal(gv_judge_bounded(GV_F32, &bounds, gv_float_bits(GV_F32, 6.51)),
                     GV_CASE_WARNED);
    assert_int_equal(gv_judge_bounded(GV_F32, &bounds, gv_float_bits(GV_F32, 6.6)), GV_CASE_WRONG);
}

static void large_shapes_lose_only_what_does_not_fit(void **state)
{
    (void)state;
    static const struct {
        uint32_t side;
        uint32_t lanes;
        bool in_buffers;
        bool in_shared_memory;
    } sizes[] = {{4, 16, true, true},
                 {64, 128, true, true},
                 {128, 64, true, false},
                 {512, 64, false, false}};
    for (size_t i = 0; i < GV_COUNT_OF(sizes); i++) {
        struct gv_capabilities device = {.subgroup_size = sizes[i].lanes,
                                         .max_group_invocations = 1024,
                                         .max_group_size = {1024},
                                         .max_shared_bytes = 32768};
        struct gv_subgroup_size size[GV_MAX_SUBGROUP_SIZES];
        assert_int_equal(gv_subgroup_sizes(&device, size), 1);
        struct gv_matrix_test test = {.shape = {.types = {GV_F32, GV_F32, GV_F32, GV_F32},
                                                .m = sizes[i].side,
                                                .n = sizes[i].side,
                                                .k = 8}};
        struct gv_matrix_run run;
        assert_int_equal(gv_plan_matrix_run(&device, &test, NULL, size, &run), sizes[i].in_buffers);
        test.is_in_shared_memory = true;
        assert_int_equal(gv_plan_matrix_run(&device, &test, NULL, size, &run),
                         sizes[i].in_shared_memory);
    }
}

static void each_size_keeps_to_the_limit_on_subgroups(void **state)
{
    (void)state;
    struct gv_capabilities device = {.subgroup_size = 16,
                                     .subgroup_sizes = 4 + 8 + 16,
                                     .max_group_subgroups = 24,
                                     .max_group_invocations = 192,
                                     .max_group_size = {256}};
    struct gv_subgroup_size sizes[GV_MAX_SUBGROUP_SIZES];
    assert_int_equal(gv_subgroup_sizes(&device, sizes), 3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(sizes[i].pipeline.subgroup_size, 4 << i);
        assert_int_equal(sizes[i].max_group_size, i == 0 ? 64 : 128);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_give_their_known_answers),
        cmocka_unit_test(a_coarse_product_is_a_warning_and_a_gross_one_wrong),
        cmocka_unit_test(large_shapes_lose_only_what_does_not_fit),
        cmocka_unit_test(each_size_keeps_to_the_limit_on_subgroups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
