#include "suites/shader/cross_lane/lane_inputs.h"

#include "base/bits.h"
#include "base/random.h"

#include <inttypes.h>

/* With plain random bits alone, a wide subgroup's product, AND, OR and vote would always come out
 * the same, and a minimum would never depend on the low bits. */
enum pattern {
    RANDOM,
    ODD,
    CLOSE_TOGETHER,
    FEW_BITS_SET,
    FEW_BITS_CLEAR,
    EXTREMES,
    ALMOST_ALL_EQUAL,
    PATTERN_COUNT,
};

struct drawing {
    const struct gv_lane_test *test;
    uint32_t size;
    uint32_t style;
    uint64_t base; /* what the lanes' values have in common */
    uint64_t *random;
};

static bool one_in(const struct drawing *drawing, uint32_t odds)
{
    return gv_random32(drawing->random) % odds == 0;
}

/* About one lane in a subgroup has each. */
static uint64_t few_bits(const struct drawing *drawing)
{
    uint64_t bits = gv_random64(drawing->random);
    for (uint32_t odds = 2; odds < drawing->size; odds *= 2) {
        bits &= gv_random64(drawing->random);
    }
    return bits;
}

static uint64_t draw_bits(const struct drawing *drawing)
{
    uint32_t width = gv_bits_of(drawing->test->type);
    uint64_t sign = UINT64_C(1) << (width - 1);
    uint64_t bits = gv_random64(drawing->random);
    switch (drawing->style % PATTERN_COUNT) {
    case ODD:
        return bits | 1;
    case CLOSE_TOGETHER:
        return drawing->base ^ (bits & (sign - 1) >> (drawing->style >> 8) % width);
    case FEW_BITS_SET:
        return few_bits(drawing);
    case FEW_BITS_CLEAR:
        return ~few_bits(drawing);
    case EXTREMES:
        return (bits & 4 ? sign : 0) + (bits & 3) - 2;
    case ALMOST_ALL_EQUAL:
        return drawing->base ^ (uint64_t)one_in(drawing, 2 * drawing->size) << bits % width;
    default:
        return bits;
    }
}

/* Whole numbers have one sum in any order. The others have terms of both signs, or of one. */
static uint64_t draw_term(const struct drawing *drawing)
{
    enum gv_number_type type = drawing->test->type;
    if (drawing->style % 2 == 0) {
        uint32_t most = (UINT32_C(2) << (type == GV_F16 ? 10 : 23)) / drawing->size;
        return gv_float_bits(type, (double)(gv_random32(drawing->random) % (2 * most)) - most);
    }
    uint64_t bits = gv_draw_normal_float(type, drawing->random, -3, 3);
    return drawing->style % 4 == 1 ? bits : bits & ~(UINT64_C(1) << (gv_bits_of(type) - 1));
}

/* Most factors are 1 or close to it, or a wide subgroup's product would leave the range. */
static uint64_t draw_factor(const struct drawing *drawing)
{
    static const double exact[] = {2, 0.5, 3, 0.75, 2, 0.5, 1.5, 1.25, 2, 0.5, 0};
    double rarity = GV_MAX(drawing->size / 4, 1);
    double factor = 1;
    if (drawing->style % 2 != 0) {
        factor += (gv_scaled((double)(gv_random64(drawing->random) >> 11), -53) - 0.5) / rarity;
    } else if (one_in(drawing, (uint32_t)rarity)) {
        factor = exact[gv_random32(drawing->random) % GV_COUNT_OF(exact)];
    }
    return gv_float_bits(drawing->test->type, one_in(drawing, 2) ? factor : -factor);
}

/* Zeros, infinities, NaN, or any of them. An operation that only passes values on always has NaN.
 */
static uint64_t draw_special(const struct drawing *drawing, uint64_t sign, uint64_t infinity)
{
    uint64_t quiet_nan = infinity | infinity >> 1;
    const uint64_t specials[] = {0, infinity, quiet_nan};
    uint32_t kinds = drawing->test->has_nan || drawing->test->op > GV_LANE_ALL_EQUAL ? 3 : 2;
    uint32_t kind = (drawing->style >> 16) % (kinds + 1);
    kind = kind < kinds ? kind : gv_random32(drawing->random) % kinds;
    return specials[kind] | (one_in(drawing, 2) ? sign : 0);
}

