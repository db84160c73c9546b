/* The cases of shader.builtin and shader.constant, against GMP. The model goes by the name of a
 * test's instruction, so it also checks what a reproducer is told. */
#include "cases.h"
#include "support/unit.h"

enum {
    SAMPLES = 300
};

static mpz_t x[GV_MAX_OPERANDS], result, other;

static bool is(const char *name, const char *wanted)
{
    return strcmp(name, wanted) == 0;
}

static unsigned long small(const mpz_t value, uint32_t most)
{
    assert_true(mpz_sgn(value) >= 0 && mpz_cmp_ui(value, most) <= 0);
    return mpz_get_ui(value);
}

static bool model_arithmetic(const char *name, enum gv_number_type type)
{
    static const struct {
        const char *name;
        void (*function)(mpz_ptr, mpz_srcptr, mpz_srcptr);
    } binary[] = {
        {"IAdd", mpz_add},       {"ISub", mpz_sub},         {"IMul", mpz_mul},
        {"UDiv", mpz_tdiv_q},    {"SDiv", mpz_tdiv_q},      {"UMod", mpz_fdiv_r},
        {"SMod", mpz_fdiv_r},    {"SRem", mpz_tdiv_r},      {"BitwiseAnd", mpz_and},
        {"BitwiseOr", mpz_ior},  {"BitwiseXor", mpz_xor},   {"IAddCarry", mpz_add},
        {"ISubBorrow", mpz_sub}, {"UMulExtended", mpz_mul}, {"SMulExtended", mpz_mul},
    };
    for (size_t i = 0; i < GV_COUNT_OF(binary); i++) {
        if (is(name, binary[i].name)) {
            binary[i].function(result, x[0], x[1]);
            assert_true(!is(name, "SDiv") || fits(type, result));
            bool is_remainder = is(name, "SMod") || is(name, "SRem");
            assert_true(!is_remainder || (mpz_sgn(x[0]) >= 0 && mpz_sgn(x[1]) > 0));
            return true;
        }
    }
    if (is(name, "ShiftLeftLogical")) {
        mpz_mul_2exp(result, x[0], small(x[1], gv_bits_of(type) - 1));
    } else if (is(name, gv_is_signed(type) ? "ShiftRightArithmetic" : "ShiftRightLogical")) {
        mpz_fdiv_q_2exp(result, x[0], small(x[1], gv_bits_of(type) - 1));
    } else if (is(name, "Not")) {
        mpz_com(result, x[0]);
    } else if (is(name, "SNegate")) {
        mpz_neg(result, x[0]);
    } else if (is(name, "GLSL.SAbs")) {
        mpz_abs(result, x[0]);
    } else if (is(name, "GLSL.SSign")) {
        mpz_set_si(result, mpz_sgn(x[0]));
    } else {
        return false;
    }
    return true;
}

/* The instruction's name, less the S or U that it must have for the type. */
static const char *without_sign(const char *name, enum gv_number_type type)
{
    name += strncmp(name, "GLSL.", 5) == 0 ? 5 : 0;
    return name + (name[0] == (gv_is_signed(type) ? 'S' : 'U'));
}

static bool model_order(const char *name)
{
    int order = mpz_cmp(x[0], x[1]);
    const struct {
        const char *name;
        bool holds;
    } comparisons[] = {
        {"LessThan", order < 0},          {"LessThanEqual", order <= 0}, {"GreaterThan", order > 0},
        {"GreaterThanEqual", order >= 0}, {"IEqual", order == 0},        {"INotEqual", order != 0},
    };
    for (size_t i = 0; i < GV_COUNT_OF(comparisons); i++) {
        if (is(name, comparisons[i].name)) {
            mpz_set_ui(result, comparisons[i].holds);
            return true;
        }
    }
    if (is(name, "Min") || is(name, "Max")) {
        mpz_set(result, x[(order > 0) == is(name, "Min")]);
    } else if (is(name, "Clamp")) {
        assert_true(mpz_cmp(x[1], x[2]) <= 0);
        mpz_set(result, order < 0 ? x[1] : mpz_cmp(x[0], x[2]) > 0 ? x[2] : x[0]);
    } else {
        return false;
    }
    return true;
}

