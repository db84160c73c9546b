/* The integer reference against answers worked out from the operators' definitions, and the
 * coverage of the operands. */
#include "base/format.h"
#include "suites/shader/int_inputs.h"
#include "suites/shader/int_reference.h"
#include "support/unit.h"

#include <inttypes.h>
#include <stdlib.h>

#define I(bits) bits, true
#define U(bits) bits, false
#define MIN64 UINT64_C(0x8000000000000000)

static const struct known_answer {
    struct gv_int_form form;
    struct gv_int_operands operands;
    uint64_t expected;
} known_answers[] = {
    {{GV_INT_ADD, I(8), 1}, {0x7f, 1, 0, 0}, 0x80},
    {{GV_INT_ADD, U(16), 4}, {0xffff, 2, 0, 0}, 1},
    {{GV_INT_ADD, U(64), 1}, {0xffffffff, 1, 0, 0}, 0x100000000},
    {{GV_INT_SUB, U(32), 1}, {3, 5, 0, 0}, 0xfffffffe},
    {{GV_INT_SUB, I(64), 2}, {MIN64, 1, 0, 0}, 0x7fffffffffffffff},
    {{GV_INT_MUL, U(8), 1}, {200, 3, 0, 0}, 88},
    {{GV_INT_MUL, U(16), 1}, {0xffff, 0xffff, 0, 0}, 1},
    {{GV_INT_MUL, I(32), 1}, {0xfffffffd, 7, 0, 0}, 0xffffffeb},
    {{GV_INT_MUL, U(64), 1}, {0x100000001, 0x100000001, 0, 0}, 0x200000001},
    {{GV_INT_DIV, I(8), 1}, {0xf9, 2, 0, 0}, 0xfd}, /* -7 / 2 = -3 */
    {{GV_INT_DIV, U(8), 1}, {0xf9, 2, 0, 0}, 124},
    {{GV_INT_DIV, I(16), 1}, {7, 0xfffe, 0, 0}, 0xfffd},
    {{GV_INT_DIV, I(32), 1}, {0xfffffff9, 0xfffffffe, 0, 0}, 3},
    {{GV_INT_DIV, I(64), 1}, {MIN64, 2, 0, 0}, 0xc000000000000000},
    {{GV_INT_DIV, I(64), 1}, {MIN64, MIN64, 0, 0}, 1},
    {{GV_INT_DIV, U(64), 1}, {MIN64, UINT64_MAX, 0, 0}, 0},
    {{GV_INT_DIV, I(64), 1}, {MIN64, UINT64_MAX, 0, 0}, MIN64}, /* divided by 1 instead */
    {{GV_INT_DIV, U(32), 1}, {9, 0, 0, 0}, 9},                  /* likewise */
    {{GV_INT_REM, I(8), 1}, {0xf9, 2, 0, 0}, 0xff},
    {{GV_INT_REM, I(16), 1}, {7, 0xfffe, 0, 0}, 1},
    {{GV_INT_REM, U(16), 1}, {7, 0xfffe, 0, 0}, 7},
    {{GV_INT_REM, I(64), 1}, {MIN64, 3, 0, 0}, 0xfffffffffffffffe},
    {{GV_INT_REM, U(64), 1}, {UINT64_MAX, 10, 0, 0}, 5},
    {{GV_INT_AND, U(8), 1}, {0xcc, 0xaa, 0, 0}, 0x88},
    {{GV_INT_OR, I(8), 1}, {0xcc, 0xaa, 0, 0}, 0xee},
    {{GV_INT_XOR, U(8), 3}, {0xcc, 0xaa, 0, 0}, 0x66},
    {{GV_INT_SHR, I(8), 1}, {0x80, 9, 0, 0}, 0xff}, /* a scalar shifts by 9, and a vector by 1 */
    {{GV_INT_SHR, I(8), 2}, {0x80, 9, 0, 0}, 0xc0},
    {{GV_INT_SHR, U(8), 1}, {0x80, 9, 0, 0}, 0},
    {{GV_INT_SHR, U(8), 2}, {0x80, 9, 0, 0}, 0x40},
    {{GV_INT_SHR, U(16), 1}, {0x8000, 33, 0, 0}, 0x4000},
    {{GV_INT_SHR, I(32), 1}, {0x80000000, 36, 0, 0}, 0xf8000000},
    {{GV_INT_SHR, I(64), 1}, {MIN64, 63, 0, 0}, UINT64_MAX},
    {{GV_INT_SHR, U(64), 1}, {MIN64, UINT64_MAX, 0, 0}, 1},
    {{GV_INT_SHL, U(16), 1}, {1, 17, 0, 0}, 0},
    {{GV_INT_SHL, U(16), 8}, {1, 17, 0, 0}, 2},
    {{GV_INT_SHL, I(32), 1}, {3, 31, 0, 0}, 0x80000000},
    {{GV_INT_SHL, I(64), 1}, {1, 96, 0, 0}, 0x100000000},
    {{GV_INT_SHR_SCALAR, I(16), 4}, {0x8000, 1, 0, 20}, 0xf800},
    {{GV_INT_SHL_SCALAR, U(8), 16}, {0x13, 1, 0, 12}, 0x30},
    {{GV_INT_NOT, I(16), 1}, {0x00ff, 0, 0, 0}, 0xff00},
    {{GV_INT_SELECT, I(8), 2}, {9, 4, 0xff, 1}, 9},
    {{GV_INT_SELECT, U(8), 2}, {4, 9, 0xff, 1}, 9},
    {{GV_INT_SELECT, U(8), 2}, {4, 9, 1, 1}, 9},
    {{GV_INT_LAND, U(32), 1}, {2, 4, 0, 0}, 1},
    {{GV_INT_LAND, U(32), 2}, {2, 4, 0, 0}, 0xffffffff},
    {{GV_INT_LAND, U(32), 2}, {2, 0, 0, 0}, 0},
    {{GV_INT_LOR, I(64), 3}, {0, MIN64, 0, 0}, UINT64_MAX},
    {{GV_INT_LOR, I(64), 1}, {0, 0, 0, 0}, 0},
    {{GV_INT_LT, I(8), 1}, {0x80, 0x7f, 0, 0}, 1},
    {{GV_INT_LT, U(8), 1}, {0x80, 0x7f, 0, 0}, 0},
    {{GV_INT_LT, U(8), 1}, {5, 5, 0, 0}, 0},
    {{GV_INT_GT, I(64), 4}, {0, UINT64_MAX, 0, 0}, UINT64_MAX},
    {{GV_INT_GT, U(64), 4}, {0, UINT64_MAX, 0, 0}, 0},
    {{GV_INT_GT, U(64), 4}, {5, 5, 0, 0}, 0},
    {{GV_INT_LE, I(16), 2}, {5, 5, 0, 0}, 0xffff},
    {{GV_INT_LE, I(16), 2}, {5, 0x8000, 0, 0}, 0},
    {{GV_INT_GE, U(32), 1}, {5, 5, 0, 0}, 1},
    {{GV_INT_GE, I(32), 1}, {0x80000000, 5, 0, 0}, 0},
    {{GV_INT_EQ, U(64), 1}, {0x100000000, 0, 0, 0}, 0},
    {{GV_INT_EQ, U(8), 2}, {7, 7, 0, 0}, 0xff},
    {{GV_INT_NE, U(64), 1}, {0x100000000, 0, 0, 0}, 1},
    {{GV_INT_NE, U(8), 2}, {7, 7, 0, 0}, 0},
    {{GV_INT_LNOT, I(16), 1}, {0, 9, 0, 0}, 1},
    {{GV_INT_LNOT, I(16), 16}, {0, 9, 0, 0}, 0xffff},
    {{GV_INT_LNOT, I(16), 16}, {0x100, 0, 0, 0}, 0},
};