/* For floats that are only compared or passed on. */
static uint64_t draw_float(const struct drawing *drawing)
{
    const struct gv_lane_test *test = drawing->test;
    uint64_t sign = UINT64_C(1) << (gv_bits_of(test->type) - 1);
    uint64_t unit = UINT64_C(1) << gv_number_formats[test->type].layout.fraction_bits;
    uint64_t exponent = sign - unit;
    uint64_t bits = draw_bits(drawing) & (2 * sign - 1);

    const uint32_t odds[] = {1, 2, drawing->size};
    if (test->control && one_in(drawing, odds[(drawing->style >> 24) % GV_COUNT_OF(odds)])) {
        return test->control == GV_PRESERVE_SPECIALS ? draw_special(drawing, sign, exponent)
                                                     : bits & ~exponent;
    }
    bool keeps_denormals = test->op > GV_LANE_ALL_EQUAL;
    if ((bits & exponent) == exponent || ((bits & exponent) == 0 && !keeps_denormals)) {
        bits ^= unit;
    }
    return bits;
}

static uint64_t draw(const struct drawing *drawing)
{
    enum gv_lane_op op = drawing->test->op;
    if (!gv_is_float(drawing->test->type)) {
        return draw_bits(drawing);
    }
    if (!gv_lane_op_combines(op) || gv_combination_of(op) > GV_COMBINE_MUL) {
        return draw_float(drawing);
    }
    return gv_combination_of(op) == GV_COMBINE_ADD ? draw_term(drawing) : draw_factor(drawing);
}

void gv_lane_values(const struct gv_lane_test *test, uint32_t size, uint32_t style,
                    uint64_t *random, uint64_t *values, uint32_t count)
{
    struct drawing drawing = {test, size, style, gv_random64(random), random};
    uint64_t above = UINT64_MAX << (gv_bits_of(test->type) - 1) << 1;
    for (uint32_t i = 0; i < count; i++) {
        values[i] = draw(&drawing) & ~above;
        values[i] |= gv_random64(random) & above;
    }
}

/* All components of a vector bear on all-equal. This is one that decides it. */
static uint32_t telling_component(const struct gv_lanes *lanes, uint32_t lane)
{
    for (uint32_t part = 0; part < lanes->components; part++) {
        for (uint32_t other = 0; other < lanes->size; other++) {
            if (lanes->is_active[other] &&
                lanes->values[part][other] != lanes->values[part][lane]) {
                return part;
            }
        }
    }
    return 0;
}

void gv_describe_lanes(const struct gv_lane_test *test, const struct gv_lanes *lanes,
                       enum gv_lane_operand operand, uint32_t component, uint32_t lane,
                       struct gv_case_error *error)
{
    enum {
        LONGEST_ENTRY = sizeof " 127=0x0000000000000000 (-1.23456e-308) ..."
    };
    if (test->op == GV_LANE_ALL_EQUAL) {
        component = telling_component(lanes, lane);
    }
    if (operand == GV_OPERAND_VECTOR) {
        GV_APPEND(error->inputs, "; component %" PRIu32 " of %" PRIu32 ", in uniform control flow",
                  component, lanes->components);
    } else {
        GV_APPEND(error->inputs, "; a %sscalar, in a divergent branch",
                  operand == GV_OPERAND_UNIFORM ? "uniform " : "");
    }
    struct gv_lane_range range = gv_lanes_read(test->op, lanes, lane);
    if (lanes->argument.cluster) {
        GV_APPEND(error->inputs, "; clusters of %" PRIu32, lanes->argument.cluster);
    }
    GV_APPEND(error->inputs, "; active lanes that it reads:");
    bool reads_any = false;
    for (uint32_t i = range.first; i < range.end; i++) {
        if (strlen(error->inputs) + LONGEST_ENTRY > sizeof error->inputs) {
            GV_APPEND(error->inputs, " ...");
            return;
        }
        if (lanes->is_active[i]) {
            GV_APPEND(error->inputs, " %" PRIu32 "=", i);
            gv_append_number(error->inputs, sizeof error->inputs, test->type,
                             lanes->values[component][i]);
            reads_any = true;
        }
    }
    GV_APPEND(error->inputs, "%s", reads_any ? "" : " none");
}
