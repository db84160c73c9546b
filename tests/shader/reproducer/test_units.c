/* The parts of reproducers that need no device. */
#include "support/unit.h"

#include "base/random.h"
#include "harness/cases/instruction_shader.h"
#include "reproducer/amber_check.h"
#include "reproducer/needs.h"
#include "suites/shader/geometry_bounds.h"
#include "suites/shader/int_steps.h"

#include <stdlib.h>

extern const struct gv_shader gv_shader_workgroup;

static const struct gv_capabilities small_device = {.max_group_invocations = 128,
                                                    .max_group_size = {128, 128, 64}};

static void the_last_step_of_an_operator_gives_its_result(void **state)
{
    (void)state;
    uint64_t random = 1;
    for (uint32_t i = 0; i < 40000; i++) {
        struct gv_int_form form = {(enum gv_int_op)(i % GV_INT_OP_COUNT), 8u << i % 4, i / 4 % 2,
                                   i / 8 % 4 + 1};
        struct gv_int_piece piece = {.wrong_lane = gv_random32(&random) % form.width};
        for (size_t lane = 0; lane < form.width; lane++) {
            uint64_t mask = gv_int_mask(gv_random32(&random) % 2 ? form.bits : 1);
            piece.lanes[lane].a = gv_random64(&random) & mask;
            piece.lanes[lane].b = gv_random64(&random) & mask;
            piece.lanes[lane].a0 = piece.lanes[0].a;
            piece.lanes[lane].b0 = piece.lanes[0].b;
        }
        struct gv_explanation last = {0};
        for (uint32_t step = 0; gv_explain_int_step(&form, &piece, step, &last); step++) {
            assert_non_null(gv_find_opcode_named(last.instruction.name));
        }
        assert_int_equal(last.allowed.ranges[0].low & gv_int_mask(form.bits),
                         gv_int_reference(&form, &piece.lanes[piece.wrong_lane]));
    }
}

static void a_geometric_range_ends_where_the_verdict_changes(void **state)
{
    (void)state;
    static const struct gv_geometry_operands operands[] = {
        {{3, 4}, {5, 0.25}}, {{-3, 4}, {5, 0.25}}, {{1, -1}, {7, 7}}, {{0, 0}, {0, 0}}};
    struct gv_geometry_form form = {&gv_float16, GV_GEOMETRY_DOT, 2, false};
    for (size_t i = 0; i < GV_COUNT_OF(operands); i++) {
        struct gv_exact exact[GV_GEOMETRY_WIDTH];
        gv_geometry_reference(form.function, form.width, &operands[i], exact);
        struct gv_allowed allowed = gv_geometry_allowed(&form, exact);
        for (uint64_t bits = 0; bits <= UINT16_MAX; bits++) {
            double value = gv_float_decode(&gv_float16, bits);
            assert_int_equal(gv_is_allowed(GV_F16, &allowed, bits),
                             gv_geometry_error(&form, exact, value).verdict != GV_CASE_WRONG);
        }
    }
}

static bool passes(const char *script, uint64_t bits)
{
    bool holds = true;
    for (const char *line = script; (line = strstr(line, "IDX 0 ")) != NULL; line++) {
        uint64_t value = strtoull(line + 9, NULL, 16);
        char first = line[6];
        holds &= first == 'E'   ? bits == value
                 : first == 'N' ? bits != value
                 : first == 'G' ? bits >= value
                                : bits <= value;
    }
    return holds;
}