static void every_operator_gives_its_known_answers(void **state)
{
    (void)state;
    uint32_t operators = 0;
    for (size_t i = 0; i < GV_COUNT_OF(known_answers); i++) {
        const struct known_answer *known = &known_answers[i];
        uint64_t actual = gv_int_reference(&known->form, &known->operands);
        if (actual != known->expected) {
            fail_msg("row %zu, %s: 0x%" PRIx64, i, gv_int_op_name(known->form.op), actual);
        }
        operators |= UINT32_C(1) << known->form.op;
    }
    assert_int_equal(operators, (UINT32_C(1) << GV_INT_OP_COUNT) - 1);
}

static void signed_division_agrees_with_c_on_all_8_bit_pairs(void **state)
{
    (void)state;
    for (int a = -127; a < 128; a++) {
        for (int b = -128; b < 128; b += b == -1 ? 2 : 1) {
            struct gv_int_operands operands = {(uint8_t)a, (uint8_t)b, 0, 0};
            assert_int_equal(
                gv_int_reference(&(struct gv_int_form){GV_INT_DIV, I(8), 1}, &operands),
                (uint8_t)(a / b));
            assert_int_equal(
                gv_int_reference(&(struct gv_int_form){GV_INT_REM, I(8), 1}, &operands),
                (uint8_t)(a % b));
        }
    }
}

