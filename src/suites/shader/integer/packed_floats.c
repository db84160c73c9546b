#include "suites/shader/integer/packed_floats.h"

#include "base/random.h"
#include "suites/shader/int_reference.h"
#include "suites/shader/integer/conversion.h"
#include "suites/shader/integer/operands.h"
#include "suites/unit/numbers.h"

extern const struct gv_shader gv_shader_pack_floats;

/* In steps of a normalized integer. Hardware that is built to Direct3D's rules is this far off. */
static const double rounding_error = 0.6;
static const double division_ulps = 2.5;

/* What one field of a packed word should be, and what it was. */
struct field {
    uint64_t best;
    uint64_t next_best; /* the same, unless another is right too */
    enum gv_case_verdict verdict;
};

static enum gv_number_type field_type(const struct gv_operation *operation)
{
    return (enum gv_number_type)gv_row_of(operation)->variant;
}

/* The normalized integer that stands for 1. */
static double one_of(enum gv_number_type type)
{
    return (double)gv_int_mask(gv_bits_of(type) - gv_is_signed(type));
}

static double clamped(enum gv_number_type type, double value)
{
    return fmin(fmax(value, gv_is_signed(type) ? -1 : 0), 1);
}

/* Mostly at a step, halfway between two, or the float beside one of those. */
static uint64_t float_to_normalize(enum gv_number_type type, uint64_t *random)
{
    uint32_t choice = gv_random32(random);
    if (choice % 8 == 0) {
        return gv_any_number(GV_F32, random);
    }
    double whole = gv_number_value(type, gv_any_number(type, random)).high;
    const double parts[] = {0, 0.5, -0.5, gv_scaled(gv_random32(random), -32)};
    uint64_t bits = gv_float_encode(&gv_float32, (whole + parts[choice >> 3 & 3]) / one_of(type));
    return bits + (choice >> 5 & 1);
}

static void generate_floats(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                            struct gv_values *values)
{
    (void)index;
    enum gv_number_type type = field_type(operation);
    for (uint32_t lane = 0; lane < operation->instruction.operands[0].lanes; lane++) {
        values->operands[0][lane] = type == GV_F16 ? gv_conversion_operand(GV_F32, type, random)
                                                   : float_to_normalize(type, random);
    }
}

static struct field half_field(uint64_t operand, uint64_t actual)
{
    struct gv_allowed allowed = {0};
    gv_allow_conversion(GV_F32, GV_F16, operand, &allowed);
    return (struct field){allowed.ranges[0].low, allowed.ranges[0].high,
                          gv_is_allowed(GV_F16, &allowed, actual) ? GV_CASE_RIGHT : GV_CASE_WRONG};
}

/* Vulkan's conformance tests accept either neighbour of the nearest step, which is a warning. */
static struct field normalized_field(enum gv_number_type type, uint64_t operand, uint64_t actual)
{
    double exact = clamped(type, gv_float_from((uint32_t)operand)) * one_of(type);
    double nearest = floor(exact + 0.5);
    double other = nearest + (exact < nearest ? -1 : 1);
    other = fabs(other - exact) <= rounding_error ? other : nearest;
    double step = gv_number_value(type, actual).high;
    struct field field = {(uint64_t)(int64_t)nearest, (uint64_t)(int64_t)other, GV_CASE_RIGHT};
    if (step != nearest && step != other) {
        bool is_close = fabs(step - nearest) <= 1 || fabs(step - other) <= 1;
        field.verdict = is_close ? GV_CASE_WARNED : GV_CASE_WRONG;
    }
    return field;
}

/* There can be more right words than ranges. So the fields are judged here, and the ranges are the
 * actual word if it will do, and the first few right ones. */