static int field_bit(const char *name, bool is_signed, unsigned long bit)
{
    bool inserts = is(name, "BitFieldInsert");
    unsigned long offset = small(x[1 + inserts], 32);
    unsigned long count = small(x[2 + inserts], 32 - (uint32_t)offset);
    if (inserts) {
        return bit >= offset && bit < offset + count ? mpz_tstbit(x[1], bit - offset)
                                                     : mpz_tstbit(x[0], bit);
    }
    assert_string_equal(name, is_signed ? "BitFieldSExtract" : "BitFieldUExtract");
    if (bit < count) {
        return mpz_tstbit(x[0], offset + bit);
    }
    return is_signed && count > 0 && mpz_tstbit(x[0], offset + count - 1);
}

static void model_bits(const char *name, bool is_signed)
{
    mpz_set_si(result, strstr(name, "Find") ? -1 : 0);
    for (unsigned long bit = 0; bit < 32; bit++) {
        int value = mpz_tstbit(x[0], bit);
        if (is(name, "BitCount")) {
            mpz_add_ui(result, result, (unsigned long)value);
        } else if (is(name, "GLSL.FindILsb")) {
            if (value && mpz_sgn(result) < 0) {
                mpz_set_ui(result, bit);
            }
        } else if (is(name, is_signed ? "GLSL.FindSMsb" : "GLSL.FindUMsb")) {
            if (value != (mpz_sgn(x[0]) < 0)) {
                mpz_set_ui(result, bit);
            }
        } else if (is(name, "BitReverse") ? mpz_tstbit(x[0], 31 - bit)
                                          : field_bit(name, is_signed, bit)) {
            mpz_setbit(result, bit);
        }
    }
}

static void assert_only(const struct gv_operation *operation, const struct gv_values *values,
                        uint32_t member, uint32_t lane)
{
    enum gv_number_type type = operation->instruction.results[member].number;
    struct gv_allowed allowed = expected_of(operation, values, member, lane).allowed;
    assert_int_equal(allowed.count, 1);
    assert_int_equal(gv_widen(type, allowed.ranges[0].low), wrapped(type, result));
    assert_int_equal(allowed.ranges[0].high, allowed.ranges[0].low);
}

static void check_lane(const struct gv_operation *operation, const struct gv_values *values,
                       uint32_t lane)
{
    const struct gv_instruction *instruction = &operation->instruction;
    const char *name = instruction->name;
    enum gv_number_type type = instruction->operands[0].number;
    for (size_t i = 0; i < GV_MAX_OPERANDS && instruction->operands[i].lanes > 0; i++) {
        struct gv_value_type operand = instruction->operands[i];
        set_integer(x[i], operand.number, values->operands[i][lane % operand.lanes]);
    }
    if (!model_arithmetic(name, type) && !model_order(without_sign(name, type))) {
        model_bits(name, gv_is_signed(type));
    }
    assert_only(operation, values, 0, lane);
    if (instruction->results[1].lanes > 0) {
        mpz_fdiv_q_2exp(result, result, gv_bits_of(type));
        if (is(name, "ISubBorrow")) {
            mpz_neg(result, result);
        }
        assert_only(operation, values, 1, lane);
    }
}

static void set_factor(const struct gv_instruction *instruction, const struct gv_values *values,
                       uint32_t operand, uint32_t lane)
{
    const char *signs = instruction->name[1] == 'U'   ? "SU"
                        : instruction->name[0] == 'S' ? "SS"
                                                      : "UU";
    enum gv_number_type type = instruction->operands[operand].number;
    assert_int_equal(gv_is_signed(type), signs[operand] == 'S');
    if (instruction->literal_count > 0) {
        set_integer(x[operand], gv_is_signed(type) ? GV_I8 : GV_U8,
                    values->operands[operand][0] >> 8 * lane);
    } else {
        set_integer(x[operand], type, values->operands[operand][lane]);
    }
}

/* Returns 1 if the sum saturates upwards, and 2 if downwards. */
static unsigned check_dot(const struct gv_operation *operation, const struct gv_values *values)
{
    const struct gv_instruction *instruction = &operation->instruction;
    enum gv_number_type type = instruction->results[0].number;
    mpz_set_ui(x[2], 0); /* the sums of the positive and of the negative products */
    mpz_set_ui(x[3], 0);
    uint32_t lanes = instruction->literal_count > 0 ? 4 : instruction->operands[0].lanes;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        set_factor(instruction, values, 0, lane);
        set_factor(instruction, values, 1, lane);
        mpz_addmul(x[2 + (mpz_sgn(x[0]) * mpz_sgn(x[1]) < 0)], x[0], x[1]);
    }
    mpz_add(result, x[2], x[3]);
    unsigned saturation = 0;
    if (strstr(instruction->name, "AccSat")) {
        assert_true(fits(type, x[2]) && fits(type, x[3]));
        set_integer(other, type, values->operands[2][0]);
        mpz_add(result, result, other);
        saturation = fits(type, result) ? 0 : 1u + (mpz_sgn(result) < 0);
    }
    if (saturation) {
        mpz_ui_pow_ui(result, 2, gv_bits_of(type) - gv_is_signed(type));
        mpz_sub_ui(result, result, saturation == 1);
    }
    assert_only(operation, values, 0, 0);
    return saturation;
}

