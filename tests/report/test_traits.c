#include "model/traits.h"
#include "report/common/unit_map.h"
#include "support/unit.h"

#include <string.h>

static void the_longest_row_wins_and_shorter_ones_fill_in(void **state)
{
    (void)state;
    struct gv_traits traits = gv_traits_of("shader.geometry.f32.dot.w3");
    assert_string_equal(traits.row->prefix, "shader.geometry.");
    assert_string_equal(traits.area->area, "shader results");
    assert_string_equal(traits.family->family, "Geometric functions");
    assert_string_equal(traits.case_noun, "vector");
    assert_int_equal(traits.flags, GV_TRAIT_CROSSES_LINK | GV_TRAIT_GROUPED);
}

static void a_row_for_one_test_matches_no_other(void **state)
{
    (void)state;
    assert_true(gv_has_trait("chip.cache", GV_TRAIT_READS_SHARED_CACHE));
    assert_false(gv_has_trait("chip.cache-lines", GV_TRAIT_READS_SHARED_CACHE));
    assert_string_equal(gv_traits_of("chip.cache-lines").row->prefix, "chip.");
}

static void an_unknown_name_gets_the_defaults(void **state)
{
    (void)state;
    static const char *const names[] = {"", "memory", "memoryless.test", "from.the.future"};
    for (size_t i = 0; i < GV_COUNT_OF(names); i++) {
        struct gv_traits traits = gv_traits_of(names[i]);
        assert_null(traits.row);
        assert_null(traits.area);
        assert_null(traits.family);
        assert_string_equal(traits.case_noun, "case");
        assert_int_equal(traits.flags, 0);
    }
}

static void only_data_in_host_memory_crosses_the_link(void **state)
{
    (void)state;
    assert_true(gv_has_trait("link.transfer", GV_TRAIT_CROSSES_LINK));
    assert_true(gv_has_trait("shader.subgroup.ballot", GV_TRAIT_CROSSES_LINK));
    assert_true(gv_has_trait("exhaustive.int.i16.add", GV_TRAIT_CROSSES_LINK));
    assert_false(gv_has_trait("memory.march", GV_TRAIT_CROSSES_LINK));
}

static void a_pattern_selects_a_prefix_or_one_test(void **state)
{
    (void)state;
    assert_string_equal(gv_trait_pattern(GV_TRAIT_TESTS_MEMORY).text, "memory.*");
    assert_string_equal(gv_trait_pattern(GV_TRAIT_WAITS).text, "memory.retention");
}

static void a_unit_has_its_name_and_its_operation(void **state)
{
    (void)state;
    struct gv_traits traits = gv_traits_of("unit.matrix.u8");
    assert_string_equal(traits.area->area, "matrix units");
    assert_string_equal(traits.unit, "u8 matrix units");
    assert_string_equal(traits.operation, "OP");
    assert_string_equal(gv_traits_of("unit.matrix.e5m2").operation, "FLOP");
    assert_null(gv_traits_of("unit.matrix.novel").unit);
    assert_true(gv_has_trait("unit.matrix.novel", GV_TRAIT_TESTS_UNIT));
}

static void the_map_has_room_for_every_unit_and_a_blend(void **state)
{
    (void)state;
    size_t units = 0;
    for (const struct gv_traits_row *row = gv_traits_table; row->prefix; row++) {
        units += row->unit != NULL;
    }
    assert_in_range(units, 1, GV_UNIT_ROWS - 1);
}

static void each_row_stands_once_and_lies_in_an_area(void **state)
{
    (void)state;
    assert_non_null(gv_traits_table[0].prefix);
    for (const struct gv_traits_row *row = gv_traits_table; row->prefix; row++) {
        struct gv_traits traits = gv_traits_of(row->prefix);
        assert_ptr_equal(traits.row, row);
        assert_non_null(traits.area);
        assert_true(!row->family || row->prefix[strlen(row->prefix) - 1] == '.');
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_row_wins_and_shorter_ones_fill_in),
        cmocka_unit_test(a_row_for_one_test_matches_no_other),
        cmocka_unit_test(an_unknown_name_gets_the_defaults),
        cmocka_unit_test(only_data_in_host_memory_crosses_the_link),
        cmocka_unit_test(a_pattern_selects_a_prefix_or_one_test),
        cmocka_unit_test(a_unit_has_its_name_and_its_operation),
        cmocka_unit_test(the_map_has_room_for_every_unit_and_a_blend),
        cmocka_unit_test(each_row_stands_once_and_lies_in_an_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