static void a_script_takes_all_that_is_allowed_and_refuses_the_wrong_value(void **state)
{
    (void)state;
    static const enum gv_number_type types[] = {GV_U8, GV_I8, GV_E5M2};
    uint64_t random = 2;
    for (uint32_t i = 0; i < 600; i++) {
        struct gv_reproducer reproducer = {.expectation.type = types[i % 3]};
        enum gv_number_type type = reproducer.expectation.type;
        struct gv_allowed *allowed = &reproducer.expectation.allowed;
        allowed->nan = type == GV_E5M2 && i % 4 == 0;
        while (allowed->count <= i % 2) {
            uint64_t low = gv_widen(type, gv_random64(&random));
            uint64_t high = i % 5 ? gv_widen(type, gv_random64(&random)) : low;
            if (gv_is_allowed(type, &(struct gv_allowed){{{low, high}}, 1, false}, low)) {
                gv_allow_range(allowed, low, high);
            }
        }
        uint64_t actual = gv_random64(&random) & UINT8_MAX;
        if (gv_is_allowed(type, allowed, actual)) {
            continue;
        }
        struct gv_text text = {0};
        bool is_exact = gv_add_amber_checks(&text, &reproducer, actual);
        assert_false(passes(text.bytes, actual));
        for (uint64_t bits = 0; bits <= UINT8_MAX; bits++) {
            bool is_allowed = gv_is_allowed(type, allowed, bits);
            if (is_allowed || is_exact) {
                assert_int_equal(passes(text.bytes, bits), is_allowed);
            }
        }
        gv_text_finish(&text);
    }
}

static void a_device_is_told_what_it_lacks(void **state)
{
    (void)state;
    struct gv_instruction sum = {"FAdd",
                                 {{GV_F16, 1, 0}, {GV_F16, 1, 0}},
                                 {{GV_F16, 1, 0}},
                                 .float_controls = GV_ROUND_TO_ZERO};
    struct gv_reproducer reproducer = {
        .shader = gv_build_instruction(&sum, &(struct gv_values){.operands = {{0}}}).module};
    gv_add_evident_needs(&reproducer);
    assert_true(reproducer.needs[GV_FEATURE_FLOAT16] && !reproducer.needs[GV_FEATURE_INT16]);
    struct gv_capabilities device = small_device;
    device.float_controls[GV_F32] = GV_ROUND_TO_ZERO;
    char reason[GV_REASON_SIZE];
    assert_false(gv_fits_device(&reproducer, &device, reason));
    assert_string_equal(reason, "the device lacks shaderRoundingModeRTZFloat16");
    device.float_controls[GV_F16] = GV_ROUND_TO_ZERO;
    assert_true(gv_fits_device(&reproducer, &device, reason));

    struct gv_pipeline_spec spec = {&gv_shader_workgroup, &(struct gv_layout){.push_bytes = 0},
                                    .constants = GV_CONSTANTS(16, 4, 4)};
    assert_true(gv_set_pipeline(&reproducer, &spec));
    assert_false(gv_fits_device(&reproducer, &device, reason));
    assert_string_equal(reason, "the device lacks work groups of 16 x 4 x 4");
    reproducer.constants.values[0] = 8;
    reproducer.subgroup_size = 16;
    assert_false(gv_fits_device(&reproducer, &device, reason));
    assert_string_equal(reason, "the device lacks work groups of 8 x 4 x 4 in subgroups of 16");
    gv_reproducer_finish(&reproducer);
}

/* A user can switch the checksum off. The sanitizers judge this too. */
static void a_damaged_shader_is_read_safely(void **state)
{
    (void)state;
    struct gv_pipeline_spec spec = {&gv_shader_workgroup, &(struct gv_layout){.push_bytes = 0},
                                    .constants = GV_CONSTANTS(4, 4, 4)};
    struct gv_reproducer reproducer = {0};
    uint64_t random = 3;
    uint32_t fitting = 0;
    for (uint32_t i = 0; i < 2000; i++) {
        assert_true(gv_set_pipeline(&reproducer, &spec));
        for (uint32_t flips = 0; flips <= i % 3; flips++) {
            size_t word = gv_random32(&random) % (reproducer.shader.count / 2);
            reproducer.shader.words[word] ^= 1u << (gv_random32(&random) & 0x17);
        }
        char reason[GV_REASON_SIZE];
        gv_add_evident_needs(&reproducer);
        fitting += gv_fits_device(&reproducer, &small_device, reason);
    }
    assert_in_range(fitting, 100, 1900);
    gv_reproducer_finish(&reproducer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_step_of_an_operator_gives_its_result),
        cmocka_unit_test(a_geometric_range_ends_where_the_verdict_changes),
        cmocka_unit_test(a_script_takes_all_that_is_allowed_and_refuses_the_wrong_value),
        cmocka_unit_test(a_device_is_told_what_it_lacks),
        cmocka_unit_test(a_damaged_shader_is_read_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