static void check_member(const struct gv_suite *suite, uint32_t member)
{
    struct gv_operation operation = operation_at(suite, member);
    const struct gv_instruction *instruction = &operation.instruction;
    unsigned saturations = 0;
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        struct gv_values values = operands_of(&operation, sample * 7919 % operation.cases);
        if (strstr(instruction->name, "Dot")) {
            saturations |= check_dot(&operation, &values);
        } else {
            check_lane(&operation, &values, sample % instruction->results[0].lanes);
        }
    }
    if (strstr(instruction->name, "AccSat")) {
        assert_int_equal(saturations, gv_is_signed(instruction->results[0].number) ? 3 : 1);
    }
}

static void cases_are_defined_and_expect_what_gmp_computes(void **state)
{
    (void)state;
    const struct gv_suite *suites[] = {&gv_suite_shader_builtin, &gv_suite_shader_constant};
    mpz_inits(x[0], x[1], x[2], x[3], result, other, NULL);
    for (size_t i = 0; i < GV_COUNT_OF(suites); i++) {
        for (uint32_t member = 0; member < suites[i]->member_count; member++) {
            check_member(suites[i], member);
        }
    }
    mpz_clears(x[0], x[1], x[2], x[3], result, other, NULL);
}

static bool has_case(const struct gv_operation *operation, uint64_t a, uint64_t b)
{
    for (uint32_t index = 0; index < operation->cases; index++) {
        struct gv_values values = operands_of(operation, index);
        if (values.operands[0][0] == a && values.operands[1][0] == b) {
            return true;
        }
    }
    return false;
}

static void a_divisor_meets_both_sides_of_its_greatest_multiple(void **state)
{
    (void)state;
    struct gv_operation narrow = operation_named(&gv_suite_shader_constant, "u32.div");
    assert_true(has_case(&narrow, 0xfffffffb, 7) && has_case(&narrow, 0xfffffffc, 7));
    struct gv_operation wide = operation_named(&gv_suite_shader_constant, "i64.div");
    assert_true(has_case(&wide, INT64_MAX - 1, 7) && has_case(&wide, (uint64_t)INT64_MIN + 2, 7));
    assert_true(has_case(&wide, (uint64_t)INT64_MIN, (uint64_t)-4294967296));
}

static void four_lanes_see_all_pairs_of_bytes(void **state)
{
    (void)state;
    static bool seen[256][256];
    struct gv_operation operation = operation_named(&gv_suite_shader_builtin, "u8.min.w4");
    for (uint32_t index = 0; index < operation.cases; index++) {
        struct gv_values values = operands_of(&operation, index);
        for (size_t lane = 0; lane < 4; lane++) {
            seen[values.operands[0][lane]][values.operands[1][lane]] = true;
        }
    }
    assert_null(memchr(seen, false, sizeof seen));
}

static void each_family_counts_the_tests_of_its_table(void **state)
{
    (void)state;
    const struct gv_suite *suites[] = {&gv_suite_shader_builtin, &gv_suite_shader_constant,
                                       &gv_suite_shader_composite, &gv_suite_shader_convert,
                                       &gv_suite_shader_pack};
    for (size_t i = 0; i < GV_COUNT_OF(suites); i++) {
        uint32_t count = 0;
        while (gv_table_test(suites[i]->data, count).row) {
            assert_int_equal(operation_at(suites[i], count++).cases % GV_OPERATION_GROUP_SIZE, 0);
        }
        assert_int_equal(count, suites[i]->member_count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_are_defined_and_expect_what_gmp_computes),
        cmocka_unit_test(a_divisor_meets_both_sides_of_its_greatest_multiple),
        cmocka_unit_test(four_lanes_see_all_pairs_of_bytes),
        cmocka_unit_test(each_family_counts_the_tests_of_its_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
