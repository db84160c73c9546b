/* The offsets are worked out from Vulkan's rules. A passing shader.storage.* shows that glslang
 * agrees on the structs that it uses. */
#include "suites/shader/memory/layout_rules.h"
#include "support/unit.h"

#define ASSERT_OFFSETS(members, packing, is_row_major, scalar_bytes, start, ...)                   \
    do {                                                                                           \
        const uint32_t expected[] = {__VA_ARGS__};                                                 \
        struct gv_record_type type = {members, packing, is_row_major};                             \
        struct gv_offsets offsets = gv_lay_out_record(&type, scalar_bytes, start);                 \
        assert_int_equal(offsets.count, GV_COUNT_OF(expected));                                    \
        assert_memory_equal(offsets.of_scalar, expected, sizeof expected);                         \
    } while (0)

static void a_scalar_fills_the_gap_behind_three_lanes(void **state)
{
    (void)state;
    const struct gv_member members[] = {{.lanes = 1}, {.lanes = 3}, {.lanes = 1}, {0}};
    ASSERT_OFFSETS(members, GV_STD140, false, 4, 0, 0, 16, 20, 24, 28);
    ASSERT_OFFSETS(members, GV_STD430, false, 8, 0, 0, 32, 40, 48, 56);
    ASSERT_OFFSETS(members, GV_STD430, false, 2, 12, 12, 16, 18, 20, 22);
    ASSERT_OFFSETS(members, GV_SCALAR, false, 4, 0, 0, 4, 8, 12, 16);
}

static void std140_pads_arrays_and_structs(void **state)
{
    (void)state;
    const struct gv_member inner[] = {{.lanes = 2}, {.lanes = 1}, {0}};
    const struct gv_member members[] = {
        {.lanes = 1, .elements = 2}, {.lanes = 1}, {.members = inner}, {.lanes = 1}, {0}};
    ASSERT_OFFSETS(members, GV_STD140, false, 4, 0, 0, 16, 32, 48, 52, 56, 64);
    ASSERT_OFFSETS(members, GV_STD430, false, 4, 0, 0, 4, 8, 16, 20, 24, 32);
    ASSERT_OFFSETS(members, GV_SCALAR, false, 4, 0, 0, 4, 8, 12, 16, 20, 24);
}

static void a_matrix_is_an_array_of_columns_or_of_rows(void **state)
{
    (void)state;
    const struct gv_member members[] = {{.lanes = 3, .columns = 2}, {.lanes = 1}, {0}};
    ASSERT_OFFSETS(members, GV_STD430, false, 4, 0, 0, 4, 8, 16, 20, 24, 32);
    ASSERT_OFFSETS(members, GV_STD430, true, 4, 0, 0, 8, 16, 4, 12, 20, 24);
    ASSERT_OFFSETS(members, GV_STD140, true, 4, 0, 0, 16, 32, 4, 20, 36, 48);
    ASSERT_OFFSETS(members, GV_SCALAR, false, 4, 0, 0, 4, 8, 12, 16, 20, 24);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scalar_fills_the_gap_behind_three_lanes),
        cmocka_unit_test(std140_pads_arrays_and_structs),
        cmocka_unit_test(a_matrix_is_an_array_of_columns_or_of_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
