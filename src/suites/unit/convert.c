/* unit.convert: the ranges for shaders/unit/convert.comp. */
#include "suites/unit/numbers.h"
#include "suites/unit/unit.h"

#include <inttypes.h>

GV_CORE_SHADERS(unit_convert_32);
GV_CORE_SHADERS(unit_convert_f16);
GV_CORE_SHADERS(unit_convert_f64);
GV_CORE_SHADERS(unit_convert_i8);
GV_CORE_SHADERS(unit_convert_i16);
GV_CORE_SHADERS(unit_convert_i64);
GV_CORE_SHADERS(unit_convert_64);
GV_CORE_SHADERS(unit_convert_bf16);
GV_CORE_SHADERS(unit_convert_float8);

enum {
    TURNS = 4
};

static bool is_normalized(enum gv_number_type type)
{
    return gv_number_formats[type].kind >= GV_NUMBER_UNORM;
}

/* The integer that stands for 1. */
static double one_of(enum gv_number_type type)
{
    const struct gv_number_format *format = &gv_number_formats[type];
    return gv_scaled(1, (int)format->layout.bits - (format->kind == GV_NUMBER_SNORM)) - 1;
}

/* Unpacking is a division. Packing may take either integer next to the scaled value. */
static struct gv_interval allowed(enum gv_number_type from, enum gv_number_type to,
                                  struct gv_double_pair value)
{
    if (is_normalized(from)) {
        double exact = fmax(value.high / one_of(from), -1);
        return gv_within_ulps((struct gv_interval){exact, exact}, 2.5);
    }
    if (is_normalized(to)) {
        double least = gv_number_formats[to].kind == GV_NUMBER_SNORM ? -1 : 0;
        double scaled = fmin(fmax(value.high, least), 1) * one_of(to);
        return (struct gv_interval){floor(scaled), ceil(scaled)};
    }
    if (gv_number_formats[to].kind == GV_NUMBER_FLOAT) {
        return gv_rounded(to, value);
    }
    return (struct gv_interval){trunc(value.high), trunc(value.high)};
}

static bool is_integer(enum gv_number_type type)
{
    return gv_number_formats[type].kind != GV_NUMBER_FLOAT && !is_normalized(type);
}

static bool is_right(enum gv_number_type from, enum gv_number_type to, uint64_t operand,
                     uint64_t result, struct gv_case_error *wrong)
{
    if (!is_integer(from) || !is_integer(to)) {
        struct gv_double_pair actual = gv_number_value(to, result);
        /* No float converts to an integer that a double cannot hold. */
        return gv_is_within(allowed(from, to, gv_number_value(from, operand)),
                            actual.low == 0 ? actual.high : (double)NAN, wrong);
    }
    uint64_t expected = gv_widen(to, gv_widen(from, operand));
    if (gv_widen(to, result) == expected) {
        return true;
    }
    GV_FORMAT(wrong->expected, "0x%" PRIx64, expected);
    GV_FORMAT(wrong->actual, "0x%" PRIx64, gv_widen(to, result));
    return false;
}

static bool judge(const struct gv_round *round, const struct gv_sample *sample,
                  struct gv_case_error *wrong)
{
    (void)round;
    enum gv_number_type from = (sample->operation >> 8) % GV_NUMBER_TYPE_COUNT;
    enum gv_number_type to = (sample->operation & 0xff) % GV_NUMBER_TYPE_COUNT;
    uint64_t operand = gv_join_words(sample->operands);
    if (is_right(from, to, operand, gv_join_words(sample->results), wrong)) {
        return true;
    }
    GV_APPEND(wrong->inputs, "the %s with the bits 0x%" PRIx64 " as %s",
              gv_number_formats[from].name, operand, gv_number_formats[to].name);
    return false;
}

#define PART(name, conversions, ...)                                                               \
    {                                                                                              \
        .needs = {__VA_ARGS__}, .workload = {                                                      \
            .shaders = unit_convert_##name##_shaders,                                              \
            .constants = GV_CONSTANTS(conversions),                                                \
            .step_operations = (conversions)*TURNS * GV_WORKLOAD_LANES,                            \
            .judge = judge,                                                                        \
            .samples = (conversions)*TURNS,                                                        \
        }                                                                                          \
    }

GV_UNIT(convert, "unit.convert", PART(32, 14, GV_FEATURE_NONE), PART(f16, 6, GV_FEATURE_FLOAT16),
        PART(f64, 6, GV_FEATURE_FLOAT64), PART(i8, 6, GV_FEATURE_INT8),
        PART(i16, 6, GV_FEATURE_INT16), PART(i64, 6, GV_FEATURE_INT64),
        PART(64, 4, GV_FEATURE_FLOAT64, GV_FEATURE_INT64),
        PART(bf16, 2, GV_FEATURE_BFLOAT16, GV_FEATURE_INT16, GV_FEATURE_FLOAT16),
        PART(float8, 4, GV_FEATURE_FLOAT8, GV_FEATURE_INT8));