static void expect_word(const struct gv_operation *operation, const struct gv_values *values,
                        struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS])
{
    enum gv_number_type type = field_type(operation);
    uint32_t bits = gv_bits_of(type);
    uint64_t actual = values->results[0][0];
    uint64_t words[GV_MAX_ALLOWED_RANGES] = {0};
    uint32_t count = 1;
    enum gv_case_verdict verdict = GV_CASE_RIGHT;
    for (uint32_t shift = 0; shift < 32; shift += bits) {
        uint64_t operand = values->operands[0][shift / bits];
        struct field field = type == GV_F16 ? half_field(operand, actual >> shift)
                                            : normalized_field(type, operand, actual >> shift);
        verdict = GV_MAX(verdict, field.verdict);
        bool doubles = field.next_best != field.best && 2 * count <= GV_MAX_ALLOWED_RANGES;
        for (uint32_t i = 0; i < count; i++) {
            if (doubles) {
                words[count + i] = words[i] | (field.next_best & gv_int_mask(bits)) << shift;
            }
            words[i] |= (field.best & gv_int_mask(bits)) << shift;
        }
        count <<= doubles;
    }
    struct gv_expected *word = &expected[0][0];
    if (verdict != GV_CASE_WRONG) {
        count = GV_MIN(count, GV_MAX_ALLOWED_RANGES - 1);
        words[count++] = actual;
    }
    for (uint32_t i = 0; i < count; i++) {
        gv_allow(&word->allowed, words[i]);
    }
    if (verdict == GV_CASE_WARNED) {
        word->warning = "a packed value is one step from the nearest, which Vulkan's conformance "
                        "tests accept";
    }
}

/* Every field sees every value; but a half is finite. */
static void generate_word(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                          struct gv_values *values)
{
    enum gv_number_type type = field_type(operation);
    uint32_t bits = gv_bits_of(type);
    values->operands[0][0] = 0;
    for (uint32_t shift = 0; shift < 32; shift += bits) {
        uint64_t field = gv_scattered((index + shift) * (shift + 1)) & gv_int_mask(bits);
        values->operands[0][0] |= (gv_is_finite(type, field) ? field : gv_any_number(type, random))
                                  << shift;
    }
}

static void expect_quotient(enum gv_number_type type, uint64_t field, struct gv_allowed *allowed)
{
    double exact = clamped(type, gv_number_value(type, field).high / one_of(type));
    if (exact == 0) {
        gv_allow_range(allowed, gv_sign_bit(GV_F32), 0);
        return;
    }
    struct gv_interval range = gv_within_ulps((struct gv_interval){exact, exact}, division_ulps);
    gv_allow_range(allowed, gv_float_encode(&gv_float32, range.least),
                   gv_float_encode(&gv_float32, range.most));
}

static void expect_floats(const struct gv_operation *operation, const struct gv_values *values,
                          struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS])
{
    enum gv_number_type type = field_type(operation);
    for (uint32_t lane = 0; lane < operation->instruction.results[0].lanes; lane++) {
        uint64_t field = values->operands[0][0] >> lane * gv_bits_of(type);
        if (type == GV_F16) {
            gv_allow_conversion(type, GV_F32, field, &expected[0][lane].allowed);
        } else {
            expect_quotient(type, field, &expected[0][lane].allowed);
        }
    }
}

void gv_define_packing(const struct gv_table_test *test, struct gv_operation *operation)
{
    uint32_t lanes = 32 / gv_bits_of(field_type(operation));
    operation->instruction = (struct gv_instruction){.name = test->row->details,
                                                     .operands = {gv_vector_of(GV_F32, lanes)},
                                                     .results = {gv_vector_of(GV_U32, 1)}};
    operation->pipeline.shader = &gv_shader_pack_floats;
    operation->code = GV_CODE(GV_PAIR(GV_F32, field_type(operation)), lanes);
    operation->cases = 16384;
    operation->generate = generate_floats;
    operation->expect = expect_word;
}

void gv_define_unpacking(const struct gv_table_test *test, struct gv_operation *operation)
{
    uint32_t bits = gv_bits_of(field_type(operation));
    operation->instruction = (struct gv_instruction){.name = test->row->details,
                                                     .operands = {gv_vector_of(GV_U32, 1)},
                                                     .results = {gv_vector_of(GV_F32, 32 / bits)}};
    operation->pipeline.shader = &gv_shader_pack_floats;
    operation->code = GV_CODE(GV_PAIR(field_type(operation), GV_F32), 32 / bits);
    operation->cases = UINT32_C(1) << bits;
    operation->generate = generate_word;
    operation->expect = expect_floats;
}
