#include "cases.h"

#include "base/random.h"
#include "support/unit.h"

struct gv_operation operation_at(const struct gv_suite *suite, uint32_t member)
{
    struct gv_table_test test = gv_table_test(suite->data, member);
    assert_non_null(test.row);
    return gv_table_operation(&test);
}

struct gv_operation operation_named(const struct gv_suite *suite, const char *name)
{
    for (uint32_t member = 0;; member++) {
        char found[GV_NAME_SIZE];
        assert_true(member < suite->member_count);
        suite->member_name(member, found);
        if (strcmp(found + strlen(suite->name) + 1, name) == 0) {
            return operation_at(suite, member);
        }
    }
}

struct gv_values operands_of(const struct gv_operation *operation, uint32_t index)
{
    struct gv_values values = {0};
    uint64_t random = gv_mix32(index);
    operation->generate(operation, index, &random, &values);
    for (size_t i = 0; i < GV_MAX_OPERANDS; i++) {
        struct gv_value_type type = operation->instruction.operands[i];
        for (uint32_t lane = 0; lane < type.lanes; lane++) {
            values.operands[i][lane] = gv_widen(type.number, values.operands[i][lane]);
        }
    }
    return values;
}

struct gv_expected expected_of(const struct gv_operation *operation, const struct gv_values *values,
                               uint32_t result, uint32_t component)
{
    struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS] = {0};
    operation->expect(operation, values, expected);
    return expected[result][component];
}

void set_integer(mpz_t value, enum gv_number_type type, uint64_t bits)
{
    bits = gv_widen(type, bits);
    bool is_negative = gv_is_signed(type) && bits >> 63;
    bits = is_negative ? ~bits : bits;
    mpz_import(value, 1, 1, sizeof bits, 0, 0, &bits);
    if (is_negative) {
        mpz_com(value, value);
    }
}

uint64_t wrapped(enum gv_number_type type, const mpz_t value)
{
    uint64_t bits = 0;
    for (uint32_t bit = 0; bit < gv_bits_of(type); bit++) {
        bits |= (uint64_t)mpz_tstbit(value, bit) << bit;
    }
    return gv_widen(type, bits);
}

bool fits(enum gv_number_type type, const mpz_t value)
{
    mpz_t back;
    mpz_init(back);
    set_integer(back, type, wrapped(type, value));
    bool is_same = mpz_cmp(back, value) == 0;
    mpz_clear(back);
    return is_same;
}