static void each_8_bit_lane_sees_every_pair_and_every_count_of_lane_0(void **state)
{
    (void)state;
    struct gv_int_stream first = gv_int_stream(42, 8, 0);
    for (uint32_t lane = 0; lane < 16; lane++) {
        struct gv_int_stream stream = gv_int_stream(42, 8, lane);
        uint8_t seen[256][256] = {{0}};
        for (uint32_t i = 0; i < GV_INT_CASES; i++) {
            struct gv_int_pair pair = gv_int_pair(&stream, i);
            seen[pair.a][pair.b] |= 1;
            seen[pair.a][gv_int_pair(&first, i).b] |= 2;
        }
        for (uint32_t i = 0; i < 65536; i++) {
            assert_int_equal(seen[i >> 8][i & 255], 3);
        }
    }
}

static int compare_pairs(const void *left, const void *right)
{
    const struct gv_int_pair *x = left;
    const struct gv_int_pair *y = right;
    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}

static void wider_lanes_see_every_pair_of_edge_values(void **state)
{
    (void)state;
    static struct gv_int_pair pairs[GV_INT_CASES];
    for (uint32_t bits = 16; bits <= 64; bits *= 2) {
        struct gv_int_stream stream = gv_int_stream(7, bits, 3);
        for (uint32_t i = 0; i < GV_INT_CASES; i++) {
            pairs[i] = gv_int_pair(&stream, i);
        }
        qsort(pairs, GV_INT_CASES, sizeof pairs[0], compare_pairs);
        uint64_t edges[3 * 64 + 1] = {gv_int_mask(bits)};
        size_t count = 1;
        for (uint32_t bit = 0; bit < bits; bit++) {
            for (uint64_t step = 0; step < 3; step++) {
                edges[count++] = (UINT64_C(1) << bit) - 1 + step;
            }
        }
        for (size_t i = 0; i < count * count; i++) {
            struct gv_int_pair wanted = {edges[i / count], edges[i % count]};
            assert_non_null(bsearch(&wanted, pairs, GV_INT_CASES, sizeof wanted, compare_pairs));
        }
        uint32_t distinct = 1;
        for (uint32_t i = 1; i < GV_INT_CASES; i++) {
            distinct += compare_pairs(&pairs[i - 1], &pairs[i]) != 0;
        }
        assert_true(distinct > GV_INT_CASES * 9 / 10);
    }
}

static void pairs_do_not_depend_on_how_many_are_made_at_once(void **state)
{
    (void)state;
    static uint64_t a[GV_INT_CASES];
    static uint64_t b[GV_INT_CASES];
    for (uint32_t bits = 8; bits <= 64; bits *= 2) {
        struct gv_int_stream stream = gv_int_stream(7, bits, 3);
        gv_int_pairs(&stream, 0, GV_INT_CASES, a, b);
        for (uint32_t i = 0; i < GV_INT_CASES; i++) {
            struct gv_int_pair pair = gv_int_pair(&stream, i);
            assert_true(pair.a == a[i] && pair.b == b[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operator_gives_its_known_answers),
        cmocka_unit_test(signed_division_agrees_with_c_on_all_8_bit_pairs),
        cmocka_unit_test(each_8_bit_lane_sees_every_pair_and_every_count_of_lane_0),
        cmocka_unit_test(wider_lanes_see_every_pair_of_edge_values),
        cmocka_unit_test(pairs_do_not_depend_on_how_many_are_made_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
